use axum::Json;
use axum::extract::{Path, State};
use rowcall_app::view::{Release, SignOffInput, Stage};

use crate::Studio;
use crate::failure::Reply;

/// The sheet's sign-off, what has changed since, and its stages.
#[utoipa::path(get, path = "/api/sheets/{sheet}/release", responses((status = OK, body = Release)))]
pub async fn get_release(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Reply<Release> {
    Ok(Json(studio.app.release(sheet).await?))
}

#[utoipa::path(post, path = "/api/sheets/{sheet}/sign-off", request_body = SignOffInput, responses((status = OK, body = Release)))]
pub async fn sign_off(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(input): Json<SignOffInput>,
) -> Reply<Release> {
    Ok(Json(studio.app.sign_off(sheet, input).await?))
}

/// They are part of the playbook. An empty list removes them.
#[utoipa::path(put, path = "/api/sheets/{sheet}/stages", request_body = Vec<Stage>, responses((status = OK, body = Release)))]
pub async fn set_stages(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(stages): Json<Vec<Stage>>,
) -> Reply<Release> {
    Ok(Json(studio.app.set_stages(sheet, stages).await?))
}
