use axum::Json;
use axum::extract::{Path, State};
use rowcall_app::view::{RoutineInput, RoutinePreview, Routines};

use crate::Studio;
use crate::failure::Reply;

/// The routines that the sheet can call.
#[utoipa::path(get, path = "/api/sheets/{sheet}/routines", responses((status = OK, body = Routines)))]
pub async fn list_routines(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Reply<Routines> {
    Ok(Json(studio.app.routines(sheet).await?))
}

/// Adds a routine to the sheet's playbook, or edits one in the playbook that holds it.
#[utoipa::path(post, path = "/api/sheets/{sheet}/routines", request_body = RoutineInput, responses((status = OK, body = Routines)))]
pub async fn save_routine(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(input): Json<RoutineInput>,
) -> Reply<Routines> {
    Ok(Json(studio.app.save_routine(sheet, input).await?))
}

/// What saving it would do.
#[utoipa::path(post, path = "/api/sheets/{sheet}/routine-preview", request_body = RoutineInput, responses((status = OK, body = RoutinePreview)))]
pub async fn preview_routine(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(input): Json<RoutineInput>,
) -> Reply<RoutinePreview> {
    Ok(Json(studio.app.preview_routine(sheet, input).await?))
}

/// Refused while another routine calls it or cleans up with it.
#[utoipa::path(delete, path = "/api/sheets/{sheet}/routines/{name}", responses((status = OK, body = Routines)))]
pub async fn delete_routine(State(studio): State<Studio>, Path((sheet, name)): Path<(i64, String)>) -> Reply<Routines> {
    Ok(Json(studio.app.delete_routine(sheet, &name).await?))
}
