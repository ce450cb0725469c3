//! The `trilha` command.

mod cli;
mod server;

fn main() -> std::process::ExitCode {
    cli::main()
}
