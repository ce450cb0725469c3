//! Decides where one game ends and the next begins.

use super::bundle::{self, Bundle};
use super::lexer::{Word, split_words};
use super::prose::names_a_move;
use super::script::{OnLine, Script};
use super::token::Token;
use super::tokenizer::Tokenizer;
use super::written::Notation;
use crate::notation::limits::GAMES;
use crate::notation::problem::TextProblem;
use crate::notation::rules::Settings;
use crate::notation::text::excerpt;
use crate::notation::warning::Concern;

/// The script of each game in a text.
pub fn read(text: &str, notation: Notation) -> Result<Vec<Script>, TextProblem> {
    let mut tokenizer = Tokenizer::new(notation);
    let mut games = GameSplitter { notation, ..GameSplitter::default() };
    let mut lines = (1..).zip(text.lines());
    while let Some((number, line)) = lines.next() {
        if bundle::is_marker(line, "BEGIN") {
            let json =
                lines.by_ref().map(|(_, line)| line).take_while(|line| !bundle::is_marker(line, "END"));
            games.add_bundle(number, Bundle::read(json))?;
        } else {
            games.add_line(number, tokenizer.line(number, line)?)?;
        }
    }
    tokenizer.finish()?;
    Ok(games.finish())
}

#[derive(Default)]
pub struct GameSplitter {
    notation: Notation,
    finished: Vec<Script>,
    current: Script,
    /// The current game has ended without a result.
    has_ended: bool,
    /// The line on which the current game's position stands, if moves follow it there.
    command_line: Option<usize>,
    /// The variations that are open.
    depth: usize,
    /// Prose after moves: the next game's title, a footer or a fault.
    prose: Option<OnLine<String>>,
}

impl GameSplitter {
    pub fn add_line(&mut self, line: usize, tokens: Vec<Token>) -> Result<(), TextProblem> {
        let names_points = tokens.iter().any(|token| matches!(token, Token::Word(Word::Named(_))));
        let is_command = matches!(tokens[..], [Token::Position(_), _, ..]);
        for token in tokens {
            if self.depth == 0 && self.starts_game(line, &token) {
                self.next_game(line)?;
            }
            if matches!(token, Token::Word(Word::Named(_) | Word::Number(_) | Word::MoveNumber { .. })) {
                self.current.has_named_points |= names_points;
            }
            self.add(line, token)?;
        }
        if is_command {
            self.command_line = Some(line);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Vec<Script> {
        if let Some(OnLine { line, item: prose }) = self.prose.take() {
            self.current.warn(line, Concern::ProseAfterMoves { text: excerpt(&prose) });
            self.current.add_comment(&prose);
        }
        if !self.current.is_empty() {
            self.finished.push(self.current);
        } else if let Some(last) = self.finished.last_mut() {
            // No game follows these, so they are about the one above them.
            last.warnings.append(&mut self.current.warnings);
            last.settings = last.settings.take().or(self.current.settings);
        }
        self.finished.iter_mut().for_each(Script::finish);
        carry_settings_on(&mut self.finished);
        self.finished
    }

    /// A bundle is a game of its own, whatever stands around it.
    fn add_bundle(&mut self, line: usize, bundle: Result<Bundle, TextProblem>) -> Result<(), TextProblem> {
        if !self.current.is_empty() {
            self.next_game(line)?;
        }
        let tokens =
            bundle.and_then(|bundle| bundle.tokens()).unwrap_or_else(|fault| vec![Token::Fault(fault)]);
        tokens.into_iter().try_for_each(|token| self.add(line, token))?;
        self.has_ended = true;
        Ok(())
    }

    fn starts_game(&self, line: usize, token: &Token) -> bool {
        let game = &self.current;
        let is_over = self.has_ended || game.result.is_some();
        // A bug report has the latest command to the engine, and below it the whole game.
        let follows_command =
            self.command_line.is_some_and(|command| command < line) && game.settings.is_some();
        match token {
            Token::Tag { name, .. } => {
                let is_second_start = name.eq_ignore_ascii_case("FEN") && game.start.is_some();
                is_over || is_second_start || game.tag(name).is_some() || !game.actions.is_empty()
            }
            Token::Setting { .. } => game.has_begun() || is_over,
            Token::Position(_) => game.has_begun() || game.start.is_some(),
            Token::Word(Word::MoveNumber { number: 1, .. }) if game.turns >= 2 || follows_command => true,
            Token::Word(Word::Number(1)) if game.turns >= 2 && game.has_named_points => true,
            Token::Word(Word::Named(_) | Word::Numbered(_) | Word::Number(_) | Word::MoveNumber { .. }) => {
                is_over
            }
            Token::Word(Word::Mover(_)) | Token::Fault(_) => is_over,
            Token::Word(Word::Unknown(_)) => self.has_ended,
            _ => false,
        }
    }

    fn next_game(&mut self, line: usize) -> Result<(), TextProblem> {
        let mut ended = std::mem::take(&mut self.current);
        if let Some(title) = self.prose.take() {
            if ended.result.is_none() && !self.has_ended {
                warn_of_moves(&mut ended, &title);
            }
            self.current.add_title(title.line, &title.item);
        }
        self.finished.push(ended);
        self.has_ended = false;
        self.command_line = None;
        if self.finished.len() == GAMES { Err(TextProblem::TooManyGames.at(line)) } else { Ok(()) }
    }

    fn add(&mut self, line: usize, token: Token) -> Result<(), TextProblem> {
        let game = &mut self.current;
        match token {
            Token::Tag { .. } if self.depth > 0 => return Err(TextProblem::TagInVariation.at(line)),
            Token::Tag { name, value } => game.add_tag(line, name, value),
            Token::Setting { name, value } => game.add_setting(line, &name, &value),
            Token::Position(text) => game.start = Some(OnLine { line, item: text }),
            Token::Prose(text) if text.starts_with(['(', '（']) => game.add_comment(&text),
            Token::Prose(text) if !game.has_begun() && !self.has_ended => game.add_title(line, &text),
            Token::Prose(text) => match &mut self.prose {
                Some(prose) => prose.item.extend([" ", &text]),
                None => self.prose = Some(OnLine { line, item: text }),
            },
            Token::Comment(text) => game.add_comment(&text),
            Token::CommentedMoves { sign, text } => {
                game.warn(line, Concern::CommentedMoves { sign, text: excerpt(text.trim()) });
                game.add_comment(&text);
            }
            Token::OpenVariation => {
                self.depth += 1;
                game.add_note("(");
            }
            Token::CloseVariation => {
                self.depth -= 1;
                game.add_note(")");
            }
            Token::EndOfGame => self.has_ended |= game.has_begun(),
            Token::Fault(problem) => game.fail(line, problem),
            Token::Word(word) if self.depth > 0 => game.add_word_of_variation(word),
            Token::Word(word) => {
                match self.prose.take() {
                    Some(prose) if matches!(word, Word::Result(_)) => {
                        warn_of_moves(game, &prose);
                        game.add_comment(&prose.item);
                    }
                    Some(prose) => {
                        game.fail(prose.line, TextProblem::ProseBetweenMoves { text: excerpt(&prose.item) })
                    }
                    None => {}
                }
                game.add_word(line, word, self.notation);
            }
        }
        Ok(())
    }
}

/// A remark beside a game's last moves can make their line look like prose.
fn warn_of_moves(game: &mut Script, prose: &OnLine<String>) {
    let first = split_words(&prose.item).into_iter().next();
    let starts_with_number =
        matches!(first, Some(Word::Number(_) | Word::Numbered(_) | Word::MoveNumber { .. }));
    if names_a_move(&prose.item) || starts_with_number && !game.has_named_points {
        game.warn(prose.line, Concern::ProseAfterMoves { text: excerpt(&prose.item) });
    }
}

/// Settings hold for the games below them too, until one comes with tags of its own.
fn carry_settings_on(scripts: &mut [Script]) {
    let mut in_force: Option<OnLine<Settings>> = None;
    for script in scripts {
        if !script.tags.is_empty() {
            in_force = None;
            continue;
        }
        match (&mut in_force, &script.settings) {
            (Some(earlier), Some(own)) => {
                earlier.item.overlay(&own.item);
                earlier.line = own.line;
            }
            (None, own) => in_force.clone_from(own),
            (Some(_), None) => {}
        }
        script.settings.clone_from(&in_force);
    }
}
