//! A review in plain words, shared by the text, the JSON, the PGN and the plot.

use super::{Caveat, Fault, Ply, Review};
use crate::game::{Colour, Ending, Move, Value};
use crate::notation::{move_number, printable};

/// How many better moves a sentence names.
const NAMED_MOVES: usize = 3;

impl Fault {
    /// The annotator's mark: `??` for a move that loses, `?` for a lost win, `?!` for a slow one.
    pub fn mark(self) -> &'static str {
        match self {
            Fault::WinToLoss | Fault::DrawToLoss => "??",
            Fault::WinToDraw => "?",
            Fault::SlowerWin => "?!",
        }
    }

    fn effect(self) -> &'static str {
        match self {
            Fault::WinToLoss => "turns a win into a loss",
            Fault::WinToDraw => "turns a win into a draw",
            Fault::DrawToLoss => "turns a draw into a loss",
            Fault::SlowerWin => "still wins",
        }
    }
}

impl Caveat {
    fn sentence(self) -> &'static str {
        match self {
            Caveat::Clock => "Only the running clock makes this a draw.",
            Caveat::Repetition => "Only the repetition rule makes this a draw.",
            Caveat::Limit => "Only the move limit makes this a draw.",
            Caveat::RepetitionIgnored => "The search for repetitions gave up, so this may be a draw.",
            Caveat::ClockIgnored => "These tables hold values alone, so the clock is left out.",
        }
    }
}

impl Ply {
    /// Such as "turns a draw into a loss; d6 or f4 draws".
    fn criticism(&self) -> Option<String> {
        let (fault, best) = (self.fault?, self.better.first()?.verdict.value);
        let as_good = self.better.iter().filter(|other| other.verdict.value == best);
        let mut names: Vec<String> = as_good.map(|other| other.played.to_string()).collect();
        if names.len() > NAMED_MOVES + 1 {
            let others = names.split_off(NAMED_MOVES).len();
            names.push(format!("{others} other moves"));
        }
        let (last, verb) = (names.pop()?, if best == Value::Win { "win" } else { "draw" });
        let better = if names.is_empty() {
            format!("{last} {verb}s")
        } else {
            format!("{} and {last} {verb}", names.join(", "))
        };
        let missed = match (self.missed_win_in_one, fault) {
            (true, Fault::SlowerWin) => ", but misses a win in 1",
            (true, _) => " and misses a win in 1",
            (false, _) => "",
        };
        Some(format!("{}{missed}; {better}", fault.effect()))
    }
}

impl Review {
    /// The players and the occasion, as far as the tags give them.
    pub fn heading(&self) -> Option<String> {
        let tag = |name| self.record.tag(name).filter(|value| !value.starts_with("????"));
        let players = match (tag("White"), tag("Black")) {
            (None, None) => None,
            (white, black) => Some(format!("{} - {}", white.unwrap_or("?"), black.unwrap_or("?"))),
        };
        let parts: Vec<&str> =
            [players.as_deref(), tag("Event"), tag("Date")].into_iter().flatten().collect();
        (!parts.is_empty()).then(|| printable(&parts.join(", ")))
    }

    /// A move in the place of a ply, with its number, such as `12... d6-d5`.
    pub fn numbered(&self, ply: &Ply, played: Move) -> String {
        format!("{} {played}", move_number(&self.record.game, ply.number))
    }

    /// What there is to say about a ply: its fault, a new caveat, and a draw that it brought about.
    pub fn comment(&self, ply: &Ply) -> Option<String> {
        let criticism = ply.criticism().map(|text| format!("{}{}.", text[..1].to_uppercase(), &text[1..]));
        let earlier = ply.number.checked_sub(2).and_then(|index| self.plies[index].caveat);
        let caveat =
            ply.caveat.filter(|&caveat| Some(caveat) != earlier).map(|new| new.sentence().to_owned());
        let passed = self.passed_draws.iter().find(|&&(after, _)| after == ply.number);
        let draw =
            passed.map(|&(_, draw)| format!("The game is drawn here, as {draw}, but the record plays on."));
        [criticism, caveat, draw].into_iter().flatten().reduce(|all, next| format!("{all} {next}"))
    }

    /// What limits the review: the record's warnings, draws that were played past, missing tables.
    pub fn warnings(&self) -> Vec<String> {
        let passed = self.passed_draws.first().map(|&(ply, draw)| {
            let (count, hint) = match draw {
                Ending::MoveLimit => ("clock", " (--limit sets another limit)"),
                _ => ("count of repetitions", ""),
            };
            format!(
                "the record plays on past a draw at ply {ply}, where {draw}; it is judged as if the {count} \
                 started again there{hint}"
            )
        });
        let missing = self.missing.as_ref().map(|command| {
            format!("positions outside the solved tables are unknown; `{command}` solves them")
        });
        self.record.warnings().into_iter().chain(passed).chain(missing).collect()
    }

    /// One line that gives the result and names the deciding mistake.
    pub fn summary(&self) -> String {
        let passed = self
            .passed_draws
            .first()
            .map(|(ply, _)| format!(" Play went on past a draw by rule at ply {ply}."));
        format!("{} {}{}", self.outcome(), self.cause(), passed.unwrap_or_default()).trim_end().to_owned()
    }

    fn outcome(&self) -> String {
        let on_board = match (self.ending, self.last_value) {
            (Some(ending), Some(Value::Draw)) => return format!("The game is drawn: {ending}."),
            (Some(_), Some(value)) => return format!("{} won.", winner(value)),
            (_, Some(Value::Draw)) => "a drawn position".to_owned(),
            (_, Some(value)) => format!("a position that {} wins", winner(value)),
            (_, None) => "a position of unknown value".to_owned(),
        };
        match self.record.tag("Result").filter(|result| ["1-0", "0-1", "1/2-1/2"].contains(result)) {
            Some(result) => format!("The game ended {result} in {on_board}."),
            None => format!("The record stops in {on_board}."),
        }
    }

    fn cause(&self) -> String {
        if let Some((ply, criticism)) = self.deciding_mistake().and_then(|ply| Some((ply, ply.criticism()?)))
        {
            let (mover, played) = (ply.mover, self.numbered(ply, ply.played));
            return format!(
                "The deciding mistake is {mover}'s {played} (ply {}), which {criticism}.",
                ply.number
            );
        }
        let Some(known) = self.plies.iter().find(|ply| ply.before.is_some()) else {
            return if self.plies.is_empty() { "" } else { "No move is within the solved tables." }
                .to_owned();
        };
        let value = self.values_for_white()[known.number - 1].filter(|&value| value != Value::Draw);
        match (known.number, value.map(|value| !winner(value))) {
            _ if self.plies.iter().any(Ply::is_mistake) => "No mistake led to that.".to_owned(),
            (1, None) => "Neither side made a mistake.".to_owned(),
            (1, Some(loser)) => format!("{loser} was lost from the start."),
            (ply, None) => {
                format!("Neither side made a mistake from ply {ply}, where the solved tables begin.")
            }
            (ply, Some(loser)) => {
                format!("{loser} was already lost before ply {ply}, where the solved tables begin.")
            }
        }
    }
}

/// Who wins, given White's value in a game that is no draw.
fn winner(value: Value) -> Colour {
    if value == Value::Win { Colour::White } else { Colour::Black }
}
