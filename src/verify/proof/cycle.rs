//! The values and the DTZ of cyclic tables.
//!
//! Files hold the DTZ of deep wins only. Every other win claims 1 if a move wins at once, and
//! otherwise 3. A loss claims what its moves give it. Then all claims must follow from the moves.

use super::Prover;
use super::blame::{Failures, blame};
use super::moves::{End, StepChoice};
use super::score::{LONG_DTZ, SHORT_DTZ, Score, VALUES};
use super::scores::Scores;
use super::tile::{Board, INNER, Lanes, Tile, lanes_if};
use crate::error::Result;
use crate::game::board::{NO_SPOKES, neighbours};
use crate::game::{Edge, Table, Value};
use crate::storage::Stream;
use crate::verify::wrong::Halt;

/// Whatever does not rest on a deep win takes this many plies at most. With fewer left until the limit,
/// the files' DTZ would not tell what comes in time.
pub const FEWEST_PLIES_LEFT: u16 = 4;

/// The claims that a round checks. A win's DTZ rests on those of losses, which must be settled first.
#[derive(Clone, Copy)]
enum ClaimRound {
    Losses,
    WinsAndDraws,
}

impl ClaimRound {
    #[inline(always)]
    fn lanes<const N: usize>(self, claim: Score<N>) -> Lanes {
        claim.lost() ^ lanes_if(matches!(self, ClaimRound::WinsAndDraws))
    }
}

/// One table of a pair.
struct ClaimedSide<const N: usize> {
    table: Table,
    /// The greatest score that a removal or a placement leads to, under the swapped tile.
    exits: Scores<VALUES>,
    claims: Scores<N>,
}

impl Prover<'_> {
    pub(super) fn prove_cycle(&mut self, tables: &[Table]) -> Result<(), Halt> {
        let mut longest = 0;
        for &table in tables {
            longest = longest.max(self.longest_dtz(table)?);
        }
        if longest < Score::<SHORT_DTZ>::FARTHEST {
            self.prove_in_width::<SHORT_DTZ>(tables)
        } else {
            self.prove_in_width::<LONG_DTZ>(tables)
        }
    }

    pub(super) fn longest_dtz(&self, table: Table) -> Result<u16> {
        Ok(self.store.require(table, Stream::Values)?.stats().most_plies())
    }

    fn prove_in_width<const N: usize>(&mut self, tables: &[Table]) -> Result<(), Halt> {
        let rules = self.board.rules;
        let mut exits = Vec::new();
        for &table in tables {
            exits.push(self.best_moves(table, table.exits(rules))?);
        }
        let mut sides = Vec::new();
        for (&table, exits) in tables.iter().zip(exits) {
            sides.push(self.side::<N>(table, exits)?);
        }
        let mut failures = Vec::new();
        for round in [ClaimRound::Losses, ClaimRound::WinsAndDraws] {
            for index in 0..sides.len() {
                let (side, next) = (&sides[index], &sides[sides.len() - 1 - index]);
                let best = self.best_on_cycle(side.table, round, Some(&side.exits), &next.claims)?;
                failures.extend(self.judge(&mut sides[index], round, &best)?);
            }
        }
        blame(rules, failures)?;
        sides.into_iter().try_for_each(|mut side| self.check_headers(side.table, &mut side.claims))
    }

    /// Loads a table's claims, with a DTZ for every win.
    fn side<const N: usize>(&mut self, table: Table, exits: Scores<VALUES>) -> Result<ClaimedSide<N>, Halt> {
        let mut claims = self.load::<N>(table)?;
        let (board, best_exits) = (&self.board, exits.reader());
        let (quiet, next_end) = (quiet_edge(board, table), End::of(board, table.swapped()));
        claims.update(
            &self.runner,
            #[inline(always)]
            |tile, claim, _: &mut ()| {
                let shallow = claim.won() & !claim.takes_longer(Value::Win, 0);
                let at_once =
                    best_exits.read(tile.swapped()).lost() | wins_by_blocking(board, tile, quiet, next_end);
                claim
                    .with(Score::of(Value::Win, 3), shallow)
                    .with(Score::of(Value::Win, 1), shallow & at_once)
            },
        )?;
        Ok(ClaimedSide { table, exits, claims })
    }

    /// As [`best_moves`](Self::best_moves), for the positions of a round. An exit ends the count of a DTZ.
    fn best_on_cycle<const N: usize>(
        &mut self,
        table: Table,
        round: ClaimRound,
        exits: Option<&Scores<VALUES>>,
        next: &Scores<N>,
    ) -> Result<Scores<N>, Halt> {
        let values = self.load::<VALUES>(table)?;
        let mut best = self.memory.unwritten(table.swapped())?;
        let (values, exits) = (values.reader(), exits.map(Scores::reader));
        best.update(
            &self.runner,
            #[inline(always)]
            |swapped, _, _: &mut ()| {
                let exit =
                    if let Some(exits) = &exits { exits.read(swapped).values() } else { Score::NO_MOVE };
                // No move is followed where the score cannot rise, which spares the other positions.
                exit.with(Score::of(Value::Loss, 0), !round.lanes(values.read(swapped.swapped())))
            },
        )?;
        self.add_steps(&mut best, quiet_edge(&self.board, table), next, StepChoice::Plain)?;
        Ok(best)
    }

    /// Holds the claims of a round to their `best` moves, and gives the losses their DTZ.
    fn judge<const N: usize>(
        &self,
        side: &mut ClaimedSide<N>,
        round: ClaimRound,
        best: &Scores<N>,
    ) -> Result<Vec<Failures>> {
        let table = side.table;
        let (best, end) = (best.reader(), End::of(&self.board, table));
        let limit = table.limit(self.board.rules).unwrap_or(u16::MAX);
        side.claims.update(
            &self.runner,
            #[inline(always)]
            |tile, claim, failures: &mut Failures| {
                let lanes = round.lanes(claim);
                if lanes == 0 {
                    return claim;
                }
                let unlimited = best.read(tile.swapped()).a_ply_earlier();
                let late =
                    unlimited.takes_longer(Value::Win, limit) | unlimited.takes_longer(Value::Loss, limit);
                let derived = end.or_else(tile, unlimited.with(Score::of(Value::Draw, 0), late));
                let claim = claim.with(derived, lanes & claim.lost() & derived.lost());
                failures.add(table, tile, lanes & claim.differs_from(derived), claim, derived);
                claim
            },
        )
    }

    /// The values of a cyclic table when only so many plies are left, [`FEWEST_PLIES_LEFT`] or more.
    pub(super) fn values_in_time<const N: usize>(
        &mut self,
        table: Table,
        plies: u16,
    ) -> Result<Scores<N>, Halt> {
        let replies = self.load::<LONG_DTZ>(table.swapped())?;
        let slowest = self.best_on_cycle(table, ClaimRound::Losses, None, &replies)?;
        drop(replies);
        let claims = self.load::<LONG_DTZ>(table)?;
        let mut values = self.memory.unwritten(table)?;
        let (claims, slowest) = (claims.reader(), slowest.reader());
        values.update(&self.runner, |tile, _, _: &mut ()| {
            let claim = claims.read(tile);
            let late_loss = slowest.read(tile.swapped()).takes_longer(Value::Win, plies - 1);
            claim.values().with(Score::of(Value::Draw, 0), claim.takes_longer(Value::Win, plies) | late_loss)
        })?;
        Ok(values)
    }
}

fn quiet_edge(board: &Board, table: Table) -> Edge {
    table.edges(board.rules).find(|edge| !edge.resets_clock()).expect("a cyclic table has quiet moves")
}

/// Where a quiet move wins by leaving the opponent none.
#[inline(always)]
fn wins_by_blocking(board: &Board, tile: Tile, quiet: Edge, next_end: End<'_>) -> Lanes {
    // A step takes only one of the points that the opponent can go to.
    let ways_out = neighbours(tile.opponent, NO_SPOKES) & tile.empty();
    if ways_out.count_ones() > 1 || next_end.value != Value::Loss {
        return 0;
    }
    let blocks = |step| next_end.lanes(tile.after(step)) & board.taking(tile, step, quiet, INNER).lanes(tile);
    let steps = board.steps(tile, quiet.step).filter(|step| ways_out & !(1 << step.to) == 0);
    steps.fold(0, |any, step| any | blocks(step))
}
