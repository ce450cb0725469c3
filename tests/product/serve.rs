//! `trilha serve` and its API. The page has tests of its own, in tests/browser.

mod access;
mod batch;
mod limits;
mod page;
mod rooms;

use std::path::Path;

use serde_json::Value;

use crate::http::{Reply, Server};
use crate::support::{self, failure, solved, trilha};

const WIN_IN_THREE: &str = "......B..W...B..B..W..W. w 0 0";

/// A directory that does not exist, for a server without tables.
pub fn nowhere() -> &'static Path {
    Path::new(concat!(env!("CARGO_TARGET_TMPDIR"), "/no-tables-here"))
}

impl Server {
    pub fn get(&self, target: &str) -> Reply {
        self.connect().unwrap().get(&target.replace(' ', "+")).unwrap()
    }

    pub fn send(&self, head: &str, body: &[u8]) -> Reply {
        let head = format!("{head}\r\nContent-Length: {}\r\n\r\n", body.len());
        self.connect().unwrap().send(&[head.as_bytes(), body].concat()).unwrap()
    }

    pub fn post(&self, target: &str, body: &[u8]) -> Reply {
        self.send(&format!("POST {target} HTTP/1.1\r\nHost: localhost"), body)
    }

    pub fn analyse(&self, record: &[u8]) -> Reply {
        self.post("/api/analyse", record)
    }
}

impl Reply {
    #[track_caller]
    pub fn json(&self, status: u16) -> Value {
        assert_eq!(
            (self.status, self.header("content-type")),
            (status, Some("application/json")),
            "{self:?}"
        );
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn refuses(&self, status: u16, reason: &str) {
        assert!(self.json(status)["error"].as_str().unwrap().contains(reason), "{self:?} lacks {reason:?}");
    }
}

#[test]
fn a_query_returns_what_the_command_prints() {
    let tables = solved("--men 4");
    let server = Server::start(&tables, "--men 4");
    let with_clock = format!("{WIN_IN_THREE} 48");
    for (position, moves) in
        [("start", ""), ("start", "d6 f4 d2"), (WIN_IN_THREE, ""), (&with_clock, "d2-a1")]
    {
        let arguments = ["query", position, "--moves", moves, "--json", "--no-solve", "--men", "4"];
        let served = server.get(&format!("/api/query?position={position}&moves={moves}")).json(200);
        assert_eq!(served, support::json(&mut trilha(&tables, &arguments)));
    }
}

#[test]
fn the_notation_parameter_reads_openspiels_actions_as_the_flag_does() {
    let server = Server::start(&solved("--men 4"), "--men 4");
    let by_name = server.get("/api/query?position=start&moves=d6 f4 d2").json(200);
    assert_eq!(server.get("/api/query?position=start&moves=4 13 19&notation=openspiel").json(200), by_name);
    server.get("/api/query?position=start&moves=4 13 19").refuses(400, "openspiel");
    server.get("/api/query?position=start&notation=chess").refuses(400, "auto or openspiel");

    let row = br#"{"position": "start", "moves": "4 13 19"}"#;
    let line = server.post("/api/query?notation=openspiel", row).body;
    assert_eq!(serde_json::from_str::<Value>(&line).unwrap(), by_name);

    let by_number = server.post("/api/analyse?notation=openspiel", b"[4, 13, 19]").json(200);
    assert_eq!(by_number["games"][0]["plies"][2]["move"], "d2");
}

#[test]
fn bad_input_gets_400_and_its_reason() {
    let server = Server::start(nowhere(), "");
    for (parameters, reason) in [
        ("", "position is needed"),
        ("position=WWWWWWWWWW.....BBB...... w 0 0", "10 pieces"),
        ("position=start&moves=d6 d6", "ply 2"),
        ("position=start&moves=a7 a1 d7 d1 g7", "must remove"),
        ("position=%FF%00", "position"),
        ("position=start&move=d6", "no parameter \"move\""),
        ("position=start&position=start", "given twice"),
        ("position=start&rules=../classic", "no rules called"),
        ("position=start&men=13", "3 to 12"),
        ("position=start&men=300", "3 to 12"),
        ("position=start&limit=0", "at least 1"),
        ("position=start&flying=perhaps", "true or false"),
        ("position=start&full_board=win", "draw or loss"),
    ] {
        for route in ["query", "game", "bot"] {
            server.get(&format!("/api/{route}?{parameters}")).refuses(400, reason);
        }
    }
    server.get("/api/bot?position=start&level=0").refuses(400, "levels run from 1");
    server.get("/api/bot?position=start&seed=-1").refuses(400, "seed");
    server.analyse(b"").refuses(400, "empty");
    server.analyse(b"1. d6 d6").refuses(400, "ply 2");
}

#[test]
fn a_missing_table_gives_its_command_and_is_not_solved() {
    let directory = tempfile::tempdir().unwrap();
    let server = Server::start(directory.path(), "");
    let target = format!("/api/query?rules=classic&position={WIN_IN_THREE}");
    let missing = server.get(&target).json(404)["missing"].take();
    assert_eq!(missing["table"], "3v3");
    assert_eq!(directory.path().read_dir().unwrap().count(), 0);

    let command: Vec<_> = missing["command"].as_str().unwrap().split(' ').collect();
    support::stdout(&mut trilha(directory.path(), &command[1..]));
    assert_eq!(server.get(&target).json(200)["dtz"], 3);
}

#[test]
fn a_damaged_table_is_a_failure_until_it_is_repaired() {
    let directory = tempfile::tempdir().unwrap();
    support::stdout(&mut trilha(directory.path(), &["solve", "--men", "3", "--pieces", "6"]));
    let folders = directory.path().read_dir().unwrap().map(|entry| entry.unwrap().path());
    for file in folders.filter_map(|folder| folder.read_dir().ok()).flatten() {
        let file = std::fs::File::options().write(true).open(file.unwrap().path()).unwrap();
        file.set_len(file.metadata().unwrap().len() / 2).unwrap();
    }
    let server = Server::start(directory.path(), "--men 3");
    let target = format!("/api/query?position={WIN_IN_THREE}");
    server.get(&target).refuses(500, "3v3");
    assert_eq!(server.get(&target).json(500)["problem"]["code"], "damaged-table");
    assert_eq!(server.get("/api/rules").json(200)["rule_sets"][0]["men"], 3);

    support::stdout(&mut trilha(directory.path(), &["solve", "--men", "3", "--repair"]));
    assert_eq!(server.get(&target).json(200)["dtz"], 3);
}

#[test]
fn a_file_that_was_found_damaged_after_it_was_opened_is_opened_again() {
    let directory = tempfile::tempdir().unwrap();
    support::stdout(&mut trilha(directory.path(), &["solve", "--pieces", "6"]));
    let file = directory.path().join("plain-flying-limit-50/3v3.wdl");
    let mut bytes = std::fs::read(&file).unwrap();
    let half = bytes.len() / 2;
    bytes[half..].iter_mut().for_each(|byte| *byte ^= 1);
    let batch =
        support::stdout(&mut trilha(directory.path(), &["export", "--table", "3v3", "--sample", "200"]));
    std::fs::write(&file, bytes).unwrap();

    let server = Server::start(directory.path(), "");
    let failures = || server.post("/api/query", batch.as_bytes()).body.matches("damaged-table").count();
    assert!(failures() > 0);
    support::stdout(&mut trilha(directory.path(), &["solve", "--repair"]));
    assert_eq!(failures(), 0);
}

#[test]
fn the_bot_repeats_itself_only_with_the_same_seed() {
    let server = Server::start(&solved("--men 4"), "--men 4");
    let play = |parameters: &str| server.get(&format!("/api/bot?{parameters}")).json(200)["move"].take();
    let openings =
        || (0..8).map(|seed| play(&format!("position=start&level=1&seed={seed}"))).collect::<Vec<_>>();
    let first = openings();
    assert_eq!(first, openings());
    assert!(first.iter().any(|opening| *opening != first[0]));
    assert_eq!(play(&format!("position={WIN_IN_THREE}")), "d2-a1");
    assert_eq!(play(&format!("position={WIN_IN_THREE} 50")), Value::Null);
}

#[test]
fn the_bot_plays_by_the_rules_that_the_moves_state() {
    let server = Server::start(&solved("--men 4"), "--rules classic");
    let moves = "[TrilhaRules %22men%3D4 limit%3D50%22] *";
    let reply = server.get(&format!("/api/bot?position={WIN_IN_THREE}&moves={moves}")).json(200);
    assert_eq!(reply["move"], "d2-a1");
}

#[test]
fn a_port_in_use_is_explained() {
    let server = Server::start(nowhere(), "");
    let port = server.address.port().to_string();
    assert!(failure(&mut trilha(nowhere(), &["serve", "--port", &port]), 1).contains("--port 0"));
}
