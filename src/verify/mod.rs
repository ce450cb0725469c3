//! Checks that stored tables are whole and right.

mod files;
mod published;

pub use files::{Damage, FileReport, check_files};
