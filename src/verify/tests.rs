//! Tables with one wrong entry under valid checksums and fingerprints, which only a deep check finds.

use super::source::Source;
use super::successors::Finding;
use super::table_check::Wrong;
use super::{DeepCheck, DeepReport, Sample, positions, successors};
use crate::game::{Depth, FullBoard, Position, Rules, Table, Value, Verdict};
use crate::kernels::Kernel;
use crate::probe::Tablebase;
use crate::solve::{Solver, WholeTable};
use crate::storage::tests::write_table;
use crate::storage::{Longest, Statistics, Store, Stream, check_files};

const SLIDING: Table = Table::sliding(3, 3);
const PLACING: Table = Table { mover: 2, opponent: 3, mover_hand: 1, opponent_hand: 0 };

/// A game of three men, under rules that have no published fingerprints to give a forgery away.
struct Forger {
    store: Store,
    depth: Depth,
    _directory: tempfile::TempDir,
}

impl Forger {
    fn new(limit: Option<u16>, depth: Depth) -> Forger {
        let rules =
            Rules::TRILHA.with_men(3).unwrap().with_flying(limit.is_some()).with_limit(limit).unwrap();
        let directory = tempfile::tempdir().unwrap();
        Solver::new(&directory, rules).depth(depth).run().unwrap();
        Forger { store: Store::new(directory.path(), rules), depth, _directory: directory }
    }

    fn truth(&self, table: Table) -> Vec<([u32; 2], Verdict)> {
        let whole = WholeTable::load(&self.store, table, self.depth).unwrap();
        let classes = crate::game::board::least_subsets(table.mover)
            .into_iter()
            .flat_map(|mover| positions::classes(table, mover));
        classes.map(|class| (class.pieces, whole.get(class.pieces))).collect()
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
        DeepCheck::new(&self.store, &[table], Sample::All).unwrap().run(&|_| ()).unwrap()
    }

    /// Changes the first verdict that `pick` takes, and requires the check to name that position.
    fn catches(&self, table: Table, pick: impl Fn(Verdict) -> bool, forge: fn(&mut Verdict)) -> Wrong {
        let truth = self.truth(table);
        let stats = self.stats(table);
        let mut forged = truth.clone();
        let (pieces, verdict) = forged.iter_mut().find(|(_, verdict)| pick(*verdict)).unwrap();
        let victim = Position::in_table(self.store.rules(), table, *pieces);
        forge(verdict);
        self.write(table, &forged, |_| ());

        // The entry itself must fail, though the first to fail may be a position that rests on it.
        let source = Source::open(&self.store, table).unwrap();
        let Finding::Unsound(own) = successors::check(&source, &victim).unwrap() else {
            panic!("{victim} passes")
        };
        let first = self.check(table).wrong.unwrap();
        assert!(is_near(first.position.unwrap(), victim, 2), "{first:?} for {victim}");
        self.write(table, &truth, |restored| *restored = stats);
        Wrong { stream: own.stream, stored: own.stored, derived: own.derived, ..first }
    }
}

/// Whether so many quiet moves can lead from one position to an image of another.
fn is_near(from: Position, to: Position, plies: u8) -> bool {
    (0..16).any(|symmetry| from.transformed(symmetry).pieces() == to.pieces())
        || plies > 0 && from.quiet_moves().any(|played| is_near(from.play_unchecked(played), to, plies - 1))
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
    for depth in [Depth::Dtz, Depth::None] {
        let forger = Forger::new(Some(40), depth);
        for table in [SLIDING, PLACING] {
            let is = |value: Value| move |verdict: Verdict| verdict.value == value;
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
        let sample = Sample::Drawn { positions: 10_000, seed: 0 };
        let report = DeepCheck::new(&store, &[full, last_placement], sample).unwrap().run(&|_| ()).unwrap();
        assert!(report.wrong.is_none() && report.in_full == 1 && report.sampled == 1, "{:?}", report.wrong);
    }
}
