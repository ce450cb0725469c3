//! What a puzzle is about.

use std::str::FromStr;

use super::solution::Solution;
use crate::analysis::refutation::Gain;
use crate::analysis::tactics::{Phase, faces_double_threat, stops_a_mill, threats};
use crate::error::{Error, RequestProblem};
use crate::game::{Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theme {
    Placing,
    Sliding,
    Flying,
    /// The solver closes a mill.
    Mill,
    /// The solver threatens two mills, and no move stops both.
    DoubleThreat,
    /// The opponent ends with no move.
    Block,
    /// The first move stops a mill.
    Defence,
    /// The first move neither closes, threatens nor stops a mill.
    QuietMove,
    /// The solver lets the opponent close a mill.
    Sacrifice,
    /// Only some of the removals work.
    RightPiece,
    /// The line ends the game.
    Finish,
}

impl Theme {
    pub const ALL: [Theme; 11] = [
        Theme::Placing,
        Theme::Sliding,
        Theme::Flying,
        Theme::Mill,
        Theme::DoubleThreat,
        Theme::Block,
        Theme::Defence,
        Theme::QuietMove,
        Theme::Sacrifice,
        Theme::RightPiece,
        Theme::Finish,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Theme::Placing => "placing",
            Theme::Sliding => "sliding",
            Theme::Flying => "flying",
            Theme::Mill => "mill",
            Theme::DoubleThreat => "double-threat",
            Theme::Block => "block",
            Theme::Defence => "defence",
            Theme::QuietMove => "quiet-move",
            Theme::Sacrifice => "sacrifice",
            Theme::RightPiece => "right-piece",
            Theme::Finish => "finish",
        }
    }

    pub(super) fn all_of(solution: &Solution) -> Vec<Theme> {
        Theme::ALL.into_iter().filter(|theme| theme.fits(solution)).collect()
    }

    fn fits(self, solution: &Solution) -> bool {
        let first = &solution.turns[0];
        let phase = Phase::of(first.position);
        let any_move = |test: fn(Position, Move) -> bool| {
            solution.turns.iter().any(|turn| test(turn.position, turn.accepted[0]))
        };
        match self {
            Theme::Placing => phase == Phase::Placing,
            Theme::Sliding => phase == Phase::Sliding,
            Theme::Flying => phase == Phase::Flying,
            Theme::Mill => any_move(|_, played| played.removes()),
            Theme::DoubleThreat => any_move(|position, played| {
                let next = position.play_unchecked(played);
                next.ending().is_none() && faces_double_threat(next)
            }),
            Theme::Block => solution.shows == Some(Gain::Block),
            Theme::Defence => stops_a_mill(first.position, first.accepted[0]),
            Theme::QuietMove => is_quiet(first.position, first.accepted[0]),
            Theme::Sacrifice => any_move(is_sacrifice),
            Theme::RightPiece => solution.turns.iter().any(|turn| {
                let has_its_step = |played: &Move| played.has_step_of(turn.accepted[0]);
                turn.accepted.len() < turn.position.mill_moves().filter(has_its_step).count()
            }),
            Theme::Finish => matches!(solution.shows, Some(Gain::Block | Gain::GameWon)),
        }
    }
}

fn is_quiet(position: Position, played: Move) -> bool {
    let solver = position.turn();
    let new_threats = threats(position.play_unchecked(played), solver) & !threats(position, solver);
    !played.removes() && new_threats == 0 && !stops_a_mill(position, played)
}

/// Whether a move that takes nothing leaves the opponent a mill, where another would not.
fn is_sacrifice(position: Position, played: Move) -> bool {
    let allows_mill = |played| threats(position.play_unchecked(played), !position.turn()) != 0;
    !played.removes() && allows_mill(played) && !position.moves().all(allows_mill)
}

impl FromStr for Theme {
    type Err = Error;

    fn from_str(text: &str) -> Result<Theme, Error> {
        let unknown = || {
            RequestProblem::UnknownTheme { name: text.to_owned(), known: Theme::ALL.map(Theme::name).into() }
                .into()
        };
        Theme::ALL.into_iter().find(|theme| theme.name().eq_ignore_ascii_case(text)).ok_or_else(unknown)
    }
}

impl serde::Serialize for Theme {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
