//! One game as it is written, before any rules apply.

use std::collections::BTreeMap;

use super::lexer::Word;
use super::move_numbers::{MoveNumber, MoveNumbers};
use super::prose::names_a_move;
use super::written::{Notation, Written};
use crate::game::{self, Colour, Turn};
use crate::notation::limits::{ACTIONS, TAGS};
use crate::notation::numbering::playok_point;
use crate::notation::pgn::{ANNOTATOR, comment};
use crate::notation::problem::TextProblem;
use crate::notation::rules::{Settings, Site};
use crate::notation::text::{excerpt, name_key};
use crate::notation::warning::{Concern, Warning};

/// More than these would only bury the first.
const MOST_WARNINGS: usize = 10;

/// Something with the number of the line that it is on.
#[derive(Clone, Copy)]
pub struct OnLine<T> {
    pub line: usize,
    pub item: T,
}

pub struct Tag {
    pub line: usize,
    pub name: String,
    pub value: String,
}

#[derive(Default)]
pub struct Script {
    pub tags: Vec<Tag>,
    /// With the line of the first.
    pub settings: Option<OnLine<Settings>>,
    /// The position that the game starts from.
    pub start: Option<OnLine<String>>,
    /// The main line.
    pub actions: Vec<OnLine<Written>>,
    /// The comments, glyphs and variations that follow so many actions, as PGN.
    pub notes: BTreeMap<usize, String>,
    pub result: Option<&'static str>,
    /// About the text. Each means that moves may be missing.
    pub warnings: Vec<Warning>,
    /// The first thing that could not be read. No later action is kept.
    pub fault: Option<OnLine<TextProblem>>,
    /// The turns begun, also after a fault.
    pub turns: usize,
    pub has_named_points: bool,
    /// Where the game was played, by its tags or its numbers.
    pub site: Option<Site>,
    /// Who has the first turn, if the text says so.
    pub first_mover: Option<OnLine<Colour>>,
    pub numbers: MoveNumbers,
    /// A line above the game that names a move, which may have been meant as its first.
    title_with_move: Option<OnLine<String>>,
    has_move_numbers: bool,
}

impl Script {
    pub fn tag(&self, name: &str) -> Option<OnLine<&str>> {
        let found = self.tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name));
        found.map(|tag| OnLine { line: tag.line, item: tag.value.trim() })
    }

    pub fn has_begun(&self) -> bool {
        !self.actions.is_empty() || self.fault.is_some() || self.result.is_some()
    }

    /// Whether there is no game yet. There may be comments and settings.
    pub fn is_empty(&self) -> bool {
        !self.has_begun() && self.tags.is_empty() && self.start.is_none()
    }

    pub fn warn(&mut self, line: usize, concern: Concern) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(concern.at(line));
        }
    }

    pub fn fail(&mut self, line: usize, problem: TextProblem) {
        self.fault.get_or_insert(OnLine { line, item: problem });
    }

    pub fn add_tag(&mut self, line: usize, name: String, value: String) {
        if self.tags.len() == TAGS {
            return self.fail(line, TextProblem::TooManyTags);
        }
        if name.eq_ignore_ascii_case("FEN") && !value.trim().is_empty() {
            self.start = Some(OnLine { line, item: value.clone() });
        }
        self.site = site_in_tag(&name, &value).or(self.site);
        self.tags.push(Tag { line, name, value });
    }

    pub fn add_setting(&mut self, line: usize, name: &str, value: &str) {
        self.settings.get_or_insert(OnLine { line, item: Settings::default() }).item.set(name, value);
    }

    pub fn add_note(&mut self, note: &str) {
        append_note(self.notes.entry(self.actions.len()).or_default(), note);
    }

    /// Our own comments are left out, since annotating the game again writes them anew.
    pub fn add_comment(&mut self, text: &str) {
        if !text.trim().is_empty() && !text.trim_start().starts_with(ANNOTATOR) {
            self.add_note(&comment(text));
        }
    }

    pub fn add_title(&mut self, line: usize, text: &str) {
        self.add_comment(text);
        if names_a_move(text) {
            self.title_with_move = Some(OnLine { line, item: excerpt(text) });
        }
    }

    pub fn add_word(&mut self, line: usize, word: Word, notation: Notation) {
        let is_openspiel = notation == Notation::OpenSpiel && !self.has_named_points;
        match word {
            Word::Named(written) => self.add_action(line, written),
            Word::Pass if !self.actions.is_empty() => self.add_action(line, Written::Pass),
            Word::Pass => {}
            Word::Number(number) if is_openspiel => match Written::from_openspiel(number) {
                Some(written) => self.add_action(line, written),
                None => self.fail(line, TextProblem::NotAnOpenspielAction { text: number.to_string() }),
            },
            Word::MoveNumber { number, .. } if is_openspiel => {
                self.fail(line, TextProblem::NotAnOpenspielAction { text: format!("{number}.") });
            }
            Word::Numbered(written) if !is_openspiel && self.numbers_are_playoks() => {
                self.site = Some(Site::PlayOk);
                self.add_action(line, written);
            }
            Word::Numbered(_) => self.fail(line, TextProblem::BareNumbers),
            Word::Number(number) => self.add_number(line, number),
            Word::MoveNumber { number, black } => {
                self.has_move_numbers = true;
                self.numbers.add(self.move_number(line, number, black));
            }
            Word::Mover(colour) => {
                let first = if self.turns.is_multiple_of(2) { colour } else { !colour };
                if self.first_mover.get_or_insert(OnLine { line, item: first }).item != first {
                    self.fail(line, TextProblem::OutOfTurn { colour });
                }
            }
            Word::Glyph(glyph) => self.add_note(&format!("${glyph}")),
            Word::Result(result) if !self.is_empty() => self.result = Some(result),
            Word::Result(_) => {}
            Word::Unknown(word) if word.starts_with('[') => {
                self.fail(line, TextProblem::NotATag { text: excerpt(&word) })
            }
            Word::Unknown(word) => {
                self.fail(line, game::GameProblem::NotAMove { text: excerpt(&word) }.into())
            }
        }
    }

    /// Variations are kept for writing, in our notation, but never played.
    pub fn add_word_of_variation(&mut self, word: Word) {
        match word {
            Word::Named(written) | Word::Numbered(written) => self.add_note(&written.to_string()),
            Word::Number(number) => match playok_point(number).filter(|_| self.numbers_are_playoks()) {
                Some(point) => self.add_note(point.name()),
                None => self.add_comment(&number.to_string()),
            },
            Word::MoveNumber { number, black } => {
                self.add_note(&format!("{number}{}", if black { "..." } else { "." }));
            }
            Word::Mover(_) | Word::Pass => {}
            Word::Glyph(glyph) => self.add_note(&format!("${glyph}")),
            Word::Result(text) => self.add_comment(text),
            Word::Unknown(text) => self.add_comment(&text),
        }
    }

    /// Checks the move numbers, once all of them are known.
    pub fn finish(&mut self) {
        self.numbers.finish(self.turns);
        self.first_mover =
            self.first_mover.or(self.numbers.first_mover().map(|(item, line)| OnLine { line, item }));
        let out_of_step = self.numbers.first_out_of_step();
        // No action is kept after a fault, so this one comes before any other.
        if let Some(wrong) = out_of_step.filter(|wrong| wrong.actions_before < self.actions.len()) {
            self.actions.truncate(wrong.actions_before);
            let item = TextProblem::MoveNumberOutOfStep { number: wrong.number };
            self.fault = Some(OnLine { line: wrong.line, item });
        }
    }

    /// Fails if the text gives the first turn to the side that is not to move. Programs differ on
    /// how they number a removal that a set-up owes, so there the text is not asked.
    pub fn check_first_mover(&self, start: &Turn) -> Result<(), OnLine<TextProblem>> {
        match self.first_mover {
            Some(OnLine { line, item: colour }) if start.pending().is_none() && colour != start.mover() => {
                Err(OnLine { line, item: TextProblem::OutOfTurn { colour } })
            }
            _ => Ok(()),
        }
    }

    fn add_action(&mut self, line: usize, written: Written) {
        let starts_clearly = self.has_move_numbers || !self.tags.is_empty() || self.start.is_some();
        if let Some(title) = self.title_with_move.take().filter(|_| !starts_clearly) {
            self.fail(title.line, TextProblem::ProseBetweenMoves { text: title.item });
        }
        if self.actions.len() == ACTIONS {
            self.fail(line, TextProblem::GameTooLong);
        }
        if written.starts_turn() {
            self.turns += 1;
        } else if self.turns == 0 {
            // The set-up's own removal takes a turn's place in the numbering.
            self.numbers = MoveNumbers::default();
        }
        if self.fault.is_none() {
            self.actions.push(OnLine { line, item: written });
        }
    }

    /// A bare number is PlayOK's placement, or a move number without its dot.
    fn add_number(&mut self, line: usize, number: usize) {
        if self.numbers_are_playoks() {
            self.site = Some(Site::PlayOk);
            return match playok_point(number) {
                Some(to) => self.add_action(line, Written::step(None, to)),
                None => self.fail(line, TextProblem::NotAPlayokPoint { number }),
            };
        }
        let move_number = self.move_number(line, number, false);
        if self.numbers.is_due(move_number) {
            self.numbers.add(move_number);
        } else {
            self.fail(
                line,
                if self.has_named_points {
                    TextProblem::StrayNumber { number }
                } else {
                    TextProblem::BareNumbers
                },
            );
        }
    }

    fn move_number(&self, line: usize, number: usize, black: bool) -> MoveNumber {
        MoveNumber { line, number, black, actions_before: self.actions.len(), turns_before: self.turns }
    }

    fn numbers_are_playoks(&self) -> bool {
        !self.has_named_points && (self.has_move_numbers || self.site == Some(Site::PlayOk))
    }
}

fn site_in_tag(name: &str, value: &str) -> Option<Site> {
    match name.to_ascii_lowercase().as_str() {
        "site" if name_key(value).contains("playok") => Some(Site::PlayOk),
        "site" | "event" if name_key(value).contains("sanmill") => Some(Site::Sanmill),
        _ => None,
    }
}

/// Adds to PGN, with a space unless the two belong together.
pub fn append_note(notes: &mut String, note: &str) {
    let completes_move = note.starts_with('x') && matches!(notes.as_bytes(), [.., b'a'..=b'g', b'1'..=b'7']);
    if !(notes.is_empty() || notes.ends_with('(') || note == ")" || completes_move) {
        notes.push(' ');
    }
    notes.push_str(note);
}
