//! The positions in which a side has few loose pieces: those that stand in no mill.

use arrayvec::ArrayVec;

use crate::game::board::{self, NO_SPOKES, bits};
use crate::tiles::{Block, Owner, Rings, Scratch, Shape, Strip};

/// The rings of a class, in every orientation.
const MOST_RINGS: usize = 8 * Shape::LARGEST.rows as usize;

/// An outer or inner ring that might leave few enough pieces loose.
struct Candidate {
    /// Its row or column.
    index: u8,
    orientation: u8,
    points: u8,
}

/// What is looked for in one block.
#[derive(Clone, Copy)]
struct Sieve {
    owner: Owner,
    count: u32,
    /// The owner's points on the middle ring.
    middle: u8,
    spokes: u8,
}

/// The positions of a block in which the owner has exactly `count` loose pieces, if there are any.
/// They are rare, so each ring is sifted alone before the three are tried together.
pub fn with_loose_pieces(block: &Block, owner: Owner, count: u8, spokes: u8) -> Option<Scratch> {
    let middle = Rings::get().orbit(block.middle).state.of(owner);
    let sieve = Sieve { owner, count: count.into(), middle, spokes };
    if (loose_along_ring(middle) & !spokes).count_ones() > sieve.count {
        return None;
    }
    let outers = sieve.candidates(block.outer);
    if outers.is_empty() {
        return None;
    }
    let mut found: Option<Scratch> = None;
    for inner in sieve.candidates(block.inner) {
        for outer in &outers {
            let pieces = u32::from_le_bytes([outer.points, middle, inner.points, 0]);
            if has_so_many(board::loose(pieces, spokes), sieve.count) {
                let strips = found.get_or_insert_with(|| Scratch::empty(block.shape.strips()));
                let tile = block.shape.tile(outer.index.into(), inner.index.into());
                Strip::tiles_mut(strips)[tile] |= 1 << (8 * outer.orientation + inner.orientation);
            }
        }
    }
    found
}

impl Sieve {
    /// A piece that is in no mill along its ring needs the other two rings on its spoke.
    fn candidates(self, class: u8) -> ArrayVec<Candidate, MOST_RINGS> {
        let rings = Rings::get();
        let usable_spokes = self.middle & self.spokes;
        let mut found = ArrayVec::new();
        for (index, orbit) in rings.orbits_of(class).iter().enumerate() {
            let representative = orbit.state.of(self.owner);
            let loose = loose_along_ring(representative);
            let too_many = loose.count_ones() > usable_spokes.count_ones() + self.count;
            if too_many || (loose & !self.spokes).count_ones() > self.count {
                continue;
            }
            for orientation in bits(u8::MAX) {
                let points = rings.orient(orientation, representative);
                let on_either = rings.orient(orientation, loose) | loose_along_ring(self.middle);
                if (on_either & !(usable_spokes & points)).count_ones() <= self.count {
                    found.push(Candidate { index: index as u8, orientation: orientation as u8, points });
                }
            }
        }
        found
    }
}

/// Counting takes a dozen instructions outside the kernels, and nearly every caller asks for none.
fn has_so_many(points: u32, count: u32) -> bool {
    if count == 0 { points == 0 } else { points.count_ones() == count }
}

fn loose_along_ring(ring: u8) -> u8 {
    board::loose(ring.into(), NO_SPOKES) as u8
}
