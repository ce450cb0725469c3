//! Fetching what the next block will need while this one is worked on.
//!
//! A block's work alternates between first reads from main memory, which leave the vector units
//! idle, and arithmetic on what is in the cache, which leaves the memory idle. Asking for everything
//! at once does not help, as a core can wait for only a few lines at a time. So a pass
//! [`request`]s whole blocks, and the kernels' inner loops [`advance`] through the requests a few
//! lines at a time. Requests are hints and are never read through, so any address will do.

use std::cell::Cell;
use std::ops::Range;

use super::prefetch;
use crate::tiles::Strip;

/// If more are waiting, the oldest are dropped: their time has passed.
const MOST_REQUESTS: usize = 16;

/// The addresses of a request that have not been asked for yet.
#[derive(Clone, Copy)]
struct Unfetched {
    next: *const Strip,
    end: *const Strip,
}

/// A ring of requests, and how many have been made and finished.
struct Queue {
    requests: [Cell<Unfetched>; MOST_REQUESTS],
    made: Cell<usize>,
    finished: Cell<usize>,
}

thread_local! {
    static QUEUE: Queue = const {
        const NONE: Unfetched = Unfetched { next: std::ptr::null(), end: std::ptr::null() };
        Queue { requests: [const { Cell::new(NONE) }; MOST_REQUESTS], made: Cell::new(0), finished: Cell::new(0) }
    };
}

/// Has this thread's kernels fetch some strips, after those that were requested before.
pub fn request(strips: &[Strip]) {
    request_range(strips.as_ptr_range());
}

/// As [`request`], for so many strips that follow a block in its plane.
pub fn request_after(block: &[Strip], strips: usize) {
    request_beyond(block, 0..strips);
}

/// The same for some that lie further on, counted from the block's end.
pub fn request_beyond(block: &[Strip], strips: Range<usize>) {
    let end = block.as_ptr_range().end;
    request_range(end.wrapping_add(strips.start)..end.wrapping_add(strips.end));
}

fn request_range(Range { start, end }: Range<*const Strip>) {
    QUEUE.with(|queue| {
        let made = queue.made.get() + 1;
        queue.requests[(made - 1) % MOST_REQUESTS].set(Unfetched { next: start, end });
        queue.made.set(made);
        queue.finished.set(queue.finished.get().max(made.saturating_sub(MOST_REQUESTS)));
    });
}

/// Asks for the next few strips that have been requested, if there are any.
#[inline(always)]
pub(super) fn advance(strips: usize) {
    QUEUE.with(|queue| {
        let finished = queue.finished.get();
        if finished == queue.made.get() {
            return;
        }
        let oldest = &queue.requests[finished % MOST_REQUESTS];
        let Unfetched { next, end } = oldest.get();
        (0..strips).for_each(|strip| prefetch(next.wrapping_add(strip)));
        let next = next.wrapping_add(strips);
        oldest.set(Unfetched { next, end });
        queue.finished.set(finished + usize::from(next >= end));
    });
}
