//! The ways in which the library can fail.
//!
//! An error is data. `present/errors.rs` puts it in words and in JSON, and adds the command that
//! mends it, so no layer in between knows the command line.

mod damage;
mod export;
mod request;
mod strategy;

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

pub use damage::{Damage, Fault, Remedy};
pub use export::{ExportProblem, Obstacle};
pub use request::RequestProblem;
pub use strategy::StrategyProblem;

use crate::game::{Depth, GameProblem, Rules, Table};
use crate::notation::TextProblem;

/// The result of a call that can fail with an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure. None of these is ever reported as a draw.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// Rules, a position, a move, a text or a request that makes no sense.
    Invalid(Problem),
    /// The answer needs a table that has not been solved.
    Missing(MissingTable),
    /// A table file is damaged, belongs to other rules or has a newer format.
    Damaged(Box<Damage>),
    /// The work does not fit in the memory budget or on the disk.
    NoRoom(Shortage),
    /// The caller asked for the work to stop. Finished tables are kept.
    Interrupted,
    /// The operating system refused a request.
    #[non_exhaustive]
    Io {
        /// The file or directory concerned.
        path: PathBuf,
        /// The system's error.
        cause: io::Error,
    },
}

/// What is wrong with some input, by the layer that finds it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Problem {
    /// The rules forbid it.
    #[error(transparent)]
    Game(GameProblem),
    /// It cannot be read.
    #[error(transparent)]
    Text(TextProblem),
    /// It asks for something that there is not.
    #[error(transparent)]
    Request(RequestProblem),
    /// It cannot be exported so.
    #[error(transparent)]
    Export(ExportProblem),
    /// A strategy cannot be made or read, or has no move for it.
    #[error(transparent)]
    Strategy(StrategyProblem),
}

/// What a solve must make for an [`Error::Missing`] to go away.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MissingTable {
    /// Where the table was looked for.
    pub directory: PathBuf,
    /// The game that it belongs to.
    pub rules: Rules,
    /// How deeply it has to be solved.
    pub depth: Depth,
    pub(crate) table: Table,
}

/// What there is too little of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "the fields' names say what they hold")]
pub enum Shortage {
    /// No schedule fits in the memory budget.
    BudgetTooSmall { budget_bytes: u64, least_bytes: u64 },
    /// The system has no more memory to give.
    MemoryRefused { bytes: u64, cause: String },
    /// Work that takes no budget would not fit in the memory that is free.
    MemoryTooSmall { needed_bytes: u64, free_bytes: u64 },
    /// The files would not fit.
    DiskTooSmall { needed_bytes: u64, free_bytes: u64 },
    /// A distance to mate would not fit in its bits.
    MateTooLong { table: Table, plies: u16 },
    /// A best line does not end.
    LineTooLong { plies: usize },
    /// The search for what repetition does to a value would need more memory, so the value is unknown.
    RepetitionTooDeep { most_bytes: usize },
}

impl Error {
    /// Whether the tables are there, but the game's history makes the value too costly to work out.
    pub fn is_unknown_value(&self) -> bool {
        matches!(self, Error::NoRoom(Shortage::RepetitionTooDeep { .. }))
    }

    /// For `map_err`: attaches the path that an I/O error is about.
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Error + '_ {
        move |cause| Error::Io { path: path.to_owned(), cause }
    }
}

impl From<GameProblem> for Error {
    fn from(problem: GameProblem) -> Error {
        Error::Invalid(Problem::Game(problem))
    }
}

impl From<TextProblem> for Error {
    fn from(problem: TextProblem) -> Error {
        match problem {
            TextProblem::Io { kind, cause } => {
                Error::Io { path: "the input".into(), cause: io::Error::new(kind, cause) }
            }
            other => Error::Invalid(Problem::Text(other)),
        }
    }
}

impl From<RequestProblem> for Error {
    fn from(problem: RequestProblem) -> Error {
        Error::Invalid(Problem::Request(problem))
    }
}

impl From<ExportProblem> for Error {
    fn from(problem: ExportProblem) -> Error {
        Error::Invalid(Problem::Export(problem))
    }
}

impl From<StrategyProblem> for Error {
    fn from(problem: StrategyProblem) -> Error {
        Error::Invalid(Problem::Strategy(problem))
    }
}

impl From<Shortage> for Error {
    fn from(shortage: Shortage) -> Error {
        Error::NoRoom(shortage)
    }
}
