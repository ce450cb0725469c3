//! The rules on tiles, and the reading of tiles, against their plain forms.

use std::collections::BTreeSet;

use super::Prover;
use super::moves::End;
use super::score::DTM;
use super::tile::{Board, INNER, Tile};
use crate::game::board::{ALL, bits, completing, random_points};
use crate::game::{Depth, Position, Table};
use crate::probe::Tablebase;
use crate::solve::Solver;
use crate::stop::Stop;
use crate::storage::tests::rules_with;

/// Mills are far more common here than on a random board.
fn tile_with_mills(table: Table, spokes: u8, random: &mut fastrand::Rng) -> Tile {
    let mut draw = |free: u32, count: u8| {
        (0..count).fold(0, |pieces, _| {
            let closing = completing(pieces, spokes) & free & !pieces;
            let allowed = if closing != 0 && random.bool() { closing } else { free & !pieces };
            pieces | random_points(random, allowed, 1)
        })
    };
    let opponent = draw(ALL, table.opponent);
    Tile { mover: draw(ALL & !opponent, table.mover), opponent }
}

/// The boards that the moves of one lane lead to, and whether each starts a ban.
fn successors(board: &Board, table: Table, tile: Tile, lane: usize) -> BTreeSet<([u32; 2], bool)> {
    let mut successors = BTreeSet::new();
    let has_lane = |lanes: u64| lanes >> lane & 1 == 1;
    for edge in table.edges(board.rules) {
        for step in board
            .steps(tile, edge.step)
            .filter(|&step| has_lane(board.taking(tile, step, edge, INNER).lanes(tile)))
        {
            let mut tiles = vec![tile.after(step)];
            for _ in 0..edge.removals {
                let remove = |tile: Tile| {
                    let removable = board.removable(tile.mover).filter(|&(_, lanes)| has_lane(lanes));
                    removable.map(move |(piece, _)| tile.without(piece))
                };
                tiles = tiles.into_iter().flat_map(remove).collect();
            }
            let bans = has_lane(board.taking(tile, step, edge, INNER).bans(tile)) && edge.leads_to.is_some();
            successors.extend(tiles.into_iter().map(|tile| (tile.pieces(lane), bans)));
        }
    }
    successors
}

#[test]
fn every_lane_has_the_moves_of_the_plain_generator() {
    let mut random = fastrand::Rng::with_seed(1);
    for options in [
        "men=12",
        "men=12 diagonals=true multiple-removals=true return-ban=federation",
        "men=12 diagonals=true multiple-removals=true safe-mills=true",
        "men=7 safe-mills=true place-or-move=true",
        "men=9,6 unprotected-mills=true fly-at=4 return-ban=federation",
    ] {
        let rules = rules_with(options);
        let board = Board::new(rules);
        let tables = Table::all(rules);
        let sliding = tables.iter().filter(|table| table.is_sliding());
        for &table in tables.iter().chain(sliding.cycle().take(1000)) {
            let tile = tile_with_mills(table, rules.spokes(), &mut random);
            for lane in bits(1 | random.u64(..) & random.u64(..) & random.u64(..)) {
                let position = Position::in_table(rules, table, tile.pieces(lane));
                let plain = position.legal_moves_iter().map(|played| position.successor(played));
                let plain = plain.map(|next| (next.pieces(), next.has_ban() && next.table().mover_men() > 2));
                assert_eq!(successors(&board, table, tile, lane), plain.collect(), "{position:?}");
                let end = End::of(&board, table);
                let ending = (end.lanes(tile) >> lane & 1 == 1).then_some(end.value);
                assert_eq!(ending, position.ending().map(|ending| ending.value()), "{position:?}");
            }
        }
    }
}

#[test]
fn every_lane_is_read_as_a_query_answers_it() {
    let rules = rules_with("limit=none");
    let directory = tempfile::tempdir().unwrap();
    Solver::new(&directory, rules).pieces(6).depth(Depth::Dtm).run().unwrap();
    let tablebase = Tablebase::open(&directory, rules).unwrap();
    let table = Table::sliding(3, 3);
    let mut prover = Prover::new(tablebase.store(), &Stop::default()).unwrap();
    let Ok(scores) = prover.load::<DTM>(table) else { panic!("the table loads") };
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..200 {
        let [mover, opponent] = Position::random(rules, table, &mut random).pieces();
        let tile = Tile { mover, opponent };
        for lane in 0..64 {
            let read = scores.reader().read(tile).verdict(lane);
            let plain = tablebase.probe(&Position::in_table(rules, table, tile.pieces(lane))).unwrap();
            assert_eq!((read.value, read.dtm), (plain.value, plain.dtm));
        }
    }
}
