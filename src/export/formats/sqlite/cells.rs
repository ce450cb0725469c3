//! Rows and the entries of their index as cells, and the leaves that they fill.

use std::{io, mem};

use super::sorter::Sorted;
use super::tree::{Node, PAGE_BYTES, TreeKind, TreePage};
use crate::export::board_key::BoardKey;
use crate::export::record::{Column, FullRow, Row, RowField};
use crate::game::Colour;

/// A longer record would need overflow pages. The longest lists of moves are a third of this.
const LONGEST_RECORD: usize = PAGE_BYTES - 35;

/// Its length, six bytes of header, the board, the hands, the turn and six bytes of rowid.
const LONGEST_INDEX_CELL: usize = 1 + 6 + 24 + 2 + 1 + 6;

/// The leaves of some rows, of which there is at least one.
pub fn table_leaves(columns: &[Column], first_rowid: u64, rows: &[FullRow]) -> io::Result<Vec<Node>> {
    let ending_at = |rowid: u64, page: TreePage| {
        let mut divider = Vec::new();
        push_varint(&mut divider, rowid);
        Node { page, divider }
    };
    let mut leaves = Vec::new();
    let mut page = TreePage::leaf(TreeKind::TABLE);
    let mut record = SqliteRecord::default();
    let mut scratch = Vec::new();
    for (row, rowid) in rows.iter().zip(first_rowid..) {
        for &column in columns {
            record.add(row.field(column, &mut scratch));
        }
        if record.length() > LONGEST_RECORD {
            return Err(io::Error::other("a row is too long for a page"));
        }
        let cell = record.take_cell(Some(rowid));
        if !page.has_room_for(cell.len()) {
            leaves.push(ending_at(rowid - 1, mem::replace(&mut page, TreePage::leaf(TreeKind::TABLE))));
        }
        page.push(cell);
    }
    leaves.push(ending_at(first_rowid + rows.len() as u64 - 1, page));
    Ok(leaves)
}

/// A row's entry in the index. Entries compare as SQLite compares their columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct IndexEntry {
    /// From the top: the board, four bits for each hand, and a bit that is set if White is to move.
    pub key: u64,
    pub rowid: u64,
}

impl IndexEntry {
    pub fn new(row: &Row, rowid: u64) -> IndexEntry {
        let [white, black] = Colour::BOTH.map(|colour| u64::from(row.in_hand(colour)));
        let key = row.board.bits() << 9 | white << 5 | black << 1 | u64::from(row.turn == Colour::White);
        IndexEntry { key, rowid }
    }

    fn add_to(self, record: &mut SqliteRecord, columns: &[Column]) {
        for column in columns {
            match column {
                Column::Board => record.add_text(&BoardKey::from_bits(self.key >> 9).text()),
                Column::WhiteInHand => record.add_number(self.key >> 5 & 15),
                Column::BlackInHand => record.add_number(self.key >> 1 & 15),
                _ => record.add_text(if self.key & 1 == 1 { b"w" } else { b"b" }),
            }
        }
        record.add_number(self.rowid);
    }
}

/// The leaves of the index that have yet to be made.
pub struct IndexLeaves {
    pub key: Vec<Column>,
    pub entries: Sorted,
}

impl IndexLeaves {
    pub fn take(&mut self, most: usize) -> io::Result<Vec<Node>> {
        let mut leaves = Vec::new();
        let mut page = TreePage::leaf(TreeKind::INDEX);
        let mut record = SqliteRecord::default();
        while leaves.len() < most
            && let Some(entry) = self.entries.pop()?
        {
            entry.add_to(&mut record, &self.key);
            let cell = record.take_cell(None);
            // No leaf may be empty, so the last entry cannot divide two. Each leaf keeps room for it.
            if self.entries.left() == 0 {
                page.push(cell);
                leaves.push(Node { page, divider: Vec::new() });
                break;
            }
            if page.has_room_for(cell.len() + size_of::<u16>() + LONGEST_INDEX_CELL) {
                page.push(cell);
            } else {
                let full = mem::replace(&mut page, TreePage::leaf(TreeKind::INDEX));
                leaves.push(Node { page: full, divider: cell.to_vec() });
            }
        }
        Ok(leaves)
    }
}

/// A record is a header, with its own length and each field's *serial type*, and then the fields.
#[derive(Default)]
struct SqliteRecord {
    types: Vec<u8>,
    fields: Vec<u8>,
    cell: Vec<u8>,
}

impl SqliteRecord {
    #[inline(always)]
    fn add(&mut self, field: RowField) {
        match field {
            RowField::Null => self.types.push(0),
            RowField::Number(number) => self.add_number(number.into()),
            RowField::Text(text) => self.add_text(text),
        }
    }

    /// Numbers are signed, so the top bit of their bytes stays clear. No rowid reaches 2^47.
    #[inline(always)]
    fn add_number(&mut self, number: u64) {
        let (serial_type, bytes) = match number {
            0 => (8, 0),
            1 => (9, 0),
            2..0x80 => (1, 1),
            0x80..0x8000 => (2, 2),
            0x8000..0x80_0000 => (3, 3),
            0x80_0000..0x8000_0000 => (4, 4),
            _ => (5, 6),
        };
        self.types.push(serial_type);
        for byte in (0..bytes).rev() {
            self.fields.push((number >> (8 * byte)) as u8);
        }
    }

    #[inline(always)]
    fn add_text(&mut self, text: &[u8]) {
        push_varint(&mut self.types, 13 + 2 * text.len() as u64);
        self.fields.extend_from_slice(text);
    }

    fn length(&self) -> usize {
        1 + self.types.len() + self.fields.len()
    }

    /// The record after its length and, in a table, its rowid. The next record starts afresh.
    #[inline(always)]
    fn take_cell(&mut self, rowid: Option<u64>) -> &[u8] {
        let length = self.length();
        self.cell.clear();
        push_varint(&mut self.cell, length as u64);
        if let Some(rowid) = rowid {
            push_varint(&mut self.cell, rowid);
        }
        self.cell.push(1 + self.types.len() as u8);
        self.cell.append(&mut self.types);
        self.cell.append(&mut self.fields);
        &self.cell
    }
}

/// Seven bits a byte, highest first. The top bit says that more follow.
#[inline(always)]
fn push_varint(out: &mut Vec<u8>, number: u64) {
    for group in (1..=number.max(1).ilog2() / 7).rev() {
        out.push((number >> (7 * group)) as u8 | 0x80);
    }
    out.push(number as u8 & 0x7f);
}
