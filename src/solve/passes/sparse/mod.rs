//! A pass that goes back from each position that the ply before has settled.
//!
//! ```text
//! front --un-move--> candidates --open?--> [for losses: --no escape?-->] settle
//! ```
//!
//! Nearly every bit that it reads is a cache miss, and nearly every test is a toss of a coin. So
//! positions go through in batches, and each test is two loops with no branch in them: one finds the
//! bits and asks for their memory, and the next reads them and closes up the list.

mod steps;

use steps::{Flights, Slides, StepsLeft};

use super::front::Goal;
use super::marks::UnitMarks;
use super::moves::Steps;
use crate::game::{StepKind, board};
use crate::kernels::{Kernel, dispatch, prefetch};
use crate::tiles::edits::Mills;
use crate::tiles::{Block, Layout, Place, Plane, Spot, Strip, Unit, UnitList};

/// Enough candidates to overlap their cache misses, and few enough to stay in the first cache.
const BATCH: usize = 512;

/// What a sparse pass over one unit starts from.
pub struct Start<'a> {
    /// Positions of the next side that the ply before has settled, by block.
    pub front: Vec<(&'a Block, &'a [Spot])>,
    /// Positions of this side whose best exit is due.
    pub due: &'a [Place<'a>],
}

impl Start<'_> {
    pub fn is_empty(&self) -> bool {
        self.front.is_empty() && self.due.is_empty()
    }

    /// The positions to go back from, each of which gives several candidates.
    pub fn positions(&self) -> usize {
        self.front.iter().map(|(_, spots)| spots.len()).sum()
    }
}

/// What is the same for all the units of a sparse pass.
pub struct Search<'a> {
    pub steps: Steps,
    pub spokes: u8,
    /// When looking for losses, the next side's `unwon`.
    pub next: &'a Plane,
}

impl Search<'_> {
    /// Settles what it can in a unit, and lists that.
    pub fn in_unit(
        &self,
        kernel: Kernel,
        unit: &Unit,
        marks: &mut UnitMarks<'_>,
        start: &Start<'_>,
    ) -> UnitList {
        match self.steps.kind {
            StepKind::Fly => dispatch!(kernel, _simd => Batch::<Flights>::new(self, unit).run(marks, start)),
            _ => dispatch!(kernel, _simd => Batch::<Slides>::new(self, unit).run(marks, start)),
        }
    }

    /// Those of a side's pieces that cannot have come by a quiet move, since they stand in a mill.
    #[inline(always)]
    fn in_closed_mills(&self, pieces: u32) -> u32 {
        if self.steps.mills == Mills::Either { 0 } else { board::in_mills(pieces, self.spokes) }
    }
}

/// A position of this side that may reach the goal.
#[derive(Clone, Copy, Default)]
struct Candidate {
    mover: u32,
    opponent: u32,
    /// The index of the bit that has been asked for.
    bit: u32,
}

/// An open position that is lost unless one of its quiet moves leads to `unwon`.
#[derive(Clone, Copy, Default)]
struct Suspect<T> {
    candidate: Candidate,
    untried: T,
    /// Whether the step that is being tried is quiet. One that closes a mill is an exit, and seeding
    /// has shown that none of those saves the position.
    is_quiet: bool,
}

struct Batch<'a, T> {
    search: &'a Search<'a>,
    layout: &'static Layout,
    unit: &'a Unit,
    candidates: Vec<Candidate>,
    suspects: Vec<Suspect<T>>,
    places: Vec<Place<'static>>,
    /// The first copies of what it has settled.
    settled: Vec<Place<'static>>,
}

impl<'a, T: StepsLeft> Batch<'a, T> {
    fn new(search: &'a Search<'a>, unit: &'a Unit) -> Self {
        Batch {
            search,
            layout: Layout::of(search.steps.table),
            unit,
            candidates: Vec::with_capacity(2 * BATCH),
            suspects: Vec::with_capacity(2 * BATCH),
            places: Vec::with_capacity(2 * BATCH),
            settled: Vec::new(),
        }
    }

    #[inline(always)]
    fn run(mut self, marks: &mut UnitMarks<'_>, start: &Start<'_>) -> UnitList {
        let rings = self.layout.rings;
        let mut front =
            start.front.iter().flat_map(|&(block, spots)| spots.iter().map(move |&spot| (block, spot)));
        let mut due = start.due.iter();
        loop {
            while self.candidates.len() < BATCH {
                if let Some((block, spot)) = front.next() {
                    self.add_predecessors(block.pieces(rings, spot));
                } else if let Some(place) = due.next() {
                    let [mover, opponent] = place.block.pieces(rings, place.spot);
                    self.candidates.push(Candidate { mover, opponent, bit: 0 });
                } else {
                    break;
                }
            }
            if self.candidates.is_empty() {
                return UnitList::of_places(self.unit, &self.settled);
            }
            self.keep_open(marks);
            if marks.marks.goal == Goal::Loss {
                self.keep_those_with_no_escape();
            }
            self.settle(marks);
        }
    }

    /// Adds the positions from which a quiet move leads to one of the next side.
    #[inline(always)]
    fn add_predecessors(&mut self, [waited, moved]: [u32; 2]) {
        let movable = moved & !self.search.in_closed_mills(moved);
        let mut steps = T::new(movable, board::ALL & !(moved | waited), self.search.spokes);
        while !steps.is_empty() {
            self.candidates.push(Candidate { mover: moved ^ steps.take(), opponent: waited, bit: 0 });
        }
    }

    #[inline(always)]
    fn keep_open(&mut self, marks: &UnitMarks<'_>) {
        let finder = self.layout.bit_finder();
        let open = Strip::tiles(&marks.marks.open);
        let first_bit = (marks.start * Strip::BITS) as u32;
        let candidates = &mut self.candidates[..];
        for candidate in candidates.iter_mut() {
            candidate.bit = finder.bit([candidate.mover, candidate.opponent]) - first_bit;
            prefetch(open.as_ptr().wrapping_add(candidate.bit as usize / 64));
        }
        let mut kept = 0;
        for index in 0..candidates.len() {
            let candidate = candidates[index];
            candidates[kept] = candidate;
            kept += usize::from(is_set(open, candidate.bit));
        }
        self.candidates.truncate(kept);
    }

    /// Tries one move of every suspect in each round. Most have an escape among their first few, so
    /// the rounds shrink quickly, and no move is tried after one has been found.
    #[inline(always)]
    fn keep_those_with_no_escape(&mut self) {
        let search = self.search;
        let finder = search.next.layout.bit_finder();
        let unwon = search.next.tiles();
        self.suspects.resize(self.candidates.len(), Suspect::default());
        for (suspect, &candidate) in self.suspects.iter_mut().zip(&self.candidates) {
            let empty = board::ALL & !(candidate.mover | candidate.opponent);
            let untried = T::new(candidate.mover, empty, search.spokes);
            *suspect = Suspect { candidate: Candidate { bit: 0, ..candidate }, untried, is_quiet: false };
        }
        // The lost ones collect at the front of the candidates, which have all been copied.
        let mut lost = 0;
        let mut suspects = &mut self.suspects[..];
        while !suspects.is_empty() {
            let mut kept = 0;
            for index in 0..suspects.len() {
                let suspect = suspects[index];
                let has_escaped = suspect.is_quiet & is_set(unwon, suspect.candidate.bit);
                let has_tried_all = suspect.untried.is_empty();
                self.candidates[lost] = suspect.candidate;
                lost += usize::from(!has_escaped & has_tried_all);
                suspects[kept] = suspect;
                kept += usize::from(!has_escaped & !has_tried_all);
            }
            suspects = &mut suspects[..kept];
            for Suspect { candidate, untried, is_quiet } in suspects.iter_mut() {
                let ends = untried.take();
                let moved = candidate.mover ^ ends;
                *is_quiet = search.in_closed_mills(moved) & ends == 0;
                candidate.bit = finder.bit([candidate.opponent, moved]);
                prefetch(unwon.as_ptr().wrapping_add(candidate.bit as usize / 64));
            }
        }
        self.candidates.truncate(lost);
    }

    /// Settles the candidates that are left. A position may be among them more than once.
    #[inline(always)]
    fn settle(&mut self, marks: &mut UnitMarks<'_>) {
        self.places.clear();
        for candidate in &self.candidates {
            let place = self.layout.locate([candidate.mover, candidate.opponent]);
            marks.prefetch(place);
            self.places.push(place);
        }
        self.candidates.clear();
        for &place in &self.places {
            if let Some(first_copy) = marks.settle(place) {
                self.settled.push(Place { spot: first_copy, ..place });
            }
        }
    }
}

#[inline(always)]
fn is_set(tiles: &[u64], bit: u32) -> bool {
    tiles[bit as usize / 64] >> (bit % 64) & 1 == 1
}
