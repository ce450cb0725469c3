//! Bounds on the size of requests, and on the time and memory that clients can take.

use std::thread::sleep;
use std::time::Duration;

use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use trilha::{Game, Position, Rules};

use super::nowhere;
use crate::http::{Connection, Server};
use crate::support::solved;

/// A file of different games of four men, full of mistakes.
fn random_games(games: usize) -> String {
    let mut dice = fastrand::Rng::with_seed(1);
    let mut file = String::new();
    for number in 0..games {
        let mut game = Game::new(Position::start(Rules::TRILHA.with_men(4).unwrap()));
        file += &format!("[Event \"The club's championship\"]\n[White \"Member {number}\"]\n\n");
        while game.ending().is_none() && game.moves().len() < 30 {
            let played = dice.choice(game.position().legal_moves()).unwrap();
            game.play(played).unwrap();
            file += &format!("{played} {{[%clk 0:04:58]}} ");
        }
        file += "*\n\n";
    }
    file
}

/// Sends a request, and leaves its reply unread.
fn post_only(server: &Server, target: &str, body: &str) -> Connection {
    let head = format!("POST {target} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}", body.len());
    let mut connection = server.connect().unwrap();
    connection.write(format!("{head}\r\n\r\n{body}").as_bytes()).unwrap();
    connection
}

fn processor_time(server: &Server) -> Duration {
    let process = Pid::from_u32(server.process.id());
    let mut system = System::new().unwrap();
    let wanted = ProcessRefreshKind::nothing().with_cpu();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[process]), false, wanted);
    Duration::from_millis(system.process(process).unwrap().accumulated_cpu_time())
}

#[test]
fn a_file_of_a_thousand_games_is_reviewed() {
    let server = Server::start(&solved("--men 4"), "--men 4");
    let reviews = server.analyse(random_games(1000).as_bytes()).json(200);
    let games = reviews["games"].as_array().unwrap();
    assert_eq!(games.len(), 1000);
    assert_eq!(games[999]["tags"]["White"], "Member 999");
    assert!(games.iter().all(|game| game["plies"][0]["before"] == "draw"));
}

#[test]
fn a_large_review_holds_up_no_small_one_and_stops_when_its_client_has_gone() {
    let server = Server::start(&solved("--men 4"), "--men 4");
    let mut large = post_only(&server, "/api/analyse", &random_games(5000));
    while processor_time(&server) < Duration::from_millis(700) && !large.has_reply() {
        sleep(Duration::from_millis(10));
    }
    server.analyse(b"d6 f4").json(200);
    assert!(!large.has_reply());
    drop(large);
    assert_rests(&server);
}

#[test]
fn a_large_batch_holds_up_no_small_one_and_stops_when_its_client_has_gone() {
    let server = Server::start(&solved("--men 4"), "--men 4");
    let mut large = post_only(&server, "/api/query", &"start\n".repeat(2_000_000));
    while !large.has_reply() {
        sleep(Duration::from_millis(10));
    }
    assert_eq!(server.post("/api/query", b"start").body.lines().count(), 1);
    drop(large);
    assert_rests(&server);
}

#[track_caller]
fn assert_rests(server: &Server) {
    let before = processor_time(server);
    sleep(Duration::from_secs(2));
    assert!(processor_time(server) - before < Duration::from_millis(300));
}

#[test]
fn a_query_never_waits_for_reviews_and_a_reply_that_nobody_reads_is_dropped() {
    let server = Server::start(&solved("--men 4"), "--men 4");
    // Its reply is more than the system's buffers take.
    let file = "[White \"A member\"]\n*\n".repeat(30_000);
    let mut unread: Vec<Connection> = (0..4).map(|_| post_only(&server, "/api/analyse", &file)).collect();
    while !unread.iter_mut().all(Connection::has_reply) {
        sleep(Duration::from_millis(50));
    }
    let mut waiting = post_only(&server, "/api/analyse", "d6");
    server.get("/api/query?position=start").json(200);
    assert_eq!(server.post("/api/query", b"start").body.lines().count(), 1);
    assert!(!waiting.has_reply());

    waiting.reply().unwrap().json(200);
    assert!(unread.iter_mut().any(|connection| connection.reply().is_err()));
}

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
