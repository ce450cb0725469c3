//! Tells from its first bytes how a stream encodes text, or that it is no text.

use serde::Serialize;

/// Where Windows-1252 differs from Latin-1: the characters of bytes 0x80 to 0x9f.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

#[derive(Clone, Copy)]
pub struct Encoding {
    /// Bytes in a code unit: 1, 2 for UTF-16 or 4 for UTF-32.
    pub width: usize,
    big_endian: bool,
}

impl Encoding {
    /// Goes by the byte-order mark, or else by the zero bytes that pad ASCII.
    pub fn recognise(start: &[u8]) -> Encoding {
        let little = |width| Encoding { width, big_endian: false };
        let big = |width| Encoding { width, big_endian: true };
        match start {
            [0xff, 0xfe, 0, 0, ..] | [1..=255, 0, 0, 0, ..] => little(4),
            [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=255, ..] => big(4),
            [0xff, 0xfe, ..] | [1..=255, 0, _, 0, ..] => little(2),
            [0xfe, 0xff, ..] | [0, 1..=255, 0, _, ..] => big(2),
            _ => little(1),
        }
    }

    pub fn units(self, bytes: &[u8]) -> impl Iterator<Item = u32> {
        let append = |unit: u32, &byte: &u8| unit << 8 | u32::from(byte);
        bytes.chunks_exact(self.width).map(move |unit| {
            if self.big_endian { unit.iter().fold(0, append) } else { unit.iter().rfold(0, append) }
        })
    }

    /// One line, without its byte-order mark: files that were joined have one on later lines too.
    pub fn decode(self, line: &[u8]) -> String {
        let mut text = match self.width {
            1 => decode_bytes(line.strip_prefix(b"\xef\xbb\xbf").unwrap_or(line)),
            2 => String::from_utf16_lossy(&self.units(line).map(|unit| unit as u16).collect::<Vec<_>>()),
            _ => self.units(line).map(|unit| char::from_u32(unit).unwrap_or('\u{fffd}')).collect(),
        };
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        text
    }
}

/// What is not UTF-8 is taken as Windows-1252, which includes Latin-1.
fn decode_bytes(bytes: &[u8]) -> String {
    let from_windows = |&byte: &u8| match byte {
        0x80..=0x9f => WINDOWS_1252.chars().nth(usize::from(byte - 0x80)),
        _ => Some(char::from(byte)),
    };
    match str::from_utf8(bytes) {
        Ok(text) => text.to_owned(),
        Err(_) => bytes.iter().filter_map(from_windows).collect(),
    }
}

/// A kind of file that people mistake for text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum BinaryFormat {
    #[error("a Parquet file")]
    Parquet,
    #[error("an SQLite database")]
    Sqlite,
    #[error("a zip archive or an office document")]
    Office,
    #[error("a compressed file")]
    Compressed,
    #[error("a PDF file")]
    Pdf,
    #[error("a picture")]
    Picture,
}

impl BinaryFormat {
    pub fn recognise(start: &[u8]) -> Option<BinaryFormat> {
        const SIGNATURES: [(&[u8], BinaryFormat); 12] = [
            (b"PAR1", BinaryFormat::Parquet),
            (b"SQLite format 3", BinaryFormat::Sqlite),
            (b"PK\x03\x04", BinaryFormat::Office),
            (b"\xd0\xcf\x11\xe0", BinaryFormat::Office),
            (b"\x1f\x8b\x08", BinaryFormat::Compressed),
            (b"\x28\xb5\x2f\xfd", BinaryFormat::Compressed),
            (b"\xfd7zX", BinaryFormat::Compressed),
            (b"7z\xbc\xaf", BinaryFormat::Compressed),
            (b"BZh9", BinaryFormat::Compressed),
            (b"%PDF-", BinaryFormat::Pdf),
            (b"\x89PNG", BinaryFormat::Picture),
            (b"\xff\xd8\xff", BinaryFormat::Picture),
        ];
        SIGNATURES.into_iter().find(|(signature, _)| start.starts_with(signature)).map(|(_, format)| format)
    }
}
