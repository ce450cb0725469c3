//! Splits a stream into lines of text, whatever its encoding and line ends, in bounded memory.

use std::io::{ErrorKind, Read};
use std::path::Path;

use super::limits::{LINE_BYTES, RECORD_BYTES};
use super::text::at_line;
use crate::error::{Error, Result};

const BUFFER_BYTES: usize = 1 << 16;
const LF: u32 = b'\n' as u32;
const CR: u32 = b'\r' as u32;

/// Where Windows-1252 differs from Latin-1: the characters of bytes 0x80 to 0x9f.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

#[derive(Clone, Copy)]
struct Encoding {
    /// Bytes in a code unit: 1, 2 for UTF-16 or 4 for UTF-32.
    width: usize,
    big_endian: bool,
}

impl Encoding {
    /// Goes by the byte-order mark, or else by the zero bytes that pad ASCII.
    fn recognise(start: &[u8]) -> Encoding {
        let (width, big_endian) = match start {
            [0xff, 0xfe, 0, 0, ..] | [1..=255, 0, 0, 0, ..] => (4, false),
            [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=255, ..] => (4, true),
            [0xff, 0xfe, ..] | [1..=255, 0, _, 0, ..] => (2, false),
            [0xfe, 0xff, ..] | [0, 1..=255, 0, _, ..] => (2, true),
            _ => (1, false),
        };
        Encoding { width, big_endian }
    }

    fn units(self, bytes: &[u8]) -> impl Iterator<Item = u32> {
        let append = |unit: u32, &byte: &u8| unit << 8 | u32::from(byte);
        bytes.chunks_exact(self.width).map(move |unit| {
            if self.big_endian { unit.iter().fold(0, append) } else { unit.iter().rfold(0, append) }
        })
    }

    /// Single bytes that are not UTF-8 are taken as Windows-1252, which includes Latin-1.
    fn decode(self, bytes: &[u8]) -> String {
        let from_windows = |&byte: &u8| match byte {
            0x80..=0x9f => WINDOWS_1252.chars().nth(usize::from(byte - 0x80)),
            _ => Some(char::from(byte)),
        };
        match self.width {
            1 => str::from_utf8(bytes)
                .map_or_else(|_| bytes.iter().filter_map(from_windows).collect(), str::to_owned),
            2 => String::from_utf16_lossy(&self.units(bytes).map(|unit| unit as u16).collect::<Vec<_>>()),
            _ => self.units(bytes).map(|unit| char::from_u32(unit).unwrap_or('\u{fffd}')).collect(),
        }
    }
}

/// The lines of a stream with their numbers, from 1. It ends after its first error.
///
/// It never waits for more input than the next line needs, so it can serve a dialogue.
pub struct Lines<R> {
    input: R,
    encoding: Option<Encoding>,
    buffer: Vec<u8>,
    /// Where the next line starts in the buffer, and how much of it is known to hold no line end.
    start: usize,
    scanned: usize,
    /// The last line ended in CR, so an LF that follows belongs to it.
    after_return: bool,
    ended: bool,
    number: usize,
}

impl<R: Read> Lines<R> {
    /// Reads UTF-8, UTF-16, UTF-32 or Windows-1252, with LF, CRLF or CR.
    pub fn new(input: R) -> Lines<R> {
        let buffer = Vec::new();
        Lines {
            input,
            encoding: None,
            buffer,
            start: 0,
            scanned: 0,
            after_return: false,
            ended: false,
            number: 0,
        }
    }

    /// Whether `next` will return without reading, and so without waiting.
    pub fn is_ready(&mut self) -> bool {
        self.ended || self.find_line_end().is_some()
    }

    /// The length of the next line, if its end is in the buffer.
    fn find_line_end(&mut self) -> Option<usize> {
        let encoding = self.encoding?;
        if self.after_return {
            let next = encoding.units(&self.buffer[self.start..]).next()?;
            self.start += if next == LF { encoding.width } else { 0 };
            self.after_return = false;
        }
        let unscanned = &self.buffer[self.start + self.scanned..];
        let found = encoding.units(unscanned).position(|unit| unit == LF || unit == CR);
        self.scanned += found.unwrap_or(unscanned.len() / encoding.width) * encoding.width;
        found.map(|_| self.scanned)
    }

    fn fill(&mut self) -> Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let kept = self.buffer.len();
        self.buffer.resize(kept + BUFFER_BYTES, 0);
        let read = loop {
            match self.input.read(&mut self.buffer[kept..]) {
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                outcome => break outcome.map_err(Error::at(Path::new("the input")))?,
            }
        };
        self.buffer.truncate(kept + read);
        self.ended = read == 0;
        if self.encoding.is_none() && (self.ended || self.buffer.len() >= 4 || self.buffer.contains(&b'\n')) {
            if self.buffer.starts_with(b"PK\x03\x04") {
                return Err(Error::invalid(
                    "this is a zip archive or an office document; save it as text or CSV",
                ));
            }
            self.encoding = Some(Encoding::recognise(&self.buffer));
        }
        Ok(())
    }

    fn read_line(&mut self) -> Result<Option<(usize, String)>> {
        self.number += 1;
        let (encoding, terminated) = loop {
            let terminated = self.find_line_end().is_some();
            if self.scanned > LINE_BYTES {
                return Err(at_line(self.number, format!("longer than the limit of {LINE_BYTES} bytes")));
            }
            match self.encoding {
                Some(encoding) if terminated || self.ended => break (encoding, terminated),
                _ => self.fill()?,
            }
        };
        let (line, rest) = self.buffer[self.start..].split_at(self.scanned);
        if !terminated && !rest.is_empty() {
            return Err(at_line(self.number, "the text ends in the middle of a character"));
        }
        if !terminated && line.is_empty() {
            return Ok(None);
        }
        // Files that were joined together have a byte-order mark on later lines too.
        let line =
            if encoding.width == 1 { line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line) } else { line };
        let mut text = encoding.decode(line);
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        self.after_return = encoding.units(rest).next() == Some(CR);
        self.start += std::mem::take(&mut self.scanned) + if terminated { encoding.width } else { 0 };
        Ok(Some((self.number, text)))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<(usize, String)>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read_line();
        if line.is_err() {
            self.encoding = Some(Encoding::recognise(&[]));
            (self.buffer, self.start, self.scanned, self.ended) = (Vec::new(), 0, 0, true);
        }
        line.transpose()
    }
}

/// All of a stream that holds games, with LF after each line.
pub fn read_text(input: impl Read) -> Result<String> {
    let mut input = input.take(RECORD_BYTES as u64 + 1);
    let text: Result<String> = Lines::new(&mut input).map(|line| Ok(line?.1 + "\n")).collect();
    if input.limit() == 0 {
        let limit = RECORD_BYTES >> 20;
        return Err(Error::invalid(format!("larger than the limit of {limit} MiB; split the file")));
    }
    text
}
