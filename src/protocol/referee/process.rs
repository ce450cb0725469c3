//! An outside program that is spoken to in lines, and never waited for past a deadline.
//!
//! Either pipe can block for good, so each has a thread of its own. Both threads end once the
//! program's ends of the pipes are closed.

use std::io::{self, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

#[cfg(windows)]
use process_wrap::std::JobObject;
#[cfg(unix)]
use process_wrap::std::ProcessGroup;
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::notation::Lines;
use crate::stop::Stop;

/// Lines that may wait to be read, which bounds the memory that a chatty program takes.
const WAITING_LINES: usize = 16;

/// When it is dropped, it ends the program and all that the program has started.
pub struct Process {
    child: Box<dyn ChildWrapper>,
    input: Sender<String>,
    output: Receiver<String>,
    /// Ends every wait.
    stop: Stop,
}

/// Why no line came.
#[derive(Clone, Copy)]
pub enum Silence {
    Ended,
    TooLate,
}

impl Process {
    pub fn start(mut command: Command, stop: Stop) -> io::Result<Process> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(JobObject);
        let mut child = command.spawn()?;
        let mut stdin = child.stdin().take().expect("it is piped");
        let stdout = child.stdout().take().expect("it is piped");
        let (input, to_write) = mpsc::channel::<String>();
        let (read, output) = mpsc::sync_channel(WAITING_LINES);
        let process = Process { child, input, output, stop };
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
        let received = self.stop.with_deadline(deadline).receive(&self.output);
        received.map_err(|_| Silence::TooLate)?.ok_or(Silence::Ended)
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
        let _ = self.child.start_kill();
        let _ = self.child.wait();
    }
}
