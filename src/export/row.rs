//! One exported position.

use super::board_key::BoardKey;
use crate::game::{Move, Position, Rules, Table, Verdict};

const COLUMNS: [&str; 8] = ["board", "turn", "white_in_hand", "black_in_hand", "value", "dtz", "dtm", "best"];

/// The columns' names, in order.
pub fn columns(with_best: bool) -> &'static [&'static str] {
    &COLUMNS[..COLUMNS.len() - usize::from(!with_best)]
}

/// A position with White to move and the clock at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    pub board: BoardKey,
    pub table: Table,
    pub verdict: Verdict,
    /// `None` until the pipeline fills it in, and when the game is over.
    pub best: Option<Move>,
}

impl Row {
    pub fn position(&self, rules: Rules) -> Position {
        Position::in_table(rules, self.table, self.board.pieces())
    }
}
