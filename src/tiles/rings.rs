//! The 6561 states of one ring, as 954 orbits under the turns, in 45 classes by piece counts.
//!
//! A state is a pair of point sets, the mover's first. The numbering here is part of the file format.

use std::sync::LazyLock;

use super::turns::{EACH_BYTE, PRODUCT, bytes_where, transpose};
use super::{Rows, Strip};
use crate::game::board::{bits, turn_ring};

/// The orbits with the same piece counts, which are numbered consecutively.
#[derive(Clone, Copy, Debug)]
pub struct Class {
    /// The mover's and the opponent's pieces.
    pub counts: [u8; 2],
    pub first: u16,
    pub size: u8,
    /// The class with the counts exchanged.
    pub twin: u8,
}

impl Class {
    pub fn orbits(&self) -> std::ops::Range<usize> {
        usize::from(self.first)..usize::from(self.first) + usize::from(self.size)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Orbit {
    /// The representative state.
    pub state: [u8; 2],
    pub class: u8,
    /// The number of states in the orbit.
    pub states: u8,
    /// The index of its stabiliser among the few that occur; 0 for a state with no symmetry.
    stabiliser: u8,
    /// The representative with the colours exchanged.
    pub twin: Turned,
}

/// A ring state, as a turn of its orbit's representative. They are ordered by class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turned(u32);

impl Turned {
    fn new(class: u8, index: u8, turn: u8, orbit: u16) -> Turned {
        Turned(u32::from(class) << 26 | u32::from(index) << 19 | u32::from(turn) << 16 | u32::from(orbit))
    }

    #[inline(always)]
    pub fn class(self) -> u8 {
        (self.0 >> 26) as u8
    }

    /// The orbit's place in its class.
    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 >> 19) as usize % 128
    }

    #[inline(always)]
    pub fn turn(self) -> usize {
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
    /// By turn and points, which is faster to look up than to compute.
    turned: [[u8; 256]; 8],
    by_counts: [[u8; 9]; 9],
    by_state: [Turned; 8192],
    stabilisers: Vec<Stabiliser>,
    /// For each triple of stabilisers, the lowest bit of each position in such a tile.
    first_copies: LazyLock<Vec<[u64; 2]>>,
    /// The same as whole rows, for each pair of stabilisers and each inner class.
    first_rows: LazyLock<Vec<Vec<Strip>>>,
}

/// The turns that leave a state as it is.
struct Stabiliser {
    turns: u8,
    /// For each turn `g`, the turns `g·s` that give the same state, as whole bytes of a tile.
    same_bytes: [u64; 8],
    /// The same as a bit in every byte.
    same_bits: [u64; 8],
}

/// A point set read as a number in base 3.
const TERNARY: [u16; 256] = {
    let mut values = [0; 256];
    let mut points = 1;
    while points < 256 {
        values[points] = 3 * values[points / 2] + (points % 2) as u16;
        points += 1;
    }
    values
};

/// Below 6561, though the compiler is shown only that it needs no bounds check.
#[inline(always)]
fn state_number([mover, opponent]: [u8; 2]) -> usize {
    usize::from(TERNARY[usize::from(mover)] + 2 * TERNARY[usize::from(opponent)]) % 8192
}

static RINGS: LazyLock<Rings> = LazyLock::new(Rings::new);

impl Rings {
    pub fn get() -> &'static Rings {
        &RINGS
    }

    /// The class with these counts, if so many pieces fit on a ring.
    pub fn class_of(&self, [mover, opponent]: [i32; 2]) -> Option<u8> {
        (mover >= 0 && opponent >= 0 && mover + opponent <= 8)
            .then(|| self.by_counts[mover as usize][opponent as usize])
    }

    #[inline(always)]
    pub fn class(&self, class: u8) -> &Class {
        &self.classes[usize::from(class)]
    }

    #[inline(always)]
    pub fn orbits_of(&self, class: u8) -> &[Orbit] {
        &self.orbits[self.class(class).orbits()]
    }

    #[inline(always)]
    pub fn classify(&self, state: [u8; 2]) -> Turned {
        self.by_state[state_number(state)]
    }

    #[inline(always)]
    pub fn turn(&self, turn: usize, points: u8) -> u8 {
        self.turned[turn % 8][usize::from(points)]
    }

    /// The turns that leave an orbit's representative as it is, a bit each.
    #[inline(always)]
    pub fn symmetries(&self, orbit: &Orbit) -> u8 {
        self.stabilisers[usize::from(orbit.stabiliser)].turns
    }

    /// All the bits of a tile that hold the same position as `bit`, because its rings are symmetric.
    #[inline(always)]
    pub fn copies(&self, orbits: [&Orbit; 3], bit: usize) -> u64 {
        self.copies_under(orbits.map(|orbit| usize::from(orbit.stabiliser)), bit)
    }

    /// One bit for each position in the tile of a middle, an outer and an inner orbit: the lowest
    /// of its copies. A `mirrored` tile has the same outer and inner orbit, so is its own transpose.
    #[inline(always)]
    pub fn first_copies(&self, [middle, outer, inner]: [&Orbit; 3], mirrored: bool) -> u64 {
        let kinds = self.stabilisers.len();
        let [middle, outer, inner] = [middle, outer, inner].map(|orbit| usize::from(orbit.stabiliser));
        self.first_copies[(middle * kinds + outer) * kinds + inner][usize::from(mirrored)]
    }

    /// [`first_copies`](Self::first_copies), not mirrored, for each inner orbit of a class.
    #[inline(always)]
    pub fn row_of_first_copies(&self, middle: &Orbit, outer: &Orbit, inner: u8) -> &[Strip] {
        let pair = usize::from(middle.stabiliser) * self.stabilisers.len() + usize::from(outer.stabiliser);
        &self.first_rows[pair * self.classes.len() + usize::from(inner)]
    }

    /// Where some orbits of a class go when the colours are exchanged.
    pub fn twin_rows(&self, class: u8, rows: Rows) -> Rows {
        let orbits = self.orbits_of(class);
        if self.class(class).twin != class || rows.count_ones() as usize == orbits.len() {
            return rows;
        }
        orbits.iter().enumerate().map(|(row, orbit)| (rows >> row & 1) << orbit.twin.index()).sum()
    }

    #[inline(always)]
    fn copies_under(&self, [middle, outer, inner]: [usize; 3], bit: usize) -> u64 {
        let (outer, inner) = (&self.stabilisers[outer], &self.stabilisers[inner]);
        let mut copies = 0;
        for turn in bits(self.stabilisers[middle].turns) {
            let (g, h) = (PRODUCT[turn % 8][bit / 8 % 8], PRODUCT[turn % 8][bit % 8]);
            copies |= outer.same_bytes[usize::from(g % 8)] & inner.same_bits[usize::from(h % 8)];
        }
        copies
    }

    fn new() -> Rings {
        let mut rings = Rings {
            classes: Vec::new(),
            orbits: Vec::new(),
            turned: std::array::from_fn(|turn| std::array::from_fn(|points| turn_ring(turn, points as u8))),
            by_counts: [[0; 9]; 9],
            by_state: [Turned::default(); 8192],
            stabilisers: vec![Stabiliser::new(1)],
            first_copies: LazyLock::new(|| Rings::get().list_first_copies()),
            first_rows: LazyLock::new(|| Rings::get().list_first_rows()),
        };
        for (counts, representatives) in rings.list_classes() {
            rings.add_class(counts, &representatives);
        }
        for class in &mut rings.classes {
            class.twin = rings.by_counts[usize::from(class.counts[1])][usize::from(class.counts[0])];
        }
        for orbit in &mut rings.orbits {
            orbit.twin = rings.by_state[state_number([orbit.state[1], orbit.state[0]])];
        }
        rings
    }

    /// The classes by rising size, each with its representatives in order.
    ///
    /// A class where the opponent has more pieces is its twin with the colours exchanged, orbit by
    /// orbit. Exchanging colours then moves no bit, except in the classes with equal counts.
    fn list_classes(&self) -> Vec<([u8; 2], Vec<[u8; 2]>)> {
        let mut by_counts: [[Vec<[u8; 2]>; 9]; 9] = Default::default();
        let least_in_orbit =
            |state: [u8; 2]| (1..8).all(|g| state.map(|points| self.turn(g, points)) >= state);
        for mover in (0..=255u8).filter(|&mover| least_in_orbit([mover, 0])) {
            for opponent in (0..=255u8).filter(|opponent| opponent & mover == 0) {
                let (own, other) = (mover.count_ones() as usize, opponent.count_ones() as usize);
                if own >= other && least_in_orbit([mover, opponent]) {
                    by_counts[own][other].push([mover, opponent]);
                    if own > other {
                        by_counts[other][own].push([opponent, mover]);
                    }
                }
            }
        }
        let lists = by_counts.into_iter().flatten().filter(|list| !list.is_empty());
        let mut classes: Vec<_> =
            lists.map(|list| (list[0].map(|points| points.count_ones() as u8), list)).collect();
        classes.sort_by_key(|(counts, list)| (list.len(), *counts));
        classes
    }

    fn add_class(&mut self, counts: [u8; 2], representatives: &[[u8; 2]]) {
        let (class, first) = (self.classes.len() as u8, self.orbits.len() as u16);
        self.by_counts[usize::from(counts[0])][usize::from(counts[1])] = class;
        self.classes.push(Class { counts, first, size: representatives.len() as u8, twin: class });
        for (index, &state) in (0..).zip(representatives) {
            let mut fixed_by = 0u8;
            // Downwards, so that a symmetric state keeps its lowest turn.
            for turn in (0..8).rev() {
                let image = state.map(|points| self.turn(usize::from(turn), points));
                self.by_state[state_number(image)] =
                    Turned::new(class, index, turn, first + u16::from(index));
                fixed_by |= u8::from(image == state) << turn;
            }
            let known = self.stabilisers.iter().position(|stabiliser| stabiliser.turns == fixed_by);
            let stabiliser = known.unwrap_or_else(|| {
                self.stabilisers.push(Stabiliser::new(fixed_by));
                self.stabilisers.len() - 1
            }) as u8;
            let states = (8 / fixed_by.count_ones()) as u8;
            self.orbits.push(Orbit { state, class, states, stabiliser, twin: Turned::default() });
        }
    }

    fn list_first_copies(&self) -> Vec<[u64; 2]> {
        let kinds = self.stabilisers.len();
        let first_of = |stabilisers: [usize; 3], mirrored: bool| {
            let is_first = |&bit: &usize| {
                let copies = self.copies_under(stabilisers, bit);
                (if mirrored { copies | transpose(copies) } else { copies }).trailing_zeros() as usize == bit
            };
            (0..64).filter(is_first).map(|bit| 1 << bit).sum()
        };
        let triples = (0..kinds.pow(3)).map(|n| [n / (kinds * kinds), n / kinds % kinds, n % kinds]);
        triples.map(|triple| [false, true].map(|mirrored| first_of(triple, mirrored))).collect()
    }

    fn list_first_rows(&self) -> Vec<Vec<Strip>> {
        let row = |by_inner: &[[u64; 2]], class: &Class| {
            let mut strips = vec![Strip::EMPTY; usize::from(class.size).div_ceil(8)];
            for (tile, inner) in Strip::tiles_mut(&mut strips).iter_mut().zip(&self.orbits[class.orbits()]) {
                *tile = by_inner[usize::from(inner.stabiliser)][0];
            }
            strips
        };
        let pairs = self.first_copies.chunks_exact(self.stabilisers.len());
        pairs.flat_map(|by_inner| self.classes.iter().map(move |class| row(by_inner, class))).collect()
    }
}

impl Stabiliser {
    fn new(turns: u8) -> Stabiliser {
        let coset = |g: usize| bits(turns).map(|s| 1u64 << PRODUCT[g][s]).sum::<u64>();
        Stabiliser {
            turns,
            same_bytes: std::array::from_fn(|g| bytes_where(|turn| coset(g) >> turn & 1 == 1)),
            same_bits: std::array::from_fn(|g| coset(g) * EACH_BYTE),
        }
    }
}
