//! The web page and the HTTP API. The server keeps no games and never solves.

mod api;
mod files;
mod game;
mod guard;
mod parameters;
mod refusal;
mod review;
mod rules;
mod shelf;

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::http::StatusCode;
use axum::serve::Listener;
use axum::{Router, middleware};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::sync::Semaphore;

use refusal::Refusal;
pub use shelf::Shelf;

/// Further connections wait to be accepted, which bounds the memory that requests can take.
const MAX_CONNECTIONS: usize = 512;

/// How long a connection may idle, or take over a request's headers or its body.
const PATIENCE: Duration = Duration::from_secs(30);

/// Serves until the process ends.
pub fn run(listener: TcpListener, shelf: Shelf) -> io::Result<()> {
    let on_loopback = listener.local_addr()?.ip().to_canonical().is_loopback();
    let routes = files::routes()
        .merge(api::routes(shelf))
        .fallback(async || Refusal::new(StatusCode::NOT_FOUND, "there is no such page or route"))
        .method_not_allowed_fallback(async || {
            Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "this route takes another method")
        })
        .layer(middleware::from_fn_with_state(on_loopback, guard::check));
    listener.set_nonblocking(true)?;
    // Look-ups run on the blocking threads, which may wait for the disk: hence two a core.
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(rayon::current_num_threads().div_ceil(4))
        .max_blocking_threads(2 * rayon::current_num_threads())
        .enable_all()
        .build()?;
    runtime.block_on(accept(listener, routes))
}

/// As `axum::serve`, which has no limit on connections or on the time that they idle.
async fn accept(listener: TcpListener, routes: Router) -> io::Result<()> {
    let mut listener = tokio::net::TcpListener::from_std(listener)?;
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(guard::MAX_HEAD);
    while let Ok(place) = places.clone().acquire_owned().await {
        let (stream, _) = Listener::accept(&mut listener).await;
        let connection =
            http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes.clone()));
        tokio::spawn(async move {
            // A failed connection concerns only its client.
            let _ = connection.await;
            drop(place);
        });
    }
    Ok(())
}
