//! Batches, `value_only` and compression.

use serde_json::Value;

use super::{WIN_IN_THREE, nowhere};
use crate::http::Server;
use crate::support::{self, solved, trilha};

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_batch_returns_what_the_command_prints() {
    let tables = solved("--men 4");
    let server = Server::start(&tables, "");
    let export = ["export", "--men", "4", "--table", "4v4", "--sample", "600", "--seed", "1"];
    for (format, parameters, flags) in
        [("csv", "", &[][..]), ("jsonl", "&value_only=true", &["--value-only"])]
    {
        let directory = tempfile::tempdir().unwrap();
        let file = directory.path().join(format!("rows.{format}"));
        support::stdout(trilha(&tables, &export).arg("--out").arg(&file));
        let query = ["query", "--men", "4", "--json", "--no-solve", "--batch"];
        let printed = support::stdout(trilha(&tables, &query).arg(&file).args(flags));

        let reply = server.post(&format!("/api/query?men=4{parameters}"), &std::fs::read(&file).unwrap());
        assert_eq!((reply.status, reply.header("content-type")), (200, Some("application/x-ndjson")));
        assert_eq!(reply.body.lines().count(), 600);
        assert_eq!(reply.body, printed);
    }
}

#[test]
fn a_line_without_an_answer_keeps_its_place() {
    let server = Server::start(&solved("--men 4"), "");
    let batch = format!("{WIN_IN_THREE}\nWW w 0 0\n# a comment\nstart\n{WIN_IN_THREE} 49");
    let lines = json_lines(&server.post("/api/query", batch.as_bytes()).body);
    let [won, bad, unsolved, drawn] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!(won["best"], "d2-a1");
    assert!(bad["error"].as_str().unwrap().starts_with("line 2"), "{bad}");
    assert_eq!(unsolved["problem"]["code"], "missing-table");
    assert_eq!(drawn["value"], "draw");
}

#[test]
fn a_batch_takes_only_its_own_parameters() {
    let server = Server::start(nowhere(), "");
    server.post("/api/query?position=start", b"start").refuses(400, "position");
    server.post("/api/query?value_only=perhaps", b"start").refuses(400, "true or false");
    let empty = server.post("/api/query", b"");
    assert_eq!((empty.status, empty.body.as_str()), (200, ""));
}

#[test]
fn value_only_leaves_out_the_moves() {
    let tables = solved("--men 4");
    let server = Server::start(&tables, "");
    let served = server.get(&format!("/api/query?position={WIN_IN_THREE}&value_only=true")).json(200);
    let arguments = ["query", WIN_IN_THREE, "--value-only", "--json", "--no-solve"];
    assert_eq!(served, support::json(&mut trilha(&tables, &arguments)));
    assert_eq!(served.get("moves"), None);
    let ranked = server.get(&format!("/api/query?position={WIN_IN_THREE}&value_only=false")).json(200);
    assert_eq!(ranked["best"], "d2-a1");
}

#[test]
fn replies_are_compressed_for_clients_that_ask() {
    let server = Server::start(&solved("--men 4"), "--men 4");
    let batch = format!("{WIN_IN_THREE}\n").repeat(100);
    for (request, body) in [
        ("GET /", ""),
        ("GET /api/query?position=start", ""),
        ("POST /api/query", &batch),
        ("POST /api/analyse", "d6 f4 d2"),
    ] {
        let head = format!("{request} HTTP/1.1\r\nHost: localhost");
        let plain = server.send(&head, body.as_bytes());
        let compressed = server.send(&format!("{head}\r\nAccept-Encoding: br, gzip"), body.as_bytes());
        assert_eq!(plain.header("content-encoding"), None);
        assert_eq!((compressed.status, compressed.header("content-encoding")), (200, Some("gzip")));
        assert_eq!(compressed.body, plain.body);
    }
}
