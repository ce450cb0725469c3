//! Many values in one call, which lets their look-ups wait for memory together.

use super::Tablebase;
use super::order::Hints;
use crate::error::Result;
use crate::game::{Move, Position, Span, Value};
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
        let found = self.in_batches(positions.iter(), |&&position| position, Span::VALUES);
        found.map(|found| found.map(|(_, value)| value))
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
        self.replies(*position, Span::VALUES).map(|found| found.map(|(played, reply)| (played, -reply)))
    }

    /// The legal moves, in no stated order, that give the mover at least this value. In derived
    /// tables that is cheaper than [`move_values`](Self::move_values).
    pub(crate) fn moves_worth(
        &self,
        position: &Position,
        least: Value,
    ) -> impl Iterator<Item = Result<Move>> + use<'_> {
        let span = if least == Value::Win { Span::LOST_OR_NOT } else { Span::WON_OR_NOT };
        let if_good = move |(played, reply): (Move, Value)| (-reply >= least).then_some(played);
        self.replies(*position, span).filter_map(move |found| found.map(if_good).transpose())
    }

    /// Every legal move, with the value that it leaves to the opponent.
    fn replies(&self, position: Position, span: Span) -> impl Iterator<Item = Result<(Move, Value)>> {
        self.in_batches(position.legal_moves_iter(), move |&played| position.play_unchecked(played), span)
    }

    /// Each item with the value of its position. A position that has no answer spoils no other.
    fn in_batches<T>(
        &self,
        mut items: impl Iterator<Item = T>,
        position_of: impl Fn(&T) -> Position + Copy,
        span: Span,
    ) -> impl Iterator<Item = Result<(T, Value)>> {
        let next_batch = move || {
            let batch: Batch<T> = items.by_ref().take(BATCH).collect();
            let positions: Batch<Position> = batch.iter().map(position_of).collect();
            (!batch.is_empty()).then(|| batch.into_iter().zip(self.stored_values(&positions)))
        };
        // Each search leaves its hints to the next.
        let mut hints = Hints::default();
        std::iter::from_fn(next_batch).flatten().map(move |(item, stored)| {
            let position = position_of(&item);
            let value = match stored {
                Some(value) if position.clock() == 0 => value,
                Some(value) => self.ask(|prober| prober.with_clock(&position, value))?,
                None => self.value_with_hints(&position, span, &mut hints)?,
            };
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

    fn value_with_hints(&self, position: &Position, span: Span, hints: &mut Hints) -> Result<Value> {
        let position = self.under_our_rules(position)?;
        self.ask(|prober| {
            prober.hints = *hints;
            let value = prober.value(&position, span)?;
            *hints = prober.hints;
            Ok(value)
        })
    }
}
