//! `trilha export`.

use super::Options;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: &Arguments, _options: &Options) -> anyhow::Result<()> {
    anyhow::bail!("export is not written yet")
}
