//! What is known of a node without a search.

use std::sync::OnceLock;

use super::super::memory::Stage;
use super::super::moves::End;
use super::super::score::{DTM, Score};
use super::super::scores::Scores;
use super::super::tile::{Board, Lanes};
use super::bounds::{Bounds, Candidate};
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

    /// The bounds of a node, in those of the `lanes` where its worst score still `matters`. Most have none.
    #[inline]
    pub fn bounds(
        &self,
        node: &Node,
        lanes: Lanes,
        matters: impl Fn(Score<N>) -> Lanes,
    ) -> Option<Candidate<N>> {
        // The mover's ban may give less than the tables do.
        let banned = lanes & node.banned(self.board);
        let is_free = banned == 0 || self.is_too_late(node);
        let mut plain = is_free.then(|| self.without_bans(node, lanes));
        let at_worst = plain.unwrap_or_else(|| self.with_floor(node, lanes, banned));
        let lanes = lanes & matters(at_worst);
        if lanes == 0 {
            return None;
        }
        // The opponent's may give more.
        let at_best = match node.other_ban {
            None => *plain.get_or_insert_with(|| self.without_bans(node, lanes)),
            Some(_) => read(&self.station(node).ceiling, node).unwrap_or(Score::of(Value::Win, 0)),
        };
        let bounds = Bounds { at_best, at_worst };
        Some(Candidate { next: *node, lanes, bounds, guess: plain.map(Score::values) })
    }

    /// The floor where the mover is `banned`, and the tables' score in the other `lanes`.
    fn with_floor(&self, node: &Node, lanes: Lanes, banned: Lanes) -> Score<N> {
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
