//! `trilha export --format strategy`, and the two readers of its file.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::json;
use trilha::{Move, Position, Strategy, Tablebase, Value};

use crate::support::{failure, json, repository, solved, stdout, trilha};

const FOUR_MEN: &str = "--rules classic --men 4";

fn fixture() -> PathBuf {
    repository("tests/fixtures/four-men.strategy")
}

fn open(file: &Path) -> Strategy {
    Strategy::new(&fs::read(file).unwrap()).unwrap()
}

fn export(tables: &Path, flags: &str, file: &Path) -> Command {
    let mut command = trilha(tables, &["export", "--format", "strategy", "--out"]);
    command.arg(file).args(flags.split_whitespace());
    command
}

fn moves(text: &str) -> Vec<Move> {
    text.split_whitespace().map(|played| played.parse().unwrap()).collect()
}

/// A game against an opponent who takes every mill, and otherwise moves at random. The strategy is
/// White for an even seed. It plays on past repetitions.
fn game(strategy: &Strategy, seed: u64) -> Vec<Move> {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut position = Position::start(strategy.rules());
    let mut played = Vec::new();
    while position.ending().is_none() && played.len() < 80 {
        let legal = position.legal_moves();
        let mills: Vec<Move> = legal.iter().copied().filter(|legal| legal.removes()).collect();
        let next = if played.len() as u64 % 2 == seed % 2 {
            strategy.choose(&played).unwrap()
        } else {
            random.choice(if mills.is_empty() { legal } else { mills }).unwrap()
        };
        position = position.play(next).unwrap();
        played.push(next);
    }
    played
}

#[test]
fn any_threads_kernel_and_move_limit_give_the_same_bytes_and_no_move_loses() {
    let (tables, directory) = (solved(FOUR_MEN), tempfile::tempdir().unwrap());
    let [first, second] = ["first", "second"].map(|name| directory.path().join(name));
    let report = json(&mut export(&tables, &format!("{FOUR_MEN} --threads 3 --json"), &first));
    stdout(export(&tables, "--men 4 --limit 10 --threads 1", &second).env("TRILHA_KERNEL", "portable"));
    assert!(fs::read(&first).unwrap() == fs::read(&second).unwrap());
    assert_eq!(report["bytes"], first.metadata().unwrap().len());

    let forecast = json(&mut export(&tables, &format!("{FOUR_MEN} --dry-run --force --json"), &first));
    for figure in ["rows", "bytes"] {
        let ratio = forecast[figure].as_f64().unwrap() / report[figure].as_f64().unwrap();
        assert!((0.8..1.25).contains(&ratio), "{forecast} against {report}");
    }

    let strategy = open(&first);
    let tablebase = Tablebase::open(&tables, strategy.rules()).unwrap();
    for seed in 0..40 {
        let mut position = Position::start(strategy.rules());
        for (ply, played) in (0..).zip(game(&strategy, seed)) {
            position = position.play(played).unwrap();
            let is_ours = ply % 2 == seed % 2;
            assert!(!is_ours || tablebase.value(&position).unwrap() != Value::Win, "{position}");
        }
    }
}

#[test]
fn what_a_strategy_cannot_be_is_refused_by_name() {
    let (tables, directory) = (solved("--men 3 --limit none"), tempfile::tempdir().unwrap());
    let file = directory.path().join("out");
    for (flags, words) in [
        ("--men 10", "the rule men=10"),
        ("--men 5,4", "the rule men=5,4"),
        ("--men 4 --diagonals", "the rule diagonals=true"),
        ("--men 4 --place-or-move", "the rule place-or-move=true"),
        ("--men 4 --fly-at 4", "the rule fly-at=4"),
        ("--men 4 --blocked draw", "the rule blocked=draw"),
        ("--men 4 --unprotected-mills", "the rule unprotected-mills=true"),
        ("--men 4 --return-ban sanmill", "the rule return-ban=sanmill"),
        ("--men 4 --multiple-removals", "the rule multiple-removals=true"),
        ("--men 4 --safe-mills", "the rule safe-mills=true"),
        ("--men 3", "Black loses this game"),
        ("--men 3 --table 3v3", "is for the whole game"),
        ("--men 3 --best", "is for the whole game"),
    ] {
        let refusal = failure(&mut export(&tables, flags, &file), 2);
        assert!(refusal.contains(words), "{flags}: {refusal}");
    }
    // Even under a move limit, the tables that it needs are those with none.
    let missing = failure(&mut export(&tables, "", &file), 3);
    assert!(missing.contains("trilha solve --rules classic"), "{missing}");
    assert_eq!(directory.path().read_dir().unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_nothing() {
    let directory = tempfile::tempdir().unwrap();
    let mut command =
        export(&solved(FOUR_MEN), &format!("{FOUR_MEN} --quiet"), &directory.path().join("out"));
    let mut child = command.stderr(std::process::Stdio::null()).spawn().unwrap();
    while directory.path().read_dir().unwrap().count() == 0 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    stdout(Command::new("sh").args(["-c", &format!("kill -TERM {}", child.id())]));
    assert!(!child.wait().unwrap().success());
    assert_eq!(directory.path().read_dir().unwrap().count(), 0);
}

/// Games that the fixture has no move for, each with the code of its error.
const REFUSED_GAMES: [(&str, &str); 6] = [
    ("b4 b4", "illegal-ply"),
    ("b4 c5xb4", "illegal-ply"),
    ("c3 f4 d6 d2 e3 d3 c4 b4 d6-f6 b4-b2 c4-b4 f4-f2 c3-c4", "illegal-ply"),
    ("a7 c5", "left-strategy"),
    ("c3 f4 d6 a1 e3", "left-strategy"),
    ("b4 c5 d2 e3 f4 b2 d6 d1 d6-f6 c5-d5 d2-f2xd1 b2-b6", "left-strategy"),
];

/// The fixture's own games that the manual gives to the authors of readers: as White, and as Black.
fn games_of_the_manual() -> [Vec<Move>; 2] {
    let page = fs::read_to_string(repository("docs/strategy.md")).unwrap();
    let mut lines = page.rsplit("```text\n").next().unwrap().lines();
    [(); 2].map(|()| moves(lines.next().unwrap()))
}

#[test]
fn the_first_format_gives_the_moves_that_it_always_did() {
    let strategy = open(&fixture());
    for (side, game) in games_of_the_manual().iter().enumerate() {
        assert!(game.len() > 15);
        for ply in (side..game.len()).step_by(2) {
            assert_eq!(strategy.choose(&game[..ply]).unwrap(), game[ply]);
        }
    }
}

#[test]
fn a_game_that_is_illegal_or_not_its_own_is_an_error() {
    let strategy = open(&fixture());
    for (game, code) in REFUSED_GAMES {
        assert_eq!(strategy.choose(&moves(game)).unwrap_err().code(), code, "{game}");
    }
}

/// Files that no reader may accept, each with the code of its error.
fn bad_files() -> Vec<(Vec<u8>, &'static str)> {
    let whole = fs::read(fixture()).unwrap();
    let changed = |offset: usize, byte: u8| [&whole[..offset], &[byte], &whole[offset + 1..]].concat();
    let sealed = |bytes: &[u8]| [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat();
    let resealed = |offset, byte| sealed(&changed(offset, byte)[..whole.len() - 4]);
    vec![
        (Vec::new(), "not-a-strategy"),
        (b"<!doctype html>Not found".to_vec(), "not-a-strategy"),
        (whole[..8].to_vec(), "damaged-strategy"),
        (whole[..whole.len() - 1].to_vec(), "damaged-strategy"),
        (changed(30_000, whole[30_000] ^ 1), "damaged-strategy"),
        (resealed(8, 2), "newer-strategy"),
        // The men, the flying, the number of sections, and the length of the first ribbon.
        (resealed(12, 10), "senseless-strategy"),
        (resealed(13, 2), "senseless-strategy"),
        (resealed(21, 1), "senseless-strategy"),
        (resealed(116, 15), "senseless-strategy"),
        (sealed(&whole), "senseless-strategy"),
        (sealed(&whole[..8]), "senseless-strategy"),
    ]
}

#[test]
fn a_damaged_or_newer_file_is_an_error() {
    for (index, (bytes, code)) in bad_files().into_iter().enumerate() {
        assert_eq!(Strategy::new(&bytes).unwrap_err().code(), code, "file {index}");
    }
}

/// What the JavaScript reader answers in each game: a move, or the code of an error.
fn javascript(file: &Path, games: &[Vec<Move>]) -> Vec<String> {
    let mut input = tempfile::tempfile().unwrap();
    write!(input, "{}", json!(games)).unwrap();
    input.rewind().unwrap();
    let script = repository("tests/browser/strategy-answers.js");
    serde_json::from_value(json(Command::new("node").arg(script).arg(file).stdin(input))).unwrap()
}

#[test]
#[ignore = "needs Node.js; TRILHA_STRATEGY may name one more file"]
fn the_javascript_reader_agrees() {
    let directory = tempfile::tempdir().unwrap();
    let sliding = directory.path().join("sliding");
    let flags = "--rules classic --men 5 --no-flying";
    stdout(&mut export(&solved(flags), flags, &sliding));

    for file in [fixture(), sliding].into_iter().chain(std::env::var_os("TRILHA_STRATEGY").map(PathBuf::from))
    {
        let strategy = open(&file);
        // Every ply of each game, so that half of them ask for the side that did not follow the strategy.
        let beginnings = |whole: Vec<Move>| (0..=whole.len()).map(move |plies| whole[..plies].to_vec());
        let mut games: Vec<Vec<Move>> =
            (0..300).map(|seed| game(&strategy, seed)).flat_map(beginnings).collect();
        games.extend(REFUSED_GAMES.map(|(game, _)| moves(game)));
        let answers = javascript(&file, &games);
        assert_eq!(answers.len(), games.len());
        for (game, answer) in games.iter().zip(answers) {
            let expected =
                strategy.choose(game).map_or_else(|error| error.code(), |played| played.to_string());
            assert_eq!(answer, expected, "{file:?} after {game:?}");
        }
    }

    let bad = directory.path().join("bad");
    for (bytes, code) in bad_files() {
        fs::write(&bad, bytes).unwrap();
        assert_eq!(javascript(&bad, &[Vec::new()]), [code]);
    }
}
