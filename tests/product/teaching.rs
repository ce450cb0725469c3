//! What `analyse` teaches: refutations, kinds of mistake, the players' report, and a record's own rules.

use std::collections::HashSet;

use serde_json::{Value as Json, json};
use trilha::{Colour, Game, Move, Position, Rules, Tablebase, Value};

use crate::analyse::{Analysis, FORK, values};
use crate::counts::Table;
use crate::records::random_game;
use crate::support::{failure, json, solved, stdout, trilha};
use crate::tables::rules_of;

/// Small games under each kind of rules.
pub const SMALL_GAMES: [&str; 7] = [
    "--men 4",
    "--men 4 --no-flying --blocked draw",
    "--men 3 --place-or-move",
    "--men 4,3 --unprotected-mills",
    "--men 4 --fly-at 4 --endgame-limit 6",
    "--men 3 --diagonals --limit none",
    "--men 4 --safe-mills",
];

/// The tables that a solve with these flags makes.
pub fn small_game(flags: &str) -> Tablebase {
    Tablebase::open(solved(flags), rules_of(flags)).unwrap()
}

pub fn moves_in(list: &Json) -> Vec<Move> {
    list.as_array().unwrap().iter().map(|name| name.as_str().unwrap().parse().unwrap()).collect()
}

/// The value for the mover, with the game's history.
fn value_of(tablebase: &Tablebase, game: &Game) -> Value {
    tablebase.rank(game).unwrap().verdict.value
}

fn closes_mill(position: Position) -> bool {
    position.legal_moves().iter().any(|played| played.removes())
}

#[test]
fn refutations_keep_the_value_and_show_their_kind_under_all_rules() {
    let mut kinds = HashSet::new();
    for flags in SMALL_GAMES {
        let tablebase = small_game(flags);
        let mut mistakes = 0;
        for seed in 0..4 {
            let whole = random_game(Position::start(tablebase.rules()), seed);
            let review = tablebase.review(whole.clone()).unwrap();
            let mut game = Game::new(whole.positions()[0]);
            for ply in review.plies.iter().take(30) {
                let ranking = tablebase.rank(&game).unwrap();
                let could_err =
                    ranking.moves.iter().any(|ranked| ranked.verdict.value < ranking.verdict.value);
                assert_eq!(ply.is_decision, could_err, "{game:?}");
                assert_eq!(ply.before, Some(ranking.verdict.value), "{game:?}");
                // While placing a review's search is the shorter, and in a draw it keeps the move played.
                if Table::of(&game.position()).in_hand() == 0 && ranking.verdict.value != Value::Draw {
                    assert_eq!(ply.best, Some(ranking.moves[0].played), "{game:?}");
                }
                game.play(ply.played).unwrap();
                if ply.is_mistake() {
                    check_refutation(&tablebase, game.clone(), ply);
                    kinds.extend(ply.kind());
                    mistakes += 1;
                } else {
                    assert!(ply.refutation().is_empty() && ply.kind().is_none());
                }
            }
        }
        assert!(mistakes > 0, "{flags}");
    }
    for kind in ["mill-not-blocked", "mill-missed", "double-threat-allowed"] {
        assert!(kinds.contains(kind), "{kinds:?}");
    }
}

/// `game` ends with the mistake.
fn check_refutation(tablebase: &Tablebase, mut game: Game, mistake: &trilha::ReviewedMove) {
    let line = mistake.refutation();
    assert_eq!(line.is_empty(), game.ending().is_some(), "{game:?}");
    let mut value = -mistake.after.unwrap();
    for &played in line {
        game.play(played).unwrap();
        value = -value;
        assert_eq!(value_of(tablebase, &game), value, "{game:?}");
    }
    let is_shown = match mistake.kind() {
        Some("mill-not-blocked" | "mill-allowed") => line[0].removes(),
        Some("mill-missed") => mistake.best.unwrap().removes() && !mistake.played.removes(),
        Some("wrong-piece-taken") => {
            mistake.better.iter().any(|better| better.played.to() == mistake.played.to())
        }
        Some("piece-lost") => line.last().unwrap().removes(),
        Some("blocked-in") => game.ending() == Some(trilha::Ending::Blocked(Value::Loss)),
        Some("double-threat-allowed") => {
            let position = game.position();
            let replies = position.legal_moves().into_iter().map(|reply| position.play(reply).unwrap());
            replies.filter(|next| next.ending().is_none()).all(closes_mill)
        }
        _ => true,
    };
    assert!(is_shown, "{mistake:?}");
}

#[test]
fn a_mistake_is_explained_in_the_text_and_the_json() {
    let analysis = Analysis::of_endgame("W: a7 d7 b4 B: c5 g4 d1 b\nd1-d2");
    let ply = &analysis.game("")["plies"][0];
    assert_eq!((&ply["kind"], &ply["shows"]), (&json!("mill-not-blocked"), &json!("game-won")));
    assert_eq!(ply["refutation"], json!(["b4-g7xc5"]));
    assert!(stdout(&mut analysis.run("")).contains("A mill not blocked: White's b4-g7xc5 wins the game."));
}

fn club() -> Analysis {
    let game = |white, black, moves| format!("[White \"{white}\"]\n[Black \"{black}\"]\n{moves}\n");
    let games = [
        game("Ana", "Bia", format!("{FORK}\nd2-a1 f4-a7 a4-g1xc5 1-0")),
        game("Bia", "<Caio>", "W: a7 d7 b4 B: c5 g4 d1 b\nd1-d2 1-0".to_owned()),
        game("Ana", "Bia", format!("{FORK}\n*")),
    ];
    Analysis::of_endgame(&games.concat())
}

#[test]
fn the_report_counts_results_and_only_real_decisions() {
    let reply = json(&mut club().run("--report --json"));
    assert_eq!(reply["games"].as_array().unwrap().len(), 3);
    let players = reply["players"].as_array().unwrap();
    let fields = ["name", "wins", "draws", "losses", "decisions", "mistakes", "accuracy"];
    let rows: Vec<Json> = players.iter().map(|player| json!(fields.map(|field| &player[field]))).collect();
    // Bia's only move was made in a lost position.
    let expected = [
        json!(["Bia", 1, 0, 1, 0, 0, null]),
        json!(["Ana", 1, 0, 0, 2, 0, 1.0]),
        json!(["<Caio>", 0, 0, 1, 1, 1, 0.0]),
    ];
    assert_eq!(rows, expected);
    let caio = &players[2];
    assert_eq!(caio["kinds"], json!([{"kind": "mill-not-blocked", "count": 1}]));
    assert_eq!(caio["phases"][2], json!({"phase": "flying", "decisions": 1, "mistakes": 1, "accuracy": 0.0}));
    assert_eq!((&caio["worst"][0]["game"], &caio["worst"][0]["move"]), (&json!(2), &json!("d1-d2")));
}

#[test]
fn the_report_spans_files_and_names_the_players_in_every_form() {
    let club = club();
    let twice = json(club.run("--report --json").arg(club.file.path()));
    assert_eq!((&twice["players"][1]["name"], &twice["players"][1]["wins"]), (&json!("Ana"), &json!(2)));
    assert!(stdout(&mut club.run("--summary")).starts_with("Game 1: Ana - Bia: White won."));
    assert!(stdout(&mut club.run("--report")).contains("Game 2, against Bia: 1... d1-d2??"));
    let plot = stdout(&mut club.run("--report --svg"));
    assert!(plot.contains(">&lt;Caio&gt;</text>") && !plot.contains("<Caio>"), "{plot}");
}

#[test]
fn a_sites_limit_counts_with_its_own_tables_and_with_those_of_a_shorter_one() {
    // At clock 48 the win takes too long for a limit of 50, but not for Sanmill's 100.
    let record = format!("[Variant \"Nine Men's Morris\"]\n{FORK} 48\nd2-a1");
    let tables = tempfile::tempdir().unwrap();
    let solve =
        |limit| stdout(&mut trilha(tables.path(), &["solve", "--pieces", "6", "--quiet", "--limit", limit]));
    let analysis = Analysis::of(&record, tables.path());

    assert_eq!(values(&analysis.game("")["plies"][0]), ["unknown"; 2]);

    // The game has 52 plies left, so the 50 of these tables are enough to prove the win.
    solve("50");
    let proved = analysis.game("");
    assert_eq!((values(&proved["plies"][0]), &proved["unjudged"]), (["win"; 2], &json!(1)));

    solve("100");
    let obeyed = analysis.game("");
    assert_eq!((values(&obeyed["plies"][0]), &obeyed["warnings"]), (["win"; 2], &json!([])));
    assert_eq!(values(&analysis.game("--limit 50")["plies"][0]), ["draw"; 2]);

    let read = trilha::read_games(record.as_bytes(), Rules::TRILHA).unwrap().remove(0).unwrap();
    let review = Tablebase::open(tables.path(), Rules::TRILHA).unwrap().review(read).unwrap();
    assert_eq!((review.rules().limit(), review.accuracy(Colour::White)), (Some(100), Some(1.0)));
    assert_eq!(serde_json::from_str::<Json>(&review.to_json()).unwrap(), obeyed);
}

#[test]
fn a_full_board_loses_in_sanmills_twelve_men_and_draws_in_ours() {
    let nothing = tempfile::tempdir().unwrap();
    let moves = "g7 c3 f2 b4 c4 e4 a1 d7 b6 f6 e3 c5 d5 d2 g4 d3 a7 g1 d1 a4 f4 d6 b2 e5";
    let sanmill = Analysis::of(&format!("[Variant \"Twelve Men's Morris\"]\n{moves} 0-1"), nothing.path());
    assert!(sanmill.game("")["summary"].as_str().unwrap().starts_with("Black won."));
    let ours = stdout(&mut Analysis::of(moves, nothing.path()).run("--rules twelve --pgn"));
    assert!(Analysis::of(&ours, nothing.path()).game("")["summary"].as_str().unwrap().contains("is drawn"));
}

#[test]
fn settings_are_obeyed_unless_a_flag_overrides_them() {
    let record = format!("MayFly = false\nNMoveRule = 50\n{FORK}\nd2-b2");
    let analysis = Analysis::of(&record, &solved("--no-flying --pieces 6"));
    let game = analysis.game("");
    assert!(game["rules"].as_str().unwrap().contains("no flying"), "{game}");
    assert_eq!(game["plies"][0]["before"], "win");
    assert!(["a4-a1", "d1-g1"].contains(&game["plies"][0]["best"].as_str().unwrap()), "{game}");
    assert_eq!(analysis.game("--rules trilha")["warning_codes"][0]["code"], "rules-overridden");
}

#[test]
fn a_move_that_needs_a_rule_we_lack_leaves_the_whole_game_unjudged() {
    let analysis = Analysis::of_endgame("enableCustodianCapture = true\na7 d7 g7 xd7");
    let game = analysis.game("");
    assert_eq!(game["plies"].as_array().unwrap().len(), 2);
    assert_eq!(game["warning_codes"][1]["code"], "cut-short");
    assert_eq!((&game["lacked"], &game["unjudged"]), (&json!(["custodian-capture"]), &json!(2)));
    assert!(analysis.game("--rules trilha")["summary"].as_str().unwrap().contains("only to ply 2"));
}

#[test]
fn a_move_that_needs_an_option_names_its_flag() {
    let analysis = Analysis::of_endgame("d7 d6 g7 f4 a4 d2 a1 b4 a7xd6xf4 d3 1-0");
    assert!(failure(&mut analysis.run(""), 2).contains("--multiple-removals reads it so"));
    assert_eq!(analysis.game("--multiple-removals")["plies"][8]["move"], "a7xd6xf4");
}

#[test]
fn openspiels_numbers_and_maloms_minus_are_read_by_the_commands() {
    let played = Analysis::of_endgame("[21, 0, 2]").game("--notation openspiel");
    assert_eq!(played["final"], "B.W..................W.. b 7 8");
    let query = |arguments: &[&str]| {
        json(trilha(&solved("--men 4"), &["query", "--no-solve", "--json", "--men", "4"]).args(arguments))
    };
    assert_eq!(query(&["--moves", "21 0 2", "--notation", "openspiel"]), query(&["--moves", "a1 a7 g7"]));
    let malom = "-1,0,0,0,-1,-1,-1,-1,1,-1,-1,-1,1,-1,-1,-1,1,-1,-1,-1,-1,-1,-1,-1,0,0,0,2,4,4,3,3,False,25,0,0,0,malom2";
    assert!(query(&[malom])["position"].as_str().unwrap().starts_with("WWW"));
}

#[test]
fn marks_that_steer_a_terminal_are_escaped_in_json() {
    let output = stdout(&mut Analysis::of_endgame("[White \"a\u{9b}\u{202e}\"] d6").run("--json --report"));
    assert!(!output.contains(['\u{9b}', '\u{202e}']), "{output}");
}

/// Three against three, with no mill, in which positions occur twice as often as they can.
fn dithering(plies: usize) -> Game {
    let mut game = Game::new(Position::parse(FORK, Rules::CLASSIC).unwrap());
    let mut random = fastrand::Rng::with_seed(1);
    let mut counts = std::collections::HashMap::from([(game.position(), 1)]);
    while game.moves().len() < plies {
        let position = game.position();
        let next = |played: &Move| position.play(*played).unwrap().with_clock(0).unwrap();
        let mut moves = position.legal_moves();
        random.shuffle(&mut moves);
        let count = |played: &Move| counts.get(&next(played)).copied().unwrap_or(0);
        let own_last = game.moves().iter().nth_back(1);
        let takes_back = |played: &Move| {
            own_last.is_some_and(|last| (last.from(), Some(last.to())) == (Some(played.to()), played.from()))
        };
        let allowed = moves.into_iter().filter(|played| !played.removes() && count(played) < 2);
        let played = allowed.max_by_key(|played| (count(played), takes_back(played))).unwrap();
        *counts.entry(next(&played)).or_insert(0) += 1;
        game.play(played).unwrap();
    }
    game
}

#[test]
fn a_long_game_of_repetitions_is_judged_to_its_end_with_no_value_unknown() {
    let game = dithering(3000);
    let analysis = Analysis::of(&game.to_pgn(&[]), &solved("--rules classic --pieces 6 --depth dtm"));
    let judged = analysis.game("");
    let plies = judged["plies"].as_array().unwrap();
    assert_eq!(plies.len(), 3000);
    assert!(plies.iter().all(|ply| ply["mistake"].is_null() || !moves_in(&ply["refutation"]).is_empty()));
    assert!(plies.iter().all(|ply| ply["after"] != "unknown"));
    assert_eq!(judged["warning_codes"], json!([]));
}
