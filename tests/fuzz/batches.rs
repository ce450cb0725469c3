//! A file of positions, in any encoding: lines, CSV or JSON.

#![no_main]

use trilha::Rules;
use trilha::fuzz::properties::{self, is_accepted};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    is_accepted(properties::batch(bytes, Rules::TRILHA));
});
