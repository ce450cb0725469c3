//! The crate's errors as Python's exceptions.

use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyValueError};
use pyo3::import_exception;
use pyo3::prelude::*;
use trilha::{Error, GameProblem, Problem};

import_exception!(trilha._errors, TrilhaError);
import_exception!(trilha._errors, MissingTableError);
import_exception!(trilha._errors, DamagedTableError);
import_exception!(trilha._errors, NoRoomError);

pub fn exception(error: impl Into<Error>) -> PyErr {
    exception_after("", error.into())
}

/// For the failure of one row of an array, which does not say who its mover is.
pub fn exception_in_row(row: usize, error: Error) -> PyErr {
    let colours = match error {
        Error::Invalid(Problem::Game(GameProblem::BadCell { .. })) => "",
        Error::Invalid(Problem::Game(_)) => "with the mover as White, ",
        _ => "",
    };
    exception_after(&format!("row {row}: {colours}"), error)
}

/// An exception whose message starts with `context`, and whose `code` is the error's.
pub fn exception_after(context: &str, error: Error) -> PyErr {
    let code = error.code();
    let exception = of_its_class(format!("{context}{error}"), error);
    let coded = Python::attach(|py| exception.value(py).setattr("code", code));
    coded.err().unwrap_or(exception)
}

fn of_its_class(message: String, error: Error) -> PyErr {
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
