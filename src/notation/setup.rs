//! Recognises the format of a position, and reads trilha's own two.

use std::fmt;
use std::str::FromStr;

use super::limits::POSITION_BYTES;
use super::text::{plain, quoted};
use super::{PendingRemoval, foreign};
use crate::error::{Error, Result};
use crate::game::{Colour, Point, Position, Rules};

/// What the text of a position can describe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setup {
    /// The start of a turn.
    Turn(Position),
    /// The middle of a turn.
    Removal(PendingRemoval),
}

impl fmt::Display for Setup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Setup::Turn(position) => position.fmt(f),
            Setup::Removal(pending) => pending.fmt(f),
        }
    }
}

impl Position {
    /// Reads `start`, a position as it is displayed, a list of points such as
    /// `W: a7 d7 g4 B: b6 c5 a1 w`, a Sanmill FEN, an MFEN or a line copied from Malom.
    ///
    /// Fails if the counts do not fit the rules, or if the text stops before a removal.
    pub fn parse(text: &str, rules: Rules) -> Result<Position> {
        match read_setup(text, rules)? {
            Setup::Turn(position) => Ok(position),
            Setup::Removal(pending) => {
                Err(Error::invalid(format!("the position is in the middle of a turn: {}", pending.owed())))
            }
        }
    }
}

/// Reads a position in any format, including one that stops before a removal.
pub fn read_setup(text: &str, rules: Rules) -> Result<Setup> {
    if text.len() > POSITION_BYTES {
        let cause = format!("{} is longer than a position's limit of {POSITION_BYTES} bytes", quoted(text));
        return Err(Error::invalid(cause));
    }
    let plain = plain(text);
    let fields = fields(&plain);
    let raw = match Format::of(&fields) {
        Some(Format::Start) => return Ok(Setup::Turn(Position::start(rules))),
        Some(Format::Board) => read_board_and_turn(&fields),
        Some(Format::PointList) => read_point_list(&fields),
        Some(Format::Fen) => foreign::read_fen(&fields),
        Some(Format::Mfen) => foreign::read_mfen(&fields),
        Some(Format::Malom) => foreign::read_malom(&fields, rules),
        None => Err(Error::invalid(format!(
            "{} is not a position; give \"start\", a board such as \"WW.B..B.......W......B.. w 0 0\", \
             points such as \"W: a7 d7 g4 B: b6 c5 a1 w\", a Sanmill FEN or an MFEN",
            quoted(text.trim())
        ))),
    };
    raw?.check(rules)
}

/// Whether the text is meant as a position, be it right or wrong.
pub(super) fn is_meant_as_position(text: &str) -> bool {
    text.len() <= POSITION_BYTES && Format::of(&fields(&plain(text))).is_some()
}

/// The fields of a position, without the wrapping of a FEN tag or an engine command.
fn fields(plain: &str) -> Vec<&str> {
    let wraps =
        |field: &&str| ["position", "fen"].iter().any(|word| is_word(field.trim_end_matches(':'), word));
    let fields = plain.split([' ', ',', ';', '"', '\'', '[', ']']);
    // A label may touch its first point, as in `W:a7`.
    let parted = fields.flat_map(|field| match field.find(':').map(|colon| field.split_at(colon + 1)) {
        Some((start, rest)) if label(start).is_some() && rest.parse::<Point>().is_ok() => [start, rest],
        _ => [field, ""],
    });
    parted.filter(|field| !field.is_empty()).skip_while(wraps).collect()
}

enum Format {
    Start,
    Board,
    PointList,
    Fen,
    Mfen,
    Malom,
}

impl Format {
    fn of(fields: &[&str]) -> Option<Format> {
        let (first, last) = (*fields.first()?, *fields.last()?);
        let mostly = |letters: &str| first.chars().filter(|&letter| letters.contains(letter)).count() >= 16;
        // "White: Ana Black: Rui" is a title, and "W: c3 B: e5" lacks only its turn.
        let lists_points = || {
            fields.iter().any(|field| field.parse::<Point>().is_ok())
                || fields.iter().any(|field| read_turn(field).is_ok())
        };
        Some(match first {
            _ if fields.len() == 1 && (is_word(first, "start") || is_word(first, "startpos")) => {
                Format::Start
            }
            _ if first.get(..5).is_some_and(|start| is_word(start, "mfen/")) => Format::Mfen,
            _ if fields.len() > 24 && last.get(..5).is_some_and(|start| is_word(start, "malom")) => {
                Format::Malom
            }
            _ if first.contains('/') && mostly("Oo0@*") => Format::Fen,
            _ if mostly("WwBb.") => Format::Board,
            _ if label(first).is_some() && lists_points() => Format::PointList,
            _ => return None,
        })
    }
}

/// A position as its text gives it, not yet compared with the rules.
pub(super) struct Unchecked {
    /// In reading order.
    pub points: [Option<Colour>; 24],
    pub turn: Colour,
    /// White's, then Black's.
    pub in_hand: [u8; 2],
    pub clock: u16,
    pub owes_removal: bool,
}

impl Unchecked {
    pub fn on_board(&self, colour: Colour) -> usize {
        self.points.iter().filter(|&&piece| piece == Some(colour)).count()
    }

    fn check(self, rules: Rules) -> Result<Setup> {
        let Unchecked { points, turn, in_hand, clock, owes_removal } = self;
        Ok(if owes_removal {
            Setup::Removal(PendingRemoval::new(rules, points, turn, in_hand)?)
        } else {
            Setup::Turn(Position::new(rules, points, turn, in_hand)?.with_clock(clock)?)
        })
    }
}

fn read_board_and_turn(fields: &[&str]) -> Result<Unchecked> {
    let (board, rest) = (fields[0], &fields[1..]);
    if board.contains('/') {
        let cause = "a board with slashes is in MFEN's order, so give the whole line, from \"MFEN/1.0\" on";
        return Err(Error::invalid(cause));
    }
    let points = read_points(&board.to_ascii_uppercase(), ['W', 'B', '.'], Point::all())?;
    if rest.len() < 3 {
        let cause = "after the board come the turn and White's and Black's pieces in hand, as in \"w 0 0\"";
        return Err(Error::invalid(cause));
    }
    with_turn_and_counts(points, rest)
}

fn read_point_list(fields: &[&str]) -> Result<Unchecked> {
    let (mut points, mut colour) = ([None; 24], None);
    for (index, &field) in fields.iter().enumerate() {
        if let Some(labelled) = label(field) {
            colour = Some(labelled);
        } else if read_turn(field).is_ok() {
            return with_turn_and_counts(points, &fields[index..]);
        } else if field != "-" {
            let point: Point = field.parse()?;
            if std::mem::replace(&mut points[point.index()], colour).is_some() {
                return Err(Error::invalid(format!("{point} is listed twice")));
            }
        }
    }
    Err(Error::invalid("the list of points does not say who is to move; end it with w or b"))
}

/// Reads `TURN [WHITE_IN_HAND BLACK_IN_HAND [CLOCK | x]]`.
fn with_turn_and_counts(points: [Option<Colour>; 24], fields: &[&str]) -> Result<Unchecked> {
    let turn = read_turn(fields[0])?;
    let counts = match &fields[1..] {
        [to, verb, rest @ ..] if is_word(to, "to") && (is_word(verb, "move") || is_word(verb, "play")) => {
            rest
        }
        all => all,
    };
    let (in_hand, last) = match *counts {
        [] => ([0, 0], "0"),
        [white, black] => (read_hands(white, black)?, "0"),
        [white, black, last] => (read_hands(white, black)?, last),
        _ => {
            return Err(Error::invalid(format!(
                "after the turn come White's and Black's pieces in hand and perhaps the clock, not {}",
                quoted(&counts.join(" "))
            )));
        }
    };
    let owes_removal = is_word(last, "x");
    let clock = if owes_removal { 0 } else { read_count(last, "the clock")? };
    Ok(Unchecked { points, turn, in_hand, clock, owes_removal })
}

/// Reads 24 letters, for White, Black and an empty point, that stand for the points in `order`.
pub(super) fn read_points(
    board: &str,
    [white, black, empty]: [char; 3],
    order: impl Iterator<Item = Point>,
) -> Result<[Option<Colour>; 24]> {
    let mut points = [None; 24];
    for (letter, point) in board.chars().zip(order) {
        points[point.index()] = match letter {
            _ if letter == white => Some(Colour::White),
            _ if letter == black => Some(Colour::Black),
            _ if letter == empty => None,
            _ => {
                let cause = format!("the board has {letter:?} on {point}, not {white}, {black} or {empty}");
                return Err(Error::invalid(cause));
            }
        };
    }
    match board.chars().count() {
        24 => Ok(points),
        count => Err(Error::invalid(format!("the board has {count} points instead of 24"))),
    }
}

pub(super) fn read_turn(field: &str) -> Result<Colour> {
    match field {
        _ if is_word(field, "w") || is_word(field, "white") => Ok(Colour::White),
        _ if is_word(field, "b") || is_word(field, "black") => Ok(Colour::Black),
        _ => Err(Error::invalid(format!("the turn is {}, not w or b", quoted(field)))),
    }
}

pub(super) fn read_hands(white: &str, black: &str) -> Result<[u8; 2]> {
    Ok([read_count(white, "White's count in hand")?, read_count(black, "Black's count in hand")?])
}

pub(super) fn read_count<T: FromStr>(field: &str, name: &str) -> Result<T> {
    field.parse().map_err(|_| {
        let fault = match field.parse::<i128>() {
            Ok(..0) => "is negative",
            Ok(_) => "is too large",
            Err(_) => "is not a whole number",
        };
        Error::invalid(format!("{name}, {}, {fault}", quoted(field)))
    })
}

/// The colour that `W:` or `Black:` names.
fn label(field: &str) -> Option<Colour> {
    read_turn(field.strip_suffix(':')?).ok()
}

pub(super) fn is_word(field: &str, word: &str) -> bool {
    field.eq_ignore_ascii_case(word)
}
