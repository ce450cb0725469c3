//! A move's verdict in plain words, shared by the text, the JSON, the PGN and the plot.

use crate::analysis::{Caveat, Gain, MistakeKind, MoveFault, Refutation, Review, ReviewedMove};
use crate::game::{Move, Value};
use crate::notation::move_number;
use crate::present::phrases::{capitalised, named_or_counted, spaced};

impl MoveFault {
    /// The annotator's mark: `??` for a move that loses, `?` for a lost win, `?!` for a slow one.
    pub fn mark(self) -> &'static str {
        match self {
            MoveFault::WinToLoss | MoveFault::DrawToLoss => "??",
            MoveFault::WinToDraw => "?",
            MoveFault::SlowerWin => "?!",
        }
    }

    /// The same mark in PGN, where it stands apart from its move.
    pub fn glyph(self) -> &'static str {
        match self {
            MoveFault::WinToLoss | MoveFault::DrawToLoss => "$4",
            MoveFault::WinToDraw => "$2",
            MoveFault::SlowerWin => "$6",
        }
    }

    pub fn effect(self) -> &'static str {
        match self {
            MoveFault::WinToLoss => "turns a win into a loss",
            MoveFault::WinToDraw => "turns a win into a draw",
            MoveFault::DrawToLoss => "turns a draw into a loss",
            MoveFault::SlowerWin => "still wins",
        }
    }
}

impl MistakeKind {
    pub fn words(self) -> &'static str {
        match self {
            MistakeKind::WrongPieceTaken => "the wrong piece taken",
            MistakeKind::MillNotBlocked => "a mill not blocked",
            MistakeKind::MillAllowed => "a mill allowed",
            MistakeKind::MillMissed => "a mill missed",
            MistakeKind::DoubleThreatMissed => "a double threat missed",
            MistakeKind::DoubleThreatAllowed => "a double threat allowed",
            MistakeKind::BlockedIn => "a blockade allowed",
            MistakeKind::PieceLost => "a piece lost by force",
            MistakeKind::DrawByRule => "a draw by rule allowed",
        }
    }
}

impl Gain {
    /// What a move does, to follow its name.
    pub fn words(self) -> &'static str {
        match self {
            Gain::PieceWon => "wins a piece",
            Gain::DoubleThreat => "threatens two mills",
            Gain::Block => "leaves no move",
            Gain::GameWon => "wins the game",
        }
    }
}

impl Refutation {
    /// Such as "d6 f4 b4 threatens two mills". `value` is the line's, for the player who starts it.
    pub fn words(&self, value: Value) -> Option<String> {
        let effect = match (value, self.shows) {
            (Value::Win, Some(gain)) => gain.words(),
            (Value::Win, None) => "starts a slow win",
            _ => "holds the draw",
        };
        (!self.moves.is_empty()).then(|| format!("{} {effect}", spaced(&self.moves)))
    }
}

impl Caveat {
    fn sentence(self) -> &'static str {
        match self {
            Caveat::Clock => "Only the running clock makes this a draw.",
            Caveat::Repetition => "Only the repetition rule makes this a draw.",
            Caveat::Limit => "Only the move limit makes this a draw.",
            Caveat::RepetitionUnknown => "Working out what repetition changes would take too much memory.",
        }
    }
}

impl ReviewedMove {
    /// Such as "turns a draw into a loss; d6 and f4 draw".
    pub(super) fn criticism(&self) -> Option<String> {
        let fault = self.fault?;
        let Some(best) = self.better.first().map(|best| best.verdict.value) else {
            return Some(fault.effect().to_owned());
        };
        let as_good = self.better.iter().filter(|other| other.verdict.value == best);
        let as_good: Vec<Move> = as_good.map(|other| other.played).collect();
        let verb = if best == Value::Win { "win" } else { "draw" };
        let singular = if as_good.len() == 1 { "s" } else { "" };
        let missed = match (self.missed_win_in_one, fault) {
            (true, MoveFault::SlowerWin) => ", but misses a win in 1",
            (true, _) => " and misses a win in 1",
            (false, _) => "",
        };
        Some(format!(
            "{}{missed}; {} {verb}{singular}",
            fault.effect(),
            named_or_counted(&as_good, "other moves")
        ))
    }

    /// Such as "A mill not blocked: g7xd1 wins a piece."
    fn explanation(&self) -> Option<String> {
        let line = self.refutation.as_ref()?.words(-self.after?);
        let opponent = !self.mover;
        match (self.kind.map(|kind| capitalised(kind.words())), line) {
            (Some(kind), Some(line)) => Some(format!("{kind}: {opponent}'s {line}.")),
            (Some(kind), None) => Some(format!("{kind}.")),
            (None, line) => line.map(|line| format!("{opponent}'s {line}.")),
        }
    }

    /// What there is to say about the move, if the one before it had `earlier` as its caveat.
    pub(crate) fn comment_after(&self, earlier: Option<Caveat>) -> Option<String> {
        let criticism = self.criticism().map(|text| format!("{}.", capitalised(&text)));
        let caveat = self.caveat.filter(|_| self.caveat != earlier).map(|new| new.sentence().to_owned());
        let draw = self
            .passed_draw
            .map(|draw| format!("The game is drawn here, as {draw}, but the record plays on."));
        let mover = self.mover;
        let spoilt = self.spoiling_ban.map(|step| {
            format!("It fails because {mover} may not go straight back into a mill with {step}.")
        });
        let banned = self
            .better_but_banned
            .map(|step| format!("{step} would be better, but {mover} may not go straight back into a mill."));
        let sentences = [criticism, spoilt, self.explanation(), banned, caveat, draw];
        sentences.into_iter().flatten().reduce(|all, next| format!("{all} {next}"))
    }
}

impl Review {
    /// What there is to say about one of the [`plies`](Self::plies), in English: what was wrong with
    /// it and why, and any draw rule that comes to matter.
    pub fn comment(&self, ply: &ReviewedMove) -> Option<String> {
        let previous = ply.number.checked_sub(2).and_then(|index| self.plies.get(index));
        ply.comment_after(previous.and_then(|previous| previous.caveat))
    }

    /// A move in the place of a ply, with its number, such as `12... d6-d5`.
    pub(crate) fn numbered(&self, ply: &ReviewedMove, played: Move) -> String {
        format!("{} {played}", move_number(&self.record.game, ply.number))
    }

    /// The ply's own move, with its number and its mark.
    pub(crate) fn marked(&self, ply: &ReviewedMove) -> String {
        self.numbered(ply, ply.played) + ply.fault.map_or("", MoveFault::mark)
    }
}
