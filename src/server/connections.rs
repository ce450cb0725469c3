//! Accepts connections, and closes those whose client has stopped sending or reading.

use std::io::{self, IoSlice};
use std::net::TcpListener;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::Router;
use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio::time::Sleep;

/// Further connections wait to be accepted, which bounds the memory that requests can take.
const MAX_CONNECTIONS: usize = 512;

/// The most bytes of a request's line and headers.
const MAX_HEAD: usize = 64 << 10;

/// How long a connection may idle, or take over a request's headers or its body.
pub const READ_PATIENCE: Duration = Duration::from_secs(30);

/// How long a client may take none of its reply.
pub const WRITE_PATIENCE: Duration = Duration::from_secs(15);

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
        let stream = TokioIo::new(TimedWrites::new(stream, WRITE_PATIENCE));
        let connection = http.serve_connection(stream, TowerToHyperService::new(routes.clone()));
        tokio::spawn(async move {
            // A failed connection concerns only its client. Its request and its reply are dropped.
            let _ = connection.await;
            drop(place);
        });
    }
    Ok(())
}

/// A stream on which a write fails once it has been blocked for too long.
struct TimedWrites {
    stream: TcpStream,
    patience: Duration,
    /// Runs while a write is blocked.
    timer: Option<Pin<Box<Sleep>>>,
}

impl TimedWrites {
    fn new(stream: TcpStream, patience: Duration) -> TimedWrites {
        TimedWrites { stream, patience, timer: None }
    }
}

impl AsyncRead for TimedWrites {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for TimedWrites {
    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffers: &[IoSlice<'_>],
    ) -> Poll<io::Result<usize>> {
        let written = Pin::new(&mut self.stream).poll_write_vectored(context, buffers);
        if written.is_ready() {
            self.timer = None;
            return written;
        }
        let patience = self.patience;
        let timer = self.timer.get_or_insert_with(|| Box::pin(tokio::time::sleep(patience)));
        ready!(timer.as_mut().poll(context));
        // Closing then resets the connection, so that the system does not keep the unsent bytes.
        self.stream.set_zero_linger()?;
        Poll::Ready(Err(io::ErrorKind::TimedOut.into()))
    }

    fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    /// Otherwise hyper copies each reply, and the copy is outside the count of replies in flight.
    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use std::future::poll_fn;
    use std::io::Read;
    use std::time::Instant;

    use super::*;
    use crate::server::work::tests::block_on;

    #[test]
    fn writes_go_on_while_the_client_reads_and_fail_when_it_stops() {
        const PATIENCE: Duration = Duration::from_secs(1);
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut client = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
        let (accepted, _) = listener.accept().unwrap();
        accepted.set_nonblocking(true).unwrap();

        let started = Instant::now();
        let reader = std::thread::spawn(move || {
            while started.elapsed() < 2 * PATIENCE {
                client.read_exact(&mut vec![0; 1 << 20]).unwrap();
                std::thread::sleep(Duration::from_millis(10));
            }
            client
        });
        let failure = block_on(async {
            let mut stream = TimedWrites::new(TcpStream::from_std(accepted).unwrap(), PATIENCE);
            loop {
                let written = poll_fn(|context| Pin::new(&mut stream).poll_write(context, &[0; 4096])).await;
                if let Err(failure) = written {
                    break failure;
                }
            }
        });
        assert_eq!(failure.kind(), io::ErrorKind::TimedOut);
        assert!(started.elapsed() > 2 * PATIENCE);
        reader.join().unwrap();
    }
}
