//! A file mapped into memory, whose pages are each checked the first time they are read.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use memmap2::Mmap;
use twox_hash::XxHash3_64;

/// The bytes under one checksum.
pub const PAGE: usize = 4096;

#[expect(unsafe_code)]
pub fn map(file: &File) -> io::Result<Mmap> {
    // SAFETY: a mapping is sound while its file does not change. Table files are never written in
    // place: they appear by renaming and are replaced by renaming, which leaves a mapping as it was.
    unsafe { Mmap::map(file) }
}

/// The seed ties a page to its file and its place there.
pub fn checksum(page: &[u8], number: usize, header_checksum: u64) -> [u8; 4] {
    (XxHash3_64::oneshot_with_seed(header_checksum.wrapping_add(number as u64), page) as u32).to_le_bytes()
}

/// The bytes that a body takes with its checksums, which follow it.
pub fn with_checksums(body: u64) -> Option<u64> {
    body.checked_add(4 * body.div_ceil(PAGE as u64))
}

pub struct CheckedBody {
    file: Mmap,
    body: Range<usize>,
    header_checksum: u64,
    /// A bit for each page that has passed.
    passed: Vec<AtomicU64>,
}

impl CheckedBody {
    /// The file must end with the checksums of `body`.
    pub fn new(file: Mmap, body: Range<usize>, header_checksum: u64) -> CheckedBody {
        let passed = (0..body.len().div_ceil(64 * PAGE)).map(|_| AtomicU64::new(0)).collect();
        CheckedBody { file, body, header_checksum, passed }
    }

    pub fn pages(&self) -> usize {
        self.body.len().div_ceil(PAGE)
    }

    pub fn file_len(&self) -> usize {
        self.file.len()
    }

    /// Some bytes of the body, unless they lie outside it or on a page that fails its checksum.
    #[inline(always)]
    pub fn get(&self, range: Range<usize>) -> Option<&[u8]> {
        let bytes = self.file[self.body.clone()].get(range.clone())?;
        let mut pages = range.start / PAGE..range.end.div_ceil(PAGE);
        pages.all(|page| self.page_passes(page)).then_some(bytes)
    }

    /// Whether a page of the body has the checksum that is stored for it.
    #[inline(always)]
    pub fn page_passes(&self, page: usize) -> bool {
        // Relaxed: the bit only saves a second look at bytes that never change.
        let has_passed = self.passed[page / 64].load(Ordering::Relaxed) >> (page % 64) & 1 == 1;
        has_passed || self.check(page)
    }

    /// Asks memory for a byte of the body, without reading or checking it.
    #[inline(always)]
    pub fn prefetch(&self, offset: usize) {
        crate::kernels::prefetch(self.file.as_ptr().wrapping_add(self.body.start + offset));
    }

    /// Takes the pages that have been read out of the process's memory. They come back when read again.
    #[cfg_attr(unix, expect(unsafe_code))]
    pub fn release_pages(&self) {
        #[cfg(unix)]
        // SAFETY: the mapping is shared and read-only, so a page comes back from the file as it was.
        // A failure only leaves the pages where they are.
        let _ = unsafe { self.file.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
    }

    #[cold]
    fn check(&self, page: usize) -> bool {
        let rest = &self.file[self.body.start + page * PAGE..self.body.end];
        let stored = &self.file[self.body.end + 4 * page..][..4];
        let passes = checksum(&rest[..rest.len().min(PAGE)], page, self.header_checksum) == stored;
        self.passed[page / 64].fetch_or(u64::from(passes) << (page % 64), Ordering::Relaxed);
        passes
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::io::Write;

    use super::*;

    /// The line on resident memory that the system has for a mapping.
    fn resident(body: &CheckedBody) -> String {
        let start = format!("{:x}-", body.file.as_ptr().addr());
        let mappings = std::fs::read_to_string("/proc/self/smaps").unwrap();
        let mut from_ours = mappings.lines().skip_while(|line| !line.starts_with(&start));
        from_ours.find(|line| line.starts_with("Rss:")).unwrap().replace(' ', "")
    }

    #[test]
    fn released_pages_leave_memory_and_read_the_same() {
        let page = [7; PAGE];
        let mut file = tempfile::tempfile().unwrap();
        file.write_all(&[&page[..], &checksum(&page, 0, 1)].concat()).unwrap();
        let body = CheckedBody::new(map(&file).unwrap(), 0..PAGE, 1);
        assert_eq!(body.get(0..PAGE), Some(&page[..]));
        assert_ne!(resident(&body), "Rss:0kB");
        body.release_pages();
        assert_eq!(resident(&body), "Rss:0kB");
        assert_eq!(body.get(0..PAGE), Some(&page[..]));
    }
}
