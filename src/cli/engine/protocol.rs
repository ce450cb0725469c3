//! The protocol's plumbing: keywords, remarks and refusals.

use serde_json::json;

use crate::Error;
use crate::notation::printable;
use crate::present::to_json;

/// The words before a keyword, and those after it.
pub fn split_at_word<'a>(words: &'a [&'a str], keyword: &str) -> (&'a [&'a str], &'a [&'a str]) {
    match words.iter().position(|word| word.eq_ignore_ascii_case(keyword)) {
        Some(index) => (&words[..index], &words[index + 1..]),
        None => (words, &[]),
    }
}

pub fn has_word(words: &[&str], keyword: &str) -> bool {
    words.iter().any(|word| word.eq_ignore_ascii_case(keyword))
}

/// The number that follows a keyword.
pub fn number_after(words: &[&str], keyword: &str) -> Option<usize> {
    split_at_word(words, keyword).1.first()?.parse().ok()
}

/// A line that is meant for people.
pub fn info(message: &str) -> String {
    format!("info string {}", printable(message))
}

/// A line that is meant for programs.
pub fn json_info(kind: &str, fields: &serde_json::Value) -> String {
    format!("info string {kind} {}", to_json(fields))
}

/// Why a command was not carried out.
#[derive(PartialEq, Eq)]
pub struct Refusal {
    pub code: Code,
    pub message: String,
    pub token: Option<BadToken>,
}

/// The kind of fault, for programs.
#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    PositionInvalid,
    PositionHistoryIllegalAction,
    PositionUnavailable,
    RulesUnsupported,
    TableMissing,
    TableUnreadable,
    CommandInvalid,
}

/// The token at fault in a list of moves.
#[derive(PartialEq, Eq)]
pub struct BadToken {
    /// From 0.
    pub index: usize,
    pub text: String,
}

impl Refusal {
    pub fn new(code: Code, message: impl ToString) -> Refusal {
        Refusal { code, message: message.to_string(), token: None }
    }

    /// The one line of `StrictFailurePolicy`.
    pub fn strict_line(&self, command: &str) -> String {
        let mut error = json!({
            "protocol_version": 1,
            "status": "error",
            "code": self.code,
            "command": command,
            "message": printable(&self.message),
        });
        if let Some(token) = &self.token {
            error["action_index"] = token.index.into();
            error["token"] = printable(&token.text).into();
        }
        json_info("sanmill_error", &error)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        let code =
            if matches!(error, Error::Missing(_)) { Code::TableMissing } else { Code::TableUnreadable };
        Refusal::new(code, error)
    }
}
