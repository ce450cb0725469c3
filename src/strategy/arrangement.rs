//! The pieces as the strategy sees them, their least image, and where moves lead.

use crate::game::board::{self, ALL, LINES, SYMMETRIES, bits};
use crate::game::{Colour, Position, Rules, StepKind};

/// A strategy is for the board without diagonals.
pub const SPOKES: u8 = board::spokes(false);

/// The strategy's points and its opponent's, whoever is to move: `ours · 2^24 + theirs`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Arrangement(u64);

impl Arrangement {
    pub const BITS: u32 = 48;

    #[inline(always)]
    pub fn new(ours: u32, theirs: u32) -> Arrangement {
        Arrangement(u64::from(ours) << 24 | u64::from(theirs))
    }

    pub fn of(position: &Position, us: Colour) -> Arrangement {
        Arrangement::new(position.pieces_of(us), position.pieces_of(!us))
    }

    /// The arrangement in the lowest [`BITS`](Self::BITS) of a word.
    #[inline(always)]
    pub fn unpacked(word: u64) -> Arrangement {
        Arrangement(word % (1 << Arrangement::BITS))
    }

    #[inline(always)]
    pub fn number(self) -> u64 {
        self.0
    }

    #[inline(always)]
    pub fn ours(self) -> u32 {
        (self.0 >> 24) as u32
    }

    #[inline(always)]
    pub fn theirs(self) -> u32 {
        self.0 as u32 & ALL
    }

    pub fn transformed(self, symmetry: usize) -> Arrangement {
        Arrangement::new(board::transform(symmetry, self.ours()), board::transform(symmetry, self.theirs()))
    }

    /// The first symmetry that gives the [`least`](Self::least) image.
    pub fn symmetry_to_least(self) -> usize {
        (0..SYMMETRIES).min_by_key(|&symmetry| self.transformed(symmetry)).unwrap_or_default()
    }

    /// The least of the 16 images. Each of the six bytes is a ring, so all six turn at once.
    #[inline(always)]
    pub fn least(self) -> Arrangement {
        let mut least = self.0;
        for start in [self.0, reflected(self.0)] {
            let mut image = start;
            for _ in 0..4 {
                least = least.min(image).min(with_rings_exchanged(image));
                image = rotated(image, 2);
            }
        }
        Arrangement(least)
    }

    /// Visits the arrangement after each of our moves.
    #[inline(always)]
    pub fn after_our_moves(self, step: StepKind, mut visit: impl FnMut(Arrangement)) {
        for_each_move(
            [self.ours(), self.theirs()],
            step,
            #[inline(always)]
            |ours, theirs| visit(Arrangement::new(ours, theirs)),
        );
    }

    /// Visits the arrangement after each of the opponent's moves.
    #[inline(always)]
    pub fn after_their_moves(self, step: StepKind, mut visit: impl FnMut(Arrangement)) {
        for_each_move(
            [self.theirs(), self.ours()],
            step,
            #[inline(always)]
            |theirs, ours| visit(Arrangement::new(ours, theirs)),
        );
    }
}

/// Copies a ring's pattern to all six.
const EACH_RING: u64 = 0x0101_0101_0101;

/// Moves every point some steps clockwise.
#[inline(always)]
fn rotated(rings: u64, steps: u32) -> u64 {
    let wrapped = ((1 << steps) - 1) * EACH_RING;
    (rings << steps) & (0xff * EACH_RING - wrapped) | (rings >> (8 - steps)) & wrapped
}

/// Takes point `k` to `8 - k`: reverses each byte, which takes it to `7 - k`, and goes a step on.
#[inline(always)]
fn reflected(rings: u64) -> u64 {
    rotated(rings.reverse_bits().swap_bytes(), 1)
}

#[inline(always)]
fn with_rings_exchanged(rings: u64) -> u64 {
    const OUTER: u64 = 0xff00_00ff;
    (rings & OUTER) << 16 | rings & OUTER << 8 | rings >> 16 & OUTER
}

/// Visits the mover's and the opponent's points after each move. This is `Position::moves` without
/// the naming of points, which a walk through a billion positions has no time for.
#[inline(always)]
fn for_each_move([mover, opponent]: [u32; 2], step: StepKind, mut visit: impl FnMut(u32, u32)) {
    let empty = ALL & !(mover | opponent);
    match step {
        StepKind::Place => {
            for to in bits(empty) {
                finish_step(mover | 1 << to, opponent, empty, &mut visit);
            }
        }
        StepKind::Slide => {
            for line in bits(board::open_lines(mover, empty, SPOKES)) {
                finish_step(mover ^ LINES[line], opponent, empty, &mut visit);
            }
        }
        StepKind::Fly => {
            for from in bits(mover) {
                for to in bits(empty) {
                    finish_step(mover ^ 1 << from | 1 << to, opponent, empty, &mut visit);
                }
            }
        }
    }
}

/// Visits a step with each removal that it earns, or else as it is.
#[inline(always)]
fn finish_step(moved: u32, opponent: u32, was_empty: u32, visit: &mut impl FnMut(u32, u32)) {
    let closes_mill = board::in_mills(moved, SPOKES) & was_empty != 0;
    if closes_mill && opponent != 0 {
        for removed in bits(Rules::CLASSIC.removable(opponent)) {
            visit(moved, opponent ^ 1 << removed);
        }
    } else {
        visit(moved, opponent);
    }
}
