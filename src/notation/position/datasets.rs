//! The positions of two research projects: NMM_LLM, and the DEIS data set from Bologna.

use super::fields::{read_board, read_colour, read_placed};
use super::problem::PositionProblem;
use super::unchecked::{TurnStage, Unchecked};
use crate::game::{Colour, Point, Rules, by_colour};
use crate::notation::numbering::mfen_order;

/// A DEIS position is its board and four digits.
const DEIS_LENGTH: usize = 24 + 4;

/// Reads `BOARD|TURN|WHITE_PLACED|BLACK_PLACED`.
///
/// Our own fields with bars between them look the same and mean another position, but have the turn
/// in lower case.
pub fn read_nmm_llm(fields: &[&str], rules: Rules) -> Result<Unchecked, PositionProblem> {
    let parts: Vec<&str> =
        fields.iter().flat_map(|field| field.split('|')).filter(|part| !part.is_empty()).collect();
    let [board, turn @ ("W" | "B"), white_placed, black_placed] = parts[..] else {
        return Err(PositionProblem::NotNmmLlm);
    };
    Ok(Unchecked {
        bans: Vec::new(),
        masks: read_board(board, ['W', 'B', '.'], mfen_order())?,
        turn: read_colour(turn)?,
        in_hand: read_placed(white_placed, black_placed, rules)?,
        stage: TurnStage::Clock(0),
    })
}

/// Whether fields that have no bars between them, as after a spreadsheet, give a position as NMM_LLM's.
pub fn fits_nmm_llm(fields: &[&str], rules: Rules) -> bool {
    matches!(fields, [_, "W" | "B", _, _])
        && read_nmm_llm(fields, rules).is_ok_and(|position| position.check(rules).is_ok())
}

/// Reads the board as the mover sees it, both hands and both counts on the board, the mover's
/// first. The move after a `-` is the data set's answer, and no part of the position.
pub fn read_deis(fields: &[&str]) -> Result<Unchecked, PositionProblem> {
    let [line] = fields else { return Err(PositionProblem::NotDeis) };
    let state = line.split('-').next().unwrap_or_default();
    let (board, digits) = state.split_at_checked(24).ok_or(PositionProblem::NotDeis)?;
    let counts: Option<Vec<u8>> = digits.chars().map(|digit| Some(digit.to_digit(10)? as u8)).collect();
    let Some(&[own_hand, other_hand, own_count, other_count]) = counts.as_deref() else {
        return Err(PositionProblem::NotDeis);
    };
    let turn = if own_hand > other_hand { Colour::Black } else { Colour::White };
    let position = Unchecked {
        bans: Vec::new(),
        masks: by_colour(turn, read_board(board, ['M', 'E', 'O'], Point::all())?),
        turn,
        in_hand: by_colour(turn, [own_hand, other_hand]),
        stage: TurnStage::Clock(0),
    };
    let stated = by_colour(turn, [own_count, other_count]).map(usize::from);
    let shown = position.on_board();
    if stated == shown { Ok(position) } else { Err(PositionProblem::CountsDiffer { stated, shown }) }
}

/// The text of the move, if this is a DEIS line with one.
pub fn move_after_deis_position(line: &str) -> Option<&str> {
    let (state, played) = line.trim().split_once('-')?;
    (state.len() == DEIS_LENGTH && read_deis(&[state]).is_ok()).then_some(played)
}
