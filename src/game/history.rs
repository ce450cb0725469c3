//! A game with its history.

use super::{Ending, GameProblem, Move, Objection, Position};

/// A starting position and the moves played from it, which is what the repetition rule needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The start, then the position after each move.
    positions: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    /// A game from this position, which counts as its first occurrence.
    pub fn new(start: Position) -> Game {
        Game { positions: vec![start], moves: Vec::new() }
    }

    /// The position now.
    pub fn position(&self) -> Position {
        self.positions[self.moves.len()]
    }

    /// The start, then the position after each move.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// The moves played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Plays a move, or fails with its ply's number and the reason why it is illegal.
    pub fn play(&mut self, played: Move) -> Result<(), GameProblem> {
        match self.ending() {
            Some(ending) => Err(self.illegal(played, Objection::GameOver { ending })),
            None => self.play_past_draws(played),
        }
    }

    /// Takes back the last move.
    pub fn undo(&mut self) -> Option<Move> {
        let undone = self.moves.pop()?;
        self.positions.pop();
        Some(undone)
    }

    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        self.position().ending().or_else(|| self.repetition())
    }

    /// As [`play`](Self::play), for records that go on after a draw by the limit or by
    /// repetition.
    pub(crate) fn play_past_draws(&mut self, played: Move) -> Result<(), GameProblem> {
        let position = self.position();
        position.check_move(played).map_err(|objection| self.illegal(played, objection))?;
        self.positions.push(position.play_unchecked(played));
        self.moves.push(played);
        Ok(())
    }

    /// The game as if it had started after so many plies.
    pub(crate) fn since(&self, ply: usize) -> Game {
        Game { positions: self.positions[ply..].to_vec(), moves: self.moves[ply..].to_vec() }
    }

    /// The plies since the last removal or placement after which `position` stood, latest first.
    pub(crate) fn occurrences(&self, position: Position) -> impl Iterator<Item = usize> {
        let since_reset = usize::from(self.position().clock()) + 1;
        let stretch = self.positions.iter().enumerate().rev().take(since_reset);
        stretch.filter(move |(_, past)| past.bare() == position.bare()).map(|(ply, _)| ply)
    }

    fn repetition(&self) -> Option<Ending> {
        let mut latest_first = self.occurrences(self.position());
        let third = latest_first.next()?;
        let second = latest_first.next()?;
        let first = latest_first.next()?;
        Some(Ending::Repetition([first, second, third]))
    }

    fn illegal(&self, played: Move, objection: Objection) -> GameProblem {
        GameProblem::IllegalPly { ply: self.moves.len() + 1, played, objection }
    }
}
