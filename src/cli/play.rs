//! `trilha play`.

use super::Options;

#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(_arguments: &Arguments, _options: &Options) -> anyhow::Result<()> {
    anyhow::bail!("play is not written yet")
}
