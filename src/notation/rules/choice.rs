//! Chooses the rules for a record, from what the user has chosen and what the record states.
//!
//! The user's choice comes first, then the record's settings, its variant and its site. What others
//! say of the [draw rules](is_draw_rule) is not applied here, but handed on as [`SiteRules`]: the
//! moves are the same under either, and only the reviewer knows which tables there are.

use serde::Serialize;

use super::lacked::LackedRule;
use super::problem::RulesProblem;
use super::settings::Settings;
use super::variant::Variant;
use crate::game::{RuleChanges, RuleOption, Rules, Table};
use crate::present::flags::option_flag;

/// The rules for reading records, and which of them a record may not change.
#[derive(Clone, Debug)]
pub struct RuleChoice {
    /// The rules of a record that states none.
    pub rules: Rules,
    /// The options that the user has chosen.
    pub fixed: Vec<RuleOption>,
}

/// Where a game was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize)]
pub enum Site {
    #[error("Sanmill")]
    Sanmill,
    #[error("PlayOK")]
    #[serde(rename = "PlayOK")]
    PlayOk,
}

/// The draw rules that a game was played by, where they differ from those that it has been read under.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SiteRules {
    pub site: Site,
    /// Never empty, and never of an option that the user has chosen.
    pub changes: RuleChanges,
}

/// All that a record says of its rules.
pub struct Stated {
    /// From our own tag, which leaves nothing open.
    pub whole: Option<Rules>,
    pub variant: Variant,
    pub settings: Settings,
    pub site: Option<Site>,
}

pub struct Chosen {
    pub rules: Rules,
    pub site: Option<SiteRules>,
    /// Where the user's choice goes against the record.
    pub overridden: Vec<Difference>,
    pub lacked: Vec<LackedRule>,
}

/// An option's value in a record, and the one that the record is judged with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    pub option: &'static str,
    pub record: String,
    pub judged: String,
    #[serde(skip)]
    pub record_flag: String,
    #[serde(skip)]
    pub judged_flag: String,
}

impl RuleChoice {
    /// These rules, for whatever a record does not state.
    pub fn by_tag(rules: Rules) -> RuleChoice {
        RuleChoice { rules, fixed: Vec::new() }
    }

    /// What flags or parameters choose. A preset chooses every option.
    pub fn new(preset: Option<Rules>, changes: &RuleChanges) -> RuleChoice {
        RuleChoice {
            rules: changes.applied_to(preset.unwrap_or_default()),
            fixed: if preset.is_some() { RuleOption::ALL.into() } else { changes.given().into() },
        }
    }

    pub fn choose(&self, stated: &Stated) -> Result<Chosen, RulesProblem> {
        let site = stated.site();
        let mut settings = site.map(Site::settings).unwrap_or_default();
        if let Variant::Sanmill(named) = &stated.variant {
            settings.overlay(named);
        }
        settings.overlay(&stated.settings);
        let asked = settings.asked()?;
        let whole = stated.whole();
        let played = whole.unwrap_or_else(|| asked.changes.applied_to(self.rules));

        let applies_now = |option| whole.is_some() || !is_draw_rule(option);
        let rules = adopt(self.rules, played, |option| !self.fixes(option) && applies_now(option));
        let at_site = adopt(rules, played, |option| !self.fixes(option));
        let changes = RuleChanges::between(rules, at_site);

        // A site's custom is not in the record, so a flag overrides it without a warning.
        let spelt_out = stated.settings.asked()?.changes;
        let as_recorded = adopt(at_site, played, |option| applies_now(option) || spelt_out.gives(option));
        Ok(Chosen {
            rules,
            site: site.filter(|_| !changes.given().is_empty()).map(|site| SiteRules { site, changes }),
            overridden: differences(as_recorded, at_site),
            lacked: asked.lacked_under(rules).map(|lacked| lacked.rule).collect(),
        })
    }

    /// The rules with `changes` made, but for those that could have no say in the game.
    pub fn changed(rules: Rules, changes: &RuleChanges) -> Rules {
        adopt(rules, changes.applied_to(rules), |_| true)
    }

    fn fixes(&self, option: RuleOption) -> bool {
        // Whoever sets the limit does not expect a shorter one to come with the record.
        let is_implied = option == RuleOption::EndgameLimit && self.fixed.contains(&RuleOption::Limit);
        is_implied || self.fixed.contains(&option)
    }
}

impl Stated {
    fn whole(&self) -> Option<Rules> {
        match self.variant {
            Variant::Preset(rules) => self.whole.or(Some(rules)),
            Variant::Sanmill(_) | Variant::Unstated => self.whole,
        }
    }

    /// Only Sanmill writes its variants' names and its settings.
    fn site(&self) -> Option<Site> {
        let is_sanmills = matches!(self.variant, Variant::Sanmill(_)) || !self.settings.is_empty();
        self.site.or(is_sanmills.then_some(Site::Sanmill))
    }
}

impl Site {
    /// Its draw rules, unless a record says otherwise.
    fn settings(self) -> Settings {
        let mut settings = Settings::default();
        settings.set("NMoveRule", "100");
        if self == Site::Sanmill {
            settings.set("EndgameNMoveRule", "100");
            settings.set("BoardFullAction", "firstPlayerLose");
        }
        settings
    }
}

/// Whether an option only decides if a game is drawn, and has no say in its moves.
pub fn is_draw_rule(option: RuleOption) -> bool {
    match option {
        RuleOption::Limit | RuleOption::EndgameLimit | RuleOption::FullBoard => true,
        // A blocked side's draw changes no move either, but it is part of a variant, not a site's custom.
        RuleOption::Blocked
        | RuleOption::Men
        | RuleOption::Diagonals
        | RuleOption::PlaceOrMove
        | RuleOption::Flying
        | RuleOption::FlyAt
        | RuleOption::EmptyHandFlying
        | RuleOption::UnprotectedMills => false,
    }
}

/// `base`, with the `wanted` options as they are in `source`. Those that would make no difference to
/// the game are left alone, such as the full-board rule with nine men.
fn adopt(base: Rules, source: Rules, wanted: impl Fn(RuleOption) -> bool) -> Rules {
    if base == source {
        return base;
    }
    let differing = RuleChanges::between(base, source);
    let options = differing.given().iter().filter(|&&option| wanted(option));
    let adopted = options.clone().fold(base, |rules, option| option.copied(source, rules));
    options.fold(adopted, |rules, option| {
        let reverted = option.copied(base, rules);
        if is_same_game(reverted, rules) { reverted } else { rules }
    })
}

/// All of a game follows from its first table.
fn is_same_game(one: Rules, other: Rules) -> bool {
    let start = Table::start(one);
    start == Table::start(other) && one.as_they_bear_on(start) == other.as_they_bear_on(start)
}

fn differences(recorded: Rules, judged: Rules) -> Vec<Difference> {
    let difference = |&option: &RuleOption| Difference {
        option: option.name(),
        record: option.value(recorded),
        judged: option.value(judged),
        record_flag: option_flag(option, recorded),
        judged_flag: option_flag(option, judged),
    };
    RuleChanges::between(recorded, judged).given().iter().map(difference).collect()
}
