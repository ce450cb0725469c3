//! `trilha openings`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use super::games::Games;
use super::input::NotationFlag;
use super::solve::SolvingFlag;
use super::{Misuse, Options};
use crate::analysis::{OpeningTree, TreeScope};
use crate::error::Error;
use crate::game::{Game, RuleOption, Turn};
use crate::notation::{RuleChoice, read_turn};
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
pub struct OpeningsArguments {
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

pub fn run(arguments: &OpeningsArguments, options: &Options) -> anyhow::Result<()> {
    if arguments.pgn && options.json {
        return Err(Misuse::because("--pgn and --json cannot both be printed; choose one"));
    }
    let mut games = Games::read(&arguments.files, &arguments.notation, options)?;
    let playable = games.take_playable()?;
    // A tree has one set of rules: those of the first game, or else of the flags and the moves.
    let choice = match playable.first() {
        Some((_, first)) => RuleChoice::new(first.game.position().rules(), &RuleOption::ALL),
        None => options.rule_flags.choice(),
    };
    let lead_up = arguments.lead_up(choice)?;
    let rules = lead_up.position().rules();
    let mut records = Vec::new();
    for (number, record) in playable {
        match record.game.position().rules() {
            own if own == rules => records.push(record),
            own => games
                .messages
                .warn(number, format!("a game under \"{own}\" is left out of a tree under \"{rules}\"")),
        }
    }

    let tablebase = Tablebase::open(options.directory()?, rules)?;
    let played: Vec<Game> = records.iter().map(|record| record.game.clone()).collect();
    let scope = if arguments.only_played { TreeScope::Played } else { TreeScope::All };
    let grow = || OpeningTree::grow(&tablebase, lead_up.clone(), arguments.plies.into(), &played, scope);
    let tree = arguments.solving.ask_or_offer(options, &tablebase, grow)?;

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

impl OpeningsArguments {
    fn lead_up(&self, choice: RuleChoice) -> anyhow::Result<Game> {
        match read_turn(&self.position, &self.moves, choice, self.notation.get()).map_err(Error::from)? {
            Turn::Step(game) => Ok(game),
            owing => {
                Err(Misuse::because(format!("the tree starts at a whole turn, but {owing} owes a removal")))
            }
        }
    }
}
