//! A client's side of a conversation with the engine.

#![no_main]

mod common;

use std::path::PathBuf;
use std::sync::LazyLock;

use trilha::Rules;
use trilha::fuzz::Engine;

static TABLES: LazyLock<PathBuf> = LazyLock::new(common::solved_endgame);

libfuzzer_sys::fuzz_target!(init: { LazyLock::force(&TABLES); }, |bytes: &[u8]| {
    // Counting moves reads nothing new, and would take nearly all of the time.
    if bytes.windows(5).any(|word| word.eq_ignore_ascii_case(b"perft")) {
        return;
    }
    let engine = Engine::new(TABLES.clone(), Rules::TRILHA, fastrand::Rng::with_seed(1));
    let mut replies = Vec::new();
    // Bytes that are no text end the conversation with an error.
    _ = engine.converse(bytes, &mut replies);

    // What a client wrote must not steer its terminal, or break a reply into two.
    let replies = String::from_utf8(replies).unwrap();
    assert!(!replies.contains(|character: char| character.is_control() && character != '\n'), "{replies:?}");
});
