//! The pages of one column in a row group. The library's own encoders take a counted reference, a
//! hash and two comparisons for each field, which would be most of an export's time.
//!
//! A data page says which of its rows are not null, if any may be, and then holds their fields: as
//! they are, or as indices into the column's dictionary page.

use bytes::Bytes;
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result as ParquetResult;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::statistics::Statistics;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;
use zstd::bulk::Compressor;

use crate::export::record::{Column, FullRow, RowField};

/// One column of a row group, ready to be copied.
pub struct ColumnChunk {
    pub bytes: Bytes,
    pub summary: ColumnCloseResult,
}

pub struct ColumnPages {
    column: Column,
    /// Boards and moves have none.
    dictionary: Option<Dictionary>,
    pages: Vec<CompressedPage>,
    rows: u64,
    nulls: u64,
}

impl ColumnPages {
    pub fn new(column: Column) -> ColumnPages {
        let has_few_values = !matches!(column, Column::Board | Column::Best | Column::Optimal);
        let dictionary = has_few_values.then(Dictionary::default);
        ColumnPages { column, dictionary, pages: Vec::new(), rows: 0, nulls: 0 }
    }

    /// Adds a page with these rows.
    pub fn add(&mut self, rows: &[FullRow], compressor: &mut Compressor) -> ParquetResult<()> {
        let mut is_present = vec![1; rows.len()];
        let mut indices = Vec::with_capacity(rows.len());
        let mut fields = Vec::new();
        let mut scratch = Vec::new();
        for (row, is_present) in rows.iter().zip(&mut is_present) {
            match (row.field(self.column, &mut scratch), &mut self.dictionary) {
                (RowField::Null, _) => *is_present = 0,
                (field, Some(dictionary)) => indices.push(dictionary.index_of(field)),
                (field, None) => push_plain(&mut fields, field),
            }
        }
        if let Some(dictionary) = &self.dictionary {
            let width = dictionary.index_width();
            fields.push(width as u8);
            fields.extend(bit_packed(&indices, width));
        }
        if self.column.may_be_null() {
            let levels = bit_packed(&is_present, 1);
            fields = [&(levels.len() as u32).to_le_bytes()[..], &levels, &fields].concat();
            self.nulls += is_present.iter().filter(|&&is_present| is_present == 0).count() as u64;
        }
        self.rows += rows.len() as u64;
        let page = Page::DataPage {
            buf: compressor.compress(&fields)?.into(),
            num_values: rows.len() as u32,
            encoding: if self.dictionary.is_some() { Encoding::RLE_DICTIONARY } else { Encoding::PLAIN },
            def_level_encoding: Encoding::RLE,
            rep_level_encoding: Encoding::RLE,
            statistics: None,
        };
        self.pages.push(CompressedPage::new(page, fields.len()));
        Ok(())
    }

    pub fn into_chunk(
        self,
        descriptor: &ColumnDescPtr,
        compressor: &mut Compressor,
    ) -> ParquetResult<ColumnChunk> {
        let mut out = TrackedWrite::new(Vec::new());
        let mut writer = SerializedPageWriter::new(&mut out);
        let mut metadata = ColumnChunkMetaData::builder(descriptor.clone());
        let mut encodings = vec![Encoding::PLAIN, Encoding::RLE];
        let mut uncompressed_bytes = 0;
        if let Some(dictionary) = &self.dictionary {
            let written = writer.write_page(dictionary.page(compressor)?)?;
            uncompressed_bytes += written.uncompressed_size;
            encodings.push(Encoding::RLE_DICTIONARY);
            metadata = metadata
                .set_dictionary_page_offset(Some(0))
                .set_data_page_offset(written.bytes_written as i64)
                .set_statistics(dictionary.statistics(self.column, self.nulls));
        }
        for page in self.pages {
            uncompressed_bytes += writer.write_page(page)?.uncompressed_size;
        }
        let bytes = Bytes::from(out.into_inner()?);
        let metadata = metadata
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_encodings(encodings)
            .set_num_values(self.rows as i64)
            .set_total_compressed_size(bytes.len() as i64)
            .set_total_uncompressed_size(uncompressed_bytes as i64);
        let summary = ColumnCloseResult {
            bytes_written: bytes.len() as u64,
            rows_written: self.rows,
            metadata: metadata.build()?,
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        Ok(ColumnChunk { bytes, summary })
    }
}

/// The different fields of a column, in the order in which they first came. They are all numbers, or
/// else all words with different first letters.
#[derive(Default)]
struct Dictionary {
    numbers: Vec<i32>,
    words: Vec<Vec<u8>>,
    /// The index of each number, or of the word with each first letter.
    indices: Vec<Option<u16>>,
    /// The entries as their page holds them.
    plain: Vec<u8>,
}

impl Dictionary {
    #[inline(always)]
    fn index_of(&mut self, field: RowField) -> u16 {
        let key = match field {
            RowField::Null => 0,
            RowField::Number(number) => usize::from(number),
            RowField::Text(word) => usize::from(word[0]),
        };
        self.indices.get(key).copied().flatten().unwrap_or_else(|| self.insert(key, field))
    }

    #[cold]
    fn insert(&mut self, key: usize, field: RowField) -> u16 {
        let index = self.entries() as u16;
        match field {
            RowField::Null => {}
            RowField::Number(number) => self.numbers.push(number.into()),
            RowField::Text(word) => self.words.push(word.to_vec()),
        }
        push_plain(&mut self.plain, field);
        self.indices.resize(self.indices.len().max(key + 1), None);
        self.indices[key] = Some(index);
        index
    }

    fn entries(&self) -> usize {
        self.numbers.len() + self.words.len()
    }

    /// The bits of an index. With a power of two none straddles a byte, so they compress better.
    fn index_width(&self) -> usize {
        (self.entries().next_power_of_two().ilog2() as usize).next_power_of_two()
    }

    fn page(&self, compressor: &mut Compressor) -> ParquetResult<CompressedPage> {
        let page = Page::DictionaryPage {
            buf: compressor.compress(&self.plain)?.into(),
            num_values: self.entries() as u32,
            encoding: Encoding::PLAIN,
            is_sorted: false,
        };
        Ok(CompressedPage::new(page, self.plain.len()))
    }

    /// The least and the greatest field, by which readers pass over row groups.
    fn statistics(&self, column: Column, nulls: u64) -> Statistics {
        if column.holds_numbers() {
            let numbers = self.numbers.iter().copied();
            Statistics::int32(numbers.clone().min(), numbers.max(), None, Some(nulls), false)
        } else {
            let [least, greatest] =
                [self.words.iter().min(), self.words.iter().max()].map(|word| word.cloned().map(Into::into));
            Statistics::byte_array(least, greatest, None, Some(nulls), false)
        }
    }
}

#[inline(always)]
fn push_plain(out: &mut Vec<u8>, field: RowField) {
    match field {
        RowField::Null => {}
        RowField::Number(number) => out.extend_from_slice(&i32::from(number).to_le_bytes()),
        RowField::Text(text) => {
            out.extend_from_slice(&(text.len() as u32).to_le_bytes());
            out.extend_from_slice(text);
        }
    }
}

/// Numbers as one bit-packed run of Parquet's hybrid encoding: a header that counts the groups of
/// eight, and then `width` bytes for each group. Repeats are left to the compression.
fn bit_packed(numbers: &[u16], width: usize) -> Vec<u8> {
    let groups = numbers.chunks(8);
    let mut bytes = Vec::with_capacity(groups.len() * width + 4);
    // Seven bits a byte, lowest first. The lowest of all marks the run as bit-packed.
    let mut header = groups.len() << 1 | 1;
    while header >= 0x80 {
        bytes.push(header as u8 | 0x80);
        header >>= 7;
    }
    bytes.push(header as u8);
    for group in groups {
        let packed = group.iter().rev().fold(0, |packed, &number| packed << width | u128::from(number));
        bytes.extend_from_slice(&packed.to_le_bytes()[..width]);
    }
    bytes
}
