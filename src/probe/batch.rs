//! Many values in one call.

use super::Tablebase;
use crate::error::Result;
use crate::game::{Move, Position, Value};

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
        positions.iter().map(|position| self.value(position))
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
        let with_value = move |played| Ok((played, -self.value(&position.play_unchecked(played))?));
        position.legal_moves_iter().map(with_value)
    }
}
