//! What a move does to a single ring, listed for every orbit.
//!
//! Every move is one *edit* of one ring, or one each of two rings: a slide along a spoke is a lift
//! from one ring and a drop on the next.

use std::sync::LazyLock;

use super::{Orbit, Owner, Rings, Sides};
use crate::game::board::{self, NO_SPOKES, bits};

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

impl Change {
    const ALL: [Change; 4] = [Change::Slide, Change::Fly, Change::Drop, Change::Lift];
}

/// Which moves count, by whether the piece ends in a mill (or, for a lift, stood in one).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mills {
    Without,
    Only,
    Either,
}

impl Mills {
    #[inline(always)]
    pub fn allow(self, in_mill: bool) -> bool {
        self == Mills::Either || (self == Mills::Only) == in_mill
    }
}

/// Some of a ring's points. An orientation takes corners to corners, and midpoints to midpoints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Points {
    All,
    Midpoints,
    Corners,
}

impl Points {
    /// Those that an orientation can line up with `point`.
    #[inline(always)]
    pub fn like(point: u8) -> Points {
        if point.is_multiple_of(2) { Points::Midpoints } else { Points::Corners }
    }
}

/// One change to an orbit's representative, which gives `orientation` of the representative of `orbit`.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(8))]
pub struct Edit {
    pub orbit: u16,
    /// The place in its class of the orbit that is changed.
    pub old_row: u8,
    /// The place of `orbit` in its class.
    pub new_row: u8,
    pub orientation: u8,
    /// The point that the piece reaches, or leaves in a lift.
    pub point: u8,
    /// Whether the piece stands there in a mill along the ring.
    pub in_mill: bool,
}

/// Lists of edits, each with those that are in a mill along the ring last.
pub struct EditLists {
    edits: Vec<Edit>,
    bounds: Vec<Bounds>,
}

/// Where one list lies among all the edits.
#[derive(Clone, Copy)]
struct Bounds {
    start: u32,
    first_in_mill: u32,
    end: u32,
}

impl EditLists {
    /// Those edits of a list that `mills` allows, as far as the ring alone can tell.
    #[inline(always)]
    pub fn get(&self, list: usize, mills: Mills) -> &[Edit] {
        let Bounds { start, first_in_mill, end } = self.bounds[list];
        let range = match mills {
            Mills::Without => start..first_in_mill,
            Mills::Only => first_in_mill..end,
            Mills::Either => start..end,
        };
        &self.edits[range.start as usize..range.end as usize]
    }

    /// One list for each group of orbits.
    fn new<'a>(
        groups: impl Iterator<Item = &'a [Orbit]>,
        edits_of: impl Fn(&Orbit) -> Vec<Edit>,
    ) -> EditLists {
        let mut lists = EditLists { edits: Vec::new(), bounds: Vec::new() };
        for orbits in groups {
            let mut list: Vec<Edit> = orbits.iter().flat_map(&edits_of).collect();
            // In this order, going through a list reads its source block from start to end.
            list.sort_by_key(|edit| (edit.in_mill, edit.new_row));
            let start = lists.edits.len() as u32;
            let first_in_mill = start + list.partition_point(|edit| !edit.in_mill) as u32;
            lists.bounds.push(Bounds { start, first_in_mill, end: start + list.len() as u32 });
            lists.edits.extend(list);
        }
        lists
    }
}

/// The edits of one side's pieces.
pub struct Edits {
    /// By change and points.
    by_orbit: [[EditLists; 3]; 4],
    by_class: [[EditLists; 3]; 4],
}

static OF_MOVER: LazyLock<Edits> = LazyLock::new(|| Edits::new(Owner::Mover));
static OF_OPPONENT: LazyLock<Edits> = LazyLock::new(|| Edits::new(Owner::Opponent));

impl Edits {
    pub fn of(owner: Owner) -> &'static Edits {
        match owner {
            Owner::Mover => &OF_MOVER,
            Owner::Opponent => &OF_OPPONENT,
        }
    }

    /// A list for each orbit, of the edits at these points.
    #[inline(always)]
    pub fn by_orbit(&self, change: Change, points: Points) -> &EditLists {
        &self.by_orbit[change as usize][points as usize]
    }

    /// The same with one list for all the orbits of a class.
    #[inline(always)]
    pub fn by_class(&self, change: Change, points: Points) -> &EditLists {
        &self.by_class[change as usize][points as usize]
    }

    fn new(owner: Owner) -> Edits {
        let rings = Rings::get();
        let lists = |groups: Vec<&[Orbit]>| {
            Change::ALL.map(|change| {
                [Points::All, Points::Midpoints, Points::Corners].map(|points| {
                    EditLists::new(groups.iter().copied(), |orbit| {
                        let mut edits = edits_of(rings, owner, change, orbit.state);
                        edits.retain(|edit| points == Points::All || points == Points::like(edit.point));
                        edits
                    })
                })
            })
        };
        Edits {
            by_orbit: lists(rings.orbits.chunks(1).collect()),
            by_class: lists(rings.classes.iter().map(|class| &rings.orbits[class.orbits()]).collect()),
        }
    }
}

fn edits_of(rings: &Rings, owner: Owner, change: Change, state: Sides<u8>) -> Vec<Edit> {
    let own = state.of(owner);
    let empty = !(state.mover | state.opponent);
    let edit = |own_after: u8, point: usize| {
        let after = rings.classify(state.with(owner, own_after));
        Edit {
            orbit: after.orbit(),
            old_row: rings.classify(state).index() as u8,
            new_row: after.index() as u8,
            orientation: after.orientation() as u8,
            point: point as u8,
            in_mill: board::in_mills(u32::from(own_after | 1 << point), NO_SPOKES) >> point & 1 == 1,
        }
    };
    let moves_from = |from: usize| {
        let near =
            if change == Change::Fly { u8::MAX } else { board::neighbours(1 << from, NO_SPOKES) as u8 };
        bits(empty & near).map(move |to| edit(own ^ 1 << from | 1 << to, to))
    };
    match change {
        Change::Drop => bits(empty).map(|to| edit(own | 1 << to, to)).collect(),
        Change::Lift => bits(own).map(|from| edit(own ^ 1 << from, from)).collect(),
        Change::Slide | Change::Fly => bits(own).flat_map(moves_from).collect(),
    }
}
