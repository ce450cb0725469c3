//! What to solve.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::error::RequestProblem;
use crate::error::Result;
use crate::game::{Depth, FEWEST_MEN, Rules, Table};
use crate::stop::Stop;
use crate::storage::{Store, Stream};

const GIB: u64 = 1 << 30;

/// Which tables to solve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Game,
    /// The tables with empty hands and at most this many pieces.
    Pieces(u8),
    /// One table and all that it depends on.
    Table(Table),
    /// One job of the plan, whose dependencies must be there.
    Job(Table),
    /// Only the damaged files, and what they depend on.
    Nothing,
}

#[derive(Clone, Debug)]
pub struct Request {
    pub directory: PathBuf,
    pub rules: Rules,
    pub depth: Depth,
    pub scope: Scope,
    /// Files to make again, though they are there.
    pub damaged: BTreeSet<(Table, Stream)>,
    /// In bytes; `None` for [`Request::memory_cap`].
    pub memory: Option<u64>,
    /// Setting it ends the solve with [`Error::Interrupted`].
    pub stop: Stop,
}

impl Request {
    pub fn new(directory: &Path, rules: Rules) -> Request {
        Request {
            directory: directory.to_owned(),
            rules,
            depth: Depth::default(),
            scope: Scope::Game,
            damaged: BTreeSet::new(),
            memory: None,
            stop: Stop::default(),
        }
    }

    /// The most that the default budget can be.
    pub fn memory_cap(&self) -> u64 {
        let repairs_dtm = self.damaged.iter().any(|&(_, stream)| stream == Stream::Dtm);
        if self.depth == Depth::Dtm || repairs_dtm || self.rules.most_men() > 9 { 8 * GIB } else { 4 * GIB }
    }

    /// The tables that the request is for.
    pub fn tables(&self) -> Result<Vec<Table>> {
        if self.depth == Depth::Dtm
            && let Some(limit) = self.rules.limit().or(self.rules.endgame_limit())
        {
            return Err(RequestProblem::DtmUnderLimit { rules: self.rules, plies: limit }.into());
        }
        match self.scope {
            Scope::Game => Ok(Table::all(self.rules)),
            Scope::Pieces(pieces) if pieces < 2 * FEWEST_MEN => {
                Err(RequestProblem::TooFewPiecesForTable { pieces }.into())
            }
            Scope::Pieces(pieces) => {
                let is_wanted = |table: &Table| table.is_sliding() && table.on_board() <= pieces;
                Ok(Table::all(self.rules).into_iter().filter(is_wanted).collect())
            }
            Scope::Table(table) | Scope::Job(table) => Ok(table.check(self.rules)?.with_its_pair(self.rules)),
            Scope::Nothing => Ok(Vec::new()),
        }
    }

    pub(super) fn store(&self) -> Store {
        Store::new(&self.directory, self.rules)
    }
}
