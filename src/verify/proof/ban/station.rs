//! The tables and clocks that play can pass through while a ban lasts.

use super::super::memory::Stage;
use super::super::scores::Scores;
use super::super::tile::Board;
use crate::game::{Edge, Table};

/// A ban starts at clock 0, and is over at this one.
pub const LAST_CLOCK: u16 = 2;

/// A stage that the search may meet, with what is in memory of it.
pub struct Station<const N: usize> {
    pub stage: Stage,
    pub plies_away: u8,
    /// Quiet ones first, which cost the least. Each has the index of the station that it leads to.
    pub edges: Vec<(Edge, Option<usize>)>,
    pub scores: Option<Scores<N>>,
    pub floor: Option<Scores<N>>,
    pub ceiling: Option<Scores<N>>,
}

impl<const N: usize> Station<N> {
    /// The table itself, and all the stages that follow its steps that start a ban, the nearest first.
    pub fn all_from(board: &Board, table: Table) -> Vec<Station<N>> {
        let mut stations = vec![Station::new(Stage::fresh(table), 0)];
        let mut index = 0;
        while let Some(&Station { stage, plies_away, .. }) = stations.get(index) {
            let is_followed =
                |edge: &Edge| stage.clock < LAST_CLOCK && (index > 0 || board.may_start_bans(*edge));
            for edge in stage.table.edges(board.rules).filter(is_followed) {
                let clock = if edge.resets_clock() { 0 } else { stage.clock + 1 };
                let next = edge.leads_to.map(|table| Stage { table, clock }).map(|stage| {
                    stations.iter().position(|station| station.stage == stage).unwrap_or_else(|| {
                        stations.push(Station::new(stage, plies_away + 1));
                        stations.len() - 1
                    })
                });
                stations[index].edges.insert(0, (edge, next));
            }
            index += 1;
        }
        stations
    }

    fn new(stage: Stage, plies_away: u8) -> Station<N> {
        Station { stage, plies_away, edges: Vec::new(), scores: None, floor: None, ceiling: None }
    }
}
