//! Why a command was not carried out, in Sanmill's codes.

use serde_json::{Value as Json, json};

use crate::error::Error;
use crate::notation::printable;

#[derive(Clone, PartialEq, Eq)]
pub struct EngineRefusal {
    pub code: RefusalCode,
    pub message: String,
    pub token: Option<BadToken>,
    /// What was wrong with the `position` before, if that is why there is none.
    position_error: Option<RefusalCode>,
}

/// The kind of fault, for programs.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum RefusalCode {
    InvalidFen,
    InvalidPositionCommand,
    PositionHistoryTruncated,
    PositionHistoryIllegalAction,
    PositionUnavailable,
    RulesUnsupported,
    TableMissing,
    TableUnreadable,
    ValueUnknown,
    CommandInvalid,
}

/// The token at fault in a list of moves.
#[derive(Clone, PartialEq, Eq)]
pub struct BadToken {
    /// From 0.
    pub index: usize,
    pub text: String,
}

impl EngineRefusal {
    pub fn new(code: RefusalCode, message: impl ToString) -> EngineRefusal {
        EngineRefusal { code, message: message.to_string(), token: None, position_error: None }
    }

    /// The refusal of a later command, after this one of a `position`.
    pub fn leaves_no_position(self) -> EngineRefusal {
        EngineRefusal { code: RefusalCode::PositionUnavailable, position_error: Some(self.code), ..self }
    }

    /// The fields of a `sanmill_error`.
    pub fn as_error(&self, command: &str) -> Json {
        let mut error = self.fields("error");
        error["command"] = command.into();
        if let Some(token) = &self.token {
            error["action_index"] = token.index.into();
            error["token"] = printable(&token.text).into();
        }
        error
    }

    /// The fields of a `sanmill_state`.
    pub fn as_state(&self) -> Json {
        let Some(cause) = self.position_error else { return self.fields("error") };
        let mut state = self.fields("position_unavailable");
        state["position_error_code"] = json!(cause);
        state
    }

    fn fields(&self, status: &str) -> Json {
        json!({
            "protocol_version": 1,
            "status": status,
            "code": self.code,
            "message": printable(&self.message),
        })
    }
}

impl From<Error> for EngineRefusal {
    fn from(error: Error) -> EngineRefusal {
        let code = match error {
            Error::Missing(_) => RefusalCode::TableMissing,
            _ if error.is_unknown_value() => RefusalCode::ValueUnknown,
            _ => RefusalCode::TableUnreadable,
        };
        EngineRefusal::new(code, error)
    }
}
