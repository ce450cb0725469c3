//! The tables that some games lack.

use crate::error::{Error, MissingTable, Result};
use crate::game::Game;
use crate::probe::Tablebases;

/// For each set of rules, the missing table whose solve makes the others too.
#[derive(Default)]
pub struct Unsolved(Vec<MissingTable>);

impl Unsolved {
    /// A table is solved only after those that it leads to, so each game's first position tells of all.
    pub fn for_games<'a>(
        tablebases: &Tablebases,
        games: impl IntoIterator<Item = &'a Game>,
    ) -> Result<Unsolved> {
        let mut unsolved = Unsolved::default();
        for start in games.into_iter().map(|game| game.positions()[0]) {
            match tablebases.get(start.rules())?.value(&start) {
                Err(Error::Missing(missing)) => unsolved.extend([missing]),
                other => drop(other?),
            }
        }
        Ok(unsolved)
    }

    pub fn tables(&self) -> &[MissingTable] {
        &self.0
    }
}

impl Extend<MissingTable> for Unsolved {
    fn extend<I: IntoIterator<Item = MissingTable>>(&mut self, tables: I) {
        // A table with pieces in hand is solved with the whole game, and any other with those of fewer pieces.
        let scope = |missing: &MissingTable| (missing.table.in_hand(), missing.table.on_board());
        for missing in tables {
            match self.0.iter_mut().find(|known| known.rules == missing.rules) {
                Some(known) if scope(known) < scope(&missing) => *known = missing,
                Some(_) => {}
                None => self.0.push(missing),
            }
        }
    }
}
