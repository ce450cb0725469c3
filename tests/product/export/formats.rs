//! The pages of SQLite and Parquet files are made by hand. Their libraries must read what CSV says.

use std::fs::File;
use std::path::Path;

use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::file::statistics::Statistics;
use parquet::record::Field;
use rusqlite::types::Value as SqliteValue;

use super::export;
use super::rows::{Row, rows};
use crate::support::stdout;

/// Several blocks with nulls and without, every column, a page that ends early, and no rows.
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
fn parquet_says_what_csv_says_and_its_statistics_are_true() {
    assert_says_what_csv_says("a.parquet", |file| {
        let reader = SerializedFileReader::new(File::open(file).unwrap()).unwrap();
        let text = |(_, field)| match field {
            Field::Null => String::new(),
            Field::Int(number) => number.to_string(),
            Field::Str(text) => text,
            other => panic!("{other:?}"),
        };
        let mut all = Vec::new();
        for number in 0..reader.num_row_groups() {
            let group = reader.get_row_group(number).unwrap();
            let read = group.get_row_iter(None).unwrap();
            let rows: Vec<Row> =
                read.map(|row| row.unwrap().into_columns().into_iter().map(text).collect()).collect();
            for column in 1..7 {
                let fields: Vec<&str> = rows.iter().map(|row| row[column].as_str()).collect();
                assert_describes(group.metadata().column(column).statistics().unwrap(), &fields);
            }
            all.extend(rows);
        }
        all
    });
}

fn assert_describes(statistics: &Statistics, fields: &[&str]) {
    let present = fields.iter().filter(|field| !field.is_empty());
    assert_eq!(statistics.null_count_opt(), Some((fields.len() - present.clone().count()) as u64));
    if let Statistics::Int32(range) = statistics {
        let numbers = present.map(|field| field.parse::<i32>().unwrap());
        assert_eq!(
            [range.min_opt().copied(), range.max_opt().copied()],
            [numbers.clone().min(), numbers.max()]
        );
    } else {
        let words = present.map(|field| field.as_bytes());
        assert_eq!(
            [statistics.min_bytes_opt(), statistics.max_bytes_opt()],
            [words.clone().min(), words.max()]
        );
    }
}
