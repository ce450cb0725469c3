//! The two kinds of player.

use std::path::Path;

use super::MatchTerms;
use super::client::Client;
use super::fixture::{Offence, OrOffence};
use crate::analysis::Bot;
use crate::notation::printable;
use crate::{Game, Move, Result, Tablebase};

/// A player as the command line gives it.
#[derive(Clone)]
pub enum Entrant {
    Bot {
        level: u8,
    },
    /// The program, then its arguments.
    Engine {
        command: Vec<String>,
    },
}

impl Entrant {
    /// A command is split into words as a shell would, but nothing in it is expanded.
    pub fn read(text: &str) -> Result<Entrant, String> {
        if let Ok(level) = text.trim().parse::<u64>() {
            let known = u8::try_from(level).ok().filter(|level| (1..=Bot::LEVELS).contains(level));
            return known
                .map(|level| Entrant::Bot { level })
                .ok_or(format!("levels run from 1 to {}", Bot::LEVELS));
        }
        // The spaces and backslashes of a path need no quotes.
        let words = if Path::new(text).is_file() { Some(vec![text.to_owned()]) } else { shlex::split(text) };
        let command =
            words.filter(|words| !words.is_empty()).ok_or("this is neither a level nor a whole command")?;
        Ok(Entrant::Engine { command })
    }

    pub fn is_engine(&self) -> bool {
        matches!(self, Entrant::Engine { .. })
    }

    /// Two names that differ.
    pub fn names(entrants: &[Entrant; 2]) -> [String; 2] {
        let [first, second] = entrants.each_ref().map(|entrant| match entrant {
            Entrant::Bot { level } => format!("Level {level}"),
            Entrant::Engine { command } => printable(&command.join(" ")),
        });
        if first == second { [format!("{first} (A)"), format!("{second} (B)")] } else { [first, second] }
    }
}

pub enum Contestant<'a> {
    Bot { level: u8, bot: Bot },
    Engine(Client<'a>),
}

impl<'a> Contestant<'a> {
    pub fn enter_both(terms: &'a MatchTerms) -> Result<[Contestant<'a>; 2]> {
        let enter = |entrant: &'a Entrant| match entrant {
            &Entrant::Bot { level } => Bot::new(level, 0).map(|bot| Contestant::Bot { level, bot }),
            Entrant::Engine { command } => Client::start(command, terms).map(Contestant::Engine),
        };
        Ok([enter(&terms.entrants[0])?, enter(&terms.entrants[1])?])
    }

    pub fn new_game(&mut self, seed: u64) -> Result<()> {
        match self {
            Contestant::Bot { level, bot } => *bot = Bot::new(*level, seed)?,
            Contestant::Engine(client) => client.new_game(),
        }
        Ok(())
    }

    /// Its move in a game that is not over. The outer error, such as a missing table, ends the match.
    pub fn choose(&mut self, tablebase: &Tablebase, game: &Game) -> Result<OrOffence<Move>> {
        match self {
            Contestant::Bot { bot, .. } => {
                Ok(bot.choose(tablebase, game)?.ok_or(Offence::NoMove { remark: None }))
            }
            Contestant::Engine(client) => client.choose(game),
        }
    }
}
