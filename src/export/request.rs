//! What to export, in which format, and where.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::record::Columns;
use super::selection::Selection;
use crate::error::ExportProblem;

#[derive(Clone, Debug)]
pub struct Request {
    pub format: Format,
    pub selection: Selection,
    pub columns: Columns,
    /// The file or directory; `None` for the caller's stream.
    pub out: Option<PathBuf>,
    /// Whether something that is already there may be replaced.
    pub force: bool,
}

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

impl Format {
    const ALL: [Format; 5] = [Format::Csv, Format::JsonLines, Format::Sqlite, Format::Parquet, Format::Malom];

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

    /// Two formats need a C library, and so have a Cargo feature of their name.
    pub fn is_built(self) -> bool {
        match self {
            Format::Csv | Format::JsonLines | Format::Malom => true,
            Format::Sqlite => cfg!(feature = "sqlite"),
            Format::Parquet => cfg!(feature = "parquet"),
        }
    }
}

impl FromStr for Format {
    type Err = ExportProblem;

    fn from_str(text: &str) -> Result<Format, ExportProblem> {
        let found = Format::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| ExportProblem::UnknownFormat { known: Format::ALL.map(Format::name).to_vec() })
    }
}
