//! The parameters of a query string. One that is repeated or unknown is an error, never ignored.

use std::str::FromStr;

use axum::extract::Query;
use axum::http::{StatusCode, Uri};
use serde::Serialize;

use super::Refusal;
use crate::game::{GameProblem, RuleOption, Turn};
use crate::notation::{self, Notation, RuleChoice};
use crate::{Colour, Move, Rules};

/// The parameter that names the preset which the rule options change.
pub const PRESET: &str = "rules";

/// Why the parameters of a request are refused.
#[derive(Debug, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[derive(strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum ParameterProblem {
    #[error("the query string cannot be read: {cause}")]
    BadQueryString { cause: String },

    #[error("there is no parameter {name:?}; this route takes {}", known.join(", "))]
    UnknownParameter { name: String, known: Vec<String> },

    #[error("the parameter {name} is given twice")]
    RepeatedParameter { name: String },

    #[error("the parameter {name} is needed, as in {name}={example}")]
    MissingParameter { name: &'static str, example: &'static str },

    #[error("the parameter {name} is {expected}, not {value:?}")]
    BadParameter { name: String, expected: String, value: String },
}

impl From<ParameterProblem> for Refusal {
    fn from(problem: ParameterProblem) -> Refusal {
        Refusal::of(StatusCode::BAD_REQUEST, problem)
    }
}

/// The name of the parameter that sets an option, and of its field in a reply.
pub fn name_of(option: RuleOption) -> String {
    option.name().replace('-', "_")
}

pub struct Parameters(Vec<(String, String)>);

impl Parameters {
    /// Reads the parameters of a route that takes those named, besides the rules.
    pub fn read(uri: &Uri, names: &[&str]) -> Result<Parameters, ParameterProblem> {
        let own = names.iter().chain(&[PRESET]).map(ToString::to_string);
        Parameters::among(uri, own.chain(RuleOption::ALL.map(name_of)).collect())
    }

    /// Reads the parameters of a route whose rules are already settled.
    pub fn read_without_rules(uri: &Uri, names: &[&str]) -> Result<Parameters, ParameterProblem> {
        Parameters::among(uri, names.iter().map(ToString::to_string).collect())
    }

    fn among(uri: &Uri, known: Vec<String>) -> Result<Parameters, ParameterProblem> {
        let Query(pairs): Query<Vec<(String, String)>> = Query::try_from_uri(uri)
            .map_err(|rejection| ParameterProblem::BadQueryString { cause: rejection.body_text() })?;
        let mut parameters = Parameters(Vec::new());
        for (given, value) in pairs {
            // A flag's own spelling, such as `fly-at`, does as well as `fly_at`.
            let name = given.replace('-', "_");
            if !known.contains(&name) {
                return Err(ParameterProblem::UnknownParameter { name: given, known });
            }
            if parameters.text(&name).is_some() {
                return Err(ParameterProblem::RepeatedParameter { name });
            }
            parameters.0.push((name, value));
        }
        Ok(parameters)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(given, _)| given == name).map(|(_, value)| value.as_str())
    }

    pub fn needed(&self, name: &'static str, example: &'static str) -> Result<&str, ParameterProblem> {
        self.text(name).ok_or(ParameterProblem::MissingParameter { name, example })
    }

    /// What bare numbers among moves are.
    pub fn notation(&self) -> Result<Notation, ParameterProblem> {
        let named = |name: &str| match name.to_lowercase().as_str() {
            "auto" => Some(Notation::Auto),
            "openspiel" => Some(Notation::OpenSpiel),
            _ => None,
        };
        Ok(self.parsed_by("notation", "auto or openspiel", named)?.unwrap_or_default())
    }

    /// Where `position` and `moves` lead. Rules that the moves state hold, unless a parameter gives others.
    pub fn turn(&self, rules: Rules) -> Result<Turn, Refusal> {
        let position = self.needed("position", "start")?;
        let moves = self.text("moves").unwrap_or_default();
        Ok(notation::read_turn(position, moves, self.choice(rules), self.notation()?)?)
    }

    /// The rules for a file of games. The request's `rules` outrank a record's own only if it says so.
    pub fn choice_for_records(&self, rules: Rules) -> Result<RuleChoice, ParameterProblem> {
        let named = |name: &str| match name {
            "record" => Some(rules.into()),
            "request" => Some(self.choice(rules)),
            _ => None,
        };
        Ok(self.parsed_by("judge_by", "record or request", named)?.unwrap_or(rules.into()))
    }

    /// The options of the request's `rules` that it names. A preset names them all.
    fn choice(&self, rules: Rules) -> RuleChoice {
        let is_named = |&option: &RuleOption| self.text(PRESET).or(self.text(&name_of(option))).is_some();
        RuleChoice::new(rules, &RuleOption::ALL.into_iter().filter(is_named).collect::<Vec<_>>())
    }

    /// The one whole move that the parameter `move` gives.
    pub fn played(&self) -> Result<Move, Refusal> {
        Ok(Move::from_str(self.needed("move", "d6")?)?)
    }

    pub fn colour(&self, name: &str) -> Result<Option<Colour>, ParameterProblem> {
        let named = |text: &str| match text {
            "white" => Some(Colour::White),
            "black" => Some(Colour::Black),
            _ => None,
        };
        self.parsed_by(name, "white or black", named)
    }

    /// The parameter `seed`, or else a random one.
    pub fn seed(&self) -> Result<u64, ParameterProblem> {
        Ok(self.parsed("seed", "a whole number below 2^64")?.unwrap_or_else(|| fastrand::u64(..)))
    }

    pub fn parsed<T: FromStr>(&self, name: &str, expected: &str) -> Result<Option<T>, ParameterProblem> {
        self.parsed_by(name, expected, |text| text.parse().ok())
    }

    /// The parameter as `parse` reads it, if it is given. `expected` describes what `parse` takes.
    pub fn parsed_by<T>(
        &self,
        name: &str,
        expected: &str,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<Option<T>, ParameterProblem> {
        let refused = |text: &str| ParameterProblem::BadParameter {
            name: name.to_owned(),
            expected: expected.to_owned(),
            value: text.to_owned(),
        };
        self.text(name).map(|text| parse(text).ok_or_else(|| refused(text))).transpose()
    }

    /// The preset that is asked for, or else the server's rules, as the other parameters change it.
    pub fn rules(&self, default: Rules) -> Result<Rules, GameProblem> {
        let mut rules = self.text(PRESET).map_or(Ok(default), Rules::preset)?;
        for option in RuleOption::ALL {
            if let Some(value) = self.text(&name_of(option)) {
                rules = option.set(rules, value)?;
            }
        }
        rules.check()
    }
}
