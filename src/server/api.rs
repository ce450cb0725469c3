//! The routes under `/api`. `docs/openapi.yaml` describes them.

use std::io;
use std::sync::Arc;

use axum::extract::State;
use axum::http::Uri;
use axum::routing::{MethodRouter, get};
use axum::{Json, Router};
use serde::Serialize;

use super::parameters::Parameters;
use super::work::{Desks, in_background};
use super::{Refusal, batch, bot, codes, game, game_files, puzzles, query, review, rules};
use crate::Rules;
use crate::probe::Tablebases;

pub fn routes(tablebases: Arc<Tablebases>) -> io::Result<Router> {
    // A batch is a query, and so must not wait for the desks of reviews.
    let batch_desks = Desks::new()?;
    let review_desks = Desks::new()?;
    let routes = Router::new()
        .route("/api/query", answering(&["position", "moves", "notation", "value_only"], query::answer))
        .route("/api/query", batch::route(batch_desks))
        .route("/api/game", answering(game::PARAMETERS, game::answer))
        .route("/api/bot", answering(&["position", "moves", "notation", "level", "seed"], bot::answer))
        .route("/api/rules", answering(&[], |tablebases, asked, _| Ok(rules::catalogue(tablebases, asked)?)))
        .route(
            "/api/analyse",
            game_files::route(review_desks.clone(), &["notation", "judge_by"], review::review),
        )
        .route("/api/puzzles", puzzles::route(review_desks))
        .route("/api/codes", answering(&[], |_, _, _| Ok(codes::all())))
        .route("/api/try", answering(&["position", "moves", "notation", "move"], puzzles::judge));
    Ok(routes.with_state(tablebases))
}

/// A GET route that takes the named parameters and the rules, and answers in JSON.
fn answering<T: Serialize + Send + 'static>(
    names: &'static [&'static str],
    answer: fn(&Tablebases, Rules, &Parameters) -> Result<T, Refusal>,
) -> MethodRouter<Arc<Tablebases>> {
    get(async move |State(tablebases): State<Arc<Tablebases>>, uri: Uri| {
        let parameters = Parameters::read(&uri, names)?;
        let rules = parameters.rules(tablebases.main().rules())?;
        in_background(move || answer(&tablebases, rules, &parameters)).await.map(Json)
    })
}
