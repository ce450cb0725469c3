//! What a table's exits say of its values.

use crate::error::Result;
use crate::game::Table;
use crate::kernels::{Moves, lookahead};
use crate::solve::passes::Workspace;
use crate::solve::passes::exits::{Fetch, Outcome};
use crate::solve::passes::front::{Front, Goal, Listing, Settled, UnitFront};
use crate::solve::passes::marks::Marks;
use crate::solve::passes::moves::Target;
use crate::solve::passes::reach::request_next_sources;
use crate::solve::passes::stuck::Stuck;
use crate::solve::profile::Stage;
use crate::tiles::{
    Block, Layout, Part, Plane, Scratch, Strip, Unit, Values, by_unit, sweep_blocks, sweep_units,
};

/// A table with only its exits followed. Both planes have their padding clear.
pub struct Seeded {
    /// The positions with no exit to a loss.
    pub unwon: Plane,
    /// Those with no exit to a loss or a draw, and which are not drawn as they stand.
    pub unsaved: Plane,
    /// In a cyclic table, the wins by an exit: the wins of ply 1.
    pub winning_exits: Front,
    /// The unsaved positions that have no quiet move.
    pub stuck: Vec<Stuck>,
}

/// The moves that seed one unit.
struct UnitMoves<'a> {
    to_lost: Vec<Moves<'a>>,
    to_unwon: Vec<Moves<'a>>,
    /// Absent if it does not matter which positions are stuck.
    quiet: Option<Vec<Moves<'a>>>,
}

impl Workspace {
    pub(super) fn seed_values(&self, table: Table, fetch: Fetch<'_, Values>) -> Result<Seeded> {
        let layout = Layout::of(table);
        let is_cyclic = table.is_cyclic(self.rules);
        let exits = self.exits(table, fetch)?;
        // Without a cycle a blocked position is lost like any other that no exit saves, unless it draws.
        let stuck_without = table.moving_step(self.rules).filter(|_| is_cyclic || self.rules.blocked_draws());
        let seed_unit = |unit: &'static Unit, planes: [Part<'_>; 2]| {
            let moves = UnitMoves {
                to_lost: self.exit_moves(&exits, unit, lost_target)?,
                to_unwon: self.exit_moves(&exits, unit, unwon_target)?,
                quiet: stuck_without.map(|step| self.any_quiet_move(table, step, unit)).transpose()?,
            };
            let by_block = sweep_blocks(layout, unit, planes, |block, [mut unwon, mut unsaved]| {
                self.seed_block(table, &moves, block, &mut unwon, &mut unsaved)
            });
            Ok(UnitSeeds::gather(unit, by_block))
        };

        let mut unwon = self.plane(layout, 1)?;
        let mut unsaved = self.plane(layout, 1)?;
        let units = by_unit(layout, [unwon.part(), unsaved.part()]);
        let stage = if is_cyclic { Stage::Seeding } else { Stage::Placing };
        let seeds = self.stopwatch.time(stage, || sweep_units(layout, units, seed_unit))?;

        let mut wins = Vec::new();
        let mut stuck = Vec::new();
        let mut all_won = Vec::new();
        let mut all_saved = Vec::new();
        for unit in seeds {
            wins.push(unit.wins);
            stuck.extend(unit.stuck);
            all_won.extend(unit.all_won);
            all_saved.extend(unit.all_saved);
        }
        unwon.note_empty_blocks(all_won);
        let drawn = Stuck::gather(layout, &stuck, |stuck| &stuck.drawn);
        self.settle_listed(
            table,
            Marks { goal: Goal::Loss, open: unsaved.part(), shown: None, scoring: None },
            &drawn,
        );
        unsaved.note_empty_blocks(all_saved);
        Ok(Seeded { unwon, unsaved, winning_exits: Front::new(wins), stuck })
    }

    fn seed_block(
        &self,
        table: Table,
        moves: &UnitMoves<'_>,
        block: &Block,
        unwon: &mut [Strip],
        unsaved: &mut [Strip],
    ) -> BlockSeeds {
        let kernel = self.kernel;
        let shape = block.shape;
        let mut seeds = BlockSeeds::default();
        let mut reached = Scratch::unwritten(shape.strips());

        let layout = Layout::of(table);
        lookahead::request(unwon);
        request_next_sources(&moves.to_lost, layout, block);
        self.reach(&moves.to_lost, block, shape.whole_grid(), &mut reached);
        if table.is_cyclic(self.rules) {
            shape.clear_padding(&mut reached);
            seeds.wins = Settled::from_bits(kernel, block, &reached, Goal::Win, Listing::IfFew);
        }
        kernel.complement(&reached, unwon);
        shape.clear_padding(unwon);

        lookahead::request(unsaved);
        request_next_sources(&moves.to_unwon, layout, block);
        self.reach(&moves.to_unwon, block, kernel.occupied_grid(shape, unwon), &mut reached);
        kernel.difference(unwon, &reached, unsaved);
        seeds.is_all_won = shape.is_empty(unwon);
        seeds.is_all_saved = shape.is_empty(unsaved);
        if let Some(quiet) = &moves.quiet {
            seeds.stuck = self.stuck(table, quiet, block, unsaved);
        }
        seeds
    }
}

#[derive(Default)]
struct BlockSeeds {
    wins: Settled,
    stuck: Stuck,
    is_all_won: bool,
    is_all_saved: bool,
}

/// The [`BlockSeeds`] of a unit. Its wins are joined into one list as soon as the unit is done, which
/// frees those of the blocks. The rest is by block.
#[derive(Default)]
struct UnitSeeds {
    wins: UnitFront,
    stuck: Vec<Stuck>,
    all_won: Vec<bool>,
    all_saved: Vec<bool>,
}

impl UnitSeeds {
    fn gather(unit: &Unit, blocks: Vec<BlockSeeds>) -> UnitSeeds {
        let all_won = blocks.iter().map(|block| block.is_all_won).collect();
        let all_saved = blocks.iter().map(|block| block.is_all_saved).collect();
        let (wins, stuck): (Vec<_>, _) = blocks.into_iter().map(|block| (block.wins, block.stuck)).unzip();
        UnitSeeds { wins: UnitFront::of_blocks(unit, &wins), stuck, all_won, all_saved }
    }
}

fn lost_target(outcome: &Outcome<Values>) -> Option<Target<'_>> {
    match outcome {
        Outcome::Planes(values) => Some(Target::Plane(&values.lost)),
        Outcome::Lost => Some(Target::Full { width: 1 }),
        Outcome::Drawn => None,
    }
}

fn unwon_target(outcome: &Outcome<Values>) -> Option<Target<'_>> {
    match outcome {
        Outcome::Planes(values) => Some(Target::Plane(&values.unwon)),
        Outcome::Lost | Outcome::Drawn => Some(Target::Full { width: 1 }),
    }
}
