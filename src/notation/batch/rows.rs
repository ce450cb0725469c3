//! Finds the position in a row of a table or an object of JSON.

use serde::Deserialize;
use serde_json::Value;

use crate::game::{Rules, Turn};
use crate::notation::problem::TextProblem;
use crate::notation::record::{Notation, read_turn};
use crate::notation::text::{name_key, plain};

/// A header with one column takes the first, which no position contains.
const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];

/// The columns of a position in parts, besides the clock.
const PARTS: [&str; 4] = ["board", "turn", "white_in_hand", "black_in_hand"];

/// A row of our export or of our answers, without its header, has the value after the position.
pub fn before_value(line: &str) -> &str {
    let is_separator =
        |character: char| character == ' ' || character == '"' || SEPARATORS.contains(&character);
    let mut end = 0;
    for field in line.split_inclusive(is_separator) {
        let word = field.trim_end_matches(is_separator);
        if end > 0 && ["win", "draw", "loss"].iter().any(|value| word.eq_ignore_ascii_case(value)) {
            break;
        }
        end += field.len();
    }
    &line[..end]
}

/// A row of `export`, or an answer of `query`. Other tools may have made its numbers text or `3.0`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Object {
    #[serde(alias = "fen")]
    position: Value,
    board: Value,
    turn: Value,
    white_in_hand: Value,
    black_in_hand: Value,
    clock: Value,
    /// As text, these are played from the position. Our own answers have a list here, which is not.
    moves: Value,
}

pub fn read_object(line: &str, rules: Rules, notation: Notation) -> Result<Turn, TextProblem> {
    let object: Object =
        serde_json::from_str(line).map_err(|cause| TextProblem::BadJson { cause: cause.to_string() })?;
    let text = |field: Value| match field {
        Value::Null => None,
        Value::String(text) => Some(text),
        other => Some(without_zero_decimals(&other.to_string()).to_owned()),
    };
    let parts = [object.board, object.turn, object.white_in_hand, object.black_in_hand];
    let mut fields = match text(object.position) {
        Some(whole) => vec![whole],
        None => {
            parts.into_iter().map(text).collect::<Option<_>>().ok_or(TextProblem::ObjectWithoutPosition)?
        }
    };
    fields.extend(text(object.clock));
    read_turn(&fields.join(" "), object.moves.as_str().unwrap_or_default(), rules, notation)
}

/// Where a table's header puts the fields of a position.
#[derive(Clone, Copy, Debug)]
pub struct Columns {
    separator: char,
    position: Places,
    clock: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
enum Places {
    Whole(usize),
    /// In the order of [`PARTS`].
    Parts([usize; 4]),
}

impl Columns {
    pub fn of_header(line: &str) -> Option<Columns> {
        // Every line is asked, on one thread, so rows must fail fast.
        let lower = line.to_ascii_lowercase();
        if lower.starts_with('{') || !["board", "position", "fen"].iter().any(|name| lower.contains(name)) {
            return None;
        }
        SEPARATORS.into_iter().find_map(|separator| {
            let is_comment = |name: &str| name.starts_with(['#', '/']);
            let key = |name: &String| if is_comment(name) { String::new() } else { name_key(name) };
            let names: Vec<String> = cells(line, separator).iter().map(key).collect();
            let place = |wanted: &str| names.iter().position(|name| *name == name_key(wanted));
            let position = match PARTS.map(place) {
                [Some(board), Some(turn), Some(white), Some(black)] => {
                    Places::Parts([board, turn, white, black])
                }
                _ => Places::Whole(place("position").or(place("fen"))?),
            };
            Some(Columns { separator, position, clock: place("clock") })
        })
    }

    /// Whether a line fills all the columns of a position in parts.
    pub fn is_row(self, line: &str) -> bool {
        matches!(self.position, Places::Parts(_)) && self.position(line).is_ok()
    }

    /// The position's cells, with spaces between them.
    pub fn position(self, line: &str) -> Result<String, TextProblem> {
        let cells = cells(line, self.separator);
        let cell = |place: usize| {
            cells.get(place).filter(|cell| !cell.is_empty()).map(|cell| without_zero_decimals(cell))
        };
        let required = |place, column| cell(place).ok_or(TextProblem::EmptyCell { column });
        let mut fields: Vec<&str> = match self.position {
            Places::Whole(place) => vec![required(place, "position")?],
            Places::Parts(places) => places
                .into_iter()
                .zip(PARTS)
                .map(|(place, column)| required(place, column))
                .collect::<Result<_, _>>()?,
        };
        fields.extend(self.clock.and_then(cell));
        Ok(fields.join(" "))
    }
}

/// The cells of a row, unquoted and trimmed. A position has no quotes of its own to keep.
fn cells(line: &str, separator: char) -> Vec<String> {
    let mut is_quoted = false;
    let ends_cell = |character: char| {
        is_quoted ^= character == '"';
        character == separator && !is_quoted
    };
    // A spreadsheet marks a cell as text with ' or ="...".
    line.split(ends_cell).map(|cell| plain(cell).trim_matches([' ', '"', '\'', '=']).to_owned()).collect()
}

/// A spreadsheet may write 3 as 3.0 or 3,00.
fn without_zero_decimals(cell: &str) -> &str {
    match cell.split_once(['.', ',']) {
        Some((whole, decimals))
            if whole.parse::<u16>().is_ok() && decimals.bytes().all(|digit| digit == b'0') =>
        {
            whole
        }
        _ => cell,
    }
}
