//! `trilha analyse`.

use std::path::Path;
use std::process::Command;

use serde_json::{Value as Json, json};
use tempfile::NamedTempFile;
use trilha::{Game, Position, Rules, Tablebase};

use crate::records::{SAMPLES, random_game, sample};
use crate::support::{failure, json, repository, solved, stdout, trilha};
use crate::tables::whole_game_tables;

/// White wins in 3 plies, only by `d2-a1`.
pub const FORK: &str = "......B..W...B..B..W..W. w 0 0";

pub struct Analysis {
    pub file: NamedTempFile,
    tables: std::path::PathBuf,
}

impl Analysis {
    pub fn of(text: &str, tables: &Path) -> Analysis {
        let file = NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        Analysis { file, tables: tables.to_owned() }
    }

    pub fn of_endgame(text: &str) -> Analysis {
        Analysis::of(text, &solved("--pieces 7"))
    }

    pub fn run(&self, flags: &str) -> Command {
        let mut command = trilha(&self.tables, &["analyse"]);
        command.arg(self.file.path()).args(flags.split_whitespace());
        command
    }

    pub fn game(&self, flags: &str) -> Json {
        json(self.run(flags).arg("--json"))["games"][0].take()
    }
}

pub fn values(ply: &Json) -> [&str; 2] {
    ["before", "after"].map(|field| ply[field].as_str().unwrap())
}

#[test]
fn every_sample_is_judged_alike_and_is_unknown_outside_the_tables() {
    let games = SAMPLES.map(|name| Analysis::of_endgame(&sample(name)).game("--limit 50"));
    for game in &games {
        assert_eq!(game["final"], "WWW...........B.B....... b 0 0");
        assert_eq!(game["plies"], games[0]["plies"]);
        assert!(game["summary"].as_str().unwrap().contains("`trilha solve"), "{game}");
    }
    let plies = games[0]["plies"].as_array().unwrap();
    // The 36th ply leaves seven pieces.
    assert_eq!(plies.iter().position(|ply| ply["after"] != "unknown"), Some(35));
    assert!(plies[..36].iter().all(|ply| ply["before"] == "unknown" && ply["best"].is_null()));
    assert_eq!(values(&plies[44]), ["win", "win"]);
}

#[test]
fn a_missed_win_in_one_is_flagged() {
    let analysis = Analysis::of_endgame(&sample("moves.txt").replace("g1-d7xc3", "g1-d1"));
    let last = &analysis.game("")["plies"][44];
    assert_eq!((&last["before"], &last["missed_win_in_1"]), (&json!("win"), &json!(true)));
    assert!(last["best"].as_str().unwrap().starts_with("g1-d7x"));
    let text = stdout(&mut analysis.run(""));
    let row = text.lines().find(|row| row.starts_with("  45")).unwrap();
    assert!(row.contains("g1-d1?") && row.contains("misses a win in 1; g1-d7x"), "{row}");
}

#[test]
fn values_and_better_moves_agree_with_the_ranking_of_each_position() {
    let tables = solved("--men 4");
    let rules = Rules::TRILHA.with_men(4).unwrap();
    let tablebase = Tablebase::open(&tables, rules).unwrap();
    let games: Vec<Game> = (0..30).map(|seed| random_game(Position::start(rules), seed)).collect();
    let analysis = Analysis::of(&games.iter().map(|game| game.to_pgn(&[])).collect::<String>(), &tables);
    let reply = json(&mut analysis.run("--men 4 --json"));
    assert_eq!(reply, json(&mut analysis.run("--men 4 --json --threads 1")));
    let mut mistakes = 0;
    for (number, whole) in games.iter().enumerate() {
        let judged = &reply["games"][number];
        let mut game = Game::new(Position::start(rules));
        let mut deciding = None;
        for (index, &played) in whole.moves().iter().enumerate() {
            let ply = &judged["plies"][index];
            let ranking = tablebase.rank(&game).unwrap();
            let value_of = |name: &Json| {
                ranking.moves.iter().find(|ranked| *name == ranked.played.to_string()).unwrap().verdict.value
            };
            let before = ranking.verdict.value;
            let after = value_of(&json!(played.to_string()));
            assert_eq!(values(ply), [before.to_string(), after.to_string()], "{ply}");
            assert_eq!(value_of(&ply["best"]), before, "{ply}");
            assert_eq!(ply["mistake"], json!((after < before).then(|| format!("{before}_to_{after}"))));
            if after < before {
                let better = ranking.moves.iter().filter(|ranked| ranked.verdict.value > after);
                let mut expected: Vec<_> = better.map(|ranked| ranked.played.to_string()).collect();
                let mut listed: Vec<String> = serde_json::from_value(ply["better"].clone()).unwrap();
                expected.sort();
                listed.sort();
                assert_eq!(listed, expected);
                deciding = Some(index + 1);
                mistakes += 1;
            }
            game.play(played).unwrap();
        }
        assert_eq!(
            (&judged["deciding"], &judged["final"]),
            (&json!(deciding), &json!(game.position().to_string()))
        );
    }
    assert!(mistakes > 30, "{mistakes}");
}

#[test]
fn the_summary_says_what_decided_the_game() {
    for (moves, summary) in [
        ("d2-a1 f4-a7 a4-g1xc5", "White won. Black was lost from the start."),
        ("d2-a1 0-1", "The game ended 0-1 in a position that White wins. Black was lost from the start."),
        ("", "The record stops in a position that White wins."),
    ] {
        let analysis = Analysis::of_endgame(&format!("{FORK}\n{moves}"));
        assert_eq!(stdout(&mut analysis.run("--summary")).trim_end(), summary);
        assert!(stdout(&mut analysis.run("")).trim_end().ends_with(summary));
    }
}

#[test]
fn the_clock_counts() {
    let analysis = Analysis::of_endgame(&format!("{FORK} 47\nd2-a1 f4-a7"));
    assert_eq!(values(&analysis.game("")["plies"][1]), ["loss", "loss"]);
    let ply = &Analysis::of_endgame(&format!("{FORK} 48\nd2-a1")).game("")["plies"][0];
    assert_eq!((values(ply), &ply["note"]), (["draw", "draw"], &json!("clock")));
}

#[test]
fn a_draw_that_only_the_limit_makes_is_named() {
    let tables = tempfile::tempdir().unwrap();
    for limit in ["2", "none"] {
        stdout(&mut trilha(tables.path(), &["solve", "--pieces", "6", "--quiet", "--limit", limit]));
    }
    // Without a limit, Black's reply leaves a win in 3.
    let game = Analysis::of("......B..W..B...B..W..W. b 0 0\ne4-f4", tables.path()).game("--limit 2");
    assert_eq!((&game["plies"][0]["after"], &game["plies"][0]["note"]), (&json!("draw"), &json!("limit")));
}

#[test]
fn judging_goes_on_past_a_draw_by_the_limit() {
    let game = Analysis::of_endgame(&format!("{FORK} 49\nd2-a1 f4-a7 a4-g1xc5")).game("");
    let plies = game["plies"].as_array().unwrap();
    assert_eq!(plies.iter().map(values).collect::<Vec<_>>(), [["draw"; 2], ["loss"; 2], ["win"; 2]]);
    assert!(plies[0]["comment"].as_str().unwrap().contains("the move limit is reached"));
    assert!(game["warnings"][0].as_str().unwrap().contains("past a draw at ply 1"));
    assert!(game["summary"].as_str().unwrap().starts_with("White won."));
}

#[test]
fn a_third_occurrence_is_named_by_its_plies() {
    let shuffled = |times| {
        let moves = "a7-d7 g7-g4 d7-a7 g4-g7 ".repeat(times);
        Analysis::of_endgame(&format!("W.B...B...W......W..BB.W w 0 0\n{moves}")).game("")
    };
    let text = |field: &Json| field.as_str().unwrap().to_owned();
    assert!(text(&shuffled(1)["summary"]).starts_with("The record stops"));
    assert!(
        text(&shuffled(2)["summary"])
            .contains("drawn: the same position has occurred three times, at plies 0, 4 and 8")
    );
    let played_on = shuffled(4);
    assert!(text(&played_on["warnings"][0]).contains("plies 0, 4 and 8"));
    assert!(text(&played_on["summary"]).contains("plies 8, 12 and 16"));
}

#[test]
fn a_blocked_player_has_lost_without_any_table() {
    let nothing = tempfile::tempdir().unwrap();
    let game = Analysis::of("c5 g7 c4 d5 e4 e5 d3 a4 e3 b4 b2 f4 f2 c3 a1 d2 d1 g1", nothing.path()).game("");
    assert_eq!(game["final"], "..B...WBBBBWWB.BWWWBWWWB w 0 0");
    let summary =
        "Black won. The tables of its rules are missing, so the value is unknown in 18 of its 19 positions";
    assert!(game["summary"].as_str().unwrap().starts_with(summary), "{game}");
    assert_eq!(nothing.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_game_that_differs_only_in_its_limit_is_pointed_to_the_default_tables() {
    let nothing = tempfile::tempdir().unwrap();
    let is_pointed = |name| {
        let game = Analysis::of(&sample(name), nothing.path()).game("");
        game["summary"].as_str().unwrap().ends_with("Or `--limit 50` judges it by the default tables.")
    };
    assert_eq!(["playok.txt", "moves.txt"].map(is_pointed), [true, false]);
}

#[test]
fn each_game_is_judged_by_its_variants_tables_unless_a_flag_chooses() {
    let tables = solved("--rules twelve --pieces 6");
    // Only a diagonal makes c5 a mill.
    let record = "[Variant \"twelve\"]\nW: a7 b6 d1 B: e4 f2 g7 w\nd1-c5xe4 *\n";
    let analysis = Analysis::of(&format!("{record}{FORK}\nd2-a1"), &tables);
    let games = &json(&mut analysis.run("--json"))["games"];
    assert_eq!([0, 1].map(|game| values(&games[game]["plies"][0])), [["win"; 2], ["unknown"; 2]]);
    assert!(failure(&mut analysis.run("--rules trilha --game 1"), 2).contains("earns no removal"));
}

#[test]
fn a_bad_game_does_not_stop_the_others() {
    let analysis = Analysis::of_endgame("d6 f4 *\nd6 d6 *\nd2 *");
    let output = analysis.run("--json").output().unwrap();
    let games = &serde_json::from_slice::<Json>(&output.stdout).unwrap()["games"];
    assert_eq!(games[1]["error"], "line 2: ply 2: d6 is illegal: d6 is taken");
    assert_eq!(games[1]["problem"]["cause"]["code"], "illegal-ply");
    assert_eq!((&games[2]["plies"][0]["move"], output.status.code()), (&json!("d2"), Some(2)));
    assert!(failure(&mut analysis.run("--quiet"), 2).contains("game 2: line 2: ply 2"));
    assert_eq!(analysis.game("--game 3"), games[2]);
}

#[test]
fn bad_arguments_are_refused() {
    let analysis = Analysis::of_endgame("d6 * f4 *");
    for (flags, cause) in [
        ("--svg", "--game"),
        ("--game 3", "last game is 2"),
        ("--json --pgn", "--json"),
        ("--pgn --svg", "--svg"),
    ] {
        assert!(failure(&mut analysis.run(flags), 2).contains(cause), "{flags}");
    }
    for path in ["no such file", "."] {
        assert!(failure(&mut trilha(&analysis.tables, &["analyse", path]), 2).contains("cannot read"));
    }
}

#[test]
fn stdin_is_read_like_a_file() {
    let analysis = Analysis::of_endgame(&sample("playok.txt"));
    let piped = stdout(trilha(&analysis.tables, &["analyse", "-"]).stdin(analysis.file.reopen().unwrap()));
    assert_eq!(piped, stdout(&mut analysis.run("")));
}

#[test]
fn annotated_pgn_keeps_the_players_notes_and_reads_back() {
    for name in SAMPLES {
        let original = Analysis::of_endgame(&sample(name));
        let pgn = stdout(&mut original.run("--pgn"));
        let annotated = Analysis::of_endgame(&pgn);
        assert_eq!(annotated.game("")["plies"], original.game("")["plies"]);
        assert_eq!(stdout(&mut annotated.run("--pgn")), pgn);
        // Sanmill would look for numbers in place of points.
        assert!(!pgn.contains("[Site \"PlayOK\"]"));
    }
    let pgn = stdout(&mut Analysis::of_endgame(&sample("sanmill.pgn")).run("--pgn"));
    assert!(pgn.contains("5. d2xg4 (5. c4 c5 (5... b4 6. c5xb4) 6. d2xg4) 5... c5"), "{pgn}");
    assert!(pgn.contains("22. e5-g7 $1 {Threatens d7 and g4 at once.}"), "{pgn}");
}

#[test]
fn users_text_stays_text() {
    let analysis = Analysis::of_endgame("[White \"<script>&\u{1b}[2J\"] d6 ; } f4 is {not\u{7} played");
    for flags in ["", "--svg", "--pgn"] {
        let output = stdout(&mut analysis.run(flags));
        assert!(output.contains("script") && !output.contains(['\u{1b}', '\u{7}']), "{output}");
    }
    assert!(stdout(&mut analysis.run("--svg")).contains(">&lt;script&gt;&amp;"));
    assert!(stdout(&mut analysis.run("--pgn")).contains("1. d6 {) f4 is (not"));
}

fn example(name: &str) -> String {
    std::fs::read_to_string(repository("data/games").join(name)).unwrap()
}

#[test]
fn every_output_names_the_deciding_mistake() {
    let analysis = Analysis::of_endgame(&example("endgame.txt"));
    let game = analysis.game("");
    assert_eq!((&game["deciding"], &game["plies"][1]["mistake"]), (&json!(2), &json!("draw_to_loss")));
    let summary =
        "White won. The deciding mistake is Black's 1... a1-d3xd1 (ply 2), which turns a draw into a loss";
    assert!(stdout(&mut analysis.run("")).lines().last().unwrap().starts_with(summary));

    let pgn = stdout(&mut analysis.run("--pgn"));
    let best = game["plies"][1]["best"].as_str().unwrap();
    assert!(pgn.contains(&format!("1. a4-a7 a1-d3xd1 $4 (1... {best}) {{trilha: Turns a draw")), "{pgn}");

    let plot = stdout(&mut analysis.run("--svg"));
    assert!(plot.starts_with("<svg ") && plot.ends_with("</svg>\n"));
    assert_eq!((plot.matches("<circle").count(), plot.matches(">1... a1-d3xd1??</text>").count()), (1, 1));
}

#[test]
fn a_damaged_table_is_an_error_and_not_unknown() {
    let tables = tempfile::tempdir().unwrap();
    stdout(&mut trilha(tables.path(), &["solve", "--pieces", "6", "--quiet"]));
    let entries = |directory: &Path| directory.read_dir().unwrap().map(|entry| entry.unwrap().path());
    for file in entries(tables.path()).filter(|path| path.is_dir()).flat_map(|rules| entries(&rules)) {
        if file.file_name().unwrap().to_string_lossy().contains("3v3") {
            std::fs::write(file, "damaged").unwrap();
        }
    }
    assert!(failure(&mut Analysis::of(&format!("{FORK}\nd2-a1"), tables.path()).run(""), 4).contains("3v3"));
}

#[test]
#[ignore = "needs the whole game in $TRILHA_TABLES"]
fn whole_game_finds_a_mistake_made_while_placing() {
    let game = Analysis::of(&example("one-mistake.pgn"), &whole_game_tables()).game("");
    let mistakes = game["plies"].as_array().unwrap().iter().filter(|ply| !ply["mistake"].is_null());
    assert_eq!(mistakes.map(|ply| &ply["move"]).collect::<Vec<_>>(), ["b2"]);
    assert_eq!((&game["deciding"], &game["warnings"]), (&json!(14), &json!([])));
}
