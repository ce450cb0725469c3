//! Sanmill's puzzle packs, read as one game for each solution.

use serde::Deserialize;

use super::script::{Script, Scripts};
use super::tokens::Token;
use super::words::{Word, split_words};
use crate::error::{Error, Result};

const POSITION_KEY: &str = "\"initialPosition\"";

#[derive(Deserialize)]
struct Pack {
    puzzles: Vec<Puzzle>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Puzzle {
    title: String,
    initial_position: String,
    rule_variant_id: Option<String>,
    solutions: Vec<Solution>,
}

#[derive(Deserialize)]
struct Solution {
    moves: Vec<SolutionMove>,
}

#[derive(Deserialize)]
struct SolutionMove {
    notation: String,
    comment: Option<String>,
}

pub fn is_pack(text: &str) -> bool {
    text.trim_start().starts_with('{') && text.contains(POSITION_KEY)
}

pub fn read(text: &str) -> Result<Vec<Script>> {
    let pack: Pack = serde_json::from_str(text).map_err(|cause| {
        Error::invalid(format!("this is not a pack of Sanmill puzzles: {}", shortened(&cause.to_string())))
    })?;
    // Messages name the line of the puzzle's position.
    let mut lines =
        (1..).zip(text.lines()).flat_map(|(number, line)| line.matches(POSITION_KEY).map(move |_| number));
    let mut scripts = Scripts::default();
    for puzzle in &pack.puzzles {
        let line = lines.next().unwrap_or(1);
        for solution in &puzzle.solutions {
            let tag = |name: &str, value: &str| Token::Tag { name: name.to_owned(), value: shortened(value) };
            let variant = puzzle.rule_variant_id.as_deref().unwrap_or_default();
            let tags =
                [("Event", puzzle.title.as_str()), ("Variant", variant), ("FEN", &puzzle.initial_position)];
            scripts.add_line(line, tags.map(|(name, value)| tag(name, value)).into())?;
            for SolutionMove { notation, comment } in &solution.moves {
                let words = split_words(notation).into_iter().map(Token::Word);
                scripts.add_line(line, words.chain(comment.clone().map(Token::Comment)).collect())?;
            }
            scripts.add_line(line, vec![Token::Word(Word::Result("*"))])?;
        }
    }
    Ok(scripts.finish())
}

/// Each solution repeats its puzzle's tags, so their length must not be the file's to choose.
fn shortened(text: &str) -> String {
    text.chars().take(300).collect()
}
