use axum::Json;
use axum::extract::{Path, Query, State};
use rowcall_app::view::{Answered, Confirmation, GoldenSet, Heals, Paging, Retirement};

use crate::Studio;
use crate::failure::Reply;

/// The results that no change of playbook may turn.
#[utoipa::path(get, path = "/api/sheets/{sheet}/golden", params(Paging), responses((status = OK, body = GoldenSet)))]
pub async fn list_golden(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Query(paging): Query<Paging>,
) -> Reply<GoldenSet> {
    Ok(Json(studio.app.golden_set(sheet, paging).await?))
}

/// Says that one verdict of the run is right, or all its passes and fails.
#[utoipa::path(post, path = "/api/runs/{run}/confirmation", request_body = Confirmation, responses((status = OK, body = GoldenSet)))]
pub async fn confirm(
    State(studio): State<Studio>,
    Path(run): Path<i64>,
    Json(input): Json<Confirmation>,
) -> Reply<GoldenSet> {
    Ok(Json(studio.app.confirm(run, input).await?))
}

#[utoipa::path(post, path = "/api/sheets/{sheet}/golden/{golden}/retirement", request_body = Retirement, responses((status = OK, body = GoldenSet)))]
pub async fn retire(
    State(studio): State<Studio>,
    Path((sheet, golden)): Path<(i64, i64)>,
    Json(input): Json<Retirement>,
) -> Reply<GoldenSet> {
    Ok(Json(studio.app.retire(sheet, golden, input).await?))
}

/// The cases that used to pass, and the changes that would mend them.
#[utoipa::path(get, path = "/api/sheets/{sheet}/heals", responses((status = OK, body = Heals)))]
pub async fn list_heals(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Reply<Heals> {
    Ok(Json(studio.app.heals(sheet).await?))
}

/// Tries changes on the app, which may take minutes. The playbook stays as it is.
#[utoipa::path(post, path = "/api/sheets/{sheet}/heals", responses((status = OK, body = Heals)))]
pub async fn search_heals(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Reply<Heals> {
    Ok(Json(studio.app.search_heals(sheet).await?))
}

/// Puts the changes into the playbook, and runs their cases.
#[utoipa::path(post, path = "/api/sheets/{sheet}/heals/{heal}", responses((status = OK, body = Answered)))]
pub async fn accept_heal(State(studio): State<Studio>, Path((sheet, heal)): Path<(i64, i64)>) -> Reply<Answered> {
    Ok(Json(studio.app.accept_heal(sheet, heal).await?))
}

#[utoipa::path(delete, path = "/api/sheets/{sheet}/heals/{heal}", responses((status = OK, body = Heals)))]
pub async fn dismiss_heal(State(studio): State<Studio>, Path((sheet, heal)): Path<(i64, i64)>) -> Reply<Heals> {
    Ok(Json(studio.app.dismiss_heal(sheet, heal).await?))
}
