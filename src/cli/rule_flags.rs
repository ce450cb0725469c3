//! The flags that choose the rules: `--rules`, and one for each option in the game's list.

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::game::{OptionKind, PRESETS, RuleChanges, RuleOption, Rules};
use crate::notation::RuleChoice;

const PRESET: &str = "rules";
const HEADING: &str = "Rules";

/// What the flags say about the rules, and no more, so that a record's own rules can fill the rest.
#[derive(Clone, Debug, Default)]
pub struct RuleFlags {
    pub preset: Option<Rules>,
    pub changes: RuleChanges,
}

impl RuleFlags {
    /// The preset, as the other flags change it.
    pub fn rules(&self) -> Rules {
        self.changes.applied_to(self.preset.unwrap_or_default())
    }

    /// What a flag gives outranks a record's own rules. A preset gives every option.
    pub fn choice(&self) -> RuleChoice {
        let chosen = if self.preset.is_some() { &RuleOption::ALL } else { self.changes.given() };
        RuleChoice::new(self.rules(), chosen)
    }
}

impl Args for RuleFlags {
    fn augment_args(command: Command) -> Command {
        let presets = PRESETS.map(|preset| preset.name).join(", ");
        let preset = flag(PRESET.to_owned())
            .value_name("NAME")
            .value_parser(Rules::preset)
            .help(format!("A preset: {presets}; --help lists the flags that change it [default: trilha]"));
        // In the short help they would bury each command's own flags.
        let options = RuleOption::ALL.into_iter().flat_map(flags_of).map(|flag| flag.hide_short_help(true));
        command.arg(preset).args(options)
    }

    fn augment_args_for_update(command: Command) -> Command {
        RuleFlags::augment_args(command)
    }
}

impl FromArgMatches for RuleFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<RuleFlags, clap::Error> {
        let refuse = |problem| clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("{problem}\n"));
        let mut changes = RuleChanges::default();
        for option in RuleOption::ALL {
            if let Some(value) = given_value(option, matches) {
                changes.set(option, value).map_err(refuse)?;
            }
        }
        let flags = RuleFlags { preset: matches.get_one(PRESET).copied(), changes };
        flags.rules().check().map_err(refuse)?;
        Ok(flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = RuleFlags::from_arg_matches(matches)?;
        Ok(())
    }
}

fn flag(name: String) -> Arg {
    Arg::new(name.clone()).long(name).global(true).help_heading(HEADING)
}

fn negated(option: RuleOption) -> String {
    format!("no-{}", option.name())
}

/// A switch has two flags. Help shows only the one that changes the default game.
fn flags_of(option: RuleOption) -> Vec<Arg> {
    let own = flag(option.name().to_owned()).help(option.help());
    let default = option.value(Rules::default());
    match option.kind() {
        OptionKind::Switch => {
            let is_usually_on = default == "true";
            let off = flag(negated(option)).help(option.help()).conflicts_with(option.name());
            vec![
                own.action(ArgAction::SetTrue).hide(is_usually_on),
                off.action(ArgAction::SetTrue).hide(!is_usually_on),
            ]
        }
        OptionKind::Choice(words) => {
            let help = format!("{}: {} [default: {default}]", option.help(), words.join(" or "));
            let choices = PossibleValuesParser::new(words);
            vec![own.value_name("WHICH").value_parser(choices).hide_possible_values(true).help(help)]
        }
        OptionKind::Plies => vec![own.value_name("PLIES")],
        OptionKind::Men => vec![own.value_name("N")],
    }
}

fn given_value(option: RuleOption, matches: &ArgMatches) -> Option<&str> {
    match option.kind() {
        OptionKind::Switch if matches.get_flag(option.name()) => Some("true"),
        OptionKind::Switch => matches.get_flag(&negated(option)).then_some("false"),
        OptionKind::Choice(_) | OptionKind::Plies | OptionKind::Men => {
            matches.get_one::<String>(option.name()).map(String::as_str)
        }
    }
}
