//! The structures of `parquet.thrift` that an export uses. Each field has its id and its name there.

use super::thrift::Thrift;
use crate::export::formats::metadata::Entry;
use crate::export::record::Column;

pub const CREATED_BY: &str = concat!("trilha version ", env!("CARGO_PKG_VERSION"));

const FORMAT_VERSION: usize = 1;

// Values of the enums `Type`, `FieldRepetitionType`, `ConvertedType`, `Encoding`, `CompressionCodec`
// and `PageType`.
const INT32: usize = 1;
const BYTE_ARRAY: usize = 6;
const REQUIRED: usize = 0;
const OPTIONAL: usize = 1;
const UTF8: usize = 0;
const PLAIN: usize = 0;
const RLE: usize = 3;
const ZSTD: usize = 6;
const DATA_PAGE: usize = 0;

/// What the footer says about one column of one row group.
pub struct ChunkSummary {
    pub column: Column,
    pub rows: u64,
    pub nulls: u64,
    /// The size of its pages with their headers, before and after compression.
    pub plain_bytes: u64,
    pub stored_bytes: u64,
    /// `None` if every field is null.
    pub bounds: Option<Bounds>,
}

/// The least and the greatest field, which let a reader skip a row group.
pub struct Bounds {
    pub least: Vec<u8>,
    pub greatest: Vec<u8>,
}

pub fn page_header(rows: usize, plain_bytes: usize, stored_bytes: usize) -> Thrift {
    let data_page_header = Thrift::record(&[
        (1, Thrift::i32(rows)),  // num_values
        (2, Thrift::i32(PLAIN)), // encoding
        (3, Thrift::i32(RLE)),   // definition_level_encoding
        (4, Thrift::i32(RLE)),   // repetition_level_encoding
    ]);
    Thrift::record(&[
        (1, Thrift::i32(DATA_PAGE)),    // type
        (2, Thrift::i32(plain_bytes)),  // uncompressed_page_size
        (3, Thrift::i32(stored_bytes)), // compressed_page_size
        (5, data_page_header),
    ])
}

/// For a chunk whose first page is at `offset` in the file.
pub fn column_chunk(chunk: &ChunkSummary, offset: u64) -> Thrift {
    let mut statistics = vec![(3, Thrift::i64(chunk.nulls))]; // null_count
    if let Some(Bounds { least, greatest }) = &chunk.bounds {
        statistics.push((5, Thrift::binary(greatest))); // max_value
        statistics.push((6, Thrift::binary(least))); // min_value
    }
    let meta_data = Thrift::record(&[
        (1, physical_type(chunk.column)),                          // type
        (2, Thrift::list(&[PLAIN, RLE].map(Thrift::i32))),         // encodings
        (3, Thrift::list(&[Thrift::binary(chunk.column.name())])), // path_in_schema
        (4, Thrift::i32(ZSTD)),                                    // codec
        (5, Thrift::i64(chunk.rows)),                              // num_values
        (6, Thrift::i64(chunk.plain_bytes)),                       // total_uncompressed_size
        (7, Thrift::i64(chunk.stored_bytes)),                      // total_compressed_size
        (9, Thrift::i64(offset)),                                  // data_page_offset
        (12, Thrift::record(&statistics)),
    ]);
    // The first field, `file_offset`, is required but no longer used.
    Thrift::record(&[(2, Thrift::i64(0)), (3, meta_data)])
}

pub fn row_group(column_chunks: &[Thrift], plain_bytes: u64, rows: u64) -> Thrift {
    Thrift::record(&[
        (1, Thrift::list(column_chunks)), // columns
        (2, Thrift::i64(plain_bytes)),    // total_byte_size
        (3, Thrift::i64(rows)),           // num_rows
    ])
}

/// The footer.
pub fn file_metadata(columns: &[Column], rows: u64, row_groups: &[Thrift], metadata: &[Entry]) -> Thrift {
    let pairs: Vec<Thrift> = metadata.iter().map(|entry| key_value(&entry.key, &entry.text)).collect();
    let type_defined_order = Thrift::record(&[(1, Thrift::record(&[]))]);
    Thrift::record(&[
        (1, Thrift::i32(FORMAT_VERSION)),                            // version
        (2, schema(columns)),                                        // schema
        (3, Thrift::i64(rows)),                                      // num_rows
        (4, Thrift::list(row_groups)),                               // row_groups
        (5, Thrift::list(&pairs)),                                   // key_value_metadata
        (6, Thrift::binary(CREATED_BY)),                             // created_by
        (7, Thrift::list(&vec![type_defined_order; columns.len()])), // column_orders
    ])
}

/// A root, followed by its columns.
pub fn schema(columns: &[Column]) -> Thrift {
    let root = Thrift::record(&[
        (4, Thrift::binary("positions")), // name
        (5, Thrift::i32(columns.len())),  // num_children
    ]);
    let elements: Vec<Thrift> =
        [root].into_iter().chain(columns.iter().copied().map(schema_element)).collect();
    Thrift::list(&elements)
}

fn schema_element(column: Column) -> Thrift {
    let repetition = if column.may_be_null() { OPTIONAL } else { REQUIRED };
    let mut fields = vec![
        (1, physical_type(column)),         // type
        (3, Thrift::i32(repetition)),       // repetition_type
        (4, Thrift::binary(column.name())), // name
    ];
    if !column.holds_numbers() {
        let string = Thrift::record(&[(1, Thrift::record(&[]))]);
        fields.push((6, Thrift::i32(UTF8))); // converted_type
        fields.push((10, string)); // logicalType
    }
    Thrift::record(&fields)
}

fn physical_type(column: Column) -> Thrift {
    Thrift::i32(if column.holds_numbers() { INT32 } else { BYTE_ARRAY })
}

fn key_value(key: &str, value: &str) -> Thrift {
    Thrift::record(&[(1, Thrift::binary(key)), (2, Thrift::binary(value))])
}
