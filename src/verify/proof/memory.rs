//! Room for scores, and the tables that are kept while there is room.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::scores::Scores;
use crate::error::Result;
use crate::game::Table;
use crate::solve::free_memory;
use crate::tiles::{Layout, Plane, Pool};

/// With the files that are open, a proof then stays below 8 GiB.
const MOST_BYTES: u64 = (6 << 30) + (512 << 20);

/// A table at a clock.
#[derive(Clone, Copy, PartialEq)]
pub struct Stage {
    pub table: Table,
    pub clock: u16,
}

impl Stage {
    pub fn fresh(table: Table) -> Stage {
        Stage { table, clock: 0 }
    }
}

pub struct ScoreMemory {
    pool: Pool,
    budget: usize,
    /// Relaxed ordering is enough, since it guards no other data.
    in_use: Arc<AtomicUsize>,
    /// The one that was used last comes last.
    kept: Vec<(Stage, Arc<ScoreRoom>)>,
}

pub struct ScoreRoom {
    pub plane: Plane,
    bytes: usize,
    in_use: Arc<AtomicUsize>,
}

impl Drop for ScoreRoom {
    fn drop(&mut self) {
        self.in_use.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

impl ScoreMemory {
    pub fn new() -> ScoreMemory {
        let budget = MOST_BYTES.min(free_memory() / 2) as usize;
        ScoreMemory { pool: Pool::default(), budget, in_use: Arc::default(), kept: Vec::new() }
    }

    /// Scores that hold anything.
    pub fn unwritten<const N: usize>(&mut self, table: Table) -> Result<Scores<N>> {
        let layout = Layout::of(table);
        let bytes = Pool::footprint(layout.strips() * N);
        while self.in_use.load(Ordering::Relaxed) + bytes > self.budget {
            let Some(oldest) = self.kept.iter().position(|(_, room)| is_idle(room)) else { break };
            self.kept.remove(oldest);
        }
        let plane = Plane::unwritten(&self.pool, layout, N)?;
        self.in_use.fetch_add(bytes, Ordering::Relaxed);
        Ok(Scores(Arc::new(ScoreRoom { plane, bytes, in_use: Arc::clone(&self.in_use) })))
    }

    /// Whether scores of so many words fit beside those that are being read.
    pub fn has_room(&self, table: Table, words: usize) -> bool {
        let idle = self.kept.iter().filter(|(_, room)| is_idle(room));
        let busy = self.in_use.load(Ordering::Relaxed) - idle.map(|(_, room)| room.bytes).sum::<usize>();
        busy + Pool::footprint(Layout::of(table).strips() * words) <= self.budget
    }

    pub fn keep<const N: usize>(&mut self, stage: Stage, scores: &Scores<N>) {
        self.kept.retain(|(kept, room)| (*kept, room.plane.width) != (stage, N));
        self.kept.push((stage, Arc::clone(&scores.0)));
    }

    pub fn recall<const N: usize>(&mut self, stage: Stage) -> Option<Scores<N>> {
        let (_, room) = self.kept.iter().find(|(kept, room)| (*kept, room.plane.width) == (stage, N))?;
        let scores = Scores(Arc::clone(room));
        self.keep(stage, &scores);
        Some(scores)
    }
}

fn is_idle(room: &Arc<ScoreRoom>) -> bool {
    Arc::strong_count(room) == 1
}
