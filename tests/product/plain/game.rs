//! The rules, each option as the manual words it.

use super::board::{BOARD, Board, points};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Side {
    pub points: u32,
    pub hand: u8,
    /// The step, from a point and to one, that it may not make on its next turn.
    pub ban: Option<(u8, u8)>,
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

impl State {
    pub fn has_ban(self) -> bool {
        self.mover.ban.or(self.opponent.ban).is_some()
    }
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
    return_ban: String,
    multiple_removals: bool,
    unprotected_mills: bool,
    safe_mills: bool,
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
            return_ban: take("return-ban"),
            multiple_removals: take("multiple-removals") == "true",
            unprotected_mills: take("unprotected-mills") == "true",
            safe_mills: take("safe-mills") == "true",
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

    pub fn has_return_ban(&self) -> bool {
        self.return_ban != "none"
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
        let mut arrive = |from: Option<usize>, to: usize| {
            let left = from.map_or(0, |from| 1 << from);
            let hand = mover.hand - u8::from(from.is_none());
            let mut moved = Side { points: mover.points ^ left | 1 << to, hand, ban: None };
            let mills = self.board.mills(moved.points, to);
            if mills > 0 && opponent.points != 0 && self.has_return_ban() {
                moved.ban = from.map(|from| (to as u8, from as u8));
            }
            let owed = if self.multiple_removals { mills } else { mills.min(1) };
            self.all_removals(opponent, owed, &mut |remaining| {
                let leads_to = self.with_live_bans(State { mover: remaining, opponent: moved });
                visit(Turn { leads_to, resets_clock: from.is_none() || remaining.points != opponent.points })
            })
        };
        let movable = if self.may_move(mover) { mover.points } else { 0 };
        let all_moves = points(movable).all(|from| {
            let is_allowed = |&to: &usize| mover.ban != Some((from as u8, to as u8));
            points(self.reach(mover, from) & empty).filter(is_allowed).all(|to| arrive(Some(from), to))
        });
        all_moves && (mover.hand == 0 || points(empty).all(|to| arrive(None, to)))
    }

    /// The different positions that the turns lead to, with no regard to the clock.
    pub fn successors(&self, state: State) -> Vec<Turn> {
        let mut turns = Vec::new();
        if self.end(state).is_none() {
            self.all_turns(state, |turn| {
                turns.push(turn);
                true
            });
        }
        turns.sort();
        turns.dedup();
        turns
    }

    /// Visits what each order of so many removals leaves of a side.
    fn all_removals(&self, side: Side, owed: usize, visit: &mut dyn FnMut(Side) -> bool) -> bool {
        let removable = if owed == 0 || side.men() < 3 { 0 } else { self.removable(side.points) };
        if removable == 0 {
            return visit(side);
        }
        let without = |point: usize| Side { points: side.points ^ 1 << point, ..side };
        points(removable).all(|point| self.all_removals(without(point), owed - 1, visit))
    }

    /// Drops each ban that forbids nothing.
    fn with_live_bans(&self, State { mover, opponent }: State) -> State {
        let has = |points: u32, point: u8| points >> point & 1 == 1;
        let with_live_ban = |side: Side| {
            let is_live = |&(from, to): &(u8, u8)| {
                mover.men() >= 3
                    && has(side.points, from)
                    && !has(mover.points | opponent.points, to)
                    && self.board.in_mill(side.points ^ 1 << from | 1 << to, to.into())
                    && (self.return_ban == "federation" || self.board.in_mill(side.points, from.into()))
            };
            Side { ban: side.ban.filter(is_live), ..side }
        };
        State { mover: with_live_ban(mover), opponent: with_live_ban(opponent) }
    }

    /// The positions from which a slide or a flight that removes nothing leads to this one.
    pub fn before(&self, State { mover, opponent }: State) -> impl Iterator<Item = State> {
        let empty = BOARD & !mover.points & !opponent.points;
        let has_nothing_to_lose = self.removable(mover.points) == 0;
        let is_quiet = move |&to: &usize| has_nothing_to_lose || !self.board.in_mill(opponent.points, to);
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
        if loose == 0 && !self.safe_mills || self.unprotected_mills { pieces } else { loose }
    }
}
