//! The directory that holds the folders of tables, and the games that it has.

use std::cmp::Reverse;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::identity::{Identity, rules_of_folder};
use super::stream::Stream;
use crate::error::{Error, Result};
use crate::game::{FEWEST_MEN, FullBoard, MOST_MEN, Rules, Table};

/// The directory that is meant: this one, or its parent if it is itself a folder of tables.
pub fn resolve(directory: &Path) -> PathBuf {
    TableFolder::at(directory).map_or_else(|| directory.to_owned(), |folder| folder.root)
}

/// A folder with table files in it, such as `plain-flying-limit-50`.
pub struct TableFolder {
    /// The directory that it is in.
    pub root: PathBuf,
    /// Those that its name states, with the default men.
    pub rules: Rules,
    name: String,
}

impl TableFolder {
    /// `None` if the directory is no such folder.
    pub fn at(directory: &Path) -> Option<TableFolder> {
        let path = match directory.file_name() {
            Some(_) => directory.to_owned(),
            // As for `.`, which does not tell its name.
            None => directory.canonicalize().ok()?,
        };
        let name = path.file_name()?.to_str()?;
        let rules = rules_of_folder(name)?;
        // The name alone could be chance, and a directory with such folders in it is used as it is.
        let entries = names_in(&path).ok()?;
        let has_tables = entries.iter().any(|entry| Identity::named(name, entry).is_some());
        let has_folders = entries.iter().any(|entry| rules_of_folder(entry).is_some());
        if !has_tables || has_folders {
            return None;
        }
        let root = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        Some(TableFolder { root: root.to_owned(), rules, name: name.to_owned() })
    }

    pub fn path(&self) -> PathBuf {
        self.root.join(&self.name)
    }
}

/// The names in a directory, in order. One that does not exist has none.
fn names_in(directory: &Path) -> Result<Vec<String>> {
    let entries = match fs::read_dir(directory) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.map_err(Error::at(directory))?,
    };
    let mut names: Vec<String> =
        entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
    names.sort();
    Ok(names)
}

/// The rules that have tables under `root`, each with the most men whose start is solved, or failing
/// that with the usual number. A game at odds is listed unless it is part of another on the list.
pub fn rule_sets(root: &Path) -> Result<Vec<Rules>> {
    let mut stated = Vec::new();
    for rules in names_in(root)?.iter().filter_map(|name| rules_of_folder(name)) {
        if !stated.contains(&rules) {
            stated.push(rules);
        }
    }
    Ok(stated.into_iter().flat_map(|rules| games_under(root, rules)).collect())
}

/// The games that differ from `stated` only in what a folder's name leaves open.
fn games_under(root: &Path, stated: Rules) -> Vec<Rules> {
    let has = |rules: Rules, table| Identity::new(rules, table, Stream::Values).path_under(root).exists();
    let is_whole = |&rules: &Rules| has(rules, Table::start(rules));
    let most_men_first = (FEWEST_MEN..=MOST_MEN).rev();

    let mut games = Vec::new();
    games.extend(most_men_first.filter_map(|men| stated.with_men(men).ok()).find(is_whole));
    games.extend(stated.with_full_board(FullBoard::Loss).with_men(MOST_MEN).ok().filter(is_whole));
    for at_odds in games_at_odds(stated) {
        let is_part_of = |&game: &Rules| Table::start(at_odds).mover_under(game).is_some();
        if !games.iter().any(is_part_of) && is_whole(&at_odds) {
            games.push(at_odds);
        }
    }
    if games.is_empty() && has(stated, Table::sliding(FEWEST_MEN, FEWEST_MEN)) {
        games.extend(stated.with_men(usual_men(stated)).ok());
    }
    games
}

/// From the most men in all to the fewest, so that no game comes before one that it is part of.
fn games_at_odds(stated: Rules) -> Vec<Rules> {
    let mut games = Vec::new();
    for white in FEWEST_MEN..=MOST_MEN {
        games.extend((FEWEST_MEN..=MOST_MEN).filter_map(|black| stated.with_men_each(white, black).ok()));
    }
    games.retain(|game| game.is_at_odds());
    games.sort_by_key(|&game| Reverse(Table::start(game).in_hand()));
    games
}

fn usual_men(rules: Rules) -> u8 {
    if rules.diagonals() {
        Rules::TWELVE.most_men()
    } else if rules.place_or_move() {
        Rules::LASKER.most_men()
    } else {
        Rules::TRILHA.most_men()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::identity::tests::rules_with;

    /// The list for a directory in which these games have a file for every table.
    fn listed_after(games: &[&str]) -> Vec<Rules> {
        let root = tempfile::tempdir().unwrap();
        for rules in games.iter().copied().map(rules_with) {
            for table in Table::all(rules) {
                let path = Identity::new(rules, table, Stream::Values).path_under(root.path());
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, "").unwrap();
            }
        }
        rule_sets(root.path()).unwrap()
    }

    #[test]
    fn a_whole_game_stands_for_the_smaller_ones_in_it() {
        assert_eq!(listed_after(&["men=5", "men=4", "men=5,4"]), [rules_with("men=5")]);
    }

    #[test]
    fn a_game_over_several_folders_is_listed_with_those_that_it_shares() {
        let lasker = "men=4 place-or-move=true";
        assert_eq!(listed_after(&[lasker]), ["", lasker].map(rules_with));
    }

    #[test]
    fn a_game_at_odds_is_listed_once() {
        assert_eq!(listed_after(&["men=4", "men=6,4"]), ["men=4", "men=6,4"].map(rules_with));
        assert_eq!(listed_after(&["men=3,6"]), ["men=3,6"].map(rules_with));
    }
}
