//! Computing and waiting for the disk, which stay off the threads that serve connections.
//!
//! Short work runs [`in_background`]. Long work waits for a [`Desk`], and keeps it from before its
//! body is read until its reply has been sent. So the few desks bound the memory that requests take.

use std::io;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Request};
use axum::http::StatusCode;
use futures_util::future::select_all;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::{Mutex, OwnedMutexGuard, oneshot};

use super::connections::READ_PATIENCE;
use super::{Refusal, ServerProblem};
use crate::stop::Stop;

const DESKS: usize = 4;

/// Runs work that takes milliseconds. It is skipped if its client goes while it waits for a thread.
pub async fn in_background<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    let (sender, receiver) = oneshot::channel();
    tokio::task::spawn_blocking(move || {
        if !sender.is_closed() {
            // The client may have gone since.
            let _ = sender.send(work());
        }
    });
    receiver.await.map_err(|_| ServerProblem::Panicked)?
}

/// The desks for one kind of long work. Each has a thread for every core, so work at one shares the
/// cores with all other work, and never waits for it.
#[derive(Clone)]
pub struct Desks(Vec<Arc<Mutex<ThreadPool>>>);

impl Desks {
    pub fn new() -> io::Result<Desks> {
        let desk = |_| {
            let threads = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
            Ok(Arc::new(Mutex::new(threads.map_err(io::Error::other)?)))
        };
        (0..DESKS).map(desk).collect::<io::Result<_>>().map(Desks)
    }

    /// Waits for the first desk to come free. Requests get theirs in the order of their arrival.
    pub async fn admit(&self) -> Desk {
        let (threads, ..) = select_all(self.0.iter().map(|desk| Box::pin(desk.clone().lock_owned()))).await;
        Desk(Arc::new(threads))
    }

    /// As [`admit`](Self::admit), and then reads the request's body.
    pub async fn admit_with_body(
        &self,
        mut request: Request,
        most_bytes: usize,
    ) -> Result<(Desk, Bytes), Refusal> {
        let desk = self.admit().await;
        DefaultBodyLimit::max(most_bytes).apply(&mut request);
        let problem = match tokio::time::timeout(READ_PATIENCE, Bytes::from_request(request, &())).await {
            Ok(Ok(body)) => return Ok((desk, body)),
            Ok(Err(cause)) if cause.status() == StatusCode::PAYLOAD_TOO_LARGE => {
                ServerProblem::BodyTooLarge { most_bytes }
            }
            Ok(Err(_)) => ServerProblem::BodyCutShort,
            Err(_) => ServerProblem::BodyTooSlow,
        };
        Err(problem.into())
    }
}

/// A request's turn. It ends when the last clone is dropped.
#[derive(Clone)]
pub struct Desk(Arc<OwnedMutexGuard<ThreadPool>>);

impl Desk {
    /// Runs work, whose parallel parts then use this desk's threads too. It is asked to stop when the
    /// client has gone, which is when hyper drops this future.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Stop) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let gone = Stop::default();
        let _stops_the_work = StopOnDrop(gone.clone());
        let desk = self.clone();
        let (sender, receiver) = oneshot::channel();
        self.0.spawn(move || {
            // Abandoned work keeps its desk until it has stopped.
            let _desk = desk;
            // Rayon would end the process. Nothing that the work has changed is used afterwards.
            if let Ok(outcome) = panic::catch_unwind(AssertUnwindSafe(|| work(&gone))) {
                // The client may have gone.
                let _ = sender.send(outcome);
            }
        });
        receiver.await.map_err(|_| ServerProblem::Panicked)?
    }

    /// A reply that keeps the desk until it has been sent, or its connection is closed.
    pub fn until_sent(self, text: String) -> Bytes {
        Bytes::from_owner(ReplyInFlight { text, _desk: self })
    }
}

struct ReplyInFlight {
    text: String,
    _desk: Desk,
}

impl AsRef<[u8]> for ReplyInFlight {
    fn as_ref(&self) -> &[u8] {
        self.text.as_bytes()
    }
}

struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.request();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use futures_util::FutureExt;

    use super::*;

    fn block_on<T>(future: impl Future<Output = T>) -> T {
        tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(future)
    }

    fn take_every_desk(desks: &Desks) -> Vec<Desk> {
        (0..DESKS).map(|_| desks.admit().now_or_never().unwrap()).collect()
    }

    #[test]
    fn a_desk_is_taken_until_its_reply_is_sent() {
        let desks = Desks::new().unwrap();
        let mut taken = take_every_desk(&desks);
        let reply = taken.remove(1).until_sent("unread".to_owned());
        assert!(desks.admit().now_or_never().is_none());
        drop(reply);
        assert!(desks.admit().now_or_never().is_some());
    }

    #[test]
    fn abandoned_work_is_told_to_stop_and_keeps_its_desk_until_it_has() {
        let desks = Desks::new().unwrap();
        let mut taken = take_every_desk(&desks);
        let (resume, resumed) = mpsc::channel();
        let (tell, told) = mpsc::channel();
        let work = move |gone: &Stop| {
            resumed.recv().unwrap();
            tell.send(gone.is_requested()).unwrap();
            Ok(())
        };
        assert!(taken.remove(0).run(work).now_or_never().is_none());
        assert!(desks.admit().now_or_never().is_none());
        resume.send(()).unwrap();
        assert!(told.recv().unwrap());
        block_on(desks.admit());
    }

    #[test]
    fn a_panic_fails_only_its_own_request() {
        let desk = block_on(Desks::new().unwrap().admit());
        assert!(block_on(desk.run::<()>(|_| panic!("on purpose"))).is_err());
        assert_eq!(block_on(desk.run(|_| Ok(7))).unwrap(), 7);
    }
}
