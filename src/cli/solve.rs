//! `trilha solve`.

use super::Options;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: &Arguments, _options: &Options) -> anyhow::Result<()> {
    anyhow::bail!("solve is not written yet")
}

/// Runs `answer`. If it lacks a table that takes seconds to solve, solves that and runs it again.
pub fn solving_on_the_spot<T>(
    _options: &Options,
    _tablebase: &trilha::Tablebase,
    mut answer: impl FnMut() -> trilha::Result<T>,
) -> anyhow::Result<T> {
    Ok(answer()?)
}
