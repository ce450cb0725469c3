//! A file of positions with their moves: lines, CSV or JSON.

#![no_main]

mod common;

use trilha::Rules;
use trilha::fuzz::{BatchReader, Notation};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for entry in BatchReader::new(bytes).filter_map(common::accepted) {
        common::accepted(entry.read(Rules::TRILHA, Notation::Auto));
        common::accepted(entry.read(Rules::TRILHA, Notation::OpenSpiel));
    }
});
