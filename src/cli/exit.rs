//! Turns a command's failure into a message and an exit code.

use std::io::{self, Write};

use super::{Options, solve};
use crate::Error;

pub fn report(outcome: anyhow::Result<()>, options: &Options) -> u8 {
    let Err(failure) = outcome else { return 0 };
    if failure.chain().any(is_closed_pipe) {
        return 0;
    }
    let error = failure.chain().find_map(|cause| cause.downcast_ref::<Error>());
    let cost = error.and_then(|error| solve::cost_of(error, options)).map(|cost| format!(" ({cost})"));
    // Nobody is left to tell if stderr is closed.
    let _ = writeln!(io::stderr(), "error: {failure:#}{}", cost.unwrap_or_default());
    match error {
        Some(Error::Invalid(_)) => 2,
        Some(Error::Missing { .. }) => 3,
        Some(Error::Damaged { .. }) => 4,
        _ => 1,
    }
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
