//! The rows of NumPy arrays, as positions.
//!
//! The arrays arrive as `bytes`. That costs a copy, but no other thread can change them while
//! Python's lock is released, and there is no stride or alignment to get wrong.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use trilha::{Colour, GameProblem, Move, PendingRemoval, Point, Position, Rules};

use crate::actions::step_of;

/// The arrays of a batch. Python has checked their shapes.
#[derive(FromPyObject)]
pub struct Rows {
    /// 24 signed bytes a row: 1 for the mover, -1 for the opponent and 0 for an empty point.
    boards: PyBackedBytes,
    /// 2 bytes a row, the mover's first.
    hands: PyBackedBytes,
    /// A `u16` a row, in the machine's byte order.
    clocks: PyBackedBytes,
    /// A byte a row: the number of removals that are owed.
    removing: PyBackedBytes,
    /// Two `i16` a row: the action of the mover's banned step and of the opponent's, or -1.
    bans: Option<PyBackedBytes>,
}

/// What a row stands for.
pub enum Row {
    Turn(Position),
    Removal(PendingRemoval),
}

/// A row's pieces. Each pair has the mover's first.
#[derive(Clone, Copy)]
struct Pieces {
    masks: [u32; 2],
    hands: [u8; 2],
}

impl Rows {
    pub fn len(&self) -> usize {
        self.removing.len()
    }

    #[inline]
    pub fn read(&self, index: usize, rules: Rules) -> Result<Row, GameProblem> {
        let masks = masks_of(&self.boards.as_chunks().0[index])?;
        let pieces = Pieces { masks, hands: self.hands.as_chunks().0[index] };
        if let owed @ 1.. = self.removing[index] {
            // The removal resets the clock, whatever it was.
            let pending = pieces.coloured(rules, PendingRemoval::from_masks)?.with_owed(owed)?;
            return self.with_bans(index, masks, pending, PendingRemoval::with_ban).map(Row::Removal);
        }
        let mut position = pieces.coloured(rules, Position::from_masks)?;
        if self.bans.is_some() {
            position = self.with_bans(index, masks, position, Position::with_ban)?;
        }
        match u16::from_ne_bytes(self.clocks.as_chunks().0[index]) {
            0 => Ok(Row::Turn(position)),
            clock => position.with_clock(clock).map(Row::Turn),
        }
    }

    /// Adds a row's bans. Each must be on a piece of the side in whose column it stands.
    fn with_bans<T>(
        &self,
        index: usize,
        masks: [u32; 2],
        mut board: T,
        with_ban: impl Fn(T, Point, Point) -> Result<T, GameProblem>,
    ) -> Result<T, GameProblem> {
        let Some(bans) = &self.bans else { return Ok(board) };
        for (&action, own) in bans.as_chunks().0[2 * index..].iter().zip(masks) {
            let Some((from, to)) = step_of(i16::from_ne_bytes(action)) else { continue };
            if own >> from.index() & 1 == 0 {
                return Err(GameProblem::VoidBan { step: Move::step(Some(from), to) });
            }
            board = with_ban(board, from, to)?;
        }
        Ok(board)
    }
}

impl Pieces {
    /// A row does not say who the mover is, and no value depends on that. It is White, unless the
    /// game is at odds and the counts fit only Black.
    #[inline]
    fn coloured<T>(
        self,
        rules: Rules,
        make: impl Fn(Rules, [u32; 2], Colour, [u8; 2]) -> Result<T, GameProblem>,
    ) -> Result<T, GameProblem> {
        make(rules, self.masks, Colour::White, self.hands).or_else(|as_white| {
            let Pieces { masks: [mover, opponent], hands: [mover_hand, opponent_hand] } = self;
            let as_black = make(rules, [opponent, mover], Colour::Black, [opponent_hand, mover_hand]);
            as_black.map_err(|_| as_white)
        })
    }
}

/// The mover's points and the opponent's.
#[inline]
fn masks_of(board: &[u8; 24]) -> Result<[u32; 2], GameProblem> {
    // Without branches, which would go wrong at every other point.
    let mask_of = |cell: i8| -> u32 {
        board.iter().enumerate().map(|(point, &found)| u32::from(found as i8 == cell) << point).sum()
    };
    let mover = mask_of(1);
    let opponent = mask_of(-1);
    let first_unknown = (mover | opponent | mask_of(0)).trailing_ones() as usize;
    match board.get(first_unknown) {
        None => Ok([mover, opponent]),
        Some(&cell) => Err(GameProblem::BadCell { point: first_unknown, cell: cell as i8 }),
    }
}
