//! Parallel walks over planes, a unit or a block at a time.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use super::{Block, Layout, Part, Unit};
use crate::error::Result;
use crate::parallel;

/// A thread takes a *bundle* of this many blocks in a row, so that it can fetch one while it works on another.
pub const BLOCKS_IN_BUNDLE: usize = 16;

/// Parts of one or more planes of the same layout, which can be cut between blocks.
pub trait Split: Send + Sized {
    /// Takes off the front, as far as so many strips reach in a plane of one bit.
    fn split_off(&mut self, strips: usize) -> Self;
}

impl Split for Part<'_> {
    fn split_off(&mut self, strips: usize) -> Self {
        let (front, rest) = std::mem::take(&mut self.strips).split_at_mut(strips * self.width);
        self.strips = rest;
        Part { strips: front, width: self.width }
    }
}

impl<T: Split, const N: usize> Split for [T; N] {
    fn split_off(&mut self, strips: usize) -> Self {
        self.each_mut().map(|part| part.split_off(strips))
    }
}

impl<T: Split> Split for Vec<T> {
    fn split_off(&mut self, strips: usize) -> Self {
        self.iter_mut().map(|part| part.split_off(strips)).collect()
    }
}

impl<T: Split> Split for Option<T> {
    fn split_off(&mut self, strips: usize) -> Self {
        self.as_mut().map(|part| part.split_off(strips))
    }
}

/// One unit's share of some planes.
pub struct UnitPart<P> {
    pub number: usize,
    pub unit: &'static Unit,
    pub planes: P,
}

/// Cuts whole planes into their units, the largest first, so that no thread is left alone with a
/// large one at the end.
pub fn by_unit<P: Split>(layout: &'static Layout, mut planes: P) -> Vec<UnitPart<P>> {
    let cut = |(number, unit): (usize, &'static Unit)| {
        Some(UnitPart { number, unit, planes: planes.split_off(unit.strips.len()) })
    };
    let mut units: Vec<_> = layout.units.iter().enumerate().map(cut).collect();
    largest_first(layout).into_iter().filter_map(|number| units[number].take()).collect()
}

fn largest_first(layout: &Layout) -> Vec<usize> {
    let mut numbers: Vec<usize> = (0..layout.units.len()).collect();
    numbers.sort_unstable_by_key(|&number| Reverse(layout.units[number].strips.len()));
    numbers
}

/// The most units that a sweep on so many threads has under way. All the threads share those units'
/// blocks. A unit for each would take more memory, and crowd the others out of the cache.
pub fn units_at_once(threads: usize) -> usize {
    threads.min(3 + threads / 4)
}

/// Calls `each` for every block, with its share of the planes. Gives the results by block.
pub fn sweep<P: Split, R: Send>(
    layout: &'static Layout,
    planes: P,
    each: impl Fn(&'static Block, P) -> R + Sync,
) -> Vec<R> {
    let by_unit = sweep_units(layout, by_unit(layout, planes), |unit, planes| {
        Ok(sweep_blocks(layout, unit, planes, &each))
    });
    by_unit.expect("nothing here can fail").into_iter().flatten().collect()
}

/// Calls `each` for some units, a few at a time. Gives the results by unit, with the default for the
/// units that were left out.
pub fn sweep_units<P: Send, R: Send + Default>(
    layout: &'static Layout,
    units: Vec<UnitPart<P>>,
    each: impl Fn(&'static Unit, P) -> Result<R> + Sync,
) -> Result<Vec<R>> {
    let queue = Mutex::new(units.into_iter());
    let results = Mutex::new(layout.units.iter().map(|_| R::default()).collect::<Vec<R>>());
    let work_through_queue = || -> Result<()> {
        loop {
            let next = queue.lock().unwrap_or_else(PoisonError::into_inner).next();
            let Some(UnitPart { number, unit, planes }) = next else { return Ok(()) };
            let result = each(unit, planes)?;
            results.lock().unwrap_or_else(PoisonError::into_inner)[number] = result;
        }
    };
    parallel::try_map(0..units_at_once(rayon::current_num_threads()), |_| work_through_queue())?;
    Ok(results.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// Calls `each` for the blocks of a unit, with their share of its `planes`. Gives the results by block.
pub fn sweep_blocks<P: Split, R: Send>(
    layout: &'static Layout,
    unit: &Unit,
    planes: P,
    each: impl Fn(&'static Block, P) -> R + Sync,
) -> Vec<R> {
    let by_bundle = sweep_bundles(layout, unit, planes, |blocks, mut planes| {
        blocks.iter().map(|block| each(block, planes.split_off(block.shape.strips()))).collect::<Vec<R>>()
    });
    let mut results = Vec::with_capacity(unit.blocks.len());
    by_bundle.into_iter().for_each(|of_bundle| results.extend(of_bundle));
    results
}

/// The same for its bundles.
pub fn sweep_bundles<P: Split, R: Send>(
    layout: &'static Layout,
    unit: &Unit,
    mut planes: P,
    each: impl Fn(&'static [Block], P) -> R + Sync,
) -> Vec<R> {
    let strips = |blocks: &[Block]| blocks[blocks.len() - 1].end() - blocks[0].start as usize;
    let bundles = layout.blocks_of(unit).chunks(BLOCKS_IN_BUNDLE);
    let with_planes = bundles.map(|blocks| (blocks, planes.split_off(strips(blocks))));
    parallel::map(with_planes, |(blocks, planes)| each(blocks, planes))
}
