//! Small pieces of English that all replies use.

use std::fmt::Display;

use textwrap::{Options, WordSplitter};

use crate::game::Move;

/// How many items a list names before it counts the rest.
const NAMED: usize = 3;

/// Such as "1 ply" or "3 plies".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// Such as "a, b and c", or "a, b, c and 7 `others`".
pub fn named_or_counted(items: &[impl Display], others: &str) -> String {
    let named = if items.len() > NAMED + 1 { NAMED } else { items.len() };
    let mut names: Vec<String> = items[..named].iter().map(ToString::to_string).collect();
    if named < items.len() {
        names.push(format!("{} {others}", items.len() - named));
    }
    match names.pop() {
        Some(last) if !names.is_empty() => format!("{} and {last}", names.join(", ")),
        only => only.unwrap_or_default(),
    }
}

/// The items with a space between them, as a line of moves is written.
pub fn spaced(items: &[impl Display]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// Breaks a text into rows of at most `width` columns, but only at spaces, so that a move stays whole.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = Options::new(width).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(String::from).collect()
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// Such as "2 of 19 replies lose: a1 and g1". Where few replies are safe, it names those.
pub fn losing_replies(losing: &[Move], safe: &[Move]) -> String {
    if losing.is_empty() {
        return "no reply loses".to_owned();
    }
    let verb = if losing.len() == 1 { "loses" } else { "lose" };
    let names = if losing.len() > NAMED + 1 && (1..=NAMED).contains(&safe.len()) {
        format!("all but {}", named_or_counted(safe, "more"))
    } else {
        named_or_counted(losing, "more")
    };
    format!("{} of {} replies {verb}: {names}", losing.len(), losing.len() + safe.len())
}

/// A size in decimal units, such as `1.5 GB`.
pub fn human_bytes(bytes: u64) -> String {
    match bytes {
        0..1_000 => format!("{bytes} bytes"),
        1_000..1_000_000 => format!("{:.0} kB", bytes as f64 / 1e3),
        1_000_000..1_000_000_000 => format!("{:.1} MB", bytes as f64 / 1e6),
        _ => format!("{:.2} GB", bytes as f64 / 1e9),
    }
}
