//! A whole table in memory, for those who want all its positions and not a few.
//!
//! Files leave out what a short search can derive. For a billion positions it is far quicker to
//! run the table's passes again, so that is what this does.

use std::sync::Arc;

use super::passes::Engine;
use super::shelf::Solved;
use crate::error::Result;
use crate::game::board::bits;
use crate::game::{Depth, Table, Value, Verdict};
use crate::kernels::Kernel;
use crate::storage::{Store, Stream};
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
        for stream in Stream::of(store.rules(), table, depth) {
            store.require(table, stream)?;
        }
        // Each part has an engine of its own, so that its working memory goes before the next begins.
        let kernel = Kernel::chosen()?;
        let engine = || Engine::new(store.rules(), kernel, Arc::default());
        let dtz = (depth >= Depth::Dtz && table.is_sliding())
            .then(|| all_dtz(&engine(), store, table))
            .transpose()?;
        let scores = (depth == Depth::Dtm)
            .then(|| obtain(&engine(), store, table, Engine::placing_scores))
            .transpose()?;
        Ok(WholeTable {
            kernel,
            values: obtain(&engine(), store, table, Engine::placing_values)?,
            dtz,
            scores,
        })
    }

    /// The number of parts, each of at most 370,000 classes.
    pub fn parts(&self) -> usize {
        self.layout().blocks.len()
    }

    /// Visits one arrangement of each class of symmetric positions in a part, in a fixed order.
    pub fn for_each_class(&self, part: usize, mut visit: impl FnMut([u32; 2], Verdict)) {
        let (rings, block) = (self.layout().rings, &self.layout().blocks[part]);
        for spot in self.kernel.list(block, &block.all_first_copies(rings)) {
            visit(block.pieces(rings, spot), self.at(Place { block, spot }));
        }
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
                dtm: self.scores.as_ref().and_then(|scores| score::meaning(scores.get(place)).1),
                ..Verdict::plain(value)
            },
        }
    }
}

type PlacingPass<T> = fn(&Engine, Table, super::passes::Fetch<'_, T>) -> Result<T>;

/// Loads a stored table, or places a derived one from its successors.
fn obtain<T: Solved>(engine: &Engine, store: &Store, table: Table, place: PlacingPass<T>) -> Result<T> {
    if store.require(table, Stream::Values)?.is_derived() {
        place(engine, table, &mut |next| obtain(engine, store, next, place).map(Arc::new))
    } else {
        T::load(engine, &|stream| store.require(table, stream))
    }
}

/// Solves a sliding table again, noting the ply at which each position is settled.
fn all_dtz(engine: &Engine, store: &Store, table: Table) -> Result<Plane> {
    let (layout, stats) = (Layout::of(table), *store.require(table, Stream::Values)?.stats());
    let longest = stats
        .longest_win
        .into_iter()
        .chain(stats.longest_loss)
        .map(|longest| longest.plies)
        .max()
        .unwrap_or(0);
    let mut dtz = engine.plane(layout, longest.max(1).ilog2() as usize + 1)?;
    let mut settled = engine.plane(layout, 1)?;
    let mut note = |ply: u16, values: &Values| {
        let note_block = |(): &(), block: &_, [dtz, settled]: [&mut [Strip]; 2]| {
            let (lost, unwon) = (values.lost.block(block), values.unwon.block(block));
            if ply == 0 {
                dtz.fill(Strip::EMPTY);
                return settled.copy_from_slice(lost);
            }
            let (dtz, settled) = (Strip::tiles_mut(dtz), Strip::tiles_mut(settled));
            for (at, (lost, unwon)) in Strip::tiles(lost).iter().zip(Strip::tiles(unwon)).enumerate() {
                let fresh = (lost | !unwon) & !settled[at];
                if fresh != 0 {
                    settled[at] |= fresh;
                    bits(ply).for_each(|bit| dtz[bit * settled.len() + at] |= fresh);
                }
            }
        };
        if ply > longest {
            Ok(())
        } else {
            sweep(layout, [&mut dtz, &mut settled], |_| Ok(()), note_block).map(drop)
        }
    };
    engine.sliding_values(
        table,
        false,
        &mut |input| obtain(engine, store, input, Engine::placing_values).map(Arc::new),
        &mut note,
    )?;
    Ok(dtz)
}
