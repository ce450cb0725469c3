//! Parquet: each block is a row group, compressed in memory and then copied into the file.

use std::fs::File;
use std::io;
use std::path::Path;
use std::sync::Arc;

use bytes::Bytes;
use parquet::basic::{Compression, ZstdLevel};
use parquet::column::writer::{ColumnCloseResult, ColumnWriter, get_column_writer};
use parquet::data_type::ByteArray;
use parquet::errors::{ParquetError, Result as ParquetResult};
use parquet::file::metadata::KeyValue;
use parquet::file::properties::{EnabledStatistics, WriterProperties, WriterPropertiesPtr};
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::ColumnDescPtr;

use super::metadata::MetadataEntry;
use super::writer::RowWriter;
use crate::error::{Error, Result};
use crate::export::columns::{Column, FullRow, OptionalColumns, RowField};
use crate::export::progress::OnProgress;
use crate::stop::Stop;

/// The rows that are handed to the library at a time.
const ROWS_PER_BATCH: usize = 1 << 11;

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
    pub fn create(path: &'a Path, columns: OptionalColumns, metadata: &[MetadataEntry]) -> Result<Self> {
        let columns = columns.list();
        let fields: String = columns.iter().copied().map(definition).collect();
        let schema =
            parse_message_type(&format!("message positions {{ {fields} }}")).map_err(failure_at(path))?;
        let pairs =
            metadata.iter().map(|MetadataEntry { key, text }| KeyValue::new(key.clone(), text.clone()));
        // Page indexes are left out, since they would stay in memory until the file is closed.
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_write_batch_size(ROWS_PER_BATCH)
            .set_dictionary_enabled(false)
            .set_statistics_enabled(EnabledStatistics::None)
            .set_offset_index_disabled(true)
            .set_key_value_metadata(Some(pairs.collect()));
        // A dictionary costs a hash for each field. The other columns hardly repeat or hardly change.
        for column in [Column::Value, Column::Dtz, Column::Dtm, Column::Best, Column::Weight] {
            properties = properties.set_column_dictionary_enabled(column.name().into(), true);
        }
        // Rows are not sorted, so only by these can a reader pass over a row group.
        for column in columns.iter().filter(|column| column.holds_numbers()) {
            properties =
                properties.set_column_statistics_enabled(column.name().into(), EnabledStatistics::Chunk);
        }
        let out = File::create(path).map_err(Error::at(path))?;
        let file = SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties.build()));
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
        move |rows| row_group(&columns, &descriptors, &properties, rows).map_err(failure_at(path))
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

fn row_group(
    columns: &[Column],
    descriptors: &[ColumnDescPtr],
    properties: &WriterPropertiesPtr,
    rows: &[FullRow],
) -> ParquetResult<Vec<Chunk>> {
    let mut outs: Vec<_> = columns.iter().map(|_| TrackedWrite::new(Vec::new())).collect();
    let mut writers = Vec::new();
    for (descriptor, out) in descriptors.iter().zip(&mut outs) {
        let pages = Box::new(SerializedPageWriter::new(out));
        writers.push(get_column_writer(descriptor.clone(), properties.clone(), pages));
    }
    // A batch stays in the cache while one column after another reads it.
    for batch in rows.chunks(ROWS_PER_BATCH) {
        for (writer, &column) in writers.iter_mut().zip(columns) {
            write_batch(writer, column, batch)?;
        }
    }
    let summaries = writers.into_iter().map(ColumnWriter::close).collect::<ParquetResult<Vec<_>>>()?;
    let chunk =
        |(out, summary): (TrackedWrite<Vec<u8>>, _)| Ok(Chunk { pages: out.into_inner()?.into(), summary });
    outs.into_iter().zip(summaries).map(chunk).collect()
}

fn write_batch(writer: &mut ColumnWriter, column: Column, rows: &[FullRow]) -> ParquetResult<usize> {
    // Static text needs no count of its references.
    let word = |text: &'static str| ByteArray::from(Bytes::from_static(text.as_bytes()));
    let mut fields = ColumnFields::default();
    match column {
        Column::Turn => fields.texts.extend(rows.iter().map(|full| word(full.row.turn_letter()))),
        Column::Value => fields.texts.extend(rows.iter().map(|full| word(full.row.verdict.value.name()))),
        _ => fields = ColumnFields::of(column, rows),
    }
    let present = column.may_be_null().then_some(&fields.present[..]);
    match writer {
        ColumnWriter::Int32ColumnWriter(writer) => writer.write_batch(&fields.numbers, present, None),
        ColumnWriter::ByteArrayColumnWriter(writer) => writer.write_batch(&fields.texts, present, None),
        _ => unreachable!("the schema has only numbers and texts"),
    }
}

/// Some fields of one column, which are numbers or else texts.
#[derive(Default)]
struct ColumnFields {
    /// For each row, 0 if its field is null, and otherwise 1.
    present: Vec<i16>,
    numbers: Vec<i32>,
    texts: Vec<ByteArray>,
}

impl ColumnFields {
    fn of(column: Column, rows: &[FullRow]) -> ColumnFields {
        let mut present = vec![1; rows.len()];
        let mut numbers = Vec::with_capacity(rows.len());
        // The texts one after another, so that they share an allocation.
        let mut letters = Vec::new();
        let mut lengths = Vec::with_capacity(rows.len());
        let mut scratch = Vec::new();
        for (row, is_present) in rows.iter().zip(&mut present) {
            match row.field(column, &mut scratch) {
                RowField::Null => *is_present = 0,
                RowField::Number(number) => numbers.push(number.into()),
                RowField::Text(text) => {
                    letters.extend_from_slice(text);
                    lengths.push(text.len());
                }
            }
        }
        let mut rest = Bytes::from(letters);
        let texts = lengths.into_iter().map(|length| rest.split_to(length).into()).collect();
        ColumnFields { present, numbers, texts }
    }
}

fn failure_at(path: &Path) -> impl Fn(ParquetError) -> Error {
    move |cause| Error::at(path)(io::Error::other(cause))
}
