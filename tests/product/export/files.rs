//! How exports appear on the disk, and what they leave alone.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use super::{export, export_from, small_tables};
use crate::support::{failure, json, solved, stdout, trilha};

pub const EXTENSIONS: [&str; 4] = ["csv", "jsonl", "sqlite", "parquet"];

pub fn names(directory: &Path) -> Vec<String> {
    let mut names: Vec<_> = directory
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn files_are_the_same_for_any_number_of_threads_and_near_their_forecast() {
    let directory = tempfile::tempdir().unwrap();
    for extension in EXTENSIONS {
        let flags = "--table 2+1v3+0 --all-symmetries --json";
        let [one, three] = [1, 3].map(|threads| {
            let file = directory.path().join(format!("{threads}.{extension}"));
            let summary = json(export(&format!("{flags} --threads {threads} --out")).arg(&file));
            assert_eq!(
                (&summary["rows"], &summary["bytes"]),
                (&425_040.into(), &file.metadata().unwrap().len().into())
            );
            fs::read(file).unwrap()
        });
        assert!(one == three, "{extension}");
        let forecast = json(
            export(&format!("{flags} --dry-run --out")).arg(directory.path().join(format!("0.{extension}"))),
        );
        let ratio = forecast["bytes"].as_f64().unwrap() / one.len() as f64;
        assert!((0.9..1.5).contains(&ratio), "{extension}: {ratio}");
    }
    assert_eq!(names(directory.path()).len(), 2 * EXTENSIONS.len());
}

#[test]
fn the_rows_of_a_filter_are_estimated() {
    let forecast =
        |flags: &str| json(&mut export(&format!("{flags} --dry-run --json")))["rows"].as_u64().unwrap();
    assert!(forecast("--table 3v3 --value loss").abs_diff(28_736) < 3000);
    assert!((269..1000).contains(&forecast("--table 3v3 --value draw")));
}

#[test]
fn a_path_that_cannot_be_the_file_is_refused() {
    let directory = tempfile::tempdir().unwrap();
    for (name, reason) in [("", "directory"), ("new/", "directory"), ("no/such.csv", "does not exist")] {
        assert!(
            failure(export("--format csv --force --out").arg(directory.path().join(name)), 2)
                .contains(reason)
        );
    }
    assert!(names(directory.path()).is_empty());
}

#[test]
fn a_failure_half_way_keeps_the_earlier_export_and_leaves_nothing_else() {
    let (tables, directory) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    stdout(&mut trilha(tables.path(), &["solve", "--pieces", "7"]));
    let file = directory.path().join("out.csv");
    stdout(export_from(tables.path(), "--sample 5 --out").arg(&file));
    let earlier = fs::read(&file).unwrap();

    let folder = tables
        .path()
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .find(|path| path.is_dir())
        .unwrap();
    let table = folder.join("4v3.wdl");
    let mut bytes = fs::read(&table).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(&table, bytes).unwrap();

    assert!(failure(export_from(tables.path(), "--force --out").arg(&file), 4).contains("Exporting"));
    assert_eq!((names(directory.path()), fs::read(&file).unwrap()), (vec!["out.csv".to_owned()], earlier));
}

#[test]
fn damage_to_any_file_of_an_exported_table_is_noticed() {
    let tables = tempfile::tempdir().unwrap();
    stdout(&mut trilha(tables.path(), &["solve", "--rules", "classic", "--pieces", "6", "--depth", "dtm"]));
    for name in ["3v3.wdl", "3v3.dtz", "3v3.dtm"] {
        let file = tables.path().join("plain-flying-no-limit").join(name);
        let sound = fs::read(&file).unwrap();
        let mut flipped = sound.clone();
        flipped[sound.len() * 3 / 4] ^= 1;
        // A draw needs no distance, and a range beyond the longest DTZ needs no reading at all.
        let cases = [(flipped, ""), (Vec::new(), "--value draw --sample 1"), (Vec::new(), "--dtz 999")];
        for (damaged, flags) in cases {
            fs::write(&file, damaged).unwrap();
            let error = failure(&mut export_from(tables.path(), &format!("--rules classic {flags}")), 4);
            assert!(error.contains(name), "{name} {flags}: {error}");
        }
        fs::write(&file, sound).unwrap();
    }
}

#[test]
fn a_reader_that_leaves_early_is_no_failure() {
    let mut child = export("--quiet").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert!(
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap().starts_with("board,")
    );
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[cfg(unix)]
#[test]
fn links_and_pipes_are_written_through() {
    let directory = tempfile::tempdir().unwrap();
    let [file, link, pipe] = ["file.csv", "link.csv", "pipe.csv"].map(|name| directory.path().join(name));
    let expected = stdout(&mut export("--sample 3"));
    fs::write(&file, "").unwrap();
    std::os::unix::fs::symlink(&file, &link).unwrap();
    stdout(export("--sample 3 --force --out").arg(&link));
    assert!(link.is_symlink() && fs::read_to_string(&file).unwrap() == expected);

    stdout(std::process::Command::new("mkfifo").arg(&pipe));
    let mut child = export("--sample 3 --quiet --out").arg(&pipe).spawn().unwrap();
    assert_eq!(fs::read_to_string(&pipe).unwrap(), expected);
    assert!(child.wait().unwrap().success());
    assert!(failure(export("--format sqlite --force --out").arg(&pipe), 2).contains("not a regular file"));
}

#[cfg(unix)]
#[test]
fn an_interrupt_leaves_nothing() {
    // A test run in the background inherits SIGINT as ignored, and would pass that on. A signal that
    // has a handler is reset to its default in a child.
    signal_hook::flag::register_conditional_default(
        signal_hook::consts::SIGINT,
        std::sync::Arc::new(true.into()),
    )
    .unwrap();
    let directory = tempfile::tempdir().unwrap();
    let mut command = export_from(&solved("--pieces 7"), "--all-symmetries --best --out");
    let mut child = command.arg(directory.path().join("out.parquet")).stderr(Stdio::null()).spawn().unwrap();
    while names(directory.path()).is_empty() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    assert!(!directory.path().join("out.parquet").exists());
    stdout(std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]));
    assert!(!child.wait().unwrap().success());
    assert!(names(directory.path()).is_empty());
}

#[cfg(unix)]
#[test]
fn an_export_under_nohup_outlives_its_terminal() {
    use std::process::Command;

    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("out.csv");
    let plain = export("--quiet --sample 10000 --best --out");
    let mut command = Command::new("nohup");
    command.arg(plain.get_program()).args(plain.get_args()).arg(&file).env("TRILHA_TABLES", small_tables());
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while names(directory.path()).is_empty() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    stdout(Command::new("sh").args(["-c", &format!("kill -HUP {}", child.id())]));
    assert!(!file.exists(), "the export was over before the signal");
    assert!(child.wait().unwrap().success());
    assert_eq!(names(directory.path()), ["out.csv"]);
}
