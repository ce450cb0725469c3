//! What a file holds, and the folder and the name that follow from it.
//!
//! An identity keeps only the rules that can change its table's values. So sets of rules share every
//! table that they can, and one game's tables may lie in several folders. Lasker Morris has two:
//!
//! ```text
//! plain-flying-no-limit/6v4.wdl                      shared with `classic`
//! plain-flying-no-limit+place-or-move/4+5v3+5.wdl
//! ```

use std::fmt;
use std::path::{Path, PathBuf};

use super::stream::{Stream, greatest_depth};
use crate::game::{FEWEST_MEN, FullBoard, MOST_MEN, OptionKind, RuleOption, Rules, Table};

/// The options that every name spells in its own way. The others follow a `+`.
const IN_EVERY_NAME: [RuleOption; 4] =
    [RuleOption::Diagonals, RuleOption::Flying, RuleOption::Limit, RuleOption::FullBoard];

/// Marks the folder of the tables whose hands do not alternate, unless it has another `+`.
const ODDS: &str = "odds";

const FULL_BOARD_LOSS: &str = "-full-board-loss";

/// One stream of a table, with just the rules that its values depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Identity {
    rules: Rules,
    table: Table,
    stream: Stream,
}

impl Identity {
    pub fn new(rules: Rules, table: Table, stream: Stream) -> Identity {
        Identity { rules: rules.as_they_bear_on(table), table, stream }
    }

    /// The file that belongs under this name in this folder, in whatever game.
    pub fn named(folder: &str, file: &str) -> Option<Identity> {
        let (stem, extension) = file.rsplit_once('.')?;
        let stream = Stream::ALL.into_iter().find(|stream| stream.extension() == extension)?;
        let (table, full_board) = match stem.strip_suffix(FULL_BOARD_LOSS) {
            Some(table) => (table, FullBoard::Loss),
            None => (stem, FullBoard::Draw),
        };
        let rules = rules_of_folder(folder)?.with_full_board(full_board);
        let identity = Identity::new(rules, table.parse().ok()?, stream);
        let has_this_name = identity.folder_name() == folder && identity.file_name() == file;
        (has_this_name && identity.is_possible()).then_some(identity)
    }

    /// The rules that bear on the table. Their men mean nothing.
    pub fn rules(self) -> Rules {
        self.rules
    }

    pub fn table(self) -> Table {
        self.table
    }

    pub fn stream(self) -> Stream {
        self.stream
    }

    pub fn with_stream(self, stream: Stream) -> Identity {
        Identity { stream, ..self }
    }

    /// Whether the game with these rules has this file.
    pub fn is_of(self, game: Rules) -> bool {
        self.table.mover_under(game).is_some() && Identity::new(game, self.table, self.stream) == self
    }

    /// Whether some game has this table, and a solve of it can write this stream.
    pub fn is_possible(self) -> bool {
        self.table.fewest_men() >= FEWEST_MEN
            && self.table.most_men() <= MOST_MEN
            && Stream::of(self.rules, self.table, greatest_depth(self.rules))
                .any(|stream| stream == self.stream)
    }

    pub fn folder_name(self) -> String {
        let name = folder_of_rules(self.rules);
        let is_at_odds = !self.table.hands_alternate() && added_options(self.rules).is_empty();
        if is_at_odds { format!("{name}+{ODDS}") } else { name }
    }

    pub fn file_name(self) -> String {
        let full_board = if self.rules.full_board() == FullBoard::Loss { FULL_BOARD_LOSS } else { "" };
        format!("{}{full_board}.{}", self.table, self.stream.extension())
    }

    pub fn path_under(self, root: &Path) -> PathBuf {
        root.join(self.folder_name()).join(self.file_name())
    }
}

/// The folder and the name, such as `plain-flying-limit-50/6v4.wdl`.
impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.folder_name(), self.file_name())
    }
}

/// The options that differ from the default game. They are sorted by name, so that no name and no
/// header changes with the order of the option list.
pub fn changed_options(rules: Rules) -> Vec<RuleOption> {
    let mut changed = Vec::from(RuleOption::ALL);
    changed.retain(|option| !option.is_default_in(rules));
    changed.sort_by_key(|option| option.name());
    changed
}

/// The changed options that a folder's name has after a `+`.
fn added_options(rules: Rules) -> Vec<RuleOption> {
    let mut changed = changed_options(rules);
    changed.retain(|option| !IN_EVERY_NAME.contains(option));
    changed
}

fn folder_of_rules(rules: Rules) -> String {
    let board = if rules.diagonals() { "diagonals" } else { "plain" };
    let flying = if rules.flying() { "flying" } else { "no-flying" };
    let limit = rules.limit().map_or("no-limit".to_owned(), |plies| format!("limit-{plies}"));
    let mut name = format!("{board}-{flying}-{limit}");
    for option in added_options(rules) {
        name.push('+');
        name.push_str(&option_in_name(option, rules));
    }
    name
}

/// An option that differs from its default. A switch then has only one value, which goes unsaid.
fn option_in_name(option: RuleOption, rules: Rules) -> String {
    match option.kind() {
        OptionKind::Switch => option.name().to_owned(),
        _ => format!("{}-{}", option.name(), option.value(rules)),
    }
}

/// The rules that a folder's name states, with the default men. `None` if it is no such name.
pub fn rules_of_folder(name: &str) -> Option<Rules> {
    let name = name.strip_suffix(ODDS).and_then(|rest| rest.strip_suffix('+')).unwrap_or(name);
    let mut parts = name.split('+');
    let first = parts.next()?;
    let limit = first.rsplit('-').next()?.parse().ok();
    let mut rules = Rules::default()
        .with_diagonals(first.starts_with("diagonals"))
        .with_flying(!first.contains("no-flying"))
        .with_limit(limit)
        .ok()?;
    for part in parts {
        rules = RuleOption::ALL.into_iter().find_map(|option| with_option_in_name(rules, option, part))?;
    }
    // The reading above is lenient, and writing the name again makes it strict.
    (folder_of_rules(rules) == name).then_some(rules)
}

/// The inverse of [`option_in_name`].
fn with_option_in_name(rules: Rules, option: RuleOption, part: &str) -> Option<Rules> {
    let value = match part.strip_prefix(option.name())? {
        "" if option.value(Rules::default()) == "true" => "false",
        "" => "true",
        rest => rest.strip_prefix('-')?,
    };
    option.set(rules, value).ok()
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::game::Depth;
    use crate::storage::tests::rules_with;

    /// Some files of many games, which between them change every option.
    pub fn many_identities() -> Vec<Identity> {
        let games = [
            "",
            "men=12 diagonals=true flying=false limit=none full-board=loss",
            "men=5 limit=none place-or-move=true",
            "men=9,5 endgame-limit=10",
            "men=6 multiple-removals=true return-ban=sanmill",
            "men=4 safe-mills=true",
            "men=12 place-or-move=true empty-hand-flying=true full-board=loss",
            "men=4,7 fly-at=4 blocked=draw unprotected-mills=true limit=7",
        ]
        .map(rules_with);
        for option in RuleOption::ALL {
            assert!(games.iter().any(|&rules| !option.is_default_in(rules)), "{option:?} is not tested");
        }
        let mut identities = Vec::new();
        for rules in games {
            for table in Table::all(rules).into_iter().rev().step_by(7) {
                let streams = Stream::of(rules, table, Depth::Dtm);
                identities.extend(streams.map(|stream| Identity::new(rules, table, stream)));
            }
        }
        identities.retain(|identity| identity.is_possible());
        identities
    }

    #[test]
    fn names_are_frozen() {
        for (changes, table, name) in [
            ("", "6v4", "plain-flying-limit-50/6v4.wdl"),
            ("men=12 full-board=loss", "12v12", "plain-flying-limit-50/12v12-full-board-loss.wdl"),
            ("men=9,7", "4+2v4+1", "plain-flying-limit-50/4+2v4+1.wdl"),
            ("men=9,7", "4+2v4+0", "plain-flying-limit-50+odds/4+2v4+0.wdl"),
            ("place-or-move=true limit=none", "6v4", "plain-flying-no-limit/6v4.wdl"),
            ("place-or-move=true", "4+2v4+0", "plain-flying-limit-50+place-or-move/4+2v4+0.wdl"),
            ("endgame-limit=10", "6v3", "plain-flying-limit-10/6v3.wdl"),
            ("endgame-limit=10", "6v4", "plain-flying-limit-50+endgame-limit-10/6v4.wdl"),
            ("fly-at=4 blocked=draw", "5v5", "plain-flying-limit-50+blocked-draw+fly-at-4/5v5.wdl"),
            ("fly-at=4 flying=false diagonals=true", "5v5", "diagonals-no-flying-limit-50/5v5.wdl"),
        ] {
            let identity = Identity::new(rules_with(changes), table.parse().unwrap(), Stream::Values);
            assert_eq!(identity.to_string(), name);
        }
    }

    #[test]
    fn a_name_gives_its_identity_back() {
        for identity in many_identities() {
            assert_eq!(Identity::named(&identity.folder_name(), &identity.file_name()), Some(identity));
        }
    }

    #[test]
    fn other_names_have_no_identity() {
        for (folder, file) in [
            ("plain-flying-limit-50", "2v3.wdl"),
            ("plain-flying-limit-50", "3v3.dtm"),
            ("plain-flying-limit-50", "3+1v3+1.dtz"),
            ("plain-flying-limit-50", "3+2v3+0.wdl"),
            ("plain-flying-limit-50", "3v3-full-board-loss.wdl"),
            ("plain-flying-limit-50+odds", "3v3.wdl"),
            ("plain-flying-limit-50+fly-at-3", "4v4.wdl"),
            ("plain-flying-limit-50+huffing", "4v4.wdl"),
            ("plain-flying-limit-050", "3v3.wdl"),
        ] {
            assert_eq!(Identity::named(folder, file), None, "{folder}/{file}");
        }
    }
}
