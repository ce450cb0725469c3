//! What a record states of its rules, and the rules that this amounts to.

use super::choice::FullRules;
use super::problem::RulesProblem;
use super::settings::Settings;
use super::variant::{NINE_MEN, Variant};
use crate::game::{RuleOption, Rules};

/// Where a game was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Sanmill,
    PlayOk,
}

/// All that a record says of its rules. Each field outranks those below it.
pub struct StatedRules {
    /// Our own tag, which leaves nothing open.
    pub tag: Option<FullRules>,
    pub settings: Settings,
    pub variant: Variant,
    pub site: Option<Site>,
}

impl StatedRules {
    pub fn is_empty(&self) -> bool {
        self.tag.is_none() && matches!(self.variant, Variant::Unstated) && self.site().is_none()
    }

    /// Whether the record says that its game is a custom one, but not how.
    pub(super) fn is_incomplete(&self) -> bool {
        matches!(self.variant, Variant::Custom(_)) && self.tag.is_none() && self.settings.is_empty()
    }

    /// The stated rules, with those of `base` for the rest.
    pub(super) fn over(&self, base: Rules) -> Result<FullRules, RulesProblem> {
        if self.is_empty() {
            return Ok(base.into());
        }
        let whole = match self.variant {
            Variant::Preset(rules) => self.tag.clone().or(Some(rules.into())),
            _ => self.tag.clone(),
        };
        let mut settings = self.site().filter(|_| whole.is_none()).map(Site::settings).unwrap_or_default();
        if let Variant::Named(of_variant) | Variant::Custom(of_variant) = &self.variant {
            settings.overlay(of_variant);
        }
        settings.overlay(&self.settings);
        let asked = settings.over(without_safe_mills(base))?;

        let mut full = whole.unwrap_or(asked.rules.into());
        // Version 1 gave Sanmill's games of Morabaraba our tag, without their ban.
        let is_sanmills = self.site == Some(Site::Sanmill) && matches!(self.variant, Variant::Named(_));
        if is_sanmills && full.rules.return_ban().is_none() {
            full.rules = RuleOption::ReturnBan.copied(asked.rules, full.rules);
        }
        asked.lacked.iter().for_each(|setting| full.add_lacked(setting.rule));
        Ok(full)
    }

    /// Only Sanmill writes its variants' names and its settings.
    fn site(&self) -> Option<Site> {
        let has_its_variant = matches!(self.variant, Variant::Named(_) | Variant::Custom(_));
        self.site.or((has_its_variant || !self.settings.is_empty()).then_some(Site::Sanmill))
    }
}

/// No site has safe mills, so no setting turns them off.
pub(super) fn without_safe_mills(rules: Rules) -> Rules {
    RuleOption::SafeMills.copied(Rules::default(), rules)
}

impl Site {
    /// What holds there, unless a record says otherwise.
    pub(super) fn settings(self) -> Settings {
        let draws = [("NMoveRule", "100"), ("EndgameNMoveRule", "100")];
        match self {
            Site::Sanmill => Settings::of(draws.iter().chain(&[("BoardFullAction", "firstPlayerLose")])),
            // It offers no other game.
            Site::PlayOk => Settings::of(draws.iter().chain(&NINE_MEN)),
        }
    }
}
