//! Going back from each position that the ply before has settled, to those that reach the goal now.
//!
//! ```text
//! front --un-move--> candidates --open?--> [for losses: suspects --no escape?-->] found
//! ```
//!
//! It changes no plane, so any number of threads can share a unit.
//!
//! Nearly every bit that it reads is a cache miss, and nearly every test is a toss of a coin. So
//! positions go through in batches, and each test is a few loops with no branch in them: to find the
//! bits, to ask for their memory, and to read them.

mod steps;

use steps::{Flights, Slides, StepsLeft};

use super::flags::Flags;
use super::front::Goal;
use super::moves::Steps;
use crate::game::{StepKind, board};
use crate::kernels::{Kernel, dispatch, prefetch};
use crate::parallel;
use crate::tiles::edits::Mills;
use crate::tiles::{Block, Layout, Place, Plane, Spot, Strip, Unit, UnitList};

/// Enough positions to overlap their cache misses, and few enough to stay in the first cache.
const BATCH: usize = 256;

/// Twelve pieces can fly to twelve points.
const MOST_STEPS: usize = 144;

/// A thread goes back from about this many positions at a time.
const POSITIONS_IN_SHARE: usize = 2048;

/// What going back over one unit starts from.
#[derive(Default)]
pub struct Start<'a> {
    /// Positions of the next side that the ply before has settled, by block.
    pub front: Vec<(&'a Block, &'a [Spot])>,
    /// Positions of this side whose best exit is due.
    pub due: &'a [Place<'a>],
}

impl<'a> Start<'a> {
    /// The positions to go back from, each of which gives several candidates.
    pub fn positions(&self) -> usize {
        self.front.iter().map(|(_, spots)| spots.len()).sum()
    }

    fn shares(&self) -> Vec<Start<'a>> {
        let due = self.due.chunks(POSITIONS_IN_SHARE);
        let mut shares: Vec<Start<'a>> = due.map(|due| Start { front: Vec::new(), due }).collect();
        let mut rest = &self.front[..];
        while !rest.is_empty() {
            let mut positions = 0;
            let fits = |(_, spots): &&(&Block, &[Spot])| {
                let has_room = positions < POSITIONS_IN_SHARE;
                positions += spots.len();
                has_room
            };
            let front: Vec<_> = rest.iter().take_while(fits).copied().collect();
            rest = &rest[front.len()..];
            shares.push(Start { front, due: &[] });
        }
        shares
    }
}

/// What is the same for all the units of a pass.
pub struct Retreat<'a> {
    pub kernel: Kernel,
    pub steps: Steps,
    pub spokes: u8,
    pub safe_mills: bool,
    pub goal: Goal,
    /// When looking for losses, the next side's `unwon`.
    pub next: &'a Plane,
}

impl Retreat<'_> {
    /// The `open` positions of a unit that reach the goal, as any of their copies, and some more than once.
    pub fn find(&self, unit: &Unit, open: &[Strip], start: &Start<'_>) -> UnitList {
        let found = parallel::map(start.shares(), |share| match self.steps.kind {
            StepKind::Fly => dispatch!(self.kernel, _simd => self.go_back::<Flights>(unit, open, &share)),
            _ => dispatch!(self.kernel, _simd => self.go_back::<Slides>(unit, open, &share)),
        });
        if found.is_empty() { UnitList::default() } else { UnitList::of_places(unit, &found) }
    }

    #[inline(always)]
    fn go_back<T: StepsLeft>(&self, unit: &Unit, open: &[Strip], start: &Start<'_>) -> Vec<Place<'static>> {
        let layout = Layout::of(self.steps.table);
        let finder = layout.bit_finder();
        let mut found = Vec::with_capacity(2 * (start.positions() + start.due.len()));
        let mut candidates = Boards::<{ BATCH + MOST_STEPS }>::NONE;
        let mut suspects = Suspects { boards: Boards::NONE, untried: [T::default(); MOST_SUSPECTS] };
        start.front.iter().for_each(|(_, spots)| prefetch(spots.as_ptr()));
        let mut front =
            start.front.iter().flat_map(|&(block, spots)| spots.iter().map(move |&spot| (block, spot)));
        let mut due = start.due.iter();
        loop {
            while candidates.count < BATCH {
                if let Some((block, spot)) = front.next() {
                    self.add_predecessors::<T, _>(block.pieces(layout.rings, spot), &mut candidates);
                } else if let Some(place) = due.next() {
                    candidates.push(place.block.pieces(layout.rings, place.spot));
                } else {
                    break;
                }
            }
            let is_last = candidates.count < BATCH;
            let count = std::mem::take(&mut candidates.count).min(BATCH + MOST_STEPS);
            let points = [&candidates.movers, &candidates.opponents];
            let are_open = choose_by_bits(
                layout,
                unit.strips.start,
                Strip::tiles(open),
                points,
                count,
                #[inline(always)]
                |_, is_open| is_open,
            );
            for index in are_open.iter() {
                let pieces = candidates.get(index);
                if self.goal == Goal::Win || !suspects.admit(pieces, self.spokes) {
                    found.push(layout.place_of(finder.classify(pieces)));
                }
            }
            // A few suspects wait for the next candidates, so that each round has a full batch.
            while suspects.boards.count > if is_last { 0 } else { BATCH } {
                self.try_a_move_each(&mut suspects, layout, &mut found);
            }
            if is_last {
                return found;
            }
        }
    }

    /// Adds the positions from which a quiet move leads to one of the next side.
    #[inline(always)]
    fn add_predecessors<T: StepsLeft, const N: usize>(&self, [waited, moved]: [u32; 2], to: &mut Boards<N>) {
        let movable = moved & !self.in_closed_mills(moved, waited);
        let mut steps = T::new(movable, board::ALL & !(moved | waited), self.spokes);
        while !steps.is_empty() {
            to.push([moved ^ steps.take(), waited]);
        }
    }

    /// Lets go of the suspects that escape by their next move, and adds those that it was the last of
    /// to the `lost`. Most have an escape among their first few.
    #[inline(always)]
    fn try_a_move_each<T: StepsLeft>(
        &self,
        Suspects { boards, untried }: &mut Suspects<T>,
        layout: &'static Layout,
        lost: &mut Vec<Place<'static>>,
    ) {
        let count = boards.count.min(MOST_SUSPECTS);
        let mut ends = [0; MOST_SUSPECTS];
        for index in 0..count {
            ends[index] = untried[index].take();
        }
        let mut moved = [0; MOST_SUSPECTS];
        let mut is_quiet = [false; MOST_SUSPECTS];
        for index in 0..count.next_multiple_of(16).min(MOST_SUSPECTS) {
            moved[index] = boards.movers[index] ^ ends[index];
            // A step that closes a mill is an exit, and seeding has shown that none saves the position.
            is_quiet[index] = self.in_closed_mills(moved[index], boards.opponents[index]) & ends[index] == 0;
        }
        let points = [&boards.opponents, &moved];
        let still_suspect = choose_by_bits(
            self.next.layout,
            0,
            self.next.tiles(),
            points,
            count,
            #[inline(always)]
            |index, is_unwon| !(is_quiet[index] & is_unwon),
        );

        let mut kept = 0;
        for index in still_suspect.iter() {
            let pieces = boards.get(index);
            if untried[index].is_empty() {
                lost.push(layout.place_of(layout.bit_finder().classify(pieces)));
            } else {
                boards.set(kept, pieces);
                untried[kept] = untried[index];
                kept += 1;
            }
        }
        boards.count = kept;
    }

    /// Those of a side's pieces that cannot have come by a quiet move, since they stand in a mill.
    #[inline(always)]
    fn in_closed_mills(&self, pieces: u32, opposing: u32) -> u32 {
        let may_close_mills =
            self.steps.mills == Mills::ANY || self.safe_mills && board::loose(opposing, self.spokes) == 0;
        board::in_mills(pieces, self.spokes) & if may_close_mills { 0 } else { board::ALL }
    }
}

/// Up to `N` positions. Each side's points have an array of their own, as vectors want them.
struct Boards<const N: usize> {
    movers: [u32; N],
    opponents: [u32; N],
    count: usize,
}

impl<const N: usize> Boards<N> {
    const NONE: Self = Boards { movers: [0; N], opponents: [0; N], count: 0 };

    #[inline(always)]
    fn get(&self, index: usize) -> [u32; 2] {
        [self.movers[index], self.opponents[index]]
    }

    #[inline(always)]
    fn set(&mut self, index: usize, pieces: [u32; 2]) {
        [self.movers[index], self.opponents[index]] = pieces;
    }

    #[inline(always)]
    fn push(&mut self, pieces: [u32; 2]) {
        self.set(self.count, pieces);
        self.count += 1;
    }
}

/// Those that wait from before, and a batch of candidates.
const MOST_SUSPECTS: usize = 2 * BATCH + MOST_STEPS;

/// Open positions that are lost unless one of their `untried` moves leads to `unwon`.
struct Suspects<T> {
    boards: Boards<MOST_SUSPECTS>,
    untried: [T; MOST_SUSPECTS],
}

impl<T: StepsLeft> Suspects<T> {
    /// Adds a position, unless it has no step to try.
    #[inline(always)]
    fn admit(&mut self, pieces @ [mover, opponent]: [u32; 2], spokes: u8) -> bool {
        let steps = T::new(mover, board::ALL & !(mover | opponent), spokes);
        if steps.is_empty() {
            return false;
        }
        self.untried[self.boards.count] = steps;
        self.boards.push(pieces);
        true
    }
}

/// Those of the first `count` positions that are `chosen`, by their index and their bit in the `tiles` that a
/// plane has from `first_strip` on.
#[inline(always)]
fn choose_by_bits<const N: usize>(
    layout: &Layout,
    first_strip: usize,
    tiles: &[u64],
    [movers, opponents]: [&[u32; N]; 2],
    count: usize,
    chosen: impl Fn(usize, bool) -> bool,
) -> Flags<{ MOST_SUSPECTS.div_ceil(64) }> {
    let mut bits = [0; N];
    layout.bit_finder().bits(movers, opponents, count, &mut bits);
    let tile_of = |bit: u32| bit as usize / 64 - 8 * first_strip;
    for &bit in &bits[..count] {
        prefetch(tiles.as_ptr().wrapping_add(tile_of(bit)));
    }
    Flags::of(
        count,
        #[inline(always)]
        |index| chosen(index, tiles[tile_of(bits[index])] >> (bits[index] % 64) & 1 == 1),
    )
}
