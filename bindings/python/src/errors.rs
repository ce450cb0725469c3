//! The crate's errors as Python's exceptions.

use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyValueError};
use pyo3::{PyErr, import_exception};
use trilha::Error;

import_exception!(trilha._errors, TrilhaError);
import_exception!(trilha._errors, MissingTableError);
import_exception!(trilha._errors, DamagedTableError);
import_exception!(trilha._errors, NoRoomError);

pub fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    worded(error.to_string(), error)
}

/// For the failure of one row of an array.
pub fn exception_in_row(row: usize, error: Error) -> PyErr {
    worded(format!("row {row}: {error}"), error)
}

fn worded(message: String, error: Error) -> PyErr {
    match error {
        Error::Invalid(_) => PyValueError::new_err(message),
        Error::Missing(missing) => MissingTableError::new_err((message, missing.name(), missing.command())),
        Error::Damaged(damage) => DamagedTableError::new_err((message, damage.path)),
        Error::NoRoom(_) => NoRoomError::new_err(message),
        Error::Interrupted => PyKeyboardInterrupt::new_err(message),
        // With its number, Python chooses the subclass, such as `PermissionError`.
        Error::Io { cause, .. } => match cause.raw_os_error() {
            Some(number) => PyOSError::new_err((number, message)),
            None => PyOSError::new_err(message),
        },
        _ => TrilhaError::new_err(message),
    }
}
