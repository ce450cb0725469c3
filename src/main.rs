//! The `trilha` command.

mod cli;
mod reply;
mod server;

fn main() -> std::process::ExitCode {
    cli::main()
}
