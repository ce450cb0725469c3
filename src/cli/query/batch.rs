//! `query --batch`: one answer a line, in order, on all cores.

use std::collections::HashSet;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::Query;
use crate::Error;
use crate::analysis::Answer;
use crate::cli::input;
use crate::notation::{BatchEntry, BatchReader, printable};
use crate::parallel;
use crate::present::{QueryJson, to_json, words, write_json};

/// The most lines that are answered together. Three such rounds are in memory at most.
const ROUND_LINES: usize = 4096;

pub fn run(query: &Query, path: &Path) -> anyhow::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let mut failures = Unanswered::default();
    let mut tried_to_solve = HashSet::new();
    let mut is_empty = true;
    for round in read_ahead(input::open(path)?)? {
        let round = round?;
        is_empty &= round.is_empty();
        let answers = parallel::map(&round, |entry| answer(query, entry));
        for (entry, first_try) in round.iter().zip(answers) {
            let outcome = match first_try {
                Err(Error::Missing(missing)) if tried_to_solve.insert(missing.clone()) => {
                    out.flush()?;
                    query.arguments.solving.ask(query.options, query.tablebase, || answer(query, entry))
                }
                // An earlier line of this round may have had the table solved.
                Err(Error::Missing(_)) => answer(query, entry).map_err(anyhow::Error::from),
                other => other.map_err(anyhow::Error::from),
            };
            match outcome {
                Ok(line) => out.write_all(&line)?,
                Err(failure) => {
                    write_failure(&mut out, &failure, query.options.json)?;
                    failures.add(failure);
                }
            }
        }
        out.flush()?;
    }
    if is_empty {
        query.options.remark("warning: the batch holds no position");
    }
    failures.outcome()
}

/// Reads on its own thread. A round ends where the next line has yet to arrive, so that a program
/// can wait for each answer before it asks again.
fn read_ahead(input: impl Read + Send + 'static) -> io::Result<Receiver<crate::Result<Vec<BatchEntry>>>> {
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::Builder::new().spawn(move || {
        let mut batch = BatchReader::new(input);
        let mut round = Vec::new();
        while let Some(entry) = batch.next() {
            let failure = entry.map(|entry| round.push(entry)).err();
            if failure.is_some() || round.len() == ROUND_LINES || !batch.is_ready() {
                sender.send(Ok(std::mem::take(&mut round))).ok()?;
            }
            if let Some(failure) = failure {
                return sender.send(Err(failure.into())).ok();
            }
        }
        sender.send(Ok(round)).ok()
    })?;
    Ok(receiver)
}

fn answer(query: &Query, entry: &BatchEntry) -> crate::Result<Vec<u8>> {
    let answer = query.answer(entry.read(query.tablebase.rules(), query.arguments.notation.get())?)?;
    let mut line = Vec::with_capacity(256);
    let written = if query.options.json {
        write_json(&mut line, &QueryJson::from(answer))
    } else {
        write_fields(&mut line, &answer)
    };
    written.expect("writing to memory does not fail");
    line.push(b'\n');
    Ok(line)
}

/// The position, value, DTZ, DTM, best move and kinds of note, between tabs, with `-` for none.
fn write_fields(out: &mut impl Write, answer: &Answer) -> io::Result<()> {
    let verdict = answer.verdict();
    write!(out, "{}\t{}", answer.turn, words::value_name(verdict.map(|verdict| verdict.value)))?;
    let distances = verdict.map_or([None; 2], |verdict| [verdict.dtz, verdict.dtm]);
    let [dtz, dtm] = distances.map(|plies| plies.map(|plies| plies.to_string()));
    let best = answer.best().map(|best| best.played.to_string());
    let notes = words::notes(answer).iter().map(|note| note.kind).collect::<Vec<_>>().join(",");
    for field in [dtz, dtm, best, Some(notes).filter(|notes| !notes.is_empty())] {
        write!(out, "\t{}", field.as_deref().unwrap_or("-"))?;
    }
    Ok(())
}

fn write_failure(out: &mut impl Write, failure: &anyhow::Error, json: bool) -> io::Result<()> {
    let message = format!("{failure:#}");
    if json {
        writeln!(out, "{}", to_json(&serde_json::json!({ "error": message })))
    } else {
        writeln!(out, "error: {}", printable(&message))
    }
}

/// The lines without an answer.
#[derive(Default)]
struct Unanswered {
    count: u64,
    /// The first of the gravest kind, which decides the exit code.
    gravest: Option<anyhow::Error>,
}

impl Unanswered {
    fn add(&mut self, failure: anyhow::Error) {
        let gravity = |failure: &anyhow::Error| match failure.downcast_ref() {
            Some(Error::Invalid(_)) => 0,
            Some(Error::Missing(_)) => 1,
            Some(Error::Damaged(_)) => 3,
            _ => 2,
        };
        self.count += 1;
        if self.gravest.as_ref().is_none_or(|gravest| gravity(gravest) < gravity(&failure)) {
            self.gravest = Some(failure);
        }
    }

    fn outcome(self) -> anyhow::Result<()> {
        let Some(gravest) = self.gravest else { return Ok(()) };
        Err(gravest.context(match self.count {
            1 => "1 line has no answer".to_owned(),
            count => format!("{count} lines have no answer, such as"),
        }))
    }
}
