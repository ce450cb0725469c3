//! The DTM stream: the number of moves to mate of every position that the values stream has as won
//! or lost.

mod code;
mod read;
mod write;

#[cfg(feature = "cli")]
pub use read::unpack;
pub use read::{decoded_fingerprint, get, load};
pub use write::pack;
