//! The table graph: where the moves of a table lead, under some rules.
//!
//! A table has an [`Edge`] for each kind of step that its mover may make, with each number
//! of removals. Under the default rules, and then in Lasker Morris:
//!
//! ```text
//! 6v4      --slide-->  4v6            4+5v3+5  --place-->  3+5v5+4
//!          --mill--->  3v6                     --mill--->  2+5v5+4
//!                                              --slide-->  3+5v4+5
//!                                              --mill--->  2+5v4+5
//! ```
//!
//! A placement or a removal can never be undone, and resets the clock. Only a quiet slide or flight
//! can lead back, so every cycle of the graph is one table or a pair. The order of a solve, which
//! tables have DTZ and which can be derived by a search all follow from the edges.

use super::{FEWEST_MEN, Rules, Table};

/// How the mover's piece reaches its point.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StepKind {
    Place,
    Slide,
    Fly,
}

/// The moves of a table that have the same effect on the counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub step: StepKind,
    /// How many pieces it removes.
    pub removals: u8,
    /// Whether no step of its kind removes more, however many mills it closes.
    pub is_fullest: bool,
    /// `None` if the removal leaves two pieces, which ends the game.
    pub leads_to: Option<Table>,
}

impl Edge {
    pub fn removes(self) -> bool {
        self.removals > 0
    }

    pub fn resets_clock(self) -> bool {
        self.removes() || self.step == StepKind::Place
    }
}

impl Table {
    /// The kinds of step that the mover may make: a placement, a move along the board, or both.
    pub fn steps(self, rules: Rules) -> impl Iterator<Item = StepKind> + Clone {
        let place = (self.mover_hand > 0).then_some(StepKind::Place);
        place.into_iter().chain(self.moving_step(rules))
    }

    /// How the mover's pieces move on the board, unless the mover has to place.
    #[inline]
    pub fn moving_step(self, rules: Rules) -> Option<StepKind> {
        let step = if rules.flies(self.mover, self.mover_hand) { StepKind::Fly } else { StepKind::Slide };
        rules.may_move_with(self.mover_hand).then_some(step)
    }

    /// Every edge that leaves this table; of each step, those that remove the most first.
    pub fn edges(self, rules: Rules) -> impl Iterator<Item = Edge> + Clone {
        self.steps(rules).flat_map(move |step| {
            let most = self.most_removals(rules, step);
            (0..=most).rev().map(move |removals| {
                let leads_to = self.after_move(step, removals);
                Edge { step, removals, is_fullest: removals == most, leads_to }
            })
        })
    }

    /// The most pieces that a step removes. A mill against an empty board removes nothing.
    fn most_removals(self, rules: Rules, step: StepKind) -> u8 {
        // Each mill through a point takes two more pieces. A piece that moves leaves one of the lines open.
        let lines = rules.most_lines_through_a_point();
        let mills = match step {
            _ if !rules.multiple_removals() => 1,
            StepKind::Place => (self.mover / 2).clamp(1, lines),
            StepKind::Slide | StepKind::Fly => (self.mover.saturating_sub(1) / 2).clamp(1, lines - 1),
        };
        mills.min(self.opponent).min(self.opponent_men().saturating_sub(FEWEST_MEN - 1))
    }

    /// Where a step leads with so many removals, unless they end the game.
    pub fn after_move(self, step: StepKind, removals: u8) -> Option<Table> {
        let next = Table { mover: self.opponent - removals, ..self.after_step(step) };
        (next.mover_men() >= FEWEST_MEN).then_some(next)
    }

    /// Where a step that removes nothing leads.
    #[inline]
    pub fn after_step(self, step: StepKind) -> Table {
        let placed = u8::from(step == StepKind::Place);
        Table { mover: self.mover + placed, mover_hand: self.mover_hand - placed, ..self }.swapped()
    }

    /// Whether quiet moves lead to the [`swapped`](Self::swapped) table and back, so that positions
    /// can repeat. Exactly these tables have DTZ, and no search of bounded depth can derive them.
    #[inline]
    pub fn is_cyclic(self, rules: Rules) -> bool {
        rules.may_move_with(self.mover_hand) && rules.may_move_with(self.opponent_hand)
    }

    /// This table, and any other that is on a cycle with it. They are solved together.
    pub fn with_its_pair(self, rules: Rules) -> Vec<Table> {
        let has_pair = self.is_cyclic(rules) && self.swapped() != self;
        if has_pair { vec![self, self.swapped()] } else { vec![self] }
    }

    /// The edges that no move leads back from, those that remove first. A table that is not cyclic
    /// has no others.
    pub fn exits(self, rules: Rules) -> impl Iterator<Item = Edge> {
        let is_exit = move |edge: &Edge| edge.resets_clock() || !self.is_cyclic(rules);
        let exits = self.edges(rules).filter(is_exit);
        exits.clone().filter(|edge| edge.removes()).chain(exits.filter(|edge| !edge.removes()))
    }

    /// The tables that must be solved before this one.
    pub fn inputs(self, rules: Rules) -> impl Iterator<Item = Table> {
        self.exits(rules).filter_map(|edge| edge.leads_to)
    }

    /// Whether some moves of an edge leave their side with a ban, and so lead to positions of no table.
    pub fn starts_ban(self, rules: Rules, edge: Edge) -> bool {
        let goes_on_after_mill = edge.removes() && edge.leads_to.is_some();
        let can_shuttle = edge.step != StepKind::Place && self.mover >= rules.fewest_for_ban();
        rules.return_ban().is_some() && goes_on_after_mill && can_shuttle
    }

    /// The plies until play reaches a cyclic table. Every edge of any other table brings that a ply nearer.
    pub fn plies_until_cyclic(self, rules: Rules) -> u8 {
        if self.is_cyclic(rules) {
            0
        } else if self.mover_hand > self.opponent_hand {
            2 * self.mover_hand - 1
        } else {
            2 * self.opponent_hand
        }
    }

    /// The move limit in force, which is the same for all positions of a table.
    #[inline]
    pub fn limit(self, rules: Rules) -> Option<u16> {
        rules.endgame_limit().filter(|_| self.fewest_men() <= FEWEST_MEN).or(rules.limit())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Position;

    fn some_rules() -> Vec<Rules> {
        let at_odds = |rules: Rules, men| rules.with_option("men", men).unwrap();
        vec![
            Rules::TRILHA,
            Rules::TWELVE,
            Rules::LASKER,
            Rules::LASKER.with_option("multiple-removals", "true").unwrap(),
            Rules::TWELVE.with_option("multiple-removals", "true").unwrap(),
            at_odds(Rules::TRILHA, "9,6"),
            at_odds(Rules::TRILHA, "3,7"),
            at_odds(Rules::LASKER, "4,6"),
        ]
    }

    #[test]
    fn games_have_the_published_numbers_of_tables() {
        let count = |rules| Table::all(rules).len();
        assert_eq!([count(Rules::TRILHA), count(Rules::TWELVE), count(Rules::LASKER)], [546, 1315, 3600]);
        let arrangements: u64 = Table::all(Rules::LASKER).iter().map(|table| table.arrangements()).sum();
        assert_eq!(arrangements, 2_134_635_517_524);
    }

    #[test]
    fn every_move_follows_an_edge_to_a_table_of_the_game() {
        let mut random = fastrand::Rng::with_seed(1);
        for rules in some_rules() {
            for table in Table::all(rules) {
                let position = Position::random(rules, table, &mut random);
                for played in position.moves() {
                    let next = position.play_unchecked(played);
                    let leads_to = next.table().check(rules).ok();
                    let is_its_edge = |edge: Edge| {
                        edge.leads_to == leads_to
                            && edge.removals == played.removal_count()
                            && edge.resets_clock() == (next.clock() == 0)
                    };
                    assert!(table.edges(rules).any(is_its_edge), "{played} in {position:?}");
                    assert_eq!(next.with_rules(rules).ok(), Some(next));
                }
            }
        }
    }

    #[test]
    fn each_edge_of_a_table_without_cycles_brings_the_cycles_one_ply_nearer() {
        for rules in some_rules() {
            for table in Table::all(rules).into_iter().filter(|table| !table.is_cyclic(rules)) {
                for input in table.inputs(rules) {
                    assert_eq!(input.plies_until_cyclic(rules) + 1, table.plies_until_cyclic(rules));
                }
            }
        }
    }
}
