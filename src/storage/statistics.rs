//! The figures that a file's header gives about its table.

use std::path::Path;

use super::store::Store;
use super::stream::Stream;
use crate::error::Result;
use crate::game::{Point, Rules, Table};

/// The counts of a solved table and its longest win and loss, as `trilha stats` shows them.
///
/// A table is all positions with the same piece counts. Its name has the mover's first: `6v4`, or
/// `4+5v3+5` with pieces in hand. Counts are of all arrangements, without folding symmetries.
///
/// ```
/// use trilha::{Rules, Solver, Statistics};
///
/// let directory = tempfile::tempdir()?;
/// Solver::new(&directory, Rules::CLASSIC).pieces(6).run()?;
///
/// let table = Statistics::of_table(&directory, Rules::CLASSIC, "3v3")?;
/// assert_eq!(table.draws, 4112);
/// assert_eq!(table.longest_win.map(|win| win.plies), Some(25));
/// assert_eq!(table.longest_win.map(|win| win.masks().map(u32::count_ones)), Some([3, 3]));
/// assert!(Statistics::of_mates(&directory, Rules::CLASSIC, "3v3").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The positions that the player to move wins.
    pub wins: u64,
    /// The drawn positions.
    pub draws: u64,
    /// The positions that the player to move loses.
    pub losses: u64,
    /// `None` if there is no win, or the table has no such distance.
    pub longest_win: Option<Longest>,
    /// Likewise.
    pub longest_loss: Option<Longest>,
}

/// A longest win or loss of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Longest {
    /// The distance.
    pub plies: u16,
    /// The mover's and the opponent's points in one such position.
    pub(crate) pieces: [u32; 2],
}

impl Statistics {
    /// Reads a table's figures, with its longest DTZ.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::Error::Invalid) if the game has no such table, and otherwise
    /// [`Missing`](crate::Error::Missing) or [`Damaged`](crate::Error::Damaged).
    pub fn of_table(directory: impl AsRef<Path>, rules: Rules, name: &str) -> Result<Statistics> {
        Statistics::read(directory.as_ref(), rules, name, Stream::Values)
    }

    /// As [`of_table`](Self::of_table), with its longest DTM.
    pub fn of_mates(directory: impl AsRef<Path>, rules: Rules, name: &str) -> Result<Statistics> {
        Statistics::read(directory.as_ref(), rules, name, Stream::Dtm)
    }

    fn read(directory: &Path, rules: Rules, name: &str, stream: Stream) -> Result<Statistics> {
        let table = name.parse::<Table>()?.check(rules)?;
        Ok(*Store::new(directory, rules).require(table, stream)?.stats())
    }

    /// The distance of the longest win or loss, or 0.
    pub(crate) fn most_plies(&self) -> u16 {
        self.longest_win.iter().chain(&self.longest_loss).map(|longest| longest.plies).fold(0, u16::max)
    }

    /// Whether the counts add up to the table's size, and the examples are positions of it.
    pub(super) fn fit(&self, table: Table) -> bool {
        let total = u128::from(self.wins) + u128::from(self.draws) + u128::from(self.losses);
        let mut examples = self.longest_win.iter().chain(&self.longest_loss);
        total == u128::from(table.arrangements()) && examples.all(|example| example.is_in(table))
    }
}

impl Longest {
    /// The mover's and the opponent's points in one such position, for
    /// [`Position::from_masks`](crate::Position::from_masks).
    pub fn masks(&self) -> [u32; 2] {
        self.pieces.map(|pieces| Point::each_in(pieces).map(|point| 1 << point.index()).sum())
    }

    fn is_in(&self, table: Table) -> bool {
        let [mover, opponent] = self.pieces;
        mover & opponent == 0
            && (mover | opponent) >> 24 == 0
            && mover.count_ones() == u32::from(table.mover)
            && opponent.count_ones() == u32::from(table.opponent)
    }
}
