//! Accepts connections, and closes those whose client has stopped sending or reading.

use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::sync::Semaphore;
use tokio_io_timeout::TimeoutWriter;

/// Further connections wait to be accepted, which bounds the memory that requests can take.
const MAX_CONNECTIONS: usize = 512;

/// The most bytes of a request's line and headers.
const MAX_HEAD: usize = 64 << 10;

/// How long a connection may idle, or take over a request's headers or its body.
pub const READ_PATIENCE: Duration = Duration::from_secs(30);

/// How long a client may take none of its reply.
const WRITE_PATIENCE: Duration = Duration::from_secs(15);

/// As `axum::serve`, which has no limit on connections or on the time that they take.
pub async fn accept(listener: TcpListener, routes: Router) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let mut listener = tokio::net::TcpListener::from_std(listener)?;
    let places = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(READ_PATIENCE).max_buf_size(MAX_HEAD);
    while let Ok(place) = places.clone().acquire_owned().await {
        let (stream, _) = Listener::accept(&mut listener).await;
        // A reply in several parts would otherwise wait for the client to acknowledge each. If this
        // fails, the connection is only slower.
        let _ = stream.set_nodelay(true);
        let mut stream = TimeoutWriter::new(stream);
        stream.set_timeout(Some(WRITE_PATIENCE));
        let stream = TokioIo::new(Box::pin(stream));
        let connection = http.serve_connection(stream, TowerToHyperService::new(routes.clone()));
        tokio::spawn(async move {
            // A failed connection concerns only its client. Its request and its reply are dropped.
            let _ = connection.await;
            drop(place);
        });
    }
    Ok(())
}
