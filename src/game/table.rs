//! Tables: the sets of positions with the same piece counts. `graph.rs` says how play leads from one
//! to another.

use std::fmt;
use std::str::FromStr;

use super::{Colour, FEWEST_MEN, GameProblem, MOST_MEN, Rules};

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
    /// The numbers of pieces that a side can have on the board, or in hand.
    pub const COUNTS: usize = MOST_MEN as usize + 1;

    /// Three against three, which every solve includes.
    pub const SMALLEST: Table = Table::sliding(FEWEST_MEN, FEWEST_MEN);

    /// The table with nothing in hand.
    pub const fn sliding(mover: u8, opponent: u8) -> Table {
        Table { mover, opponent, mover_hand: 0, opponent_hand: 0 }
    }

    /// The table of the empty board.
    pub fn start(rules: Rules) -> Table {
        let mover_hand = rules.men_of(Colour::White);
        let opponent_hand = rules.men_of(Colour::Black);
        Table { mover: 0, opponent: 0, mover_hand, opponent_hand }
    }

    /// Every table of a game, by the pieces in hand and then by those on the board.
    pub fn all(rules: Rules) -> Vec<Table> {
        let men = rules.most_men();
        let mut tables = Vec::new();
        for mover_hand in 0..=men {
            for opponent_hand in 0..=men {
                for mover in 0..=men - mover_hand {
                    for opponent in 0..=men - opponent_hand {
                        tables.push(Table { mover, opponent, mover_hand, opponent_hand });
                    }
                }
            }
        }
        tables.retain(|table| table.mover_under(rules).is_some());
        tables.sort_by_key(|table| (table.in_hand(), table.on_board(), table.opponent));
        tables
    }

    /// Fails, naming the table, unless it is one of the game's.
    pub fn check(self, rules: Rules) -> Result<Table, GameProblem> {
        let hands_alternate = !rules.place_or_move() && !rules.is_at_odds();
        let no_such_table = GameProblem::NoSuchTable { table: self, men: rules.most_men(), hands_alternate };
        self.mover_under(rules).map(|_| self).ok_or(no_such_table)
    }

    /// The side that is to move in this table, White if it can be either. `None` if the game has no
    /// such table.
    pub fn mover_under(self, rules: Rules) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&mover| {
            (FEWEST_MEN..=rules.men_of(mover)).contains(&self.mover_men())
                && (FEWEST_MEN..=rules.men_of(!mover)).contains(&self.opponent_men())
                && self.hands_fit(rules, mover)
        })
    }

    /// The side that moves in a position which names none: White, unless at odds only Black can.
    #[inline]
    pub fn usual_mover(self, rules: Rules) -> Colour {
        if rules.is_at_odds() { self.mover_under(rules).unwrap_or(Colour::White) } else { Colour::White }
    }

    /// Whether the two hands can stand like this with `mover` to move.
    pub(super) fn hands_fit(self, rules: Rules, mover: Colour) -> bool {
        if rules.place_or_move() {
            return true;
        }
        if !rules.is_at_odds() {
            return self.hands_alternate();
        }
        // Each side places on every turn while it can, and White has had one more when Black is to move.
        (0..=MOST_MEN).any(|own_turns| {
            let other_turns = own_turns + u8::from(mover == Colour::Black);
            self.mover_hand == rules.men_of(mover).saturating_sub(own_turns)
                && self.opponent_hand == rules.men_of(!mover).saturating_sub(other_turns)
        })
    }

    /// Whether the hands are as they are when equal sides place in turn: the mover has as many as
    /// the opponent, or one more.
    pub fn hands_alternate(self) -> bool {
        matches!(self.mover_hand.checked_sub(self.opponent_hand), Some(0 | 1))
    }

    /// The pieces in both hands.
    pub fn in_hand(self) -> u8 {
        self.mover_hand + self.opponent_hand
    }

    /// Both sides' pieces on the board.
    pub fn on_board(self) -> u8 {
        self.mover + self.opponent
    }

    /// The mover's pieces, on the board and in hand.
    #[inline]
    pub fn mover_men(self) -> u8 {
        self.mover.saturating_add(self.mover_hand)
    }

    /// The opponent's pieces, on the board and in hand.
    #[inline]
    pub fn opponent_men(self) -> u8 {
        self.opponent.saturating_add(self.opponent_hand)
    }

    /// The men of the side that has fewer.
    #[inline]
    pub fn fewest_men(self) -> u8 {
        self.mover_men().min(self.opponent_men())
    }

    /// The men of the side that has more.
    pub fn most_men(self) -> u8 {
        self.mover_men().max(self.opponent_men())
    }

    /// Whether both hands are empty. For what follows from that under the usual rules, such as
    /// having DTZ, ask the graph: under other rules it holds of more tables.
    pub fn is_sliding(self) -> bool {
        self.in_hand() == 0
    }

    /// Whether the board is full, or will be if nobody closes a mill.
    pub fn can_fill_board(self) -> bool {
        self.on_board() + self.in_hand() == 24
    }

    /// The same counts, seen by the other player.
    #[inline]
    pub fn swapped(self) -> Table {
        Table {
            mover: self.opponent,
            opponent: self.mover,
            mover_hand: self.opponent_hand,
            opponent_hand: self.mover_hand,
        }
    }

    /// The number of arrangements of the pieces, without folding symmetries.
    pub fn arrangements(self) -> u64 {
        let choose = |n: u8, k: u8| (0..k).fold(1, |ways, i| ways * u64::from(n - i) / u64::from(i + 1));
        choose(24, self.mover) * choose(24 - self.mover, self.opponent)
    }
}

impl FromStr for Table {
    type Err = GameProblem;

    fn from_str(text: &str) -> Result<Table, GameProblem> {
        let count = |digits: &str| digits.parse::<u8>().ok().filter(|&count| count <= MOST_MEN);
        let read = || {
            let (mover, opponent) = text.split_once(['v', 'V'])?;
            let (mover, mover_hand) = mover.split_once('+').unwrap_or((mover, "0"));
            let (opponent, opponent_hand) = opponent.split_once('+').unwrap_or((opponent, "0"));
            Some(Table {
                mover: count(mover)?,
                opponent: count(opponent)?,
                mover_hand: count(mover_hand)?,
                opponent_hand: count(opponent_hand)?,
            })
        };
        read().ok_or_else(|| GameProblem::NotATable { text: text.to_owned() })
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

/// As it is displayed.
impl serde::Serialize for Table {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
