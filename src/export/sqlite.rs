//! SQLite: rows are appended as they come, and indexed by one sort at the end.

use std::io;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rusqlite::types::ValueRef;
use rusqlite::{Connection, Statement};

use super::Watcher;
use super::metadata::Metadata;
use super::pipeline::RowWriter;
use super::row::{self, Row};
use crate::error::{Error, Result};

/// Marks the file as ours, at byte 68 of its header.
const APPLICATION_ID: [u8; 4] = *b"TRIL";

/// Each statement has a fixed cost that rivals a row's.
const ROWS_PER_INSERT: usize = 64;

pub struct SqliteWriter<'a> {
    database: Connection,
    path: &'a Path,
    with_best: bool,
}

impl<'a> SqliteWriter<'a> {
    pub fn create(path: &'a Path, with_best: bool, metadata: &Metadata) -> Result<Self> {
        let database = Connection::open(path).map_err(failure_at(path))?;
        let writer = SqliteWriter { database, path, with_best };
        writer.begin(metadata).map_err(failure_at(path))?;
        Ok(writer)
    }

    fn begin(&self, metadata: &Metadata) -> rusqlite::Result<()> {
        // The sort's scratch files go where the free space was checked, and not to a small /tmp.
        if let Some(directory) = self.path.parent().and_then(Path::to_str) {
            self.database.pragma_update(None, "temp_store_directory", directory)?;
        }
        // No journal, since a failed export is thrown away whole.
        self.database.execute_batch(&format!(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -32768;
             PRAGMA threads = {}; PRAGMA application_id = {};
             BEGIN;
             CREATE TABLE metadata (key TEXT NOT NULL, value TEXT NOT NULL);
             CREATE TABLE positions (board TEXT NOT NULL, turn TEXT NOT NULL, \
             white_in_hand INTEGER NOT NULL, black_in_hand INTEGER NOT NULL, value TEXT NOT NULL, \
             dtz INTEGER, dtm INTEGER{});",
            rayon::current_num_threads() - 1,
            i32::from_be_bytes(APPLICATION_ID),
            if self.with_best { ", best TEXT" } else { "" },
        ))?;
        for (key, text) in metadata {
            self.database.execute("INSERT INTO metadata VALUES (?, ?)", (key, text))?;
        }
        Ok(())
    }

    fn insert(&self, rows: &[Row]) -> rusqlite::Result<()> {
        let columns = row::columns(self.with_best).len();
        let one_row = format!("({})", vec!["?"; columns].join(","));
        let prepare = |count: usize| {
            let values = vec![one_row.as_str(); count].join(",");
            self.database.prepare(&format!("INSERT INTO positions VALUES {values}"))
        };
        let mut statement = prepare(ROWS_PER_INSERT)?;
        for group in rows.chunks(ROWS_PER_INSERT) {
            if group.len() < ROWS_PER_INSERT {
                statement = prepare(group.len())?;
            }
            for (place, row) in group.iter().enumerate() {
                bind(&mut statement, place, columns, row)?;
            }
            statement.raw_execute()?;
        }
        Ok(())
    }
}

impl<'a> RowWriter for SqliteWriter<'a> {
    type Block = Vec<Row>;

    const BLOCK_ROWS: usize = 1 << 14;

    fn encoder(&self) -> impl Fn(&[Row]) -> Result<Vec<Row>> + Sync + use<'a> {
        |rows| Ok(rows.to_vec())
    }

    fn append(&mut self, block: Vec<Row>) -> Result<()> {
        self.insert(&block).map_err(failure_at(self.path))
    }

    fn finish(self, watcher: &dyn Watcher) -> Result<()> {
        watcher.begin("Indexing", 1);
        let interrupter = self.database.get_interrupt_handle();
        let indexed = thread::scope(|scope| {
            let (_working, done) = mpsc::channel::<()>();
            scope.spawn(move || {
                while done.recv_timeout(Duration::from_millis(100)) == Err(RecvTimeoutError::Timeout) {
                    if watcher.wants_to_stop() {
                        interrupter.interrupt();
                    }
                }
            });
            self.database.execute_batch(
                "CREATE UNIQUE INDEX by_position ON positions (board, white_in_hand, black_in_hand);
                 COMMIT; PRAGMA temp_store_directory = '';",
            )
        });
        watcher.check()?;
        watcher.advance(1);
        indexed.and(self.database.close().map_err(|(_, cause)| cause)).map_err(failure_at(self.path))
    }
}

/// Whether a file that starts so is one of these exports.
pub fn is_export(start: &[u8]) -> bool {
    start.starts_with(b"SQLite format 3\0") && start.get(68..72) == Some(&APPLICATION_ID)
}

/// Fills in the parameters of the row at `place` in a statement.
fn bind(statement: &mut Statement, place: usize, columns: usize, row: &Row) -> rusqlite::Result<()> {
    let (board, best) = (row.board.text(), row.best.map(|best| best.to_string()));
    let distance = |plies: Option<u16>| plies.map_or(ValueRef::Null, |plies| ValueRef::Integer(plies.into()));
    let fields = [
        ValueRef::Text(&board),
        ValueRef::Text(b"w"),
        ValueRef::Integer(row.table.mover_hand.into()),
        ValueRef::Integer(row.table.opponent_hand.into()),
        ValueRef::Text(row.verdict.value.name().as_bytes()),
        distance(row.verdict.dtz),
        distance(row.verdict.dtm),
        best.as_ref().map_or(ValueRef::Null, |best| ValueRef::Text(best.as_bytes())),
    ];
    (place * columns + 1..)
        .zip(&fields[..columns])
        .try_for_each(|(parameter, &field)| statement.raw_bind_parameter(parameter, field))
}

fn failure_at(path: &Path) -> impl Fn(rusqlite::Error) -> Error {
    move |cause| Error::at(path)(io::Error::other(cause))
}
