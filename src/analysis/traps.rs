//! How likely a fallible opponent is to lose a drawn position.
//!
//! Counting the losing replies is not enough, since nobody walks into a mill that they can see. So
//! each reply is weighted by how good it looks to a player who searches a little way ahead.

use super::judgement::{Judge, unless_missing};
use crate::error::Result;
use crate::game::{Position, Value, board};

/// The worth of a piece, in points of mobility. Each point makes a reply twice as likely.
const PIECE: i32 = 6;

/// More than any count of pieces and mobility.
const WON: i32 = 1000;

/// The plies that the player follows mills for, after the answer to a reply.
const MILL_PLIES: u8 = 2;

/// The weight of the reply that looks best. None has less than 1, so every losing reply counts.
const HEAVIEST: u64 = 1 << 20;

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
    let mut replies = Vec::new();
    for reply in position.moves() {
        let next = position.play_unchecked(reply);
        replies.push((next, judge.is_won(next)?));
    }
    let losing = replies.iter().filter(|&&(_, loses)| loses).count() as u16;
    let score = if losing == 0 { 0 } else { losing_share(position, &replies) };
    Ok(Traps { replies: replies.len() as u16, losing, score })
}

/// The score, from the position after each reply and whether that reply loses.
fn losing_share(position: Position, replies: &[(Position, bool)]) -> u64 {
    // Flights are too many to search in the time that a query may take.
    let flies = |pieces: u32| position.rules().flies(pieces.count_ones() as u8, 0);
    let has_flights = !position.is_placing() && position.pieces().into_iter().any(flies);
    let plies = MILL_PLIES + u8::from(!has_flights);
    let appeals: Vec<i32> = replies.iter().map(|&(next, _)| -outlook(next, plies, -WON, WON)).collect();
    let best = appeals.iter().copied().fold(-WON, i32::max);
    let (mut weight_of_all, mut weight_of_losing) = (0, 0);
    for (&(_, loses), appeal) in replies.iter().zip(appeals) {
        let weight = HEAVIEST.unbounded_shr(best.abs_diff(appeal)).max(1);
        weight_of_all += weight;
        weight_of_losing += if loses { weight } else { 0 };
    }
    CERTAIN * weight_of_losing / weight_of_all
}

/// How a position looks to its mover, by alpha-beta. The last [`MILL_PLIES`] try only mills.
fn outlook(position: Position, plies: u8, mut alpha: i32, beta: i32) -> i32 {
    if let Some(ending) = position.ending() {
        return if ending.value() == Value::Loss { -WON } else { 0 };
    }
    if plies <= MILL_PLIES {
        alpha = alpha.max(lead(position));
    }
    if plies == 0 || alpha >= beta {
        return alpha;
    }
    let quiet_moves = (plies > MILL_PLIES).then(|| position.quiet_moves());
    for played in position.mill_moves().chain(quiet_moves.into_iter().flatten()) {
        alpha = alpha.max(-outlook(position.play_unchecked(played), plies - 1, -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

/// The mover's lead in pieces and in mobility: pieces that can slide, and points to slide to.
fn lead(position: Position) -> i32 {
    let [own, other] = position.pieces();
    let empty = board::ALL & !(own | other);
    let beside = |points| board::neighbours(points, position.rules().spokes());
    let worth = |pieces: u32, in_hand: u8| {
        let mobility = (beside(pieces) & empty | beside(empty) & pieces).count_ones();
        PIECE * (pieces.count_ones() as i32 + i32::from(in_hand)) + mobility as i32
    };
    worth(own, position.in_hand(position.turn())) - worth(other, position.in_hand(!position.turn()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    fn minimax(position: Position, plies: u8) -> i32 {
        if let Some(ending) = position.ending() {
            return if ending.value() == Value::Loss { -WON } else { 0 };
        }
        let tried =
            position.moves().filter(|played| plies > MILL_PLIES || plies > 0 && played.removes.is_some());
        let scores = tried.map(|played| -minimax(position.play_unchecked(played), plies - 1));
        scores.chain((plies <= MILL_PLIES).then(|| lead(position))).max().unwrap()
    }

    #[test]
    fn pruning_and_symmetries_never_change_an_outlook() {
        let (mut random, plies) = (fastrand::Rng::with_seed(1), MILL_PLIES + 1);
        for rules in [Rules::TRILHA, Rules::TWELVE] {
            let mut position = Position::start(rules);
            while let Some(played) = random.choice(position.legal_moves()) {
                position = position.play_unchecked(played);
                let image = position.transformed(random.usize(..16));
                assert_eq!(outlook(image, plies, -WON, WON), minimax(position, plies), "{position}");
            }
        }
    }

    #[test]
    fn a_hidden_trap_outscores_an_obvious_one() {
        let after = |position: Position, played: &str| position.play(played.parse().unwrap()).unwrap();
        let threat = ["a7", "d2", "d7"].into_iter().fold(Position::start(Rules::TRILHA), after);
        let score = |block_loses: bool| {
            losing_share(threat, &[(after(threat, "g7"), block_loses), (after(threat, "g1"), !block_loses)])
        };
        assert!(0 < score(false) && 8 * score(false) < score(true));
    }
}
