//! The page's files. Each has a route of its own, so no request ever names a file on disk.

use axum::Router;
use axum::http::header;
use axum::routing::get;

use super::{Refusal, ServerProblem};

/// A release build holds the files. A debug build reads them from the checkout, so an edit shows at once.
#[derive(rust_embed::Embed)]
#[folder = "src/server/page"]
struct PageFiles;

pub fn routes() -> Router {
    let mut routes = Router::new();
    for name in PageFiles::iter() {
        let path = if name == "index.html" { "/".to_owned() } else { format!("/{name}") };
        let serve = async move || {
            let file = PageFiles::get(&name).ok_or(ServerProblem::NoSuchRoute)?;
            Ok::<_, Refusal>(([(header::CONTENT_TYPE, file.metadata.mimetype().to_owned())], file.data))
        };
        routes = routes.route(&path, get(serve));
    }
    routes
}
