//! Turns a command's failure into a message and an exit code.

use std::io;

use super::options::tell;
use super::{Options, solve};
use crate::{Error, game, notation};

const DONE: u8 = 0;
const OTHER_FAILURE: u8 = 1;
const BAD_INPUT: u8 = 2;
const MISSING_TABLE: u8 = 3;
const DAMAGED_TABLE: u8 = 4;

pub fn report(outcome: anyhow::Result<()>, options: &Options) -> u8 {
    let Err(failure) = outcome else { return DONE };
    if failure.chain().any(is_closed_pipe) {
        return DONE;
    }
    let error = failure.chain().find_map(|cause| cause.downcast_ref::<Error>());
    match error.and_then(|error| solve::cost_of(error, options)) {
        Some(cost) => tell(format_args!("error: {failure:#} ({cost})")),
        None => tell(format_args!("error: {failure:#}")),
    }
    match error {
        Some(Error::Invalid(_)) => BAD_INPUT,
        Some(Error::Missing { .. }) => MISSING_TABLE,
        Some(Error::Damaged { .. }) => DAMAGED_TABLE,
        None if failure.chain().any(is_problem) => BAD_INPUT,
        _ => OTHER_FAILURE,
    }
}

/// Bad input that has not been turned into an [`Error`].
fn is_problem(cause: &(dyn std::error::Error + 'static)) -> bool {
    cause.is::<game::Problem>() || cause.is::<notation::Problem>()
}

/// A reader such as `head` has seen enough, which is no failure.
fn is_closed_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    let kind = if let Some(Error::Io { cause, .. }) = cause.downcast_ref() {
        Some(cause.kind())
    } else if let Some(json) = cause.downcast_ref::<serde_json::Error>() {
        json.io_error_kind()
    } else {
        cause.downcast_ref::<io::Error>().map(io::Error::kind)
    };
    kind == Some(io::ErrorKind::BrokenPipe)
}
