//! Goes through every position that a strategy can meet: after its own move, and after each of theirs.
//!
//! Tables are named from our side, whoever is to move. Play only ever leaves a table for one with
//! fewer pieces in hand or on the board, so the walk finishes each table before the next.

use std::collections::BTreeMap;

use super::met::Met;
use crate::error::Result;
use crate::game::{FEWEST_MEN, Rules, Table};
use crate::kernels::{Kernel, dispatch};
use crate::parallel;
use crate::stop::Stop;
use crate::strategy::arrangement::Arrangement;
use crate::strategy::order::step_in;
use crate::strategy::section::loses_in;
use crate::tiles::{Layout, Pool};

/// The positions that are worked on together. Their moves fit in the second-level cache.
const BATCH: usize = 512;

/// Positions in lists of any length, which are never copied into one.
type Lists = Vec<Vec<Arrangement>>;

/// The positions that wait in a table, some perhaps several times or as several images.
#[derive(Default)]
struct Waiting {
    our_turn: Lists,
    their_turn: Lists,
}

/// Where the moves of a batch lead.
#[derive(Default)]
struct Successors {
    quiet: Vec<Arrangement>,
    after_removal: Vec<Arrangement>,
}

pub struct Walk<'a> {
    rules: Rules,
    kernel: Kernel,
    pool: &'a Pool,
    stop: &'a Stop,
    /// By the pieces in hand and the table. No move leads to a greater key.
    waiting: BTreeMap<(u8, Table), Waiting>,
    /// The least images met so far with us to move.
    pub positions: u64,
}

impl<'a> Walk<'a> {
    /// At the empty board, as White and as Black.
    pub fn new(rules: Rules, kernel: Kernel, pool: &'a Pool, stop: &'a Stop) -> Walk<'a> {
        let mut walk = Walk { rules, kernel, pool, stop, waiting: BTreeMap::new(), positions: 0 };
        let empty_board = || vec![vec![Arrangement::default()]];
        *walk.waiting_in(Table::start(rules)) =
            Waiting { our_turn: empty_board(), their_turn: empty_board() };
        walk
    }

    pub fn next_table(&self) -> Option<Table> {
        self.waiting.last_key_value().map(|(&(_, table), _)| table)
    }

    /// Finishes the [`next_table`](Self::next_table), or fails if we can lose the game from there.
    ///
    /// `play` is given each least image with us to move, once, in batches. It answers with the
    /// arrangements after our moves, and with a note of its own. The result is all the notes.
    pub fn finish<Note: Send>(
        &mut self,
        table: Table,
        play: impl Fn(&[Arrangement]) -> Result<(Vec<Arrangement>, Note)> + Sync,
    ) -> Result<Vec<Note>> {
        let (rules, kernel, stop) = (self.rules, self.kernel, self.stop);
        let Waiting { our_turn, their_turn } = std::mem::take(self.waiting_in(table));
        self.waiting.pop_last();

        // Only a sliding table can lead back to itself, and only such a one is met in any great part.
        let strips = if table.is_sliding() { Layout::of(table).strips() } else { 0 };
        let (mut our_plane, mut their_plane) = (self.pool.take(strips)?, self.pool.take(strips)?);
        let met_ours = table.is_sliding().then(|| Met::new(table, &mut our_plane));
        let met_theirs = table.is_sliding().then(|| Met::new(table, &mut their_plane));
        let mut our_turn = distinct(kernel, met_ours.as_ref(), our_turn);
        let mut their_turn = distinct(kernel, met_theirs.as_ref(), their_turn);

        let mut notes = Vec::new();
        while !our_turn.is_empty() || !their_turn.is_empty() {
            self.positions += our_turn.iter().map(|batch| batch.len() as u64).sum::<u64>();
            let played = parallel::try_map(our_turn.drain(..), |batch| {
                stop.check()?;
                let (chosen, note) = play(&batch)?;
                let is_quiet = |next: &Arrangement| next.theirs().count_ones() == u32::from(table.opponent);
                let (quiet, after_removal) = chosen.into_iter().partition(is_quiet);
                Result::<_>::Ok((
                    Successors { quiet, after_removal }.unmet(kernel, met_theirs.as_ref()),
                    note,
                ))
            })?;
            let (successors, new_notes): (Vec<Successors>, Vec<Note>) = played.into_iter().unzip();
            notes.extend(new_notes);
            their_turn.extend(self.pass_on(table, Mover::We, successors));

            let successors = parallel::try_map(their_turn.drain(..), |batch| {
                stop.check()?;
                Result::<_>::Ok(their_moves(rules, kernel, table, &batch)?.unmet(kernel, met_ours.as_ref()))
            })?;
            our_turn = self.pass_on(table, Mover::They, successors);
        }
        Ok(notes)
    }

    /// Leaves the successors in their tables to wait, and gives back those that stay in this one.
    fn pass_on(&mut self, table: Table, mover: Mover, successors: Vec<Successors>) -> Lists {
        let (quiet, after_removal): (Lists, Lists) =
            successors.into_iter().map(|batch| (batch.quiet, batch.after_removal)).unzip();
        let mut staying = Lists::new();
        for (lists, removed) in [(quiet, 0), (after_removal, 1)] {
            let batches = in_batches(lists);
            if batches.is_empty() {
                continue;
            }
            let next = mover.table_after(table, removed);
            if next == table {
                staying = batches;
            } else if mover == Mover::They {
                self.waiting_in(next).our_turn.extend(batches);
            } else if next.opponent_men() >= FEWEST_MEN {
                self.waiting_in(next).their_turn.extend(batches);
            }
        }
        staying
    }

    fn waiting_in(&mut self, table: Table) -> &mut Waiting {
        self.waiting.entry((table.in_hand(), table)).or_default()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mover {
    We,
    They,
}

impl Mover {
    /// The table after a move of this side that removes so many pieces.
    fn table_after(self, table: Table, removed: u8) -> Table {
        if self == Mover::They {
            return Mover::We.table_after(table.swapped(), removed).swapped();
        }
        let placed = table.mover_hand.min(1);
        Table {
            mover: table.mover + placed,
            mover_hand: table.mover_hand - placed,
            opponent: table.opponent - removed,
            ..table
        }
    }
}

impl Successors {
    /// Of the quiet moves of a sliding table, keeps only the least images that are new.
    fn unmet(self, kernel: Kernel, met: Option<&Met<'_>>) -> Successors {
        let Some(met) = met else { return self };
        Successors { quiet: met.meet(kernel, &self.quiet), ..self }
    }
}

/// Every move of the opponent in a batch. Fails if one of them leaves us two men.
fn their_moves(rules: Rules, kernel: Kernel, table: Table, batch: &[Arrangement]) -> Result<Successors> {
    let step = step_in(table.swapped(), rules);
    let mut quiet = Vec::with_capacity(16 * batch.len());
    let mut after_removal = Vec::new();
    dispatch!(kernel, _simd => for position in batch {
        position.after_their_moves(step, #[inline(always)] |next| {
            if next.ours() == position.ours() { quiet.push(next) } else { after_removal.push(next) }
        });
    });
    match after_removal.first() {
        Some(&lost) if table.mover_men() == FEWEST_MEN => {
            Err(loses_in(rules, Mover::They.table_after(table, 1), lost).into())
        }
        _ => Ok(Successors { quiet, after_removal }),
    }
}

/// The least images of some positions, once each, in batches.
fn distinct(kernel: Kernel, met: Option<&Met<'_>>, lists: Lists) -> Lists {
    if let Some(met) = met {
        return in_batches(parallel::map(lists, |list| met.meet(kernel, &list)));
    }
    let mut images: Vec<Arrangement> = lists.into_iter().flatten().map(Arrangement::least).collect();
    images.sort_unstable();
    images.dedup();
    in_batches(vec![images])
}

/// The same positions in lists of [`BATCH`], but for the last.
fn in_batches(lists: Lists) -> Lists {
    let mut batches = Lists::new();
    for list in lists {
        let mut rest = &list[..];
        while !rest.is_empty() {
            match batches.last_mut().filter(|batch| batch.len() < BATCH) {
                Some(batch) => {
                    let (fitting, later) = rest.split_at(rest.len().min(BATCH - batch.len()));
                    batch.extend_from_slice(fitting);
                    rest = later;
                }
                None => batches.push(Vec::with_capacity(BATCH)),
            }
        }
    }
    batches
}
