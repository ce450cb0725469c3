//! Checks that stored tables are whole and right.

mod deep;
mod files;
mod positions;
mod published;
mod source;
mod successors;

pub use deep::{DeepCheck, DeepReport, Sample, Wrong};
pub use files::{Damage, FileReport, check_files};
