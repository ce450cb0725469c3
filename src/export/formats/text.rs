//! CSV and JSON Lines. No field ever needs escaping, so a line is its fields with fixed text between.

use std::io::Write;
use std::path::Path;

use super::writer::RowWriter;
use crate::error::{Error, Result};
use crate::export::columns::{Column, FullRow, OptionalColumns, RowField};
use crate::export::progress::OnProgress;
use crate::stop::Stop;

/// Room for a line of CSV with its best move, so that a block seldom grows.
const USUAL_LINE: usize = 56;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Csv,
    JsonLines,
}

/// The fixed text of a file.
#[derive(Clone)]
struct LineLayout {
    header: String,
    cells: Vec<Cell>,
    /// What stands on both sides of a text.
    quote: &'static str,
    null: &'static str,
    line_end: &'static str,
}

#[derive(Clone)]
struct Cell {
    column: Column,
    /// What comes before the field: a comma, or also a key.
    lead: String,
}

impl LineLayout {
    fn new(syntax: Syntax, columns: OptionalColumns) -> LineLayout {
        let columns = columns.list();
        let cell = |&column: &Column| {
            let is_first = column == columns[0];
            let lead = match syntax {
                Syntax::Csv => if is_first { "" } else { "," }.to_owned(),
                Syntax::JsonLines => format!("{}\"{}\":", if is_first { '{' } else { ',' }, column.name()),
            };
            Cell { column, lead }
        };
        let cells = columns.iter().map(cell).collect();
        match syntax {
            Syntax::Csv => {
                let names: Vec<&str> = columns.iter().map(|column| column.name()).collect();
                LineLayout { header: names.join(",") + "\n", cells, quote: "", null: "", line_end: "\n" }
            }
            Syntax::JsonLines => {
                LineLayout { header: String::new(), cells, quote: "\"", null: "null", line_end: "}\n" }
            }
        }
    }

    fn encode(&self, rows: &[FullRow]) -> Vec<u8> {
        let mut text = Vec::with_capacity(USUAL_LINE * rows.len());
        let mut scratch = Vec::new();
        let mut digits = itoa::Buffer::new();
        for row in rows {
            for Cell { column, lead } in &self.cells {
                append(&mut text, lead.as_bytes());
                match row.field(*column, &mut scratch) {
                    RowField::Null => append(&mut text, self.null.as_bytes()),
                    RowField::Number(number) => append(&mut text, digits.format(number).as_bytes()),
                    RowField::Text(letters) => {
                        append(&mut text, self.quote.as_bytes());
                        append(&mut text, letters);
                        append(&mut text, self.quote.as_bytes());
                    }
                }
            }
            append(&mut text, self.line_end.as_bytes());
        }
        text
    }
}

/// Most pieces of a line have one byte or none, which is not worth a call to `memcpy`.
#[inline(always)]
fn append(text: &mut Vec<u8>, piece: &[u8]) {
    match piece {
        [] => {}
        [byte] => text.push(*byte),
        _ => text.extend_from_slice(piece),
    }
}

pub struct TextWriter<'a> {
    out: &'a mut (dyn Write + Send),
    /// What errors call the output.
    path: &'a Path,
    layout: LineLayout,
}

impl<'a> TextWriter<'a> {
    pub fn new(
        out: &'a mut (dyn Write + Send),
        path: &'a Path,
        syntax: Syntax,
        columns: OptionalColumns,
    ) -> Result<Self> {
        let layout = LineLayout::new(syntax, columns);
        out.write_all(layout.header.as_bytes()).map_err(Error::at(path))?;
        Ok(TextWriter { out, path, layout })
    }
}

impl<'a> RowWriter for TextWriter<'a> {
    type Block = Vec<u8>;

    const BLOCK_ROWS: usize = 1 << 14;

    fn encoder(&self) -> impl Fn(&[FullRow]) -> Result<Vec<u8>> + Sync + use<'a> {
        let layout = self.layout.clone();
        move |rows| Ok(layout.encode(rows))
    }

    fn append(&mut self, block: Vec<u8>) -> Result<()> {
        self.out.write_all(&block).map_err(Error::at(self.path))
    }

    fn finish(self, _: &Stop, _: OnProgress) -> Result<()> {
        self.out.flush().map_err(Error::at(self.path))
    }
}
