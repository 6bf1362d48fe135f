use axum::Json;
use axum::extract::{Path, Query, State};
use rowcall_app::view::{Case, CaseFilter, CasePage, CaseRun, Paging};

use crate::Studio;
use crate::failure::Reply;

/// A page of the sheet's cases, in the sheet's order.
#[utoipa::path(
    get, path = "/api/sheets/{sheet}/cases", params(CaseFilter, Paging), responses((status = OK, body = CasePage))
)]
pub async fn list_cases(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Query(filter): Query<CaseFilter>,
    Query(paging): Query<Paging>,
) -> Reply<CasePage> {
    Ok(Json(studio.app.cases(sheet, filter, paging).await?))
}

/// One case, by its key.
#[utoipa::path(get, path = "/api/sheets/{sheet}/cases/{key}", responses((status = OK, body = Case)))]
pub async fn get_case(State(studio): State<Studio>, Path((sheet, key)): Path<(i64, String)>) -> Reply<Case> {
    Ok(Json(studio.app.case(sheet, &key).await?))
}

/// The case's results, newest first.
#[utoipa::path(
    get, path = "/api/sheets/{sheet}/cases/{key}/history", params(Paging),
    responses((status = OK, body = Vec<CaseRun>))
)]
pub async fn get_case_history(
    State(studio): State<Studio>,
    Path((sheet, key)): Path<(i64, String)>,
    Query(paging): Query<Paging>,
) -> Reply<Vec<CaseRun>> {
    Ok(Json(studio.app.case_history(sheet, &key, paging).await?))
}
