//! `trilha match`: games between bots and outside engines, judged by the tables.

mod client;
mod player;
mod process;
mod referee;
mod standings;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Context;

use super::Options;
use super::progress::Bar;
use crate::error::RequestProblem;
use crate::probe::Tablebases;
use crate::{Error, parallel};
use client::Terms;
use player::{Entrant, Player};
use referee::{Finished, Fixture, Schedule};
use standings::Standings;

/// Games between bots that are played at a time, which bounds the memory.
const GAMES_AT_ONCE: usize = 64;

/// Play a match between bots or engines, and measure their accuracy
///
/// A player is a bot's level, or a command that speaks Sanmill's engine protocol. Each opening is
/// played twice, with the colours swapped. An engine that crashes, stalls or plays an illegal move
/// loses that game, and is started again for the next.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trilha match 3 6 --games 100 --seed 1
  trilha match './my-engine --uci' 4 --move-time 500 --pgn games.pgn")]
pub struct Arguments {
    /// The player who has White in the first game
    #[arg(value_name = "A", value_parser = Entrant::read)]
    first: Entrant,

    /// The other player
    #[arg(value_name = "B", value_parser = Entrant::read)]
    second: Entrant,

    /// The number of games
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,

    /// Repeat the openings and the bots' choices
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Add the games to this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,

    /// Random plies that open each game; with tables, none of them is a mistake
    #[arg(long, value_name = "PLIES", default_value_t = 2)]
    opening: u8,

    /// The time that an engine is told to take for a move
    #[arg(long, value_name = "MS", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    move_time: u32,

    /// How much longer it may take before it loses
    #[arg(long, value_name = "MS", default_value_t = 3000)]
    margin: u32,
}

pub fn run(arguments: &Arguments, options: &Options) -> anyhow::Result<()> {
    let terms = Terms {
        rules: options.rules(),
        tables: options.directory()?,
        move_time: Duration::from_millis(arguments.move_time.into()),
        margin: Duration::from_millis(arguments.margin.into()),
    };
    let tablebases = Tablebases::open(&terms.tables, terms.rules)?;
    let tablebase = tablebases.main();
    let entrants = [&arguments.first, &arguments.second];
    let enter = || Ok::<_, Error>([Player::enter(entrants[0], &terms)?, Player::enter(entrants[1], &terms)?]);
    let mut players = enter()?;
    let mut pgn = arguments.pgn.as_ref().map(|path| open_to_append(path)).transpose()?;

    let seed = arguments.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let mut schedule = Schedule::new(tablebase, arguments.opening, seed).take(arguments.games as usize);
    let mut standings = Standings::new(&tablebases, Entrant::names(entrants), seed);
    let bar = Bar::new(options, arguments.games.into(), "playing");
    // An engine is timed, so nothing else runs while it thinks.
    let is_timed = entrants.iter().any(|entrant| entrant.is_engine());
    loop {
        let fixtures: Vec<Fixture> =
            schedule.by_ref().take(if is_timed { 1 } else { GAMES_AT_ONCE }).collect::<Result<_, _>>()?;
        let finished: Vec<Finished> = match &fixtures[..] {
            [] => break,
            [fixture] => vec![fixture.play(&mut players, tablebase)?],
            _ => parallel::try_map(&fixtures, |fixture| fixture.play(&mut enter()?, tablebase))?,
        };
        for game in standings.add(finished)? {
            if let Some(file) = &mut pgn {
                writeln!(file, "{}", game.pgn).context("cannot write the games")?;
            }
            game.forfeit.into_iter().for_each(|forfeit| options.remark(forfeit));
            bar.advance(1);
        }
    }
    bar.finish();
    if let Some(command) = standings.missing() {
        options.remark(format_args!(
            "warning: moves outside the solved tables are not judged; `{command}` solves them"
        ));
    }
    Ok(write!(io::stdout(), "{}", if options.json { standings.json() } else { standings.text() })?)
}

fn open_to_append(path: &Path) -> crate::Result<File> {
    let opened = File::options().append(true).create(true).open(path);
    opened.map_err(|cause| {
        RequestProblem::Unwritable { path: path.display().to_string(), cause: cause.to_string() }.into()
    })
}
