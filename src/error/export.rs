//! Why an export is refused.

use serde::Serialize;

use crate::game::Table;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum ExportProblem {
    #[error("the formats are {}", known.join(", "))]
    UnknownFormat { known: Vec<&'static str> },

    #[error("this trilha was built without the Cargo feature {format:?}, which writes that format")]
    FormatNotBuilt { format: &'static str },

    #[error("{format} cannot go down a pipe")]
    FormatNeedsPath { format: &'static str },

    #[error("expected plies from 0 to 65535, as in 5, 5..9, 5.. or ..9")]
    NotPlies,

    #[error("expected 24 of W, B, . and ?, in reading order")]
    NotAPattern,

    #[error("the smaller number comes first")]
    PliesBackwards,

    #[error("DTM exists only without a move limit")]
    DtmUnderLimit,

    #[error("only sliding positions have a DTZ, and none of these tables has any")]
    DtzWhilePlacing,

    #[error("only sliding positions can be a zugzwang, and none of these tables has any")]
    ZugzwangWhilePlacing,

    #[error("a draw has no distance, so draws cannot be selected by one")]
    DistanceOfDraw,

    #[error("no table has so few pieces; the smallest sliding table has 6")]
    TooFewPieces,

    #[error("Malom's format cannot express these rules ({rules}): in its files {}", malom_rule(option))]
    NotMalomRules { rules: String, option: &'static str },

    #[error("Malom's files hold whole tables in a fixed layout")]
    MalomHoldsWholeTables,

    #[error("Malom's format has no file for {table}, which no game reaches")]
    NotMalomSector { table: Table },

    #[error("table {table} has a DTM that Malom's slots cannot hold")]
    DtmTooLongForMalom { table: Table },

    #[error("a strategy is for the whole game, and has no rows to select or columns to add")]
    StrategyHoldsWholeGame,

    #[error("{path:?} {obstacle}")]
    BadDestination { path: String, obstacle: Obstacle },
}

/// What keeps an export from a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    #[error("names a directory, but this format is one file")]
    NamesDirectory,
    #[error("is in a directory that does not exist")]
    NoParent,
    #[error("is not a regular file, which this format needs")]
    NotFile,
    #[error("exists")]
    Exists,
    #[error("is not a directory, which Malom's format needs")]
    NotDirectory,
    #[error("is not empty")]
    NotEmpty,
    #[error("holds Malom files that trilha did not write; the two cannot be mixed, so move them away")]
    ForeignDatabase,
}

/// What Malom's games have in place of another value of the option with this name.
fn malom_rule(option: &str) -> String {
    match option {
        "men" | "diagonals" => {
            "the game has nine men without diagonals, twelve with them, or Lasker's ten".to_owned()
        }
        "flying" => "a side with three pieces always flies".to_owned(),
        "limit" | "endgame-limit" => "there is no move limit".to_owned(),
        _ => format!("there is no such rule as {option}"),
    }
}
