//! Games between friends on two screens: the routes under `/api/rooms`.
//!
//! `room` has the rules of a room, and `folder` keeps rooms on the disk. The server holds none in
//! memory, so a restart loses nothing. Nothing here opens a table, so no reply has a value in it.

mod folder;
mod presence;
mod problem;
mod room;
mod secret;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Path, State};
use axum::http::{HeaderMap, Uri, header};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Serialize;
use tokio::sync::broadcast;

use super::Refusal;
use super::game::{GameJson, PgnTags, colour_named};
use super::parameters::Parameters;
use super::work::in_background;
use crate::game::Turn;
use crate::{Colour, Move, Rules};
use folder::RoomFolder;
use presence::Presence;
pub use problem::RoomProblem;
pub use room::Room;
use room::Seat;
use secret::Secret;

/// How long a request may wait for a change. Browsers and proxies allow more than this.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// How many changes a waiting request may fall behind before it has to look at its room anyway.
const BACKLOG: usize = 64;

struct Rooms {
    folder: RoomFolder,
    presence: Presence,
    /// For a request that names none.
    default_rules: Rules,
    /// Carries the name of each room that changes.
    changes: broadcast::Sender<Secret>,
}

/// Keeps rooms in `folder`, which is made when the first one is.
pub fn routes(folder: PathBuf, default_rules: Rules) -> Router {
    let folder = RoomFolder::new(folder);
    // A folder that cannot be used is reported to whoever wants a room. The other routes do without it.
    let _ = folder.delete_drafts();
    let rooms = Rooms {
        folder,
        presence: Presence::default(),
        default_rules,
        changes: broadcast::Sender::new(BACKLOG),
    };
    Router::new()
        .route("/api/rooms", post(open))
        .route("/api/rooms/{room}", get(look))
        .route("/api/rooms/{room}/join", post(join))
        .route("/api/rooms/{room}/move", post(play))
        .route("/api/rooms/{room}/resign", post(resign))
        .route("/api/rooms/{room}/rematch", post(rematch))
        .with_state(Arc::new(rooms))
}

/// A room as one of its players, or a watcher, may see it.
#[derive(Serialize)]
struct RoomJson {
    room: Secret,
    version: u64,
    you: Option<Colour>,
    /// Only in the reply that gives the seat.
    #[serde(skip_serializing_if = "Option::is_none")]
    token: Option<Secret>,
    invitation: Option<Secret>,
    is_full: bool,
    /// Only for a player who looks at the room.
    #[serde(skip_serializing_if = "Option::is_none")]
    friend_is_here: Option<bool>,
    game: GameJson,
    resigned: Option<Colour>,
    rematch_asked_by: Option<Colour>,
    previous: Option<Vec<String>>,
    previous_resigned: Option<Colour>,
    rematches: u32,
}

impl RoomJson {
    fn new(room: &Room, seat: Option<Seat>) -> Result<RoomJson, Refusal> {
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

    fn with_token(room: &Room, seat: Seat) -> Result<RoomJson, Refusal> {
        Ok(RoomJson { token: room.token_of(seat).cloned(), ..RoomJson::new(room, Some(seat))? })
    }
}

/// What every route of one room takes: the path names the room, and the headers hold the token.
type RoomRequest = (State<Arc<Rooms>>, Path<String>, HeaderMap, Uri);
type RoomReply = Result<Json<RoomJson>, Refusal>;

async fn open(State(rooms): State<Arc<Rooms>>, uri: Uri) -> RoomReply {
    let parameters = Parameters::read(&uri, &["side"])?;
    let rules = parameters.rules(rooms.default_rules)?;
    let side = parameters.parsed_by("side", "white or black", colour_named)?;
    let reply = in_background(move || {
        let room = Room::open(rules, side.unwrap_or(Colour::White))?;
        rooms.folder.add(&room)?;
        RoomJson::with_token(&room, Seat::Host)
    });
    reply.await.map(Json)
}

async fn look((State(rooms), Path(name), headers, uri): RoomRequest) -> RoomReply {
    let seen: Option<u64> = Parameters::read_without_rules(&uri, &["after"])?.parsed("after", "a version")?;
    let name = room_named(&name)?;
    // Subscribing before reading leaves no moment at which a change could be missed.
    let changes = rooms.changes.subscribe();
    let room = rooms.read(&name, token_in(&headers)).await?;
    if seen != Some(room.version) {
        return Ok(Json(room));
    }
    // With or without a change, the reply is the room as it is then.
    let _ = tokio::time::timeout(LONGEST_WAIT, next_change(changes, &name)).await;
    rooms.read(&name, token_in(&headers)).await.map(Json)
}

/// Ends when the room has changed, or may have.
async fn next_change(mut changes: broadcast::Receiver<Secret>, name: &Secret) {
    while changes.recv().await.is_ok_and(|changed| changed != *name) {}
}

async fn join((State(rooms), Path(name), headers, uri): RoomRequest) -> RoomReply {
    let parameters = Parameters::read_without_rules(&uri, &["invitation"])?;
    let invitation = Secret::read(parameters.needed("invitation", "SECRET")?);
    let token = token_in(&headers);
    let joining = rooms.change(&name, move |room| {
        let seat = room.join(invitation.as_ref(), token)?;
        RoomJson::with_token(room, seat)
    });
    joining.await
}

async fn play((State(rooms), Path(name), headers, uri): RoomRequest) -> RoomReply {
    let parameters = Parameters::read_without_rules(&uri, &["move", "version"])?;
    let played = parameters.played()?;
    let seen: Option<u64> = parameters.parsed("version", "a version")?;
    rooms.act(&name, &headers, move |room, seat| play_if_current(room, seat, played, seen)).await
}

/// A move that was chosen on an older board, or is sent twice, must not be played on this one.
fn play_if_current(room: &mut Room, seat: Seat, played: Move, seen: Option<u64>) -> Result<(), Refusal> {
    if seen.is_some_and(|seen| seen != room.version) {
        return Err(RoomProblem::RoomMovedOn.into());
    }
    room.play(seat, played)
}

async fn resign((State(rooms), Path(name), headers, uri): RoomRequest) -> RoomReply {
    Parameters::read_without_rules(&uri, &[])?;
    rooms.act(&name, &headers, Room::resign).await
}

async fn rematch((State(rooms), Path(name), headers, uri): RoomRequest) -> RoomReply {
    Parameters::read_without_rules(&uri, &[])?;
    rooms.act(&name, &headers, Room::ask_for_rematch).await
}

impl Rooms {
    /// A token that holds no seat watches, as does none.
    async fn read(self: &Arc<Self>, name: &Secret, token: Option<Secret>) -> Result<RoomJson, Refusal> {
        let rooms = self.clone();
        let name = name.clone();
        let reply = in_background(move || {
            let room = rooms.folder.read(&name)?;
            let seat = room.seat_of(token.as_ref());
            let friend_is_here = seat.map(|seat| rooms.presence.meets(&name, seat));
            Ok(RoomJson { friend_is_here, ..RoomJson::new(&room, seat)? })
        });
        reply.await
    }

    /// Changes a room on behalf of one of its players.
    async fn act(
        self: &Arc<Self>,
        name: &str,
        headers: &HeaderMap,
        action: impl FnOnce(&mut Room, Seat) -> Result<(), Refusal> + Send + 'static,
    ) -> RoomReply {
        let token = token_in(headers);
        let acting = self.change(name, move |room| {
            let seat = room.seat_of(token.as_ref()).ok_or(RoomProblem::NoSeat)?;
            action(room, seat)?;
            RoomJson::new(room, Some(seat))
        });
        acting.await
    }

    /// Nobody hears of a change before it is on the disk.
    async fn change(
        self: &Arc<Self>,
        name: &str,
        change: impl FnOnce(&mut Room) -> Result<RoomJson, Refusal> + Send + 'static,
    ) -> RoomReply {
        let rooms = self.clone();
        let name = room_named(name)?;
        let reply = in_background(move || {
            let reply = rooms.folder.change(&name, change)?;
            // This fails only if nobody is waiting.
            let _ = rooms.changes.send(name);
            Ok(reply)
        });
        reply.await.map(Json)
    }
}

fn room_named(name: &str) -> Result<Secret, RoomProblem> {
    Secret::read(name).ok_or_else(RoomFolder::no_such_room)
}

fn token_in(headers: &HeaderMap) -> Option<Secret> {
    Secret::read(headers.get(header::AUTHORIZATION)?.to_str().ok()?.strip_prefix("Bearer ")?)
}
