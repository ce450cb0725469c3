//! An alpha-beta search of the positions behind a table's bans, a tile at a time.

use super::super::reader::Turning;
use super::super::score::Score;
use super::super::tile::{EVERY_LANE, INNER, Lanes, Tile};
use super::bounder::Bounder;
use super::bounds::{Bounds, Candidate, Weighing};
use super::memo::Memo;
use super::node::{Ban, Node};
use crate::game::{Edge, Value};
use crate::tiles::Rings;

pub struct BanSearch<'a, const N: usize> {
    bounder: &'a Bounder<'a, N>,
    memo: Memo<N>,
}

impl<'a, const N: usize> BanSearch<'a, N> {
    pub fn new(bounder: &'a Bounder<'a, N>) -> BanSearch<'a, N> {
        BanSearch { bounder, memo: Memo::for_table(bounder.stations[0].stage.table) }
    }

    /// The `best` moves of a tile of the first station, raised by the steps that start a ban.
    pub fn raised(&self, tile: Tile, best: Score<N>) -> Score<N> {
        let node = Node { station: 0, tile, own_ban: None, other_ban: None };
        let bounds = Bounds { at_worst: best.a_ply_earlier(), ..Bounds::widest() };
        best.raised(self.weigh_moves(&node, EVERY_LANE, bounds).best, EVERY_LANE)
    }

    /// The score of a node in some lanes, which is exact strictly between the bounds. At `at_worst` it
    /// means that or worse, and at `at_best` or beyond, that or better.
    fn score(&self, node: &Node, lanes: Lanes, mut bounds: Bounds<N>) -> Score<N> {
        if node.other_ban.is_none() {
            return self.weigh_moves(node, lanes, bounds).bounds.at_worst;
        }
        // Many paths meet in the position after a removal, each with its rings turned another way.
        let turning = Turning::of(Rings::get(), node.tile);
        let mut lanes = [lanes];
        for words in [&mut lanes[..], &mut bounds.at_best.0, &mut bounds.at_worst.0] {
            turning.to_stored(words);
        }
        let mut score = self.score_with_memo(node.turned(&turning), lanes[0], bounds);
        turning.back(&mut score.0);
        score
    }

    fn score_with_memo(&self, node: Node, lanes: Lanes, bounds: Bounds<N>) -> Score<N> {
        let entry = self.memo.entry(node);
        let known = entry.recall();
        let bounds = bounds.within(known);
        let open = lanes & bounds.open();
        if open == 0 {
            return bounds.at_worst;
        }
        let found = self.weigh_moves(&node, open, bounds).bounds.at_worst;
        // Where no move reached the search's `at_best`, all were tried, so the mover gets no more than `found`.
        let at_best = known.at_best.with(found, open & found.exceeds(bounds.at_best));
        // Where a move beat its `at_worst`, the mover gets no less.
        let at_worst = known.at_worst.with(found, open & bounds.at_worst.exceeds(found));
        entry.keep(Bounds { at_best, at_worst });
        found
    }

    /// Weighs all moves by their bounds first, which settles most nodes.
    fn weigh_moves(&self, node: &Node, lanes: Lanes, bounds: Bounds<N>) -> Weighing<N> {
        let station = self.bounder.station(node);
        // If the opponent has no ban, the moves that remove nothing give just the floor, which is in the bounds.
        let is_in_floor = |edge: Edge| !edge.removes() && station.floor.is_some() && node.other_ban.is_none();
        let mut weighing = Weighing::new(lanes, bounds);
        for &(edge, next) in &station.edges {
            if weighing.open != 0 && !is_in_floor(edge) {
                self.weigh_edge(node, edge, next, &mut weighing);
            }
        }
        if !weighing.doubtful.is_empty() {
            self.search_doubtful(&mut weighing);
        }
        weighing
    }

    fn weigh_edge(&self, node: &Node, edge: Edge, next: Option<usize>, weighing: &mut Weighing<N>) {
        let (board, tile) = (self.bounder.board, node.tile);
        // The other steps of the first station are in its best moves already.
        let only_banning = node.station == 0;
        let pieces = if only_banning { board.pieces_in_mills(tile.mover, weighing.open) } else { tile.mover };
        for step in board.steps_from(pieces, tile, edge.step) {
            let mut lanes = weighing.open & step.lanes;
            // Most steps fail this quick test.
            let closes = || board.in_mills(tile.after(step).opponent, step.to, 1);
            if lanes == 0 || edge.removes() && lanes & closes() == 0 {
                continue;
            }
            let taking = board.taking(tile, step, edge, INNER);
            lanes &= taking.lanes(tile);
            if node.own_ban.is_some_and(|ban| ban.is_on(step)) {
                lanes &= !node.banned(board);
            }
            let Some(station) = next.map(|station| station as u16) else {
                weighing.raise(Score::of(Value::Loss, 0), lanes);
                continue;
            };
            let plain = Node { station, tile: tile.after(step), own_ban: node.other_ban, other_ban: None };
            let banning = Node { other_ban: Some(Ban::on_undoing(step)), ..plain };
            let bans = taking.bans(tile);
            if !only_banning {
                self.weigh_removals(&plain, edge.removals, lanes & !bans, weighing);
            }
            self.weigh_removals(&banning, edge.removals, lanes & bans, weighing);
            if weighing.open == 0 {
                return;
            }
        }
    }

    /// Weighs each way of making the removals that are owed.
    fn weigh_removals(&self, next: &Node, owed: u8, lanes: Lanes, weighing: &mut Weighing<N>) {
        let lanes = lanes & weighing.open;
        if lanes == 0 {
            return;
        }
        if owed == 0 {
            return self.weigh(next, lanes, weighing);
        }
        for (piece, removable) in self.bounder.board.removable(next.tile.mover) {
            let next = Node { tile: next.tile.without(piece), ..*next };
            self.weigh_removals(&next, owed - 1, lanes & removable, weighing);
        }
    }

    fn weigh(&self, next: &Node, lanes: Lanes, weighing: &mut Weighing<N>) {
        let Some(mut candidate) = self.bounder.bounds(next, lanes, |score| weighing.gains(score)) else {
            return;
        };
        weighing.raise(candidate.bounds.at_best, candidate.lanes);
        candidate.lanes &= weighing.gains(candidate.bounds.at_worst);
        if candidate.lanes != 0 {
            weighing.doubtful.push(candidate);
        }
    }

    /// The moves go in the order that the tables would give them with no ban, which is mostly right.
    fn search_doubtful(&self, weighing: &mut Weighing<N>) {
        let mut by_guess = Vec::new();
        for doubtful in std::mem::take(&mut weighing.doubtful) {
            let lanes = doubtful.lanes & weighing.gains(doubtful.bounds.at_worst);
            if lanes == 0 {
                continue;
            }
            let guess =
                doubtful.guess.unwrap_or_else(|| self.bounder.without_bans(&doubtful.next, lanes).values());
            for (rank, of_rank) in [guess.lost(), guess.drawn(), guess.won()].into_iter().enumerate() {
                if lanes & of_rank != 0 {
                    by_guess.push((rank, Candidate { lanes: lanes & of_rank, ..doubtful }));
                }
            }
        }
        // Of equals, those that start a ban cost the most.
        by_guess.sort_by_key(|(rank, doubtful)| (*rank, doubtful.next.other_ban.is_some()));
        for (_, Candidate { next, lanes, bounds, .. }) in by_guess {
            let lanes = lanes & weighing.gains(bounds.at_worst);
            if lanes != 0 {
                let bounds = bounds.within(weighing.bounds.after_a_move());
                weighing.raise(self.score(&next, lanes, bounds), lanes);
            }
        }
    }
}
