//! Anonymous memory on huge pages, which can be put together again from what is no longer used.

pub const HUGE_PAGE: usize = 2 << 20;

#[cfg(not(target_os = "linux"))]
pub use elsewhere::Mapping;
#[cfg(target_os = "linux")]
pub use linux::Mapping;

/// Linux can move a page to another address for far less than it takes to clear a fresh one.
#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
mod linux {
    use std::{io, ptr, slice};

    use super::HUGE_PAGE;

    /// The allocator keeps the hundreds of megabytes that lists once took. It is made to give them back
    /// before this many fresh bytes are mapped.
    #[cfg(target_env = "gnu")]
    const WORTH_TRIMMING_FOR: usize = 32 << 20;

    /// Whole huge pages that are mapped for reading and writing, and that nothing else refers to.
    pub struct Mapping {
        start: *mut u8,
        bytes: usize,
    }

    // SAFETY: a mapping owns its bytes, as a `Box<[u8]>` does.
    unsafe impl Send for Mapping {}
    // SAFETY: likewise.
    unsafe impl Sync for Mapping {}

    impl Mapping {
        /// Takes one piece of so many `bytes` from the `free` mappings, or else as many single pages as they have.
        pub fn pieces_of(free: &mut Vec<Mapping>, bytes: usize) -> Vec<Mapping> {
            let large_enough = (0..free.len()).filter(|&index| free[index].bytes >= bytes);
            // From the back, as the mapping freed last may still be in the cache.
            if let Some(best) = large_enough.rev().min_by_key(|&index| free[index].bytes) {
                return vec![Mapping::cut_from(free, best, bytes)];
            }
            let page = |_| {
                // The small mappings go first, since the large ones may yet serve as they are.
                let smallest = (0..free.len()).min_by_key(|&index| free[index].bytes)?;
                Some(Mapping::cut_from(free, smallest, HUGE_PAGE))
            };
            (0..bytes / HUGE_PAGE).map_while(page).collect()
        }

        /// A mapping of so many `bytes`, with fresh pages only where those `pieces` do not suffice.
        pub fn assembled(mut pieces: Vec<Mapping>, bytes: usize) -> io::Result<Mapping> {
            if let Some(whole) = pieces.pop_if(|piece| piece.bytes == bytes) {
                return Ok(whole);
            }
            #[cfg(target_env = "gnu")]
            if bytes - pieces.len() * HUGE_PAGE >= WORTH_TRIMMING_FOR {
                // SAFETY: it only gives the system the pages of the heap that nothing uses.
                unsafe { libc::malloc_trim(0) };
            }
            let mut whole = Mapping::fresh(bytes)?;
            for (index, page) in pieces.into_iter().enumerate() {
                whole = whole.with_page(index * HUGE_PAGE, page)?;
            }
            Ok(whole)
        }

        /// Adds the mapping to the `free` ones, joined to any that it borders on.
        pub fn add_to(mut self, free: &mut Vec<Mapping>) {
            while let Some(index) = free.iter().position(|other| self.borders_on(other)) {
                let other = free.remove(index);
                self.start = self.start.min(other.start);
                self.bytes += other.bytes;
                std::mem::forget(other);
            }
            free.push(self);
        }

        #[inline(always)]
        pub fn bytes(&self) -> &[u8] {
            // SAFETY: the bytes are mapped and ours, and the system has initialised them.
            unsafe { slice::from_raw_parts(self.start, self.bytes) }
        }

        pub fn bytes_mut(&mut self) -> &mut [u8] {
            // SAFETY: as for `bytes`, and `&mut self` rules out any other reference.
            unsafe { slice::from_raw_parts_mut(self.start, self.bytes) }
        }

        fn fresh(bytes: usize) -> io::Result<Mapping> {
            let access = libc::PROT_READ | libc::PROT_WRITE;
            let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
            // One page more leaves room to start on the border of a huge page.
            let padded = bytes + HUGE_PAGE;
            // SAFETY: a new anonymous mapping, at an address of the system's choice, changes no other.
            let start = unsafe { libc::mmap(ptr::null_mut(), padded, access, flags, -1, 0) };
            if start == libc::MAP_FAILED {
                return Err(io::Error::last_os_error());
            }
            // SAFETY: advice changes no contents. Without huge pages a solve is slower, but no less right.
            unsafe { libc::madvise(start, padded, libc::MADV_HUGEPAGE) };

            let mut all = Mapping { start: start.cast(), bytes: padded };
            drop(all.cut(start.addr().next_multiple_of(HUGE_PAGE) - start.addr()));
            Ok(all.cut(bytes))
        }

        fn borders_on(&self, other: &Mapping) -> bool {
            self.start.wrapping_add(self.bytes) == other.start
                || other.start.wrapping_add(other.bytes) == self.start
        }

        /// Takes so many bytes off the front.
        fn cut(&mut self, bytes: usize) -> Mapping {
            assert!(bytes <= self.bytes);
            let front = Mapping { start: self.start, bytes };
            self.start = self.start.wrapping_add(bytes);
            self.bytes -= bytes;
            front
        }

        fn cut_from(free: &mut Vec<Mapping>, index: usize, bytes: usize) -> Mapping {
            let front = free[index].cut(bytes);
            if free[index].bytes == 0 {
                free.remove(index);
            }
            front
        }

        /// Moves a single `page` into the mapping. More at once could have come from several of the
        /// system's mappings, which it does not move together.
        fn with_page(self, offset: usize, page: Mapping) -> io::Result<Mapping> {
            assert!(page.bytes == HUGE_PAGE && offset + HUGE_PAGE <= self.bytes);
            let target = self.start.wrapping_add(offset);
            let flags = libc::MREMAP_MAYMOVE | libc::MREMAP_FIXED;
            // SAFETY: both ranges are owned here, so there is no reference into either.
            let moved = unsafe { libc::mremap(page.start.cast(), HUGE_PAGE, HUGE_PAGE, flags, target) };
            if moved == libc::MAP_FAILED {
                let cause = io::Error::last_os_error();
                // The target may be gone, and another thread may have been given its addresses.
                std::mem::forget(self);
                return Err(cause);
            }
            // Its old addresses are no longer ours to unmap.
            std::mem::forget(page);
            Ok(self)
        }
    }

    impl Drop for Mapping {
        fn drop(&mut self) {
            if self.bytes > 0 {
                // SAFETY: the range is mapped and ours, and no reference outlives `self`.
                unsafe { libc::munmap(self.start.cast(), self.bytes) };
            }
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    use std::io;

    use memmap2::MmapMut;

    pub struct Mapping(MmapMut);

    impl Mapping {
        /// A `free` mapping of just so many `bytes`. Failing that, as many free bytes are given up.
        pub fn pieces_of(free: &mut Vec<Mapping>, bytes: usize) -> Vec<Mapping> {
            if let Some(index) = free.iter().rposition(|mapping| mapping.0.len() == bytes) {
                return vec![free.remove(index)];
            }
            let mut given_up = 0;
            while given_up < bytes && !free.is_empty() {
                given_up += free.remove(0).0.len();
            }
            Vec::new()
        }

        pub fn assembled(mut pieces: Vec<Mapping>, bytes: usize) -> io::Result<Mapping> {
            pieces.pop().map_or_else(|| MmapMut::map_anon(bytes).map(Mapping), Ok)
        }

        pub fn add_to(self, free: &mut Vec<Mapping>) {
            free.push(self);
        }

        #[inline(always)]
        pub fn bytes(&self) -> &[u8] {
            &self.0
        }

        pub fn bytes_mut(&mut self) -> &mut [u8] {
            &mut self.0
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mappings_never_overlap_and_none_is_kept_beyond_the_most_in_use() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut free = Vec::new();
        let mut in_use: Vec<Mapping> = Vec::new();
        let mut most_in_use = 0;
        let total =
            |mappings: &[Mapping]| mappings.iter().map(|mapping| mapping.bytes().len()).sum::<usize>();
        for stamp in 0..=u8::MAX {
            if in_use.len() > random.usize(..6) {
                let mapping = in_use.swap_remove(random.usize(..in_use.len()));
                let stamps: Vec<u8> = mapping.bytes().iter().copied().step_by(HUGE_PAGE).collect();
                assert!(stamps.iter().all(|&found| found == stamps[0]), "{stamps:?}");
                mapping.add_to(&mut free);
                continue;
            }
            let bytes = HUGE_PAGE * random.usize(1..=7);
            let mut mapping = Mapping::assembled(Mapping::pieces_of(&mut free, bytes), bytes).unwrap();
            assert_eq!(mapping.bytes().len(), bytes);
            mapping.bytes_mut().iter_mut().step_by(HUGE_PAGE).for_each(|byte| *byte = stamp);
            in_use.push(mapping);
            most_in_use = most_in_use.max(total(&in_use));
            assert!(total(&in_use) + total(&free) <= most_in_use);
        }
    }
}
