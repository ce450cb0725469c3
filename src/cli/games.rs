//! The files of games that `analyse`, `openings` and `puzzles` read.

use std::collections::HashSet;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::Options;
use super::input::{self, NotationFlag};
use crate::cli::Misuse;
use crate::error::{Error, Result};
use crate::notation::{Record, TextProblem, printable, read_records};

/// The games of some files, numbered from 1 through all of them.
pub struct Games {
    pub records: Vec<Result<Record, TextProblem>>,
    pub messages: Messages,
}

/// Tells the user about single games, on stderr.
pub struct Messages {
    count: usize,
    /// Empty if there is only one.
    files: Vec<Source>,
    /// Warnings that name no line, such as the one about missing tables, are given once for a file.
    said: HashSet<(usize, String)>,
    unread: usize,
}

struct Source {
    name: String,
    last_game: usize,
}

impl Games {
    /// Fails if there are files, but no game of theirs can be read.
    pub fn read(files: &[PathBuf], notation: &NotationFlag, options: &Options) -> anyhow::Result<Games> {
        let choice = input::rule_choice(options);
        let mut records = Vec::new();
        let mut sources = Vec::new();
        for file in files {
            match read_records(open(file, options, notation)?, &choice, notation.get()) {
                Ok(of_file) => records.extend(of_file),
                Err(problem) => records.push(Err(problem)),
            }
            if files.len() > 1 {
                sources
                    .push(Source { name: printable(&file.display().to_string()), last_game: records.len() });
            }
        }
        if let Some(Err(problem)) = records.first().filter(|_| records.iter().all(Result::is_err)) {
            return Err(match sources.first() {
                Some(Source { name, .. }) => {
                    anyhow::Error::from(Error::from(problem.clone())).context(name.clone())
                }
                None => problem.clone().into(),
            });
        }
        let messages = Messages { count: records.len(), files: sources, said: HashSet::new(), unread: 0 };
        Ok(Games { records, messages })
    }

    /// The games that could be read, each with its number. It reports the others, and all warnings.
    pub fn take_readable(&mut self, options: &Options) -> Vec<(usize, Record)> {
        let mut readable = Vec::new();
        for (number, record) in (1..).zip(self.records.drain(..)) {
            match record {
                Ok(record) => {
                    self.messages.warn(number, record.warnings(), options);
                    readable.push((number, record));
                }
                Err(problem) => self.messages.report_unread(number, &problem),
            }
        }
        readable
    }
}

/// As [`input::open`], with advice if moves were given in the place of a file.
fn open(file: &Path, options: &Options, notation: &NotationFlag) -> anyhow::Result<Box<dyn Read + Send>> {
    input::open(file).map_err(|failure| {
        if input::is_list_of_moves(&file.to_string_lossy(), options.rules(), notation.get()) {
            Misuse::because(format!(
                "{failure}; if these are moves, send them to stdin and give - as the file"
            ))
        } else {
            failure.into()
        }
    })
}

impl Messages {
    pub fn warn(&mut self, game: usize, warnings: impl IntoIterator<Item = String>, options: &Options) {
        for warning in warnings {
            if self.said.insert((self.file_of(game), warning.clone())) {
                options.remark(format_args!("warning: {}{warning}", self.label(game)));
            }
        }
    }

    pub fn report_unread(&mut self, game: usize, problem: &TextProblem) {
        self.unread += 1;
        // Nobody is left to tell if stderr is closed.
        let _ = writeln!(io::stderr(), "error: {}{}", self.label(game), Error::from(problem.clone()));
    }

    /// The command's outcome, once it has done all it could with the other games.
    pub fn finish(self) -> anyhow::Result<()> {
        match self.unread {
            0 => Ok(()),
            unread => Err(Misuse::because(format!("{unread} of {} games could not be read", self.count))),
        }
    }

    fn file_of(&self, game: usize) -> usize {
        self.files.partition_point(|file| file.last_game < game)
    }

    fn label(&self, game: usize) -> String {
        match self.files.get(self.file_of(game)) {
            Some(Source { name, .. }) => format!("game {game}, in {name}: "),
            None if self.count > 1 => format!("game {game}: "),
            None => String::new(),
        }
    }
}
