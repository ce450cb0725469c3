//! Splits a stream into lines of text, whatever its encoding and line ends, in bounded memory.

use std::io::{ErrorKind, Read};

use super::encoding::{BinaryFormat, Encoding};
use super::limits::{LINE_BYTES, RECORD_BYTES};
use super::problem::TextProblem;

const BUFFER_BYTES: usize = 1 << 16;
const LF: u32 = b'\n' as u32;
const CR: u32 = b'\r' as u32;

/// The lines of a stream with their numbers, from 1. It ends after its first error.
///
/// It never waits for more input than the next line needs, so it can serve a dialogue.
pub struct Lines<R> {
    input: R,
    /// `None` until enough bytes have come to tell.
    encoding: Option<Encoding>,
    buffer: Vec<u8>,
    /// Where the next line starts in the buffer.
    start: usize,
    /// How much of the next line is known to hold no line end.
    scanned: usize,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_return: bool,
    input_has_ended: bool,
    has_failed: bool,
    number: usize,
}

impl<R: Read> Lines<R> {
    /// Reads UTF-8, UTF-16, UTF-32 or Windows-1252, with LF, CRLF or CR.
    pub fn new(input: R) -> Lines<R> {
        Lines {
            input,
            encoding: None,
            buffer: Vec::new(),
            start: 0,
            scanned: 0,
            after_return: false,
            input_has_ended: false,
            has_failed: false,
            number: 0,
        }
    }

    /// Whether `next` will return without reading, and so without waiting.
    pub fn is_ready(&mut self) -> bool {
        self.input_has_ended || self.has_failed || self.scan_to_line_end()
    }

    /// Whether the end of the next line is in the buffer. If so, `scanned` is now its length.
    fn scan_to_line_end(&mut self) -> bool {
        let Some(encoding) = self.encoding else { return false };
        if self.after_return {
            let Some(next) = encoding.units(&self.buffer[self.start..]).next() else { return false };
            self.start += if next == LF { encoding.width } else { 0 };
            self.after_return = false;
        }
        let unscanned = &self.buffer[self.start + self.scanned..];
        let found = encoding.units(unscanned).position(|unit| unit == LF || unit == CR);
        self.scanned += found.unwrap_or(unscanned.len() / encoding.width) * encoding.width;
        found.is_some()
    }

    fn fill(&mut self) -> Result<(), TextProblem> {
        self.buffer.drain(..self.start);
        self.start = 0;
        let kept = self.buffer.len();
        self.buffer.resize(kept + BUFFER_BYTES, 0);
        let read = loop {
            match self.input.read(&mut self.buffer[kept..]) {
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => return Err(TextProblem::Io { kind: cause.kind(), cause: cause.to_string() }),
                Ok(read) => break read,
            }
        };
        self.buffer.truncate(kept + read);
        self.input_has_ended = read == 0;

        let can_tell = || self.input_has_ended || self.buffer.len() >= 4 || self.buffer.contains(&b'\n');
        if self.encoding.is_none() && can_tell() {
            if let Some(format) = BinaryFormat::recognise(&self.buffer) {
                return Err(TextProblem::NotText { format });
            }
            self.encoding = Some(Encoding::recognise(&self.buffer));
        }
        Ok(())
    }

    fn read_line(&mut self) -> Result<Option<String>, TextProblem> {
        self.number += 1;
        loop {
            let is_terminated = self.scan_to_line_end();
            if self.scanned > LINE_BYTES {
                return Err(TextProblem::LineTooLong.at(self.number));
            }
            match self.encoding {
                Some(encoding) if is_terminated => return Ok(Some(self.take_line(encoding))),
                Some(encoding) if self.input_has_ended => return self.take_last_line(encoding),
                _ => self.fill()?,
            }
        }
    }

    fn take_line(&mut self, encoding: Encoding) -> String {
        let (line, rest) = self.buffer[self.start..].split_at(self.scanned);
        self.after_return = encoding.units(rest).next() == Some(CR);
        self.start += self.scanned + encoding.width;
        self.scanned = 0;
        encoding.decode(line)
    }

    /// What follows the last line end, if anything does.
    fn take_last_line(&mut self, encoding: Encoding) -> Result<Option<String>, TextProblem> {
        let line = &self.buffer[self.start..];
        if line.len() > self.scanned {
            return Err(TextProblem::CutCharacter.at(self.number));
        }
        self.start = self.buffer.len();
        self.scanned = 0;
        Ok((!line.is_empty()).then(|| encoding.decode(line)))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<(usize, String), TextProblem>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.has_failed {
            return None;
        }
        let line = self.read_line().transpose()?;
        self.has_failed = line.is_err();
        Some(line.map(|text| (self.number, text)))
    }
}

/// All of a stream that holds games, with LF after each line.
pub fn read_text(input: impl Read) -> Result<String, TextProblem> {
    let mut input = input.take(RECORD_BYTES as u64 + 1);
    let mut lines = Lines::new(&mut input);
    let each_line = std::iter::from_fn(|| lines.read_line().transpose());
    let text = each_line.map(|line| Ok(line? + "\n")).collect();
    if input.limit() == 0 { Err(TextProblem::FileTooLarge) } else { text }
}
