//! Parquet: each block is a row group, compressed in memory and then copied into the file.
//!
//! ```text
//! PAR1 | row group | row group | ... | footer | the footer's length | PAR1
//! ```
//!
//! Flat columns of numbers and texts need only a small part of the format, so that part is written
//! here: the `parquet` crate would add a tenth to the time of a build. `tests/readers` reads these
//! files back with Arrow, DuckDB and Polars.

mod chunk;
mod structures;
mod thrift;

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::metadata::Entry;
use super::writer::RowWriter;
use crate::error::{Error, Result};
use crate::export::record::{Column, Columns, Record};
use crate::export::watcher::Watcher;
use chunk::Chunk;
use thrift::Thrift;

const MAGIC: &[u8; 4] = b"PAR1";

/// The footer's length and the magic.
const TAIL_BYTES: u64 = 8;

pub struct ParquetWriter<'a> {
    file: File,
    path: &'a Path,
    columns: Vec<Column>,
    metadata: &'a [Entry],
    bytes_written: u64,
    rows_written: u64,
    /// What the footer will say about each row group so far.
    row_groups: Vec<Thrift>,
}

impl<'a> ParquetWriter<'a> {
    pub fn create(path: &'a Path, columns: Columns, metadata: &'a [Entry]) -> Result<Self> {
        let mut writer = ParquetWriter {
            file: File::create(path).map_err(Error::at(path))?,
            path,
            columns: columns.list(),
            metadata,
            bytes_written: 0,
            rows_written: 0,
            row_groups: Vec::new(),
        };
        writer.write(MAGIC)?;
        Ok(writer)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.bytes_written += bytes.len() as u64;
        self.file.write_all(bytes).map_err(Error::at(self.path))
    }
}

impl<'a> RowWriter for ParquetWriter<'a> {
    /// A chunk for each column.
    type Block = Vec<Chunk>;

    const BLOCK_ROWS: usize = 1 << 18;

    fn encoder(&self) -> impl Fn(&[Record]) -> Result<Vec<Chunk>> + Sync + use<'a> {
        let columns = self.columns.clone();
        let path = self.path;
        move |records| {
            columns.iter().map(|&column| chunk::encode(column, records).map_err(Error::at(path))).collect()
        }
    }

    fn append(&mut self, block: Vec<Chunk>) -> Result<()> {
        let mut column_chunks = Vec::new();
        for Chunk { pages, summary } in &block {
            column_chunks.push(structures::column_chunk(summary, self.bytes_written));
            self.write(pages)?;
        }
        let rows = block[0].summary.rows;
        let plain_bytes = block.iter().map(|chunk| chunk.summary.plain_bytes).sum();
        self.row_groups.push(structures::row_group(&column_chunks, plain_bytes, rows));
        self.rows_written += rows;
        Ok(())
    }

    fn finish(mut self, _watcher: &dyn Watcher) -> Result<()> {
        let footer =
            structures::file_metadata(&self.columns, self.rows_written, &self.row_groups, self.metadata);
        let length = u32::try_from(footer.bytes().len());
        let length = length.map_err(|_| Error::at(self.path)(io::ErrorKind::FileTooLarge.into()))?;
        self.write(footer.bytes())?;
        self.write(&length.to_le_bytes())?;
        self.write(MAGIC)
    }
}

/// Whether the file is an export as it was written. A program that saves a changed copy keeps our
/// metadata, but puts its own name in the footer. The first release wrote through `parquet-rs`,
/// which leaves Arrow's schema there when it serves a data frame.
pub fn is_export(file: &File) -> io::Result<bool> {
    let footer = read_footer(file)?.unwrap_or_default();
    let holds = |part: &[u8]| footer.windows(part.len()).any(|window| window == part);
    let has_schema = |columns: Columns| holds(structures::schema(&columns.list()).bytes());
    let is_from_our_writer = holds(b"trilha version ") || holds(b"parquet-rs version ");
    Ok(Columns::EVERY_CHOICE.into_iter().any(has_schema)
        && holds(b"trilha ")
        && is_from_our_writer
        && !holds(b"ARROW:schema"))
}

/// `None` if the file is not Parquet.
fn read_footer(mut file: &File) -> io::Result<Option<Vec<u8>>> {
    let Some(tail_start) = file.metadata()?.len().checked_sub(TAIL_BYTES) else { return Ok(None) };
    let mut length = [0; 4];
    let mut magic = [0; 4];
    file.seek(SeekFrom::Start(tail_start))?;
    file.read_exact(&mut length)?;
    file.read_exact(&mut magic)?;
    let length = u64::from(u32::from_le_bytes(length));
    let Some(start) = tail_start.checked_sub(length).filter(|_| magic == *MAGIC) else { return Ok(None) };
    let mut footer = Vec::new();
    file.seek(SeekFrom::Start(start))?;
    file.take(length).read_to_end(&mut footer)?;
    Ok(Some(footer))
}
