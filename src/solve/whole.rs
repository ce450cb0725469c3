//! A whole table in memory, for those who want all its positions and not a few.
//!
//! Files leave out what a short search can derive. For a billion positions it is far quicker to
//! run the table's passes again, so that is what this does.

use super::jobs::inputs_of;
use super::passes::{Results, Seeded, Seeds, Workspace, exits_under_ban, starts_bans};
use crate::error::Result;
use crate::game::board::bits;
use crate::game::{Depth, Table, Value, Verdict};
use crate::kernels::Kernel;
use crate::stop::Stop;
use crate::storage::{Store, Stream, dtm, values};
use crate::tiles::{Layout, Place, Plane, Strip, Values, score, sweep};

pub struct WholeTable {
    kernel: Kernel,
    values: Values,
    dtz: Option<Plane>,
    scores: Option<Plane>,
}

impl WholeTable {
    /// Loads a table with the distances up to `depth`, all of which must be solved.
    pub fn load(store: &Store, table: Table, depth: Depth) -> Result<WholeTable> {
        for stream in store.streams(table, depth) {
            store.require(table, stream)?;
        }
        let kernel = Kernel::chosen()?;
        // Each part has a workspace of its own, so that its working memory goes before the next begins.
        let loader = || Loader { workspace: Workspace::new(store.rules(), kernel, Stop::default()), store };
        let has_dtz = depth >= Depth::Dtz && table.is_cyclic(store.rules());
        let dtz = has_dtz.then(|| loader().dtz(table)).transpose()?;
        let scores = (depth == Depth::Dtm).then(|| loader().scores(table)).transpose()?;
        Ok(WholeTable { kernel, values: loader().values(table)?, dtz, scores })
    }

    /// The number of parts, each of at most 370,000 classes.
    pub fn parts(&self) -> usize {
        self.layout().blocks.len()
    }

    /// Visits one arrangement of each class of symmetric positions in a part, in a fixed order.
    pub fn for_each_class(&self, part: usize, mut visit: impl FnMut([u32; 2], Verdict)) {
        let rings = self.layout().rings;
        let block = &self.layout().blocks[part];
        for spot in self.kernel.list(block, &block.all_first_copies(rings)) {
            visit(block.pieces(rings, spot), self.at(Place { block, spot }));
        }
    }

    /// How many classes of a part are lost, and how many are lost or drawn.
    pub fn lost_and_unwon_classes(&self, part: usize) -> [u64; 2] {
        let block = &self.layout().blocks[part];
        let first_copies = block.all_first_copies(self.layout().rings);
        [&self.values.lost, &self.values.unwon].map(|plane| {
            let tiles = Strip::tiles(plane.block(block)).iter().zip(Strip::tiles(&first_copies));
            tiles.map(|(tile, first)| u64::from((tile & first).count_ones())).sum()
        })
    }

    /// The verdict at clock 0 for the mover's and the opponent's points, which must fit the table.
    pub fn get(&self, pieces: [u32; 2]) -> Verdict {
        self.at(self.layout().locate(pieces))
    }

    fn layout(&self) -> &'static Layout {
        self.values.lost.layout
    }

    fn at(&self, place: Place<'_>) -> Verdict {
        match self.values.get(place) {
            Value::Draw => Verdict::DRAW,
            value => Verdict {
                dtz: self.dtz.as_ref().map(|dtz| dtz.get(place)),
                dtm: self.scores.as_ref().and_then(|scores| score::plies_to_mate(scores.get(place))),
                ..Verdict::plain(value)
            },
        }
    }
}

/// Loads a stored table, or solves a derived one from the tables that it leads to.
struct Loader<'a> {
    workspace: Workspace,
    store: &'a Store,
}

impl Loader<'_> {
    fn values(&self, table: Table) -> Result<Values> {
        let file = self.store.require(table, Stream::Values)?;
        if file.is_derived() {
            return Ok(self.seeded(table)?.into_values());
        }
        values::load(self.workspace.kernel, &self.workspace.pool, &file)
    }

    fn seeded(&self, table: Table) -> Result<Seeded> {
        let Loader { workspace, store } = self;
        if starts_bans(store.rules(), table) {
            return workspace.seed_values(table, &Seeds::Known(&self.under_ban(table, Loader::values)?));
        }
        let inputs = self.inputs(table, Loader::values)?;
        workspace.seed_values(table, &Seeds::Exits(workspace.exits(table, &Vec::from_iter(&inputs))))
    }

    fn under_ban<T: Results>(&self, table: Table, load: fn(&Self, Table) -> Result<T>) -> Result<T> {
        let tables = inputs_of(self.store.rules(), table);
        let loaded: Vec<T> = tables.iter().map(|&input| load(self, input)).collect::<Result<_>>()?;
        exits_under_ban(&self.workspace, self.store, table, &Vec::from_iter(tables.into_iter().zip(&loaded)))
    }

    fn scores(&self, table: Table) -> Result<Plane> {
        let values = self.store.require(table, Stream::Values)?;
        if values.is_derived() && starts_bans(self.store.rules(), table) {
            return self.under_ban(table, Loader::scores);
        }
        if values.is_derived() {
            let inputs = self.inputs(table, Loader::scores)?;
            return self.workspace.by_best_exits(&self.workspace.exits(table, &Vec::from_iter(&inputs)));
        }
        dtm::load(
            self.workspace.kernel,
            &self.workspace.pool,
            &self.store.require(table, Stream::Dtm)?,
            &values,
        )
    }

    /// What a table's exits lead to.
    fn inputs<T: Results>(&self, table: Table, load: fn(&Self, Table) -> Result<T>) -> Result<Vec<T>> {
        let mut inputs = Vec::new();
        for edge in table.exits(self.store.rules()) {
            let Some(next) = edge.leads_to else { continue };
            let next = load(self, next)?;
            inputs.push(if edge.removes() {
                self.workspace.best_removals(&next, edge.removals)?
            } else {
                next
            });
        }
        Ok(inputs)
    }

    /// Solves a cyclic table again, noting the ply at which each position is settled.
    fn dtz(&self, table: Table) -> Result<Plane> {
        let layout = Layout::of(table);
        let longest = self.store.require(table, Stream::Values)?.stats().most_plies();
        let mut dtz = self.workspace.plane(layout, longest.max(1).ilog2() as usize + 1)?;
        let mut settled = self.workspace.plane(layout, 1)?;
        let mut note_ply = |ply: u16, values: &Values| {
            if ply <= longest {
                sweep(layout, [dtz.part(), settled.part()], |block, [mut dtz, mut settled]| {
                    note_settled(
                        ply,
                        values.lost.block(block),
                        values.unwon.block(block),
                        &mut settled,
                        &mut dtz,
                    );
                });
            }
        };
        let sides = table.with_its_pair(self.store.rules()).into_iter().map(|side| self.seeded(side));
        self.workspace.values_of_cycle(sides.collect::<Result<_>>()?, false, &mut note_ply)?;
        Ok(dtz)
    }
}

/// Gives the DTZ `ply` to the positions of a block that are won or lost now, but not yet `settled`.
fn note_settled(ply: u16, lost: &[Strip], unwon: &[Strip], settled: &mut [Strip], dtz: &mut [Strip]) {
    if ply == 0 {
        // The wins that show already belong to ply 1.
        dtz.fill(Strip::EMPTY);
        return settled.copy_from_slice(lost);
    }
    let dtz = Strip::tiles_mut(dtz);
    let settled = Strip::tiles_mut(settled);
    for (at, (lost, unwon)) in Strip::tiles(lost).iter().zip(Strip::tiles(unwon)).enumerate() {
        let fresh = (lost | !unwon) & !settled[at];
        if fresh != 0 {
            settled[at] |= fresh;
            bits(ply).for_each(|bit| dtz[bit * settled.len() + at] |= fresh);
        }
    }
}
