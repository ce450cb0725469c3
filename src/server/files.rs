//! The page's files, which are part of the binary: no request ever names a file on disk.

use axum::Router;
use axum::http::header;
use axum::routing::get;

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        &[$((concat!("/", $name), include_str!(concat!("page/", $name)))),*]
    };
}

/// By media type, each with its path.
const FILES: [(&str, &[(&str, &str)]); 4] = [
    ("text/html; charset=utf-8", &[("/", include_str!("page/index.html"))]),
    ("image/svg+xml", embedded!["icon.svg"]),
    ("text/css; charset=utf-8", embedded!["board.css", "page.css", "panel.css"]),
    (
        "text/javascript; charset=utf-8",
        embedded![
            "address.js",
            "api.js",
            "board-input.js",
            "board.js",
            "dom.js",
            "english.js",
            "explore.js",
            "geometry.js",
            "history.js",
            "main.js",
            "notice.js",
            "picker.js",
            "play.js",
            "plot.js",
            "portuguese.js",
            "review.js",
            "rules.js",
            "setup.js",
            "stage.js",
            "text.js",
            "verdict.js",
        ],
    ),
];

pub fn routes() -> Router {
    let mut routes = Router::new();
    for (media_type, files) in FILES {
        for &(path, text) in files {
            routes = routes.route(path, get(async move || ([(header::CONTENT_TYPE, media_type)], text)));
        }
    }
    routes
}
