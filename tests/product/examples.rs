//! The commands that the README, the manual and `--help` give without their output, run by a shell.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::docs::{commands, pages};
use crate::support::{repository, stdout, trilha};
use crate::tables::whole_game_tables;

const MISSING_TABLE: i32 = 3;

fn examples() -> Vec<String> {
    let mut lines = Vec::new();
    for command in commands() {
        let help = stdout(&mut trilha(Path::new("."), &[&command, "--help"]));
        lines.extend(help.split_once("Example").unwrap().1.lines().map(str::to_owned));
    }
    for page in pages() {
        let text = fs::read_to_string(page).unwrap();
        for block in text.split("```sh\n").skip(1) {
            lines.extend(block.lines().take_while(|&line| line != "```").map(str::to_owned));
        }
    }
    let readme = fs::read_to_string(repository("README.md")).unwrap();
    for row in readme.lines().filter(|line| line.starts_with('|')) {
        lines.extend(row.split('`').skip(1).step_by(2).map(str::to_owned));
    }

    let without_comment = |line: &String| line.split(" #").next().unwrap().trim().to_owned();
    let runs_trilha = |line: &String| line.starts_with("trilha ") || line.contains("| trilha ");
    let mut examples: Vec<String> = lines.iter().map(without_comment).filter(runs_trilha).collect();
    examples.sort();
    examples.dedup();
    assert!(examples.len() > 50, "{examples:?}");
    examples
}

/// A strategy is only forecast, and a solve in part. A Malom database has one table, and a server only reads its flags.
fn made_brief(example: &str) -> String {
    if example.starts_with("trilha solve") {
        // Even a forecast is refused if the whole game would not fit on this machine.
        let is_partial = example.contains("--pieces") || example.contains("--table ");
        let part = if is_partial { "" } else { " --pieces 6" };
        let dry_run = if example.contains("--dry-run") { "" } else { " --dry-run" };
        format!("{example}{part}{dry_run}")
    } else if example.contains("--format malom") {
        format!("{example} --table 3v3")
    } else if example.contains(".strategy") {
        format!("{example} --dry-run")
    } else if example.starts_with("trilha serve") {
        format!("{example} --help")
    } else {
        example.to_owned()
    }
}

/// The files that the examples name, in a folder that is also their home.
fn furnish(folder: &Path) {
    fs::create_dir_all(folder.join(".config/fish/completions")).unwrap();
    std::os::unix::fs::symlink(repository("data"), folder.join("data")).unwrap();
    fs::copy(repository("data/games/one-mistake.pgn"), folder.join("game.pgn")).unwrap();
    for name in ["club.pgn", "spring.pgn", "autumn.pgn"] {
        fs::copy(repository("data/games/bots.pgn"), folder.join(name)).unwrap();
    }
    fs::write(folder.join("positions.txt"), "W: a4 d2 d1 B: c5 f4 d3 w\n").unwrap();
    let engine = folder.join("my-engine");
    fs::write(&engine, "#!/bin/sh\nexec trilha engine\n").unwrap();
    fs::set_permissions(engine, fs::Permissions::from_mode(0o755)).unwrap();
}

/// Runs each example. `may_lack_tables` tells which of them may stop at a missing table.
fn run_examples(tables: &Path, may_lack_tables: impl Fn(&str) -> bool) {
    let programs = Path::new(env!("CARGO_BIN_EXE_trilha")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut failures = Vec::new();
    for example in examples() {
        let folder = tempfile::tempdir().unwrap();
        furnish(folder.path());
        let mut shell = Command::new("sh");
        shell.args(["-c", &made_brief(&example)]).current_dir(&folder).stdin(Stdio::null());
        shell.env("HOME", folder.path()).env("PATH", &path).env("TRILHA_TABLES", tables);
        let output = shell.output().unwrap();
        let is_excused = output.status.code() == Some(MISSING_TABLE) && may_lack_tables(&example);
        if !output.status.success() && !is_excused {
            failures.push(format!("{example}: {}", String::from_utf8_lossy(&output.stderr)));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn every_example_works_or_names_the_table_that_it_needs() {
    let tables = tempfile::tempdir().unwrap();
    stdout(&mut trilha(tables.path(), &["solve", "--pieces", "6", "--quiet"]));
    run_examples(tables.path(), |_| true);
}

#[test]
#[ignore = "needs the whole game in $TRILHA_TABLES"]
fn whole_game_every_example_works() {
    run_examples(&whole_game_tables().canonicalize().unwrap(), |example| example.contains("--rules"));
}
