//! Reviews of the games of a file, and the forms in which they are given.

mod annotate;
mod json;
mod plot;
mod summary;
mod text;
mod warnings;
mod words;

pub use json::{MoveVerdictJson, ReviewJson};
pub use plot::plot;
pub use text::write_text;
pub(crate) use warnings::ReviewWarning;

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
