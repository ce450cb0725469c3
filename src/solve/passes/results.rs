//! What a table's values and its scores have in common.

use super::Workspace;
use super::exits::Exits;
use crate::error::Result;
use crate::game::{Span, Table, Value, Worth};
use crate::kernels::prefetch;
use crate::storage::{Store, Stream};
use crate::tiles::{Layout, Part, Place, Plane, Values, score};

/// Some planes that hold a result for every position of a table.
pub trait Results: Sized + Sync {
    /// The file that has them, and all the worths that they tell apart.
    const STREAM: Stream;
    const SPAN: Span;

    fn planes(&self) -> Vec<&Plane>;
    fn parts(&mut self) -> Vec<Part<'_>>;

    fn layout(&self) -> &'static Layout;
    fn worth(&self, place: Place<'_>) -> Worth;

    /// Has a place's memory fetched, so that its [`worth`](Self::worth) need not wait.
    fn request(&self, place: Place<'_>);

    /// The bits that stand for a worth, in the order of the planes.
    fn number(worth: Worth) -> u16;
    fn worth_of(number: u16) -> Worth;

    /// The results that positions would have if they had to take one of the exits. One with none has lost,
    /// unless `no_move_draws`.
    fn by_exits(workspace: &Workspace, exits: &Exits<'_, Self>, no_move_draws: bool) -> Result<Self>;

    /// The [best removals](Workspace::best_removals) of one piece that lead to these results, after so many mills.
    fn with_one_more(&self, workspace: &Workspace, mills: u8) -> Result<Self>;

    /// The table's results at a later clock, unless they are the same.
    fn at_clock(
        &self,
        workspace: &Workspace,
        store: &Store,
        table: Table,
        clock: u16,
    ) -> Result<Option<Self>>;
}

impl Workspace {
    /// What a table's exits alone make of its positions.
    pub fn by_best_exits<T: Results>(&self, exits: &Exits<'_, T>) -> Result<T> {
        T::by_exits(self, exits, self.no_exit_draws(exits.table))
    }

    /// Whether a position with no exit is drawn. In a cyclic table it may still have quiet moves.
    pub(super) fn no_exit_draws(&self, table: Table) -> bool {
        self.rules.blocked_draws() && !table.is_cyclic(self.rules)
    }
}

impl Results for Values {
    const STREAM: Stream = Stream::Values;
    const SPAN: Span = Span::VALUES;

    fn planes(&self) -> Vec<&Plane> {
        vec![&self.lost, &self.unwon]
    }

    fn parts(&mut self) -> Vec<Part<'_>> {
        vec![self.lost.part(), self.unwon.part()]
    }

    #[inline(always)]
    fn layout(&self) -> &'static Layout {
        self.lost.layout
    }

    #[inline(always)]
    fn request(&self, place: Place<'_>) {
        self.lost.request(place);
        self.unwon.request(place);
    }

    #[inline(always)]
    fn worth(&self, place: Place<'_>) -> Worth {
        let tile = 8 * place.block.start as usize + place.tile();
        let bit = |plane: &Plane| (plane.tiles()[tile] >> place.spot.bit() & 1) as u16;
        Values::worth_of(2 * bit(&self.unwon) + bit(&self.lost))
    }

    fn number(worth: Worth) -> u16 {
        match worth.value() {
            Value::Win => 0b00,
            Value::Draw => 0b10,
            Value::Loss => 0b11,
        }
    }

    #[inline]
    fn worth_of(number: u16) -> Worth {
        Worth::new([Value::Win, Value::Loss, Value::Draw, Value::Loss][usize::from(number % 4)], 0)
    }

    fn by_exits(workspace: &Workspace, exits: &Exits<'_, Values>, no_move_draws: bool) -> Result<Values> {
        workspace.values_by_exits(exits, no_move_draws)
    }

    fn with_one_more(&self, workspace: &Workspace, mills: u8) -> Result<Values> {
        workspace
            .best_single_removals([&self.lost, &self.unwon], mills)
            .map(|[lost, unwon]| Values { lost, unwon })
    }

    fn at_clock(
        &self,
        workspace: &Workspace,
        store: &Store,
        table: Table,
        clock: u16,
    ) -> Result<Option<Values>> {
        workspace.values_at_clock(store, table, self, clock)
    }
}

/// A plane of scores.
impl Results for Plane {
    const STREAM: Stream = Stream::Dtm;
    const SPAN: Span = Span::MATES;

    fn planes(&self) -> Vec<&Plane> {
        vec![self]
    }

    fn parts(&mut self) -> Vec<Part<'_>> {
        vec![self.part()]
    }

    fn layout(&self) -> &'static Layout {
        self.layout
    }

    /// Any plane will do, whatever its width.
    #[inline(always)]
    fn request(&self, place: Place<'_>) {
        let first = 8 * place.block.start as usize * self.width + place.tile();
        for bit in 0..self.width {
            prefetch(self.tiles().as_ptr().wrapping_add(first + 8 * bit * place.block.shape.strips()));
        }
    }

    #[inline]
    fn worth(&self, place: Place<'_>) -> Worth {
        Plane::worth_of(self.get(place))
    }

    fn worth_of(number: u16) -> Worth {
        let value = if number < score::DRAW { Value::Win } else { Value::Loss };
        score::plies_to_mate(number).map_or(Worth::new(Value::Draw, 0), |plies| Worth::new(value, plies))
    }

    fn number(worth: Worth) -> u16 {
        worth.plies().map_or(score::DRAW, score::of_mate_in)
    }

    fn by_exits(workspace: &Workspace, exits: &Exits<'_, Plane>, no_move_draws: bool) -> Result<Plane> {
        workspace.scores_by_exits(exits, no_move_draws)
    }

    fn with_one_more(&self, workspace: &Workspace, mills: u8) -> Result<Plane> {
        workspace.best_single_removals([self], mills).map(|[best]| best)
    }

    /// Distances to mate are solved only where there is no limit.
    fn at_clock(&self, _: &Workspace, _: &Store, _: Table, _: u16) -> Result<Option<Plane>> {
        Ok(None)
    }
}
