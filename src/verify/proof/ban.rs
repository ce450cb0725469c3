//! The steps that leave one mill and close another, under a ban on going straight back.
//!
//! Tables hold no position with a ban, so a search plays on until none is left. A ban only takes a
//! move from its owner, who therefore gets at most what the tables say of the same board.

use std::sync::{Mutex, PoisonError};

use super::Prover;
use super::memory::Stage;
use super::moves::End;
use super::reader::Reader;
use super::score::{DTM, LONG_DTZ, Score};
use super::scores::Scores;
use super::tile::{Board, EVERY_LANE, INNER, Lanes, Step, Tile};
use crate::error::Error;
use crate::game::board::bits;
use crate::game::{Edge, Position, ReturnBan, Table, Value};
use crate::probe::Tablebase;
use crate::storage::Stream;
use crate::verify::deep::has_dtz;
use crate::verify::wrong::Halt;

/// The search reads from memory the tables that are within these plies, as far as they fit. That is
/// enough for two bans in a row. About any other it asks the tablebase, a position at a time.
const PLIES_IN_MEMORY: u8 = 5;

/// A ban starts at clock 0, and is over at this one.
const LAST_CLOCK: u16 = 2;

/// A stage that the search may meet.
struct Station {
    stage: Stage,
    plies_away: u8,
    /// Quiet ones first, which cost the least. Each has the index of the station that it leads to.
    edges: Vec<(Edge, Option<usize>)>,
}

/// All the stages that follow a table's steps that start a ban, the nearest first.
fn stations_from(board: &Board, table: Table) -> Vec<Station> {
    let mut stations = vec![Station { stage: Stage::fresh(table), plies_away: 0, edges: Vec::new() }];
    let mut index = 0;
    while let Some(&Station { stage, plies_away, .. }) = stations.get(index) {
        let is_followed =
            |edge: &Edge| stage.clock < LAST_CLOCK && (index > 0 || board.may_start_bans(*edge));
        for edge in stage.table.edges(board.rules).filter(is_followed) {
            let clock = if edge.resets_clock() { 0 } else { stage.clock + 1 };
            let next = edge.leads_to.map(|table| Stage { table, clock }).map(|stage| {
                stations.iter().position(|station| station.stage == stage).unwrap_or_else(|| {
                    stations.push(Station { stage, plies_away: plies_away + 1, edges: Vec::new() });
                    stations.len() - 1
                })
            });
            stations[index].edges.insert(0, (edge, next));
        }
        index += 1;
    }
    stations
}

impl Prover<'_> {
    /// Raises the best moves of a table by its steps that start a ban.
    pub(super) fn add_steps_that_ban<const N: usize>(
        &mut self,
        table: Table,
        best: &mut Scores<N>,
    ) -> Result<(), Halt> {
        let rules = self.board.rules;
        let stations = stations_from(&self.board, table);
        if stations[0].edges.is_empty() || table.mover < rules.fewest_for_ban() {
            return Ok(());
        }
        let mut held = Vec::new();
        for station in &stations {
            let is_near = (1..=PLIES_IN_MEMORY).contains(&station.plies_away);
            held.push(if is_near { self.scores_at::<N>(station.stage)? } else { None });
        }
        let search = Search {
            board: &self.board,
            stations,
            held: held.iter().map(|scores| scores.as_ref().map(Scores::reader)).collect(),
            tablebase: Tablebase::open(self.store.root(), rules)?,
            failure: Mutex::new(None),
        };
        best.update(&self.runner, |swapped, best, _: &mut ()| {
            let node = Node { station: 0, tile: swapped.swapped(), own_ban: None, other_ban: None };
            search.best_move(&node, Steps::Banning, EVERY_LANE, best, None)
        })?;
        search
            .failure
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .map_or(Ok(()), |error| Err(error.into()))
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
            Some(plies @ 4..)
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

#[derive(Clone, Copy)]
struct Node {
    station: usize,
    tile: Tile,
    /// The step that the mover may not take back, and the opponent's.
    own_ban: Option<Step>,
    other_ban: Option<Step>,
}

#[derive(Clone, Copy, PartialEq)]
enum Steps {
    Plain,
    Banning,
}

struct Search<'a, const N: usize> {
    board: &'a Board,
    stations: Vec<Station>,
    /// By station.
    held: Vec<Option<Reader<'a, N>>>,
    tablebase: Tablebase,
    /// An error of the tablebase, which voids the search.
    failure: Mutex<Option<Error>>,
}

impl<const N: usize> Search<'_, N> {
    /// A node's score in these lanes.
    fn score(&self, node: &Node, lanes: Lanes) -> Score<N> {
        let Stage { table, clock } = self.stations[node.station].stage;
        let end = || End::of(self.board, table);
        if clock > 0 && table.limit(self.board.rules).is_some_and(|limit| clock >= limit) {
            return end().or_else(node.tile, Score::of(Value::Draw, 0));
        }
        if node.other_ban.is_some() {
            return end().or_else(node.tile, self.by_all_moves(node, lanes, None));
        }
        let unbanned = self.look_up(node, lanes);
        match lanes & self.banned(node) {
            0 => unbanned,
            banned => unbanned.with(self.by_all_moves(node, banned, Some(unbanned)), banned),
        }
    }

    /// The steps that start a ban cost the most, and are seldom needed after the others.
    fn by_all_moves(&self, node: &Node, lanes: Lanes, at_most: Option<Score<N>>) -> Score<N> {
        let best = self.best_move(node, Steps::Plain, lanes, Score::NO_MOVE, at_most);
        self.best_move(node, Steps::Banning, lanes, best, at_most).a_ply_earlier()
    }

    /// Raises `best` by some of the steps, until the mover gets what it can get `at_most`.
    fn best_move(
        &self,
        node: &Node,
        steps: Steps,
        lanes: Lanes,
        mut best: Score<N>,
        at_most: Option<Score<N>>,
    ) -> Score<N> {
        let (board, tile) = (self.board, node.tile);
        let open = |best: Score<N>| {
            lanes & at_most.map_or(best.may_rise(), |most| most.differs_from(best.a_ply_earlier()))
        };
        if open(best) == 0 {
            return best;
        }
        let pieces =
            if steps == Steps::Banning { board.pieces_in_mills(tile.mover, open(best)) } else { tile.mover };
        for &(edge, next) in &self.stations[node.station].edges {
            if steps == Steps::Banning && !board.may_start_bans(edge) {
                continue;
            }
            for step in board.steps_from(pieces, tile, edge.step) {
                // Most steps fail this quick test.
                let closes = || board.in_mills(tile.after(step).opponent, step.to, 1);
                if step.lanes & open(best) == 0 || edge.removes() && step.lanes & open(best) & closes() == 0 {
                    continue;
                }
                let taking = board.taking(tile, step, edge, INNER);
                let of_its_kind =
                    if steps == Steps::Banning { taking.bans(tile) } else { !taking.bans(tile) };
                let mut lanes = open(best) & taking.lanes(tile) & of_its_kind;
                if node.own_ban.is_some_and(|ban| (ban.to, ban.from) == (step.from, step.to)) {
                    lanes &= !self.banned(node);
                }
                if lanes == 0 {
                    continue;
                }
                best = match next {
                    None => best.raised(Score::of(Value::Loss, 0), lanes),
                    Some(station) => {
                        let other_ban = (steps == Steps::Banning).then_some(step);
                        let next =
                            Node { station, tile: tile.after(step), own_ban: node.other_ban, other_ban };
                        self.best_removals(&next, edge.removals, lanes, best)
                    }
                };
                if open(best) == 0 {
                    return best;
                }
            }
        }
        best
    }

    /// Raises `best` by each way of making the removals that are owed.
    fn best_removals(&self, next: &Node, owed: u8, mut lanes: Lanes, mut best: Score<N>) -> Score<N> {
        if owed > 0 {
            for (piece, removable) in self.board.removable(next.tile.mover) {
                let lanes = lanes & removable & best.may_rise();
                if lanes != 0 {
                    best = self.best_removals(
                        &Node { tile: next.tile.without(piece), ..*next },
                        owed - 1,
                        lanes,
                        best,
                    );
                }
            }
            return best;
        }
        if next.other_ban.is_some() && next.own_ban.is_none() {
            lanes &= self.look_up(next, lanes).exceeds(best);
        }
        if lanes == 0 { best } else { best.raised(self.score(next, lanes), lanes) }
    }

    /// Where the mover could go straight back into a mill, but for its ban.
    fn banned(&self, node: &Node) -> Lanes {
        let Some(Step { from, to, .. }) = node.own_ban else { return 0 };
        let Tile { mover, opponent } = node.tile;
        if mover >> to & 1 == 0 || opponent >> from & 1 == 1 {
            return 0;
        }
        let holds = match self.board.rules.return_ban() {
            Some(ReturnBan::Sanmill) => self.board.in_mills(mover, to, 1),
            _ => EVERY_LANE,
        };
        holds & self.board.in_mills(mover ^ 1 << to | 1 << from, from, 1)
    }

    /// The score of a node's board and clock, with no ban.
    fn look_up(&self, node: &Node, lanes: Lanes) -> Score<N> {
        if let Some(scores) = &self.held[node.station] {
            return scores.read(node.tile);
        }
        bits(lanes).fold(Score::NO_MOVE, |score, lane| match self.ask(node, lane) {
            Ok(answer) => score.with(answer, 1 << lane),
            Err(error) => {
                *self.failure.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
                score
            }
        })
    }

    fn ask(&self, node: &Node, lane: usize) -> Result<Score<N>, Error> {
        let Stage { table, clock } = self.stations[node.station].stage;
        let position = Position::in_table(self.board.rules, table, node.tile.pieces(lane));
        let position = if position.is_cyclic() { position.with_clock(clock)? } else { position };
        let value = self.tablebase.value(&position)?;
        if N != DTM || value == Value::Draw {
            return Ok(Score::of(value, 0));
        }
        let dtm = self.tablebase.distance(&position.without_clock(), value, Stream::Dtm)?;
        Ok(Score::of(value, dtm.ok_or_else(|| self.tablebase.store().missing(table, Stream::Dtm))?))
    }
}
