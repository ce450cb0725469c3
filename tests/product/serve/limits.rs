//! Bounds on the size of requests, and on the time and memory that clients can take.

use super::nowhere;
use crate::http::Server;

#[test]
fn requests_are_limited_in_size() {
    let server = Server::start(nowhere(), "");
    let padded = |length: usize| "d6".to_owned() + &"\n".repeat(length - 2);
    server.analyse(padded(4 << 20).as_bytes()).json(200);
    let too_large = server.analyse(padded((4 << 20) + 1).as_bytes());
    too_large.refuses(413, "at most 4194304 bytes");
    assert_eq!(
        too_large.json(413)["problem"],
        serde_json::json!({"code": "body-too-large", "most_bytes": 4 << 20})
    );
    server.post("/api/query", padded((16 << 20) + 1).as_bytes()).refuses(413, "at most 16777216 bytes");
    server.analyse("d6 f4 d2 b4 *\n".repeat(50_001).as_bytes()).refuses(413, "has 200004 plies");

    server.get(&format!("/api/game?position=start&moves={}", "+".repeat(33 << 10))).refuses(414, "at most");
    let head = format!("GET / HTTP/1.1\r\nHost: localhost\r\nPadding: {}", "x".repeat(64 << 10));
    let answer = server.connect().unwrap().send(&head.as_bytes()[..64 << 10]).unwrap();
    assert_eq!(answer.status, 431);
}
