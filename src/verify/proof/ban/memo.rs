//! Remembers the scores that took a search. A later node may push an earlier one out.

use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::super::score::Score;
use super::super::tile::Lanes;
use super::node::Node;

const MOST_BYTES: usize = 1 << 28;

pub struct Memo<const N: usize> {
    slots: Vec<Mutex<Option<Entry<N>>>>,
    hasher: RandomState,
}

#[derive(Clone, Copy)]
struct Entry<const N: usize> {
    node: Node,
    known: Lanes,
    score: Score<N>,
}

impl<const N: usize> Memo<N> {
    pub fn new(slots: usize) -> Memo<N> {
        let slots = slots.clamp(1, MOST_BYTES / size_of::<Mutex<Option<Entry<N>>>>());
        Memo { slots: (0..slots).map(|_| Mutex::new(None)).collect(), hasher: RandomState::new() }
    }

    /// A node's score in some `lanes`. The `search` is given those that are not known yet, and says which it did.
    pub fn score(&self, node: Node, lanes: Lanes, search: impl FnOnce(Lanes) -> (Score<N>, Lanes)) -> Score<N> {
        let slot = &self.slots[self.hasher.hash_one(node) as usize % self.slots.len()];
        let held = lock(slot).filter(|entry| entry.node == node);
        let Entry { known, score, .. } = held.unwrap_or(Entry { node, known: 0, score: Score::NO_MOVE });
        if lanes & !known == 0 {
            return score;
        }
        let (found, searched) = search(lanes & !known);
        let score = score.with(found, searched);
        *lock(slot) = Some(Entry { node, known: known | searched, score });
        score
    }
}

fn lock<T>(slot: &Mutex<T>) -> MutexGuard<'_, T> {
    slot.lock().unwrap_or_else(PoisonError::into_inner)
}
