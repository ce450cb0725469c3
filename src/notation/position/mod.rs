//! Recognises the format of a position. Each format's reader gives an [`Unchecked`] position, which
//! is then compared with the rules.

mod datasets;
mod fen;
mod fields;
mod malom;
mod mfen;
mod own;
mod problem;
mod unchecked;

pub use datasets::move_after_deis_position;
pub use fen::{write_fen, write_fen_of_turn};
pub use fields::{read_colour, read_count};
pub use problem::{Field, PositionProblem};

use super::limits::POSITION_BYTES;
use super::text::{excerpt, plain};
use crate::game::{Point, Position, Rules, Turn};
use fields::{is_word, label};
use unchecked::Unchecked;

impl Position {
    /// Reads `start`, a position as it is displayed, a list of points such as
    /// `W: a7 d7 g4 B: b6 c5 a1 w`, a Sanmill FEN, an MFEN, or a line from Malom, NMM_LLM or the
    /// DEIS data set.
    ///
    /// Fails if the counts do not fit the rules, or if the text stops before a removal.
    pub fn parse(text: &str, rules: Rules) -> Result<Position, crate::notation::TextProblem> {
        Ok(read_position(text, rules)?.into_game()?.position())
    }
}

/// Reads a position in any format, including one that stops before a removal.
pub fn read_position(text: &str, rules: Rules) -> Result<Turn, PositionProblem> {
    if text.len() > POSITION_BYTES {
        return Err(PositionProblem::PositionTooLong { text: excerpt(text) });
    }
    let plain = plain(text);
    let fields = split_into_fields(&plain);
    let format = PositionFormat::of(&fields)
        .ok_or_else(|| PositionProblem::NotAPosition { text: excerpt(text.trim()) })?;
    let unchecked: Unchecked = match format {
        PositionFormat::Start => return Ok(Position::start(rules).into()),
        PositionFormat::Board if datasets::fits_nmm_llm(&fields, rules) => Err(PositionProblem::NmmLlmOrOwn),
        PositionFormat::Board => own::read_board_and_turn(&fields),
        PositionFormat::PointList => own::read_point_list(&fields),
        PositionFormat::Fen => fen::read(&fields, rules),
        PositionFormat::Mfen => mfen::read(&fields, rules),
        PositionFormat::Malom => malom::read(&fields, rules),
        PositionFormat::NmmLlm => datasets::read_nmm_llm(&fields, rules),
        PositionFormat::Deis => datasets::read_deis(&fields),
    }?;
    unchecked.check(rules)
}

/// Whether the text is meant as a position, be it right or wrong.
pub fn is_meant_as_position(text: &str) -> bool {
    text.len() <= POSITION_BYTES && PositionFormat::of(&split_into_fields(&plain(text))).is_some()
}

/// The fields of a position, without the wrapping of a FEN tag or an engine command.
fn split_into_fields(plain: &str) -> Vec<&str> {
    let is_wrapping =
        |field: &&str| ["position", "fen"].iter().any(|word| is_word(field.trim_end_matches(':'), word));
    let fields = plain.split([' ', ',', ';', '"', '\'', '[', ']']);
    // A label may touch its first point, as in `W:a7`.
    let parted = fields.flat_map(|field| match field.find(':').map(|colon| field.split_at(colon + 1)) {
        Some((start, rest)) if label(start).is_some() && rest.parse::<Point>().is_ok() => [start, rest],
        _ => [field, ""],
    });
    parted.filter(|field| !field.is_empty()).skip_while(is_wrapping).collect()
}

enum PositionFormat {
    Start,
    Board,
    PointList,
    Fen,
    Mfen,
    Malom,
    NmmLlm,
    Deis,
}

impl PositionFormat {
    /// Lenient, so that a mistyped position gets the message of its own format.
    fn of(fields: &[&str]) -> Option<PositionFormat> {
        let first = *fields.first()?;
        let last = *fields.last()?;
        let is_mostly =
            |letters: &str| first.chars().filter(|&letter| letters.contains(letter)).count() >= 16;
        let begins =
            |field: &str, word: &str| field.get(..word.len()).is_some_and(|start| is_word(start, word));
        // "White: Ana Black: Rui" is a title, and "W: c3 B: e5" lacks only its turn.
        let lists_points =
            || fields.iter().any(|field| field.parse::<Point>().is_ok() || read_colour(field).is_ok());
        let has_bars = || fields.iter().any(|field| field.contains('|'));
        Some(match first {
            _ if fields.len() == 1 && (is_word(first, "start") || is_word(first, "startpos")) => {
                PositionFormat::Start
            }
            _ if begins(first, "mfen/") => PositionFormat::Mfen,
            _ if fields.len() > 24 && begins(last, "malom") => PositionFormat::Malom,
            _ if first.contains('/') && is_mostly("Oo0@*") => PositionFormat::Fen,
            _ if is_mostly("WwBb.") && has_bars() => PositionFormat::NmmLlm,
            _ if is_mostly("WwBb.") => PositionFormat::Board,
            _ if is_mostly("MmEeOo") => PositionFormat::Deis,
            _ if label(first).is_some() && lists_points() => PositionFormat::PointList,
            _ => return None,
        })
    }
}
