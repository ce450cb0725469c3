//! An outside program that is spoken to in lines, and never waited for past a deadline.
//!
//! Either pipe can block for good, so each has a thread of its own. Both threads end once the
//! program's ends of the pipes are closed.

use std::io::{self, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread;
use std::time::{Duration, Instant};

use crate::notation::Lines;

/// Lines that may wait to be read, which bounds the memory that a chatty program takes.
const WAITING_LINES: usize = 16;

/// Ends the program when it is dropped.
pub struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
}

/// Why no line came.
#[derive(Clone, Copy)]
pub enum Silence {
    Ended,
    TooLate,
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Process> {
        // Its stderr is not ours: what it starts could outlive it, and keep our reader waiting.
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut stdin = child.stdin.take().expect("it is piped");
        let stdout = child.stdout.take().expect("it is piped");
        let (input, to_write) = mpsc::channel::<String>();
        let (read, output) = mpsc::sync_channel(WAITING_LINES);
        let process = Process { child, input, output };
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        thread::Builder::new().spawn(move || {
            Lines::new(stdout).map_while(Result::ok).try_for_each(|(_, line)| read.send(line))
        })?;
        Ok(process)
    }

    /// If the program has ended, that shows when its reply is read.
    pub fn send(&self, line: &str) {
        let _ = self.input.send(format!("{line}\n"));
    }

    pub fn next_line(&self, deadline: Instant) -> Result<String, Silence> {
        let left = deadline.checked_duration_since(Instant::now()).ok_or(Silence::TooLate)?;
        self.output.recv_timeout(left).map_err(|failure| match failure {
            RecvTimeoutError::Timeout => Silence::TooLate,
            RecvTimeoutError::Disconnected => Silence::Ended,
        })
    }

    /// Gives the program a moment to end by itself.
    pub fn wait_for_end(&self, patience: Duration) {
        let deadline = Instant::now() + patience;
        while self.next_line(deadline).is_ok() {}
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These fail only if it has ended already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
