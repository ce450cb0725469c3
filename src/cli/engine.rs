//! `trilha engine`.

use super::Options;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: &Arguments, _options: &Options) -> anyhow::Result<()> {
    anyhow::bail!("engine is not written yet")
}
