//! `--force` replaces the file named, and without it nothing is touched.

use std::fs;

use super::export;
use super::files::{EXTENSIONS, names};
use crate::support::{failure, stdout};

#[test]
fn only_force_replaces_a_file() {
    for extension in EXTENSIONS {
        let directory = tempfile::tempdir().unwrap();
        let [fresh, taken] = ["fresh", "taken"].map(|name| format!("{name}.{extension}"));
        let path = |name: &str| directory.path().join(name);
        fs::write(path(&taken), "notes").unwrap();
        assert!(failure(export("--sample 20 --out").arg(path(&taken)), 2).contains("--force"));
        assert_eq!(fs::read(path(&taken)).unwrap(), b"notes");

        stdout(export("--sample 20 --force --out").arg(path(&taken)));
        stdout(export("--sample 20 --out").arg(path(&fresh)));
        assert_eq!(fs::read(path(&taken)).unwrap(), fs::read(path(&fresh)).unwrap());
        assert_eq!(names(directory.path()), [fresh, taken]);
    }
}

#[test]
fn the_log_of_a_database_is_never_left_beside_a_new_one() {
    let directory = tempfile::tempdir().unwrap();
    let file = directory.path().join("a.db");
    fs::write(directory.path().join("a.db-wal"), "changes").unwrap();
    assert!(failure(export("--sample 5 --out").arg(&file), 2).contains("--force"));
    assert_eq!(names(directory.path()), ["a.db-wal"]);
    stdout(export("--sample 5 --force --out").arg(&file));
    assert_eq!(names(directory.path()), ["a.db"]);
}
