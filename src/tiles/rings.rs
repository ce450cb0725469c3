//! The 6561 states of one ring, as 954 orbits under the orientations, in 45 classes by piece counts.
//!
//! A state is the mover's and the opponent's points on the ring. The numbering of orbits and classes
//! is part of the file format.

use std::ops::Range;
use std::sync::LazyLock;

use super::{Rows, Sides};
use crate::game::board::orient_ring;

/// The orbits with the same piece counts, which are numbered consecutively.
#[derive(Clone, Copy, Debug, Default)]
pub struct Class {
    pub counts: Sides<u8>,
    /// The number of its first orbit.
    pub first: u16,
    pub size: u8,
    /// The class with the counts exchanged.
    pub recoloured: u8,
    /// The classes in which one side has a piece more, or fewer.
    pub with_one_more: Sides<Option<u8>>,
    pub with_one_fewer: Sides<Option<u8>>,
}

impl Class {
    pub fn orbits(&self) -> Range<usize> {
        usize::from(self.first)..usize::from(self.first) + usize::from(self.size)
    }
}

/// The states that the orientations make of one state.
#[derive(Clone, Copy, Debug)]
pub struct Orbit {
    /// The representative.
    pub state: Sides<u8>,
    /// The number of states in the orbit: 8, unless the representative is symmetric.
    pub states: u8,
    /// The orientations that leave the representative as it is, a bit each.
    pub stabiliser: u8,
    /// The place of that set in [`Rings::stabilisers`]; 0 for a state with no symmetry.
    pub(super) stabiliser_kind: u8,
    /// The representative with the colours exchanged.
    pub recoloured: Oriented,
}

/// A ring's state, as an orientation of its orbit's representative. They are ordered by class.
///
/// ```text
/// bits 26..32   19..26           16..19        10..14            0..10
///      class    index in class   orientation   strips in a row   orbit
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Oriented(u32);

impl Oriented {
    fn new(class: u8, class_size: u8, index: u8, orientation: u8, orbit: u16) -> Oriented {
        let place = u32::from(class) << 26 | u32::from(index) << 19;
        let strips = u32::from(class_size.div_ceil(8)) << 10;
        Oriented(place | u32::from(orientation) << 16 | strips | u32::from(orbit))
    }

    /// As `min`, which for a derived order is not always vectorised.
    #[inline(always)]
    pub fn lesser(self, other: Oriented) -> Oriented {
        Oriented(self.0.min(other.0))
    }

    #[inline(always)]
    pub fn greater(self, other: Oriented) -> Oriented {
        Oriented(self.0.max(other.0))
    }

    /// The tiles of a row whose columns are this ring's class, padding included.
    #[inline(always)]
    pub fn tiles_in_row(self) -> u32 {
        8 * (self.0 >> 10 & 15)
    }

    #[inline(always)]
    pub fn class(self) -> u8 {
        (self.0 >> 26) as u8
    }

    /// The orbit's place in its class, which is its row or its column in a block.
    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 >> 19) as usize % 128
    }

    #[inline(always)]
    pub fn orientation(self) -> usize {
        (self.0 >> 16) as usize % 8
    }

    #[inline(always)]
    pub fn orbit(self) -> u16 {
        self.0 as u16 % 1024
    }
}

pub struct Rings {
    pub classes: Vec<Class>,
    pub orbits: Vec<Orbit>,
    /// The few different [`Orbit::stabiliser`]s.
    pub(super) stabilisers: Vec<u8>,
    /// By orientation and points, which is faster to look up than to compute.
    oriented_points: [[u8; 256]; 8],
    /// By the mover's and the opponent's count.
    class_by_counts: [[u8; 9]; 9],
    /// By [`state_number`].
    by_state: [Oriented; STATE_NUMBERS],
}

/// The power of two above 6561. A remainder by it shows the compiler that no bounds check is needed.
const STATE_NUMBERS: usize = 8192;

/// A set of points read as a number in base 3.
const TERNARY: [u16; 256] = {
    let mut values = [0; 256];
    let mut points = 1;
    while points < 256 {
        values[points] = 3 * values[points / 2] + (points % 2) as u16;
        points += 1;
    }
    values
};

/// The state in base 3: a digit is 1 for the mover, and 2 for the opponent.
#[inline(always)]
fn state_number(state: Sides<u8>) -> usize {
    let digits = state.map(|points| usize::from(TERNARY[usize::from(points)]));
    (digits.mover + 2 * digits.opponent) % STATE_NUMBERS
}

static RINGS: LazyLock<Rings> = LazyLock::new(Rings::new);

impl Rings {
    #[inline]
    pub fn get() -> &'static Rings {
        &RINGS
    }

    /// The class with these counts, if so many pieces fit on a ring.
    pub fn class_of(&self, counts: Sides<i32>) -> Option<u8> {
        let Sides { mover, opponent } = counts;
        let fits = mover >= 0 && opponent >= 0 && mover + opponent <= 8;
        fits.then(|| self.class_by_counts[mover as usize][opponent as usize])
    }

    #[inline(always)]
    pub fn class(&self, class: u8) -> &Class {
        &self.classes[usize::from(class)]
    }

    #[inline(always)]
    pub fn orbit(&self, orbit: u16) -> &Orbit {
        &self.orbits[usize::from(orbit)]
    }

    #[inline(always)]
    pub fn orbits_of(&self, class: u8) -> &[Orbit] {
        &self.orbits[self.class(class).orbits()]
    }

    #[inline(always)]
    pub fn classify(&self, state: Sides<u8>) -> Oriented {
        self.by_state[state_number(state)]
    }

    #[inline(always)]
    pub fn orient(&self, orientation: usize, points: u8) -> u8 {
        self.oriented_points[orientation % 8][usize::from(points)]
    }

    /// Where some orbits of a class go when the colours are exchanged.
    pub fn recoloured_rows(&self, class: u8, rows: Rows) -> Rows {
        let orbits = self.orbits_of(class);
        let keeps_its_order = self.class(class).recoloured != class;
        if keeps_its_order || rows.count_ones() as usize == orbits.len() {
            return rows;
        }
        orbits.iter().enumerate().map(|(row, orbit)| (rows >> row & 1) << orbit.recoloured.index()).sum()
    }

    fn new() -> Rings {
        let oriented = |orientation| std::array::from_fn(|points| orient_ring(orientation, points as u8));
        let mut rings = Rings {
            classes: Vec::new(),
            orbits: Vec::new(),
            stabilisers: vec![1],
            oriented_points: std::array::from_fn(oriented),
            class_by_counts: [[0; 9]; 9],
            by_state: [Oriented::default(); STATE_NUMBERS],
        };
        for representatives in rings.representatives_by_class() {
            rings.add_class(&representatives);
        }
        rings.classes = rings.classes.iter().map(|&class| rings.with_its_neighbours(class)).collect();
        for orbit in &mut rings.orbits {
            orbit.recoloured = rings.by_state[state_number(orbit.state.recoloured())];
        }
        rings
    }

    fn with_its_neighbours(&self, class: Class) -> Class {
        let Sides { mover, opponent } = class.counts.map(i32::from);
        let after = |gain: i32| Sides {
            mover: self.class_of(Sides { mover: mover + gain, opponent }),
            opponent: self.class_of(Sides { mover, opponent: opponent + gain }),
        };
        let recoloured = self.class_by_counts[opponent as usize][mover as usize];
        Class { recoloured, with_one_more: after(1), with_one_fewer: after(-1), ..class }
    }

    /// The classes by rising size, each as its representatives in order.
    ///
    /// Where the mover has at least as many pieces as the opponent, a representative is the least
    /// state of its orbit. The other classes are those with the colours exchanged, orbit by orbit.
    /// Exchanging colours then moves no bit, except in the classes with equal counts.
    fn representatives_by_class(&self) -> Vec<Vec<Sides<u8>>> {
        let mut by_counts: [[Vec<Sides<u8>>; 9]; 9] = Default::default();
        let is_least = |state: Sides<u8>| (1..8).all(|g| state.map(|points| self.orient(g, points)) >= state);
        for mover in (0..=255).filter(|&mover| is_least(Sides { mover, opponent: 0 })) {
            for opponent in (0..=255).filter(|opponent| opponent & mover == 0) {
                let state = Sides { mover, opponent };
                let counts = counts_of(state).map(usize::from);
                if counts.mover >= counts.opponent && is_least(state) {
                    by_counts[counts.mover][counts.opponent].push(state);
                    if counts.mover > counts.opponent {
                        by_counts[counts.opponent][counts.mover].push(state.recoloured());
                    }
                }
            }
        }
        let mut classes: Vec<_> = by_counts.into_iter().flatten().filter(|class| !class.is_empty()).collect();
        classes.sort_by_key(|class| (class.len(), counts_of(class[0])));
        classes
    }

    fn add_class(&mut self, representatives: &[Sides<u8>]) {
        let class = self.classes.len() as u8;
        let first = self.orbits.len() as u16;
        let counts = counts_of(representatives[0]);
        self.class_by_counts[usize::from(counts.mover)][usize::from(counts.opponent)] = class;
        self.classes.push(Class { counts, first, size: representatives.len() as u8, ..Class::default() });
        for (index, &state) in (0..).zip(representatives) {
            self.add_orbit(class, index, state);
        }
    }

    fn add_orbit(&mut self, class: u8, index: u8, state: Sides<u8>) {
        let orbit = self.orbits.len() as u16;
        let class_size = self.class(class).size;
        let mut stabiliser = 0u8;
        // Downwards, so that a symmetric state keeps its lowest orientation.
        for orientation in (0..8).rev() {
            let image = state.map(|points| self.orient(usize::from(orientation), points));
            self.by_state[state_number(image)] = Oriented::new(class, class_size, index, orientation, orbit);
            stabiliser |= u8::from(image == state) << orientation;
        }
        let known = self.stabilisers.iter().position(|&known| known == stabiliser);
        let stabiliser_kind = known.unwrap_or(self.stabilisers.len()) as u8;
        if known.is_none() {
            self.stabilisers.push(stabiliser);
        }
        let states = (8 / stabiliser.count_ones()) as u8;
        let recoloured = Oriented::default();
        self.orbits.push(Orbit { state, states, stabiliser, stabiliser_kind, recoloured });
    }
}

fn counts_of(state: Sides<u8>) -> Sides<u8> {
    state.map(|points| points.count_ones() as u8)
}
