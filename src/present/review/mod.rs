//! Reviews of the games of a file, and the forms in which they are given.

mod annotate;
mod json;
mod plot;
mod text;
mod words;

use std::io::Read;

pub use json::{GameJson, VerdictJson};
pub use plot::plot;
pub use text::write_text;

use crate::analysis::{Review, Reviewer};
use crate::error::Result;
use crate::notation::{self, Notation, Record, RuleChoice, TextProblem};
use crate::parallel;

/// The games of a file, each of which may be bad, but not all.
pub fn read_games(
    input: impl Read,
    choice: &RuleChoice,
    notation: Notation,
) -> Result<Vec<Result<Record, TextProblem>>, TextProblem> {
    let records = notation::read_records(input, choice, notation)?;
    match records.first() {
        Some(Err(problem)) if records.iter().all(Result::is_err) => Err(problem.clone()),
        _ => Ok(records),
    }
}

/// Reviews the games in parallel, and keeps the bad ones' problems in their places.
pub fn review_all(
    reviewer: &Reviewer,
    records: Vec<Result<Record, TextProblem>>,
) -> Result<Vec<Result<Review, TextProblem>>> {
    parallel::try_map(records, |record| match record {
        Ok(record) => reviewer.review(record).map(Ok),
        Err(problem) => Ok(Err(problem)),
    })
}
