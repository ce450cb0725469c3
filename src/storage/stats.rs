//! The figures that a file's header gives about its table.

use crate::game::Table;

/// A longest win or loss of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Longest {
    pub plies: u16,
    /// The mover's and the opponent's points in one such position.
    pub pieces: [u32; 2],
}

/// Counts are of all arrangements. The longest are in DTM for that stream, and otherwise in DTZ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    pub longest_win: Option<Longest>,
    pub longest_loss: Option<Longest>,
}

impl Stats {
    /// Whether the counts add up to the table's size, and the examples are positions of it.
    pub(super) fn fit(&self, table: Table) -> bool {
        let total = u128::from(self.wins) + u128::from(self.draws) + u128::from(self.losses);
        let mut examples = self.longest_win.iter().chain(&self.longest_loss);
        total == u128::from(table.arrangements()) && examples.all(|example| example.is_in(table))
    }
}

impl Longest {
    fn is_in(&self, table: Table) -> bool {
        let [mover, opponent] = self.pieces;
        mover & opponent == 0
            && (mover | opponent) >> 24 == 0
            && mover.count_ones() == u32::from(table.mover)
            && opponent.count_ones() == u32::from(table.opponent)
    }
}
