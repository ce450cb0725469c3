//! What the repetition rule needs to know of a game, at a cost that does not grow with its length.
//!
//! [`Game`] scans its positions for each question, which suits one query. A review asks about every
//! move of every ply, so it keeps this index instead, and so does the engine.

use std::collections::HashMap;

use crate::game::{Ending, Game, Move, Position};

pub struct History {
    now: Position,
    /// The plies of the game that led to `now`.
    ply: usize,
    /// The positions before `now`, in order.
    earlier: Vec<Position>,
    /// The plies after which each earlier position stood, by its [bare](Position::bare) form.
    occurrences: HashMap<Position, Vec<usize>>,
    /// In order.
    second_occurrences: Vec<Occurrence>,
}

struct Occurrence {
    position: Position,
    ply: usize,
}

impl History {
    /// A position that stands after `ply` plies, of which none is remembered.
    pub fn starting_at(position: Position, ply: usize) -> History {
        History {
            now: position,
            ply,
            earlier: Vec::new(),
            occurrences: HashMap::new(),
            second_occurrences: Vec::new(),
        }
    }

    /// A game since its last removal or placement. Nothing before that can come again.
    pub fn of(game: &Game) -> History {
        let first = game.moves().len().saturating_sub(game.position().clock().into());
        let mut history = History::starting_at(game.positions()[first], first);
        for &played in &game.moves()[first..] {
            history.play(played);
        }
        history
    }

    /// Becomes the history of a game. If that goes on from the present one, only its new moves are played.
    pub fn follow(&mut self, game: &Game) {
        let remembered = game.positions().get(self.ply - self.earlier.len()..=self.ply);
        if remembered.and_then(<[Position]>::split_last) == Some((&self.now, &self.earlier)) {
            game.moves()[self.ply..].iter().for_each(|&played| self.play(played));
        } else {
            *self = History::of(game);
        }
    }

    pub fn position(&self) -> Position {
        self.now
    }

    /// The plies that have been played.
    pub fn ply(&self) -> usize {
        self.ply
    }

    /// Plays a move that the pieces allow.
    pub fn play(&mut self, played: Move) {
        self.occurrences.entry(self.now.bare()).or_default().push(self.ply);
        self.earlier.push(self.now);
        self.now = self.now.play_unchecked(played);
        self.ply += 1;
        if self.plies_of(self.now).len() == 1 {
            self.second_occurrences.push(Occurrence { position: self.now.bare(), ply: self.ply });
        }
    }

    /// Takes back the last move, if one is remembered.
    pub fn undo(&mut self) {
        let Some(previous) = self.earlier.pop() else { return };
        self.second_occurrences.pop_if(|second| second.ply == self.ply);
        self.occurrences.entry(previous.bare()).or_default().pop();
        self.now = previous;
        self.ply -= 1;
    }

    /// Why the game is over, if it is.
    pub fn ending(&self) -> Option<Ending> {
        self.ending_at(self.now, self.ply)
    }

    /// Why the game would be over in a position one move ahead.
    pub fn ending_after(&self, next: Position) -> Option<Ending> {
        self.ending_at(next, self.ply + 1)
    }

    /// The positions whose next occurrence draws the game, without their clocks.
    pub fn seen_twice(&self) -> impl ExactSizeIterator<Item = Position> {
        let last_reset = self.ply.saturating_sub(self.now.clock().into());
        let first = self.second_occurrences.partition_point(|second| second.ply < last_reset);
        self.second_occurrences[first..].iter().map(|second| second.position)
    }

    pub fn has_seen_twice(&self, position: Position) -> bool {
        let stands_now = position.bare() == self.now.bare();
        self.plies_of(position).len() + usize::from(stands_now) >= 2
    }

    /// Whether a position stood before the present one.
    pub fn has_seen(&self, position: Position) -> bool {
        !self.plies_of(position).is_empty()
    }

    fn ending_at(&self, position: Position, ply: usize) -> Option<Ending> {
        position.ending().or_else(|| match *self.plies_of(position) {
            [.., first, second] => Some(Ending::Repetition([first, second, ply])),
            _ => None,
        })
    }

    fn plies_of(&self, position: Position) -> &[usize] {
        self.occurrences.get(&position.bare()).map_or(&[], Vec::as_slice)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::Rules;

    #[test]
    fn the_index_agrees_with_a_scan_of_the_game() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut repetitions = 0;
        let mut follower = History::starting_at(Position::start(Rules::CLASSIC), 0);
        for rules in [Rules::CLASSIC.with_flying(false), Rules::LASKER].repeat(10) {
            let mut game = Game::new(Position::start(rules));
            let mut history = History::of(&game);
            while game.ending().is_none() && game.moves().len() < 200 {
                let moves = game.position().legal_moves();
                let repeats = |played: &&Move| history.has_seen(game.position().play_unchecked(**played));
                let repeating = moves.iter().find(repeats).filter(|_| random.bool());
                let played = *repeating.or(random.choice(&moves)).unwrap();
                history.play(*random.choice(&moves).unwrap());
                history.undo();
                history.play(played);
                game.play(played).unwrap();

                let positions = game.positions().iter().map(|position| position.bare());
                let twice: HashSet<_> =
                    positions.filter(|&past| game.occurrences(past).count() > 1).collect();
                follower.follow(&game);
                for index in [&history, &follower, &History::of(&game)] {
                    assert_eq!(index.ending(), game.ending());
                    assert_eq!(index.seen_twice().collect::<HashSet<_>>(), twice);
                }
            }
            repetitions += usize::from(matches!(game.ending(), Some(Ending::Repetition(_))));
        }
        assert!(repetitions > 0);
    }
}
