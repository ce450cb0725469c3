//! What a player can see on the board without tables: mills that are threatened, and men won.

use crate::game::{Colour, Move, Point, Position, board};

/// The part of the game that the player to move is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Phase {
    Placing,
    Sliding,
    Flying,
}

impl Phase {
    pub const ALL: [Phase; 3] = [Phase::Placing, Phase::Sliding, Phase::Flying];

    /// A player with pieces in hand is placing, even where the rules allow a move instead.
    pub fn of(position: Position) -> Phase {
        if position.is_placing() {
            Phase::Placing
        } else if position.flies() {
            Phase::Flying
        } else {
            Phase::Sliding
        }
    }
}

/// The points on which a side could close a mill, if it were that side's turn. A step that is banned is no
/// threat, and neither is a mill against pieces that are all safe.
pub(super) fn threats(position: Position, colour: Colour) -> u32 {
    let rules = position.rules();
    let spokes = rules.spokes();
    let pieces = position.pieces_of(colour);
    let victims = position.pieces_of(!colour);
    if rules.safe_mills() && victims != 0 && rules.removable(victims) == 0 {
        return 0;
    }
    let open = board::completing(pieces, spokes) & position.empty();
    if position.in_hand(colour) > 0 {
        return open;
    }
    let flies = position.side_flies(colour);
    let banned = position.banned_step(colour);
    let closed_by = |piece: Point| {
        let forbidden = banned.filter(|step| step.from() == Some(piece)).map_or(0, |step| step.to().mask());
        let reach = if flies { board::ALL } else { board::neighbours(piece.mask(), spokes) };
        open & reach & !forbidden & board::completing(pieces & !piece.mask(), spokes)
    };
    Point::each_in(pieces).map(closed_by).fold(0, |all, points| all | points)
}

/// Whether the mover faces mills on two points or more, and no move stops them all.
pub(super) fn faces_double_threat(position: Position) -> bool {
    let attacker = !position.turn();
    let parries = |played| threats(position.play_unchecked(played), attacker) == 0;
    threats(position, attacker).count_ones() >= 2 && !position.moves().any(parries)
}

/// Whether a move ends a threat of the opponent's, by filling its point or by a removal.
pub(super) fn stops_a_mill(position: Position, played: Move) -> bool {
    let attacker = !position.turn();
    threats(position, attacker) & !threats(position.play_unchecked(played), attacker) != 0
}

/// A side's pieces, on the board and in hand.
#[inline]
pub(super) fn men(position: Position, colour: Colour) -> i32 {
    let table = position.table();
    i32::from(if colour == position.turn() { table.mover_men() } else { table.opponent_men() })
}

/// How many more men a side has than the other.
#[inline]
pub(super) fn lead_in_men(position: Position, colour: Colour) -> i32 {
    men(position, colour) - men(position, !colour)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

    #[test]
    fn threats_are_where_the_move_generator_closes_mills() {
        let with = |name, value| Rules::TRILHA.with_option(name, value).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        let mut threats_seen = 0;
        let mut bans_seen = 0;
        let options = [with("fly-at", "4"), with("men", "4,7"), with("safe-mills", "true")];
        let presets = [Rules::TWELVE, Rules::LASKER, Rules::MORABARABA];
        for rules in [presets, options].concat().repeat(20) {
            let mut position = Position::start(rules);
            while let Some(played) = random.choice(position.legal_moves()) {
                let mills = position.mill_moves().fold(0, |points, mill| points | mill.to().mask());
                if position.table().opponent > 0 {
                    assert_eq!(threats(position, position.turn()), mills, "{position:?}");
                }
                threats_seen += mills.count_ones();
                bans_seen += u32::from(position.banned_step(position.turn()).is_some());
                position = position.play_unchecked(played);
            }
        }
        assert!(threats_seen > 100 && bans_seen > 0);
    }

    #[test]
    fn two_threats_are_double_only_if_no_move_stops_both() {
        let faces = |text| faces_double_threat(Position::parse(text, Rules::TRILHA).unwrap());
        // White threatens g7 and a1.
        assert!(faces("WW....B..W.......B...... b 6 7"));
        // Black's mill on e5 can take a7, which both threats need.
        assert!(!faces("WW....BB.W.............. b 6 7"));
    }
}
