//! A header's fields as they lie in a file. **The types here are frozen**: their fields and the order
//! of those are the format, so a change needs a new version beside the old ones.

use bincode::config::{self, Configuration, Fixint, Limit, LittleEndian};
use bincode::{Decode, Encode};

/// Far more than the fields need, and all that a damaged length can make us read.
pub const MOST_BYTES: usize = 4096;

/// Fixed-width little-endian numbers, so that the format needs no knowledge of bincode.
const ENCODING: Configuration<LittleEndian, Fixint, Limit<MOST_BYTES>> =
    config::standard().with_fixed_int_encoding().with_limit();

#[derive(Decode)]
pub struct Version1 {
    pub counts: Counts,
    pub diagonals: bool,
    pub flying: bool,
    /// 0 for none.
    pub limit: u16,
    pub full_board_loses: bool,
    pub contents: StreamFields,
}

#[derive(Encode, Decode)]
pub struct Version2 {
    pub counts: Counts,
    /// The options that differ from the default game, as `name=value`, sorted, between spaces.
    pub options: String,
    pub contents: StreamFields,
}

#[derive(Encode, Decode)]
pub struct Counts {
    pub mover: u8,
    pub opponent: u8,
    pub mover_hand: u8,
    pub opponent_hand: u8,
}

#[derive(Encode, Decode)]
pub struct StreamFields {
    pub stream: u32,
    pub codec: u16,
    pub fingerprint: u64,
    pub values_fingerprint: u64,
    pub body_bytes: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub longest_win: Option<Example>,
    pub longest_loss: Option<Example>,
}

#[derive(Encode, Decode)]
pub struct Example {
    pub plies: u16,
    pub mover: u32,
    pub opponent: u32,
}

pub fn encode(fields: impl Encode) -> Vec<u8> {
    bincode::encode_to_vec(fields, ENCODING).expect("writing plain fields to memory cannot fail")
}

/// Passes over any bytes after the fields.
pub fn decode<Fields: Decode<()>>(bytes: &[u8]) -> Option<Fields> {
    bincode::decode_from_slice(bytes, ENCODING).ok().map(|(fields, _)| fields)
}
