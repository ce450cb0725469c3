//! What the first release promised: its Rust API, and the replies of its commands and routes.
//!
//! These tests may be added to, but never changed to suit new code. `.ci/api` checks the API again,
//! from its documentation.

mod api;
mod replies;
