//! The flag of the commands that solve a missing table on the spot.

use super::Options;
use super::solve::solving_on_the_spot;
use crate::error::Result;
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
}
