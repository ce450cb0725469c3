//! The reply of `/api/codes`: every code that another reply may hold, for a client that words them itself.

use serde::Serialize;
use strum::VariantNames;

use super::ServerProblem;
use super::parameters::ParameterProblem;
use super::puzzles::PuzzleProblem;
use super::rooms::RoomProblem;
use crate::analysis::{Gain, MistakeKind};
use crate::game::{GameProblem, Objection};
use crate::notation::{Concern, Field, LackedRule, PositionProblem, RulesProblem, TextProblem};
use crate::present::review::ReviewWarning;

/// Those of the library's other errors that a request can meet.
const OF_THE_LIBRARY: &[&str] =
    &["missing-table", "damaged-table", "interrupted", "repetition-too-deep", "unknown-level"];

/// Variants that only hold a lower layer's problem, which gives the code.
const WRAPPERS: [&str; 3] = ["game", "position", "rules"];

#[derive(Serialize)]
pub struct Codes {
    /// Of refusals and warnings.
    problems: Vec<&'static str>,
    fields: &'static [&'static str],
    lacked: &'static [&'static str],
    kinds: &'static [&'static str],
    shows: &'static [&'static str],
}

pub fn all() -> Codes {
    let problems = [
        GameProblem::VARIANTS,
        Objection::VARIANTS,
        PositionProblem::VARIANTS,
        RulesProblem::VARIANTS,
        TextProblem::VARIANTS,
        Concern::VARIANTS,
        ReviewWarning::VARIANTS,
        ServerProblem::VARIANTS,
        ParameterProblem::VARIANTS,
        PuzzleProblem::VARIANTS,
        RoomProblem::VARIANTS,
        OF_THE_LIBRARY,
    ];
    Codes {
        problems: problems.concat().into_iter().filter(|code| !WRAPPERS.contains(code)).collect(),
        fields: Field::VARIANTS,
        lacked: LackedRule::VARIANTS,
        kinds: MistakeKind::VARIANTS,
        shows: Gain::VARIANTS,
    }
}
