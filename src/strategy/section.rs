//! What a file says about one table: the *rank* of our move in each position, from 0 for the first.
//!
//! Nearly every rank is 0. A position with another rank is a *departure*. It answers yes to the first
//! few questions of the sieve, where any other position has an even chance to fail at each. The few
//! positions that pass, departures or not, have their rank in a second ribbon: so many yeses, then a no.

use super::arrangement::Arrangement;
use super::order::{GRADES, Order, Weights};
use super::ribbon::{Question, Ribbon};
use crate::error::{Result, StrategyProblem};
use crate::game::{Position, Rules, Table};
use crate::kernels::{Kernel, dispatch};

/// The depth of a grade that has no departure, which no position passes.
pub const CLOSED: u8 = u8::MAX;

#[derive(Clone, bincode::Encode, bincode::Decode)]
pub struct Section {
    pub weights: Weights,
    pub sieve: Sieve,
    pub ranks: Ribbon,
}

#[derive(Clone, bincode::Encode, bincode::Decode)]
pub struct Sieve {
    /// By grade, the number of questions that a position has to pass.
    pub depths: [u8; GRADES],
    pub ribbon: Ribbon,
}

impl Section {
    /// The arrangement after our move in each of some least images.
    pub fn play(
        &self,
        kernel: Kernel,
        rules: Rules,
        table: Table,
        positions: &[Arrangement],
    ) -> Result<Vec<Arrangement>> {
        let order = Order { rules, table, weights: self.weights };
        let lists = order.list(kernel, positions).map_err(|blocked| loses_in(rules, table, blocked))?;
        let mut chosen: Vec<Arrangement> = lists.firsts.iter().map(|first| first.next()).collect();
        let graded = |index: usize| (positions[index], lists.firsts[index].grade());
        for index in self.sieve.passing(kernel, positions.len(), graded) {
            let is_passed_over = |rank| self.ranks.answer(Question::new(positions[index], rank));
            let mut moves = lists.sorted(index).into_iter().zip(0..=u8::MAX);
            let (ranked, _) =
                moves.find(|&(_, rank)| !is_passed_over(rank)).ok_or(StrategyProblem::Senseless)?;
            chosen[index] = ranked.next();
        }
        Ok(chosen)
    }
}

impl Sieve {
    /// The indices, below `count`, of the positions that pass. `graded` gives each with its grade.
    pub fn passing(
        &self,
        kernel: Kernel,
        count: usize,
        graded: impl Fn(usize) -> (Arrangement, u8),
    ) -> Vec<usize> {
        let depth = |index| self.depths[usize::from(graded(index).1)];
        let mut passed = Vec::new();
        let mut going: Vec<usize> = (0..count).filter(|&index| depth(index) != CLOSED).collect();
        // All are asked one question before any is asked the next. No branch then hangs on an answer,
        // which the processor could only guess.
        dispatch!(kernel, _simd => for number in 0..CLOSED {
            let mut kept = 0;
            for place in 0..going.len() {
                let index = going[place];
                if depth(index) == number {
                    passed.push(index);
                } else {
                    going[kept] = index;
                    kept += usize::from(self.ribbon.answer(Question::new(graded(index).0, number)));
                }
            }
            going.truncate(kept);
        });
        passed
    }
}

/// The problem of a strategy that is lost where it is to move.
pub fn loses_in(rules: Rules, table: Table, lost: Arrangement) -> StrategyProblem {
    let position = Position::in_table(rules, table, [lost.ours(), lost.theirs()]);
    StrategyProblem::Loses { position: position.to_string() }
}
