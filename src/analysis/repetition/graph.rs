//! The positions that a search has met, each with a lower bound on the length of its win.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::{Index, IndexMut, Range};

use super::Decided;

/// The length of a win that cannot be forced.
pub const NEVER: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct NodeId(u32);

pub struct GraphNode {
    pub decided: Decided,
    /// The win takes at least this many plies.
    pub bound: u32,
    /// It takes no more, either.
    pub is_exact: bool,
    /// The mover's best distance after the moves that need no search. `None` until it is expanded.
    best_known: Option<u32>,
    /// Its other moves, as places in the graph's `destinations`.
    moves: Range<usize>,
}

impl GraphNode {
    pub fn is_expanded(&self) -> bool {
        self.best_known.is_some()
    }

    /// The winner hurries, and the loser stalls.
    fn best_of(&self, distances: impl Iterator<Item = u32>) -> u32 {
        if self.decided.winner_moves() {
            distances.fold(NEVER, u32::min)
        } else {
            distances.fold(0, u32::max)
        }
    }
}

#[derive(Default)]
pub struct Graph {
    nodes: Vec<GraphNode>,
    destinations: Vec<NodeId>,
}

impl Graph {
    pub fn add(&mut self, decided: Decided) -> NodeId {
        let bound = decided.plies.unwrap_or_else(|| decided.position.ending().is_none().into());
        self.nodes.push(GraphNode { decided, bound, is_exact: false, best_known: None, moves: 0..0 });
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// Gives a node its moves: the distances after those that need no search, and where the others lead.
    pub fn expand(&mut self, node: NodeId, known: &[u32], mut open: Vec<NodeId>) {
        // The mover's best move is the likeliest to make the others needless.
        open.sort_by_key(|&next| self[next].bound);
        if !self[node].decided.winner_moves() {
            open.reverse();
        }
        let first = self.destinations.len();
        self.destinations.extend(open);
        self[node].moves = first..self.destinations.len();
        self[node].best_known = Some(self[node].best_of(known.iter().copied()));
    }

    pub fn move_count(&self) -> usize {
        self.destinations.len()
    }

    /// The places of a node's moves, for [`destination`](Self::destination).
    pub fn moves_of(&self, node: NodeId) -> Range<usize> {
        self[node].moves.clone()
    }

    pub fn destination(&self, place: usize) -> NodeId {
        self.destinations[place]
    }

    /// The bound of an expanded node that follows from those of its moves.
    pub fn bound_by_moves(&self, node: NodeId) -> u32 {
        let bounds = self.destinations[self.moves_of(node)].iter().map(|&next| self[next].bound);
        self[node].best_of(bounds.chain(self[node].best_known)).saturating_add(1)
    }

    /// Raises every bound as far as the graph shows, by retrograde analysis. It takes the nodes that
    /// are not expanded at their word, so a node that it never reaches has no win at all.
    pub fn solve(&mut self) {
        // Each move as where it leads and whose it is, sorted to find the moves into a node.
        let mut arrivals: Vec<(NodeId, NodeId)> = Vec::with_capacity(self.move_count());
        // The distances that are final, the least first, each with the node that it is for.
        let mut settled = BinaryHeap::new();
        // The open moves that each node has to wait for: one if the winner moves, and otherwise all.
        let mut awaited = vec![0; self.nodes.len()];
        for (id, node) in (0..).map(NodeId).zip(&mut self.nodes) {
            let distance = match node.best_known {
                Some(known) if !node.is_exact && !node.moves.is_empty() => {
                    arrivals.extend(self.destinations[node.moves.clone()].iter().map(|&next| (next, id)));
                    awaited[id.0 as usize] = if node.decided.winner_moves() { 1 } else { node.moves.len() };
                    if node.decided.winner_moves() { known.saturating_add(1) } else { NEVER }
                }
                _ => node.bound,
            };
            settled.push(Reverse((distance, id)));
            node.bound = NEVER;
        }
        arrivals.sort_unstable();

        while let Some(Reverse((distance, id))) = settled.pop() {
            if distance >= self[id].bound {
                continue;
            }
            self[id].bound = distance;
            let first = arrivals.partition_point(|&(next, _)| next < id);
            for &(_, earlier) in arrivals[first..].iter().take_while(|&&(next, _)| next == id) {
                let count = &mut awaited[earlier.0 as usize];
                if *count == 1 {
                    settled.push(Reverse((self.bound_by_moves(earlier), earlier)));
                }
                *count = count.saturating_sub(1);
            }
        }
    }
}

impl Index<NodeId> for Graph {
    type Output = GraphNode;

    fn index(&self, id: NodeId) -> &GraphNode {
        &self.nodes[id.0 as usize]
    }
}

impl IndexMut<NodeId> for Graph {
    fn index_mut(&mut self, id: NodeId) -> &mut GraphNode {
        &mut self.nodes[id.0 as usize]
    }
}
