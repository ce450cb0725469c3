//! A whole game in a few sentences: how it ended, what decided it, and what is not known of it.

use crate::analysis::{Review, ReviewedMove};
use crate::error::MissingTable;
use crate::game::{Colour, RuleOption, Rules, Value};
use crate::notation::{Concern, RulesOrigin, Warning, defused, printable};
use crate::present::flags::portable_solve_command;
use crate::present::phrases::named_or_counted;

impl Review {
    /// One line that names the players, gives the result and names the deciding mistake. It also says
    /// what could not be judged, and why.
    pub fn summary(&self) -> String {
        let story = self.story(|missing| defused(&missing.command()));
        self.players().map(|players| format!("{players}: {story}")).unwrap_or(story)
    }

    /// For a file that has the players' names elsewhere, and that others may get: it names no directory.
    pub(super) fn summary_for_file(&self) -> String {
        self.story(portable_solve_command)
    }

    /// The players and the occasion, as far as the tags give them.
    pub(crate) fn heading(&self) -> Option<String> {
        let tag = |name| self.record.tag(name).filter(|value| !value.starts_with("????")).map(printable);
        [self.players(), tag("Event"), tag("Date")]
            .into_iter()
            .flatten()
            .reduce(|all, next| format!("{all}, {next}"))
    }

    fn story(&self, command: fn(&MissingTable) -> String) -> String {
        if !self.record.lacked().is_empty() {
            let result = self.record.stated_result().map(|result| format!("The game ended {result}. "));
            let lacked = named_or_counted(self.record.lacked(), "more");
            return format!(
                "{}No move is judged: its rules include {lacked}, which trilha lacks.",
                result.unwrap_or_default()
            );
        }
        let passed = self
            .first_passed_draw()
            .map(|(ply, _)| format!("Play went on past a draw by rule at ply {ply}."));
        let missing = self.missing.as_ref().map(|missing| self.what_is_missing(&command(missing)));
        let is_chosen = self.record.rules.origin == RulesOrigin::Choice;
        let chosen =
            is_chosen.then(|| format!("It is judged by other rules than its own: {}.", self.rules()));
        let sentences = [Some(self.outcome()), self.cause(), passed, missing, chosen];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    fn what_is_missing(&self, command: &str) -> String {
        let values = self.values_for_white();
        let effect = match values.iter().filter(|value| value.is_none()).count() {
            // The outcome has told of the only position.
            _ if self.plies.is_empty() => String::new(),
            0 => ", so not every move is judged in full".to_owned(),
            unknown => format!(", so the value is unknown in {unknown} of its {} positions", values.len()),
        };
        // Most sites differ from the default game only in their limit.
        let is_near_default = self.rules().differences(Rules::default()).eq([RuleOption::Limit]);
        let other_way = match Rules::default().limit() {
            Some(limit) if is_near_default && self.record.rules.origin != RulesOrigin::Choice => {
                format!(" Or `--limit {limit}` judges it by the default tables.")
            }
            _ => String::new(),
        };
        format!("The tables of its rules are missing{effect}; `{command}` solves them.{other_way}")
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
        let is_cut_short = |warning: &Warning| matches!(warning.concern, Concern::CutShort { .. });
        match self.record.stated_result() {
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
        let known = self.known_to_the_end();
        if known.iter().any(ReviewedMove::is_mistake) {
            return Some("No mistake led to that.".to_owned());
        }
        let first = known.first()?.number;
        let decided = self.values_for_white()[first - 1].filter(|&value| value != Value::Draw);
        Some(match (first, decided.map(|value| !winner(value))) {
            (1, None) => "Neither side made a mistake.".to_owned(),
            (1, Some(loser)) => format!("{loser} was lost from the start."),
            (ply, None) => format!("Neither side made a mistake from ply {ply} on."),
            (ply, Some(loser)) => format!("{loser} was already lost before ply {ply}."),
        })
    }
}

/// Who wins, given White's value in a game that is no draw.
fn winner(value: Value) -> Colour {
    if value == Value::Win { Colour::White } else { Colour::Black }
}
