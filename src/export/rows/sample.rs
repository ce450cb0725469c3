//! Seeded uniform samples.
//!
//! All arrangements of the chosen tables are shuffled, and the sample is the first of them that are
//! selected rows. So it has no repeats, ends when the arrangements do, and needs no memory of what
//! came before. There are two ways to the same rows: *probe* the arrangements in shuffled order, or,
//! when that would take longer, *search* whole tables for the rows with the earliest places.

use std::ops::Range;

use super::deal::{Stratum, Supply};
use super::numbering::Numbering;
use super::shuffle::SeededShuffle;
use super::source::RowSource;
use crate::error::Result;
use crate::export::board_key::BoardKey;
use crate::export::progress::{ExportStage, OnProgress};
use crate::export::row::Row;
use crate::export::selection::Selection;
use crate::export::tables::worth_reading;
use crate::game::{Position, Table, by_colour};
use crate::parallel;

/// About how many classes a search reads in the time of one probe.
const CLASSES_PER_PROBE: f64 = 200.0;

/// The most rows that one search finds. It holds twice as many, at 40 bytes each.
const ROWS_PER_SEARCH: u64 = 1 << 22;

/// The probes between two looks at the progress.
const FEWEST_PROBES_AT_ONCE: u64 = 1 << 8;
const MOST_PROBES_AT_ONCE: u64 = 1 << 16;

/// The places, or the rows to be placed, that one thread takes at a time.
const PLACES_PER_TASK: usize = 1 << 10;

/// The arrangements of a source's tables, in a seeded order.
pub struct Shuffled<'a> {
    source: RowSource<'a>,
    numbering: Numbering,
    shuffle: SeededShuffle,
}

/// All the rows of a stretch of places, in order.
struct Stretch {
    rows: Vec<Row>,
    /// The first place after it.
    end: u64,
}

#[derive(Clone, Copy)]
struct Placed {
    place: u64,
    row: Row,
}

impl<'a> Shuffled<'a> {
    pub fn new(source: RowSource<'a>, seed: u64) -> Shuffled<'a> {
        let numbering = Numbering::new(source.tables);
        Shuffled { source, shuffle: SeededShuffle::new(numbering.total(), seed), numbering }
    }

    pub fn places(&self) -> u64 {
        self.numbering.total()
    }

    /// Only one arrangement in about this many stands for its class, and needs a probe.
    pub fn places_per_probe(&self) -> u64 {
        if self.source.selection.all_symmetries { 1 } else { 16 }
    }

    /// The rows at these places, in order.
    pub fn probe(&self, places: Range<u64>) -> Result<Vec<Row>> {
        let rows_from = |first: u64| -> Result<Vec<Row>> {
            let task = (first..places.end).take(PLACES_PER_TASK);
            task.filter_map(|place| self.row_at(place).transpose()).collect()
        };
        Ok(parallel::try_map(places.clone().step_by(PLACES_PER_TASK), rows_from)?.concat())
    }

    fn row_at(&self, place: u64) -> Result<Option<Row>> {
        let rules = self.source.tablebase.rules();
        let (table, pieces) = self.numbering.arrangement(self.shuffle.number_at(place));
        let turn = table.usual_mover(rules);
        let images = BoardKey::images(by_colour(turn, pieces));
        let board = images[0];
        if self.source.selection.board_of_row(&images) != Some(board) {
            return Ok(None);
        }
        self.source.look_up(&Position::in_table(rules, table, pieces), board)
    }

    /// The first `wanted` rows from place `start` on.
    fn search(&self, start: u64, wanted: usize, on_progress: OnProgress) -> Result<Stretch> {
        let mut earliest: Vec<Placed> = Vec::new();
        let mut end = self.places();
        self.source.scan(ExportStage::Searching, on_progress, &mut |rows| {
            let candidates = |chunk: &[Row]| -> Vec<Placed> {
                let placed = chunk.iter().map(|&row| Placed { place: self.place_of(&row), row });
                placed.filter(|placed| (start..end).contains(&placed.place)).collect()
            };
            earliest.extend(parallel::map(rows.chunks(PLACES_PER_TASK), candidates).into_iter().flatten());
            if earliest.len() > 2 * wanted {
                end = keep_earliest(&mut earliest, wanted);
            }
            Ok(())
        })?;
        if earliest.len() > wanted {
            end = keep_earliest(&mut earliest, wanted);
        }
        earliest.sort_unstable_by_key(|placed| placed.place);
        Ok(Stretch { rows: earliest.into_iter().map(|placed| placed.row).collect(), end })
    }

    fn place_of(&self, row: &Row) -> u64 {
        self.shuffle.place_of(self.numbering.number(row.table, row.pieces()))
    }
}

/// Drops all but the `wanted` earliest rows, and gives the first place that was dropped.
fn keep_earliest(rows: &mut Vec<Placed>, wanted: usize) -> u64 {
    rows.select_nth_unstable_by_key(wanted, |placed| placed.place);
    let first_dropped = rows[wanted].place;
    rows.truncate(wanted);
    first_dropped
}

/// A source cut down to one stratum.
pub struct Narrowed {
    tables: Vec<Table>,
    selection: Selection,
}

impl Narrowed {
    pub fn new(source: RowSource, stratum: Stratum) -> Result<Narrowed> {
        let mut selection = source.selection.clone();
        if let Some(value) = stratum.value {
            selection.values = vec![value];
        }
        let covered: Vec<Table> =
            source.tables.iter().copied().filter(|&table| stratum.covers(table)).collect();
        Ok(Narrowed { tables: worth_reading(source.tablebase, &selection, &covered)?, selection })
    }
}

/// How far the shuffle of one stratum has been read.
struct Cursor<'a> {
    shuffled: Shuffled<'a>,
    place: u64,
    found: u64,
}

impl Cursor<'_> {
    /// The next rows, by whichever way is quicker for the `share` that is still wanted.
    fn next_stretch(&self, share: u64, on_progress: OnProgress) -> Result<Stretch> {
        let source = self.shuffled.source;
        let step = self.shuffled.places_per_probe();
        let probes_per_row = (self.place / step + 1) as f64 / (self.found + 1) as f64;
        let probes_left = (self.shuffled.places() - self.place) / step;
        let probes = (share as f64 * probes_per_row).min(probes_left as f64);
        let classes_to_search = source.classes() as f64 * share.div_ceil(ROWS_PER_SEARCH) as f64;
        if probes * CLASSES_PER_PROBE < classes_to_search {
            let at_once = (probes as u64).clamp(FEWEST_PROBES_AT_ONCE, MOST_PROBES_AT_ONCE);
            let end = self.shuffled.places().min(self.place + step * at_once);
            return Ok(Stretch { rows: self.shuffled.probe(self.place..end)?, end });
        }
        self.shuffled.search(self.place, share.min(ROWS_PER_SEARCH) as usize, on_progress)
    }
}

pub struct UniformSupply<'a> {
    /// One for each stratum.
    cursors: Vec<Cursor<'a>>,
}

impl<'a> UniformSupply<'a> {
    pub fn new(source: RowSource<'a>, strata: &'a [Narrowed], seed: u64) -> Self {
        let at_start = |Narrowed { tables, selection }: &'a Narrowed| {
            let shuffled = Shuffled::new(RowSource { tables, selection, ..source }, seed);
            Cursor { shuffled, place: 0, found: 0 }
        };
        UniformSupply { cursors: strata.iter().map(at_start).collect() }
    }
}

impl Supply for UniformSupply<'_> {
    fn more(&mut self, stratum: usize, share: u64, on_progress: OnProgress) -> Result<Option<Vec<Row>>> {
        let cursor = &mut self.cursors[stratum];
        if cursor.place == cursor.shuffled.places() {
            return Ok(None);
        }
        let Stretch { rows, end } = cursor.next_stretch(share, on_progress)?;
        cursor.place = end;
        cursor.found += rows.len() as u64;
        Ok(Some(rows))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Solver;
    use crate::game::{Depth, Rules, Value};
    use crate::probe::Tablebase;
    use crate::stop::Stop;

    #[test]
    fn probing_and_searching_find_the_same_rows() {
        let directory = tempfile::tempdir().unwrap();
        let rules = Rules::TRILHA.with_men(3).unwrap();
        Solver::new(directory.path(), rules).run().unwrap();
        let tablebase = &Tablebase::open(directory.path(), rules).unwrap();
        let tables = &["3v3", "2+1v2+1", "2+1v3+0"].map(|name| name.parse::<Table>().unwrap());
        for all_symmetries in [false, true] {
            let selection = &Selection { values: vec![Value::Loss], all_symmetries, ..Selection::default() };
            let stop = &Stop::default();
            let shuffled =
                Shuffled::new(RowSource { tablebase, tables, selection, depth: Depth::Dtm, stop }, 7);
            let first = shuffled.search(0, 100, &mut |_| ()).unwrap();
            let second = shuffled.search(first.end, 50, &mut |_| ()).unwrap();
            assert_eq!((first.rows.len(), second.rows.len()), (100, 50));
            assert_eq!([first.rows, second.rows].concat(), shuffled.probe(0..second.end).unwrap());
        }
    }
}
