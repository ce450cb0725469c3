//! A bound on the work for advice, which an answer can do without. It counts look-ups and not
//! seconds, so that an answer is the same on any machine.

use std::cell::Cell;

/// The look-ups that a budget holds at most.
const FULL: isize = 100_000;

pub(super) struct Budget {
    /// Below 0 after a step that cost more than was left. That is earned back before the next.
    look_ups: Cell<isize>,
}

impl Budget {
    pub fn full() -> Budget {
        Budget { look_ups: Cell::new(FULL) }
    }

    pub fn is_spent(&self) -> bool {
        self.look_ups.get() <= 0
    }

    pub fn look_ups_left(&self) -> usize {
        self.look_ups.get().max(0).unsigned_abs()
    }

    pub fn spend_look_ups(&self, count: usize) {
        self.look_ups.set(self.look_ups.get().saturating_sub_unsigned(count));
    }

    pub fn earn_look_ups(&self, count: usize) {
        self.look_ups.set(FULL.min(self.look_ups.get().saturating_add_unsigned(count)));
    }
}
