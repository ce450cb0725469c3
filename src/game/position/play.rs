//! The move generator: the moves that the rules allow in a position, and where they lead.

use super::Position;
use crate::game::{Ending, FEWEST_MEN, Move, Point, StepKind, Table, Value, board};

impl Position {
    /// Why the game is over, if it is. Repetition takes a history: see [`Game`](crate::Game).
    #[inline]
    pub fn ending(&self) -> Option<Ending> {
        if self.table().mover_men() < FEWEST_MEN {
            Some(Ending::TwoPieces)
        } else if self.empty() == 0 {
            Some(Ending::FullBoard(self.rules.full_board()))
        } else if !self.is_placing() && self.reach(self.mover) == 0 {
            Some(Ending::Blocked(if self.rules.blocked_draws() { Value::Draw } else { Value::Loss }))
        } else if self.clock > 0 && self.limit().is_some_and(|limit| self.clock >= limit) {
            Some(Ending::MoveLimit)
        } else {
            None
        }
    }

    /// Every legal move, in the order of [`Move`]; none if the game is over.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves: Vec<Move> = self.legal_moves_iter().collect();
        moves.sort_unstable();
        moves
    }

    /// The same moves in no stated order. It allocates only for those that remove several pieces.
    pub fn legal_moves_iter(&self) -> impl Iterator<Item = Move> + use<> {
        let goes_on = self.ending().is_none();
        self.moves().take_while(move |_| goes_on)
    }

    /// The position after a move that is known to be legal.
    #[inline(always)]
    pub(crate) fn play_unchecked(&self, played: Move) -> Position {
        let next = self.play_without_bans(played);
        if self.rules.return_ban().is_some() {
            next.with_bans_after(self, played, played.removes())
        } else {
            next
        }
    }

    /// The position after a step that closes a mill, with the removals that it has so far.
    pub(in crate::game) fn play_in_part(&self, played: Move) -> Position {
        self.play_without_bans(played).without_clock().with_bans_after(self, played, true)
    }

    /// As [`play_unchecked`](Self::play_unchecked), for those who only look the pieces up.
    #[inline(always)]
    pub(crate) fn play_without_bans(&self, played: Move) -> Position {
        let stepped =
            self.table.after_step(if played.from().is_some() { StepKind::Slide } else { StepKind::Place });
        Position {
            rules: self.rules,
            turn: !self.turn,
            mover: self.opponent ^ played.removed(),
            opponent: self.after_step(played.from(), played.to()),
            table: Table { mover: stepped.mover - played.removal_count(), ..stepped },
            clock: if played.resets_clock() { 0 } else { self.clock.saturating_add(1) },
            mover_ban: None,
            opponent_ban: None,
        }
    }

    /// As [`play_unchecked`](Self::play_unchecked), at clock 0.
    #[inline]
    pub(crate) fn successor(&self, played: Move) -> Position {
        self.play_unchecked(played).without_clock()
    }

    /// The moves that the pieces allow, mills first, without asking whether the game is over.
    pub(crate) fn moves(&self) -> impl Iterator<Item = Move> + use<> {
        self.mill_moves().chain(self.quiet_moves())
    }

    /// The moves that remove a piece. Those that remove several come last.
    #[inline]
    pub(crate) fn mill_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let steps = self.steps_to(self.mill_points());
        let mut singles = MillIterator { steps, to: None, removals: 0 };
        let mut several = self.rules.multiple_removals().then(|| self.moves_removing_several().into_iter());
        std::iter::from_fn(
            #[inline(always)]
            move || singles.next().or_else(|| several.as_mut()?.next()),
        )
    }

    #[cold]
    fn moves_removing_several(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for step in self.allowed_steps_to(self.mill_points()) {
            if self.removals_earned(step.from(), step.to()) > 1 {
                self.add_completions(step, &mut moves);
            }
        }
        // Removals in another order are the same move, and the first order is kept.
        moves.sort();
        moves.dedup();
        moves
    }

    /// Adds every way of making the removals that a move still lacks, in reading order.
    pub(super) fn add_completions(&self, begun: Move, moves: &mut Vec<Move>) {
        if begun.removal_count() == self.removals_earned(begun.from(), begun.to()) {
            return moves.push(begun);
        }
        let removable = self.rules.removable(self.opponent ^ begun.removed());
        for point in Point::each_as_read(removable) {
            self.add_completions(begun.removing(point), moves);
        }
    }

    /// The moves that remove nothing, placements among them.
    #[inline]
    pub(crate) fn quiet_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let position = *self;
        let earning = if self.has_removable() { self.mill_points() } else { 0 };
        self.steps_to(self.empty()).filter(move |step| {
            step.to().mask() & earning == 0 || !position.closes_mill(step.from(), step.to())
        })
    }

    /// Every placement, then every slide or flight, each without its removal.
    pub(crate) fn steps(&self) -> impl Iterator<Item = Move> + use<> {
        self.allowed_steps_to(self.empty())
    }

    #[inline]
    fn allowed_steps_to(&self, ends: u32) -> impl Iterator<Item = Move> + use<> {
        let position = *self;
        self.steps_to(ends).filter(move |step| !position.forbids(step.from(), step.to()))
    }

    /// The steps that end on some of the empty points, a banned one too.
    #[inline]
    fn steps_to(&self, ends: u32) -> StepIterator {
        StepIterator {
            position: *self,
            ends,
            from: None,
            targets: if self.is_placing() { ends } else { 0 },
            waiting: if self.may_move() && ends != 0 { self.mover } else { 0 },
        }
    }

    /// The empty points in a line with two of the mover's pieces. No other step can close a mill.
    #[inline]
    pub(crate) fn mill_points(&self) -> u32 {
        board::completing(self.mover, self.rules.spokes()) & self.empty()
    }

    /// Whether a mill would remove anything. Only safe mills can protect every piece.
    #[inline]
    fn has_removable(&self) -> bool {
        self.opponent != 0 && (!self.rules.safe_mills() || self.removable() != 0)
    }

    #[inline]
    pub(super) fn closes_mill(&self, from: Option<Point>, to: Point) -> bool {
        board::in_mills(self.after_step(from, to), self.rules.spokes()) & to.mask() != 0
    }

    /// The number of pieces that this step removes.
    #[inline(always)]
    pub(crate) fn removals_earned(&self, from: Option<Point>, to: Point) -> u8 {
        if !self.rules.multiple_removals() {
            return u8::from(self.closes_mill(from, to) && self.has_removable());
        }
        let mills = board::mills_through(to.mask(), self.after_step(from, to), self.rules.spokes());
        mills.min(self.rules.most_removals(self.opponent, self.table.opponent_hand))
    }

    /// The opponent's pieces that a mill may remove.
    #[inline]
    pub(crate) fn removable(&self) -> u32 {
        self.rules.removable(self.opponent)
    }

    /// The points with no piece.
    #[inline]
    pub(crate) fn empty(&self) -> u32 {
        board::ALL & !(self.mover | self.opponent)
    }

    /// The empty points that any of these pieces of the mover can move to.
    #[inline]
    pub(super) fn reach(&self, pieces: u32) -> u32 {
        if self.flies() {
            self.empty()
        } else {
            self.empty() & board::neighbours(pieces, self.rules.spokes())
        }
    }

    /// The mover's points after a step.
    #[inline]
    fn after_step(&self, from: Option<Point>, to: Point) -> u32 {
        self.mover & !from.map_or(0, Point::mask) | to.mask()
    }
}

/// Goes through the steps of a position: those from the hand, then those of each piece.
struct StepIterator {
    position: Position,
    /// The points on which a step may end.
    ends: u32,
    from: Option<Point>,
    /// The points still to go to from there.
    targets: u32,
    /// The pieces whose steps come later.
    waiting: u32,
}

impl Iterator for StepIterator {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        while self.targets == 0 {
            let piece = take_lowest(&mut self.waiting)?;
            self.from = Some(piece);
            self.targets = self.ends & self.position.reach(piece.mask());
        }
        Some(Move::step(self.from, take_lowest(&mut self.targets)?))
    }
}

/// Goes through the steps that earn one removal, each with every piece that it may take.
struct MillIterator {
    steps: StepIterator,
    /// Where the latest of the steps has ended.
    to: Option<Point>,
    /// The pieces still to go with that step.
    removals: u32,
}

impl Iterator for MillIterator {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        while self.removals == 0 {
            let step = self.steps.next()?;
            let position = &self.steps.position;
            if position.removals_earned(step.from(), step.to()) == 1
                && !position.forbids(step.from(), step.to())
            {
                self.to = Some(step.to());
                self.removals = position.removable();
            }
        }
        Some(Move::step(self.steps.from, self.to?).removing(take_lowest(&mut self.removals)?))
    }
}

#[inline]
fn take_lowest(points: &mut u32) -> Option<Point> {
    let lowest = Point::each_in(*points).next()?;
    *points &= *points - 1;
    Some(lowest)
}
