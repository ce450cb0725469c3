//! The threads that work while Python's lock is released.
//!
//! `fork` copies only the thread that calls it, so a child that used its parent's pool would wait for
//! ever. Each process therefore starts a pool of its own, and rayon's global pool is never used.

use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

struct ProcessPool {
    process: u32,
    /// Never dropped, since in a child that would signal to threads which are not there.
    threads: &'static ThreadPool,
}

/// Locked only by the thread that holds Python's lock. So is `os.fork` called, and hence no child
/// inherits this locked.
static POOL: Mutex<Option<ProcessPool>> = Mutex::new(None);

/// Runs work on this process's pool, with Python's lock released.
pub fn on_all_cores<T: Send>(py: Python<'_>, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    let threads = pool_of_this_process(py)?;
    Ok(py.detach(|| threads.install(work)))
}

/// A new pool, with a thread a core if no number is given.
pub fn start_pool(threads: Option<usize>) -> PyResult<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).build();
    pool.map_err(|cause| PyOSError::new_err(format!("cannot start threads: {cause}")))
}

fn pool_of_this_process(_holds_the_lock: Python<'_>) -> PyResult<&'static ThreadPool> {
    let process = std::process::id();
    let mut known = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(pool) = known.as_ref().filter(|pool| pool.process == process) {
        return Ok(pool.threads);
    }
    let threads = Box::leak(Box::new(start_pool(None)?));
    *known = Some(ProcessPool { process, threads });
    Ok(threads)
}
