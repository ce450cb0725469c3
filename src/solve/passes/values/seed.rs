//! What a table's exits say of its values.

use crate::error::Result;
use crate::game::Table;
use crate::kernels::lookahead;
use crate::solve::passes::Workspace;
use crate::solve::passes::exits::{Exits, Outcome};
use crate::solve::passes::front::{Front, Goal, Listing};
use crate::solve::passes::marks::Marks;
use crate::solve::passes::moves::Target;
use crate::solve::passes::reach::request_next_sources;
use crate::solve::passes::safe_mills::UnitMoves;
use crate::solve::passes::stuck::Stuck;
use crate::tiles::{
    Block, BundleList, Grid, Layout, Part, Plane, Scratch, Split, Strip, Unit, UnitList, Values, by_unit,
    sweep_blocks, sweep_bundles, sweep_units,
};

/// A table with only its exits followed. Both planes have their padding clear.
pub struct Seeded {
    pub(super) table: Table,
    /// The positions with no exit to a loss.
    pub(super) unwon: Plane,
    /// Those with no exit to a loss or a draw, and which are not drawn as they stand.
    pub(super) unsaved: Plane,
    /// In a cyclic table, the wins by an exit: the wins of ply 1.
    pub(super) winning_exits: Front,
    /// The unsaved positions that have no quiet move.
    pub(super) stuck: Vec<Stuck>,
}

impl Seeded {
    /// For a table with no cycle, which has no other moves.
    pub fn into_values(self) -> Values {
        Values { lost: self.unsaved, unwon: self.unwon }
    }
}

/// What a table is seeded from.
pub enum Seeds<'a> {
    Exits(Exits<'a, Values>),
    /// The values that its positions have by their exits alone.
    Known(&'a Values),
}

/// Tells which positions of a unit have an exit to a loss, or which have one that is not to a win.
enum Finder<'a> {
    Moves(UnitMoves<'a>),
    /// Those that are not set here.
    AllBut(&'a Plane),
}

/// What seeds one unit.
struct Finders<'a> {
    won: Finder<'a>,
    saved: Finder<'a>,
    /// Absent if it does not matter which positions are stuck.
    quiet: Option<UnitMoves<'a>>,
}

impl Workspace {
    pub fn seed_values(&self, table: Table, seeds: &Seeds<'_>) -> Result<Seeded> {
        let layout = Layout::of(table);
        let is_cyclic = table.is_cyclic(self.rules);
        // Without a cycle a blocked position is lost like any other that no exit saves, unless it draws.
        let stuck_without = table.moving_step(self.rules).filter(|_| is_cyclic || self.rules.blocked_draws());
        let seed_unit = |unit: &'static Unit, planes: [Part<'_>; 2]| {
            let (won, saved) = match seeds {
                Seeds::Exits(exits) => (
                    Finder::Moves(self.exit_moves(exits, unit, lost_target)?),
                    Finder::Moves(self.exit_moves(exits, unit, unwon_target)?),
                ),
                Seeds::Known(values) => (Finder::AllBut(&values.unwon), Finder::AllBut(&values.lost)),
            };
            let quiet = stuck_without.map(|step| self.any_quiet_move(table, step, unit)).transpose()?;
            let finders = Finders { won, saved, quiet };
            let by_bundle = sweep_bundles(layout, unit, planes, |blocks, mut planes| {
                let mut seeds = Vec::with_capacity(blocks.len());
                let wins = BundleList::filled(|wins| {
                    for block in blocks {
                        let planes = planes.split_off(block.shape.strips());
                        seeds.push(self.seed_block(table, &finders, block, planes, wins));
                    }
                });
                (wins, seeds)
            });
            let (wins, seeds): (Vec<_>, Vec<_>) = by_bundle.into_iter().unzip();
            Ok(UnitSeeds::gather(UnitList::of_bundles(unit, wins), seeds.into_iter().flatten()))
        };

        let mut unwon = self.plane(layout, 1)?;
        let mut unsaved = self.plane(layout, 1)?;
        let units = by_unit(layout, [unwon.part(), unsaved.part()]);
        let seeds = sweep_units(layout, units, seed_unit)?;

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
        if stuck_without.is_some() {
            let drawn = Stuck::gather(layout, &stuck, |stuck| &stuck.drawn);
            let marks = Marks { goal: Goal::Loss, open: unsaved.part(), shown: None, scoring: None };
            self.settle_listed(table, marks, &drawn);
        }
        unsaved.note_empty_blocks(all_saved);
        Ok(Seeded { table, unwon, unsaved, winning_exits: Front::new(wins), stuck })
    }

    fn seed_block(
        &self,
        table: Table,
        finders: &Finders<'_>,
        block: &Block,
        [mut unwon, mut unsaved]: [Part<'_>; 2],
        wins: &mut BundleList,
    ) -> BlockSeeds {
        let (unwon, unsaved): (&mut [Strip], &mut [Strip]) = (&mut unwon, &mut unsaved);
        let kernel = self.kernel;
        let shape = block.shape;
        let mut seeds = BlockSeeds::default();
        let mut reached = Scratch::unwritten(shape.strips());

        let layout = Layout::of(table);
        lookahead::request(unwon);
        self.find(&finders.won, layout, block, shape.whole_grid(), &mut reached);
        if table.is_cyclic(self.rules) {
            shape.clear_padding(&mut reached);
            Listing::IfFew.add(kernel, Goal::Win, block, &reached, wins);
            wins.end_block();
        }
        kernel.complement(&reached, unwon);
        shape.clear_padding(unwon);

        lookahead::request(unsaved);
        self.find(&finders.saved, layout, block, kernel.occupied_grid(shape, unwon), &mut reached);
        kernel.difference(unwon, &reached, unsaved);
        seeds.is_all_won = shape.is_empty(unwon);
        seeds.is_all_saved = shape.is_empty(unsaved);
        seeds.stuck = finders.quiet.as_ref().map(|quiet| self.stuck(table, quiet, block, unsaved));
        seeds
    }

    fn find(&self, finder: &Finder<'_>, layout: &Layout, block: &Block, needed: Grid, out: &mut [Strip]) {
        match finder {
            Finder::Moves(moves) => {
                request_next_sources(&moves.usual, layout, block);
                self.follow(moves, block, needed, out);
            }
            Finder::AllBut(plane) => self.kernel.complement(plane.block(block), out),
        }
    }

    /// See [`Results::by_exits`](crate::solve::passes::Results::by_exits).
    pub(in crate::solve::passes) fn values_by_exits(
        &self,
        exits: &Exits<'_, Values>,
        no_move_draws: bool,
    ) -> Result<Values> {
        let kernel = self.kernel;
        let layout = Layout::of(exits.table);
        let mut values = Values::unwritten(&self.pool, layout)?;
        let of_unit = |unit, planes: [Part<'_>; 2]| {
            let won = Finder::Moves(self.exit_moves(exits, unit, lost_target)?);
            let saved = Finder::Moves(self.exit_moves(exits, unit, unwon_target)?);
            let any_move =
                no_move_draws.then(|| self.exit_moves(exits, unit, |_| Some(Target::Full { width: 1 })));
            let any_move = any_move.transpose()?;
            Ok(sweep_blocks(layout, unit, planes, |block, [mut lost, mut unwon]| {
                let shape = block.shape;
                let mut reached = Scratch::unwritten(shape.strips());
                self.find(&won, layout, block, shape.whole_grid(), &mut reached);
                kernel.complement(&reached, &mut unwon);
                shape.clear_padding(&mut unwon);
                self.find(&saved, layout, block, kernel.occupied_grid(shape, &unwon), &mut reached);
                kernel.difference(&unwon, &reached, &mut lost);
                if let Some(any_move) = &any_move {
                    self.follow(any_move, block, kernel.occupied_grid(shape, &lost), &mut reached);
                    kernel.intersect(&mut lost, &reached);
                }
                (shape.is_empty(&lost), shape.is_empty(&unwon))
            }))
        };
        let by_unit =
            sweep_units(layout, by_unit(layout, [values.lost.part(), values.unwon.part()]), of_unit)?;
        let (none_lost, all_won) = by_unit.into_iter().flatten().unzip();
        values.lost.note_empty_blocks(none_lost);
        values.unwon.note_empty_blocks(all_won);
        Ok(values)
    }
}

#[derive(Default)]
struct BlockSeeds {
    stuck: Option<Stuck>,
    is_all_won: bool,
    is_all_saved: bool,
}

/// The wins of a unit, and its [`BlockSeeds`] by block.
#[derive(Default)]
struct UnitSeeds {
    wins: UnitList,
    stuck: Vec<Stuck>,
    all_won: Vec<bool>,
    all_saved: Vec<bool>,
}

impl UnitSeeds {
    fn gather(wins: UnitList, blocks: impl Iterator<Item = BlockSeeds>) -> UnitSeeds {
        let mut seeds = UnitSeeds { wins, ..UnitSeeds::default() };
        for block in blocks {
            seeds.stuck.extend(block.stuck);
            seeds.all_won.push(block.is_all_won);
            seeds.all_saved.push(block.is_all_saved);
        }
        seeds
    }
}

fn lost_target<'a>(outcome: &Outcome<'a, Values>) -> Option<Target<'a>> {
    match outcome {
        Outcome::Planes(values) => Some(Target::Plane(&values.lost)),
        Outcome::Lost => Some(Target::Full { width: 1 }),
        Outcome::Drawn => None,
    }
}

fn unwon_target<'a>(outcome: &Outcome<'a, Values>) -> Option<Target<'a>> {
    match outcome {
        Outcome::Planes(values) => Some(Target::Plane(&values.unwon)),
        Outcome::Lost | Outcome::Drawn => Some(Target::Full { width: 1 }),
    }
}
