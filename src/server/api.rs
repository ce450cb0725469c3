//! The routes under `/api`.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, Uri};
use axum::routing::{MethodRouter, get, post};
use axum::{Json, Router};
use serde::Serialize;
use tokio::sync::Mutex;

use super::parameters::Parameters;
use super::{PATIENCE, Refusal, Shelf, game, review, rules};
use crate::analysis::Bot;
use crate::reply::{self, QueryJson, Question};
use crate::{Error, Result, Rules};

/// The most bytes of game records in one request.
const MAX_BODY: usize = 128 << 10;

pub fn routes(shelf: Shelf) -> Router {
    Router::new()
        .route("/api/query", answering(&["position", "moves"], query))
        .route("/api/game", answering(&["position", "moves"], game))
        .route("/api/bot", answering(&["position", "moves", "level", "seed"], bot))
        .route("/api/rules", answering(&[], |shelf, rules, _| rules::catalogue(shelf, rules)))
        .route("/api/analyse", analysing())
        .with_state(Arc::new(shelf))
}

fn query(shelf: &Shelf, rules: Rules, asked: &Parameters) -> Result<QueryJson> {
    reply::query(&*shelf.tablebase(rules)?, asked.position()?, asked.moves())
}

fn game(_: &Shelf, rules: Rules, asked: &Parameters) -> Result<game::GameJson> {
    game::describe(&Question::read(asked.position()?, asked.moves(), rules)?, rules)
}

#[derive(Serialize)]
struct BotJson {
    r#move: Option<String>,
}

fn bot(shelf: &Shelf, rules: Rules, asked: &Parameters) -> Result<BotJson> {
    let level = asked.parsed("level", &format!("from 1 to {}", Bot::LEVELS))?.unwrap_or(Bot::LEVELS);
    let seed = asked.parsed("seed", "a whole number below 2^64")?.unwrap_or_else(|| fastrand::u64(..));
    let Question::Turn(game) = Question::read(asked.position()?, asked.moves(), rules)? else {
        return Err(Error::Invalid("the bot plays whole turns, but this position owes a removal".to_owned()));
    };
    // Each request has a new bot, which would otherwise throw the same dice at every ply.
    let mut dice = fastrand::Rng::with_seed(seed);
    let seed = std::iter::repeat_with(|| dice.u64(..)).nth(game.moves().len()).unwrap_or(seed);
    let played = Bot::new(level, seed)?.choose(&*shelf.tablebase(rules)?, &game)?;
    Ok(BotJson { r#move: played.map(|played| played.to_string()) })
}

/// A GET route that takes the named parameters and the rules.
fn answering<T: Serialize + Send + 'static>(
    names: &'static [&'static str],
    answer: fn(&Shelf, Rules, &Parameters) -> Result<T>,
) -> MethodRouter<Arc<Shelf>> {
    get(async move |State(shelf): State<Arc<Shelf>>, uri: Uri| {
        let asked = Parameters::read(&uri, names)?;
        let rules = asked.rules(shelf.rules())?;
        in_background(move || answer(&shelf, rules, &asked)).await
    })
}

/// Reviews take turns: each may use every core for seconds, and queries must still find a thread.
fn analysing() -> MethodRouter<Arc<Shelf>> {
    let turns = Arc::new(Mutex::new(()));
    post(async move |State(shelf): State<Arc<Shelf>>, uri: Uri, body: Body| {
        let rules = Parameters::read(&uri, &[])?.rules(shelf.rules())?;
        let records = tokio::time::timeout(PATIENCE, axum::body::to_bytes(body, MAX_BODY))
            .await
            .map_err(|_| {
                Refusal::new(StatusCode::REQUEST_TIMEOUT, "the request's body was too long in coming")
            })?
            .map_err(|_| {
                let reason = format!("a request's body must arrive whole, and has at most {MAX_BODY} bytes");
                Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, reason)
            })?;
        let turn = turns.lock_owned().await;
        in_background(move || {
            let _turn = turn;
            review::review(&*shelf.tablebase(rules)?, &records)
        })
        .await
    })
}

/// Look-ups compute and wait for the disk, so they stay off the threads that serve connections.
async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<Json<T>, Refusal> {
    match tokio::task::spawn_blocking(work).await {
        Ok(answer) => Ok(Json(answer?)),
        Err(failure) => Err(Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, failure.to_string())),
    }
}
