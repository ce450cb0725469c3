//! What the rows say, and which rows a selection gives.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use serde_json::json;
use trilha::{Position, Rules, Tablebase};

use super::{SMALL_GAME, export, export_from, small_tables};
use crate::plain::Board;
use crate::support::{failure, json, solved, stdout, trilha};

pub type Row = Vec<String>;

pub fn read_csv(text: &str) -> Vec<Row> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let header: Vec<_> = reader.headers().unwrap().iter().take(7).collect();
    assert_eq!(header, ["board", "turn", "white_in_hand", "black_in_hand", "value", "dtz", "dtm"]);
    reader.records().map(|record| record.unwrap().iter().map(str::to_owned).collect()).collect()
}

pub fn rows(flags: &str) -> Vec<Row> {
    read_csv(&stdout(&mut export(flags)))
}

/// The different images of a board's 24 letters, by the plain solver's symmetries.
pub fn images(board: &str) -> BTreeSet<String> {
    static PLAIN: LazyLock<Board> = LazyLock::new(|| Board::new(false));
    let image =
        |order: &[usize; 24]| order.iter().map(|&point| char::from(board.as_bytes()[point])).collect();
    PLAIN.symmetries.iter().map(image).collect()
}

pub fn assert_rows_match_probes(tablebase: &Tablebase, rows: &[Row]) {
    assert!(!rows.is_empty());
    for row in rows {
        let verdict =
            tablebase.probe(&Position::parse(&row[..4].join(" "), tablebase.rules()).unwrap()).unwrap();
        let distance = |plies: Option<u16>| plies.map(|plies| plies.to_string()).unwrap_or_default();
        assert_eq!(
            row[4..7],
            [verdict.value.to_string(), distance(verdict.dtz), distance(verdict.dtm)],
            "{row:?}"
        );
    }
}

#[test]
fn a_whole_game_has_the_least_image_of_every_class_once() {
    let rows = rows("");
    assert_eq!(rows.iter().map(|row| &row[..4]).collect::<HashSet<_>>().len(), rows.len());
    let mut arrangements = 0;
    for row in &rows {
        let images = images(&row[0]);
        assert_eq!(images.first(), Some(&row[0]));
        assert_eq!(row[7], images.len().to_string());
        arrangements += images.len();
    }
    assert_eq!(arrangements, 1 + 24 + 552 + 6072 + 63_756 + 425_040 + 2_691_920);
    assert_eq!(json(&mut export("--dry-run --json"))["rows"], rows.len());
    assert_rows_match_probes(
        &Tablebase::open(small_tables(), Rules::CLASSIC.with_men(3).unwrap()).unwrap(),
        &rows,
    );
}

#[test]
fn every_table_matches_its_probes_under_a_limit() {
    for flags in ["--men 4 --limit 6", "--men 4 --limit 6 --depth none"] {
        let tables = solved(flags);
        let rules = Rules::TRILHA.with_men(4).unwrap().with_limit(Some(6)).unwrap();
        let rows = read_csv(&stdout(&mut export_from(&tables, "--men 4 --limit 6 --sample 50000")));
        assert_rows_match_probes(&Tablebase::open(&tables, rules).unwrap(), &rows);
    }
}

#[test]
fn all_symmetries_unfolds_each_class() {
    let unfold = |row: Row| images(&row[0]).into_iter().map(move |board| [&[board], &row[1..7]].concat());
    let expected: Vec<Row> = rows("--table 2+1v2+1").into_iter().flat_map(unfold).collect();
    assert_eq!(expected.len(), 63_756);
    assert_eq!(rows("--table 2+1v2+1 --all-symmetries"), expected);
}

#[test]
fn selections_are_filters_of_the_whole() {
    let everything = rows("");
    let (dtz, dtm) = (|row: &Row| row[5].parse::<u16>().ok(), |row: &Row| row[6].parse::<u16>().ok());
    let check = |flags: &str, keep: &dyn Fn(&Row) -> bool| {
        let expected: Vec<_> = everything.iter().filter(|row| keep(row)).cloned().collect();
        assert!(!expected.is_empty() && rows(flags) == expected, "{flags}");
    };
    check("--value loss,draw", &|row| row[4] != "win");
    check("--dtz 2..5 --value loss", &|row| row[4] == "loss" && matches!(dtz(row), Some(2..=5)));
    check("--dtz 26", &|row| dtz(row) == Some(26));
    check("--dtm 20..", &|row| dtm(row) >= Some(20));
    check("--phase placing --dtm ..4", &|row| row[2] != "0" && matches!(dtm(row), Some(..=4)));
    check("--pieces 6 --value draw", &|row| row[2] == "0" && row[4] == "draw");
    check("--pieces 2 --phase placing", &|row| row[0].matches('.').count() >= 22);
    check("--table 0+3v0+3 --table 1+2v1+2,0+3v0+3", &|row| row[2] == row[3] && row[2].as_str() >= "2");
    assert_eq!(rows("--dtz 27.."), Vec::<Row>::new());
}

#[test]
fn the_wins_in_three_include_a_known_one_and_read_back() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("wins.csv");
    stdout(export("--table 3v3 --value win --dtz 3 --out").arg(&file));
    let rows = read_csv(&std::fs::read_to_string(&file).unwrap());
    let known = images("......B..W...B..B..W..W.").pop_first().unwrap();
    assert!(rows.iter().any(|row| row[0] == known));
    let mut query = trilha(small_tables(), &["query", "--no-solve", "--json", "--value-only", "--batch"]);
    let answers = stdout(query.arg(&file).args(SMALL_GAME.split(' ')));
    assert_eq!(answers.lines().count(), rows.len());
    assert!(answers.lines().all(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["dtz"] == 3));
}

#[test]
fn the_best_move_keeps_the_value_and_the_distance() {
    let tablebase = Tablebase::open(small_tables(), Rules::CLASSIC.with_men(3).unwrap()).unwrap();
    for row in rows("--sample 2000 --best") {
        let position = Position::parse(&row[..4].join(" "), tablebase.rules()).unwrap();
        let after = tablebase.probe(&position.play(row[7].parse().unwrap()).unwrap()).unwrap();
        assert_eq!(
            ((-after.value).to_string(), after.dtm.map(|plies| plies + 1)),
            (row[4].clone(), row[6].parse().ok())
        );
    }
}

#[test]
fn a_blocked_mover_has_no_best_move() {
    let flags = "--no-flying --pieces 7";
    let rows = read_csv(&stdout(&mut export_from(&solved(flags), &format!("{flags} --dtz 0 --best"))));
    assert!(!rows.is_empty() && rows.iter().all(|row| row[4..8] == ["loss", "0", "", ""]));
}

#[test]
fn json_lines_say_what_csv_says() {
    for flags in ["--table 2+1v3+0", "--sample 3000 --best"] {
        let expected = rows(flags).into_iter().map(|row| {
            let number = |column: usize| row[column].parse::<u16>().ok();
            let mut object = json!({"board": row[0], "turn": row[1], "white_in_hand": number(2),
                "black_in_hand": number(3), "value": row[4], "dtz": number(5), "dtm": number(6)});
            if flags.contains("--best") {
                object["best"] = json!(row[7]);
            }
            object["weight"] = json!(number(row.len() - 1));
            object
        });
        let text = stdout(&mut export(&format!("{flags} --format jsonl --out -")));
        assert!(
            text.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()).eq(expected)
        );
    }
}

#[test]
fn requests_that_make_no_sense_are_refused() {
    for (flags, reason) in [
        ("--table 4v3", "no table 4v3"),
        ("--table 3v3 --pieces 6", "cannot be used with"),
        ("--pieces 5", "so few pieces"),
        ("--value draw --dtz 3", "a draw has no distance"),
        ("--table 1+2v1+2 --dtz 3", "only sliding positions"),
        ("--dtz 9..5", "smaller number"),
        ("--seed 3", "--sample"),
        ("--balance", "--played"),
        ("--sample 3 --played 3", "cannot be used with"),
        ("--played 100000001", "--played"),
        ("--phase placing --zugzwang", "only sliding positions"),
        ("--sample 0", "--sample"),
        ("--json", "--format jsonl"),
        ("--format parquet", "needs --out"),
        ("--format xml", "csv, jsonl, sqlite, parquet, malom"),
        ("--out positions.txt", "give --format"),
    ] {
        assert!(failure(&mut export(flags), 2).contains(reason), "{flags}");
    }
    assert!(failure(&mut export_from(small_tables(), "--dtm 3"), 2).contains("--limit none"));
}

#[test]
fn missing_tables_and_distances_are_never_passed_over_silently() {
    let empty = tempfile::tempdir().unwrap();
    assert!(failure(&mut export_from(empty.path(), ""), 3).contains("trilha solve"));
    let tables = solved("--rules classic --pieces 6");
    for flags in ["--table 4v3", "--pieces 7", "--phase placing"] {
        assert!(
            failure(&mut export_from(&tables, &format!("--rules classic {flags}")), 3)
                .contains("trilha solve")
        );
    }
    assert!(failure(&mut export_from(&tables, "--rules classic --dtm 3"), 3).contains("--depth dtm"));

    for flags in ["--pieces 7", "--pieces 6 --depth dtm"] {
        stdout(trilha(empty.path(), &["solve", "--rules", "classic"]).args(flags.split(' ')));
    }
    let output = export_from(empty.path(), "--rules classic --dtm 26").output().unwrap();
    assert!(
        output.status.success()
            && String::from_utf8_lossy(&output.stderr).contains("Leaving out 2 solved tables")
    );
}
