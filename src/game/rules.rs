//! The rule options and their presets.

use std::fmt;

use super::board;
use crate::error::{Error, Result};

/// What a full board means for the player to move. Only twelve men can fill it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FullBoard {
    /// The game is drawn.
    Draw,
    /// The mover is blocked, and loses.
    Loss,
}

/// A set of rules: a preset, changed by the `with_` methods.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    men: u8,
    diagonals: bool,
    flying: bool,
    limit: Option<u16>,
    full_board: FullBoard,
}

pub(crate) const PRESETS: [(&str, Rules); 4] = [
    ("trilha", Rules::TRILHA),
    ("classic", Rules::CLASSIC),
    ("twelve", Rules::TWELVE),
    ("morabaraba", Rules::MORABARABA),
];

impl Rules {
    /// Nine men, flying, and a draw after 50 plies without a mill.
    pub const TRILHA: Rules =
        Rules { men: 9, diagonals: false, flying: true, limit: Some(50), full_board: FullBoard::Draw };
    /// Nine men with no move limit, as Gasser and Malom solved the game.
    pub const CLASSIC: Rules = Rules { limit: None, ..Rules::TRILHA };
    /// Trilha de doze: twelve men, diagonals, and the limit of 50 plies.
    pub const TWELVE: Rules = Rules { men: 12, diagonals: true, ..Rules::TRILHA };
    /// Twelve men with no move limit, as Malom solved it: without the federation's two extra rules.
    pub const MORABARABA: Rules = Rules { limit: None, ..Rules::TWELVE };

    /// The preset called `trilha`, `classic`, `twelve` or `morabaraba`.
    pub fn preset(name: &str) -> Result<Rules> {
        let found = PRESETS.iter().find(|(preset, _)| preset.eq_ignore_ascii_case(name));
        found.map(|&(_, rules)| rules).ok_or_else(|| {
            let names = PRESETS.map(|(name, _)| name).join(", ");
            Error::invalid(format!("there are no rules called {name:?}; the presets are {names}"))
        })
    }

    /// Sets the number of pieces a side, from 3 to 12.
    pub fn with_men(self, men: u8) -> Result<Rules> {
        if !(3..=12).contains(&men) {
            return Err(Error::invalid(format!("a side has from 3 to 12 men, not {men}")));
        }
        Ok(Rules { men, ..self })
    }

    /// Sets the number of plies without a removal or placement that draws the game.
    pub fn with_limit(self, limit: Option<u16>) -> Result<Rules> {
        if limit == Some(0) {
            return Err(Error::invalid("the move limit is at least 1 ply, or none"));
        }
        Ok(Rules { limit, ..self })
    }

    /// Adds or takes away the four diagonals, which are both paths and mills.
    pub fn with_diagonals(self, diagonals: bool) -> Rules {
        Rules { diagonals, ..self }
    }

    /// Sets whether a side with three pieces may move to any empty point.
    pub fn with_flying(self, flying: bool) -> Rules {
        Rules { flying, ..self }
    }

    /// Sets what a full board means.
    pub fn with_full_board(self, full_board: FullBoard) -> Rules {
        Rules { full_board, ..self }
    }

    /// The number of pieces that each side starts with.
    pub fn men(self) -> u8 {
        self.men
    }

    /// Whether the board has diagonals.
    pub fn diagonals(self) -> bool {
        self.diagonals
    }

    /// Whether a side with three pieces flies.
    pub fn flying(self) -> bool {
        self.flying
    }

    /// The move limit, in plies.
    pub fn limit(self) -> Option<u16> {
        self.limit
    }

    /// What a full board means.
    pub fn full_board(self) -> FullBoard {
        self.full_board
    }

    /// The shortest flags that select these rules on the command line; empty for the default.
    #[doc(hidden)]
    pub fn flags(self) -> String {
        let from_preset = |&(name, preset): &(&str, Rules)| {
            let limit = self.limit.map_or("none".to_owned(), |plies| plies.to_string());
            let flags = [
                (preset != Rules::TRILHA, format!("--rules {name}")),
                (preset.men != self.men, format!("--men {}", self.men)),
                (preset.diagonals != self.diagonals, "--diagonals".to_owned()),
                (preset.flying != self.flying, "--no-flying".to_owned()),
                (preset.limit != self.limit, format!("--limit {limit}")),
                (preset.full_board != self.full_board, "--full-board loss".to_owned()),
            ];
            flags.into_iter().filter_map(|(needed, flag)| needed.then_some(flag)).collect::<Vec<_>>()
        };
        // Reversed, so that a tie goes to the preset with the right name.
        let usable = PRESETS.iter().rev().filter(|(_, preset)| self.diagonals || !preset.diagonals);
        usable.map(from_preset).min_by_key(Vec::len).unwrap_or_default().join(" ")
    }

    pub(crate) fn spokes(self) -> u8 {
        board::spokes(self.diagonals)
    }

    /// Whether a side with this many pieces, all on the board, may fly.
    pub(crate) fn flies_with(self, pieces: u8) -> bool {
        self.flying && pieces == 3
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::TRILHA
    }
}

/// The rules in words, such as "9 men, flying, limit 50 plies".
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} men, ", self.men)?;
        if self.diagonals {
            f.write_str("diagonals, ")?;
        }
        f.write_str(if self.flying { "flying, " } else { "no flying, " })?;
        match self.limit {
            Some(1) => f.write_str("limit 1 ply")?,
            Some(plies) => write!(f, "limit {plies} plies")?,
            None => f.write_str("no move limit")?,
        }
        match (self.men, self.full_board) {
            (12, FullBoard::Draw) => f.write_str(", a full board draws"),
            (12, FullBoard::Loss) => f.write_str(", a full board loses"),
            _ => Ok(()),
        }
    }
}
