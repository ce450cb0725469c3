//! An export from request to result: everything that can be refused is refused before any writing.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::destination::{self, Destination, Published, Shape};
use super::forecast::Forecast;
use super::formats::malom::{self, Variant};
#[cfg(any(feature = "parquet", feature = "sqlite"))]
use super::formats::metadata;
#[cfg(feature = "parquet")]
use super::formats::parquet::ParquetWriter;
#[cfg(feature = "sqlite")]
use super::formats::sqlite::SqliteWriter;
use super::formats::text::{Syntax, TextWriter};
use super::pipeline::write_rows;
use super::request::{Format, Request};
use super::rows::Source;
use super::selection::Origin;
use super::tables::{self, Chosen};
use super::watcher::Watcher;
use crate::error::ExportProblem;
use crate::error::{Error, Result};
use crate::game::{Depth, Position, Table};
use crate::probe::Tablebase;

/// What an export came to.
#[derive(Clone, Debug)]
pub struct Summary {
    /// Its rows, or Malom's slots.
    pub rows: u64,
    /// Its size, unless it went to a stream.
    pub bytes: Option<u64>,
    /// The new names of the files that were in the way and are no exports.
    pub set_aside: Vec<PathBuf>,
}

/// A request that has been checked against the tables and the destination.
pub struct Export<'a> {
    pub forecast: Forecast,
    tablebase: &'a Tablebase,
    request: &'a Request,
    shape: Shape,
    /// `None` for a stream.
    destination: Option<Destination>,
    chosen: Chosen,
    /// Those of the chosen tables that may have a selected row.
    worth_reading: Vec<Table>,
}

impl<'a> Export<'a> {
    /// Checks a request and forecasts its size, writing nothing.
    pub fn plan(tablebase: &'a Tablebase, request: &'a Request) -> Result<Export<'a>> {
        let rules = tablebase.rules();
        let selection = &request.selection;
        if !request.format.is_built() {
            return Err(ExportProblem::FormatNotBuilt { format: request.format.name() }.into());
        }
        let shape = match request.format {
            Format::Malom => Shape::MalomDirectory(Variant::of(rules)?),
            _ => Shape::File,
        };
        let destination = destination_of(request, shape)?;
        if selection.sample.is_some_and(|sample| sample.origin == Origin::Played) {
            // The start is solved last, so if it is missing, its error says how to solve the whole game.
            tablebase.value(&Position::start(rules))?;
        }
        let chosen = match shape {
            Shape::File => {
                tables::choose(tablebase.store(), selection, Table::all(rules), selection.depth_needed())?
            }
            Shape::MalomDirectory(variant) => {
                tables::choose(tablebase.store(), selection, malom_sectors(variant, request)?, Depth::Dtm)?
            }
        };
        let worth_reading = tables::worth_reading(tablebase, selection, &chosen.tables)?;
        let forecast = match shape {
            Shape::File => {
                let source = Source { tablebase, tables: &worth_reading, selection };
                Forecast::of_rows(source, request, chosen.tables.len())?
            }
            Shape::MalomDirectory(variant) => Forecast::of_malom(variant, &chosen.tables),
        };
        Ok(Export { forecast, tablebase, request, shape, destination, chosen, worth_reading })
    }

    /// How many solved tables are left out for lacking a distance that the request needs.
    pub fn too_shallow(&self) -> usize {
        self.chosen.too_shallow
    }

    /// The free bytes at the destination, unless it is a stream.
    pub fn room(&self) -> Result<Option<u64>> {
        self.destination.as_ref().map(Destination::room).transpose()
    }

    /// Writes the export; to `stream` if the request names no path.
    pub fn run(&self, stream: &mut (dyn Write + Send), watcher: &dyn Watcher) -> Result<Summary> {
        let Some(destination) = &self.destination else {
            let rows = match &self.request.out {
                Some(pipe) => self.write_to_path(pipe, watcher)?,
                None => self.write_text(stream, Path::new("stdout"), watcher)?,
            };
            return Ok(Summary { rows, bytes: None, set_aside: Vec::new() });
        };
        let draft = destination.draft()?;
        let rows = self.write_to_path(&draft.path, watcher)?;
        let Published { bytes, set_aside } = destination.publish(draft, watcher)?;
        Ok(Summary { rows, bytes: Some(bytes), set_aside })
    }

    fn write_to_path(&self, path: &Path, watcher: &dyn Watcher) -> Result<u64> {
        if let Shape::MalomDirectory(variant) = self.shape {
            return malom::write(variant, self.tablebase.store(), &self.chosen.tables, path, watcher);
        }
        match self.request.format {
            #[cfg(feature = "sqlite")]
            Format::Sqlite => {
                let columns = self.request.columns;
                let writer = SqliteWriter::create(path, self.tablebase.rules(), columns, &self.metadata())?;
                write_rows(writer, self.source(), columns, watcher)
            }
            #[cfg(feature = "parquet")]
            Format::Parquet => {
                let columns = self.request.columns;
                let writer = ParquetWriter::create(path, columns, &self.metadata())?;
                write_rows(writer, self.source(), columns, watcher)
            }
            // The plan has refused a format that is not built, so this is one of the two of text.
            _ => self.write_text(&mut File::create(path).map_err(Error::at(path))?, path, watcher),
        }
    }

    fn write_text(&self, out: &mut (dyn Write + Send), path: &Path, watcher: &dyn Watcher) -> Result<u64> {
        let syntax = if self.request.format == Format::Csv { Syntax::Csv } else { Syntax::JsonLines };
        let columns = self.request.columns;
        write_rows(TextWriter::new(out, path, syntax, columns)?, self.source(), columns, watcher)
    }

    #[cfg(any(feature = "parquet", feature = "sqlite"))]
    fn metadata(&self) -> Vec<metadata::Entry> {
        metadata::describe(self.tablebase.rules(), &self.chosen.tables, &self.request.selection)
    }

    fn source(&self) -> Source<'_> {
        Source { tablebase: self.tablebase, tables: &self.worth_reading, selection: &self.request.selection }
    }
}

/// `None` for a stream.
fn destination_of(request: &Request, shape: Shape) -> Result<Option<Destination>> {
    let is_text = request.format.is_text();
    match &request.out {
        None if is_text => Ok(None),
        None => Err(ExportProblem::FormatNeedsPath { format: request.format.name() }.into()),
        Some(path) if is_text && destination::is_stream(path) => Ok(None),
        Some(path) => Destination::new(path, shape, request.force).map(Some),
    }
}

/// The tables that Malom's format has, if it can hold what is asked.
fn malom_sectors(variant: Variant, request: &Request) -> Result<Vec<Table>, ExportProblem> {
    let selection = &request.selection;
    if request.columns.has_moves()
        || selection.filters()
        || selection.all_symmetries
        || selection.sample.is_some()
    {
        return Err(ExportProblem::MalomHoldsWholeTables);
    }
    let sectors = variant.sectors();
    match selection.tables.iter().find(|table| !sectors.contains(table)) {
        Some(&table) => Err(ExportProblem::NotMalomSector { table }),
        None => Ok(sectors),
    }
}
