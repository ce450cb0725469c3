//! What the commands say under the return ban, a removal for each mill, and safe mills.

use std::collections::HashSet;
use std::path::Path;

use serde_json::{Value as Json, json};
use trilha::{Game, Move, Position, Tablebase};

use crate::analyse::Analysis;
use crate::counts::{Table, random_position};
use crate::dialogue::{assert_in_order, typing};
use crate::house_rules::starts_ban;
use crate::query::query;
use crate::support::{failure, json, solved, stdout, trilha};
use crate::tables::{command, rules_of};
use crate::teaching::small_game;

const BOTH: &str = "--rules morabaraba --endgame-limit none --no-flying --multiple-removals";

const SHUTTLE: &str = "W: a7 d7 g7 b6 f6 B: a1 d1 c3 g4 w";

/// White's b6-a7 closes two mills, and Black has a mill and two loose pieces.
const TWO_MILLS: &str = "W: d7 g7 a4 a1 b6 B: d3 d2 d1 e5 f4 w";

fn endgames(flags: &str) -> Tablebase {
    small_game(&format!("{flags} --pieces 9"))
}

/// Seeded games of five against four, each of one move that is of interest and any reply.
fn games_with(flags: &str, is_of_interest: fn(&Position, Move) -> bool) -> impl Iterator<Item = Game> {
    let rules = rules_of(flags);
    let mut random = fastrand::Rng::with_seed(1);
    let try_one = move || {
        let start = random_position(rules, Table::named("5v4"), &mut random);
        let mut game = Game::new(start);
        game.play(start.legal_moves_iter().find(|&played| is_of_interest(&start, played))?).unwrap();
        if let Some(reply) = random.choice(game.position().legal_moves()) {
            game.play(reply).unwrap();
        }
        Some(game)
    };
    std::iter::repeat_with(try_one).flatten()
}

#[test]
fn a_ranking_finds_the_near_ends_that_dtm_tables_have() {
    let plain = endgames(BOTH);
    let exact = endgames(&format!("{BOTH} --depth dtm"));
    let removes_two = |_: &Position, played: Move| played.removals().count() == 2;
    let games = games_with(BOTH, starts_ban).take(40).chain(games_with(BOTH, removes_two).take(40));
    let mut lengths = HashSet::new();
    for game in games {
        let start = game.positions()[0];
        // The same board with the other side to move, which has a mill or two to fear.
        let threatened = start.to_string().replace(" w ", " b ");
        for &position in
            game.positions().iter().chain([&Position::parse(&threatened, start.rules()).unwrap()])
        {
            let [found, by_tables] =
                [&plain, &exact].map(|tables| tables.rank(&Game::new(position)).unwrap());
            assert_eq!(found.moves.len(), position.legal_moves().len(), "{position}");
            for ranked in &found.moves {
                let known =
                    by_tables.moves.iter().find(|known| known.played == ranked.played).unwrap().verdict;
                assert_eq!(ranked.verdict.value, known.value, "{} in {position}", ranked.played);
                if ranked.verdict.dtm.is_some() || known.dtm <= Some(5) {
                    assert_eq!(ranked.verdict.dtm, known.dtm, "{} in {position}", ranked.played);
                    lengths.extend(known.dtm);
                }
            }
        }
    }
    assert!((1..=5).all(|plies| lengths.contains(&plies)), "{lengths:?}");
}

#[test]
fn a_review_says_when_a_ban_is_why_and_never_offers_a_banned_move() {
    // The limits are so short that a ban often costs the win.
    assert!(bans_told("--return-ban sanmill --no-flying --limit 5")[0] > 0);
    assert!(bans_told("--return-ban sanmill --limit 3")[1] > 0);
}

/// Checks some reviews, and counts the bans that spoil a move and those that forbid a better one.
fn bans_told(flags: &str) -> [usize; 2] {
    let tablebase = endgames(flags);
    let costs_the_win = |position: Position| {
        let text = position.to_string();
        let free = Position::parse(text.split(" ban:").next().unwrap(), position.rules()).unwrap();
        tablebase.value(&free).unwrap() != tablebase.value(&position).unwrap()
    };
    let mut told = [0, 0];
    for mut game in games_with(flags, starts_ban).take(300) {
        let Some(&last) = game.position().legal_moves().first() else { continue };
        game.play(last).unwrap();
        let review = tablebase.review(game.clone()).unwrap();
        let says =
            |ply: usize, words| review.comment(&review.plies[ply]).is_some_and(|text| text.contains(words));
        let [_, closed, banned, _] = game.positions()[..] else { unreachable!() };
        let expected = [review.plies[0].is_mistake() && costs_the_win(closed), costs_the_win(banned)];
        let found = [says(0, "It fails because"), says(2, "would be better, but")];
        assert_eq!(found, expected, "{game:?}");
        assert!(review.plies[2].better.iter().all(|better| banned.play(better.played).is_ok()), "{game:?}");
        assert_eq!(review.plies[2].before, Some(tablebase.value(&banned).unwrap()));
        told = [0, 1].map(|kind| told[kind] + usize::from(found[kind]));
    }
    told
}

#[test]
fn a_query_shows_the_ban() {
    let ask = |flags: &[&str]| {
        let mut command = query(&format!("{BOTH} --pieces 9"), &[SHUTTLE, "--moves", "d7-d6xg4 c3-c4"]);
        stdout(command.args(flags))
    };
    assert!(
        ask(&[])
            .contains("White to move; the clock is at 1 ply; the ban on going straight back forbids d6-d7")
    );
    assert!(ask(&["--svg"]).contains("<title>d6-d7 is banned"));
    assert!(ask(&["--svg", "--no-answer"]).contains("<title>d6-d7 is banned"));
    let answer: Json = serde_json::from_str(&ask(&["--json"])).unwrap();
    assert_eq!(answer["bans"], json!(["d6-d7"]));
    assert!(!answer["moves"].to_string().contains("\"move\":\"d6-d7"), "{answer}");

    let rows = "position,clock\nW.WWWW.....B.........BB. w 0 0 ban:d6-d7,1\n";
    let mut batch = query(&format!("{BOTH} --pieces 9"), &["--batch", "-", "--json"]);
    assert_eq!(json(typing(&mut batch, rows)), answer);
}

#[test]
fn an_illegal_return_is_explained_by_every_command() {
    let why = "White has just moved d7-d6 to close a mill, and may not go straight back";
    let nothing = tempfile::tempdir().unwrap();
    let run = |arguments: &[&str]| {
        let mut command = trilha(nothing.path(), arguments);
        command.args(["--rules", "morabaraba"]);
        command
    };
    let moves = "d7-d6xg4 c3-c4 d6-d7";
    assert!(failure(&mut run(&["query", SHUTTLE, "--moves", moves]), 2).contains(why));
    let record =
        Analysis::of(&format!("[Variant \"Morabaraba\"] [FEN \"{SHUTTLE}\"] {moves}"), nothing.path());
    assert!(failure(&mut record.run(""), 2).contains(why));
    let script = format!("position fen {SHUTTLE} moves {moves}\n");
    assert!(stdout(typing(&mut run(&["engine"]), script)).contains(why));
    let played =
        stdout(typing(&mut run(&["play", "--friend", "--position", SHUTTLE]), moves.replace(' ', "\n")));
    assert_in_order(&played, &["The ban on going straight back forbids d6-d7", why]);
}

#[test]
fn each_owed_removal_is_listed_once_with_its_best_sequel() {
    let ask = |arguments: &[&str]| json(query(&format!("{BOTH} --pieces 9"), arguments).arg("--json"));
    let owing = "W: a7 d7 g7 a4 a1 B: b6 d6 f6 f4 f2 w 0 0 xx";
    let answer = ask(&[owing, "--line"]);
    let moves = answer["moves"].as_array().unwrap();
    assert_eq!(moves.len(), 5, "{answer}");
    for first in moves {
        let taken = format!("{} ", &first["move"].as_str().unwrap()[1..]);
        let second = &ask(&[&owing.replace(&taken, "").replace("xx", "x")])["moves"][0];
        assert_eq!((&first["value"], &first["dtm"]), (&second["value"], &second["dtm"]), "{first}");
        assert!(first["reason"].as_str().unwrap().starts_with("then x"), "{first}");
    }
    let line: Vec<&str> = answer["line"]["moves"].as_array().unwrap().iter().flat_map(Json::as_str).collect();
    assert_eq!(ask(&[owing, "--moves", &line.join(" ")])["position"], answer["line"]["final"]);
}

fn engine(tables: &Path, flags: &str, script: &str) -> String {
    stdout(typing(&mut command(tables, &format!("engine {flags}")), script))
}

#[test]
fn the_engine_makes_several_removals_one_at_a_time() {
    let tables = solved(&format!("{BOTH} --pieces 9"));
    let after = |moves: &str, go: &str| {
        engine(&tables, BOTH, &format!("position fen {TWO_MILLS} moves {moves}\n{go}\n"))
    };
    assert!(after("b6-a7", "fen").contains(" w m r 5 0 5 0 2 0 "));
    assert!(after("b6-a7 xe5", "go").ends_with("bestmove xf4\n"));
    assert!(after("b6-a7", "go perft 1").ends_with("xe5: 1\nxf4: 1\nNodes searched: 1\n"));
    let turn: Json =
        serde_json::from_str(after("b6-a7", "go logical").splitn(4, ' ').last().unwrap()).unwrap();
    assert_eq!(
        (turn["full_turn_actions"].as_array().unwrap().len(), &turn["model_action"]),
        (2, &Json::Null)
    );
    assert_eq!(turn["resulting_side_to_move"], "black");
}

#[test]
fn the_engines_options_choose_the_rules_in_any_order() {
    let nothing = tempfile::tempdir().unwrap();
    let reply = |flags: &str, options: &[&str]| {
        let set =
            options.iter().map(|option| format!("setoption name {}\n", option.replacen(' ', " value ", 1)));
        engine(nothing.path(), flags, &format!("{}go\n", set.collect::<String>()))
    };
    let [ban, lasker] = ["RestrictRepeatedMillsFormation true", "MayMoveInPlacingPhase true"];
    assert!(reply("", &[ban, "MayRemoveMultiple true"]).contains("--return-ban sanmill --multiple-removals"));
    for (flags, options, clash) in [
        ("", &[ban, lasker][..], "place or move cannot have Sanmill's return ban"),
        ("", &[lasker, ban], "place or move cannot have Sanmill's return ban"),
        ("--safe-mills", &[ban], "safe mills cannot have Sanmill's return ban"),
        ("", &["TrilhaRules safe-mills=true unprotected-mills=true"], "cannot have unprotected mills"),
    ] {
        assert_in_order(&reply(flags, options), &[clash, clash, "bestmove none"]);
    }
    assert!(reply("", &[ban, lasker, "MayMoveInPlacingPhase false"]).contains("--return-ban sanmill"));
}

#[test]
fn a_person_names_several_removals_together_or_in_turn() {
    let nothing = tempfile::tempdir().unwrap();
    let play = |script: &str| {
        let mut command = command(nothing.path(), &format!("play --friend {BOTH} --position"));
        stdout(typing(command.arg(TWO_MILLS), script))
    };
    let parts = [
        "Several mills, and a piece for each! Remove one of e5 f4.",
        "Another mill! Remove one of e5.",
        "b6-a7xf4xd1 is illegal: d1 is in a mill",
        "Moves played: b6-a7xf4xe5",
    ];
    assert_in_order(&play("b6-a7\nf4\nd1\nxe5\n"), &parts);
    for script in ["b6-a7xf4xe5", "b6-a7\nxf4 xe5", "b6-a7xf4\ne5", "b6-a7\nb6-a7xf4xe5"] {
        assert!(play(script).contains("Moves played: b6-a7xf4xe5"), "{script}");
    }
}

#[test]
fn a_match_referees_the_rules_and_tells_them_to_our_engine() {
    let flags = "--men 5 --diagonals --no-flying --limit 12 --multiple-removals --safe-mills";
    let engine = format!("'{}' engine", env!("CARGO_BIN_EXE_trilha"));
    let mut contest =
        trilha(&solved(flags), &["match", &engine, "1", "--games", "6", "--seed", "1", "--json"]);
    let reply = json(contest.args(["--margin", "60000"]).args(flags.split(' ')));
    assert!(reply["games"].as_array().unwrap().iter().all(|game| game["termination"] == "normal"), "{reply}");
    assert_eq!(reply["players"][0]["accuracy"], 1.0, "{reply}");
}

#[test]
fn a_puzzle_states_its_ban_and_keeps_it_in_a_pack_for_sanmill() {
    let flags = "--return-ban sanmill --multiple-removals --no-flying --limit 10";
    let tables = solved(&format!("{flags} --pieces 9"));
    let start = "W.WWWW.B.....B....B...B. w 0 0 6 ban:d6-d7";
    let file = Analysis::of(start, &tables).file;
    let found = |format| stdout(command(&tables, &format!("puzzles {flags} {format}")).arg(file.path()));
    assert_in_order(&found(""), &["The ban on going straight back forbids d6-d7.", "1. b6-b4"]);
    let pack = trilha::read_games(found("--sanmill").as_bytes(), trilha::Rules::TRILHA).unwrap().remove(0);
    assert_eq!(pack.unwrap().game().positions()[0], Position::parse(start, rules_of(flags)).unwrap());
}
