//! Exports under the return ban, a removal for each mill, and safe mills, among positions where they matter.

use trilha::{Move, Position, Tablebase};

use super::data_sets::{ONLY_MOVE, ZUGZWANG, assert_moves_match_look_ups, position_of};
use super::export_from;
use super::rows::{Row, assert_rows_match_probes, read_csv};
use crate::support::{failure, solved, stdout};
use crate::teaching::small_game;

/// What a solve with some flags makes.
struct SmallGame {
    flags: &'static str,
    tablebase: Tablebase,
}

impl SmallGame {
    fn new(flags: &'static str) -> SmallGame {
        SmallGame { flags, tablebase: small_game(flags) }
    }

    fn rows(&self, selection: &str) -> Vec<Row> {
        let rules = self.flags.split("--pieces").next().unwrap();
        read_csv(&stdout(&mut export_from(&solved(self.flags), &format!("{rules} {selection}"))))
    }

    /// The rows with their moves, all held against look-ups, as are those that the filters select.
    fn checked_rows(&self, selection: &str) -> Vec<Row> {
        let selection = format!("{selection} --best --optimal");
        let rows = self.rows(&selection);
        assert_rows_match_probes(&self.tablebase, &rows);
        assert_moves_match_look_ups(&self.tablebase, &rows);
        let are_sliding = rows.iter().all(|row| row[2..4] == ["0", "0"]);
        for (flag, is_selected) in [ONLY_MOVE].into_iter().chain(are_sliding.then_some(ZUGZWANG)) {
            let expected = rows.iter().filter(|row| is_selected(row, &self.tablebase));
            assert!(self.rows(&format!("{selection} {flag}")).iter().eq(expected), "{} {flag}", self.flags);
        }
        rows
    }
}

#[test]
fn a_move_that_starts_a_ban_is_judged_under_it() {
    for flags in [
        "--return-ban federation --no-flying --limit 3 --pieces 9",
        "--return-ban sanmill --no-flying --limit 3 --pieces 9",
    ] {
        let game = SmallGame::new(flags);
        // `d7-d6` goes from one mill to another.
        let rows = game.checked_rows("--table 5v4 --pattern WWWW.W?????????????.....");

        let has_only_move_if_bans_are_ignored = |row: &Row| {
            let position = position_of(row, &game.tablebase);
            let keeps = |played: &Move| {
                let text = position.play(*played).unwrap().to_string();
                let unbanned = Position::parse(text.split(" ban:").next().unwrap(), position.rules());
                (-game.tablebase.value(&unbanned.unwrap()).unwrap()).to_string() == row[4]
            };
            position.legal_moves_iter().filter(keeps).count() == 1
        };
        let ban_decides =
            |row: &Row| ONLY_MOVE.1(row, &game.tablebase) != has_only_move_if_bans_are_ignored(row);
        assert!(rows.iter().any(ban_decides), "{flags}");
    }
}

#[test]
fn a_move_has_all_its_removals() {
    let game = SmallGame::new("--men 5,4 --multiple-removals");
    // `a7` closes two mills.
    let rows = game.checked_rows("--table 4+1v4+0 --pattern .WW??????W?????......W..");
    assert!(rows.iter().all(|row| row[7].starts_with("a7x") && row[7].matches('x').count() == 2));
}

#[test]
fn a_mill_that_removes_nothing_is_a_quiet_move() {
    let game = SmallGame::new("--men 4 --safe-mills");
    // `g7` closes a mill, against three pieces in one.
    let rows = game.checked_rows("--table 3v3,4v3 --pattern WW.??????????????????BBB");
    assert!(rows.iter().any(|row| row[8].split(' ').any(|played| played.ends_with("-g7"))));
    assert!(rows.iter().all(|row| !row[8].contains('x') && row[5] != "1"));
}

#[test]
fn samples_and_played_games_follow_the_options() {
    for flags in [
        "--men 4 --fly-at 4 --return-ban federation",
        "--men 5,4 --multiple-removals",
        "--men 4 --safe-mills",
    ] {
        let game = SmallGame::new(flags);
        for drawn in ["--sample", "--played"] {
            let rows = game.rows(&format!("{drawn} 200 --balance --best --optimal"));
            assert_rows_match_probes(&game.tablebase, &rows);
            assert_moves_match_look_ups(&game.tablebase, &rows);
        }
    }
}

#[test]
fn the_formats_that_lack_an_option_refuse_it_by_name() {
    let directory = tempfile::tempdir().unwrap();
    let refusal = |flags: &str| {
        let mut export = export_from(directory.path(), &format!("{flags} --out"));
        failure(export.arg(directory.path().join("out")), 2)
    };
    for format in ["malom", "strategy"] {
        for (option, value) in [("return-ban", "sanmill"), ("multiple-removals", ""), ("safe-mills", "")] {
            let message = refusal(&format!("--rules classic --{option} {value} --format {format}"));
            assert!(message.contains(option), "{message}");
        }
    }
    assert!(refusal("--rules morabaraba --format malom").contains("--rules twelve --limit none"));
}
