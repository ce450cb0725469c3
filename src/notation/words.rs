//! Splits a run of move text, free of comments and tags, into its words, in every notation at once.

use super::Action;
use super::foreign::sanmill_point;
use super::text::{plain, quoted};
use crate::game::Point;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Word {
    /// An action whose points are named, as in `a1-a4` or `(3,6)->(3,7)`.
    Action(Action),
    /// An action in PlayOK's numbers, as in `22-10` or `x23`.
    Numbered(Action),
    /// A number alone: a placement on PlayOK, and elsewhere a move number without its dot.
    Number(usize),
    /// `12.`, or `12...` before Black's turn.
    MoveNumber {
        number: usize,
        black: bool,
    },
    /// A numeric annotation glyph, from `$14` or `?!`.
    Glyph(usize),
    Result(&'static str),
    Unknown(String),
}

pub const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];
const OTHER_RESULTS: [(&str, &str); 6] = [
    ("1:0", "1-0"),
    ("0:1", "0-1"),
    ("1 - 0", "1-0"),
    ("0 - 1", "0-1"),
    ("1/2 - 1/2", "1/2-1/2"),
    ("1/2", "1/2-1/2"),
];
const GLYPHS: [(&str, usize); 6] = [("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("!", 1), ("?", 2)];
const SEPARATORS: [char; 10] = [' ', ',', ';', ':', '.', '|', '"', '\'', '+', '#'];

/// What sites and programs put between the moves. `p` is Sanmill's pass.
const FILLERS: [&str; 18] = [
    "place to", "white", "black", "win", "wins", "lose", "loses", "draw", "resign", "resigns", "resigned",
    "player1", "player2", "give up", "moves", "result", "txt", "p",
];

pub fn split_words(run: &str) -> Vec<Word> {
    let spaced = plain(run).to_ascii_lowercase();
    let text = spaced.split(' ').filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    let (mut rest, mut words) = (text.as_str(), Vec::new());
    loop {
        rest = rest.trim_start_matches(SEPARATORS);
        if rest.is_empty() {
            return words;
        }
        if let Some(after) = FILLERS.iter().find_map(|filler| whole(rest, filler)) {
            // The mark of "Player2 win!" is no judgement of the last move.
            rest = after.trim_start_matches('!');
            continue;
        }
        let (word, after) = known_word(rest).unwrap_or_else(|| {
            let (unknown, after) = rest.split_at(rest.find([' ', ',']).unwrap_or(rest.len()));
            (Word::Unknown(unknown.to_owned()), after)
        });
        words.push(word);
        rest = after;
    }
}

pub fn not_a_move(text: &str) -> String {
    format!("{} is not a move; moves look like d6, d6xa1, d6-d5 or d6-d5xa1", quoted(text))
}

/// The point that PlayOK gives this number.
pub fn playok_point(number: usize) -> Option<Point> {
    Point::all().nth(number.checked_sub(1)?)
}

/// Reads an old Sanmill point, such as `(3,6)`, whose brackets are no variation's.
pub fn ring_point(text: &str) -> Option<(Point, &str)> {
    let (ring, rest) = number(text.strip_prefix('(')?)?;
    let (point, rest) = number(rest.strip_prefix(',')?.trim_start())?;
    let rest = rest.strip_prefix(')')?;
    ((1..=3).contains(&ring) && (1..=8).contains(&point))
        .then(|| (sanmill_point(8 * (ring - 1) + point - 1), rest))
}

fn known_word(text: &str) -> Option<(Word, &str)> {
    let mut results = RESULTS.map(|result| (result, result)).into_iter().chain(OTHER_RESULTS);
    let result = results.find_map(|(spelling, result)| Some((Word::Result(result), whole(text, spelling)?)));
    let mark =
        || GLYPHS.iter().find_map(|&(mark, glyph)| Some((Word::Glyph(glyph), text.strip_prefix(mark)?)));
    let glyph = || number(text.strip_prefix('$')?).map(|(glyph, rest)| (Word::Glyph(glyph), rest));
    result
        .or_else(mark)
        .or_else(glyph)
        .or_else(|| move_number(text))
        .or_else(|| action(text).filter(|(_, rest)| ends_word(rest) || removal(rest).is_some()))
}

fn move_number(text: &str) -> Option<(Word, &str)> {
    let (number, rest) = number(text)?;
    // A colon before a digit is in a time of day.
    let colon = || rest.strip_prefix(':').filter(|after| self::number(after).is_none());
    let after = rest.strip_prefix(['.', ')']).or_else(colon)?;
    Some((Word::MoveNumber { number, black: after.trim_start().starts_with('.') }, after))
}

fn action(text: &str) -> Option<(Word, &str)> {
    if let Some(removal) = removal(text) {
        return Some(removal);
    }
    let step = |from, to| Action::Step { from, to };
    if let Some((point, rest)) = named_point(text).or_else(|| ring_point(text)) {
        // Between ring points, a plain dash starts a removal.
        let target = match rest.trim_start().strip_prefix("->") {
            Some(after) if text.starts_with('(') => ring_point(after.trim_start()),
            _ => after_arrow(rest).and_then(named_point),
        };
        return Some(match target {
            Some((to, rest)) => (Word::Action(step(Some(point), to)), rest),
            None => (Word::Action(step(None, point)), rest),
        });
    }
    let (first, rest) = number(text)?;
    Some(match after_arrow(rest).and_then(number) {
        Some((to, rest)) => (Word::Numbered(step(Some(playok_point(first)?), playok_point(to)?)), rest),
        None => (Word::Number(first), rest),
    })
}

fn removal(text: &str) -> Option<(Word, &str)> {
    if let Some((point, rest)) = text.strip_prefix('-').and_then(ring_point) {
        return Some((Word::Action(Action::Removal(point)), rest));
    }
    let target =
        ["x", "/x", "-/x", "takes ", "take "].iter().find_map(|sign| text.strip_prefix(sign))?.trim_start();
    if let Some((point, rest)) = named_point(target) {
        return Some((Word::Action(Action::Removal(point)), rest));
    }
    let (point, rest) = number(target)?;
    Some((Word::Numbered(Action::Removal(playok_point(point)?)), rest))
}

fn after_arrow(text: &str) -> Option<&str> {
    let text = text.trim_start();
    ["->", "--", "-", "to "].iter().find_map(|arrow| text.strip_prefix(arrow)).map(str::trim_start)
}

fn named_point(text: &str) -> Option<(Point, &str)> {
    let (name, rest) = text.split_at_checked(2)?;
    Some((Point::all().find(|point| point.name() == name)?, rest))
}

/// At most four digits, which is all that a glyph may have.
fn number(text: &str) -> Option<(usize, &str)> {
    let digits = text.bytes().take(5).take_while(u8::is_ascii_digit).count();
    (1..=4).contains(&digits).then(|| text[..digits].parse().ok().map(|number| (number, &text[digits..])))?
}

fn whole<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.strip_prefix(word).filter(|rest| ends_word(rest))
}

fn ends_word(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(SEPARATORS) || rest.starts_with(['!', '?', '$', '('])
}
