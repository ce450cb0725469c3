//! SQLite: rows are appended as they come, and indexed by one sort at the end.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Statement};

use super::metadata::Entry;
use super::writer::RowWriter;
use crate::error::{Error, Result};
use crate::export::record::{Column, Columns, Field, Record};
use crate::export::watcher::{Stage, Watcher};
use crate::game::Rules;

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
    pub fn create(path: &'a Path, rules: Rules, columns: Columns, metadata: &[Entry]) -> Result<Self> {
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

    fn begin(&self, metadata: &[Entry]) -> rusqlite::Result<()> {
        // The sort's scratch files go where the free space was checked, and not to a small /tmp.
        if let Some(directory) = self.path.parent().and_then(Path::to_str) {
            self.database.pragma_update(None, "temp_store_directory", directory)?;
        }
        let sort_helpers = rayon::current_num_threads() - 1;
        let application_id = i32::from_be_bytes(APPLICATION_ID);
        let columns = self.columns.iter().copied().map(definition).collect::<Vec<_>>().join(", ");
        // No journal, since a failed export is thrown away whole.
        self.database.execute_batch(&format!(
            "PRAGMA journal_mode = OFF;
             PRAGMA synchronous = OFF;
             PRAGMA cache_size = -32768;
             PRAGMA threads = {sort_helpers};
             PRAGMA application_id = {application_id};
             BEGIN;
             CREATE TABLE metadata (key TEXT NOT NULL, value TEXT NOT NULL);
             CREATE TABLE positions ({columns});"
        ))?;
        for Entry { key, text } in metadata {
            self.database.execute("INSERT INTO metadata VALUES (?, ?)", (key, text))?;
        }
        Ok(())
    }

    fn insert(&self, records: &[Record]) -> rusqlite::Result<()> {
        let mut statement = self.prepare_insert(ROWS_PER_INSERT)?;
        let mut scratch = Vec::new();
        for group in records.chunks(ROWS_PER_INSERT) {
            if group.len() < ROWS_PER_INSERT {
                statement = self.prepare_insert(group.len())?;
            }
            let mut parameter = 0;
            for record in group {
                for &column in &self.columns {
                    parameter += 1;
                    statement.raw_bind_parameter(parameter, value_of(record.field(column, &mut scratch)))?;
                }
            }
            statement.raw_execute()?;
        }
        Ok(())
    }

    fn prepare_insert(&self, rows: usize) -> rusqlite::Result<Statement<'_>> {
        let one_row = format!("({})", vec!["?"; self.columns.len()].join(","));
        let values = vec![one_row; rows].join(",");
        self.database.prepare(&format!("INSERT INTO positions VALUES {values}"))
    }

    /// Makes the index and commits, while another thread waits to interrupt the sort.
    fn index(&self, watcher: &dyn Watcher) -> rusqlite::Result<()> {
        let interrupter = self.database.get_interrupt_handle();
        thread::scope(|scope| {
            // Nothing is sent. Dropping the sender ends the wait.
            let (_sorting, sorted) = mpsc::channel::<()>();
            scope.spawn(move || {
                while sorted.recv_timeout(BETWEEN_CHECKS) == Err(RecvTimeoutError::Timeout) {
                    if watcher.wants_to_stop() {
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
    type Block = Vec<Record>;

    const BLOCK_ROWS: usize = 1 << 14;

    fn encoder(&self) -> impl Fn(&[Record]) -> Result<Vec<Record>> + Sync + use<'a> {
        |records| Ok(records.to_vec())
    }

    fn append(&mut self, block: Vec<Record>) -> Result<()> {
        self.insert(&block).map_err(failure_at(self.path))
    }

    fn finish(self, watcher: &dyn Watcher) -> Result<()> {
        watcher.begin(Stage::Indexing, 1);
        let indexed = self.index(watcher);
        watcher.check()?;
        indexed.map_err(failure_at(self.path))?;
        watcher.advance(1);
        self.database.close().map_err(|(_, cause)| failure_at(self.path)(cause))
    }
}

fn definition(column: Column) -> String {
    let kind = if column.holds_numbers() { "INTEGER" } else { "TEXT" };
    let constraint = if column.may_be_null() { "" } else { " NOT NULL" };
    format!("{} {kind}{constraint}", column.name())
}

fn value_of(field: Field<'_>) -> ValueRef<'_> {
    match field {
        Field::Null => ValueRef::Null,
        Field::Number(number) => ValueRef::Integer(number.into()),
        Field::Text(letters) => ValueRef::Text(letters),
    }
}

fn failure_at(path: &Path) -> impl Fn(rusqlite::Error) -> Error {
    move |cause| Error::at(path)(io::Error::other(cause))
}

/// Whether the file is an export that nobody has written to since. SQLite's header counts the
/// transactions that have changed the file, and the changes to its schema.
pub fn is_export(file: &File) -> io::Result<bool> {
    let mut header = Vec::new();
    file.take(100).read_to_end(&mut header)?;
    let holds =
        |offset: usize, bytes: &[u8]| header.get(offset..).is_some_and(|rest| rest.starts_with(bytes));
    // With a write-ahead log, which this byte would announce, transactions are not counted.
    let has_no_log = holds(18, &[1]);
    // One sets the application id, and one does the rest.
    let has_our_transactions = holds(24, &2u32.to_be_bytes());
    // Two tables and an index.
    let has_our_schema_changes = holds(40, &3u32.to_be_bytes());
    Ok(holds(0, b"SQLite format 3\0")
        && holds(68, &APPLICATION_ID)
        && has_no_log
        && has_our_transactions
        && has_our_schema_changes)
}
