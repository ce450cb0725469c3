//! The flag of the commands that solve a missing table on the spot.

use super::Options;
use super::solve::{offer_to_solve, solving_on_the_spot};
use crate::error::{Error, Result};
use crate::probe::Tablebase;

#[derive(clap::Args)]
pub struct SolvingFlag {
    /// Do not solve a missing table, even if that takes seconds
    #[arg(long)]
    no_solve: bool,
}

impl SolvingFlag {
    /// Asks a question of the tables, and again after solving any that it misses, if that is quick.
    pub fn ask<T>(
        &self,
        options: &Options,
        tablebase: &Tablebase,
        mut question: impl FnMut() -> Result<T>,
    ) -> anyhow::Result<T> {
        if self.no_solve { Ok(question()?) } else { solving_on_the_spot(options, tablebase, question) }
    }

    /// As [`ask`](Self::ask), and at a terminal it offers a solve that takes longer.
    pub fn ask_or_offer<T>(
        &self,
        options: &Options,
        tablebase: &Tablebase,
        mut question: impl FnMut() -> Result<T>,
    ) -> anyhow::Result<T> {
        let outcome = self.ask(options, tablebase, &mut question);
        if let Some(Error::Missing(missing)) = outcome.as_ref().err().and_then(anyhow::Error::downcast_ref)
            && !self.no_solve
            && offer_to_solve(missing, options)?
        {
            return Ok(question()?);
        }
        outcome
    }
}
