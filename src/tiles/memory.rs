//! Memory for planes: anonymous mappings on huge pages, used again and again.
//!
//! A solve fills tens of gigabytes of planes, one after another. Fresh pages would cost more than
//! some of the passes that fill them, so the pages of freed planes serve the next ones.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Strip;
use super::mapping::{HUGE_PAGE, Mapping};
use crate::error::{Result, Shortage};

/// Hands out buffers, and never maps more than was once in use at the same time.
#[derive(Clone, Default)]
pub struct Pool(Arc<Mutex<Stock>>);

#[derive(Default)]
struct Stock {
    free: Vec<Mapping>,
    in_use: usize,
    most_in_use: usize,
}

/// Strips that hold whatever their last user left, and go back to the pool when dropped.
pub struct Buffer {
    mapping: Option<Mapping>,
    strips: usize,
    pool: Pool,
}

impl Pool {
    /// The bytes that a buffer of so many strips takes.
    pub fn footprint(strips: usize) -> usize {
        (strips * size_of::<Strip>()).max(1).next_multiple_of(HUGE_PAGE)
    }

    pub fn take(&self, strips: usize) -> Result<Buffer> {
        let bytes = Pool::footprint(strips);
        let mut stock = self.stock();
        let pieces = Mapping::pieces_of(&mut stock.free, bytes);
        stock.in_use += bytes;
        stock.most_in_use = stock.most_in_use.max(stock.in_use);
        // Other threads need not wait while the system moves pages.
        drop(stock);
        let mapping = Mapping::assembled(pieces, bytes)
            .map_err(|cause| Shortage::MemoryRefused { bytes: bytes as u64, cause: cause.to_string() })?;
        Ok(Buffer { mapping: Some(mapping), strips, pool: self.clone() })
    }

    #[cfg(test)]
    pub fn most_in_use(&self) -> usize {
        self.stock().most_in_use
    }

    fn stock(&self) -> MutexGuard<'_, Stock> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Deref for Buffer {
    type Target = [Strip];

    #[inline(always)]
    fn deref(&self) -> &[Strip] {
        self.mapping.as_ref().map_or(&[], |mapping| &bytemuck::cast_slice(mapping.bytes())[..self.strips])
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [Strip] {
        self.mapping
            .as_mut()
            .map_or(&mut [], |mapping| &mut bytemuck::cast_slice_mut(mapping.bytes_mut())[..self.strips])
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let mut stock = self.pool.stock();
        stock.in_use -= Pool::footprint(self.strips);
        if let Some(mapping) = self.mapping.take() {
            mapping.add_to(&mut stock.free);
        }
    }
}
