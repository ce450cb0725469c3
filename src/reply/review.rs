//! The JSON of `analyse --json` and of the server's review.

use rayon::prelude::*;
use serde::Serialize;

use crate::analysis::{Caveat, Fault, Ply, Review, Reviewer};
use crate::notation::{self, Record, RuleChoice};
use crate::{Colour, Position, Tablebase, Value};

/// The games of a file, each of which may be bad, but not all.
pub fn read_games(
    input: impl std::io::Read,
    choice: RuleChoice,
) -> crate::Result<Vec<Result<Record, String>>> {
    let records = notation::read_records(input, &choice, notation::Notation::Auto)?;
    let records: Vec<_> =
        records.into_iter().map(|record| record.map_err(|cause| cause.to_string())).collect();
    match records.first() {
        Some(Err(cause)) if records.iter().all(Result::is_err) => Err(crate::Error::Invalid(cause.clone())),
        _ => Ok(records),
    }
}

pub fn reviewer_for<'a>(
    tablebase: &'a Tablebase,
    records: &[Result<Record, String>],
) -> crate::Result<Reviewer<'a>> {
    Reviewer::new(tablebase, records.iter().flatten().map(|record| record.game.position().rules()))
}

/// Reviews the games in parallel, and keeps the bad ones' messages in their places.
pub fn review_all(
    reviewer: &Reviewer,
    records: Vec<Result<Record, String>>,
) -> crate::Result<Vec<Result<Review, String>>> {
    let review = |record| match record {
        Ok(record) => reviewer.review(record).map(Ok),
        Err(cause) => Ok(Err(cause)),
    };
    records.into_par_iter().with_max_len(1).map(review).collect()
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum GameJson {
    Reviewed(Box<ReviewedJson>),
    Bad { error: String },
}

#[derive(Serialize)]
pub struct ReviewedJson {
    tags: serde_json::Map<String, serde_json::Value>,
    rules: String,
    start: String,
    r#final: String,
    summary: String,
    /// The deciding mistake's ply.
    deciding: Option<usize>,
    warnings: Vec<String>,
    plies: Vec<PlyJson>,
}

#[derive(Serialize)]
struct PlyJson {
    ply: usize,
    turn: &'static str,
    r#move: String,
    before: String,
    after: String,
    best: Option<String>,
    mistake: Option<&'static str>,
    missed_win_in_1: bool,
    better: Vec<String>,
    note: Option<&'static str>,
    comment: Option<String>,
    /// After the move.
    position: String,
}

impl From<&Result<Review, String>> for GameJson {
    fn from(outcome: &Result<Review, String>) -> GameJson {
        let review = match outcome {
            Ok(review) => review,
            Err(error) => return GameJson::Bad { error: error.clone() },
        };
        let Record { game, tags, .. } = &review.record;
        let plies = review.plies.iter().zip(&game.positions()[1..]);
        GameJson::Reviewed(Box::new(ReviewedJson {
            tags: tags.iter().map(|(name, value)| (name.clone(), value.as_str().into())).collect(),
            rules: game.position().rules().to_string(),
            start: game.positions()[0].to_string(),
            r#final: game.position().to_string(),
            summary: review.summary(),
            deciding: review.deciding_mistake().map(|ply| ply.number),
            warnings: review.warnings(),
            plies: plies.map(|(ply, position)| PlyJson::new(review, ply, position)).collect(),
        }))
    }
}

impl PlyJson {
    fn new(review: &Review, ply: &Ply, position: &Position) -> PlyJson {
        PlyJson {
            ply: ply.number,
            turn: if ply.mover == Colour::White { "white" } else { "black" },
            r#move: ply.played.to_string(),
            before: value_name(ply.before),
            after: value_name(ply.after),
            best: ply.best.map(|best| best.to_string()),
            mistake: ply.fault.and_then(|fault| match fault {
                Fault::WinToLoss => Some("win_to_loss"),
                Fault::WinToDraw => Some("win_to_draw"),
                Fault::DrawToLoss => Some("draw_to_loss"),
                Fault::SlowerWin => None,
            }),
            missed_win_in_1: ply.missed_win_in_one,
            better: ply.better.iter().map(|better| better.played.to_string()).collect(),
            note: ply.caveat.map(|caveat| match caveat {
                Caveat::Clock => "clock",
                Caveat::Repetition => "repetition",
                Caveat::Limit => "limit",
                Caveat::RepetitionIgnored => "repetition_ignored",
                Caveat::ClockIgnored => "clock_ignored",
            }),
            comment: review.comment(ply),
            position: position.to_string(),
        }
    }
}

pub fn value_name(value: Option<Value>) -> String {
    value.map_or_else(|| "unknown".to_owned(), |value| value.to_string())
}
