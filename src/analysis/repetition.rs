//! What the repetition rule does to a win or a loss of the tables.
//!
//! A winner who hurries never repeats a position, so positions seen once cannot stop them. Only
//! those seen twice since the last removal or placement can: entering one draws. The true game is
//! thus the tables' game with those positions, the *obstacles*, made draws. That can lengthen or
//! spoil a win, but never make one, so a table's distance is a lower bound. The search raises such
//! bounds until they are exact.

use std::collections::HashMap;

use super::budget::Budget;
use super::history::History;
use crate::error::Result;
use crate::game::{Colour, Position, Value, board};
use crate::probe::Tablebase;

/// The distance of a win that cannot be forced.
const NEVER: u32 = u32::MAX;

/// Bounds the search's recursion, which goes no deeper than the win is long.
const LONGEST_WIN: u32 = 1_000;

/// The distance that a search measures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Metric {
    Dtz,
    Dtm,
}

/// What becomes of a position that the tables call won or lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Decided { plies: u16 },
    Drawn,
    GaveUp,
}

/// A position that the tables call won or lost at clock 0.
#[derive(Clone, Copy)]
struct Decided {
    position: Position,
    winner: Colour,
    /// The tables' distance, if they hold it.
    plies: Option<u32>,
}

/// The win takes at least this long.
#[derive(Clone, Copy)]
struct Bound {
    plies: u32,
    is_exact: bool,
}

struct Node {
    decided: Decided,
    bound: Bound,
    /// One for each move, once the node is expanded.
    edges: Option<Vec<Edge>>,
}

#[derive(Clone, Copy)]
enum Edge {
    /// The distance after the move is known, as no repetition can follow or it is one itself.
    Known(u32),
    Node(usize),
}

pub(super) struct Search<'a> {
    tablebase: &'a Tablebase,
    metric: Metric,
    history: &'a History,
    budget: &'a Budget,
    /// Those of the positions seen twice that are no draws anyway.
    obstacles: Vec<Decided>,
    nodes: Vec<Node>,
    /// Each position that was looked up, with its node unless it is a draw.
    index: HashMap<Position, Option<usize>>,
    /// The nodes that have their edges.
    expanded: u32,
    /// The longest distance that a look-up has given.
    longest_met: u32,
}

impl<'a> Search<'a> {
    pub fn new(
        tablebase: &'a Tablebase,
        metric: Metric,
        history: &'a History,
        budget: &'a Budget,
    ) -> Result<Search<'a>> {
        let mut search = Search {
            tablebase,
            metric,
            history,
            budget,
            obstacles: Vec::new(),
            nodes: Vec::new(),
            index: HashMap::new(),
            expanded: 0,
            longest_met: 0,
        };
        for position in history.seen_twice() {
            let obstacle = search.look_up(position)?;
            search.obstacles.extend(obstacle);
        }
        Ok(search)
    }

    /// The outcome of a position that stands on the board, with its clock.
    pub fn outcome(&mut self, position: Position) -> Result<Outcome> {
        if self.budget.is_spent() && !self.index.contains_key(&position.without_clock()) {
            return Ok(Outcome::GaveUp);
        }
        let Some(root) = self.node(position.without_clock())? else { return Ok(Outcome::Drawn) };
        let until_limit = position.limit().map(|limit| limit.saturating_sub(position.clock()));
        let plies_left = until_limit.map_or(NEVER - 1, u32::from);
        self.settle(root, plies_left)?;
        let bound = self.nodes[root].bound;
        Ok(match u16::try_from(bound.plies) {
            _ if bound.plies > plies_left => Outcome::Drawn,
            Ok(plies) if bound.is_exact => Outcome::Decided { plies },
            _ => Outcome::GaveUp,
        })
    }

    /// Works on a node until its bound is exact or above `plies`, or the search has to give up.
    fn settle(&mut self, node: usize, plies: u32) -> Result<()> {
        loop {
            let bound = self.nodes[node].bound;
            if bound.is_exact || bound.plies > plies.min(LONGEST_WIN) || self.budget.is_spent() {
                return Ok(());
            }
            self.prove_or_raise(node)?;
        }
    }

    /// Shows that the node's bound is its distance, or raises it. Recursion only reaches nodes with
    /// lower bounds, so it cannot come back here.
    fn prove_or_raise(&mut self, node: usize) -> Result<()> {
        let edges = match self.nodes[node].edges.take() {
            Some(edges) => edges,
            None => self.expand(node)?,
        };
        self.budget.spend(edges.len());
        let Node { decided, bound: Bound { plies, .. }, .. } = self.nodes[node];
        let winner_moves = decided.winner == decided.position.turn();

        // The winner needs one move that is in time, and the loser one that is not.
        let mut is_exact = false;
        if self.bound_by_moves(&edges, winner_moves) <= plies {
            for &edge in &edges {
                if let Edge::Node(next) = edge {
                    self.settle(next, plies - 1)?;
                }
                let after = self.bound_after(edge);
                is_exact = after.is_exact && after.plies < plies;
                if is_exact == winner_moves {
                    break;
                }
            }
        }

        // Each expanded node adds at most a ply to the longest distance met. A bound above that has
        // been going round a cycle that the winner cannot leave.
        let raised = self.bound_by_moves(&edges, winner_moves).max(plies);
        let is_possible = raised <= self.expanded + self.longest_met;
        let bound = Bound { plies: if is_possible { raised } else { NEVER }, is_exact };
        self.nodes[node] = Node { decided, bound, edges: Some(edges) };
        Ok(())
    }

    /// The bound that follows from the moves' own: the winner hurries, and the loser stalls.
    fn bound_by_moves(&self, edges: &[Edge], winner_moves: bool) -> u32 {
        let bounds = edges.iter().map(|&edge| self.bound_after(edge).plies);
        let best = if winner_moves { bounds.min() } else { bounds.max() };
        best.unwrap_or(NEVER).saturating_add(1)
    }

    fn bound_after(&self, edge: Edge) -> Bound {
        match edge {
            Edge::Known(plies) => Bound { plies, is_exact: true },
            Edge::Node(node) => self.nodes[node].bound,
        }
    }

    fn expand(&mut self, node: usize) -> Result<Vec<Edge>> {
        let Decided { position, winner, .. } = self.nodes[node].decided;
        self.expanded += 1;
        let mut edges = Vec::new();
        for played in position.moves() {
            let next = position.successor(played);
            edges.push(if played.resets_clock() {
                let decided = self.look_up(next)?.filter(|decided| decided.winner == winner);
                let onward = |decided: Decided| decided.plies.filter(|_| self.metric == Metric::Dtm);
                Edge::Known(decided.map_or(NEVER, |decided| onward(decided).unwrap_or(0)))
            } else if self.history.has_seen_twice(next) {
                Edge::Known(NEVER)
            } else {
                let next = self.node(next)?.filter(|&next| self.nodes[next].decided.winner == winner);
                next.map_or(Edge::Known(NEVER), Edge::Node)
            });
        }
        Ok(edges)
    }

    /// The node of a position, unless it is a draw.
    fn node(&mut self, position: Position) -> Result<Option<usize>> {
        if let Some(&known) = self.index.get(&position) {
            return Ok(known);
        }
        let node = self.look_up(position)?.map(|decided| {
            let is_over = position.ending().is_some();
            let plies = decided.plies.unwrap_or(u32::from(!is_over));
            let is_exact = is_over || !self.may_meet_an_obstacle(&decided);
            self.nodes.push(Node { decided, bound: Bound { plies, is_exact }, edges: None });
            self.nodes.len() - 1
        });
        self.index.insert(position, node);
        Ok(node)
    }

    fn may_meet_an_obstacle(&self, start: &Decided) -> bool {
        let first_met = self.obstacles.iter().position(|obstacle| may_meet(start, obstacle));
        self.budget.spend(first_met.unwrap_or(self.obstacles.len()));
        first_met.is_some()
    }

    fn look_up(&mut self, position: Position) -> Result<Option<Decided>> {
        self.budget.spend_look_up();
        let verdict = self.tablebase.probe(&position)?;
        let distance = match self.metric {
            Metric::Dtz => verdict.dtz,
            Metric::Dtm => verdict.dtm,
        };
        let plies = distance.map(u32::from);
        self.longest_met = self.longest_met.max(plies.unwrap_or(1));
        Ok(match verdict.value {
            Value::Win => Some(Decided { position, winner: position.turn(), plies }),
            Value::Loss => Some(Decided { position, winner: !position.turn(), plies }),
            Value::Draw => None,
        })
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
    let flies = rules.flies(wanted.count_ones() as u8, to.in_hand(colour));
    let mut reached = from.pieces_of(colour);
    let mut moves = 0;
    while wanted & !reached != 0 {
        moves += (wanted & !reached).count_ones();
        reached |= if flies { board::ALL } else { board::neighbours(reached, rules.spokes()) };
    }
    moves
}
