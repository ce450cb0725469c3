//! Takes a table file apart, and seals it again with checksums that fit whatever it then holds.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

const PAGE: usize = 4096;

/// A file without its checksums.
pub struct Parts {
    /// The magic number and the version.
    pub start: Vec<u8>,
    pub fields: Vec<u8>,
    pub body: Vec<u8>,
}

impl Parts {
    pub fn of(file: &[u8]) -> Parts {
        let length = u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
        let rest = &file[24 + length..];
        let body = rest[..rest.len() - 4 * rest.len().div_ceil(PAGE + 4)].to_vec();
        Parts { start: file[..12].to_vec(), fields: file[16..16 + length].to_vec(), body }
    }

    pub fn sealed(&self) -> Vec<u8> {
        let header = [&self.start[..], &(self.fields.len() as u32).to_le_bytes(), &self.fields].concat();
        let checksum = xxh3_64(&header);
        let pages = self
            .body
            .chunks(PAGE)
            .zip(0..)
            .map(|(page, number)| xxh3_64_with_seed(page, checksum.wrapping_add(number)));
        let checksums: Vec<u8> = pages.flat_map(|hash| (hash as u32).to_le_bytes()).collect();
        [&header[..], &checksum.to_le_bytes(), &self.body, &checksums].concat()
    }
}
