//! Makes a strategy from the tables, and proves a finished one without them.

mod forecast;
mod met;
mod pack;
mod safety;
mod walk;
mod weights;

use std::collections::BTreeMap;

pub use forecast::StrategySize;
use pack::Decision;
use safety::Safety;
use walk::Walk;

use super::arrangement::Arrangement;
use super::file::{Contents, key_of};
use super::order::Order;
use super::section::loses_in;
use super::{Strategy, check_rules};
use crate::error::{Result, StrategyProblem};
use crate::game::{Colour, Position, Value};
use crate::kernels::Kernel;
use crate::probe::Tablebase;
use crate::stop::Stop;
use crate::tiles::Pool;

/// Takes the share of a walk that is done, from 0 to 1.
pub type OnShare<'a> = &'a mut dyn FnMut(f64);

/// Fails unless these tables can give a strategy: they must be those of a whole game that is a draw.
pub fn check(tablebase: &Tablebase) -> Result<()> {
    check_rules(tablebase.rules())?;
    match tablebase.value(&Position::start(tablebase.rules()))? {
        Value::Draw => Ok(()),
        Value::Win => Err(StrategyProblem::NoSafeStrategy { loser: Colour::Black }.into()),
        Value::Loss => Err(StrategyProblem::NoSafeStrategy { loser: Colour::White }.into()),
    }
}

/// The bytes of the strategy, from tables that pass the [`check`]. They are the same on any machine.
pub fn make(tablebase: &Tablebase, stop: &Stop, on_share: OnShare) -> Result<Vec<u8>> {
    let rules = tablebase.rules();
    let (kernel, pool) = (Kernel::chosen()?, Pool::default());
    let mut walk = Walk::new(rules, kernel, &pool, stop);
    let mut sections = BTreeMap::new();
    while let Some(table) = walk.next_table() {
        on_share(forecast::share_before(table, rules));
        let order = Order { rules, table, weights: weights::for_table(table, rules) };
        let safety = Safety::new(tablebase, kernel, &pool, table)?;
        let decisions = walk.finish(table, |positions| decide(kernel, &order, &safety, positions))?;
        if !decisions.is_empty() {
            sections.insert(key_of(table), pack::section(kernel, order.weights, &decisions, stop)?);
        }
    }
    Ok(Contents { men: rules.men_of(Colour::White), flying: rules.flying(), sections }.to_bytes())
}

/// Walks every game that a strategy can meet, and fails if it loses one. Gives the number of least
/// images in which it is to move.
pub fn prove(strategy: &Strategy, stop: &Stop, on_share: OnShare) -> Result<u64> {
    let pool = Pool::default();
    let mut walk = Walk::new(strategy.rules, strategy.kernel, &pool, stop);
    while let Some(table) = walk.next_table() {
        on_share(forecast::share_before(table, strategy.rules));
        walk.finish(table, |positions| Ok((strategy.play(table, positions)?, ())))?;
    }
    Ok(walk.positions)
}

/// Finds the first move that does not lose in each position.
fn decide(
    kernel: Kernel,
    order: &Order,
    safety: &Safety<'_>,
    positions: &[Arrangement],
) -> Result<(Vec<Arrangement>, Vec<Decision>)> {
    let lost = |position| loses_in(order.rules, order.table, position);
    let lists = order.list(kernel, positions).map_err(lost)?;
    let mut chosen: Vec<Arrangement> = lists.firsts.iter().map(|first| first.next()).collect();
    let decision = |index: usize, rank| Decision::new(positions[index], lists.firsts[index].grade(), rank);
    let mut decisions: Vec<Decision> = (0..positions.len()).map(|index| decision(index, 0)).collect();

    // Each round tries the next move of the positions whose moves have all lost so far.
    let with_moves = |index| (index, lists.sorted(index));
    let mut undecided: Vec<_> = safety.losing(&chosen)?.into_iter().map(with_moves).collect();
    let mut rank = 0;
    while !undecided.is_empty() {
        rank += 1;
        for (index, moves) in &undecided {
            chosen[*index] = moves.get(usize::from(rank)).ok_or_else(|| lost(positions[*index]))?.next();
            decisions[*index] = decision(*index, rank);
        }
        let tried: Vec<Arrangement> = undecided.iter().map(|&(index, _)| chosen[index]).collect();
        undecided =
            safety.losing(&tried)?.into_iter().map(|place| std::mem::take(&mut undecided[place])).collect();
    }
    Ok((chosen, decisions))
}
