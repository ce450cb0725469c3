//! What every request must pass, and the headers that every response carries.

use std::net::IpAddr;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::Refusal;

/// The most bytes of a request's line and headers.
pub const MAX_HEAD: usize = 64 << 10;

/// The most bytes of a query string: a game of more than 5,000 plies.
const MAX_QUERY: usize = 32 << 10;

const RESPONSE_HEADERS: [(header::HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    // Answers change as tables are solved, and the page when another version takes the port.
    (header::CACHE_CONTROL, "no-cache"),
];

pub async fn check(State(on_loopback): State<bool>, request: Request, next: Next) -> Response {
    let mut response = match objection(&request, on_loopback) {
        Some(refusal) => refusal.into_response(),
        None => next.run(request).await,
    };
    response
        .headers_mut()
        .extend(RESPONSE_HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

fn objection(request: &Request, on_loopback: bool) -> Option<Refusal> {
    // A web site can point its own name at this machine, but the browser then sends that name.
    let host = request.headers().get(header::HOST).and_then(|host| host.to_str().ok());
    if on_loopback && !host.is_some_and(names_loopback) {
        let reason = "the Host header must be localhost or a loopback address";
        return Some(Refusal::new(StatusCode::FORBIDDEN, reason));
    }
    let too_long = request.uri().query().is_some_and(|query| query.len() > MAX_QUERY);
    too_long.then(|| {
        Refusal::new(StatusCode::URI_TOO_LONG, format!("a query string has at most {MAX_QUERY} bytes"))
    })
}

/// Any port will do, as a tunnel may have changed it.
fn names_loopback(host: &str) -> bool {
    let without_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = without_port.map_or(host, |(name, _)| name);
    let address = name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(name);
    name.eq_ignore_ascii_case("localhost")
        || address.parse().is_ok_and(|ip: IpAddr| ip.to_canonical().is_loopback())
}
