//! Computing and waiting for the disk, which stay off the threads that serve connections.

use std::panic::{self, AssertUnwindSafe};

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::oneshot;

use super::{Refusal, ServerProblem};
use crate::stop::Stop;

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

/// Threads for long work, one a core. Work on one pool shares the cores with that on another, and
/// never waits for it.
pub struct Pool(ThreadPool);

impl Pool {
    pub fn start() -> Result<Pool, Refusal> {
        let threads = ThreadPoolBuilder::new().num_threads(rayon::current_num_threads()).build();
        Ok(Pool(threads.map_err(|_| ServerProblem::Busy)?))
    }

    /// Runs work whose parallel parts then use this pool too. Its flag is raised when the client has
    /// gone, which is when hyper drops this future.
    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Stop) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let gone = Stop::default();
        let _raises_the_flag = RaiseOnDrop(gone.clone());
        let (sender, receiver) = oneshot::channel();
        self.0.spawn_fifo(move || {
            // Rayon would end the process. Nothing that the work has changed is used afterwards.
            if let Ok(outcome) = panic::catch_unwind(AssertUnwindSafe(|| work(&gone))) {
                // The client may have gone.
                let _ = sender.send(outcome);
            }
        });
        receiver.await.map_err(|_| ServerProblem::Panicked)?
    }
}

struct RaiseOnDrop(Stop);

impl Drop for RaiseOnDrop {
    fn drop(&mut self) {
        self.0.request();
    }
}

#[cfg(test)]
pub(super) mod tests {
    use std::time::Duration;

    use super::*;

    pub fn block_on<T>(future: impl Future<Output = T>) -> T {
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(future)
    }

    #[test]
    fn work_is_told_when_nobody_waits_for_it() {
        let pool = Pool::start().unwrap();
        let (stopped, has_stopped) = std::sync::mpsc::channel();
        let endless = pool.run(move |gone| {
            while !gone.is_requested() {
                std::thread::sleep(Duration::from_millis(1));
            }
            stopped.send(()).unwrap();
            Ok(())
        });
        assert!(block_on(async { tokio::time::timeout(Duration::from_millis(20), endless).await }).is_err());
        has_stopped.recv_timeout(Duration::from_secs(60)).unwrap();
    }

    #[test]
    fn a_panic_fails_only_its_own_request() {
        let pool = Pool::start().unwrap();
        assert!(block_on(pool.run::<()>(|_| panic!("on purpose"))).is_err());
        assert_eq!(block_on(pool.run(|_| Ok(7))).unwrap(), 7);
    }
}
