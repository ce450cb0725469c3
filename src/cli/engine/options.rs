//! The protocol's options, and the rules that they amount to.

use std::collections::BTreeMap;

use super::board::Repetitions;
use super::protocol::{Code, Refusal};
use crate::Rules;
use crate::notation::{LackedRule, RULES_TAG, RuleChoice, Settings, name_key, rules_from_words};

const LIVE_PROFILE: &str = "sanmill-live-v1";
const MIF_PROFILE: &str = "mif-stable-moving-v1";

/// The options that are no rule settings of Sanmill's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Own {
    Shuffling,
    StrictFailurePolicy,
    StrictRefereeProfile,
    /// All the rules in words, for those that Sanmill's settings cannot give.
    Rules,
}

impl Own {
    const ALL: [Own; 4] = [Own::Shuffling, Own::StrictFailurePolicy, Own::StrictRefereeProfile, Own::Rules];

    fn name(self) -> &'static str {
        match self {
            Own::Shuffling => "Shuffling",
            Own::StrictFailurePolicy => "StrictFailurePolicy",
            Own::StrictRefereeProfile => "StrictRefereeProfile",
            Own::Rules => RULES_TAG,
        }
    }
}

/// Values are kept as they were sent and judged together, since whether one is supported can depend
/// on another that comes later.
pub struct EngineOptions {
    /// The rules of the command line.
    defaults: Rules,
    settings: Settings,
    own: BTreeMap<Own, String>,
}

/// How the client wants the game played.
#[derive(Clone, Copy)]
pub struct Terms {
    pub rules: Rules,
    pub repetitions: Repetitions,
    pub shuffling: bool,
}

impl EngineOptions {
    pub fn new(defaults: Rules) -> EngineOptions {
        EngineOptions { defaults, settings: Settings::default(), own: BTreeMap::new() }
    }

    /// The `option` lines of the handshake.
    pub fn declarations(&self) -> Vec<String> {
        let check = |name: &str, default: &str| format!("option name {name} type check default {default}");
        let mut lines = Vec::new();
        for declared in Settings::declared(self.defaults) {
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
        lines.push(check(Own::Shuffling.name(), "true"));
        lines.push(check(Own::StrictFailurePolicy.name(), "false"));
        let profile = Own::StrictRefereeProfile.name();
        lines.push(format!(
            "option name {profile} type combo default {LIVE_PROFILE} var {LIVE_PROFILE} var {MIF_PROFILE}"
        ));
        lines
    }

    /// Ignores names that it does not know: clients send many that steer a search.
    pub fn set(&mut self, name: &str, value: &str) {
        let key = name_key(name);
        let Some(own) = Own::ALL.into_iter().find(|own| own.name().eq_ignore_ascii_case(&key)) else {
            return self.settings.set(name, value);
        };
        if own == Own::Rules {
            self.settings = Settings::default();
        }
        self.own.insert(own, value.to_ascii_lowercase());
    }

    pub fn is_strict(&self) -> bool {
        self.switch(Own::StrictFailurePolicy) == Ok(Some(true))
    }

    /// Fails on the first option that keeps the engine from playing.
    pub fn terms(&self) -> Result<Terms, Refusal> {
        let unsupported = |problem| Refusal::new(Code::RulesUnsupported, problem);
        let asked = self.settings.asked().map_err(unsupported)?;
        let rules = RuleChoice::changed(self.base_rules()?, &asked.changes);
        let mut repetitions = self.profile()?;
        for lacked in asked.lacked_under(rules) {
            // The tables know no history, so they serve with or without this rule.
            if lacked.rule != LackedRule::EndlessRepetition {
                return Err(unsupported(lacked.refusal()));
            }
            repetitions = Repetitions::NeverDraw;
        }
        self.switch(Own::StrictFailurePolicy)?;
        Ok(Terms { rules, repetitions, shuffling: self.switch(Own::Shuffling)?.unwrap_or(true) })
    }

    fn base_rules(&self) -> Result<Rules, Refusal> {
        let Some(words) = self.own.get(&Own::Rules) else { return Ok(self.defaults) };
        rules_from_words(words)
            .ok_or_else(|| self.unsupported(Own::Rules, "rules in words, as trilha prints them"))
    }

    fn profile(&self) -> Result<Repetitions, Refusal> {
        match self.own.get(&Own::StrictRefereeProfile).map(String::as_str) {
            None | Some(LIVE_PROFILE) => Ok(Repetitions::AfterQuietMoves),
            Some(MIF_PROFILE) => Ok(Repetitions::FromOrigin),
            Some(_) => {
                Err(self.unsupported(Own::StrictRefereeProfile, &format!("{LIVE_PROFILE} or {MIF_PROFILE}")))
            }
        }
    }

    /// `None` if it has not been set.
    fn switch(&self, own: Own) -> Result<Option<bool>, Refusal> {
        let read =
            |value: &String| Settings::switch(value).ok_or_else(|| self.unsupported(own, "true or false"));
        self.own.get(&own).map(read).transpose()
    }

    fn unsupported(&self, own: Own, expected: &str) -> Refusal {
        let message =
            format!("{} = {:.60} is not supported: expected {expected}", own.name(), self.own[&own]);
        Refusal::new(Code::RulesUnsupported, message)
    }
}
