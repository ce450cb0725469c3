//! Strips that several threads change at once.

use std::sync::atomic::AtomicU64;

use crate::tiles::Strip;

/// The tiles of some strips, for as long as nothing else uses them.
#[expect(unsafe_code)]
pub fn atomic_tiles(strips: &mut [Strip]) -> &[AtomicU64] {
    let tiles = Strip::tiles_mut(strips);
    // SAFETY: an `AtomicU64` has the size and the bit patterns of a `u64`, a strip's alignment is a
    // multiple of its alignment, and the exclusive borrow rules out any access that is not atomic.
    unsafe { std::slice::from_raw_parts(tiles.as_mut_ptr().cast(), tiles.len()) }
}
