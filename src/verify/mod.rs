//! Checks that stored tables are right, by deriving positions from their moves.
//!
//! ```text
//! deep         which tables are checked, and how
//! successors   the tables that those rest on, and so their order
//! proof        every position of a table, 64 at a time
//! sample       some positions of a table, as queries answer them
//! record       the tables that a proof had passed when it was stopped
//! wrong        what is found
//! ```

mod deep;
mod proof;
mod record;
mod sample;
mod successors;
#[cfg(test)]
mod tests;
mod wrong;

pub use deep::{DeepCheck, DeepReport, Sample};
pub use record::ProofRecord;
pub use wrong::Wrong;
