//! `verify`, and damaged files as `verify`, `query` and `solve --repair` meet them.

use std::fs;
use std::path::Path;
use std::process::Stdio;

use serde_json::json;

use crate::query::WIN_IN_3;
use crate::support::{failure, json, solved, stdout, trilha};
use crate::tables::{DEFAULT_RULES, ages, command, contents, copied, file, freshly_solved, set_aside};

const PARTIAL: &str = "--pieces 7";
const WITH_DTM: &str = "--men 4 --limit none --depth dtm";

fn edit(path: &Path, change: impl FnOnce(&mut Vec<u8>)) {
    let mut bytes = fs::read(path).unwrap();
    change(&mut bytes);
    fs::write(path, bytes).unwrap();
}

/// `verify` must fail, naming the file and the remedy. Gives its message.
fn assert_reported(directory: &Path, path: &Path) -> String {
    let message = failure(&mut command(directory, "verify --quiet"), 4);
    let line = message.lines().find(|line| line.contains(path.to_str().unwrap()));
    assert!(line.is_some_and(|line| line.contains("trilha solve --repair")), "{path:?}: {message}");
    message
}

fn assert_repairs(directory: &Path) {
    stdout(&mut command(directory, "solve --repair"));
    stdout(&mut command(directory, "verify"));
    assert_eq!(contents(directory), contents(&solved(PARTIAL)));
}

/// Whether a query refused the file. If it did not, it must have given the right answer.
fn query_refuses(directory: &Path, path: &Path) -> bool {
    let query = |directory: &Path| trilha(directory, &["query", WIN_IN_3, "--json"]).output().unwrap();
    let output = query(directory);
    let refused = output.status.code() == Some(4);
    let names_file = String::from_utf8_lossy(&output.stderr).contains(path.to_str().unwrap());
    assert!(
        if refused { names_file && output.stdout.is_empty() } else { output == query(&solved(PARTIAL)) },
        "{output:?}"
    );
    refused
}

#[test]
fn verify_says_how_much_is_solved() {
    let report = |directory: &Path, flags: &str| {
        let report = json(&mut command(directory, &format!("verify --json {flags}")));
        assert!(report["ok"] == true && report["damaged"] == json!([]) && report["deep"].is_null());
        json!([
            report["complete"],
            report["tables"],
            report["missing"].as_array().unwrap().len(),
            report["depth"],
            report["files"]
        ])
    };
    assert!(failure(&mut command(&solved(PARTIAL).join("absent"), "verify"), 3).contains("absent"));
    assert_eq!(report(&solved(PARTIAL), ""), json!([false, 3, 543, "dtz", 6]));
    assert_eq!(report(&solved(WITH_DTM), "--men 4 --limit none"), json!([true, 31, 0, "dtm", 66]));
    assert_eq!(report(&solved(WITH_DTM), "--men 3 --limit none"), json!([true, 7, 0, "dtm", 15]));
    assert_eq!(
        report(freshly_solved("--pieces 6 --depth none").path(), ""),
        json!([false, 1, 545, "none", 1])
    );
    let text = stdout(&mut command(&solved(PARTIAL), "verify"));
    assert!(text.contains("3 of 546, a partial set") && text.contains("DTZ in 3 of 3"), "{text}");
}

#[test]
fn verify_never_passes_for_what_it_has_not_checked() {
    let refused = |directory: &Path, line: &str| {
        let output = command(directory, line).output().unwrap();
        let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!((output.status.code(), &report["ok"]), (Some(3), &json!(false)), "{line}");
        String::from_utf8(output.stderr).unwrap()
    };
    let message = refused(&solved("--pieces 6 --no-flying"), "verify --json --rules twelve");
    assert!(message.contains("9 men, no flying, limit 50 plies (--no-flying)"), "{message}");

    let gap = copied(&solved(PARTIAL));
    fs::remove_file(file(gap.path(), "3v4.wdl")).unwrap();
    assert!(refused(gap.path(), "verify --json --deep --all").contains("3v4 is missing"));
}

#[test]
fn a_deep_check_covers_small_tables_in_full_and_shares_out_the_sample() {
    let deep = |directory: &Path, flags: &str| {
        let deep = json(&mut command(directory, &format!("verify --deep --json {flags}")))["deep"].take();
        json!([deep["positions"], deep["in_full"], deep["sampled"], deep["values_only"], deep["unchecked"]])
    };
    assert_eq!(deep(&solved(PARTIAL), "--sample 1001 --seed 5"), json!([169_626 + 1001, 1, 2, 0, []]));
    assert_eq!(deep(&solved(PARTIAL), "--all --table 4v3"), json!([760_398, 1, 0, 0, []]));
    assert_eq!(
        deep(&solved(WITH_DTM), "--men 4 --limit none --sample 9000 --table 4v4 --table 3+1v3+1")[1],
        1
    );
    let values = freshly_solved("--pieces 7 --limit 5 --depth none");
    assert_eq!(deep(values.path(), "--limit 5 --sample 5000"), json!([169_626 + 5000, 1, 2, 3, []]));

    let gap = copied(&solved(PARTIAL));
    fs::remove_file(file(gap.path(), "3v4.wdl")).unwrap();
    assert_eq!(deep(gap.path(), ""), json!([169_626, 1, 0, 0, ["4v3"]]));
    assert!(failure(&mut command(gap.path(), "verify --deep --table 4v3"), 3).contains("3v4"));
    failure(&mut command(gap.path(), "verify --deep --no-flying"), 3);
    assert_repairs(gap.path());
}

#[test]
fn a_flipped_byte_is_reported_and_never_changes_an_answer() {
    let copy = copied(&solved(PARTIAL));
    let mut random = fastrand::Rng::with_seed(11);
    let mut refusals = 0;
    for name in ["3v3.wdl", "3v3.dtz"] {
        let path = file(copy.path(), name);
        let length = path.metadata().unwrap().len() as usize;
        for at in [0, 8, 12, 20, 60, length - 1].into_iter().chain([(); 4].map(|()| random.usize(..length))) {
            let bit = 1 << random.u8(..8);
            edit(&path, |bytes| bytes[at] ^= bit);
            assert_reported(copy.path(), &path);
            refusals += usize::from(query_refuses(copy.path(), &path));
            edit(&path, |bytes| bytes[at] ^= bit);
        }
    }
    assert!(refusals >= 10);
}

#[test]
fn cut_empty_and_foreign_files_are_refused_and_repaired_alone() {
    let no_flying = solved("--pieces 6 --no-flying").join("plain-no-flying-limit-50/3v3.wdl");
    let whole = fs::read(file(&solved(PARTIAL), "3v3.wdl")).unwrap();
    let cases = [
        (Vec::new(), "empty"),
        (whole[..20].to_vec(), "cut short"),
        (whole[..whole.len() / 2].to_vec(), "its header says"),
        ([&whole[..], b"\n"].concat(), "its header says"),
        (b"<html>404 Not Found</html>".to_vec(), "does not start as a table"),
        (fs::read(no_flying).unwrap(), "other rules"),
        (fs::read(file(&solved(PARTIAL), "4v3.wdl")).unwrap(), "another table"),
        (fs::read(file(&solved(PARTIAL), "3v3.dtz")).unwrap(), "3v3.dtz"),
    ];
    for (bytes, reason) in cases {
        let copy = copied(&solved(PARTIAL));
        let path = file(copy.path(), "3v3.wdl");
        fs::write(&path, bytes).unwrap();
        let message = assert_reported(copy.path(), &path);
        assert!(message.contains(reason) && message.lines().count() == 1, "{reason}: {message}");
        assert!(query_refuses(copy.path(), &path));
        assert!(failure(&mut command(copy.path(), "solve --pieces 7"), 4).contains("--repair"));
        let before = ages(copy.path());
        assert_repairs(copy.path());
        assert!(ages(copy.path()).iter().all(|(name, age)| before[name] == *age || path.ends_with(name)));
    }
}

#[test]
fn every_damaged_file_is_listed_and_made_again_at_its_depth() {
    let copy = copied(&solved(WITH_DTM));
    let names = ["3v3.dtm", "4v3.wdl", "4v4.dtz", "3+1v3+1.wdl", "3+1v3+1.dtm", "0+4v0+4.dtm"];
    let paths = names.map(|name| copy.path().join("plain-flying-no-limit").join(name));
    paths.iter().for_each(|path| edit(path, |bytes| *bytes.last_mut().unwrap() ^= 1));
    let output = command(copy.path(), "verify --deep --men 4 --limit none --json").output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let listed: Vec<_> = report["damaged"].as_array().unwrap().iter().map(|damage| &damage["file"]).collect();
    assert_eq!((output.status.code(), &report["ok"], json!(listed)), (Some(4), &json!(false), json!(paths)));
    assert!(names.iter().all(|name| String::from_utf8_lossy(&output.stderr).contains(name)));
    stdout(&mut command(copy.path(), "solve --repair --men 4 --limit none"));
    assert_eq!(contents(copy.path()), contents(&solved(WITH_DTM)));
}

#[test]
fn a_repair_does_not_take_the_depth_of_the_smallest_tables_for_that_of_all() {
    let directory = freshly_solved("--men 4 --limit none --depth none");
    stdout(&mut command(directory.path(), "solve --limit none --depth dtm --pieces 6"));
    let before = contents(directory.path());
    fs::write(directory.path().join("plain-flying-no-limit/4v3.wdl"), b"").unwrap();
    stdout(&mut command(directory.path(), "solve --repair --men 4 --limit none"));
    assert_eq!(contents(directory.path()), before);
}

#[test]
fn a_renamed_file_is_reported_and_gets_its_name_back() {
    for (old, new) in [
        ("3v3.wdl", "renamed.wdl"),
        ("3v4.dtz", "3v4.dtz.bak"),
        ("4v3.wdl", "9v9.wdl"),
        ("4v3.wdl", "12v3.wdl"),
        ("4v3.wdl", "3v4.wdl"),
    ] {
        let copy = copied(&solved(PARTIAL));
        fs::rename(file(copy.path(), old), file(copy.path(), new)).unwrap();
        assert!(assert_reported(copy.path(), &file(copy.path(), new)).contains(old));
        stdout(&mut command(copy.path(), "solve --repair --dry-run"));
        assert!(!file(copy.path(), old).exists());
        assert_repairs(copy.path());
    }
}

#[test]
fn strays_are_set_aside_and_other_files_left_alone() {
    let copy = copied(&solved(PARTIAL));
    for round in ["junk.dtz", "junk.dtz~"] {
        fs::copy(file(copy.path(), "3v3.wdl"), file(copy.path(), "3v3 copy.wdl")).unwrap();
        fs::write(file(copy.path(), "junk.dtz"), round).unwrap();
        assert_eq!(assert_reported(copy.path(), &file(copy.path(), "junk.dtz")).lines().count(), 2);
        assert_repairs(copy.path());
        assert_eq!(fs::read_to_string(set_aside(copy.path(), DEFAULT_RULES).join(round)).unwrap(), round);
    }
    // The last two are for games of twelve men to judge.
    for name in ["notes.txt", "._3v3.wdl", "10v3.wdl", "12v12-full-board-loss.wdl"] {
        fs::write(file(copy.path(), name), "text").unwrap();
    }
    stdout(&mut command(copy.path(), "verify"));
}

#[test]
fn bad_flags_are_refused_with_their_cause() {
    let directory = tempfile::tempdir().unwrap();
    for (line, cause) in [
        ("verify --sample 5", "--deep"),
        ("verify --seed 5", "--deep"),
        ("verify --all", "--deep"),
        ("verify --deep --all --sample 5", "--sample"),
        ("verify --deep --sample 0", "--sample"),
        ("verify --table 10v3", "10v3"),
        ("verify --table five", "five"),
        ("solve --depth dtm", "--limit none"),
        ("solve --repair --depth dtm", "--limit none"),
        ("solve --depth deep", "deep"),
        ("solve --pieces 5", "5 pieces"),
        ("solve --men 13", "13"),
        ("solve --limit 0", "limit"),
        ("solve --memory lots", "lots"),
        ("solve --threads 0", "--threads"),
        ("solve --table 10v3", "10v3"),
        ("solve --table 4v4 --pieces 7", "--pieces"),
        ("solve --job 2v2", "2v2"),
        ("solve --job 4v4 --pieces 7", "--pieces"),
        ("solve --job 3v3 --repair", "--repair"),
    ] {
        let message = failure(&mut command(directory.path(), line), 2);
        assert!(message.contains(cause), "{line}: {message}");
    }
    assert!(failure(command(directory.path(), "solve").env("TRILHA_KERNEL", "mmx"), 2).contains("portable"));
    assert_eq!(directory.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_closed_pipe_ends_output_quietly_but_hides_no_damage() {
    let copy = copied(&solved(PARTIAL));
    let into_closed_pipe = |line: &str| {
        let (_, writer) = std::io::pipe().unwrap();
        command(copy.path(), line).arg("--quiet").stdout(writer).stderr(Stdio::piped()).output().unwrap()
    };
    for line in ["verify", "verify --json", "stats", "plan", "solve --pieces 7", "solve --dry-run --pieces 7"]
    {
        let output = into_closed_pipe(line);
        assert!(output.status.success() && output.stderr.is_empty(), "{line}: {output:?}");
    }
    fs::write(file(copy.path(), "4v3.dtz"), b"").unwrap();
    assert_eq!(into_closed_pipe("verify").status.code(), Some(4));
}
