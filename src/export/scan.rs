//! Every selected row, table by table.

use rayon::prelude::*;

use super::board_key::BoardKey;
use super::forecast::classes;
use super::row::Row;
use super::{Selection, Watcher, blocks_in_flight};
use crate::error::Result;
use crate::game::{Depth, Table};
use crate::probe::Tablebase;
use crate::solve::WholeTable;

/// Small parts are read together, up to about this many classes.
const CLASSES_AT_ONCE: u64 = 1 << 18;

/// The classes whose images are listed in one block.
const CLASSES_TO_UNFOLD: usize = 1 << 11;

/// Takes some rows, a batch at a time.
pub type Receiver<'a> = &'a mut dyn FnMut(&[Row]) -> Result<()>;

/// Where rows come from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub tablebase: &'a Tablebase,
    pub tables: &'a [Table],
    pub selection: &'a Selection,
}

impl Source<'_> {
    pub fn classes(self) -> u64 {
        self.tables.iter().copied().map(classes).sum()
    }

    /// Hands over the rows in a fixed order, with one table in memory at a time. Ignores `sample`.
    pub fn scan(self, stage: &'static str, watcher: &dyn Watcher, receive: Receiver) -> Result<()> {
        watcher.begin(stage, self.classes());
        for &table in self.tables {
            let depth = self.tablebase.depth(table).unwrap_or(Depth::None);
            let whole = WholeTable::load(self.tablebase.store(), table, depth)?;
            let parts: Vec<usize> = (0..whole.parts()).collect();
            let small_parts = parts.len() as u64 * CLASSES_AT_ONCE / classes(table);
            for window in parts.chunks(blocks_in_flight().max(small_parts as usize)) {
                let read: Vec<_> =
                    window.par_iter().map(|&part| self.read_part(&whole, table, part)).collect();
                for (rows, classes_seen) in read {
                    watcher.check()?;
                    if self.selection.all_symmetries { unfold(&rows, receive) } else { receive(&rows) }?;
                    watcher.advance(classes_seen);
                }
            }
        }
        Ok(())
    }

    fn read_part(self, whole: &WholeTable, table: Table, part: usize) -> (Vec<Row>, u64) {
        let (mut rows, mut classes_seen) = (Vec::new(), 0);
        whole.for_each_class(part, |pieces, verdict| {
            classes_seen += 1;
            if self.selection.accepts(verdict) {
                rows.push(Row { board: BoardKey::least(pieces), table, verdict, best: None });
            }
        });
        (rows, classes_seen)
    }
}

/// Hands over each row's different images, least first.
fn unfold(rows: &[Row], receive: Receiver) -> Result<()> {
    let unfold_block = |block: &[Row]| {
        let mut unfolded = Vec::with_capacity(16 * block.len());
        for row in block {
            let mut images = BoardKey::images(row.board.pieces());
            images.sort_unstable();
            unfolded.extend(images.chunk_by(BoardKey::eq).map(|same| Row { board: same[0], ..*row }));
        }
        unfolded
    };
    for window in rows.chunks(CLASSES_TO_UNFOLD * blocks_in_flight()) {
        let blocks: Vec<_> = window.par_chunks(CLASSES_TO_UNFOLD).map(unfold_block).collect();
        blocks.iter().try_for_each(|block| receive(block))?;
    }
    Ok(())
}
