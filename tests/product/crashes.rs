//! Solves that are killed, interrupted, short of disk or not alone, with real processes and files.
#![cfg(unix)]

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use trilha::{Error, Position, Rules, Tablebase};

use crate::records::random_game;
use crate::support::{failure, json, solved, stdout};
use crate::tables::{DEFAULT_RULES, ages, command, contents, copied, files};

const GAME: &str = "--men 4";

fn start(directory: &Path, flags: &str) -> Child {
    command(directory, &format!("solve {flags}"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

/// Returns once the directory has so many files, partial ones included, or the solve has ended.
fn wait_for_files(solve: &mut Child, directory: &Path, count: usize) {
    while files(directory).len() < count && solve.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_micros(200));
    }
}

fn send(signal: &str, solve: &Child) {
    stdout(Command::new("sh").args(["-c", &format!("kill -{signal} {}", solve.id())]));
}

/// Not by Ctrl-C's own signal, which a test run in the background would pass on as ignored.
fn interrupt(solve: Child) -> String {
    send("TERM", &solve);
    let output = solve.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn is_partial(file: &Path) -> bool {
    file.extension().is_some_and(|extension| extension == "partial")
}

/// All that can be read is whole, and the next solve keeps it and ends as an undisturbed one does.
fn assert_resumes(directory: &Path, flags: &str) {
    let expected = contents(&solved(flags));
    let mut finished = contents(directory);
    finished.retain(|file, _| !is_partial(file));
    assert!(finished.iter().all(|(file, hash)| expected[file] == *hash));
    let rules = flags.split("--depth").next().unwrap();
    let mut verify = command(directory, &format!("verify --json {rules}"));
    if finished.is_empty() {
        failure(&mut verify, 3);
    } else {
        assert_eq!(json(&mut verify)["files"], finished.len());
    }
    let before = ages(directory);
    stdout(&mut command(directory, &format!("solve {flags}")));
    assert_eq!(contents(directory), expected);
    assert!(ages(directory).iter().all(|(file, age)| before.get(file).is_none_or(|old| old == age)));
}

#[test]
fn a_killed_solve_leaves_only_whole_tables_and_the_next_one_finishes() {
    let mut random = fastrand::Rng::with_seed(9);
    let mut cut_short = 0;
    for flags in
        [GAME, GAME, GAME, GAME, "--men 4 --limit none --depth dtm", "--men 4 --limit none --depth dtm"]
    {
        let directory = tempfile::tempdir().unwrap();
        let all = files(&solved(flags)).len();
        let mut moments = [0; 3].map(|_| random.usize(1..all));
        moments.sort_unstable();
        for count in moments {
            let mut solve = start(directory.path(), flags);
            wait_for_files(&mut solve, directory.path(), count);
            solve.kill().unwrap();
            cut_short += usize::from(!solve.wait().unwrap().success());
        }
        assert_resumes(directory.path(), flags);
    }
    assert!(cut_short > 0);
}

#[test]
fn a_signal_stops_a_solve_and_keeps_its_tables() {
    // Nine men take long enough that the signal cannot come too late.
    let directory = tempfile::tempdir().unwrap();
    let mut solve = start(directory.path(), "--pieces 13 --threads 1");
    wait_for_files(&mut solve, directory.path(), 2);
    assert!(interrupt(solve).contains("interrupted; finished tables are kept"));
    assert!(!files(directory.path()).iter().any(|file| is_partial(file)));
    let report = json(&mut command(directory.path(), "verify --json"));
    assert!(report["tables"].as_u64() > Some(0) && report["depth"] == "dtz", "{report}");
}

/// A solve that may write no file of over 70 blocks, which the larger tables exceed.
fn solve_with_small_files(directory: &Path, on_excess: &str) -> Command {
    let script =
        format!("trap {on_excess} XFSZ; ulimit -c 0; ulimit -f 70; exec \"$0\" solve {GAME} --tables \"$1\"");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_trilha")]).arg(directory);
    shell
}

#[test]
fn a_failed_write_is_reported_and_leaves_nothing_half_written() {
    let directory = tempfile::tempdir().unwrap();
    let message = failure(&mut solve_with_small_files(directory.path(), "''"), 1);
    assert!(message.contains(DEFAULT_RULES) && message.contains("File too large"), "{message}");
    assert!(!files(directory.path()).iter().any(|file| is_partial(file)));
    assert_resumes(directory.path(), GAME);
}

#[test]
fn death_in_the_middle_of_a_write_leaves_a_partial_file_that_the_next_solve_removes() {
    let directory = tempfile::tempdir().unwrap();
    assert_eq!(solve_with_small_files(directory.path(), "-").output().unwrap().status.code(), None);
    assert!(files(directory.path()).iter().any(|file| is_partial(file)));
    assert_resumes(directory.path(), GAME);
}

/// The folder of the default rules, held as another solve would hold it.
fn locked_folder(directory: &Path) -> File {
    fs::create_dir(directory.join(DEFAULT_RULES)).unwrap();
    let lock = File::open(directory.join(DEFAULT_RULES)).unwrap();
    lock.lock().unwrap();
    lock
}

fn expect_waiting(solve: &mut Child) {
    let mut line = String::new();
    BufReader::new(solve.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
    assert!(line.contains("waiting"), "{line}");
}

#[test]
fn signals_that_were_inherited_as_ignored_stay_ignored() {
    let directory = tempfile::tempdir().unwrap();
    let lock = locked_folder(directory.path());
    let mut solve = Command::new("sh")
        .args(["-c", "trap '' HUP INT; exec \"$0\" solve --pieces 7 --tables \"$1\""])
        .args([Path::new(env!("CARGO_BIN_EXE_trilha")), directory.path()])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    expect_waiting(&mut solve);
    send("HUP", &solve);
    send("INT", &solve);
    lock.unlock().unwrap();
    assert!(solve.wait_with_output().unwrap().status.success());
    assert_eq!(contents(directory.path()), contents(&solved("--pieces 7")));
}

#[test]
fn solves_in_one_directory_take_turns_and_a_waiting_one_can_be_interrupted() {
    let directory = tempfile::tempdir().unwrap();
    let lock = locked_folder(directory.path());
    let [first, second, third] = [(); 3].map(|()| {
        let mut solve = start(directory.path(), &format!("{GAME} --json"));
        expect_waiting(&mut solve);
        solve
    });
    assert!(interrupt(third).contains("interrupted"));
    assert!(files(directory.path()).is_empty());
    lock.unlock().unwrap();
    let mut made = [first, second].map(|solve| {
        let summary: serde_json::Value =
            serde_json::from_slice(&solve.wait_with_output().unwrap().stdout).unwrap();
        summary["solved"].as_u64().unwrap()
    });
    made.sort_unstable();
    assert_eq!(made, [0, 31]);
    assert_eq!(contents(directory.path()), contents(&solved(GAME)));
}

#[test]
fn during_a_solve_a_table_is_either_missing_or_right() {
    let rules = Rules::TRILHA.with_men(4).unwrap();
    let directory = tempfile::tempdir().unwrap();
    let finished = Tablebase::open(solved(GAME), rules).unwrap();
    let growing = Tablebase::open(&directory, rules).unwrap();
    let mut random = fastrand::Rng::with_seed(10);
    let mut solve = start(directory.path(), GAME);
    let mut ended = false;
    while !ended {
        ended = solve.try_wait().unwrap().is_some();
        for position in random_game(Position::start(rules), random.u64(..)).positions() {
            match growing.probe(position) {
                Err(Error::Missing(_)) => assert!(!ended),
                verdict => assert_eq!(verdict.unwrap(), finished.probe(position).unwrap(), "{position}"),
            }
        }
        std::thread::sleep(Duration::from_micros(200));
    }
    assert!(solve.wait().unwrap().success());
}

#[test]
fn a_read_only_copy_answers_and_stays_as_it_is() {
    let copy = copied(&solved(GAME));
    let set_modes = |file: u32, folder: u32| {
        let set =
            |path: &Path, mode: u32| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
        files(copy.path()).iter().for_each(|path| set(&copy.path().join(path), file));
        [copy.path(), &copy.path().join(DEFAULT_RULES)].into_iter().for_each(|path| set(path, folder));
    };
    // Permissions do not bind the superuser, so the folder's time has to show that nothing was tried.
    let state =
        || (ages(copy.path()), copy.path().join(DEFAULT_RULES).metadata().unwrap().modified().unwrap());
    set_modes(0o444, 0o555);
    let before = state();
    for line in ["query start --json", "stats"] {
        let [copy, original] =
            [copy.path(), &solved(GAME)].map(|path| stdout(&mut command(path, &format!("{line} {GAME}"))));
        assert_eq!(copy, original);
    }
    for line in ["solve", "solve --repair", "verify --deep --table 2+2v2+2"] {
        stdout(&mut command(copy.path(), &format!("{line} {GAME}")));
    }
    assert_eq!(state(), before);
    set_modes(0o644, 0o755);
    failure(&mut command(copy.path(), "query start --men 5 --no-solve"), 3);
}
