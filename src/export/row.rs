//! One exported position.

use super::board_key::BoardKey;
use crate::game::{Colour, Position, Rules, Table, Verdict, by_colour};

/// A position at clock 0, with its verdict.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub board: BoardKey,
    pub table: Table,
    /// As [`Table::usual_mover`] gives it.
    pub turn: Colour,
    pub verdict: Verdict,
    /// The arrangements in its class.
    pub weight: u8,
}

/// The image of the mover's and the opponent's points that has a row in a folded export.
pub fn position_of_row(rules: Rules, table: Table, pieces: [u32; 2]) -> Position {
    let turn = table.usual_mover(rules);
    Position::in_table(rules, table, by_colour(turn, BoardKey::least(by_colour(turn, pieces)).pieces()))
}

impl Row {
    /// The mover's points, then the opponent's.
    pub fn pieces(&self) -> [u32; 2] {
        by_colour(self.turn, self.board.pieces())
    }

    pub fn position(&self, rules: Rules) -> Position {
        Position::in_table(rules, self.table, self.pieces())
    }

    pub fn turn_letter(&self) -> &'static str {
        if self.turn == Colour::White { "w" } else { "b" }
    }

    pub fn in_hand(&self, colour: Colour) -> u8 {
        if colour == self.turn { self.table.mover_hand } else { self.table.opponent_hand }
    }
}
