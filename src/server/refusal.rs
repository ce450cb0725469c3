//! A request's failure: a status, the reason in English, and the same as a code with arguments.

use std::fmt::{self, Display};

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::notation::{self, to_json};
use crate::{Error, game};

/// What the server itself refuses.
#[derive(Debug, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
pub enum Problem {
    #[error("there is no such page or route")]
    NoSuchRoute,

    #[error("this route takes another method")]
    WrongMethod,

    #[error("the Host header must be localhost or a loopback address")]
    ForeignHost,

    #[error("pages of this origin may not call the API; `trilha serve --allow-origin ORIGIN` lets them")]
    ForeignOrigin,

    #[error("a query string has at most {most_bytes} bytes")]
    QueryTooLong { most_bytes: usize },

    #[error("this route takes a body of at most {most_bytes} bytes")]
    BodyTooLarge { most_bytes: usize },

    #[error("the request's body did not arrive whole")]
    BodyCutShort,

    #[error("the request's body was too long in coming")]
    BodyTooSlow,

    #[error(
        "the file has {plies} plies, and the server takes at most {most_plies}; `trilha analyse` takes more"
    )]
    TooManyPlies { plies: usize, most_plies: usize },

    #[error("the bot plays whole turns, but this position owes a removal")]
    BotOwesRemoval,

    #[error("the server has too many large requests in hand; try again shortly")]
    Busy,

    #[error("the server failed on this request, which is a bug in trilha")]
    Panicked,
}

impl Problem {
    fn status(&self) -> StatusCode {
        match self {
            Problem::NoSuchRoute => StatusCode::NOT_FOUND,
            Problem::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Problem::ForeignHost | Problem::ForeignOrigin => StatusCode::FORBIDDEN,
            Problem::QueryTooLong { .. } => StatusCode::URI_TOO_LONG,
            Problem::BodyTooLarge { .. } | Problem::TooManyPlies { .. } => StatusCode::PAYLOAD_TOO_LARGE,
            Problem::BodyCutShort | Problem::BotOwesRemoval => StatusCode::BAD_REQUEST,
            Problem::BodyTooSlow => StatusCode::REQUEST_TIMEOUT,
            Problem::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Problem::Panicked => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

/// The code and the arguments of an [`Error`].
#[derive(Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
enum Failure {
    /// Bad input that has no code of its own.
    Invalid,
    MissingTable(MissingTable),
    DamagedTable {
        file: String,
    },
    Failed,
}

#[derive(Clone, Debug, Serialize)]
struct MissingTable {
    table: String,
    command: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    error: String,
    problem: Box<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    missing: Option<MissingTable>,
}

impl Refusal {
    /// For a problem of any layer.
    pub fn of(status: StatusCode, problem: impl Display + Serialize) -> Refusal {
        Refusal::worded(status, problem.to_string(), problem)
    }

    fn worded(status: StatusCode, error: String, problem: impl Serialize) -> Refusal {
        let problem = serde_json::to_value(problem).expect("a problem has a form in JSON");
        Refusal { status, error, problem: Box::new(problem), missing: None }
    }
}

impl From<Problem> for Refusal {
    fn from(problem: Problem) -> Refusal {
        Refusal::of(problem.status(), problem)
    }
}

impl From<game::Problem> for Refusal {
    fn from(problem: game::Problem) -> Refusal {
        Refusal::of(StatusCode::BAD_REQUEST, problem)
    }
}

impl From<notation::Problem> for Refusal {
    fn from(problem: notation::Problem) -> Refusal {
        Refusal::of(StatusCode::BAD_REQUEST, problem)
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        let words = error.to_string();
        match error {
            Error::Invalid(_) => Refusal::worded(StatusCode::BAD_REQUEST, words, Failure::Invalid),
            Error::Missing { table, command, .. } => {
                let missing = MissingTable { table, command };
                let failure = Failure::MissingTable(missing.clone());
                Refusal { missing: Some(missing), ..Refusal::worded(StatusCode::NOT_FOUND, words, failure) }
            }
            Error::Damaged { path, .. } => {
                let failure = Failure::DamagedTable { file: path.display().to_string() };
                Refusal::worded(StatusCode::INTERNAL_SERVER_ERROR, words, failure)
            }
            _ => Refusal::worded(StatusCode::INTERNAL_SERVER_ERROR, words, Failure::Failed),
        }
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.error)
    }
}

impl std::error::Error for Refusal {}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let media_type = [(header::CONTENT_TYPE, "application/json")];
        let mut response = (self.status, media_type, to_json(&self)).into_response();
        if response.status() == StatusCode::SERVICE_UNAVAILABLE {
            let headers = response.headers_mut();
            headers.insert(header::RETRY_AFTER, HeaderValue::from_static("5"));
            headers.insert(header::CONNECTION, HeaderValue::from_static("close"));
        }
        response
    }
}
