//! How a move fell short, and what kind of mistake a coach would call it.

use super::ranking::RankedMove;
use super::refutation::{Gain, Refutation};
use super::tactics::{faces_double_threat, threats};
use crate::game::{Move, Position, Value};

/// How a move fell short. The gravest is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum MoveFault {
    WinToLoss,
    DrawToLoss,
    WinToDraw,
    /// The game is still won, but could have been over.
    SlowerWin,
}

impl MoveFault {
    /// Of a move with the value `played`, where a better one had the value `best`.
    pub(super) fn between(best: Value, played: Value) -> MoveFault {
        match (best, played) {
            (_, Value::Win) => MoveFault::SlowerWin,
            (Value::Win, Value::Draw) => MoveFault::WinToDraw,
            (Value::Win, Value::Loss) => MoveFault::WinToLoss,
            _ => MoveFault::DrawToLoss,
        }
    }
}

/// What was wrong with a move, in a player's terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "cli", derive(strum::VariantNames), strum(serialize_all = "kebab-case"))]
pub enum MistakeKind {
    /// The mill was right, and another removal would have been better.
    WrongPieceTaken,
    /// The refutation starts with a mill that was threatened, and that a better move stops.
    MillNotBlocked,
    /// The refutation starts with a mill that the move itself opened the way to.
    MillAllowed,
    /// The move closes no mill, while the best one does.
    MillMissed,
    /// A move would have won with a double threat.
    DoubleThreatMissed,
    /// The refutation ends with a double threat.
    DoubleThreatAllowed,
    /// The refutation ends with no move left.
    BlockedIn,
    /// The refutation ends with a piece lost, after some preparation.
    PieceLost,
    /// A win was left to the clock or to the repetition rule.
    DrawByRule,
}

/// All that is known of a mistake.
pub(super) struct Evidence<'a> {
    /// The position before the move.
    pub position: Position,
    pub played: Move,
    pub fault: MoveFault,
    /// The moves with a better value, best first.
    pub better: &'a [RankedMove],
    pub refutation: &'a Refutation,
    /// After the move, only the clock or a repetition makes the game a draw.
    pub is_drawn_by_rule: bool,
}

impl MistakeKind {
    /// The fixed name that programs get.
    pub fn code(self) -> &'static str {
        match self {
            MistakeKind::WrongPieceTaken => "wrong-piece-taken",
            MistakeKind::MillNotBlocked => "mill-not-blocked",
            MistakeKind::MillAllowed => "mill-allowed",
            MistakeKind::MillMissed => "mill-missed",
            MistakeKind::DoubleThreatMissed => "double-threat-missed",
            MistakeKind::DoubleThreatAllowed => "double-threat-allowed",
            MistakeKind::BlockedIn => "blocked-in",
            MistakeKind::PieceLost => "piece-lost",
            MistakeKind::DrawByRule => "draw-by-rule",
        }
    }

    /// The first kind that the evidence shows, if any.
    pub(super) fn of(evidence: &Evidence) -> Option<MistakeKind> {
        evidence
            .wrong_piece()
            .or_else(|| evidence.mill_given())
            .or_else(|| evidence.chance_missed())
            .or_else(|| evidence.end_of_line())
            .or(evidence.is_drawn_by_rule.then_some(MistakeKind::DrawByRule))
    }
}

impl serde::Serialize for MistakeKind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}

impl Evidence<'_> {
    fn wrong_piece(&self) -> Option<MistakeKind> {
        let has_same_step = |better: &RankedMove| better.played.has_step_of(self.played);
        self.better.iter().any(has_same_step).then_some(MistakeKind::WrongPieceTaken)
    }

    fn mill_given(&self) -> Option<MistakeKind> {
        let mill = self.refutation.moves.first().filter(|reply| reply.removes())?;
        let is_open = |position| threats(position, !self.position.turn()) & mill.to().mask() != 0;
        let stops_it = |better: &RankedMove| !is_open(self.position.play_unchecked(better.played));
        let kind =
            if is_open(self.position) { MistakeKind::MillNotBlocked } else { MistakeKind::MillAllowed };
        self.better.iter().any(stops_it).then_some(kind)
    }

    fn chance_missed(&self) -> Option<MistakeKind> {
        let best = self.better.first()?;
        if best.played.removes() && !self.played.removes() {
            return Some(MistakeKind::MillMissed);
        }
        let forks = |played| faces_double_threat(self.position.play_unchecked(played));
        let wins_by_fork = |better: &RankedMove| better.verdict.value == Value::Win && forks(better.played);
        (self.better.iter().any(wins_by_fork) && !forks(self.played))
            .then_some(MistakeKind::DoubleThreatMissed)
    }

    /// A line that only draws does not show why the win was lost.
    fn end_of_line(&self) -> Option<MistakeKind> {
        match self.refutation.shows.filter(|_| self.fault != MoveFault::WinToDraw)? {
            Gain::DoubleThreat => Some(MistakeKind::DoubleThreatAllowed),
            Gain::Block => Some(MistakeKind::BlockedIn),
            Gain::PieceWon | Gain::GameWon => {
                self.refutation.moves.last()?.removes().then_some(MistakeKind::PieceLost)
            }
        }
    }
}
