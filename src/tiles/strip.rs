//! The strip, which is the piece of memory that everything is made of.

use std::sync::LazyLock;

use super::{Shape, score};

/// Eight tiles of a row: one cache line, and one step of a kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Strip(pub [u64; 8]);

impl Strip {
    pub const EMPTY: Strip = Strip([0; 8]);
    pub const FULL: Strip = Strip([!0; 8]);

    /// Full strips, as many as any block has at any width, or fewer.
    #[inline(always)]
    pub fn full(count: usize) -> &'static [Strip] {
        static FULL: LazyLock<Vec<Strip>> =
            LazyLock::new(|| vec![Strip::FULL; score::BITS * Shape::MOST_STRIPS]);
        &FULL[..count]
    }

    #[inline(always)]
    pub fn tiles(strips: &[Strip]) -> &[u64] {
        bytemuck::cast_slice(strips)
    }

    #[inline(always)]
    pub fn tiles_mut(strips: &mut [Strip]) -> &mut [u64] {
        bytemuck::cast_slice_mut(strips)
    }
}
