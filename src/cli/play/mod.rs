//! `trilha play`: games in the terminal, against a bot or a friend.

mod prompt;
mod screen;
mod series;
mod session;
mod typed;

use std::sync::Arc;

use super::input::NotationFlag;
use super::signals::stop_on_signals;
use super::solve::SolvingFlag;
use super::{Misuse, Options};
use crate::analysis::Bot;
use crate::{Colour, Position};
use prompt::Prompt;
use series::Series;
use session::Session;

/// Play in the terminal, against a bot or a friend
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  trilha play --level 1\n  trilha play --friend --rules twelve")]
pub struct PlayArguments {
    /// The bot's strength, from 1 to 6 (perfect); 4 and above need the tables
    #[arg(long, value_name = "N", default_value_t = 2)]
    level: u8,

    /// Two people take turns at this terminal
    #[arg(long, conflicts_with_all = ["level", "colour", "seed"])]
    friend: bool,

    /// Your colour in the first game: white or black
    #[arg(long, alias = "color", default_value = "white", value_parser = parse_colour)]
    colour: Colour,

    /// Make the bot repeat its moves, as long as you repeat yours
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Start each game from this position, in any format that `query` reads
    #[arg(long, default_value = "start")]
    position: String,

    #[command(flatten)]
    notation: NotationFlag,

    #[command(flatten)]
    solving: SolvingFlag,
}

fn parse_colour(text: &str) -> Result<Colour, &'static str> {
    let named = |colour: &Colour| colour.to_string().eq_ignore_ascii_case(text);
    Colour::BOTH.into_iter().find(named).ok_or("expected \"white\" or \"black\"")
}

pub fn run(arguments: &PlayArguments, options: &Options) -> anyhow::Result<()> {
    if options.json {
        return Err(Misuse::because("play is a dialogue, so it has no --json"));
    }
    let tables = Tables { tablebase: options.tablebase()?, options, solving: &arguments.solving };
    let start = Position::parse(&arguments.position, options.rules())?;
    let level = (!arguments.friend).then_some(arguments.level);
    // Short enough to type again.
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let series = Series::new(start, level, arguments.colour, seed)?;
    if level > Some(Bot::BEST_WITHOUT_TABLES) {
        tables.ask(|tablebase| tablebase.probe(&start)).inspect_err(|_| {
            options.remark(format_args!("Levels 1 to {} need no tables.", Bot::BEST_WITHOUT_TABLES));
        })?;
    }
    let prompt = Prompt::new(stop_on_signals(Arc::default()))?;
    Session::new(series, tables, arguments.notation.get()).run(&prompt)
}

/// The tables, and whether missing ones that take seconds may be solved.
struct Tables<'a> {
    tablebase: crate::Tablebase,
    options: &'a Options,
    solving: &'a SolvingFlag,
}

impl Tables<'_> {
    fn ask<T>(&self, mut question: impl FnMut(&crate::Tablebase) -> crate::Result<T>) -> anyhow::Result<T> {
        self.solving.ask(self.options, &self.tablebase, || question(&self.tablebase))
    }
}
