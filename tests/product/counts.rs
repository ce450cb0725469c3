//! Tables as tests name them, by their piece counts, and positions in them.

use std::fmt;

use trilha::{Colour, Position, Rules};

/// The pieces on the board and in hand, for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    pub mover: u8,
    pub opponent: u8,
    pub mover_hand: u8,
    pub opponent_hand: u8,
}

impl Table {
    /// From a name such as `6v4` or `4+5v3+5`.
    pub fn named(name: &str) -> Table {
        let side = |text: &str| {
            let (on_board, in_hand) = text.split_once('+').unwrap_or((text, "0"));
            [on_board, in_hand].map(|count| count.parse::<u8>().unwrap())
        };
        let (own, other) = name.split_once('v').unwrap();
        let [mover, mover_hand] = side(own);
        let [opponent, opponent_hand] = side(other);
        Table { mover, opponent, mover_hand, opponent_hand }
    }

    pub fn of(position: &Position) -> Table {
        let turn = position.turn();
        Table {
            mover: position.mask(turn).count_ones() as u8,
            opponent: position.mask(!turn).count_ones() as u8,
            mover_hand: position.in_hand(turn),
            opponent_hand: position.in_hand(!turn),
        }
    }

    /// The tables that have positions under these rules, by the pieces in hand and then on the board.
    pub fn all(rules: Rules) -> Vec<Table> {
        let most_men = rules.men_of(Colour::White).max(rules.men_of(Colour::Black));
        let sides = || (3..=most_men).flat_map(|men| (0..=men).map(move |hand| [men - hand, hand]));
        let mut tables = Vec::new();
        for [mover, mover_hand] in sides() {
            for [opponent, opponent_hand] in sides() {
                tables.push(Table { mover, opponent, mover_hand, opponent_hand });
            }
        }
        let mut random = fastrand::Rng::with_seed(0);
        tables
            .retain(|table| table.position(rules, table.random_pieces(&mut random), Colour::White).is_some());
        tables.sort_by_key(|table| (table.in_hand(), table.on_board()));
        tables
    }

    pub fn on_board(self) -> u8 {
        self.mover + self.opponent
    }

    pub fn in_hand(self) -> u8 {
        self.mover_hand + self.opponent_hand
    }

    /// The position with these points of the mover's and the opponent's. The mover has the
    /// `preferred` colour, unless only the other can have these counts.
    pub fn position(self, rules: Rules, [own, other]: [u32; 2], preferred: Colour) -> Option<Position> {
        let to_move = |turn: Colour| match turn {
            Colour::White => {
                Position::from_masks(rules, [own, other], turn, [self.mover_hand, self.opponent_hand])
            }
            Colour::Black => {
                Position::from_masks(rules, [other, own], turn, [self.opponent_hand, self.mover_hand])
            }
        };
        to_move(preferred).or_else(|_| to_move(!preferred)).ok()
    }

    pub fn random_pieces(self, random: &mut fastrand::Rng) -> [u32; 2] {
        let mut points: [u32; 24] = std::array::from_fn(|point| 1 << point);
        random.shuffle(&mut points);
        let (own, other) = points[..usize::from(self.on_board())].split_at(usize::from(self.mover));
        [own.iter().sum(), other.iter().sum()]
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Table { mover, opponent, mover_hand, opponent_hand } = self;
        match self.in_hand() {
            0 => write!(f, "{mover}v{opponent}"),
            _ => write!(f, "{mover}+{mover_hand}v{opponent}+{opponent_hand}"),
        }
    }
}

pub fn random_position(rules: Rules, table: Table, random: &mut fastrand::Rng) -> Position {
    table.position(rules, table.random_pieces(random), Colour::White).unwrap()
}

/// The position with a clock among the last ten before the limit, if it can have one.
pub fn near_the_limit(position: Position, random: &mut fastrand::Rng) -> Position {
    let clock = position.limit().map_or(0, |limit| limit.saturating_sub(random.u16(..10)));
    position.with_clock(clock).unwrap_or(position)
}
