//! Undoes what word processors do to text, and makes users' text safe to show.

use std::fmt::Display;

use crate::error::Error;

/// The text with typeset spaces, dashes, quotes and signs as the ASCII that they stand for.
pub fn plain(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\u{ad}' | '\u{1a}' => {}
            '\u{2010}'..='\u{2015}' | '−' => plain.push('-'),
            '×' | '✕' | '✖' => plain.push('x'),
            '‘' | '’' | '´' | '`' => plain.push('\''),
            '“' | '”' | '„' => plain.push('"'),
            '…' => plain.push_str("..."),
            '→' => plain.push_str("->"),
            '½' => plain.push_str("1/2"),
            // Full-width forms lie at a fixed distance from ASCII.
            '！'..='～' => plain.push(char::from((u32::from(character) - 0xfee0) as u8)),
            _ if character.is_whitespace() => plain.push(' '),
            _ => plain.push(character),
        }
    }
    plain
}

/// The text on one line, without the characters that would steer a terminal or break XML.
pub fn printable(text: &str) -> String {
    let steers = |character: char| {
        character.is_control()
            || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.split_whitespace().collect::<Vec<_>>().join(" ").replace(steers, "\u{fffd}")
}

/// Breaks a text at spaces into rows of at most `width` bytes, unless a word is longer.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut rows: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match rows.last_mut() {
            Some(row) if row.len() + 1 + word.len() <= width => row.extend([" ", word]),
            _ => rows.push(word.to_owned()),
        }
    }
    rows
}

/// The start of the text, quoted and escaped for a message.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 60;
    let start: String = text.chars().take(SHOWN).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

pub fn at_line(line: usize, cause: impl Display) -> Error {
    Error::invalid(format!("line {line}: {cause}"))
}
