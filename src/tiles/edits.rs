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

/// The most lines through a point: two along its ring, and one along a spoke.
const MOST_MILLS: u8 = 3;

/// Which moves count, by the number of mills that the piece ends in (or, for a lift, stood in).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mills {
    pub fewest: u8,
    most: u8,
}

impl Mills {
    pub const NONE: Mills = Mills::exactly(0);
    pub const ANY: Mills = Mills::at_least(0);

    pub const fn exactly(count: u8) -> Mills {
        Mills { fewest: count, most: count }
    }

    pub const fn at_least(count: u8) -> Mills {
        Mills { fewest: count, most: MOST_MILLS }
    }

    #[inline(always)]
    pub fn allow(self, count: u8) -> bool {
        (self.fewest..=self.most).contains(&count)
    }

    /// Whether a mill more never stops a move from counting.
    #[inline(always)]
    pub fn is_open_ended(self) -> bool {
        self.most == MOST_MILLS
    }

    /// The mills along its ring with which a move counts whether or not it completes a spoke, if any.
    #[inline(always)]
    pub fn whatever_the_spoke(self) -> Option<Mills> {
        self.is_open_ended().then_some(self)
    }

    /// Those with which the spoke decides, if any.
    #[inline(always)]
    pub fn left_to_the_spoke(self) -> Option<Mills> {
        let most = if self.is_open_ended() { self.fewest.checked_sub(1)? } else { self.most };
        Some(Mills { most, ..self.with_a_spoke() })
    }

    /// Those with which it may count.
    #[inline(always)]
    pub fn with_a_spoke(self) -> Mills {
        Mills { fewest: self.fewest.saturating_sub(1), ..self }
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
    /// The mills along the ring in which the piece stands there.
    pub mills: u8,
}

/// Lists of edits, each in the order of their mills along the ring.
pub struct EditLists {
    edits: Vec<Edit>,
    /// For each list, where its edits with no mill, with one and with two start among all, and where it ends.
    bounds: Vec<[u32; 4]>,
}

impl EditLists {
    /// Those edits of a list that `mills` allows, as far as the ring alone can tell.
    #[inline(always)]
    pub fn get(&self, list: usize, mills: Mills) -> &[Edit] {
        let start_of = |count: u8| self.bounds[list][usize::from(count.min(MOST_MILLS))] as usize;
        &self.edits[start_of(mills.fewest)..start_of(mills.most + 1)]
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
            list.sort_by_key(|edit| (edit.mills, edit.new_row));
            let start_of = |count: u8| lists.edits.len() + list.partition_point(|edit| edit.mills < count);
            let bounds = [0, 1, 2, MOST_MILLS].map(|count| start_of(count) as u32);
            lists.bounds.push(bounds);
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
            mills: board::mills_through(1 << point, u32::from(own_after | 1 << point), NO_SPOKES),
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
