use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::response::Response;
use rowcall_app::view::{Diff, ImportOptions, Paging, TrialInput, VersionChoice, Versions};

use crate::failure::{Failure, Reply};
use crate::{Studio, files};

/// The playbook's history, and its trial.
#[utoipa::path(get, path = "/api/sheets/{sheet}/versions", params(Paging), responses((status = OK, body = Versions)))]
pub async fn list_versions(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Query(paging): Query<Paging>,
) -> Reply<Versions> {
    Ok(Json(studio.app.versions(sheet, paging).await?))
}

#[utoipa::path(get, path = "/api/sheets/{sheet}/versions/{before}/diff/{after}", responses((status = OK, body = Diff)))]
pub async fn compare_versions(
    State(studio): State<Studio>,
    Path((sheet, before, after)): Path<(i64, u32, u32)>,
) -> Reply<Diff> {
    Ok(Json(studio.app.compare_versions(sheet, before, after).await?))
}

/// Puts another version to use. It must pass the gate, unless it led up to the present one.
#[utoipa::path(put, path = "/api/sheets/{sheet}/version", request_body = VersionChoice, responses((status = OK, body = Versions)))]
pub async fn use_version(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(choice): Json<VersionChoice>,
) -> Reply<Versions> {
    Ok(Json(studio.app.use_version(sheet, choice).await?))
}

/// The playbook as a TOML file, with no secret in it.
#[utoipa::path(get, path = "/api/sheets/{sheet}/playbook/file", responses((status = OK, body = String, content_type = "application/toml")))]
pub async fn export_playbook(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Result<Response, Failure> {
    Ok(files::download("playbook.toml", "application/toml", studio.app.export_playbook(sheet).await?.into()))
}

/// Makes a new version of such a file, if it passes the gate.
#[utoipa::path(
    put, path = "/api/sheets/{sheet}/playbook/file", params(ImportOptions),
    request_body(content = String, content_type = "application/octet-stream"), responses((status = OK, body = Versions))
)]
pub async fn import_playbook(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Query(options): Query<ImportOptions>,
    file: Bytes,
) -> Reply<Versions> {
    Ok(Json(studio.app.import_playbook(sheet, &file, options).await?))
}

#[utoipa::path(post, path = "/api/sheets/{sheet}/trial", request_body = TrialInput, responses((status = OK, body = Versions)))]
pub async fn start_trial(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(input): Json<TrialInput>,
) -> Reply<Versions> {
    Ok(Json(studio.app.start_trial(sheet, input).await?))
}

#[utoipa::path(delete, path = "/api/sheets/{sheet}/trial", responses((status = OK, body = Versions)))]
pub async fn drop_trial(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Reply<Versions> {
    Ok(Json(studio.app.drop_trial(sheet).await?))
}

#[utoipa::path(post, path = "/api/sheets/{sheet}/trial/promotion", responses((status = OK, body = Versions)))]
pub async fn promote_trial(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Reply<Versions> {
    Ok(Json(studio.app.promote_trial(sheet).await?))
}
