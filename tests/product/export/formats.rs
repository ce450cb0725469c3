//! SQLite and Parquet files hold the rows that CSV does.

use std::fs::File;
use std::path::Path;

use parquet::file::reader::SerializedFileReader;
use parquet::record::Field;
use rusqlite::types::Value as SqliteValue;

use super::export;
use super::rows::{Row, rows};
use crate::support::stdout;

/// Several blocks with nulls and without, every column, a block that ends early, and no rows.
const SELECTIONS: [&str; 4] = [
    "--table 2+1v3+0 --all-symmetries",
    "--table 3v3",
    "--sample 1001 --balance --best --optimal",
    "--dtz 999 --best",
];

fn assert_says_what_csv_says(name: &str, read: fn(&Path) -> Vec<Row>) {
    for flags in SELECTIONS {
        let directory = tempfile::tempdir().unwrap();
        let file = directory.path().join(name);
        stdout(export(&format!("{flags} --out")).arg(&file));
        assert!(read(&file) == rows(flags), "{flags}");
    }
}

#[test]
fn sqlite_says_what_csv_says() {
    assert_says_what_csv_says("a.db", |file| {
        let database = rusqlite::Connection::open(file).unwrap();
        let check: String = database.query_one("PRAGMA integrity_check", [], |row| row.get(0)).unwrap();
        assert_eq!(check, "ok");
        let text = |value| match value {
            SqliteValue::Null => String::new(),
            SqliteValue::Integer(number) => number.to_string(),
            SqliteValue::Text(text) => text,
            other => panic!("{other:?}"),
        };
        let mut query = database.prepare("SELECT * FROM positions").unwrap();
        let columns = 0..query.column_count();
        let read = query.query_map([], |row| columns.clone().map(|at| row.get(at).map(text)).collect());
        read.unwrap().map(Result::unwrap).collect()
    });
}

#[test]
fn parquet_says_what_csv_says() {
    assert_says_what_csv_says("a.parquet", |file| {
        let text = |(_, field)| match field {
            Field::Null => String::new(),
            Field::Int(number) => number.to_string(),
            Field::Str(text) => text,
            other => panic!("{other:?}"),
        };
        let reader = SerializedFileReader::new(File::open(file).unwrap()).unwrap();
        reader.into_iter().map(|row| row.unwrap().into_columns().into_iter().map(text).collect()).collect()
    });
}
