//! How large an export will be.

use super::formats::malom::{self, Variant};
use super::request::{Format, Request};
use super::rows::{Shuffled, Source};
use super::selection::Origin;
use crate::error::Result;
use crate::game::Table;

/// The probes that estimate the share of rows that a filter lets through.
const TRIAL_PROBES: u64 = 1 << 13;

/// With fewer rows than this among those probes, they give only a bound.
const ENOUGH_TO_ESTIMATE: u64 = 10;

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
    /// This many, unless the games run out of new positions.
    UpTo(u64),
}

impl Rows {
    /// The number, however well it is known.
    pub fn count(self) -> u64 {
        let (Rows::Exactly(count) | Rows::About(count) | Rows::Under(count) | Rows::UpTo(count)) = self;
        count
    }
}

impl Forecast {
    /// For any format with rows. `tables` counts those that the filters rule out, too.
    pub(super) fn of_rows(source: Source, request: &Request, tables: usize) -> Result<Forecast> {
        let rows = count_rows(source)?;
        let sizes = Sizes::of(request);
        let best = if request.columns.best { sizes.best } else { 0 };
        let optimal = if request.columns.optimal { sizes.optimal } else { 0 };
        let bytes = sizes.empty + rows.count() * (sizes.row + best + optimal);
        Ok(Forecast { tables, rows, bytes, disk: bytes + rows.count() * sizes.scratch })
    }

    pub(super) fn of_malom(variant: Variant, tables: &[Table]) -> Forecast {
        let slots = tables.iter().copied().map(malom::slots).sum();
        let sector_bytes: u64 = tables.iter().copied().map(malom::sector_bytes).sum();
        let bytes = sector_bytes + variant.list().len() as u64;
        Forecast { tables: tables.len(), rows: Rows::Exactly(slots), bytes, disk: bytes }
    }
}

/// Typical bytes in a format, rounded up.
struct Sizes {
    /// A file with no rows.
    empty: u64,
    /// A row's columns that are always there.
    row: u64,
    best: u64,
    optimal: u64,
    /// A row's share of SQLite's sort, which is freed at the end.
    scratch: u64,
}

impl Sizes {
    fn of(request: &Request) -> Sizes {
        // Neighbouring rows of a table are alike, and those of a sample are not.
        let is_sample = request.selection.sample.is_some();
        match request.format {
            Format::Csv => Sizes { empty: 60, row: 40, best: 7, optimal: 60, scratch: 0 },
            Format::JsonLines => Sizes { empty: 0, row: 122, best: 18, optimal: 73, scratch: 0 },
            Format::Sqlite => Sizes { empty: 16_384, row: 82, best: 7, optimal: 60, scratch: 36 },
            _ if is_sample => Sizes { empty: 2_000, row: 10, best: 2, optimal: 14, scratch: 0 },
            _ => Sizes { empty: 2_000, row: 5, best: 1, optimal: 8, scratch: 0 },
        }
    }
}

fn count_rows(source: Source) -> Result<Rows> {
    let Some(sample) = source.selection.sample else { return count_selected(source) };
    if sample.origin == Origin::Played {
        return Ok(Rows::UpTo(sample.rows.min(source.population())));
    }
    Ok(match count_selected(source)? {
        selected if selected.count() <= sample.rows => selected,
        Rows::Exactly(_) => Rows::Exactly(sample.rows),
        _ => Rows::About(sample.rows),
    })
}

fn count_selected(source: Source) -> Result<Rows> {
    if !source.selection.filters() {
        return Ok(Rows::Exactly(source.population()));
    }
    let shuffled = Shuffled::new(source, 0);
    let tried = shuffled.places().min(TRIAL_PROBES * shuffled.places_per_probe());
    let found = shuffled.probe(0..tried)?.len() as u64;
    let scaled_up = |rows: u64| {
        let in_all = u128::from(rows) * u128::from(shuffled.places()) / u128::from(tried);
        source.population().min(in_all as u64)
    };
    Ok(match found {
        _ if tried == shuffled.places() => Rows::Exactly(found),
        // So few are seldom found where twice as many and five more are expected.
        0..ENOUGH_TO_ESTIMATE => Rows::Under(scaled_up(2 * found + 5)),
        _ => Rows::About(scaled_up(found)),
    })
}
