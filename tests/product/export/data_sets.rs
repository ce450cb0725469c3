//! `--played`, `--balance`, `--optimal`, `--only-move` and `--zugzwang`, against plain look-ups.

use std::collections::{BTreeMap, HashSet};

use trilha::{Game, Move, Position, Tablebase, Value};

use super::export_from;
use super::rows::{Row, assert_rows_match_probes, images, read_csv, rows};
use crate::support::{failure, solved, stdout};
use crate::teaching::small_game;

fn four_men(flags: &str) -> Vec<Row> {
    read_csv(&stdout(&mut export_from(&solved("--men 4"), &format!("--men 4 {flags}"))))
}

pub fn position_of(row: &Row, tablebase: &Tablebase) -> Position {
    Position::parse(&row[..4].join(" "), tablebase.rules()).unwrap()
}

fn keeping_moves(position: &Position, tablebase: &Tablebase) -> Vec<Move> {
    let value = tablebase.value(position).unwrap();
    let keeps = |played: &Move| -tablebase.value(&position.play(*played).unwrap()).unwrap() == value;
    position.legal_moves().into_iter().filter(keeps).collect()
}

/// For rows with `--best --optimal`.
pub fn assert_moves_match_look_ups(tablebase: &Tablebase, rows: &[Row]) {
    for row in rows {
        let position = position_of(row, tablebase);
        let optimal: Vec<String> = keeping_moves(&position, tablebase).iter().map(Move::to_string).collect();
        assert_eq!(row[8], optimal.join(" "), "{row:?}");
        assert!(optimal.contains(&row[7]) || (optimal.is_empty() && row[7].is_empty()), "{row:?}");
        let is_ranked_by_distance = !row[6].is_empty() || (!row[5].is_empty() && row[2..4] == ["0", "0"]);
        if is_ranked_by_distance && !optimal.is_empty() {
            let first = tablebase.rank(&Game::new(position)).unwrap().moves[0].played;
            assert_eq!(row[7], first.to_string(), "{row:?}");
        }
    }
}

/// The rows of each value, while placing and while sliding.
fn strata(rows: &[Row]) -> BTreeMap<(bool, &str), usize> {
    let mut counts = BTreeMap::new();
    for row in rows {
        let is_sliding = row[2] == "0" && row[3] == "0";
        *counts.entry((is_sliding, row[4].as_str())).or_default() += 1;
    }
    counts
}

fn are_all_different(rows: &[Row]) -> bool {
    rows.iter().map(|row| &row[..4]).collect::<HashSet<_>>().len() == rows.len()
}

#[test]
fn optimal_lists_the_moves_that_keep_the_value_and_best_is_the_rankings_first() {
    assert_moves_match_look_ups(
        &small_game("--men 4"),
        &four_men("--sample 1500 --balance --best --optimal"),
    );
    let with_dtm = small_game("--men 3 --limit none --depth dtm");
    assert_moves_match_look_ups(&with_dtm, &rows("--sample 150 --balance --best --optimal"));
}

#[test]
fn played_rows_are_different_right_and_from_every_stage_of_a_game() {
    let played = four_men("--played 20000 --seed 1");
    assert!(played.len() == 20_000 && are_all_different(&played));
    assert_rows_match_probes(&small_game("--men 4"), &played);
    assert_eq!(played[0][..4], ["........................", "w", "4", "4"]);
    assert_eq!(played.iter().map(|row| &row[2..4]).collect::<HashSet<_>>().len(), 9);
    assert_eq!(played.iter().map(|row| &row[4]).collect::<HashSet<_>>().len(), 3);
    for row in &played {
        assert_eq!(images(&row[0]).first(), Some(&row[0]));
        // No piece is lost before the third of a side is placed.
        let has_all_its_men = row[0].matches('W').count() + row[2].parse::<usize>().unwrap() == 4;
        assert!(has_all_its_men || row[3].as_str() < "2", "{row:?}");
    }
}

#[test]
fn drawn_rows_follow_from_the_seed_alone_and_grow_at_their_end() {
    for flags in ["--played", "--balance --optimal --played", "--balance --sample"] {
        let small = four_men(&format!("{flags} 500 --seed 5 --threads 1"));
        let large = four_men(&format!("{flags} 3000 --seed 5 --threads 3"));
        assert_eq!(small, large[..500], "{flags}");
        assert_ne!(small, four_men(&format!("{flags} 500 --seed 6")), "{flags}");
    }
}

#[test]
fn balance_gives_each_value_of_each_phase_as_many_rows() {
    let sample = four_men("--sample 1200 --balance");
    assert_eq!(strata(&sample).into_values().collect::<Vec<_>>(), [200; 6]);
    // With four men, these games are never decided while placing.
    let played = four_men("--played 1200 --balance");
    assert_eq!(strata(&played).into_values().collect::<Vec<_>>(), [300; 4]);
    assert!(are_all_different(&sample) && are_all_different(&played));
    let decided = four_men("--played 300 --balance --phase sliding --value win,loss");
    assert_eq!(strata(&decided), BTreeMap::from([((true, "loss"), 150), ((true, "win"), 150)]));
}

#[test]
fn what_a_rare_value_lacks_is_shared_among_the_others() {
    let balanced = rows("--table 3v3 --sample 3269 --balance");
    assert_eq!(strata(&balanced).into_values().collect::<Vec<_>>(), [269, 1500, 1500]);
}

#[test]
fn games_that_run_out_of_positions_stop_and_say_so() {
    let output = super::export("--played 1000 --table 1+2v1+2").output().unwrap();
    assert_eq!(read_csv(&String::from_utf8(output.stdout).unwrap()).len(), 46);
    assert!(String::from_utf8(output.stderr).unwrap().contains("fewer than --played asks for"));
    let part = solved("--pieces 7");
    assert!(failure(&mut export_from(&part, "--played 10"), 3).contains("trilha solve"));
}

fn has_only_move(row: &Row, tablebase: &Tablebase) -> bool {
    let position = position_of(row, tablebase);
    keeping_moves(&position, tablebase).len() == 1 && position.legal_moves().len() > 1
}

fn is_zugzwang(row: &Row, tablebase: &Tablebase) -> bool {
    let position = position_of(row, tablebase);
    let passed = Position::parse(&format!("{} b {} {}", row[0], row[2], row[3]), tablebase.rules()).unwrap();
    let if_passed: Value = -tablebase.value(&passed).unwrap();
    position.ending().is_none() && if_passed > tablebase.value(&position).unwrap()
}

pub type Filter = (&'static str, fn(&Row, &Tablebase) -> bool);

pub const ONLY_MOVE: Filter = ("--only-move", has_only_move);
pub const ZUGZWANG: Filter = ("--zugzwang", is_zugzwang);

#[test]
fn only_move_and_zugzwang_select_from_whole_tables_what_look_ups_do() {
    // Under a short limit, many a slide starts the clock on a win that it then cuts off.
    let short_limit = "--men 4 --limit 4 --no-flying";
    for (flags, among, (flag, is_selected)) in [
        ("--men 4", "--table 2+1v2+1", ONLY_MOVE),
        ("--men 4", "--table 3v3 --value loss,draw", ZUGZWANG),
        (short_limit, "--table 4v3,3v3", ONLY_MOVE),
        (short_limit, "--table 3v4", ZUGZWANG),
        ("--men 3 --place-or-move", "--table 2+1v2+1,2+1v3+0", ONLY_MOVE),
        ("--men 4,3", "--phase placing --pieces 5", ONLY_MOVE),
    ] {
        let tablebase = small_game(flags);
        let export =
            |more| read_csv(&stdout(&mut export_from(&solved(flags), &format!("{flags} {among} {more}"))));
        let expected: Vec<Row> = export("").into_iter().filter(|row| is_selected(row, &tablebase)).collect();
        assert!(!expected.is_empty() && export(flag) == expected, "{flags} {among} {flag}");
    }
}

#[test]
fn only_move_and_zugzwang_hold_in_samples() {
    let tablebase = small_game("--men 4");
    for (flag, is_selected) in [ONLY_MOVE, ZUGZWANG] {
        for drawn in ["--sample", "--played"] {
            let some = four_men(&format!("{flag} {drawn} 5"));
            assert!(some.len() == 5 && some.iter().all(|row| is_selected(row, &tablebase)), "{flag} {drawn}");
        }
    }
}
