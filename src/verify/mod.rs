//! Checks that stored tables are whole and right.

mod deep;
mod positions;
mod source;
mod successors;
#[cfg(test)]
mod tests;

pub use crate::storage::check_files;
pub use deep::{DeepCheck, DeepReport, Sample, Wrong};
