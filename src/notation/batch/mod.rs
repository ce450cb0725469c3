//! A batch of positions: a plain list, JSON Lines, or a table with a header.
//!
//! One thread divides the stream into entries, which is quick. Any thread can then read an entry.

mod object;
mod row;
mod table;

use std::collections::VecDeque;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytes;

use super::lines::Lines;
use super::position::{is_meant_as_position, read_position};
use super::problem::TextProblem;
use super::record::Notation;
use super::text::is_remark;
use crate::game::{Rules, Turn};
use table::{Cells, SEPARATORS, TableReader};

/// How many lines of title may stand above a header.
const TITLE_LINES: usize = 10;

/// The entries of a batch. Blank lines, `#` comments, a table's header and the title above it are
/// passed over. An error is the stream's, and ends the batch.
pub struct BatchReader<R> {
    lines: Lines<DecodeReaderBytes<R, Vec<u8>>>,
    table: TableReader,
    waiting: VecDeque<Result<BatchEntry, TextProblem>>,
    /// No position or header has been seen yet, so what is waiting may be a title.
    at_top: bool,
    has_ended: bool,
}

/// What should give one position: a line, or a row of a table.
#[derive(Debug)]
pub struct BatchEntry {
    /// The number of its first line, from 1.
    pub line: usize,
    content: Content,
}

#[derive(Debug)]
enum Content {
    Line { text: String, may_be_title: bool },
    Row(Result<Cells, TextProblem>),
}

impl<R: Read> BatchReader<R> {
    /// Reads UTF-8, or UTF-16 with a byte-order mark, a line at a time.
    pub fn new(input: R) -> BatchReader<R> {
        BatchReader {
            lines: Lines::new(DecodeReaderBytes::new(input)),
            table: TableReader::new(),
            waiting: VecDeque::new(),
            at_top: true,
            has_ended: false,
        }
    }

    /// Whether `next` will return without waiting for input. If not, it is time to answer.
    pub fn is_ready(&mut self) -> bool {
        while self.waiting.is_empty() && !self.has_ended && self.lines.is_ready() {
            self.read_line();
        }
        self.has_ended || !self.waiting.is_empty()
    }

    fn read_line(&mut self) {
        match self.lines.next() {
            Some(Ok((_, text)))
                if self.at_top && (text.contains('\0') || self.lines.arrived().contains(&0)) =>
            {
                self.waiting = VecDeque::from([Err(TextProblem::NotText)]);
                self.has_ended = true;
            }
            Some(Ok((line, text))) => self.add_line(line, text),
            Some(Err(failure)) => {
                self.end();
                self.waiting.push_back(Err(failure));
            }
            None => self.end(),
        }
    }

    fn add_line(&mut self, line: usize, text: String) {
        if self.table.take_header(&text) {
            if self.at_top {
                self.waiting.clear();
            }
            self.at_top = false;
        } else if self.table.is_meant_as_row(&text) {
            self.waiting.extend(self.table.add_line(line, text).map(Ok));
        } else if !is_blank_or_comment(&text) {
            self.at_top = self.at_top
                && self.waiting.len() < TITLE_LINES
                && !object::is_json(&text)
                && !is_meant_as_position(&text);
            let content = Content::Line { text, may_be_title: self.at_top };
            self.waiting.push_back(Ok(BatchEntry { line, content }));
        }
    }

    fn end(&mut self) {
        self.waiting.extend(self.table.unfinished_row().map(Ok));
        self.has_ended = true;
    }
}

impl<R: Read> Iterator for BatchReader<R> {
    type Item = Result<BatchEntry, TextProblem>;

    fn next(&mut self) -> Option<Result<BatchEntry, TextProblem>> {
        // Looks for a header below a possible title, but only in what has already arrived.
        while !self.has_ended && (self.waiting.is_empty() || self.at_top && self.lines.is_ready()) {
            self.read_line();
        }
        self.waiting.pop_front()
    }
}

impl BatchEntry {
    /// The entry's position, after its moves if it has any. A problem names the line.
    pub fn read(&self, rules: Rules, notation: Notation) -> Result<Turn, TextProblem> {
        let turn = match &self.content {
            Content::Row(Ok(cells)) => cells.row().and_then(|row| row.read(rules, notation)),
            Content::Row(Err(problem)) => Err(problem.clone()),
            Content::Line { text, .. } if object::is_json(text) => object::read(text, rules, notation),
            Content::Line { text, may_be_title: false } => read_without_header(text, rules),
            Content::Line { text, may_be_title: true } => read_without_header(text, rules)
                .map_err(|cause| TextProblem::PerhapsATitle { cause: Box::new(cause) }),
        };
        turn.map_err(|cause| cause.at(self.line))
    }
}

fn read_without_header(line: &str, rules: Rules) -> Result<Turn, TextProblem> {
    let text = before_value(line);
    let turn = read_position(text, rules)?;
    // In `POSITION,17` the number reads as a clock, but is as likely to be a column of its own.
    if turn.clock() > 0
        && let Some((first, rest)) = text.split_once(SEPARATORS)
        && !rest.is_empty()
        && read_position(first, rules).is_ok_and(|alone| alone != turn)
    {
        return Err(TextProblem::ClockOrColumn { clock: turn.clock() });
    }
    Ok(turn)
}

/// A row of our export or of our answers, without its header, has the value after the position.
fn before_value(line: &str) -> &str {
    let is_separator =
        |character: char| character == ' ' || character == '"' || SEPARATORS.contains(&character);
    let mut end = 0;
    for field in line.split_inclusive(is_separator) {
        let word = field.trim_end_matches(is_separator);
        if end > 0 && ["win", "draw", "loss"].iter().any(|value| word.eq_ignore_ascii_case(value)) {
            break;
        }
        end += field.len();
    }
    &line[..end]
}

fn is_blank_or_comment(line: &str) -> bool {
    let is_padding = |character: char| character.is_whitespace() || ",;|\"\u{200b}\u{1a}".contains(character);
    let content = line.trim_start_matches(is_padding);
    // Excel may start a file with "sep=;".
    content.is_empty() || is_remark(content) || content.starts_with("sep=")
}
