//! Derived tables against stored ones, batches against single look-ups, and files that change.

use std::fs;
use std::path::Path;

use tempfile::TempDir;

use super::Tablebase;
use super::prober::place_in;
use crate::error::{Error, Result};
use crate::game::{FullBoard, Position, Rules, Table, Value};
use crate::kernels::Kernel;
use crate::solve::Solver;
use crate::storage::tests::{make_derived, rules_with};
use crate::storage::{Store, Stream, greatest_depth, values};

fn solve(directory: &Path, rules: Rules) {
    Solver::new(directory, rules).depth(greatest_depth(rules)).run().unwrap();
}

fn solved(rules: Rules) -> (TempDir, Tablebase) {
    let directory = tempfile::tempdir().unwrap();
    solve(directory.path(), rules);
    let tablebase = Tablebase::open(&directory, rules).unwrap();
    (directory, tablebase)
}

/// So many of each table, with the clock running in some.
fn positions(rules: Rules, of_each_table: usize) -> Vec<Position> {
    let mut random = fastrand::Rng::with_seed(1);
    let draw = |table: Table| {
        let position = Position::random(rules, table, &mut random);
        let clock = if random.bool() { 0 } else { random.u16(1..=table.limit(rules).unwrap_or(9)) };
        position.with_clock(clock).unwrap_or(position)
    };
    Table::all(rules).repeat(of_each_table).into_iter().map(draw).collect()
}

fn derived_tables_answer_as_stored_ones(options: &str) {
    let rules = rules_with(options);
    let (directory, stored) = solved(rules);
    let positions = positions(rules, 150);
    let verdicts: Vec<_> = positions.iter().map(|position| stored.probe(position).unwrap()).collect();

    let mut tables = Table::all(rules);
    tables.retain(|table| table.plies_until_cyclic(rules) % 3 != 0);
    tables.iter().for_each(|&table| make_derived(stored.store(), table));
    let derived = Tablebase::open(&directory, rules).unwrap();
    let in_batches = derived.values(&positions);
    for ((position, verdict), in_batch) in positions.iter().zip(verdicts).zip(in_batches) {
        assert_eq!(derived.probe(position).unwrap(), verdict, "{position:?}");
        assert_eq!(in_batch.unwrap(), verdict.value, "{position:?}");
        assert_eq!(derived.is_won(position).unwrap(), verdict.value == Value::Win, "{position:?}");
        assert_eq!(derived.is_lost(position).unwrap(), verdict.value == Value::Loss, "{position:?}");
        let keeping =
            derived.move_values(position).map(Result::unwrap).filter(|&(_, value)| value == verdict.value);
        let found = derived.moves_worth(position, verdict.value).map(Result::unwrap);
        assert!(found.eq(keeping.map(|(played, _)| played)), "{position:?}");
    }
}

#[test]
fn derived_tables_give_the_stored_values_and_distances() {
    derived_tables_answer_as_stored_ones("men=4 limit=none");
}

#[test]
fn derived_tables_at_odds_give_the_stored_values_and_distances() {
    derived_tables_answer_as_stored_ones("men=3,5 limit=none flying=false");
    derived_tables_answer_as_stored_ones("men=5,3 limit=1");
}

#[test]
fn the_fast_reading_agrees_with_the_plain_one_on_every_kernel() {
    let rules = rules_with("men=4 limit=9");
    let (_directory, mut tablebase) = solved(rules);
    let store = tablebase.store().clone();
    let mut random = fastrand::Rng::with_seed(2);
    for table in Table::all(rules) {
        let file = store.require(table, Stream::Values).unwrap();
        let positions: Vec<_> = (0..3000).map(|_| Position::random(rules, table, &mut random)).collect();
        let plain = positions.iter().map(|position| values::get(&file, place_in(&file, position)).unwrap());
        let plain: Vec<Value> = plain.collect();
        for kernel in Kernel::available() {
            tablebase.kernel = kernel;
            assert!(tablebase.values(&positions).collect::<Result<Vec<_>>>().unwrap() == plain, "{table}");
        }
    }
}

#[test]
fn batches_and_moves_have_the_values_of_single_look_ups() {
    let rules = rules_with("men=3 limit=6");
    let (_directory, tablebase) = solved(rules);
    let positions = positions(rules, 100);
    for (position, value) in positions.iter().zip(tablebase.values(&positions)) {
        assert_eq!(value.unwrap(), tablebase.probe(position).unwrap().value, "{position:?}");
        let mut moves: Vec<_> = tablebase.move_values(position).map(Result::unwrap).collect();
        moves.sort();
        let singly = |played| (played, -tablebase.value(&position.play(played).unwrap()).unwrap());
        assert_eq!(moves, Vec::from_iter(position.legal_moves().into_iter().map(singly)), "{position:?}");
    }
}

#[test]
fn a_position_without_an_answer_spoils_no_other_in_its_batch() {
    let rules = rules_with("men=3");
    let (directory, _) = solved(rules);
    let tablebase = Tablebase::open(&directory, Rules::TRILHA).unwrap();
    let won = Position::parse("W: a4 d2 d1 B: c5 f4 d3 w", Rules::TRILHA).unwrap();
    let unsolved = Position::start(Rules::TRILHA);
    let foreign = won.with_rules(Rules::CLASSIC).unwrap();
    let answers = |positions: &[Position]| tablebase.values(positions).collect::<Vec<_>>();
    let some_unsolved = answers(&[won, unsolved, won]);
    assert!(matches!(some_unsolved[..], [Ok(Value::Win), Err(Error::Missing(_)), Ok(Value::Win)]));
    assert!(matches!(answers(&[foreign, won])[..], [Err(Error::Invalid(_)), Ok(Value::Win)]));
}

#[test]
fn rules_that_cannot_matter_to_a_position_do_not_keep_it_from_its_answer() {
    let (directory, _) = solved(rules_with("men=3"));
    let tablebase = Tablebase::open(&directory, Rules::TRILHA).unwrap();
    let under = |rules| Position::parse("W: a7 d7 g4 B: c5 f4 d3 w", rules).unwrap();
    let ours = under(Rules::TRILHA);
    let full_board_loses = Rules::TRILHA.with_full_board(FullBoard::Loss);
    for rules in [full_board_loses, rules_with("men=12 place-or-move=true"), rules_with("blocked=draw")] {
        assert_eq!(tablebase.probe(&under(rules)).unwrap(), tablebase.probe(&ours).unwrap());
        let moves = |position| tablebase.move_values(&position).map(Result::unwrap).collect::<Vec<_>>();
        assert_eq!(moves(under(rules)), moves(ours));
    }
    for options in ["limit=49", "endgame-limit=10", "flying=false", "diagonals=true"] {
        assert!(matches!(tablebase.value(&under(rules_with(options))), Err(Error::Invalid(_))), "{options}");
    }
}

/// Puts a file in another's place as a solve does, which leaves any mapping of the old one as it is.
fn replace(path: &Path, bytes: &[u8]) {
    let draft = path.with_extension("draft");
    fs::write(&draft, bytes).unwrap();
    fs::rename(&draft, path).unwrap();
}

#[test]
fn an_open_tablebase_answers_after_each_repair() {
    let rules = rules_with("men=3 limit=none");
    let (directory, right) = solved(rules);
    let positions = positions(rules, 300);
    let verdicts = |tablebase: &Tablebase| -> Result<Vec<_>> {
        positions.iter().map(|position| tablebase.probe(position)).collect()
    };
    let expected = verdicts(&right).unwrap();

    let paths = Stream::ALL.map(|stream| right.store().path(Table::SMALLEST, stream));
    let sound = paths.clone().map(|path| fs::read(path).unwrap());
    for (path, sound) in paths.iter().zip(&sound) {
        let mut damaged = sound.clone();
        damaged[sound.len() / 2..].fill(0x55);
        replace(path, &damaged);
    }
    let tablebase = Tablebase::open(&directory, rules).unwrap();
    for _ in &paths {
        let Err(Error::Damaged(damage)) = verdicts(&tablebase) else { panic!("damage is swallowed") };
        let path = damage.path;
        replace(&path, &sound[paths.iter().position(|listed| *listed == path).unwrap()]);
    }
    assert!(verdicts(&tablebase).unwrap() == expected);
}

#[test]
fn a_finished_game_needs_no_table_but_hides_no_damage() {
    let directory = tempfile::tempdir().unwrap();
    let rules = rules_with("men=3 limit=none");
    let lost = Position::parse("W: a4 d2 B: c5 f4 d3 w", rules).unwrap();
    let probe = || Tablebase::open(&directory, rules).unwrap().probe(&lost);
    assert_eq!(probe().unwrap().dtm, None);
    solve(directory.path(), rules);
    assert_eq!(probe().unwrap().dtm, Some(0));
    replace(&Store::new(directory.path(), rules).path(Table::SMALLEST, Stream::Dtm), b"");
    assert!(matches!(probe(), Err(Error::Damaged(_))));
}
