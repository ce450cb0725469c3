//! `trilha match`: games between bots and outside engines, judged by the tables.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;

use super::progress::Bar;
use super::signals::stop_on_signals;
use super::{Misuse, Options};
use crate::probe::Tablebases;
use crate::protocol::referee::{Entrant, Match, MatchTerms, open_archive};

/// Play a match between bots or engines, and measure their accuracy
///
/// A player is a bot's level, or a command that speaks Sanmill's engine protocol. Each opening is
/// played twice, with the colours swapped. An engine that crashes, stalls or plays an illegal move
/// loses that game, and is started again for the next.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  trilha match 3 6 --games 100 --seed 1
  trilha match './my-engine --uci' 4 --move-time 500 --pgn games.pgn")]
pub struct MatchArguments {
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

    /// Print the games as PGN, or add them to this file
    #[arg(long, value_name = "FILE")]
    pgn: Option<Option<PathBuf>>,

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

pub fn run(arguments: &MatchArguments, options: &Options) -> anyhow::Result<()> {
    let prints_games = arguments.pgn == Some(None);
    if prints_games && options.json {
        return Err(Misuse::because("--pgn and --json cannot both be printed; give --pgn a file"));
    }
    let terms = MatchTerms {
        entrants: [arguments.first.clone(), arguments.second.clone()],
        rules: options.rules(),
        tables: options.directory()?,
        games: arguments.games,
        opening_plies: arguments.opening,
        seed: arguments.seed.unwrap_or_else(|| fastrand::u32(..).into()),
        move_time: Duration::from_millis(arguments.move_time.into()),
        margin: Duration::from_millis(arguments.margin.into()),
        // Each engine has a process group of its own, which no signal to ours reaches.
        stop: stop_on_signals(Arc::default()),
    };
    let tablebases = Tablebases::open(&terms.tables, terms.rules)?;
    let mut contest = Match::start(&terms, &tablebases)?;
    let mut pgn: Box<dyn Write> = match &arguments.pgn {
        Some(Some(path)) => Box::new(open_archive(path, &terms)?),
        Some(None) => Box::new(io::stdout()),
        None => Box::new(io::sink()),
    };

    let bar = Bar::new(options, arguments.games.into(), "playing");
    while let Some(games) = contest.play_on()? {
        for game in games {
            writeln!(pgn, "{}", game.pgn).context("cannot write the games")?;
            game.forfeit.into_iter().for_each(|forfeit| options.remark(forfeit));
            bar.advance(1);
        }
    }
    bar.finish();

    let standings = &contest.standings;
    if let Some(command) = standings.missing() {
        options
            .remark(format_args!("Moves outside the solved tables are not judged; `{command}` solves them."));
    }
    if prints_games {
        options.remark(standings.text().trim_end());
    } else {
        write!(io::stdout(), "{}", if options.json { standings.json() } else { standings.text() })?;
    }
    Ok(())
}
