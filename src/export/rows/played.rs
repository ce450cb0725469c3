//! Different positions from seeded games.
//!
//! Each game has a generator of its own, made from the seed and its number. Games are played on all
//! cores, but their positions are taken in order, so the rows follow from the seed alone.

use std::collections::HashSet;
use std::mem;

use fastrand::Rng;
use twox_hash::XxHash3_64;

use super::deal::{Stratum, Supply};
use super::player::positions_of_a_game;
use super::source::RowSource;
use crate::error::Result;
use crate::export::board_key::BoardKey;
use crate::export::progress::OnProgress;
use crate::export::row::Row;
use crate::game::{Colour, Position, Table, by_colour};
use crate::parallel;

const GAMES_AT_ONCE: u64 = 512;

/// After every so many games, the strata that have found too little in them are given up.
const GAMES_PER_TRIAL: u64 = 8 * GAMES_AT_ONCE;

/// The first trial asks for one new row, and each later trial for one more, up to this many. So a
/// few rare rows are found, but a large sample does not wait for hours on a trickle.
const MOST_ROWS_TO_PASS: u64 = 16;

/// While games are played for a rare stratum, a common one keeps no more rows than this waiting.
const MOST_WAITING: usize = 1 << 20;

/// What the games have found for one stratum.
struct Finds {
    stratum: Stratum,
    waiting: Vec<Row>,
    in_this_trial: u64,
    is_given_up: bool,
}

pub struct PlayedSupply<'a> {
    source: RowSource<'a>,
    tables: HashSet<Table>,
    seed: u64,
    games: u64,
    /// The [`identity`] of each row that has been taken.
    taken: HashSet<u64>,
    finds: Vec<Finds>,
}

/// A number that differs for any two rows.
fn identity(board: BoardKey, table: Table, turn: Colour) -> u64 {
    let hands = u64::from(table.mover_hand) << 4 | u64::from(table.opponent_hand);
    board.bits() << 9 | hands << 1 | turn as u64
}

impl<'a> PlayedSupply<'a> {
    pub fn new(source: RowSource<'a>, strata: &[Stratum], seed: u64) -> Self {
        let none_yet =
            |&stratum| Finds { stratum, waiting: Vec::new(), in_this_trial: 0, is_given_up: false };
        PlayedSupply {
            source,
            tables: source.tables.iter().copied().collect(),
            seed,
            games: 0,
            taken: HashSet::new(),
            finds: strata.iter().map(none_yet).collect(),
        }
    }

    fn play_more_games(&mut self) -> Result<()> {
        let numbers = self.games..self.games + GAMES_AT_ONCE;
        let by_game = parallel::try_map(numbers, |number| self.new_rows_of_game(number))?;
        by_game.into_iter().flatten().for_each(|row| self.take(row));
        self.games += GAMES_AT_ONCE;
        if self.games.is_multiple_of(GAMES_PER_TRIAL) {
            let rows_to_pass = MOST_ROWS_TO_PASS.min(self.games / GAMES_PER_TRIAL);
            for finds in &mut self.finds {
                finds.is_given_up |= mem::take(&mut finds.in_this_trial) < rows_to_pass;
            }
        }
        Ok(())
    }

    /// The selected rows of a game, but for those that earlier batches of games have given.
    fn new_rows_of_game(&self, number: u64) -> Result<Vec<Row>> {
        self.source.stop.check()?;
        let rules = self.source.tablebase.rules();
        let mut random = Rng::with_seed(XxHash3_64::oneshot_with_seed(self.seed, &number.to_le_bytes()));
        let mut rows = Vec::new();
        for played in positions_of_a_game(self.source.tablebase, &mut random)? {
            let table = played.table();
            let turn = table.usual_mover(rules);
            let images = BoardKey::images(by_colour(turn, played.pieces()));
            let Some(board) = self.source.selection.board_of_row(&images) else { continue };
            if self.tables.contains(&table) && !self.taken.contains(&identity(board, table, turn)) {
                let position = Position::in_table(rules, table, by_colour(turn, board.pieces()));
                rows.extend(self.source.look_up(&position, board)?);
            }
        }
        Ok(rows)
    }

    fn take(&mut self, row: Row) {
        let identity = identity(row.board, row.table, row.turn);
        let Some(finds) = self.finds.iter_mut().find(|finds| finds.stratum.holds(&row)) else { return };
        if self.taken.contains(&identity) {
            return;
        }
        finds.in_this_trial += 1;
        if finds.waiting.len() < MOST_WAITING {
            finds.waiting.push(row);
            self.taken.insert(identity);
        }
    }
}

impl Supply for PlayedSupply<'_> {
    fn more(&mut self, stratum: usize, _share: u64, _: OnProgress) -> Result<Option<Vec<Row>>> {
        if self.finds[stratum].waiting.is_empty() {
            if self.finds[stratum].is_given_up {
                return Ok(None);
            }
            self.play_more_games()?;
        }
        Ok(Some(mem::take(&mut self.finds[stratum].waiting)))
    }
}
