//! Plays half turns, as most notations give them, into a game of whole turns.

use std::fmt;

use super::{PendingRemoval, Setup};
use crate::error::{Error, Result};
use crate::game::{Game, Move, Point};

/// A part of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// A placement, slide or flight.
    Step {
        /// The point that the piece leaves, or `None` for a placement.
        from: Option<Point>,
        /// The point that the piece reaches.
        to: Point,
    },
    /// The removal that the step before it earned.
    Removal(Point),
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Action::Step { from, to } => Move { from, to, removes: None }.fmt(f),
            Action::Removal(point) => f.pad(&format!("x{point}")),
        }
    }
}

/// A game that grows an action at a time. A refused action changes nothing.
#[derive(Clone, Debug)]
pub struct Replay {
    state: State,
    past_draws: bool,
}

#[derive(Clone, Debug)]
enum State {
    /// The set-up owes a removal, so no whole turn has begun.
    BeforeGame(PendingRemoval),
    /// `closing` is a step that has closed a mill and awaits its removal.
    Playing { game: Game, closing: Option<Move> },
}

impl Replay {
    /// Starts from a set-up. A draw by the limit or by repetition ends the game.
    pub fn new(setup: Setup) -> Replay {
        let state = match setup {
            Setup::Turn(position) => State::Playing { game: Game::new(position), closing: None },
            Setup::Removal(pending) => State::BeforeGame(pending),
        };
        Replay { state, past_draws: false }
    }

    /// As [`new`](Self::new), but play may go on after a draw by the limit or by repetition.
    pub fn past_draws(setup: Setup) -> Replay {
        Replay { past_draws: true, ..Replay::new(setup) }
    }

    /// Plays an action, or fails with its ply's number and the reason why it is illegal.
    pub fn apply(&mut self, action: Action) -> Result<()> {
        let (game, closing) = match &mut self.state {
            State::Playing { game, closing } => (game, closing),
            State::BeforeGame(pending) => {
                let chosen =
                    pending.choices().into_iter().find(|&(point, _)| action == Action::Removal(point));
                let illegal = || Error::invalid(format!("{action} is illegal: {}", pending.owed()));
                self.state = State::Playing { game: Game::new(chosen.ok_or_else(illegal)?.1), closing: None };
                return Ok(());
            }
        };
        let play = if self.past_draws { Game::play_past_draws } else { Game::try_play };
        match (action, *closing) {
            (Action::Removal(point), Some(step)) => {
                play(game, Move { removes: Some(point), ..step })?;
                *closing = None;
            }
            (Action::Removal(point), None) => return Err(unearned_removal(game, point)),
            // The rules refuse the bare step, and say why.
            (Action::Step { .. }, Some(step)) => play(game, step)?,
            (Action::Step { from, to }, None) => {
                let step = Move { from, to, removes: None };
                let whole = game.position().mill_moves().find(|mill| (mill.from, mill.to) == (from, to));
                if whole.is_some_and(|whole| play(game, whole).is_ok()) {
                    game.undo();
                    *closing = Some(step);
                } else {
                    play(game, step)?;
                }
            }
        }
        Ok(())
    }

    /// The whole turns so far; `None` while the set-up's own removal is owed.
    pub fn game(&self) -> Option<&Game> {
        match &self.state {
            State::BeforeGame(_) => None,
            State::Playing { game, .. } => Some(game),
        }
    }

    /// The board now.
    pub fn setup(&self) -> Setup {
        match &self.state {
            State::BeforeGame(pending) => Setup::Removal(*pending),
            State::Playing { game, closing: None } => Setup::Turn(game.position()),
            State::Playing { game, closing: Some(step) } => {
                Setup::Removal(PendingRemoval::after_step(game.position(), step.from, step.to))
            }
        }
    }
}

fn unearned_removal(game: &Game, point: Point) -> Error {
    let ply = game.moves().len();
    Error::invalid(match game.moves().last() {
        None => format!("ply 1: x{point} is illegal: no mill has been closed"),
        Some(last @ Move { removes: Some(_), .. }) => {
            format!("ply {ply}: {last}x{point} is illegal: a turn removes one piece, even with two mills")
        }
        Some(last) => format!("ply {ply}: {last}x{point} is illegal: {last} earns no removal"),
    })
}
