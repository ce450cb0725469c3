//! What is known of a sliding table before any quiet move is followed.

use rayon::prelude::*;

use super::front::{Front, Goal, Lister, Lists};
use super::moves::Target;
use super::side::Side;
use super::{Engine, Fetch};
use crate::error::Result;
use crate::game::{Ending, FullBoard, Position, Table};
use crate::kernels::Mills;
use crate::tiles::{Layout, Scratch, Spot, Strip, Values, sweep};

pub struct Seeds {
    /// Wins at ply 1, which the planes already show.
    pub winning_mills: Front,
    /// Losses at ply 0.
    pub blocked: Lists,
    /// Losses at ply 1.
    pub only_losing_mills: Lists,
}

impl Engine {
    pub(super) fn seed(&self, table: Table, fetch: Fetch<'_, Values>) -> Result<(Side, Seeds)> {
        let layout = Layout::of(table);
        let taken = table.after_removal().map(fetch).transpose()?;
        let to_lost = self.removal(taken.as_ref().map(|taken| &taken.lost), 1)?;
        let to_unwon = self.removal(taken.as_ref().map(|taken| &taken.unwon), 1)?;
        drop(taken);

        let (mut unwon, mut may_win) = (self.plane(layout, 1)?, self.plane(layout, 1)?);
        let lister = Lister::new(self.kernel, layout, Goal::Win, false);
        let mills = |unit| self.moves(layout, unit, Mills::Only, to_lost.target());
        let lists = sweep(layout, [&mut unwon, &mut may_win], mills, |mills, block, [unwon, may_win]| {
            let mut won = Scratch::unwritten(unwon.len());
            self.reach(mills, block, None, &mut won);
            block.shape.clear_padding(&mut won);
            unwon.fill(Strip::FULL);
            block.shape.clear_padding(unwon);
            self.kernel.subtract(unwon, &won);
            may_win.copy_from_slice(unwon);
            lister.list(block, &won)
        })?;
        drop(to_lost);

        let (mut lost, mut may_lose) = (self.plane(layout, 1)?, self.plane(layout, 1)?);
        let moves = |unit| {
            let mills = self.moves(layout, unit, Mills::Only, to_unwon.target())?;
            Ok((mills, self.moves(layout, unit, Mills::Without, Target::Full(1))?))
        };
        let stuck =
            sweep(layout, [&mut lost, &mut may_lose], moves, |(mills, quiet), block, [lost, may_lose]| {
                let (open, mut reached) = (may_win.block(block), Scratch::unwritten(lost.len()));
                lost.fill(Strip::EMPTY);
                may_lose.copy_from_slice(open);
                self.reach(mills, block, Some(open), &mut reached);
                self.kernel.subtract(may_lose, &reached);
                self.reach(quiet, block, Some(may_lose), &mut reached);
                let mut stuck = Scratch::copy_of(may_lose);
                self.kernel.subtract(&mut stuck, &reached);
                self.kernel.list(block, &stuck)
            })?;

        let (blocked, only_losing_mills) = self.sort_stuck(table, stuck);
        Ok((
            Side { values: Values { lost, unwon }, may_win, may_lose, scores: None },
            Seeds { winning_mills: lister.finish(lists), blocked, only_losing_mills },
        ))
    }

    /// Of the positions with no quiet move and no saving mill: those that are lost already, and
    /// those that must close a mill. A full board that draws is neither.
    fn sort_stuck(&self, table: Table, stuck: Vec<Vec<Vec<Spot>>>) -> (Lists, Lists) {
        let layout = Layout::of(table);
        let sort_unit = |(unit, blocks): (_, Vec<Vec<Spot>>)| {
            let (mut blocked, mut must_close) = (Vec::new(), Vec::new());
            for spot in blocks.into_iter().flatten() {
                let pieces = layout.blocks_of(unit)[spot.block()].pieces(layout.rings, spot);
                match Position::in_table(self.rules, table, pieces).ending() {
                    Some(Ending::FullBoard(FullBoard::Draw)) => {}
                    Some(_) => blocked.push(spot),
                    None => must_close.push(spot),
                }
            }
            (blocked, must_close)
        };
        layout.units.par_iter().zip(stuck).map(sort_unit).unzip()
    }
}
