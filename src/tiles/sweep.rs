//! Parallel walks over planes, a unit or a block at a time.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::{Block, Layout, Plane, Strip, Unit};
use crate::error::Result;

/// The most units that a sweep has under way. Further threads share those units' blocks, so the
/// memory for sheets does not grow with the number of cores, and the sheets stay in the cache.
pub fn crews() -> usize {
    rayon::current_num_threads().min(4)
}

/// Each unit's number, with its strips in each plane.
pub fn units_of<'a, const N: usize>(
    layout: &Layout,
    planes: [&'a mut Plane; N],
) -> Vec<(usize, [&'a mut [Strip]; N])> {
    let mut planes = planes.map(Plane::units_mut);
    (0..layout.units.len())
        .map(|unit| (unit, planes.each_mut().map(|plane| plane.next().unwrap_or_default())))
        .collect()
}

/// Calls `prepare` for each unit, and then `each` for its blocks, with their strips in each of
/// the planes. Gives the results by unit and block.
pub fn sweep<const N: usize, P: Sync, R: Send>(
    layout: &'static Layout,
    planes: [&mut Plane; N],
    prepare: impl Fn(&'static Unit) -> Result<P> + Sync,
    each: impl Fn(&P, &'static Block, [&mut [Strip]; N]) -> R + Sync,
) -> Result<Vec<Vec<R>>> {
    let mut units = units_of(layout, planes);
    // The largest first, so that no thread is left alone with one at the end.
    units.sort_by_key(|&(unit, _)| Reverse(layout.units[unit].strips.len()));
    let queue = Mutex::new(units.into_iter());
    let next_unit = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let sweep_unit = |(number, mut rest): (usize, [&mut [Strip]; N])| {
        let unit = &layout.units[number];
        let (prepared, widths) =
            (prepare(unit)?, rest.each_ref().map(|strips| strips.len() / unit.strips.len()));
        let split = |block: &'static Block| {
            let strips = |plane: usize| {
                rest[plane].split_off_mut(..block.shape.strips() * widths[plane]).unwrap_or_default()
            };
            (block, std::array::from_fn(strips))
        };
        let blocks: Vec<_> = layout.blocks_of(unit).iter().map(split).collect();
        Ok((number, blocks.into_par_iter().map(|(block, strips)| each(&prepared, block, strips)).collect()))
    };
    let crew = |_| std::iter::from_fn(next_unit).map(sweep_unit).collect::<Result<Vec<_>>>();
    let by_crew = (0..crews()).into_par_iter().with_max_len(1).map(crew).collect::<Result<Vec<_>>>()?;
    let mut results: Vec<(usize, Vec<R>)> = by_crew.into_iter().flatten().collect();
    results.sort_unstable_by_key(|&(unit, _)| unit);
    Ok(results.into_iter().map(|(_, blocks)| blocks).collect())
}

thread_local! {
    static SPARE: RefCell<Vec<Vec<Strip>>> = const { RefCell::new(Vec::new()) };
}

/// Room for a block, which the thread keeps for its next block and so finds in its cache.
pub struct Scratch {
    strips: Vec<Strip>,
    length: usize,
}

impl Scratch {
    /// Strips that hold anything.
    pub fn unwritten(length: usize) -> Scratch {
        let mut strips = SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        if strips.len() < length {
            strips.resize(length, Strip::EMPTY);
        }
        Scratch { strips, length }
    }

    pub fn empty(length: usize) -> Scratch {
        let mut scratch = Scratch::unwritten(length);
        scratch.fill(Strip::EMPTY);
        scratch
    }

    pub fn copy_of(strips: &[Strip]) -> Scratch {
        let mut scratch = Scratch::unwritten(strips.len());
        scratch.copy_from_slice(strips);
        scratch
    }
}

impl Deref for Scratch {
    type Target = [Strip];

    #[inline(always)]
    fn deref(&self) -> &[Strip] {
        &self.strips[..self.length]
    }
}

impl DerefMut for Scratch {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Strip] {
        &mut self.strips[..self.length]
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        SPARE.with_borrow_mut(|spare| spare.push(std::mem::take(&mut self.strips)));
    }
}
