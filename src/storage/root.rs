//! The directory that holds the folders of tables, and the games that it has.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::identity::{Identity, rules_of_folder};
use super::stream::Stream;
use crate::error::{Error, Result};
use crate::game::{FEWEST_MEN, FullBoard, MOST_MEN, Rules, Table};

/// The directory that is meant: this one, or its parent if it is itself a folder of tables.
pub fn resolve(directory: &Path) -> PathBuf {
    parent_of_folder(directory).unwrap_or_else(|| directory.to_owned())
}

fn parent_of_folder(directory: &Path) -> Option<PathBuf> {
    let folder = match directory.file_name() {
        Some(_) => directory.to_owned(),
        None => directory.canonicalize().ok()?,
    };
    let name = folder.file_name()?.to_str()?;
    rules_of_folder(name)?;
    // The name alone could be chance, and a directory with folders of tables in it is used as it is.
    let entries = names_in(&folder).ok()?;
    let has_tables = entries.iter().any(|entry| Identity::named(name, entry).is_some());
    let has_folders = entries.iter().any(|entry| rules_of_folder(entry).is_some());
    let parent = folder.parent()?;
    let parent = if parent.as_os_str().is_empty() { Path::new(".") } else { parent };
    (has_tables && !has_folders).then(|| parent.to_owned())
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
    let from_most_men = || (FEWEST_MEN..=MOST_MEN).rev();

    let mut games = Vec::new();
    games.extend(from_most_men().filter_map(|men| stated.with_men(men).ok()).find(is_whole));
    games.extend(stated.with_full_board(FullBoard::Loss).with_men(MOST_MEN).ok().filter(is_whole));
    for white in from_most_men() {
        for at_odds in from_most_men().filter_map(|black| stated.with_men_each(white, black).ok()) {
            let is_part_of = |&game: &Rules| Table::start(at_odds).mover_under(game).is_some();
            if !games.iter().any(is_part_of) && is_whole(&at_odds) {
                // Those that came earlier have as many White men, but one may still be Black's turn in this.
                games.retain(|&game| !game.is_at_odds() || Table::start(game).mover_under(at_odds).is_none());
                games.push(at_odds);
            }
        }
    }
    if games.is_empty() && has(stated, Table::sliding(FEWEST_MEN, FEWEST_MEN)) {
        games.extend(stated.with_men(usual_men(stated)).ok());
    }
    games
}

fn usual_men(rules: Rules) -> u8 {
    if rules.diagonals() {
        Rules::TWELVE.men()
    } else if rules.place_or_move() {
        Rules::LASKER.men()
    } else {
        Rules::TRILHA.men()
    }
}
