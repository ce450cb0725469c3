//! The steps that leave one mill and close another, under a ban on going straight back.
//!
//! Tables hold no position with a ban, so a search plays on until none is left. A ban takes one move from
//! its owner, who therefore gets at most what the tables say of the same board, and at least a *floor*: the
//! best of the moves that remove nothing. The other side gets at most a *ceiling*: its best against floors.
//! This file makes those for whole tables, and the search looks only at the positions that they leave open.
//!
//! ```text
//! station, node   a table that the search may meet, and a tile of it with its bans
//! bounder         what the tables, the floors and the ceilings say of a node
//! search          the rest, with `bounds` and `memo` for what it knows so far
//! ```

mod bounder;
mod bounds;
mod memo;
mod node;
mod search;
mod station;

use std::ops::RangeInclusive;

use super::Prover;
use super::cycle::FEWEST_PLIES_LEFT;
use super::memory::Stage;
use super::moves::StepChoice;
use super::score::LONG_DTZ;
use super::scores::Scores;
use crate::game::{Edge, Table};
use crate::probe::Tablebase;
use crate::verify::deep::has_dtz;
use crate::verify::wrong::Halt;
use bounder::Bounder;
use search::BanSearch;
pub use station::LAST_CLOCK;
use station::Station;

/// The plies to the tables that floors and ceilings are made from. Then those to the others that are read
/// into memory, as far as they fit: enough for four bans in a row.
const NEAR: RangeInclusive<u8> = 1..=3;
const FAR: RangeInclusive<u8> = 4..=7;

impl Prover<'_> {
    /// Raises the best moves of a table by its steps that start a ban.
    pub(super) fn add_steps_that_ban<const N: usize>(
        &mut self,
        table: Table,
        best: &mut Scores<N>,
    ) -> Result<(), Halt> {
        let rules = self.board.rules;
        let mut stations = Station::all_from(&self.board, table);
        if stations[0].edges.is_empty() || table.mover < rules.fewest_for_ban() {
            return Ok(());
        }
        self.add_scores(&mut stations, NEAR)?;
        // Floors and ceilings know nothing of a limit that ends the game before the ban ends.
        if rules.endgame_limit().or(rules.limit()).is_none_or(|limit| limit > LAST_CLOCK) {
            self.add_bounds(&mut stations)?;
        }
        self.add_scores(&mut stations, FAR)?;
        let bounder = Bounder::new(&self.board, &stations, Tablebase::open(self.store.root(), rules)?);
        let search = BanSearch::new(&bounder);
        best.update(&self.runner, |swapped, best, _: &mut ()| search.raised(swapped.swapped(), best))?;
        Ok(bounder.outcome()?)
    }

    fn add_scores<const N: usize>(
        &mut self,
        stations: &mut [Station<N>],
        plies: RangeInclusive<u8>,
    ) -> Result<(), Halt> {
        for station in stations.iter_mut().filter(|station| plies.contains(&station.plies_away)) {
            station.scores = self.scores_at(station.stage)?;
        }
        Ok(())
    }

    /// Gives ceilings to the stations just after the first step, and floors to those after the replies.
    fn add_bounds<const N: usize>(&mut self, stations: &mut [Station<N>]) -> Result<(), Halt> {
        let after = |station: &Station<N>| Vec::from_iter(station.edges.iter().filter_map(|&(_, next)| next));
        for banned in after(&stations[0]) {
            for replied in after(&stations[banned]) {
                stations[replied].floor =
                    self.bound(stations, replied, |edge| !edge.removes(), |next| &next.scores)?;
            }
            stations[banned].ceiling = self.bound(stations, banned, |_| true, |next| &next.floor)?;
        }
        Ok(())
    }

    /// The scores of a station if the `chosen` edges led to those `of_next` stations, and none started a ban.
    /// `None` if any of those is not in memory, or there is no room to work.
    fn bound<const N: usize>(
        &mut self,
        stations: &[Station<N>],
        index: usize,
        chosen: fn(Edge) -> bool,
        of_next: fn(&Station<N>) -> &Option<Scores<N>>,
    ) -> Result<Option<Scores<N>>, Halt> {
        let Station { stage, edges, .. } = &stations[index];
        // The best moves, and the boards before one removal and before the next.
        if !self.memory.has_room(stage.table, 3 * N) {
            return Ok(None);
        }
        let mut best = self.without_moves(stage.table.swapped())?;
        for &(edge, next) in edges.iter().filter(|&&(edge, _)| chosen(edge)) {
            let next = match next.map(|next| of_next(&stations[next])) {
                Some(Some(scores)) => Some(self.before_removals(scores.clone(), edge)?),
                Some(None) => return Ok(None),
                None => None,
            };
            self.add_edge(&mut best, edge, next, StepChoice::All)?;
        }
        Ok(Some(self.a_ply_earlier(stage.table, &best)?))
    }

    /// A stage's scores, unless they do not fit, or the limit is too near to tell them from the deep wins.
    fn scores_at<const N: usize>(&mut self, stage: Stage) -> Result<Option<Scores<N>>, Halt> {
        let Stage { table, clock } = stage;
        let longest = self.longest_dtz(table)?;
        let limit = table.limit(self.board.rules).filter(|_| clock > 0 && table.is_cyclic(self.board.rules));
        let too_few_plies = limit.map(|limit| limit.saturating_sub(clock)).filter(|&plies| plies < longest);
        let stage = if too_few_plies.is_some() { stage } else { Stage::fresh(table) };
        if let Some(scores) = self.memory.recall(stage) {
            return Ok(Some(scores));
        }
        let scores = match too_few_plies {
            None if self.memory.has_room(table, N) => self.scores(table)?,
            Some(plies @ FEWEST_PLIES_LEFT..)
                if has_dtz(self.store, table) && self.memory.has_room(table, 2 * LONG_DTZ + N) =>
            {
                self.values_in_time(table, plies)?
            }
            _ => return Ok(None),
        };
        self.memory.keep(stage, &scores);
        Ok(Some(scores))
    }
}
