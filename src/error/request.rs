//! Why a request is refused, though the rules allow it and its text could be read.

use serde::Serialize;

use crate::game::Rules;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum RequestProblem {
    #[error("the position has the rules \"{position}\", but the tables \"{tables}\"")]
    OtherRules { position: Rules, tables: Rules },

    #[error("TRILHA_KERNEL is {name:?}, but this machine runs only {}", available.join(", "))]
    UnknownKernel { name: String, available: Vec<&'static str> },

    #[error("DTM needs rules with no move limit, but these have one of {plies} plies")]
    DtmUnderLimit { rules: Rules, plies: u16 },

    #[error("no table has as few as {pieces} pieces; the smallest, 3v3, has 6")]
    TooFewPiecesForTable { pieces: u8 },

    #[error("there is nothing to check: a derived table stores no positions")]
    NothingToCheck,

    #[error("levels run from 1 to {highest}, not {level}")]
    UnknownLevel { level: u8, highest: u8 },

    #[error("there is no theme called {name:?}; the themes are {}", known.join(", "))]
    UnknownTheme { name: String, known: Vec<&'static str> },

    #[error("the tree would have more than {most_positions} positions; ask for fewer plies, or start later")]
    TreeTooLarge { most_positions: usize },

    #[error("Sanmill cannot play puzzles under the rules \"{rules}\": {reason}")]
    BeyondSanmill { rules: Rules, reason: String },

    #[error("{path:?} is the folder of the rules \"{rules}\", not of \"{asked}\"")]
    FolderOfOtherRules { path: String, rules: Rules, asked: Rules },

    #[error("this system has no data directory")]
    NoDataDirectory,

    #[error("cannot read {path:?}: {cause}")]
    Unreadable { path: String, cause: String },

    #[error("cannot write {path:?}: {cause}")]
    Unwritable { path: String, cause: String },

    #[error("cannot start {program:?}: {cause}")]
    CannotStart { program: String, cause: String },

    #[error("{engine:?} takes {name} from {least} to {most}, but these rules need {value}")]
    OutOfEngineRange { engine: String, name: &'static str, value: i64, least: i64, most: i64 },

    #[error("{engine:?} takes its rules as Sanmill's settings, which cannot express these ({rules})")]
    RulesBeyondSettings { engine: String, rules: Rules },
}
