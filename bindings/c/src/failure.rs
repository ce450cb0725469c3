//! How a call fails: a status for programs, and a message for people.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::panic::{self, AssertUnwindSafe};

use trilha::Error;

/// How a call went.
#[repr(C)]
#[derive(Clone, Copy)]
pub enum TrilhaStatus {
    /// The answer has been written.
    TrilhaOk = 0,
    /// A pointer that is needed is NULL, or a setting such as TRILHA_KERNEL makes no sense.
    TrilhaInvalidArgument = 1,
    /// There is no such preset, option or value of an option, or the function cannot express the rules.
    TrilhaInvalidRules = 2,
    /// The masks, the counts, the turn, the clock or the bans do not fit the rules.
    TrilhaInvalidPosition = 3,
    /// A table has not been solved. The message gives the command that makes it.
    TrilhaMissingTable = 4,
    /// A table's file is damaged, belongs to other rules or has a newer format.
    TrilhaDamagedTable = 5,
    /// The system refused to read a file.
    TrilhaIoError = 6,
    /// The array has no room for all the moves.
    TrilhaTooManyMoves = 7,
    /// A bug in the library.
    TrilhaInternalError = 8,
}

/// Why a call failed.
#[repr(C)]
pub struct TrilhaError {
    /// English in UTF-8, cut to fit, and ending in a zero byte.
    pub message: [c_char; 976],
    /// The failure's name, such as "missing-table", as Rust, Python and the HTTP API give it.
    pub code: [c_char; 48],
}

// Callers allocate it, so its size is part of the library's binary interface.
const _: () = assert!(size_of::<TrilhaError>() == 1024);

pub(crate) struct Failure {
    status: TrilhaStatus,
    code: String,
    message: String,
}

/// Runs the body of a function of the library. No panic gets past it.
#[inline]
pub(crate) fn reporting(
    error: Option<&mut MaybeUninit<TrilhaError>>,
    body: impl FnOnce() -> Result<(), Failure>,
) -> TrilhaStatus {
    // A tablebase is never left half changed, and the caller is told not to read the answer.
    match panic::catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => TrilhaStatus::TrilhaOk,
        Ok(Err(failure)) => failure.report(error),
        Err(_) => {
            Failure::new(TrilhaStatus::TrilhaInternalError, "internal", "a bug in trilha").report(error)
        }
    }
}

/// What a pointer that must not be NULL points to.
#[inline]
pub(crate) fn needed<T>(argument: Option<T>, name: &str) -> Result<T, Failure> {
    argument.ok_or_else(|| {
        Failure::new(TrilhaStatus::TrilhaInvalidArgument, "null-argument", format_args!("{name} is NULL"))
    })
}

impl Failure {
    /// For a failure that only C can have.
    #[cold]
    pub(crate) fn new(status: TrilhaStatus, code: &str, reason: impl ToString) -> Failure {
        Failure { status, code: code.to_owned(), message: reason.to_string() }
    }

    #[cold]
    pub(crate) fn of(status: TrilhaStatus, error: impl Into<Error>) -> Failure {
        let error = error.into();
        Failure::new(status, &error.code(), error)
    }

    #[cold]
    fn report(self, error: Option<&mut MaybeUninit<TrilhaError>>) -> TrilhaStatus {
        if let Some(error) = error {
            error.write(TrilhaError { message: c_string(&self.message), code: c_string(&self.code) });
        }
        self.status
    }
}

/// As much of a text as fits before a zero byte.
fn c_string<const BYTES: usize>(text: &str) -> [c_char; BYTES] {
    let kept = &text.as_bytes()[..text.floor_char_boundary(BYTES - 1)];
    std::array::from_fn(|index| kept.get(index).map_or(0, |&byte| byte as c_char))
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        let status = match error {
            Error::Invalid(_) => TrilhaStatus::TrilhaInvalidArgument,
            Error::Missing(_) => TrilhaStatus::TrilhaMissingTable,
            Error::Damaged(_) => TrilhaStatus::TrilhaDamagedTable,
            Error::Io { .. } => TrilhaStatus::TrilhaIoError,
            _ => TrilhaStatus::TrilhaInternalError,
        };
        Failure::of(status, error)
    }
}
