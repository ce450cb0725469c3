//! Sanmill's puzzles, in a pack or alone, read as one game for each solution.

use serde::Deserialize;
use serde_json::{Map, Value};

use super::bundle::setting_tokens;
use super::games::GameSplitter;
use super::lexer::{Word, split_words};
use super::script::Script;
use super::token::Token;
use crate::notation::problem::TextProblem;
use crate::notation::text::{is_remark, printable, shorten};

const POSITION_KEY: &str = "\"initialPosition\"";

#[derive(Deserialize)]
struct PuzzleFile {
    #[serde(default)]
    puzzles: Vec<PackedPuzzle>,
    puzzle: Option<PackedPuzzle>,
    metadata: Option<PackMetadata>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PackMetadata {
    rule_variant_id: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PackedPuzzle {
    title: String,
    initial_position: String,
    rule_variant_id: Option<String>,
    /// An object with all of Sanmill's rule settings, as text.
    rule_settings_json: Option<Value>,
    solutions: Vec<PackedSolution>,
}

#[derive(Default, Deserialize)]
struct PackedSolution {
    moves: Vec<SolutionMove>,
}

#[derive(Deserialize)]
struct SolutionMove {
    notation: String,
    comment: Option<String>,
}

pub fn holds_puzzles(text: &str) -> bool {
    let mut content = text.lines().map(str::trim_start).filter(|line| !line.is_empty() && !is_remark(line));
    text.contains(POSITION_KEY) && content.next().is_some_and(|first| first.starts_with('{'))
}

/// Empties the remarks' lines, which keeps the others' numbers. No line of JSON starts like a remark.
fn without_remarks(text: &str) -> String {
    text.split_inclusive('\n').map(|line| if is_remark(line) { "\n" } else { line }).collect()
}

pub fn read(text: &str) -> Result<Vec<Script>, TextProblem> {
    let text = &without_remarks(text);
    // Messages name the line of the puzzle's position.
    let mut lines =
        (1..).zip(text.lines()).flat_map(|(number, line)| line.matches(POSITION_KEY).map(move |_| number));
    let mut games = GameSplitter::default();
    // Files that were joined hold one object after another.
    for object in serde_json::Deserializer::from_str(text).into_iter::<Value>() {
        let file = read_file(object.map_err(not_puzzles)?)?;
        let variant = file.metadata.and_then(|metadata| metadata.rule_variant_id).unwrap_or_default();
        for puzzle in file.puzzles.iter().chain(&file.puzzle) {
            puzzle.add_to(&mut games, lines.next().unwrap_or(1), &variant)?;
        }
    }
    Ok(games.finish())
}

fn read_file(object: Value) -> Result<PuzzleFile, TextProblem> {
    if object.get("puzzles").or(object.get("puzzle")).is_some() {
        return serde_json::from_value(object).map_err(not_puzzles);
    }
    let puzzle = serde_json::from_value(object).map_err(not_puzzles)?;
    Ok(PuzzleFile { puzzles: Vec::new(), puzzle: Some(puzzle), metadata: None })
}

impl PackedPuzzle {
    /// A puzzle without a solution is a game without moves.
    fn add_to(
        &self,
        games: &mut GameSplitter,
        line: usize,
        variant_of_pack: &str,
    ) -> Result<(), TextProblem> {
        let settings = self.settings().map_err(|cause| not_puzzles(cause).at(line))?;
        let variant = self.rule_variant_id.as_deref().unwrap_or(variant_of_pack);
        let tags = [
            ("Event", &*self.title),
            ("Site", "Sanmill"),
            ("Variant", variant),
            ("FEN", &self.initial_position),
        ];
        let tag = |(name, value): (&str, &str)| Token::Tag { name: name.to_owned(), value: shortened(value) };

        let unsolved = self.solutions.is_empty().then(PackedSolution::default);
        for solution in self.solutions.iter().chain(&unsolved) {
            games.add_line(line, tags.map(tag).into_iter().chain(settings.iter().cloned()).collect())?;
            for SolutionMove { notation, comment } in &solution.moves {
                let words = split_words(notation).into_iter().map(Token::Word);
                games.add_line(line, words.chain(comment.clone().map(Token::Comment)).collect())?;
            }
            games.add_line(line, vec![Token::Word(Word::Result("*"))])?;
        }
        Ok(())
    }

    fn settings(&self) -> serde_json::Result<Vec<Token>> {
        let all: Map<String, Value> = match &self.rule_settings_json {
            None => Map::new(),
            Some(Value::String(text)) if text.trim().is_empty() => Map::new(),
            Some(Value::String(text)) => serde_json::from_str(text)?,
            Some(object) => serde_json::from_value(object.clone())?,
        };
        Ok(setting_tokens(&all))
    }
}

fn not_puzzles(cause: serde_json::Error) -> TextProblem {
    TextProblem::NotPuzzles { cause: printable(&shortened(&cause.to_string())) }
}

/// Each solution repeats its puzzle's tags, so their length must not be the file's to choose.
fn shortened(text: &str) -> String {
    shorten(text, 300)
}
