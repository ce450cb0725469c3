//! A position whose counts fit the rules.

mod ban;
mod legality;
mod play;

use std::fmt;

use ban::Ban;

use super::{Colour, FEWEST_MEN, GameProblem, Point, Rules, StepKind, Table, board, point};

/// The pieces, the player to move and the clock, under a set of rules.
///
/// Its counts always fit the rules, though no game need lead to it. It is displayed as
/// `BOARD TURN WHITE_IN_HAND BLACK_IN_HAND`, with the clock as a fifth field unless that is 0, and
/// then each [banned step](Self::banned_step), as in `ban:d6-d7`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Rules,
    turn: Colour,
    /// The points of the player to move, as [`board`] numbers them.
    mover: u32,
    opponent: u32,
    /// The hands, and the counts of those points, which nearly every question needs.
    table: Table,
    clock: u16,
    mover_ban: Option<Ban>,
    opponent_ban: Option<Ban>,
}

impl Position {
    /// The empty board, with White to place.
    pub fn start(rules: Rules) -> Position {
        Position::in_table(rules, Table::start(rules), [0, 0])
    }

    /// A position from White's and Black's points, and their pieces in hand. Bit `i` of a mask
    /// stands for the point whose [`index`](Point::index) is `i`.
    ///
    /// Fails unless the counts fit the rules: no side has more than its men, only the mover may be
    /// down to two pieces, and the hands are ones that placing in turn gives, unless the rules let
    /// a player move instead.
    ///
    /// ```
    /// use trilha::{Colour, Position, Rules};
    ///
    /// let position = Position::from_masks(Rules::TRILHA, [0b011, 0b100], Colour::Black, [7, 8])?;
    /// assert_eq!(position.to_string(), "WWB..................... b 7 8");
    /// assert_eq!(position.mask(Colour::White), 0b011);
    /// assert_eq!(position.legal_moves_iter().count(), 21);
    /// # Ok::<(), trilha::Error>(())
    /// ```
    pub fn from_masks(
        rules: Rules,
        masks: [u32; 2],
        turn: Colour,
        in_hand: [u8; 2],
    ) -> Result<Position, GameProblem> {
        let [white, black] = masks;
        if white & black != 0 || (white | black) & !board::ALL != 0 {
            return Err(GameProblem::BadMasks);
        }
        let position = Position {
            rules,
            turn,
            mover: point::from_reading_order(masks[turn as usize]),
            opponent: point::from_reading_order(masks[!turn as usize]),
            table: Table {
                mover: masks[turn as usize].count_ones() as u8,
                opponent: masks[!turn as usize].count_ones() as u8,
                mover_hand: in_hand[turn as usize],
                opponent_hand: in_hand[!turn as usize],
            },
            clock: 0,
            mover_ban: None,
            opponent_ban: None,
        };
        position.check_counts()?;
        Ok(position)
    }

    /// Sets the number of plies since the last removal or placement, which is 0 while both sides
    /// have to place.
    pub fn with_clock(self, clock: u16) -> Result<Position, GameProblem> {
        // At odds, a side that has placed all its men slides once between the other's placements.
        let follows_a_slide = self.rules.is_at_odds() && self.table.opponent_hand == 0 && clock == 1;
        if clock > 0 && !self.is_cyclic() && !follows_a_slide {
            return Err(GameProblem::ClockWhilePlacing { clock });
        }
        Ok(Position { clock, ..self })
    }

    /// The same position under other rules, if its counts fit them. It keeps the bans that they uphold.
    pub fn with_rules(self, rules: Rules) -> Result<Position, GameProblem> {
        let position = Position { rules, ..self }.without_void_bans();
        position.check_counts()?;
        position.with_clock(self.clock)
    }

    /// The rules that this position is played under.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The player to move.
    pub fn turn(&self) -> Colour {
        self.turn
    }

    /// The colour of the piece on a point.
    pub fn at(&self, point: Point) -> Option<Colour> {
        Colour::BOTH.into_iter().find(|&colour| self.pieces_of(colour) & point.mask() != 0)
    }

    /// A side's points, as [`from_masks`](Self::from_masks) takes them.
    pub fn mask(&self, colour: Colour) -> u32 {
        point::in_reading_order(self.pieces_of(colour))
    }

    /// The number of pieces that a side has yet to place.
    pub fn in_hand(&self, colour: Colour) -> u8 {
        if colour == self.turn { self.table.mover_hand } else { self.table.opponent_hand }
    }

    /// The plies since the last removal or placement.
    pub fn clock(&self) -> u16 {
        self.clock
    }

    /// The clock at which the game is drawn: the move limit, or the endgame's once that holds.
    pub fn limit(&self) -> Option<u16> {
        self.table().limit(self.rules)
    }
}

/// The constructors that trust their caller.
impl Position {
    /// A position of one of the game's tables, with White to move unless only Black can be. The
    /// masks, mover's first, must have the table's counts.
    pub(crate) fn in_table(rules: Rules, table: Table, [mover, opponent]: [u32; 2]) -> Position {
        let position = Position {
            rules,
            turn: table.usual_mover(rules),
            mover,
            opponent,
            table,
            clock: 0,
            mover_ban: None,
            opponent_ban: None,
        };
        debug_assert!([mover, opponent].map(u32::count_ones) == [table.mover, table.opponent].map(u32::from));
        debug_assert!(mover & opponent == 0);
        position
    }

    /// As [`in_table`](Self::in_table), with every arrangement as likely.
    pub(crate) fn random(rules: Rules, table: Table, random: &mut fastrand::Rng) -> Position {
        let mover = board::random_points(random, board::ALL, table.mover);
        let opponent = board::random_points(random, !mover, table.opponent);
        Position::in_table(rules, table, [mover, opponent])
    }

    fn check_counts(&self) -> Result<(), GameProblem> {
        for colour in Colour::BOTH {
            let on_board = self.pieces_of(colour).count_ones() as u8;
            let in_hand = self.in_hand(colour);
            let total = on_board.saturating_add(in_hand);
            let men = self.rules.men_of(colour);
            // The mover may just have lost the piece that ends the game.
            let fewest = if colour == self.turn { FEWEST_MEN - 1 } else { FEWEST_MEN };
            if total > men {
                return Err(GameProblem::TooManyPieces { colour, on_board, in_hand, men });
            }
            if total < fewest {
                return Err(GameProblem::TooFewPieces { colour, on_board, in_hand });
            }
        }
        if self.table().hands_fit(self.rules, self.turn) { Ok(()) } else { Err(self.hands_out_of_step()) }
    }

    fn hands_out_of_step(&self) -> GameProblem {
        let mover = self.turn;
        let Table { mover_hand: own, opponent_hand: other, .. } = self.table;
        if !self.rules.is_at_odds() {
            return GameProblem::HandsOutOfStep { mover, own, other };
        }
        let [white_men, black_men] = Colour::BOTH.map(|colour| self.rules.men_of(colour));
        GameProblem::HandsOutOfStepAtOdds { mover, own, other, white_men, black_men }
    }
}

/// What the other layers ask of a position.
impl Position {
    #[inline]
    pub(crate) fn table(&self) -> Table {
        self.table
    }

    /// The mover's points, then the opponent's, as [`board`] numbers them.
    #[inline]
    pub(crate) fn pieces(&self) -> [u32; 2] {
        [self.mover, self.opponent]
    }

    pub(crate) fn pieces_of(&self, colour: Colour) -> u32 {
        if colour == self.turn { self.mover } else { self.opponent }
    }

    /// Whether the mover has a piece to place. Some rules allow a move instead: see
    /// [`may_move`](Self::may_move).
    #[inline]
    pub(crate) fn is_placing(&self) -> bool {
        self.table.mover_hand > 0
    }

    /// Whether the rules let the mover slide or fly.
    #[inline]
    pub(crate) fn may_move(&self) -> bool {
        self.rules.may_move_with(self.table.mover_hand)
    }

    /// Whether the mover may take a piece to any empty point.
    #[inline]
    pub(crate) fn flies(&self) -> bool {
        self.table().moving_step(self.rules) == Some(StepKind::Fly)
    }

    /// The same for either side, on its next turn.
    pub(crate) fn side_flies(&self, colour: Colour) -> bool {
        let on_board = if colour == self.turn { self.table.mover } else { self.table.opponent };
        self.rules.flies(on_board, self.in_hand(colour))
    }

    /// Whether the position can come again, so that the clock runs and it has a DTZ.
    #[inline]
    pub(crate) fn is_cyclic(&self) -> bool {
        self.table().is_cyclic(self.rules)
    }

    #[inline]
    pub(crate) fn without_clock(self) -> Position {
        Position { clock: 0, ..self }
    }

    /// What repetition compares and what tables hold: the pieces and the turn, with no clock and no ban.
    #[inline]
    pub(crate) fn bare(self) -> Position {
        self.without_clock().without_bans()
    }

    /// The same pieces, with the other side to move, and no clock or ban.
    pub(crate) fn passed(self) -> Position {
        Position {
            turn: !self.turn,
            mover: self.opponent,
            opponent: self.mover,
            table: self.table.swapped(),
            ..self.bare()
        }
    }

    /// The same position with one of the mover's pieces taken off the board.
    #[inline]
    pub(crate) fn without_piece(self, point: Point) -> Position {
        let table = Table { mover: self.table.mover - 1, ..self.table };
        let rest = Position { mover: self.mover ^ point.mask(), table, clock: 0, ..self };
        if self.has_ban() { rest.without_void_bans() } else { rest }
    }

    /// Writes the board, a side's letter and the two hands.
    pub(super) fn write_with_turn(&self, f: &mut fmt::Formatter<'_>, turn: Colour) -> fmt::Result {
        let board: String = Point::all().map(|point| Colour::letter_of(self.at(point))).collect();
        let turn = if turn == Colour::White { 'w' } else { 'b' };
        write!(f, "{board} {turn} {} {}", self.in_hand(Colour::White), self.in_hand(Colour::Black))
    }

    /// The image under one of the board's 16 symmetries.
    pub(crate) fn transformed(self, symmetry: usize) -> Position {
        let [mover, opponent] = self.pieces().map(|pieces| board::transform(symmetry, pieces));
        let [mover_ban, opponent_ban] =
            [self.mover_ban, self.opponent_ban].map(|ban| ban.map(|ban| ban.transformed(symmetry)));
        Position { mover, opponent, mover_ban, opponent_ban, ..self }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_with_turn(f, self.turn)?;
        if self.clock > 0 {
            write!(f, " {}", self.clock)?;
        }
        self.write_bans(f)
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({})", self.rules)
    }
}
