use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use rowcall_app::view::{ApprovalInput, Baseline, BaselinePage, Drift, ManualInput, Paging, RunCase, StandingPage};

use crate::Studio;
use crate::failure::{Failure, Reply};

/// The cases whose newest result in an environment needs review, those of the newest run first.
#[utoipa::path(get, path = "/api/sheets/{sheet}/review", params(Paging), responses((status = OK, body = StandingPage)))]
pub async fn get_queue(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Query(paging): Query<Paging>,
) -> Reply<StandingPage> {
    Ok(Json(studio.app.review_queue(sheet, paging).await?))
}

/// Approves one held result as its case's baseline. Refused if the case has run again or changed since.
#[utoipa::path(post, path = "/api/runs/{run}/cases/{position}/approval", request_body = ApprovalInput, responses((status = OK, body = Baseline)))]
pub async fn approve(
    State(studio): State<Studio>,
    Path((run, position)): Path<(i64, u32)>,
    Json(input): Json<ApprovalInput>,
) -> Reply<Baseline> {
    Ok(Json(studio.app.approve(run, position, input).await?))
}

/// The screens in which a result differs from its case's baseline.
#[utoipa::path(get, path = "/api/runs/{run}/cases/{position}/drift", responses((status = OK, body = Vec<Drift>)))]
pub async fn get_drift(State(studio): State<Studio>, Path((run, position)): Path<(i64, u32)>) -> Reply<Vec<Drift>> {
    Ok(Json(studio.app.drift(run, position).await?))
}

/// Closes one case with a person's result, for this run only.
#[utoipa::path(put, path = "/api/runs/{run}/cases/{position}/manual-result", request_body = ManualInput, responses((status = OK, body = RunCase)))]
pub async fn set_manual_result(
    State(studio): State<Studio>,
    Path((run, position)): Path<(i64, u32)>,
    Json(input): Json<ManualInput>,
) -> Reply<RunCase> {
    Ok(Json(studio.app.set_manual_result(run, position, input).await?))
}

/// Gives the case the engine's verdict back.
#[utoipa::path(delete, path = "/api/runs/{run}/cases/{position}/manual-result", responses((status = OK, body = RunCase)))]
pub async fn remove_manual_result(
    State(studio): State<Studio>,
    Path((run, position)): Path<(i64, u32)>,
) -> Reply<RunCase> {
    Ok(Json(studio.app.remove_manual_result(run, position).await?))
}

/// The sheet's approvals, newest first.
#[utoipa::path(get, path = "/api/sheets/{sheet}/baselines", params(Paging), responses((status = OK, body = BaselinePage)))]
pub async fn list_baselines(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Query(paging): Query<Paging>,
) -> Reply<BaselinePage> {
    Ok(Json(studio.app.baselines(sheet, paging).await?))
}

/// Revokes an approval. If the case's newest result passed by it, the case is held again.
#[utoipa::path(delete, path = "/api/baselines/{baseline}", responses((status = NO_CONTENT)))]
pub async fn revoke(State(studio): State<Studio>, Path(baseline): Path<i64>) -> Result<StatusCode, Failure> {
    studio.app.revoke(baseline).await?;
    Ok(StatusCode::NO_CONTENT)
}
