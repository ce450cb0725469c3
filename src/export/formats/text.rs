//! CSV and JSON Lines. No field ever needs escaping, so a line is its fields with fixed text between.

use std::io::{self, BufRead, Read, Write};
use std::path::Path;
use std::str::FromStr;

use super::writer::RowWriter;
use crate::error::{Error, Result};
use crate::export::record::{Column, Columns, Field, Record};
use crate::export::watcher::Watcher;
use crate::game::{Move, Value};

/// Longer than any line of an export.
const LONGEST_LINE: u64 = 1 << 16;

/// Room for a line of CSV with its best move, so that a block seldom grows.
const USUAL_LINE: usize = 56;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Csv,
    JsonLines,
}

/// The fixed text of a file.
#[derive(Clone)]
struct Layout {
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

impl Layout {
    fn new(syntax: Syntax, columns: Columns) -> Layout {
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
                Layout { header: names.join(",") + "\n", cells, quote: "", null: "", line_end: "\n" }
            }
            Syntax::JsonLines => {
                Layout { header: String::new(), cells, quote: "\"", null: "null", line_end: "}\n" }
            }
        }
    }

    fn encode(&self, records: &[Record]) -> Vec<u8> {
        let mut text = Vec::with_capacity(USUAL_LINE * records.len());
        let mut scratch = Vec::new();
        let mut digits = itoa::Buffer::new();
        for record in records {
            for Cell { column, lead } in &self.cells {
                append(&mut text, lead.as_bytes());
                match record.field(*column, &mut scratch) {
                    Field::Null => append(&mut text, self.null.as_bytes()),
                    Field::Number(number) => append(&mut text, digits.format(number).as_bytes()),
                    Field::Text(letters) => {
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

    /// Whether [`encode`](Self::encode) could have written this line, to the byte.
    fn could_write(&self, line: &str) -> bool {
        let Some(mut rest) = line.strip_suffix(self.line_end) else { return false };
        for Cell { column, lead } in &self.cells {
            let Some(after_lead) = rest.strip_prefix(lead.as_str()) else { return false };
            let field;
            (field, rest) = after_lead.split_at(after_lead.find(',').unwrap_or(after_lead.len()));
            if !self.could_write_field(*column, field) {
                return false;
            }
        }
        rest.is_empty()
    }

    fn could_write_field(&self, column: Column, field: &str) -> bool {
        if field == self.null {
            return column.may_be_null();
        }
        let quote = if column.holds_numbers() { "" } else { self.quote };
        let Some(text) = field.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote)) else {
            return false;
        };
        match column {
            Column::Board => text.len() == 24 && text.bytes().all(|letter| b".BW".contains(&letter)),
            Column::Turn => matches!(text, "w" | "b"),
            Column::WhiteInHand | Column::BlackInHand | Column::Dtz | Column::Dtm => {
                text.parse::<u16>().is_ok()
            }
            Column::Value => [Value::Win, Value::Draw, Value::Loss].map(Value::name).contains(&text),
            Column::Best => Move::from_str(text).is_ok(),
            Column::Optimal => text.split(' ').all(|played| Move::from_str(played).is_ok()),
        }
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
    layout: Layout,
}

impl<'a> TextWriter<'a> {
    pub fn new(
        out: &'a mut (dyn Write + Send),
        path: &'a Path,
        syntax: Syntax,
        columns: Columns,
    ) -> Result<Self> {
        let layout = Layout::new(syntax, columns);
        out.write_all(layout.header.as_bytes()).map_err(Error::at(path))?;
        Ok(TextWriter { out, path, layout })
    }
}

impl<'a> RowWriter for TextWriter<'a> {
    type Block = Vec<u8>;

    const BLOCK_ROWS: usize = 1 << 14;

    fn encoder(&self) -> impl Fn(&[Record]) -> Result<Vec<u8>> + Sync + use<'a> {
        let layout = self.layout.clone();
        move |records| Ok(layout.encode(records))
    }

    fn append(&mut self, block: Vec<u8>) -> Result<()> {
        self.out.write_all(&block).map_err(Error::at(self.path))
    }

    fn finish(self, _watcher: &dyn Watcher) -> Result<()> {
        self.out.flush().map_err(Error::at(self.path))
    }
}

/// Whether every line of a file is one that an export writes. JSON Lines without rows is empty.
pub fn is_export(mut file: impl BufRead) -> io::Result<bool> {
    let mut bytes = Vec::new();
    let Some(first) = next_line(&mut file, &mut bytes)? else { return Ok(true) };
    let Some(layout) = layout_starting_with(first) else { return Ok(false) };
    while let Some(line) = next_line(&mut file, &mut bytes)? {
        if !layout.could_write(line) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn layout_starting_with(line: &str) -> Option<Layout> {
    Columns::EVERY_CHOICE.into_iter().find_map(|columns| {
        let csv = Layout::new(Syntax::Csv, columns);
        let json_lines = Layout::new(Syntax::JsonLines, columns);
        if csv.header == line { Some(csv) } else { json_lines.could_write(line).then_some(json_lines) }
    })
}

/// The next line with its end. One that is not text comes back empty, which no export's line is.
fn next_line<'a>(file: &mut impl BufRead, bytes: &'a mut Vec<u8>) -> io::Result<Option<&'a str>> {
    bytes.clear();
    let length = file.by_ref().take(LONGEST_LINE).read_until(b'\n', bytes)?;
    Ok((length > 0).then(|| str::from_utf8(bytes).unwrap_or_default()))
}
