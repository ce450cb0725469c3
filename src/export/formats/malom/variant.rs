//! The three games that Malom's files can hold, and the names of those files.

use std::collections::HashSet;

use super::slot::{Keys, WIN};
use crate::error::ExportProblem;
use crate::game::{RuleOption, Rules, StepKind, Table};

#[derive(Clone, Copy, Debug)]
pub struct MalomVariant {
    rules: Rules,
    prefix: &'static str,
    keys: Keys,
}

const STANDARD: MalomVariant =
    MalomVariant { rules: Rules::CLASSIC, prefix: "std", keys: Keys { first_bits: 12 } };
const MORABARABA: MalomVariant =
    MalomVariant { rules: Rules::TWELVE_UNLIMITED, prefix: "mora", keys: Keys { first_bits: 14 } };
const LASKER: MalomVariant =
    MalomVariant { rules: Rules::LASKER, prefix: "lask", keys: Keys { first_bits: 14 } };

impl MalomVariant {
    /// The variant whose values these rules have, or the first option that stands in the way.
    pub fn of(rules: Rules) -> Result<MalomVariant, ExportProblem> {
        let nearest = match (rules.place_or_move(), rules.diagonals()) {
            (true, _) => LASKER,
            (false, true) => MORABARABA,
            (false, false) => STANDARD,
        };
        match RuleOption::ALL.into_iter().find(|&option| nearest.differs_in(option, rules)) {
            Some(option) => {
                Err(ExportProblem::NotMalomRules { rules: rules.to_string(), option: option.name() })
            }
            None => Ok(nearest),
        }
    }

    fn differs_in(self, option: RuleOption, rules: Rules) -> bool {
        // The files do not record the full-board rule: Malom builds them for either.
        if option == RuleOption::FullBoard || option.value(rules) == option.value(self.rules) {
            return false;
        }
        option == RuleOption::Men || option.affects(rules, Table::start(rules))
    }

    pub fn keys(self) -> Keys {
        self.keys
    }

    /// The tables that the format has: those that the piece counts can reach from the start.
    pub fn sectors(self) -> Vec<Table> {
        let mut reached = HashSet::new();
        let mut waiting = vec![Table::start(self.rules)];
        while let Some(table) = waiting.pop() {
            if reached.insert(table) {
                let has_a_piece_for = |step| step == StepKind::Place || table.mover > 0;
                let edges = table.edges(self.rules).filter(|edge| has_a_piece_for(edge.step));
                waiting.extend(edges.filter_map(|edge| edge.leads_to));
            }
        }
        Table::all(self.rules).into_iter().filter(|table| reached.contains(table)).collect()
    }

    /// The name of the file that lists the sectors, without which no reader opens the others.
    pub fn list_name(self) -> String {
        format!("{}.secval", self.prefix)
    }

    /// That file's text. It lists every sector, whichever are written, and gives each the value 0.
    pub fn list(self) -> String {
        let sectors = self.sectors();
        let lines: String = sectors.iter().map(|&table| counts(table, " ") + "  0\n").collect();
        format!("virt_loss_val: {}\nvirt_win_val: {WIN}\n{}\n{lines}", -WIN, sectors.len())
    }

    pub fn sector_name(self, table: Table) -> String {
        format!("{}_{}.sec2", self.prefix, counts(table, "_"))
    }
}

fn counts(Table { mover, opponent, mover_hand, opponent_hand }: Table, separator: &str) -> String {
    [mover, opponent, mover_hand, opponent_hand].map(|count| count.to_string()).join(separator)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variants_have_maloms_numbers_of_sectors() {
        let sectors = |rules| MalomVariant::of(rules).unwrap().sectors().len();
        assert_eq!([Rules::CLASSIC, Rules::TWELVE_UNLIMITED, Rules::LASKER].map(sectors), [498, 1216, 3070]);
    }

    #[test]
    fn every_option_that_changes_values_is_refused() {
        let changes = [
            ("men", "10,9"),
            ("diagonals", "true"),
            ("place-or-move", "false"),
            ("flying", "false"),
            ("fly-at", "4"),
            ("empty-hand-flying", "true"),
            ("unprotected-mills", "true"),
            ("blocked", "draw"),
            ("limit", "100"),
            ("endgame-limit", "10"),
        ];
        for (option, value) in changes {
            assert!(MalomVariant::of(Rules::LASKER.with_option(option, value).unwrap()).is_err(), "{option}");
        }
        assert!(MalomVariant::of(Rules::TWELVE_UNLIMITED.with_option("full-board", "loss").unwrap()).is_ok());
        assert!(MalomVariant::of(Rules::CLASSIC.with_option("empty-hand-flying", "true").unwrap()).is_ok());
    }
}
