//! Which tables two sets of rules have in common: those that their differences cannot change.

use std::num::NonZeroU16;

use super::{FEWEST_MEN, RuleOption, Rules};
use crate::game::Table;

impl Rules {
    /// These rules with every option at its default that cannot change the values of `table`. Two
    /// sets of rules share the table exactly when they give the same result here.
    ///
    /// The result is good for naming the table. Its men are the default, so its game may lack it.
    pub(crate) fn as_they_bear_on(self, table: Table) -> Rules {
        // No side regains a piece, so once the endgame's limit holds, it holds in all that follows.
        let limit = table.limit(self).and_then(NonZeroU16::new);
        let irrelevant = RuleOption::ALL.into_iter().filter(|option| !option.affects(self, table));
        irrelevant.fold(Rules { limit, ..self }, |rules, option| option.copied(Rules::default(), rules))
    }

    /// Whether play from a table can lead to a ban, under rules that have one.
    pub(super) fn can_start_ban(self, table: Table) -> bool {
        // The removal must not end the game.
        table.most_men() >= self.fewest_for_ban() && table.fewest_men() > FEWEST_MEN
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::board::{self, bits};

    #[test]
    fn three_pieces_never_block_four() {
        for spokes in [board::spokes(false), board::spokes(true)] {
            for blockers in (0..=board::ALL).filter(|points| points.count_ones() == 3) {
                let region_of = |point: usize| {
                    let grow = |region: u32, _| (region | board::neighbours(region, spokes)) & !blockers;
                    (0..24).fold(1 << point, grow)
                };
                // A blocked side fills whole regions, and no side has more than twelve pieces.
                let can_be_filled = |&point: &usize| region_of(point).count_ones() <= 12;
                assert!(bits(board::ALL & !blockers).filter(can_be_filled).count() < 4);
            }
        }
    }

    #[test]
    fn rules_share_the_tables_that_their_differences_cannot_change() {
        let bearing = |rules: Rules, table: &str| rules.as_they_bear_on(table.parse().unwrap());
        let with = |name, value| Rules::TRILHA.with_option(name, value).unwrap();
        assert_eq!(bearing(Rules::LASKER, "9v9"), Rules::CLASSIC);
        assert_ne!(bearing(Rules::LASKER, "8+1v9+0"), Rules::CLASSIC);
        assert_eq!(bearing(with("blocked", "draw"), "9v3"), Rules::TRILHA);
        assert_eq!(bearing(with("blocked", "draw"), "4v4"), with("blocked", "draw"));
        assert_eq!(bearing(with("endgame-limit", "10"), "3v7"), with("limit", "10"));
        assert_eq!(bearing(with("endgame-limit", "10"), "4v7"), with("endgame-limit", "10"));
        assert_eq!(bearing(with("endgame-limit", "50"), "4v7"), Rules::TRILHA);
        assert_eq!(bearing(with("multiple-removals", "true"), "9v9"), Rules::TRILHA);
        assert_eq!(bearing(with("multiple-removals", "true"), "4+1v4+0"), with("multiple-removals", "true"));
        assert_eq!(bearing(with("return-ban", "sanmill"), "9v3"), Rules::TRILHA);
        assert_eq!(bearing(with("return-ban", "sanmill"), "4v4"), Rules::TRILHA);
        assert_eq!(bearing(with("return-ban", "sanmill"), "4v5"), with("return-ban", "sanmill"));
    }
}
