//! The board's lines and symmetries, on sets of points held as 24-bit masks.
//!
//! Bit `8 * ring + k` is point `k` of the outer (0), middle (1) or inner (2) ring, counted
//! clockwise from the top middle, so that corners are odd:
//!
//! ```text
//!  7-----------0-----------1
//!  |  15-------8-------9   |
//!  |   |  23--16--17   |   |
//!  6--14--22      18--10---2
//!  |   |  21--20--19   |   |
//!  |  13------12------11   |
//!  5-----------4-----------3
//! ```

/// Every point.
pub const ALL: u32 = 0xff_ffff;

/// Copies a pattern of one ring to all three.
const EACH_RING: u32 = 0x01_0101;

const MIDPOINTS: u8 = 0x55;

/// For the lines of one ring alone.
pub const NO_SPOKES: u8 = 0;

/// The square's eight, each with and without exchanging the outer and inner rings.
pub const SYMMETRIES: usize = 16;

/// The points of a ring at which a spoke joins it to the next.
pub const fn spokes(diagonals: bool) -> u8 {
    if diagonals { 0xff } else { MIDPOINTS }
}

/// Moves every point one step clockwise along its ring.
#[inline(always)]
pub const fn clockwise(points: u32) -> u32 {
    (points << 1) & 0xfe_fefe | (points >> 7) & EACH_RING
}

/// Moves every point one step anticlockwise along its ring.
#[inline(always)]
pub const fn anticlockwise(points: u32) -> u32 {
    (points >> 1) & 0x7f_7f7f | (points & EACH_RING) << 7
}

/// The points one slide away from any of `points`.
#[inline(always)]
pub const fn neighbours(points: u32, spokes: u8) -> u32 {
    let on_spokes = points & (spokes as u32 * EACH_RING);
    clockwise(points) | anticlockwise(points) | (on_spokes << 8 | on_spokes >> 8) & ALL
}

/// The two ends of each line: 24 along the rings, then 16 places where a spoke may be.
pub const LINES: [u32; 64] = {
    let mut lines = [0; 64];
    let mut point = 0;
    while point < 24 {
        lines[point] = 1 << point | clockwise(1 << point);
        lines[24 + point] = 0x101 << point;
        point += 1;
    }
    lines
};

/// The [`LINES`] along which one of `pieces` can slide to one of the `empty` points.
#[inline(always)]
pub fn open_lines(pieces: u32, empty: u32, spokes: u8) -> u64 {
    let along_rings = pieces & anticlockwise(empty) | empty & anticlockwise(pieces);
    let along_spokes = (pieces & empty >> 8 | empty & pieces >> 8) & (u32::from(spokes) * 0x101);
    u64::from(along_rings) | u64::from(along_spokes) << 24
}

/// Those of one side's pieces that stand in a mill.
#[inline(always)]
pub const fn in_mills(pieces: u32, spokes: u8) -> u32 {
    let centres = pieces & clockwise(pieces) & anticlockwise(pieces) & (MIDPOINTS as u32 * EACH_RING);
    let full_spokes = pieces & pieces >> 8 & pieces >> 16 & spokes as u32;
    centres | clockwise(centres) | anticlockwise(centres) | (full_spokes * EACH_RING)
}

/// The points that are in a line with two of one side's pieces. Some may be taken, also by those.
#[inline(always)]
pub const fn completing(pieces: u32, spokes: u8) -> u32 {
    let midpoints = MIDPOINTS as u32 * EACH_RING;
    let between_two = clockwise(pieces) & anticlockwise(pieces) & midpoints;
    let after_two = clockwise(pieces & clockwise(pieces) & midpoints);
    let before_two = anticlockwise(pieces & anticlockwise(pieces) & midpoints);
    let [outer, middle, inner, _] = pieces.to_le_bytes();
    let spokes_with_two = (outer & middle | outer & inner | middle & inner) & spokes;
    between_two | after_two | before_two | (spokes_with_two as u32 * EACH_RING)
}

/// Those of one side's pieces that stand in no mill.
#[inline(always)]
pub const fn loose(pieces: u32, spokes: u8) -> u32 {
    pieces & !in_mills(pieces, spokes)
}

/// The number of a side's mills through one `point`: up to two along its ring, and one along a spoke.
#[inline]
pub fn mills_through(point: u32, pieces: u32, spokes: u8) -> u8 {
    let centres = pieces & clockwise(pieces) & anticlockwise(pieces) & (MIDPOINTS as u32 * EACH_RING);
    let along_ring = centres & (point | clockwise(point) | anticlockwise(point));
    let full_spokes = pieces & pieces >> 8 & pieces >> 16 & u32::from(spokes);
    along_ring.count_ones() as u8 + u8::from((full_spokes * EACH_RING) & point != 0)
}

/// Where an orientation, one of the square's eight symmetries, takes point `k` of a ring: 4 to 7
/// first reflect left for right, and all then rotate clockwise by `orientation % 4` right angles.
pub const fn orient_point(orientation: usize, k: usize) -> usize {
    let reflected = if orientation >= 4 { 8 - k } else { k };
    (reflected + 2 * (orientation % 4)) % 8
}

/// The image of a ring's points under an orientation.
pub const fn orient_ring(orientation: usize, ring: u8) -> u8 {
    let reflected = if orientation >= 4 { ring.reverse_bits().rotate_left(1) } else { ring };
    reflected.rotate_left(2 * (orientation as u32 % 4))
}

/// The image of `points` under one of the board's 16 symmetries: the square's eight, and from 8
/// on the same with the outer and inner rings exchanged.
pub fn transform(symmetry: usize, points: u32) -> u32 {
    let [outer, middle, inner, _] = points.to_le_bytes().map(|ring| orient_ring(symmetry % 8, ring));
    u32::from_le_bytes(if symmetry < 8 { [outer, middle, inner, 0] } else { [inner, middle, outer, 0] })
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub fn bits(mask: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut rest = mask.into();
    std::iter::from_fn(move || {
        let lowest = rest.trailing_zeros() as usize;
        rest &= rest.wrapping_sub(1);
        (lowest < 64).then_some(lowest)
    })
}

/// The sets of `count` points among `allowed`, in ascending order.
pub fn subsets(allowed: u32, count: u8) -> impl Iterator<Item = u32> {
    let points: Vec<usize> = bits(allowed).collect();
    // The next number with as many bits set: carry out of the lowest run, and move the rest down.
    let next = |&chosen: &u32| {
        let carried = chosen + (chosen & chosen.wrapping_neg());
        (chosen != 0).then(|| carried | (chosen ^ carried) >> (2 + chosen.trailing_zeros()))
    };
    std::iter::successors(Some((1 << count) - 1), next)
        .take_while(move |chosen| chosen >> allowed.count_ones() == 0)
        .map(move |chosen| bits(chosen).map(|index| 1 << points[index]).sum())
}

/// The sets of `count` points that are the least of their images, in ascending order.
pub fn least_subsets(count: u8) -> Vec<u32> {
    let is_least = |&points: &u32| (1..SYMMETRIES).all(|symmetry| transform(symmetry, points) >= points);
    subsets(ALL, count).filter(is_least).collect()
}

/// Draws `count` different points from `allowed`, uniformly.
pub fn random_points(random: &mut fastrand::Rng, allowed: u32, count: u8) -> u32 {
    assert!(u32::from(count) <= (allowed & ALL).count_ones());
    let mut chosen = 0u32;
    while chosen.count_ones() < u32::from(count) {
        chosen |= 1 << random.u32(..24) & allowed;
    }
    chosen
}
