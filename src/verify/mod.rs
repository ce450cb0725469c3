//! Checks that stored tables are right, by deriving positions from their moves.

mod deep;
mod minimax;
mod positions;
mod source;
mod successors;
mod table_check;
#[cfg(test)]
mod tests;

pub use deep::{DeepCheck, DeepReport, Sample};
pub use table_check::Wrong;
