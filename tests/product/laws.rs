//! The laws that verdicts obey: symmetry, and following from the moves at any clock.

use fastrand::Rng;
use trilha::{Colour, Depth, Ending, FullBoard, Move, Position, Rules, Solver, Tablebase, Value, Verdict};

use crate::counts::{Table, near_the_limit, random_position};
use crate::http::Server;
use crate::plain::Board;
use crate::tables::{rules_of, whole_game_tables};
use crate::teaching::small_game;

const SMALL_GAMES: [&str; 5] = [
    "--men 5",
    "--men 4 --diagonals --no-flying --limit 12",
    "--men 4 --limit none --depth dtm",
    "--men 4 --place-or-move --limit 12 --endgame-limit 7",
    "--men 3,5 --no-flying --blocked draw --limit 12",
];

/// Calls `check` so many times for every table of some small games.
fn for_each_table(times: usize, mut check: impl FnMut(&Tablebase, Table, &mut Rng)) {
    let mut random = Rng::with_seed(2);
    for flags in SMALL_GAMES {
        let tablebase = small_game(flags);
        for table in Table::all(tablebase.rules()).repeat(times) {
            check(&tablebase, table, &mut random);
        }
    }
}

#[test]
fn symmetries_and_colours_change_no_verdict() {
    let board = Board::new(false);
    for_each_table(100, |tablebase, table, random| {
        let probe = |pieces, turn| tablebase.probe(&table.position(tablebase.rules(), pieces, turn).unwrap());
        let pieces = table.random_pieces(random);
        let verdict = probe(pieces, Colour::White).unwrap();
        for image in (0..16).map(|symmetry| pieces.map(|mask| board.image(symmetry, mask))) {
            for turn in [Colour::White, Colour::Black] {
                assert_eq!(probe(image, turn).unwrap(), verdict, "{table} {image:?}");
            }
        }
    });
}

/// Which of a game's tables have distances to mate.
#[derive(Clone, Copy, PartialEq)]
enum Dtm {
    AllOrNone,
    /// Only those that it shares with another game.
    Shared,
}

/// Requires the verdict to be the best of those that the legal moves lead to, at whatever clock.
fn assert_follows_from_successors(tablebase: &Tablebase, position: Position, dtm: Dtm) {
    let verdict = tablebase.probe(&position).unwrap();
    assert_eq!(tablebase.value(&position).unwrap(), verdict.value, "{position:?}");
    if let Some(ending) = position.ending() {
        return assert_eq!(verdict.value, ending.value(), "{position:?}");
    }
    let reply = |played| (played, tablebase.probe(&position.play(played).unwrap()).unwrap());
    let mut replies: Vec<(Move, Verdict)> = position.legal_moves().into_iter().map(reply).collect();
    assert_eq!(replies.iter().map(|(_, reply)| -reply.value).max(), Some(verdict.value), "{position:?}");
    if verdict.value == Value::Draw {
        return;
    }

    replies.retain(|(_, reply)| -reply.value == verdict.value);
    let best = |distance: fn(&(Move, Verdict)) -> Option<u16>| {
        let plies = replies.iter().filter_map(distance).map(|plies| plies + 1);
        if verdict.value == Value::Win { plies.min() } else { plies.max() }
    };
    let dtz = best(|(played, reply)| {
        let resets_clock = played.from().is_none() || played.removes();
        if resets_clock { Some(0) } else { reply.dtz }
    });
    let has_dtz =
        Table::of(&position).in_hand() == 0 || position.rules().option("place-or-move").unwrap() == "true";
    assert_eq!(verdict.dtz, dtz.filter(|_| has_dtz), "{position:?}");
    if dtm == Dtm::AllOrNone || verdict.dtm.is_some() {
        assert_eq!(verdict.dtm, best(|(_, reply)| reply.dtm), "{position:?}");
    }
}

#[test]
fn a_verdict_follows_from_its_successors() {
    for_each_table(200, |tablebase, table, random| {
        let position = random_position(tablebase.rules(), table, random);
        assert_follows_from_successors(tablebase, position, Dtm::AllOrNone);
        assert_follows_from_successors(tablebase, near_the_limit(position, random), Dtm::AllOrNone);
    });
}

/// Every game that is wholly solved in the directory, as the server lists them.
fn whole_games() -> impl Iterator<Item = Tablebase> {
    let directory = whole_game_tables();
    let catalogue = Server::start(&directory, "").get("/api/rules").json(200);
    let rule_sets = catalogue["rule_sets"].as_array().unwrap().clone();
    rule_sets.into_iter().filter(|set| set["solved"] == "whole").map(move |set| {
        let parameters = set["parameters"].as_object().unwrap();
        let flag = |(name, value): (&String, &serde_json::Value)| {
            format!("--{} {} ", name.replace('_', "-"), value.as_str().unwrap())
        };
        let flags: String = parameters.iter().map(flag).collect();
        Tablebase::open(&directory, rules_of(&flags)).unwrap()
    })
}

fn dtm_of_whole_game(rules: Rules) -> Dtm {
    let to_solve = Solver::new(whole_game_tables(), rules).depth(Depth::Dtm).forecast();
    if to_solve.is_ok_and(|forecast| forecast.tables == 0) { Dtm::AllOrNone } else { Dtm::Shared }
}

#[test]
#[ignore = "needs a whole game in TRILHA_TABLES"]
fn whole_game_verdicts_follow_from_their_successors() {
    let mut random = Rng::with_seed(4);
    let mut covered = 0;
    for tablebase in whole_games() {
        let rules = tablebase.rules();
        let dtm = dtm_of_whole_game(rules);
        for table in Table::all(rules).repeat(20) {
            assert_follows_from_successors(&tablebase, random_position(rules, table, &mut random), dtm);
        }
        eprintln!("{rules}: 20 positions of each table");
        covered += 1;
    }
    assert!(covered > 0, "no whole game is solved in TRILHA_TABLES");
}

/// A last placement that closes no mill is the only move, and fills the board.
#[test]
#[ignore = "needs a whole game of twelve men in TRILHA_TABLES"]
fn whole_game_last_placements_obey_the_full_board_rule() {
    let mut random = Rng::with_seed(5);
    let mut covered = 0;
    for tablebase in whole_games().filter(|tablebase| tablebase.rules().option("men").unwrap() == "12") {
        let rules = tablebase.rules();
        let filler_gets = if rules.full_board() == FullBoard::Loss { Value::Win } else { Value::Draw };
        let dtm = dtm_of_whole_game(rules);
        let mut forced = 0;
        for table in ["11+1v12+0", "11+1v11+1", "10+2v11+1", "10+2v10+2"].map(Table::named).repeat(2000) {
            let position = random_position(rules, table, &mut random);
            assert_follows_from_successors(&tablebase, position, dtm);
            if let [only] = position.legal_moves()[..]
                && !only.removes()
            {
                assert_eq!(
                    position.play(only).unwrap().ending(),
                    Some(Ending::FullBoard(rules.full_board()))
                );
                assert_eq!(tablebase.value(&position).unwrap(), filler_gets, "{position:?}");
                forced += 1;
            }
        }
        assert!(forced > 500);
        eprintln!("{rules}: {forced} last placements that fill the board");
        covered += 1;
    }
    assert!(covered > 0, "no game of twelve men is solved in TRILHA_TABLES");
}
