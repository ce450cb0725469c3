//! The web page and the HTTP API. The server only reads tables, and never solves.
//!
//! A request comes in through `connections`, has to pass `guard`, and reaches a route of `api` or a
//! file of the page. Whatever computes is handed to `work`, so that connections are always served.

mod api;
mod batch;
mod bot;
mod codes;
mod connections;
mod files;
mod game;
mod game_files;
mod guard;
mod origins;
pub mod parameters;
mod puzzles;
mod query;
mod refusal;
mod review;
pub mod rooms;
mod rules;
mod work;

use std::io;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::Arc;

use axum::{Router, middleware};
use tower_http::CompressionLevel;
use tower_http::compression::CompressionLayer;

use guard::Guard;
pub use origins::WebOrigin;
use refusal::{Refusal, ServerProblem};

use crate::probe::Tablebases;

/// Serves until the process ends. Games between friends are kept in the folder `rooms`. Pages of the
/// `allowed` origins may call the API.
pub fn run(
    listener: TcpListener,
    tablebases: Tablebases,
    rooms: PathBuf,
    allowed: &[WebOrigin],
) -> io::Result<()> {
    let on_loopback = listener.local_addr()?.ip().to_canonical().is_loopback();
    let guard = Guard { on_loopback, allowed: allowed.into() };
    // Look-ups run on the blocking threads, which may wait for the disk: hence two a core.
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(rayon::current_num_threads().div_ceil(4))
        .max_blocking_threads(2 * rayon::current_num_threads())
        .enable_all()
        .build()?;
    runtime.block_on(async {
        let guarded =
            routes(Arc::new(tablebases), rooms)?.layer(middleware::from_fn_with_state(guard, guard::check));
        // Compressing runs on the threads that serve connections, so it has to be quick.
        let compressed = guarded.layer(CompressionLayer::new().quality(CompressionLevel::Fastest));
        connections::accept(listener, origins::share_with(allowed, compressed)).await
    })
}

fn routes(tablebases: Arc<Tablebases>, rooms: PathBuf) -> io::Result<Router> {
    Ok(files::routes()
        .merge(rooms::routes(rooms, tablebases.main().rules()))
        .merge(api::routes(tablebases)?)
        .fallback(async || Refusal::from(ServerProblem::NoSuchRoute))
        .method_not_allowed_fallback(async || Refusal::from(ServerProblem::WrongMethod)))
}
