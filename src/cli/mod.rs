//! The command line: one module a command, over the flags that all share.

mod analyse;
mod completions;
mod engine;
mod exit;
mod export;
mod games;
mod help;
mod input;
mod matches;
pub mod memory;
mod openings;
mod options;
mod perft;
mod plan;
mod play;
mod progress;
mod puzzles;
mod query;
mod rule_flags;
mod serve;
mod signals;
mod solve;
mod stats;
mod tables;
mod verify;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use exit::Misuse;
use options::Options;

use crate::kernels::Kernel;

/// Solves Trilha (Nine Men's Morris) and its variants, and answers any position.
#[derive(Parser)]
#[command(
    name = "trilha",
    after_help = "Examples:
  trilha solve
  trilha query start --moves \"d6 f4\"
  trilha analyse game.pgn
  trilha serve

`trilha help COMMAND` tells more of each."
)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

/// Each command's description and example stand on the type of its arguments.
#[derive(Subcommand)]
enum Command {
    Solve(solve::SolveArguments),
    Query(query::QueryArguments),
    #[command(aliases = ["analyze", "review"])]
    Analyse(analyse::AnalyseArguments),
    Openings(openings::OpeningsArguments),
    Puzzles(puzzles::PuzzlesArguments),
    Play(play::PlayArguments),
    Serve(serve::ServeArguments),
    Engine(engine::EngineArguments),
    Match(matches::MatchArguments),
    Perft(perft::PerftArguments),
    Export(export::ExportArguments),
    Stats(stats::StatsArguments),
    Tables(tables::TablesArguments),
    Verify(verify::VerifyArguments),
    Plan(plan::PlanArguments),
    Completions(completions::CompletionsArguments),
}

/// Runs the `trilha` command with these arguments, the program's name first, and gives its exit code.
///
/// It behaves as the binary does: it uses the standard streams, and may handle signals and set up
/// rayon's global pool. So call it once, from a program that does nothing else.
pub fn run_command(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let matches = command_line()
        .try_get_matches_from(arguments.into_iter().map(Into::into).map(input::shield_leading_minus));
    match matches.and_then(|matches| CommandLine::from_arg_matches(&matches)) {
        Ok(CommandLine { command, options }) => exit::report(run(command, &options)),
        Err(usage) => {
            // Nobody is left to tell if the stream is closed.
            let _ = usage.print();
            usage.exit_code() as u8
        }
    }
}

fn command_line() -> clap::Command {
    let kernel = Kernel::chosen().map_or("no such", Kernel::name);
    help::with_groups(CommandLine::command())
        .version(&*format!("{} ({kernel} kernel)", env!("CARGO_PKG_VERSION")).leak())
}

fn run(command: Command, options: &Options) -> anyhow::Result<()> {
    options.start_threads()?;
    match command {
        Command::Solve(arguments) => solve::run(&arguments, options),
        Command::Query(arguments) => query::run(&arguments, options),
        Command::Analyse(arguments) => analyse::run(&arguments, options),
        Command::Openings(arguments) => openings::run(&arguments, options),
        Command::Puzzles(arguments) => puzzles::run(&arguments, options),
        Command::Play(arguments) => play::run(&arguments, options),
        Command::Serve(arguments) => serve::run(&arguments, options),
        Command::Engine(arguments) => engine::run(&arguments, options),
        Command::Match(arguments) => matches::run(&arguments, options),
        Command::Perft(arguments) => perft::run(&arguments, options),
        Command::Export(arguments) => export::run(&arguments, options),
        Command::Stats(arguments) => stats::run(&arguments, options),
        Command::Tables(arguments) => tables::run(&arguments, options),
        Command::Plan(arguments) => plan::run(&arguments, options),
        Command::Completions(arguments) => completions::run(&arguments, command_line(), options),
        Command::Verify(arguments) => verify::run(&arguments, options),
    }
}
