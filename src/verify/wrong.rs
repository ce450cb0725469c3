//! A claim in a file that does not follow from the moves.

use crate::error::{Error, Fault};
use crate::game::{Position, Table, Verdict};
use crate::storage::{Store, Stream, is_deep};

#[derive(Debug)]
pub struct Wrong {
    pub table: Table,
    pub stream: Stream,
    /// `None` if the header is wrong about the table as a whole.
    pub position: Option<Position>,
    pub stored: String,
    pub derived: String,
}

impl Wrong {
    /// A position for which the files say one thing, and its moves another.
    pub fn entry(position: Position, stored: Verdict, derived: Verdict) -> Wrong {
        let (stream, stored, derived) = if stored.value != derived.value {
            (Stream::Values, format!("a {}", stored.value), format!("a {}", derived.value))
        } else if stored.dtz != derived.dtz {
            let deep = stored.dtz.filter(|&dtz| is_deep(dtz));
            let stored = deep.map_or("DTZ 1 or 3".into(), |dtz| format!("a {} in DTZ {dtz}", stored.value));
            (Stream::Dtz, stored, in_words("DTZ", derived.dtz))
        } else {
            (Stream::Dtm, in_words("DTM", stored.dtm), in_words("DTM", derived.dtm))
        };
        Wrong { table: position.table(), stream, position: Some(position), stored, derived }
    }

    /// Names the file, the position and the remedy.
    pub fn error(&self, store: &Store) -> Error {
        let stored = self.stored.clone();
        let derived = self.derived.clone();
        let fault = match self.position {
            Some(position) => Fault::WrongEntry { position: position.to_string(), stored, derived },
            None => Fault::WrongCounts { stored, derived },
        };
        store.refusal(&store.path(self.table, self.stream), fault)
    }
}

pub fn in_words(unit: &str, plies: Option<u16>) -> String {
    plies.map_or(format!("no {unit}"), |plies| format!("{unit} {plies}"))
}

/// Why a check ends early.
pub enum Halt {
    Wrong(Wrong),
    Failed(Error),
}

impl From<Wrong> for Halt {
    fn from(wrong: Wrong) -> Halt {
        Halt::Wrong(wrong)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Failed(error)
    }
}
