//! Placing tables, which take one pass each because no placement can be undone.

use super::moves::Target;
use super::removal::Removal;
use super::{Engine, Fetch, mate};
use crate::error::Result;
use crate::game::Table;
use crate::kernels::Mills;
use crate::tiles::{Layout, Plane, Strip, Values, score, sweep};

impl Engine {
    pub fn placing_values(&self, table: Table, fetch: Fetch<'_, Values>) -> Result<Values> {
        let taken = table.after_removal().map(&mut *fetch).transpose()?;
        let removal_to_lost = self.removal(taken.as_ref().map(|taken| &taken.lost), 1)?;
        let removal_to_unwon = self.removal(taken.as_ref().map(|taken| &taken.unwon), 1)?;
        drop(taken);
        let quiet = fetch(table.after_quiet())?;
        let none_leads_to = |quiet: &Plane, removal: Removal| {
            self.place(table, quiet, &removal, |any| self.kernel.invert(any))
        };
        let unwon = none_leads_to(&quiet.lost, removal_to_lost)?;
        Ok(Values { lost: none_leads_to(&quiet.unwon, removal_to_unwon)?, unwon })
    }

    pub fn placing_scores(&self, table: Table, fetch: Fetch<'_, Plane>) -> Result<Plane> {
        let removal =
            self.removal(table.after_removal().map(&mut *fetch).transpose()?.as_deref(), score::BITS)?;
        self.place(table, &*fetch(table.after_quiet())?, &removal, |best| {
            mate::one_ply_earlier(self.kernel, best)
        })
    }

    /// The best that a placement leads to, which `finish` turns into the position's own number.
    fn place(
        &self,
        table: Table,
        quiet: &Plane,
        removal: &Removal,
        finish: impl Fn(&mut [Strip]) + Sync,
    ) -> Result<Plane> {
        let layout = Layout::of(table);
        let placements = if table.opponent == 0 {
            vec![self.placements(layout, Mills::Either, Target::Plane(quiet))]
        } else {
            vec![
                self.placements(layout, Mills::Without, Target::Plane(quiet)),
                self.placements(layout, Mills::Only, removal.target()),
            ]
        };
        let mut plane = self.plane(layout, quiet.width)?;
        sweep(
            layout,
            [&mut plane],
            |_| Ok(()),
            |(), block, [best]| {
                self.reach(&placements, block, None, best);
                finish(best);
            },
        )?;
        Ok(plane)
    }
}
