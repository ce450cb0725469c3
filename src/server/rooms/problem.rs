//! Why something cannot be done in a room.

use axum::http::StatusCode;
use serde::Serialize;

use crate::server::Refusal;

#[derive(Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[derive(strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum RoomProblem {
    #[error("there is no such room; one expires {days} days after its last change")]
    NoSuchRoom { days: u64 },

    #[error("the server has {most} rooms, which is all that it takes until one expires")]
    TooManyRooms { most: usize },

    #[error("that is not this room's invitation")]
    WrongInvitation,

    #[error("both seats are taken, but anyone may watch")]
    SeatTaken,

    #[error("only a player may do that, with the seat's token as `Authorization: Bearer TOKEN`")]
    NoSeat,

    #[error("the game starts when the other seat is taken")]
    NoOpponent,

    #[error("it is the other player's turn")]
    NotYourTurn,

    #[error("the room has changed since that version")]
    RoomMovedOn,

    #[error("the game is over")]
    RoomGameOver,

    #[error("a rematch has to wait until the game is over")]
    RoomGameGoesOn,

    #[error("a game in a room has at most {most_plies} plies")]
    RoomGameTooLong { most_plies: usize },

    #[error("the room's file is damaged")]
    RoomDamaged,

    #[error("rooms cannot be kept in {folder}: {cause}; `trilha serve --rooms DIR` chooses another folder")]
    RoomsNotKept { folder: String, cause: String },

    #[error("the operating system gives no random numbers: {cause}")]
    NoRandomness { cause: String },
}

impl From<RoomProblem> for Refusal {
    fn from(problem: RoomProblem) -> Refusal {
        use RoomProblem::*;
        let status = match problem {
            NoSuchRoom { .. } => StatusCode::NOT_FOUND,
            TooManyRooms { .. } => StatusCode::TOO_MANY_REQUESTS,
            WrongInvitation | NoSeat => StatusCode::FORBIDDEN,
            SeatTaken | NoOpponent | NotYourTurn | RoomMovedOn | RoomGameOver | RoomGameGoesOn => {
                StatusCode::CONFLICT
            }
            RoomGameTooLong { .. } => StatusCode::BAD_REQUEST,
            RoomDamaged | RoomsNotKept { .. } | NoRandomness { .. } => StatusCode::INTERNAL_SERVER_ERROR,
        };
        Refusal::of(status, problem)
    }
}
