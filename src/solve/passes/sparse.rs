//! A ply as un-moves from each position of a thin front.
//!
//! Nearly every test here misses the cache. So positions go through in batches: one loop finds
//! their bits and asks for them, and the next, which has no branches, reads them.

use rayon::prelude::*;

use super::Engine;
use super::front::{Front, Goal, Lists};
use super::side::Ledger;
use crate::game::board::{self, bits};
use crate::kernels::{dispatch, prefetch};
use crate::tiles::{Block, Place, Plane, Spot, Strip, units_of};

const BATCH: usize = 64;

/// Most candidates for a loss have an escape among their first few moves, so these are tried in
/// stages, each as `(moves to skip, moves to try)`.
const STAGES: [(usize, usize); 3] = [(0, 2), (2, 2), (4, usize::MAX)];

/// How many positions ahead [`Engine::settle`] asks for their tiles.
const LOOK_AHEAD: usize = 12;

/// One table's part in a sparse pass.
pub struct Search<'a> {
    pub goal: Goal,
    pub open: &'a Plane,
    /// Of the table that quiet moves lead to.
    pub next_unwon: &'a Plane,
}

/// A bit to be read, and the candidate that it is about.
#[derive(Clone, Copy, Default)]
struct Test {
    bit: u32,
    candidate: u32,
}

/// One thread's findings and working lists.
struct Worker<'a> {
    search: &'a Search<'a>,
    spokes: u8,
    flying: bool,
    found: Lists,
    /// The mover's and the opponent's points.
    candidates: Vec<[u32; 2]>,
    tests: Vec<Test>,
    hits: Vec<bool>,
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
        let layout = search.open.layout;
        let mut batches = Vec::new();
        for (layout, lists, un_move) in [(search.next_unwon.layout, front, true), (layout, due, false)] {
            for (unit, spots) in layout.units.iter().zip(lists) {
                batches
                    .extend(spots.chunks(16 * BATCH).map(|spots| (layout.blocks_of(unit), spots, un_move)));
            }
        }
        if batches.is_empty() {
            return Vec::new();
        }
        let new_worker = || Worker {
            search,
            spokes: self.rules.spokes(),
            flying: self.rules.flies(layout.counts[0], 0),
            found: vec![Vec::new(); layout.units.len()],
            candidates: Vec::new(),
            tests: Vec::new(),
            hits: Vec::new(),
        };
        let workers = batches.into_par_iter().fold(new_worker, |mut worker, (blocks, spots, un_move)| {
            for batch in spots.chunks(BATCH) {
                dispatch!(self.kernel, _simd => worker.search(blocks, batch, un_move));
            }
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
        // A loss that stays among the possible wins costs nothing but a row that a dense pass might skip.
        let rest_width = if goal == Goal::Loss && score.is_none() { 0 } else { width };
        let units = units_of(layout, [known, open, rest]).into_par_iter().map(|(number, planes)| {
            let (unit, [known, open, rest]) = (&layout.units[number], planes.map(Strip::tiles_mut));
            let mut spots: Vec<Spot> = found.iter().map(|lists| &lists[number][..]).collect::<Vec<_>>().concat();
            let locate = |spot: Spot| {
                let block = &layout.blocks_of(unit)[spot.block()];
                (block, 8 * (block.start as usize - unit.strips.start), 8 * block.shape.strips(), Place { block, spot }.tile())
            };
            let mut settled = 0;
            dispatch!(self.kernel, _simd => for index in 0..spots.len() {
                if let Some(&ahead) = spots.get(index + LOOK_AHEAD) {
                    let (_, start, tiles, tile) = locate(ahead);
                    prefetch(&known[start + tile]);
                    prefetch(&open[start + tile]);
                    (0..rest_width).for_each(|bit| prefetch(&rest[start * width + bit * tiles + tile]));
                }
                let spot = spots[index];
                let (block, start, tiles, tile) = locate(spot);
                let rest = &mut rest[start * width..][..tiles * width];
                let held = || (0..width).map(|bit| (rest[bit * tiles + tile] >> spot.bit() & 1) << bit).sum::<u64>();
                // A mill that loses later than this ply is the loser's way to stall.
                let stalls = goal == Goal::Loss && score.is_some_and(|score| held() < u64::from(score));
                if stalls || open[start + tile] >> spot.bit() & 1 == 0 {
                    continue;
                }
                let (first, copies) = block.copies(layout.rings, spot);
                for &(tile, copies) in &copies[..1 + usize::from(block.is_own_mirror())] {
                    known[start + tile] ^= open[start + tile] & copies;
                    open[start + tile] &= !copies;
                    for bit in 0..rest_width {
                        let set = if score.unwrap_or(0) >> bit & 1 == 1 { copies } else { 0 };
                        rest[bit * tiles + tile] = rest[bit * tiles + tile] & !copies | set;
                    }
                }
                spots[settled] = first;
                settled += 1;
            });
            spots.truncate(settled);
            spots.shrink_to_fit();
            spots
        });
        Front { spots: units.collect(), complete: true, bits: 0 }
    }
}

impl Worker<'_> {
    #[inline(always)]
    fn search(&mut self, blocks: &[Block], batch: &[Spot], un_move: bool) {
        let Search { goal, open, next_unwon } = *self.search;
        self.candidates.clear();
        for &spot in batch {
            let pieces @ [other, moved] = blocks[spot.block()].pieces(open.layout.rings, spot);
            if un_move {
                // A piece that stands in a mill did not come by a quiet move.
                let movable = moved & !board::in_mills(moved, self.spokes);
                for_each_step(
                    movable,
                    moved | other,
                    self.spokes,
                    self.flying,
                    (0, usize::MAX),
                    #[inline(always)]
                    |ends| {
                        self.candidates.push([moved ^ ends, other]);
                    },
                );
            } else {
                self.candidates.push(pieces);
            }
        }
        let (layout, tiles) = (open.layout, Strip::tiles(&open.strips));
        self.tests.clear();
        self.tests.resize(self.candidates.len(), Test::default());
        for ((candidate, &pieces), test) in (0..).zip(&self.candidates).zip(&mut self.tests) {
            *test = Test { bit: layout.locate(pieces).in_plane() as u32, candidate };
            prefetch(&tiles[test.bit as usize / 64]);
        }
        self.keep_where(tiles, true);

        let (next, tiles) = (next_unwon.layout, Strip::tiles(&next_unwon.strips));
        for stage in if goal == Goal::Loss { &STAGES[..] } else { &[] } {
            self.tests.clear();
            for (candidate, &[mover, other]) in (0..).zip(&self.candidates) {
                for_each_step(
                    mover,
                    mover | other,
                    self.spokes,
                    self.flying,
                    *stage,
                    #[inline(always)]
                    |ends| {
                        if board::in_mills(mover ^ ends, self.spokes) & ends == 0 {
                            let bit = next.locate([other, mover ^ ends]).in_plane();
                            prefetch(&tiles[bit / 64]);
                            self.tests.push(Test { bit: bit as u32, candidate });
                        }
                    },
                );
            }
            self.keep_where(tiles, false);
        }
        for &pieces in &self.candidates {
            let Place { block, spot } = layout.locate(pieces);
            self.found[usize::from(block.unit)].push(spot);
        }
    }

    /// Keeps the candidates of which some test finds its bit set, or those of which none does.
    #[inline(always)]
    fn keep_where(&mut self, tiles: &[u64], any_set: bool) {
        self.hits.clear();
        self.hits.resize(self.candidates.len(), false);
        let (hits, candidates, mut kept) = (&mut self.hits[..], &mut self.candidates[..], 0);
        for test in &self.tests {
            hits[test.candidate as usize] |= tiles[test.bit as usize / 64] >> (test.bit % 64) & 1 == 1;
        }
        for (index, &hit) in hits.iter().enumerate() {
            candidates[kept] = candidates[index];
            kept += usize::from(hit == any_set);
        }
        self.candidates.truncate(kept);
    }
}

/// Calls `visit` with the two ends of some of the slides or flights of `pieces`.
#[inline(always)]
fn for_each_step(
    pieces: u32,
    occupied: u32,
    spokes: u8,
    flying: bool,
    (skip, take): (usize, usize),
    mut visit: impl FnMut(u32),
) {
    let empty = board::ALL & !occupied;
    if flying {
        let flights = bits(pieces).flat_map(|from| bits(empty).map(move |to| 1 << from | 1 << to));
        flights.skip(skip).take(take).for_each(visit);
    } else {
        let mut lines = board::open_lines(pieces, empty, spokes);
        for _ in 0..skip {
            lines &= lines.wrapping_sub(1);
        }
        for line in bits(lines).take(take) {
            visit(board::LINES[line]);
        }
    }
}
