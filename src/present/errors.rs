//! An [`Error`] in words and in JSON, with the command or the flag that mends it.
//!
//! Rust, Python, C, HTTP and the command line all take their messages and codes from here.

use std::fmt::{self, Display, Formatter};

use serde::{Serialize, Serializer};
use serde_json::json;

use super::flags::{flags_for_no_limit, repair_command, rule_flags_in_words, solve_command};
use super::phrases::human_bytes;
use crate::error::{
    Damage, Error, ExportProblem, MissingTable, Obstacle, Problem, Remedy, RequestProblem, Shortage,
};
use crate::game::Depth;
use crate::notation::TextProblem;

impl Error {
    /// The name of this kind of failure, such as `missing-table` or `illegal-move`. Python, C and
    /// the HTTP API give the same.
    pub fn code(&self) -> String {
        json!(self)["code"].as_str().expect("every error has a code").to_owned()
    }
}

impl std::error::Error for Error {}

impl Display for Error {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Error::Invalid(problem) => match advice(problem) {
                Some(advice) => write!(f, "{problem}; {advice}"),
                None => write!(f, "{problem}"),
            },
            Error::Missing(missing) => {
                write!(f, "table {} is missing; `{}` makes it", missing.name(), missing.command())
            }
            Error::Damaged(damage) => {
                write!(f, "{}: {}; {}", damage.path.display(), damage.fault, damage.advice())
            }
            Error::NoRoom(shortage) => write!(f, "{shortage}"),
            Error::Interrupted => f.write_str("interrupted"),
            Error::Io { path, cause } => write!(f, "{}: {cause}", path.display()),
        }
    }
}

/// An object with the [`code`](Error::code) and its arguments.
impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let object = match self {
            Error::Invalid(problem) => json!(problem),
            Error::Missing(missing) => {
                json!({"code": "missing-table", "table": missing.name(), "command": missing.command()})
            }
            Error::Damaged(damage) => json!({"code": "damaged-table", "file": damage.path.to_string_lossy()}),
            Error::NoRoom(shortage) => json!(shortage),
            Error::Interrupted => json!({"code": "interrupted"}),
            Error::Io { cause, .. } => json!({"code": "io", "cause": cause.to_string()}),
        };
        object.serialize(serializer)
    }
}

impl MissingTable {
    /// Such as `6v4`, or `6v4 with DTZ` if its distances are what is missing.
    pub fn name(&self) -> String {
        match self.depth {
            Depth::None => self.table.to_string(),
            Depth::Dtz => format!("{} with DTZ", self.table),
            Depth::Dtm => format!("{} with DTM", self.table),
        }
    }

    /// The `trilha` command line that solves it.
    pub fn command(&self) -> String {
        solve_command(self)
    }
}

impl Damage {
    /// What to do about it.
    pub(crate) fn advice(&self) -> String {
        let repair = repair_command(&self.directory, self.rules);
        match self.remedy {
            Remedy::MakeAgain => format!("`{repair}` makes it again"),
            Remedy::SetAside => format!("`{repair}` sets it aside"),
            Remedy::Rename => format!("`{repair}` gives it its name back"),
            Remedy::Leave => {
                format!("upgrade trilha or, if the file is damaged, delete it and run `{repair}`")
            }
            Remedy::SolveAnew => "this table or one that it leads to was solved wrongly, so solve the game \
                                  into an empty directory, and report a bug if that does not help"
                .to_owned(),
        }
    }
}

impl Display for Shortage {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        const MIB: u64 = 1 << 20;
        match self {
            Shortage::BudgetTooSmall { budget_bytes, least_bytes } => {
                let budget = budget_bytes / MIB;
                let least = least_bytes.div_ceil(MIB);
                write!(f, "this solve does not fit in {budget} MiB of memory; ")?;
                write!(f, "the least that would do is {least} MiB (--memory {least}M)")
            }
            Shortage::MemoryTooSmall { needed_bytes, free_bytes } => {
                write!(
                    f,
                    "this needs {} MiB of memory, but only {} MiB is free",
                    needed_bytes / MIB,
                    free_bytes / MIB
                )
            }
            Shortage::MemoryRefused { bytes, cause } => {
                write!(f, "the system refused {} MiB more memory: {cause}", bytes / MIB)
            }
            &Shortage::DiskTooSmall { needed_bytes, free_bytes } => {
                let [needed, free] = [needed_bytes, free_bytes].map(human_bytes);
                write!(
                    f,
                    "this needs about {needed} of disk, but only {free} is free; \
                     ask for less, use another disk, or remove a game that `trilha tables` lists"
                )
            }
            Shortage::MateTooLong { table, plies } => {
                write!(f, "table {table} has a mate of {plies} plies or more, which DTM cannot hold")
            }
            Shortage::LineTooLong { plies } => write!(f, "the line does not end within {plies} plies"),
            Shortage::RepetitionTooDeep { most_bytes } => write!(
                f,
                "the value is unknown: working out what repetition changes would take more than {} MiB",
                *most_bytes as u64 / MIB
            ),
        }
    }
}

/// The flags that would help.
fn advice(problem: &Problem) -> Option<String> {
    match problem {
        Problem::Request(RequestProblem::DtmUnderLimit { rules, .. }) => {
            Some(format!("add {}", flags_for_no_limit(*rules)))
        }
        Problem::Request(RequestProblem::NoDataDirectory) => {
            Some("give --tables DIR or TRILHA_TABLES".to_owned())
        }
        Problem::Request(RequestProblem::FolderOfOtherRules { rules, .. }) => {
            Some(format!("give {}, or name the directory above it", rule_flags_in_words(*rules)))
        }
        Problem::Text(TextProblem::UnderRules { legal_as_stated: true, .. }) => {
            Some("leave out the rule flags to read it so".to_owned())
        }
        Problem::Text(TextProblem::UnderRules { legal_with: Some(switch), .. }) => {
            Some(format!("--{switch} reads it so"))
        }
        Problem::Text(TextProblem::UnderRules { legal_under, .. }) if !legal_under.is_empty() => {
            Some(format!("--rules {} reads it so", legal_under[0]))
        }
        Problem::Text(problem) if *problem.cause() == TextProblem::BareNumbers => {
            Some("if these are OpenSpiel's actions, give --notation openspiel".to_owned())
        }
        Problem::Export(problem) => export_advice(problem).map(str::to_owned),
        _ => None,
    }
}

fn export_advice(problem: &ExportProblem) -> Option<&'static str> {
    Some(match problem {
        ExportProblem::FormatNeedsPath { .. } => "it needs --out PATH",
        ExportProblem::DtmUnderLimit => "add --limit none, or select by --dtz",
        ExportProblem::NotMalomRules { .. } => {
            "use --rules classic, --rules lasker, or --rules twelve --limit none"
        }
        ExportProblem::MalomHoldsWholeTables => "only --table, --pieces and --phase apply",
        ExportProblem::BadDestination { obstacle: Obstacle::Exists, .. } => "--force replaces it",
        ExportProblem::BadDestination { obstacle: Obstacle::NotEmpty, .. } => {
            "--force replaces the files that this export writes, and keeps the others"
        }
        _ => return None,
    })
}
