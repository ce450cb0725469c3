//! The rows and columns of a block.

use super::Strip;

/// A set of a block's rows, or of its columns, a bit each.
pub type Rows = u128;

/// Some rows and some columns of a block. They stand for the tiles where the two cross.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub rows: Rows,
    pub columns: Rows,
}

impl Grid {
    pub fn is_empty(self) -> bool {
        self.rows == 0 || self.columns == 0
    }
}

/// A row for each outer orbit and a column for each inner orbit.
///
/// The columns are padded to a multiple of 8, so that a row is whole strips. Passes may leave anything
/// in the padding. Files pad the rows too, but in memory that would add a fifth to a plane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub rows: u8,
    pub columns: u8,
}

impl Shape {
    /// No class of rings has more than 76 orbits.
    pub const LARGEST: Shape = Shape { rows: 76, columns: 76 };
    pub const MOST_STRIPS: usize = Shape::LARGEST.strips_in_file();
    pub const MOST_STRIPS_IN_ROW: usize = Shape::LARGEST.strips_in_row();

    #[inline(always)]
    pub const fn strips_in_row(self) -> usize {
        (self.columns as usize).div_ceil(8)
    }

    /// The strips of a block of one bit. Its mirror may have more or fewer.
    #[inline(always)]
    pub const fn strips(self) -> usize {
        self.rows as usize * self.strips_in_row()
    }

    /// The strips of the mirror of a block of any width.
    #[inline(always)]
    pub fn strips_in_mirror(self, block: &[Strip]) -> usize {
        let width = if block.len() == self.strips() { 1 } else { block.len() / self.strips() };
        width * self.transposed().strips()
    }

    /// Files and fingerprints add empty rows, up to a multiple of 8.
    #[inline(always)]
    pub const fn strips_in_file(self) -> usize {
        (self.rows as usize).next_multiple_of(8) * self.strips_in_row()
    }

    pub const fn transposed(self) -> Shape {
        Shape { rows: self.columns, columns: self.rows }
    }

    pub const fn whole_grid(self) -> Grid {
        Grid { rows: (1 << self.rows) - 1, columns: (1 << self.columns) - 1 }
    }

    /// The index of a tile among the block's, padding included.
    #[inline(always)]
    pub const fn tile(self, row: usize, column: usize) -> usize {
        row * self.strips_in_row() * 8 + column
    }

    /// The bits of a row's last strip that are not padding.
    #[inline(always)]
    pub fn last_strip_mask(self) -> Strip {
        let last_column = usize::from(self.columns - 1) % 8;
        Strip(std::array::from_fn(|column| if column <= last_column { !0 } else { 0 }))
    }

    /// Clears the padding, for planes whose bits are counted or searched.
    pub fn clear_padding(self, strips: &mut [Strip]) {
        let kept = self.last_strip_mask();
        for row in strips.chunks_exact_mut(self.strips_in_row()) {
            let last = &mut row[row.len() - 1];
            last.0.iter_mut().zip(kept.0).for_each(|(tile, kept)| *tile &= kept);
        }
    }

    /// Clears every tile that is not in both one of the rows and one of the columns.
    pub fn keep_only(self, grid: Grid, strips: &mut [Strip]) {
        let kept: [u64; 8 * Shape::MOST_STRIPS_IN_ROW] =
            std::array::from_fn(|column| if grid.columns >> column & 1 == 1 { !0 } else { 0 });
        for (row, strips) in strips.chunks_exact_mut(self.strips_in_row()).enumerate() {
            let in_row = if grid.rows >> row & 1 == 1 { !0 } else { 0 };
            Strip::tiles_mut(strips).iter_mut().zip(kept).for_each(|(tile, kept)| *tile &= kept & in_row);
        }
    }

    /// Whether a block of any width is all 0, padding apart. Most have a bit in their first row.
    pub fn is_empty(self, strips: &[Strip]) -> bool {
        let rows_are_empty = |strips| (0..self.rows).all(|row| self.row_is_all(strips, row.into(), 0));
        strips[0].0[0] == 0 && strips.chunks(self.strips()).all(rows_are_empty)
    }

    /// Whether every tile of a row is `tile`, padding apart.
    #[inline(always)]
    pub fn row_is_all(self, strips: &[Strip], row: usize, tile: u64) -> bool {
        let tiles = &Strip::tiles(strips)[self.tile(row, 0)..][..usize::from(self.columns)];
        // Without an early exit the loop is vectorised, and a row is short.
        tiles.iter().fold(0, |differences, held| differences | (held ^ tile)) == 0
    }
}
