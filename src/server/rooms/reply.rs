//! The reply of every route of a room.

use serde::Serialize;

use super::{Room, Seat, Secret};
use crate::Colour;
use crate::game::Turn;
use crate::server::Refusal;
use crate::server::game::{GameJson, PgnTags};

/// A room as one of its players, or a watcher, may see it.
#[derive(Serialize)]
pub struct RoomJson {
    room: Secret,
    pub version: u64,
    you: Option<Colour>,
    /// Only in the reply that gives the seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    token: Option<Secret>,
    invitation: Option<Secret>,
    is_full: bool,
    /// Only for a player who looks at the room.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub friend_is_here: Option<bool>,
    game: GameJson,
    resigned: Option<Colour>,
    rematch_asked_by: Option<Colour>,
    previous: Option<Vec<String>>,
    previous_resigned: Option<Colour>,
    rematches: u32,
}

impl RoomJson {
    pub fn new(room: &Room, seat: Option<Seat>) -> Result<RoomJson, Refusal> {
        let colour_of = |seat| room.colour_of(seat);
        let resigned = room.resigned.map(colour_of);
        let tags = PgnTags { resigned, ..PgnTags::default() };
        Ok(RoomJson {
            room: room.name.clone(),
            version: room.version,
            you: seat.map(colour_of),
            token: None,
            invitation: room.invitation().filter(|_| seat == Some(Seat::Host)).cloned(),
            is_full: room.invitation().is_none(),
            friend_is_here: None,
            game: GameJson::new(&Turn::from(room.game()?), &tags),
            resigned,
            rematch_asked_by: room.rematch_asked_by.map(colour_of),
            previous: room.previous.clone(),
            previous_resigned: room.previous_resigned(),
            rematches: room.rematches,
        })
    }

    pub fn with_token(room: &Room, seat: Seat) -> Result<RoomJson, Refusal> {
        Ok(RoomJson { token: room.token_of(seat).cloned(), ..RoomJson::new(room, Some(seat))? })
    }
}
