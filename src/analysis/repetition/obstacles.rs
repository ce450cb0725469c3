//! Tells the wins that no obstacle can lie in the way of, so that they need no search.

use super::{Decided, Metric};
use crate::analysis::history::History;
use crate::error::Result;
use crate::game::{Colour, Position, board};
use crate::probe::Tablebase;

/// The positions that have occurred twice and are no draws anyway.
pub struct Obstacles(Vec<Decided>);

impl Obstacles {
    pub fn look_up(tablebase: &Tablebase, metric: Metric, history: &History) -> Result<Obstacles> {
        let decided = |position| Decided::look_up(tablebase, metric, position).transpose();
        history.seen_twice().filter_map(decided).collect::<Result<_>>().map(Obstacles)
    }

    pub fn may_be_met_from(&self, start: &Decided) -> bool {
        self.0.iter().any(|obstacle| may_meet(start, obstacle))
    }
}

/// Whether the tables' quickest win from `start` could run into `obstacle`. The distance falls with
/// every ply of it, so the obstacle must be nearer to the goal by at least the plies that reach it.
fn may_meet(start: &Decided, obstacle: &Decided) -> bool {
    let is_on_the_way =
        |(from, to)| to < from && to + fewest_plies(start.position, obstacle.position) <= from;
    start.winner == obstacle.winner && start.plies.zip(obstacle.plies).is_none_or(is_on_the_way)
}

/// A lower bound on the plies from one position to another with the same piece counts.
fn fewest_plies(from: Position, to: Position) -> u32 {
    let own = fewest_moves(from, to, from.turn());
    let other = fewest_moves(from, to, !from.turn());
    if from.turn() == to.turn() { 2 * own.max(other) } else { 2 * own.saturating_sub(1).max(other) + 1 }
}

/// The same for one side: each point that it has to fill costs the way from its nearest piece.
fn fewest_moves(from: Position, to: Position, colour: Colour) -> u32 {
    let rules = from.rules();
    let wanted = to.pieces_of(colour);
    let flies = to.side_flies(colour);
    let mut reached = from.pieces_of(colour);
    let mut moves = 0;
    while wanted & !reached != 0 {
        moves += (wanted & !reached).count_ones();
        reached |= if flies { board::ALL } else { board::neighbours(reached, rules.spokes()) };
    }
    moves
}
