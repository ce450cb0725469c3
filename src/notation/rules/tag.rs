//! The value of our own tag: `name=value` for each option, as in a table's header.
//!
//! An option that is left out is as in the default game. `lacks=NAME` keeps a rule of the record
//! that we lack, so that writing a record never makes it pass for one of our games.

use super::choice::FullRules;
use super::lacked::LackedRule;
use super::problem::RulesProblem;
use crate::game::{RuleOption, Rules};
use crate::notation::text::{excerpt, plain};

/// The tag with all of a game's rules, since `Variant` cannot give them.
pub const RULES_TAG: &str = "TrilhaRules";

const LACKS: &str = "lacks";

/// Such as `men=9 flying=false limit=100`. The men and the limit are always named, for human readers.
pub fn write_rules(rules: Rules) -> String {
    let is_named = |option: &RuleOption| {
        matches!(option, RuleOption::Men | RuleOption::Limit) || !option.is_default_in(rules)
    };
    let pair = |option: RuleOption| format!("{}={}", option.name(), option.value(rules));
    RuleOption::ALL.into_iter().filter(is_named).map(pair).collect::<Vec<_>>().join(" ")
}

/// Reads the tag's value, and refuses one that names a rule which we lack.
pub fn read_rules(text: &str) -> Result<Rules, RulesProblem> {
    FullRules::read(text)?.exactly()
}

impl FullRules {
    pub(in crate::notation) fn write(&self) -> String {
        let lacked = self.lacked.iter().map(|rule| format!(" {LACKS}={}", rule.code()));
        write_rules(self.rules) + &lacked.collect::<String>()
    }

    pub(in crate::notation) fn read(text: &str) -> Result<FullRules, RulesProblem> {
        let lower_case = plain(text).to_lowercase();
        let read = if lower_case.contains('=') { from_pairs(&lower_case) } else { from_phrases(&lower_case) };
        read.ok_or_else(|| RulesProblem::UnknownRules { text: excerpt(text) })
    }
}

fn from_pairs(text: &str) -> Option<FullRules> {
    let mut full = FullRules::from(Rules::default());
    for pair in text.split_whitespace() {
        let (option, value) = match pair.split_once('=')? {
            // Saved games name these three, which are options now.
            (LACKS, "shuttling-ban") => (RuleOption::ReturnBan, "sanmill"),
            (LACKS, "two-removals") => (RuleOption::MultipleRemovals, "true"),
            (LACKS, "no-removal-from-mills") => (RuleOption::SafeMills, "true"),
            (LACKS, code) => {
                full.add_lacked(LackedRule::with_code(code)?);
                continue;
            }
            (name, value) => (RuleOption::named(name).ok()?, value),
        };
        full.rules = option.set(full.rules, value).ok()?;
    }
    Some(full)
}

/// Saved games also have the tag in words, such as "9 men, no flying, limit 100 plies".
fn from_phrases(text: &str) -> Option<FullRules> {
    from_pairs(&text.split(',').map(pair_of_phrase).collect::<Option<Vec<_>>>()?.join(" "))
}

/// These words are a stored format: they stay, however rules come to be displayed.
fn pair_of_phrase(phrase: &str) -> Option<String> {
    Some(match phrase.split_whitespace().collect::<Vec<_>>()[..] {
        [men, "men"] => format!("men={men}"),
        [white, "men", "against", black] => format!("men={white},{black}"),
        ["diagonals"] => "diagonals=true".into(),
        ["place", "or", "move"] => "place-or-move=true".into(),
        ["flying"] => "flying=true".into(),
        ["no", "flying"] => "flying=false".into(),
        ["flying", "at", "four"] => "fly-at=4".into(),
        ["no", "flying", "with", "pieces", "in", "hand"] => "empty-hand-flying=true".into(),
        ["the", "federation's", "return", "ban"] => "return-ban=federation".into(),
        ["sanmill's", "return", "ban"] => "return-ban=sanmill".into(),
        ["a", "removal", "for", "each", "mill"] => "multiple-removals=true".into(),
        ["safe", "mills"] => "safe-mills=true".into(),
        ["unprotected", "mills"] => "unprotected-mills=true".into(),
        ["a", "blocked", "player", "draws"] => "blocked=draw".into(),
        ["limit", plies, "ply" | "plies"] => format!("limit={plies}"),
        ["no", "move", "limit"] => "limit=none".into(),
        ["endgame", "limit", plies, "ply" | "plies"] => format!("endgame-limit={plies}"),
        ["a", "full", "board", "draws"] => "full-board=draw".into(),
        ["a", "full", "board", "loses"] => "full-board=loss".into(),
        _ => return None,
    })
}
