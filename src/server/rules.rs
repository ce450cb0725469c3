//! The reply of `/api/rules`: the rule sets that a user may switch between.

use serde::Serialize;

use crate::analysis::Bot;
use crate::game::outline;
use crate::probe::Tablebases;
use crate::{Error, FullBoard, Position, Result, Rules, Tablebase};

/// Rules, with fields named like the parameters that select them.
#[derive(Serialize)]
pub struct Described {
    preset: Option<&'static str>,
    men: u8,
    diagonals: bool,
    flying: bool,
    limit: Option<u16>,
    full_board: &'static str,
}

impl From<Rules> for Described {
    fn from(rules: Rules) -> Described {
        Described {
            preset: outline::presets().find(|&(_, preset)| preset == rules).map(|(name, _)| name),
            men: rules.men(),
            diagonals: rules.diagonals(),
            flying: rules.flying(),
            limit: rules.limit(),
            full_board: if rules.full_board() == FullBoard::Loss { "loss" } else { "draw" },
        }
    }
}

#[derive(Serialize)]
pub struct Catalogue {
    /// Those asked for come first.
    rule_sets: Vec<RuleSet>,
    levels: u8,
}

#[derive(Serialize)]
struct RuleSet {
    #[serde(flatten)]
    rules: Described,
    solved: Solved,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Solved {
    Whole,
    Part,
    None,
}

/// The rules asked for, the server's own, those that have tables, and the presets.
pub fn catalogue(shelf: &Tablebases, asked: Rules) -> Result<Catalogue> {
    let with_tables = Tablebase::rule_sets(shelf.directory())?;
    let presets = outline::presets().map(|(_, rules)| rules);
    let (mut listed, mut rule_sets) = (Vec::new(), Vec::new());
    for rules in [asked, shelf.main().rules()].into_iter().chain(with_tables.iter().copied()).chain(presets) {
        if listed.contains(&rules) {
            continue;
        }
        listed.push(rules);
        let shares_tables = |other: &Rules| other.with_men(rules.men()).is_ok_and(|other| other == rules);
        // Opened apart from the shelf, so as not to push out the tablebases that are in use.
        let solved = match Tablebase::open(shelf.directory(), rules)?.value(&Position::start(rules)) {
            Ok(_) => Solved::Whole,
            Err(Error::Missing { .. }) if !with_tables.iter().any(shares_tables) => Solved::None,
            // A damaged table is reported by the query that needs it, and leaves the others usable.
            Err(_) => Solved::Part,
        };
        rule_sets.push(RuleSet { rules: rules.into(), solved });
    }
    Ok(Catalogue { rule_sets, levels: Bot::LEVELS })
}
