//! One column of one row group, as compressed pages.
//!
//! A page holds the fields that are not null, in Parquet's plain encoding: a number as four bytes,
//! and a text after its length. If the column may be null, a bit for each row comes first.

use std::io;

use zstd::bulk::Compressor;

use super::structures::{Bounds, ChunkSummary, page_header};
use super::thrift::varint;
use crate::export::record::{Column, Field, Record};

const ROWS_PER_PAGE: usize = 1 << 15;

/// Zstandard's quickest ordinary level.
const COMPRESSION_LEVEL: i32 = 1;

pub struct Chunk {
    pub pages: Vec<u8>,
    pub summary: ChunkSummary,
}

pub fn encode(column: Column, records: &[Record]) -> io::Result<Chunk> {
    let mut compressor = Compressor::new(COMPRESSION_LEVEL)?;
    let mut statistics = Statistics::default();
    let mut pages = Vec::new();
    let mut plain_bytes = 0;
    for page_records in records.chunks(ROWS_PER_PAGE) {
        let plain = plain_page(column, page_records, &mut statistics);
        let stored = compressor.compress(&plain)?;
        let header = page_header(page_records.len(), plain.len(), stored.len());
        plain_bytes += header.bytes().len() + plain.len();
        pages.extend_from_slice(header.bytes());
        pages.extend_from_slice(&stored);
    }
    let summary = ChunkSummary {
        column,
        rows: records.len() as u64,
        nulls: statistics.nulls,
        plain_bytes: plain_bytes as u64,
        stored_bytes: pages.len() as u64,
        bounds: statistics.bounds(),
    };
    Ok(Chunk { pages, summary })
}

fn plain_page(column: Column, records: &[Record], statistics: &mut Statistics) -> Vec<u8> {
    let mut present = vec![0u8; records.len().div_ceil(8)];
    let mut values = Vec::new();
    let mut scratch = Vec::new();
    for (index, record) in records.iter().enumerate() {
        let field = record.field(column, &mut scratch);
        statistics.note(field);
        match field {
            Field::Null => continue,
            Field::Number(number) => values.extend_from_slice(&u32::from(number).to_le_bytes()),
            Field::Text(letters) => push_with_length(&mut values, letters),
        }
        present[index / 8] |= 1 << (index % 8);
    }
    if !column.may_be_null() {
        return values;
    }
    // The bits are one run, whose header has its number of bytes and a 1 for "bit-packed".
    let levels = [varint(present.len() << 1 | 1), present].concat();
    let mut page = Vec::new();
    push_with_length(&mut page, &levels);
    page.append(&mut values);
    page
}

fn push_with_length(page: &mut Vec<u8>, bytes: &[u8]) {
    page.extend_from_slice(&(bytes.len() as u32).to_le_bytes());
    page.extend_from_slice(bytes);
}

#[derive(Default)]
struct Statistics {
    nulls: u64,
    least_number: Option<u16>,
    greatest_number: Option<u16>,
    texts: Option<Bounds>,
}

impl Statistics {
    #[inline]
    fn note(&mut self, field: Field) {
        match field {
            Field::Null => self.nulls += 1,
            Field::Number(number) => {
                self.least_number = Some(number.min(self.least_number.unwrap_or(number)));
                self.greatest_number = self.greatest_number.max(Some(number));
            }
            Field::Text(letters) => {
                let just_these = || Bounds { least: letters.to_vec(), greatest: letters.to_vec() };
                let Bounds { least, greatest } = self.texts.get_or_insert_with(just_these);
                if letters < least.as_slice() {
                    letters.clone_into(least);
                } else if letters > greatest.as_slice() {
                    letters.clone_into(greatest);
                }
            }
        }
    }

    fn bounds(self) -> Option<Bounds> {
        let plain = |number: u16| u32::from(number).to_le_bytes().to_vec();
        let numbers = self.least_number.zip(self.greatest_number);
        numbers
            .map(|(least, greatest)| Bounds { least: plain(least), greatest: plain(greatest) })
            .or(self.texts)
    }
}
