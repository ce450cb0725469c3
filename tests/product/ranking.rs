//! The laws that every ranking obeys, on positions from random games.

use trilha::{Game, Position, Rules, Tablebase, Value};

use crate::support::solved;

/// Positions with their clocks, from games of random moves.
fn positions(rules: Rules, count: usize) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(3);
    let next = |position: &Position| {
        let played = random.choice(position.legal_moves());
        Some(played.map_or(Position::start(rules), |played| position.play(played).unwrap()))
    };
    std::iter::successors(Some(Position::start(rules)), next).step_by(3).take(count).collect()
}

fn four_men() -> [Tablebase; 3] {
    let rules = Rules::TRILHA.with_men(4).unwrap();
    [
        ("--men 4", rules),
        ("--men 4 --limit 6", rules.with_limit(Some(6)).unwrap()),
        ("--men 4 --limit none --depth dtm", rules.with_limit(None).unwrap()),
    ]
    .map(|(flags, rules)| Tablebase::open(solved(flags), rules).unwrap())
}

#[test]
fn every_legal_move_is_ranked_and_the_first_has_the_positions_verdict() {
    for tablebase in four_men() {
        for position in positions(tablebase.rules(), 150) {
            let game = Game::new(position);
            let ranking = tablebase.rank(&game).unwrap();
            assert_eq!(ranking.verdict, tablebase.probe(&position).unwrap(), "{position}");
            let mut played: Vec<_> = ranking.moves.iter().map(|ranked| ranked.played).collect();
            played.sort_unstable();
            assert_eq!(played, position.legal_moves(), "{position}");

            let merit = |verdict: trilha::Verdict| {
                let plies = i32::from(verdict.dtm.or(verdict.dtz).unwrap_or(0));
                (verdict.value, if verdict.value == Value::Win { -plies } else { plies })
            };
            let merits: Vec<_> = ranking.moves.iter().map(|ranked| merit(ranked.verdict)).collect();
            assert!(merits.iter().rev().is_sorted(), "{position}");
            assert!(merits.first().is_none_or(|&best| best == merit(ranking.verdict)), "{position}");
        }
    }
}
