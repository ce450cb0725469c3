//! One line of text, read as a position, a move, a list of moves, a table's name and a game's rules.

#![no_main]

mod common;

use trilha::fuzz::properties::{self, is_accepted};
use trilha::fuzz::{Notation, Table, read_rules, write_rules};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for rules in common::games() {
        is_accepted(properties::position(bytes, rules));
        is_accepted(properties::move_list(bytes, rules, Notation::Auto));
    }
    is_accepted(properties::move_list(bytes, trilha::Rules::TRILHA, Notation::OpenSpiel));
    is_accepted(properties::single_move(bytes));

    let text = String::from_utf8_lossy(bytes);
    if let Ok(table) = text.parse::<Table>() {
        assert_eq!(table.to_string().parse::<Table>().ok(), Some(table));
    }
    if let Ok(rules) = read_rules(&text) {
        assert_eq!(read_rules(&write_rules(rules)), Ok(rules));
    }
});
