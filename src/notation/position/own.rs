//! trilha's two forms of a position: the board in reading order, and lists of points.

use super::fields::{is_word, label, read_board, read_colour, read_count, read_hands};
use super::problem::{Field, PositionProblem};
use super::unchecked::{TurnStage, Unchecked, WrittenBan};
use crate::game::{Colour, GameProblem, Point};
use crate::notation::text::excerpt;

const BAN: &str = "ban:";

/// Reads `BOARD TURN WHITE_IN_HAND BLACK_IN_HAND [CLOCK | x...] [BAN...]`.
pub fn read_board_and_turn(fields: &[&str]) -> Result<Unchecked, PositionProblem> {
    if fields[0].contains('/') {
        return Err(PositionProblem::BoardWithSlashes);
    }
    let masks = read_board(fields[0], ['W', 'B', '.'], Point::all())?;
    if fields.len() < 4 {
        return Err(PositionProblem::NoHands);
    }
    with_turn_and_counts(masks, &fields[1..])
}

/// Reads `W: POINT... B: POINT... TURN`, and perhaps the counts. The first field is a label.
pub fn read_point_list(fields: &[&str]) -> Result<Unchecked, PositionProblem> {
    let mut masks = [0; 2];
    let mut owner = Colour::White;
    for (index, &field) in fields.iter().enumerate() {
        if let Some(labelled) = label(field) {
            owner = labelled;
        } else if read_colour(field).is_ok() {
            return with_turn_and_counts(masks, &fields[index..]);
        } else if field != "-" {
            let point: Point = field.parse().map_err(|_| GameProblem::NotAPoint { text: excerpt(field) })?;
            let bit = 1 << point.index();
            if (masks[0] | masks[1]) & bit != 0 {
                return Err(PositionProblem::PointListedTwice { point });
            }
            masks[owner as usize] |= bit;
        }
    }
    Err(PositionProblem::NoTurn)
}

/// Reads `TURN [to move] [WHITE_IN_HAND BLACK_IN_HAND [CLOCK | x...]] [BAN...]`.
fn with_turn_and_counts(masks: [u32; 2], fields: &[&str]) -> Result<Unchecked, PositionProblem> {
    let turn = read_colour(fields[0])?;
    let first_ban = fields.iter().position(|field| field.to_ascii_lowercase().starts_with(BAN));
    let (fields, bans) = fields.split_at(first_ban.unwrap_or(fields.len()));
    let counts = match &fields[1..] {
        [to, verb, rest @ ..] if is_word(to, "to") && (is_word(verb, "move") || is_word(verb, "play")) => {
            rest
        }
        all => all,
    };
    let in_hand = match *counts {
        [] => [0, 0],
        [white, black] | [white, black, _] => read_hands(white, black)?,
        _ => return Err(PositionProblem::BadCounts { text: excerpt(&counts.join(" ")) }),
    };
    let stage = match counts.get(2) {
        Some(last) if ["x", "xx", "xxx"].iter().any(|owed| is_word(last, owed)) => {
            TurnStage::RemovalsOwed(last.len() as u8)
        }
        Some(clock) => TurnStage::Clock(read_count(clock, Field::Clock)?),
        None => TurnStage::Clock(0),
    };
    let bans = bans.iter().map(|field| read_ban(field)).collect::<Result<_, _>>()?;
    Ok(Unchecked { masks, turn, in_hand, stage, bans })
}

/// Reads `ban:d6-d7`.
fn read_ban(field: &str) -> Result<WrittenBan, PositionProblem> {
    let read = || {
        let lower_case = field.to_ascii_lowercase();
        let (from, to) = lower_case.strip_prefix(BAN)?.split_once('-')?;
        Some(WrittenBan::Step { from: from.parse().ok()?, to: to.parse().ok()? })
    };
    read().ok_or_else(|| PositionProblem::NotABan { text: excerpt(field) })
}
