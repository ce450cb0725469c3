//! The page's files, which are part of the binary: no request ever names a file on disk.

use axum::Router;
use axum::http::header;
use axum::routing::get;

struct PageFile {
    path: &'static str,
    text: &'static str,
}

macro_rules! embedded {
    ($($name:literal),* $(,)?) => {
        &[$(PageFile { path: concat!("/", $name), text: include_str!(concat!("page/", $name)) }),*]
    };
}

const INDEX: &[PageFile] = &[PageFile { path: "/", text: include_str!("page/index.html") }];

const IMAGES: &[PageFile] = embedded!["icon.svg"];

const STYLES: &[PageFile] =
    embedded!["style/board.css", "style/layout.css", "style/lists.css", "style/page.css", "style/panel.css"];

const SCRIPTS: &[PageFile] = embedded![
    "board/drawing.js",
    "board/geometry.js",
    "board/input.js",
    "board/picker.js",
    "main.js",
    "parts/activity.js",
    "parts/dom.js",
    "parts/history.js",
    "parts/notice.js",
    "parts/numbering.js",
    "parts/plot.js",
    "parts/question.js",
    "parts/refutation.js",
    "parts/rules-editor.js",
    "parts/rules-menu.js",
    "parts/sharing.js",
    "parts/stage.js",
    "parts/verdict.js",
    "server/api.js",
    "server/replies.js",
    "server/requests.js",
    "state/address.js",
    "state/memory.js",
    "state/place.js",
    "state/progress.js",
    "state/records.js",
    "views/explore.js",
    "views/findings.js",
    "views/lines.js",
    "views/play.js",
    "views/report.js",
    "views/review.js",
    "views/room.js",
    "views/setup.js",
    "views/train.js",
    "words/english-problems.js",
    "words/english.js",
    "words/portuguese-problems.js",
    "words/portuguese-reading.js",
    "words/portuguese.js",
    "words/problems.js",
    "words/text.js",
];

pub fn routes() -> Router {
    let by_media_type = [
        ("text/html; charset=utf-8", INDEX),
        ("image/svg+xml", IMAGES),
        ("text/css; charset=utf-8", STYLES),
        ("text/javascript; charset=utf-8", SCRIPTS),
    ];
    let mut routes = Router::new();
    for (media_type, files) in by_media_type {
        for &PageFile { path, text } in files {
            routes = routes.route(path, get(async move || ([(header::CONTENT_TYPE, media_type)], text)));
        }
    }
    routes
}
