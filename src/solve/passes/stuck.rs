//! The positions that have no quiet move along the board.
//!
//! They are blocked, or have to take an exit, and so are lost at ply 0 or 1 unless an exit saves them.
//! No front leads back to them, so they are looked for before the plies begin.

use std::sync::OnceLock;

use super::Workspace;
use super::front::Front;
use super::moves::{Steps, Target};
use super::safe_mills::UnitMoves;
use crate::error::Result;
use crate::game::board::{self, NO_SPOKES, bits};
use crate::game::{Position, StepKind, Table, Value};
use crate::parallel;
use crate::tiles::{Block, Grid, Layout, Rings, Rows, Scratch, Sides, Spot, Strip, Unit, UnitList};

/// The stuck positions of a block, by what the rules make of them.
#[derive(Default)]
pub struct Stuck {
    /// The game is over, and lost.
    pub lost: Vec<Spot>,
    /// The game is over, and drawn.
    pub drawn: Vec<Spot>,
    /// The game goes on, by a mill or a placement.
    pub forced_out: Vec<Spot>,
}

impl Stuck {
    /// One of the lists of every block, as a front.
    pub fn gather(layout: &Layout, blocks: &[Stuck], list: fn(&Stuck) -> &[Spot]) -> Front {
        let of_unit = |unit: &Unit| {
            let lists: Vec<&[Spot]> = blocks[unit.blocks.clone()].iter().map(list).collect();
            UnitList::new(unit, &lists)
        };
        Front::new(parallel::map(&layout.units, of_unit))
    }
}

impl Workspace {
    /// A unit's quiet moves, as moves to a plane that is full.
    pub(super) fn any_quiet_move(
        &self,
        table: Table,
        step: StepKind,
        unit: &Unit,
    ) -> Result<UnitMoves<'static>> {
        self.unit_moves(table, unit, &[(Steps::without_removal(table, step), Target::Full { width: 1 })])
    }

    /// The positions of a block that are set in `among` and have none of the `quiet_moves`.
    pub(super) fn stuck(
        &self,
        table: Table,
        quiet_moves: &UnitMoves<'_>,
        block: &Block,
        among: &[Strip],
    ) -> Stuck {
        let mut stuck = Stuck::default();
        let possible = grid_without_a_free_slide(block, self.rules.spokes());
        if possible.is_empty() {
            return stuck;
        }
        let mut candidates = Scratch::copy_of(among);
        block.shape.keep_only(possible, &mut candidates);
        let mut has_move = Scratch::unwritten(among.len());
        self.follow(quiet_moves, block, self.kernel.occupied_grid(block.shape, &candidates), &mut has_move);
        self.kernel.subtract(&mut candidates, &has_move);

        let rings = Layout::of(table).rings;
        for spot in self.kernel.list(block, &candidates) {
            let ending = Position::in_table(self.rules, table, block.pieces(rings, spot)).ending();
            match ending.map(|ending| ending.value()) {
                None => stuck.forced_out.push(spot),
                Some(Value::Draw) => stuck.drawn.push(spot),
                Some(_) => stuck.lost.push(spot),
            }
        }
        stuck
    }
}

/// A grid that covers every stuck position of a block. It leaves out most of the block: one ring alone often
/// shows a slide that cannot close a mill, whatever the other two hold.
fn grid_without_a_free_slide(block: &Block, spokes: u8) -> Grid {
    let rings = Rings::get();
    let holds_none = |class: u8| rings.class(class).counts.mover == 0;
    let middle = rings.classify(rings.orbit(block.middle).state);
    // A mill along a spoke takes a piece on every ring.
    let mill_spokes =
        if [block.outer, middle.class(), block.inner].into_iter().any(holds_none) { 0 } else { spokes };
    let by_class = ROWS_WITHOUT_A_FREE_SLIDE[usize::from(mill_spokes)].get_or_init(|| {
        let rows = |class: u8| -> Rows {
            let orbits = rings.orbits_of(class).iter().enumerate();
            orbits.map(|(row, orbit)| Rows::from(!has_free_slide(orbit.state, mill_spokes)) << row).sum()
        };
        (0..rings.classes.len() as u8).map(rows).collect()
    });
    let rows = |class: u8| by_class[usize::from(class)];
    if rows(middle.class()) >> middle.index() & 1 == 0 {
        return Grid { rows: 0, columns: 0 };
    }
    Grid { rows: rows(block.outer), columns: rows(block.inner) }
}

/// By the spokes on which a mill could be closed, and then by class.
static ROWS_WITHOUT_A_FREE_SLIDE: [OnceLock<Vec<Rows>>; 256] = [const { OnceLock::new() }; 256];

fn has_free_slide(Sides { mover, opponent }: Sides<u8>, mill_spokes: u8) -> bool {
    let targets =
        |from: usize| board::neighbours(1 << from, NO_SPOKES) as u8 & !(mover | opponent | mill_spokes);
    let closes_mill = |from: usize, to: usize| {
        board::in_mills(u32::from(mover ^ 1 << from | 1 << to), NO_SPOKES) >> to & 1 == 1
    };
    bits(mover).any(|from| bits(targets(from)).any(|to| !closes_mill(from, to)))
}
