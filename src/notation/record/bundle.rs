//! The JSON that Sanmill attaches to a bug report, between two marker lines.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::token::Token;
use super::tokenizer::Tokenizer;
use super::written::Notation;
use crate::notation::problem::TextProblem;
use crate::notation::rules::Settings;
use crate::notation::text::{is_remark, plain, printable, shorten};

/// Whether a line is `-----BEGIN SANMILL DIAGNOSTIC BUNDLE v1-----`, or the one with `END`.
pub fn is_marker(line: &str, word: &str) -> bool {
    let words = line.trim_start_matches(|first: char| !first.is_alphabetic());
    words.strip_prefix(word).is_some_and(|rest| plain(rest).starts_with(" SANMILL DIAGNOSTIC BUNDLE"))
}

#[derive(Deserialize)]
pub struct Bundle {
    #[serde(default)]
    config: Config,
    game: BundledGame,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Config {
    rule_settings: Map<String, Value>,
}

#[derive(Deserialize)]
struct BundledGame {
    /// The position on the screen, which the moves have led to.
    fen: String,
    /// The whole game as PGN, with a `FEN` tag if it was set up.
    #[serde(default)]
    moves: String,
}

impl Bundle {
    /// From the lines between the markers.
    pub fn read<'a>(lines: impl Iterator<Item = &'a str>) -> Result<Bundle, TextProblem> {
        let json: Vec<&str> = lines.filter(|line| !is_remark(line)).collect();
        // Mail and web pages keep indentation as non-breaking spaces.
        serde_json::from_str(&json.join("\n").replace('\u{a0}', " "))
            .map_err(|cause| TextProblem::BadJson { cause: printable(&shorten(&cause.to_string(), 200)) })
    }

    pub fn tokens(&self) -> Result<Vec<Token>, TextProblem> {
        let BundledGame { fen, moves } = &self.game;
        let mut tokens = vec![Token::Tag { name: "Site".to_owned(), value: "Sanmill".to_owned() }];
        tokens.extend(setting_tokens(&self.config.rule_settings));
        // The moves pass through the position, unless it is in mid-turn (r) or after the end (o).
        let is_passed = !fen.split(' ').any(|field| field == "r" || field == "o");
        if moves.is_empty() || is_passed && !moves.contains("[FEN") {
            tokens.push(Token::Position(fen.clone()));
        }
        let mut tokenizer = Tokenizer::new(Notation::Auto);
        for (number, line) in (1..).zip(moves.lines()) {
            tokens.extend(tokenizer.line(number, line)?);
        }
        tokenizer.finish()?;
        Ok(tokens)
    }
}

/// The rule settings in an object of Sanmill's, as its bundles and its puzzles have one.
pub fn setting_tokens(all: &Map<String, Value>) -> Vec<Token> {
    /// Sanmill has fewer, and shorter ones. A puzzle repeats them for each solution, so their size must
    /// not be the file's to choose.
    const MOST: usize = 100;
    let known = all.iter().filter(|(name, value)| !value.is_null() && Settings::knows(name));
    let token = |(name, value): (&String, &Value)| {
        let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        Token::Setting { name: shorten(name, MOST), value: shorten(&value, MOST) }
    };
    known.take(MOST).map(token).collect()
}
