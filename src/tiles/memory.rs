//! Memory for planes: anonymous mappings on huge pages, used again and again.
//!
//! A solve fills tens of gigabytes of planes, one after another. Fresh pages would cost more than
//! some of the passes that fill them, so a freed mapping is resized to serve the next plane.

use std::io;
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use memmap2::MmapMut;

use super::Strip;
use crate::error::{Error, Result};

const HUGE_PAGE: usize = 2 << 20;

/// Hands out buffers, and never maps more than was once in use at the same time.
#[derive(Clone, Default)]
pub struct Pool(Arc<Mutex<Stock>>);

#[derive(Default)]
struct Stock {
    free: Vec<MmapMut>,
    in_use: usize,
    most_in_use: usize,
}

/// Strips that hold whatever their last user left, and go back to the pool when dropped.
pub struct Buffer {
    mapping: Option<MmapMut>,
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
        let nearest = self.stock().reserve(bytes);
        let mapping = match nearest {
            Some(mapping) if mapping.len() == bytes => Ok(mapping),
            other => resize(other, bytes),
        };
        let mapping = mapping.map_err(|cause| {
            self.stock().in_use -= bytes;
            Error::NoRoom(format!("the system refused {} MiB more memory: {cause}", bytes >> 20))
        })?;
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

impl Stock {
    /// Counts `bytes` as in use, and gives the free mapping that is nearest in size.
    fn reserve(&mut self, bytes: usize) -> Option<MmapMut> {
        // From the back, as the mapping freed last may still be in the cache.
        let nearest = (0..self.free.len()).rev().min_by_key(|&index| self.free[index].len().abs_diff(bytes));
        // Cutting a large mapping down for a small plane would throw its pages away.
        let nearest =
            nearest.filter(|&index| self.free[index].len() <= 3 * bytes).map(|index| self.free.remove(index));
        self.in_use += bytes;
        self.most_in_use = self.most_in_use.max(self.in_use);
        self.trim();
        nearest
    }

    fn trim(&mut self) {
        while self.in_use + self.free.iter().map(|mapping| mapping.len()).sum::<usize>() > self.most_in_use {
            self.free.remove(0);
        }
    }
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn resize(old: Option<MmapMut>, bytes: usize) -> io::Result<MmapMut> {
    let Some(mut mapping) = old else {
        let mapping = MmapMut::map_anon(bytes)?;
        // Without huge pages the solve is slower, but no less right.
        let _ = mapping.advise(memmap2::Advice::HugePage);
        return Ok(mapping);
    };
    // SAFETY: the mapping is anonymous, so memory backs any length, and owning it means that no
    // reference into it exists.
    unsafe { mapping.remap(bytes, memmap2::RemapOptions::new().may_move(true)) }?;
    Ok(mapping)
}

#[cfg(not(target_os = "linux"))]
fn resize(old: Option<MmapMut>, bytes: usize) -> io::Result<MmapMut> {
    drop(old);
    MmapMut::map_anon(bytes)
}

impl Deref for Buffer {
    type Target = [Strip];

    #[inline(always)]
    fn deref(&self) -> &[Strip] {
        self.mapping.as_deref().map_or(&[], |bytes| &bytemuck::cast_slice(bytes)[..self.strips])
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [Strip] {
        self.mapping
            .as_deref_mut()
            .map_or(&mut [], |bytes| &mut bytemuck::cast_slice_mut(bytes)[..self.strips])
    }
}

impl Drop for Buffer {
    fn drop(&mut self) {
        let mut stock = self.pool.stock();
        stock.in_use -= Pool::footprint(self.strips);
        stock.free.extend(self.mapping.take());
    }
}
