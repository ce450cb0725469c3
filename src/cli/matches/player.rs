//! The two kinds of player.

use std::path::Path;

use super::client::{Client, Offence, Terms};
use crate::analysis::Bot;
use crate::error::RequestProblem;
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
    pub fn names(entrants: [&Entrant; 2]) -> [String; 2] {
        let [first, second] = entrants.map(|entrant| match entrant {
            Entrant::Bot { level } => format!("Level {level}"),
            Entrant::Engine { command } => printable(&command.join(" ")),
        });
        if first == second { [format!("{first} (A)"), format!("{second} (B)")] } else { [first, second] }
    }
}

pub enum Player<'a> {
    Bot { level: u8, bot: Bot },
    Engine(Client<'a>),
}

impl<'a> Player<'a> {
    /// Fails if an engine's program cannot be started at all, which is the user's slip and no forfeit.
    pub fn enter(entrant: &'a Entrant, terms: &'a Terms) -> Result<Player<'a>> {
        match entrant {
            &Entrant::Bot { level } => Ok(Player::Bot { level, bot: Bot::new(level, 0)? }),
            Entrant::Engine { command } => {
                Client::start(command, terms).map(Player::Engine).map_err(|cause| {
                    RequestProblem::CannotStart { program: command[0].clone(), cause: cause.to_string() }
                        .into()
                })
            }
        }
    }

    pub fn new_game(&mut self, seed: u64) -> Result<()> {
        match self {
            Player::Bot { level, bot } => *bot = Bot::new(*level, seed)?,
            Player::Engine(client) => client.new_game(),
        }
        Ok(())
    }

    /// Its move in a game that is not over. The outer error, such as a missing table, ends the match.
    pub fn choose(&mut self, tablebase: &Tablebase, game: &Game) -> Result<Result<Move, Offence>> {
        Ok(match self {
            Player::Bot { bot, .. } => bot.choose(tablebase, game)?.ok_or(Offence::NoMove { remark: None }),
            Player::Engine(client) => client.choose(game),
        })
    }
}
