//! `trilha completions`.

use std::io::{self, Write};

use clap_complete::Shell;

use super::{Misuse, Options};

/// Print the script that makes a shell complete commands and flags
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trilha completions bash >> ~/.bash_completion
  trilha completions fish > ~/.config/fish/completions/trilha.fish")]
pub struct CompletionsArguments {
    /// The shell
    shell: Shell,
}

pub fn run(
    arguments: &CompletionsArguments,
    mut command_line: clap::Command,
    options: &Options,
) -> anyhow::Result<()> {
    if options.json {
        return Err(Misuse::because("completions are a shell script, so --json does not apply"));
    }
    // `generate` panics if a write fails, as on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(arguments.shell, &mut command_line, "trilha", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
