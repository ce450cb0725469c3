//! A file of games, in any notation and encoding.

#![no_main]

mod common;

use common::accepted;
use trilha::{Rules, read_games};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let games = accepted(read_games(bytes, Rules::TRILHA)).unwrap_or_default();
    for record in games.into_iter().filter_map(accepted) {
        assert!(!record.warnings().concat().contains(char::is_control), "{record:?}");
        let tags: Vec<_> =
            record.tags().iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        let pgn = record.game().to_pgn(&tags);
        assert!(!pgn.contains(|character: char| character.is_control() && character != '\n'), "{pgn:?}");
        let again = read_games(pgn.as_bytes(), Rules::TRILHA).expect(&pgn).remove(0).expect(&pgn);
        assert_eq!(again.game().moves(), record.game().moves(), "{pgn}");
    }
});
