//! The errors for a table that is missing or faulty, each with the command that mends it.

use std::path::{Path, PathBuf};

use super::fault::{Fault, Remedy};
use super::stream::Stream;
use crate::error::Error;
use crate::game::{Depth, Rules, Table};
use crate::notation::{repair_command, solve_command};

/// What a solve must make for an [`Error::Missing`] to go away.
#[derive(Clone, Copy, Debug)]
pub struct Needed {
    pub rules: Rules,
    pub table: Table,
    pub depth: Depth,
}

impl Needed {
    /// `None` for any other kind of error.
    pub fn by(error: &Error) -> Option<Needed> {
        let Error::Missing { needs, .. } = error else { return None };
        needs.downcast_ref().copied()
    }
}

/// All that a command has to name.
#[derive(Clone)]
pub struct Adviser {
    pub root: PathBuf,
    pub rules: Rules,
}

impl Adviser {
    pub fn missing(&self, table: Table, stream: Stream) -> Error {
        let name = match stream {
            Stream::Values => table.to_string(),
            Stream::Dtz | Stream::Dtm => format!("{table} with {}", stream.extension().to_uppercase()),
        };
        let depth = stream.depth();
        Error::Missing {
            table: name,
            command: solve_command(&self.root, self.rules, table, depth),
            needs: Box::new(Needed { rules: self.rules, table, depth }),
        }
    }

    pub fn refusal(&self, path: &Path, fault: &Fault) -> Error {
        self.refusal_with(path, fault, fault.remedy())
    }

    pub fn refusal_with(&self, path: &Path, fault: &Fault, remedy: Remedy) -> Error {
        let repair = repair_command(&self.root, self.rules);
        let remedy = match remedy {
            Remedy::MakeAgain => format!("`{repair}` makes it again"),
            Remedy::SetAside => format!("`{repair}` sets it aside"),
            Remedy::Rename => format!("`{repair}` gives it its name back"),
            Remedy::Leave => {
                format!("upgrade trilha or, if the file is damaged, delete it and run `{repair}`")
            }
        };
        Error::Damaged { path: path.to_owned(), reason: fault.to_string(), remedy }
    }
}
