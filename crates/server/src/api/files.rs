use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Path, State};
use axum::http::StatusCode;
use rowcall_app::view::Upload;
use rowcall_app::{Error, Mistake, UPLOAD_LIMIT};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::Studio;
use crate::failure::{Failure, Reply};

pub fn router() -> OpenApiRouter<Studio> {
    OpenApiRouter::new()
        .routes(routes!(list_files))
        .routes(routes!(put_file, delete_file))
        .layer(DefaultBodyLimit::max(UPLOAD_LIMIT))
}

/// The files that the project's steps may attach.
#[utoipa::path(get, path = "/api/projects/{project}/files", responses((status = OK, body = Vec<Upload>)))]
async fn list_files(State(studio): State<Studio>, Path(project): Path<i64>) -> Reply<Vec<Upload>> {
    Ok(Json(studio.app.uploads(project).await?))
}

/// Adds a file of up to 50 MB, or replaces the one with that name.
#[utoipa::path(
    put, path = "/api/projects/{project}/files/{name}",
    request_body(content = String, content_type = "application/octet-stream"), responses((status = OK, body = Vec<Upload>))
)]
async fn put_file(
    State(studio): State<Studio>,
    Path((project, name)): Path<(i64, String)>,
    body: Result<Bytes, BytesRejection>,
) -> Reply<Vec<Upload>> {
    let bytes = body.map_err(|rejection| match rejection.status() {
        StatusCode::PAYLOAD_TOO_LARGE => Error::from(Mistake::FileSize).into(),
        _ => Failure::Malformed,
    })?;
    Ok(Json(studio.app.put_upload(project, name, bytes.into()).await?))
}

/// Removes a file.
#[utoipa::path(delete, path = "/api/projects/{project}/files/{name}", responses((status = OK, body = Vec<Upload>)))]
async fn delete_file(State(studio): State<Studio>, Path((project, name)): Path<(i64, String)>) -> Reply<Vec<Upload>> {
    Ok(Json(studio.app.delete_upload(project, name).await?))
}
