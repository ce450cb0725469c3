//! What the headers of a table's files say about it.

use super::stats::{Longest, Stats};
use super::store::Store;
use super::stream::Stream;
use crate::error::Result;
use crate::game::{Depth, Position, Rules, Table};

pub struct Summary {
    rules: Rules,
    pub table: Table,
    /// With the longest DTZ.
    pub stats: Stats,
    /// With the longest DTM, if that is solved.
    pub mates: Option<Stats>,
    pub derived: bool,
    pub bytes: u64,
    pub fingerprints: Vec<(Stream, u64)>,
}

impl Summary {
    pub fn read(store: &Store, table: Table) -> Result<Summary> {
        let values = store.require(table, Stream::Values)?;
        let mut summary = Summary {
            rules: store.rules(),
            table,
            stats: *values.stats(),
            mates: None,
            derived: values.is_derived(),
            bytes: values.bytes(),
            fingerprints: vec![(Stream::Values, values.fingerprint())],
        };
        for stream in store.streams(table, Depth::Dtm).filter(|&stream| stream != Stream::Values) {
            let Some(file) = store.open(table, stream)? else { continue };
            file.check_goes_with(&values)?;
            summary.bytes += file.bytes();
            summary.fingerprints.push((stream, file.fingerprint()));
            if stream == Stream::Dtm {
                summary.mates = Some(*file.stats());
            }
        }
        Ok(summary)
    }

    /// The example of one of this table's longest wins or losses.
    pub fn position(&self, longest: Longest) -> Position {
        Position::in_table(self.rules, self.table, longest.pieces)
    }
}
