//! JSON that is safe to print: the one way in which users' text is written as JSON.

use std::io::{self, Write};

use serde::Serialize;

use crate::notation::steers;

/// Writes compact JSON, with a `\u` escape for every character that could steer a terminal.
///
/// `serde_json` escapes only the controls below the space, as JSON demands.
pub fn write_json(out: impl Write, value: &(impl Serialize + ?Sized)) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, Escaping))?)
}

/// As [`write_json`], into a string.
pub fn to_json(value: &(impl Serialize + ?Sized)) -> String {
    let mut bytes = Vec::new();
    write_json(&mut bytes, value).expect("our replies have text for keys, and memory takes any write");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

struct Escaping;

impl serde_json::ser::Formatter for Escaping {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        const DELETE: u8 = 0x7f;
        if fragment.bytes().all(|byte| byte < DELETE) {
            return out.write_all(fragment.as_bytes());
        }
        // None of those that steer lies beyond the four digits of an escape.
        fragment.chars().try_for_each(|character| {
            if steers(character) {
                write!(out, "\\u{:04x}", u32::from(character))
            } else {
                write!(out, "{character}")
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_and_bidi_marks_are_escaped_and_read_back() {
        let text = "S\u{e3}o\u{9b}\u{202e}\u{1b}\u{7f}\u{2028}";
        let json = to_json(text);
        assert_eq!(json, "\"S\u{e3}o\\u009b\\u202e\\u001b\\u007f\\u2028\"");
        assert_eq!(serde_json::from_str::<String>(&json).unwrap(), text);
    }
}
