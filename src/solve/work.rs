//! The files, jobs and costs that follow from what is asked for and from what is on the disk.

use std::collections::BTreeSet;

use super::costs::{self, Forecast};
use super::jobs::{Job, Round, RoundOfJobs};
use super::machine::{Threads, free_memory};
use super::schedule::Schedule;
use super::solver::Solver;
use super::tasks::{Task, WantedFiles, tasks_of};
use crate::error::{RequestProblem, Result};
use crate::game::{Depth, FEWEST_MEN, Table};
use crate::kernels::Kernel;
use crate::parallel;
use crate::storage::{Store, Stream};
use crate::tiles::Layout;

const GIB: u64 = 1 << 30;

/// Memory bandwidth does not grow with the cores, so speed grows as this power of their number.
const SCALING: f64 = 0.9;

/// Which tables to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolveScope {
    Game,
    /// The tables with empty hands and at most this many pieces.
    Pieces(u8),
    /// One table and all that it depends on.
    Table(Table),
    /// One job of the plan, whose dependencies must be there.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Job(Table),
    /// Only the damaged files, and what they depend on.
    Nothing,
}

impl Solver {
    /// The tables in its scope.
    pub(crate) fn tables(&self) -> Result<Vec<Table>> {
        let rules = self.rules.check()?;
        if self.depth == Some(Depth::Dtm)
            && let Some(plies) = rules.limit().or(rules.endgame_limit())
        {
            return Err(RequestProblem::DtmUnderLimit { rules, plies }.into());
        }
        match self.scope {
            SolveScope::Game => Ok(Table::all(rules)),
            SolveScope::Pieces(pieces) if pieces < 2 * FEWEST_MEN => {
                Err(RequestProblem::TooFewPiecesForTable { pieces }.into())
            }
            SolveScope::Pieces(pieces) => {
                let is_wanted = |table: &Table| table.is_sliding() && table.on_board() <= pieces;
                Ok(Table::all(rules).into_iter().filter(is_wanted).collect())
            }
            SolveScope::Table(table) | SolveScope::Job(table) => Ok(table.check(rules)?.with_its_pair(rules)),
            SolveScope::Nothing => Ok(Vec::new()),
        }
    }

    fn schedule(&self, tasks: &[Task], files: &WantedFiles, threads: Threads) -> Result<Schedule> {
        let within = |budget| Schedule::new(tasks, budget, threads);
        let by_default = |gibibytes: u64| within(free_memory().min(gibibytes * GIB));
        match self.memory {
            Some(budget) => within(budget),
            None if files.iter().any(|&(_, stream)| stream == Stream::Dtm) => by_default(8),
            // A ban's tasks hold so much that keeping more for them would hardly pay.
            None if self.rules.return_ban().is_some() => by_default(6).or_else(|_| by_default(8)),
            None => by_default(if self.rules.most_men() > 9 { 8 } else { 4 }),
        }
    }
}

pub struct Work {
    pub schedule: Schedule,
    pub files: WantedFiles,
    /// On one core.
    pub seconds: f64,
    pub forecast: Forecast,
}

impl Work {
    pub fn new(solver: &Solver, threads: Threads) -> Result<Work> {
        let mut wanted = Wanted::new(solver)?;
        // Scores need values, so they are planned first, and run last.
        let scores = wanted.round_of_scores();
        let values = wanted.round_of_values(&scores);
        wanted.check_scope()?;
        let rounds = [values, scores];
        let files = wanted.files;

        let tables: BTreeSet<Table> = files.iter().map(|&(table, _)| table).collect();
        // Everything below needs the layouts, which take a few milliseconds each.
        let counts: BTreeSet<Table> =
            tables.iter().map(|table| Table::sliding(table.mover, table.opponent)).collect();
        parallel::for_each(counts, |table| _ = Layout::of(table));

        let schedule = solver.schedule(&tasks_of(&rounds, &files), &files, threads)?;
        let seconds = costs::seconds(&rounds, Kernel::chosen()?);
        let forecast = Forecast {
            tables: tables.len(),
            positions: tables.iter().map(|table| table.arrangements()).sum(),
            seconds: seconds / (threads.working as f64).powf(SCALING),
            memory: schedule.memory,
            disk: files.iter().map(|&(table, stream)| costs::on_disk(solver.rules, table, stream)).sum(),
        };
        solver.store().check_room(forecast.disk + schedule.spill)?;
        Ok(Work { schedule, files, seconds, forecast })
    }
}

/// The files that have to be written, as they come to light.
struct Wanted<'a> {
    solver: &'a Solver,
    store: Store,
    files: WantedFiles,
}

impl Wanted<'_> {
    /// The damaged files, and those in the solver's scope that are not there.
    fn new(solver: &Solver) -> Result<Wanted<'_>> {
        let store = solver.store();
        let mut files = solver.damaged.clone();
        for table in solver.tables()? {
            for stream in store.streams(table, solver.stored_depth()) {
                // Opening checks the header, so that a cut or foreign file does not pass for done.
                if !files.contains(&(table, stream)) && store.open(table, stream)?.is_none() {
                    files.insert((table, stream));
                }
            }
        }
        Ok(Wanted { solver, store, files })
    }

    fn round_of_scores(&mut self) -> RoundOfJobs {
        let tables = self.tables_where(|_, stream| stream == Stream::Dtm);
        RoundOfJobs { round: Round::Scores, jobs: self.jobs_making(&tables, Stream::Dtm, Depth::Dtm) }
    }

    /// A table with no cycle gets its values from its scores, so the round of scores does those.
    fn round_of_values(&mut self, scores: &RoundOfJobs) -> RoundOfJobs {
        let from_scores: BTreeSet<Table> =
            scores.jobs.iter().filter(|job| !job.is_cyclic()).map(|job| job.name).collect();
        let tables =
            self.tables_where(|table, stream| stream != Stream::Dtm && !from_scores.contains(&table));
        let depth = self.solver.stored_depth().min(Depth::Dtz);
        RoundOfJobs { round: Round::Values, jobs: self.jobs_making(&tables, Stream::Values, depth) }
    }

    fn tables_where(&self, test: impl Fn(Table, Stream) -> bool) -> Vec<Table> {
        self.files.iter().filter(|&&(table, stream)| test(table, stream)).map(|&(table, _)| table).collect()
    }

    /// The jobs for some tables and for the inputs that lack their `stream`, or one that the rules need.
    /// All the files of their tables, up to `depth`, are then wanted too.
    fn jobs_making(&mut self, tables: &[Table], stream: Stream, depth: Depth) -> Vec<Job> {
        let can_serve = |input: Table| {
            // A game with no ban may share the table, and have left out its DTZ.
            let mut needed = self.store.streams(input, self.solver.least_depth()).chain([stream]);
            needed.all(|stream| self.is_there(input, stream))
        };
        let jobs = Job::order(self.solver.rules, tables, &can_serve);
        for table in jobs.iter().flat_map(|job| job.tables()) {
            let missing = self.store.streams(table, depth).filter(|&stream| !self.is_there(table, stream));
            let missing: Vec<_> = missing.map(|stream| (table, stream)).collect();
            self.files.extend(missing);
        }
        jobs
    }

    fn is_there(&self, table: Table, stream: Stream) -> bool {
        !self.solver.damaged.contains(&(table, stream)) && self.store.has(table, stream)
    }

    /// One job of a plan may make derived tables on its way, but no stored table of another job.
    fn check_scope(&self) -> Result<()> {
        let rules = self.solver.rules;
        let SolveScope::Job(own) = self.solver.scope else { return Ok(()) };
        let is_of_another_job =
            |table: Table| Store::keeps(rules, table) && Job::making(rules, table) != Job::making(rules, own);
        let foreign = self.files.iter().find(|&&(table, _)| is_of_another_job(table));
        foreign.map_or(Ok(()), |&(table, stream)| Err(self.store.missing(table, stream)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::storage::tests::rules_with;

    #[test]
    fn a_table_with_bans_adds_the_dtz_that_another_game_left_out_behind_them() {
        let directory = tempfile::tempdir().unwrap();
        let free = rules_with("men=4 fly-at=4 limit=6");
        Solver::new(&directory, free).pieces(7).depth(Depth::None).run().unwrap();
        let banned = free.with_option("return-ban", "sanmill").unwrap();
        let solver = Solver::new(&directory, banned).table("4v4").unwrap();
        assert_eq!(solver.run_with(|_| ()).unwrap().tables, 4);
        assert_eq!(solver.store().common_depth(), Some(Depth::Dtz));
    }
}
