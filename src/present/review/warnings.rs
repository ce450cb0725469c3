//! What limits a review. Each is a code with arguments, as the reader's warnings are.

use std::fmt;

use serde::Serialize;

use crate::analysis::{Caveat, Review};
use crate::game::Ending;
use crate::present::phrases::counted;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(strum::VariantNames), strum(serialize_all = "kebab-case"))]
pub enum ReviewWarning {
    /// The record goes on after a draw by the move limit or by repetition.
    PlayedPastDraw { ply: usize, rule: Ending },

    /// Some plies are not judged. The command solves the first of their tables.
    MissingTables { command: String },

    /// The search for repetitions ran out of memory after so many plies, the first of which is `ply`.
    RepetitionUnknown { ply: usize, plies: usize },
}

impl Review {
    /// What limits the review, in English: how the record was read, draws that were played past, and
    /// missing tables.
    pub fn warnings(&self) -> Vec<String> {
        let of_review = self.own_warnings().into_iter().map(|warning| warning.to_string());
        self.record.warnings().into_iter().chain(of_review).collect()
    }

    /// The review's own warnings, for a reader of its summary, which tells of missing tables.
    pub(crate) fn warnings_beside_summary(&self) -> Vec<ReviewWarning> {
        let mut warnings = self.own_warnings();
        warnings.retain(|warning| !matches!(warning, ReviewWarning::MissingTables { .. }));
        warnings
    }

    /// The review's own warnings, without those of reading the record.
    pub(crate) fn own_warnings(&self) -> Vec<ReviewWarning> {
        let passed = self.first_passed_draw().map(|(ply, rule)| ReviewWarning::PlayedPastDraw { ply, rule });
        let missing =
            self.missing.as_ref().map(|missing| ReviewWarning::MissingTables { command: missing.command() });
        let mut in_doubt = self.plies.iter().filter(|ply| ply.caveat == Some(Caveat::RepetitionUnknown));
        let unknown = in_doubt
            .next()
            .map(|first| ReviewWarning::RepetitionUnknown { ply: first.number, plies: 1 + in_doubt.count() });
        [passed, missing, unknown].into_iter().flatten().collect()
    }
}

impl fmt::Display for ReviewWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ReviewWarning::PlayedPastDraw { ply, rule } => {
                write!(f, "the record plays on past a draw at ply {ply}, where {rule}; it is judged as if ")?;
                f.write_str(match rule {
                    Ending::MoveLimit => "the clock started again there (--limit sets another limit)",
                    _ => "the count of repetitions started again there",
                })
            }
            ReviewWarning::MissingTables { command } => {
                write!(f, "plies outside the solved tables are not judged; `{command}` solves them")
            }
            ReviewWarning::RepetitionUnknown { ply, plies } => write!(
                f,
                "repetition would take too much memory to work out, so the value is unknown after {}, from ply {ply} on",
                counted(*plies, "ply", "plies")
            ),
        }
    }
}
