//! The one way to end long work early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::error::{Error, Result};

/// The longest that a wait goes on after a request to stop.
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);

/// A flag that its clones share. Long work looks at it between its steps.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    /// Relaxed ordering is enough, since the flag guards no other data.
    flag: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

impl Stop {
    /// A clone that also stops by itself at that time.
    pub fn with_deadline(&self, deadline: Instant) -> Stop {
        Stop { flag: Arc::clone(&self.flag), deadline: Some(deadline) }
    }

    pub fn request(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    pub fn is_requested(&self) -> bool {
        self.flag.load(Ordering::Relaxed) || self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }

    /// Fails with [`Error::Interrupted`] once the work is to stop.
    pub fn check(&self) -> Result<()> {
        if self.is_requested() { Err(Error::Interrupted) } else { Ok(()) }
    }

    /// Waits for a message until the work is to stop. `None` if the sender is gone.
    pub fn receive<T>(&self, messages: &Receiver<T>) -> Result<Option<T>> {
        loop {
            self.check()?;
            match messages.recv_timeout(BETWEEN_LOOKS) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return Ok(received.ok()),
            }
        }
    }
}

impl From<Arc<AtomicBool>> for Stop {
    fn from(flag: Arc<AtomicBool>) -> Stop {
        Stop { flag, deadline: None }
    }
}
