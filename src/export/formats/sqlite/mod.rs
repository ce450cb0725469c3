//! SQLite. The library makes the schema and the metadata. It would insert rows on one thread, and
//! sort them as text, so the pages of the table and of its index are made here and appended.
//! <https://www.sqlite.org/fileformat2.html> specifies them.

mod cells;
mod sorter;
#[cfg(test)]
mod tests;
mod tree;

use std::io;
use std::path::Path;

use rusqlite::Connection;

use super::metadata::MetadataEntry;
use super::writer::{RowWriter, WriteBehind};
use crate::error::{Error, Result};
use crate::export::progress::{ExportStage, OnProgress};
use crate::export::record::{Column, FullRow, MoveColumns};
use crate::game::Rules;
use crate::stop::Stop;
use cells::{IndexEntry, IndexLeaves, table_leaves};
use sorter::Sorter;
use tree::{Node, PAGE_BYTES, PageFile, Tree, TreeKind};

/// Marks the file as ours.
const APPLICATION_ID: i32 = i32::from_be_bytes(*b"TRIL");

/// The entries of the index that are sorted in memory at once: 64 MiB.
const RUN_ENTRIES: usize = 1 << 22;

/// The leaves of the index that are made while as many are written.
const LEAVES_AT_ONCE: usize = 1 << 10;

pub struct SqliteWriter<'a> {
    path: &'a Path,
    columns: Vec<Column>,
    /// The columns that tell rows apart.
    key: Vec<Column>,
    file: PageFile,
    table: Tree,
    index: Tree,
    sorter: Sorter,
}

impl<'a> SqliteWriter<'a> {
    pub fn create(
        path: &'a Path,
        rules: Rules,
        columns: MoveColumns,
        metadata: &[MetadataEntry],
    ) -> Result<Self> {
        let columns = columns.list();
        let mut key = vec![Column::Board, Column::WhiteInHand, Column::BlackInHand];
        key.extend(rules.is_at_odds().then_some(Column::Turn));
        let roots = create_schema(path, &columns, &key, metadata).map_err(io::Error::other);
        let [table_root, index_root] = roots.map_err(Error::at(path))?;
        // The sort's scratch file goes where the free space was checked, and not to a small /tmp.
        let scratch = tempfile::tempfile_in(path.parent().unwrap_or(path)).map_err(Error::at(path))?;
        Ok(SqliteWriter {
            path,
            columns,
            key,
            file: PageFile::open(path).map_err(Error::at(path))?,
            table: Tree::new(TreeKind::TABLE, table_root),
            index: Tree::new(TreeKind::INDEX, index_root),
            sorter: Sorter::new(scratch, RUN_ENTRIES),
        })
    }
}

/// Some rows as leaves of the table, and as entries for the index.
pub struct SqliteBlock {
    leaves: Vec<Node>,
    entries: Vec<IndexEntry>,
}

impl<'a> RowWriter for SqliteWriter<'a> {
    type Block = SqliteBlock;

    const BLOCK_ROWS: usize = 1 << 15;

    fn encoder(&self) -> impl Fn(u64, &[FullRow]) -> Result<SqliteBlock> + Sync + use<'a> {
        let columns = self.columns.clone();
        let path = self.path;
        move |rows_before, rows| {
            let first_rowid = rows_before + 1;
            let entries =
                rows.iter().zip(first_rowid..).map(|(full, rowid)| IndexEntry::new(&full.row, rowid));
            let leaves = table_leaves(&columns, first_rowid, rows).map_err(Error::at(path))?;
            Ok(SqliteBlock { leaves, entries: entries.collect() })
        }
    }

    fn append(&mut self, block: SqliteBlock) -> Result<()> {
        for leaf in block.leaves {
            self.table.add_leaf(leaf, &mut self.file).map_err(Error::at(self.path))?;
        }
        self.sorter.add(&block.entries).map_err(Error::at(self.path))
    }

    fn finish(self, stop: &Stop, on_progress: OnProgress) -> Result<()> {
        let SqliteWriter { path, key, mut file, table, mut index, sorter, .. } = self;
        let in_file = &Error::at(path);
        table.finish(&mut file).map_err(in_file)?;

        let mut leaves = IndexLeaves { key, entries: sorter.sorted().map_err(in_file)? };
        let total = leaves.entries.left();
        let mut behind = WriteBehind::new(|leaf| index.add_leaf(leaf, &mut file).map_err(Error::at(path)));
        while leaves.entries.left() > 0 {
            stop.check()?;
            on_progress(ExportStage::Indexing.at(total - leaves.entries.left(), total));
            behind.while_making(|| leaves.take(LEAVES_AT_ONCE).map_err(Error::at(path)))?;
        }
        behind.finish()?;
        index.finish(&mut file).map_err(in_file)?;
        file.finish().map_err(in_file)
    }
}

/// Makes a database with no positions, and gives the root pages of their table and of its index.
fn create_schema(
    path: &Path,
    columns: &[Column],
    key: &[Column],
    metadata: &[MetadataEntry],
) -> rusqlite::Result<[u32; 2]> {
    let columns = columns.iter().copied().map(definition).collect::<Vec<_>>().join(", ");
    let key = key.iter().copied().map(Column::name).collect::<Vec<_>>().join(", ");
    let database = Connection::open(path)?;
    // No journal, since a failed export is thrown away whole.
    database.execute_batch(&format!(
        "PRAGMA page_size = {PAGE_BYTES};
         PRAGMA journal_mode = OFF;
         PRAGMA synchronous = OFF;
         PRAGMA application_id = {APPLICATION_ID};
         CREATE TABLE metadata (key TEXT NOT NULL, value TEXT NOT NULL);
         CREATE TABLE positions ({columns});
         CREATE UNIQUE INDEX by_position ON positions ({key});"
    ))?;
    for MetadataEntry { key, text } in metadata {
        database.execute("INSERT INTO metadata VALUES (?, ?)", (key, text))?;
    }
    let root_of = |name: &str| {
        database.query_one("SELECT rootpage FROM sqlite_schema WHERE name = ?", [name], |row| row.get(0))
    };
    Ok([root_of("positions")?, root_of("by_position")?])
}

fn definition(column: Column) -> String {
    let kind = if column.holds_numbers() { "INTEGER" } else { "TEXT" };
    let constraint = if column.may_be_null() { "" } else { " NOT NULL" };
    format!("{} {kind}{constraint}", column.name())
}
