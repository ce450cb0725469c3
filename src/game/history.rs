//! A game with its history, and the ways in which it ends.

use std::fmt;

use super::{FullBoard, Move, Position, Value};
use crate::error::{Error, Result};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ending {
    /// The mover has two pieces, and loses.
    TwoPieces,
    /// The mover has no move, and loses.
    Blocked,
    /// The board is full, which the rules make a draw or the mover's loss.
    FullBoard(FullBoard),
    /// The clock has reached the move limit: a draw.
    MoveLimit,
    /// The same position has occurred after these three plies, 0 being the start: a draw.
    Repetition([usize; 3]),
}

impl Ending {
    /// The result for the player who would be next to move.
    pub fn value(self) -> Value {
        match self {
            Ending::TwoPieces | Ending::Blocked | Ending::FullBoard(FullBoard::Loss) => Value::Loss,
            Ending::FullBoard(FullBoard::Draw) | Ending::MoveLimit | Ending::Repetition(_) => Value::Draw,
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::TwoPieces => f.write_str("only two pieces are left"),
            Ending::Blocked => f.write_str("no piece can move"),
            Ending::FullBoard(FullBoard::Draw) => {
                f.write_str("the board is full, a draw by the full-board rule")
            }
            Ending::FullBoard(FullBoard::Loss) => {
                f.write_str("the board is full, a loss by the full-board rule")
            }
            Ending::MoveLimit => f.write_str("the move limit is reached"),
            Ending::Repetition([first, second, third]) => {
                write!(
                    f,
                    "the same position has occurred three times, at plies {first}, {second} and {third}"
                )
            }
        }
    }
}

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
    pub fn play(&mut self, played: Move) -> Result<()> {
        match self.ending() {
            Some(ending) => {
                Err(self.at_next_ply(&format!("{played} is illegal: the game is over ({ending})")))
            }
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
        let repetition = || {
            let mut latest = self.occurrences(self.position());
            let (third, second, first) = (latest.next()?, latest.next()?, latest.next()?);
            Some(Ending::Repetition([first, second, third]))
        };
        self.position().ending().or_else(repetition)
    }

    /// As [`play`](Self::play), for records that go on after a draw by the limit or by repetition.
    pub(crate) fn play_past_draws(&mut self, played: Move) -> Result<()> {
        let next = self.position().play_past_draws(played).map_err(|reason| self.at_next_ply(&reason))?;
        self.positions.push(next);
        self.moves.push(played);
        Ok(())
    }

    /// The plies since the last removal or placement after which `position` stood, latest first.
    pub(crate) fn occurrences(&self, position: Position) -> impl Iterator<Item = usize> {
        let stretch = self.positions.iter().enumerate().rev().take(usize::from(self.position().clock()) + 1);
        stretch.filter(move |(_, past)| past.without_clock() == position.without_clock()).map(|(ply, _)| ply)
    }

    fn at_next_ply(&self, reason: &dyn fmt::Display) -> Error {
        Error::invalid(format!("ply {}: {reason}", self.moves.len() + 1))
    }
}
