//! The lines of a batch of positions: a plain list, JSON Lines, or a table with a header.

mod rows;

use std::collections::VecDeque;
use std::io::Read;

use super::lines::Lines;
use super::position::{is_meant_as_position, read_position};
use super::problem::TextProblem;
use super::record::Notation;
use super::text::is_remark;
use crate::game::{Rules, Turn};
use rows::Columns;

/// How many lines of title may stand above a header.
const TITLE_LINES: usize = 10;

/// The lines of a batch that should hold a position. Blank lines, `#` comments, a table's header
/// and the title above it are passed over. An error is the stream's, and ends the batch.
pub struct BatchReader<R> {
    lines: Lines<R>,
    columns: Option<Columns>,
    waiting: VecDeque<Result<BatchEntry, TextProblem>>,
    /// No position or header has been seen yet, so what is waiting may be a title.
    at_top: bool,
    has_ended: bool,
}

/// A line of a batch, which any thread can read.
#[derive(Debug)]
pub struct BatchEntry {
    /// The line's number, from 1.
    pub line: usize,
    text: String,
    columns: Option<Columns>,
    may_be_title: bool,
}

impl<R: Read> BatchReader<R> {
    /// Reads a stream in any encoding, a line at a time.
    pub fn new(input: R) -> BatchReader<R> {
        BatchReader {
            lines: Lines::new(input),
            columns: None,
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
            Some(Ok((line, text))) if self.at_top && is_binary(&text) => {
                self.waiting = VecDeque::from([Err(TextProblem::ZeroByte.at(line).into())]);
                self.has_ended = true;
            }
            Some(Ok((line, text))) => self.add_line(line, text),
            Some(Err(failure)) => self.waiting.push_back(Err(failure)),
            None => self.has_ended = true,
        }
    }

    fn add_line(&mut self, line: usize, text: String) {
        if let Some(columns) = Columns::of_header(&text) {
            if self.at_top {
                self.waiting.clear();
            }
            self.columns = Some(columns);
            self.at_top = false;
            return;
        }
        let is_padding =
            |character: char| character.is_whitespace() || ",;|\"\u{200b}\u{1a}".contains(character);
        let content = text.trim_start_matches(is_padding);
        // Excel may start a file with "sep=;", and writes errors such as "#N/A" into cells.
        let is_comment = is_remark(content) || content.starts_with("sep=");
        let is_row = || self.columns.is_some_and(|columns| columns.is_row(&text));
        if content.is_empty() || is_comment && !is_row() {
            return;
        }
        self.at_top = self.at_top
            && self.waiting.len() < TITLE_LINES
            && !content.starts_with('{')
            && !is_start_of_array(content)
            && !is_meant_as_position(&text);
        self.waiting.push_back(Ok(BatchEntry {
            line,
            text,
            columns: self.columns,
            may_be_title: self.at_top,
        }));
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
    /// The line's position. A problem names the line.
    pub fn read(&self, rules: Rules, notation: Notation) -> Result<Turn, TextProblem> {
        self.read_text(rules, notation).map_err(|cause| {
            if self.may_be_title { TextProblem::PerhapsATitle { cause: Box::new(cause) } } else { cause }
                .at(self.line)
        })
    }

    fn read_text(&self, rules: Rules, notation: Notation) -> Result<Turn, TextProblem> {
        if self.text.trim_start().starts_with('{') {
            return rows::read_object(&self.text, rules, notation);
        }
        if is_start_of_array(&self.text) {
            let cause = "this is an array, and a batch takes one object a line (JSON Lines)".to_owned();
            return Err(TextProblem::BadJson { cause });
        }
        Ok(match self.columns {
            Some(columns) => read_position(&columns.position(&self.text)?, rules)?,
            None => read_position(rows::before_value(&self.text), rules)?,
        })
    }
}

fn is_start_of_array(line: &str) -> bool {
    let after_bracket = line.trim_start().strip_prefix('[').map(str::trim_start);
    after_bracket.is_some_and(|rest| rest.is_empty() || rest.starts_with('{'))
}

/// A position with a stray zero byte is only a bad line.
fn is_binary(line: &str) -> bool {
    line.contains('\0') && !is_meant_as_position(&line.replace('\0', ""))
}
