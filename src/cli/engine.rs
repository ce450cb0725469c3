//! `trilha engine`: Sanmill's protocol on stdin and stdout.

mod advice;
mod board;
mod options;
mod protocol;
mod reports;
mod session;

use std::io::{self, BufWriter, Read, Write};

use super::Options;
use crate::cli::Misuse;
use crate::notation::Lines;
pub use session::Session;

/// Play perfectly for a program that speaks Sanmill's protocol
#[derive(clap::Args)]
#[command(after_help = "Example:\n  printf 'position startpos moves d6 f4\\ngo\\n' | trilha engine")]
pub struct Arguments {
    /// Repeat the choices among equally good moves
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<()> {
    if options.json {
        return Err(Misuse::because("engine speaks its own protocol, so it has no --json"));
    }
    let random = arguments.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let session = Session::new(options.directory()?, options.rules(), random);
    converse(session, io::stdin().lock(), BufWriter::new(io::stdout().lock()))
}

/// Answers each line of the input, until `quit` or its end.
pub fn converse(mut session: Session, input: impl Read, mut output: impl Write) -> anyhow::Result<()> {
    for line in Lines::new(input) {
        let (_, line) = line?;
        let words: Vec<&str> = line.split_whitespace().collect();
        let Some((command, words)) = words.split_first() else { continue };
        if command.eq_ignore_ascii_case("quit") {
            break;
        }
        for reply in session.answer(&command.to_ascii_lowercase(), words) {
            writeln!(output, "{reply}")?;
        }
        output.flush()?;
    }
    Ok(())
}
