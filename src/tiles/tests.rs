//! The layout against the board's own symmetries.

use super::{Layout, Place, Sides, Spot};
use crate::game::board::{bits, transform};
use crate::game::{Position, Rules, Table};

impl Layout {
    /// The place of every first copy, in order.
    pub fn first_places(&self) -> impl Iterator<Item = Place<'_>> {
        self.blocks.iter().flat_map(move |block| {
            let (rows, columns) = (usize::from(block.shape.rows), usize::from(block.shape.columns));
            (0..rows * columns).map(move |tile| (tile / columns, tile % columns)).flat_map(
                move |(row, column)| {
                    let first = bits(block.first_copies(self.rings, row, column));
                    first.map(move |bit| Place { block, spot: Spot::new(row, column, bit) })
                },
            )
        })
    }
}

impl Place<'_> {
    fn in_plane(self) -> usize {
        (self.block.start as usize * 8 + self.tile()) * 64 + self.spot.bit()
    }
}

fn images(pieces: [u32; 2]) -> [[u32; 2]; 16] {
    std::array::from_fn(|symmetry| pieces.map(|points| transform(symmetry, points)))
}

#[test]
fn first_copies_cover_each_class_once() {
    for counts @ [mover, opponent] in [[0, 0], [1, 0], [0, 2], [2, 2], [3, 3], [1, 4], [7, 0], [0, 12]] {
        let (layout, mut arrangements) = (Layout::get(Sides { mover, opponent }), 0);
        for place in layout.first_places() {
            let pieces = place.block.pieces(layout.rings, place.spot);
            assert_eq!((pieces.map(u32::count_ones), pieces[0] & pieces[1]), (counts.map(u32::from), 0));
            // No two places share a class, as every image leads back to this one.
            for image in images(pieces) {
                assert_eq!(layout.locate(image).first_copy(layout.rings).in_plane(), place.in_plane());
            }
            arrangements += 16 / images(pieces).iter().filter(|&&image| image == pieces).count() as u64;
        }
        assert_eq!(arrangements, Table::sliding(mover, opponent).arrangements());
    }
}

#[test]
fn locate_inverts_pieces_in_every_layout() {
    let mut random = fastrand::Rng::with_seed(1);
    for table in (0..13 * 13).map(|counts| Table::sliding(counts / 13, counts % 13)) {
        let layout = Layout::of(table);
        for _ in 0..200 {
            let pieces = Position::random(Rules::TWELVE, table, &mut random).pieces();
            let (place, first) = (layout.locate(pieces), layout.locate(pieces).first_copy(layout.rings));
            for Place { block, spot } in [place, first] {
                assert!(images(pieces).contains(&block.pieces(layout.rings, spot)), "{table} {pieces:?}");
            }
            let Place { block, spot } = first;
            assert!(block.first_copies(layout.rings, spot.row(), spot.column()) >> spot.bit() & 1 == 1);
            assert_eq!(layout.bit_finder().bit(pieces) as usize, place.in_plane());
            let mut in_a_batch = [0; 16];
            layout.bit_finder().bits(&[pieces[0]; 16], &[pieces[1]; 16], 3, &mut in_a_batch);
            assert_eq!(in_a_batch[2] as usize, place.in_plane());
            assert!(place.in_plane() < 512 * layout.strips());
            for image in images(pieces) {
                assert_eq!(layout.locate(image).first_copy(layout.rings).in_plane(), first.in_plane());
            }
        }
    }
}

#[test]
fn the_manuals_position_is_where_the_manual_says() {
    let whereabouts = |pieces @ [mover, opponent]: [u32; 2]| {
        let layout = Layout::get(Sides { mover, opponent }.map(|points| points.count_ones() as u8));
        let Place { block, spot } = layout.locate(pieces);
        (block.middle, [block.shape.rows, block.shape.columns], [spot.row(), spot.column(), spot.bit()])
    };
    let position = Position::parse(".W.WW.BW..B.BW.....B..W. w 0 0", Rules::TRILHA).unwrap();
    let [white, black] = position.pieces();
    assert_eq!(whereabouts([white, black]), (822, [6, 24], [4, 11, 40]));
    assert_eq!(whereabouts([black, white]), (746, [6, 24], [4, 11, 40]));
    let after = position.play("d7-a7".parse().unwrap()).unwrap();
    assert_eq!(whereabouts(after.pieces()), (746, [6, 24], [2, 11, 56]));
}
