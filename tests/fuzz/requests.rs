//! The small readers: query strings, rooms' files and flags' values.

#![no_main]

use trilha::Rules;
use trilha::fuzz::{Parameters, Plies, Room, Theme, WebOrigin, parse_size};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    read_query_string(&text);
    _ = text.parse::<WebOrigin>();
    _ = text.parse::<Theme>();
    _ = parse_size(&text);
    if let Ok(plies) = text.parse::<Plies>() {
        assert_eq!(plies.to_string().parse::<Plies>().unwrap().to_string(), plies.to_string());
    }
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
