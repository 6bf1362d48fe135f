use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::IntoResponse;
use rowcall_app::view::{CaseResult, ResultOptions};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::Studio;
use crate::failure::{Failure, Reply};

/// A finished case's verdict with its evidence.
#[utoipa::path(get, path = "/api/runs/{run}/cases/{position}", params(ResultOptions), responses((status = OK, body = CaseResult)))]
pub async fn get_result(
    State(studio): State<Studio>,
    Path((run, position)): Path<(i64, u32)>,
    Query(options): Query<ResultOptions>,
) -> Reply<CaseResult> {
    Ok(Json(studio.app.result(run, position, options).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Shelf {
    /// The run whose evidence it is. An approval's needs none.
    run: Option<i64>,
}

/// A screenshot, by the path that a result gives.
#[utoipa::path(
    get, path = "/api/sheets/{sheet}/screenshots/{hash}", params(Shelf), responses((status = OK, content_type = "image/jpeg"))
)]
pub async fn get_screenshot(
    State(studio): State<Studio>,
    Path((sheet, hash)): Path<(i64, String)>,
    Query(shelf): Query<Shelf>,
) -> Result<impl IntoResponse, Failure> {
    let jpeg = studio.app.screenshot(sheet, shelf.run, hash).await?;
    Ok(([(CONTENT_TYPE, "image/jpeg"), (CACHE_CONTROL, "private, max-age=31536000, immutable")], jpeg))
}

/// A drawing of a recorded screen, by the path that a result gives.
#[utoipa::path(
    get, path = "/api/sheets/{sheet}/drawings/{record}/{screen}", params(Shelf), responses((status = OK, content_type = "image/svg+xml"))
)]
pub async fn get_drawing(
    State(studio): State<Studio>,
    Path((sheet, record, screen)): Path<(i64, String, usize)>,
    Query(shelf): Query<Shelf>,
) -> Result<impl IntoResponse, Failure> {
    let svg = studio.app.drawing(sheet, shelf.run, record, screen).await?;
    let inert = "default-src 'none'; style-src 'unsafe-inline'; sandbox";
    Ok((
        [(CONTENT_TYPE, "image/svg+xml"), (CONTENT_SECURITY_POLICY, inert), (CACHE_CONTROL, "private, max-age=3600")],
        svg,
    ))
}
