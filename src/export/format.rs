//! The formats that can be written.

use std::path::Path;
use std::str::FromStr;

use crate::error::{Error, Result};

/// What an export is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// A header, then a line a position.
    Csv,
    /// A JSON object a line.
    JsonLines,
    /// A database with the tables `positions` and `metadata`.
    Sqlite,
    /// Compressed columns.
    Parquet,
    /// A directory of Malom's sector files.
    Malom,
}

const FORMATS: [Format; 5] = [Format::Csv, Format::JsonLines, Format::Sqlite, Format::Parquet, Format::Malom];

impl Format {
    /// The name that `--format` takes.
    pub fn name(self) -> &'static str {
        match self {
            Format::Csv => "csv",
            Format::JsonLines => "jsonl",
            Format::Sqlite => "sqlite",
            Format::Parquet => "parquet",
            Format::Malom => "malom",
        }
    }

    /// The format that a file's extension names.
    pub fn of_path(path: &Path) -> Option<Format> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "db" | "sqlite3" => Some(Format::Sqlite),
            "ndjson" => Some(Format::JsonLines),
            extension => extension.parse().ok(),
        }
    }

    /// Whether it can go down a pipe.
    pub fn is_text(self) -> bool {
        matches!(self, Format::Csv | Format::JsonLines)
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Format> {
        FORMATS.into_iter().find(|format| format.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            Error::invalid(format!("the formats are {}", FORMATS.map(Format::name).join(", ")))
        })
    }
}
