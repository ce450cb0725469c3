//! Plays a script under the rules that it is to be judged by.

use super::replay::{self, Played};
use super::script::Script;
use crate::game::{PRESETS, RuleOption, Rules};
use crate::notation::problem::TextProblem;
use crate::notation::rules::{
    FullRules, RULES_TAG, RuleChoice, RuleDifference, RulesOrigin, RulesProblem, StatedRules, Variant,
};
use crate::notation::warning::{Concern, Warning};

/// The rules of one record.
#[derive(Clone, Debug)]
pub struct RecordRules {
    /// Those that it was played by.
    pub own: FullRules,
    /// The same, unless the user has chosen others.
    pub judged: FullRules,
    pub origin: RulesOrigin,
}

impl From<Rules> for RecordRules {
    fn from(rules: Rules) -> RecordRules {
        RecordRules { own: rules.into(), judged: rules.into(), origin: RulesOrigin::Record }
    }
}

impl RecordRules {
    /// By what a script states. Its moves may yet show a rule that we lack.
    pub(super) fn of(script: &Script, choice: &RuleChoice) -> Result<RecordRules, TextProblem> {
        let stated = stated_rules(script)?;
        let own = choice.own_rules(&stated).map_err(at(line_of_rules(script)))?;
        let origin = if stated.is_empty() { RulesOrigin::Default } else { RulesOrigin::Record };
        let rules = RecordRules::chosen(own, choice, origin);
        rules.judged.rules.check().map_err(|clash| TextProblem::from(clash).at(line_of_rules(script)))?;
        Ok(rules)
    }

    fn chosen(own: FullRules, choice: &RuleChoice, origin: RulesOrigin) -> RecordRules {
        let judged = choice.judged_by(&own);
        let are_own = judged.lacked == own.lacked && RuleDifference::all(own.rules, judged.rules).is_empty();
        RecordRules { own, judged, origin: if are_own { origin } else { RulesOrigin::Choice } }
    }

    fn warnings(&self, line: usize) -> Vec<Warning> {
        let differences = RuleDifference::all(self.own.rules, self.judged.rules);
        let overridden = (!differences.is_empty()).then_some(Concern::RulesOverridden { differences });
        let lacked = self.own.lacked.iter().map(|&rule| Concern::LackedRule { rule });
        overridden.into_iter().chain(lacked).map(|concern| concern.at(line)).collect()
    }
}

/// The game, with the warnings about its rules before the others.
pub fn play(script: &Script, choice: &RuleChoice) -> Result<(Played, RecordRules), TextProblem> {
    let mut rules = RecordRules::of(script, choice)?;
    // A rule that the user has set aside still explains the moves.
    let read_under = FullRules { rules: rules.judged.rules, lacked: rules.own.lacked.clone() };
    let mut played = replay::play(script, &read_under).map_err(|cause| with_rules(cause, script, &rules))?;
    let shown = played.lacked_rule();
    played.warnings.splice(..0, rules.warnings(line_of_rules(script)));
    // The rule held from the first move, not only from the one that shows it.
    if let Some(rule) = shown {
        rules.own.add_lacked(rule);
        rules = RecordRules::chosen(rules.own, choice, rules.origin);
    }
    Ok((played, rules))
}

fn stated_rules(script: &Script) -> Result<StatedRules, TextProblem> {
    let tag = script.tag(RULES_TAG).map(|tag| FullRules::read(tag.item).map_err(at(tag.line)));
    let variant = script.tag("Variant").map(|tag| Variant::read(tag.item).map_err(at(tag.line)));
    Ok(StatedRules {
        tag: tag.transpose()?,
        settings: script.settings.as_ref().map(|settings| settings.item.clone()).unwrap_or_default(),
        variant: variant.transpose()?.unwrap_or(Variant::Unstated),
        site: script.site,
    })
}

fn line_of_rules(script: &Script) -> usize {
    let of_tag = |name| script.tag(name).map(|tag| tag.line);
    let of_settings = script.settings.as_ref().map(|settings| settings.line);
    of_tag(RULES_TAG).or(of_settings).or(of_tag("Variant")).unwrap_or(1)
}

fn at(line: usize) -> impl Fn(RulesProblem) -> TextProblem {
    move |cause| TextProblem::from(cause).at(line)
}

/// Names the rules that a game has failed under, where they may be the reason.
fn with_rules(cause: TextProblem, script: &Script, applied: &RecordRules) -> TextProblem {
    let rules = applied.judged.rules;
    let fits =
        |rules: Rules| replay::play(script, &rules.into()).is_ok_and(|played| played.lacked_rule().is_none());
    let legal_as_stated = applied.origin == RulesOrigin::Choice && without_choice(script).is_some_and(fits);
    let legal_under: Vec<_> =
        PRESETS.iter().filter(|preset| fits(preset.rules)).map(|preset| preset.name).collect();
    // No preset has these two, and most records that need one do not say so.
    let legal_with = [RuleOption::MultipleRemovals, RuleOption::SafeMills]
        .map(RuleOption::name)
        .into_iter()
        .find(|name| rules.with_option(name, "true").is_ok_and(fits));
    let has_remedy = legal_as_stated || !legal_under.is_empty() || legal_with.is_some();
    if !has_remedy && (rules == Rules::default() || script.fault.is_some()) {
        return cause;
    }
    TextProblem::UnderRules { cause: Box::new(cause), rules, legal_as_stated, legal_under, legal_with }
}

/// The rules that a script is judged by if the user says nothing, provided that it states some and we have them.
fn without_choice(script: &Script) -> Option<Rules> {
    let rules = RecordRules::of(script, &Rules::default().into()).ok()?;
    rules.judged.exactly().ok().filter(|_| rules.origin == RulesOrigin::Record)
}
