//! SQLite: rows are appended as they come, and indexed by one sort at the end.

use std::io;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Statement};

use super::metadata::MetadataEntry;
use super::writer::RowWriter;
use crate::error::{Error, Result};
use crate::export::columns::{Column, FullRow, OptionalColumns, RowField};
use crate::export::progress::{ExportStage, OnProgress};
use crate::game::Rules;
use crate::stop::Stop;

/// Marks the file as ours.
const APPLICATION_ID: [u8; 4] = *b"TRIL";

/// Each statement has a fixed cost that rivals a row's.
const ROWS_PER_INSERT: usize = 64;

/// How often the sort, which reports nothing, is given a chance to stop.
const BETWEEN_CHECKS: Duration = Duration::from_millis(100);

pub struct SqliteWriter<'a> {
    database: Connection,
    path: &'a Path,
    columns: Vec<Column>,
    /// The columns that tell rows apart.
    key: &'static str,
}

impl<'a> SqliteWriter<'a> {
    pub fn create(
        path: &'a Path,
        rules: Rules,
        columns: OptionalColumns,
        metadata: &[MetadataEntry],
    ) -> Result<Self> {
        let database = Connection::open(path).map_err(failure_at(path))?;
        let key = if rules.is_at_odds() {
            "board, white_in_hand, black_in_hand, turn"
        } else {
            "board, white_in_hand, black_in_hand"
        };
        let writer = SqliteWriter { database, path, columns: columns.list(), key };
        writer.begin(metadata).map_err(failure_at(path))?;
        Ok(writer)
    }

    fn begin(&self, metadata: &[MetadataEntry]) -> rusqlite::Result<()> {
        // The sort's scratch files go where the free space was checked, and not to a small /tmp.
        if let Some(directory) = self.path.parent().and_then(Path::to_str) {
            self.database.pragma_update(None, "temp_store_directory", directory)?;
        }
        let sort_helpers = rayon::current_num_threads();
        let application_id = i32::from_be_bytes(APPLICATION_ID);
        let columns = self.columns.iter().copied().map(definition).collect::<Vec<_>>().join(", ");
        // No journal, since a failed export is thrown away whole. The size of the cache is also that of
        // the sort's runs, which sort much faster while they fit in the processor's own cache.
        self.database.execute_batch(&format!(
            "PRAGMA page_size = 8192;
             PRAGMA journal_mode = OFF;
             PRAGMA synchronous = OFF;
             PRAGMA cache_size = -2048;
             PRAGMA threads = {sort_helpers};
             PRAGMA application_id = {application_id};
             BEGIN;
             CREATE TABLE metadata (key TEXT NOT NULL, value TEXT NOT NULL);
             CREATE TABLE positions ({columns});"
        ))?;
        for MetadataEntry { key, text } in metadata {
            self.database.execute("INSERT INTO metadata VALUES (?, ?)", (key, text))?;
        }
        Ok(())
    }

    fn insert(&self, rows: &[FullRow]) -> rusqlite::Result<()> {
        let mut statement = self.prepare_insert(ROWS_PER_INSERT)?;
        let mut scratch = Vec::new();
        let mut bound_scratch = Vec::new();
        let mut bound: &[FullRow] = &[];
        for group in rows.chunks(ROWS_PER_INSERT) {
            if group.len() < ROWS_PER_INSERT {
                statement = self.prepare_insert(group.len())?;
                bound = &[];
            }
            let mut parameter = 0;
            for (place, row) in group.iter().enumerate() {
                for &column in &self.columns {
                    parameter += 1;
                    let field = row.field(column, &mut scratch);
                    // A parameter keeps its value from the last group, and most columns seldom change.
                    if bound.get(place).is_none_or(|bound| bound.field(column, &mut bound_scratch) != field) {
                        statement.raw_bind_parameter(parameter, value_of(field))?;
                    }
                }
            }
            statement.raw_execute()?;
            bound = group;
        }
        Ok(())
    }

    fn prepare_insert(&self, rows: usize) -> rusqlite::Result<Statement<'_>> {
        let one_row = format!("({})", vec!["?"; self.columns.len()].join(","));
        let values = vec![one_row; rows].join(",");
        self.database.prepare(&format!("INSERT INTO positions VALUES {values}"))
    }

    /// Makes the index and commits, while another thread waits to interrupt the sort.
    fn index(&self, stop: &Stop) -> rusqlite::Result<()> {
        let interrupter = self.database.get_interrupt_handle();
        thread::scope(|scope| {
            // Nothing is sent. Dropping the sender ends the wait.
            let (_sorting, sorted) = mpsc::channel::<()>();
            scope.spawn(move || {
                while sorted.recv_timeout(BETWEEN_CHECKS) == Err(RecvTimeoutError::Timeout) {
                    if stop.is_requested() {
                        interrupter.interrupt();
                    }
                }
            });
            self.database.execute_batch(&format!(
                "CREATE UNIQUE INDEX by_position ON positions ({});
                 COMMIT;
                 PRAGMA temp_store_directory = '';",
                self.key
            ))
        })
    }
}

impl<'a> RowWriter for SqliteWriter<'a> {
    type Block = Vec<FullRow>;

    const BLOCK_ROWS: usize = 1 << 14;

    fn encoder(&self) -> impl Fn(&[FullRow]) -> Result<Vec<FullRow>> + Sync + use<'a> {
        |rows| Ok(rows.to_vec())
    }

    fn append(&mut self, block: Vec<FullRow>) -> Result<()> {
        self.insert(&block).map_err(failure_at(self.path))
    }

    fn finish(self, stop: &Stop, on_progress: OnProgress) -> Result<()> {
        on_progress(ExportStage::Indexing.at(0, 1));
        let indexed = self.index(stop);
        stop.check()?;
        indexed.map_err(failure_at(self.path))?;
        self.database.close().map_err(|(_, cause)| failure_at(self.path)(cause))
    }
}

fn definition(column: Column) -> String {
    let kind = if column.holds_numbers() { "INTEGER" } else { "TEXT" };
    let constraint = if column.may_be_null() { "" } else { " NOT NULL" };
    format!("{} {kind}{constraint}", column.name())
}

fn value_of(field: RowField<'_>) -> ValueRef<'_> {
    match field {
        RowField::Null => ValueRef::Null,
        RowField::Number(number) => ValueRef::Integer(number.into()),
        RowField::Text(letters) => ValueRef::Text(letters),
    }
}

fn failure_at(path: &Path) -> impl Fn(rusqlite::Error) -> Error {
    move |cause| Error::at(path)(io::Error::other(cause))
}
