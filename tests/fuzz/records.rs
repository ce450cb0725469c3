//! A file of games, in any notation.

#![no_main]

use trilha::fuzz::Notation;
use trilha::fuzz::properties::{self, is_accepted};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    is_accepted(properties::records(bytes, Notation::Auto));
    is_accepted(properties::records(bytes, Notation::OpenSpiel));
});
