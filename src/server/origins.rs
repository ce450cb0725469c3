//! The web sites whose pages may call the API.

use std::str::FromStr;
use std::time::Duration;

use axum::Router;
use axum::http::{HeaderValue, Method, Uri, header};
use tower_http::cors::{AllowOrigin, CorsLayer};

/// How long a browser may remember that its page is allowed.
const PERMISSION_LASTS: Duration = Duration::from_secs(600);

/// A scheme, a host and a port, spelt as a browser sends them.
#[derive(Clone, Debug)]
pub struct WebOrigin(HeaderValue);

#[derive(Debug, thiserror::Error)]
#[error(
    "an origin is one site's scheme, host and port, such as https://example.org or http://localhost:3000"
)]
pub struct NotAnOrigin;

impl WebOrigin {
    pub fn is(&self, sent: &HeaderValue) -> bool {
        self.0 == sent
    }
}

impl FromStr for WebOrigin {
    type Err = NotAnOrigin;

    fn from_str(text: &str) -> Result<WebOrigin, NotAnOrigin> {
        let text = text.strip_suffix('/').unwrap_or(text).to_ascii_lowercase();
        let uri: Uri = text.parse().map_err(|_| NotAnOrigin)?;
        let scheme = uri.scheme_str().ok_or(NotAnOrigin)?;
        let host = uri.host().filter(|host| !host.is_empty() && !host.contains('*')).ok_or(NotAnOrigin)?;
        let site = format!("{scheme}://{host}");
        let with_port = uri.port_u16().map_or_else(|| site.clone(), |port| format!("{site}:{port}"));
        // Anything else in the text, such as a path or a user's name, would never match.
        if with_port != text {
            return Err(NotAnOrigin);
        }
        let has_usual_port = matches!((scheme, uri.port_u16()), ("http", Some(80)) | ("https", Some(443)));
        let as_sent = if has_usual_port { site } else { with_port };
        as_sent.parse().map(WebOrigin).map_err(|_| NotAnOrigin)
    }
}

/// Adds the headers by which a browser lets pages of these origins read the replies.
pub fn share_with(allowed: &[WebOrigin], routes: Router) -> Router {
    if allowed.is_empty() {
        return routes;
    }
    let sharing = CorsLayer::new()
        .allow_origin(AllowOrigin::list(allowed.iter().map(|origin| origin.0.clone())))
        .allow_methods([Method::GET, Method::POST])
        .allow_headers([header::AUTHORIZATION, header::CONTENT_TYPE])
        .allow_private_network(true)
        .max_age(PERMISSION_LASTS);
    routes.layer(sharing)
}
