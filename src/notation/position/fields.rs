//! Readers for the fields that several formats share.

use std::str::FromStr;

use super::problem::{Field, PositionProblem};
use crate::game::{Colour, Point, Rules};
use crate::notation::text::excerpt;

/// Reads 24 letters that stand for the points in `order`, as White's and Black's masks. `letters`
/// are those of White, Black and an empty point.
pub fn read_board(
    board: &str,
    letters: [char; 3],
    order: impl Iterator<Item = Point>,
) -> Result<[u32; 2], PositionProblem> {
    let mut masks = [0; 3];
    for (letter, point) in board.chars().zip(order) {
        let letter = letter.to_ascii_uppercase();
        let owner = letters.iter().position(|&known| known == letter);
        masks[owner.ok_or(PositionProblem::BadPiece { letter, point, allowed: letters })?] |=
            1 << point.index();
    }
    match board.chars().count() {
        24 => Ok([masks[0], masks[1]]),
        count => Err(PositionProblem::BoardLength { count }),
    }
}

/// A board that is written as three rings with slashes between them, without the slashes.
pub fn join_rings(board: &str) -> Result<String, PositionProblem> {
    if board.split('/').map(|ring| ring.chars().count()).ne([8, 8, 8]) {
        return Err(PositionProblem::NotThreeRings { text: excerpt(board) });
    }
    Ok(board.replace('/', ""))
}

pub fn read_colour(text: &str) -> Result<Colour, PositionProblem> {
    match text {
        _ if is_word(text, "w") || is_word(text, "white") => Ok(Colour::White),
        _ if is_word(text, "b") || is_word(text, "black") => Ok(Colour::Black),
        _ => Err(PositionProblem::BadTurn { text: excerpt(text) }),
    }
}

/// The colour that `W:` or `Black:` names.
pub fn label(text: &str) -> Option<Colour> {
    read_colour(text.strip_suffix(':')?).ok()
}

pub fn read_hands(white: &str, black: &str) -> Result<[u8; 2], PositionProblem> {
    Ok([read_count(white, Field::WhiteInHand)?, read_count(black, Field::BlackInHand)?])
}

/// The hands, from the numbers of pieces that each side has placed.
pub fn read_placed(white: &str, black: &str, rules: Rules) -> Result<[u8; 2], PositionProblem> {
    let hand = |text: &str, colour| {
        let placed = read_count(text, Field::Placed)?;
        let men = rules.men_of(colour);
        men.checked_sub(placed).ok_or(PositionProblem::TooManyPlaced { placed, men })
    };
    Ok([hand(white, Colour::White)?, hand(black, Colour::Black)?])
}

pub fn read_count<T: FromStr>(text: &str, field: Field) -> Result<T, PositionProblem> {
    text.parse().map_err(|_| match text.parse::<i128>() {
        Ok(..0) => PositionProblem::NegativeCount { field, text: excerpt(text) },
        Ok(_) => PositionProblem::CountTooLarge { field, text: excerpt(text) },
        Err(_) => PositionProblem::NotACount { field, text: excerpt(text) },
    })
}

/// One of the `allowed` letters, in lower case.
pub fn read_letter(text: &str, field: Field, allowed: &'static str) -> Result<char, PositionProblem> {
    let letter = text.parse::<char>().map(|letter| letter.to_ascii_lowercase());
    let known = letter.ok().filter(|&letter| allowed.contains(letter));
    known.ok_or_else(|| PositionProblem::BadLetter { field, text: excerpt(text), allowed })
}

pub fn is_word(text: &str, word: &str) -> bool {
    text.eq_ignore_ascii_case(word)
}
