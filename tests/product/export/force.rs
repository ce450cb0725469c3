//! `--force` deletes an earlier export, and nothing that holds more. `tests/readers` tries the same
//! with files that SQLite and Arrow have changed.

use std::fs;
use std::path::Path;

use super::export;
use super::files::{EXTENSIONS, names};
use crate::support::{failure, repository, stdout};

#[test]
fn only_force_replaces_an_earlier_export() {
    let directory = tempfile::tempdir().unwrap();
    for extension in EXTENSIONS {
        let file = directory.path().join(format!("out.{extension}"));
        stdout(export("--sample 10 --out").arg(&file));
        let earlier = fs::read(&file).unwrap();
        assert!(failure(export("--sample 20 --out").arg(&file), 2).contains("--force"));
        assert_eq!(fs::read(&file).unwrap(), earlier);
        stdout(export("--sample 20 --force --out").arg(&file));
        assert_ne!(fs::read(&file).unwrap(), earlier);
    }
    assert_eq!(names(directory.path()).len(), EXTENSIONS.len());
}

#[test]
fn force_sets_any_other_file_aside() {
    let directory = tempfile::tempdir().unwrap();
    let path = |name: &str| directory.path().join(name);
    for notes in ["first", "second"] {
        fs::write(path("notes.csv"), notes).unwrap();
        stdout(export("--sample 1 --force --out").arg(path("notes.csv")));
    }
    let [export, first, second] = ["notes.csv", "notes.csv.old", "notes.csv.old.old"]
        .map(|name| fs::read_to_string(path(name)).unwrap());
    assert!(export.starts_with("board,") && first == "first" && second == "second");
}

/// Exports over a file with this content, and tells whether it was kept.
fn is_kept(name: &str, content: &[u8]) -> bool {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join(name);
    fs::write(&file, content).unwrap();
    stdout(export("--sample 1 --force --out").arg(&file));
    let kept = fs::read(directory.path().join(format!("{name}.old")));
    kept.inspect(|kept| assert!(kept == content)).is_ok()
}

#[test]
fn an_export_with_any_columns_is_replaced() {
    let directory = tempfile::tempdir().unwrap();
    for extension in EXTENSIONS {
        let file = directory.path().join(format!("out.{extension}"));
        for flags in ["--best", "--optimal", "--best --optimal", "--dtz 999", ""] {
            stdout(export(&format!("--sample 50 {flags} --force --out")).arg(&file));
        }
    }
    assert_eq!(names(directory.path()).len(), EXTENSIONS.len());
}

#[test]
fn the_first_releases_parquet_is_replaced() {
    assert!(!is_kept("a.parquet", &fs::read(repository("tests/api/released.parquet")).unwrap()));
}

#[test]
fn text_with_anything_more_than_an_export_is_kept() {
    let mine = r#"{"board":"........W..W.BW..B.....B","turn":"w","white_in_hand":0,"black_in_hand":0,"note":"mine"}"#;
    assert!(is_kept("a.jsonl", format!("{mine}\n").as_bytes()));

    let csv = stdout(&mut export("--table 3v3 --sample 2000 --best"));
    let json_lines = stdout(&mut export("--table 3v3 --sample 2000 --format jsonl"));
    let with_end = |text: &str, old: &str, new: &str| format!("{}{new}", text.strip_suffix(old).unwrap());
    let changed = [
        with_end(&csv, "\n", ",mine\n"),
        with_end(&csv, "\n", "!?\n"),
        with_end(&csv, "\n", "\n# mine\n"),
        csv.replacen("best\n", "best,note\n", 1),
        csv.replacen(",win,", ",easy win,", 1),
        with_end(&json_lines, "}\n", ",\"note\":\"mine\"}\n"),
        with_end(&json_lines, "\n", "\nmine"),
        json_lines.clone() + &csv,
    ];
    for (number, text) in changed.iter().enumerate() {
        assert!(is_kept("a.csv", text.as_bytes()), "change {number}");
    }
    assert!(is_kept("a.csv", b"\xff\xfe\n"));
    assert!(!is_kept("a.jsonl", csv.as_bytes()) && !is_kept("a.csv", json_lines.as_bytes()));
}

#[test]
fn a_database_is_kept_with_its_log() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("a.db");
    stdout(export("--sample 5 --out").arg(&file));
    fs::write(Path::new(&format!("{}-wal", file.display())), "changes").unwrap();
    stdout(export("--sample 5 --force --out").arg(&file));
    assert_eq!(names(directory.path()), ["a.db", "a.db.old", "a.db.old-wal"]);
}
