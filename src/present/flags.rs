//! Rules as command-line flags, and the commands that errors advise.

use std::path::Path;

use crate::error::MissingTable;
use crate::game::{Depth, OptionKind, PRESETS, Preset, RuleOption, Rules};

/// The shortest flags that select some rules; empty for the default game.
pub fn rule_flags(rules: Rules) -> String {
    let starting_from = |preset: &Preset| {
        let name = (preset.rules != Rules::default()).then(|| format!("--rules {}", preset.name));
        name.into_iter()
            .chain(preset.rules.differences(rules).map(|option| option_flag(option, rules)))
            .collect()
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

/// The same for a person, who would overlook an empty text.
pub fn rule_flags_in_words(rules: Rules) -> String {
    Some(rule_flags(rules)).filter(|flags| !flags.is_empty()).unwrap_or_else(|| "no rule flags".to_owned())
}

/// Such as "9 men, no flying, limit 50 plies (--no-flying)".
pub fn game_with_flags(rules: Rules) -> String {
    format!("{rules} ({})", rule_flags_in_words(rules))
}

/// The flag that gives an option the value that it has in `rules`.
fn option_flag(option: RuleOption, rules: Rules) -> String {
    let name = option.name();
    let value = option.value(rules);
    match option.kind() {
        OptionKind::Switch if value == "true" => format!("--{name}"),
        OptionKind::Switch => format!("--no-{name}"),
        OptionKind::Choice(_) | OptionKind::Plies | OptionKind::Men => format!("--{name} {value}"),
    }
}

/// The shortest command line that solves a table.
pub fn solve_command(missing: &MissingTable) -> String {
    solve_with(solve_flags(missing), &missing.directory)
}

/// The same without the directory, for a file that others may read.
pub fn portable_solve_command(missing: &MissingTable) -> String {
    format!("trilha solve {}", solve_flags(missing).join(" ").trim()).trim_end().to_owned()
}

fn solve_flags(&MissingTable { rules, table, depth, .. }: &MissingTable) -> Vec<String> {
    let mut flags = vec![rule_flags(rules)];
    if table.in_hand() == 0 {
        flags.push(format!("--pieces {}", table.on_board()));
    }
    if depth == Depth::Dtm {
        flags.push("--depth dtm".to_owned());
    }
    flags
}

/// The command line that repairs a game in the directory `tables`.
pub fn repair_command(tables: &Path, rules: Rules) -> String {
    solve_with(vec!["--repair".to_owned(), rule_flags(rules)], tables)
}

fn solve_with(mut flags: Vec<String>, tables: &Path) -> String {
    // A leading minus would be read as a flag, quoted or not.
    let tables =
        if tables.to_string_lossy().starts_with('-') { &Path::new(".").join(tables) } else { tables };
    flags.push(format!("--tables {}", shell_word(&tables.to_string_lossy())));
    flags.retain(|flag| !flag.is_empty());
    format!("trilha solve {}", flags.join(" "))
}

/// The text as one word of the system's shell.
fn shell_word(text: &str) -> String {
    if cfg!(windows) {
        // No path there can hold a double quote.
        return format!("\"{text}\"");
    }
    // Only a zero byte cannot be quoted, and no system has a path with one.
    shlex::try_quote(text).unwrap_or_default().into_owned()
}

/// The flags that take away the limits that some rules have.
pub fn flags_for_no_limit(rules: Rules) -> String {
    let unlimited = rules.without_limits();
    rules.differences(unlimited).map(|option| option_flag(option, unlimited)).collect::<Vec<_>>().join(" ")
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
