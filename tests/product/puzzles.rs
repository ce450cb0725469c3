//! `trilha puzzles`.

use std::collections::HashSet;
use std::process::Command;

use serde_json::{Value as Json, json};
use trilha::{Game, Move, Position, Tablebase, Value};

use crate::analyse::{Analysis, FORK};
use crate::support::{failure, json, solved, stdout, trilha};
use crate::teaching::{SMALL_GAMES, moves_in, small_game};

fn puzzles(rules: &str, flags: &str) -> Command {
    let mut command = trilha(&solved(rules), &["puzzles", "--no-solve"]);
    command.args(rules.split(' ')).args(flags.split_whitespace());
    command
}

fn lines(command: &mut Command) -> Vec<Json> {
    stdout(command.arg("--json")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn check(tablebase: &Tablebase, puzzle: &Json) {
    let mut game = Game::new(Position::parse(puzzle["start"].as_str().unwrap(), tablebase.rules()).unwrap());
    moves_in(&puzzle["moves"]).into_iter().for_each(|played| game.play(played).unwrap());
    assert_eq!(puzzle["position"], game.position().to_string());
    let goal = if puzzle["goal"] == "win" { Value::Win } else { Value::Draw };
    let solution = moves_in(&puzzle["solution"]);
    assert_eq!(solution.len(), 2 * puzzle["accepted"].as_array().unwrap().len() - 1);

    for (turn, plies) in solution.chunks(2).enumerate() {
        let ranking = tablebase.rank(&game).unwrap();
        assert_eq!(ranking.verdict.value, goal, "{puzzle}");
        let working = ranking.moves.iter().filter(|ranked| ranked.verdict.value == goal);
        let working: HashSet<Move> = working.map(|ranked| ranked.played).collect();
        assert_eq!(working, moves_in(&puzzle["accepted"][turn]).into_iter().collect(), "{puzzle}");
        assert!(
            working.iter().all(|played| (played.from(), played.to()) == (plies[0].from(), plies[0].to())),
            "{puzzle}"
        );
        plies.iter().for_each(|&played| game.play(played).unwrap());
    }
    assert_eq!(puzzle["shows"].is_null(), goal == Value::Draw, "{puzzle}");
}

#[test]
fn every_puzzle_is_reachable_and_has_one_step_at_each_turn_under_all_rules() {
    for rules in SMALL_GAMES {
        let tablebase = small_game(rules);
        let found = lines(&mut puzzles(rules, "--count 4 --seed 1"));
        assert_eq!(
            found.iter().map(|puzzle| puzzle["position"].to_string()).collect::<HashSet<_>>().len(),
            4
        );
        found.iter().for_each(|puzzle| check(&tablebase, puzzle));
    }
}

#[test]
fn the_seed_decides_and_neither_the_threads_nor_the_count() {
    // More than a round of games.
    let found = lines(&mut puzzles("--men 4", "--count 80 --seed 2"));
    assert_eq!(lines(&mut puzzles("--men 4", "--count 70 --seed 2")), found[..70]);
    assert_eq!(lines(&mut puzzles("--men 4", "--count 4 --seed 2 --threads 1")), found[..4]);
    assert_ne!(lines(&mut puzzles("--men 4", "--count 4 --seed 3")), found[..4]);
}

#[test]
fn goal_theme_and_difficulty_can_be_chosen() {
    let found = lines(&mut puzzles(
        SMALL_GAMES[1],
        "--count 3 --seed 1 --goal draw --theme defence --difficulty 2-3",
    ));
    assert_eq!(found.len(), 3);
    for puzzle in found {
        assert_eq!(puzzle["goal"], "draw");
        assert!(puzzle["themes"].as_array().unwrap().contains(&json!("defence")));
        assert!((2..=3).contains(&puzzle["difficulty"].as_u64().unwrap()));
    }
    for flags in ["--theme luck", "--difficulty 6", "--difficulty 3-2", "--count 0", "--html --json"] {
        assert!(failure(&mut puzzles("--men 4", flags), 2).starts_with("error"), "{flags}");
    }
    let nothing = tempfile::tempdir().unwrap();
    assert!(failure(&mut trilha(nothing.path(), &["puzzles"]), 3).contains("trilha solve"));
}

#[test]
fn a_users_game_gives_its_own_puzzles() {
    let seeded = lines(&mut puzzles("--men 4", "--count 1 --seed 1")).remove(0);
    let file = tempfile::NamedTempFile::new().unwrap();
    let game: Vec<String> = moves_in(&seeded["moves"]).iter().map(Move::to_string).collect();
    std::fs::write(&file, game.join(" ")).unwrap();
    let found = lines(puzzles("--men 4", "").arg(file.path()));
    assert_eq!(found.last(), Some(&seeded));
    found.iter().for_each(|puzzle| check(&small_game("--men 4"), puzzle));
}

#[test]
fn the_pack_reads_back_under_its_rules() {
    let rules = "--no-flying --blocked draw";
    let tables = solved(&format!("--pieces 6 {rules}"));
    let game = Analysis::of("W: a7 d7 g4 B: c5 e5 d6 w\ng4-g7xc5", &tables);
    let run = |flags: &str| {
        let mut command = trilha(&tables, &["puzzles", "--no-solve"]);
        command.arg(game.file.path()).args(rules.split(' ')).args(flags.split_whitespace());
        command
    };
    let puzzle = lines(&mut run("")).remove(0);
    let pack = json(&mut run("--sanmill"));
    assert_eq!(pack["puzzles"][0]["ruleVariantId"], "custom_9p_nodiag");
    let reviewed = Analysis::of(&pack.to_string(), &tables).game("");
    assert_eq!((&reviewed["start"], &reviewed["rules"]), (&puzzle["position"], &puzzle["rules"]));
    assert_eq!(json!([reviewed["plies"][0]["move"]]), puzzle["solution"]);
}

#[test]
fn a_pack_is_refused_under_rules_that_sanmill_cannot_play() {
    let nothing = tempfile::tempdir().unwrap();
    for (flags, reason) in [
        ("--men 8", "from 9 to 12"),
        ("--men 10,9", "the same men"),
        ("--rules morabaraba", "--return-ban sanmill"),
        ("--safe-mills", "no safe mills"),
        ("--limit 9", "from 10 to 200"),
        ("--limit 201", "from 10 to 200"),
        ("--endgame-limit 4", "from 5"),
        ("--rules lasker --limit 50 --endgame-limit 10", "three pieces on the board"),
        ("--men 12 --place-or-move --full-board loss", "White losing a full board"),
    ] {
        let mut command = trilha(nothing.path(), &["puzzles", "--sanmill", "--no-solve"]);
        assert!(failure(command.args(flags.split(' ')), 2).contains(reason), "{flags}");
    }
}

#[test]
fn the_sheet_and_the_picture_keep_the_answers_apart() {
    let found = lines(&mut puzzles("--men 4", "--count 3 --seed 1"));
    let sheet = stdout(&mut puzzles("--men 4", "--count 3 --seed 1 --html"));
    let (questions, answers) = sheet.split_once("<h1>Answers</h1>").unwrap();
    assert_eq!(questions.matches("<figure>").count(), 3);
    for puzzle in &found {
        let answer = format!("<b>{}", puzzle["solution"][0].as_str().unwrap());
        assert!(answers.contains(&answer) && !questions.contains(&answer), "{answer}");
    }
    let nothing = tempfile::tempdir().unwrap();
    let picture = stdout(&mut trilha(nothing.path(), &["query", FORK, "--svg", "--no-answer"]));
    assert!(picture.contains("White to move") && !picture.contains("win") && !picture.contains("d2-a1"));
}
