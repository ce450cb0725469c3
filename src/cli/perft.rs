//! `trilha perft`.

use std::io::{self, Write};

use super::Options;
use crate::game::perft;
use crate::notation::read_position;
use crate::present::to_json;

/// Count sequences of moves, to test another move generator
///
/// A turn includes its removal. No tables are needed, and the draw rules are ignored.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trilha perft 5
  trilha perft 4 'W: a7 d7 g4 B: b6 c5 a1 w' --no-flying")]
pub struct PerftArguments {
    /// The longest sequences, in whole turns
    #[arg(value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    turns: u8,

    /// Where they start, in any format
    #[arg(default_value = "start")]
    position: String,
}

pub fn run(arguments: &PerftArguments, options: &Options) -> anyhow::Result<()> {
    let start = read_position(&arguments.position, options.rules()).map_err(crate::TextProblem::from)?;
    let mut out = io::stdout().lock();
    if options.json {
        let nodes = perft(&start, arguments.turns.into());
        writeln!(out, "{}", to_json(&serde_json::json!({ "nodes": nodes })))?;
    } else {
        // Each length is counted apart, to be shown as it ends. The longest takes nearly all the time.
        for turns in 1..=usize::from(arguments.turns) {
            writeln!(out, "{turns}\t{}", perft(&start, turns)[turns - 1])?;
        }
    }
    Ok(())
}
