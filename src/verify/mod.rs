//! Checks that stored tables are whole and right.

mod deep;
mod files;
mod positions;
mod published;
mod source;
mod successors;
#[cfg(test)]
mod tests;

pub use deep::{DeepCheck, DeepReport, Sample, Wrong};
pub use files::{Damage, FileReport, check_files};
