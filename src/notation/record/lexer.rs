//! Splits a run of move text, free of comments and tags, into its words, in every notation at once.
//!
//! Each reader here takes text in lower case with single spaces. It gives what it finds at the
//! start, with the rest of the text.

use super::written::Written;
use crate::game::{Action, Colour, Move, Point};
use crate::notation::numbering::{openspiel_point, playok_point, sanmill_order};
use crate::notation::pgn::RESULTS;
use crate::notation::position::read_colour;
use crate::notation::text::plain;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Word {
    /// An action whose points are beyond doubt, as in `a1-a4`, `(3,6)->(3,7)` or `Point 10`.
    Named(Written),
    /// An action in PlayOK's numbers, as in `22-10` or `x23`.
    Numbered(Written),
    /// A number alone: a placement on PlayOK, an action in OpenSpiel, or a move number without its dot.
    Number(usize),
    /// `12.`, or `12...` before Black's turn.
    MoveNumber {
        number: usize,
        black: bool,
    },
    /// `White` or `Black`, just before a move.
    Mover(Colour),
    Pass,
    /// A numeric annotation glyph, from `$14` or `?!`.
    Glyph(usize),
    Result(&'static str),
    Unknown(String),
}

/// What stands at the start of a text, and the rest of it.
type Lexed<'a, T> = Option<(T, &'a str)>;

/// Other spellings of a result, each with the usual one.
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

/// What sites and programs put between the moves.
const FILLERS: [&str; 18] = [
    "place to", "white", "black", "win", "wins", "lose", "loses", "draw", "resign", "resigns", "resigned",
    "player1", "player2", "give up", "moves", "history", "result", "txt",
];

const CODINGAME_VERBS: [&str; 4] = ["place;", "place&take;", "move;", "move&take;"];

impl Word {
    pub fn is_named(&self) -> bool {
        matches!(self, Word::Named(_))
    }

    /// Whether it is a word of some language, rather than a mistyped move such as `dd6`.
    pub fn is_language(&self) -> bool {
        let Word::Unknown(word) = self else { return false };
        let runs_of_letters = word.split(|letter: char| !letter.is_alphabetic());
        let longest = runs_of_letters.map(|run| run.chars().count()).max();
        longest >= Some(if word.contains(|digit: char| digit.is_ascii_digit()) { 3 } else { 2 })
    }
}

pub fn split_words(run: &str) -> Vec<Word> {
    let lower = plain(run).to_ascii_lowercase();
    let text = lower.split(' ').filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ");
    let mut rest = text.as_str();
    let mut words = Vec::new();
    loop {
        rest = rest.trim_start_matches(SEPARATORS);
        if rest.is_empty() {
            return words;
        }
        if let Some(after) = FILLERS.iter().find_map(|filler| after_word(rest, filler)) {
            words.extend(mover(rest).map(Word::Mover));
            // The mark of "Player2 win!" is no judgement of the last move.
            rest = after.trim_start_matches('!');
            continue;
        }
        let (word, after) = known_word(rest).unwrap_or_else(|| unknown_word(rest));
        words.push(word);
        rest = after;
    }
}

/// The usual spelling of a result.
pub fn read_result(text: &str) -> Option<&'static str> {
    result(&plain(text)).map(|(result, _)| result)
}

/// Whether a line in lower case has one of CodinGame's moves, whose semicolons start no comment.
pub fn has_codingame_move(line: &str) -> bool {
    let mut starts = CODINGAME_VERBS.iter().flat_map(|verb| line.match_indices(verb));
    starts.any(|(start, verb)| named_point(&line[start + verb.len()..]).is_some())
}

/// An old Sanmill point, such as `(3,6)`, whose brackets are no variation's.
pub fn ring_point(text: &str) -> Lexed<'_, Point> {
    let (ring, rest) = number(text.strip_prefix('(')?)?;
    let (place, rest) = number(rest.strip_prefix(',')?.trim_start())?;
    if !(1..=3).contains(&ring) || !(1..=8).contains(&place) {
        return None;
    }
    Some((sanmill_order().nth(8 * (ring - 1) + place - 1)?, rest.strip_prefix(')')?))
}

fn known_word(text: &str) -> Lexed<'_, Word> {
    let is_complete = |(_, rest): &(Word, &str)| ends_word(rest) || removal(rest).is_some();
    let action = || removal(text).or_else(|| named_step(text)).or_else(|| numbered_step(text));
    result(text)
        .map(|(result, rest)| (Word::Result(result), rest))
        .or_else(|| glyph(text))
        .or_else(|| move_number(text))
        .or_else(|| action().filter(is_complete))
        .or_else(|| {
            run_together(text).or_else(|| openspiel(text)).or_else(|| codingame(text)).filter(is_complete)
        })
        .or_else(|| Some((Word::Pass, after_word(text, "p")?)))
}

fn mover(text: &str) -> Option<Colour> {
    let (name, rest) = text.split_once(' ')?;
    let colour = read_colour(name.trim_end_matches(':')).ok()?;
    named_step(rest).map(|_| colour)
}

fn unknown_word(text: &str) -> (Word, &str) {
    let (unknown, rest) = text.split_at(text.find([' ', ',']).unwrap_or(text.len()));
    (Word::Unknown(unknown.to_owned()), rest)
}

fn result(text: &str) -> Lexed<'_, &'static str> {
    let mut spellings = RESULTS.map(|result| (result, result)).into_iter().chain(OTHER_RESULTS);
    spellings.find_map(|(spelling, result)| Some((result, after_word(text, spelling)?)))
}

fn glyph(text: &str) -> Lexed<'_, Word> {
    let marked = GLYPHS.iter().find_map(|&(mark, glyph)| Some((glyph, text.strip_prefix(mark)?)));
    let (glyph, rest) = marked.or_else(|| number(text.strip_prefix('$')?))?;
    Some((Word::Glyph(glyph), rest))
}

fn move_number(text: &str) -> Lexed<'_, Word> {
    let (number, rest) = number(text)?;
    // A colon before a digit is in a time of day.
    let colon = || rest.strip_prefix(':').filter(|after| self::number(after).is_none());
    let after = rest.strip_prefix(['.', ')']).or_else(colon)?;
    Some((Word::MoveNumber { number, black: after.trim_start().starts_with('.') }, after))
}

/// `c3`, `a1-a4`, `a1 -> a4` or `(3,6)->(3,7)`.
fn named_step(text: &str) -> Lexed<'_, Word> {
    let (point, rest) = named_point(text).or_else(|| ring_point(text))?;
    // Between ring points, a plain dash starts a removal.
    let target = match rest.trim_start().strip_prefix("->") {
        Some(after) if text.starts_with('(') => ring_point(after.trim_start()),
        _ => after_arrow(rest).and_then(named_point),
    };
    Some(match target {
        Some((to, rest)) => (Word::Named(Written::step(Some(point), to)), rest),
        None => (Word::Named(Written::step(None, point)), rest),
    })
}

/// `16` or `22-10`.
fn numbered_step(text: &str) -> Lexed<'_, Word> {
    let (first, rest) = number(text)?;
    Some(match after_arrow(rest).and_then(number) {
        Some((to, rest)) => {
            (Word::Numbered(Written::step(Some(playok_point(first)?), playok_point(to)?)), rest)
        }
        None => (Word::Number(first), rest),
    })
}

/// `xd1`, `take d1`, `-(3,5)` or `x23`.
fn removal(text: &str) -> Lexed<'_, Word> {
    if let Some((point, rest)) = text.strip_prefix('-').and_then(ring_point) {
        return Some((Word::Named(Written::removal(point)), rest));
    }
    let target = after_any(text, &["x", "/x", "-/x", "takes ", "take "])?.trim_start();
    if let Some((point, rest)) = named_point(target) {
        return Some((Word::Named(Written::removal(point)), rest));
    }
    let (point, rest) = number(target)?;
    Some((Word::Numbered(Written::removal(playok_point(point)?)), rest))
}

/// The DEIS data set's `f6d2` or `d1g1d3`.
fn run_together(text: &str) -> Lexed<'_, Word> {
    let (first, rest) = named_point(text)?;
    let (second, rest) = named_point(rest)?;
    Some(match named_point(rest) {
        Some((removed, rest)) => (whole_move(Some(first), second, Some(removed)), rest),
        None => (Word::Named(Written::Pair(first, second)), rest),
    })
}

/// OpenSpiel's `Point 21` and `Move 9 -> 21`, or Kaggle's `Place at point 4` and
/// `Move point 3 -> point 10`.
fn openspiel(text: &str) -> Lexed<'_, Word> {
    fn point(text: &str) -> Lexed<'_, Point> {
        let (number, rest) = number(text.strip_prefix("point ").unwrap_or(text))?;
        Some((openspiel_point(number)?, rest))
    }
    if let Some(after) = after_any(text, &["point ", "place at point "]) {
        let (point, rest) = point(after)?;
        return Some((Word::Named(Written::Point(point)), rest));
    }
    let (from, rest) = point(text.strip_prefix("move ")?)?;
    let (to, rest) = point(rest.trim_start().strip_prefix("->")?.trim_start())?;
    Some((Word::Named(Written::step(Some(from), to)), rest))
}

/// `PLACE;A1`, `PLACE&TAKE;A1;D1`, `MOVE;A1;D1` or `MOVE&TAKE;A1;D1;D2`.
fn codingame(text: &str) -> Lexed<'_, Word> {
    let (verb, mut rest) = text.split_at(text.find(|letter: char| !letter.is_alphabetic() && letter != '&')?);
    let mut points = Vec::new();
    while let Some((point, after)) = rest.strip_prefix(';').and_then(named_point) {
        points.push(point);
        rest = after;
    }
    let word = match (verb, &points[..]) {
        ("place", &[to]) => whole_move(None, to, None),
        ("place&take", &[to, removed]) => whole_move(None, to, Some(removed)),
        ("move", &[from, to]) => whole_move(Some(from), to, None),
        ("move&take", &[from, to, removed]) => whole_move(Some(from), to, Some(removed)),
        _ => return None,
    };
    Some((word, rest))
}

fn whole_move(from: Option<Point>, to: Point, removes: Option<Point>) -> Word {
    let step = Move::step(from, to);
    Word::Named(Written::Action(Action::Move(removes.map_or(step, |removed| step.removing(removed)))))
}

fn after_arrow(text: &str) -> Option<&str> {
    after_any(text.trim_start(), &["->", "--", "-", "to "]).map(str::trim_start)
}

fn after_any<'a>(text: &'a str, starts: &[&str]) -> Option<&'a str> {
    starts.iter().find_map(|start| text.strip_prefix(start))
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.strip_prefix(word).filter(|rest| ends_word(rest))
}

fn ends_word(rest: &str) -> bool {
    rest.is_empty() || rest.starts_with(SEPARATORS) || rest.starts_with(['!', '?', '$', '('])
}

fn named_point(text: &str) -> Lexed<'_, Point> {
    let (name, rest) = text.split_at_checked(2)?;
    Some((Point::all().find(|point| point.name() == name)?, rest))
}

/// At most four digits, which is all that a glyph may have.
fn number(text: &str) -> Lexed<'_, usize> {
    let digits = text.bytes().take(5).take_while(u8::is_ascii_digit).count();
    let (number, rest) = text.split_at(digits);
    Some((number.parse().ok().filter(|_| digits <= 4)?, rest))
}
