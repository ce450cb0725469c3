//! Why a move is a mistake: the line that punishes it, up to where a player can see the point.

use super::budget::Budget;
use super::choice::{Choice, Ends};
use super::history::History;
use super::judgement::{Judge, unless_missing};
use super::ranking::Assessment;
use super::tactics::{faces_double_threat, lead_in_men};
use crate::error::Result;
use crate::game::{Ending, Move, Position, Value};
use crate::probe::Tablebase;

/// The plies within which a line has to show something. It is odd, so it ends with the winner's move.
const LONGEST: usize = 15;

/// The plies that are kept of a line that shows nothing.
const OPENING_PLIES: usize = 3;

/// The moves that punish a mistake, the opponent's first. Both sides keep the value of the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Refutation {
    pub moves: Vec<Move>,
    /// What the last move achieves, unless the point lies too far ahead or the line only draws.
    pub shows: Option<Gain>,
}

/// A success that a player can see on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(strum::VariantNames), strum(serialize_all = "kebab-case"))]
pub enum Gain {
    /// A removal that the opponent cannot make up for at once.
    PieceWon,
    /// Mills are threatened on two points, and no move stops both.
    DoubleThreat,
    /// The opponent has no move, and has lost.
    Block,
    /// The opponent has lost in another way.
    GameWon,
}

impl Gain {
    /// What a line from `start` shows, if its last move leads to `next`. The mover of `start` has
    /// made that move.
    pub(super) fn of(start: Position, last: Move, next: Position) -> Option<Gain> {
        match next.ending() {
            Some(Ending::Blocked(Value::Loss)) => return Some(Gain::Block),
            Some(ending) => return (ending.value() == Value::Loss).then_some(Gain::GameWon),
            None => {}
        }
        let attacker = start.turn();
        let men_won = lead_in_men(next, attacker) - lead_in_men(start, attacker);
        let men_at_risk = next.mill_moves().map(|reply| i32::from(reply.removal_count())).max().unwrap_or(0);
        if last.removes() && men_won > men_at_risk {
            Some(Gain::PieceWon)
        } else if men_won >= men_at_risk && faces_double_threat(next) {
            Some(Gain::DoubleThreat)
        } else {
            None
        }
    }
}

/// The refutation of the move that has just been played. `replies` are the opponent's. It
/// leaves the history as it was.
///
/// A win is followed until it shows. Where the mistake only let a win go, the line is the one move
/// that saves the game. A spent budget cuts the line after its first move.
pub(super) fn refute(
    tablebase: &Tablebase,
    history: &mut History,
    budget: &Budget,
    replies: &Assessment<Move>,
) -> Result<Refutation> {
    let mut line = Refutation::default();
    let followed = line.follow(tablebase, history, budget, replies);
    for _ in &line.moves {
        history.undo();
    }
    unless_missing(followed)?;
    if line.shows.is_none() {
        line.moves.truncate(OPENING_PLIES);
    }
    Ok(line)
}

impl Refutation {
    /// Plays each move that it adds.
    fn follow(
        &mut self,
        tablebase: &Tablebase,
        history: &mut History,
        budget: &Budget,
        replies: &Assessment<Move>,
    ) -> Result<()> {
        let start = history.position();
        let only_draws = replies.judgement.verdict.value == Value::Draw;
        let mut next = self.extend(start, start, replies);
        while let Some(played) = next {
            history.play(played);
            if self.shows.is_some() || only_draws || self.moves.len() == LONGEST || budget.is_spent() {
                break;
            }
            let mut judge = Judge::new(tablebase, history).within(budget.look_ups_left());
            let assessment = Assessment::quick(&mut judge, Ends::OfEveryMove)?;
            budget.spend_look_ups(assessment.choices.len() + judge.look_ups());
            next = self.extend(start, history.position(), &assessment);
        }
        Ok(())
    }

    /// Adds the best move in a position, unless the game is over. The player who began the line at
    /// `start` prefers, among moves of that value, one that shows a gain at once.
    fn extend(&mut self, start: Position, position: Position, assessment: &Assessment<Move>) -> Option<Move> {
        let best = assessment.choices.first()?;
        let gain = |choice: &Choice<Move>| {
            Gain::of(start, choice.played, choice.next).filter(|_| position.turn() == start.turn())
        };
        let mut as_good = assessment.choices.iter().take_while(|choice| choice.value() == best.value());
        let chosen = as_good.find(|choice| gain(choice).is_some()).unwrap_or(best);
        self.moves.push(chosen.played);
        self.shows = gain(chosen);
        Some(chosen.played)
    }
}
