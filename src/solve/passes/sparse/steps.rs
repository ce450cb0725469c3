//! A position's slides or flights, one at a time, each as the mask of its two ends.
//!
//! These are the same whether a piece is moved or moved back.

use crate::game::board;

pub trait StepsLeft: Copy + Default {
    /// The steps of `pieces` to `empty` points.
    fn new(pieces: u32, empty: u32, spokes: u8) -> Self;

    fn is_empty(self) -> bool;

    /// Takes out the next step, of which there must be one.
    fn take(&mut self) -> u32;
}

/// A bit for each of the [`board::LINES`] that is still to be tried.
#[derive(Clone, Copy, Default)]
pub struct Slides(u64);

impl StepsLeft for Slides {
    #[inline(always)]
    fn new(pieces: u32, empty: u32, spokes: u8) -> Slides {
        Slides(board::open_lines(pieces, empty, spokes))
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    fn take(&mut self) -> u32 {
        let line = self.0.trailing_zeros() as usize;
        self.0 &= self.0.wrapping_sub(1);
        board::LINES[line % 64]
    }
}

#[derive(Clone, Copy, Default)]
pub struct Flights {
    /// The lowest of these is flying now.
    pieces: u32,
    /// Where it has yet to fly to.
    targets: u32,
    empty: u32,
}

impl StepsLeft for Flights {
    #[inline(always)]
    fn new(pieces: u32, empty: u32, _spokes: u8) -> Flights {
        Flights { pieces, targets: empty, empty }
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self.pieces == 0 || self.empty == 0
    }

    #[inline(always)]
    fn take(&mut self) -> u32 {
        let from = lowest(self.pieces);
        let to = lowest(self.targets);
        self.targets ^= to;
        if self.targets == 0 {
            self.pieces ^= from;
            self.targets = self.empty;
        }
        from | to
    }
}

#[inline(always)]
fn lowest(points: u32) -> u32 {
    points & points.wrapping_neg()
}
