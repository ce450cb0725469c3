//! How large an export will be.

use std::sync::LazyLock;

use super::sample::Shuffled;
use super::scan::Source;
use super::{Format, Request};
use crate::error::Result;
use crate::game::{Table, board};

/// The probes that estimate the share of rows that a filter lets through.
const TRIAL_PROBES: u64 = 1 << 13;

/// The size of an export, known before it starts.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// The tables that it draws on.
    pub tables: usize,
    /// Its rows, or Malom's slots.
    pub rows: Rows,
    /// Its size, exact for Malom's format and otherwise an estimate.
    pub bytes: u64,
    /// The free space that writing it takes.
    pub disk: u64,
}

/// A number of rows, and how well it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rows {
    /// Counted.
    Exactly(u64),
    /// Estimated from random positions.
    About(u64),
    /// Too rare for the random positions to tell, and very likely below this.
    Under(u64),
}

impl Rows {
    /// The number, however well it is known.
    pub fn count(self) -> u64 {
        let (Rows::Exactly(count) | Rows::About(count) | Rows::Under(count)) = self;
        count
    }
}

impl Forecast {
    /// For any format with rows. `tables` counts those that the filters rule out, too.
    pub(super) fn of_rows(source: Source, request: &Request, tables: usize) -> Result<Forecast> {
        let selected = count_rows(source)?;
        let rows = match request.selection.sample {
            Some(sample) if sample.rows < selected.count() => match selected {
                Rows::Exactly(_) => Rows::Exactly(sample.rows),
                _ => Rows::About(sample.rows),
            },
            _ => selected,
        };
        // The bytes of an empty export, of a row, of its best move, and of its share of SQLite's sort.
        let (empty, row, best, scratch) = match request.format {
            Format::Csv => (60, 40, 7, 0),
            Format::JsonLines => (0, 122, 18, 0),
            Format::Sqlite => (16_384, 82, 7, 36),
            _ if request.selection.sample.is_some() => (2_000, 10, 2, 0),
            _ => (2_000, 5, 1, 0),
        };
        let bytes = empty + rows.count() * (row + if request.best { best } else { 0 });
        Ok(Forecast { tables, rows, bytes, disk: bytes + rows.count() * scratch })
    }
}

fn count_rows(source: Source) -> Result<Rows> {
    let population = source.selection.population(source.tables);
    if !source.selection.filters() {
        return Ok(Rows::Exactly(population));
    }
    let shuffled = Shuffled::new(source, 0);
    let tried = shuffled.places().min(TRIAL_PROBES * shuffled.places_per_probe());
    let found = shuffled.probe(0..tried)?.len() as u64;
    let scaled = |rows: u64| (rows * shuffled.places() / tried).min(population);
    Ok(match found {
        _ if tried == shuffled.places() => Rows::Exactly(found),
        0..10 => Rows::Under(scaled(2 * found + 5)),
        _ => Rows::About(scaled(found)),
    })
}

/// A table's number of classes under the 16 symmetries.
pub fn classes(table: Table) -> u64 {
    CLASSES[usize::from(table.mover)][usize::from(table.opponent)]
}

/// By Burnside's lemma, the classes are the mean number of arrangements that a symmetry leaves as
/// they are: those in which each of its cycles is empty, all the mover's or all the opponent's.
static CLASSES: LazyLock<[[u64; 13]; 13]> = LazyLock::new(|| {
    let fixed: Vec<_> = (0..16).map(arrangements_fixed_by).collect();
    let mean =
        |mover: usize, opponent: usize| fixed.iter().map(|ways| ways[mover][opponent]).sum::<u64>() / 16;
    std::array::from_fn(|mover| std::array::from_fn(|opponent| mean(mover, opponent)))
});

fn arrangements_fixed_by(symmetry: usize) -> [[u64; 13]; 13] {
    let mut ways = [[0; 13]; 13];
    ways[0][0] = 1;
    let mut unseen = board::ALL;
    while unseen != 0 {
        let (mut point, mut length) = (1 << unseen.trailing_zeros(), 0);
        while unseen & point != 0 {
            (unseen, point, length) = (unseen ^ point, board::transform(symmetry, point), length + 1);
        }
        let before = ways;
        for count in length..13 {
            for other in 0..13 {
                ways[count][other] += before[count - length][other];
                ways[other][count] += before[other][count - length];
            }
        }
    }
    ways
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn classes_match_the_published_counts() {
        let known =
            [(0, 0, 1), (1, 1, 46), (2, 4, 127_568), (3, 3, 169_626), (4, 3, 760_398), (12, 0, 170_854)];
        for (mover, opponent, count) in known {
            assert_eq!(classes(Table::sliding(mover, opponent)), count);
        }
    }
}
