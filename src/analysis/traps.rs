//! How likely a fallible opponent is to lose a drawn position.
//!
//! Counting the losing replies is not enough, since nobody walks into a mill that they can see. So
//! each reply is weighted by how good it looks to a player who counts pieces two plies ahead.

use super::judgement::{Judge, unless_missing};
use crate::error::Result;
use crate::game::{Move, Position};

/// How much likelier a reply is for each piece that it seems to gain.
const ODDS_PER_PIECE: u64 = 8;

/// The score when every reply loses. Whole numbers add up alike in any order, which gives
/// symmetric moves equal scores.
const CERTAIN: u64 = 1 << 32;

/// What a drawing move leaves the opponent to get wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traps {
    /// The opponent's legal replies.
    pub replies: u16,
    /// Those of them that lose.
    pub losing: u16,
    /// The losing replies' share of the weight, out of [`CERTAIN`].
    pub(super) score: u64,
}

/// The traps for the mover of a drawn position that goes on, unless a table for them is missing.
pub(super) fn find(judge: &mut Judge, position: Position) -> Result<Option<Traps>> {
    unless_missing(weigh_replies(judge, position))
}

fn weigh_replies(judge: &mut Judge, position: Position) -> Result<Traps> {
    let (mut replies, mut losing) = (0, 0);
    let (mut weight_of_all, mut weight_of_losing) = (0, 0);
    for reply in position.moves() {
        let next = position.play_unchecked(reply);
        let weight = ODDS_PER_PIECE.pow(appeal(reply, next));
        replies += 1;
        weight_of_all += weight;
        if judge.is_won(next)? {
            losing += 1;
            weight_of_losing += weight;
        }
    }
    Ok(Traps { replies, losing, score: CERTAIN * weight_of_losing / weight_of_all })
}

/// One for a reply that removes a piece, and one if no mill can answer it.
fn appeal(reply: Move, next: Position) -> u32 {
    u32::from(reply.removes.is_some()) + u32::from(next.mill_moves().next().is_none())
}
