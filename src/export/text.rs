//! CSV and JSON Lines. No field ever needs quoting or escaping, so both are written by hand.

use std::io::Write;
use std::path::Path;

use super::pipeline::RowWriter;
use super::row::{self, Row};
use super::{Format, Watcher};
use crate::error::{Error, Result};
use crate::game::Move;

const JSON_START: &[u8] = br#"{"board":""#;
const JSON_AFTER_BOARD: &[u8] = br#"","turn":"w","white_in_hand":"#;

pub struct TextWriter<'a, Out> {
    out: Out,
    /// What errors call the output.
    path: &'a Path,
    format: Format,
    with_best: bool,
}

impl<'a, Out: Write> TextWriter<'a, Out> {
    pub fn new(mut out: Out, path: &'a Path, format: Format, with_best: bool) -> Result<Self> {
        if format == Format::Csv {
            out.write_all(header(with_best).as_bytes()).map_err(Error::at(path))?;
        }
        Ok(TextWriter { out, path, format, with_best })
    }
}

impl<'a, Out: Write + Send> RowWriter for TextWriter<'a, Out> {
    type Block = Vec<u8>;

    const BLOCK_ROWS: usize = 1 << 14;

    fn encoder(&self) -> impl Fn(&[Row]) -> Result<Vec<u8>> + Sync + use<'a, Out> {
        let (is_csv, with_best) = (self.format == Format::Csv, self.with_best);
        move |rows| {
            let mut text = Vec::with_capacity(rows.len() * if is_csv { 52 } else { 140 });
            for row in rows {
                if is_csv {
                    push_csv(&mut text, row, with_best)
                } else {
                    push_json(&mut text, row, with_best)
                }
            }
            Ok(text)
        }
    }

    fn append(&mut self, block: Vec<u8>) -> Result<()> {
        self.out.write_all(&block).map_err(Error::at(self.path))
    }

    fn finish(mut self, _watcher: &dyn Watcher) -> Result<()> {
        self.out.flush().map_err(Error::at(self.path))
    }
}

/// Whether a file that starts so is one of these exports. JSON Lines without rows is an empty file.
pub fn is_export(start: &[u8]) -> bool {
    let is_json = |rest: &[u8]| rest.get(24..).is_some_and(|rest| rest.starts_with(JSON_AFTER_BOARD));
    start.is_empty()
        || start.strip_prefix(JSON_START).is_some_and(is_json)
        || [false, true].into_iter().any(|with_best| start.starts_with(header(with_best).as_bytes()))
}

fn header(with_best: bool) -> String {
    row::columns(with_best).join(",") + "\n"
}

fn push_csv(text: &mut Vec<u8>, row: &Row, with_best: bool) {
    text.extend_from_slice(&row.board.text());
    text.extend_from_slice(b",w,");
    push_number(text, row.table.mover_hand.into());
    text.push(b',');
    push_number(text, row.table.opponent_hand.into());
    text.push(b',');
    text.extend_from_slice(row.verdict.value.name().as_bytes());
    for distance in [row.verdict.dtz, row.verdict.dtm] {
        text.push(b',');
        if let Some(plies) = distance {
            push_number(text, plies);
        }
    }
    if with_best {
        text.push(b',');
        text.extend(row.best.as_ref().map(Move::to_string).unwrap_or_default().bytes());
    }
    text.push(b'\n');
}

fn push_json(text: &mut Vec<u8>, row: &Row, with_best: bool) {
    text.extend_from_slice(JSON_START);
    text.extend_from_slice(&row.board.text());
    text.extend_from_slice(JSON_AFTER_BOARD);
    push_number(text, row.table.mover_hand.into());
    text.extend_from_slice(br#","black_in_hand":"#);
    push_number(text, row.table.opponent_hand.into());
    text.extend_from_slice(br#","value":""#);
    text.extend_from_slice(row.verdict.value.name().as_bytes());
    text.push(b'"');
    for (key, distance) in [(br#","dtz":"#, row.verdict.dtz), (br#","dtm":"#, row.verdict.dtm)] {
        text.extend_from_slice(key);
        match distance {
            Some(plies) => push_number(text, plies),
            None => text.extend_from_slice(b"null"),
        }
    }
    if with_best {
        text.extend_from_slice(br#","best":"#);
        text.extend(row.best.map_or("null".to_owned(), |best| format!("\"{best}\"")).bytes());
    }
    text.extend_from_slice(b"}\n");
}

fn push_number(text: &mut Vec<u8>, number: u16) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push(b'0' + (number % 10) as u8);
}
