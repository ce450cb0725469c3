//! The scores of a whole table in memory, and changing them on all threads.
//!
//! Tiles lie as `docs/format.md` describes, except that the words of a score are side by side.

use std::sync::Arc;

use super::line::{Direction, LONGEST, Line};
use super::memory::ScoreRoom;
use super::reader::Reader;
use super::score::Score;
use super::tile::{Lanes, Tile};
use crate::error::Result;
use crate::kernels::{Kernel, dispatch};
use crate::stop::Stop;
use crate::tiles::{Block, Strip, sweep};

#[derive(Clone)]
pub struct Scores<const N: usize>(pub Arc<ScoreRoom>);

/// What all loops over a table share.
pub struct Runner {
    /// Decodes the files, and says which instructions the compiler may use for the loops.
    pub kernel: Kernel,
    pub stop: Stop,
}

impl<const N: usize> Scores<N> {
    #[inline(always)]
    pub fn reader(&self) -> Reader<'_, N> {
        Reader::of(&self.0.plane)
    }

    /// Does the work for each block. Gives the results by block.
    pub fn for_each_block<Found: Send>(
        &mut self,
        runner: &Runner,
        work: &(dyn Fn(&Block, &mut [[u64; N]]) -> Found + Sync),
    ) -> Result<Vec<Found>> {
        let plane = &mut Arc::get_mut(&mut self.0).expect("scores are shared only once they are final").plane;
        let found = sweep(plane.layout, plane.part(), |block, mut strips| {
            runner.stop.check().map(|()| work(block, Strip::tiles_mut(&mut strips).as_chunks_mut().0))
        });
        found.into_iter().collect()
    }

    /// Replaces the score of every tile. Gives what `each` has noted, by block.
    pub fn update<Notes: Default + Send>(
        &mut self,
        runner: &Runner,
        each: impl Fn(Tile, Score<N>, &mut Notes) -> Score<N> + Sync,
    ) -> Result<Vec<Notes>> {
        self.for_each_block(runner, &|block, scores| {
            let mut notes = Notes::default();
            dispatch!(runner.kernel, _simd => for row in 0..Direction::Row.lines_in(block) {
                let line = Line::new(block, Direction::Row, row);
                for (&tile, score) in line.tiles.iter().zip(&mut scores[line.start..]) {
                    *score = each(tile, Score(*score), &mut notes).0;
                }
            });
            notes
        })
    }

    /// Has `moves` raise the scores of every line in these directions.
    pub fn raise(
        &mut self,
        runner: &Runner,
        directions: &[Direction],
        moves: impl Fn(&mut Raising<'_, N>) + Sync,
    ) -> Result<()> {
        let raised = self.for_each_block(runner, &|block, scores| {
            let mut buffers =
                Buffers { open: [0; LONGEST], chosen: [(0, 0); LONGEST], read: [[0; N]; LONGEST] };
            dispatch!(runner.kernel, _simd => for &direction in directions {
                for number in 0..direction.lines_in(block) {
                    let line = &Line::new(block, direction, number);
                    let best = &mut scores[line.start..];
                    let mut any_open = 0;
                    for (index, open) in buffers.open[..line.tiles.len()].iter_mut().enumerate() {
                        *open = Score(best[index * line.stride]).may_rise();
                        any_open |= *open;
                    }
                    if any_open != 0 {
                        moves(&mut Raising { line, best, buffers: &mut buffers });
                    }
                }
            })
        });
        raised.map(drop)
    }
}

/// A line with the best scores that its moves have led to so far.
pub struct Raising<'a, const N: usize> {
    pub line: &'a Line,
    best: &'a mut [[u64; N]],
    buffers: &'a mut Buffers<N>,
}

struct Buffers<const N: usize> {
    /// For each tile of the line, the lanes whose score may rise.
    open: [Lanes; LONGEST],
    /// The tiles that have a move in such a lane, with those lanes, and the scores that it leads to.
    chosen: [(usize, Lanes); LONGEST],
    read: [[u64; N]; LONGEST],
}

impl<const N: usize> Raising<'_, N> {
    /// Raises the scores by a move that takes the line's first tile to `first` in the `next` table.
    /// Each tile, with its index, has the move in the `lanes` given.
    #[inline(always)]
    pub fn by(&mut self, next: &Reader<'_, N>, first: Tile, lanes: impl Fn(usize, Tile) -> Lanes) {
        let Buffers { open, chosen, read } = self.buffers;
        let mut count = 0;
        let tiles = self.line.tiles.as_slice();
        for index in 0..tiles.len().min(LONGEST) {
            let lanes = open[index] & lanes(index, tiles[index]);
            chosen[count] = (index, lanes);
            count += usize::from(lanes != 0);
        }
        if count == 0 {
            return;
        }
        let (chosen, read) = (&chosen[..count], &mut read[..count]);
        next.read_line(first, self.line.direction, chosen.iter().map(|&(index, _)| index), read);
        for (&(index, lanes), &read) in chosen.iter().zip(&*read) {
            let best = &mut self.best[index.wrapping_mul(self.line.stride)];
            *best = Score(*best).raised(Score(read), lanes).0;
        }
    }
}
