//! Tables on disk. `docs/format.md` is the specification.
//!
//! A table has up to three files, one for each [`Stream`]. A file is a header and a list of *runs*,
//! each of which codes up to 32 strips of one block so that a single position can be read without
//! decoding the rest.

mod advice;
mod bitstream;
pub mod dtm;
pub mod dtz;
mod fault;
mod file;
mod folder;
mod header;
mod identity;
mod mapping;
mod packed;
mod root;
mod sets;
mod stats;
mod store;
mod strays;
mod stream;
mod summary;
#[cfg(test)]
pub mod tests;
pub mod values;
mod wire;

pub use advice::Needed;
pub use dtz::is_deep;
pub use fault::Fault;
pub use file::TableFile;
pub use identity::Identity;
pub use packed::Packed;
pub use stats::{Longest, Stats};
pub use store::{Spilled, Store};
pub use stream::Stream;
pub use summary::Summary;

/// The strips of a run; the last run of a block may have fewer.
const RUN: usize = 32;
