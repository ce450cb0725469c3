//! Rules as command-line flags.
//!
//! [`Error::Missing`](crate::Error::Missing) promises the command that makes a table, even to a
//! program built without the command line. This is the one place below `cli` that spells a flag.

use crate::game::{OptionKind, PRESETS, Preset, RuleChanges, RuleOption, Rules};

/// The shortest flags that select some rules; empty for the default game.
pub fn rule_flags(rules: Rules) -> String {
    let starting_from = |preset: &Preset| {
        let name = (preset.rules != Rules::default()).then(|| format!("--rules {}", preset.name));
        let changes = RuleChanges::between(preset.rules, rules);
        name.into_iter().chain(changes.given().iter().map(|&option| option_flag(option, rules))).collect()
    };
    // A preset is named only for a game that has its board and its way of placing.
    let is_fitting = |preset: &&Preset| {
        (rules.diagonals() || !preset.rules.diagonals())
            && (rules.place_or_move() || !preset.rules.place_or_move())
    };
    // Reversed, so that a tie goes to the preset with the most specific name.
    let shortest: Option<Vec<String>> =
        PRESETS.iter().rev().filter(is_fitting).map(starting_from).min_by_key(Vec::len);
    shortest.unwrap_or_default().join(" ")
}

/// The flag that gives an option the value that it has in `rules`.
pub fn option_flag(option: RuleOption, rules: Rules) -> String {
    let name = option.name();
    let value = option.value(rules);
    match option.kind() {
        OptionKind::Switch if value == "true" => format!("--{name}"),
        OptionKind::Switch => format!("--no-{name}"),
        OptionKind::Choice(_) | OptionKind::Plies | OptionKind::Men => format!("--{name} {value}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flags_start_from_the_nearest_preset() {
        assert_eq!(rule_flags(Rules::TRILHA), "");
        assert_eq!(rule_flags(Rules::CLASSIC.with_flying(false)), "--rules classic --no-flying");
        assert_eq!(rule_flags(Rules::LASKER.with_limit(Some(50)).unwrap()), "--rules lasker --limit 50");
        assert_eq!(rule_flags(Rules::TRILHA.with_option("men", "9,7").unwrap()), "--men 9,7");
    }
}
