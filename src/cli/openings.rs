//! `trilha openings`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::Options;
use super::games::Games;
use super::input::NotationFlag;
use super::solving::SolvingFlag;
use crate::analysis::{OpeningTree, Scope};
use crate::cli::Misuse;
use crate::error::Result;
use crate::game::{Game, RuleChanges, Rules, Turn};
use crate::notation::{Record, is_draw_rule, read_turn};
use crate::present::openings::Openings;
use crate::probe::Tablebase;

/// List the openings, with the replies that lose
///
/// The sharpest tries come first. Symmetric positions are listed once. A position after a mistake is listed, but not followed.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trilha openings --plies 3
  trilha openings --moves 'd6 f4' --plies 4 --pgn > d6-f4.pgn
  trilha openings club.pgn --only-played --plies 10")]
pub struct Arguments {
    /// Games to count: how often each line was played, and where the players went wrong
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// How deep to go
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u8).range(..=100))]
    plies: u8,

    /// Start after these moves
    #[arg(long, value_name = "MOVES", default_value = "", hide_default_value = true)]
    moves: String,

    /// Start from this position, in any format that `query` reads
    #[arg(long, default_value = "start")]
    position: String,

    /// List only the lines that the files' games went through
    #[arg(long, requires = "files")]
    only_played: bool,

    /// Print the tree as PGN with variations
    #[arg(long)]
    pgn: bool,

    #[command(flatten)]
    notation: NotationFlag,

    #[command(flatten)]
    solving: SolvingFlag,
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<()> {
    if arguments.pgn && options.json {
        return Err(Misuse::because("--pgn and --json cannot both be printed; choose one"));
    }
    let mut games = Games::read(&arguments.files, &arguments.notation, options)?;
    let readable = games.take_readable(options);
    let rules = match readable.first() {
        Some((_, first)) => first.game.position().rules(),
        None => options.rules(),
    };
    let mut records = Vec::new();
    for (number, record) in readable {
        match fitted(record, rules) {
            Fit::Same(record) => records.push(record),
            Fit::OtherDraws(record, own) => {
                let warning =
                    format!("it was played under \"{own}\", but the values are those of \"{rules}\"");
                games.messages.warn(number, [warning], options);
                records.push(record);
            }
            Fit::OtherMoves(own) => {
                let warning = format!("it was played under \"{own}\", not \"{rules}\", so it is left out");
                games.messages.warn(number, [warning], options);
            }
        }
    }

    let lead_up = arguments.lead_up(rules)?;
    let tablebase = Tablebase::open(options.directory()?, rules)?;
    let played: Vec<Game> = records.iter().map(|record| record.game.clone()).collect();
    let scope = if arguments.only_played { Scope::Played } else { Scope::All };
    let grow = || OpeningTree::grow(&tablebase, lead_up.clone(), arguments.plies.into(), &played, scope);
    let tree = arguments.solving.ask(options, &tablebase, grow)?;

    let openings = Openings { tree: &tree, records: &records };
    let mut out = BufWriter::new(io::stdout().lock());
    if options.json {
        openings.write_json(&mut out)?;
    } else if arguments.pgn {
        write!(out, "{}", openings.pgn())?;
    } else {
        openings.write_text(&mut out)?;
    }
    out.flush()?;
    games.messages.finish()
}

impl Arguments {
    fn lead_up(&self, rules: Rules) -> anyhow::Result<Game> {
        match read_turn(&self.position, &self.moves, rules, self.notation.get())? {
            Turn::Step(game) => Ok(game),
            owing => {
                Err(Misuse::because(format!("the tree starts at a whole turn, but {owing} owes a removal")))
            }
        }
    }
}

/// How a game fits a tree, which has one set of rules. The `Rules` are the game's own.
enum Fit {
    Same(Record),
    /// It differs only in what draws a game, so its moves can still be counted.
    OtherDraws(Record, Rules),
    OtherMoves(Rules),
}

fn fitted(record: Record, rules: Rules) -> Fit {
    let read_under = record.game.position().rules();
    let own = record.site.as_ref().map_or(read_under, |site| site.changes.applied_to(read_under));
    let has_same_moves = RuleChanges::between(own, rules).given().iter().all(|&option| is_draw_rule(option));
    match record.under(rules) {
        Ok(record) if own == rules => Fit::Same(record),
        Ok(record) if has_same_moves => Fit::OtherDraws(record, own),
        _ => Fit::OtherMoves(own),
    }
}
