//! The files of `console/`, compiled in.

use std::hash::BuildHasher;

use axum::{
    http::{HeaderMap, StatusCode, header},
    response::{Html, IntoResponse, Response},
};
use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/console");

pub fn page() -> Html<&'static str> {
    Html(include_str!("../../console/index.html"))
}

/// A browser asks each time whether its copy is current, so that it never mixes the files of two versions.
pub fn file(path: &str, sent: &HeaderMap) -> Response {
    let Some((file, media_type)) = FILES.get_file(path).zip(media_type(path)) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let tag = format!("\"{:x}\"", foldhash::quality::FixedState::default().hash_one(file.contents()));
    if sent.get(header::IF_NONE_MATCH).is_some_and(|known| *known == tag) {
        return (StatusCode::NOT_MODIFIED, [(header::ETAG, tag)]).into_response();
    }
    ([(header::CONTENT_TYPE, media_type), (header::ETAG, &tag)], file.contents()).into_response()
}

/// HTML is not among them: the page is served only with its policy.
fn media_type(path: &str) -> Option<&'static str> {
    match path.rsplit_once('.')?.1 {
        "js" => Some("text/javascript; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        "ftl" | "txt" => Some("text/plain; charset=utf-8"),
        _ => None,
    }
}
