//! An export from request to result: everything that can be refused is refused before any writing.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::destination::{self, Destination};
use super::malom::Variant;
use super::parquet::ParquetWriter;
use super::pipeline::write_rows;
use super::scan::Source;
use super::sqlite::SqliteWriter;
use super::text::TextWriter;
use super::{Forecast, Format, Selection, Watcher, metadata};
use crate::error::{Error, Result};
use crate::game::{Depth, Table};
use crate::probe::Tablebase;

/// What to export, and where.
#[derive(Clone, Debug)]
pub struct Request {
    /// The format to write.
    pub format: Format,
    /// The positions to write.
    pub selection: Selection,
    /// Whether rows have a best move.
    pub best: bool,
    /// The file or directory; `None` for the caller's stream.
    pub out: Option<PathBuf>,
    /// Whether something that is already there may be replaced.
    pub force: bool,
}

/// What an export came to.
#[derive(Clone, Debug)]
pub struct Summary {
    /// Its rows, or Malom's slots.
    pub rows: u64,
    /// Its size, unless it went to a stream.
    pub bytes: Option<u64>,
    /// The new name of a file that was in the way and is no export.
    pub set_aside: Option<PathBuf>,
}

/// A request that has been checked against the tables and the destination.
pub struct Export<'a> {
    /// Its expected size.
    pub forecast: Forecast,
    /// How many solved tables are left out for lacking a distance that the request needs.
    pub too_shallow: usize,
    tablebase: &'a Tablebase,
    request: &'a Request,
    malom: Option<Variant>,
    /// `None` for a stream.
    destination: Option<Destination>,
    chosen: Vec<Table>,
    worth_reading: Vec<Table>,
}

impl<'a> Export<'a> {
    /// Checks a request and forecasts its size, writing nothing.
    pub fn plan(tablebase: &'a Tablebase, request: &'a Request) -> Result<Export<'a>> {
        let (rules, selection) = (tablebase.rules(), &request.selection);
        let malom = (request.format == Format::Malom).then(|| Variant::of(rules)).transpose()?;
        selection.check(rules)?;
        let (candidates, depth) = match malom {
            Some(variant) => (malom_sectors(variant, request)?, Depth::Dtm),
            None => (Table::all(rules), selection.depth_needed()),
        };
        let destination = match (&request.out, request.format.is_text()) {
            (None, true) => None,
            (Some(path), true) if destination::is_stream(path) => None,
            (Some(path), _) => Some(Destination::new(path, malom, request.force)?),
            (None, false) => {
                return Err(Error::invalid(format!("--format {} needs --out PATH", request.format.name())));
            }
        };
        let (chosen, too_shallow) = selection.choose_tables(tablebase, candidates, depth)?;
        let worth_reading = selection.worth_reading(tablebase, &chosen)?;
        let forecast = match malom {
            Some(variant) => variant.forecast(&chosen),
            None => Forecast::of_rows(
                Source { tablebase, tables: &worth_reading, selection },
                request,
                chosen.len(),
            )?,
        };
        Ok(Export { forecast, too_shallow, tablebase, request, malom, destination, chosen, worth_reading })
    }

    /// The free bytes at the destination, unless it is a stream.
    pub fn room(&self) -> Result<Option<u64>> {
        self.destination.as_ref().map(Destination::room).transpose()
    }

    /// Writes the export; to `stream` if the request names no path.
    pub fn run(&self, stream: impl Write + Send, watcher: &dyn Watcher) -> Result<Summary> {
        let Some(destination) = &self.destination else {
            let rows = match &self.request.out {
                Some(pipe) => self.write_text(File::create(pipe).map_err(Error::at(pipe))?, pipe, watcher)?,
                None => self.write_text(stream, Path::new("stdout"), watcher)?,
            };
            return Ok(Summary { rows, bytes: None, set_aside: None });
        };
        let draft = destination.draft()?;
        let rows = self.write_draft(&draft.path, watcher)?;
        watcher.check()?;
        let (bytes, set_aside) = destination.publish(draft)?;
        Ok(Summary { rows, bytes: Some(bytes), set_aside })
    }

    fn write_draft(&self, path: &Path, watcher: &dyn Watcher) -> Result<u64> {
        if let Some(variant) = self.malom {
            return variant.write(self.tablebase, &self.chosen, path, watcher);
        }
        let &Request { format, best, ref selection, .. } = self.request;
        let metadata = metadata::describe(self.tablebase.rules(), &self.chosen, selection);
        match format {
            Format::Sqlite => {
                write_rows(SqliteWriter::create(path, best, &metadata)?, self.source(), best, watcher)
            }
            Format::Parquet => {
                write_rows(ParquetWriter::create(path, best, &metadata)?, self.source(), best, watcher)
            }
            _ => self.write_text(File::create(path).map_err(Error::at(path))?, path, watcher),
        }
    }

    fn write_text(&self, out: impl Write + Send, path: &Path, watcher: &dyn Watcher) -> Result<u64> {
        let &Request { format, best, .. } = self.request;
        write_rows(TextWriter::new(out, path, format, best)?, self.source(), best, watcher)
    }

    fn source(&self) -> Source<'_> {
        Source { tablebase: self.tablebase, tables: &self.worth_reading, selection: &self.request.selection }
    }
}

/// The tables that Malom's format has, if it can hold what is asked.
fn malom_sectors(variant: Variant, Request { selection, best, .. }: &Request) -> Result<Vec<Table>> {
    if *best || selection.filters() || selection.all_symmetries || selection.sample.is_some() {
        return Err(Error::invalid(
            "Malom's files hold whole tables in a fixed layout, so only --table, --pieces and --phase apply",
        ));
    }
    let sectors = variant.sectors();
    match selection.tables.iter().find(|table| !sectors.contains(table)) {
        Some(table) => {
            Err(Error::invalid(format!("Malom's format has no file for {table}, which no game reaches")))
        }
        None => Ok(sectors),
    }
}
