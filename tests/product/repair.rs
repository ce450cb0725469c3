//! What `solve --repair` keeps, and table directories that are named or shared in unusual ways.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use trilha::{Error, Progress, Rules, Solver};

use crate::support::{failure, json, solved, stdout};
use crate::tables::{DEFAULT_RULES, ages, command, contents, copied, file, set_aside};

const PARTIAL: &str = "--pieces 7";

/// A table file with other bytes at `at` in its header, and a checksum that fits them.
fn with_header_bytes(file: &[u8], at: usize, bytes: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    file[at..at + bytes.len()].copy_from_slice(bytes);
    let end = 16 + u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
    let checksum = xxhash_rust::xxh3::xxh3_64(&file[..end]);
    file[end..end + 8].copy_from_slice(&checksum.to_le_bytes());
    file
}

#[test]
fn the_sound_tables_of_a_renamed_folder_are_set_aside() {
    for (flags, folder) in [
        ("--pieces 7 --limit 100", "plain-flying-limit-100"),
        ("--pieces 7 --limit none --depth dtm", "plain-flying-no-limit"),
    ] {
        let original = solved(flags);
        let copy = copied(&original);
        fs::rename(copy.path().join(folder), copy.path().join(DEFAULT_RULES)).unwrap();
        assert!(failure(&mut command(copy.path(), "verify"), 4).contains("sets it aside"));
        stdout(&mut command(copy.path(), "solve --repair --dry-run"));
        assert!(!copy.path().join("set-aside").exists());

        stdout(&mut command(copy.path(), "solve --repair"));
        assert_eq!(contents(copy.path()), contents(&solved(PARTIAL)));
        fs::rename(set_aside(copy.path(), DEFAULT_RULES), copy.path().join(folder)).unwrap();
        fs::remove_dir_all(copy.path().join(DEFAULT_RULES)).unwrap();
        assert_eq!(contents(copy.path()), contents(&original));
    }
}

#[test]
fn a_newer_format_is_never_touched_and_the_rest_is_mended() {
    let sound = fs::read(file(&solved(PARTIAL), "4v3.dtz")).unwrap();
    let newer_files = [
        ([&sound[..8], &[3], &sound[9..]].concat(), "format version 3"),
        (with_header_bytes(&sound, 8, &[3]), "format version 3"),
        (with_header_bytes(&sound, 32, &[7]), "codec 7"),
    ];
    for (newer, reason) in newer_files {
        let copy = copied(&solved(PARTIAL));
        let paths = ["4v3.dtz", "renamed.dtz"].map(|name| file(copy.path(), name));
        fs::write(&paths[0], &newer).unwrap();
        fs::write(&paths[1], &newer).unwrap();
        fs::write(file(copy.path(), "3v3.wdl"), b"").unwrap();
        for line in ["solve --repair --pieces 7", "solve --repair --dry-run", "solve --pieces 7", "verify"] {
            let message = failure(&mut command(copy.path(), line), 4);
            assert!(message.contains(reason) && message.contains("upgrade"), "{line}: {message}");
        }
        assert!(paths.iter().all(|path| fs::read(path).unwrap() == newer));

        // The other way that the message gives.
        paths.iter().for_each(|path| fs::remove_file(path).unwrap());
        stdout(&mut command(copy.path(), "solve --repair --pieces 7"));
        assert_eq!(contents(copy.path()), contents(&solved(PARTIAL)));
    }
}

#[test]
fn a_directory_or_a_text_in_a_tables_place_is_reported_and_set_aside() {
    let copy = copied(&solved(PARTIAL));
    fs::remove_file(file(copy.path(), "3v3.wdl")).unwrap();
    fs::create_dir(file(copy.path(), "3v3.wdl")).unwrap();
    fs::write(file(copy.path(), "3v3.wdl/notes"), "mine").unwrap();
    fs::write(file(copy.path(), "4v3.dtz"), "also mine").unwrap();

    let output = command(copy.path(), "verify --json").output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(4));
    assert_eq!(report["damaged"][0]["reason"], "it is not a regular file");
    assert_eq!(report["damaged"].as_array().unwrap().len(), 2);
    assert!(failure(&mut command(copy.path(), "stats"), 4).contains("sets it aside"));

    stdout(&mut command(copy.path(), "solve --repair"));
    assert_eq!(contents(copy.path()), contents(&solved(PARTIAL)));
    fs::remove_dir_all(copy.path().join(DEFAULT_RULES)).unwrap();
    let kept = set_aside(copy.path(), DEFAULT_RULES);
    assert_eq!(fs::read(kept.join("3v3.wdl/notes")).unwrap(), b"mine");
    assert_eq!(fs::read(kept.join("4v3.dtz")).unwrap(), b"also mine");
}

#[test]
#[cfg(unix)]
fn a_files_name_cannot_steer_the_terminal() {
    let copy = copied(&solved(PARTIAL));
    fs::write(file(copy.path(), "\u{1b}[2J\u{202e}.wdl"), "text").unwrap();
    for line in ["verify --json", "solve --repair"] {
        let output = command(copy.path(), line).output().unwrap();
        let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(printed.contains("[2J") && !printed.contains(['\u{1b}', '\u{202e}']), "{printed:?}");
    }
}

#[test]
#[cfg(unix)]
fn the_name_of_the_directory_cannot_steer_the_terminal() {
    let parent = tempfile::tempdir().unwrap();
    let directory = parent.path().join("\u{1b}[2J");
    let analyse = "analyse data/games/one-mistake.pgn";
    for line in
        ["solve --pieces 6", "verify", &format!("{analyse} --summary"), &format!("{analyse} --report")]
    {
        let printed = stdout(&mut command(&directory, line));
        assert!(printed.contains("[2J") && !printed.contains('\u{1b}'), "{printed:?}");
    }
}

#[test]
fn advice_for_a_directory_that_looks_like_a_flag_can_be_run() {
    let message = failure(&mut command(Path::new("-x y"), "query start"), 3);
    assert!(message.contains("`trilha solve --tables './-x y'`"), "{message}");
}

#[test]
fn a_repair_tells_a_program_what_it_does_and_can_be_stopped() {
    let copy = copied(&solved(PARTIAL));
    fs::rename(file(copy.path(), "3v4.dtz"), file(copy.path(), "old.dtz")).unwrap();
    fs::write(file(copy.path(), "3v3.wdl"), b"").unwrap();
    let solver = Solver::new(copy.path(), Rules::TRILHA);
    let mut told = Vec::new();
    let repaired = solver.repair(|progress| match progress {
        Progress::Moved { to: path, .. } | Progress::Damaged { path, .. } => told.push(path),
        _ => {}
    });
    assert_eq!(repaired.unwrap().tables, 1);
    assert_eq!(told, ["3v4.dtz", "3v3.wdl"].map(|name| file(copy.path(), name)));
    assert_eq!(contents(copy.path()), contents(&solved(PARTIAL)));

    let stopped = solver.stop_flag(Arc::new(AtomicBool::new(true)));
    assert!(matches!(stopped.repair(|_| ()), Err(Error::Interrupted)));
}

#[test]
fn a_folder_of_tables_stands_for_its_parent() {
    let copy = copied(&solved(PARTIAL));
    let folder = copy.path().join(DEFAULT_RULES);
    let before = ages(copy.path());
    let expected = json(&mut command(copy.path(), "stats --json"));
    assert_eq!(json(&mut command(&folder, "stats --json")), expected);
    assert_eq!(json(command(Path::new("."), "stats --json").current_dir(&folder)), expected);
    assert_eq!(json(command(Path::new(DEFAULT_RULES), "stats --json").current_dir(&copy)), expected);
    assert_eq!(json(&mut command(&folder, "solve --pieces 7 --json"))["solved"], 0);
    assert_eq!(ages(copy.path()), before);

    let advice = failure(&mut command(&folder, "query start --no-solve"), 3);
    assert!(advice.contains(&format!("--tables {}`", copy.path().display())), "{advice}");
    let refusal = failure(&mut command(&folder, "stats --limit 100"), 2);
    assert!(refusal.contains("give no rule flags, or name the directory above it"), "{refusal}");
}
