//! Shows a bar for each stage of an export, and passes signals on to it.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::cli::progress::Bar;
use crate::cli::{Options, signals};
use crate::export::{Stage, Watcher};

pub struct Progress<'a> {
    options: &'a Options,
    bar: Mutex<Option<Bar>>,
    /// Relaxed ordering is enough, since the flag guards no other data.
    stop: Arc<AtomicBool>,
}

impl<'a> Progress<'a> {
    pub fn new(options: &'a Options) -> Progress<'a> {
        Progress { options, bar: Mutex::new(None), stop: Arc::default() }
    }

    pub fn stop_on_signals(&self) {
        signals::stop_on_signals(Arc::clone(&self.stop));
    }

    fn bar(&self) -> MutexGuard<'_, Option<Bar>> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Watcher for Progress<'_> {
    fn begin(&self, stage: Stage, work: u64) {
        let label = match stage {
            Stage::Exporting => "Exporting",
            Stage::Sampling => "Sampling",
            Stage::Searching => "Searching",
            #[cfg(feature = "sqlite")]
            Stage::Indexing => "Indexing",
        };
        // The old bar clears its line before the new one draws.
        self.bar().take();
        *self.bar() = Some(Bar::new(self.options, work, label));
    }

    fn advance(&self, work: u64) {
        if let Some(bar) = &*self.bar() {
            bar.advance(work);
        }
    }

    fn wants_to_stop(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}
