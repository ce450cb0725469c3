//! How likely a fallible opponent is to lose a drawn position.
//!
//! Counting the losing replies is not enough, since nobody walks into a mill that they can see. So
//! each reply is weighted by how good it looks to a player who searches a little way ahead, and one
//! that ignores a plain two-in-a-row weighs next to nothing.

use std::cmp::Reverse;

use super::judgement::{Judge, unless_missing};
use super::lookahead::Evaluation;
use super::tactics::{lead_in_men, threats};
use crate::error::Result;
use crate::game::{Colour, Move, Position, Value, board};

/// The worth of a piece, in points of mobility. Each point makes a reply twice as likely.
const PIECE: i32 = 6;

/// More than any count of pieces and mobility.
const WON: i32 = 1000;

/// The weight of the reply that looks best.
const HEAVIEST: u64 = 1 << 24;

/// The least weight of a reply that is not careless. It outweighs any number of careless ones.
const LIGHTEST: u64 = 1 << 10;

/// The weight of a careless reply: one that takes nothing, and leaves a threatened mill open.
const CARELESS: u64 = 1;

/// The score when every reply loses. Whole numbers add up alike in any order, which gives
/// symmetric moves equal scores.
const CERTAIN: u64 = 1 << 30;

/// What a drawing move leaves the opponent to get wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Traps {
    /// The replies that lose, the most tempting first.
    pub losing: Vec<Move>,
    /// The other replies, in the order of [`Move`].
    pub safe: Vec<Move>,
    /// Greater for a better trap. For a hidden one, where a reply loses that is not careless, it is
    /// mostly the losing replies' share of the weight, out of [`CERTAIN`].
    pub(super) score: u64,
}

impl Traps {
    /// The number of legal replies.
    pub fn replies(&self) -> usize {
        self.losing.len() + self.safe.len()
    }
}

struct WeighedReply {
    played: Move,
    loses: bool,
    weight: u64,
}

/// The traps for the mover of a drawn position that goes on, unless a table for them is missing.
pub(super) fn find(judge: &mut Judge, position: Position) -> Result<Option<Traps>> {
    unless_missing(weigh_replies(position, |reply| judge.is_won(position.play_unchecked(reply))))
}

/// As [`find`], where `loses` tells which replies lose.
pub(super) fn weigh_replies(
    position: Position,
    mut loses: impl FnMut(Move) -> Result<bool>,
) -> Result<Traps> {
    let mut replies = Vec::new();
    for played in position.moves() {
        replies.push(WeighedReply { played, loses: loses(played)?, weight: CARELESS });
    }
    if replies.iter().any(|reply| reply.loses) {
        set_weights(position, &mut replies);
    }
    let weight_of_all: u64 = replies.iter().map(|reply| reply.weight).sum();
    let (mut losing, mut safe): (Vec<WeighedReply>, Vec<WeighedReply>) =
        replies.into_iter().partition(|reply| reply.loses);
    losing.sort_by_key(|reply| (Reverse(reply.weight), reply.played));
    safe.sort_by_key(|reply| reply.played);
    let weight_of_losing: u64 = losing.iter().map(|reply| reply.weight).sum();
    let is_hidden = losing.iter().any(|reply| reply.weight > CARELESS);
    let share = (u128::from(CERTAIN) * u128::from(weight_of_losing)).div_ceil(weight_of_all.max(1).into());
    Ok(Traps {
        losing: losing.iter().map(|reply| reply.played).collect(),
        safe: safe.iter().map(|reply| reply.played).collect(),
        // Any hidden trap comes before any plain threat.
        score: if is_hidden { share as u64 + LIGHTEST } else { weight_of_losing },
    })
}

/// Weighs the replies that are not careless by how good they look.
fn set_weights(position: Position, replies: &mut [WeighedReply]) {
    let attacker = !position.turn();
    let threatened = threats(position, attacker);
    let is_careless = |played: Move| {
        let still_open = threatened & threats(position.play_unchecked(played), attacker);
        !played.removes() && still_open != 0
    };
    // Where no reply stops the mill, none is careless.
    let can_be_stopped = threatened != 0 && !position.quiet_moves().all(is_careless);

    // Flights are too many to search in the time that a query may take.
    let has_flights = Colour::BOTH.into_iter().any(|colour| position.side_flies(colour));
    let depth = i32::from(!has_flights);
    let appeal = |reply: &WeighedReply| {
        let is_considered = !(can_be_stopped && is_careless(reply.played));
        is_considered.then(|| -Outlook.search(position.play_unchecked(reply.played), depth, -WON, WON))
    };
    let appeals: Vec<Option<i32>> = replies.iter().map(appeal).collect();
    let best = appeals.iter().flatten().copied().fold(-WON, i32::max);
    for (reply, appeal) in replies.iter_mut().zip(appeals) {
        if let Some(appeal) = appeal {
            reply.weight = HEAVIEST.unbounded_shr(best.abs_diff(appeal)).max(LIGHTEST);
        }
    }
}

/// How a position looks to the fallible player.
struct Outlook;

impl Evaluation for Outlook {
    const MILL_PLIES: i32 = 2;

    fn settled(&self, position: Position, _: i32) -> Option<i32> {
        position.ending().map(|ending| if ending.value() == Value::Loss { -WON } else { 0 })
    }

    /// The mover's lead in pieces and in mobility: pieces that can slide, and points to slide to.
    fn estimate(&self, position: Position) -> i32 {
        let empty = position.empty();
        let beside = |points| board::neighbours(points, position.rules().spokes());
        let mobility = |pieces| (beside(pieces) & empty | beside(empty) & pieces).count_ones() as i32;
        let [mover, opponent] = position.pieces();
        PIECE * lead_in_men(position, position.turn()) + mobility(mover) - mobility(opponent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::lookahead::minimax;
    use crate::game::Rules;

    #[test]
    fn pruning_and_symmetries_never_change_an_outlook() {
        let mut random = fastrand::Rng::with_seed(1);
        let several = Rules::MORABARABA.with_option("multiple-removals", "true").unwrap();
        let safe = Rules::TRILHA.with_option("safe-mills", "true").unwrap();
        for rules in [Rules::TRILHA, Rules::TWELVE, several, safe] {
            let mut position = Position::start(rules);
            while let Some(played) = random.choice(position.legal_moves()) {
                position = position.play_unchecked(played);
                let image = position.transformed(random.usize(..16));
                assert_eq!(Outlook.search(image, 1, -WON, WON), minimax(&Outlook, position, 1), "{position}");
            }
        }
    }

    #[test]
    fn one_hidden_trap_outscores_a_plain_threat_that_most_replies_lose_to() {
        let after = |moves: &str| {
            let play = |position: Position, played: &str| position.play(played.parse().unwrap()).unwrap();
            moves.split(' ').fold(Position::start(Rules::TRILHA), play)
        };
        let plain = weigh_replies(after("a7 d2 d7"), |reply| Ok(reply.to_string() != "g7")).unwrap();
        assert_eq!(format!("{:?}", plain.safe), "[g7]");
        assert!((1..LIGHTEST).contains(&plain.score));

        let hidden = weigh_replies(after("d6 d2 f4"), |reply| Ok(reply.to_string() == "a1")).unwrap();
        assert_eq!(format!("{:?}", hidden.losing), "[a1]");
        assert!(hidden.score > plain.score);
    }
}
