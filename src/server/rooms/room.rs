//! One room: two seats, and the games between them.

use std::collections::BTreeMap;
use std::ops::Not;

use serde::{Deserialize, Serialize};

use super::{RoomProblem, Secret};
use crate::game::RuleOption;
use crate::server::Refusal;
use crate::{Colour, Game, Move, Position, Rules};

/// Bounds a room's file under rules with no move limit. A game this long still fits in an address,
/// so that it can be reviewed.
const MOST_PLIES: usize = 3000;

/// A player keeps a seat from game to game, while its colour alternates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    Host,
    Guest,
}

impl Not for Seat {
    type Output = Seat;

    fn not(self) -> Seat {
        match self {
            Seat::Host => Seat::Guest,
            Seat::Guest => Seat::Host,
        }
    }
}

/// Its JSON is its file. Rules and moves are text there, so that a later version reads them.
#[derive(Debug, Serialize, Deserialize)]
pub struct Room {
    /// Whoever knows it may watch.
    pub(super) name: Secret,
    /// Grows with every change.
    pub(super) version: u64,
    host_token: Secret,
    guest: Guest,
    /// The value of each option, by its name.
    rules: BTreeMap<String, String>,
    white: Seat,
    moves: Vec<String>,
    pub(super) resigned: Option<Seat>,
    pub(super) rematch_asked_by: Option<Seat>,
    /// The moves of the game before this one.
    pub(super) previous: Option<Vec<String>>,
    /// Who resigned that game.
    previous_resigned: Option<Seat>,
    #[serde(default)]
    pub(super) rematches: u32,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Guest {
    /// The first to show the invitation gets the seat.
    Invited {
        invitation: Secret,
    },
    Seated {
        token: Secret,
    },
}

impl Room {
    pub fn open(rules: Rules, host: Colour) -> Result<Room, RoomProblem> {
        Ok(Room {
            name: Secret::new()?,
            version: 0,
            host_token: Secret::new()?,
            guest: Guest::Invited { invitation: Secret::new()? },
            rules: RuleOption::ALL.map(|option| (option.name().to_owned(), option.value(rules))).into(),
            white: if host == Colour::White { Seat::Host } else { Seat::Guest },
            moves: Vec::new(),
            resigned: None,
            rematch_asked_by: None,
            previous: None,
            previous_resigned: None,
            rematches: 0,
        })
    }

    /// The colour that resigned the game before this one, in which each seat had the other colour.
    pub fn previous_resigned(&self) -> Option<Colour> {
        self.previous_resigned.map(|seat| !self.colour_of(seat))
    }

    /// `None` once it has been used.
    pub fn invitation(&self) -> Option<&Secret> {
        match &self.guest {
            Guest::Invited { invitation } => Some(invitation),
            Guest::Seated { .. } => None,
        }
    }

    pub fn token_of(&self, seat: Seat) -> Option<&Secret> {
        match (seat, &self.guest) {
            (Seat::Host, _) => Some(&self.host_token),
            (Seat::Guest, Guest::Seated { token }) => Some(token),
            (Seat::Guest, Guest::Invited { .. }) => None,
        }
    }

    pub fn seat_of(&self, token: Option<&Secret>) -> Option<Seat> {
        let token = token?;
        [Seat::Host, Seat::Guest].into_iter().find(|&seat| self.token_of(seat) == Some(token))
    }

    pub fn colour_of(&self, seat: Seat) -> Colour {
        if seat == self.white { Colour::White } else { Colour::Black }
    }

    /// The present game.
    pub fn game(&self) -> Result<Game, RoomProblem> {
        self.replay().map_err(|_| RoomProblem::RoomDamaged)
    }

    fn replay(&self) -> crate::Result<Game> {
        let options = self.rules.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let mut game = Game::new(Position::start(Rules::default().with_options(options)?));
        for played in &self.moves {
            game.play(played.parse()?)?;
        }
        Ok(game)
    }

    /// A guest may bring the seat's token. If the reply is then lost, asking again gives the same seat.
    pub fn join(&mut self, shown: Option<&Secret>, token: Option<Secret>) -> Result<Seat, RoomProblem> {
        if let Some(seat) = self.seat_of(token.as_ref()) {
            return Ok(seat);
        }
        let invitation = self.invitation().ok_or(RoomProblem::SeatTaken)?;
        if shown != Some(invitation) {
            return Err(RoomProblem::WrongInvitation);
        }
        self.guest = Guest::Seated { token: token.map_or_else(Secret::new, Ok)? };
        self.version += 1;
        Ok(Seat::Guest)
    }

    pub fn play(&mut self, seat: Seat, played: Move) -> Result<(), Refusal> {
        let mut game = self.game_in_progress()?;
        if game.position().turn() != self.colour_of(seat) {
            return Err(RoomProblem::NotYourTurn.into());
        }
        if self.moves.len() >= MOST_PLIES {
            return Err(RoomProblem::RoomGameTooLong { most_plies: MOST_PLIES }.into());
        }
        game.play(played)?;
        self.moves.push(played.to_string());
        self.version += 1;
        Ok(())
    }

    pub fn resign(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.game_in_progress()?;
        self.resigned = Some(seat);
        self.version += 1;
        Ok(())
    }

    /// The next game starts, with colours swapped, once both have asked.
    pub fn ask_for_rematch(&mut self, seat: Seat) -> Result<(), Refusal> {
        if !self.is_over(&self.game()?) {
            return Err(RoomProblem::RoomGameGoesOn.into());
        }
        if self.rematch_asked_by == Some(!seat) {
            self.previous = Some(std::mem::take(&mut self.moves));
            self.white = !self.white;
            self.previous_resigned = self.resigned.take();
            self.rematches += 1;
            self.rematch_asked_by = None;
        } else {
            self.rematch_asked_by = Some(seat);
        }
        self.version += 1;
        Ok(())
    }

    fn game_in_progress(&self) -> Result<Game, RoomProblem> {
        if self.invitation().is_some() {
            return Err(RoomProblem::NoOpponent);
        }
        let game = self.game()?;
        if self.is_over(&game) { Err(RoomProblem::RoomGameOver) } else { Ok(game) }
    }

    fn is_over(&self, game: &Game) -> bool {
        self.resigned.is_some() || game.ending().is_some()
    }
}
