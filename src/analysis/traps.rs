//! How likely a fallible opponent is to lose a drawn position.

use super::judgement::{Judge, unless_missing};
use crate::error::Result;
use crate::game::Position;

/// What a drawing move leaves the opponent to get wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traps {
    /// The opponent's legal replies.
    pub replies: u16,
    /// Those of them that lose.
    pub losing: u16,
    /// What draws are ranked by, greatest first.
    pub(super) score: i64,
}

/// The traps for the mover of a drawn position, unless a table that it takes is missing.
pub(super) fn find(judge: &mut Judge, position: Position) -> Result<Option<Traps>> {
    unless_missing(count(judge, position))
}

fn count(judge: &mut Judge, position: Position) -> Result<Traps> {
    let (mut replies, mut losing) = (0, 0);
    for reply in position.moves() {
        replies += 1;
        losing += u16::from(judge.is_won(position.play_unchecked(reply))?);
    }
    Ok(Traps { replies, losing, score: (i64::from(losing) << 20) / i64::from(replies) })
}
