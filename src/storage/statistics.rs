//! A table's figures, for users of the library.

use std::path::Path;

use super::stats::Longest;
use super::store::Store;
use super::summary::Summary;
use crate::error::Result;
use crate::game::{Position, Rules, Table};

/// The counts of a solved table and its longest wins and losses, as `trilha stats` shows them.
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
/// assert_eq!(Statistics::of_solved_tables(&directory, Rules::CLASSIC)?, [table]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The table's name.
    pub table: String,
    /// The positions that the player to move wins.
    pub wins: u64,
    /// The drawn positions.
    pub draws: u64,
    /// The positions that the player to move loses.
    pub losses: u64,
    /// The win with the greatest DTZ. `None` if there is no win, or a side has to place.
    pub longest_win: Option<Deepest>,
    /// The loss with the greatest DTZ, likewise.
    pub longest_loss: Option<Deepest>,
    /// The win with the greatest DTM, if there is a win and DTM is solved.
    pub longest_dtm_win: Option<Deepest>,
    /// The loss with the greatest DTM, likewise.
    pub longest_dtm_loss: Option<Deepest>,
    /// The size of the table's files.
    pub bytes: u64,
}

/// The greatest distance of some kind in a table: see [`Statistics`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deepest {
    /// The distance.
    pub plies: u16,
    /// One position that has it.
    pub position: Position,
}

impl Statistics {
    /// Reads one table's figures from the headers of its files.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::Error::Invalid) if the game has no such table, and otherwise
    /// [`Missing`](crate::Error::Missing) or [`Damaged`](crate::Error::Damaged).
    pub fn of_table(directory: impl AsRef<Path>, rules: Rules, name: &str) -> Result<Statistics> {
        let table = name.parse::<Table>()?.check(rules)?;
        Statistics::read(&Store::new(directory.as_ref(), rules), table)
    }

    /// Reads the figures of every table of the game that is solved, from the end to the start.
    ///
    /// # Errors
    ///
    /// [`Missing`](crate::Error::Missing) if there is none, or [`Damaged`](crate::Error::Damaged).
    pub fn of_solved_tables(directory: impl AsRef<Path>, rules: Rules) -> Result<Vec<Statistics>> {
        let store = Store::new(directory.as_ref(), rules);
        store.select(&[])?.into_iter().map(|table| Statistics::read(&store, table)).collect()
    }

    fn read(store: &Store, table: Table) -> Result<Statistics> {
        let summary = Summary::read(store, table)?;
        let deepest =
            |longest: Longest| Deepest { plies: longest.plies, position: summary.position(longest) };
        let mates = summary.mates.unwrap_or_default();
        Ok(Statistics {
            table: table.to_string(),
            wins: summary.stats.wins,
            draws: summary.stats.draws,
            losses: summary.stats.losses,
            longest_win: summary.stats.longest_win.map(deepest),
            longest_loss: summary.stats.longest_loss.map(deepest),
            longest_dtm_win: mates.longest_win.map(deepest),
            longest_dtm_loss: mates.longest_loss.map(deepest),
            bytes: summary.bytes,
        })
    }
}
