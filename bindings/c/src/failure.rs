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
    /// There is no such preset, option or value of an option.
    TrilhaInvalidRules = 2,
    /// The masks, the counts, the turn or the clock do not fit the rules.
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
    pub message: [c_char; 1024],
}

pub(crate) struct Failure {
    status: TrilhaStatus,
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
        Err(_) => Failure::new(TrilhaStatus::TrilhaInternalError, "a bug in trilha").report(error),
    }
}

/// What a pointer that must not be NULL points to.
#[inline]
pub(crate) fn needed<T>(argument: Option<T>, name: &str) -> Result<T, Failure> {
    argument.ok_or_else(|| Failure::in_argument(format_args!("{name} is NULL")))
}

impl Failure {
    pub(crate) fn in_argument(reason: impl ToString) -> Failure {
        Failure::new(TrilhaStatus::TrilhaInvalidArgument, reason)
    }

    pub(crate) fn in_rules(reason: impl ToString) -> Failure {
        Failure::new(TrilhaStatus::TrilhaInvalidRules, reason)
    }

    pub(crate) fn in_position(reason: impl ToString) -> Failure {
        Failure::new(TrilhaStatus::TrilhaInvalidPosition, reason)
    }

    pub(crate) fn too_many_moves(moves: usize, room: usize) -> Failure {
        let reason = format_args!("there are {moves} moves, and room for {room}");
        Failure::new(TrilhaStatus::TrilhaTooManyMoves, reason)
    }

    #[cold]
    fn new(status: TrilhaStatus, reason: impl ToString) -> Failure {
        Failure { status, message: reason.to_string() }
    }

    #[cold]
    fn report(self, error: Option<&mut MaybeUninit<TrilhaError>>) -> TrilhaStatus {
        if let Some(error) = error {
            let room = &mut error.write(TrilhaError { message: [0; _] }).message;
            let length = self.message.floor_char_boundary(room.len() - 1);
            for (place, byte) in room[..length].iter_mut().zip(self.message.bytes()) {
                *place = byte as c_char;
            }
        }
        self.status
    }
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
        Failure::new(status, error)
    }
}
