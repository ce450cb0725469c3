//! The rules of the game, played on 64 positions at once.
//!
//! A [`Tile`] is one position with its outer and its inner ring each in all eight orientations. The
//! one with orientations `g` and `h` is *lane* `8·g + h`. A point is named as in lane 0, and turns with
//! its ring. So whatever happens along a ring happens in all lanes alike, and only what happens along
//! a spoke depends on the lane.

use crate::game::board::{ALL, NO_SPOKES, bits, in_mills, neighbours, orient_point, orient_ring};
use crate::game::{Edge, Rules, StepKind};

/// Some of a tile's positions, a bit each.
pub type Lanes = u64;

pub const EVERY_LANE: Lanes = !0;

pub const OUTER: usize = 0;
pub const MIDDLE: usize = 1;
pub const INNER: usize = 2;

/// A point off the board, from which pieces are placed.
const HAND: usize = 24;

/// Points are numbered below this. A remainder by it spares a bounds check.
const POINTS: usize = 32;

#[inline(always)]
pub fn lanes_if(holds: bool) -> Lanes {
    if holds { EVERY_LANE } else { 0 }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Tile {
    pub mover: u32,
    pub opponent: u32,
}

impl Tile {
    /// The mover's and the opponent's points in one lane.
    pub fn pieces(self, lane: usize) -> [u32; 2] {
        [self.mover, self.opponent].map(|points| {
            let [outer, middle, inner, _] = points.to_le_bytes();
            u32::from_le_bytes([orient_ring(lane / 8, outer), middle, orient_ring(lane % 8, inner), 0])
        })
    }

    /// The same board with the other side to move.
    #[inline(always)]
    pub fn swapped(self) -> Tile {
        Tile { mover: self.opponent, opponent: self.mover }
    }

    /// The tile after a step and before any removal, seen by the other player.
    #[inline(always)]
    pub fn after(self, step: Step) -> Tile {
        Tile { mover: self.opponent, opponent: self.mover & !(1 << step.from) | 1 << step.to }
    }

    #[inline(always)]
    pub fn without(self, piece: usize) -> Tile {
        Tile { mover: self.mover & !(1 << piece), ..self }
    }

    #[inline(always)]
    pub fn empty(self) -> u32 {
        ALL & !(self.mover | self.opponent)
    }
}

#[derive(Clone, Copy)]
pub struct Step {
    pub from: usize,
    pub to: usize,
    /// Those in which it can be made.
    pub lanes: Lanes,
}

impl Step {
    #[inline(always)]
    pub fn points(self) -> u32 {
        ALL & (1 << self.from | 1 << self.to)
    }
}

/// The board's lines, as they lie in each lane.
pub struct Board {
    pub rules: Rules,
    /// By a point, a ring and some points of that ring: where one of those is on the point's spoke.
    on_spoke: Box<[[[Lanes; 256]; 3]; POINTS]>,
    /// By a point of a ring and a side's points on the ring: their mills through it along the ring.
    ring_mills: [[u8; 256]; 8],
    /// By two points: where they are neighbours.
    adjacent: [[Lanes; POINTS]; POINTS],
    /// By a point: those that are its neighbours in some lane.
    near: [u32; POINTS],
}

impl Board {
    pub fn new(rules: Rules) -> Board {
        let mut board = Board {
            rules,
            on_spoke: bytemuck::zeroed_box(),
            ring_mills: [[0; 256]; 8],
            adjacent: [[0; POINTS]; POINTS],
            near: [0; POINTS],
        };
        for point in bits(ALL) {
            for other in bits(ALL) {
                board.relate(point, other);
            }
        }
        for midpoint in [0, 2, 4, 6] {
            let line = 0b1000_0011u8.rotate_left(midpoint);
            for points in (0..=255u8).filter(|points| points & line == line) {
                bits(line).for_each(|k| board.ring_mills[k][usize::from(points)] += 1);
            }
        }
        board
    }

    fn relate(&mut self, point: usize, other: usize) {
        let spokes = self.rules.spokes();
        let mut share_a_spoke = 0;
        for lane in 0..64 {
            let orientations = [lane / 8, 0, lane % 8];
            let [here, there] = [point, other].map(|p| p / 8 * 8 + orient_point(orientations[p / 8], p % 8));
            share_a_spoke |= Lanes::from(here % 8 == there % 8 && spokes >> (here % 8) & 1 == 1) << lane;
            if neighbours(1 << here, spokes) >> there & 1 == 1 {
                self.adjacent[point][other] |= 1 << lane;
                self.near[point] |= 1 << other;
            }
        }
        for points in (0..256).filter(|points| points >> (other % 8) & 1 == 1) {
            self.on_spoke[point][other / 8][points] |= share_a_spoke;
        }
    }

    /// Every step of this kind that the mover has in some lane.
    #[inline(always)]
    pub fn steps(&self, tile: Tile, kind: StepKind) -> impl Iterator<Item = Step> {
        self.steps_from(tile.mover, tile, kind)
    }

    /// The same, but on the board only those of some `pieces`.
    #[inline(always)]
    pub fn steps_from(&self, pieces: u32, tile: Tile, kind: StepKind) -> impl Iterator<Item = Step> {
        let mut waiting = bits(if kind == StepKind::Place { 1 << HAND } else { pieces });
        let slides = kind == StepKind::Slide;
        let mut from = 0;
        let mut targets: u32 = 0;
        std::iter::from_fn(
            #[inline(always)]
            move || {
                while targets == 0 {
                    from = waiting.next()? % POINTS;
                    targets = tile.empty() & if slides { self.near[from] } else { ALL };
                }
                let to = targets.trailing_zeros() as usize;
                targets &= targets - 1;
                Some(Step { from, to, lanes: if slides { self.adjacent[from][to] } else { EVERY_LANE } })
            },
        )
    }

    /// Where the mover has no step of this kind.
    #[inline(always)]
    pub fn stuck(&self, tile: Tile, kind: StepKind) -> Lanes {
        if neighbours(tile.mover, NO_SPOKES) & tile.empty() != 0 {
            return 0;
        }
        self.steps(tile, kind).fold(EVERY_LANE, |stuck, step| stuck & !step.lanes)
    }

    /// Where the piece on `point`, one of `pieces`, stands in `count` mills or more.
    #[inline(always)]
    pub fn in_mills(&self, pieces: u32, point: usize, count: u8) -> Lanes {
        self.mills(pieces, point, count, INNER).among(pieces)
    }

    /// The same for any pieces that differ from these only on a `ring` that `point` is not on.
    #[inline(always)]
    pub fn mills(&self, pieces: u32, point: usize, count: u8, ring: usize) -> MillLanes<'_> {
        let on_spoke = &self.on_spoke[point % POINTS];
        let along_ring = self.ring_mills[point % 8][on_ring(pieces, point / 8)];
        let opposite = INNER - ring;
        let two_of_spoke =
            on_spoke[MIDDLE][on_ring(pieces, MIDDLE)] & on_spoke[opposite][on_ring(pieces, opposite)];
        MillLanes {
            always: lanes_if(along_ring >= count),
            with_spoke: lanes_if(along_ring + 1 >= count) & two_of_spoke,
            on_spoke: &on_spoke[ring],
            ring,
            // Corners meet only corners. Leaving out the other points keeps the look-ups in the cache.
            facing: 0x55 << (point % 2),
        }
    }

    /// Those of a side's pieces that stand in a mill in one of the `lanes`.
    #[inline(always)]
    pub fn pieces_in_mills(&self, pieces: u32, lanes: Lanes) -> u32 {
        bits(pieces)
            .fold(0, |found, piece| found | u32::from(self.in_mills(pieces, piece, 1) & lanes != 0) << piece)
    }

    /// Where a step makes just as many removals as the edge has, for any tile that differs from this
    /// one only on a `ring` that the step leaves alone.
    #[inline(always)]
    pub fn taking(&self, tile: Tile, step: Step, edge: Edge, ring: usize) -> Taking<'_> {
        let after = tile.after(step).opponent;
        Taking {
            safe_mills: self.rules.safe_mills().then_some((self, edge.removals)),
            lanes: step.lanes,
            changed: tile.mover ^ after,
            enough: self.mills(after, step.to, edge.removals, ring),
            too_many: self.mills(after, step.to, edge.removals + 1, ring).only_if(!edge.is_fullest),
            bans: self.mills(tile.mover, step.from % HAND, 1, ring).only_if(self.may_start_bans(edge)),
        }
    }

    /// Those of the `lanes` in which `count` or more of these pieces stand in no mill.
    fn keep_with_loose(&self, lanes: Lanes, pieces: u32, count: u8) -> Lanes {
        // By a count of loose pieces, up to one more than the most removals.
        let mut at_least = [lanes, 0, 0, 0, 0];
        for piece in bits(pieces & !in_mills(pieces, NO_SPOKES)) {
            if at_least[usize::from(count)] == lanes {
                break;
            }
            let loose = !self.in_mills(pieces, piece, 1);
            (1..5).rev().for_each(|more| at_least[more] |= at_least[more - 1] & loose);
        }
        at_least[usize::from(count)]
    }

    /// Where a removal that has been earned may take a piece from a mill.
    #[inline(always)]
    pub fn unprotected(&self, pieces: u32) -> Lanes {
        let mut all_in_mills = EVERY_LANE;
        let mut others = bits(pieces & !in_mills(pieces, NO_SPOKES));
        while let Some(piece) = others.next().filter(|_| all_in_mills != 0) {
            all_in_mills &= self.in_mills(pieces, piece, 1);
        }
        all_in_mills | lanes_if(self.rules.unprotected_mills())
    }

    /// Each of a side's pieces, with the lanes in which a removal that has been earned may take it.
    #[inline(always)]
    pub fn removable(&self, pieces: u32) -> impl Iterator<Item = (usize, Lanes)> {
        let unprotected = self.unprotected(pieces);
        bits(pieces).map(move |piece| (piece, unprotected | !self.in_mills(pieces, piece, 1)))
    }

    /// Whether a step of this edge that leaves a mill, as it closes another, bans the way back.
    #[inline(always)]
    pub fn may_start_bans(&self, edge: Edge) -> bool {
        self.rules.return_ban().is_some() && edge.removes() && edge.step != StepKind::Place
    }
}

/// The lanes in which a step belongs to an edge.
pub struct Taking<'a> {
    /// Under that rule: the board, and the removals of the edge.
    safe_mills: Option<(&'a Board, u8)>,
    lanes: Lanes,
    /// The mover's points that the step changes.
    changed: u32,
    enough: MillLanes<'a>,
    too_many: MillLanes<'a>,
    bans: MillLanes<'a>,
}

impl Taking<'_> {
    #[inline(always)]
    pub fn lanes(&self, tile: Tile) -> Lanes {
        let mut enough = self.enough.among(tile.mover ^ self.changed);
        let mut too_many = self.too_many.among(tile.mover ^ self.changed);
        if let Some((board, removals)) = self.safe_mills {
            // Only loose pieces are removed, and no removal loosens another.
            enough = board.keep_with_loose(enough, tile.opponent, removals);
            too_many = board.keep_with_loose(too_many, tile.opponent, removals + 1);
        }
        self.lanes & enough & !too_many
    }

    /// Whether no tile has it in any lane.
    #[inline(always)]
    pub fn is_nowhere(&self) -> bool {
        self.lanes & self.enough.at_most() == 0 || self.too_many.always != 0 && self.safe_mills.is_none()
    }

    /// Where it also starts a ban, if it belongs to the edge.
    #[inline(always)]
    pub fn bans(&self, tile: Tile) -> Lanes {
        if self.bans.at_most() == 0 { 0 } else { self.bans.among(tile.mover) }
    }
}

/// Where a point is in enough mills, with the pieces on one ring left open.
#[derive(Clone, Copy)]
pub struct MillLanes<'a> {
    always: Lanes,
    /// Where it is if that ring has a piece on the point's spoke.
    with_spoke: Lanes,
    on_spoke: &'a [Lanes; 256],
    ring: usize,
    facing: u8,
}

impl MillLanes<'_> {
    #[inline(always)]
    pub fn among(self, pieces: u32) -> Lanes {
        self.always | self.with_spoke & self.on_spoke[on_ring(pieces, self.ring) & usize::from(self.facing)]
    }

    #[inline(always)]
    fn at_most(self) -> Lanes {
        self.always | self.with_spoke
    }

    #[inline(always)]
    fn only_if(self, counts: bool) -> Self {
        MillLanes {
            always: self.always & lanes_if(counts),
            with_spoke: self.with_spoke & lanes_if(counts),
            ..self
        }
    }
}

#[inline(always)]
fn on_ring(pieces: u32, ring: usize) -> usize {
    (pieces >> (ring % 4 * 8)) as usize % 256
}
