//! Turns a command's failure into a message and an exit code.

use std::io;

use super::options::tell;
use super::solve;
use crate::present::flags::game_with_flags;
use crate::storage::Store;
use crate::{Error, GameProblem, MissingTable, TextProblem};

const DONE: u8 = 0;
const OTHER_FAILURE: u8 = 1;
const BAD_INPUT: u8 = 2;
const MISSING_TABLE: u8 = 3;
const DAMAGED_TABLE: u8 = 4;

/// Arguments that clap accepts, but that the command cannot work with.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Misuse(String);

impl Misuse {
    pub fn because(reason: impl Into<String>) -> anyhow::Error {
        Misuse(reason.into()).into()
    }
}

pub fn report(outcome: anyhow::Result<()>) -> u8 {
    let Err(failure) = outcome else { return DONE };
    if failure.chain().any(is_closed_pipe) {
        return DONE;
    }
    let error = failure.chain().find_map(|cause| cause.downcast_ref::<Error>());
    let mut cost = None;
    if let Some(Error::Missing(missing)) = error {
        name_other_games(missing);
        cost = solve::cost_of(missing);
    }
    match cost {
        Some(cost) => tell(format_args!("error: {failure:#} ({cost})")),
        None => tell(format_args!("error: {failure:#}")),
    }
    match error {
        Some(Error::Invalid(_)) => BAD_INPUT,
        Some(Error::Missing(_)) => MISSING_TABLE,
        Some(Error::Damaged(_)) => DAMAGED_TABLE,
        None if failure.chain().any(is_problem) => BAD_INPUT,
        _ => OTHER_FAILURE,
    }
}

/// The user may have solved one of them, and left out its flags.
fn name_other_games(missing: &MissingTable) {
    // If the directory cannot be listed, the missing table is still the error to report.
    let games = Store::rule_sets(&missing.directory).unwrap_or_default();
    for rules in games.into_iter().filter(|&rules| rules != missing.rules) {
        tell(format_args!("There are tables for {}.", game_with_flags(rules)));
    }
}

/// Bad input that has not been turned into an [`Error`].
fn is_problem(cause: &(dyn std::error::Error + 'static)) -> bool {
    cause.is::<Misuse>() || cause.is::<GameProblem>() || cause.is::<TextProblem>()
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
