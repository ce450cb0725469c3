//! The best move of every position of a table, found an edge at a time.

use super::Prover;
use super::line::{Direction, LONGEST};
use super::score::Score;
use super::scores::Scores;
use super::tile::{Board, INNER, Lanes, Tile, lanes_if};
use crate::error::Result;
use crate::game::board::bits;
use crate::game::{Edge, Ending, StepKind, Table, Value};
use crate::verify::wrong::Halt;

/// The lines that have all the moves of a kind. Only a flight changes both the outer and the inner ring.
const FOR_FLIGHTS: &[Direction] = &[Direction::Row, Direction::Column, Direction::Single];
const FOR_OTHER_MOVES: &[Direction] = &[Direction::Row, Direction::Column];

#[derive(Clone, Copy, PartialEq)]
pub enum StepChoice {
    All,
    /// Those that start no ban.
    Plain,
}

impl Prover<'_> {
    /// For each position, the greatest score that the moves of these edges lead to. It is filed under
    /// the position's [`swapped`](Tile::swapped) tile, whose colours are those after a move.
    pub(super) fn best_moves<const N: usize>(
        &mut self,
        table: Table,
        edges: impl Iterator<Item = Edge>,
    ) -> Result<Scores<N>, Halt> {
        let rules = self.board.rules;
        // Made as late as can be, to leave room for the tables that a derived successor needs.
        let mut so_far = None;
        for edge in edges {
            let next = edge.leads_to.map(|next| self.scores(next)).transpose()?;
            let next = next.map(|next| self.before_removals(next, edge)).transpose()?;
            let mut best = so_far.map_or_else(|| self.without_moves(table.swapped()), Ok)?;
            // At odds, one side may slide while the other still places. A limit of one ply then ends the game.
            let is_cut_off = !edge.resets_clock() && table.limit(rules) == Some(1) && !table.is_cyclic(rules);
            if is_cut_off {
                self.add_last_steps(&mut best, edge, Value::Draw)?;
            } else {
                self.add_edge(&mut best, edge, next, StepChoice::Plain)?;
            }
            so_far = Some(best);
        }
        let mut best = so_far.map_or_else(|| self.without_moves(table.swapped()), Ok)?;
        self.add_steps_that_ban(table, &mut best)?;
        Ok(best)
    }

    /// The scores of a table whose moves lead to these `best` scores.
    pub(super) fn a_ply_earlier<const N: usize>(
        &mut self,
        table: Table,
        best: &Scores<N>,
    ) -> Result<Scores<N>> {
        let mut scores = self.memory.unwritten(table)?;
        let (best, end) = (best.reader(), End::of(&self.board, table));
        scores.update(
            &self.runner,
            #[inline(always)]
            |tile, _, _: &mut ()| end.or_else(tile, best.read(tile.swapped()).a_ply_earlier()),
        )?;
        Ok(scores)
    }

    /// Raises the `best` moves by an edge, which leads to the `next` scores or wins the game.
    pub(super) fn add_edge<const N: usize>(
        &self,
        best: &mut Scores<N>,
        edge: Edge,
        next: Option<Scores<N>>,
        steps: StepChoice,
    ) -> Result<()> {
        match next {
            Some(next) => self.add_steps(best, edge, &next, steps),
            None => self.add_last_steps(best, edge, Value::Loss),
        }
    }

    /// Raises the `best` moves by some `steps` of an edge.
    pub(super) fn add_steps<const N: usize>(
        &self,
        best: &mut Scores<N>,
        edge: Edge,
        next: &Scores<N>,
        steps: StepChoice,
    ) -> Result<()> {
        let (board, next) = (&self.board, next.reader());
        let without_bans = lanes_if(steps == StepChoice::Plain);
        best.raise(
            &self.runner,
            if edge.step == StepKind::Fly { FOR_FLIGHTS } else { FOR_OTHER_MOVES },
            #[inline(always)]
            |raising| {
                let (first, direction) = (raising.line.tiles[0].swapped(), raising.line.direction);
                for step in board.steps(first, edge.step) {
                    if Direction::of(step.points()) != direction {
                        continue;
                    }
                    let taking = board.taking(first, step, edge, direction.ring());
                    if !taking.is_nowhere() {
                        raising.by(
                            &next,
                            first.after(step),
                            #[inline(always)]
                            |_, tile| {
                                taking.lanes(tile.swapped()) & !(taking.bans(tile.swapped()) & without_bans)
                            },
                        );
                    }
                }
            },
        )
    }

    /// The same for an edge that ends the game, with this value for the opponent.
    fn add_last_steps<const N: usize>(&self, best: &mut Scores<N>, edge: Edge, value: Value) -> Result<()> {
        let raised = best.update(&self.runner, |swapped, best, _: &mut ()| {
            let tile = swapped.swapped();
            let lanes = |step| self.board.taking(tile, step, edge, INNER).lanes(tile);
            best.raised(
                Score::of(value, 0),
                self.board.steps(tile, edge.step).fold(0, |any, step| any | lanes(step)),
            )
        });
        raised.map(drop)
    }

    /// The scores of the boards from which an edge's removals lead to these `scores`, if the best are chosen.
    pub(super) fn before_removals<const N: usize>(
        &mut self,
        mut scores: Scores<N>,
        edge: Edge,
    ) -> Result<Scores<N>> {
        let table = edge.leads_to.expect("it leads to the table of the scores");
        for more in 1..=edge.removals {
            let mut before = self.without_moves(Table { mover: table.mover + more, ..table })?;
            let (board, after) = (&self.board, scores.reader());
            before.raise(
                &self.runner,
                FOR_OTHER_MOVES,
                #[inline(always)]
                |raising| {
                    let (first, direction) = (raising.line.tiles[0], raising.line.direction);
                    let mut unprotected = [0; LONGEST];
                    for (lanes, tile) in unprotected.iter_mut().zip(&raising.line.tiles) {
                        *lanes = board.unprotected(tile.mover);
                    }
                    for piece in bits(first.mover).filter(|piece| Direction::of(1 << piece) == direction) {
                        let mills = board.mills(first.mover, piece, 1, direction.ring());
                        raising.by(&after, first.without(piece), |index, tile| {
                            unprotected[index] | !mills.among(tile.mover)
                        });
                    }
                },
            )?;
            scores = before;
        }
        Ok(scores)
    }

    pub(super) fn without_moves<const N: usize>(&mut self, table: Table) -> Result<Scores<N>> {
        let mut scores = self.memory.unwritten(table)?;
        scores.for_each_block(&self.runner, &|_, scores| scores.fill(Score::NO_MOVE.0))?;
        Ok(scores)
    }
}

/// How the game ends in a table for a mover who has no move.
#[derive(Clone, Copy)]
pub struct End<'a> {
    board: &'a Board,
    /// A side that may place has a move whenever it has one of any kind.
    step: StepKind,
    pub value: Value,
}

impl<'a> End<'a> {
    pub fn of(board: &'a Board, table: Table) -> End<'a> {
        let rules = board.rules;
        let value = match table.on_board() {
            24 => Ending::FullBoard(rules.full_board()).value(),
            _ if rules.blocked_draws() => Value::Draw,
            _ => Value::Loss,
        };
        End { board, step: table.steps(rules).next().expect("a side places or moves"), value }
    }

    #[inline(always)]
    pub fn lanes(self, tile: Tile) -> Lanes {
        self.board.stuck(tile, self.step)
    }

    /// The end where the game is over, and elsewhere `score`.
    #[inline(always)]
    pub fn or_else<const N: usize>(self, tile: Tile, score: Score<N>) -> Score<N> {
        match self.lanes(tile) {
            0 => score,
            over => score.with(Score::of(self.value, 0), over),
        }
    }
}
