//! The public way to solve and to repair.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::progress::{Progress, Solved};
use super::repair::Repair;
use super::run::Finished;
use super::{Event, Forecast, Request, Scope};
use crate::error::Result;
use crate::game::{Depth, Rules, Table};
use crate::storage::Store;

/// Solves a game, or part of one, into a directory of tables.
///
/// The work runs on the current rayon thread pool.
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
    request: Request,
    /// Unless it is, a repair goes by the depth that it finds.
    depth_is_chosen: bool,
    /// Lowers the default budget, which depends on what is to be solved.
    free_memory: u64,
}

impl Solver {
    /// A solver for the whole game, with DTZ.
    pub fn new(directory: impl AsRef<Path>, rules: Rules) -> Solver {
        let request = Request::new(directory.as_ref(), rules);
        Solver { request, depth_is_chosen: false, free_memory: u64::MAX }
    }

    /// Solves only the tables with empty hands and at most this many pieces on the board.
    pub fn pieces(self, pieces: u8) -> Solver {
        self.scope(Scope::Pieces(pieces))
    }

    /// Solves only one table and those that play can reach from it. Its name has the mover's pieces
    /// first: `6v4`, or `4+5v3+5` with pieces in hand. Such a solve waits for no other.
    ///
    /// # Errors
    ///
    /// [`Error::Invalid`](crate::Error::Invalid) if the game has no such table.
    pub fn table(self, name: &str) -> Result<Solver> {
        let table = name.parse::<Table>()?.check(self.request.rules)?;
        Ok(self.scope(Scope::Table(table)))
    }

    /// Chooses the distances to store.
    pub fn depth(mut self, depth: Depth) -> Solver {
        self.request.depth = depth;
        self.depth_is_chosen = true;
        self
    }

    /// Sets the memory budget in bytes. The default is 4 GiB, or 8 GiB for DTM or more than nine men.
    pub fn memory(mut self, bytes: u64) -> Solver {
        self.request.memory = Some(bytes);
        self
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
    pub fn stop_flag(mut self, flag: Arc<AtomicBool>) -> Solver {
        self.request.stop = flag.into();
        self
    }

    /// What [`run`](Self::run) would take now, with the tables that are there. It changes nothing.
    ///
    /// # Errors
    ///
    /// Those with which the run would be refused.
    pub fn forecast(&self) -> Result<Forecast> {
        self.with_budget(self.request.clone()).forecast()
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
        self.carry_out(self.request.clone(), Instant::now(), &mut report)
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
        let mut repair = self.begin_repair()?;
        repair.put_strays_away(&mut report)?;
        repair.check_files(&mut report)?;
        let solved = self.carry_out(repair.request()?, started, &mut report)?;
        repair.finish()?;
        Ok(solved)
    }

    /// What [`repair`](Self::repair) would take. It checks the files, and changes nothing.
    pub(crate) fn forecast_repair(&self, mut report: impl FnMut(Progress)) -> Result<Forecast> {
        let mut repair = self.begin_repair()?;
        repair.check_files(&mut report)?;
        let forecast = self.with_budget(repair.request()?).forecast()?;
        repair.finish()?;
        Ok(forecast)
    }

    pub(crate) fn scope(mut self, scope: Scope) -> Solver {
        self.request.scope = scope;
        self
    }

    /// Keeps the default budget within this many bytes.
    pub(crate) fn free_memory(self, bytes: u64) -> Solver {
        Solver { free_memory: bytes, ..self }
    }

    pub(crate) fn request(&self) -> &Request {
        &self.request
    }

    pub(crate) fn store(&self) -> Store {
        Store::new(&self.request.directory, self.request.rules)
    }

    fn begin_repair(&self) -> Result<Repair<'_>> {
        Repair::begin(&self.request, self.depth_is_chosen.then_some(self.request.depth))
    }

    fn with_budget(&self, mut request: Request) -> Request {
        let default = request.memory_cap().min(self.free_memory);
        request.memory.get_or_insert(default);
        request
    }

    fn carry_out(
        &self,
        request: Request,
        started: Instant,
        report: &mut dyn FnMut(Progress),
    ) -> Result<Solved> {
        let request = self.with_budget(request);
        let mut current_table = None;
        let Finished { forecast, profiles } = request.run(&mut |event| match event {
            Event::Waiting => report(Progress::Waiting),
            Event::Planned(forecast) => report(Progress::Planned(forecast)),
            Event::Solving { table, round, done } => {
                let depth = round.depth();
                let progress = Progress::Solving { table: table.to_string(), depth, done };
                current_table = Some(progress.clone());
                report(progress);
            }
            Event::Ply => current_table.iter().cloned().for_each(&mut *report),
        })?;
        Ok(Solved {
            tables: forecast.tables,
            positions: forecast.positions,
            elapsed: started.elapsed(),
            profiles,
        })
    }
}
