//! Encodes blocks of rows on all cores, and writes them in order.

use std::mem;

use rayon::prelude::*;

use super::row::Row;
use super::scan::Source;
use super::{Watcher, blocks_in_flight, sample};
use crate::analysis::best_move;
use crate::error::Result;

/// A format that holds rows.
pub trait RowWriter: Send {
    /// Rows made ready to write.
    type Block: Send;

    /// The rows of every block but the last, whatever the number of threads.
    const BLOCK_ROWS: usize;

    /// The part of the work that any thread can do.
    fn encoder(&self) -> impl Fn(&[Row]) -> Result<Self::Block> + Sync + use<Self>;

    fn append(&mut self, block: Self::Block) -> Result<()>;

    fn finish(self, watcher: &dyn Watcher) -> Result<()>;
}

/// Writes the blocks that are `ready` while making the `next` ones, which then take their place.
pub fn overlap<Block: Send>(
    ready: &mut Vec<Block>,
    write: impl FnMut(Block) -> Result<()> + Send,
    next: impl ParallelIterator<Item = Result<Block>>,
) -> Result<()> {
    let blocks = mem::take(ready);
    let (written, made) = rayon::join(|| blocks.into_iter().try_for_each(write), || next.collect());
    *ready = written.and(made)?;
    Ok(())
}

/// Writes a source's rows, and counts them.
pub fn write_rows<Writer: RowWriter>(
    mut writer: Writer,
    source: Source,
    with_best: bool,
    watcher: &dyn Watcher,
) -> Result<u64> {
    let encode = writer.encoder();
    let (mut waiting, mut ready, mut count) = (Vec::new(), Vec::new(), 0);
    let mut flush = |rows: &[Row]| {
        let blocks = rows.par_chunks(Writer::BLOCK_ROWS).map(&encode);
        overlap(&mut ready, |block| writer.append(block), blocks)
    };
    let window = Writer::BLOCK_ROWS * blocks_in_flight();
    let mut receive = |mut rows: &[Row]| {
        count += rows.len() as u64;
        while !rows.is_empty() {
            let start = waiting.len();
            let (fitting, rest) = rows.split_at(rows.len().min(window - start));
            waiting.extend_from_slice(fitting);
            rows = rest;
            if with_best {
                add_best_moves(source, &mut waiting[start..], watcher)?;
            }
            if waiting.len() == window {
                flush(&waiting)?;
                waiting.clear();
            }
        }
        Ok(())
    };
    match source.selection.sample {
        Some(sample) => sample::draw(source, sample, watcher, &mut receive)?,
        None => source.scan("Exporting", watcher, &mut receive)?,
    }
    flush(&waiting)?;
    ready.into_iter().try_for_each(|block| writer.append(block))?;
    writer.finish(watcher)?;
    Ok(count)
}

fn add_best_moves(Source { tablebase, .. }: Source, rows: &mut [Row], watcher: &dyn Watcher) -> Result<()> {
    rows.par_iter_mut().try_for_each(|row| {
        row.best = best_move(tablebase, &row.position(tablebase.rules()))?;
        watcher.check()
    })
}
