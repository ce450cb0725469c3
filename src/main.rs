//! The `trilha` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    ExitCode::from(trilha::run_command(std::env::args_os()))
}
