//! What a record states of its rules, and the rules that this amounts to.

use super::choice::FullRules;
use super::problem::RulesProblem;
use super::settings::Settings;
use super::variant::{NINE_MEN, Variant};
use crate::game::Rules;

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
        let asked = settings.over(base)?;

        let mut full = whole.unwrap_or(asked.rules.into());
        // Even beside our tag, which a game of Morabaraba may have been given without its ban.
        asked.lacked.iter().for_each(|setting| full.add_lacked(setting.rule));
        Ok(full)
    }

    /// Only Sanmill writes its variants' names and its settings.
    fn site(&self) -> Option<Site> {
        let has_its_variant = matches!(self.variant, Variant::Named(_) | Variant::Custom(_));
        self.site.or((has_its_variant || !self.settings.is_empty()).then_some(Site::Sanmill))
    }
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
