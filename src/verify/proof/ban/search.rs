//! The search of the positions behind a table's bans, a tile at a time.

use std::sync::OnceLock;

use super::super::moves::{End, Steps};
use super::super::reader::Turning;
use super::super::score::{DTM, Score};
use super::super::scores::Scores;
use super::super::tile::{Board, EVERY_LANE, INNER, Lanes, Tile};
use super::Station;
use super::memo::Memo;
use super::node::{Ban, Node};
use crate::error::{Error, Result};
use crate::game::board::bits;
use crate::game::{Edge, Position, Value};
use crate::probe::Tablebase;
use crate::storage::Stream;
use crate::tiles::{Layout, Rings};
use crate::verify::proof::memory::Stage;

pub static COUNTS: [std::sync::atomic::AtomicU64; 10] = [const { std::sync::atomic::AtomicU64::new(0) }; 10];
fn count(i: usize, n: u32) { COUNTS[i].fetch_add(n.into(), std::sync::atomic::Ordering::Relaxed); }

pub struct Search<'a, const N: usize> {
    board: &'a Board,
    stations: &'a [Station<N>],
    memo: Memo<N>,
    tablebase: Tablebase,
    /// An error of the tablebase, which voids the search.
    failure: OnceLock<Error>,
    tight: bool,
    eager: u64,
    counting: bool,
}

/// The mover gets `at_best` this score, and `at_worst` that one.
#[derive(Clone, Copy)]
struct Bounds<const N: usize> {
    at_best: Score<N>,
    at_worst: Score<N>,
}

/// The moves of a node, as they are being weighed.
struct Weighing<const N: usize> {
    /// Those in which a move may yet do better.
    open: Lanes,
    bounds: Bounds<N>,
    /// The greatest score that a move is known to lead to.
    best: Score<N>,
    /// The moves that their bounds do not settle.
    doubtful: Vec<(Node, Lanes, Bounds<N>)>,
}

impl<const N: usize> Weighing<N> {
    fn new(lanes: Lanes, bounds: Bounds<N>) -> Weighing<N> {
        let open = lanes & bounds.at_worst.exceeds(bounds.at_best);
        Weighing { open, bounds, best: Score::NO_MOVE, doubtful: Vec::new() }
    }

    /// Where a move to this score would be a gain.
    #[inline(always)]
    fn gains(&self, next: Score<N>) -> Lanes {
        self.open & self.bounds.at_worst.exceeds(next.a_ply_earlier())
    }

    #[inline(always)]
    fn raise(&mut self, next: Score<N>, lanes: Lanes) {
        let gains = lanes & self.gains(next);
        self.best = self.best.with(next, gains);
        self.bounds.at_worst = self.bounds.at_worst.with(next.a_ply_earlier(), gains);
        self.open &= self.bounds.at_worst.exceeds(self.bounds.at_best);
    }
}

impl<'a, const N: usize> Search<'a, N> {
    pub fn new(board: &'a Board, stations: &'a [Station<N>], tablebase: Tablebase) -> Search<'a, N> {
        let memo = Memo::new(super::knob("SLOTS", 4) as usize * Layout::of(stations[0].stage.table).strips());
        Search { board, stations, memo, tablebase, failure: OnceLock::new(), tight: super::knob("TIGHT", 0) == 1, eager: super::knob("EAGER", 0), counting: super::knob("COUNT", 0) == 1 }
    }

    pub fn outcome(self) -> Result<()> {
        self.failure.into_inner().map_or(Ok(()), Err)
    }

    /// The `best` moves of a tile of the first station, raised by the steps that start a ban.
    pub fn raised(&self, tile: Tile, best: Score<N>) -> Score<N> {
        let node = Node { station: 0, tile, own_ban: None, other_ban: None };
        let bounds = Bounds { at_best: Score::NO_MOVE, at_worst: best.a_ply_earlier() };
        let weighed = self.weigh_moves(&node, Weighing::new(EVERY_LANE, bounds), |_| Some(Steps::Banning));
        best.raised(weighed.best, EVERY_LANE)
    }

    /// The score of a node with a ban, in some lanes.
    fn score(&self, node: &Node, lanes: Lanes, bounds: Bounds<N>) -> Score<N> {
        if node.other_ban.is_none() {
            if self.counting { count(0, 1); count(1, lanes.count_ones()); }
            // The floor has the other moves.
            let station = self.station(node);
            let has_floor = station.floor.is_some();
            let steps = if has_floor && self.tight && station.stage.clock > 0 { Steps::Banning } else { Steps::All };
            let steps = |edge: Edge| (edge.removes() || !has_floor).then_some(steps);
            return self.weigh_moves(node, Weighing::new(lanes, bounds), steps).bounds.at_worst;
        }
        // Many paths meet in the position after a removal.
        let turning = Turning::of(Rings::get(), node.tile);
        let node = node.turned(&turning);
        if self.counting { count(2, 1); }
        let search = |mut lanes: Lanes| {
            let which = if node.station == 1 { 3 } else if node.own_ban.is_none() { 5 } else { 7 };
            if self.eager > 1 || self.eager == 1 && node.station == 1 {
                let other = Node { tile: node.tile.swapped(), own_ban: node.other_ban, ..node };
                lanes |= other.banned(self.board) & self.board.held(node.tile.opponent, node.other_ban.unwrap());
            }
            if self.counting { count(which, 1); count(which + 1, lanes.count_ones()); }
            let bounds = Bounds { at_best: self.at_best(&node, lanes), at_worst: self.at_worst(&node, lanes) };
            (self.weigh_moves(&node, Weighing::new(lanes, bounds), |_| Some(Steps::All)).bounds.at_worst, lanes)
        };
        let mut score = self.memo.score(node, turning.to_stored(lanes), search);
        turning.back(&mut score.0);
        score
    }

    /// Weighs some `steps` of each edge: all by their bounds first, which settles most nodes.
    fn weigh_moves(
        &self,
        node: &Node,
        mut weighing: Weighing<N>,
        steps: impl Fn(Edge) -> Option<Steps>,
    ) -> Weighing<N> {
        for &(edge, next) in &self.station(node).edges {
            if let Some(steps) = steps(edge).filter(|_| weighing.open != 0) {
                self.weigh_edge(node, (edge, next), steps, &mut weighing);
            }
        }
        let mut doubtful = std::mem::take(&mut weighing.doubtful);
        // Those that start a ban cost the most.
        doubtful.sort_by_key(|(next, ..)| next.other_ban.is_some());
        for (next, lanes, bounds) in doubtful {
            let lanes = lanes & weighing.gains(bounds.at_worst);
            if lanes != 0 {
                weighing.raise(self.score(&next, lanes, bounds), lanes);
            }
        }
        weighing
    }

    fn weigh_edge(&self, node: &Node, (edge, next): (Edge, Option<usize>), steps: Steps, weighing: &mut Weighing<N>) {
        let (board, tile) = (self.board, node.tile);
        let pieces =
            if steps == Steps::Banning { board.pieces_in_mills(tile.mover, weighing.open) } else { tile.mover };
        for step in board.steps_from(pieces, tile, edge.step) {
            let mut lanes = weighing.open & step.lanes;
            // Most steps fail this quick test.
            if lanes == 0 || edge.removes() && lanes & board.in_mills(tile.after(step).opponent, step.to, 1) == 0 {
                continue;
            }
            let taking = board.taking(tile, step, edge, INNER);
            lanes &= taking.lanes(tile);
            if node.own_ban.is_some_and(|ban| ban.is_on(step)) {
                lanes &= !node.banned(board);
            }
            let Some(station) = next else {
                weighing.raise(Score::of(Value::Loss, 0), lanes);
                continue;
            };
            let next = Node { station: station as u16, tile: tile.after(step), own_ban: node.other_ban, other_ban: None };
            let bans = taking.bans(tile);
            if steps != Steps::Banning {
                self.weigh_removals(&next, edge.removals, lanes & !bans, weighing);
            }
            let next = Node { other_ban: Some(Ban::on_undoing(step)), ..next };
            self.weigh_removals(&next, edge.removals, lanes & bans, weighing);
            if weighing.open == 0 {
                return;
            }
        }
    }

    /// Weighs each way of making the removals that are owed.
    #[inline(always)]
    fn weigh_removals(&self, next: &Node, owed: u8, lanes: Lanes, weighing: &mut Weighing<N>) {
        if lanes & weighing.open == 0 {
            return;
        }
        if owed == 0 { self.weigh(next, lanes & weighing.open, weighing) } else { self.weigh_each_removal(next, owed, lanes, weighing) }
    }

    fn weigh_each_removal(&self, next: &Node, owed: u8, lanes: Lanes, weighing: &mut Weighing<N>) {
        for (piece, removable) in self.board.removable(next.tile.mover) {
            let next = Node { tile: next.tile.without(piece), ..*next };
            self.weigh_removals(&next, owed - 1, lanes & removable, weighing);
        }
    }

    fn weigh(&self, next: &Node, mut lanes: Lanes, weighing: &mut Weighing<N>) {
        let at_worst = self.at_worst(next, lanes);
        lanes &= weighing.gains(at_worst);
        if lanes == 0 {
            return;
        }
        let at_best = self.at_best(next, lanes);
        weighing.raise(at_best, lanes);
        lanes &= weighing.gains(at_worst);
        if lanes != 0 {
            weighing.doubtful.push((*next, lanes, Bounds { at_best, at_worst }));
        }
    }

    /// A ban of the opponent's may give the mover more than the tables do.
    fn at_best(&self, node: &Node, lanes: Lanes) -> Score<N> {
        match node.other_ban {
            None => self.without_bans(node, lanes),
            Some(_) => read(&self.station(node).ceiling, node).unwrap_or(Score::NO_MOVE),
        }
    }

    /// The mover's own may give less.
    fn at_worst(&self, node: &Node, lanes: Lanes) -> Score<N> {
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
    fn without_bans(&self, node: &Node, lanes: Lanes) -> Score<N> {
        let station = self.station(node);
        if self.is_too_late(node) {
            return End::of(self.board, station.stage.table).or_else(node.tile, Score::of(Value::Draw, 0));
        }
        read(&station.scores, node).unwrap_or_else(|| {
            if self.counting { count(9, lanes.count_ones()); }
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

    fn station(&self, node: &Node) -> &Station<N> {
        &self.stations[usize::from(node.station)]
    }
}

fn read<const N: usize>(scores: &Option<Scores<N>>, node: &Node) -> Option<Score<N>> {
    Some(scores.as_ref()?.reader().read(node.tile))
}

impl Board {
    fn held(&self, pieces: u32, ban: Ban) -> Lanes {
        let (from, to) = ban.ends();
        self.in_mills(pieces, from, 1) & self.adjacent[from][to]
    }
}
