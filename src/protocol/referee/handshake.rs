//! What an engine declares, and the options by which it is told the rules.
//!
//! An engine keeps its old value when it is sent one out of range. It would then play another game,
//! and forfeit through no fault of its own.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::error::RequestProblem;
use crate::game::Rules;
use crate::notation::{RULES_TAG, Settings, name_key, write_rules};
use crate::protocol::words::{MIF_PROFILE, PROFILE_OPTION, number_after, split_at_word};

/// What an engine has declared of its rules.
#[derive(Default)]
pub struct Declarations {
    /// Sanmill's settings by their keys, each with its range if it states one.
    settings: BTreeMap<String, Option<RangeInclusive<i64>>>,
    takes_whole_rules: bool,
}

impl Declarations {
    /// Notes a line such as `option name NMoveRule type spin default 100 min 10 max 200`.
    pub fn note(&mut self, line: &str) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let ["option", "name", declaration @ ..] = &words[..] else { return };
        let (name, details) = split_at_word(declaration, "type");
        let name = name.join(" ");
        self.takes_whole_rules |= name_key(&name) == name_key(RULES_TAG);
        if Settings::knows(&name) {
            let bounds = number_after(details, "min").zip(number_after(details, "max"));
            self.settings.insert(name_key(&name), bounds.map(|(least, most)| least..=most));
        }
    }

    /// The names and values to send to the engine, unless it would not play by `rules` after them.
    pub fn options_for(
        &self,
        engine: &str,
        rules: Rules,
    ) -> Result<Vec<(&'static str, String)>, RequestProblem> {
        let declared = Settings::declared(rules).into_iter();
        let mut options: Vec<_> = declared.map(|setting| (setting.name, setting.value)).collect();
        // An engine that declares nothing may have its rules from its own command line.
        if !self.takes_whole_rules && !self.settings.is_empty() {
            options.iter().try_for_each(|(name, value)| self.check_range(engine, name, value))?;
            // Rules are compared in words, which leave out the options that make no difference.
            let meant = Settings::nearest_to(rules).rules_over(Rules::default());
            if !meant.is_ok_and(|meant| meant.to_string() == rules.to_string()) {
                return Err(RequestProblem::RulesBeyondSettings { engine: engine.to_owned(), rules });
            }
        }
        // The referee counts repetitions in this way.
        options.push((PROFILE_OPTION, MIF_PROFILE.to_owned()));
        options.push((RULES_TAG, write_rules(rules)));
        Ok(options)
    }

    fn check_range(&self, engine: &str, name: &'static str, value: &str) -> Result<(), RequestProblem> {
        match (self.settings.get(&name_key(name)), value.parse()) {
            (Some(Some(range)), Ok(value)) if !range.contains(&value) => {
                Err(RequestProblem::OutOfEngineRange {
                    engine: engine.to_owned(),
                    name,
                    value,
                    least: *range.start(),
                    most: *range.end(),
                })
            }
            _ => Ok(()),
        }
    }
}
