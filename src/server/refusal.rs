//! A request's failure, as a status and a JSON object.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use crate::Error;

#[derive(Serialize)]
pub struct Refusal {
    #[serde(skip)]
    status: StatusCode,
    error: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    missing: Option<Missing>,
}

#[derive(Serialize)]
struct Missing {
    table: String,
    command: String,
}

impl Refusal {
    pub fn new(status: StatusCode, reason: impl Into<String>) -> Refusal {
        Refusal { status, error: reason.into(), missing: None }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Refusal {
        let reason = error.to_string();
        match error {
            Error::Invalid(_) => Refusal::new(StatusCode::BAD_REQUEST, reason),
            Error::Missing { table, command, .. } => Refusal {
                missing: Some(Missing { table, command }),
                ..Refusal::new(StatusCode::NOT_FOUND, reason)
            },
            _ => Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, reason),
        }
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self)).into_response()
    }
}
