//! Tables on disk. `docs/format.md` is the specification.
//!
//! A table has up to three files, one for each [`Stream`]. A file is a header and a list of *runs*,
//! each of which codes up to 32 strips of one block so that a single position can be read without
//! decoding the rest.

mod bitstream;
pub mod dtm;
pub mod dtz;
mod file;
mod header;
mod mapping;
mod sets;
mod store;
mod strays;
mod summary;
#[cfg(test)]
pub mod tests;
pub mod values;

pub use dtz::is_deep;
pub use file::{Packed, TableFile};
pub use header::{Longest, Stats, Stream};
pub use store::{Spilled, Store};
pub use summary::Summary;

/// The strips of a run; the last run of a block may have fewer.
const RUN: usize = 32;
