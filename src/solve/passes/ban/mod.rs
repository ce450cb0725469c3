//! A table's exits under the ban on going straight back into a mill.
//!
//! A step from one mill to another leads to a position with a ban, which no table holds. Say that it is
//! ours. The ban takes away one of our moves, two plies on. So the exit is worth at most what it would be
//! with no ban, and at least what it would be if we could close no mill at all on that turn:
//!
//! ```text
//! we remove          they reply          we move          solved tables
//!  `upper`  <--------------------------------------------  as they are
//!  `lower`  <-------- `ceilings` <------- `floors` <------  by moves that remove nothing
//! ```
//!
//! Both bounds are planes, which the kernels make. Only where they differ, in a position that has such
//! a step, does it take a search: for about one position in a hundred.

mod clock;
mod memo;
mod search;

use std::collections::BTreeSet;

use super::Workspace;
use super::results::Results;
use crate::error::Result;
use crate::game::{Edge, Position, Rules, Table};
use crate::probe::Tablebase;
use crate::storage::{Store, dtz};
use crate::tiles::{Block, Layout, Part, Place, Scratch, Strip, by_unit, sweep_blocks, sweep_units};
pub use memo::Memo;
use search::{Among, Search, SolvedTable, find};

/// Under a shorter limit, the clock two plies on would have to tell wins apart whose DTZ is not stored.
const SHORTEST_LIMIT: u16 = dtz::LONGEST_SHALLOW + 3;

/// Whether a table's exits have to come from [`exits_under_ban`].
pub fn starts_bans(rules: Rules, table: Table) -> bool {
    table.exits(rules).any(|edge| table.starts_ban(rules, edge))
}

/// The tables that play reaches in so many plies from a table, if the first starts a ban.
pub fn tables_behind_bans(rules: Rules, table: Table, plies: usize) -> BTreeSet<Table> {
    let banning = table.exits(rules).filter(|&edge| table.starts_ban(rules, edge));
    let after_one = banning.filter_map(|edge| edge.leads_to).collect();
    (1..plies).fold(after_one, |tables: BTreeSet<Table>, _| {
        tables.into_iter().flat_map(|table| table.edges(rules)).filter_map(|edge| edge.leads_to).collect()
    })
}

/// What a table's exits alone make of its positions. `solved` has its inputs, the tables three plies
/// [behind its bans](tables_behind_bans), and any others that may save time. The store has those and all that follow.
pub fn exits_under_ban<T: Results>(
    workspace: &Workspace,
    store: &Store,
    table: Table,
    solved: &[(Table, &T)],
) -> Result<T> {
    let rules = workspace.rules;
    let tablebase = Tablebase::open(store.root(), rules)?;
    let with_its_clock = |&(table, results): &(Table, _)| -> Result<_> {
        Ok((table, SolvedTable { results, last_clock: clock::last_in_time(store, table)? }))
    };
    let mut room = workspace.pool.take(Memo::strips(table))?;
    let mut search = Search {
        solved: solved.iter().map(with_its_clock).collect::<Result<_>>()?,
        floors: Vec::new(),
        ceilings: Vec::new(),
        tablebase,
        memo: Memo::new(&mut room),
    };
    if rules.endgame_limit().or(rules.limit()).is_none_or(|limit| limit >= SHORTEST_LIMIT) {
        for after_removal in tables_behind_bans(rules, table, 1) {
            add_bounds(workspace, after_removal, &mut search)?;
        }
    }

    let as_solved = |edge: Edge| (edge, edge.leads_to.and_then(|next| find(solved, next).copied()));
    let at_worst = |edge: Edge| match edge.leads_to.filter(|_| table.starts_ban(rules, edge)) {
        Some(next) => Some((edge, Some(find(&search.ceilings, next)?))),
        None => Some(as_solved(edge)),
    };
    let no_move_draws = workspace.no_exit_draws(table);
    let mut upper = one_ply_back(workspace, table, table.exits(rules).map(as_solved), no_move_draws)?;
    let lower = one_ply_back(workspace, table, table.exits(rules).filter_map(at_worst), false)?;

    let layout = Layout::of(table);
    sweep_units(layout, by_unit(layout, upper.parts()), |unit, upper| {
        let correct = |block, upper| correct_block(workspace, &search, table, block, &lower, upper);
        sweep_blocks(layout, unit, upper, correct).into_iter().collect::<Result<()>>()
    })?;
    Ok(upper)
}

/// Adds the ceiling of a table that a ban starts in, and the floors of those that follow it.
fn add_bounds<T: Results>(workspace: &Workspace, table: Table, search: &mut Search<'_, T>) -> Result<()> {
    let rules = workspace.rules;
    let clock_after = |clock: u16, edge: Edge| if edge.resets_clock() { 0 } else { clock + 1 };
    let floor_key = |reply: Edge| Some((reply.leads_to?, clock_after(0, reply)));
    for (ours, clock) in table.edges(rules).filter_map(floor_key) {
        let mut inputs = Vec::new();
        for edge in ours.edges(rules).filter(|edge| !edge.removes()) {
            let next = ours.after_step(edge.step);
            let solved = find(&search.solved, next).expect("it is three plies behind the ban").results;
            let later =
                solved.at_clock(workspace, search.tablebase.store(), next, clock_after(clock, edge))?;
            inputs.push((edge, solved, later));
        }
        let edges = inputs.iter().map(|(edge, solved, later)| (*edge, later.as_ref().or(Some(solved))));
        search.floors.push(((ours, clock), one_ply_back(workspace, ours, edges, false)?));
    }
    let replies =
        table.edges(rules).map(|reply| (reply, floor_key(reply).and_then(|key| find(&search.floors, key))));
    let ceiling = one_ply_back(workspace, table, replies, rules.blocked_draws())?;
    search.ceilings.push((table, ceiling));
    Ok(())
}

/// The results of a table by some of its edges, each with the results of the table that it leads to.
fn one_ply_back<'a, T: Results + 'a>(
    workspace: &Workspace,
    table: Table,
    edges: impl Iterator<Item = (Edge, Option<&'a T>)>,
    no_move_draws: bool,
) -> Result<T> {
    let edges: Vec<_> = edges.collect();
    let mut leads_to = Vec::new();
    for (edge, next) in edges.iter().filter_map(|&(edge, next)| Some((edge, next?))) {
        let removed = edge.removes().then(|| workspace.best_removals(next, edge.removals)).transpose()?;
        leads_to.push((next, removed));
    }
    let inputs: Vec<&T> = leads_to.iter().map(|(next, removed)| removed.as_ref().unwrap_or(next)).collect();
    let exits = workspace.exits_along(table, edges.iter().map(|&(edge, _)| edge), &inputs);
    T::by_exits(workspace, &exits, no_move_draws)
}

/// Makes a block of the upper bound exact.
fn correct_block<T: Results>(
    workspace: &Workspace,
    search: &Search<'_, T>,
    table: Table,
    block: &Block,
    lower: &T,
    mut upper: Vec<Part<'_>>,
) -> Result<()> {
    workspace.stop.check()?;
    let rings = Layout::of(table).rings;
    let strips = block.shape.strips();
    let mut upper_bits: Vec<&mut [Strip]> =
        upper.iter_mut().flat_map(|part| part.chunks_mut(strips)).collect();
    let lower_bits = lower.planes().into_iter().flat_map(|plane| plane.block(block).chunks(strips));
    let mut differing = Scratch::empty(strips);
    for (upper, lower) in upper_bits.iter().zip(lower_bits) {
        let pairs = Strip::tiles(upper).iter().zip(Strip::tiles(lower));
        Strip::tiles_mut(&mut differing).iter_mut().zip(pairs).for_each(|(out, (a, b))| *out |= a ^ b);
    }
    workspace.kernel.intersect(&mut differing, &block.all_first_copies(rings));

    for spot in workspace.kernel.list(block, &differing) {
        let position = Position::in_table(workspace.rules, table, block.pieces(rings, spot));
        if !position.can_go_from_mill_to_mill() {
            continue;
        }
        let tile = block.tile(spot);
        let bits =
            upper_bits.iter().rev().map(|strips| (Strip::tiles(strips)[tile] >> spot.bit() & 1) as u16);
        let most = T::worth_of(bits.fold(0, |number, bit| 2 * number + bit));
        let span = T::SPAN.at_least(lower.worth(Place { block, spot })).at_most(most);
        let number = T::number(search.best(&position, Among::Mills, span)?);
        for (bit, strips) in upper_bits.iter_mut().enumerate() {
            for copies in block.copies(rings, spot).tiles {
                let tile = &mut Strip::tiles_mut(strips)[copies.tile];
                *tile = if number >> bit & 1 == 1 { *tile | copies.bits } else { *tile & !copies.bits };
            }
        }
    }
    Ok(())
}
