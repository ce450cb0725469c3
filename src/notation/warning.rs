//! What the reader of a record should know about how its text was taken.

use std::fmt;

use serde::Serialize;

use super::rules::{Difference, LackedRule};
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
pub enum Concern {
    #[error("PlyCount is {count}, which does not fit the moves; are some missing?")]
    PlyCountDiffers { count: usize },

    #[error("{text:?} follows the moves, and is taken as a comment")]
    ProseAfterMoves { text: String },

    #[error("{sign} starts a comment, so {text:?} is not played")]
    CommentedMoves { sign: &'static str, text: String },

    #[error("the record starts in the middle of a turn, and is judged after {removal}")]
    StartsMidTurn { removal: Action },

    #[error("{step} closes a mill but removes nothing yet, so that turn is left out")]
    EndsMidTurn { step: Action },

    #[error("ply {ply} needs a rule that trilha lacks ({rule}), so only the plies before it are judged")]
    CutShort { ply: usize, rule: LackedRule },

    #[error("the record's rules include {rule}, which trilha lacks, so it is judged without")]
    LackedRule { rule: LackedRule },

    #[error("the rules {text:?} are unknown to this version of trilha, and are not applied")]
    UnknownRules { text: String },

    #[error("{}", overridden(differences))]
    RulesOverridden { differences: Vec<Difference> },
}

impl Concern {
    pub fn at(self, line: usize) -> Warning {
        Warning { concern: self, line }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.concern)
    }
}

fn overridden(differences: &[Difference]) -> String {
    let list = |flag: fn(&Difference) -> &str| differences.iter().map(flag).collect::<Vec<_>>().join(" ");
    format!(
        "the record was played with {}, but the flags override that, so it is judged with {}",
        list(|difference| &difference.record_flag),
        list(|difference| &difference.judged_flag)
    )
}
