//! Decides, before any work starts, which tables stay in memory between tasks.
//!
//! All the tasks are known in advance, so this can follow Belady's rule, the best there is for a
//! cache: when something has to go, it is the table whose next use is furthest off. Stored tables go
//! before derived ones, since those have to be written to a temporary file first.

use std::collections::{HashMap, HashSet, VecDeque};

use super::machine::Threads;
use super::memory::Memory;
use super::tasks::{Form, Item, Task, TaskKind};
use crate::error::{Result, Shortage};
use crate::game::Table;
use crate::storage::Store;

/// The program, its look-up tables and its layouts.
const BASE_MEMORY: u64 = 96 << 20;

/// Keeping a stored table only saves loading it again. For that the pool may grow to one of these
/// multiples of its least size, and the rest of the budget is left to other programs.
const WORTH_USING: [f64; 2] = [1.2, 2.0];

/// A byte more of memory has to save loading this many.
const LOADS_FOR_A_BYTE: u64 = 8;

/// Running tasks ahead of their turn is worth a tenth more memory, and this much, but at most as much again.
const FOR_RUNNING_AHEAD: u64 = 32 << 20;

pub struct Schedule {
    pub turns: Vec<ScheduledTask>,
    pub slots: Vec<Slot>,
    /// What items and tasks may take together.
    pub limit: Memory,
    /// That, with the program and its threads.
    pub memory: u64,
    /// The most bytes in temporary files at one time.
    pub spill: u64,
}

/// A task, in its place in the row.
pub struct ScheduledTask {
    pub task: Task,
    /// The slots of its items.
    pub reads: Vec<usize>,
    pub makes: Vec<usize>,
    /// The turns that must be over before it begins.
    pub after: Vec<usize>,
    /// What it takes itself.
    pub memory: Memory,
    /// All that is in use while it runs, if every task keeps its turn.
    pub level: Memory,
}

/// One stay of an item in memory. A table that is loaded again gets another slot.
pub struct Slot {
    pub item: Item,
    pub memory: Memory,
    /// The turn that makes it, and how many read it.
    pub maker: usize,
    pub readers: usize,
}

impl Schedule {
    pub fn new(tasks: &[Task], budget: u64, threads: Threads) -> Result<Schedule> {
        let within = |room| Schedule::of_row(with_loads(tasks, room, threads.working), threads.working);
        let fixed = if tasks.is_empty() { 0 } else { BASE_MEMORY + threads.memory() };
        let least = within(CacheRoom { for_any: 0, with_stored: 0 }).limit;
        let least_bytes = fixed + least.total();
        let Some(spare) = budget.checked_sub(least_bytes) else {
            return Err(Shortage::BudgetTooSmall { budget_bytes: budget, least_bytes }.into());
        };

        let for_any = least.pool.saturating_add(spare);
        let [small, large] = WORTH_USING.map(|multiple| {
            let with_stored = for_any.min((multiple * least.pool as f64) as u64);
            (with_stored, within(CacheRoom { for_any, with_stored }))
        });
        let cost = |(with_stored, schedule): &(u64, Schedule)| {
            schedule.loaded_bytes() + LOADS_FOR_A_BYTE * with_stored
        };
        let (with_stored, mut schedule) = std::cmp::min_by_key(small, large, cost);
        let mut spare = budget - fixed - schedule.limit.total();
        // Where derived tables raise the pool beyond that, they do so only for a few turns.
        let usual_pool = schedule.limit.pool.min(with_stored);
        for (limit, usual) in [(&mut schedule.limit.heap, least.heap), (&mut schedule.limit.pool, usual_pool)]
        {
            let wanted = usual + (usual / 10 + FOR_RUNNING_AHEAD).min(usual);
            let more = wanted.saturating_sub(*limit).min(spare);
            *limit += more;
            spare -= more;
        }
        schedule.memory = fixed + schedule.limit.total();
        Ok(schedule)
    }

    /// Joins each task to those whose items or files it needs. The limit is the highest level.
    fn of_row(row: Vec<Task>, threads: usize) -> Schedule {
        let mut turns = Vec::new();
        let mut slots: Vec<Slot> = Vec::new();
        let mut current_slots: HashMap<Item, usize> = HashMap::new();
        let mut last_writes: HashMap<Table, usize> = HashMap::new();
        for (number, task) in row.into_iter().enumerate() {
            let reads: Vec<usize> = task.reads.iter().map(|item| current_slots[item]).collect();
            reads.iter().for_each(|&slot| slots[slot].readers += 1);
            let mut after: Vec<usize> = reads.iter().map(|&slot| slots[slot].maker).collect();
            after.extend(writes_first(&task, &last_writes));
            if task.kind == TaskKind::Write {
                last_writes.extend(task.reads.iter().map(|side| (side.table, number)));
            }

            let makes = (slots.len()..).take(task.makes.len()).collect();
            for &item in &task.makes {
                current_slots.insert(item, slots.len());
                slots.push(Slot { item, memory: item.memory(), maker: number, readers: 0 });
            }
            let memory = task.memory(threads);
            turns.push(ScheduledTask { task, reads, makes, after, memory, level: Memory::default() });
        }
        let mut schedule = Schedule { turns, slots, limit: Memory::default(), memory: 0, spill: 0 };
        schedule.find_levels();
        schedule
    }

    fn loaded_bytes(&self) -> u64 {
        let loads = self.turns.iter().filter(|turn| turn.task.kind == TaskKind::Load);
        loads.map(|turn| turn.memory.pool).sum()
    }

    fn find_levels(&mut self) {
        let on_disk =
            |slot: &Slot| if slot.item.form == Form::Spilled { slot.item.spilled_bytes() } else { 0 };
        let mut readers_left: Vec<usize> = self.slots.iter().map(|slot| slot.readers).collect();
        let mut held = Memory::default();
        let mut spilled = 0;
        for turn in &mut self.turns {
            turn.level = held + turn.memory;
            self.limit = self.limit.max(turn.level);
            for slot in turn.makes.iter().map(|&slot| &self.slots[slot]).filter(|slot| slot.readers > 0) {
                held = held + slot.memory;
                spilled += on_disk(slot);
            }
            self.spill = self.spill.max(spilled);
            for &slot in &turn.reads {
                readers_left[slot] -= 1;
                if readers_left[slot] == 0 {
                    held = held - self.slots[slot].memory;
                    spilled -= on_disk(&self.slots[slot]);
                }
            }
        }
    }
}

/// The turns that write the files that a task needs, of the last turn that writes each table.
fn writes_first(task: &Task, last_writes: &HashMap<Table, usize>) -> Vec<usize> {
    let own = task.subject.table;
    let tables = match task.kind {
        // Distances to mate repeat the header of their values.
        TaskKind::Load | TaskKind::Pack => vec![own],
        // So that whatever a stopped solve leaves can be used.
        TaskKind::Write => task.subject.job().inputs(),
        // Where one ban follows another, any table that has lost a piece may be looked up.
        TaskKind::Seed if task.subject.starts_bans() => {
            let has_no_more =
                |table: &Table| table.most_men() <= own.most_men() && table.fewest_men() <= own.fewest_men();
            let has_as_many =
                |table: &Table| (table.most_men(), table.fewest_men()) == (own.most_men(), own.fewest_men());
            last_writes.keys().copied().filter(|table| has_no_more(table) && !has_as_many(table)).collect()
        }
        _ => Vec::new(),
    };
    tables.iter().filter_map(|table| last_writes.get(table).copied()).collect()
}

/// The bytes that the pool may have, and may have if any of them could be loaded again instead.
#[derive(Clone, Copy)]
struct CacheRoom {
    for_any: u64,
    with_stored: u64,
}

/// The tasks, with a load before each item that is not in memory, and a spill for each derived table that goes.
fn with_loads(tasks: &[Task], room: CacheRoom, threads: usize) -> Vec<Task> {
    let mut cache = Cache { room, uses: HashMap::new(), held: Vec::new() };
    for (number, task) in tasks.iter().enumerate() {
        task.reads.iter().for_each(|&item| cache.uses.entry(item).or_default().push_back(number));
    }
    let mut spilled: HashSet<Item> = HashSet::new();
    let mut row = Vec::new();
    for task in tasks {
        let missing: Vec<Item> =
            task.reads.iter().copied().filter(|item| !cache.held.contains(item)).collect();
        let needed = task.memory(threads).pool + missing.iter().map(|item| item.memory().pool).sum::<u64>();
        while let Some(subject) = cache.evict_for(task, needed) {
            if !is_stored(subject) && spilled.insert(subject) {
                let makes = vec![subject.with_form(Form::Spilled)];
                row.push(Task { kind: TaskKind::Spill, subject, reads: vec![subject], makes });
            }
        }
        for &subject in &missing {
            let reads = spilled.get(&subject).map(|item| item.with_form(Form::Spilled)).into_iter().collect();
            row.push(Task { kind: TaskKind::Load, subject, reads, makes: vec![subject] });
        }
        row.push(task.clone());
        cache.held.extend(missing);
        cache.go_past(task);
    }
    row
}

/// The items in memory, as the tasks go by.
struct Cache {
    room: CacheRoom,
    /// The tasks that are yet to read each item.
    uses: HashMap<Item, VecDeque<usize>>,
    held: Vec<Item>,
}

impl Cache {
    /// Gives up a table, if the task does not fit yet with the bytes that it has `needed`.
    fn evict_for(&mut self, task: &Task, needed: u64) -> Option<Item> {
        // Packing and writing take nothing from the pool. So no table goes before its files are written.
        if needed == 0 {
            return None;
        }
        let level = needed + self.held.iter().map(|item| item.memory().pool).sum::<u64>();
        let may_go = |item: &Item| {
            let room = if is_stored(*item) { self.room.with_stored } else { self.room.for_any };
            level > room && item.form == Form::Solved && !task.reads.contains(item)
        };
        let candidates = self.held.iter().copied().filter(may_go);
        let victim = candidates.max_by_key(|item| (is_stored(*item), self.uses[item].front()))?;
        self.held.retain(|&item| item != victim);
        Some(victim)
    }

    fn go_past(&mut self, task: &Task) {
        for item in &task.reads {
            self.uses.get_mut(item).and_then(VecDeque::pop_front);
        }
        self.held.extend(&task.makes);
        self.held.retain(|item| self.uses.get(item).is_some_and(|uses| !uses.is_empty()));
    }
}

fn is_stored(item: Item) -> bool {
    Store::keeps(item.rules, item.table)
}
