//! Bounds on work. They count steps and not seconds, so that an answer is the same on any machine.

use std::cell::Cell;

/// What a look-up costs, where examining a move that is in memory costs 1.
const LOOK_UP: u32 = 40;

/// The work that one answer may take: about 100,000 look-ups.
const FULL: u32 = 100_000 * LOOK_UP;

/// The work that is left for the searches that share it.
pub(super) struct Budget {
    left: Cell<u32>,
}

impl Budget {
    pub fn full() -> Budget {
        Budget { left: Cell::new(FULL) }
    }

    #[cfg(test)]
    pub fn of_look_ups(count: u32) -> Budget {
        Budget { left: Cell::new(count * LOOK_UP) }
    }

    pub fn is_spent(&self) -> bool {
        self.left.get() == 0
    }

    pub fn covers_look_ups(&self, count: usize) -> bool {
        count <= (self.left.get() / LOOK_UP) as usize
    }

    pub fn spend(&self, steps: usize) {
        self.left.set(self.left.get().saturating_sub(steps.try_into().unwrap_or(u32::MAX)));
    }

    pub fn spend_look_up(&self) {
        self.spend(LOOK_UP as usize);
    }

    /// Adds to the budget, up to a full one.
    pub fn earn_look_ups(&self, count: u32) {
        self.left.set(FULL.min(self.left.get() + count * LOOK_UP));
    }
}
