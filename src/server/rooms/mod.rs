//! Games between friends on two screens: the routes under `/api/rooms`.
//!
//! `room` has the rules of a room, and `folder` keeps rooms on the disk. The server holds none in
//! memory, so a restart loses nothing. Nothing here opens a table, so no reply has a value in it.

mod folder;
mod presence;
mod problem;
mod reply;
mod room;
mod secret;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::{FromRequestParts, Path, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, Uri, header};
use axum::routing::{get, post};
use axum::{Json, Router};
use tokio::sync::broadcast;

use super::Refusal;
use super::parameters::{ParameterProblem, Parameters};
use super::work::in_background;
use crate::{Colour, Rules};
use folder::RoomFolder;
use presence::Presence;
pub use problem::RoomProblem;
use reply::RoomJson;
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

type RoomReply = Result<Json<RoomJson>, Refusal>;

async fn open(State(rooms): State<Arc<Rooms>>, uri: Uri) -> RoomReply {
    let parameters = Parameters::read(&uri, &["side"])?;
    let rules = parameters.rules(rooms.default_rules)?;
    let side = parameters.colour("side")?.unwrap_or(Colour::White);
    let reply = in_background(move || {
        let room = Room::open(rules, side)?;
        rooms.folder.add(&room)?;
        RoomJson::with_token(&room, Seat::Host)
    });
    reply.await.map(Json)
}

async fn look(request: RoomRequest) -> RoomReply {
    let seen: Option<u64> = request.parameters(&["after"])?.parsed("after", "a version")?;
    // Subscribing before reading leaves no moment at which a change could be missed.
    let changes = request.rooms.changes.subscribe();
    let room = request.clone().read().await?;
    if seen != Some(room.version) {
        return Ok(room);
    }
    // With or without a change, the reply is the room as it is then.
    let _ = tokio::time::timeout(LONGEST_WAIT, next_change(changes, &request.name)).await;
    request.read().await
}

/// Ends when the room has changed, or may have.
async fn next_change(mut changes: broadcast::Receiver<Secret>, name: &Secret) {
    while changes.recv().await.is_ok_and(|changed| changed != *name) {}
}

async fn join(request: RoomRequest) -> RoomReply {
    let invitation = Secret::read(request.parameters(&["invitation"])?.needed("invitation", "SECRET")?);
    let joining = request.change(move |room, token| {
        let seat = room.join(invitation.as_ref(), token)?;
        RoomJson::with_token(room, seat)
    });
    joining.await
}

async fn play(request: RoomRequest) -> RoomReply {
    let parameters = request.parameters(&["move", "version"])?;
    let played = parameters.played()?;
    let seen: Option<u64> = parameters.parsed("version", "a version")?;
    let playing = request.act(move |room, seat| {
        // A move that was chosen on an older board, or is sent twice, must not be played on this one.
        if seen.is_some_and(|seen| seen != room.version) {
            return Err(RoomProblem::RoomMovedOn.into());
        }
        room.play(seat, played)
    });
    playing.await
}

async fn resign(request: RoomRequest) -> RoomReply {
    request.parameters(&[])?;
    request.act(Room::resign).await
}

async fn rematch(request: RoomRequest) -> RoomReply {
    request.parameters(&[])?;
    request.act(Room::ask_for_rematch).await
}

/// What every route of one room takes: the path names the room, and the headers hold the token.
#[derive(Clone)]
struct RoomRequest {
    rooms: Arc<Rooms>,
    name: Secret,
    token: Option<Secret>,
    uri: Uri,
}

impl FromRequestParts<Arc<Rooms>> for RoomRequest {
    type Rejection = Refusal;

    async fn from_request_parts(parts: &mut Parts, rooms: &Arc<Rooms>) -> Result<RoomRequest, Refusal> {
        let path = Path::<String>::from_request_parts(parts, rooms).await.ok();
        let name = path.and_then(|Path(name)| Secret::read(&name)).ok_or_else(RoomFolder::no_such_room)?;
        Ok(RoomRequest {
            rooms: rooms.clone(),
            name,
            token: token_in(&parts.headers),
            uri: parts.uri.clone(),
        })
    }
}

impl RoomRequest {
    fn parameters(&self, names: &[&str]) -> Result<Parameters, ParameterProblem> {
        Parameters::read_without_rules(&self.uri, names)
    }

    /// A token that holds no seat watches, as does none.
    async fn read(self) -> RoomReply {
        let reply = in_background(move || {
            let room = self.rooms.folder.read(&self.name)?;
            let seat = room.seat_of(self.token.as_ref());
            let mut reply = RoomJson::new(&room, seat)?;
            reply.friend_is_here = seat.map(|seat| self.rooms.presence.meets(&self.name, seat));
            Ok(reply)
        });
        reply.await.map(Json)
    }

    /// Changes the room on behalf of one of its players.
    async fn act(
        self,
        action: impl FnOnce(&mut Room, Seat) -> Result<(), Refusal> + Send + 'static,
    ) -> RoomReply {
        let acting = self.change(move |room, token| {
            let seat = room.seat_of(token.as_ref()).ok_or(RoomProblem::NoSeat)?;
            action(room, seat)?;
            RoomJson::new(room, Some(seat))
        });
        acting.await
    }

    /// `change` is given the room and the token. Nobody hears of its work before that is on the disk.
    async fn change(
        self,
        change: impl FnOnce(&mut Room, Option<Secret>) -> Result<RoomJson, Refusal> + Send + 'static,
    ) -> RoomReply {
        let RoomRequest { rooms, name, token, .. } = self;
        let reply = in_background(move || {
            let reply = rooms.folder.change(&name, |room| change(room, token))?;
            // This fails only if nobody is waiting.
            let _ = rooms.changes.send(name);
            Ok(reply)
        });
        reply.await.map(Json)
    }
}

fn token_in(headers: &HeaderMap) -> Option<Secret> {
    Secret::read(headers.get(header::AUTHORIZATION)?.to_str().ok()?.strip_prefix("Bearer ")?)
}
