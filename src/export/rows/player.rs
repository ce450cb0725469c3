//! Quick games between fallible players, for the positions that they pass through.
//!
//! The bots search, and would be far too slow for a million positions. These players take the most
//! obvious move that keeps the value, and now and then any move at all.

use fastrand::Rng;

use crate::error::Result;
use crate::export::moves::first_keeping;
use crate::game::{Move, Position, board};
use crate::probe::Tablebase;

/// Each side of each game gets one of these: it moves at random on one turn in so many.
const TURNS_PER_LAPSE: [u32; 4] = [4, 8, 16, 32];

/// A game stops after this many plies without a removal or placement, even with no move limit.
const LONGEST_LULL: u16 = 50;

/// Positions a slide apart are much alike, so only one in so many is taken.
const SLIDES_PER_POSITION: u32 = 4;

/// Plays a game from the start, and gives some positions in which it went on: each that follows a
/// placement or a removal, and a share of the rest. One with a ban has no row, and is left out.
pub fn positions_of_a_game(tablebase: &Tablebase, random: &mut Rng) -> Result<Vec<Position>> {
    let turns_per_lapse = [(); 2].map(|()| TURNS_PER_LAPSE[random.usize(..TURNS_PER_LAPSE.len())]);
    let mut position = Position::start(tablebase.rules());
    let mut taken = Vec::new();
    while position.ending().is_none() && position.clock() < LONGEST_LULL {
        let is_due = position.clock() == 0 || random.u32(..SLIDES_PER_POSITION) == 0;
        if is_due && !position.has_ban() {
            taken.push(position);
        }
        let lapses = random.u32(..turns_per_lapse[position.turn() as usize]) == 0;
        let mut moves: Vec<Move> = position.moves().collect();
        random.shuffle(&mut moves);
        let careful = if lapses { None } else { careful_move(tablebase, &position, &moves)? };
        position = position.play_unchecked(careful.unwrap_or(moves[0]));
    }
    Ok(taken)
}

/// The first mill that keeps the value, or else the first block, or else the first other move.
fn careful_move(tablebase: &Tablebase, position: &Position, moves: &[Move]) -> Result<Option<Move>> {
    let [_, opponent] = position.pieces();
    let threatened = board::completing(opponent, position.rules().spokes());
    let mut mills = Vec::new();
    let mut blocks = Vec::new();
    let mut others = Vec::new();
    for &played in moves {
        if played.removes() {
            mills.push(played);
        } else if threatened & played.to().mask() != 0 {
            blocks.push(played);
        } else {
            others.push(played);
        }
    }
    first_keeping(tablebase, position, tablebase.value(position)?, &[mills, blocks, others].concat())
}
