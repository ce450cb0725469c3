//! What a game's move numbers say: who begins, and whether a move is missing.

use crate::game::Colour;

/// A move number, and where in its game it stands.
#[derive(Clone, Copy)]
pub struct MoveNumber {
    pub line: usize,
    pub number: usize,
    /// As in `12...`.
    pub black: bool,
    pub actions_before: usize,
    pub turns_before: usize,
}

impl MoveNumber {
    /// The plies that came before the first written turn, by this number. Numbers that are in step
    /// agree on it.
    fn plies_unwritten(&self) -> isize {
        2 * (self.number as isize - 1) + isize::from(self.black) - self.turns_before as isize
    }
}

#[derive(Default)]
pub struct MoveNumbers(Vec<MoveNumber>);

impl MoveNumbers {
    /// Of several numbers before one move, the last counts.
    pub fn add(&mut self, number: MoveNumber) {
        self.0.pop_if(|last| {
            (last.actions_before, last.turns_before) == (number.actions_before, number.turns_before)
        });
        self.0.push(number);
    }

    /// Whether a number would be the first move's, or in step with the one before it.
    pub fn is_due(&self, number: MoveNumber) -> bool {
        self.0.last().map_or(number.number == 1, |last| last.plies_unwritten() == number.plies_unwritten())
    }

    /// Forgets the numbers that say nothing about a game of so many turns: those of a score sheet's
    /// empty rows, and all but the first where each ply has its own.
    pub fn finish(&mut self, turns: usize) {
        self.0.retain(|number| number.turns_before < turns);
        let follows = |pair: &[MoveNumber]| {
            pair[1].number == pair[0].number + 1 && pair[1].turns_before <= pair[0].turns_before + 1
        };
        let counts_plies = self.0.iter().all(|number| !number.black)
            && self.0.windows(2).all(follows)
            && self.0.last().is_some_and(|last| last.turns_before + 1 == turns);
        if counts_plies {
            self.0.truncate(1);
        }
    }

    pub fn first_out_of_step(&self) -> Option<MoveNumber> {
        let pair = self.0.windows(2).find(|pair| pair[0].plies_unwritten() != pair[1].plies_unwritten());
        pair.map(|pair| pair[1])
    }

    /// The side that has the first written turn, and the line of the number that says so.
    pub fn first_mover(&self) -> Option<(Colour, usize)> {
        let first = self.0.first()?;
        Some((Colour::BOTH[first.plies_unwritten().rem_euclid(2) as usize], first.line))
    }

    /// The first number, if it says that the moves are from later in a game than move 1.
    pub fn late_start(&self) -> Option<MoveNumber> {
        self.0.first().copied().filter(|first| first.plies_unwritten() > 1)
    }
}
