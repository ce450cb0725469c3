//! Gathers tokens into games as they are written, before any rules apply.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::Action;
use super::limits::{ACTIONS, GAMES, TAGS};
use super::pgn::{ANNOTATOR, comment};
use super::text::{at_line, quoted};
use super::tokens::{Token, Tokenizer};
use super::words::{Word, not_a_move, playok_point};
use crate::error::Result;

/// More than these would only bury the first.
const WARNINGS: usize = 10;

/// One game's text.
#[derive(Default)]
pub struct Script {
    /// Each with its line, name and value.
    pub tags: Vec<(usize, String, String)>,
    /// The position that the game starts from, with its line.
    pub start: Option<(usize, String)>,
    /// The main line, each action with its line.
    pub actions: Vec<(usize, Action)>,
    /// The comments, glyphs and variations that follow so many steps, as PGN.
    pub notes: BTreeMap<usize, String>,
    pub result: Option<&'static str>,
    pub warnings: Vec<String>,
    /// The line of the first thing that could not be read, and why. No later action is kept.
    pub fault: Option<(usize, String)>,
    steps: usize,
    /// The ply that the last move number named, less the steps before it.
    numbering: Option<isize>,
    has_move_numbers: bool,
    has_named_points: bool,
}

impl Script {
    /// The line and the value of a tag.
    pub fn tag(&self, name: &str) -> Option<(usize, &str)> {
        let found = self.tags.iter().find(|(_, tag, _)| tag.eq_ignore_ascii_case(name));
        found.map(|(line, _, value)| (*line, value.trim()))
    }

    pub fn warn(&mut self, line: usize, warning: impl Display) {
        if self.warnings.len() < WARNINGS {
            self.warnings.push(format!("line {line}: {warning}"));
        }
    }

    fn fail(&mut self, line: usize, cause: impl Display) {
        self.fault.get_or_insert_with(|| (line, cause.to_string()));
    }

    fn has_begun(&self) -> bool {
        !self.actions.is_empty() || self.fault.is_some() || self.result.is_some()
    }

    fn is_empty(&self) -> bool {
        !self.has_begun() && self.tags.is_empty() && self.start.is_none()
    }

    fn add_tag(&mut self, line: usize, name: String, value: String) {
        if self.tags.len() == TAGS {
            return self.fail(line, format_args!("more tags than the limit of {TAGS}"));
        }
        if name.eq_ignore_ascii_case("FEN") && !value.trim().is_empty() {
            self.start = Some((line, value.clone()));
        }
        self.tags.push((line, name, value));
    }

    fn add_action(&mut self, line: usize, action: Action) {
        if self.actions.len() == ACTIONS {
            self.fail(
                line,
                format_args!("the game is longer than the limit of {ACTIONS} moves and removals"),
            );
        }
        match action {
            Action::Step { .. } => self.steps += 1,
            // The set-up's own removal takes a turn's place in the numbering.
            Action::Removal(_) if self.steps == 0 => self.numbering = None,
            Action::Removal(_) => {}
        }
        if self.fault.is_none() {
            self.actions.push((line, action));
        }
    }

    fn add_note(&mut self, note: &str) {
        let notes = self.notes.entry(self.steps.min(ACTIONS)).or_default();
        let after_point = matches!(notes.as_bytes(), [.., b'a'..=b'g', b'1'..=b'7']);
        if !(notes.is_empty() || notes.ends_with('(') || note == ")" || note.starts_with('x') && after_point)
        {
            notes.push(' ');
        }
        notes.push_str(note);
    }

    /// Our own comments are left out, since annotating the game again writes them anew.
    fn add_comment(&mut self, text: &str) {
        if !text.trim().is_empty() && !text.trim_start().starts_with(ANNOTATOR) {
            self.add_note(&comment(text));
        }
    }

    /// Whether a move number fits the steps so far. The first may be any.
    fn is_due(&mut self, number: usize, black: bool) -> bool {
        let numbering = (2 * number + usize::from(black)) as isize - self.steps as isize;
        self.numbering.replace(numbering).is_none_or(|due| due == numbering)
    }

    fn numbers_are_points(&self) -> bool {
        let from_playok = || self.tag("Site").is_some_and(|(_, site)| site.eq_ignore_ascii_case("PlayOK"));
        !self.has_named_points && (self.has_move_numbers || from_playok())
    }

    fn add_word(&mut self, line: usize, word: Word) {
        match word {
            Word::Action(action) => self.add_action(line, action),
            Word::Numbered(action) if self.numbers_are_points() => self.add_action(line, action),
            Word::Number(number) if self.numbers_are_points() => match playok_point(number) {
                Some(to) => self.add_action(line, Action::Step { from: None, to }),
                None => self.fail(line, format_args!("{number} is not a point; PlayOK's go from 1 to 24")),
            },
            Word::Number(number)
                if (number == 1 || self.numbering.is_some()) && self.is_due(number, false) => {}
            Word::Number(number) if self.has_named_points => {
                self.fail(line, format_args!("{number} is neither a move nor the next move's number"));
            }
            Word::Number(_) | Word::Numbered(_) => self.fail(
                line,
                "programs number the points differently; write them as d6, or for PlayOK's numbers start \
                 with \"1.\" and use no letters",
            ),
            Word::MoveNumber { number, black } => {
                self.has_move_numbers = true;
                if !self.is_due(number, black) && self.warnings.is_empty() {
                    self.warn(line, format_args!("move number {number} is out of step; is a move missing?"));
                }
            }
            Word::Glyph(glyph) => self.add_note(&format!("${glyph}")),
            Word::Result(result) if !self.is_empty() => self.result = Some(result),
            Word::Result(_) => {}
            Word::Unknown(word) if word.starts_with('[') => {
                self.fail(
                    line,
                    format_args!("{} is not a tag; tags look like [White \"Name\"]", quoted(&word)),
                );
            }
            Word::Unknown(word) => self.fail(line, not_a_move(&word)),
        }
    }

    /// Variations are kept for writing, in our notation, but never played.
    fn add_word_of_variation(&mut self, word: Word) {
        match word {
            Word::Action(action) | Word::Numbered(action) => self.add_note(&action.to_string()),
            Word::Number(number) => match playok_point(number).filter(|_| self.numbers_are_points()) {
                Some(point) => self.add_note(point.name()),
                None => self.add_comment(&number.to_string()),
            },
            Word::MoveNumber { number, black } => {
                self.add_note(&format!("{number}{}", if black { "..." } else { "." }));
            }
            Word::Glyph(glyph) => self.add_note(&format!("${glyph}")),
            Word::Result(text) => self.add_comment(text),
            Word::Unknown(text) => self.add_comment(&text),
        }
    }
}

/// Decides where one game ends and the next begins.
#[derive(Default)]
pub struct Scripts {
    finished: Vec<Script>,
    current: Script,
    depth: usize,
    /// Prose after moves, with its first line: the next game's title, a footer or a fault.
    prose: Option<(usize, String)>,
}

impl Scripts {
    pub fn read(text: &str) -> Result<Vec<Script>> {
        let (mut tokenizer, mut scripts) = (Tokenizer::default(), Scripts::default());
        for (number, line) in (1..).zip(text.lines()) {
            scripts.add_line(number, tokenizer.line(number, line)?)?;
        }
        tokenizer.finish()?;
        Ok(scripts.finish())
    }

    pub fn add_line(&mut self, line: usize, tokens: Vec<Token>) -> Result<()> {
        let names_points = tokens.iter().any(|token| matches!(token, Token::Word(Word::Action(_))));
        for token in tokens {
            if self.depth == 0 && self.starts_game(&token) {
                self.next_game(line)?;
            }
            if matches!(token, Token::Word(Word::Action(_) | Word::Number(_))) {
                self.current.has_named_points |= names_points;
            }
            self.add(line, token)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> Vec<Script> {
        if let Some((line, prose)) = self.prose.take() {
            self.current
                .warn(line, format_args!("{} follows the moves, and is taken as a comment", quoted(&prose)));
            self.current.add_comment(&prose);
        }
        if !self.current.is_empty() {
            self.finished.push(self.current);
        }
        self.finished
    }

    fn starts_game(&self, token: &Token) -> bool {
        let game = &self.current;
        match token {
            Token::Tag { name, .. } => {
                let repeats =
                    game.tag(name).is_some() || name.eq_ignore_ascii_case("FEN") && game.start.is_some();
                repeats || !game.actions.is_empty() || game.result.is_some()
            }
            Token::Position(_) => game.has_begun() || game.start.is_some(),
            Token::Word(Word::MoveNumber { number: 1, black: false }) if game.steps >= 2 => true,
            Token::Word(Word::Number(1)) if game.steps >= 2 && game.has_named_points => true,
            Token::Word(Word::Action(_) | Word::Numbered(_) | Word::Number(_) | Word::MoveNumber { .. }) => {
                game.result.is_some()
            }
            _ => false,
        }
    }

    fn next_game(&mut self, line: usize) -> Result<()> {
        self.finished.push(std::mem::take(&mut self.current));
        if self.finished.len() == GAMES {
            return Err(at_line(line, format_args!("more games than the limit of {GAMES}; split the file")));
        }
        if let Some((_, title)) = self.prose.take() {
            self.current.add_comment(&title);
        }
        Ok(())
    }

    fn add(&mut self, line: usize, token: Token) -> Result<()> {
        let game = &mut self.current;
        match token {
            Token::Tag { .. } if self.depth > 0 => {
                return Err(at_line(line, "a tag stands inside a variation; is a ) missing?"));
            }
            Token::Tag { name, value } => game.add_tag(line, name, value),
            Token::Position(text) => game.start = Some((line, text)),
            Token::Prose(text) if !game.has_begun() || text.starts_with('(') => game.add_comment(&text),
            Token::Prose(text) => match &mut self.prose {
                Some((_, prose)) => prose.extend([" ", &text]),
                None => self.prose = Some((line, text)),
            },
            Token::Comment(text) => game.add_comment(&text),
            Token::CommentedMoves(text) => {
                game.warn(line, format_args!("; starts a comment, so {} is not played", quoted(text.trim())));
                game.add_comment(&text);
            }
            Token::Open => {
                self.depth += 1;
                game.add_note("(");
            }
            Token::Close => {
                self.depth -= 1;
                game.add_note(")");
            }
            Token::Word(word) if self.depth > 0 => game.add_word_of_variation(word),
            Token::Word(word) => {
                match self.prose.take() {
                    Some((_, prose)) if matches!(word, Word::Result(_)) => game.add_comment(&prose),
                    Some((line, prose)) => game.fail(
                        line,
                        format_args!(
                            "{} is not a move; put a comment in {{braces}}, or end the game before it with *",
                            quoted(&prose)
                        ),
                    ),
                    None => {}
                }
                game.add_word(line, word);
            }
        }
        Ok(())
    }
}
