//! The protocol's options, and the rules that they amount to.

use std::collections::BTreeMap;

use super::draws::Repetitions;
use super::refusal::{EngineRefusal, RefusalCode};
use crate::Rules;
use crate::notation::{LackedRule, RULES_TAG, RulesProblem, Settings, name_key, read_rules};
use crate::protocol::words::{LIVE_PROFILE, MIF_PROFILE, PROFILE_OPTION};

/// The protocol's word for an empty string.
const NO_TEXT: &str = "<empty>";

/// The options that are no rule settings of Sanmill's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum OwnOption {
    Shuffling,
    StrictFailurePolicy,
    StrictRefereeProfile,
    /// All the rules, for those that Sanmill's settings cannot give.
    Rules,
}

impl OwnOption {
    const ALL: [OwnOption; 4] = [
        OwnOption::Shuffling,
        OwnOption::StrictFailurePolicy,
        OwnOption::StrictRefereeProfile,
        OwnOption::Rules,
    ];

    fn name(self) -> &'static str {
        match self {
            OwnOption::Shuffling => "Shuffling",
            OwnOption::StrictFailurePolicy => "StrictFailurePolicy",
            OwnOption::StrictRefereeProfile => PROFILE_OPTION,
            OwnOption::Rules => RULES_TAG,
        }
    }
}

/// Values are kept as they were sent and judged together, since whether one is supported can depend
/// on another that comes later.
pub struct EngineOptions {
    /// The rules of the command line.
    defaults: Rules,
    settings: Settings,
    own: BTreeMap<OwnOption, String>,
}

/// How the client wants the game played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ClientTerms {
    pub rules: Rules,
    pub repetitions: Repetitions,
    pub shuffling: bool,
    /// Whether a bad move refuses its whole position.
    pub is_strict: bool,
}

impl EngineOptions {
    pub fn new(defaults: Rules) -> EngineOptions {
        EngineOptions { defaults, settings: Settings::default(), own: BTreeMap::new() }
    }

    /// The `option` lines of the handshake.
    pub fn declarations(&self) -> Vec<String> {
        let check = |name: &str, default: &str| format!("option name {name} type check default {default}");
        let mut lines = Vec::new();
        for mut declared in Settings::declared(self.defaults) {
            // The general limit would stay behind as an endgame limit when a client raises `NMoveRule`.
            if declared.name == "EndgameNMoveRule" && self.defaults.endgame_limit().is_none() {
                declared.value = "0".to_owned();
            }
            lines.push(match declared.range {
                Some(range) => format!(
                    "option name {} type spin default {} min {} max {}",
                    declared.name,
                    declared.value,
                    range.start(),
                    range.end()
                ),
                None => check(declared.name, &declared.value),
            });
        }
        lines.push(check(OwnOption::Shuffling.name(), "true"));
        lines.push(check(OwnOption::StrictFailurePolicy.name(), "false"));
        lines.push(format!(
            "option name {PROFILE_OPTION} type combo default {LIVE_PROFILE} var {LIVE_PROFILE} var {MIF_PROFILE}"
        ));
        lines.push(format!("option name {RULES_TAG} type string default {NO_TEXT}"));
        lines
    }

    /// Ignores names that it does not know: clients send many that steer a search.
    pub fn set(&mut self, name: &str, value: &str) {
        let key = name_key(name);
        let Some(own) = OwnOption::ALL.into_iter().find(|own| own.name().eq_ignore_ascii_case(&key)) else {
            return self.settings.set(name, value);
        };
        if own == OwnOption::Rules {
            // Clients that send every option at its default must not lose the other settings by it.
            if value.is_empty() || value == NO_TEXT {
                self.own.remove(&own);
                return;
            }
            self.settings = Settings::default();
        }
        self.own.insert(own, value.to_ascii_lowercase());
    }

    pub fn is_strict(&self) -> bool {
        self.switch(OwnOption::StrictFailurePolicy) == Ok(Some(true))
    }

    /// Fails on the first option that keeps the engine from playing.
    pub fn terms(&self) -> Result<ClientTerms, EngineRefusal> {
        let unsupported = |problem| EngineRefusal::new(RefusalCode::RulesUnsupported, problem);
        let asked = self.settings.over(self.base_rules()?).map_err(unsupported)?;
        let mut repetitions = self.profile()?;
        for lacked in &asked.lacked {
            // The tables know no history, so they serve with or without this rule.
            if lacked.rule != LackedRule::EndlessRepetition {
                return Err(unsupported(lacked.refusal()));
            }
            repetitions = Repetitions::NeverDraw;
        }
        let is_strict = self.switch(OwnOption::StrictFailurePolicy)?.unwrap_or(false);
        let shuffling = self.switch(OwnOption::Shuffling)?.unwrap_or(true);
        let rules = asked.rules.check().map_err(|clash| unsupported(clash.into()))?;
        Ok(ClientTerms { rules, repetitions, shuffling, is_strict })
    }

    fn base_rules(&self) -> Result<Rules, EngineRefusal> {
        let Some(text) = self.own.get(&OwnOption::Rules) else { return Ok(self.defaults) };
        read_rules(text).map_err(|problem| match problem {
            RulesProblem::Game(clash) => EngineRefusal::new(RefusalCode::RulesUnsupported, clash),
            _ => self.unsupported(OwnOption::Rules, "options such as men=9 limit=100"),
        })
    }

    fn profile(&self) -> Result<Repetitions, EngineRefusal> {
        match self.own.get(&OwnOption::StrictRefereeProfile).map(String::as_str) {
            None | Some(LIVE_PROFILE) => Ok(Repetitions::AfterQuietMoves),
            Some(MIF_PROFILE) => Ok(Repetitions::FromOrigin),
            Some(_) => Err(self
                .unsupported(OwnOption::StrictRefereeProfile, &format!("{LIVE_PROFILE} or {MIF_PROFILE}"))),
        }
    }

    /// `None` if it has not been set.
    fn switch(&self, own: OwnOption) -> Result<Option<bool>, EngineRefusal> {
        let read =
            |value: &String| Settings::switch(value).ok_or_else(|| self.unsupported(own, "true or false"));
        self.own.get(&own).map(read).transpose()
    }

    fn unsupported(&self, own: OwnOption, expected: &str) -> EngineRefusal {
        let message =
            format!("{} = {:.60} is not supported: expected {expected}", own.name(), self.own[&own]);
        EngineRefusal::new(RefusalCode::RulesUnsupported, message)
    }
}
