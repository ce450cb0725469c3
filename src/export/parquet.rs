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
use parquet::file::metadata::{KeyValue, ParquetMetaDataReader};
use parquet::file::properties::{EnabledStatistics, WriterProperties, WriterPropertiesPtr};
use parquet::file::writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite};
use parquet::schema::parser::parse_message_type;
use parquet::schema::types::ColumnDescPtr;

use super::Watcher;
use super::metadata::{GENERATOR, Metadata};
use super::pipeline::RowWriter;
use super::row::Row;
use crate::error::{Error, Result};

/// One column of a row group, ready to be copied.
type Column = (Bytes, ColumnCloseResult);

pub struct ParquetWriter<'a> {
    file: SerializedFileWriter<File>,
    path: &'a Path,
}

impl<'a> ParquetWriter<'a> {
    pub fn create(path: &'a Path, with_best: bool, metadata: &Metadata) -> Result<Self> {
        let schema = format!(
            "message positions {{
                required binary board (STRING); required binary turn (STRING);
                required int32 white_in_hand; required int32 black_in_hand;
                required binary value (STRING); optional int32 dtz; optional int32 dtm; {}
            }}",
            if with_best { "optional binary best (STRING);" } else { "" }
        );
        let pairs = metadata.iter().map(|(key, text)| KeyValue::new((*key).to_owned(), text.clone()));
        // Page indexes are left out, since they would stay in memory until the file is closed.
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_column_dictionary_enabled("board".into(), false)
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_offset_index_disabled(true)
            .set_key_value_metadata(Some(pairs.collect()))
            .build();
        let out = File::create(path).map_err(Error::at(path))?;
        let file = parse_message_type(&schema)
            .and_then(|schema| SerializedFileWriter::new(out, Arc::new(schema), Arc::new(properties)));
        Ok(ParquetWriter { file: file.map_err(failure_at(path))?, path })
    }
}

impl<'a> RowWriter for ParquetWriter<'a> {
    type Block = Vec<Column>;

    const BLOCK_ROWS: usize = 1 << 18;

    fn encoder(&self) -> impl Fn(&[Row]) -> Result<Vec<Column>> + Sync + use<'a> {
        let (columns, path) = (self.file.schema_descr().columns().to_vec(), self.path);
        let properties = self.file.properties().clone();
        move |rows| {
            columns.iter().map(|column| encode(column, &properties, rows).map_err(failure_at(path))).collect()
        }
    }

    fn append(&mut self, block: Vec<Column>) -> Result<()> {
        let appended = self.file.next_row_group().and_then(|mut group| {
            block.into_iter().try_for_each(|(bytes, summary)| group.append_column(&bytes, summary))?;
            group.close()
        });
        appended.map(drop).map_err(failure_at(self.path))
    }

    fn finish(self, _watcher: &dyn Watcher) -> Result<()> {
        self.file.close().map(drop).map_err(failure_at(self.path))
    }
}

/// Whether the file is one of these exports, of any release.
pub fn is_export(file: &File) -> bool {
    let program = |generator: &str| generator.split(' ').next().map(str::to_owned);
    ParquetMetaDataReader::new().parse_and_finish(file).is_ok_and(|footer| {
        let mut pairs = footer.file_metadata().key_value_metadata().into_iter().flatten();
        pairs.any(|pair| {
            pair.key == "generator" && pair.value.as_deref().and_then(program) == program(GENERATOR)
        })
    })
}

fn encode(column: &ColumnDescPtr, properties: &WriterPropertiesPtr, rows: &[Row]) -> ParquetResult<Column> {
    let mut out = TrackedWrite::new(Vec::new());
    let writer =
        get_column_writer(column.clone(), properties.clone(), Box::new(SerializedPageWriter::new(&mut out)));
    let word = |word: &'static str| Some(ByteArray::from(Bytes::from_static(word.as_bytes())));
    let number = |writer, field: fn(&Row) -> Option<u16>| {
        fill::<Int32Type>(writer, rows.iter().map(|row| field(row).map(i32::from)))
    };
    let summary = match column.name() {
        "board" => {
            let boards =
                Bytes::from(rows.iter().map(|row| row.board.text()).collect::<Vec<_>>().into_flattened());
            fill::<ByteArrayType>(writer, boards.chunks(24).map(|board| Some(boards.slice_ref(board).into())))
        }
        "turn" => fill::<ByteArrayType>(writer, rows.iter().map(|_| word("w"))),
        "white_in_hand" => number(writer, |row| Some(row.table.mover_hand.into())),
        "black_in_hand" => number(writer, |row| Some(row.table.opponent_hand.into())),
        "value" => fill::<ByteArrayType>(writer, rows.iter().map(|row| word(row.verdict.value.name()))),
        "dtz" => number(writer, |row| row.verdict.dtz),
        "dtm" => number(writer, |row| row.verdict.dtm),
        _ => fill::<ByteArrayType>(
            writer,
            rows.iter().map(|row| Some(row.best?.to_string().into_bytes().into())),
        ),
    }?;
    Ok((out.into_inner()?.into(), summary))
}

/// Writes a whole column, with `None` for null.
fn fill<Type: DataType>(
    writer: ColumnWriter,
    mut fields: impl ExactSizeIterator<Item = Option<Type::T>>,
) -> ParquetResult<ColumnCloseResult> {
    let mut writer = get_typed_column_writer::<Type>(writer);
    let nullable = writer.get_descriptor().max_def_level() > 0;
    let (mut values, mut present) = (Vec::new(), Vec::new());
    while fields.len() > 0 {
        for field in fields.by_ref().take(4096) {
            present.push(i16::from(field.is_some()));
            values.extend(field);
        }
        writer.write_batch(&values, nullable.then_some(&present), None)?;
        values.clear();
        present.clear();
    }
    writer.close()
}

fn failure_at(path: &Path) -> impl Fn(ParquetError) -> Error {
    move |cause| Error::at(path)(io::Error::other(cause))
}
