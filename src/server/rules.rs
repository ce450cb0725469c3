//! Rules as replies give them, and the reply of `/api/rules`: all that the page's rules menu offers.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::{Map, Value as Json};

use super::parameters::{self, PRESET};
use crate::analysis::{Bot, Theme};
use crate::game::{OptionKind, PRESETS, Preset, RuleOption, Table};
use crate::probe::Tablebases;
use crate::storage::Store;
use crate::{Colour, Error, Position, Result, Rules, Tablebase};

#[derive(Serialize)]
pub struct RulesJson {
    preset: Option<&'static str>,
    /// A field for each option, named like the parameter that sets it.
    #[serde(flatten)]
    options: Map<String, Json>,
    men_of: BothSides,
    /// Those that select these rules on any server, whatever its own are.
    parameters: Map<String, Json>,
}

/// A count for each side.
#[derive(Serialize)]
pub struct BothSides {
    white: u8,
    black: u8,
}

impl BothSides {
    pub fn from_fn(count: impl Fn(Colour) -> u8) -> BothSides {
        BothSides { white: count(Colour::White), black: count(Colour::Black) }
    }
}

impl From<Rules> for RulesJson {
    fn from(rules: Rules) -> RulesJson {
        let field = |option| (parameters::name_of(option), field_of(option, rules));
        RulesJson {
            preset: PRESETS.iter().find(|preset| preset.rules == rules).map(|preset| preset.name),
            options: RuleOption::ALL.into_iter().map(field).collect(),
            men_of: BothSides::from_fn(|colour| rules.men_of(colour)),
            parameters: parameters_of(rules),
        }
    }
}

fn field_of(option: RuleOption, rules: Rules) -> Json {
    let text = option.value(rules);
    match option.kind() {
        OptionKind::Switch => (text == "true").into(),
        OptionKind::Choice(_) => text.into(),
        OptionKind::Plies => text.parse::<u16>().ok().into(),
        // It stays a number at odds too, where `men_of` tells the sides apart.
        OptionKind::Men => rules.most_men().into(),
    }
}

/// The nearest preset, and each option that differs from it.
fn parameters_of(rules: Rules) -> Map<String, Json> {
    let distance = |preset: &&Preset| preset.rules.differences(rules).count();
    let nearest = PRESETS.iter().min_by_key(distance).unwrap_or(&PRESETS[0]);
    let mut stated: BTreeSet<RuleOption> = nearest.rules.differences(rules).collect();
    // Without the ban, the page takes this preset for the game that once had its name.
    if nearest.rules == Rules::MORABARABA {
        stated.insert(RuleOption::ReturnBan);
    }
    let mut parameters = Map::new();
    parameters.insert(PRESET.to_owned(), nearest.name.into());
    for option in stated {
        parameters.insert(parameters::name_of(option), option.value(rules).into());
    }
    parameters
}

#[derive(Serialize)]
pub struct Catalogue {
    /// Those asked for come first.
    rule_sets: Vec<RuleSet>,
    levels: u8,
    /// The highest level that plays without tables.
    levels_without_tables: u8,
    options: Vec<OptionJson>,
    /// Those of puzzles.
    themes: Vec<Theme>,
}

#[derive(Serialize)]
struct OptionJson {
    name: String,
    kind: &'static str,
    choices: &'static [&'static str],
}

impl From<RuleOption> for OptionJson {
    fn from(option: RuleOption) -> OptionJson {
        let (kind, choices) = match option.kind() {
            OptionKind::Switch => ("switch", &[][..]),
            OptionKind::Choice(choices) => ("choice", choices),
            OptionKind::Plies => ("plies", &[][..]),
            OptionKind::Men => ("men", &[][..]),
        };
        OptionJson { name: parameters::name_of(option), kind, choices }
    }
}

#[derive(Serialize)]
struct RuleSet {
    #[serde(flatten)]
    rules: RulesJson,
    solved: HowFarSolved,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum HowFarSolved {
    Whole,
    Part,
    None,
}

/// The rules asked for, the server's own, those that have tables, and the presets.
pub fn catalogue(tablebases: &Tablebases, asked: Rules) -> Result<Catalogue> {
    let with_tables = Store::rule_sets(tablebases.directory())?;
    let presets = PRESETS.map(|preset| preset.rules);
    let mut listed = Vec::new();
    for rules in
        [asked, tablebases.main().rules()].into_iter().chain(with_tables.iter().copied()).chain(presets)
    {
        if !listed.contains(&rules) {
            listed.push(rules);
        }
    }

    let mut rule_sets = Vec::new();
    for rules in listed {
        // Opened apart from the server's cache, so as not to push out the tablebases that are in use.
        let tablebase = Tablebase::open(tablebases.directory(), rules)?;
        rule_sets.push(RuleSet { rules: rules.into(), solved: how_far_solved(&tablebase) });
    }
    Ok(Catalogue {
        rule_sets,
        levels: Bot::LEVELS,
        levels_without_tables: Bot::BEST_WITHOUT_TABLES,
        options: RuleOption::ALL.map(OptionJson::from).into(),
        themes: Theme::ALL.into(),
    })
}

fn how_far_solved(tablebase: &Tablebase) -> HowFarSolved {
    let rules = tablebase.rules();
    let store = tablebase.store();
    let is_begun = store.start_folder().exists() && store.depth(Table::SMALLEST).is_some();
    match tablebase.value(&Position::start(rules)) {
        Ok(_) => HowFarSolved::Whole,
        Err(Error::Missing(_)) if !is_begun => HowFarSolved::None,
        // A damaged table is reported by the query that needs it, and leaves the others usable.
        Err(_) => HowFarSolved::Part,
    }
}
