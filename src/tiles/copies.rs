//! The several bits that hold one position, where a ring is symmetric.
//!
//! If an orientation `s` leaves the outer ring `o` as it is, then `g·o` and `g·s·o` are the same, so
//! bytes `g` and `g·s` of a tile hold the same positions. The inner ring does the same to bits. If
//! `s` leaves the middle ring as it is, the whole board may be oriented by it, so `(g, h)` and
//! `(s·g, s·h)` are the same. Passes keep all these *copies* equal. Files, counts and lists use only
//! the lowest, the *first copy*.

use std::sync::LazyLock;

use super::orientations::{EACH_BYTE, PRODUCT, bytes_where, transpose};
use super::rings::Class;
use super::{Orbit, Rings, Strip};
use crate::game::board::bits;

/// The three orbits that a tile stands for.
#[derive(Clone, Copy)]
pub struct TileOrbits<'a> {
    pub middle: &'a Orbit,
    pub outer: &'a Orbit,
    pub inner: &'a Orbit,
}

impl TileOrbits<'_> {
    /// All the bits of the tile that hold the same position as `bit`.
    #[inline(always)]
    pub fn copies(self, bit: usize) -> u64 {
        self.kinds().copies(bit)
    }

    /// The first copy of each position in the tile.
    #[inline(always)]
    pub fn first_copies(self) -> u64 {
        FIRST_COPIES[self.kinds().number()].usual
    }

    /// The same for a tile whose outer and inner orbit are one, so that exchanging the two rings
    /// leads back into it: `(g, h)` and `(h, g)` are copies too.
    #[inline(always)]
    pub fn first_copies_on_diagonal(self) -> u64 {
        FIRST_COPIES[self.kinds().number()].on_diagonal
    }

    #[inline(always)]
    fn kinds(self) -> Kinds {
        Kinds {
            middle: usize::from(self.middle.stabiliser_kind),
            outer: usize::from(self.outer.stabiliser_kind),
            inner: usize::from(self.inner.stabiliser_kind),
        }
    }
}

/// For each kind of outer ring, a row of [`TileOrbits::first_copies`] with its padding clear.
#[inline(always)]
pub fn rows_of_first_copies(middle: &Orbit, inner_class: u8) -> &'static [Strip] {
    &FIRST_ROWS[usize::from(middle.stabiliser_kind)][usize::from(inner_class)]
}

/// The square's group has ten subgroups, and so a ring at most ten kinds of stabiliser.
const KINDS: usize = 10;

/// The kinds of stabiliser of a tile's rings, which are all that its copies depend on.
#[derive(Clone, Copy)]
struct Kinds {
    middle: usize,
    outer: usize,
    inner: usize,
}

impl Kinds {
    #[inline(always)]
    fn number(self) -> usize {
        (self.middle * KINDS + self.outer) * KINDS + self.inner
    }

    fn numbered(number: usize) -> Kinds {
        Kinds { middle: number / (KINDS * KINDS), outer: number / KINDS % KINDS, inner: number % KINDS }
    }

    #[inline(always)]
    fn copies(self, bit: usize) -> u64 {
        let stabilisers = &*STABILISERS;
        let outer = &stabilisers[self.outer];
        let inner = &stabilisers[self.inner];
        let mut copies = 0;
        for s in bits(stabilisers[self.middle].orientations) {
            let g = PRODUCT[s % 8][bit / 8 % 8];
            let h = PRODUCT[s % 8][bit % 8];
            copies |= outer.same_bytes[usize::from(g % 8)] & inner.same_bits[usize::from(h % 8)];
        }
        copies
    }
}

/// The orientations that leave a state as it is.
struct Stabiliser {
    orientations: u8,
    /// For each `g`, the orientations `g·s` that give the same state, as whole bytes of a tile.
    same_bytes: [u64; 8],
    /// The same as a bit in every byte.
    same_bits: [u64; 8],
}

impl Stabiliser {
    fn new(orientations: u8) -> Stabiliser {
        let same_as = |g: usize| bits(orientations).map(|s| 1u64 << PRODUCT[g][s]).sum::<u64>();
        Stabiliser {
            orientations,
            same_bytes: std::array::from_fn(|g| bytes_where(|other| same_as(g) >> other & 1 == 1)),
            same_bits: std::array::from_fn(|g| same_as(g) * EACH_BYTE),
        }
    }
}

struct FirstCopies {
    usual: u64,
    on_diagonal: u64,
}

/// By kind. A kind that no ring has stands for no symmetry.
static STABILISERS: LazyLock<[Stabiliser; KINDS]> = LazyLock::new(|| {
    std::array::from_fn(|kind| Stabiliser::new(Rings::get().stabilisers.get(kind).copied().unwrap_or(1)))
});

/// By [`Kinds::number`].
static FIRST_COPIES: LazyLock<Vec<FirstCopies>> = LazyLock::new(|| {
    let of = |kinds: Kinds| {
        let mut first = FirstCopies { usual: 0, on_diagonal: 0 };
        for copies in (0..64).map(|bit| kinds.copies(bit)) {
            first.usual |= 1 << copies.trailing_zeros();
            first.on_diagonal |= 1 << (copies | transpose(copies)).trailing_zeros();
        }
        first
    };
    (0..KINDS.pow(3)).map(Kinds::numbered).map(of).collect()
});

/// By the kind of the middle ring, and then by the inner class.
static FIRST_ROWS: LazyLock<Vec<Vec<Vec<Strip>>>> = LazyLock::new(|| {
    let rings = Rings::get();
    let rows = |middle: usize, class: &Class| {
        let stride = usize::from(class.size).div_ceil(8);
        let mut strips = vec![Strip::EMPTY; KINDS * stride];
        for (outer, row) in strips.chunks_exact_mut(stride).enumerate() {
            for (tile, orbit) in Strip::tiles_mut(row).iter_mut().zip(&rings.orbits[class.orbits()]) {
                let inner = usize::from(orbit.stabiliser_kind);
                *tile = FIRST_COPIES[Kinds { middle, outer, inner }.number()].usual;
            }
        }
        strips
    };
    (0..KINDS).map(|middle| rings.classes.iter().map(|class| rows(middle, class)).collect()).collect()
});
