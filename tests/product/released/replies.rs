//! Every field, exit code and status that the released binary gave still comes back.
//!
//! `tests/api/record_replies.py` recorded them. A reply may have more fields than it had.

use std::fs;
use std::io::Write;
use std::mem::discriminant;
use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};

use serde_json::{Value, json};

use crate::http::Server;
use crate::support::{repository, solved, stdout, trilha};

/// Fields that promise their type, but not their value.
const MAY_CHANGE: [&[&str]; 4] = [
    // Wording for people.
    &["text", "reason", "error", "summary", "comment", "note", "remedy", "pgn", "command"],
    // The machine, and what the work costs on it.
    &["kernel", "threads", "seconds", "total_seconds", "memory", "disk", "bytes", "directory", "file"],
    // One of several equally good moves. `best_is_among_the_best` checks it where it can be.
    &["best"],
    // How much a check happened to cover.
    &["deep"],
];

/// Lists whose order is no promise.
const UNORDERED: [&str; 4] = ["moves", "better", "missing", "jobs"];

fn records(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(repository("tests/api").join(name)).unwrap();
    let records: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(records.len() > 10);
    records
}

#[derive(Clone, Copy, PartialEq)]
enum Promise {
    Value,
    TypeOnly,
}

/// Fails with the place at which `now`, the value of the field `name`, no longer says what it did.
fn compare(name: &str, released: &Value, now: &Value, outer: Promise) -> Result<(), String> {
    let may_change = MAY_CHANGE.iter().any(|names| names.contains(&name));
    let promise = if may_change { Promise::TypeOnly } else { outer };
    match (released, now) {
        (Value::Object(fields), Value::Object(new_fields)) => fields.iter().try_for_each(|(field, was)| {
            let is = new_fields.get(field).ok_or_else(|| format!("{name}.{field} is gone"))?;
            compare(field, was, is, promise).map_err(|difference| format!("{name}.{difference}"))
        }),
        (Value::Array(items), Value::Array(new_items)) => compare_lists(name, items, new_items, promise),
        // Words may be offered where there were none, and a field that is null keeps its place.
        (Value::Null, _) if may_change && name != "best" => Ok(()),
        _ if promise == Promise::TypeOnly && discriminant(released) == discriminant(now) => Ok(()),
        _ if released == now => Ok(()),
        _ => Err(format!("{name} was {released}, and is {now}")),
    }
}

fn compare_lists(name: &str, released: &[Value], now: &[Value], promise: Promise) -> Result<(), String> {
    // The catalogue of rules grows with each new preset.
    let may_grow = name == "rule_sets";
    if now.len() != released.len() && !may_grow {
        return Err(format!("{name} had {} items, and has {}", released.len(), now.len()));
    }
    if !may_grow && !UNORDERED.contains(&name) {
        return released.iter().zip(now).try_for_each(|(was, is)| compare(name, was, is, promise));
    }
    let is_gone = |was: &&Value| now.iter().all(|is| compare(name, was, is, promise).is_err());
    released.iter().find(is_gone).map_or(Ok(()), |was| Err(format!("{name} no longer has {was}")))
}

/// In the answer to a query, `best` must be as good as the release's, and the moves still best first.
fn best_is_among_the_best(released: &Value, now: &Value) -> Result<(), String> {
    let verdicts = |answer: &Value| -> Vec<Value> {
        let moves = answer["moves"].as_array().into_iter().flatten();
        moves.map(|ranked| json!([ranked["value"], ranked["dtz"], ranked["dtm"]])).collect()
    };
    let is_kept = verdicts(released) == verdicts(now) && now["best"] == now["moves"][0]["move"];
    if is_kept { Ok(()) } else { Err("the moves are not best first".to_owned()) }
}

fn compare_replies(released: &Value, now: &Value) -> Result<(), String> {
    compare("reply", released, now, Promise::Value)?;
    best_is_among_the_best(released, now)
}

/// The tables that a command was recorded on. Those that it may change are made in `scratch`.
fn tables_for(record: &Value, scratch: &Path) -> PathBuf {
    if let Some(flags) = record["solved"].as_str() {
        return solved(flags);
    }
    let tables = scratch.join("tables");
    if record["damaged"] == true {
        stdout(&mut trilha(&tables, &["solve", "--pieces", "6", "--quiet"]));
        let file = tables.join("plain-flying-limit-50/3v3.wdl");
        let whole = fs::read(&file).unwrap();
        fs::write(&file, &whole[..whole.len() / 2]).unwrap();
    }
    tables
}

fn run_again(record: &Value) -> Output {
    let scratch = tempfile::tempdir().unwrap();
    let mut command = trilha(&tables_for(record, scratch.path()), &["--quiet"]);
    for argument in record["arguments"].as_array().unwrap() {
        command.arg(argument.as_str().unwrap().replace("{scratch}", scratch.path().to_str().unwrap()));
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A command may finish without reading its input.
    let _ = child.stdin.take().unwrap().write_all(record["stdin"].as_str().unwrap().as_bytes());
    child.wait_with_output().unwrap()
}

fn check_command(record: &Value) -> Result<(), String> {
    let output = run_again(record);
    if json!(output.status.code()) != record["exit"] {
        let stderr = String::from_utf8_lossy(&output.stderr);
        return Err(format!("the exit code was {}, and now {}: {stderr}", record["exit"], output.status));
    }
    let printed = String::from_utf8(output.stdout).unwrap();
    if record["text"].as_str().is_some_and(|text| text != printed) {
        return Err(format!("the output is now\n{printed}"));
    }
    let Some(replies) = record["json"].as_array() else { return Ok(()) };
    if printed.lines().count() != replies.len() {
        return Err(format!("there were {} replies, and now\n{printed}", replies.len()));
    }
    replies.iter().zip(printed.lines()).try_for_each(|(released, line)| {
        compare_replies(released, &serde_json::from_str(line).map_err(|cause| cause.to_string())?)
    })
}

fn check_route(server: &Server, record: &Value) -> Result<(), String> {
    let [method, target, body] = ["method", "target", "body"].map(|field| record[field].as_str().unwrap());
    let length = body.len();
    let request =
        format!("{method} {target} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {length}\r\n\r\n{body}");
    let reply = server.connect().unwrap().send(request.as_bytes()).unwrap();
    if record["status"] != reply.status {
        return Err(format!("the status was {}, and is {}: {}", record["status"], reply.status, reply.body));
    }
    compare_replies(&record["json"], &serde_json::from_str(&reply.body).unwrap())
}

/// Reports every record that fails, under its field `title`.
fn check_all(name: &str, title: &str, check: impl Fn(&Value) -> Result<(), String>) {
    let failure = |record: &Value| Some(format!("{}: {}", record[title], check(record).err()?));
    let failures: Vec<String> = records(name).iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn commands_reply_as_released() {
    check_all("commands.jsonl", "arguments", check_command);
}

#[test]
fn routes_reply_as_released() {
    let server = Server::start(&solved("--men 4"), "--men 4");
    check_all("routes.jsonl", "target", |record| check_route(&server, record));
}

#[test]
fn the_comparison_allows_growth_and_nothing_else() {
    let released = json!({"value": "win", "dtz": null, "notes": [{"kind": "clock", "text": "old"}]});
    let with = |field: &str, value: Value| {
        let mut now = released.clone();
        now[field] = value;
        compare_replies(&released, &now)
    };
    assert_eq!(with("new", json!(1)), Ok(()));
    assert_eq!(with("notes", json!([{"kind": "clock", "text": "new", "plies": 2}])), Ok(()));
    assert!(with("value", json!("draw")).is_err());
    assert!(with("dtz", json!(0)).is_err());
    assert!(with("notes", json!([])).is_err());
    assert!(with("notes", json!([{"kind": "clock"}])).is_err());
    assert!(with("notes", json!([{"kind": "clock", "text": {"code": "clock"}}])).is_err());
}
