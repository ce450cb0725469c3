//! A tile on which bans may lie.

use super::super::reader::Turning;
use super::super::tile::{Board, EVERY_LANE, Lanes, Step, Tile};
use crate::game::ReturnBan;

/// The step that a side may not make, if it closes a mill.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Ban {
    from: u8,
    to: u8,
}

impl Ban {
    pub fn on_undoing(step: Step) -> Ban {
        Ban { from: step.to as u8, to: step.from as u8 }
    }

    pub fn is_on(self, step: Step) -> bool {
        [self.from, self.to].map(usize::from) == [step.from, step.to]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Node {
    pub station: u16,
    pub tile: Tile,
    /// The mover's ban, and the opponent's.
    pub own_ban: Option<Ban>,
    pub other_ban: Option<Ban>,
}

impl Node {
    /// Where the mover's ban forbids a step.
    #[inline]
    pub fn banned(&self, board: &Board) -> Lanes {
        let Some(Ban { from, to }) = self.own_ban else { return 0 };
        let Tile { mover, opponent } = self.tile;
        if mover >> from & 1 == 0 || opponent >> to & 1 == 1 {
            return 0;
        }
        let holds = match board.rules.return_ban() {
            Some(ReturnBan::Sanmill) => board.in_mills(mover, from.into(), 1),
            _ => EVERY_LANE,
        };
        holds & board.in_mills(mover ^ 1 << from | 1 << to, to.into(), 1)
    }

    /// The same positions, as the stored tile has them.
    pub fn turned(&self, turning: &Turning) -> Node {
        let point = |point: u8| turning.stored_point(point.into()) as u8;
        let ban = |ban: Ban| Ban { from: point(ban.from), to: point(ban.to) };
        Node {
            station: self.station,
            tile: turning.stored_tile(),
            own_ban: self.own_ban.map(ban),
            other_ban: self.other_ban.map(ban),
        }
    }
}
