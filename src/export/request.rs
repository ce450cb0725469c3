//! What to export, in which format, and where.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::columns::OptionalColumns;
use super::selection::Selection;
use crate::error::ExportProblem;

#[derive(Clone, Debug)]
pub struct ExportRequest {
    pub format: ExportFormat,
    pub selection: Selection,
    pub columns: OptionalColumns,
    /// The file or directory; `None` for the caller's stream.
    pub out: Option<PathBuf>,
    /// Whether something that is already there may be replaced.
    pub force: bool,
}

impl ExportRequest {
    /// Whether it has rows, each of which stands for a class of symmetric positions.
    pub fn is_folded(&self) -> bool {
        self.format.has_rows() && !self.selection.all_symmetries
    }

    /// Whether it asks for nothing that only a format with rows can give.
    pub(super) fn takes_tables_whole(&self) -> bool {
        let selection = &self.selection;
        !(self.columns.has_moves()
            || selection.filters()
            || selection.all_symmetries
            || selection.sample.is_some())
    }
}

/// What an export is written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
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
    /// A player that never loses.
    Strategy,
}

impl ExportFormat {
    const ALL: [ExportFormat; 6] = [
        ExportFormat::Csv,
        ExportFormat::JsonLines,
        ExportFormat::Sqlite,
        ExportFormat::Parquet,
        ExportFormat::Malom,
        ExportFormat::Strategy,
    ];

    pub fn name(self) -> &'static str {
        match self {
            ExportFormat::Csv => "csv",
            ExportFormat::JsonLines => "jsonl",
            ExportFormat::Sqlite => "sqlite",
            ExportFormat::Parquet => "parquet",
            ExportFormat::Malom => "malom",
            ExportFormat::Strategy => "strategy",
        }
    }

    /// The format that a file's extension names.
    pub fn of_path(path: &Path) -> Option<ExportFormat> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "db" | "sqlite3" => Some(ExportFormat::Sqlite),
            "ndjson" => Some(ExportFormat::JsonLines),
            extension => extension.parse().ok(),
        }
    }

    pub fn has_rows(self) -> bool {
        !matches!(self, ExportFormat::Malom | ExportFormat::Strategy)
    }

    /// Whether it can go down a pipe.
    pub fn is_text(self) -> bool {
        matches!(self, ExportFormat::Csv | ExportFormat::JsonLines)
    }

    /// Two formats need a C library, and so have a Cargo feature of their name.
    pub fn is_built(self) -> bool {
        match self {
            ExportFormat::Csv | ExportFormat::JsonLines | ExportFormat::Malom | ExportFormat::Strategy => {
                true
            }
            ExportFormat::Sqlite => cfg!(feature = "sqlite"),
            ExportFormat::Parquet => cfg!(feature = "parquet"),
        }
    }
}

impl FromStr for ExportFormat {
    type Err = ExportProblem;

    fn from_str(text: &str) -> Result<ExportFormat, ExportProblem> {
        let found = ExportFormat::ALL.into_iter().find(|format| format.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| ExportProblem::UnknownFormat {
            known: ExportFormat::ALL.map(ExportFormat::name).to_vec(),
        })
    }
}
