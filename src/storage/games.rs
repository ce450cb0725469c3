//! The games in a directory.
//!
//! They are read from the files' names. Games share files: those with fewer men lie within those with
//! more, and Lasker Morris has the sliding tables of `classic`. The list has every game whose start is
//! solved, unless it lies within a larger one and has no *mark* to say that it was solved for its own
//! sake. Then come as few unfinished games as account for the other files, so every file belongs to one.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fs::File;
use std::path::{Path, PathBuf};

use super::identity::{Identity, rules_of_folder};
use super::root::names_in;
use super::store::Store;
use super::strays::identity_in;
use super::stream::Stream;
use crate::error::{Remedy, Result};
use crate::game::{FEWEST_MEN, MOST_MEN, PRESETS, Rules, Table};

/// The games that have tables under `root`, those whose start is solved first.
pub fn rule_sets(root: &Path) -> Result<Vec<Rules>> {
    let files = files_under(root)?;
    let is_left_over = |file: &Identity, games: &[Rules]| {
        !games.iter().any(|&game| file.is_of(game)) && may_be_there(*file, root)
    };

    let mut games = Vec::new();
    for start in files.iter().filter(|file| file.table().on_board() == 0) {
        let Table { mover_hand, opponent_hand, .. } = start.table();
        let game = start.rules().with_men_each(mover_hand, opponent_hand)?;
        if is_left_over(start, &games) || !games.contains(&game) && mark_of(*start, root).exists() {
            games.push(game);
        }
    }

    let finished = games.len();
    for file in &files {
        if is_left_over(file, &games) {
            games.extend(likeliest_game_with(*file));
        }
    }

    // An unfinished game may have turned out to be a part of one that was found after it.
    for index in (finished..games.len()).rev() {
        let game = games.remove(index);
        if files.iter().any(|file| is_left_over(file, &games)) {
            games.insert(index, game);
        }
    }
    Ok(games)
}

impl Store {
    /// An empty file, which keeps the game when a larger one that it lies within is removed.
    pub(super) fn mark(&self) -> PathBuf {
        mark_of(self.identity(Table::start(self.rules()), Stream::Values), self.root())
    }

    /// Leaves that file. A directory that cannot take it cannot lose tables either.
    pub fn leave_mark(&self) {
        let _ = File::create_new(self.mark());
    }
}

fn mark_of(start: Identity, root: &Path) -> PathBuf {
    root.join(format!(".{}.{}", start.folder_name(), start.file_name())).with_extension("game")
}

/// What stands for each of a game's tables, whether or not it is solved.
pub fn tables_of(rules: Rules) -> HashSet<Identity> {
    Table::all(rules).into_iter().map(|table| Identity::new(rules, table, Stream::Values)).collect()
}

/// By their names, from the most men to the fewest.
fn files_under(root: &Path) -> Result<Vec<Identity>> {
    let mut files = Vec::new();
    for folder in names_in(root)? {
        let path = root.join(&folder);
        if rules_of_folder(&folder).is_some() && path.is_dir() {
            files.extend(names_in(&path)?.into_iter().filter_map(|name| Identity::named(&folder, &name)));
        }
    }
    files.sort_by_key(|file| Reverse(file.table().mover_men() + file.table().opponent_men()));
    Ok(files)
}

/// Whether what has a file's name may be that file. Somebody's own file makes no game.
fn may_be_there(file: Identity, root: &Path) -> bool {
    match identity_in(&file.path_under(root)) {
        Ok(Ok(held)) => held == file,
        Ok(Err(fault)) => fault.remedy() != Remedy::SetAside,
        Err(_) => true,
    }
}

/// A file does not tell the men of its game. So this is a preset if one has the file, or else has
/// the usual men, or else the fewest, and equal sides if they will do.
fn likeliest_game_with(file: Identity) -> Option<Rules> {
    let stated = file.rules();
    let men = || FEWEST_MEN..=MOST_MEN;
    let equal = (usual_men(stated)..=MOST_MEN).map(|men| [men, men]);
    let at_odds = men().flat_map(|black| men().map(move |white| [white, black]));
    let others = equal.chain(at_odds).filter_map(|[white, black]| stated.with_men_each(white, black).ok());
    PRESETS.iter().map(|preset| preset.rules).chain(others).find(|&game| file.is_of(game))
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
    use std::fs;

    use super::*;
    use crate::storage::tests::rules_with;

    /// The list for a directory in which each game has a file for every table that `is_solved` takes.
    fn listed_after(games: &[&str], is_solved: impl Fn(Rules, Table) -> bool) -> Vec<Rules> {
        let root = tempfile::tempdir().unwrap();
        for rules in games.iter().copied().map(rules_with) {
            for table in Table::all(rules).into_iter().filter(|&table| is_solved(rules, table)) {
                let path = Identity::new(rules, table, Stream::Values).path_under(root.path());
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, "").unwrap();
            }
        }
        rule_sets(root.path()).unwrap()
    }

    fn assert_whole_games_list(solved: &[&str], listed: &[&str]) {
        assert_eq!(listed_after(solved, |_, _| true), Vec::from_iter(listed.iter().copied().map(rules_with)));
    }

    #[test]
    fn a_whole_game_stands_for_the_smaller_ones_in_it() {
        assert_whole_games_list(&["men=5", "men=4", "men=5,4"], &["men=5"]);
    }

    #[test]
    fn a_game_over_several_folders_is_listed_once() {
        for game in [
            "men=4 place-or-move=true",
            "men=6,4",
            "men=3,6",
            "men=5 endgame-limit=10",
            "men=5 blocked=draw fly-at=4",
            "men=12 diagonals=true full-board=loss",
            "men=12 diagonals=true return-ban=federation limit=none endgame-limit=10",
            "men=6 multiple-removals=true safe-mills=true",
        ] {
            assert_whole_games_list(&[game], &[game]);
        }
    }

    #[test]
    fn games_that_only_overlap_are_both_listed() {
        for games in
            [["men=6,4", "men=4"], ["men=4", "men=4 blocked=draw"], ["men=12 full-board=loss", "men=12"]]
        {
            assert_whole_games_list(&games, &games);
        }
    }

    #[test]
    fn an_unfinished_game_is_listed_once_and_beside_the_whole_ones_in_it() {
        let is_small = |table: Table| table.is_sliding() && table.on_board() <= 9;
        for game in
            ["", "blocked=draw", "return-ban=sanmill", "endgame-limit=10", "men=12 diagonals=true limit=7"]
        {
            assert_eq!(listed_after(&[game], |_, table| is_small(table)), [rules_with(game)]);
        }
        let listed = listed_after(&["men=4", ""], |rules, table| rules.most_men() == 4 || is_small(table));
        assert_eq!(listed, ["men=4", ""].map(rules_with));
    }

    #[test]
    fn every_file_belongs_to_a_listed_game() {
        for file in crate::storage::identity::tests::many_identities() {
            assert!(likeliest_game_with(file).is_some(), "{file}");
        }
    }
}
