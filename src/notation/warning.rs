//! What the reader of a record should know about how its text was taken.

use std::fmt;

use serde::Serialize;

use super::rules::{LackedRule, RuleDifference};
use crate::game::Action;

/// A concern, with the line of the file that raises it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Warning {
    #[serde(flatten)]
    pub concern: Concern,
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(strum::VariantNames), strum(serialize_all = "kebab-case"))]
pub enum Concern {
    #[error("PlyCount is {count}, which does not fit the moves; are some missing?")]
    PlyCountDiffers { count: usize },

    #[error("{text:?} follows the moves, and is taken as a comment")]
    ProseAfterMoves { text: String },

    #[error("{sign} starts a comment, so {text:?} is not played")]
    CommentedMoves { sign: &'static str, text: String },

    #[error("the record starts in the middle of a turn, and is judged after {removal}")]
    StartsMidTurn { removal: Action },

    #[error("{step} closes a mill but still lacks a removal, so that turn is left out")]
    EndsMidTurn { step: Action },

    #[error("ply {ply} needs a rule that trilha lacks ({rule}), so the record is followed only that far")]
    CutShort { ply: usize, rule: LackedRule },

    #[error("the record's rules include {rule}, which trilha lacks")]
    LackedRule { rule: LackedRule },

    #[error("{}", overridden(differences))]
    RulesOverridden { differences: Vec<RuleDifference> },
}

impl Concern {
    /// Whether it is about the rules, which the games of a file tend to share.
    pub fn is_about_rules(&self) -> bool {
        matches!(self, Concern::LackedRule { .. } | Concern::RulesOverridden { .. })
    }

    pub fn at(self, line: usize) -> Warning {
        Warning { concern: self, line }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.concern)
    }
}

fn overridden(differences: &[RuleDifference]) -> String {
    let list = |value: fn(&RuleDifference) -> &str| {
        let pairs =
            differences.iter().map(|difference| format!("{}={}", difference.option, value(difference)));
        pairs.collect::<Vec<_>>().join(" ")
    };
    let record = list(|difference| &difference.record);
    let judged = list(|difference| &difference.judged);
    format!("the record was played with {record}, but is judged with {judged}, as chosen")
}
