//! How many of a table's classes are won, drawn and lost. Its header counts only the arrangements.

use std::iter::Sum;

use serde::Serialize;

use super::tables::load_whole;
use crate::error::Result;
use crate::game::{Depth, Table};
use crate::parallel;
use crate::storage::Store;

/// For the player to move.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct ValueCounts {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl ValueCounts {
    /// Up to the board's 16 symmetries.
    pub fn of_classes(store: &Store, table: Table) -> Result<ValueCounts> {
        let whole = load_whole(store, table, Depth::None)?;
        let by_part = parallel::map(0..whole.parts(), |part| whole.lost_and_unwon_classes(part));
        let losses: u64 = by_part.iter().map(|[lost, _]| lost).sum();
        let unwon: u64 = by_part.iter().map(|[_, unwon]| unwon).sum();
        Ok(ValueCounts { wins: table.classes() - unwon, draws: unwon - losses, losses })
    }
}

impl Sum for ValueCounts {
    fn sum<Parts: Iterator<Item = ValueCounts>>(parts: Parts) -> ValueCounts {
        parts.fold(ValueCounts::default(), |total, part| ValueCounts {
            wins: total.wins + part.wins,
            draws: total.draws + part.draws,
            losses: total.losses + part.losses,
        })
    }
}
