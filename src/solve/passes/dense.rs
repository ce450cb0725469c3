//! A ply as one pass over a whole table.

use super::front::{Front, Goal, Lister};
use super::reach::Target;
use super::side::Ledger;
use super::{Engine, mate};
use crate::error::Result;
use crate::kernels::Mills;
use crate::tiles::{Scratch, Shape, Strip, sweep};

impl Engine {
    /// Settles the open positions that have a quiet move to `lost` (for wins) or none to `unwon`
    /// (for losses), whichever `target` is. With `list_all`, the front is complete at any size.
    pub(super) fn dense_pass(&self, ledger: Ledger<'_>, target: Target<'_>, list_all: bool) -> Result<Front> {
        let Ledger { goal, known, open, rest, score } = ledger;
        let layout = known.layout;
        let lister = Lister::new(self.kernel, layout, list_all);
        let moves = |unit| self.moves(layout, unit, Mills::Without, target);
        let lists = sweep(layout, [known, open, rest], moves, |moves, block, [known, open, rest]| {
            let mut settled = Scratch::unwritten(open.len());
            self.reach(moves, block, Some(open), &mut settled);
            let any = self.kernel.vectorise(
                #[inline(always)]
                || {
                    if let Some(score) = score {
                        mate::weigh_mills(goal, score, open, rest, &mut settled);
                    }
                    let flip = if goal == Goal::Loss { Strip::FULL } else { Strip::EMPTY };
                    let (mut changed, mut count) = ([0u16; Shape::MOST_STRIPS], 0);
                    for (at, (settled, &open)) in (0..).zip(settled.iter_mut().zip(open.iter())) {
                        *settled = (*settled ^ flip) & open;
                        changed[count] = at;
                        count += usize::from(settled.occupied() != 0);
                    }
                    // Late plies change few strips, and the others then never leave main memory.
                    for at in changed[..count].iter().map(|&at| usize::from(at)) {
                        known[at] = known[at] ^ settled[at];
                        open[at] = open[at] ^ settled[at];
                        match score {
                            Some(score) => mate::write_score(rest, at, settled[at], score),
                            None => rest[at] = rest[at] & !settled[at],
                        }
                    }
                    count > 0
                },
            );
            if any { lister.list(block, &settled) } else { Vec::new() }
        })?;
        Ok(lister.finish(lists))
    }
}
