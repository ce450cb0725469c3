//! Tables on disk. `docs/format.md` is the specification.
//!
//! A table has up to three files, one for each [`Stream`]. A file is a header and a list of *runs*,
//! each of which codes up to 32 strips of one block so that a single position can be read without
//! decoding the rest.
//!
//! | Files | Their job |
//! |---|---|
//! | `store` | The way in: one game's files, wherever they lie |
//! | `identity`, `root` | Which folder and name a file has |
//! | `header`, `wire`, `statistics` | The start of a file |
//! | `packed`, `folder` | Writing a file, so that it appears whole or not at all |
//! | `file`, `mapping` | Reading one, with each page checked |
//! | `address`, `reading` | Finding one position in it |
//! | `values`, `dtz`, `dtm`, `sets`, `ladder`, `bitstream` | The codecs of the runs |
//! | `check`, `published`, `strays` | Finding what is wrong |
//! | `games`, `digest`, `removal`, `copy` | Listing the games in a directory; naming, deleting and copying one |

mod address;
mod bitstream;
mod check;
mod copy;
mod digest;
pub mod dtm;
pub mod dtz;
mod file;
mod folder;
mod games;
mod header;
mod identity;
mod ladder;
mod mapping;
mod packed;
mod published;
mod reading;
mod removal;
mod root;
mod sets;
mod statistics;
mod store;
mod strays;
mod stream;
#[cfg(test)]
pub mod tests;
pub mod values;
mod wire;

#[cfg(feature = "fuzz")]
pub use address::Address;
pub use check::{FileCheck, check_files};
pub use dtz::{DeepWins, is_deep};
pub use file::TableFile;
pub use packed::Packed;
#[cfg(feature = "cli")]
pub use packed::fingerprint;
pub use reading::{BATCH, Batch, Reading};
pub use removal::Removal;
pub use root::TableFolder;
pub use statistics::{Longest, Statistics};
pub use store::{PLIES_TO_NEXT_KEPT, Spilled, Store};
pub use stream::{Stream, greatest_depth};

/// The strips of a run; the last run of a block may have fewer.
const RUN: usize = 32;
const TILES_IN_RUN: usize = 8 * RUN;
