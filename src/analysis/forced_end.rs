//! Finds a short forced end of the game, where there are no DTM tables to tell of it.
//!
//! The DTZ leads to the next removal, which need not be the way to a quick end: a player who can
//! block the opponent in 3 plies does not want a piece first and a win in 19.

use super::history::History;
use super::lookahead::Evaluation;
use super::tactics::men;
use crate::game::{Colour, FEWEST_MEN, Move, Position, Rules, Table, Value, Verdict, board};

/// The longest end that is found, in plies, with the move that starts it.
pub(super) const HORIZON: u16 = 5;

/// Whether a move to `next` forces the game's end in these plies, where it does not in fewer. They
/// count the move, and `value` is what it is worth to its player.
///
/// Each further length costs far more than all before it, so callers try every move at one length
/// before any at the next.
#[inline]
pub(super) fn ends_in(plies: u16, next: Position, value: Value, history: &History) -> bool {
    let Some(winner) = value.winner(!next.turn()) else { return false };
    // The winner makes the last move of a game.
    let is_winners_ply = (value == Value::Win) == (plies % 2 == 1);
    is_winners_ply && ForcedEnd { winner, history }.is_won_within(next, i32::from(plies) - 1)
}

/// Those of a position's moves that end the game soonest, for a winner, or latest, for a loser.
/// `None` if no move has an end within the horizon. `verdict` is the position's, with no history.
pub fn best_by_forced_end(position: Position, verdict: Verdict, moves: &[Move]) -> Option<Vec<Move>> {
    let Verdict { value, dtz, .. } = verdict;
    // A draw has no end, and in the other two the DTZ alone leads to a best move.
    if value == Value::Draw || dtz > Some(HORIZON) || is_last_stretch(position) {
        return None;
    }
    let history = History::starting_at(position, 0);
    let mut lasting = moves.to_vec();
    for plies in 1..=HORIZON {
        let ends = |played: &mut Move| ends_in(plies, position.play_unchecked(*played), value, &history);
        let ending: Vec<Move> = lasting.extract_if(.., ends).collect();
        if !ending.is_empty() && (value == Value::Win || lasting.is_empty()) {
            return Some(ending);
        }
    }
    (lasting.len() < moves.len()).then_some(lasting)
}

/// With three pieces a side on the board any removal ends the game, so the DTZ is the DTM.
pub(super) fn is_last_stretch(position: Position) -> bool {
    position.table() == Table::SMALLEST
}

fn most_removals_a_move(rules: Rules) -> i32 {
    if rules.multiple_removals() { rules.most_lines_through_a_point().into() } else { 1 }
}

/// Scores 1 for the winner where the game is won, and otherwise 0.
struct ForcedEnd<'a> {
    winner: Colour,
    history: &'a History,
}

impl ForcedEnd<'_> {
    fn is_won_within(&mut self, position: Position, plies: i32) -> bool {
        let (alpha, beta) = if position.turn() == self.winner { (0, 1) } else { (-1, 0) };
        self.search(position, plies, alpha, beta) != 0
    }

    /// Whether the counts leave any way to win within these plies. It spares most of the search.
    fn is_within_reach(&self, position: Position, plies: i32) -> bool {
        let loser = !self.winner;
        let losers_moves = plies / 2;
        let winners_moves = plies - losers_moves;
        let mills = winners_moves - i32::from(!self.next_move_may_be_a_mill(position));
        let removals = mills * most_removals_a_move(position.rules());
        let may_run_out = men(position, loser) - removals < i32::from(FEWEST_MEN);
        let may_fill_board = position.empty().count_ones() as i32 <= plies;

        // A step, a removal or a placement of the loser's own each takes away at most one of its slides.
        let in_hand = i32::from(position.in_hand(loser));
        let may_be_blocked = || {
            in_hand <= losers_moves
                && !position.side_flies(loser)
                && separate_slides(position, loser) <= winners_moves + removals + in_hand
        };
        may_run_out || may_fill_board || may_be_blocked()
    }

    fn next_move_may_be_a_mill(&self, position: Position) -> bool {
        if position.turn() == self.winner {
            return position.mill_points() != 0 && position.mill_moves().next().is_some();
        }
        // The loser may yet step off the third point.
        let pieces = position.pieces_of(self.winner);
        board::completing(pieces, position.rules().spokes()) & !pieces != 0
    }
}

/// How many slides a side has at least, of which no two share a piece or a point. It can keep them
/// all, since making one leaves the slide back.
fn separate_slides(position: Position, colour: Colour) -> i32 {
    let beside = |points| board::neighbours(points, position.rules().spokes());
    let pieces = position.pieces_of(colour);
    let mut unused = pieces;
    for point in board::bits(beside(pieces) & position.empty()) {
        let able = beside(1 << point) & unused;
        unused ^= able & able.wrapping_neg();
    }
    (pieces ^ unused).count_ones() as i32
}

impl Evaluation for ForcedEnd<'_> {
    fn settled(&self, position: Position, depth: i32) -> Option<i32> {
        if let Some(ending) = position.ending() {
            let is_won = ending.winner(position.turn()) == Some(self.winner);
            return Some(if is_won { -1 } else { 0 });
        }
        let may_repeat = || position.clock() > 0 && self.history.seen_twice().len() > 0;
        let is_hopeless = depth == 0
            || !self.is_within_reach(position, depth)
            || may_repeat() && self.history.has_seen_twice(position);
        is_hopeless.then_some(0)
    }

    fn estimate(&self, _: Position) -> i32 {
        0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{FullBoard, Game};

    fn length(next: Position, value: Value, history: &History) -> Option<u16> {
        (1..=HORIZON).find(|&plies| ends_in(plies, next, value, history))
    }

    /// By playing every move of the game.
    fn can_force(game: &mut Game, winner: Colour, plies: u16) -> bool {
        let position = game.position();
        if game.ending().is_some() || plies == 0 {
            return game.ending().is_some_and(|end| end.value() == Value::Loss) && position.turn() != winner;
        }
        let forces = |played| {
            game.play(played).unwrap();
            let is_forced = can_force(game, winner, plies - 1);
            game.undo();
            is_forced
        };
        let mut moves = position.legal_moves_iter();
        if position.turn() == winner { moves.any(forces) } else { moves.all(forces) }
    }

    #[test]
    fn one_move_may_take_the_last_three_spare_men() {
        let rules = Rules::TWELVE.with_option("multiple-removals", "true").unwrap();
        let next = Position::parse("W: d7 g7 a4 a1 b6 c5 B: d2 e3 f4 d5 w 1 1", rules).unwrap();
        let history = History::starting_at(next, 0);
        assert_eq!(length(next, Value::Loss, &history), Some(2));
    }

    #[test]
    fn the_ends_are_those_that_playing_every_move_finds() {
        let sliding = Rules::TRILHA.with_flying(false);
        let mut random = fastrand::Rng::with_seed(1);
        let mut found = [0; HORIZON as usize + 1];
        for rules in [
            Rules::TRILHA,
            sliding,
            sliding.with_limit(Some(6)).unwrap(),
            Rules::TWELVE.with_full_board(FullBoard::Loss),
            Rules::LASKER.with_men(4).unwrap(),
            sliding.with_option("men", "9,4").unwrap(),
            sliding.with_option("safe-mills", "true").unwrap(),
            Rules::MORABARABA.with_flying(false).with_option("multiple-removals", "true").unwrap(),
        ]
        .repeat(8)
        {
            let mut game = Game::new(Position::start(rules));
            while game.ending().is_none() {
                let moves = game.position().legal_moves();
                let mills: Vec<_> = moves.iter().filter(|played| played.removes()).collect();
                game.play(*random.choice(mills).or(random.choice(&moves)).unwrap()).unwrap();
            }
            // The last plies of a game are where ends are near.
            for played in game.moves().to_vec().into_iter().rev().take(6) {
                let next = game.position();
                game.undo();
                let history = History::of(&game);
                game.play(played).unwrap();
                for (value, winner) in [(Value::Win, !next.turn()), (Value::Loss, next.turn())] {
                    let expected = (1..=HORIZON).find(|plies| can_force(&mut game, winner, plies - 1));
                    assert_eq!(length(next, value, &history), expected, "{next:?}");
                    found[usize::from(expected.unwrap_or(0))] += 1;
                }
                game.undo();
            }
        }
        assert!(found.iter().all(|&count| count > 0), "{found:?}");
    }
}
