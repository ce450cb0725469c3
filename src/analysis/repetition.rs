//! What the repetition rule does to a win or a loss of the tables.
//!
//! A winner who hurries never repeats a position, so positions seen once cannot stop them. Only
//! those seen twice since the last removal can: entering one draws. The true game is thus the
//! tables' game with those positions made draws. That can lengthen or spoil a win, but never make
//! one, so a table's distance is a lower bound. The search raises such bounds until they are exact.

use std::collections::HashMap;

use crate::error::Result;
use crate::game::{Colour, Game, Position, Value, Verdict, board};
use crate::probe::Tablebase;

/// The distance of a win that cannot be forced.
const NEVER: u32 = u32::MAX;

/// The work after which a search gives up, in moves examined.
pub(super) const BUDGET: u32 = 2_000_000;

/// What the first look at a move costs, as it reads the tables.
const LOOK_UP_COST: u32 = 40;

/// Bounds the search's recursion, which goes no deeper than the win is long.
const LONGEST_WIN: u32 = 1_000;

/// The positions whose next occurrence draws the game, without their clocks.
pub(super) fn seen_twice(game: &Game) -> Vec<Position> {
    let mut counts: HashMap<Position, usize> = HashMap::new();
    let stretch = game.positions().iter().rev().take(usize::from(game.position().clock()) + 1);
    let is_second = |past: &Position| *counts.entry(*past).and_modify(|count| *count += 1).or_insert(1) == 2;
    stretch.map(|past| past.without_clock()).filter(is_second).collect()
}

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

struct Node {
    decided: Decided,
    /// The win takes at least this long.
    bound: u32,
    is_exact: bool,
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
    /// Those of the positions seen twice that are no draws anyway.
    obstacles: Vec<Decided>,
    nodes: Vec<Node>,
    index: HashMap<Position, Option<usize>>,
    /// No win in the nodes so far can be longer: each expanded node adds a ply to the longest
    /// distance met. A bound above it has been going round a cycle that the winner cannot leave.
    expanded: u32,
    longest_met: u32,
    budget: u32,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        tablebase: &'a Tablebase,
        metric: Metric,
        seen_twice: &[Position],
        budget: u32,
    ) -> Result<Search<'a>> {
        let mut search = Search {
            tablebase,
            metric,
            obstacles: Vec::new(),
            nodes: Vec::new(),
            index: HashMap::new(),
            expanded: 0,
            longest_met: 0,
            budget,
        };
        for &position in seen_twice {
            let obstacle = search.look_up(position)?;
            search.obstacles.extend(obstacle);
        }
        Ok(search)
    }

    /// The outcome of a position that stands on the board, with its clock.
    pub(super) fn outcome(&mut self, position: Position) -> Result<Outcome> {
        let Some(root) = self.node(position.without_clock())? else { return Ok(Outcome::Drawn) };
        let limit = position.rules().limit();
        let plies_left = limit.map_or(NEVER - 1, |limit| u32::from(limit.saturating_sub(position.clock())));
        self.settle(root, plies_left)?;
        let Node { bound, is_exact, .. } = self.nodes[root];
        Ok(match u16::try_from(bound) {
            _ if bound > plies_left => Outcome::Drawn,
            Ok(plies) if is_exact => Outcome::Decided { plies },
            _ => Outcome::GaveUp,
        })
    }

    /// Works on a node until its bound is exact or above `plies`, or the search has to give up.
    fn settle(&mut self, node: usize, plies: u32) -> Result<()> {
        loop {
            let Node { bound, is_exact, .. } = self.nodes[node];
            if is_exact || bound > plies || bound > LONGEST_WIN || self.budget == 0 {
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
        self.budget = self.budget.saturating_sub(edges.len() as u32);
        let Node { decided, bound, .. } = self.nodes[node];
        let winner_moves = decided.winner == decided.position.turn();
        let backed_up = |search: &Search| {
            let bounds = edges.iter().map(|&edge| search.distance(edge).0);
            if winner_moves { bounds.min() } else { bounds.max() }.unwrap_or(NEVER).saturating_add(1)
        };
        // The winner needs one move that is in time, and the loser one that is not.
        let mut is_exact = false;
        if backed_up(self) <= bound {
            for &edge in &edges {
                if let Edge::Node(next) = edge {
                    self.settle(next, bound - 1)?;
                }
                let (plies, is_known) = self.distance(edge);
                is_exact = is_known && plies < bound;
                if is_exact == winner_moves {
                    break;
                }
            }
        }
        let raised = Some(backed_up(self).max(bound)).filter(|&to| to <= self.expanded + self.longest_met);
        self.nodes[node] = Node { decided, bound: raised.unwrap_or(NEVER), is_exact, edges: Some(edges) };
        Ok(())
    }

    /// The bound after a move, and whether it is exact.
    fn distance(&self, edge: Edge) -> (u32, bool) {
        match edge {
            Edge::Known(plies) => (plies, true),
            Edge::Node(node) => (self.nodes[node].bound, self.nodes[node].is_exact),
        }
    }

    fn expand(&mut self, node: usize) -> Result<Vec<Edge>> {
        let Decided { position, winner, .. } = self.nodes[node].decided;
        self.expanded += 1;
        let mut edges = Vec::new();
        for played in position.moves() {
            let next = position.successor(played);
            edges.push(if played.removes.is_some() {
                let decided = self.look_up(next)?.filter(|decided| decided.winner == winner);
                let onward = |decided: Decided| decided.plies.filter(|_| self.metric == Metric::Dtm);
                Edge::Known(decided.map_or(NEVER, |decided| onward(decided).unwrap_or(0)))
            } else if self.obstacles.iter().any(|obstacle| obstacle.position == next) {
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
            let bound = decided.plies.unwrap_or(u32::from(!is_over));
            let is_exact = is_over || !self.obstacles.iter().any(|obstacle| may_meet(&decided, obstacle));
            self.nodes.push(Node { decided, bound, is_exact, edges: None });
            self.nodes.len() - 1
        });
        self.index.insert(position, node);
        Ok(node)
    }

    fn look_up(&mut self, position: Position) -> Result<Option<Decided>> {
        self.budget = self.budget.saturating_sub(LOOK_UP_COST);
        let Verdict { value, dtz, dtm, .. } = self.tablebase.probe(&position)?;
        let plies = if self.metric == Metric::Dtz { dtz } else { dtm }.map(u32::from);
        self.longest_met = self.longest_met.max(plies.unwrap_or(1));
        let winner = if value == Value::Win { position.turn() } else { !position.turn() };
        Ok((value != Value::Draw).then_some(Decided { position, winner, plies }))
    }
}

/// Whether the tables' quickest win from `start` could run into `obstacle`. The distance falls with
/// every ply of it, so the obstacle must be nearer to the goal by at least the plies that reach it.
fn may_meet(start: &Decided, obstacle: &Decided) -> bool {
    let is_on_the_way = |(from, to)| to + fewest_plies(start.position, obstacle.position).max(1) <= from;
    start.winner == obstacle.winner && start.plies.zip(obstacle.plies).is_none_or(is_on_the_way)
}

/// A lower bound on the plies from one position to another with the same piece counts.
fn fewest_plies(from: Position, to: Position) -> u32 {
    let rules = from.rules();
    let fewest_moves = |colour| {
        let (mut reached, wanted) = (from.pieces_of(colour), to.pieces_of(colour));
        let flies = rules.flies(wanted.count_ones() as u8, 0);
        let mut moves = 0;
        while wanted & !reached != 0 {
            moves += (wanted & !reached).count_ones();
            reached |= if flies { board::ALL } else { board::neighbours(reached, rules.spokes()) };
        }
        moves
    };
    let (own, other) = (fewest_moves(from.turn()), fewest_moves(!from.turn()));
    if from.turn() == to.turn() { 2 * own.max(other) } else { 2 * own.saturating_sub(1).max(other) + 1 }
}
