//! Bytes as lines of text: a stream line by line, or a file whole. Either takes bounded memory.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::limits::{LINE_BYTES, RECORD_BYTES};
use super::problem::TextProblem;

const BUFFER_BYTES: usize = 1 << 16;

/// The lines of a stream of UTF-8 with their numbers, from 1. It ends after its first error.
///
/// It never waits for more input than the next line needs, so it can serve a dialogue.
pub struct Lines<R> {
    input: BufReader<R>,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_return: bool,
    has_failed: bool,
    number: usize,
}

impl<R: Read> Lines<R> {
    /// Lines may end in LF, CRLF or CR.
    pub fn new(input: R) -> Lines<R> {
        let input = BufReader::with_capacity(BUFFER_BYTES, input);
        Lines { input, after_return: false, has_failed: false, number: 0 }
    }

    /// The bytes that have arrived after the last line.
    pub fn arrived(&self) -> &[u8] {
        match self.input.buffer() {
            [b'\n', rest @ ..] if self.after_return => rest,
            all => all,
        }
    }

    /// Whether the next line has arrived, so that `next` will not wait.
    pub fn is_ready(&self) -> bool {
        self.arrived().iter().any(ends_line)
    }

    fn read_line(&mut self) -> Result<Option<Vec<u8>>, TextProblem> {
        self.number += 1;
        let mut line = Vec::new();
        loop {
            let buffer = match self.input.fill_buf() {
                Ok([]) => return Ok(Some(line).filter(|line| !line.is_empty())),
                Ok(buffer) => buffer,
                Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
                Err(cause) => return Err(unreadable(cause)),
            };
            if std::mem::take(&mut self.after_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let length = buffer.iter().position(ends_line).unwrap_or(buffer.len());
            let line_end = buffer.get(length).copied();
            line.extend_from_slice(&buffer[..length]);
            if line.len() > LINE_BYTES {
                return Err(TextProblem::LineTooLong.at(self.number));
            }
            self.input.consume(length + usize::from(line_end.is_some()));
            if let Some(line_end) = line_end {
                self.after_return = line_end == b'\r';
                return Ok(Some(line));
            }
        }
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
        // Files that were joined have a byte-order mark on later lines too.
        let text = |line: Vec<u8>| String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').to_owned();
        Some(line.map(|line| (self.number, text(line))))
    }
}

/// A whole file in any encoding, as [`with_line_feeds`] gives it.
pub fn read_text(input: impl Read) -> Result<String, TextProblem> {
    let mut bytes = Vec::new();
    input.take(RECORD_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;

    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes, true);
    // With no country to go by, `×` and non-breaking spaces among moves would pass for Chinese.
    let (text, ..) = detector.guess(Some(b"eu"), Utf8Detection::Allow).decode(&bytes);

    if text.contains('\0') {
        return Err(TextProblem::NotText);
    }
    if bytes.len() > RECORD_BYTES {
        return Err(TextProblem::FileTooLarge);
    }
    with_line_feeds(&text)
}

/// The text with LF for every line end, and no byte-order marks. Fails if a line is too long.
pub fn with_line_feeds(text: &str) -> Result<String, TextProblem> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
    match text.lines().position(|line| line.len() > LINE_BYTES) {
        Some(index) => Err(TextProblem::LineTooLong.at(index + 1)),
        None => Ok(text),
    }
}

fn ends_line(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn unreadable(cause: io::Error) -> TextProblem {
    TextProblem::Io { kind: cause.kind(), cause: cause.to_string() }
}
