//! What a move does to a single ring, listed for every orbit, and the masks that find spoke mills.

use std::sync::LazyLock;

use super::rings::Orbit;
use super::turns::{EACH_BYTE, bytes_where};
use super::{Rings, Strip};
use crate::game::board::{self, bits, turn_point};

/// Whose pieces change, as an index into a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Mover,
    Opponent,
}

/// A change to the owner's pieces on one ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Slide,
    Fly,
    /// A piece arrives: a placement, or the end of a move from another ring.
    Drop,
    /// A piece leaves: a removal, or the start of a move to another ring.
    Lift,
}

/// One change to an orbit's representative, which gives `turn` of the representative of `orbit`.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(8))]
pub struct Edit {
    pub orbit: u16,
    /// The old and the new orbit's place in its class.
    pub old_row: u8,
    pub row: u8,
    pub turn: u8,
    /// The point that the piece reaches, or leaves in a lift.
    pub point: u8,
    /// Whether the piece stands there in a mill along the ring.
    pub in_mill: bool,
}

/// Some edits of one kind, in groups of `(in_mill, point % 2)` so that every choice that
/// the kernels make is one range. The first group comes again at the end for that reason.
#[derive(Clone, Copy, Default)]
pub struct EditList {
    bounds: [u32; 6],
}

const GROUPS: [(bool, u8); 5] = [(false, 1), (false, 0), (true, 0), (true, 1), (false, 1)];

pub struct Edits {
    edits: Vec<Edit>,
    /// By change and orbit.
    lists: [Vec<EditList>; 4],
    /// The same by change and class, each group in the order of the rows that it leads to.
    class_lists: [Vec<EditList>; 4],
    /// `[s][t]`: the high bit of the bytes `g` with `g(t) ≠ s`, which makes a byte shuffle drop them.
    pub not_aligned: [[u64; 8]; 8],
    /// `[points][t]`: the bytes `g` with `g(t)` among the points.
    pub image_among: Vec<[u64; 8]>,
    /// `[points][s]`: the bytes `g` with `s` among the turned points.
    pub covers: Vec<[u64; 8]>,
    /// By class, `[t][strip]`: the bits `(g, h)` where the owner has `g(t)` on the inner ring `h·i`.
    pub inner_at_image: Vec<[[Strip; 10]; 8]>,
    /// By class, `[s][strip]`: the bits where the owner has `s` on the inner ring `h·i`.
    pub inner_at: Vec<[[Strip; 10]; 8]>,
}

static EDITS: LazyLock<[Edits; 2]> = LazyLock::new(|| [Owner::Mover, Owner::Opponent].map(Edits::new));

impl Edits {
    pub fn of(owner: Owner) -> &'static Edits {
        &EDITS[owner as usize]
    }

    /// The lists of every orbit.
    #[inline(always)]
    pub fn lists(&self, change: Change) -> &[EditList] {
        &self.lists[change as usize]
    }

    #[inline(always)]
    pub fn class_list(&self, change: Change, class: u8) -> &EditList {
        &self.class_lists[change as usize][usize::from(class)]
    }

    #[inline(always)]
    pub fn all(&self, list: &EditList) -> &[Edit] {
        &self.edits[list.bounds[0] as usize..list.bounds[4] as usize]
    }

    /// The edits that end in a mill along the ring, or those that do not.
    #[inline(always)]
    pub fn by_mill(&self, list: &EditList, in_mill: bool) -> &[Edit] {
        let first = 2 * usize::from(in_mill);
        &self.edits[list.bounds[first] as usize..list.bounds[first + 2] as usize]
    }

    /// The edits that some turn lines up with `point`, as both are corners or neither is; of
    /// those, only the ones in a mill or out of one, if `in_mill` says so.
    #[inline(always)]
    pub fn lined_up(&self, list: &EditList, point: u8, in_mill: Option<bool>) -> &[Edit] {
        let (first, end) = match (point % 2, in_mill) {
            (0, Some(false)) => (1, 2),
            (0, Some(true)) => (2, 3),
            (0, None) => (1, 3),
            (_, Some(true)) => (3, 4),
            (_, Some(false)) => (4, 5),
            (_, None) => (3, 5),
        };
        &self.edits[list.bounds[first] as usize..list.bounds[end] as usize]
    }

    fn new(owner: Owner) -> Edits {
        let rings = Rings::get();
        let mut edits = Vec::new();
        let mut list_for = |change: Change, orbits: &[Orbit]| {
            let mut all: Vec<Edit> =
                orbits.iter().flat_map(|orbit| edits_of(rings, owner, change, orbit.state)).collect();
            all.sort_by_key(|edit| edit.row);
            let mut list = EditList::default();
            list.bounds[0] = edits.len() as u32;
            for (group, end) in GROUPS.into_iter().zip(&mut list.bounds[1..]) {
                edits.extend(all.iter().filter(|edit| (edit.in_mill, edit.point % 2) == group));
                *end = edits.len() as u32;
            }
            list
        };
        let changes = [Change::Slide, Change::Fly, Change::Drop, Change::Lift];
        let lists =
            changes.map(|change| rings.orbits.chunks(1).map(|orbit| list_for(change, orbit)).collect());
        let class_lists = changes.map(|change| {
            rings.classes.iter().map(|class| list_for(change, &rings.orbits[class.orbits()])).collect()
        });
        let by_points = |test: &dyn Fn(u8, usize, usize) -> bool| -> Vec<[u64; 8]> {
            (0..=255)
                .map(|points| std::array::from_fn(|point| bytes_where(|g| test(points, point, g))))
                .collect()
        };
        let covers = by_points(&|points, s, g| rings.turn(g, points) >> s & 1 == 1);
        let holds = |points: u8, s: usize| super::turns::transpose(covers[usize::from(points)][s]);
        let holds_image =
            |points: u8, t: usize| (0..8).map(|g| holds(points, turn_point(g, t)) & 0xff << (8 * g)).sum();
        Edits {
            edits,
            lists,
            class_lists,
            not_aligned: std::array::from_fn(|s| {
                std::array::from_fn(|t| bytes_where(|g| turn_point(g, t) != s) & EACH_BYTE << 7)
            }),
            image_among: by_points(&|points, t, g| points >> turn_point(g, t) & 1 == 1),
            inner_at_image: inner_masks(rings, owner, holds_image),
            inner_at: inner_masks(rings, owner, holds),
            covers,
        }
    }
}

/// For each class and point, the row of `tile(owner's points, point)` over the class's orbits.
fn inner_masks(rings: &Rings, owner: Owner, tile: impl Fn(u8, usize) -> u64) -> Vec<[[Strip; 10]; 8]> {
    let row = |class: u8, point: usize| {
        let mut strips = [Strip::EMPTY; 10];
        for (mask, orbit) in Strip::tiles_mut(&mut strips).iter_mut().zip(rings.orbits_of(class)) {
            *mask = tile(orbit.state[owner as usize], point);
        }
        strips
    };
    (0..rings.classes.len() as u8).map(|class| std::array::from_fn(|point| row(class, point))).collect()
}

fn edits_of(rings: &Rings, owner: Owner, change: Change, state: [u8; 2]) -> Vec<Edit> {
    let (own, empty) = (state[owner as usize], !(state[0] | state[1]));
    let edit = |after: u8, point: usize| {
        let turned =
            rings.classify(if owner == Owner::Mover { [after, state[1]] } else { [state[0], after] });
        let in_mill = board::in_mills(u32::from(after | 1 << point), 0) >> point & 1 == 1;
        Edit {
            orbit: turned.orbit(),
            old_row: rings.classify(state).index() as u8,
            row: turned.index() as u8,
            turn: turned.turn() as u8,
            point: point as u8,
            in_mill,
        }
    };
    let moves_of = |from: usize| {
        let reach = if change == Change::Fly { empty } else { empty & board::neighbours(1 << from, 0) as u8 };
        bits(reach).map(move |to| edit(own ^ 1 << from | 1 << to, to))
    };
    match change {
        Change::Drop => bits(empty).map(|to| edit(own | 1 << to, to)).collect(),
        Change::Lift => bits(own).map(|from| edit(own ^ 1 << from, from)).collect(),
        Change::Slide | Change::Fly => bits(own).flat_map(moves_of).collect(),
    }
}
