//! What the repetition rule does to a win or a loss of the tables.
//!
//! A winner who hurries never repeats a position, so positions seen once cannot stop them. Only
//! those seen twice since the last removal or placement can: entering one draws. The true game is
//! thus the tables' game with those positions, the *obstacles*, made draws. That can lengthen or
//! spoil a win, but never make one, so a table's distance is a lower bound.
//!
//! The search raises such bounds until they are exact, and looks only at the positions that the
//! quickest win could pass. Where the winner can only go round in circles, the bounds would rise
//! for ever, so from time to time [`Graph::solve`] works them all out backwards.

mod graph;
mod obstacles;

use std::collections::HashMap;

use super::history::History;
use crate::error::{Error, Result, Shortage};
use crate::game::{Colour, Position};
use crate::probe::Tablebase;
use crate::storage::Stream;
use graph::{Graph, NEVER, NodeId};
use obstacles::Obstacles;

/// The memory that one search may take.
const MOST_BYTES: usize = 256 << 20;

/// The same where the tables hold values alone. With no distances to guide it, a search that has
/// not ended by then would fill any memory, on every ply of a review.
const MOST_BYTES_UNGUIDED: usize = 1 << 20;

/// What a position and a move take at most, with the room that their lists keep for growing.
const POSITION_BYTES: usize = 256;
const MOVE_BYTES: usize = 16;

/// Bounds the stack, since the search goes as deep as the win is long.
const LONGEST_WIN: u32 = 2_000;

/// Solving the graph costs about as much as looking at each of its moves this often.
const LOOKS_PER_SOLVE: usize = 16;

/// The distance that a search measures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Metric {
    Dtz,
    Dtm,
}

/// A position that the tables call won or lost at clock 0.
#[derive(Clone, Copy)]
struct Decided {
    position: Position,
    winner: Colour,
    /// The tables' distance, if they hold it.
    plies: Option<u32>,
}

impl Decided {
    fn look_up(tablebase: &Tablebase, metric: Metric, position: Position) -> Result<Option<Decided>> {
        let value = tablebase.value(&position)?;
        let Some(winner) = value.winner(position.turn()) else { return Ok(None) };
        let stream = if metric == Metric::Dtz { Stream::Dtz } else { Stream::Dtm };
        let plies = tablebase.distance(&position, value, stream)?;
        Ok(Some(Decided { position, winner, plies: plies.map(u32::from) }))
    }

    fn winner_moves(&self) -> bool {
        self.winner == self.position.turn()
    }
}

/// Answers for positions that quiet moves lead to from the end of one history.
pub(super) struct RepetitionSearch<'a> {
    tablebase: &'a Tablebase,
    metric: Metric,
    history: &'a History,
    /// `None` until they are worth looking up.
    obstacles: Option<Obstacles>,
    graph: Graph,
    /// Each position that was met, by its turn and pieces. Draws and obstacles have no node. None has a
    /// ban, which ends before any position can occur twice.
    index: HashMap<(Colour, [u32; 2]), Option<NodeId>>,
    /// The moves that were looked at since the graph was last solved.
    looks: usize,
    /// It gives up once it has looked up so many positions, as it does at its bound of memory.
    pub most_look_ups: usize,
}

impl<'a> RepetitionSearch<'a> {
    pub fn new(tablebase: &'a Tablebase, metric: Metric, history: &'a History) -> RepetitionSearch<'a> {
        let (graph, index) = Default::default();
        RepetitionSearch {
            tablebase,
            metric,
            history,
            obstacles: None,
            graph,
            index,
            looks: 0,
            most_look_ups: usize::MAX,
        }
    }

    /// The length of the win in a position that stands on the board, with its clock. `None` is a draw.
    pub fn distance(&mut self, position: Position) -> Result<Option<u16>> {
        // The second occurrence of a position is an obstacle only to coming back.
        let start = if self.history.has_seen_twice(position) {
            self.new_node(position.without_clock())?
        } else {
            self.node(position.without_clock())?
        };
        let Some(start) = start else { return Ok(None) };
        let until_limit = position.limit().map(|limit| limit.saturating_sub(position.clock()));
        let plies_left = until_limit.map_or(NEVER - 1, u32::from);
        loop {
            match self.graph[start].bound {
                bound if bound > plies_left => return Ok(None),
                bound if bound > LONGEST_WIN => return Err(out_of_memory(MOST_BYTES)),
                bound if self.graph[start].is_exact => return Ok(Some(bound as u16)),
                _ => self.prove_or_raise(start)?,
            }
            let is_too_long = (LONGEST_WIN..NEVER).contains(&self.graph[start].bound);
            if is_too_long || self.looks > LOOKS_PER_SOLVE * self.graph.move_count() {
                self.graph.solve();
                self.looks = 0;
            }
        }
    }

    /// The positions that it has looked up so far.
    pub fn look_ups(&self) -> usize {
        self.index.len()
    }

    /// Whether the win takes fewer plies than these. If not, its bound has been raised to show it.
    fn is_quicker_than(&mut self, node: NodeId, plies: u32) -> Result<bool> {
        while self.graph[node].bound < plies && !self.graph[node].is_exact {
            self.prove_or_raise(node)?;
        }
        Ok(self.graph[node].bound < plies)
    }

    /// Shows that the node's bound is its distance, or raises it. Recursion only reaches nodes with
    /// lower bounds, so it cannot come back here.
    fn prove_or_raise(&mut self, node: NodeId) -> Result<()> {
        let decided = self.graph[node].decided;
        if !self.graph[node].is_expanded() {
            if !self.may_meet_an_obstacle(&decided)? {
                self.graph[node].is_exact = true;
                return Ok(());
            }
            self.expand(node)?;
        }
        let bound = self.graph[node].bound;
        if self.graph.bound_by_moves(node) <= bound {
            // The winner needs one move that is in time, and the loser one that is not.
            for place in self.graph.moves_of(node) {
                if self.is_quicker_than(self.graph.destination(place), bound)? == decided.winner_moves() {
                    break;
                }
            }
        }
        // That left each bound that matters either exact or too high.
        let by_moves = self.graph.bound_by_moves(node);
        self.graph[node].is_exact = by_moves <= bound;
        self.graph[node].bound = by_moves.max(bound);
        self.looks += self.graph.moves_of(node).len();
        Ok(())
    }

    fn may_meet_an_obstacle(&mut self, start: &Decided) -> Result<bool> {
        if start.plies.is_some_and(|plies| plies <= 1) || start.position.ending().is_some() {
            return Ok(false);
        }
        // A long game has thousands of obstacles, and most searches are tiny. So they are looked up
        // only once the search itself has taken as many look-ups.
        if self.obstacles.is_none() && self.history.seen_twice().len() <= self.index.len() {
            self.obstacles = Some(Obstacles::look_up(self.tablebase, self.metric, self.history)?);
        }
        Ok(self.obstacles.as_ref().is_none_or(|obstacles| obstacles.may_be_met_from(start)))
    }

    /// Looks up the node's moves.
    fn expand(&mut self, node: NodeId) -> Result<()> {
        let decided = self.graph[node].decided;
        let most_bytes = if decided.plies.is_some() { MOST_BYTES } else { MOST_BYTES_UNGUIDED };
        let bytes = self.index.len() * POSITION_BYTES + self.graph.move_count() * MOVE_BYTES;
        if bytes > most_bytes || self.look_ups() > self.most_look_ups {
            return Err(out_of_memory(most_bytes));
        }
        let mut known = Vec::new();
        let mut open = Vec::new();
        for played in decided.position.moves() {
            let next = decided.position.successor(played);
            // Most of the winner's moves let the win go, which the value alone tells.
            if decided.winner_moves() && !self.tablebase.is_lost(&next)? {
                continue;
            }
            if played.resets_clock() {
                known.push(self.distance_after_reset(next)?);
                continue;
            }
            match self.node(next)? {
                Some(next) => open.push(next),
                None => known.push(NEVER),
            }
        }
        self.graph.expand(node, &known, open);
        Ok(())
    }

    /// No position can come again after a removal or a placement, so the tables are right.
    fn distance_after_reset(&self, position: Position) -> Result<u32> {
        if self.metric == Metric::Dtz {
            return Ok(0);
        }
        let decided = Decided::look_up(self.tablebase, self.metric, position)?;
        Ok(decided.map_or(NEVER, |decided| decided.plies.unwrap_or(0)))
    }

    /// The node that a move to this position leads to, unless the move draws.
    fn node(&mut self, position: Position) -> Result<Option<NodeId>> {
        let key = (position.turn(), position.pieces());
        if let Some(&node) = self.index.get(&key) {
            return Ok(node);
        }
        let node = if self.history.has_seen_twice(position) { None } else { self.new_node(position)? };
        self.index.insert(key, node);
        Ok(node)
    }

    fn new_node(&mut self, position: Position) -> Result<Option<NodeId>> {
        Ok(Decided::look_up(self.tablebase, self.metric, position)?.map(|decided| self.graph.add(decided)))
    }
}

fn out_of_memory(most_bytes: usize) -> Error {
    Shortage::RepetitionTooDeep { most_bytes }.into()
}
