//! `/api/query`: what `query --json` prints.

use super::Refusal;
use super::parameters::Parameters;
use crate::Rules;
use crate::analysis::Oracle;
use crate::game::Turn;
use crate::present::QueryJson;
use crate::probe::Tablebases;

/// The reply to a GET.
pub fn answer(tablebases: &Tablebases, rules: Rules, parameters: &Parameters) -> Result<QueryJson, Refusal> {
    Detail::asked_for(parameters)?.answer(tablebases, parameters.turn(rules)?)
}

/// How much an answer says.
#[derive(Clone, Copy)]
pub enum Detail {
    /// The position's value and distances.
    Value,
    /// Those, and every move, ranked.
    Moves,
}

impl Detail {
    pub fn asked_for(parameters: &Parameters) -> Result<Detail, Refusal> {
        let value_only = parameters.parsed("value_only", "true or false")?;
        Ok(if value_only == Some(true) { Detail::Value } else { Detail::Moves })
    }

    pub fn answer(self, tablebases: &Tablebases, turn: Turn) -> Result<QueryJson, Refusal> {
        let oracle = Oracle::new(tablebases, turn.rules())?;
        let answer = match self {
            Detail::Value => oracle.value(turn)?,
            Detail::Moves => oracle.ranked(turn)?,
        };
        Ok(answer.into())
    }
}
