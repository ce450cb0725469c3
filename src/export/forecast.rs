//! How large an export will be.

use super::formats::malom::{self, MalomVariant};
use super::request::{ExportFormat, ExportRequest};
use super::rows::{RowSource, Shuffled};
use super::selection::SampleOrigin;
use crate::error::Result;
use crate::game::{Rules, Table};
use crate::strategy::make::StrategySize;

/// The probes that estimate the share of rows that a filter lets through.
const TRIAL_PROBES: u64 = 1 << 13;

/// With fewer rows than this among those probes, they give only a bound.
const ENOUGH_TO_ESTIMATE: u64 = 10;

/// The size of an export, known before it starts.
#[derive(Clone, Copy, Debug)]
pub struct ExportForecast {
    /// The tables that it draws on.
    pub tables: usize,
    /// Its rows, Malom's slots, or the positions that a strategy can meet.
    pub rows: RowCount,
    /// Its size, exact for Malom's format and otherwise an estimate.
    pub bytes: u64,
    /// The free space that writing it takes.
    pub disk: u64,
    /// The memory that it takes, for the one format that cannot work a piece at a time.
    pub memory: Option<u64>,
}

/// A number of rows, and how well it is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowCount {
    /// Counted.
    Exactly(u64),
    /// Estimated from random positions.
    About(u64),
    /// Too rare for the random positions to tell, and very likely below this.
    Under(u64),
    /// This many, unless the games run out of new positions.
    UpTo(u64),
}

impl RowCount {
    /// The number, however well it is known.
    pub fn count(self) -> u64 {
        let (RowCount::Exactly(count)
        | RowCount::About(count)
        | RowCount::Under(count)
        | RowCount::UpTo(count)) = self;
        count
    }
}

impl ExportForecast {
    /// For any format with rows. `tables` counts those that the filters rule out, too.
    pub(super) fn of_rows(
        source: RowSource,
        request: &ExportRequest,
        tables: usize,
    ) -> Result<ExportForecast> {
        let rows = count_rows(source)?;
        let sizes = FormatSizes::of(request);
        let best = if request.columns.best { sizes.best } else { 0 };
        let optimal = if request.columns.optimal { sizes.optimal } else { 0 };
        let bytes = sizes.empty + rows.count() * (sizes.row + best + optimal);
        Ok(ExportForecast { tables, rows, bytes, disk: bytes + rows.count() * sizes.scratch, memory: None })
    }

    pub(super) fn of_malom(variant: MalomVariant, tables: &[Table]) -> ExportForecast {
        let slots = tables.iter().copied().map(malom::slots).sum();
        let sector_bytes: u64 = tables.iter().copied().map(malom::sector_bytes).sum();
        let bytes = sector_bytes + variant.list().len() as u64;
        ExportForecast {
            tables: tables.len(),
            rows: RowCount::Exactly(slots),
            bytes,
            disk: bytes,
            memory: None,
        }
    }

    pub(super) fn of_strategy(rules: Rules) -> ExportForecast {
        let StrategySize { positions, bytes, memory } = StrategySize::of(rules);
        let tables = Table::all(rules).len();
        ExportForecast { tables, rows: RowCount::About(positions), bytes, disk: bytes, memory: Some(memory) }
    }
}

/// Typical bytes in a format, rounded up.
struct FormatSizes {
    /// A file with no rows.
    empty: u64,
    /// A row's columns besides the moves.
    row: u64,
    best: u64,
    optimal: u64,
    /// A row's share of SQLite's sort, which is freed at the end.
    scratch: u64,
}

impl FormatSizes {
    fn of(request: &ExportRequest) -> FormatSizes {
        // Neighbouring rows of a table are alike, and those of a sample are not.
        let is_sample = request.selection.sample.is_some();
        match request.format {
            ExportFormat::Csv => FormatSizes { empty: 60, row: 42, best: 7, optimal: 60, scratch: 0 },
            ExportFormat::JsonLines => FormatSizes { empty: 0, row: 134, best: 18, optimal: 73, scratch: 0 },
            ExportFormat::Sqlite => FormatSizes { empty: 32_768, row: 82, best: 7, optimal: 60, scratch: 36 },
            _ if is_sample => FormatSizes { empty: 2_000, row: 10, best: 2, optimal: 14, scratch: 0 },
            _ => FormatSizes { empty: 2_000, row: 5, best: 1, optimal: 8, scratch: 0 },
        }
    }
}

fn count_rows(source: RowSource) -> Result<RowCount> {
    let Some(sample) = source.selection.sample else { return count_selected(source) };
    if sample.origin == SampleOrigin::Played {
        return Ok(RowCount::UpTo(sample.rows.min(source.population())));
    }
    Ok(match count_selected(source)? {
        selected if selected.count() <= sample.rows => selected,
        RowCount::Exactly(_) => RowCount::Exactly(sample.rows),
        _ => RowCount::About(sample.rows),
    })
}

fn count_selected(source: RowSource) -> Result<RowCount> {
    if !source.selection.filters() {
        return Ok(RowCount::Exactly(source.population()));
    }
    let shuffled = Shuffled::new(source, 0);
    let tried = shuffled.places().min(TRIAL_PROBES * shuffled.places_per_probe());
    let found = shuffled.probe(0..tried)?.len() as u64;
    let scaled_up = |rows: u64| {
        let in_all = u128::from(rows) * u128::from(shuffled.places()) / u128::from(tried);
        source.population().min(in_all as u64)
    };
    Ok(match found {
        _ if tried == shuffled.places() => RowCount::Exactly(found),
        // So few are seldom found where twice as many and five more are expected.
        0..ENOUGH_TO_ESTIMATE => RowCount::Under(scaled_up(2 * found + 5)),
        _ => RowCount::About(scaled_up(found)),
    })
}
