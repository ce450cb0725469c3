//! Exports and statistics under Lasker's rules, at odds, and with house rules.

use std::collections::HashSet;

use super::data_sets::assert_moves_match_look_ups;
use super::export_from;
use super::rows::{Row, assert_rows_match_probes, images, read_csv};
use crate::support::{json, solved, stdout, trilha};
use crate::teaching::small_game;

/// Solves the game of these flags, and checks each kind of export. Gives a sample's rows.
fn check_exports(flags: &str) -> Vec<Row> {
    let tablebase = small_game(flags);
    let tables = solved(flags);
    let export = |more: &str| export_from(&tables, &format!("{flags} {more}"));
    let rows = |more: &str| read_csv(&stdout(&mut export(more)));

    let read_whole = rows("--phase placing --pieces 4");
    let sample = rows("--sample 400 --balance --best --optimal");
    let played = rows("--played 400 --best --optimal");
    for rows in [&read_whole, &sample, &played] {
        assert_rows_match_probes(&tablebase, rows);
        assert_eq!(rows.iter().map(|row| &row[..4]).collect::<HashSet<_>>().len(), rows.len());
        assert!(rows.iter().step_by(7).all(|row| images(&row[0]).first() == Some(&row[0])));
    }
    assert_moves_match_look_ups(&tablebase, &sample);
    assert_moves_match_look_ups(&tablebase, &played);

    let directory = tempfile::tempdir().unwrap();
    let summary = json(export("--phase placing --pieces 4 --json --out").arg(directory.path().join("a.db")));
    assert_eq!(summary["rows"], read_whole.len());

    let stats = json(trilha(&tables, &["stats", "--json"]).args(flags.split_whitespace()));
    for table in stats["tables"].as_array().unwrap() {
        if let Some(example) = table["longest_win_position"].as_str() {
            let position = trilha::Position::parse(example, tablebase.rules()).unwrap();
            assert_eq!(tablebase.probe(&position).unwrap().dtz.map(u64::from), table["longest_win"].as_u64());
        }
    }
    sample
}

#[test]
fn a_player_who_may_place_or_move_has_a_dtz_with_pieces_in_hand() {
    let flags = "--men 3 --place-or-move";
    let sample = check_exports(flags);
    assert!(sample.iter().any(|row| row[2] != "0" && !row[5].is_empty()));

    let selected = stdout(&mut export_from(&solved(flags), &format!("{flags} --table 2+1v2+1 --dtz 1")));
    assert!(
        read_csv(&selected).iter().map(|row| &row[5]).collect::<HashSet<_>>() == [&"1".to_owned()].into()
    );
}

#[test]
fn at_odds_black_moves_where_white_cannot() {
    for men in ["4,3", "3,4"] {
        let sample = check_exports(&format!("--men {men}"));
        assert_eq!(sample.iter().map(|row| row[1].as_str()).collect::<HashSet<_>>(), ["w", "b"].into());
    }
}

#[test]
fn house_rules_are_exported_by_their_own_values() {
    check_exports("--men 4 --fly-at 4 --unprotected-mills --blocked draw --endgame-limit 6");
}
