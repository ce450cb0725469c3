//! The laws that every ranking obeys, on positions from random games.

use std::collections::HashSet;

use trilha::{Game, Position, Rules, Value};

use crate::support::{json, solved, trilha};
use crate::teaching::{SMALL_GAMES, moves_in, small_game};

/// Positions with their clocks, from games of random moves.
fn positions(rules: Rules, count: usize) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(3);
    let next = |position: &Position| {
        let played = random.choice(position.legal_moves());
        Some(played.map_or(Position::start(rules), |played| position.play(played).unwrap()))
    };
    std::iter::successors(Some(Position::start(rules)), next).step_by(3).take(count).collect()
}

#[test]
fn every_legal_move_is_ranked_and_the_first_has_the_positions_verdict() {
    for tablebase in ["--men 4", "--men 4 --limit 6", "--men 4 --limit none --depth dtm"].map(small_game) {
        for position in positions(tablebase.rules(), 150) {
            let game = Game::new(position);
            let ranking = tablebase.rank(&game).unwrap();
            let probed = tablebase.probe(&position).unwrap();
            assert_eq!(
                (ranking.verdict.value, ranking.verdict.dtz),
                (probed.value, probed.dtz),
                "{position}"
            );
            assert!(probed.dtm.is_none() || probed.dtm == ranking.verdict.dtm, "{position}");
            let mut played: Vec<_> = ranking.moves.iter().map(|ranked| ranked.played).collect();
            played.sort_unstable();
            assert_eq!(played, position.legal_moves(), "{position}");

            let merit = |verdict: trilha::Verdict| {
                let beyond_any_end = 1000 + i32::from(verdict.dtz.unwrap_or(0));
                let plies = verdict.dtm.map_or(beyond_any_end, i32::from);
                (verdict.value, if verdict.value == Value::Win { -plies } else { plies })
            };
            let merits: Vec<_> = ranking.moves.iter().map(|ranked| merit(ranked.verdict)).collect();
            assert!(merits.iter().rev().is_sorted(), "{position}");
            assert!(merits.first().is_none_or(|&best| best == merit(ranking.verdict)), "{position}");
        }
    }
}

#[test]
fn without_dtm_tables_every_end_within_five_plies_has_its_dtm() {
    let plain = small_game("--men 4 --limit none");
    let exact = small_game("--men 4 --limit none --depth dtm");
    let mut lengths = HashSet::new();
    for game in positions(plain.rules(), 1500).into_iter().map(Game::new) {
        let by_tables = exact.rank(&game).unwrap().moves;
        let dtm_of = |played| by_tables.iter().find(|ranked| ranked.played == played).unwrap().verdict.dtm;
        for ranked in plain.rank(&game).unwrap().moves {
            let dtm = dtm_of(ranked.played);
            if ranked.verdict.dtm.is_some() || dtm <= Some(5) {
                assert_eq!(ranked.verdict.dtm, dtm, "{} in {game:?}", ranked.played);
                lengths.extend(dtm);
            }
        }
    }
    assert!((1..=5).all(|plies| lengths.contains(&plies)), "{lengths:?}");
}

#[test]
fn under_all_rules_traps_name_the_losing_replies_and_a_line_reaches_the_value() {
    let mut traps_seen = 0;
    for flags in SMALL_GAMES {
        let tablebase = small_game(flags);
        for position in
            positions(tablebase.rules(), 6).into_iter().filter(|position| position.ending().is_none())
        {
            let mut query = trilha(&solved(flags), &["query", "--json", "--line", "--no-solve"]);
            let answer = json(query.args(flags.split(' ')).arg(position.to_string()));
            for ranked in
                answer["moves"].as_array().unwrap().iter().filter(|ranked| !ranked["traps"].is_null())
            {
                let next = position.play(ranked["move"].as_str().unwrap().parse().unwrap()).unwrap();
                let replies = tablebase.move_values(&next).map(Result::unwrap);
                let losing: HashSet<_> =
                    replies.filter(|reply| reply.1 == Value::Loss).map(|reply| reply.0).collect();
                assert_eq!(
                    moves_in(&ranked["traps"]).into_iter().collect::<HashSet<_>>(),
                    losing,
                    "{position}"
                );
                assert_eq!(ranked["losing_replies"], losing.len());
                assert_eq!(ranked["replies"], next.legal_moves().len());
                traps_seen += losing.len();
            }

            let mut game = Game::new(position);
            moves_in(&answer["line"]["moves"]).into_iter().for_each(|played| game.play(played).unwrap());
            let result = game.ending().unwrap().value();
            let result = if game.position().turn() == position.turn() { result } else { -result };
            assert_eq!(answer["value"], result.to_string(), "{flags}: {position}");
        }
    }
    assert!(traps_seen > 0);
}

#[test]
fn without_dtm_the_first_move_while_placing_is_nearer_to_dtms_than_reading_order_is() {
    let plain = small_game("--men 3");
    let exact = small_game("--men 3 --limit none --depth dtm");
    let mut lost_by_ranking = 0;
    let mut lost_by_reading_order = 0;
    for position in
        positions(plain.rules(), 1000).into_iter().filter(|position| position.in_hand(position.turn()) > 0)
    {
        let best = exact.rank(&Game::new(position.with_rules(exact.rules()).unwrap())).unwrap();
        let Some(dtm) = best.verdict.dtm.filter(|&plies| plies > 0) else { continue };
        let as_good = || best.moves.iter().filter(|ranked| ranked.verdict.value == best.verdict.value);
        let lost = |ranked: &trilha::RankedMove| u32::from(ranked.verdict.dtm.unwrap().abs_diff(dtm));
        let first = plain.rank(&Game::new(position)).unwrap().moves[0].played;
        lost_by_ranking += as_good().find(|ranked| ranked.played == first).map_or(0, lost);
        lost_by_reading_order += as_good().min_by_key(|ranked| ranked.played).map_or(0, lost);
    }
    assert!(lost_by_ranking < lost_by_reading_order, "{lost_by_ranking} against {lost_by_reading_order}");
}
