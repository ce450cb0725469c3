//! What the headers of a table's files say about it.

use super::{Longest, Stats, Store, Stream};
use crate::error::Result;
use crate::game::{Position, Rules, Table};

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
        let (stats, derived, bytes) = (*values.stats(), values.is_derived(), values.bytes());
        let fingerprints = vec![(Stream::Values, values.fingerprint())];
        let mut summary =
            Summary { rules: store.rules(), table, stats, mates: None, derived, bytes, fingerprints };
        for stream in [Stream::Dtz, Stream::Dtm] {
            let Some(file) = store.open(table, stream)? else { continue };
            file.check_goes_with(&values)?;
            summary.bytes += file.bytes();
            summary.fingerprints.push((stream, file.fingerprint()));
            summary.mates = (stream == Stream::Dtm).then(|| *file.stats());
        }
        Ok(summary)
    }

    /// The example of one of this table's longest wins or losses, with White to move.
    pub fn position(&self, longest: Longest) -> Position {
        Position::in_table(self.rules, self.table, longest.pieces)
    }
}
