//! `--pattern`, `--count` and `weight`, against the rows of every arrangement.

use std::collections::BTreeSet;

use super::rows::{Row, images, read_csv, rows};
use super::{export, export_from};
use crate::support::{failure, json, solved, stdout};

/// White on `a7`, where no folded row has it; an empty and a black point too; and a whole board.
const PATTERNS: [&str; 3] =
    ["W???????????????????????", "W?.?B???????????????????", "WB.W............B......."];

fn fits(pattern: &str, board: &str) -> bool {
    pattern.chars().zip(board.chars()).all(|(wanted, letter)| wanted == '?' || wanted == letter)
}

/// The rows of these arrangements that a folded export with the pattern must have.
fn folded(arrangements: &[Row], pattern: &str) -> BTreeSet<Row> {
    let as_row = |row: &Row| {
        let images = images(&row[0]);
        let is_first_to_fit = images.iter().find(|image| fits(pattern, image)) == Some(&row[0]);
        is_first_to_fit.then(|| [&row[..], &[images.len().to_string()]].concat())
    };
    arrangements.iter().filter(|row| fits(pattern, &row[0])).filter_map(as_row).collect()
}

fn assert_same_rows(found: Vec<Row>, expected: &BTreeSet<Row>, flags: &str) {
    assert!(!expected.is_empty() && found.len() == expected.len(), "{flags}");
    assert!(found.into_iter().collect::<BTreeSet<Row>>() == *expected, "{flags}");
}

#[test]
fn a_pattern_gives_each_class_once_as_the_least_image_that_fits() {
    let among = "--table 1+2v2+1,2+1v2+1";
    let arrangements = rows(&format!("{among} --all-symmetries"));
    for pattern in PATTERNS {
        let unfolded = arrangements.iter().filter(|row| fits(pattern, &row[0])).cloned().collect();
        for (symmetry, expected) in [("", folded(&arrangements, pattern)), ("--all-symmetries", unfolded)] {
            for sample in ["", "--sample 100000"] {
                let flags = format!("{among} --pattern {pattern} {symmetry} {sample}");
                assert_same_rows(rows(&flags), &expected, &flags);
                assert_eq!(json(&mut export(&format!("{flags} --count --json")))["rows"], expected.len());
            }
        }
    }
}

#[test]
fn a_pattern_is_of_the_colours_where_black_moves() {
    let tables = solved("--men 3,4");
    let rows = |more: &str| {
        read_csv(&stdout(&mut export_from(&tables, &format!("--men 3,4 --table 1+3v2+1 {more}"))))
    };
    let arrangements = rows("--all-symmetries");
    assert_eq!(arrangements[0][1], "b");
    let pattern = "WW??????????????????????";
    assert_same_rows(rows(&format!("--pattern {pattern}")), &folded(&arrangements, pattern), pattern);
}

#[test]
fn probed_and_played_rows_are_rows_of_the_whole_selection() {
    let pattern = format!("--pattern {}", PATTERNS[1]);
    let all: BTreeSet<Row> = rows(&pattern).into_iter().collect();
    for drawn in ["--sample 20", "--played 20"] {
        let some = rows(&format!("{pattern} {drawn}"));
        assert!(some.len() == 20 && some.iter().all(|row| all.contains(row)), "{drawn}");
    }
}

#[test]
fn a_count_is_exact_and_writes_nothing() {
    let directory = tempfile::tempdir().unwrap();
    for flags in
        ["", "--value loss", "--dtz 3..9", "--dtm 4 --all-symmetries", "--table 3v3 --only-move", "--dtz 99"]
    {
        let mut count = export(&format!("{flags} --count --out"));
        assert_eq!(stdout(count.arg(directory.path().join("a.parquet"))), format!("{}\n", rows(flags).len()));
    }
    assert_eq!(directory.path().read_dir().unwrap().count(), 0);
    assert_eq!(json(&mut export("--value loss --count --json"))["rows_exact"], true);
    assert!(failure(&mut export("--count --format malom"), 2).contains("no rows"));
}

#[test]
fn a_folded_export_says_so() {
    for (flags, is_folded) in [("--table 1+2v1+2", true), ("--table 1+2v1+2 --all-symmetries", false)] {
        let output = export(&format!("{flags} --best")).output().unwrap();
        assert_eq!(String::from_utf8(output.stderr).unwrap().contains("folded"), is_folded);
        assert_eq!(String::from_utf8(output.stdout).unwrap().contains(",best,weight\n"), is_folded);
        assert_eq!(json(&mut export(&format!("{flags} --dry-run --json")))["folded"], is_folded);
    }
}

#[test]
fn what_is_no_pattern_is_refused() {
    for pattern in ["W", "W????????????????????????", "X???????????????????????", "é??????????????????????"]
    {
        assert!(failure(&mut export(&format!("--pattern {pattern}")), 2).contains("24 of W, B"));
    }
}
