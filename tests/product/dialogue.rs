//! Types a script into a command that reads its input line by line.

use std::io::{Seek, Write};
use std::process::Command;

/// Gives the command this text as its whole input.
pub fn typing(command: &mut Command, script: impl AsRef<[u8]>) -> &mut Command {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(script.as_ref()).unwrap();
    file.rewind().unwrap();
    command.stdin(file)
}

/// One of the lines, often with a few bytes dropped, changed or added. It never holds a line end.
pub fn mangled(random: &mut fastrand::Rng, lines: &[&str]) -> Vec<u8> {
    let mut line = random.choice(lines).unwrap().as_bytes().to_vec();
    while random.u8(..3) == 0 {
        let start = random.usize(..=line.len());
        let end = (start + random.usize(..3)).min(line.len());
        let odd: [&[u8]; 9] =
            [b"", b" ", b"x", b"-", b"-1", b"99999999999", b"\x1b[2J", b"\0", "é".as_bytes()];
        let byte = [random.u8(14..)];
        line.splice(
            start..end,
            if random.bool() { &byte } else { random.choice(odd).unwrap() }.iter().copied(),
        );
    }
    line
}

#[track_caller]
pub fn assert_in_order(text: &str, parts: &[&str]) {
    parts.iter().fold(text, |rest, part| {
        rest.split_once(part).unwrap_or_else(|| panic!("{part:?} is missing or out of order in:\n{text}")).1
    });
}
