//! Seeded uniform samples.
//!
//! All arrangements of the chosen tables are shuffled, and the sample is the first of them that are
//! selected rows. So it has no repeats, ends when the arrangements do, and needs no memory of what
//! came before. There are two ways to the same rows: *probe* the arrangements in shuffled order, or,
//! when that would take longer, *search* whole tables for the rows with the earliest places.

use std::ops::Range;

use rayon::prelude::*;

use super::board_key::BoardKey;
use super::numbering::Numbering;
use super::row::Row;
use super::scan::{Receiver, Source};
use super::shuffle::Shuffle;
use super::{Sample, Watcher};
use crate::error::Result;
use crate::game::Position;

/// About how many classes a search reads in the time of one probe.
const CLASSES_PER_PROBE: f64 = 200.0;

/// The most rows that one search finds. It holds twice as many, at 40 bytes each.
const ROWS_PER_SEARCH: u64 = 1 << 22;

/// The least and the most probes between two looks at the progress.
const PROBES_AT_ONCE: [u64; 2] = [1 << 8, 1 << 16];

/// The arrangements of a source's tables, in a seeded order.
pub struct Shuffled<'a> {
    source: Source<'a>,
    numbering: Numbering,
    shuffle: Shuffle,
}

impl<'a> Shuffled<'a> {
    pub fn new(source: Source<'a>, seed: u64) -> Shuffled<'a> {
        let numbering = Numbering::new(source.tables);
        Shuffled { source, shuffle: Shuffle::new(numbering.total(), seed), numbering }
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
        places.into_par_iter().filter_map(|place| self.row_at(place).transpose()).collect()
    }

    fn row_at(&self, place: u64) -> Result<Option<Row>> {
        let Source { tablebase, selection, .. } = self.source;
        let (table, pieces) = self.numbering.arrangement(self.shuffle.number_at(place));
        let [board, others @ ..] = BoardKey::images(pieces);
        if !selection.all_symmetries && others.iter().any(|&image| image < board) {
            return Ok(None);
        }
        let verdict = tablebase.probe(&Position::in_table(tablebase.rules(), table, pieces))?;
        Ok(selection.accepts(verdict).then_some(Row { board, table, verdict, best: None }))
    }

    /// The first `wanted` rows from place `start` on, in order, and the place to go on from.
    fn search(&self, start: u64, wanted: usize, watcher: &dyn Watcher) -> Result<(Vec<Row>, u64)> {
        let mut earliest: Vec<(u64, Row)> = Vec::new();
        let mut end = self.places();
        let keep_earliest = |rows: &mut Vec<(u64, Row)>| {
            let (_, &mut (first_dropped, _), _) =
                rows.select_nth_unstable_by_key(wanted, |&(place, _)| place);
            rows.truncate(wanted);
            first_dropped
        };
        self.source.scan("Searching", watcher, &mut |rows| {
            let place =
                |row: &Row| self.shuffle.place_of(self.numbering.number(row.table, row.board.pieces()));
            let placed = rows.par_iter().with_min_len(1024).map(|row| (place(row), *row));
            earliest.par_extend(placed.filter(|(place, _)| (start..end).contains(place)));
            if earliest.len() > 2 * wanted {
                end = keep_earliest(&mut earliest);
            }
            Ok(())
        })?;
        if earliest.len() > wanted {
            end = keep_earliest(&mut earliest);
        }
        earliest.par_sort_unstable_by_key(|&(place, _)| place);
        Ok((earliest.into_iter().map(|(_, row)| row).collect(), end))
    }
}

/// Hands over the sample, or every selected row in shuffled order if there are too few.
pub fn draw(source: Source, sample: Sample, watcher: &dyn Watcher, receive: Receiver) -> Result<()> {
    let shuffled = Shuffled::new(source, sample.seed);
    let classes = source.classes() as f64;
    let wanted = sample.rows.min(source.selection.population(source.tables));
    let (mut place, mut found) = (0, 0);
    watcher.begin("Sampling", wanted);
    while found < wanted && place < shuffled.places() {
        let (missing, step) = (wanted - found, shuffled.places_per_probe());
        let probes_per_row = (place / step + 1) as f64 / (found + 1) as f64;
        let probes = (missing as f64 * probes_per_row).min(((shuffled.places() - place) / step) as f64);
        let (mut rows, end) =
            if probes * CLASSES_PER_PROBE < classes * missing.div_ceil(ROWS_PER_SEARCH) as f64 {
                let [least, most] = PROBES_AT_ONCE;
                let end = shuffled.places().min(place + step * (probes as u64).clamp(least, most));
                (shuffled.probe(place..end)?, end)
            } else {
                let searched = shuffled.search(place, missing.min(ROWS_PER_SEARCH) as usize, watcher)?;
                watcher.begin("Sampling", missing);
                searched
            };
        rows.truncate(missing.try_into().unwrap_or(usize::MAX));
        for batch in rows.chunks(1 << 12) {
            receive(batch)?;
            watcher.advance(batch.len() as u64);
        }
        watcher.check()?;
        (place, found) = (end, found + rows.len() as u64);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::export::Selection;
    use crate::game::{Rules, Table, Value};
    use crate::{Solver, Tablebase};

    struct Unwatched;

    impl Watcher for Unwatched {
        fn begin(&self, _stage: &'static str, _work: u64) {}
        fn advance(&self, _work: u64) {}
        fn wants_to_stop(&self) -> bool {
            false
        }
    }

    #[test]
    fn probing_and_searching_find_the_same_rows() {
        let (directory, rules) = (tempfile::tempdir().unwrap(), Rules::TRILHA.with_men(3).unwrap());
        Solver::new(directory.path(), rules).run().unwrap();
        let tablebase = &Tablebase::open(directory.path(), rules).unwrap();
        let tables = &["3v3", "2+1v2+1", "2+1v3+0"].map(|name| name.parse::<Table>().unwrap());
        for all_symmetries in [false, true] {
            let selection = &Selection { values: vec![Value::Loss], all_symmetries, ..Selection::default() };
            let shuffled = Shuffled::new(Source { tablebase, tables, selection }, 7);
            let (first, middle) = shuffled.search(0, 100, &Unwatched).unwrap();
            let (second, end) = shuffled.search(middle, 50, &Unwatched).unwrap();
            assert_eq!((first.len(), second.len()), (100, 50));
            assert_eq!([first, second].concat(), shuffled.probe(0..end).unwrap());
        }
    }
}
