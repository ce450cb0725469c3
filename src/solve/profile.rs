//! Where the time of a solve goes.

use std::fmt;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// A kind of work. All threads do the same kind at any one time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    DensePlies,
    SparsePlies,
    ListingExits,
    Placing,
    Removals,
    Seeding,
    Loading,
    PackingValues,
    PackingDistances,
    WaitingForDisk,
}

impl Stage {
    fn name(self) -> &'static str {
        match self {
            Stage::DensePlies => "dense plies",
            Stage::SparsePlies => "sparse plies",
            Stage::ListingExits => "listing the exits",
            Stage::Placing => "placing passes",
            Stage::Removals => "removals",
            Stage::Seeding => "seeding the cyclic tables",
            Stage::Loading => "loading and spilling",
            Stage::PackingValues => "packing values",
            Stage::PackingDistances => "packing distances",
            Stage::WaitingForDisk => "waiting for the disk",
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    stage: Stage,
    time: Duration,
    times_run: usize,
}

/// Wall time by stage. It is displayed as a line for each.
#[derive(Clone, Debug, Default)]
pub struct Profile(Vec<Entry>);

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut entries = self.0.clone();
        entries.sort_by_key(|entry| entry.stage as usize);
        for Entry { stage, time, times_run } in entries {
            writeln!(f, "{:<26} {:>7.2} s {times_run:>7} times", stage.name(), time.as_secs_f64())?;
        }
        Ok(())
    }
}

/// Collects a [`Profile`].
#[derive(Default)]
pub struct Stopwatch(Mutex<Profile>);

impl Stopwatch {
    /// Does some work, which must time no other, and adds its time to a stage.
    pub fn time<T>(&self, stage: Stage, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.add(stage, start.elapsed());
        result
    }

    pub fn profile(&self) -> Profile {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn add(&self, stage: Stage, time: Duration) {
        let entries = &mut self.0.lock().unwrap_or_else(PoisonError::into_inner).0;
        match entries.iter_mut().find(|entry| entry.stage == stage) {
            Some(entry) => {
                entry.time += time;
                entry.times_run += 1;
            }
            None => entries.push(Entry { stage, time, times_run: 1 }),
        }
    }
}
