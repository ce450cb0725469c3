//! Parallel walks over planes, a unit or a block at a time.

use std::cmp::Reverse;
use std::sync::{Mutex, PoisonError};

use super::{Block, Layout, Part, Unit};
use crate::error::Result;
use crate::parallel;

/// A thread takes this many blocks in a row, so that it can fetch one while it works on another.
pub const BLOCKS_IN_TASK: usize = 16;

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

/// The most units that a sweep has under way. Further threads share those units' blocks, so the
/// memory that units need does not grow with the number of cores, and stays in the cache.
pub fn units_at_once() -> usize {
    rayon::current_num_threads().min(4)
}

/// Calls `each` for every block, with its share of the planes. Gives the results by block.
pub fn sweep<P: Split, R: Send + Default>(
    layout: &'static Layout,
    planes: P,
    each: impl Fn(&'static Block, P) -> R + Sync,
) -> Vec<R> {
    let swept =
        sweep_units(layout, by_unit(layout, planes), |_| Ok(()), |(), block, planes| each(block, planes));
    swept.expect("only preparing a unit can fail")
}

/// As [`sweep`] for some units, with what `prepare` makes for each of them first. The blocks of the
/// other units get the default result.
pub fn sweep_units<P: Split, Prepared: Sync, R: Send + Default>(
    layout: &'static Layout,
    units: Vec<UnitPart<P>>,
    prepare: impl Fn(&'static Unit) -> Result<Prepared> + Sync,
    each: impl Fn(&Prepared, &'static Block, P) -> R + Sync,
) -> Result<Vec<R>> {
    let mut results: Vec<R> = layout.blocks.iter().map(|_| R::default()).collect();
    let mut unclaimed = &mut results[..];
    let mut results_by_unit: Vec<&mut [R]> =
        layout.units.iter().map_while(|unit| unclaimed.split_off_mut(..unit.blocks.len())).collect();
    let tasks = units.into_iter().map(|part| (std::mem::take(&mut results_by_unit[part.number]), part));
    let queue = Mutex::new(tasks);

    let work_through_queue = || -> Result<()> {
        loop {
            let next = queue.lock().unwrap_or_else(PoisonError::into_inner).next();
            let Some((results, UnitPart { unit, mut planes, .. })) = next else { return Ok(()) };
            let prepared = prepare(unit)?;
            let tasks = layout.blocks_of(unit).chunks(BLOCKS_IN_TASK).zip(results.chunks_mut(BLOCKS_IN_TASK));
            let strips = |blocks: &[Block]| blocks.iter().map(|block| block.shape.strips()).sum();
            let tasks = tasks.map(|(blocks, results)| (blocks, results, planes.split_off(strips(blocks))));
            parallel::for_each(tasks, |(blocks, results, mut planes)| {
                for (block, result) in blocks.iter().zip(results) {
                    *result = each(&prepared, block, planes.split_off(block.shape.strips()));
                }
            });
        }
    };
    parallel::try_map(0..units_at_once(), |_| work_through_queue())?;
    Ok(results)
}
