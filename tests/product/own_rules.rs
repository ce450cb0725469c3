//! A game is judged by its own rules, or not at all.

use std::path::Path;

use serde_json::{Value as Json, json};
use tempfile::TempDir;
use trilha::{Colour, Position, Rules, Tablebase};

use crate::analyse::{Analysis, FORK, values};
use crate::http::Server;
use crate::records::random_game;
use crate::support::{failure, json, solved, stdout, trilha};
use crate::tables::copy_into;

/// The record of a win in 3 plies that White lets go, under any limit.
fn missed_fork(tags: &str) -> String {
    format!("{tags}\n[FEN \"{FORK}\"]\nd1-g7 *\n")
}

const SANMILL: &str = "[Site \"Sanmill\"]";
const ONE_TIME_MILLS: &str = "OneTimeUseMill = true";

/// A directory in which a game is solved under several limits.
fn solved_under(flags: &str, limits: &[&str]) -> TempDir {
    let tables = tempfile::tempdir().unwrap();
    for limit in limits {
        copy_into(&solved(&format!("{flags} {limit}")), tables.path());
    }
    tables
}

fn text(field: &Json) -> &str {
    field.as_str().unwrap()
}

#[test]
fn a_draw_under_a_shorter_limit_is_unknown_and_the_summary_says_so() {
    // The win takes 3 plies, so under a limit of 2 it is a draw.
    let tables = solved_under("--pieces 6", &["--limit 2"]);
    let analysis = Analysis::of(&format!("{SANMILL}\n{FORK}\nd2-a1"), tables.path());
    let game = analysis.game("");
    assert_eq!(values(&game["plies"][0]), ["unknown", "win"]);
    assert_eq!((&game["rules"], &game["unjudged"]), (&json!("9 men, flying, limit 100 plies"), &json!(1)));

    let command = "`trilha solve --limit 100 --pieces 6";
    assert!(text(&game["summary"]).contains("the value is unknown in 1 of its 2 positions"), "{game}");
    for flags in ["", "--summary", "--report", "--pgn", "--svg", "--report --svg"] {
        let output = stdout(analysis.run(flags).arg("--quiet"));
        let words = output.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(words.contains("`trilha solve") && !words.contains("made a mistake"), "{flags}: {output}");
        // A file that may be passed on names no directory of this machine.
        let is_file = flags.contains("--pgn") || flags.contains("--svg");
        assert_eq!(output.contains("--tables"), !is_file, "{flags}: {output}");
        assert!(is_file || words.contains(command), "{flags}: {output}");
    }

    let chosen = analysis.game("--limit 2");
    assert_eq!((values(&chosen["plies"][0]), &chosen["rules_from"]), (["draw"; 2], &json!("choice")));
    assert_eq!(chosen["record_rules"], game["rules"]);
    assert!(text(&chosen["summary"]).ends_with("other rules than its own: 9 men, flying, limit 2 plies."));
    for flags in ["--pgn", "--pgn --limit 2"] {
        assert!(stdout(&mut analysis.run(flags)).contains("[TrilhaRules \"men=9 limit=100\"]"), "{flags}");
    }
}

#[test]
fn missing_tables_get_a_warning_only_where_no_summary_is_shown() {
    let nothing = tempfile::tempdir().unwrap();
    let analysis = Analysis::of("d6 f4", nothing.path());
    for (flags, is_warned) in [("", false), ("--summary", false), ("--pgn", true), ("--json", true)] {
        let output = analysis.run(flags).output().unwrap();
        assert!(output.status.success());
        assert_eq!(String::from_utf8_lossy(&output.stderr).contains("`trilha solve"), is_warned, "{flags}");
    }
}

#[test]
fn a_mistake_between_two_proved_values_is_marked_but_is_no_decision() {
    let tables = solved_under("--pieces 6", &["--limit 50", "--limit none"]);
    let own = Analysis::of(&missed_fork(SANMILL), &solved("--pieces 6 --limit 100")).game("");
    let game = Analysis::of(&missed_fork(SANMILL), tables.path()).game("");
    let (ply, own_ply) = (&game["plies"][0], &own["plies"][0]);
    assert!(own_ply["mistake"].is_string() && own_ply["decision"] == true, "{own}");
    assert_eq!((&ply["mistake"], &game["deciding"]), (&own_ply["mistake"], &json!(1)));
    assert!(ply["better"].as_array().unwrap().contains(&json!("d2-a1")), "{ply}");
    assert_eq!([&ply["judged"], &ply["decision"]], [false, false]);
}

#[test]
fn whatever_other_limits_prove_is_what_the_games_own_tables_say() {
    let others = ["--limit 3", "--limit 12", "--limit none", "--limit 20 --endgame-limit 2"];
    let at_hand = solved_under("--pieces 7", &others);
    let rules = Rules::TRILHA.with_limit(Some(7)).unwrap();
    let own = Tablebase::open(solved("--pieces 7 --limit 7"), rules).unwrap();
    let without = Tablebase::open(&at_hand, rules).unwrap();
    let mut seen = std::collections::HashSet::new();
    for seed in 0..300 {
        let mut board = *b"WWWWBBB.................";
        fastrand::Rng::with_seed(seed).shuffle(&mut board);
        let start = Position::parse(&format!("{} w 0 0", str::from_utf8(&board).unwrap()), rules).unwrap();
        let game = random_game(start, seed);
        let [exact, bounded] = [&own, &without].map(|tables| tables.review(game.clone()).unwrap());
        for (exact, bounded) in exact.plies.iter().zip(&bounded.plies) {
            assert!(bounded.before.is_none() || bounded.before == exact.before, "{bounded:?}");
            assert!(!bounded.is_mistake() || exact.is_mistake(), "{bounded:?}");
            let is_right = |better: &trilha::RankedMove| {
                exact
                    .better
                    .iter()
                    .any(|known| (known.played, known.verdict.value) == (better.played, better.verdict.value))
            };
            assert!(bounded.better.iter().all(is_right), "{bounded:?}");
            seen.insert(bounded.before);
        }
        let deciding = [&exact, &bounded].map(|review| review.deciding_mistake().map(|ply| ply.number));
        assert!(deciding[1].is_none() || deciding[1] == deciding[0], "{game:?}");
        assert_eq!(bounded.accuracy(Colour::White), None);
    }
    assert_eq!(seen.len(), 4, "wins, draws, losses and unknown values all occur, not just {seen:?}");
}

#[test]
fn a_rule_that_we_lack_gets_no_value_in_any_command() {
    let tables = solved("--pieces 6");
    let analysis = Analysis::of(&missed_fork(ONE_TIME_MILLS), &tables);
    let game = analysis.game("");
    assert_eq!((values(&game["plies"][0]), &game["lacked"]), (["unknown"; 2], &json!(["one-time-mills"])));
    assert!(game["plies"][0]["mistake"].is_null() && game["missing_command"].is_null(), "{game}");
    assert!(text(&game["summary"]).starts_with("No move is judged: its rules include mills that"), "{game}");
    assert!(stdout(&mut analysis.run("--report")).contains("lacks the rules of 1 game"));
    assert!(stdout(&mut analysis.run("--pgn")).contains("lacks=one-time-mills"));

    for command in ["puzzles", "openings"] {
        assert!(failure(trilha(&tables, &[command]).arg(analysis.file.path()), 2).contains("trilha lacks"));
    }
    let moves = format!("{ONE_TIME_MILLS}\nd1-g7");
    assert!(failure(&mut trilha(&tables, &["query", FORK, "--moves", &moves]), 2).contains("trilha lacks"));

    let chosen = analysis.game("--rules trilha");
    assert_eq!((&chosen["plies"][0]["judged"], &chosen["rules_from"]), (&json!(true), &json!("choice")));
}

#[test]
fn sanmills_morabaraba_is_judged_by_its_own_reading_of_the_ban() {
    let tables = solved("--rules morabaraba --return-ban sanmill --limit 100 --pieces 6");
    let analysis = Analysis::of(&missed_fork("[Variant \"Morabaraba\"]"), &tables);
    let game = analysis.game("");
    assert!(
        text(&game["rules"]).contains("Sanmill's return ban, limit 100 plies, endgame limit 10"),
        "{game}"
    );
    assert_eq!((&game["lacked"], &game["unjudged"]), (&json!([]), &json!(0)));
    assert!(
        failure(&mut analysis.run("--safe-mills"), 2).contains("safe mills cannot have Sanmill's return ban")
    );
}

#[test]
fn a_record_that_only_a_flag_makes_illegal_is_advised_to_do_without() {
    // Black breaks the new mill, which lifts Sanmill's ban but not the federation's.
    let game = "[FEN \"W: a7 a4 a1 g7 g4 g1 d7 b6 f6 B: c3 d3 e4 c4 d2 w\"] d7-d6xd2 e4-e3xb6 d6-d7xc4";
    let nothing = tempfile::tempdir().unwrap();
    let morabaraba = "[Variant \"Morabaraba\"]";
    let of_version_1 = "[TrilhaRules \"12 men, diagonals, flying, no move limit, a full board draws\"]";
    for tags in [morabaraba, &format!("{SANMILL} {morabaraba} {of_version_1}")] {
        let analysis = Analysis::of(&format!("{tags} {game}"), nothing.path());
        let message = failure(&mut analysis.run("--rules morabaraba"), 2);
        assert!(message.contains("leave out the rule flags") && !message.contains("twelve"), "{message}");
        assert_eq!(analysis.game("")["plies"][2]["move"], "d6-d7xc4");
    }
    let unstated = failure(&mut Analysis::of(game, nothing.path()).run("--rules morabaraba"), 2);
    assert!(unstated.contains("--rules trilha reads it so"), "{unstated}");
}

#[test]
fn a_query_goes_by_the_rules_that_its_moves_state() {
    let moves = format!("{SANMILL} d2-a1");
    let query = |tables: &Path| trilha(tables, &["query", FORK, "--moves", &moves, "--no-solve", "--json"]);
    let at_hand = solved("--pieces 6");
    assert!(failure(&mut query(&at_hand), 3).contains("trilha solve --limit 100"));
    assert_eq!(json(query(&at_hand).args(["--limit", "50"]))["rules"], "9 men, flying, limit 50 plies");
    assert_eq!(
        json(&mut query(&solved("--pieces 6 --limit 100")))["rules"],
        "9 men, flying, limit 100 plies"
    );
}

#[test]
fn openings_and_puzzles_use_no_other_tables_than_a_games_own() {
    let tables = solved("--pieces 6");
    // Only the block at a1 holds the draw.
    let start = "..........W..BW....W..BB w 0 0 2";
    let record = |tags: &str| format!("{tags} [FEN \"{start}\"] b4-a1 *\n");
    let from_sanmill = Analysis::of(&record(SANMILL), &tables);
    let run = |arguments: &[&str], analysis: &Analysis| {
        let mut command = trilha(&tables, arguments);
        command.arg(analysis.file.path()).args(["--no-solve", "--json"]);
        command
    };
    let openings = ["openings", "--position", start, "--plies", "1"];
    for arguments in [&["puzzles"][..], &openings] {
        assert!(failure(&mut run(arguments, &from_sanmill), 3).contains("trilha solve --limit 100"));
        assert!(stdout(run(arguments, &from_sanmill).args(["--limit", "50"])).contains("limit 50 plies"));
    }
    let mixed = Analysis::of(&[record(""), record(SANMILL)].concat(), &tables);
    assert_eq!(json(&mut run(&openings, &mixed))["positions"][0]["games"], 1);
}

#[test]
fn a_request_chooses_other_rules_only_by_saying_so() {
    let server = Server::start(&solved("--pieces 6"), "");
    for (query, limit, origin, unjudged) in
        [("limit=50", 100, "record", 1), ("limit=50&judge_by=request", 50, "choice", 0)]
    {
        let game =
            server.post(&format!("/api/analyse?{query}"), missed_fork(SANMILL).as_bytes()).json(200)["games"]
                [0]
            .take();
        assert_eq!([&game["rule_set"]["limit"], &game["record_rule_set"]["limit"]], [limit, 100]);
        assert_eq!((&game["rules_from"], &game["unjudged"]), (&json!(origin), &json!(unjudged)));
    }
    server.post("/api/puzzles", missed_fork(ONE_TIME_MILLS).as_bytes()).refuses(400, "trilha lacks");

    let reply = server.analyse(b"d6 d6 * a7 d6 b6 f4 c5xd6").json(200);
    let problem = &reply["games"][1]["problem"];
    assert_eq!(problem["legal_under"], json!(["twelve", "morabaraba"]));
    assert_eq!(problem["rules"]["men"], "9");
}

#[test]
fn a_folder_that_is_named_is_never_passed_over() {
    let tables = solved_under("--men 3", &["--limit 50", "--diagonals"]);
    let folder = tables.path().join("diagonals-flying-limit-50");
    let message = failure(&mut trilha(&folder, &["query", "start", "--men", "3"]), 2);
    assert!(
        message.contains("--men 3 --diagonals") || message.contains("--rules twelve --men 3"),
        "{message}"
    );
    let answer = json(&mut trilha(&folder, &["query", "start", "--men", "3", "--diagonals", "--json"]));
    assert!(text(&answer["rules"]).contains("diagonals"));
}

#[test]
fn every_unreadable_game_has_its_error_in_the_json() {
    for (record, count) in [("d6 d6 * a7 a7 * b6 b6 *", 3), ("d6 d6", 1)] {
        let output = Analysis::of_endgame(record).run("--json").output().unwrap();
        let games = serde_json::from_slice::<Json>(&output.stdout).unwrap()["games"].take();
        let errors = games.as_array().unwrap().iter().filter(|game| game["error"].is_string());
        assert_eq!((errors.count(), output.status.code()), (count, Some(2)));
    }
    let message = failure(&mut Analysis::of_endgame("a7 d6 b6 f4 c5xd6").run(""), 2);
    assert!(message.contains("9 men, flying") && message.contains("--rules twelve"), "{message}");
}

#[test]
fn what_a_hundred_games_share_is_said_once() {
    let output =
        Analysis::of_endgame(&missed_fork(ONE_TIME_MILLS).repeat(100)).run("--summary").output().unwrap();
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(warnings.lines().count() == 2 && warnings.contains("99 more games"), "{warnings}");
}

#[cfg(unix)]
#[test]
fn at_a_terminal_the_missing_tables_are_offered() {
    use std::io::Write;

    for (answer, is_judged) in [("\n", false), ("y\n", true)] {
        let tables = tempfile::tempdir().unwrap();
        let analysis = Analysis::of(&missed_fork(SANMILL), tables.path());
        let (mut keyboard, terminal) = pseudo_terminal();
        keyboard.write_all(answer.as_bytes()).unwrap();
        let reply = json(analysis.run("--json").stdin(terminal.try_clone().unwrap()).stderr(terminal));
        assert_eq!(reply["games"][0]["plies"][0]["judged"], is_judged);
    }
}

/// The end that a person types into, and the one that a program gets.
#[cfg(unix)]
#[expect(unsafe_code, reason = "the standard library opens no terminals")]
fn pseudo_terminal() -> (std::fs::File, std::fs::File) {
    use std::os::fd::FromRawFd;
    use std::ptr::null_mut;

    let (mut keyboard, mut terminal) = (0, 0);
    // SAFETY: the two pointers are to live integers, and the others may be null.
    assert_eq!(unsafe { libc::openpty(&mut keyboard, &mut terminal, null_mut(), null_mut(), null_mut()) }, 0);
    // SAFETY: both descriptors have just been opened, and have no other owner.
    unsafe { (std::fs::File::from_raw_fd(keyboard), std::fs::File::from_raw_fd(terminal)) }
}
