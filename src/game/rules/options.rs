//! The one list of rule options.
//!
//! Flags, URL parameters, export metadata, folder names, the page's menu and a table's identity all
//! come from this list. `docs/code.md` says how to add to it.

use std::num::NonZeroU16;

use super::option_text::{OptionKind, OptionText};
use super::{FEWEST_MEN, FullBoard, MOST_MEN, ReturnBan, Rules};
use crate::game::{GameProblem, Table};

/// A way in which two sets of rules can differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RuleOption {
    Men,
    Diagonals,
    PlaceOrMove,
    Flying,
    FlyAt,
    EmptyHandFlying,
    ReturnBan,
    MultipleRemovals,
    UnprotectedMills,
    SafeMills,
    Blocked,
    Limit,
    EndgameLimit,
    FullBoard,
}

/// All that there is to say about an option, but for what it does to a move.
struct Definition {
    name: &'static str,
    /// What it means; for a switch, what it means when it differs from the default.
    help: &'static str,
    kind: OptionKind,
    value: fn(Rules) -> String,
    set: fn(&mut Rules, OptionText<'_>) -> Result<(), GameProblem>,
    /// How the rules in words mention it, if at all.
    words: fn(Rules) -> Option<String>,
    /// Whether its value can change any value in a table. Where it cannot, rules share the table.
    affects: fn(Rules, Table) -> bool,
}

impl RuleOption {
    /// In the order in which rules are put in words.
    pub const ALL: [RuleOption; 14] = [
        RuleOption::Men,
        RuleOption::Diagonals,
        RuleOption::PlaceOrMove,
        RuleOption::Flying,
        RuleOption::FlyAt,
        RuleOption::EmptyHandFlying,
        RuleOption::ReturnBan,
        RuleOption::MultipleRemovals,
        RuleOption::UnprotectedMills,
        RuleOption::SafeMills,
        RuleOption::Blocked,
        RuleOption::Limit,
        RuleOption::EndgameLimit,
        RuleOption::FullBoard,
    ];

    fn definition(self) -> Definition {
        match self {
            RuleOption::Men => Definition {
                name: "men",
                help: "Pieces a side, from 3 to 12; or White's and Black's, as in 9,7",
                kind: OptionKind::Men,
                value: |rules| both_sides(rules, |men| men.to_string(), ","),
                set: |rules, text| text.men(*rules).map(|changed| *rules = changed),
                words: |rules| Some(both_sides(rules, |men| format!("{men} men"), " against ")),
                // The men decide which tables a game has, but not what is in them.
                affects: |_, _| false,
            },
            RuleOption::Diagonals => Definition {
                name: "diagonals",
                help: "Add the four diagonals, as paths and as mills",
                kind: OptionKind::Switch,
                value: |rules| rules.diagonals.to_string(),
                set: |rules, text| text.switch().map(|on| rules.diagonals = on),
                words: |rules| phrase_if(rules.diagonals, "diagonals"),
                affects: |_, _| true,
            },
            RuleOption::PlaceOrMove => Definition {
                name: "place-or-move",
                help: "A player with pieces in hand may place or move",
                kind: OptionKind::Switch,
                value: |rules| rules.place_or_move.to_string(),
                set: |rules, text| text.switch().map(|on| rules.place_or_move = on),
                words: |rules| phrase_if(rules.place_or_move, "place or move"),
                affects: |_, table| table.in_hand() > 0,
            },
            RuleOption::Flying => Definition {
                name: "flying",
                help: "A side with three pieces still slides",
                kind: OptionKind::Switch,
                value: |rules| rules.flying.to_string(),
                set: |rules, text| text.switch().map(|on| rules.flying = on),
                words: |rules| match (rules.flying, rules.fly_at) {
                    (false, _) => Some("no flying".to_owned()),
                    (true, fly_at) => phrase_if(fly_at == FEWEST_MEN, "flying"),
                },
                affects: |_, _| true,
            },
            RuleOption::FlyAt => Definition {
                name: "fly-at",
                help: "The number of men at which a side starts to fly",
                kind: OptionKind::Choice(&["3", "4"]),
                value: |rules| rules.fly_at.to_string(),
                set: |rules, text| text.choice(&[3, 4]).map(|men| rules.fly_at = men),
                words: |rules| phrase_if(rules.flying && rules.fly_at == 4, "flying at four"),
                affects: |rules, table| rules.flying && table.most_men() > FEWEST_MEN,
            },
            RuleOption::EmptyHandFlying => Definition {
                name: "empty-hand-flying",
                help: "Where a player may place or move, flying still needs an empty hand",
                kind: OptionKind::Switch,
                value: |rules| rules.empty_hand_flying.to_string(),
                set: |rules, text| text.switch().map(|on| rules.empty_hand_flying = on),
                words: |rules| {
                    let matters = rules.flying && rules.place_or_move;
                    phrase_if(matters && rules.empty_hand_flying, "no flying with pieces in hand")
                },
                affects: |rules, table| rules.flying && rules.place_or_move && table.in_hand() > 0,
            },
            RuleOption::ReturnBan => Definition {
                name: "return-ban",
                help: "Whose ban on moving straight back into a mill holds",
                kind: OptionKind::Choice(&["none", "federation", "sanmill"]),
                value: |rules| match rules.return_ban {
                    None => "none".to_owned(),
                    Some(ReturnBan::Federation) => "federation".to_owned(),
                    Some(ReturnBan::Sanmill) => "sanmill".to_owned(),
                },
                set: |rules, text| {
                    let readings = [None, Some(ReturnBan::Federation), Some(ReturnBan::Sanmill)];
                    text.choice(&readings).map(|reading| rules.return_ban = reading)
                },
                words: |rules| match rules.return_ban? {
                    ReturnBan::Federation => Some("the federation's return ban".to_owned()),
                    ReturnBan::Sanmill => Some("Sanmill's return ban".to_owned()),
                },
                affects: Rules::can_start_ban,
            },
            RuleOption::MultipleRemovals => Definition {
                name: "multiple-removals",
                help: "A move that closes several mills removes a piece for each",
                kind: OptionKind::Switch,
                value: |rules| rules.multiple_removals.to_string(),
                set: |rules, text| text.switch().map(|on| rules.multiple_removals = on),
                words: |rules| phrase_if(rules.multiple_removals, "a removal for each mill"),
                // Two mills take five pieces, and a slide leaves one of its point's lines open.
                affects: |rules, table| {
                    let can_close_two = table.most_men() >= 5 && (rules.diagonals || table.in_hand() > 0);
                    can_close_two && table.fewest_men() > FEWEST_MEN
                },
            },
            RuleOption::UnprotectedMills => Definition {
                name: "unprotected-mills",
                help: "A mill may remove any piece, even one in a mill",
                kind: OptionKind::Switch,
                value: |rules| rules.unprotected_mills.to_string(),
                set: |rules, text| text.switch().map(|on| rules.unprotected_mills = on),
                words: |rules| phrase_if(rules.unprotected_mills, "unprotected mills"),
                // Between three men a side, any removal ends the game.
                affects: |_, table| table.most_men() > FEWEST_MEN,
            },
            RuleOption::SafeMills => Definition {
                name: "safe-mills",
                help: "A piece in a mill is never removed, even if all are in mills",
                kind: OptionKind::Switch,
                value: |rules| rules.safe_mills.to_string(),
                set: |rules, text| text.switch().map(|on| rules.safe_mills = on),
                words: |rules| phrase_if(rules.safe_mills, "safe mills"),
                affects: |_, _| true,
            },
            RuleOption::Blocked => Definition {
                name: "blocked",
                help: "What having no move means for the player to move",
                kind: OptionKind::Choice(&["loss", "draw"]),
                value: |rules| if rules.blocked_draws { "draw" } else { "loss" }.to_owned(),
                set: |rules, text| text.choice(&[false, true]).map(|draws| rules.blocked_draws = draws),
                words: |rules| phrase_if(rules.blocked_draws, "a blocked player draws"),
                // A side that flies is never blocked, and three pieces are too few to block four.
                affects: |rules, table| {
                    let nobody_is_blocked =
                        table.fewest_men() == FEWEST_MEN || table.most_men() <= rules.fly_at;
                    !(rules.flying && nobody_is_blocked)
                },
            },
            RuleOption::Limit => Definition {
                name: "limit",
                help: "Plies without a mill or a placement that draw the game, or \"none\"",
                kind: OptionKind::Plies,
                value: |rules| plies_value(rules.limit),
                set: |rules, text| text.plies().map(|plies| rules.limit = plies),
                words: |rules| match rules.limit {
                    Some(plies) => Some(format!("limit {}", plies_in_words(plies.get()))),
                    None => Some("no move limit".to_owned()),
                },
                affects: |_, _| true,
            },
            RuleOption::EndgameLimit => Definition {
                name: "endgame-limit",
                help: "A shorter limit while either side has three men, or \"none\"",
                kind: OptionKind::Plies,
                value: |rules| plies_value(rules.endgame_limit),
                set: |rules, text| text.plies().map(|plies| rules.endgame_limit = plies),
                words: |rules| Some(format!("endgame limit {}", plies_in_words(rules.endgame_limit()?))),
                // In the endgame itself it is simply the limit: see `Rules::as_they_bear_on`.
                affects: |rules, table| rules.endgame_limit().is_some() && table.fewest_men() > FEWEST_MEN,
            },
            RuleOption::FullBoard => Definition {
                name: "full-board",
                help: "What a full board means for the player to move",
                kind: OptionKind::Choice(&["draw", "loss"]),
                value: |rules| if rules.full_board == FullBoard::Draw { "draw" } else { "loss" }.to_owned(),
                set: |rules, text| {
                    text.choice(&[FullBoard::Draw, FullBoard::Loss]).map(|result| rules.full_board = result)
                },
                words: |rules| {
                    let can_fill = rules.white_men == MOST_MEN && rules.black_men == MOST_MEN;
                    match rules.full_board {
                        FullBoard::Draw => phrase_if(can_fill, "a full board draws"),
                        FullBoard::Loss => phrase_if(can_fill, "a full board loses"),
                    }
                },
                affects: |_, table| table.can_fill_board(),
            },
        }
    }

    /// The option with this name, in which `_` may stand for `-`.
    pub fn named(name: &str) -> Result<RuleOption, GameProblem> {
        let dashed = name.replace('_', "-");
        let found = RuleOption::ALL.into_iter().find(|option| option.name() == dashed);
        found.ok_or_else(|| GameProblem::UnknownOption { name: name.to_owned() })
    }

    /// Lower-case words joined by `-`.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// What it means; for a switch, what it means when it differs from the default.
    pub fn help(self) -> &'static str {
        self.definition().help
    }

    pub fn kind(self) -> OptionKind {
        self.definition().kind
    }

    /// Its value in some rules, as [`set`](Self::set) takes it.
    pub fn value(self, rules: Rules) -> String {
        (self.definition().value)(rules)
    }

    /// Whether it has the value that it has in the default game.
    pub fn is_default_in(self, rules: Rules) -> bool {
        self.value(rules) == self.value(Rules::default())
    }

    /// The rules with this option changed.
    pub fn set(self, mut rules: Rules, value: &str) -> Result<Rules, GameProblem> {
        (self.definition().set)(&mut rules, OptionText { option: self, value: value.trim() })?;
        Ok(rules)
    }

    /// The rules `into`, with this option as it is in `from`.
    pub fn copied(self, from: Rules, into: Rules) -> Rules {
        self.set(into, &self.value(from)).expect("an option reads every value that it writes")
    }

    /// How the rules in words mention it, such as "no flying". `None` if it goes without saying.
    pub fn words(self, rules: Rules) -> Option<String> {
        (self.definition().words)(rules)
    }

    /// Whether its value can change any value in a table.
    pub fn affects(self, rules: Rules, table: Table) -> bool {
        (self.definition().affects)(rules, table)
    }
}

/// White's men, and after the `separator` Black's number too if it differs.
fn both_sides(rules: Rules, white: fn(u8) -> String, separator: &str) -> String {
    let white = white(rules.white_men);
    if rules.is_at_odds() { format!("{white}{separator}{}", rules.black_men) } else { white }
}

fn phrase_if(applies: bool, phrase: &str) -> Option<String> {
    applies.then(|| phrase.to_owned())
}

fn plies_value(plies: Option<NonZeroU16>) -> String {
    plies.map_or("none".to_owned(), |plies| plies.to_string())
}

fn plies_in_words(plies: u16) -> String {
    if plies == 1 { "1 ply".to_owned() } else { format!("{plies} plies") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_list_covers_every_field_of_the_rules() {
        // A new field does not compile until it is here, and then fails until its option is listed.
        let unusual = Rules {
            white_men: 7,
            black_men: 11,
            diagonals: true,
            place_or_move: true,
            flying: false,
            fly_at: 4,
            empty_hand_flying: true,
            return_ban: Some(ReturnBan::Sanmill),
            multiple_removals: true,
            unprotected_mills: true,
            safe_mills: true,
            blocked_draws: true,
            limit: None,
            endgame_limit: NonZeroU16::new(10),
            full_board: FullBoard::Loss,
        };
        let copy = |rules, option: RuleOption| option.copied(unusual, rules);
        assert_eq!(RuleOption::ALL.into_iter().fold(Rules::default(), copy), unusual);
        assert!(RuleOption::ALL.iter().all(|option| !option.is_default_in(unusual)));
    }
}
