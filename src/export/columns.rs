//! The columns of an export, and what a row has in each.

use super::row::Row;
use crate::game::{Colour, Move};

/// A row with the moves that were asked for.
#[derive(Clone)]
pub struct FullRow {
    pub row: Row,
    /// Boxed, since most exports have none, and copying rows is much of their work.
    pub moves: Option<Box<RowMoves>>,
}

/// A finished game has none.
#[derive(Clone, Default)]
pub struct RowMoves {
    pub best: Option<Move>,
    pub optimal: Vec<Move>,
}

/// Which of the optional columns an export has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct OptionalColumns {
    /// One move with the best value and distance.
    pub best: bool,
    /// Every move that keeps the value.
    pub optimal: bool,
    /// The arrangements that a folded row stands for.
    pub weight: bool,
}

impl OptionalColumns {
    pub(super) fn has_moves(self) -> bool {
        self.best || self.optimal
    }

    /// The columns in order.
    pub(super) fn list(self) -> Vec<Column> {
        use Column::*;
        let mut columns = vec![Board, Turn, WhiteInHand, BlackInHand, Value, Dtz, Dtm];
        columns.extend(self.best.then_some(Best));
        columns.extend(self.optimal.then_some(Optimal));
        columns.extend(self.weight.then_some(Weight));
        columns
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    Board,
    Turn,
    WhiteInHand,
    BlackInHand,
    Value,
    Dtz,
    Dtm,
    Best,
    Optimal,
    Weight,
}

impl Column {
    pub fn name(self) -> &'static str {
        match self {
            Column::Board => "board",
            Column::Turn => "turn",
            Column::WhiteInHand => "white_in_hand",
            Column::BlackInHand => "black_in_hand",
            Column::Value => "value",
            Column::Dtz => "dtz",
            Column::Dtm => "dtm",
            Column::Best => "best",
            Column::Optimal => "optimal",
            Column::Weight => "weight",
        }
    }

    /// The others hold text.
    #[cfg(any(feature = "parquet", feature = "sqlite"))]
    pub fn holds_numbers(self) -> bool {
        matches!(self, Column::WhiteInHand | Column::BlackInHand | Column::Dtz | Column::Dtm | Column::Weight)
    }

    #[cfg(any(feature = "parquet", feature = "sqlite"))]
    pub fn may_be_null(self) -> bool {
        matches!(self, Column::Dtz | Column::Dtm | Column::Best | Column::Optimal)
    }
}

/// What a row has in a column. No text needs quoting or escaping in any format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RowField<'a> {
    Null,
    Number(u16),
    Text(&'a [u8]),
}

impl FullRow {
    pub fn without_moves(row: Row) -> FullRow {
        FullRow { row, moves: None }
    }

    /// Text that has to be put together is left in `scratch`, so that no field allocates.
    #[inline(always)]
    pub fn field<'a>(&self, column: Column, scratch: &'a mut Vec<u8>) -> RowField<'a> {
        let row = &self.row;
        let moves = self.moves.as_deref();
        scratch.clear();
        match column {
            Column::Board => {
                scratch.extend_from_slice(&row.board.text());
                RowField::Text(scratch)
            }
            Column::Turn => RowField::Text(row.turn_letter().as_bytes()),
            Column::WhiteInHand => RowField::Number(row.in_hand(Colour::White).into()),
            Column::BlackInHand => RowField::Number(row.in_hand(Colour::Black).into()),
            Column::Value => RowField::Text(row.verdict.value.name().as_bytes()),
            Column::Dtz => row.verdict.dtz.map_or(RowField::Null, RowField::Number),
            Column::Dtm => row.verdict.dtm.map_or(RowField::Null, RowField::Number),
            Column::Best => move_list(moves.map_or(&[], |moves| moves.best.as_slice()), scratch),
            Column::Optimal => move_list(moves.map_or(&[], |moves| &moves.optimal), scratch),
            Column::Weight => RowField::Number(row.weight.into()),
        }
    }
}

/// The moves as they are displayed, between spaces, without the allocations of `Display`.
fn move_list<'a>(moves: &[Move], text: &'a mut Vec<u8>) -> RowField<'a> {
    for played in moves {
        if let Some(from) = played.from() {
            text.extend_from_slice(from.name().as_bytes());
            text.push(b'-');
        }
        text.extend_from_slice(played.to().name().as_bytes());
        for removed in played.removals() {
            text.push(b'x');
            text.extend_from_slice(removed.name().as_bytes());
        }
        text.push(b' ');
    }
    text.strip_suffix(b" ").map_or(RowField::Null, RowField::Text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_are_written_as_they_are_displayed() {
        let text = "d6 d6xa1 d6-d5 d6-d5xa1 a7xe3xd6xb2";
        let moves: Vec<Move> = text.split(' ').map(|played| played.parse().unwrap()).collect();
        assert_eq!(move_list(&moves, &mut Vec::new()), RowField::Text(text.as_bytes()));
        assert_eq!(move_list(&[], &mut Vec::new()), RowField::Null);
    }
}
