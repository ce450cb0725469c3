//! Remembers what searches have found. A later node may push an earlier one out.

use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::bounds::Bounds;
use super::node::Node;
use crate::game::Table;
use crate::tiles::Layout;

const MOST_BYTES: usize = 1 << 28;

type Slot<const N: usize> = Option<(Node, Bounds<N>)>;

pub struct Memo<const N: usize> {
    slots: Vec<Mutex<Slot<N>>>,
    hasher: RandomState,
}

impl<const N: usize> Memo<N> {
    /// With a slot for each tile of the table that the bans start from, as far as there is room.
    pub fn for_table(table: Table) -> Memo<N> {
        let slots = (8 * Layout::of(table).strips()).min(MOST_BYTES / size_of::<Mutex<Slot<N>>>());
        Memo { slots: (0..slots).map(|_| Mutex::new(None)).collect(), hasher: RandomState::new() }
    }

    pub fn recall(&self, node: Node) -> Bounds<N> {
        self.slot(node).filter(|&(held, _)| held == node).map_or(Bounds::widest(), |(_, bounds)| bounds)
    }

    pub fn keep(&self, node: Node, bounds: Bounds<N>) {
        *self.slot(node) = Some((node, bounds));
    }

    fn slot(&self, node: Node) -> MutexGuard<'_, Slot<N>> {
        let slot = &self.slots[self.hasher.hash_one(node) as usize % self.slots.len()];
        slot.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
