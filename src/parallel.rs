//! Loops on all cores, with results in the order of the items.
//!
//! Each use of a rayon iterator compiles its own copy of rayon's splitting and stealing, and those
//! copies would be a third of the crate's code. Here every loop goes through one copy, by a dynamic
//! call. An item costs about 100 ns more, so make it a block or a chunk, not one position.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

/// Does the work for each item.
pub fn for_each<Item: Send>(items: impl IntoIterator<Item = Item>, work: impl Fn(Item) + Sync) {
    let items: Vec<Handover<Item>> = items.into_iter().map(Handover::holding).collect();
    for_each_index(items.len(), &|index| items[index].take().into_iter().for_each(&work));
}

/// The result of the work for each item.
pub fn map<Item: Send, Made: Send>(
    items: impl IntoIterator<Item = Item>,
    work: impl Fn(Item) -> Made + Sync,
) -> Vec<Made> {
    map_some(items, |_, item| Some(work(item)))
}

/// As [`map`], or the failure of the first item that fails. Later items may be passed over.
pub fn try_map<Item: Send, Made: Send, Failure: Send>(
    items: impl IntoIterator<Item = Item>,
    work: impl Fn(Item) -> Result<Made, Failure> + Sync,
) -> Result<Vec<Made>, Failure> {
    // Relaxed: an outdated index only means work that was not needed.
    let first_failure = AtomicUsize::new(usize::MAX);
    let results = map_some(items, |index, item| {
        let is_needed = index < first_failure.load(Ordering::Relaxed);
        is_needed.then(|| work(item).inspect_err(|_| _ = first_failure.fetch_min(index, Ordering::Relaxed)))
    });
    results.into_iter().collect()
}

/// Does two things at once, if a thread is free.
pub fn join<First: Send, Second: Send>(
    first: impl FnOnce() -> First + Send,
    second: impl FnOnce() -> Second + Send,
) -> (First, Second) {
    let mut first_result = None;
    let mut second_result = None;
    run_both(Box::new(|| first_result = Some(first())), Box::new(|| second_result = Some(second())));
    first_result.zip(second_result).expect("both have run")
}

/// Does work that consists of many short loops. Begun outside the pool, each would have to wake the
/// threads, and they to wake the caller.
pub fn on_the_pool<Made: Send>(work: impl FnOnce() -> Made + Send) -> Made {
    join(work, || ()).0
}

/// How many blocks of work to keep in memory at once: enough to even out the threads' loads.
pub fn blocks_in_flight() -> usize {
    (2 * rayon::current_num_threads()).min(128)
}

fn map_some<Item: Send, Made: Send>(
    items: impl IntoIterator<Item = Item>,
    work: impl Fn(usize, Item) -> Option<Made> + Sync,
) -> Vec<Made> {
    let items: Vec<Handover<Item>> = items.into_iter().map(Handover::holding).collect();
    let results: Vec<Handover<Made>> = items.iter().map(|_| Handover(Mutex::new(None))).collect();
    for_each_index(items.len(), &|index| {
        let made = items[index].take().and_then(|item| work(index, item));
        results[index].replace(made);
    });
    results.iter().filter_map(Handover::take).collect()
}

/// Each index is a task of its own, so that an idle thread can take over any that has not begun.
#[inline(never)]
fn for_each_index(count: usize, work: &(dyn Fn(usize) + Sync)) {
    (0..count).into_par_iter().with_max_len(1).for_each(work);
}

#[inline(never)]
fn run_both(first: Box<dyn FnOnce() + Send + '_>, second: Box<dyn FnOnce() + Send + '_>) {
    rayon::join(first, second);
}

/// Hands a value from one thread to another. Only one at a time wants it, so the lock never waits.
struct Handover<T>(Mutex<Option<T>>);

impl<T> Handover<T> {
    fn holding(value: T) -> Handover<T> {
        Handover(Mutex::new(Some(value)))
    }

    fn take(&self) -> Option<T> {
        self.replace(None)
    }

    fn replace(&self, value: Option<T>) -> Option<T> {
        std::mem::replace(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_is_worked_on_once_and_results_keep_their_order() {
        let mut numbers: Vec<u32> = (0..1000).collect();
        for_each(numbers.chunks_mut(7), |chunk| chunk.iter_mut().for_each(|number| *number *= 2));
        assert!(map(&numbers, |number| number + 1).into_iter().eq((1..2000).step_by(2)));
        assert_eq!(join(|| 1, || "two"), (1, "two"));
    }

    #[test]
    fn the_first_failure_is_the_one_reported() {
        let failing_from = |first| try_map(0..1000, |item| if item < first { Ok(item) } else { Err(item) });
        assert_eq!(failing_from(300), Err(300));
        assert_eq!(failing_from(1000), Ok((0..1000).collect()));
    }
}
