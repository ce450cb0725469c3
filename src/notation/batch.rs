//! The lines of a batch of positions: a plain list, JSON Lines, or a table with a header.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::Read;

use serde::Deserialize;
use serde_json::Value;

use super::setup::{is_meant_as_position, is_word};
use super::text::{at_line, plain};
use super::{Lines, Setup, read_setup};
use crate::error::{Error, Result};
use crate::game::Rules;

/// How many lines of title may stand above a header.
const TITLE_LINES: usize = 10;
/// A header with one column takes the first, which no position contains.
const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];

/// The lines of a batch that should hold a position. Blank lines, `#` comments, a table's header
/// and the title above it are passed over. An error is the stream's, and ends the batch.
pub struct Batch<R> {
    lines: Lines<R>,
    columns: Option<Columns>,
    waiting: VecDeque<Result<BatchEntry>>,
    /// No position or header has been seen yet, so what is waiting may be a title.
    at_top: bool,
    ended: bool,
}

/// A line of a batch, which any thread can read.
#[derive(Debug)]
pub struct BatchEntry {
    /// The line's number, from 1.
    pub line: usize,
    text: String,
    columns: Option<Columns>,
    at_top: bool,
}

impl<R: Read> Batch<R> {
    /// Reads a stream in any encoding, a line at a time.
    pub fn new(input: R) -> Batch<R> {
        Batch {
            lines: Lines::new(input),
            columns: None,
            waiting: VecDeque::new(),
            at_top: true,
            ended: false,
        }
    }

    /// Whether `next` will return without waiting for input. If not, it is time to answer.
    pub fn is_ready(&mut self) -> bool {
        while self.waiting.is_empty() && !self.ended && self.lines.is_ready() {
            self.read_line();
        }
        self.ended || !self.waiting.is_empty()
    }

    fn read_line(&mut self) {
        let (line, text) = match self.lines.next() {
            Some(Ok(line)) => line,
            Some(Err(failure)) => return self.waiting.push_back(Err(failure)),
            None => return self.ended = true,
        };
        if let Some(columns) = Columns::of_header(&text) {
            if self.at_top {
                self.waiting.clear();
            }
            (self.columns, self.at_top) = (Some(columns), false);
            return;
        }
        let is_padding =
            |character: char| character.is_whitespace() || ",;|\"\u{200b}\u{1a}".contains(character);
        let content = text.trim_start_matches(is_padding);
        // Excel may start a file with "sep=;", and writes errors such as "#N/A" into cells.
        let is_comment = ["#", "//", "```", "sep="].iter().any(|sign| content.starts_with(sign));
        let is_row = |columns: Columns| columns.places[1].is_some() && columns.position(&text).is_ok();
        if content.is_empty() || is_comment && !self.columns.is_some_and(is_row) {
            return;
        }
        self.at_top = self.at_top
            && self.waiting.len() < TITLE_LINES
            && !content.starts_with('{')
            && !is_meant_as_position(&text);
        self.waiting.push_back(Ok(BatchEntry { line, text, columns: self.columns, at_top: self.at_top }));
    }
}

impl<R: Read> Iterator for Batch<R> {
    type Item = Result<BatchEntry>;

    fn next(&mut self) -> Option<Result<BatchEntry>> {
        // Looks for a header below a possible title, but only in what has already arrived.
        while !self.ended && (self.waiting.is_empty() || self.at_top && self.lines.is_ready()) {
            self.read_line();
        }
        self.waiting.pop_front()
    }
}

impl BatchEntry {
    /// The line's position. An error names the line.
    pub fn read(&self, rules: Rules) -> Result<Setup> {
        let hint = if self.at_top { " (a title needs a # in front)" } else { "" };
        let setup = self.position().and_then(|position| read_setup(&position, rules));
        setup.map_err(|cause| at_line(self.line, format_args!("{cause}{hint}")))
    }

    fn position(&self) -> Result<Cow<'_, str>> {
        match self.columns {
            _ if self.text.trim_start().starts_with('{') => position_in_json(&self.text).map(Cow::Owned),
            Some(columns) => columns.position(&self.text).map(Cow::Owned),
            None => Ok(Cow::Borrowed(position_without_header(&self.text))),
        }
    }
}

/// A row of our export or of our answers, without its header, has the value after the position.
fn position_without_header(line: &str) -> &str {
    let is_separator =
        |character: char| character == ' ' || character == '"' || SEPARATORS.contains(&character);
    let mut end = 0;
    for field in line.split_inclusive(is_separator) {
        let word = field.trim_end_matches(is_separator);
        if end > 0 && ["win", "draw", "loss"].iter().any(|value| is_word(word, value)) {
            break;
        }
        end += field.len();
    }
    &line[..end]
}

/// A row of `export`, or an answer of `query`. Other tools may have made its numbers text or `3.0`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct JsonRow {
    #[serde(alias = "fen")]
    position: Value,
    board: Value,
    turn: Value,
    white_in_hand: Value,
    black_in_hand: Value,
    clock: Value,
}

fn position_in_json(line: &str) -> Result<String> {
    let JsonRow { position, board, turn, white_in_hand, black_in_hand, clock } =
        serde_json::from_str(line).map_err(|cause| Error::invalid(format!("bad JSON: {cause}")))?;
    let text = |field: Value| match field {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(without_zero_decimals(&other.to_string()).to_owned()),
    };
    let in_parts = || [board, turn, white_in_hand, black_in_hand].into_iter().map(text).collect();
    let mut fields: Vec<String> =
        text(position).map(|whole| vec![whole]).or_else(in_parts).ok_or_else(|| {
            Error::invalid("the object needs position, or board, turn, white_in_hand and black_in_hand")
        })?;
    fields.extend(text(clock));
    Ok(fields.join(" "))
}

/// Where a table's header puts the fields of a position.
#[derive(Clone, Copy, Debug)]
struct Columns {
    separator: char,
    /// The column of the whole position or of the board, then those of the fields after it.
    places: [Option<usize>; 5],
}

impl Columns {
    const NAMES: [&str; 5] = ["board", "turn", "white_in_hand", "black_in_hand", "clock"];

    fn of_header(line: &str) -> Option<Columns> {
        // Every line is asked, on one thread, so rows must fail fast.
        let lower = line.to_ascii_lowercase();
        if lower.starts_with('{') || !["board", "position", "fen"].iter().any(|name| lower.contains(name)) {
            return None;
        }
        SEPARATORS.into_iter().find_map(|separator| {
            let key = |name: &str| name.to_ascii_lowercase().replace([' ', '_', '-'], "");
            let names: Vec<String> = cells(line, separator).iter().map(|name| key(name)).collect();
            let place = |wanted: &str| names.iter().position(|name| *name == key(wanted));
            let places = match (Self::NAMES.map(place), place("position").or(place("fen"))) {
                (places @ [Some(_), Some(_), Some(_), Some(_), _], _) => places,
                ([.., clock], whole @ Some(_)) => [whole, None, None, None, clock],
                _ => return None,
            };
            Some(Columns { separator, places })
        })
    }

    fn position(self, line: &str) -> Result<String> {
        let cells = cells(line, self.separator);
        let mut fields = Vec::new();
        for (name, place) in Self::NAMES.into_iter().zip(self.places) {
            match place.map(|place| cells.get(place).filter(|cell| !cell.is_empty())) {
                Some(Some(cell)) => fields.push(without_zero_decimals(cell)),
                Some(None) if name != "clock" => {
                    return Err(Error::invalid(format!("the row has no {name}")));
                }
                _ => {}
            }
        }
        Ok(fields.join(" "))
    }
}

/// The cells of a row, unquoted and trimmed. A position has no quotes of its own to keep.
fn cells(line: &str, separator: char) -> Vec<String> {
    let mut quoted = false;
    let ends_cell = |character: char| {
        quoted ^= character == '"';
        character == separator && !quoted
    };
    // A spreadsheet marks a cell as text with ' or ="...".
    line.split(ends_cell).map(|cell| plain(cell).trim_matches([' ', '"', '\'', '=']).to_owned()).collect()
}

/// A spreadsheet may write 3 as 3.0 or 3,00.
fn without_zero_decimals(cell: &str) -> &str {
    match cell.split_once(['.', ',']) {
        Some((whole, decimals))
            if whole.parse::<u16>().is_ok() && decimals.bytes().all(|digit| digit == b'0') =>
        {
            whole
        }
        _ => cell,
    }
}
