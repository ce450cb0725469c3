//! Lets long work stop in good order on Ctrl-C and the like.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use signal_hook::consts::signal;

use crate::stop::Stop;

#[cfg(unix)]
const ENDING_SIGNALS: [c_int; 3] = [signal::SIGINT, signal::SIGTERM, signal::SIGHUP];
#[cfg(not(unix))]
const ENDING_SIGNALS: [c_int; 2] = [signal::SIGINT, signal::SIGTERM];

/// From now on, a signal that would end the process sets `stop` instead.
///
/// A signal that was inherited as ignored stays ignored. That is how `nohup` lets a command outlive
/// its terminal, and how a script keeps Ctrl-C from the commands that it runs in the background.
pub fn stop_on_signals(stop: Arc<AtomicBool>) -> Stop {
    for signal in ENDING_SIGNALS.into_iter().filter(|&signal| !is_ignored(signal)) {
        // Without a handler the signal is a crash, which loses nothing either.
        let _ = signal_hook::flag::register(signal, Arc::clone(&stop));
    }
    stop.into()
}

#[cfg(unix)]
#[expect(unsafe_code)]
fn is_ignored(signal: c_int) -> bool {
    // SAFETY: `sigaction` is plain data, for which zeros are a valid value. With a null pointer for
    // the new action, the call changes nothing and only writes the present action to `present`.
    unsafe {
        let mut present: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut present) == 0 && present.sa_sigaction == libc::SIG_IGN
    }
}

/// Windows itself keeps Ctrl-C from a process that was started with it switched off.
#[cfg(not(unix))]
fn is_ignored(_signal: c_int) -> bool {
    false
}
