//! Parquet: each block is a row group, compressed in memory and then copied into the file.

mod pages;

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use parquet::errors::{ParquetError, Result as ParquetResult};
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::SerializedFileWriter;
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::ColumnDescPtr;
use zstd::bulk::Compressor;

use super::metadata::MetadataEntry;
use super::writer::RowWriter;
use crate::error::{Error, Result};
use crate::export::progress::OnProgress;
use crate::export::record::{Column, FullRow, MoveColumns};
use crate::stop::Stop;
use pages::{ColumnChunk, ColumnPages};

/// A page's rows stay in the cache while one column after another reads them.
const PAGE_ROWS: usize = 1 << 14;

const ZSTD_LEVEL: i32 = 1;

pub struct ParquetWriter<'a> {
    file: SerializedFileWriter<File>,
    path: &'a Path,
    columns: Vec<Column>,
}

impl<'a> ParquetWriter<'a> {
    pub fn create(path: &'a Path, columns: MoveColumns, metadata: &[MetadataEntry]) -> Result<Self> {
        let columns = columns.list();
        let fields: String = columns.iter().copied().map(definition).collect();
        let schema =
            parse_message_type(&format!("message positions {{ {fields} }}")).map_err(failure_at(path))?;
        let pairs = metadata.iter().map(|entry| KeyValue::new(entry.key.clone(), entry.text.clone()));
        let properties = WriterProperties::builder().set_key_value_metadata(Some(pairs.collect())).build();
        let out = File::create(path).map_err(Error::at(path))?;
        let file = SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties));
        Ok(ParquetWriter { file: file.map_err(failure_at(path))?, path, columns })
    }

    fn append_row_group(&mut self, chunks: Vec<ColumnChunk>) -> ParquetResult<()> {
        let mut group = self.file.next_row_group()?;
        for ColumnChunk { bytes, summary } in chunks {
            group.append_column(&bytes, summary)?;
        }
        group.close().map(drop)
    }
}

impl<'a> RowWriter for ParquetWriter<'a> {
    type Block = Vec<ColumnChunk>;

    const BLOCK_ROWS: usize = 1 << 18;

    fn encoder(&self) -> impl Fn(u64, &[FullRow]) -> Result<Self::Block> + Sync + use<'a> {
        let columns = self.columns.clone();
        let descriptors = self.file.schema_descr().columns().to_vec();
        let path = self.path;
        move |_, rows| row_group(&columns, &descriptors, rows).map_err(failure_at(path))
    }

    fn append(&mut self, block: Self::Block) -> Result<()> {
        self.append_row_group(block).map_err(failure_at(self.path))
    }

    fn finish(self, _: &Stop, _: OnProgress) -> Result<()> {
        self.file.close().map(drop).map_err(failure_at(self.path))
    }
}

fn definition(column: Column) -> String {
    let repetition = if column.may_be_null() { "optional" } else { "required" };
    let name = column.name();
    if column.holds_numbers() {
        format!("{repetition} int32 {name};")
    } else {
        format!("{repetition} binary {name} (STRING);")
    }
}

fn row_group(
    columns: &[Column],
    descriptors: &[ColumnDescPtr],
    rows: &[FullRow],
) -> ParquetResult<Vec<ColumnChunk>> {
    let mut compressor = Compressor::new(ZSTD_LEVEL)?;
    let mut by_column: Vec<ColumnPages> = columns.iter().copied().map(ColumnPages::new).collect();
    for page in rows.chunks(PAGE_ROWS) {
        for pages in &mut by_column {
            pages.add(page, &mut compressor)?;
        }
    }
    let chunk = |(pages, descriptor): (ColumnPages, _)| pages.into_chunk(descriptor, &mut compressor);
    by_column.into_iter().zip(descriptors).map(chunk).collect()
}

fn failure_at(path: &Path) -> impl Fn(ParquetError) -> Error {
    move |cause| Error::at(path)(io::Error::other(cause))
}
