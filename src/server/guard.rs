//! What every request must pass, and the headers that every response carries.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::{Refusal, ServerProblem, WebOrigin};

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

/// Who may ask.
#[derive(Clone)]
pub struct Guard {
    /// Whether the server listens on a loopback address.
    pub on_loopback: bool,
    /// The other origins whose pages may call the API.
    pub allowed: Arc<[WebOrigin]>,
}

pub async fn check(State(guard): State<Guard>, request: Request, next: Next) -> Response {
    let mut response = match guard.objection(&request) {
        Some(problem) => Refusal::from(problem).into_response(),
        None => next.run(request).await,
    };
    for (name, value) in RESPONSE_HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

impl Guard {
    fn objection(&self, request: &Request) -> Option<ServerProblem> {
        // A web site can point its own name at this machine, but the browser then sends that name.
        if self.on_loopback && !header_text(request, "host").is_some_and(names_loopback) {
            return Some(ServerProblem::ForeignHost);
        }
        // A browser hides the reply from a foreign page, but would still let it ask for the work.
        if request.uri().path().starts_with("/api/") && is_from_another_origin(request) {
            let sent = request.headers().get(header::ORIGIN);
            if !sent.is_some_and(|sent| self.allowed.iter().any(|origin| origin.is(sent))) {
                return Some(ServerProblem::ForeignOrigin);
            }
        }
        let is_too_long = request.uri().query().is_some_and(|query| query.len() > MAX_QUERY);
        is_too_long.then_some(ServerProblem::QueryTooLong { most_bytes: MAX_QUERY })
    }
}

/// Whether a browser makes the request for a page that is not ours. Other programs send none of
/// these headers.
fn is_from_another_origin(request: &Request) -> bool {
    // The browser's own word is best, as it holds behind a proxy that changes `Host`.
    if let Some(site) = header_text(request, "sec-fetch-site") {
        let follows_a_link =
            request.method() == Method::GET && header_text(request, "sec-fetch-dest") == Some("document");
        return !(site == "same-origin" || site == "none" || follows_a_link);
    }
    // It gives that only over HTTPS and on loopback.
    let Some(origin) = header_text(request, "origin") else { return false };
    let origin_host = origin.split_once("://").map(|(_, host)| host);
    origin_host.is_none() || origin_host != header_text(request, "host")
}

fn header_text<'a>(request: &'a Request, name: &str) -> Option<&'a str> {
    request.headers().get(name)?.to_str().ok()
}

/// Any port will do, as a tunnel may have changed it.
fn names_loopback(host: &str) -> bool {
    let without_port = host.rsplit_once(':').filter(|(_, port)| port.parse::<u16>().is_ok());
    let name = without_port.map_or(host, |(name, _)| name);
    let address = name.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(name);
    name.eq_ignore_ascii_case("localhost")
        || address.parse().is_ok_and(|ip: IpAddr| ip.to_canonical().is_loopback())
}
