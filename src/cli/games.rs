//! The files of games that `analyse`, `openings` and `puzzles` read.

use std::collections::HashSet;
use std::fmt::Display;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::input::{self, NotationFlag};
use super::options::tell;
use super::{Misuse, Options};
use crate::error::{Error, Result};
use crate::notation::{Record, TextProblem, printable, read_records};
use crate::present::phrases::counted;

/// The games of some files, numbered from 1 through all of them.
pub struct Games<'a> {
    pub records: Vec<Result<Record, TextProblem>>,
    pub messages: Messages<'a>,
}

/// Tells the user about single games, on stderr.
pub struct Messages<'a> {
    options: &'a Options,
    count: usize,
    /// Empty if there is only one.
    files: Vec<GameFile>,
    /// What many games may share, such as their rules, is said once for a file.
    said: HashSet<(usize, String)>,
    /// The games whose warnings had been said before.
    passed_over: HashSet<usize>,
    unread: usize,
    /// The problem of the only game is the command's own.
    only_problem: Option<TextProblem>,
}

struct GameFile {
    name: String,
    last_game: usize,
}

impl<'a> Games<'a> {
    /// A file that cannot be divided into games counts as one bad game.
    pub fn read(
        files: &[PathBuf],
        notation: &NotationFlag,
        options: &'a Options,
    ) -> anyhow::Result<Games<'a>> {
        let choice = options.rule_flags.choice();
        let mut records = Vec::new();
        let mut named = Vec::new();
        for file in files {
            match read_records(open(file, options, notation)?, &choice, notation.get()) {
                Ok(of_file) => records.extend(of_file),
                Err(problem) => records.push(Err(problem)),
            }
            if files.len() > 1 {
                named.push(GameFile {
                    name: printable(&file.display().to_string()),
                    last_game: records.len(),
                });
            }
        }
        let messages = Messages {
            options,
            count: records.len(),
            files: named,
            said: HashSet::new(),
            passed_over: HashSet::new(),
            unread: 0,
            only_problem: None,
        };
        Ok(Games { records, messages })
    }

    /// The games whose rules we have, each with its number. It reports the others and all warnings, and
    /// fails if they are all there is.
    pub fn take_playable(&mut self) -> anyhow::Result<Vec<(usize, Record)>> {
        let mut playable = Vec::new();
        for (number, record) in (1..).zip(self.records.drain(..)) {
            match record {
                Ok(record) => {
                    self.messages.warn_of(number, &record);
                    if record.lacked().is_empty() {
                        playable.push((number, record));
                    } else {
                        self.messages.warn(number, "a game under a rule that trilha lacks is left out");
                    }
                }
                Err(problem) => self.messages.report_unread(number, &problem),
            }
        }
        if playable.is_empty() && self.messages.count > 0 {
            self.messages.finish()?;
            return Err(Misuse::because(
                "trilha lacks the rules of every game; --rules NAME judges them by others",
            ));
        }
        Ok(playable)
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

impl Messages<'_> {
    /// Gives the reader's warnings about a game.
    pub fn warn_of(&mut self, game: usize, record: &Record) {
        for warning in &record.warnings {
            if warning.concern.is_about_rules() {
                self.warn(game, &warning.concern);
            } else {
                self.warn(game, warning);
            }
        }
    }

    pub fn warn(&mut self, game: usize, warning: impl Display) {
        if self.said.insert((self.file_of(game), warning.to_string())) {
            self.options.remark(format_args!("warning: {}{warning}", self.label(game)));
        } else {
            self.passed_over.insert(game);
        }
    }

    pub fn report_unread(&mut self, game: usize, problem: &TextProblem) {
        self.unread += 1;
        if self.count == 1 {
            self.only_problem = Some(problem.clone());
        } else {
            tell(format_args!("error: {}{}", self.label(game), Error::from(problem.clone())));
        }
    }

    /// The command's outcome, once it has done all it could with the other games.
    pub fn finish(&self) -> anyhow::Result<()> {
        if !self.passed_over.is_empty() {
            let games = counted(self.passed_over.len(), "more game", "more games");
            self.options.remark(format_args!("warning: the same holds for {games}"));
        }
        match (&self.only_problem, self.unread) {
            (Some(problem), _) => Err(Error::from(problem.clone()).into()),
            (None, 0) => Ok(()),
            (None, unread) => {
                Err(Misuse::because(format!("{unread} of {} games could not be read", self.count)))
            }
        }
    }

    fn file_of(&self, game: usize) -> usize {
        self.files.partition_point(|file| file.last_game < game)
    }

    fn label(&self, game: usize) -> String {
        match self.files.get(self.file_of(game)) {
            Some(GameFile { name, .. }) => format!("game {game}, in {name}: "),
            None if self.count > 1 => format!("game {game}: "),
            None => String::new(),
        }
    }
}
