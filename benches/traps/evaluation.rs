//! How good a position looks to the benchmark's opponent.

use trilha::bench::board::{self, anticlockwise, clockwise};

use crate::node::{CROSSINGS, MIDPOINTS, Node, SPOKES, third_points};

const FEATURES: usize = 13;

/// In hundredths of the log-odds of a better result.
struct Weights {
    /// For being to move, with as many in hand as the opponent and with one more.
    turn: [i16; 2],
    mover: [i16; FEATURES],
    other: [i16; FEATURES],
}

/// For 0, 1 to 3, 4 to 7, and more pieces in hand. They come from an ordinal logistic regression on
/// the exact values of about 70,000 positions with no mill to close, a few plies off drawn games.
const WEIGHTS: [Weights; 4] = [
    Weights {
        turn: [-40, -40],
        mover: [90, 316, 24, -12, 18, 9, 1, -2, 4, 37, 0, -11, 201],
        other: [-79, -301, -24, 14, -16, -27, 8, 5, -1, -18, -173, -17, -84],
    },
    Weights {
        turn: [-235, 74],
        mover: [162, 0, 48, -30, 19, 14, -14, 4, 38, 0, 0, 22, 104],
        other: [-123, 0, -35, 16, -16, -23, -5, 13, -15, -118, -84, -32, -67],
    },
    Weights {
        turn: [-14, 345],
        mover: [219, 0, 41, -68, 32, 34, -14, 0, 35, 0, 0, 48, 82],
        other: [-191, 0, -29, 57, -40, -52, -7, 6, -18, -194, -34, -60, -15],
    },
    Weights {
        turn: [-45, 466],
        mover: [375, 0, 35, -174, 56, 90, -34, -18, 59, 0, 0, 105, 132],
        other: [-325, 0, -12, 143, -91, -122, 8, 24, -36, -245, 13, -114, -40],
    },
];

/// The mover's score, supposing that it closes no mill now.
pub fn evaluate(node: Node) -> i32 {
    let weights = &WEIGHTS[if node.in_hand == 0 { 0 } else { (1 + node.in_hand as usize / 4).min(3) }];
    let worth = |side: usize, weights: &[i16; FEATURES]| -> i16 {
        features(node, side)
            .iter()
            .zip(weights)
            .map(|(points, weight)| points.count_ones() as i16 * weight)
            .sum()
    };
    (weights.turn[node.in_hand as usize % 2] + worth(0, &weights.mover) + worth(1, &weights.other)).into()
}

/// The sets of points that are counted for one side.
#[inline(always)]
fn features(node: Node, side: usize) -> [u32; FEATURES] {
    let own = node.pieces[side];
    let empty = node.empty();
    let [near_own, near_other, near_empty] =
        [own, node.pieces[1 - side], empty].map(|points| board::neighbours(points, SPOKES));
    let flies = node.in_hand == 0 && own.count_ones() == 3;
    let room = near_own & empty;
    let open_twos = third_points(own) & empty;
    let twos_to_make = room & third_points(own | empty) & !open_twos;
    let mills_to_close = if flies { open_twos } else { closed_by_a_slide(own) & empty };
    let mills_to_open = board::in_mills(own, SPOKES) & near_empty;
    let has_unguarded_mill = mills_to_open & !near_other != 0;
    [
        own,
        flies.into(),
        own & near_empty,
        own & near_own,
        own & CROSSINGS,
        own & MIDPOINTS,
        room,
        room & !near_other,
        twos_to_make,
        open_twos,
        mills_to_close,
        mills_to_open,
        has_unguarded_mill.into(),
    ]
}

/// The third points that have a piece beside them which is not one of the two.
fn closed_by_a_slide(pieces: u32) -> u32 {
    let ahead = clockwise(pieces);
    let behind = anticlockwise(pieces);
    let corners =
        clockwise(pieces & ahead & MIDPOINTS) & behind | anticlockwise(pieces & behind & MIDPOINTS) & ahead;
    let along_rings = ahead & behind & (pieces << 8 | pieces >> 8);
    let across_rings = (pieces << 8 | pieces >> 16) & (pieces << 16 | pieces >> 8) & (ahead | behind);
    corners | (along_rings | across_rings) & MIDPOINTS
}
