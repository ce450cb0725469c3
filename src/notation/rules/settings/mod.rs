//! Sanmill's rule settings, as its engine's options, its bug reports and its puzzles give them.

mod list;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::choice::nearest_to;
use super::lacked::LackedRule;
use super::problem::RulesProblem;
use crate::game::{FEWEST_MEN, FullBoard, RuleChanges, RuleOption, Rules, Table};
use crate::notation::text::{excerpt, printable};
use list::{Meaning, SETTINGS, Setting, SettingKind, place_of, successor_of};

/// The settings that have been given. Values are kept as text and judged together, since one may
/// be put right by a later one.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// By their place in [`SETTINGS`].
    values: BTreeMap<usize, String>,
}

/// The game that some settings ask for.
pub struct Asked {
    /// Its options may not go together.
    pub rules: Rules,
    /// Those that have a say in it.
    pub lacked: Vec<LackedSetting>,
}

pub struct LackedSetting {
    pub rule: LackedRule,
    name: &'static str,
    value: String,
}

/// A setting as an engine declares it.
pub struct Declared {
    pub name: &'static str,
    pub value: String,
    /// `None` for a switch.
    pub range: Option<RangeInclusive<u16>>,
    /// For a choice, the name that the app has for the value.
    pub choice: Option<&'static str>,
}

impl Settings {
    /// The longest limit that Sanmill takes.
    pub const MOST_PLIES: u16 = 200;

    /// From names and values.
    pub fn of<'a>(pairs: impl IntoIterator<Item = &'a (&'a str, &'a str)>) -> Settings {
        let mut settings = Settings::default();
        pairs.into_iter().for_each(|(name, value)| settings.set(name, value));
        settings
    }

    /// What an engine holds once it has been sent the [`declared`](Self::declared) settings of some rules.
    pub fn nearest_to(rules: Rules) -> Settings {
        let mut settings = Settings::default();
        Settings::declared(rules).iter().for_each(|declared| settings.set(declared.name, &declared.value));
        settings
    }

    /// Whether this is the name of a rule's setting, and not of one for the search or the display.
    pub fn knows(name: &str) -> bool {
        place_of(name).is_some() || successor_of(name).is_some()
    }

    /// Ignores a name that it does not know.
    pub fn set(&mut self, name: &str, value: &str) {
        let value = printable(&excerpt(value));
        if let Some(place) = place_of(name) {
            self.values.insert(place, value);
        } else if let Some((place, [on, off])) = successor_of(name) {
            // Versions that have both write the old one too, at its default.
            let meant = Settings::switch(&value).map_or(&*value, |is_on| if is_on { on } else { off });
            self.values.entry(place).or_insert_with(|| meant.to_owned());
        }
    }

    /// Takes over every value that `later` gives.
    pub fn overlay(&mut self, later: &Settings) {
        self.values.extend(later.values.clone());
    }

    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// Reads every spelling of a switch's state.
    pub fn switch(value: &str) -> Option<bool> {
        match value.to_ascii_lowercase().as_str() {
            "true" | "1" | "yes" | "on" => Some(true),
            "false" | "0" | "no" | "off" => Some(false),
            _ => None,
        }
    }

    /// The settings that can say something of `rules`, each with its value under them.
    pub fn declared(rules: Rules) -> Vec<Declared> {
        let declare = |setting: &Setting| {
            let mut choice = None;
            let (value, range) = match &setting.kind {
                SettingKind::Switch(option) => (option.value(rules), None),
                // Sanmill's reading is the nearest to the federation's, and allows all its moves.
                SettingKind::ReturnBan => (rules.return_ban().is_some().to_string(), None),
                SettingKind::Number(RuleOption::Men, range) => {
                    (rules.most_men().to_string(), Some(range.clone()))
                }
                SettingKind::Number(option, range) => (option.value(rules), Some(range.clone())),
                SettingKind::Plies(option) => {
                    (declared_plies(*option, rules).to_string(), Some(0..=u16::MAX))
                }
                SettingKind::Choice(choices) => {
                    let in_force = choices.iter().position(|(_, meaning)| meaning.holds_in(rules))?;
                    choice = Some(choices[in_force].0);
                    (in_force.to_string(), Some(0..=choices.len() as u16 - 1))
                }
                SettingKind::Only(true, _) => ("true".to_owned(), None),
                SettingKind::Only(false, _) | SettingKind::FewestMen => return None,
            };
            Some(Declared { name: setting.name, value, range, choice })
        };
        SETTINGS.iter().filter_map(declare).collect()
    }

    /// The rules that these settings make of `base`. Fails if they need one that we lack.
    pub fn rules_over(&self, base: Rules) -> Result<Rules, RulesProblem> {
        let Asked { rules, lacked } = self.over(base)?;
        match lacked.first() {
            Some(setting) => Err(setting.refusal()),
            None => Ok(rules.check()?),
        }
    }

    /// The game that these settings make of `base`. Fails on the first value that means nothing.
    pub fn over(&self, base: Rules) -> Result<Asked, RulesProblem> {
        let mut changes = RuleChanges::default();
        let mut lacked = Vec::new();
        for (&place, value) in &self.values {
            let rule = SETTINGS[place].read(value, &mut changes)?;
            lacked.extend(rule.map(|rule| LackedSetting {
                rule,
                name: SETTINGS[place].name,
                value: value.clone(),
            }));
        }
        // Sanmill's endgame limit holds only below the general one, which it counts as 0 if there is none.
        if changes.gives(RuleOption::EndgameLimit) && changes.applied_to(base).limit().is_none() {
            change(&mut changes, RuleOption::EndgameLimit, "none");
        }
        let rules = changes.applied_to(base);
        let can_fill_board = Table::start(rules).can_fill_board();
        lacked.retain(|setting| can_fill_board || setting.rule != LackedRule::FullBoardRemoval);

        // Two rules are the same as ours only while a side places all its pieces before it moves.
        if rules.place_or_move() {
            let full_board_loses = can_fill_board && rules.full_board() == FullBoard::Loss;
            let has_endgame_limit = rules.endgame_limit().is_some();
            lacked.extend(
                self.meaning("BoardFullAction", LackedRule::WhiteLosesFullBoard).filter(|_| full_board_loses),
            );
            lacked.extend(
                self.meaning("EndgameNMoveRule", LackedRule::EndgameByBoard).filter(|_| has_endgame_limit),
            );
        }
        Ok(Asked { rules: nearest_to(base, rules), lacked })
    }

    /// A setting, if it is given, as one that stands for a rule which we lack.
    fn meaning(&self, name: &'static str, rule: LackedRule) -> Option<LackedSetting> {
        Some(LackedSetting { rule, name, value: self.values.get(&place_of(name)?)?.clone() })
    }
}

/// The value of one of Sanmill's limits under some rules.
fn declared_plies(option: RuleOption, rules: Rules) -> u16 {
    // An endgame limit needs a general one, and the longest is the nearest to none.
    let general = rules.limit().or(rules.endgame_limit().map(|_| Settings::MOST_PLIES));
    let endgame = rules.endgame_limit().filter(|_| option == RuleOption::EndgameLimit);
    endgame.or(general).unwrap_or(0)
}

fn change(changes: &mut RuleChanges, option: RuleOption, value: &str) {
    changes.set(option, value).expect("the settings give each option only values that it takes");
    // Where Sanmill lets a player place or move, it still flies only with an empty hand.
    if option == RuleOption::PlaceOrMove {
        change(changes, RuleOption::EmptyHandFlying, value);
    }
}

impl LackedSetting {
    pub fn refusal(&self) -> RulesProblem {
        RulesProblem::LackedSetting { name: self.name, value: self.value.clone(), rule: self.rule }
    }
}

impl Setting {
    /// Adds what a value means to `changes`, or gives the rule that we lack for it.
    fn read(&self, value: &str, changes: &mut RuleChanges) -> Result<Option<LackedRule>, RulesProblem> {
        match &self.kind {
            SettingKind::Switch(option) => change(changes, *option, &self.switch(value)?.to_string()),
            SettingKind::ReturnBan => {
                change(changes, RuleOption::ReturnBan, if self.switch(value)? { "sanmill" } else { "none" })
            }
            SettingKind::Number(option, range) => {
                change(changes, *option, &self.number(value, range.clone())?.to_string())
            }
            SettingKind::Plies(option) => match self.number(value, 0..=u16::MAX)? {
                0 => change(changes, *option, "none"),
                plies => change(changes, *option, &plies.to_string()),
            },
            SettingKind::Choice(choices) => match self.choice(value, choices)? {
                Meaning::Sets(option, value) => change(changes, option, value),
                Meaning::Lacks(rule) => return Ok(Some(rule)),
                Meaning::Usual => {}
            },
            SettingKind::Only(state, rule) => return Ok((self.switch(value)? != *state).then_some(*rule)),
            SettingKind::FewestMen => {
                let differs = self.number(value, 3..=5)? != u16::from(FEWEST_MEN);
                return Ok(differs.then_some(LackedRule::EarlyLoss));
            }
        }
        Ok(None)
    }

    fn switch(&self, value: &str) -> Result<bool, RulesProblem> {
        Settings::switch(value)
            .ok_or_else(|| RulesProblem::NotASwitch { name: self.name, value: value.to_owned() })
    }

    fn number(&self, value: &str, range: RangeInclusive<u16>) -> Result<u16, RulesProblem> {
        value.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            RulesProblem::NumberOutOfRange {
                name: self.name,
                value: value.to_owned(),
                least: *range.start(),
                most: *range.end(),
            }
        })
    }

    /// A choice's name may come with its type, as in `BoardFullAction.agreeToDraw`.
    fn choice(&self, value: &str, choices: &[(&str, Meaning)]) -> Result<Meaning, RulesProblem> {
        let bare = value.rsplit('.').next().unwrap_or(value);
        let index = match choices.iter().position(|(name, _)| name.eq_ignore_ascii_case(bare)) {
            Some(index) => index,
            None => self.number(value, 0..=choices.len() as u16 - 1)?.into(),
        };
        Ok(choices[index].1)
    }
}
