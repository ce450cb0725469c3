//! The removal that a mill earns.

use super::Engine;
use super::moves::Target;
use crate::error::Result;
use crate::game::board::{self, bits};
use crate::kernels::{Mills, Parts, Step};
use crate::tiles::edits::{Change, Owner};
use crate::tiles::{Block, Layout, Plane, Rings, Scratch, Strip, View, sweep};

/// What closing a mill leads to, with the best removal chosen.
pub enum Removal {
    /// Laid out like the table that a quiet move leads to, whose mover is the one to lose a piece.
    Chosen(Plane),
    /// The game ends, which is the greatest number of this width.
    Wins(usize),
}

impl Removal {
    pub fn target(&self) -> Target<'_> {
        match self {
            Removal::Chosen(plane) => Target::Plane(plane),
            Removal::Wins(width) => Target::Full(*width),
        }
    }
}

impl Engine {
    /// `after` is the plane that a removal leads to, or `None` if it ends the game.
    pub(super) fn removal(&self, after: Option<&Plane>, width: usize) -> Result<Removal> {
        let Some(after) = after else { return Ok(Removal::Wins(width)) };
        let layout = Layout::get([after.layout.counts[0] + 1, after.layout.counts[1]]);
        let mut best = self.plane(layout, width)?;
        let (change, spokes) = (Change::Lift, self.rules.spokes());
        let lifts = |mills: Mills| {
            [(Step { owner: Owner::Mover, change, mills, parts: Parts::BOTH, spokes }, View::Stored(after))]
        };
        sweep(
            layout,
            [&mut best],
            |_| Ok(()),
            |(), block, [best]| {
                self.reach(&lifts(Mills::Without), block, None, best);
                if let Some(all_in_mills) = all_in_mills(block, spokes) {
                    let mut any = Scratch::unwritten(best.len());
                    self.reach(&lifts(Mills::Either), block, Some(&all_in_mills), &mut any);
                    for (best, any) in
                        best.chunks_exact_mut(all_in_mills.len()).zip(any.chunks_exact(all_in_mills.len()))
                    {
                        let allowed = Strip::tiles(any).iter().zip(Strip::tiles(&all_in_mills));
                        Strip::tiles_mut(best)
                            .iter_mut()
                            .zip(allowed)
                            .for_each(|(best, (any, allowed))| *best |= any & allowed);
                    }
                }
            },
        )?;
        Ok(Removal::Chosen(best))
    }
}

/// The positions of a block in which every piece of the mover is in a mill, if there are any.
/// They are rare, so each ring is sifted alone before the three are tried together.
fn all_in_mills(block: &Block, spokes: u8) -> Option<Scratch> {
    let rings = Rings::get();
    let loose = |ring: u8| ring & !(board::in_mills(ring.into(), 0) as u8);
    let middle = rings.orbits[usize::from(block.middle)].state[0];
    if loose(middle) & !spokes != 0 {
        return None;
    }
    // A piece that is in no mill along its ring needs the middle ring's and this one's on its spoke.
    let candidates = |class: u8| {
        let mut found = Vec::new();
        for (index, orbit) in rings.orbits_of(class).iter().enumerate() {
            let loose_here = loose(orbit.state[0]);
            if loose_here & !spokes == 0 && loose_here.count_ones() <= (middle & spokes).count_ones() {
                for turn in bits(u8::MAX) {
                    let (ring, loose_here) = (rings.turn(turn, orbit.state[0]), rings.turn(turn, loose_here));
                    if (loose_here | loose(middle)) & !(middle & ring) == 0 {
                        found.push((index, turn, ring, loose_here));
                    }
                }
            }
        }
        found
    };
    let outers = candidates(block.outer);
    let inners = if outers.is_empty() { return None } else { candidates(block.inner) };
    let mut found: Option<Scratch> = None;
    for &(row, g, outer, loose_outer) in &outers {
        for &(column, h, inner, loose_inner) in &inners {
            if loose_outer & !inner | loose_inner & !outer == 0 {
                let strips = found.get_or_insert_with(|| Scratch::empty(block.shape.strips()));
                Strip::tiles_mut(strips)[block.shape.tile(row, column)] |= 1 << (8 * g + h);
            }
        }
    }
    found
}
