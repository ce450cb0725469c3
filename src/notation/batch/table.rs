//! The header and the rows of a table, as a spreadsheet saves it.

use std::sync::Arc;

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::row::{Heading, NamedCells, PARTS};
use super::{BatchEntry, Content, is_blank_or_comment};
use crate::notation::limits::LINE_BYTES;
use crate::notation::position::is_meant_as_position;
use crate::notation::problem::TextProblem;
use crate::notation::text::{ascii_twin, is_remark};

/// A header with one column takes the first, which no position contains.
pub const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];

/// Takes a stream's lines as they come, and gives each row as soon as it is whole.
pub struct TableReader {
    /// One for each separator.
    parsers: Vec<csv_core::Reader>,
    /// The latest header's separator, as an index of `parsers`.
    separator: usize,
    /// What the latest header calls each column. Empty until there is one.
    columns: Arc<[Option<Heading>]>,
    open_row: Option<OpenRow>,
}

/// A row whose last line ends inside a quoted cell.
struct OpenRow {
    first_line: usize,
    text: String,
}

/// A row's cells, with what its header calls them.
#[derive(Debug)]
pub struct Cells {
    columns: Arc<[Option<Heading>]>,
    fields: Fields,
}

/// Cells without their quotes, one after another.
#[derive(Debug)]
struct Fields {
    text: String,
    ends: Vec<usize>,
}

impl TableReader {
    pub fn new() -> TableReader {
        let parser = |separator| ReaderBuilder::new().delimiter(separator as u8).build();
        TableReader {
            parsers: SEPARATORS.map(parser).into(),
            separator: 0,
            columns: [].into(),
            open_row: None,
        }
    }

    /// Whether a line is a header. If so, it holds for the rows below it.
    pub fn take_header(&mut self, line: &str) -> bool {
        // Every line is asked, on one thread, so rows must fail fast.
        let lower = line.to_ascii_lowercase();
        let may_be_header = ["board", "position", "fen"].iter().any(|name| lower.contains(name));
        if !may_be_header || lower.starts_with('{') || self.open_row.is_some() {
            return false;
        }
        for (separator, parser) in self.parsers.iter_mut().enumerate() {
            if let Some(columns) = Fields::split(parser, line).and_then(|names| columns_of_header(&names)) {
                (self.separator, self.columns) = (separator, columns);
                return true;
            }
        }
        false
    }

    /// Whether a line belongs to a table. A file of JSON Lines may have been joined to one.
    pub fn is_meant_as_row(&self, line: &str) -> bool {
        self.open_row.is_some() || !self.columns.is_empty() && !line.trim_start().starts_with("{\"")
    }

    /// The row that ends with this line, if one does.
    pub fn add_line(&mut self, line: usize, text: String) -> Option<BatchEntry> {
        if let Some(open) = self.open_row.take() {
            return self.continue_row(open, &text);
        }
        // A row may start with a label such as "#1", in a column that is not ours.
        let may_be_labelled = self.columns[0].is_none()
            && text.trim_start_matches('"').starts_with('#')
            && !text.starts_with("# ");
        let Some(fields) = self.split(&text) else {
            let opens_cell = text.contains('"') && (may_be_labelled || !is_remark(&text));
            self.open_row = opens_cell.then_some(OpenRow { first_line: line, text });
            return None;
        };
        let is_labelled = may_be_labelled && fields.iter().skip(1).any(|cell| !cell.is_empty());
        (is_labelled || !is_blank_or_comment(&text)).then(|| self.entry(line, Some(fields)))
    }

    /// At the end of the input, the row whose quote is still open.
    pub fn unfinished_row(&mut self) -> Option<BatchEntry> {
        let open = self.open_row.take()?;
        Some(self.entry(open.first_line, None))
    }

    fn continue_row(&mut self, mut open: OpenRow, line: &str) -> Option<BatchEntry> {
        open.text.extend(["\n", line]);
        // A quote in front puts the parser where the line above left it.
        let is_whole = self.split(&format!("\"{line}")).is_some();
        if !is_whole && open.text.len() <= LINE_BYTES {
            self.open_row = Some(open);
            return None;
        }
        // A quote that was left open is closed by a later row's, which would hide the rows between.
        let quotes_pair_up = open.text.matches('"').count().is_multiple_of(2);
        let fields = self.split(&open.text).filter(|_| quotes_pair_up);
        Some(self.entry(open.first_line, fields))
    }

    fn split(&mut self, row: &str) -> Option<Fields> {
        Fields::split(&mut self.parsers[self.separator], row)
    }

    fn entry(&self, line: usize, fields: Option<Fields>) -> BatchEntry {
        let cells = fields.map(|fields| Cells { columns: self.columns.clone(), fields });
        BatchEntry { line, content: Content::Row(cells.ok_or(TextProblem::OpenQuote)) }
    }
}

/// A header names a position's columns. A row may hold the word "position" too, but beside a position.
fn columns_of_header(names: &Fields) -> Option<Arc<[Option<Heading>]>> {
    let column = |name| Heading::named(name).filter(|_| !is_remark(name));
    let columns: Vec<Option<Heading>> = names.iter().map(column).collect();
    let has = |column| columns.contains(&Some(column));
    let names_position = has(Heading::Position) || has(Heading::Fen) || PARTS.into_iter().all(has);
    // "start" is a position, but also a likely name for a column, which no row has in the position's place.
    let is_position = |name: &str| name.len() > "startpos".len() && is_meant_as_position(name);
    (names_position && !names.iter().any(is_position)).then(|| columns.into())
}

impl Cells {
    pub fn row(&self) -> Result<NamedCells<'_>, TextProblem> {
        let mut row = NamedCells::default();
        for (place, cell) in self.fields.iter().enumerate() {
            match self.columns.get(place) {
                Some(&Some(column)) => row.set(column, cell.into())?,
                None if !cell.is_empty() => return Err(TextProblem::MoreCellsThanColumns),
                _ => {}
            }
        }
        Ok(row)
    }
}

impl Fields {
    /// `None` if the text is empty, or ends inside a quoted cell.
    fn split(parser: &mut csv_core::Reader, row: &str) -> Option<Fields> {
        let input = [row.as_bytes(), b"\n"].concat();
        let separators = row.bytes().filter(|&byte| SEPARATORS.contains(&char::from(byte))).count();
        let mut text = vec![0; input.len()];
        let mut ends = vec![0; separators + 1];
        parser.reset();
        let (outcome, _, length, cells) = parser.read_record(&input, &mut text, &mut ends);
        text.truncate(length);
        ends.truncate(cells);
        let text = String::from_utf8(text).expect("the parser takes out only whole characters");
        (outcome == ReadRecordResult::Record).then_some(Fields { text, ends })
    }

    /// The cells, without the `'` or `="..."` by which a spreadsheet marks text.
    fn iter(&self) -> impl Iterator<Item = &str> {
        let starts = [0].into_iter().chain(self.ends.iter().copied());
        let is_wrapping = |character| matches!(ascii_twin(character), ' ' | '"' | '\'' | '=');
        starts.zip(&self.ends).map(move |(start, &end)| self.text[start..end].trim_matches(is_wrapping))
    }
}
