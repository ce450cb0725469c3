//! Judges every move of a game, and finds the one that decided it.

mod bounds;
mod reviewer;
mod walk;

pub use reviewer::{Reviewer, review_move};

use super::mistake::{MistakeKind, MoveFault};
use super::ranking::RankedMove;
use super::refutation::Refutation;
use crate::error::MissingTable;
use crate::game::{Colour, Ending, Move, Position, Rules, Value};
use crate::notation::Record;

/// A game with each of its moves judged. [`Tablebase::review`](crate::Tablebase::review) makes it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The verdict on each move, in order.
    pub plies: Vec<ReviewedMove>,
    /// The game, under the rules that it was judged by.
    pub(crate) record: Record,
    /// The value of the last position for White, if it is known.
    pub(crate) last_value: Option<Value>,
    /// Why the game is over, if it is.
    pub(crate) ending: Option<Ending>,
    /// The first table that was missing.
    pub(crate) missing: Option<MissingTable>,
}

/// One move, judged for the player who made it. `None` is a value that is unknown.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// The ply's place in the game, from 1.
    pub number: usize,
    /// The player who moved.
    pub mover: Colour,
    /// The move that was played.
    pub played: Move,
    /// The value with best play before the move.
    pub before: Option<Value>,
    /// The value with best play after it.
    pub after: Option<Value>,
    /// The quickest win or the slowest loss. In a draw, the move played if it keeps the draw.
    pub best: Option<Move>,
    /// After a mistake or a missed win in 1, every move that would have been better, best first.
    pub better: Vec<RankedMove>,
    /// Whether some legal move would have given away a win or a draw.
    pub is_decision: bool,
    /// Whether the tables of the game's rules judged it. If not, it has only the values that tables with
    /// another move limit prove, and neither counts as a decision nor has a refutation.
    pub is_judged: bool,
    /// Before the move.
    pub(crate) position: Position,
    /// What the move threw away, if anything.
    pub(crate) fault: Option<MoveFault>,
    /// The first of the better moves would have won the game on the spot.
    pub(crate) missed_win_in_one: bool,
    /// For a mistake.
    pub(crate) refutation: Option<Refutation>,
    pub(crate) kind: Option<MistakeKind>,
    /// The step that a ban kept from the mover on this turn, if it would have been better.
    pub(crate) better_but_banned: Option<Move>,
    /// For a mistake, the step back that it leaves banned, if the move would be better without that ban.
    pub(crate) spoiling_ban: Option<Move>,
    /// What there is to know about `after`.
    pub(crate) caveat: Option<Caveat>,
    /// The draw by rule that the move brought about, if the record plays on.
    pub(crate) passed_draw: Option<Ending>,
}

/// A draw rule that a value depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Caveat {
    /// A draw only because the clock is running.
    Clock,
    /// A draw only because of the repetition rule.
    Repetition,
    /// A draw only because there is a move limit.
    Limit,
    /// There is no value, as the search for repetitions ran out of memory.
    RepetitionUnknown,
}

impl ReviewedMove {
    /// A move of which nothing is known yet.
    fn unjudged(number: usize, position: Position, played: Move) -> ReviewedMove {
        ReviewedMove {
            number,
            mover: position.turn(),
            played,
            before: None,
            after: None,
            best: None,
            better: Vec::new(),
            is_decision: false,
            is_judged: false,
            position,
            fault: None,
            missed_win_in_one: false,
            refutation: None,
            kind: None,
            better_but_banned: None,
            spoiling_ban: None,
            caveat: None,
            passed_draw: None,
        }
    }

    /// Whether the move changed the value.
    pub fn is_mistake(&self) -> bool {
        self.fault.is_some_and(|fault| fault != MoveFault::SlowerWin)
    }

    /// For a mistake, the moves that punish it, the opponent's first. Empty if the game is over.
    pub fn refutation(&self) -> &[Move] {
        self.refutation.as_ref().map_or(&[], |refutation| &refutation.moves)
    }

    /// The kind of a mistake, such as `mill-not-blocked`, where the board shows one.
    pub fn kind(&self) -> Option<&'static str> {
        self.kind.map(MistakeKind::code)
    }
}

impl Review {
    /// The rules that the game was judged by.
    pub fn rules(&self) -> Rules {
        self.record.game.position().rules()
    }

    /// The last mistake that left the game with the value that it has at the end. Every value after
    /// it is known.
    pub fn deciding_mistake(&self) -> Option<&ReviewedMove> {
        let decides =
            |ply: &&ReviewedMove| ply.after.map(|after| after.for_white(ply.mover)) == self.last_value;
        self.known_to_the_end().iter().filter(|ply| ply.is_mistake()).rfind(decides)
    }

    /// The number of plies that are not [judged](ReviewedMove::is_judged).
    pub fn unjudged(&self) -> usize {
        self.plies.iter().filter(|ply| !ply.is_judged).count()
    }

    /// The share of a side's [decisions](ReviewedMove::is_decision) with no mistake, from 0 to 1.
    /// `None` if it had none to make.
    pub fn accuracy(&self, colour: Colour) -> Option<f64> {
        let decisions = self.plies.iter().filter(|ply| ply.mover == colour && ply.is_decision);
        let sound = decisions.clone().filter(|ply| !ply.is_mistake()).count();
        let count = decisions.count();
        (count > 0).then(|| sound as f64 / count as f64)
    }

    /// The plies after the last that has an unknown value.
    pub(crate) fn known_to_the_end(&self) -> &[ReviewedMove] {
        let last_unknown = self.plies.iter().rposition(|ply| ply.before.and(ply.after).is_none());
        &self.plies[last_unknown.map_or(0, |index| index + 1)..]
    }

    /// White's value at the start and after each ply.
    pub(crate) fn values_for_white(&self) -> Vec<Option<Value>> {
        let of = |ply: &ReviewedMove, value: Option<Value>| value.map(|value| value.for_white(ply.mover));
        let start = self.plies.first().map_or(self.last_value, |ply| of(ply, ply.before));
        [start].into_iter().chain(self.plies.iter().map(|ply| of(ply, ply.after))).collect()
    }

    /// The first draw by rule that the record plays past, after so many plies.
    pub(crate) fn first_passed_draw(&self) -> Option<(usize, Ending)> {
        let at_the_start = self
            .plies
            .first()
            .filter(|_| self.record.lacked().is_empty())
            .and(self.record.game.positions()[0].ending());
        let later = || self.plies.iter().find_map(|ply| Some((ply.number, ply.passed_draw?)));
        at_the_start.map(|draw| (0, draw)).or_else(later)
    }
}
