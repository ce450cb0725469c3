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

    pub fn entry(&self, node: Node) -> MemoEntry<'_, N> {
        MemoEntry { node, slot: &self.slots[self.hasher.hash_one(node) as usize % self.slots.len()] }
    }
}

/// A node's place in the memo. It holds no lock, since the search of that node may need the same slot.
pub struct MemoEntry<'a, const N: usize> {
    node: Node,
    slot: &'a Mutex<Slot<N>>,
}

impl<const N: usize> MemoEntry<'_, N> {
    pub fn recall(&self) -> Bounds<N> {
        self.lock().filter(|&(held, _)| held == self.node).map_or(Bounds::widest(), |(_, bounds)| bounds)
    }

    pub fn keep(&self, bounds: Bounds<N>) {
        *self.lock() = Some((self.node, bounds));
    }

    fn lock(&self) -> MutexGuard<'_, Slot<N>> {
        self.slot.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
