//! A game in the JSON of `analyse --json` and of the server's review.

use serde::Serialize;

use super::warnings::ReviewWarning;
use crate::analysis::{Caveat, Gain, MistakeKind, MoveFault, Phase, Review, ReviewedMove};
use crate::error::MissingTable;
use crate::game::{Colour, Move, Rules};
use crate::notation::{self, LackedRule, RulesOrigin, TextProblem};
use crate::present::to_json;
use crate::present::words::value_name;

#[derive(Serialize)]
#[serde(untagged)]
pub enum ReviewJson {
    Reviewed(Box<ReviewedJson>),
    Bad { error: String, problem: TextProblem },
}

#[derive(Serialize)]
pub struct ReviewedJson {
    tags: serde_json::Map<String, serde_json::Value>,
    /// Those that it is judged by.
    rules: Rules,
    /// Those that it was played by.
    record_rules: Rules,
    rules_from: RulesOrigin,
    lacked: Vec<LackedRule>,
    unjudged: usize,
    missing_command: Option<String>,
    start: String,
    r#final: String,
    /// The record's own.
    result: Option<&'static str>,
    summary: String,
    /// The deciding mistake's ply.
    deciding: Option<usize>,
    warnings: Vec<String>,
    /// The same warnings, in the same order.
    warning_codes: Vec<WarningJson>,
    plies: Vec<PlyJson>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum WarningJson {
    OfRecord(notation::Warning),
    OfReview(ReviewWarning),
}

#[derive(Serialize)]
struct PlyJson {
    ply: usize,
    turn: Colour,
    #[serde(flatten)]
    verdict: MoveVerdictJson,
    best: Option<Move>,
    missed_win_in_1: bool,
    better: Vec<Move>,
    judged: bool,
    decision: bool,
    phase: Phase,
    comment: Option<String>,
    /// After the move.
    position: String,
}

/// What a move did and why, without giving a better one away.
#[derive(Serialize)]
pub struct MoveVerdictJson {
    r#move: Move,
    before: &'static str,
    after: &'static str,
    mistake: Option<MoveFault>,
    kind: Option<MistakeKind>,
    refutation: Option<Vec<Move>>,
    shows: Option<Gain>,
    note: Option<Caveat>,
}

impl Review {
    /// The review as one of the `games` that `trilha analyse --json` prints.
    pub fn to_json(&self) -> String {
        to_json(&ReviewedJson::from(self))
    }
}

impl From<&Result<Review, TextProblem>> for ReviewJson {
    fn from(outcome: &Result<Review, TextProblem>) -> ReviewJson {
        match outcome {
            Ok(review) => ReviewJson::Reviewed(Box::new(review.into())),
            Err(problem) => ReviewJson::Bad { error: problem.to_string(), problem: problem.clone() },
        }
    }
}

impl From<&Review> for ReviewedJson {
    fn from(review: &Review) -> ReviewedJson {
        let record = &review.record;
        let of_record = record.warnings.iter().cloned().map(WarningJson::OfRecord);
        ReviewedJson {
            tags: record.tags.iter().map(|(name, value)| (name.clone(), value.as_str().into())).collect(),
            rules: review.rules(),
            record_rules: record.rules.own.rules,
            rules_from: record.rules.origin,
            lacked: record.lacked().into(),
            unjudged: review.unjudged(),
            missing_command: review.missing.as_ref().map(MissingTable::command),
            start: record.game.positions()[0].to_string(),
            r#final: record.game.position().to_string(),
            result: record.stated_result(),
            summary: review.summary(),
            deciding: review.deciding_mistake().map(|ply| ply.number),
            warnings: review.warnings(),
            warning_codes: of_record
                .chain(review.own_warnings().into_iter().map(WarningJson::OfReview))
                .collect(),
            plies: review.plies.iter().map(|ply| PlyJson::new(review, ply)).collect(),
        }
    }
}

impl PlyJson {
    fn new(review: &Review, ply: &ReviewedMove) -> PlyJson {
        PlyJson {
            ply: ply.number,
            turn: ply.mover,
            verdict: ply.into(),
            best: ply.best,
            missed_win_in_1: ply.missed_win_in_one,
            better: ply.better.iter().map(|better| better.played).collect(),
            judged: ply.is_judged,
            decision: ply.is_decision,
            phase: Phase::of(ply.position),
            comment: review.comment(ply),
            position: review.record.game.positions()[ply.number].to_string(),
        }
    }
}

impl From<&ReviewedMove> for MoveVerdictJson {
    fn from(ply: &ReviewedMove) -> MoveVerdictJson {
        MoveVerdictJson {
            r#move: ply.played,
            before: value_name(ply.before),
            after: value_name(ply.after),
            mistake: ply.fault.filter(|_| ply.is_mistake()),
            kind: ply.kind,
            refutation: ply.refutation.as_ref().map(|refutation| refutation.moves.clone()),
            shows: ply.refutation.as_ref().and_then(|refutation| refutation.shows),
            note: ply.caveat,
        }
    }
}
