//! Draws the openings, and plays one game.

use super::client::Offence;
use super::player::Player;
use crate::notation::limits;
use crate::{Colour, Error, Game, Move, Position, Result, Tablebase, Value};

/// Without a move limit, weak players may go on and on. At this length their game is called a draw,
/// and its record can still be read.
const MOST_PLIES: usize = limits::ACTIONS / 2;

/// The games of a match, without end. Each follows from the seed, whichever thread plays it.
pub struct Schedule<'a> {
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
    seeds: [u64; 2],
}

pub struct Finished {
    /// From 1.
    pub number: u32,
    pub game: Game,
    /// The plies that the referee chose.
    pub opening_plies: usize,
    pub end: End,
}

pub enum End {
    OnTheBoard,
    /// The player to move has lost by it.
    Forfeit(Offence),
    TooLong,
}

impl<'a> Schedule<'a> {
    pub fn new(tablebase: &'a Tablebase, opening_plies: u8, seed: u64) -> Schedule<'a> {
        Schedule {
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

impl Iterator for Schedule<'_> {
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
    pub fn play(&self, players: &mut [Player; 2], tablebase: &Tablebase) -> Result<Finished> {
        players.iter_mut().zip(self.seeds).try_for_each(|(player, seed)| player.new_game(seed))?;
        let mut game = self.opening.clone();
        let end = loop {
            if game.ending().is_some() {
                break End::OnTheBoard;
            }
            if game.moves().len() >= MOST_PLIES {
                break End::TooLong;
            }
            match players[seat(self.number, game.position().turn())].choose(tablebase, &game)? {
                Ok(played) => game.play(played)?,
                Err(offence) => break End::Forfeit(offence),
            }
        };
        Ok(Finished { number: self.number, game, opening_plies: self.opening.moves().len(), end })
    }
}

impl Finished {
    /// As PGN writes it.
    pub fn result(&self) -> &'static str {
        let mover_loses = match self.end {
            End::OnTheBoard => self.game.ending().is_some_and(|ending| ending.value() == Value::Loss),
            End::Forfeit(_) => true,
            End::TooLong => false,
        };
        match self.game.position().turn() {
            _ if !mover_loses => "1/2-1/2",
            Colour::White => "0-1",
            Colour::Black => "1-0",
        }
    }

    /// The value of PGN's `Termination` tag.
    pub fn termination(&self) -> &'static str {
        match self.end {
            End::OnTheBoard => "normal",
            End::Forfeit(Offence::Crashed) => "abandoned",
            End::Forfeit(Offence::Stalled { .. }) => "time forfeit",
            End::Forfeit(Offence::IllegalMove { .. } | Offence::NoMove { .. }) => "rules infraction",
            End::TooLong => "adjudication",
        }
    }
}
