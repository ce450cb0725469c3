//! One line of text, read as a position, a move and a table's name.

#![no_main]

mod common;

use trilha::{Move, Position, Solver};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for rules in common::games() {
        if let Some(position) = common::accepted(Position::parse(text, rules)) {
            assert_eq!(Position::parse(&position.to_string(), rules).unwrap(), position);
        }
        _ = Solver::new("unused", rules).table(text);
    }
    if let Ok(played) = text.parse::<Move>() {
        assert_eq!(played.to_string().parse::<Move>().unwrap(), played);
    }
});
