//! Room for a block that is being worked on.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use super::Strip;

thread_local! {
    static SPARE: RefCell<Vec<Box<[Strip]>>> = const { RefCell::new(Vec::new()) };
}

/// Strips that the thread keeps for its next block, and so finds in its cache.
pub struct Scratch {
    strips: Box<[Strip]>,
    length: usize,
}

impl Scratch {
    /// Strips that hold anything.
    #[inline]
    pub fn unwritten(length: usize) -> Scratch {
        let mut strips = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        if strips.len() < length {
            strips = vec![Strip::EMPTY; length.next_power_of_two()].into();
        }
        Scratch { strips, length }
    }

    pub fn empty(length: usize) -> Scratch {
        let mut scratch = Scratch::unwritten(length);
        scratch.fill(Strip::EMPTY);
        scratch
    }

    pub fn copy_of(strips: &[Strip]) -> Scratch {
        let mut scratch = Scratch::unwritten(strips.len());
        scratch.copy_from_slice(strips);
        scratch
    }
}

impl Deref for Scratch {
    type Target = [Strip];

    #[inline(always)]
    fn deref(&self) -> &[Strip] {
        &self.strips[..self.length]
    }
}

impl DerefMut for Scratch {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Strip] {
        &mut self.strips[..self.length]
    }
}

impl Drop for Scratch {
    #[inline]
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.strips)));
    }
}
