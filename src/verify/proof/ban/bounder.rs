//! What is known of a node without a search.

use std::sync::OnceLock;

use super::super::memory::Stage;
use super::super::moves::End;
use super::super::score::{DTM, Score};
use super::super::scores::Scores;
use super::super::tile::{Board, Lanes};
use super::node::Node;
use super::station::Station;
use crate::error::{Error, Result};
use crate::game::board::bits;
use crate::game::{Position, Value};
use crate::probe::Tablebase;
use crate::storage::Stream;

/// Its scores are right only in the lanes that are asked for.
pub struct Bounder<'a, const N: usize> {
    pub board: &'a Board,
    pub stations: &'a [Station<N>],
    /// For the stations that are not in memory, a position at a time.
    tablebase: Tablebase,
    /// An error of the tablebase, which voids the search.
    failure: OnceLock<Error>,
}

impl<'a, const N: usize> Bounder<'a, N> {
    pub fn new(board: &'a Board, stations: &'a [Station<N>], tablebase: Tablebase) -> Bounder<'a, N> {
        Bounder { board, stations, tablebase, failure: OnceLock::new() }
    }

    pub fn outcome(self) -> Result<()> {
        self.failure.into_inner().map_or(Ok(()), Err)
    }

    /// A ban of the opponent's may give the mover more than the tables do.
    pub fn at_best(&self, node: &Node, lanes: Lanes) -> Score<N> {
        match node.other_ban {
            None => self.without_bans(node, lanes),
            Some(_) => read(&self.station(node).ceiling, node).unwrap_or(Score::of(Value::Win, 0)),
        }
    }

    /// The mover's own may give less.
    pub fn at_worst(&self, node: &Node, lanes: Lanes) -> Score<N> {
        let banned = lanes & node.banned(self.board);
        if banned == 0 || self.is_too_late(node) {
            return self.without_bans(node, lanes);
        }
        let floor = read(&self.station(node).floor, node).unwrap_or(Score::of(Value::Loss, 0));
        if banned == lanes { floor } else { self.without_bans(node, lanes & !banned).with(floor, banned) }
    }

    fn is_too_late(&self, node: &Node) -> bool {
        let Stage { table, clock } = self.station(node).stage;
        clock > 0 && table.limit(self.board.rules).is_some_and(|limit| clock >= limit)
    }

    /// The score of a node's board and clock.
    pub fn without_bans(&self, node: &Node, lanes: Lanes) -> Score<N> {
        let station = self.station(node);
        if self.is_too_late(node) {
            return End::of(self.board, station.stage.table).or_else(node.tile, Score::of(Value::Draw, 0));
        }
        read(&station.scores, node).unwrap_or_else(|| {
            bits(lanes).fold(Score::NO_MOVE, |score, lane| match self.ask(node, lane) {
                Ok(answer) => score.with(answer, 1 << lane),
                Err(error) => {
                    self.failure.get_or_init(|| error);
                    score
                }
            })
        })
    }

    fn ask(&self, node: &Node, lane: usize) -> Result<Score<N>> {
        let Stage { table, clock } = self.station(node).stage;
        let position = Position::in_table(self.board.rules, table, node.tile.pieces(lane));
        let position = if position.is_cyclic() { position.with_clock(clock)? } else { position };
        let value = self.tablebase.value(&position)?;
        if N != DTM || value == Value::Draw {
            return Ok(Score::of(value, 0));
        }
        let dtm = self.tablebase.distance(&position.without_clock(), value, Stream::Dtm)?;
        Ok(Score::of(value, dtm.ok_or_else(|| self.tablebase.store().missing(table, Stream::Dtm))?))
    }

    pub fn station(&self, node: &Node) -> &Station<N> {
        &self.stations[usize::from(node.station)]
    }
}

fn read<const N: usize>(scores: &Option<Scores<N>>, node: &Node) -> Option<Score<N>> {
    Some(scores.as_ref()?.reader().read(node.tile))
}
