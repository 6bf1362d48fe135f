use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use rowcall_app::view::{Comparison, Dashboard, EnvironmentChoice, Paging};

use crate::Studio;
use crate::failure::{Failure, Reply};

/// How the sheet stands in one environment.
#[utoipa::path(get, path = "/api/sheets/{sheet}/dashboard", params(EnvironmentChoice), responses((status = OK, body = Dashboard)))]
pub async fn get_dashboard(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Query(choice): Query<EnvironmentChoice>,
) -> Reply<Dashboard> {
    Ok(Json(studio.app.dashboard(sheet, choice).await?))
}

/// The cases whose verdict differs between two runs of one sheet.
#[utoipa::path(get, path = "/api/runs/{run}/comparison/{after}", params(Paging), responses((status = OK, body = Comparison)))]
pub async fn compare_runs(
    State(studio): State<Studio>,
    Path((run, after)): Path<(i64, i64)>,
    Query(paging): Query<Paging>,
) -> Reply<Comparison> {
    Ok(Json(studio.app.compare_runs(run, after, paging).await?))
}

/// Deletes the sheet's runs with their results and evidence. Approvals stay. Refused while a run is under way.
#[utoipa::path(delete, path = "/api/sheets/{sheet}/runs", responses((status = NO_CONTENT)))]
pub async fn clear_runs(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Result<StatusCode, Failure> {
    studio.app.clear_runs(sheet).await?;
    Ok(StatusCode::NO_CONTENT)
}
