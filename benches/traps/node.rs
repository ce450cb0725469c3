//! A position of the default game as bare masks, for a search that has to be quick.

use trilha::Position;
use trilha::bench::board::{self, ALL, anticlockwise, clockwise};

pub const SPOKES: u8 = board::spokes(false);

/// The middles of the rings' sides.
pub const MIDPOINTS: u32 = 0x55_5555;

/// The points with four neighbours.
pub const CROSSINGS: u32 = 0x00_5500;

/// The mover's pieces come first. There is no clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Node {
    pub pieces: [u32; 2],
    /// The pieces that both sides together have yet to place.
    pub in_hand: u32,
}

impl From<Position> for Node {
    fn from(position: Position) -> Node {
        let turn = position.turn();
        let in_hand = u32::from(position.in_hand(turn) + position.in_hand(!turn));
        Node { pieces: trilha::bench::masks(&position), in_hand }
    }
}

impl Node {
    pub fn empty(self) -> u32 {
        ALL & !(self.pieces[0] | self.pieces[1])
    }

    /// Whether the mover is down to two pieces or cannot move.
    pub fn is_lost(self) -> bool {
        let own = self.pieces[0];
        let pieces = own.count_ones() + self.in_hand.div_ceil(2);
        pieces < 3 || pieces > 3 && self.in_hand == 0 && board::neighbours(own, SPOKES) & self.empty() == 0
    }

    /// Different for any two nodes.
    pub fn key(self) -> u64 {
        u64::from(self.pieces[0]) | u64::from(self.pieces[1]) << 24 | u64::from(self.in_hand) << 48
    }

    /// Visits the node after each move to the empty point `to`, until `visit` returns true.
    #[inline(always)]
    pub fn any_move_to(self, to: u32, mills_only: bool, mut visit: impl FnMut(Node) -> bool) -> bool {
        let [own, other] = self.pieces;
        let origins = if self.in_hand > 0 {
            // A point off the board stands for the hand.
            1 << 24
        } else if own.count_ones() == 3 {
            own
        } else {
            own & board::neighbours(to, SPOKES)
        };
        points(origins).any(|from| {
            let moved = own & !from | to;
            let after = |removed: u32| Node {
                pieces: [other ^ removed, moved],
                in_hand: self.in_hand.saturating_sub(1),
            };
            if board::in_mills(moved, SPOKES) & to != 0 && other != 0 {
                let loose = board::loose(other, SPOKES);
                points(if loose == 0 { other } else { loose }).any(|removed| visit(after(removed)))
            } else {
                !mills_only && visit(after(0))
            }
        })
    }
}

/// Each point of a set, as a mask.
pub fn points(set: u32) -> impl Iterator<Item = u32> {
    board::bits(set).map(|bit| 1 << bit)
}

/// The third points of the lines on which two of these pieces stand.
pub fn third_points(pieces: u32) -> u32 {
    let ahead = clockwise(pieces);
    let behind = anticlockwise(pieces);
    let corners = clockwise(pieces & ahead & MIDPOINTS) | anticlockwise(pieces & behind & MIDPOINTS);
    let across_rings = (pieces << 8 | pieces >> 16) & (pieces << 16 | pieces >> 8);
    corners | (ahead & behind | across_rings) & MIDPOINTS
}
