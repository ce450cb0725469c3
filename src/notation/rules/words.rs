//! Reads rules back from the words in which they are displayed, as our own PGN holds them.

use crate::game::{OptionKind, RuleOption, Rules};
use crate::notation::text::plain;

/// The tag with the rules in words, since `Variant` cannot give them all.
pub const RULES_TAG: &str = "TrilhaRules";

/// More phrases than this are no set of rules.
const MOST_PHRASES: usize = RuleOption::ALL.len();

/// The rules that are displayed as `text`, such as "9 men, no flying, limit 100 plies".
///
/// Each option's wording is stated once, where it is written. So this tries the values that a
/// phrase could stand for, and keeps the one that gives the phrase back.
pub fn rules_from_words(text: &str) -> Option<Rules> {
    let text = plain(text).to_lowercase();
    let phrases: Vec<&str> = text.splitn(MOST_PHRASES, ',').map(str::trim).collect();
    let says = |option: RuleOption, rules: Rules, phrase: &str| {
        option.words(rules).is_some_and(|words| words == phrase)
    };

    // In the list's order, an option's wording depends only on those before it.
    let mut rules = Rules::default();
    for option in RuleOption::ALL {
        for phrase in &phrases {
            let mut tries =
                candidates(option, phrase).into_iter().filter_map(|value| option.set(rules, &value).ok());
            rules = tries.find(|&changed| says(option, changed, phrase)).unwrap_or(rules);
        }
    }
    let is_understood = |phrase: &&str| RuleOption::ALL.into_iter().any(|option| says(option, rules, phrase));
    phrases.iter().all(is_understood).then_some(rules)
}

fn candidates(option: RuleOption, phrase: &str) -> Vec<String> {
    let numbers =
        || phrase.split(' ').filter(|word| word.parse::<u16>().is_ok()).collect::<Vec<_>>().join(",");
    match option.kind() {
        OptionKind::Switch => vec!["true".to_owned(), "false".to_owned()],
        OptionKind::Choice(words) => words.iter().map(|&word| word.to_owned()).collect(),
        OptionKind::Plies => vec![numbers(), "none".to_owned()],
        OptionKind::Men => vec![numbers()],
    }
}
