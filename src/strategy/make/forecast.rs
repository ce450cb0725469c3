//! What making a strategy will take, and how far it has got.

use crate::game::{Colour, FEWEST_MEN, Rules, Table};

const MIB: u64 = 1 << 20;

/// Only the walk itself can tell these, so they are rounded from earlier ones.
#[derive(Clone, Copy)]
pub struct StrategySize {
    /// The least images in which it is to move.
    pub positions: u64,
    pub bytes: u64,
    /// The most that the work holds at once, without the tables' mapped files.
    pub memory: u64,
}

/// From 3 men to 9. Those of 7 and 8 are interpolated.
const SIZES: [StrategySize; 7] = [
    StrategySize { positions: 23_000, bytes: 2_600, memory: 32 * MIB },
    StrategySize { positions: 1_200_000, bytes: 60_000, memory: 64 * MIB },
    StrategySize { positions: 11_000_000, bytes: 70_000, memory: 128 * MIB },
    StrategySize { positions: 80_000_000, bytes: 520_000, memory: 512 * MIB },
    StrategySize { positions: 300_000_000, bytes: 2_500_000, memory: 1536 * MIB },
    StrategySize { positions: 700_000_000, bytes: 7_000_000, memory: 3072 * MIB },
    StrategySize { positions: 1_250_000_000, bytes: 12_000_000, memory: 4096 * MIB },
];

impl StrategySize {
    /// For rules that a strategy can have.
    pub fn of(rules: Rules) -> StrategySize {
        SIZES[usize::from(rules.men_of(Colour::White) - FEWEST_MEN)]
    }
}

/// The share of a walk that comes before a table. Nearly all of it lies in the sliding tables in
/// which we are at most one man down, since the others are mostly lost.
pub fn share_before(table: Table, rules: Rules) -> f64 {
    let is_busy = |other: &Table| other.is_sliding() && other.mover + 1 >= other.opponent;
    let busy: Vec<Table> = Table::all(rules).into_iter().filter(is_busy).collect();
    let is_before = |other: &&Table| table.is_sliding() && **other > table;
    let before: u64 = busy.iter().filter(is_before).map(|other| other.arrangements()).sum();
    before as f64 / busy.iter().map(|other| other.arrangements()).sum::<u64>() as f64
}
