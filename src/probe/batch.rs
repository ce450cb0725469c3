//! Many values in one call, which lets their look-ups wait for memory together.

use super::Tablebase;
use super::order::Hints;
use crate::error::Result;
use crate::game::{Move, Position, Value};
use crate::storage::{BATCH, Batch};

impl Tablebase {
    /// The [`value`](Self::value) of each position, in order. Faster than asking one at a time.
    ///
    /// ```
    /// use trilha::{Position, Rules, Solver, Tablebase, Value};
    ///
    /// # let directory = tempfile::tempdir().unwrap();
    /// # Solver::new(&directory, Rules::TRILHA).pieces(6).run()?;
    /// let tables = Tablebase::open(&directory, Rules::TRILHA)?;
    /// let first = Position::parse("W: a4 d2 d1 B: c5 f4 d3 w", Rules::TRILHA)?;
    /// let second = first.play("d2-a1".parse()?)?;
    /// let values: Vec<Value> = tables.values(&[first, second]).collect::<Result<_, _>>()?;
    /// assert_eq!(values, [Value::Win, Value::Loss]);
    /// # Ok::<(), trilha::Error>(())
    /// ```
    pub fn values(&self, positions: &[Position]) -> impl Iterator<Item = Result<Value>> {
        self.in_batches(positions.iter().copied(), |&position| position).map(|found| Ok(found?.1))
    }

    /// Every legal move, in no stated order, with its value for the player who makes it. This takes
    /// the clock into account as [`value`](Self::value) does, allocates nothing, and is much cheaper
    /// than [`rank`](Self::rank). A finished game has no moves.
    ///
    /// ```
    /// use trilha::{Position, Rules, Solver, Tablebase, Value};
    ///
    /// # let directory = tempfile::tempdir().unwrap();
    /// # Solver::new(&directory, Rules::TRILHA).pieces(6).run()?;
    /// let tables = Tablebase::open(&directory, Rules::TRILHA)?;
    /// let position = Position::parse("W: a4 d2 d1 B: c5 f4 d3 w", Rules::TRILHA)?;
    /// let moves: Vec<_> = tables.move_values(&position).collect::<Result<_, _>>()?;
    /// assert_eq!(moves.len(), 54);
    /// assert!(moves.contains(&("d2-a1".parse()?, Value::Win)));
    /// # Ok::<(), trilha::Error>(())
    /// ```
    pub fn move_values(&self, position: &Position) -> impl Iterator<Item = Result<(Move, Value)>> + use<'_> {
        let position = *position;
        let replies =
            self.in_batches(position.legal_moves_iter(), move |&played| position.play_unchecked(played));
        replies.map(|found| found.map(|(played, reply)| (played, -reply)))
    }

    /// Each item with the value of its position. A position that has no answer spoils no other.
    fn in_batches<T, Items, Locate>(
        &self,
        mut items: Items,
        position_of: Locate,
    ) -> impl Iterator<Item = Result<(T, Value)>> + use<'_, T, Items, Locate>
    where
        Items: Iterator<Item = T>,
        Locate: Fn(&T) -> Position + Copy,
    {
        let next_batch = move || {
            let batch: Batch<T> = items.by_ref().take(BATCH).collect();
            let positions: Batch<Position> = batch.iter().map(position_of).collect();
            let stored = self.stored_values(&positions);
            (!batch.is_empty()).then(|| batch.into_iter().zip(stored))
        };
        let mut hints = Hints::default();
        std::iter::from_fn(next_batch).flatten().map(move |(item, stored)| {
            let value = self.finish_value(&position_of(&item), stored, &mut hints)?;
            Ok((item, value))
        })
    }

    /// The stored values that can be read together, and `None` for those to be found one by one.
    fn stored_values(&self, positions: &[Position]) -> Batch<Option<Value>> {
        let are_ours = positions.iter().all(|position| position.rules() == self.rules());
        let stored = are_ours.then(|| self.ask(|prober| prober.stored_values(positions)));
        // An error comes again when its position's turn does.
        stored.and_then(Result::ok).unwrap_or_else(|| positions.iter().map(|_| None).collect())
    }

    /// The value of a position whose stored value may be known. Searches pass their hints on.
    #[inline]
    fn finish_value(&self, position: &Position, stored: Option<Value>, hints: &mut Hints) -> Result<Value> {
        if let Some(value) = stored.filter(|_| position.clock() == 0) {
            return Ok(value);
        }
        let position = self.under_our_rules(position)?;
        self.ask(|prober| {
            prober.hints = *hints;
            let value =
                if stored.is_some() { prober.value_from(&position, stored) } else { prober.value(&position) };
            *hints = prober.hints;
            value
        })
    }
}
