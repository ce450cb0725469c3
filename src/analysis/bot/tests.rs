//! The bot's levels.

use std::collections::HashSet;

use super::*;
use crate::game::Rules;
use crate::solve::Solver;

fn solve(rules: Rules) -> (tempfile::TempDir, Tablebase) {
    let directory = tempfile::tempdir().unwrap();
    Solver::new(&directory, rules).run().unwrap();
    let tablebase = Tablebase::open(&directory, rules).unwrap();
    (directory, tablebase)
}

fn four_men() -> Rules {
    Rules::TRILHA.with_men(4).unwrap()
}

#[test]
fn every_level_varies_its_opening() {
    let (_directory, tablebase) = solve(four_men());
    let game = Game::new(Position::start(four_men()));
    for level in 1..=Bot::LEVELS {
        let opening = |seed| Bot::new(level, seed).unwrap().choose(&tablebase, &game).unwrap();
        assert!((0..40).map(opening).collect::<HashSet<_>>().len() >= 12, "level {level}");
    }
}

#[test]
fn levels_with_tables_err_only_beyond_their_horizon() {
    let (_directory, tablebase) = solve(four_men());
    let start = Position::parse("W.B...B...W......W..BB.W w 0 0", four_men()).unwrap();
    let mut chances = 0;
    for seed in 0..20 {
        let mut game = Game::new(start);
        let mut wanderer = AlphaBeta::new(0, seed);
        while let Some(next) = wanderer.choose(&game) {
            let ranking = tablebase.rank(&game).unwrap();
            let best = ranking.verdict;
            chances += usize::from(ranking.moves.iter().any(|ranked| ranked.verdict.value < best.value));
            for (level, horizon) in [(4, 8), (5, 14), (6, u16::MAX)] {
                let played = Bot::new(level, seed).unwrap().choose(&tablebase, &game).unwrap().unwrap();
                let chosen = ranking.moves.iter().find(|ranked| ranked.played == played).unwrap().verdict;
                let in_sight = |dtz: Option<u16>| dtz.is_some_and(|plies| plies <= horizon);
                if best.value == Value::Win && in_sight(best.dtz)
                    || chosen.value == Value::Loss && in_sight(chosen.dtz)
                {
                    assert_eq!(chosen.value, best.value, "level {level} plays {played} in {game:?}");
                }
            }
            game.play(next).unwrap();
        }
    }
    assert!(chances > 100);
}
