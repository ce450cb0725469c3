//! Runs the tasks of a schedule, several at once.
//!
//! Every task shares its work among all the threads. But each has short serial steps, and small ones
//! have little else. So tasks begin ahead of their turn, where their items are there and memory allows.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, mpsc};
use std::thread;

use rayon::ThreadPool;

use super::memory::Memory;
use super::perform::{ItemContents, Performer};
use super::schedule::Schedule;
use super::tasks::{Task, TaskKind};
use crate::error::{Error, Result};

/// A task begins at most this many turns early.
const MOST_TURNS_AHEAD: usize = 96;

/// Small files spend their time waiting for a sync, so several go at once.
const MOST_WRITES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
enum TurnState {
    Waiting,
    Running,
    Over,
}

/// What a run tells its caller, on the caller's thread.
pub enum Milestone<'a> {
    Begun(&'a Task),
    Over(&'a Task),
}

/// Does all the tasks. After a failure or a request to stop, the tables that are solved still reach the disk.
pub fn run(
    schedule: &Schedule,
    performer: &Performer<'_>,
    pool: &ThreadPool,
    report: &mut dyn FnMut(Milestone<'_>),
) -> Result<()> {
    let mut queue = TaskQueue::new(schedule, pool.current_num_threads());
    let (sender, outcomes) = mpsc::channel();
    let mut failure = None;
    thread::scope(|writers| {
        pool.in_place_scope(|workers| {
            loop {
                while let Some((number, reads)) = queue.begin_next(failure.is_some()) {
                    let task = &schedule.turns[number].task;
                    report(Milestone::Begun(task));
                    let sender = sender.clone();
                    let perform = move || {
                        // A panic goes to the caller, who would otherwise wait for ever.
                        let outcome =
                            panic::catch_unwind(AssertUnwindSafe(|| performer.perform(task, reads)));
                        let _ = sender.send((number, outcome));
                    };
                    if task.kind == TaskKind::Write {
                        // Waiting for the disk would keep a worker from its core.
                        let writer = thread::Builder::new().spawn_scoped(writers, perform);
                        writer.map_err(Error::at(performer.store.root()))?;
                    } else {
                        workers.spawn(|_| perform());
                    }
                }
                if queue.is_idle() {
                    assert!(
                        failure.is_some() || queue.first == schedule.turns.len(),
                        "a turn can always begin"
                    );
                    return failure.map_or(Ok(()), Err);
                }
                let (number, outcome) = outcomes.recv().expect("a sender is kept here");
                match outcome.unwrap_or_else(|panic| panic::resume_unwind(panic)) {
                    Ok(made) => {
                        queue.end(number, Some(made));
                        report(Milestone::Over(&schedule.turns[number].task));
                    }
                    Err(error) => {
                        queue.end(number, None);
                        failure.get_or_insert(error);
                    }
                }
            }
        })
    })
}

/// Which tasks may begin, and the items that wait for them.
struct TaskQueue<'a> {
    schedule: &'a Schedule,
    states: Vec<TurnState>,
    /// The first turn that is not over, writes aside: a slow disk must not hold the others up.
    first: usize,
    /// The writes before it that are not over.
    late_writes: Vec<usize>,
    /// By turn, what its task takes while it runs, and then what its items do until they are read.
    taken: Vec<Memory>,
    /// By slot.
    contents: Vec<Option<Arc<ItemContents>>>,
    readers_left: Vec<usize>,
    /// The tasks that are running on the pool, and on threads of their own.
    working: usize,
    writing: usize,
    /// One more than the threads, so that none waits for the next to be handed out.
    most_working: usize,
}

impl<'a> TaskQueue<'a> {
    fn new(schedule: &'a Schedule, threads: usize) -> TaskQueue<'a> {
        TaskQueue {
            schedule,
            states: vec![TurnState::Waiting; schedule.turns.len()],
            first: 0,
            late_writes: Vec::new(),
            taken: vec![Memory::default(); schedule.turns.len()],
            contents: vec![None; schedule.slots.len()],
            readers_left: schedule.slots.iter().map(|slot| slot.readers).collect(),
            working: 0,
            writing: 0,
            most_working: threads + 1,
        }
    }

    fn is_idle(&self) -> bool {
        self.working + self.writing == 0
    }

    /// The earliest turn that can begin, with what it reads.
    fn begin_next(&mut self, only_storing: bool) -> Option<(usize, Vec<Arc<ItemContents>>)> {
        let next_turns = (self.first..self.states.len()).take(MOST_TURNS_AHEAD);
        let mut numbers = self.late_writes.iter().copied().chain(next_turns);
        let number = numbers.find(|&number| self.is_ready(number, only_storing) && self.fits(number))?;
        let turn = &self.schedule.turns[number];
        self.states[number] = TurnState::Running;
        self.taken[number] = turn.memory;
        *self.running(number) += 1;
        let read = |&slot: &usize| {
            // The last reader takes the item with it, and so may change it.
            let contents = &mut self.contents[slot];
            let given = if self.readers_left[slot] == 1 { contents.take() } else { contents.clone() };
            given.expect("its maker is over")
        };
        Some((number, turn.reads.iter().map(read).collect()))
    }

    fn is_ready(&self, number: usize, only_storing: bool) -> bool {
        let turn = &self.schedule.turns[number];
        let may_run = match turn.task.kind {
            TaskKind::Write => self.writing < MOST_WRITES,
            kind => self.working < self.most_working && (kind == TaskKind::Pack || !only_storing),
        };
        may_run
            && self.states[number] == TurnState::Waiting
            && turn.after.iter().all(|&earlier| self.states[earlier] == TurnState::Over)
    }

    /// Whether every earlier turn keeps room for its level, beside all that is out of its turn, and this one
    /// does beside the late writes. So the limit holds, and the first can always begin once those are over.
    fn fits(&self, number: usize) -> bool {
        let Schedule { turns, slots, limit, .. } = self.schedule;
        let unwritten = self.late_writes.iter().flat_map(|&write| &turns[write].reads);
        let mut out_of_turn: Memory = unwritten.map(|&slot| slots[slot].memory).sum();
        for other in (self.first..turns.len()).take(MOST_TURNS_AHEAD).rev() {
            let is_held_up = other < number && self.states[other] != TurnState::Over;
            let needs_room = is_held_up || other == number && !self.late_writes.is_empty();
            if needs_room && !(turns[other].level + out_of_turn).fits_in(*limit) {
                return false;
            }
            out_of_turn =
                out_of_turn + if other == number { turns[number].memory } else { self.taken[other] };
        }
        true
    }

    /// A turn that has failed, and `made` nothing, never counts as over.
    fn end(&mut self, number: usize, made: Option<Vec<ItemContents>>) {
        *self.running(number) -= 1;
        let Some(made) = made else { return };
        let Schedule { turns, slots, .. } = self.schedule;
        self.states[number] = TurnState::Over;
        self.taken[number] = Memory::default();
        for (&slot, contents) in turns[number].makes.iter().zip(made) {
            if slots[slot].readers > 0 {
                self.contents[slot] = Some(Arc::new(contents));
                self.taken[number] = self.taken[number] + slots[slot].memory;
            }
        }
        for &slot in &turns[number].reads {
            self.readers_left[slot] -= 1;
            if self.readers_left[slot] == 0 {
                self.contents[slot] = None;
                let maker = slots[slot].maker;
                self.taken[maker] = self.taken[maker] - slots[slot].memory;
            }
        }
        self.late_writes.retain(|&write| write != number);
        while let Some(turn) = turns.get(self.first) {
            match (self.states[self.first], turn.task.kind) {
                (TurnState::Over, _) => {}
                (_, TaskKind::Write) => self.late_writes.push(self.first),
                _ => break,
            }
            self.first += 1;
        }
    }

    fn running(&mut self, number: usize) -> &mut usize {
        let is_write = self.schedule.turns[number].task.kind == TaskKind::Write;
        if is_write { &mut self.writing } else { &mut self.working }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Shortage;
    use crate::game::{Depth, Rules};
    use crate::kernels::Kernel;
    use crate::solve::Solver;
    use crate::solve::machine::Threads;
    use crate::solve::passes::Workspace;
    use crate::solve::work::Work;

    struct Observed {
        /// The most bytes of the pool in use at once, and the most that the schedule allows.
        peak: u64,
        limit: u64,
        most_tasks_at_once: usize,
        files: Vec<Vec<u8>>,
    }

    /// Solves with DTM on so many threads, whatever cores there are.
    fn observe(rules: Rules, working: usize, in_least_memory: bool) -> Observed {
        let directory = tempfile::tempdir().unwrap();
        let solver = Solver::new(&directory, rules).depth(Depth::Dtm);
        let threads = Threads { working, idle: 0 };
        let Err(Error::NoRoom(Shortage::BudgetTooSmall { least_bytes, .. })) =
            Work::new(&solver.clone().memory(1), threads)
        else {
            panic!("one byte is enough");
        };
        let solver = solver.memory(if in_least_memory { least_bytes } else { u64::MAX });
        let work = Work::new(&solver, threads).unwrap();
        let store = solver.store();
        store.prepare().unwrap();
        let workspace = Workspace::new(rules, Kernel::chosen().unwrap(), Default::default());
        let performer = Performer { workspace, store: &store, wanted: &work.files };
        let mut running = 0;
        let mut most_tasks_at_once = 0;
        let mut count = |milestone: Milestone<'_>| {
            match milestone {
                Milestone::Begun(task) => running += usize::from(task.kind != TaskKind::Write),
                Milestone::Over(task) => running -= usize::from(task.kind != TaskKind::Write),
            }
            most_tasks_at_once = most_tasks_at_once.max(running);
        };
        run(&work.schedule, &performer, &threads.start().unwrap(), &mut count).unwrap();
        let read = |&(table, stream)| std::fs::read(store.path(table, stream)).unwrap();
        Observed {
            peak: performer.workspace.pool.most_in_use() as u64,
            limit: work.schedule.limit.pool,
            most_tasks_at_once,
            files: work.files.iter().map(read).collect(),
        }
    }

    #[test]
    fn tasks_overlap_within_the_limit_and_write_the_same_files() {
        let at_odds = Rules::CLASSIC.with_option("men", "3,4").unwrap().with_flying(false);
        let mut most_tasks_at_once = 0;
        for rules in [
            Rules::CLASSIC.with_men(3).unwrap(),
            Rules::LASKER.with_men(3).unwrap().with_flying(false),
            at_odds,
        ] {
            let alone = observe(rules, 1, true);
            // The model is neither short of what the passes take, nor far above it.
            assert!((alone.limit / 2..=alone.limit).contains(&alone.peak), "{rules}");
            for in_least_memory in [true, false] {
                let many = observe(rules, 12, in_least_memory);
                assert!(many.peak <= many.limit, "{rules}");
                most_tasks_at_once = most_tasks_at_once.max(many.most_tasks_at_once);
                assert!(many.files == alone.files, "{rules}");
            }
        }
        assert!(most_tasks_at_once > 2);
    }

    #[test]
    fn a_ban_and_safe_mills_keep_within_the_limit() {
        let four_men = Rules::CLASSIC.with_men(4).unwrap();
        let ban = four_men.with_options([("fly-at", "4"), ("return-ban", "sanmill")]).unwrap();
        let safe = Rules::CLASSIC.with_options([("men", "3"), ("safe-mills", "true")]).unwrap();
        for rules in [ban, safe] {
            let observed = observe(rules, 4, true);
            assert!(observed.peak <= observed.limit, "{rules}");
        }
    }
}
