//! The public way to solve and to repair.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use super::jobs::Round;
use super::machine::Threads;
use super::passes::Workspace;
use super::perform::Performer;
use super::progress::{Progress, Solved};
use super::repair::Repair;
use super::run::{Milestone, run};
use super::tasks::{Task, TaskKind, WantedFiles};
use super::work::Work;
use super::{Forecast, SolveScope};
use crate::error::Result;
use crate::game::{Depth, Rules, Table};
use crate::kernels::Kernel;
use crate::stop::Stop;
use crate::storage::Store;

/// How often a solve that waits for another asks whether it has ended.
const LOCK_POLL: Duration = Duration::from_millis(50);

/// Solves a game, or part of one, into a directory of tables.
///
/// It uses as many threads as the current rayon pool has, but no more than there are cores.
///
/// ```
/// use trilha::{Progress, Rules, Solver};
///
/// let directory = tempfile::tempdir()?;
/// let solver = Solver::new(&directory, Rules::TRILHA).table("4v3")?;
/// assert_eq!(solver.forecast()?.tables, 3);
///
/// let solved = solver.run_with(|progress| {
///     if let Progress::Solving { table, done, .. } = progress {
///         eprintln!("{:3.0}% {table}", 100.0 * done);
///     }
/// })?;
/// assert_eq!(solved.tables, 3);
/// assert_eq!(solver.forecast()?.tables, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Solver {
    pub(super) directory: PathBuf,
    pub(crate) rules: Rules,
    pub(crate) scope: SolveScope,
    /// Unless one is chosen, a solve stores DTZ, and a repair goes by the depth that it finds.
    pub(super) depth: Option<Depth>,
    pub(super) memory: Option<u64>,
    /// Files to make again, though they are there.
    pub(super) damaged: WantedFiles,
    pub(super) stop: Stop,
}

impl Solver {
    /// A solver for the whole game, with DTZ.
    pub fn new(directory: impl AsRef<Path>, rules: Rules) -> Solver {
        Solver {
            directory: directory.as_ref().to_owned(),
            rules,
            scope: SolveScope::Game,
            depth: None,
            memory: None,
            damaged: WantedFiles::new(),
            stop: Stop::default(),
        }
    }

    /// Solves only the tables with empty hands and at most this many pieces on the board.
    pub fn pieces(self, pieces: u8) -> Solver {
        self.scope(SolveScope::Pieces(pieces))
    }

    /// Solves only one table and those that play can reach from it. Its name has the mover's pieces
    /// first: `6v4`, or `4+5v3+5` with pieces in hand. Such a solve waits for no other.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) if the game has no such table.
    pub fn table(self, name: &str) -> Result<Solver> {
        let table = name.parse::<Table>()?.check(self.rules)?;
        Ok(self.scope(SolveScope::Table(table)))
    }

    /// Chooses the distances to store. Rules with both a return ban and a limit always have DTZ.
    pub fn depth(self, depth: Depth) -> Solver {
        Solver { depth: Some(depth), ..self }
    }

    /// Sets the memory budget in bytes. The default is what the machine or its container has free, up to
    /// 4 GiB, or 8 GiB for DTM, a return ban or more than nine men.
    pub fn memory(self, bytes: u64) -> Solver {
        Solver { memory: Some(bytes), ..self }
    }

    /// Makes the work end with [`Error::Interrupted`](crate::Error::Interrupted) soon after any
    /// thread sets this flag. Finished tables are kept, and another run goes on from them.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use std::sync::atomic::{AtomicBool, Ordering};
    /// use trilha::{Error, Rules, Solver};
    ///
    /// let directory = tempfile::tempdir()?;
    /// let stop = Arc::new(AtomicBool::new(false));
    /// let solver = Solver::new(&directory, Rules::TRILHA).pieces(9).stop_flag(Arc::clone(&stop));
    /// let outcome = solver.run_with(|_| stop.store(true, Ordering::Relaxed));
    /// assert!(matches!(outcome, Err(Error::Interrupted)));
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn stop_flag(self, flag: Arc<AtomicBool>) -> Solver {
        Solver { stop: flag.into(), ..self }
    }

    /// What [`run`](Self::run) would take now, with the tables that are there. It changes nothing.
    ///
    /// # Errors
    ///
    /// Those with which the run would be refused.
    pub fn forecast(&self) -> Result<Forecast> {
        let threads = Threads::current();
        Ok(threads.start()?.install(|| Work::new(self, threads))?.forecast)
    }

    /// Solves and writes the tables that are not there yet, after waiting for any other solve in
    /// the same folders.
    ///
    /// # Errors
    ///
    /// [`Error::NoRoom`](crate::Error::NoRoom), before any work, if the memory budget or the disk
    /// is too small. Whatever fails later, finished tables are kept and no other can be read.
    pub fn run(&self) -> Result<()> {
        self.run_with(|_| ()).map(drop)
    }

    /// As [`run`](Self::run), but it reports its progress and tells what it has done.
    pub fn run_with(&self, mut report: impl FnMut(Progress)) -> Result<Solved> {
        self.carry_out(Instant::now(), &mut report)
    }

    /// Checks every file of the game that is there, and makes the damaged ones again.
    ///
    /// It writes only over what is plainly a damaged copy of its table. A renamed file gets its name
    /// back, and anything else that is out of place goes to the folder `set-aside` beside it. Missing
    /// tables are added only where [`pieces`](Self::pieces) or [`table`](Self::table) asks for them,
    /// or the game's start is solved.
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run). A file of a newer format is never touched: it gives
    /// [`Error::Damaged`](crate::Error::Damaged), after all that does not rest on it is mended.
    ///
    /// ```
    /// use trilha::{Rules, Solver};
    ///
    /// let directory = tempfile::tempdir()?;
    /// Solver::new(&directory, Rules::TRILHA).pieces(6).run()?;
    /// let file = directory.path().join("plain-flying-limit-50/3v3.wdl");
    /// let sound = std::fs::read(&file)?;
    /// std::fs::write(&file, &sound[..1000])?;
    ///
    /// let repaired = Solver::new(&directory, Rules::TRILHA).repair(|_| ())?;
    /// assert_eq!(repaired.tables, 1);
    /// assert_eq!(std::fs::read(&file)?, sound);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn repair(&self, mut report: impl FnMut(Progress)) -> Result<Solved> {
        let started = Instant::now();
        let mut repair = Repair::begin(self)?;
        repair.put_strays_away(&mut report)?;
        repair.check_files(&mut report)?;
        let solved = repair.solver()?.carry_out(started, &mut report)?;
        repair.finish()?;
        Ok(solved)
    }

    /// What [`repair`](Self::repair) would take. It checks the files, and changes nothing.
    #[cfg(feature = "cli")]
    pub(crate) fn forecast_repair(&self, mut report: impl FnMut(Progress)) -> Result<Forecast> {
        let mut repair = Repair::begin(self)?;
        repair.check_files(&mut report)?;
        let forecast = repair.solver()?.forecast()?;
        repair.finish()?;
        Ok(forecast)
    }

    pub(crate) fn scope(self, scope: SolveScope) -> Solver {
        Solver { scope, ..self }
    }

    pub(super) fn stored_depth(&self) -> Depth {
        self.depth.unwrap_or_default().max(self.least_depth())
    }

    /// A ban ends at a clock above 0, so under a limit its values need the DTZ of the tables behind it.
    pub(super) fn least_depth(&self) -> Depth {
        let needs_dtz = self.rules.return_ban().is_some() && self.rules.has_limit();
        if needs_dtz { Depth::Dtz } else { Depth::None }
    }

    pub(crate) fn store(&self) -> Store {
        Store::new(&self.directory, self.rules)
    }

    fn carry_out(&self, started: Instant, report: &mut dyn FnMut(Progress)) -> Result<Solved> {
        let store = self.store();
        let threads = Threads::current();
        let pool = threads.start()?;
        let find_work = || pool.install(|| Work::new(self, threads));
        let solved =
            |Forecast { tables, positions, .. }| Solved { tables, positions, elapsed: started.elapsed() };
        let while_planning = store.hold_off_removals();
        // Refuse before making a directory or waiting for one.
        let mut work = find_work()?;
        match store.prepare() {
            // All is there, in a directory that we cannot change.
            Err(_) if work.files.is_empty() => return Ok(solved(work.forecast)),
            prepared => prepared?,
        }
        let mut lock = store.try_lock();
        // Single jobs and tables are meant to run beside other solves.
        if lock.is_none() && !matches!(self.scope, SolveScope::Job(_) | SolveScope::Table(_)) {
            report(Progress::Waiting);
            while lock.is_none() {
                self.stop.check()?;
                std::thread::sleep(LOCK_POLL);
                // A removal may have taken a folder away.
                store.prepare()?;
                lock = store.try_lock();
            }
            store.prepare()?;
            // The other solve may have done some of it.
            work = find_work()?;
        }
        let _beside_another_solve = lock.is_none().then(|| store.hold_off_removals());
        drop(while_planning);
        report(Progress::Planned(work.forecast));

        let kernel = Kernel::chosen()?;
        let workspace = Workspace::new(self.rules, kernel, self.stop.clone());
        let performer = Performer { workspace, store: &store, wanted: &work.files };
        let mut seconds_done = 0.0;
        run(&work.schedule, &performer, &pool, &mut |milestone| match milestone {
            Milestone::Begun(Task { kind: TaskKind::Seed, subject, .. })
                if subject.job().name == subject.table =>
            {
                let depth = match subject.round {
                    Round::Values => self.stored_depth().min(Depth::Dtz),
                    Round::Scores => Depth::Dtm,
                };
                report(Progress::Solving {
                    table: subject.table.to_string(),
                    depth,
                    done: seconds_done / work.seconds,
                });
            }
            Milestone::Over(task) if task.solves_its_job() => {
                seconds_done += task.subject.job().seconds(task.subject.round, kernel);
            }
            _ => {}
        })?;
        if self.scope == SolveScope::Game {
            store.leave_mark();
        }
        Ok(solved(work.forecast))
    }
}
