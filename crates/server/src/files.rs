//! Serves a single-page app out of the binary.

use std::path::Path;

use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use rust_embed::RustEmbed;

/// The file at `uri` under `folder`. Any other path without an extension is a view, and gets the page.
pub fn serve<Files: RustEmbed>(folder: &str, uri: Uri) -> Response {
    let path = uri.path().trim_start_matches('/');
    let is_view = Path::new(path).extension().is_none();
    let Some(file) = Files::get(&format!("{folder}{}", if is_view { "index.html" } else { path })) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    // Vite names what it puts in assets/ by content.
    let caching = if path.starts_with("assets/") && !is_view { "max-age=31536000, immutable" } else { "no-cache" };
    ([(CONTENT_TYPE, file.metadata.mimetype()), (CACHE_CONTROL, caching)], file.data).into_response()
}

/// A file to be saved and never shown, so that nothing in it runs as the studio.
pub fn download(name: &str, kind: &'static str, body: axum::body::Body) -> Response {
    let name =
        percent_encoding::utf8_percent_encode(name, percent_encoding::NON_ALPHANUMERIC).to_string().replace("%2E", ".");
    ([("content-type", kind.to_owned()), ("content-disposition", format!("attachment; filename*=UTF-8''{name}"))], body)
        .into_response()
}
