//! `trilha query` on single positions: rules, values, draws and what is printed.

use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::{failure, json, solved, stdout, trilha};

pub const WIN_IN_3: &str = "......B..W...B..B..W..W. w 0 0";
pub const FOUR_A_SIDE: &str = "W.B...B...W......W..BB.W w 0 0";
const SHUFFLE: &str = "a7-d7 g7-g4 d7-a7 g4-g7";

/// A query on exactly the tables that `solve FLAGS` makes, under the rules among those flags.
pub fn query(flags: &str, arguments: &[&str]) -> Command {
    let words: Vec<_> = flags.split(' ').collect();
    let is_of_solve = |word: &str| ["--pieces", "--depth"].contains(&word);
    let rules = (0..words.len()).filter(|&at| !is_of_solve(words[at]) && !is_of_solve(words[at.max(1) - 1]));
    let mut command = trilha(&solved(flags), &["query", "--no-solve"]);
    command.args(rules.map(|at| words[at])).args(arguments);
    command
}

fn answer(flags: &str, arguments: &[&str]) -> Value {
    json(query(flags, arguments).arg("--json"))
}

fn without_tables(arguments: &[&str]) -> Command {
    let mut command = trilha(Path::new(env!("CARGO_TARGET_TMPDIR")).join("no tables").as_path(), &["query"]);
    command.arg("--no-solve").args(arguments);
    command
}

fn moves(answer: &Value) -> &[Value] {
    answer["moves"].as_array().unwrap()
}

fn names(answer: &Value, wanted: impl Fn(&Value) -> bool) -> Vec<&str> {
    moves(answer).iter().filter(|entry| wanted(entry)).map(|entry| entry["move"].as_str().unwrap()).collect()
}

fn entry<'a>(answer: &'a Value, name: &str) -> &'a Value {
    moves(answer).iter().find(|entry| entry["move"] == name).unwrap()
}

fn note_kinds(answer: &Value) -> Vec<&str> {
    answer["notes"].as_array().unwrap().iter().map(|note| note["kind"].as_str().unwrap()).collect()
}

fn verdict(answer: &Value) -> Value {
    json!([answer["value"], answer["dtz"], answer["dtm"]])
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    let text = text.replace('\n', " ");
    for phrase in phrases {
        assert!(text.contains(phrase), "{phrase:?} is not in {text}");
    }
}

#[test]
fn three_against_three_needs_no_other_table() {
    let found = answer("--pieces 6", &[WIN_IN_3]);
    assert_eq!((verdict(&found), &found["best"]), (json!(["win", 3, 3]), &json!("d2-a1")));
    assert_eq!((&found["position"], &found["turn"]), (&json!(WIN_IN_3), &json!("white")));
    let text = stdout(&mut query("--pieces 6", &[WIN_IN_3]));
    assert_says(
        &text,
        &["9 men, flying, limit 50 plies", "White to move", "White wins in 3 plies.", "win in 3"],
    );
    assert!(!text.contains('\x1b'));
}

#[test]
fn a_missing_table_is_named_or_solved_on_the_spot() {
    let message = failure(&mut query("--pieces 6", &["........B...B..WWB.W..W. b 4 5"]), 3);
    assert_says(&message, &["3+5v4+4", "trilha solve"]);
    failure(&mut without_tables(&[WIN_IN_3]), 3);
    let directory = tempfile::tempdir().unwrap();
    assert_eq!(json(&mut trilha(directory.path(), &["query", WIN_IN_3, "--json"]))["best"], "d2-a1");
}

#[test]
fn a_missing_table_names_the_other_games_in_the_directory() {
    let tables = solved("--pieces 6 --no-flying");
    for arguments in [&["query", WIN_IN_3, "--no-solve"][..], &["stats"], &["export"], &["verify"]] {
        let message = failure(&mut trilha(&tables, arguments), 3);
        let hint = "There are tables for 9 men, no flying, limit 50 plies (--no-flying).";
        assert_eq!(message.matches(hint).count(), 1, "{arguments:?}: {message}");
    }
    let of_the_same_game = failure(&mut query("--pieces 6 --no-flying", &["start"]), 3);
    assert_eq!(of_the_same_game.lines().count(), 1, "{of_the_same_game}");
}

#[test]
fn a_lost_position_still_has_a_best_move() {
    let position = "W.W............BBB.....W b 0 0";
    let found = answer("--pieces 6", &[position]);
    assert_eq!(verdict(&found), json!(["loss", 2, 2]));
    assert_eq!(names(&found, |entry| entry["value"] == "loss").len(), 54);
    assert_eq!(found["best"], found["moves"][0]["move"]);
    assert_says(&stdout(&mut query("--pieces 6", &[position])), &["Black loses in 2 plies", "loss in 2"]);
}

#[test]
fn every_value_is_for_the_player_to_move() {
    let position = "W.......W......BBB.....W w 0 0";
    let found = answer("--pieces 6", &[position]);
    let quickest = names(&found, |entry| verdict(entry) == json!(["win", 3, 3]));
    assert_eq!(quickest, ["e5-g7", "e5-a1"]);
    for played in quickest {
        assert_says(&stdout(&mut query("--pieces 6", &[position, "--moves", played])), &["Black loses in 2"]);
    }
}

#[test]
fn equal_moves_are_all_shown() {
    let found = answer("--pieces 6", &["W.W...........BBB......W w 0 0"]);
    let at_once = names(&found, |entry| entry["dtz"] == 1);
    assert!(["g1-d7xg4", "g1-d7xc3", "g1-d7xd3"].iter().all(|name| at_once.contains(name)), "{at_once:?}");

    let start = answer("--men 4", &["start"]);
    assert_eq!(moves(&start).len(), 24);
    for class in ["a7 g7 a1 g1 c5 e5 c3 e3", "d7 a4 g4 d1 d5 c4 e4 d3", "b6 f6 b2 f2", "d6 b4 f4 d2"] {
        let about = |name| (verdict(entry(&start, name)), entry(&start, name)["reason"].clone());
        assert!(class.split(' ').all(|name| about(name) == about(&class[..2])), "{class}");
    }
}

#[test]
fn blocking_at_once_ranks_above_a_removal() {
    let found = answer("--pieces 10", &["...WW.BBB...BW.W.W..W... w 0 0"]);
    assert_eq!((verdict(&found), &found["best"]), (json!(["win", 1, 1]), &json!("c3-c4")));
    assert_eq!(entry(&found, "c3-c4")["reason"], "ends the game: no piece can move");
    let on_the_last_ply = answer("--pieces 10", &["...WW.BBB...BW.W.W..W... w 0 0 49"]);
    assert_eq!(verdict(entry(&on_the_last_ply, "c3-c4")), json!(["win", 1, 1]));
}

#[test]
fn a_mill_removes_from_a_mill_when_it_must_and_may_be_closed_again() {
    let found = answer("--men 4", &["WW................BBB... w 1 1"]);
    let mut closing = names(&found, |entry| entry["move"].as_str().unwrap().starts_with("g7"));
    closing.sort_unstable();
    assert_eq!(closing, ["g7xb2", "g7xd2", "g7xf2"]);
    let bare = failure(&mut without_tables(&["WW................BBB... w 6 6", "--moves", "g7"]), 2);
    assert_says(&bare, &["ply 1", "must remove"]);

    let shuttle = ["WWWW.W......B..B..B...BB w 0 0", "--moves", "d7-d6xc3 b2-b4 d6-d7xe4"];
    assert_eq!(answer("--pieces 8", &shuttle)["position"], "WWWW.W....B...........BB b 0 0");
}

#[test]
fn a_finished_game_gives_its_reason() {
    let game = ["--moves", "c5 g7 c4 d5 e4 e5 d3 a4 e3 b4 b2 f4 f2 c3 a1 d2 d1 g1"];
    let blocked = json(without_tables(&game).arg("--json"));
    assert_eq!(blocked["position"], "..B...WBBBBWWB.BWWWBWWWB w 0 0");
    assert_eq!(
        (verdict(&blocked), &blocked["ending"]["kind"]),
        (json!(["loss", 0, null]), &json!("blocked"))
    );
    assert_eq!((&blocked["best"], &blocked["moves"]), (&json!(null), &json!([])));
    assert_says(&stdout(&mut without_tables(&game)), &["White has lost: no piece can move"]);
    assert_says(&stdout(&mut without_tables(&["WWW...........B.B....... b 0 0"])), &["only two pieces"]);
}

#[test]
fn a_full_board_ends_the_game_by_the_rule_that_is_chosen() {
    let last_point = ".WWWBBBWWWBBWBBWBBBWWWBW b 0 1";
    for (rule, value) in [("draw", "draw"), ("loss", "win")] {
        let twelve = |more: &[&str]| {
            let mut command = without_tables(&[last_point, "--rules", "twelve", "--full-board", rule]);
            stdout(command.args(more))
        };
        let found: Value = serde_json::from_str(&twelve(&["--json"])).unwrap();
        assert_eq!((names(&found, |_| true), &found["value"]), (vec!["a7"], &json!(value)));
        assert_says(
            &twelve(&["--moves", "a7"]),
            &["The game is over", &format!("a {rule} by the full-board rule")],
        );
    }
    let after_d7 = ["..WWBBBWWWBBWBBWBBBWWWBW w 1 1", "--rules", "twelve", "--moves", "d7", "--json"];
    assert_eq!(json(&mut without_tables(&after_d7))["value"], "draw");
}

#[test]
fn the_limit_counts_plies() {
    let after =
        |clock| answer("--pieces 8 --limit 100", &[&format!("{FOUR_A_SIDE} {clock}"), "--moves", "a7-d7"]);
    assert!(after(49)["ending"].is_null() && !moves(&after(49)).is_empty());
    assert_eq!((&after(99)["value"], &after(99)["ending"]["kind"]), (&json!("draw"), &json!("move_limit")));
}

#[test]
fn a_draw_by_the_clock_alone_says_so() {
    let flags = "--pieces 8 --limit 100";
    let fen = "****@**@/**@*O***/****O*O* w m s 3 0 3 0 0 0 0 0 0 0 0 98 70";
    let found = answer(flags, &[fen]);
    assert_eq!(found["position"], format!("{WIN_IN_3} 98"));
    assert_eq!((verdict(&found), note_kinds(&found)), (json!(["draw", null, null]), vec!["clock"]));
    assert_says(&stdout(&mut query(flags, &[fen])), &["Only the clock", "White wins in 3 plies"]);
    assert_eq!(verdict(&answer(flags, &[&format!("{WIN_IN_3} 97")])), json!(["win", 3, 3]));
}

#[test]
fn a_draw_by_the_limit_alone_says_so_once_tables_without_one_are_there() {
    let directory = tempfile::tempdir().unwrap();
    let ask = |limit| json(&mut trilha(directory.path(), &["query", WIN_IN_3, "--json", "--limit", limit]));
    assert_eq!((&ask("2")["value"], note_kinds(&ask("2"))), (&json!("draw"), vec![]));
    assert_eq!(ask("none")["value"], "win");
    let found = ask("2");
    assert_eq!((&found["value"], note_kinds(&found)), (&json!("draw"), vec!["limit"]));
    assert_says(found["notes"][0]["text"].as_str().unwrap(), &["White wins in 3 plies"]);
}

#[test]
fn the_third_occurrence_draws_and_names_its_plies() {
    let after = |moves: &str| query("--pieces 8", &[FOUR_A_SIDE, "--moves", moves]);
    let one_short = json(after(&format!("{SHUFFLE} a7-d7 g7-g4 d7-a7")).arg("--json"));
    assert!(one_short["ending"].is_null());
    assert_eq!(entry(&one_short, "g4-g7")["value"], "draw");
    assert_says(entry(&one_short, "g4-g7")["reason"].as_str().unwrap(), &["plies 0, 4 and 8"]);
    assert_says(&stdout(&mut after(&format!("{SHUFFLE} {SHUFFLE}"))), &["It is a draw", "plies 0, 4 and 8"]);
    assert_says(&failure(&mut after(&format!("{SHUFFLE} {SHUFFLE} a7-d7")), 2), &["ply 9", "0, 4 and 8"]);
    assert_says(&failure(&mut after("a7-d7 a7-d7"), 2), &["ply 2", "no piece on a7"]);
}

#[test]
fn values_alone_refuse_a_clock_that_may_run_out_and_a_line() {
    let flags = "--pieces 6 --depth none";
    let found = answer(flags, &[WIN_IN_3]);
    assert_eq!((verdict(&found), note_kinds(&found)), (json!(["win", null, 3]), vec!["values_only"]));
    assert_says(&stdout(&mut query(flags, &[WIN_IN_3])), &["cannot guarantee progress"]);
    assert_says(&failure(&mut query(flags, &[WIN_IN_3, "--line"]), 3), &["3v3 with DTZ", "--pieces 6"]);

    // No win of three against three takes more than 25 plies.
    assert_eq!(answer(flags, &[&format!("{WIN_IN_3} 25"), "--value-only"])["value"], "win");
    let too_late = format!("{WIN_IN_3} 26");
    assert_says(&failure(&mut query(flags, &[&too_late, "--value-only"]), 3), &["3v3 with DTZ"]);
}

#[test]
fn a_quick_end_comes_before_a_quick_removal() {
    let found = answer("--pieces 11", &[".....W..W.W.BB..WBB.W.WW w 0 0", "--line"]);
    assert_eq!((&found["best"], &found["dtm"]), (&json!("g1-g4"), &json!(3)));
    assert_eq!(found["line"]["moves"].as_array().unwrap().len(), 3);
    assert!(moves(&found).iter().any(|entry| entry["dtz"] == 1 && entry["value"] == "win"));
}

/// Among the draws with no trap, those that would win come first and those that would lose last.
#[track_caller]
fn assert_held_back_by(rule: &str, found: &Value) {
    let would_be = |entry: &Value| {
        let reason = entry["reason"].as_str().unwrap();
        let says = |value| i32::from(reason.contains(&format!(", a {value} in")));
        says("win") - says("loss")
    };
    let draws = moves(found).iter().filter(|entry| entry["value"] == "draw");
    let order: Vec<i32> =
        draws.filter(|entry| entry["losing_replies"].as_u64() < Some(1)).map(would_be).collect();
    assert!(order.iter().rev().is_sorted(), "{order:?}");
    assert_eq!((order[0], order[order.len() - 1]), (1, -1));
    assert_says(
        entry(found, "d1-a1")["reason"].as_str().unwrap(),
        &[&format!("but for the {rule}, a win in 7")],
    );
}

#[test]
fn among_equal_draws_the_would_be_win_is_first_and_the_would_be_loss_last() {
    for clock in [48, 49] {
        let found = answer("--pieces 6", &[&format!("{WIN_IN_3} {clock}")]);
        assert_held_back_by("clock", &found);
        assert_eq!(found["best"], "d2-a1");
    }
    let directory = tempfile::tempdir().unwrap();
    let ask = |limit| json(&mut trilha(directory.path(), &["query", WIN_IN_3, "--json", "--limit", limit]));
    ask("none");
    assert_held_back_by("limit", &ask("2"));
}

#[test]
fn a_line_reads_back_and_is_as_long_as_the_distance_to_mate() {
    let flags = "--men 4 --limit none --depth dtm";
    for (position, value) in
        [(WIN_IN_3, "win"), ("W.W............BBB.....W b 0 0", "loss"), ("start", "draw")]
    {
        let found = answer(flags, &[position, "--line"]);
        let line: Vec<_> =
            found["line"]["moves"].as_array().unwrap().iter().flat_map(Value::as_str).collect();
        assert_eq!((&found["value"], &found["best"]), (&json!(value), &json!(line[0])));
        let end = answer(flags, &[position, "--moves", &line.join(" ")]);
        assert_eq!((&end["position"], &end["ending"]), (&found["line"]["final"], &found["line"]["ending"]));
        assert_eq!(end["value"], if value == "draw" { "draw" } else { "loss" });
        if value != "draw" {
            assert_eq!(found["dtm"], line.len());
            assert_says(&stdout(&mut query(flags, &[position])), &[&format!("in {} plies.", line.len())]);
        }
    }
}

#[test]
fn impossible_positions_and_contradictory_flags_are_refused() {
    assert_says(&failure(&mut without_tables(&["WWWWWWWWWW.....BBB...... w 0 0"]), 2), &["10 pieces"]);
    assert_says(
        &failure(&mut without_tables(&["OOOOO***/OOOOO***/@@@***** b p p 10 -1 3 4 0 0 9"]), 2),
        &["-1"],
    );
    for flags in ["--svg --json", "--svg --line", "--value-only --line", "--value-only --svg", "--batch -"] {
        failure(without_tables(&["start"]).args(flags.split(' ')), 2);
    }
    failure(&mut without_tables(&[]), 2);
}

#[test]
fn moves_or_a_file_in_the_wrong_place_are_pointed_to_the_right_one() {
    let refusal = |arguments: &[&str]| failure(&mut trilha(crate::serve::nowhere(), arguments), 2);
    let file = crate::support::repository("data/games/endgame.txt");
    assert_says(&refusal(&["query", "d6 f4"]), &["--moves"]);
    assert_says(&refusal(&["query", file.to_str().unwrap()]), &["--batch", "analyse"]);
    assert_says(&refusal(&["query", "nonsense"]), &["is not a position; give"]);
    assert_says(&refusal(&["review", "d6 f4"]), &["stdin"]);
    assert!(!refusal(&["analyse", "absent.pgn"]).contains("stdin"));
}

#[test]
fn the_picture_shows_every_piece_and_move() {
    let picture = stdout(&mut query("--pieces 8", &[FOUR_A_SIDE, "--svg"]));
    assert!(picture.starts_with("<svg ") && picture.ends_with("</svg>\n"));
    assert_eq!(picture.matches(r#" r="21" "#).count(), 8);
    let found = answer("--pieces 8", &[FOUR_A_SIDE]);
    for (value, mark) in [("win", ">W<"), ("draw", ">D<"), ("loss", ">L<")] {
        assert_eq!(picture.matches(mark).count(), names(&found, |entry| entry["value"] == value).len());
    }
    assert!(names(&found, |_| true).iter().all(|name| picture.contains(&format!(">{name}<"))));
}
