//! The server's own readers: query strings and rooms' files.

#![no_main]

use trilha::Rules;
use trilha::fuzz::{Parameters, Room};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read_query_string(&String::from_utf8_lossy(bytes));
    if let Ok(room) = serde_json::from_slice::<Room>(bytes) {
        _ = room.game();
    }
});

fn read_query_string(text: &str) {
    let Ok(uri) = format!("/?{text}").parse::<http::Uri>() else { return };
    let Ok(parameters) = Parameters::read(&uri, &["position", "moves", "move", "notation"]) else { return };
    _ = parameters.played();
    if let Ok(rules) = parameters.rules(Rules::TRILHA) {
        _ = parameters.turn(rules);
    }
}
