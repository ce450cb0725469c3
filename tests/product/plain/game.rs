//! The rules, each option as the manual words it.

use super::board::{BOARD, Board, points};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Side {
    pub points: u32,
    pub hand: u8,
}

impl Side {
    /// On the board and in hand together.
    pub fn men(self) -> u8 {
        self.points.count_ones() as u8 + self.hand
    }
}

/// A position, but for its clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pub mover: Side,
    pub opponent: Side,
}

/// How a game has ended for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Lost,
    Drawn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn {
    pub leads_to: State,
    pub resets_clock: bool,
}

pub struct Game {
    pub board: Board,
    place_or_move: bool,
    flying: bool,
    fly_at: u8,
    empty_hand_flying: bool,
    unprotected_mills: bool,
    blocked: End,
    full_board: End,
    limit: Option<u16>,
    endgame_limit: Option<u16>,
}

impl Game {
    /// From every option's name and value. An option that is new to this solver is a failure.
    pub fn new(options: &[(&str, String)]) -> Game {
        let mut unread = options.to_vec();
        let mut take = |name: &str| {
            let place = unread.iter().position(|option| option.0 == name).unwrap();
            unread.remove(place).1
        };
        let end = |value: String| if value == "draw" { End::Drawn } else { End::Lost };
        // The men only decide which positions there are.
        take("men");
        let game = Game {
            board: Board::new(take("diagonals") == "true"),
            place_or_move: take("place-or-move") == "true",
            flying: take("flying") == "true",
            fly_at: take("fly-at").parse().unwrap(),
            empty_hand_flying: take("empty-hand-flying") == "true",
            unprotected_mills: take("unprotected-mills") == "true",
            blocked: end(take("blocked")),
            full_board: end(take("full-board")),
            limit: take("limit").parse().ok(),
            endgame_limit: take("endgame-limit").parse().ok(),
        };
        assert!(unread.is_empty(), "the plain solver has yet to learn {unread:?}");
        game
    }

    /// The plies without a placement or a removal that draw the game.
    pub fn limit(&self, state: State) -> Option<u16> {
        let is_endgame = state.mover.men() == 3 || state.opponent.men() == 3;
        self.limit.into_iter().chain(self.endgame_limit.filter(|_| is_endgame)).min()
    }

    /// Whether both sides may slide, and so go on for ever.
    pub fn can_repeat(&self, state: State) -> bool {
        self.may_move(state.mover) && self.may_move(state.opponent)
    }

    pub fn end(&self, State { mover, opponent }: State) -> Option<End> {
        let empty = BOARD & !mover.points & !opponent.points;
        if mover.men() < 3 {
            Some(End::Lost)
        } else if empty == 0 {
            Some(self.full_board)
        } else if mover.hand == 0 && points(mover.points).all(|from| self.reach(mover, from) & empty == 0) {
            Some(self.blocked)
        } else {
            None
        }
    }

    /// Calls `visit` with each turn of a game that is not over, for as long as it says true.
    /// Tells whether it always did.
    pub fn all_turns(&self, State { mover, opponent }: State, mut visit: impl FnMut(Turn) -> bool) -> bool {
        let empty = BOARD & !mover.points & !opponent.points;
        let mut arrive = |rest: Side, to: usize| {
            let moved = Side { points: rest.points | 1 << to, ..rest };
            let mut leave = |points: u32| {
                let leads_to = State { mover: Side { points, ..opponent }, opponent: moved };
                visit(Turn { leads_to, resets_clock: moved.hand < mover.hand || points != opponent.points })
            };
            if opponent.points != 0 && self.board.in_mill(moved.points, to) {
                points(self.removable(opponent.points)).all(|point| leave(opponent.points ^ 1 << point))
            } else {
                leave(opponent.points)
            }
        };
        let movable = if self.may_move(mover) { mover.points } else { 0 };
        let all_moves = points(movable).all(|from| {
            let rest = Side { points: mover.points ^ 1 << from, ..mover };
            points(self.reach(mover, from) & empty).all(|to| arrive(rest, to))
        });
        all_moves
            && (mover.hand == 0 || points(empty).all(|to| arrive(Side { hand: mover.hand - 1, ..mover }, to)))
    }

    /// The positions from which a slide or a flight that removes nothing leads to this one.
    pub fn before(&self, State { mover, opponent }: State) -> impl Iterator<Item = State> {
        let empty = BOARD & !mover.points & !opponent.points;
        let is_quiet = move |&to: &usize| mover.points == 0 || !self.board.in_mill(opponent.points, to);
        points(opponent.points).filter(is_quiet).flat_map(move |to| {
            points(self.reach(opponent, to) & empty).map(move |from| State {
                mover: Side { points: opponent.points ^ 1 << to | 1 << from, ..opponent },
                opponent: mover,
            })
        })
    }

    fn may_move(&self, side: Side) -> bool {
        side.hand == 0 || self.place_or_move
    }

    /// Where a piece could move to on an empty board.
    fn reach(&self, side: Side, from: usize) -> u32 {
        let flies = self.flying && side.men() <= self.fly_at && !(self.empty_hand_flying && side.hand > 0);
        if flies { BOARD } else { self.board.neighbours[from] }
    }

    fn removable(&self, pieces: u32) -> u32 {
        let loose = points(pieces).filter(|&point| !self.board.in_mill(pieces, point));
        let loose: u32 = loose.map(|point| 1 << point).sum();
        if loose == 0 || self.unprotected_mills { pieces } else { loose }
    }
}
