//! Routes that take a file of games, whose work can last long and whose replies can be large.
//!
//! Files are sorted by size into lanes. A lane works on one file at a time, on threads of its own,
//! and has its own room for replies that are on their way. So a file only ever waits for files of
//! about its own size, and the memory of all the lanes has a bound.

use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::State;
use axum::http::{Uri, header};
use axum::routing::{MethodRouter, post};
use serde::Serialize;
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};
use tokio::time::Instant;

use super::connections::WRITE_PATIENCE;
use super::parameters::Parameters;
use super::uploads::Uploads;
use super::work::Pool;
use super::{Refusal, ServerProblem};
use crate::Rules;
use crate::notation::{self, Record, RuleChoice};
use crate::present::review::read_games;
use crate::present::to_json;
use crate::probe::Tablebases;
use crate::stop::Stop;

/// The most bytes in a file of each lane.
const LANE_BYTES: [usize; 6] = [4 << 10, 16 << 10, 64 << 10, 256 << 10, 1 << 20, MOST_BYTES];

/// Enough for a thousand games with a clock time at every move.
const MOST_BYTES: usize = 4 << 20;

/// The most plies in a file. Each takes a hundred times more memory when reviewed than as text.
const MOST_PLIES: usize = 200_000;

/// The room for one lane's replies in flight. A larger reply takes all of it.
const REPLY_BYTES: usize = 16 << 20;

/// A request with a file of games.
pub struct FileRequest<'a> {
    pub tablebases: &'a Tablebases,
    rules: Rules,
    pub parameters: &'a Parameters,
    file: &'a [u8],
    /// Raised when the client has gone.
    pub gone: &'a Stop,
}

impl FileRequest<'_> {
    /// The file's games, unless they have more plies than a reply has room for.
    pub fn games(&self) -> Result<Vec<Result<Record, notation::TextProblem>>, Refusal> {
        let games = read_games(self.file, &RuleChoice::by_tag(self.rules), self.parameters.notation()?)?;
        let plies = games.iter().flatten().map(|record| record.game.moves().len()).sum();
        if plies > MOST_PLIES {
            return Err(ServerProblem::TooManyPlies { plies, most_plies: MOST_PLIES }.into());
        }
        Ok(games)
    }
}

/// A POST route that takes a file, the named parameters and the rules, and answers in JSON.
pub fn route<T: Serialize + 'static>(
    names: &'static [&'static str],
    answer: fn(FileRequest<'_>) -> Result<T, Refusal>,
) -> MethodRouter<Arc<Tablebases>> {
    let uploads = Arc::new(Uploads::of_at_most(MOST_BYTES));
    let lanes = Arc::new(Lanes::new());
    post(async move |State(tablebases): State<Arc<Tablebases>>, uri: Uri, body: Body| {
        let upload = uploads.read(body).await?;
        let parameters = Parameters::read(&uri, names)?;
        let rules = parameters.rules(tablebases.main().rules())?;
        let lane = lanes.for_file(upload.as_ref());
        let json = lane.run(move |gone| {
            let file = upload.as_ref();
            let reply =
                answer(FileRequest { tablebases: &tablebases, rules, parameters: &parameters, file, gone })?;
            Ok(to_json(&reply).into_bytes())
        });
        Ok::<_, Refusal>(([(header::CONTENT_TYPE, "application/json")], json.await?))
    })
}

struct Lanes([Lane; LANE_BYTES.len()]);

impl Lanes {
    fn new() -> Lanes {
        Lanes(LANE_BYTES.map(|_| Lane { turn: Arc::default(), room: Arc::new(Semaphore::new(REPLY_BYTES)) }))
    }

    fn for_file(&self, file: &[u8]) -> &Lane {
        &self.0[LANE_BYTES.partition_point(|&most_bytes| most_bytes < file.len())]
    }
}

struct Lane {
    /// Held from the start of the work until its reply has room.
    turn: Arc<Mutex<()>>,
    /// A permit for each free byte.
    room: Arc<Semaphore>,
}

impl Lane {
    /// Waits for the turn, makes a reply, and finds room for it.
    async fn run(
        &self,
        make_reply: impl FnOnce(&Stop) -> Result<Vec<u8>, Refusal> + Send + 'static,
    ) -> Result<Bytes, Refusal> {
        // Counted from the arrival, so that a queue of clients that do not read is refused together.
        let room_deadline = Instant::now() + WRITE_PATIENCE;
        let turn = self.turn.clone().lock_owned().await;
        // The turn goes with the work, so that abandoned work has stopped before the next starts.
        let (bytes, _turn) = Pool::start()?.run(move |gone| Ok((make_reply(gone)?, turn))).await?;

        let room = self.room.clone().acquire_many_owned(bytes.len().min(REPLY_BYTES) as u32);
        match tokio::time::timeout_at(room_deadline, room).await {
            Ok(Ok(room)) => Ok(Bytes::from_owner(ReplyInFlight { bytes, _room: room })),
            _ => Err(ServerProblem::Busy.into()),
        }
    }
}

/// A reply that keeps its room until it has been sent, or its connection is closed.
struct ReplyInFlight {
    bytes: Vec<u8>,
    _room: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for ReplyInFlight {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use futures_util::future::{Either, select};
    use tokio::time::timeout;

    use super::*;
    use crate::server::work::tests::block_on;

    #[test]
    fn a_small_file_does_not_wait_for_a_large_one_and_an_abandoned_one_frees_its_lane() {
        let lanes = Lanes::new();
        let large = lanes.for_file(&vec![0; MOST_BYTES]);
        let endless = large.run(|gone| {
            while !gone.is_requested() {
                std::thread::sleep(Duration::from_millis(1));
            }
            Ok(Vec::new())
        });
        let small = lanes.for_file(b"d6").run(|_| Ok(b"small".to_vec()));
        block_on(async {
            let Either::Right((reply, endless)) = select(Box::pin(endless), Box::pin(small)).await else {
                panic!("the endless work has ended");
            };
            assert_eq!(reply.unwrap(), "small");
            drop(endless);
            assert_eq!(large.run(|_| Ok(b"next".to_vec())).await.unwrap(), "next");
        });
    }

    #[test]
    fn a_reply_waits_until_those_in_flight_leave_room() {
        let lanes = Lanes::new();
        let lane = lanes.for_file(b"d6");
        block_on(async {
            let unread = lane.run(|_| Ok(vec![0; REPLY_BYTES + 1])).await.unwrap();
            let mut next = Box::pin(lane.run(|_| Ok(b"next".to_vec())));
            assert!(timeout(Duration::from_millis(200), &mut next).await.is_err());
            drop(unread);
            assert_eq!(next.await.unwrap(), "next");
        });
    }
}
