//! A request's failure: a status, the reason in English, and the same as a code with arguments.

use std::fmt::{self, Display};

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::present::to_json;
use crate::{Error, GameProblem, TextProblem};

/// What the server itself refuses.
#[derive(Debug, thiserror::Error, Serialize)]
#[serde(tag = "code", rename_all = "kebab-case")]
#[derive(strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
pub enum ServerProblem {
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

    #[error("the server failed on this request, which is a bug in trilha")]
    Panicked,
}

impl ServerProblem {
    fn status(&self) -> StatusCode {
        match self {
            ServerProblem::NoSuchRoute => StatusCode::NOT_FOUND,
            ServerProblem::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            ServerProblem::ForeignHost | ServerProblem::ForeignOrigin => StatusCode::FORBIDDEN,
            ServerProblem::QueryTooLong { .. } => StatusCode::URI_TOO_LONG,
            ServerProblem::BodyTooLarge { .. } | ServerProblem::TooManyPlies { .. } => {
                StatusCode::PAYLOAD_TOO_LARGE
            }
            ServerProblem::BodyCutShort | ServerProblem::BotOwesRemoval => StatusCode::BAD_REQUEST,
            ServerProblem::BodyTooSlow => StatusCode::REQUEST_TIMEOUT,
            ServerProblem::Panicked => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }
}

#[derive(Clone, Debug, Serialize)]
struct MissingJson {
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
    missing: Option<MissingJson>,
}

impl Refusal {
    /// For a problem of any layer.
    pub fn of(status: StatusCode, problem: impl Display + Serialize) -> Refusal {
        let error = problem.to_string();
        let problem = serde_json::to_value(problem).expect("a problem has a form in JSON");
        Refusal { status, error, problem: Box::new(problem), missing: None }
    }
}

impl From<ServerProblem> for Refusal {
    fn from(problem: ServerProblem) -> Refusal {
        Refusal::of(problem.status(), problem)
    }
}

impl From<GameProblem> for Refusal {
    fn from(problem: GameProblem) -> Refusal {
        Error::from(problem).into()
    }
}

impl From<TextProblem> for Refusal {
    fn from(problem: TextProblem) -> Refusal {
        Error::from(problem).into()
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        match &error {
            Error::Invalid(_) => Refusal::of(StatusCode::BAD_REQUEST, error),
            Error::Missing(missing) => {
                let missing = MissingJson { table: missing.name(), command: missing.command() };
                Refusal { missing: Some(missing), ..Refusal::of(StatusCode::NOT_FOUND, error) }
            }
            _ => Refusal::of(StatusCode::INTERNAL_SERVER_ERROR, error),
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
        (self.status, media_type, to_json(&self)).into_response()
    }
}
