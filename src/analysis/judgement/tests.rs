//! The search for repetitions against a search that plays the game out move by move.

use super::*;
use crate::game::{Colour, Depth, Move, Rules, Table};
use crate::solve::Solver;

/// As far as the plain search can look in a moment.
const HORIZON: u16 = 9;

/// Whether `winner` can force a win, or for DTZ a removal that keeps it, within `plies`.
/// The tables serve only to stop where the win would be too slow even with no history.
fn can_force(tablebase: &Tablebase, game: &mut Game, winner: Colour, metric: Metric, plies: u16) -> bool {
    let position = game.position();
    let winning = if position.turn() == winner { Value::Win } else { Value::Loss };
    if let Some(ending) = game.ending() {
        return ending.value() == winning;
    }
    let verdict = tablebase.probe(&position).unwrap();
    let distance = if metric == Metric::Dtz { verdict.dtz } else { verdict.dtm };
    if verdict.value != winning {
        return false;
    }
    if game.moves().last().is_some_and(|last| last.resets_clock()) {
        return metric == Metric::Dtz || distance.unwrap() <= plies;
    }
    if distance.unwrap() > plies {
        return false;
    }
    // Trying the likeliest move first changes no result.
    let mut moves = position.legal_moves();
    moves.sort_by_cached_key(|&played| {
        let next = tablebase.probe(&position.play_unchecked(played)).unwrap();
        let plies = i32::from(next.dtz.unwrap_or(0));
        if position.turn() == winner { plies } else { -plies }
    });
    let keeps_the_win = |played| {
        game.play(played).unwrap();
        let forced = can_force(tablebase, game, winner, metric, plies - 1);
        game.undo();
        forced
    };
    let mut moves = moves.into_iter();
    if position.turn() == winner { moves.any(keeps_the_win) } else { moves.all(keeps_the_win) }
}

/// Games without a removal in which both sides dither on the way to a short win.
fn dithering_games(tablebase: &Tablebase, table: Table, count: usize) -> Vec<Game> {
    let mut random = fastrand::Rng::with_seed(7);
    let mut games = Vec::new();
    while games.len() < count {
        let mut game = Game::new(Position::random(tablebase.rules(), table, &mut random));
        let dtz =
            |position: &Position| tablebase.probe(position).unwrap().dtz.filter(|dtz| (1..=7).contains(dtz));
        while dtz(&game.position()).is_some() && game.ending().is_none() && game.moves().len() < 12 {
            if History::of(&game).seen_twice().len() > 0 {
                games.push(game.clone());
            }
            let position = game.position();
            let promise = |played: &Move| {
                let next = position.play_unchecked(*played);
                let takes_back = game
                    .moves()
                    .iter()
                    .any(|own| own.from() == Some(played.to()) && Some(own.to()) == played.from());
                let repeats = game.occurrences(next).count() == 1;
                dtz(&next)
                    .map_or(0, |_| 1 + 3 * u32::from(takes_back) + 2 * u32::from(repeats) + random.u32(..6))
            };
            let Some(played) = position.moves().filter(|played| !played.resets_clock()).max_by_key(promise)
            else {
                break;
            };
            game.play(played).unwrap();
        }
    }
    games
}

fn solve(rules: Rules, depth: Depth) -> (tempfile::TempDir, Tablebase) {
    let directory = tempfile::tempdir().unwrap();
    let solver = Solver::new(directory.path(), rules).depth(depth);
    if rules.place_or_move() { solver } else { solver.pieces(7) }.run().unwrap();
    let tablebase = Tablebase::open(directory.path(), rules).unwrap();
    (directory, tablebase)
}

#[test]
fn history_is_judged_as_a_plain_search_judges_it() {
    let sliding = Rules::CLASSIC.with_flying(false);
    let lasker = Rules::LASKER.with_men(3).unwrap().with_flying(false);
    let mut remarks = Vec::new();
    for (rules, table, depth) in [
        (sliding, Table::sliding(4, 3), Depth::Dtm),
        (sliding.with_limit(Some(14)).unwrap(), Table::sliding(4, 3), Depth::Dtz),
        (sliding.with_diagonals(true).with_limit(Some(50)).unwrap(), Table::sliding(3, 3), Depth::Dtz),
        (Rules::TRILHA.with_limit(Some(14)).unwrap(), Table::sliding(3, 3), Depth::Dtz),
        (sliding.with_option("safe-mills", "true").unwrap(), Table::sliding(4, 3), Depth::Dtm),
        (lasker, "2+1v3+0".parse().unwrap(), Depth::Dtz),
    ] {
        let (_directory, tablebase) = solve(rules, depth);
        for mut game in dithering_games(&tablebase, table, if rules.flying() { 60 } else { 300 }) {
            let position = game.position();
            let plain = tablebase.probe(&position).unwrap();
            let winner = plain.value.winner(position.turn()).unwrap();
            let Judgement { verdict, remark, .. } = judge(&tablebase, &game).unwrap();
            assert!([plain.value, Value::Draw].contains(&verdict.value), "{game:?}");
            for (metric, found, least) in
                [(Metric::Dtz, verdict.dtz, plain.dtz), (Metric::Dtm, verdict.dtm, plain.dtm)]
            {
                let Some(least) = least else { continue };
                let horizon = found.unwrap_or(HORIZON).min(HORIZON);
                let quickest =
                    (least..=horizon).find(|&plies| can_force(&tablebase, &mut game, winner, metric, plies));
                assert_eq!(found.filter(|&plies| plies <= HORIZON), quickest, "{game:?}");
            }
            let ranking = tablebase.rank(&game).unwrap();
            let best = ranking.moves[0].verdict;
            assert_eq!((best.value, ranking.unknown), (verdict.value, Vec::new()), "{game:?}");
            match verdict.dtm {
                Some(_) => assert_eq!(best.dtm, verdict.dtm, "{game:?}"),
                None => assert!(ranking.moves.iter().any(|ranked| ranked.verdict.dtz == verdict.dtz)),
            }
            remarks.extend(remark);
        }
    }
    assert!(remarks.contains(&Remark::Detour));
    assert!(remarks.iter().any(|remark| matches!(remark, Remark::DrawnByRepetition(_))));
}

#[test]
fn values_alone_give_the_exact_value_or_none() {
    let rules = Rules::CLASSIC.with_flying(false);
    let (_with, tablebase) = solve(rules, Depth::Dtz);
    let (_without, values_only) = solve(rules, Depth::None);
    let mut corrected = 0;
    for game in dithering_games(&tablebase, Table::sliding(4, 3), 200) {
        let Some(found) = unless_unknown(judge(&values_only, &game)).unwrap() else { continue };
        assert_eq!(found.verdict.value, judge(&tablebase, &game).unwrap().verdict.value, "{game:?}");
        corrected += usize::from(found.verdict.value != tablebase.value(&game.position()).unwrap());
    }
    assert!(corrected > 0);
}

#[test]
fn symmetric_positions_have_the_same_traps() {
    let (_directory, tablebase) = solve(Rules::TRILHA, Depth::Dtz);
    let traps = |position| {
        let choices =
            crate::analysis::ranking::assess::<Move>(&tablebase, &Game::new(position)).unwrap().choices;
        choices.iter().filter_map(|choice| choice.traps.as_ref()).map(|traps| traps.score).collect::<Vec<_>>()
    };
    let mut random = fastrand::Rng::with_seed(5);
    let mut scores_seen = 0;
    for symmetry in 1..16 {
        let position = Position::random(Rules::TRILHA, Table::sliding(3, 4), &mut random);
        assert_eq!(traps(position), traps(position.transformed(symmetry)), "{position}");
        scores_seen += traps(position).iter().filter(|&&score| score > 0).count();
    }
    assert!(scores_seen > 0);
}
