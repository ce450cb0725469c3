//! `trilha openings`.

use std::collections::HashSet;
use std::process::Command;

use serde_json::{Value as Json, json};
use trilha::{Position, Tablebase, Value};

use crate::export::rows::images;
use crate::support::{failure, json, solved, stdout, trilha};
use crate::teaching::{SMALL_GAMES, moves_in, small_game};

fn openings(rules: &str, arguments: &[&str]) -> Command {
    let mut command = trilha(&solved(rules), &["openings", "--no-solve"]);
    command.args(rules.split(' ')).args(arguments);
    command
}

fn positions(rules: &str, arguments: &[&str]) -> Vec<Json> {
    serde_json::from_value(json(openings(rules, arguments).arg("--json"))["positions"].take()).unwrap()
}

/// The text of the least of a position's images, with no clock.
fn class(position: &Position) -> String {
    let text = position.with_clock(0).unwrap().to_string();
    let (board, rest) = text.split_at(24);
    images(board).pop_first().unwrap() + rest
}

/// The classes within `plies` of the start, by plain search.
fn expected_classes(tablebase: &Tablebase, plies: usize) -> HashSet<String> {
    let mut followed = vec![Position::start(tablebase.rules())];
    let mut classes = HashSet::from([class(&followed[0])]);
    for _ in 0..plies {
        for position in std::mem::take(&mut followed) {
            let value = tablebase.value(&position).unwrap();
            for next in position.legal_moves().into_iter().map(|played| position.play(played).unwrap()) {
                if classes.insert(class(&next)) && -tablebase.value(&next).unwrap() == value {
                    followed.push(next);
                }
            }
        }
    }
    classes
}

#[test]
fn each_class_is_listed_once_with_its_value_and_its_losing_moves() {
    for rules in SMALL_GAMES {
        let tablebase = small_game(rules);
        let mut classes = HashSet::new();
        for listed in positions(rules, &["--plies", "3"]) {
            let play = |position: Position, played| position.play(played).unwrap();
            let position =
                moves_in(&listed["moves"]).into_iter().fold(Position::start(tablebase.rules()), play);
            assert_eq!(listed["position"], position.to_string());
            assert_eq!(listed["value"], tablebase.value(&position).unwrap().to_string());
            let mut losing = position.legal_moves();
            losing.retain(|&played| tablebase.value(&play(position, played)).unwrap() == Value::Win);
            let mut named = moves_in(&listed["losing_moves"]);
            named.sort();
            assert_eq!(named, losing, "{listed}");
            assert!(classes.insert(class(&position)), "{listed}");
        }
        assert_eq!(classes, expected_classes(&tablebase, 3), "{rules}");
    }
}

#[test]
fn the_first_plies_have_the_known_numbers_of_classes() {
    let count = |plies| positions("--men 4", &["--plies", plies]).len();
    assert_eq!([count("0"), count("1"), count("2")], [1, 1 + 4, 1 + 4 + 46]);
}

#[test]
fn the_pgn_reads_back_with_a_variation_for_every_other_line() {
    let arguments = ["--moves", "a7 d2", "--plies", "2"];
    let listed = positions("--men 4", &arguments);
    assert_eq!(listed[0]["moves"], json!(["a7", "d2"]));
    let pgn = stdout(openings("--men 4", &arguments).arg("--pgn"));
    assert_eq!(pgn.matches("{trilha:").count(), listed.len());
    let record = trilha::read_games(pgn.as_bytes(), trilha::Rules::TRILHA).unwrap().remove(0).unwrap();
    assert_eq!(record.game().moves(), moves_in(&listed[2]["moves"]));
    assert_eq!(stdout(&mut openings("--men 4", &arguments)).lines().count(), 2 + listed.len());
}

#[test]
fn games_are_counted_across_symmetries_with_the_moves_that_left_the_draw() {
    let file = tempfile::NamedTempFile::new().unwrap();
    // Neither Bia nor Caio blocks the mill, in games that mirror each other.
    let start = "W: a7 d7 b4 B: c5 g4 d1 b";
    let mirrored = "W: g7 d7 f4 B: e5 a4 d1 b";
    std::fs::write(
        &file,
        format!("[Black \"Bia\"]\n{start}\nd1-d2 *\n[Black \"Caio\"]\n{mirrored}\nd1-d2 *\nd6 *"),
    )
    .unwrap();
    let listed = positions("--men 4", &[file.path().to_str().unwrap(), "--only-played", "--position", start]);
    assert_eq!(listed.iter().map(|listed| &listed["games"]).collect::<Vec<_>>(), [2, 2]);
    let slips: Vec<&Json> =
        listed.iter().flat_map(|listed| listed["mistakes_played"].as_array().unwrap()).collect();
    assert_eq!(slips.len(), 1, "{slips:?}");
    assert_eq!((&slips[0]["games"], &slips[0]["players"]), (&json!(2), &json!({"Bia": 1, "Caio": 1})));
}

#[test]
fn a_wide_tree_that_ends_early_is_listed() {
    assert!(stdout(&mut openings("--men 3", &["--plies", "9"])).lines().count() > 10_000);
}

#[test]
fn missing_tables_and_bad_arguments_are_refused() {
    let nothing = tempfile::tempdir().unwrap();
    assert!(failure(&mut trilha(nothing.path(), &["openings"]), 3).contains("trilha solve"));
    assert!(failure(&mut openings("--men 4", &["--moves", "d6 d6"]), 2).contains("d6 is taken"));
    assert!(failure(&mut openings("--men 4", &["--pgn", "--json"]), 2).contains("choose one"));
}
