//! Tables with one wrong entry under valid checksums and fingerprints, which only a deep check finds.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::{DeepCheck, DeepReport, ProofRecord, Sample, Wrong};
use crate::error::Error;
use crate::game::{Depth, FullBoard, Position, Rules, Table, Value, Verdict};
use crate::kernels::Kernel;
use crate::probe::Tablebase;
use crate::solve::{Solver, WholeTable};
use crate::stop::Stop;
use crate::storage::tests::{make_derived, rules_with, write_table};
use crate::storage::{Longest, Statistics, Store, Stream, check_files};

type Forgery = fn(Verdict) -> Verdict;

const SLIDING: Table = Table::sliding(3, 3);
const PLACING: Table = Table { mover: 2, opponent: 3, mover_hand: 1, opponent_hand: 0 };

/// A small game, under rules that have no published fingerprints to give a forgery away.
struct Forger {
    store: Store,
    depth: Depth,
    _directory: tempfile::TempDir,
}

impl Forger {
    /// Three men, who fly if there is a limit and otherwise slide.
    fn new(limit: Option<u16>, depth: Depth) -> Forger {
        Forger::of(
            Rules::TRILHA.with_men(3).unwrap().with_flying(limit.is_some()).with_limit(limit).unwrap(),
            depth,
        )
    }

    fn of(rules: Rules, depth: Depth) -> Forger {
        let directory = tempfile::tempdir().unwrap();
        Solver::new(&directory, rules).depth(depth).run().unwrap();
        Forger { store: Store::new(directory.path(), rules), depth, _directory: directory }
    }

    fn truth(&self, table: Table) -> Vec<([u32; 2], Verdict)> {
        let whole = WholeTable::load(&self.store, table, self.depth).unwrap();
        let mut truth = Vec::new();
        (0..whole.parts())
            .for_each(|part| whole.for_each_class(part, |pieces, verdict| truth.push((pieces, verdict))));
        truth
    }

    /// Writes a table with its old longest distances, in files that pass every check but the deep one.
    fn write(&self, table: Table, verdicts: &[([u32; 2], Verdict)], edit: impl Fn(&mut Statistics)) {
        let Statistics { longest_win, longest_loss, .. } = self.stats(table);
        write_table(Kernel::chosen().unwrap(), &self.store, (table, self.depth), verdicts, |stats| {
            *stats = Statistics { longest_win, longest_loss, ..*stats };
            edit(stats);
        });
        assert!(check_files(&self.store, &[table], &|_| ()).unwrap().damaged.is_empty());
    }

    fn stats(&self, table: Table) -> Statistics {
        *self.store.require(table, Stream::Values).unwrap().stats()
    }

    fn check(&self, table: Table) -> DeepReport {
        deep(&self.store, &[table], Sample::All)
    }

    /// Changes a verdict from the middle of those that `pick` takes, and requires a proof of the whole
    /// game to name that position.
    fn catches(&self, table: Table, pick: impl Fn(Verdict) -> bool, forge: fn(&mut Verdict)) -> Wrong {
        let truth = self.truth(table);
        let picked: Vec<usize> = (0..truth.len()).filter(|&index| pick(truth[index].1)).collect();
        self.catches_at(table, &truth, picked[picked.len() / 2], forge)
    }

    fn catches_at(
        &self,
        table: Table,
        truth: &[([u32; 2], Verdict)],
        index: usize,
        forge: impl Fn(&mut Verdict),
    ) -> Wrong {
        let stats = self.stats(table);
        let mut forged = truth.to_vec();
        forge(&mut forged[index].1);
        self.write(table, &forged, |_| ());
        let wrong = deep(&self.store, &self.store.solved(), Sample::All).wrong.unwrap();
        let victim = Position::in_table(self.store.rules(), table, truth[index].0);
        let is_named = (0..16).any(|symmetry| wrong.position == Some(victim.transformed(symmetry)));
        assert!(is_named, "{wrong:?} for {victim}");
        self.write(table, truth, |restored| *restored = stats);
        wrong
    }
}

fn deep(store: &Store, tables: &[Table], sample: Sample) -> DeepReport {
    DeepCheck::new(store, tables, sample).unwrap().run(&Stop::default(), &|_| ()).unwrap()
}

fn claims(wrong: &Wrong) -> (Stream, &str, &str) {
    (wrong.stream, &wrong.stored, &wrong.derived)
}

fn is(value: Value, dtz: Option<u16>) -> impl Fn(Verdict) -> bool {
    move |verdict| (verdict.value, verdict.dtz) == (value, dtz)
}

#[test]
fn the_truth_written_again_passes_with_one_position_for_each_class() {
    let forger = Forger::new(None, Depth::Dtm);
    let files = || Stream::ALL.map(|stream| std::fs::read(forger.store.path(SLIDING, stream)).unwrap());
    let solved = files();
    forger.write(SLIDING, &forger.truth(SLIDING), |_| ());
    assert!(files() == solved);
    let report = forger.check(SLIDING);
    assert!(report.wrong.is_none());
    assert_eq!((report.positions, report.in_full, report.values_only), (169_626, 1, 0));
}

#[test]
fn one_wrong_value_is_caught() {
    for (limit, depth) in [(Some(40), Depth::Dtz), (Some(40), Depth::None), (None, Depth::Dtz)] {
        let forger = Forger::new(limit, depth);
        for table in [SLIDING, PLACING] {
            let is = |value: Value| move |verdict: Verdict| verdict.value == value;
            let wrong =
                forger.catches(table, is(Value::Draw), |verdict| *verdict = Verdict::plain(Value::Loss));
            assert_eq!(claims(&wrong), (Stream::Values, "a loss", "a draw"));
            let wrong = forger.catches(table, is(Value::Win), |verdict| *verdict = Verdict::DRAW);
            assert_eq!(claims(&wrong), (Stream::Values, "a draw", "a win"));
            let wrong =
                forger.catches(table, is(Value::Loss), |verdict| *verdict = Verdict::plain(Value::Win));
            assert_eq!(claims(&wrong), (Stream::Values, "a win", "a loss"));
            let message = wrong.error(&forger.store).to_string();
            assert!(message.contains(&wrong.position.unwrap().to_string()), "{message}");
        }
    }
}

#[test]
fn one_wrong_dtz_is_caught_whether_it_is_stored_or_left_out() {
    let forger = Forger::new(Some(40), Depth::Dtz);
    let wrong = forger.catches(SLIDING, is(Value::Win, Some(5)), |verdict| verdict.dtz = Some(7));
    assert_eq!(claims(&wrong), (Stream::Dtz, "a win in DTZ 7", "DTZ 5"));
    let wrong = forger.catches(SLIDING, is(Value::Win, Some(5)), |verdict| verdict.dtz = Some(3));
    assert_eq!(claims(&wrong), (Stream::Dtz, "DTZ 1 or 3", "DTZ 5"));
    let wrong = forger.catches(SLIDING, is(Value::Win, Some(1)), |verdict| verdict.dtz = Some(5));
    assert_eq!(claims(&wrong), (Stream::Dtz, "a win in DTZ 5", "DTZ 1"));
}

#[test]
fn one_wrong_dtm_is_caught() {
    let forger = Forger::new(None, Depth::Dtm);
    let in_plies = |plies: u16| move |verdict: Verdict| verdict.dtm == Some(plies);
    let wrong = forger.catches(SLIDING, in_plies(2), |verdict| verdict.dtm = Some(4));
    assert_eq!(claims(&wrong), (Stream::Dtm, "DTM 4", "DTM 2"));
    for table in [SLIDING, PLACING] {
        let wrong = forger.catches(table, in_plies(3), |verdict| verdict.dtm = Some(1));
        assert_eq!(claims(&wrong), (Stream::Dtm, "DTM 1", "DTM 3"));
    }
}

#[test]
fn a_limit_that_is_off_by_one_ply_is_caught_for_wins_and_for_losses() {
    let cases = [
        (4, 5, "a win", "a draw"),
        (5, 6, "a loss", "a draw"),
        (5, 4, "a draw", "a win"),
        (6, 5, "a draw", "a loss"),
    ];
    for (limit, solved_with, stored, derived) in cases {
        let forger = Forger::new(Some(limit), Depth::Dtz);
        assert!(forger.check(SLIDING).wrong.is_none());
        let other = Forger::new(Some(solved_with), Depth::Dtz);
        forger.write(SLIDING, &other.truth(SLIDING), |stats| *stats = other.stats(SLIDING));
        assert_eq!(claims(&forger.check(SLIDING).wrong.unwrap()), (Stream::Values, stored, derived));
    }
}

#[test]
fn wrong_statistics_are_caught() {
    let forger = Forger::new(Some(40), Depth::Dtz);
    let truth = forger.truth(SLIDING);
    let stats = forger.stats(SLIDING);
    forger.write(SLIDING, &truth, |stats| (stats.wins, stats.draws) = (stats.wins + 1, stats.draws - 1));
    assert!(forger.check(SLIDING).wrong.unwrap().stored.starts_with("2232161 wins"));
    for plies in [23, 27] {
        let longest_win = stats.longest_win.map(|longest| Longest { plies, ..longest });
        forger.write(SLIDING, &truth, |stats| stats.longest_win = longest_win);
        let wrong = forger.check(SLIDING).wrong.unwrap();
        let stored = format!("a longest win of DTZ {plies}");
        assert_eq!(claims(&wrong), (Stream::Values, &*stored, "a win with DTZ 25"));
    }
}

#[test]
fn the_first_wrong_position_does_not_depend_on_the_threads() {
    let forger = Forger::new(Some(40), Depth::Dtz);
    let mut forged = forger.truth(SLIDING);
    forged.iter_mut().skip(5000).step_by(9000).for_each(|(_, verdict)| *verdict = Verdict::DRAW);
    forger.write(SLIDING, &forged, |_| ());
    let [one, many] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| forger.check(SLIDING).wrong.unwrap().position)
    });
    assert_eq!(one, many);
}

#[test]
fn derived_tables_are_proved_and_a_fault_in_their_input_is_named_there() {
    let input: Table = "1+2v2+1".parse().unwrap();
    let derived: Table = "1+2v1+2".parse().unwrap();
    for (limit, depth) in [(Some(40), Depth::Dtz), (None, Depth::Dtm)] {
        let forger = Forger::new(limit, depth);
        let (store, tables) = (&forger.store, forger.store.solved());
        let derive_some = || {
            let between = tables.iter().filter(|table| table.plies_until_cyclic(store.rules()) % 3 != 0);
            between.for_each(|&table| make_derived(store, table));
        };
        let truth = forger.truth(derived);
        derive_some();
        let report = deep(store, &tables, Sample::All);
        assert!(report.wrong.is_none() && report.in_full == tables.len(), "{:?}", report.wrong);
        let won = |verdict: &mut Verdict| *verdict = Verdict { dtm: Some(9), ..Verdict::plain(Value::Win) };
        let wrong = forger.catches(input, |verdict| verdict.value == Value::Draw, won);
        assert_eq!((wrong.table, &*wrong.stored), (input, "a win"));

        // A derived table claims only what its header says.
        let mut forged = truth.clone();
        forged[0].1 = Verdict { dtm: Some(2), ..Verdict::plain(Value::Loss) };
        let stats = forger.stats(derived);
        forger.write(derived, &forged, |_| ());
        make_derived(store, derived);
        assert!(
            forger.stats(derived) != stats && forger.check(derived).wrong.unwrap().stored.contains("losses")
        );
    }
}

/// A small table in which the ban changes a value. The solver's must pass, and the verdict that a
/// position would have without the ban must not.
#[test]
fn an_exit_that_ignores_the_return_ban_is_caught() {
    let table = Table::sliding(5, 4);
    let [banned, free] = ["federation", "none"].map(|ban| {
        let rules =
            rules_with(&format!("men=5,4 diagonals=true limit=none endgame-limit=12 return-ban={ban}"));
        Forger::of(rules, Depth::Dtz)
    });
    let [truth, without_ban] = [&banned, &free].map(|forger| forger.truth(table));
    let has_a_banning_step = |index: usize| {
        Position::in_table(banned.store.rules(), table, truth[index].0).can_go_from_mill_to_mill()
    };
    let mut changed = (0..truth.len()).filter(|&index| truth[index].1.value != without_ban[index].1.value);
    let index = changed.find(|&index| has_a_banning_step(index)).expect("the ban matters");
    assert!(banned.check(table).wrong.is_none());
    banned.catches_at(table, &truth, index, |verdict| *verdict = without_ban[index].1);
}

/// No move of 4v4 leads to 3v3, but the search behind its bans may get there.
#[test]
fn a_table_is_unchecked_if_a_file_behind_its_bans_is_missing() {
    let directory = tempfile::tempdir().unwrap();
    let rules = rules_with("men=4 fly-at=4 limit=6 return-ban=sanmill");
    Solver::new(&directory, rules).pieces(8).run().unwrap();
    let store = Store::new(directory.path(), rules);
    let banning = Table::sliding(4, 4);
    let plan = || DeepCheck::new(&store, &[banning], Sample::All);
    assert!(plan().is_ok());

    std::fs::remove_file(store.path(SLIDING, Stream::Dtz)).unwrap();
    let report = deep(&store, &[SLIDING, banning], Sample::All);
    assert_eq!((report.in_full, report.unchecked), (1, vec![banning]));

    std::fs::remove_file(store.path(SLIDING, Stream::Values)).unwrap();
    assert!(matches!(plan(), Err(Error::Missing(missing)) if missing.depth == Depth::None));
}

/// With five men a side, both can have a ban at once. The solver and the proof search those in different ways.
#[test]
#[ignore = "takes a minute"]
fn five_men_are_proved_under_every_kind_of_ban() {
    for (options, depth) in [
        ("return-ban=sanmill limit=none blocked=draw", Depth::Dtm),
        ("return-ban=federation limit=2", Depth::Dtz),
        ("return-ban=federation limit=5 multiple-removals=true", Depth::Dtz),
        ("return-ban=sanmill limit=9 fly-at=4 unprotected-mills=true", Depth::Dtz),
    ] {
        let rules = rules_with(&format!("men=5 diagonals=true {options}"));
        let directory = tempfile::tempdir().unwrap();
        Solver::new(&directory, rules).pieces(10).depth(depth).run().unwrap();
        let store = Store::new(directory.path(), rules);
        let report = deep(&store, &store.solved(), Sample::All);
        assert!(report.wrong.is_none() && report.in_full == 9, "{options}: {:?}", report.wrong);
    }
}

#[test]
fn a_sample_finds_faults_that_are_common() {
    let forger = Forger::of(rules_with("men=4,3 limit=none flying=false"), Depth::Dtm);
    let table = Table::sliding(4, 3);
    let truth = forger.truth(table);
    let sample = || deep(&forger.store, &[table], Sample::Drawn { positions: 30_000, seed: 1 }).wrong;
    assert!(sample().is_none());
    let forgeries: [(Stream, Forgery); 3] = [
        (Stream::Values, |_| Verdict::DRAW),
        (Stream::Dtz, |verdict| Verdict { dtz: Some(99), ..verdict }),
        (Stream::Dtm, |verdict| Verdict { dtm: Some(99), ..verdict }),
    ];
    for (stream, forge) in forgeries {
        let mut forged = truth.clone();
        let wins = forged.iter_mut().filter(|(_, verdict)| verdict.value == Value::Win);
        wins.step_by(50).for_each(|(_, verdict)| *verdict = forge(*verdict));
        forger.write(table, &forged, |_| ());
        assert_eq!(sample().unwrap().stream, stream);
    }
}

#[test]
fn a_stopped_proof_goes_on_with_the_tables_that_it_has_not_proved_as_they_are() {
    let forger = Forger::new(Some(40), Depth::Dtz);
    let (store, cache) = (&forger.store, tempfile::tempdir().unwrap());
    let prove = |stop_after: usize| {
        let mut check = DeepCheck::new(store, &store.solved(), Sample::All).unwrap();
        check.resume(ProofRecord::open(cache.path(), store).unwrap()).unwrap();
        let (stop, passed) = (Stop::default(), AtomicUsize::new(1));
        check.run(&stop, &|_| {
            if passed.fetch_add(1, Ordering::Relaxed) == stop_after {
                stop.request();
            }
        })
    };
    assert!(matches!(prove(3), Err(Error::Interrupted)));
    let [resumed, afresh] = [prove(0).unwrap(), prove(0).unwrap()];
    assert_eq!([resumed.resumed, afresh.resumed], [3, 0]);
    assert_eq!((resumed.in_full, resumed.positions), (afresh.in_full, afresh.positions));

    // The first table is 3v3, and the second the placement that leads to it.
    for (table, still_proved) in [(PLACING, 1), (SLIDING, 0)] {
        assert!(matches!(prove(3), Err(Error::Interrupted)));
        let mut forged = forger.truth(table);
        forged.iter_mut().find(|(_, verdict)| verdict.value == Value::Win).unwrap().1 = Verdict::DRAW;
        forger.write(table, &forged, |_| ());
        let report = prove(0).unwrap();
        assert_eq!((report.wrong.unwrap().table, report.resumed), (table, still_proved));
        let truth = Forger::new(Some(40), Depth::Dtz);
        std::fs::copy(truth.store.path(table, Stream::Values), store.path(table, Stream::Values)).unwrap();
    }
}

/// The last placement leads to a full board or, by a mill, to most of the game. So that only the
/// first needs solving, the table after the mill is made up: every position in it is won.
#[test]
fn the_solver_and_the_check_agree_with_the_full_board_rule() {
    let last_placement: Table = "11+1v12+0".parse().unwrap();
    let full = Table::sliding(12, 12);
    for (full_board, filler_gets) in [(FullBoard::Draw, Value::Draw), (FullBoard::Loss, Value::Win)] {
        let rules = Rules::TWELVE.with_full_board(full_board);
        let directory = tempfile::tempdir().unwrap();
        let store = Store::new(directory.path(), rules);
        store.prepare().unwrap();
        write_table(Kernel::chosen().unwrap(), &store, (Table::sliding(11, 12), Depth::None), &[], |_| ());
        let solver = Solver::new(&directory, rules).depth(Depth::None);
        solver.table(&last_placement.to_string()).unwrap().run().unwrap();

        let tablebase = Tablebase::open(&directory, rules).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let mut filled = 0;
        for _ in 0..2000 {
            let position = Position::random(rules, last_placement, &mut random);
            let fills_board = position.quiet_moves().next().is_some();
            let expected = if fills_board { filler_gets } else { Value::Loss };
            assert_eq!(tablebase.value(&position).unwrap(), expected, "{position:?}");
            filled += usize::from(fills_board);
        }
        assert!(filled > 500);
        let report = deep(&store, &[full, last_placement], Sample::All);
        assert!(report.wrong.is_none() && report.in_full == 2, "{:?}", report.wrong);
    }
}
