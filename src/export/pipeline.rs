//! Adds the moves to rows, encodes them in blocks on all cores, and writes the blocks in order.

use super::columns::{FullRow, OptionalColumns};
use super::formats::{RowWriter, WriteBehind};
use super::moves;
use super::progress::OnProgress;
use super::row::Row;
use super::rows::{self, RowSource};
use crate::error::Result;
use crate::parallel;
use crate::probe::Tablebase;

/// The rows whose moves one thread looks up at a time.
const ROWS_PER_TASK: usize = 64;

/// Writes a source's rows, and counts them.
pub fn write_rows<Writer: RowWriter>(
    mut writer: Writer,
    source: RowSource,
    columns: OptionalColumns,
    on_progress: OnProgress,
) -> Result<u64> {
    let encode = writer.encoder();
    let mut behind = WriteBehind::new(|block| writer.append(block));
    let mut flush = |full_rows: &[FullRow]| {
        behind.while_making(|| parallel::try_map(full_rows.chunks(Writer::BLOCK_ROWS), &encode))
    };

    // Rows gather until they fill a whole number of blocks, so blocks are cut alike on any machine.
    let window = Writer::BLOCK_ROWS * parallel::blocks_in_flight();
    let mut waiting = Vec::new();
    let mut count = 0;
    rows::produce(source, on_progress, &mut |mut rows| {
        count += rows.len() as u64;
        while !rows.is_empty() {
            let (fitting, rest) = rows.split_at(rows.len().min(window - waiting.len()));
            rows = rest;
            add_rows(&mut waiting, fitting, source, columns)?;
            if waiting.len() == window {
                flush(&waiting)?;
                waiting.clear();
            }
        }
        Ok(())
    })?;
    flush(&waiting)?;
    behind.finish()?;
    writer.finish(source.stop, on_progress)?;
    Ok(count)
}

fn add_rows(
    full_rows: &mut Vec<FullRow>,
    rows: &[Row],
    source: RowSource,
    columns: OptionalColumns,
) -> Result<()> {
    let start = full_rows.len();
    full_rows.extend(rows.iter().copied().map(FullRow::without_moves));
    if !columns.has_moves() {
        return Ok(());
    }
    let add_to_chunk = |chunk: &mut [FullRow]| {
        source.stop.check()?;
        chunk.iter_mut().try_for_each(|full| add_moves(full, source.tablebase, columns))
    };
    parallel::try_map(full_rows[start..].chunks_mut(ROWS_PER_TASK), add_to_chunk).map(drop)
}

fn add_moves(full: &mut FullRow, tablebase: &Tablebase, columns: OptionalColumns) -> Result<()> {
    let position = full.row.position(tablebase.rules());
    let found = full.moves.insert(Box::default());
    if columns.best {
        found.best = moves::best(tablebase, &position, full.row.verdict)?;
    }
    if columns.optimal {
        found.optimal = moves::optimal(tablebase, &position, full.row.verdict.value)?;
    }
    Ok(())
}
