//! Matches between bots and outside engines, judged by the tables.

mod archive;
mod client;
pub mod fixture;
mod handshake;
mod player;
mod process;
mod standings;

use std::iter::Take;
use std::path::PathBuf;
use std::time::Duration;

use crate::error::Result;
use crate::game::Rules;
use crate::parallel;
use crate::probe::{Tablebase, Tablebases};
use crate::stop::Stop;
pub use archive::open_archive;
use fixture::{Fixture, Fixtures, PlayedGame};
use player::Contestant;
pub use player::Entrant;
pub use standings::{GameNews, Standings};

/// Games between bots that are played at a time, which bounds the memory.
const GAMES_AT_ONCE: usize = 64;

/// What a match is played by.
pub struct MatchTerms {
    /// The first has White in the first game.
    pub entrants: [Entrant; 2],
    pub rules: Rules,
    pub tables: PathBuf,
    pub games: u32,
    pub opening_plies: u8,
    pub seed: u64,
    /// What an engine is told to take for a move.
    pub move_time: Duration,
    /// How much longer it may take.
    pub margin: Duration,
    pub stop: Stop,
}

/// A match under way. Dropping it ends its engines.
pub struct Match<'a> {
    terms: &'a MatchTerms,
    tablebase: &'a Tablebase,
    players: [Contestant<'a>; 2],
    schedule: Take<Fixtures<'a>>,
    pub standings: Standings<'a>,
}

impl<'a> Match<'a> {
    /// Fails if an engine cannot be started, or cannot be told the rules.
    pub fn start(terms: &'a MatchTerms, tablebases: &'a Tablebases) -> Result<Match<'a>> {
        let tablebase = tablebases.main();
        Ok(Match {
            terms,
            tablebase,
            players: Contestant::enter_both(terms)?,
            schedule: Fixtures::new(tablebase, terms.opening_plies, terms.seed).take(terms.games as usize),
            standings: Standings::new(tablebases, Entrant::names(&terms.entrants), terms.seed),
        })
    }

    /// Plays the next game or games; `None` when all are played.
    pub fn play_on(&mut self) -> Result<Option<Vec<GameNews>>> {
        // An engine is timed, so nothing else runs while it thinks.
        let at_once = if self.terms.entrants.iter().any(Entrant::is_engine) { 1 } else { GAMES_AT_ONCE };
        let fixtures: Vec<Fixture> = self.schedule.by_ref().take(at_once).collect::<Result<_>>()?;
        let play = |fixture: &Fixture, players: &mut [Contestant; 2]| {
            players.iter_mut().zip(fixture.seeds).try_for_each(|(player, seed)| player.new_game(seed))?;
            fixture.play(|seat, game| {
                let choice = players[seat].choose(self.tablebase, game)?;
                // An engine that was cut short has not forfeited.
                self.terms.stop.check()?;
                Ok(choice)
            })
        };
        let games: Vec<PlayedGame> = match &fixtures[..] {
            [] => return Ok(None),
            [fixture] => vec![play(fixture, &mut self.players)?],
            _ => parallel::try_map(&fixtures, |fixture| {
                play(fixture, &mut Contestant::enter_both(self.terms)?)
            })?,
        };
        self.standings.add(games).map(Some)
    }
}
