//! Tables: the sets of positions with the same piece counts, and how play leads from one to another.

use std::fmt;
use std::str::FromStr;

use super::Rules;
use crate::error::{Error, Result};

/// All positions with the same piece counts, seen by the player to move.
///
/// Written `6v4`, mover first, or `4+5v3+5` with pieces in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Table {
    /// The mover's pieces on the board.
    pub mover: u8,
    /// The opponent's pieces on the board.
    pub opponent: u8,
    /// The mover's pieces in hand.
    pub mover_hand: u8,
    /// The opponent's pieces in hand.
    pub opponent_hand: u8,
}

impl Table {
    /// The table with nothing in hand.
    pub const fn sliding(mover: u8, opponent: u8) -> Table {
        Table { mover, opponent, mover_hand: 0, opponent_hand: 0 }
    }

    /// The table of the empty board.
    pub fn start(rules: Rules) -> Table {
        Table { mover: 0, opponent: 0, mover_hand: rules.men(), opponent_hand: rules.men() }
    }

    /// Every table of a game: the sliding ones by size, then the placing ones from last ply to first.
    pub fn all(rules: Rules) -> Vec<Table> {
        let mut tables = Vec::new();
        for in_hand in 0..=2 * rules.men() {
            let (mover_hand, opponent_hand) = (in_hand.div_ceil(2), in_hand / 2);
            let on_board = |hand: u8| 3u8.saturating_sub(hand)..=rules.men() - hand;
            for mover in on_board(mover_hand) {
                let counts = on_board(opponent_hand);
                tables.extend(counts.map(|opponent| Table { mover, opponent, mover_hand, opponent_hand }));
            }
        }
        tables.sort_by_key(|table| (table.in_hand(), table.on_board(), table.opponent));
        tables
    }

    /// Fails, naming the table, unless it is one of the game's.
    pub fn check(self, rules: Rules) -> Result<Table> {
        if Table::all(rules).contains(&self) {
            return Ok(self);
        }
        Err(Error::invalid(format!(
            "a game of {} men has no table {self}: each side has from 3 to {0} pieces, and the mover has \
             as many in hand as the opponent, or one more",
            rules.men()
        )))
    }

    /// The pieces in both hands.
    pub fn in_hand(self) -> u8 {
        self.mover_hand + self.opponent_hand
    }

    /// Both sides' pieces on the board.
    pub fn on_board(self) -> u8 {
        self.mover + self.opponent
    }

    /// Whether placing is over.
    pub fn is_sliding(self) -> bool {
        self.in_hand() == 0
    }

    /// Whether the board is full, or will be if nobody closes a mill.
    pub fn can_fill_board(self) -> bool {
        self.on_board() + self.in_hand() == 24
    }

    /// The fewest men a side with which a game has this table.
    pub fn least_men(self) -> u8 {
        (self.mover + self.mover_hand).max(self.opponent + self.opponent_hand)
    }

    /// Where a move that removes nothing leads.
    pub fn after_quiet(self) -> Table {
        let placed = self.mover_hand.min(1);
        Table {
            mover: self.opponent,
            opponent: self.mover + placed,
            mover_hand: self.opponent_hand,
            opponent_hand: self.mover_hand - placed,
        }
    }

    /// Where a removal leads, unless there is nothing to remove or it ends the game.
    pub fn after_removal(self) -> Option<Table> {
        let goes_on = self.opponent > 0 && self.opponent + self.opponent_hand > 3;
        goes_on.then(|| Table { mover: self.opponent - 1, ..self.after_quiet() })
    }

    /// This table, and any other to which quiet moves lead and from which they lead back.
    pub fn solved_with(self) -> Vec<Table> {
        if self.is_sliding() && self.mover != self.opponent {
            vec![self, self.after_quiet()]
        } else {
            vec![self]
        }
    }

    /// The number of arrangements of the pieces, without folding symmetries.
    pub fn arrangements(self) -> u64 {
        let choose = |n: u8, k: u8| (0..k).fold(1, |ways, i| ways * u64::from(n - i) / u64::from(i + 1));
        choose(24, self.mover) * choose(24 - self.mover, self.opponent)
    }
}

impl FromStr for Table {
    type Err = Error;

    fn from_str(text: &str) -> Result<Table> {
        let count = |digits: &str| digits.parse::<u8>().ok().filter(|&count| count <= 12);
        let side = |side: &str| {
            let (on_board, in_hand) = side.split_once('+').unwrap_or((side, "0"));
            count(on_board).zip(count(in_hand))
        };
        let sides = text.split_once(['v', 'V']).and_then(|(mover, other)| side(mover).zip(side(other)));
        let ((mover, mover_hand), (opponent, opponent_hand)) = sides.ok_or_else(|| {
            Error::invalid(format!("{text:?} is not a table; tables look like 6v4 or 4+5v3+5"))
        })?;
        Ok(Table { mover, opponent, mover_hand, opponent_hand })
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Table { mover, opponent, mover_hand, opponent_hand } = self;
        f.pad(&if self.is_sliding() {
            format!("{mover}v{opponent}")
        } else {
            format!("{mover}+{mover_hand}v{opponent}+{opponent_hand}")
        })
    }
}
