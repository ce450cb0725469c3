//! The line of 38 values that Malom's Copy command writes.

use super::fields::{read_board, read_count, read_letter, read_placed};
use super::problem::{Field, PositionProblem};
use super::unchecked::{TurnStage, Unchecked};
use crate::game::{Colour, Rules};
use crate::notation::numbering::malom_order;
use crate::notation::text::excerpt;

/// There are more than 24 fields.
pub fn read(fields: &[&str], rules: Rules) -> Result<Unchecked, PositionProblem> {
    let (board, rest) = fields.split_at(24);
    let &[player, _, _, _, white_placed, black_placed, _, _, removing, _, counter, _, _, _] = rest else {
        return Err(PositionProblem::MalomLength { count: fields.len() });
    };
    let board: String = board.iter().map(|&piece| if piece == "-1" { "." } else { piece }).collect();
    // Malom's own tests put the counter below 0 to keep the limit away.
    let is_negative = counter.parse::<i64>().is_ok_and(i64::is_negative);
    let counter = if is_negative { 0 } else { read_count(counter, Field::Clock)? };
    Ok(Unchecked {
        bans: Vec::new(),
        masks: read_board(&board, ['0', '1', '.'], malom_order())?,
        turn: if read_letter(player, Field::Player, "01")? == '0' { Colour::White } else { Colour::Black },
        in_hand: read_placed(white_placed, black_placed, rules)?,
        stage: match removing.to_ascii_lowercase().as_str() {
            "true" => TurnStage::RemovalsOwed(1),
            "false" => TurnStage::Counter(counter),
            _ => return Err(PositionProblem::MalomSwitch { text: excerpt(removing) }),
        },
    })
}
