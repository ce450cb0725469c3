//! `trilha engine`: Sanmill's protocol on stdin and stdout.

use std::io::{self, BufWriter};

use super::{Misuse, Options};
use crate::protocol::engine::Engine;

/// Play perfectly for a program that speaks Sanmill's protocol
#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf 'position startpos moves d6 f4\\ngo\\n' | trilha engine")]
pub struct EngineArguments {
    /// Repeat the choices among equally good moves
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(arguments: &EngineArguments, options: &Options) -> anyhow::Result<()> {
    if options.json {
        return Err(Misuse::because("engine speaks its own protocol, so it has no --json"));
    }
    let random = arguments.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let engine = Engine::new(options.directory()?, options.rules(), random);
    Ok(engine.converse(io::stdin().lock(), BufWriter::new(io::stdout().lock()))?)
}
