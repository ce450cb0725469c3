//! Parquet: each block is a row group, compressed in memory and then copied into the file.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, ZstdLevel};
use parquet::column::writer::{ColumnCloseResult, ColumnWriter, get_column_writer, get_typed_column_writer};
use parquet::data_type::{ByteArray, ByteArrayType, DataType, Int32Type};
use parquet::errors::{ParquetError, Result as ParquetResult};
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties, WriterPropertiesPtr};
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::ColumnDescPtr;

use super::metadata::MetadataEntry;
use super::writer::RowWriter;
use crate::error::{Error, Result};
use crate::export::progress::OnProgress;
use crate::export::record::{Column, FullRow, MoveColumns, RowField};
use crate::stop::Stop;

/// The rows that are handed to the library at a time.
const ROWS_PER_BATCH: usize = 1 << 12;

/// One column of a row group, ready to be copied.
pub struct Chunk {
    pages: Bytes,
    summary: ColumnCloseResult,
}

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
        let pairs =
            metadata.iter().map(|MetadataEntry { key, text }| KeyValue::new(key.clone(), text.clone()));
        // Page indexes are left out, since they would stay in memory until the file is closed.
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_column_dictionary_enabled(Column::Board.name().into(), false)
            .set_column_dictionary_enabled(Column::Optimal.name().into(), false)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .set_key_value_metadata(Some(pairs.collect()))
            .build();
        let out = File::create(path).map_err(Error::at(path))?;
        let file = SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties));
        Ok(ParquetWriter { file: file.map_err(failure_at(path))?, path, columns })
    }

    fn append_row_group(&mut self, chunks: Vec<Chunk>) -> ParquetResult<()> {
        let mut group = self.file.next_row_group()?;
        for Chunk { pages, summary } in chunks {
            group.append_column(&pages, summary)?;
        }
        group.close().map(drop)
    }
}

impl<'a> RowWriter for ParquetWriter<'a> {
    /// A chunk for each column.
    type Block = Vec<Chunk>;

    const BLOCK_ROWS: usize = 1 << 18;

    fn encoder(&self) -> impl Fn(&[FullRow]) -> Result<Vec<Chunk>> + Sync + use<'a> {
        let columns = self.columns.clone();
        let descriptors = self.file.schema_descr().columns().to_vec();
        let properties = self.file.properties().clone();
        let path = self.path;
        move |records| {
            let chunk = |(&column, descriptor)| encode(column, descriptor, &properties, records);
            columns
                .iter()
                .zip(&descriptors)
                .map(chunk)
                .collect::<ParquetResult<_>>()
                .map_err(failure_at(path))
        }
    }

    fn append(&mut self, block: Vec<Chunk>) -> Result<()> {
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

fn encode(
    column: Column,
    descriptor: &ColumnDescPtr,
    properties: &WriterPropertiesPtr,
    records: &[FullRow],
) -> ParquetResult<Chunk> {
    let mut out = TrackedWrite::new(Vec::new());
    let page_writer = Box::new(SerializedPageWriter::new(&mut out));
    let writer = get_column_writer(descriptor.clone(), properties.clone(), page_writer);
    let batches = records.chunks(ROWS_PER_BATCH).map(|batch| Batch::of(column, batch));
    let summary = if column.holds_numbers() {
        write_column::<Int32Type>(writer, batches, |batch| batch.numbers.clone())?
    } else {
        write_column::<ByteArrayType>(writer, batches, Batch::texts)?
    };
    Ok(Chunk { pages: out.into_inner()?.into(), summary })
}

fn write_column<Type: DataType>(
    writer: ColumnWriter,
    batches: impl Iterator<Item = Batch>,
    values_of: fn(&Batch) -> Vec<Type::T>,
) -> ParquetResult<ColumnCloseResult> {
    let mut writer = get_typed_column_writer::<Type>(writer);
    let may_be_null = writer.get_descriptor().max_def_level() > 0;
    for batch in batches {
        writer.write_batch(&values_of(&batch), may_be_null.then_some(&batch.present), None)?;
    }
    writer.close()
}

/// Some fields of one column, which are numbers or else texts.
#[derive(Default)]
struct Batch {
    /// For each row, 0 if its field is null, and otherwise 1.
    present: Vec<i16>,
    numbers: Vec<i32>,
    /// The texts one after another, so that they share an allocation.
    letters: Vec<u8>,
    text_lengths: Vec<usize>,
}

impl Batch {
    fn of(column: Column, records: &[FullRow]) -> Batch {
        let mut batch = Batch::default();
        let mut scratch = Vec::new();
        for record in records {
            let field = record.field(column, &mut scratch);
            batch.present.push(i16::from(field != RowField::Null));
            match field {
                RowField::Null => {}
                RowField::Number(number) => batch.numbers.push(number.into()),
                RowField::Text(text) => {
                    batch.letters.extend_from_slice(text);
                    batch.text_lengths.push(text.len());
                }
            }
        }
        batch
    }

    fn texts(&self) -> Vec<ByteArray> {
        let mut rest = Bytes::copy_from_slice(&self.letters);
        self.text_lengths.iter().map(|&length| rest.split_to(length).into()).collect()
    }
}

fn failure_at(path: &Path) -> impl Fn(ParquetError) -> Error {
    move |cause| Error::at(path)(io::Error::other(cause))
}
