//! Which positions an export holds.

use super::board_key::BoardKey;
use super::moves::{self, ValueFinder};
use super::pattern::Pattern;
use super::plies::Plies;
use crate::error::Result;
use crate::game::{Depth, Position, Rules, Table, Value, Verdict};

/// The positions from games are remembered, at about 20 bytes each, so that none comes twice.
pub const MOST_PLAYED_ROWS: u64 = 100_000_000;

/// The positions to export. The default is one of each class, from every solved table.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    /// Just these tables, which must be solved.
    pub tables: Vec<Table>,
    /// The tables with at most this many pieces on the board, which must be solved. They are the
    /// sliding ones, as for a solve, unless `phase` says otherwise.
    pub pieces: Option<u8>,
    /// Just the tables of one phase.
    pub phase: Option<TablePhase>,
    /// Just the boards that fit.
    pub pattern: Option<Pattern>,
    /// Just these values; all if empty.
    pub values: Vec<Value>,
    /// Just the positions that have a DTZ in this range.
    pub dtz: Option<Plies>,
    /// Just the positions that have a DTM in this range.
    pub dtm: Option<Plies>,
    /// Just the positions in which one move keeps the value, and another does not.
    pub only_move: bool,
    /// Just the positions in which the mover would gain by passing.
    pub zugzwang: bool,
    /// Every arrangement, instead of one of each class.
    pub all_symmetries: bool,
    /// A sample of the rows that the rest selects.
    pub sample: Option<SampleRequest>,
}

/// A part of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TablePhase {
    /// Either side has pieces in hand.
    Placing,
    /// Both hands are empty.
    Sliding,
}

impl TablePhase {
    pub fn of(table: Table) -> TablePhase {
        if table.in_hand() > 0 { TablePhase::Placing } else { TablePhase::Sliding }
    }
}

/// Some rows at random, without repeats.
#[derive(Clone, Copy, Debug)]
pub struct SampleRequest {
    /// How many rows, if there are that many.
    pub rows: u64,
    /// The same seed gives the same rows.
    pub seed: u64,
    pub origin: SampleOrigin,
    /// Whether each value in each phase gets as many rows, as far as it has any.
    pub balanced: bool,
}

/// Where a sample's rows come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SampleOrigin {
    /// Every selected row is as likely.
    Uniform,
    /// Games between fallible players.
    Played,
}

impl Selection {
    /// Whether some positions of the chosen tables may be left out.
    pub(super) fn filters(&self) -> bool {
        let by_verdict = !self.values.is_empty() || self.dtz.is_some() || self.dtm.is_some();
        by_verdict || self.pattern.is_some() || self.filters_by_moves()
    }

    #[inline(always)]
    pub(super) fn accepts_board(&self, board: BoardKey) -> bool {
        self.pattern.is_none_or(|pattern| pattern.fits(board))
    }

    /// The image that stands for a class: the least of those that fit, if any does.
    #[inline(always)]
    pub(super) fn fold(&self, images: &[BoardKey; 16]) -> Option<BoardKey> {
        match self.pattern {
            None => Some(BoardKey::least_of(images)),
            Some(pattern) => images.iter().copied().filter(|&image| pattern.fits(image)).min(),
        }
    }

    /// The board of the row that stands for the first of these images, if there is one.
    pub(super) fn board_of_row(&self, images: &[BoardKey; 16]) -> Option<BoardKey> {
        if self.all_symmetries {
            self.accepts_board(images[0]).then_some(images[0])
        } else {
            self.fold(images)
        }
    }

    /// Whether a verdict is not enough to select a position, so that each takes look-ups.
    pub(super) fn filters_by_moves(&self) -> bool {
        self.only_move || self.zugzwang
    }

    /// The cheap half of the filters.
    pub(super) fn accepts_verdict(&self, verdict: Verdict) -> bool {
        self.accepts_value(verdict.value)
            && self.dtz.is_none_or(|range| range.contains(verdict.dtz))
            && self.dtm.is_none_or(|range| range.contains(verdict.dtm))
    }

    pub(super) fn accepts_value(&self, value: Value) -> bool {
        self.values.is_empty() || self.values.contains(&value)
    }

    /// The other half, for a position with this value.
    pub(super) fn accepts_moves(
        &self,
        values: &impl ValueFinder,
        position: &Position,
        value: Value,
    ) -> Result<bool> {
        Ok((!self.zugzwang || moves::is_zugzwang(values, position, value)?)
            && (!self.only_move || moves::has_only_move(values, position, value)?))
    }

    /// Whether the table is one of those asked for.
    pub(super) fn covers(&self, table: Table) -> bool {
        let phase = self.phase.or(self.pieces.map(|_| TablePhase::Sliding));
        (self.tables.is_empty() || self.tables.contains(&table))
            && self.pieces.is_none_or(|pieces| table.on_board() <= pieces)
            && phase.is_none_or(|phase| phase == TablePhase::of(table))
    }

    /// Whether the filters can apply to the table. Only where both sides may move is there a DTZ,
    /// or a position that a pass leads to.
    pub(super) fn can_apply_to(&self, rules: Rules, table: Table) -> bool {
        table.is_cyclic(rules) || (self.dtz.is_none() && !self.zugzwang)
    }

    /// The rows of these tables before any is filtered out.
    pub(super) fn population(&self, tables: &[Table]) -> u64 {
        let rows = |&table: &Table| if self.all_symmetries { table.arrangements() } else { table.classes() };
        tables.iter().map(rows).sum()
    }

    /// The depth to which a table must be solved for the filters to apply.
    pub(super) fn depth_needed(&self) -> Depth {
        match (self.dtz, self.dtm) {
            (_, Some(_)) => Depth::Dtm,
            (Some(_), None) => Depth::Dtz,
            (None, None) => Depth::None,
        }
    }
}
