//! Draws the openings, and plays one game.

use std::time::Duration;

use crate::notation::{limits, write_result};
use crate::{Colour, Error, Game, Move, Position, Result, Tablebase, Value};

/// Without a move limit, weak players may go on and on. At this length their game is called a draw,
/// and its record can still be read.
const MOST_PLIES: usize = limits::ACTIONS / 2;

/// The games of a match, without end. Each follows from the seed, whichever thread plays it.
pub struct Fixtures<'a> {
    tablebase: &'a Tablebase,
    opening_plies: u8,
    random: fastrand::Rng,
    games: u32,
    /// The opening that has been played with one choice of colours only.
    half_played: Option<Game>,
}

/// A game that is to be played.
pub struct Fixture {
    /// From 1.
    number: u32,
    opening: Game,
    /// For each player.
    pub seeds: [u64; 2],
}

pub struct PlayedGame {
    /// From 1.
    pub number: u32,
    pub game: Game,
    /// The plies that the referee chose.
    pub opening_plies: usize,
    pub end: Termination,
}

pub enum Termination {
    OnTheBoard,
    /// The player to move has lost by it.
    Forfeit(Offence),
    TooLong,
}

/// What loses an engine its game.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Offence {
    #[error("it ended without a reply")]
    Crashed,
    #[error("it gave no {awaited} in {} ms", allowed.as_millis())]
    Stalled { awaited: &'static str, allowed: Duration },
    #[error("it played {played:?}: {cause}")]
    IllegalMove { played: String, cause: String },
    #[error("it gave no move{}", remark.as_ref().map(|remark| format!(" ({remark})")).unwrap_or_default())]
    NoMove { remark: Option<String> },
}

/// What a player was asked for, or how it forfeits.
pub type OrOffence<T> = Result<T, Offence>;

impl<'a> Fixtures<'a> {
    pub fn new(tablebase: &'a Tablebase, opening_plies: u8, seed: u64) -> Fixtures<'a> {
        Fixtures {
            tablebase,
            opening_plies,
            random: fastrand::Rng::with_seed(seed),
            games: 0,
            half_played: None,
        }
    }

    fn next_fixture(&mut self) -> Result<Fixture> {
        let opening = match self.half_played.take() {
            Some(opening) => opening,
            None => {
                let opening = self.draw_opening()?;
                self.half_played.insert(opening).clone()
            }
        };
        self.games += 1;
        Ok(Fixture { number: self.games, opening, seeds: [self.random.u64(..), self.random.u64(..)] })
    }

    /// It stops short rather than end the game.
    fn draw_opening(&mut self) -> Result<Game> {
        let mut game = Game::new(Position::start(self.tablebase.rules()));
        for _ in 0..self.opening_plies {
            let Some(played) = self.random.choice(sound_moves(self.tablebase, game.position())?) else {
                break;
            };
            game.play(played)?;
            if game.ending().is_some() {
                game.undo();
                break;
            }
        }
        Ok(game)
    }
}

impl Iterator for Fixtures<'_> {
    type Item = Result<Fixture>;

    fn next(&mut self) -> Option<Result<Fixture>> {
        Some(self.next_fixture())
    }
}

/// The moves that keep the value, or all of them if a table is missing.
fn sound_moves(tablebase: &Tablebase, position: Position) -> Result<Vec<Move>> {
    let mut valued: Vec<(Move, Value)> = match tablebase.move_values(&position).collect() {
        Err(Error::Missing(_)) => return Ok(position.legal_moves()),
        valued => valued?,
    };
    valued.sort();
    let best = valued.iter().map(|&(_, value)| value).max();
    Ok(valued.into_iter().filter(|&(_, value)| Some(value) == best).map(|(played, _)| played).collect())
}

/// Which of the two players has a colour in a game. The first has White in the odd ones.
pub fn seat(number: u32, colour: Colour) -> usize {
    usize::from((colour == Colour::White) == number.is_multiple_of(2))
}

impl Fixture {
    /// `choose` gives the move of the player in a [`seat`], in a game that is not over.
    pub fn play(
        &self,
        mut choose: impl FnMut(usize, &Game) -> Result<OrOffence<Move>>,
    ) -> Result<PlayedGame> {
        let mut game = self.opening.clone();
        let end = loop {
            if game.ending().is_some() {
                break Termination::OnTheBoard;
            }
            if game.moves().len() >= MOST_PLIES {
                break Termination::TooLong;
            }
            match choose(seat(self.number, game.position().turn()), &game)? {
                Ok(played) => game.play(played)?,
                Err(offence) => break Termination::Forfeit(offence),
            }
        };
        Ok(PlayedGame { number: self.number, game, opening_plies: self.opening.moves().len(), end })
    }
}

impl PlayedGame {
    /// `None` for a draw.
    pub fn winner(&self) -> Option<Colour> {
        let mover = self.game.position().turn();
        match self.end {
            Termination::OnTheBoard => self.game.ending()?.winner(mover),
            Termination::Forfeit(_) => Some(!mover),
            Termination::TooLong => None,
        }
    }

    /// As PGN writes it.
    pub fn result(&self) -> &'static str {
        write_result(self.winner())
    }

    /// The value of PGN's `Termination` tag.
    pub fn termination(&self) -> &'static str {
        match self.end {
            Termination::OnTheBoard => "normal",
            Termination::Forfeit(Offence::Crashed) => "abandoned",
            Termination::Forfeit(Offence::Stalled { .. }) => "time forfeit",
            Termination::Forfeit(Offence::IllegalMove { .. } | Offence::NoMove { .. }) => "rules infraction",
            Termination::TooLong => "adjudication",
        }
    }
}
