//! Game records and other programs' positions, through the binary and the public API.

use trilha::{Game, Position};

use crate::dialogue::typing;
use crate::support::{failure, json, repository, solved, stdout, trilha};

pub const SAMPLES: [&str; 4] = ["moves.txt", "sanmill.pgn", "playok.txt", "goldtoken.txt"];

pub fn sample(name: &str) -> String {
    std::fs::read_to_string(repository(&format!("data/games/sample.{name}"))).unwrap()
}

/// A seeded game of random moves, played to its end.
pub fn random_game(start: Position, seed: u64) -> Game {
    let mut game = Game::new(start);
    let mut random = fastrand::Rng::with_seed(seed);
    while game.ending().is_none() {
        game.play(random.choice(game.position().legal_moves()).unwrap()).unwrap();
    }
    game
}

#[test]
fn a_line_from_malom_is_no_flag() {
    let line = "-1,-1,-1,-1,0,-1,0,-1,-1,-1,-1,-1,1,-1,0,-1,-1,1,-1,-1,-1,-1,1,-1,0,0,0,2,9,9,3,3,False,70,-990,0,3,malom2";
    let tables = solved("--pieces 8");
    let answer = json(&mut trilha(&tables, &["query", line, "--no-solve", "--json"]));
    assert_eq!((&answer["value"], &answer["dtz"]), (&"win".into(), &3.into()));
    assert_eq!(stdout(&mut trilha(&tables, &["perft", "1", line])), "1\t54\n");
    assert!(failure(&mut trilha(&tables, &["query", "--lien"]), 2).contains("unexpected argument"));
}

#[test]
fn a_game_without_flying_is_not_advised_to_fly() {
    let report = "NMoveRule = 100\nMayFly = false\n\
        position fen ****@**@/**@*O***/****O*O* w m s 3 0 3 0 0 0 0 30 moves (3,7)->(3,8)";
    let tables = solved("--pieces 6 --no-flying --limit 100");
    let game = json(typing(&mut trilha(&tables, &["analyse", "-", "--json"]), report))["games"][0].take();
    assert_eq!(game["rules"], "9 men, no flying, limit 100 plies");
    let mut better: Vec<String> = serde_json::from_value(game["plies"][0]["better"].clone()).unwrap();
    better.sort();
    assert_eq!(better, ["a4-a1", "d1-g1"]);
}

#[test]
fn no_output_can_steer_a_terminal() {
    let tables = tempfile::tempdir().unwrap();
    let steering = ['\u{9b}', '\u{202e}', '\u{1b}'];
    let text = "[White \"a\u{9b}\u{202e}\u{1b}\"] [Event \"\u{202e}\"] d6 {\u{9b}} * \u{9b}\u{202e}x1 d6\n";
    for arguments in ["analyse -", "analyse - --json", "analyse - --pgn", "query --batch - --json", "engine"]
    {
        let arguments: Vec<&str> = arguments.split(' ').collect();
        let output = typing(&mut trilha(tables.path(), &arguments), text).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(printed.len() > 20 && !printed.contains(steering), "{arguments:?}: {printed:?}");
    }
}

#[test]
fn openspiels_actions_need_their_flag() {
    let tables = solved("--men 4");
    let mut command = trilha(&tables, &["query", "--men", "4", "--moves", "[0, 9, 1, 10, 2]", "--json"]);
    assert!(failure(&mut command, 2).contains("--notation openspiel"));
    assert_eq!(
        json(command.args(["--notation", "openspiel"]))["position"],
        "WWW......BB............. w 1 2 x"
    );
}
