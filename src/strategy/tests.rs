//! Each fast part against a plain one, and the proof against strategies that must fail it.

use std::collections::HashSet;

use super::arrangement::SPOKES;
use super::make::{make, prove};
use super::order::{COUNTS, GRADES, counts, step_in};
use super::ribbon::{Question, Ribbon};
use super::section::CLOSED;
use super::*;
use crate::analysis::Bot;
use crate::error::Error;
use crate::game::Value;
use crate::game::board::{self, ALL, bits};
use crate::probe::Tablebase;
use crate::solve::Solver;
use crate::stop::Stop;

/// A file of format version 1, which every release must read. Never make it again.
const FIXTURE: &[u8] = include_bytes!("../../tests/fixtures/four-men.strategy");

/// The least images in which that strategy can be to move.
const FIXTURE_POSITIONS: u64 = 1_167_942;

fn proof(strategy: &Strategy) -> Result<u64> {
    prove(strategy, &Stop::default(), &mut |_| ())
}

/// Some positions of every table of the nine men's game.
fn positions(rules: Rules) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(1);
    Table::all(rules)
        .repeat(20)
        .into_iter()
        .map(|table| Position::random(rules, table, &mut random))
        .collect()
}

#[test]
fn the_least_image_is_the_least_of_the_sixteen() {
    for position in positions(Rules::CLASSIC) {
        let arrangement = Arrangement::of(&position, Colour::White);
        assert_eq!(arrangement.least(), arrangement.transformed(arrangement.symmetry_to_least()));
    }
}

#[test]
fn the_moves_of_both_sides_are_those_of_the_rules() {
    for position in [Rules::CLASSIC, Rules::CLASSIC.with_flying(false)].into_iter().flat_map(positions) {
        let step = step_in(position.table(), position.rules());
        for us in Colour::BOTH {
            let after = |played| Arrangement::of(&position.play(played).unwrap(), us);
            let mut expected: Vec<Arrangement> = position.legal_moves_iter().map(after).collect();
            let mut found = Vec::new();
            if us == position.turn() {
                Arrangement::of(&position, us).after_our_moves(step, |next| found.push(next));
            } else {
                Arrangement::of(&position, us).after_their_moves(step, |next| found.push(next));
            }
            expected.sort();
            found.sort();
            assert_eq!(found, expected, "{position:?}");
        }
    }
}

/// The counts as `docs/strategy.md` words them, a point at a time.
fn plain_counts(lines: &[u32], pieces: u32, enemies: u32, goes_anywhere: bool) -> [u32; COUNTS] {
    let next_to = |point: u32| board::neighbours(point, SPOKES);
    let those = |set: u32, test: &dyn Fn(u32) -> bool| -> u32 {
        bits(set).map(|bit| 1 << bit).filter(|&point| test(point)).sum()
    };
    let is_fed = |point: u32, feeders: u32| {
        lines.iter().any(|line| line & !pieces == point && next_to(point) & !line & feeders != 0)
    };
    let empty = ALL & !(pieces | enemies);
    let room = those(empty, &|point| next_to(point) & pieces != 0);
    let mills = lines.iter().filter(|&line| line & !pieces == 0).fold(0, |all, line| all | line);
    let threats = those(empty, &|point| is_fed(point, if goes_anywhere { ALL } else { pieces }));
    let unguarded = those(threats, &|point| next_to(point) & enemies == 0);
    [
        pieces,
        those(pieces, &|point| next_to(point).count_ones() >= 3),
        those(pieces, &|point| next_to(point).count_ones() == 4),
        those(pieces, &|point| next_to(point) & empty != 0),
        room,
        mills,
        those(mills, &|point| next_to(point) & enemies != 0),
        those(empty, &|point| is_fed(point, ALL)),
        those(enemies, &|point| is_fed(point, ALL)),
        threats,
        unguarded.min(1),
        those(empty & !threats, &|point| is_fed(point, room)),
        those(empty, &|point| is_fed(point, mills)),
    ]
    .map(u32::count_ones)
}

#[test]
fn the_counts_are_those_of_the_specification() {
    let lines: Vec<u32> =
        board::subsets(ALL, 3).filter(|&three| board::in_mills(three, SPOKES) != 0).collect();
    for position in positions(Rules::CLASSIC) {
        let [pieces, enemies] = position.pieces();
        for goes_anywhere in [false, true] {
            let expected = plain_counts(&lines, pieces, enemies, goes_anywhere);
            assert_eq!(counts(pieces, enemies, goes_anywhere), expected, "{position}");
        }
    }
}

#[test]
fn a_ribbon_gives_every_answer_back_for_little_more_than_a_bit() {
    let mut random = fastrand::Rng::with_seed(1);
    let bytes = |ribbon: &Ribbon| bincode::encode_to_vec(ribbon, bincode::config::legacy()).unwrap();
    for count in [0, 1, 127, 128, 129, 1000, 50_000] {
        let question =
            |index: u32| Question::new(Arrangement::new(index / 30, index % 10), (index / 10 % 3) as u8);
        let mut answers: Vec<_> = (0..count).map(|index| (question(index), random.bool())).collect();
        let ribbon = Ribbon::new(answers.clone());
        assert!(answers.iter().all(|&(question, answer)| ribbon.answer(question) == answer));
        assert!(bytes(&ribbon).len() <= 32 + answers.len() / 8 * 107 / 100, "{count}");
        random.shuffle(&mut answers);
        assert_eq!(bytes(&Ribbon::new(answers)), bytes(&ribbon));
    }
}

/// The proof again with a hash set and the rules' own moves, for one colour or both.
fn plain_proof(strategy: &Strategy) -> u64 {
    let mut met = HashSet::new();
    let start = Position::start(strategy.rules);
    let mut waiting = vec![(start, Colour::White), (start, Colour::Black)];
    while let Some((position, us)) = waiting.pop() {
        let successors: Vec<Position> = if position.turn() == us {
            let symmetry = Arrangement::of(&position, us).symmetry_to_least();
            let least = position.transformed(symmetry);
            vec![least.successor(strategy.move_in(&least).expect("the strategy has not lost"))]
        } else {
            position.legal_moves_iter().map(|played| position.successor(played)).collect()
        };
        let key = |next: &Position| (next.turn() == us, next.table(), Arrangement::of(next, us).least());
        waiting.extend(successors.into_iter().filter(|next| met.insert(key(next))).map(|next| (next, us)));
    }
    // The empty board is no successor.
    1 + met.iter().filter(|(is_our_turn, ..)| *is_our_turn).count() as u64
}

#[test]
fn the_first_format_still_never_loses_and_the_proof_meets_all_that_a_plain_one_does() {
    let strategy = Strategy::new(FIXTURE).unwrap();
    assert_eq!(strategy.rules(), Rules::CLASSIC.with_men(4).unwrap());
    assert_eq!(proof(&strategy).unwrap(), FIXTURE_POSITIONS);
    assert_eq!(plain_proof(&strategy), FIXTURE_POSITIONS);
}

/// The file of a strategy whose contents have been changed, with a checksum to match.
fn spoilt(bytes: &[u8], spoil: impl Fn(&mut Contents)) -> Result<Strategy> {
    let mut contents = Contents::from_bytes(bytes).unwrap();
    spoil(&mut contents);
    Strategy::new(&contents.to_bytes())
}

#[test]
fn a_strategy_that_forgets_the_departures_of_one_table_fails_the_proof() {
    for table in ["4v3", "3v3"] {
        let key = file::key_of(table.parse().unwrap());
        let forget = |contents: &mut Contents| {
            contents.sections.get_mut(&key).unwrap().sieve.depths = [CLOSED; GRADES]
        };
        let failure = proof(&spoilt(FIXTURE, forget).unwrap()).unwrap_err();
        assert!(
            ["strategy-loses", "senseless-strategy"].contains(&failure.code().as_str()),
            "{table}: {failure}"
        );
    }
}

#[test]
fn a_strategy_that_can_be_blocked_fails_the_proof() {
    const ROOM: usize = 4;
    let seek_corners = |contents: &mut Contents| {
        let section = contents.sections.get_mut(&[4, 4, 0, 0]).unwrap();
        section.weights.ours = [0; COUNTS];
        section.weights.theirs = [0; COUNTS];
        section.weights.ours[ROOM] = -1;
    };
    let strategy = spoilt(FIXTURE, seek_corners).unwrap();
    let failure = proof(&strategy).unwrap_err().to_string();
    let lost = failure.strip_prefix("the strategy can be led to the lost position ").expect(&failure);
    let lost = Position::parse(lost, strategy.rules).unwrap();
    assert_eq!((lost.table(), lost.legal_moves().len()), (Table::sliding(4, 4), 0));
}

#[test]
fn a_strategy_without_flying_is_made_and_proved_unless_it_is_stopped() {
    let directory = tempfile::tempdir().unwrap();
    let rules = Rules::CLASSIC.with_men(3).unwrap().with_flying(false);
    Solver::new(&directory, rules).run().unwrap();
    let tablebase = Tablebase::open(&directory, rules).unwrap();
    let stop = Stop::default();
    let strategy = Strategy::new(&make(&tablebase, &stop, &mut |_| ()).unwrap()).unwrap();
    assert_eq!(proof(&strategy).unwrap(), plain_proof(&strategy));

    stop.request();
    assert!(matches!(make(&tablebase, &stop, &mut |_| ()), Err(Error::Interrupted)));
    assert!(matches!(prove(&strategy, &stop, &mut |_| ()), Err(Error::Interrupted)));
}

#[test]
fn a_file_that_makes_no_sense_behind_its_checksum_never_panics() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut refused = 0;
    for _ in 0..2000 {
        let mut bytes = FIXTURE[..FIXTURE.len() - 4].to_vec();
        // The first sections are small, so most of these bytes are counts, weights and lengths.
        bytes[random.usize(8..1500)] = random.u8(..);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        let opening = Strategy::new(&bytes).and_then(|strategy| {
            let first = strategy.choose(&[])?;
            strategy.choose(&[first])
        });
        refused += usize::from(opening.is_err());
    }
    assert!((100..1900).contains(&refused), "{refused}");
}

#[test]
#[ignore = "needs classic in TRILHA_TABLES, and its strategy in TRILHA_STRATEGY"]
fn whole_game_against_the_bots() {
    const GAMES: u64 = 200;
    let strategy = Strategy::new(&std::fs::read(std::env::var("TRILHA_STRATEGY").unwrap()).unwrap()).unwrap();
    let tablebase = Tablebase::open(std::env::var("TRILHA_TABLES").unwrap(), strategy.rules).unwrap();
    for level in 1..=Bot::LEVELS {
        let play = |seed: u64| {
            let us = Colour::BOTH[seed as usize % 2];
            let mut bot = Bot::new(level, seed).unwrap();
            let mut game = Game::new(Position::start(strategy.rules));
            while game.ending().is_none() {
                let played = if game.position().turn() == us {
                    strategy.move_in(&game.position()).unwrap()
                } else {
                    bot.choose(&tablebase, &game).unwrap().unwrap()
                };
                game.play(played).unwrap();
            }
            let for_mover = game.ending().unwrap().value();
            if game.position().turn() == us { for_mover } else { -for_mover }
        };
        let results = crate::parallel::map(0..GAMES, play);
        let [won, drawn, lost] = [Value::Win, Value::Draw, Value::Loss]
            .map(|value| results.iter().filter(|&&result| result == value).count());
        println!("level {level}: {won} won, {drawn} drawn, {lost} lost");
        assert_eq!(lost, 0);
        assert!(level > 1 || 10 * won >= 9 * results.len());
    }
}
