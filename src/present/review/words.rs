//! A review in plain words, shared by the text, the JSON, the PGN and the plot.

use std::fmt;

use crate::analysis::{
    Caveat, Fault, Gain, MistakeKind, Refutation, Review, ReviewedMove, SiteDifferences, Warning,
};
use crate::game::{Colour, Ending, Move, RuleOption, Value};
use crate::notation::{self, Concern, move_number, printable};
use crate::present::phrases::{capitalised, counted, named_or_counted, spaced};

impl Fault {
    /// The annotator's mark: `??` for a move that loses, `?` for a lost win, `?!` for a slow one.
    pub fn mark(self) -> &'static str {
        match self {
            Fault::WinToLoss | Fault::DrawToLoss => "??",
            Fault::WinToDraw => "?",
            Fault::SlowerWin => "?!",
        }
    }

    /// The name that JSON gives a mistake. A slower win is none.
    pub fn mistake_code(self) -> Option<&'static str> {
        match self {
            Fault::WinToLoss => Some("win_to_loss"),
            Fault::WinToDraw => Some("win_to_draw"),
            Fault::DrawToLoss => Some("draw_to_loss"),
            Fault::SlowerWin => None,
        }
    }

    pub fn effect(self) -> &'static str {
        match self {
            Fault::WinToLoss => "turns a win into a loss",
            Fault::WinToDraw => "turns a win into a draw",
            Fault::DrawToLoss => "turns a draw into a loss",
            Fault::SlowerWin => "still wins",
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

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Warning::PlayedPastDraw { ply, rule } => {
                write!(f, "the record plays on past a draw at ply {ply}, where {rule}; it is judged as if ")?;
                f.write_str(match rule {
                    Ending::MoveLimit => "the clock started again there (--limit sets another limit)",
                    _ => "the count of repetitions started again there",
                })
            }
            Warning::MissingTables { command } => {
                write!(f, "positions outside the solved tables are unknown; `{command}` solves them")
            }
            Warning::RepetitionUnknown { ply, plies } => write!(
                f,
                "repetition would take too much memory to work out, so the value is unknown after {}, from ply {ply} on",
                counted(*plies, "ply", "plies")
            ),
            Warning::SiteRulesUsed(site) => write!(f, "{site}, and the game is judged by that"),
            Warning::SiteRulesUnsolved { site, command } => write!(
                f,
                "{site}, but those tables are missing, so the game is judged by rules that it was not played \
                 under; `{command}` solves them"
            ),
        }
    }
}

/// Such as "in this game from PlayOK the move limit is 100 plies, not 50".
impl fmt::Display for SiteDifferences {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrases = self.differences.iter().map(|difference| {
            let site = &difference.site;
            let judged = &difference.judged;
            match difference.option {
                RuleOption::FullBoard => format!("a full board is a {site}, not a {judged}"),
                RuleOption::Limit => format!("the move limit is {site} plies, not {judged}"),
                RuleOption::EndgameLimit => format!("the limit with three men is {site} plies, not {judged}"),
                other => format!("{} is {site}, not {judged}", other.name()),
            }
        });
        write!(f, "in this game from {} {}", self.site, phrases.collect::<Vec<_>>().join(", and "))
    }
}

impl ReviewedMove {
    /// Such as "turns a draw into a loss; d6 and f4 draw".
    fn criticism(&self) -> Option<String> {
        let fault = self.fault?;
        let best = self.better.first()?.verdict.value;
        let as_good = self.better.iter().filter(|other| other.verdict.value == best);
        let as_good: Vec<Move> = as_good.map(|other| other.played).collect();
        let verb = if best == Value::Win { "win" } else { "draw" };
        let singular = if as_good.len() == 1 { "s" } else { "" };
        let missed = match (self.missed_win_in_one, fault) {
            (true, Fault::SlowerWin) => ", but misses a win in 1",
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
        let sentences = [criticism, self.explanation(), caveat, draw];
        sentences.into_iter().flatten().reduce(|all, next| format!("{all} {next}"))
    }
}

impl Review {
    /// One line that names the players, gives the result and names the deciding mistake.
    pub fn summary(&self) -> String {
        match self.players() {
            Some(players) => format!("{players}: {}", self.summary_without_names()),
            None => self.summary_without_names(),
        }
    }

    /// What there is to say about one of the [`plies`](Self::plies), in English: what was wrong with
    /// it and why, and any draw rule that comes to matter.
    pub fn comment(&self, ply: &ReviewedMove) -> Option<String> {
        let previous = ply.number.checked_sub(2).and_then(|index| self.plies.get(index));
        ply.comment_after(previous.and_then(|previous| previous.caveat))
    }

    /// What limits the review, in English: how the record was read, other rules than its site's,
    /// draws that were played past, missing tables, and searches that gave up.
    pub fn warnings(&self) -> Vec<String> {
        let of_record = self.record.warnings.iter().map(ToString::to_string);
        of_record.chain(self.limits().iter().map(ToString::to_string)).collect()
    }

    /// The players and the occasion, as far as the tags give them.
    pub(crate) fn heading(&self) -> Option<String> {
        let tag = |name| self.record.tag(name).filter(|value| !value.starts_with("????")).map(printable);
        [self.players(), tag("Event"), tag("Date")]
            .into_iter()
            .flatten()
            .reduce(|all, next| format!("{all}, {next}"))
    }

    /// A move in the place of a ply, with its number, such as `12... d6-d5`.
    pub(crate) fn numbered(&self, ply: &ReviewedMove, played: Move) -> String {
        format!("{} {played}", move_number(&self.record.game, ply.number))
    }

    /// The ply's own move, with its number and its mark.
    pub(crate) fn marked(&self, ply: &ReviewedMove) -> String {
        self.numbered(ply, ply.played) + ply.fault.map_or("", Fault::mark)
    }

    /// The result that the record gives, if it gives one.
    pub(crate) fn stated_result(&self) -> Option<&'static str> {
        self.record.result().map(|for_white| match for_white {
            Value::Win => "1-0",
            Value::Draw => "1/2-1/2",
            Value::Loss => "0-1",
        })
    }

    pub(crate) fn summary_without_names(&self) -> String {
        let passed = self
            .first_passed_draw()
            .map(|(ply, _)| format!("Play went on past a draw by rule at ply {ply}."));
        [Some(self.outcome()), self.cause(), passed].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn players(&self) -> Option<String> {
        match (self.record.player(Colour::White), self.record.player(Colour::Black)) {
            (None, None) => None,
            (white, black) => {
                Some(printable(&format!("{} - {}", white.unwrap_or("?"), black.unwrap_or("?"))))
            }
        }
    }

    fn outcome(&self) -> String {
        let on_board = match (self.ending, self.last_value) {
            (Some(ending), Some(Value::Draw)) => return format!("The game is drawn: {ending}."),
            (Some(_), Some(value)) => return format!("{} won.", winner(value)),
            (_, Some(Value::Draw)) => "a drawn position".to_owned(),
            (_, Some(value)) => format!("a position that {} wins", winner(value)),
            (_, None) => "a position of unknown value".to_owned(),
        };
        let is_cut_short = |warning: &notation::Warning| matches!(warning.concern, Concern::CutShort { .. });
        match self.stated_result() {
            _ if self.record.warnings.iter().any(is_cut_short) => {
                format!(
                    "The record can be followed only to ply {}, which leaves {on_board}.",
                    self.plies.len()
                )
            }
            Some(result) => format!("The game ended {result} in {on_board}."),
            None => format!("The record stops in {on_board}."),
        }
    }

    fn cause(&self) -> Option<String> {
        if let Some(ply) = self.deciding_mistake() {
            let played = self.numbered(ply, ply.played);
            let ReviewedMove { mover, number, .. } = ply;
            return Some(format!(
                "The deciding mistake is {mover}'s {played} (ply {number}), which {}.",
                ply.criticism()?
            ));
        }
        let Some(known) = self.plies.iter().find(|ply| ply.before.is_some()) else {
            return (!self.plies.is_empty()).then(|| "No move is within the solved tables.".to_owned());
        };
        if self.plies.iter().any(ReviewedMove::is_mistake) {
            return Some("No mistake led to that.".to_owned());
        }
        let decided = self.values_for_white()[known.number - 1].filter(|&value| value != Value::Draw);
        Some(match (known.number, decided.map(|value| !winner(value))) {
            (1, None) => "Neither side made a mistake.".to_owned(),
            (1, Some(loser)) => format!("{loser} was lost from the start."),
            (ply, None) => {
                format!("Neither side made a mistake from ply {ply}, where the solved tables begin.")
            }
            (ply, Some(loser)) => {
                format!("{loser} was already lost before ply {ply}, where the solved tables begin.")
            }
        })
    }
}

/// Who wins, given White's value in a game that is no draw.
fn winner(value: Value) -> Colour {
    if value == Value::Win { Colour::White } else { Colour::Black }
}

/// A value, or `unknown` for one outside the solved tables.
pub fn value_name(value: Option<Value>) -> &'static str {
    value.map_or("unknown", Value::name)
}
