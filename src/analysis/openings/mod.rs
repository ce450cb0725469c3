//! The tree of openings: each class of symmetric positions once, by the first line that reaches it.
//!
//! A position after a mistake is listed but not followed, so all positions
//! that are followed keep the value of the root. Values are for the position with its clock; the
//! tree has no history, as lines that repeat a position are folded.

mod grow;

use std::ops::Range;

use super::MoveFault;
use crate::error::Result;
use crate::game::{Game, Move, Position, Value};
use crate::probe::Tablebase;

/// The lines that a tree holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TreeScope {
    All,
    /// Only those that the given games went through.
    Played,
}

pub struct OpeningTree {
    /// The game that leads to the root.
    pub lead_up: Game,
    /// The root first. The children of a position stand together, after it.
    pub positions: Vec<Opening>,
}

/// A class of symmetric positions.
pub struct Opening {
    pub position: Position,
    /// For the player to move.
    pub value: Value,
    /// Where its line comes from; `None` for the root.
    pub arrival: Option<Arrival>,
    /// The moves that lose. In a draw, the most tempting is first.
    pub losing: Vec<Move>,
    /// The places of the positions that it is the first to lead to: the sharpest tries, then the mistakes.
    pub children: Range<usize>,
    /// Sound moves to positions that are listed under another line.
    pub transpositions: Vec<Move>,
    /// The given games that went through it.
    pub games: usize,
    /// The mistakes that those games made in it, the commonest first.
    pub slips: Vec<Slip>,
    /// Greater for a sharper try by the player who moved here.
    sharpness: i64,
}

#[derive(Clone, Copy)]
pub struct Arrival {
    pub parent: usize,
    pub played: Move,
    /// What the move gave away, if anything.
    pub fault: Option<MoveFault>,
}

/// A mistake that was played.
pub struct Slip {
    pub played: Move,
    /// The places of the games in the list that was given.
    pub games: Vec<usize>,
}

impl OpeningTree {
    /// The tree of `plies` plies after `lead_up`, with the counts of some games under the same rules.
    pub fn grow(
        tablebase: &Tablebase,
        lead_up: Game,
        plies: usize,
        games: &[Game],
        scope: TreeScope,
    ) -> Result<OpeningTree> {
        let positions = grow::grow(tablebase, lead_up.position(), plies, games, scope)?;
        Ok(OpeningTree { lead_up, positions })
    }

    /// The moves from the root to a position.
    pub fn line_to(&self, opening: &Opening) -> Vec<Move> {
        let arrivals =
            std::iter::successors(opening.arrival, |arrival| self.positions[arrival.parent].arrival);
        let mut moves: Vec<Move> = arrivals.map(|arrival| arrival.played).collect();
        moves.reverse();
        moves
    }

    pub fn children(&self, opening: &Opening) -> &[Opening] {
        &self.positions[opening.children.clone()]
    }

    /// Every position, each followed by those below it.
    pub fn depth_first(&self) -> impl Iterator<Item = &Opening> {
        let mut waiting = vec![&self.positions[0]];
        std::iter::from_fn(move || {
            let opening = waiting.pop()?;
            waiting.extend(self.children(opening).iter().rev());
            Some(opening)
        })
    }
}

impl Opening {
    pub fn follows_a_mistake(&self) -> bool {
        self.arrival.is_some_and(|arrival| arrival.fault.is_some())
    }
}
