//! An export from request to result: everything that can be refused is refused before any writing.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use super::destination::{self, Destination, OutputShape};
use super::forecast::{ExportForecast, RowCount};
use super::formats::malom::{self, MalomVariant};
#[cfg(any(feature = "parquet", feature = "sqlite"))]
use super::formats::metadata;
#[cfg(feature = "parquet")]
use super::formats::parquet::ParquetWriter;
#[cfg(feature = "sqlite")]
use super::formats::sqlite::SqliteWriter;
use super::formats::strategy;
use super::formats::text::{Syntax, TextWriter};
use super::pipeline::write_rows;
use super::progress::OnProgress;
use super::request::{ExportFormat, ExportRequest};
use super::rows::{self, RowSource};
use super::selection::SampleOrigin;
use super::tables::{self, ChosenTables};
use crate::error::{Error, ExportProblem, Result};
use crate::game::{Depth, Position, Table};
use crate::probe::Tablebase;
use crate::stop::Stop;

/// What an export came to.
#[derive(Clone, Debug)]
pub struct Exported {
    /// Its rows, Malom's slots, or the positions that a strategy can meet.
    pub rows: u64,
    /// Its size, unless it went to a stream.
    pub bytes: Option<u64>,
}

/// A request that has been checked against the tables and the destination.
pub struct Export<'a> {
    pub forecast: ExportForecast,
    tablebase: &'a Tablebase,
    request: &'a ExportRequest,
    stop: &'a Stop,
    shape: OutputShape,
    /// `None` for a stream.
    destination: Option<Destination>,
    chosen: ChosenTables,
    /// Those of the chosen tables that may have a selected row.
    worth_reading: Vec<Table>,
}

impl<'a> Export<'a> {
    /// Checks a request and forecasts its size, writing nothing. An export that is stopped leaves
    /// nothing behind.
    pub fn plan(tablebase: &'a Tablebase, request: &'a ExportRequest, stop: &'a Stop) -> Result<Export<'a>> {
        let rules = tablebase.rules();
        let selection = &request.selection;
        if !request.format.is_built() {
            return Err(ExportProblem::FormatNotBuilt { format: request.format.name() }.into());
        }
        let shape = match request.format {
            ExportFormat::Malom => OutputShape::MalomDirectory(MalomVariant::of(rules)?),
            ExportFormat::Sqlite => OutputShape::SqliteFile,
            _ => OutputShape::File,
        };
        let destination = destination_of(request, shape)?;
        if request.format == ExportFormat::Strategy {
            strategy::check(tablebase, request)?;
        }
        if selection.sample.is_some_and(|sample| sample.origin == SampleOrigin::Played) {
            // The start is solved last, so if it is missing, its error says how to solve the whole game.
            tablebase.value(&Position::start(rules))?;
        }
        let chosen = match shape {
            OutputShape::File | OutputShape::SqliteFile => {
                tables::choose(tablebase.store(), selection, Table::all(rules), selection.depth_needed())?
            }
            OutputShape::MalomDirectory(variant) => {
                tables::choose(tablebase.store(), selection, malom_sectors(variant, request)?, Depth::Dtm)?
            }
        };
        let worth_reading = tables::worth_reading(tablebase, selection, &chosen.tables)?;
        let forecast = match shape {
            _ if request.format == ExportFormat::Strategy => ExportForecast::of_strategy(rules),
            OutputShape::File | OutputShape::SqliteFile => {
                let source =
                    RowSource { tablebase, tables: &worth_reading, selection, depth: Depth::Dtm, stop };
                ExportForecast::of_rows(source, request, chosen.tables.len())?
            }
            OutputShape::MalomDirectory(variant) => ExportForecast::of_malom(variant, &chosen.tables),
        };
        Ok(Export { forecast, tablebase, request, stop, shape, destination, chosen, worth_reading })
    }

    /// How many solved tables are left out for lacking a distance that the request needs.
    pub fn too_shallow(&self) -> usize {
        self.chosen.too_shallow
    }

    /// The free bytes at the destination, unless it is a stream.
    pub fn room(&self) -> Result<Option<u64>> {
        self.destination.as_ref().map(Destination::room).transpose()
    }

    /// The exact number of rows, for which it may have to find them all.
    pub fn count(&self, on_progress: OnProgress) -> Result<u64> {
        if let RowCount::Exactly(rows) = self.forecast.rows {
            return Ok(rows);
        }
        // Distances take longer to load than values do. Under a limit, DTZ tells which slides keep a win.
        let selection = &self.request.selection;
        let depth = selection.depth_needed().max(if selection.only_move { Depth::Dtz } else { Depth::None });
        let mut count = 0;
        rows::produce(RowSource { depth, ..self.source() }, on_progress, &mut |rows| {
            count += rows.len() as u64;
            Ok(())
        })?;
        Ok(count)
    }

    /// Writes the export; to `stream` if the request names no path.
    pub fn run(&self, stream: &mut (dyn Write + Send), on_progress: OnProgress) -> Result<Exported> {
        let Some(destination) = &self.destination else {
            let rows = match &self.request.out {
                Some(pipe) => self.write_to_path(pipe, on_progress)?,
                None => self.write_text(stream, Path::new("stdout"), on_progress)?,
            };
            return Ok(Exported { rows, bytes: None });
        };
        let draft = destination.draft()?;
        let rows = self.write_to_path(&draft.path, on_progress)?;
        self.stop.check()?;
        let bytes = destination.publish(draft)?;
        Ok(Exported { rows, bytes: Some(bytes) })
    }

    fn write_to_path(&self, path: &Path, on_progress: OnProgress) -> Result<u64> {
        if let OutputShape::MalomDirectory(variant) = self.shape {
            return malom::write(
                variant,
                self.tablebase.store(),
                &self.chosen.tables,
                path,
                self.stop,
                on_progress,
            );
        }
        match self.request.format {
            ExportFormat::Strategy => strategy::write(self.tablebase, path, self.stop, on_progress),
            #[cfg(feature = "sqlite")]
            ExportFormat::Sqlite => {
                let columns = self.request.columns;
                let writer = SqliteWriter::create(path, self.tablebase.rules(), columns, &self.metadata())?;
                write_rows(writer, self.source(), columns, on_progress)
            }
            #[cfg(feature = "parquet")]
            ExportFormat::Parquet => {
                let columns = self.request.columns;
                let writer = ParquetWriter::create(path, columns, &self.metadata())?;
                write_rows(writer, self.source(), columns, on_progress)
            }
            // The plan has refused a format that is not built, so this is one of the two of text.
            _ => self.write_text(&mut File::create(path).map_err(Error::at(path))?, path, on_progress),
        }
    }

    fn write_text(&self, out: &mut (dyn Write + Send), path: &Path, on_progress: OnProgress) -> Result<u64> {
        let syntax = if self.request.format == ExportFormat::Csv { Syntax::Csv } else { Syntax::JsonLines };
        let columns = self.request.columns;
        write_rows(TextWriter::new(out, path, syntax, columns)?, self.source(), columns, on_progress)
    }

    #[cfg(any(feature = "parquet", feature = "sqlite"))]
    fn metadata(&self) -> Vec<metadata::MetadataEntry> {
        metadata::describe(self.tablebase.rules(), &self.chosen.tables, &self.request.selection)
    }

    fn source(&self) -> RowSource<'_> {
        RowSource {
            tablebase: self.tablebase,
            tables: &self.worth_reading,
            selection: &self.request.selection,
            depth: Depth::Dtm,
            stop: self.stop,
        }
    }
}

/// `None` for a stream.
fn destination_of(request: &ExportRequest, shape: OutputShape) -> Result<Option<Destination>> {
    let is_text = request.format.is_text();
    match &request.out {
        None if is_text => Ok(None),
        None => Err(ExportProblem::FormatNeedsPath { format: request.format.name() }.into()),
        Some(path) if is_text && destination::is_stream(path) => Ok(None),
        Some(path) => Destination::new(path, shape, request.force).map(Some),
    }
}

/// The tables that Malom's format has, if it can hold what is asked.
fn malom_sectors(variant: MalomVariant, request: &ExportRequest) -> Result<Vec<Table>, ExportProblem> {
    if !request.takes_tables_whole() {
        return Err(ExportProblem::MalomHoldsWholeTables);
    }
    let sectors = variant.sectors();
    match request.selection.tables.iter().find(|table| !sectors.contains(table)) {
        Some(&table) => Err(ExportProblem::NotMalomSector { table }),
        None => Ok(sectors),
    }
}
