//! Reviews of the games of a file, and the forms in which they are given.

mod annotate;
mod json;
#[cfg(feature = "cli")]
mod plot;
mod summary;
#[cfg(feature = "cli")]
mod text;
mod warnings;
mod words;

pub use json::{MoveVerdictJson, ReviewJson};
pub(crate) use warnings::ReviewWarning;

#[cfg(feature = "cli")]
pub use {plot::plot, text::write_text};

use crate::analysis::{Review, Reviewer};
use crate::error::Result;
use crate::notation::{Record, TextProblem};
use crate::parallel;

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
