//! The ways in which the library can fail.

use std::any::Any;
use std::io;
use std::path::{Path, PathBuf};

/// The result of a call that can fail with an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure. None of these is ever reported as a draw.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Rules, a position, a move or a request that makes no sense. The text names the cause.
    #[error("{0}")]
    Invalid(String),

    /// A table that the answer needs has not been solved.
    #[error("table {table} is missing; `{command}` makes it")]
    #[non_exhaustive]
    Missing {
        /// The table's name, such as `6v4`.
        table: String,
        /// The `trilha` command line that solves it.
        command: String,
        /// A `storage::Needed`. Its type is left out, since every layer, the lowest too, imports this one.
        #[doc(hidden)]
        needs: Box<dyn Any + Send + Sync>,
    },

    /// A table file is damaged, belongs to other rules or has a newer format.
    #[error("{}: {reason}; {remedy}", path.display())]
    #[non_exhaustive]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        reason: String,
        /// What to do about it.
        remedy: String,
    },

    /// The work does not fit in the memory budget or on the disk. The text says what would do.
    #[error("{0}")]
    NoRoom(String),

    /// The caller asked for the work to stop. Finished tables are kept.
    #[error("interrupted")]
    Interrupted,

    /// The operating system refused a request.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    Io {
        /// The file or directory concerned.
        path: PathBuf,
        /// The system's error.
        cause: io::Error,
    },
}

impl Error {
    pub(crate) fn invalid(message: impl Into<String>) -> Error {
        Error::Invalid(message.into())
    }

    /// For `map_err`: attaches the path that an I/O error is about.
    pub(crate) fn at(path: &Path) -> impl Fn(io::Error) -> Error + '_ {
        move |cause| Error::Io { path: path.to_owned(), cause }
    }
}
