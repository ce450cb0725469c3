//! A ply as un-moves from each position of a thin front.
//!
//! Nearly every test here misses the cache. So positions go through in batches, and the tests of
//! a batch stand in one loop without branches, where the processor overlaps their misses.

use rayon::prelude::*;

use super::Engine;
use super::front::{Front, Goal, Lists};
use super::side::Ledger;
use crate::game::board::{self, bits};
use crate::tiles::{Layout, Place, Plane, Spot, Strip, units_of};

const BATCH: usize = 256;

/// A position of the table being solved, with the index of a bit that decides its fate.
#[derive(Clone, Copy)]
struct Candidate {
    pieces: [u32; 2],
    bit: usize,
}

/// One table's part in a sparse pass.
pub struct Search<'a> {
    pub goal: Goal,
    pub open: &'a Plane,
    /// Of the table that quiet moves lead to.
    pub next_unwon: &'a Plane,
}

/// One thread's findings and working lists.
struct Worker {
    found: Lists,
    candidates: Vec<Candidate>,
    /// The bit of a successor, and the index of the candidate that moves there.
    successors: Vec<(usize, usize)>,
    escapes: Vec<u64>,
}

impl Engine {
    /// The open positions that reach the goal because of `front`, which is of the next table, or
    /// that are in `due`, which is of this one. A position may be found more than once.
    pub(super) fn sparse_search(
        &self,
        search: &Search<'_>,
        front: &[Vec<Spot>],
        due: &[Vec<Spot>],
    ) -> Vec<Lists> {
        let (layout, next) = (search.open.layout, search.next_unwon.layout);
        let batches = |layout: &'static Layout, lists, un_move: bool| {
            layout.units.iter().zip(lists).flat_map(move |(unit, spots): (_, &Vec<Spot>)| {
                spots.chunks(BATCH).map(move |batch| (layout.blocks_of(unit), batch, un_move))
            })
        };
        let batches: Vec<_> = batches(next, front, true).chain(batches(layout, due, false)).collect();
        if batches.is_empty() {
            return Vec::new();
        }
        let (spokes, flying) = (self.rules.spokes(), self.rules.flies_with(layout.counts[0]));
        let new_worker = || Worker {
            found: vec![Vec::new(); layout.units.len()],
            candidates: Vec::new(),
            successors: Vec::new(),
            escapes: Vec::new(),
        };
        let workers = batches.into_par_iter().fold(new_worker, |mut worker, (blocks, batch, un_move)| {
            self.kernel.vectorise(
                #[inline(always)]
                || {
                    worker.candidates.clear();
                    for &spot in batch {
                        let pieces = blocks[spot.block()].pieces(layout.rings, spot);
                        if !un_move {
                            worker
                                .candidates
                                .push(Candidate { pieces, bit: layout.locate(pieces).in_plane() });
                            continue;
                        }
                        let [other, moved] = pieces;
                        // A piece that stands in a mill did not come by a quiet move.
                        let movable = moved & !board::in_mills(moved, spokes);
                        for_each_step(
                            movable,
                            moved | other,
                            spokes,
                            flying,
                            #[inline(always)]
                            |ends| {
                                let pieces = [moved ^ ends, other];
                                worker
                                    .candidates
                                    .push(Candidate { pieces, bit: layout.locate(pieces).in_plane() });
                            },
                        );
                    }
                    worker.keep_open(search.open);
                    if search.goal == Goal::Loss {
                        worker.keep_without_escape(search.next_unwon, spokes, flying);
                    }
                    for candidate in &worker.candidates {
                        let Place { block, spot } = layout.locate(candidate.pieces);
                        worker.found[usize::from(block.unit)].push(spot);
                    }
                },
            );
            worker
        });
        workers.map(|worker| worker.found).collect()
    }

    /// Settles those of the `found` positions that are still open.
    pub(super) fn settle(&self, ledger: Ledger<'_>, found: &[Lists]) -> Front {
        let Ledger { goal, known, open, rest, score } = ledger;
        if found.is_empty() {
            return Front::none();
        }
        let (layout, width) = (known.layout, rest.width);
        let units = units_of(layout, [known, open, rest]).into_par_iter().map(|(number, planes)| {
            let (unit, [known, open, rest]) = (&layout.units[number], planes.map(Strip::tiles_mut));
            let mut settled = Vec::with_capacity(found.iter().map(|lists| lists[number].len()).sum());
            self.kernel.vectorise(
                #[inline(always)]
                || {
                    for &spot in found.iter().flat_map(|lists| &lists[number]) {
                        let block = &layout.blocks_of(unit)[spot.block()];
                        let (start, tiles) =
                            (8 * (block.start as usize - unit.strips.start), 8 * block.shape.strips());
                        let (tile, rest) =
                            (Place { block, spot }.tile(), &mut rest[start * width..][..tiles * width]);
                        if open[start + tile] >> spot.bit() & 1 == 0 {
                            continue;
                        }
                        let held = || {
                            (0..width)
                                .map(|bit| (rest[bit * tiles + tile] >> spot.bit() & 1) << bit)
                                .sum::<u64>()
                        };
                        // A mill that loses later than this ply is the loser's way to stall.
                        if goal == Goal::Loss && score.is_some_and(|score| held() < u64::from(score)) {
                            continue;
                        }
                        for (tile, copies) in block.copies(layout.rings, spot) {
                            known[start + tile] ^= open[start + tile] & copies;
                            open[start + tile] &= !copies;
                            for bit in 0..width {
                                let set = if score.unwrap_or(0) >> bit & 1 == 1 { copies } else { 0 };
                                rest[bit * tiles + tile] = rest[bit * tiles + tile] & !copies | set;
                            }
                        }
                        settled.push(block.first_copy(layout.rings, spot));
                    }
                },
            );
            settled.shrink_to_fit();
            settled
        });
        Front { spots: units.collect(), complete: true, bits: 0 }
    }
}

impl Worker {
    #[inline(always)]
    fn keep_open(&mut self, open: &Plane) {
        let (tiles, mut kept) = (Strip::tiles(&open.strips), 0);
        for index in 0..self.candidates.len() {
            let candidate = self.candidates[index];
            self.candidates[kept] = candidate;
            kept += (tiles[candidate.bit / 64] >> (candidate.bit % 64) & 1) as usize;
        }
        self.candidates.truncate(kept);
    }

    #[inline(always)]
    fn keep_without_escape(&mut self, next_unwon: &Plane, spokes: u8, flying: bool) {
        self.successors.clear();
        for (index, &Candidate { pieces: [mover, other], .. }) in self.candidates.iter().enumerate() {
            for_each_step(
                mover,
                mover | other,
                spokes,
                flying,
                #[inline(always)]
                |ends| {
                    if board::in_mills(mover ^ ends, spokes) & ends == 0 {
                        self.successors
                            .push((next_unwon.layout.locate([other, mover ^ ends]).in_plane(), index));
                    }
                },
            );
        }
        let tiles = Strip::tiles(&next_unwon.strips);
        self.escapes.clear();
        self.escapes.resize(self.candidates.len(), 0);
        for &(bit, index) in &self.successors {
            self.escapes[index] |= tiles[bit / 64] >> (bit % 64) & 1;
        }
        let mut escapes = self.escapes.iter();
        self.candidates.retain(|_| escapes.next() == Some(&0));
    }
}

/// Calls `visit` with the two ends of each slide or flight of one of `pieces`.
#[inline(always)]
fn for_each_step(pieces: u32, occupied: u32, spokes: u8, flying: bool, mut visit: impl FnMut(u32)) {
    let empty = board::ALL & !occupied;
    if flying {
        for from in bits(pieces) {
            for to in bits(empty) {
                visit(1 << from | 1 << to);
            }
        }
    } else {
        for ends in board::slides(pieces, empty, spokes) {
            visit(ends);
        }
    }
}
