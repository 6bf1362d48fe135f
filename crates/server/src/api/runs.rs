use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::HeaderMap;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures::StreamExt;
use rowcall_app::view::{CaseResult, Paging, Run, RunCaseFilter, RunCasePage, RunEvent, RunInput, RunPage};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::Studio;
use crate::failure::{Failure, Reply};

/// The sheet's runs, newest first.
#[utoipa::path(get, path = "/api/sheets/{sheet}/runs", params(Paging), responses((status = OK, body = RunPage)))]
pub async fn list_runs(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Query(paging): Query<Paging>,
) -> Reply<RunPage> {
    Ok(Json(studio.app.runs(sheet, paging).await?))
}

/// Starts a run, or queues it behind the one under way. A Google Sheet is fetched anew first; if that fails, nothing runs.
#[utoipa::path(post, path = "/api/sheets/{sheet}/runs", request_body = RunInput, responses((status = OK, body = Run)))]
pub async fn start_run(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(input): Json<RunInput>,
) -> Reply<Run> {
    Ok(Json(studio.app.start_run(sheet, input).await?))
}

/// One run.
#[utoipa::path(get, path = "/api/runs/{run}", responses((status = OK, body = Run)))]
pub async fn get_run(State(studio): State<Studio>, Path(run): Path<i64>) -> Reply<Run> {
    Ok(Json(studio.app.run(run).await?))
}

/// Asks a run to stop, keeping its finished results. It has stopped when `run_finished` arrives.
#[utoipa::path(post, path = "/api/runs/{run}/stop", responses((status = OK, body = Run)))]
pub async fn stop_run(State(studio): State<Studio>, Path(run): Path<i64>) -> Reply<Run> {
    Ok(Json(studio.app.stop_run(run).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct Resume {
    /// The id of the last event already known. The `Last-Event-ID` header wins over it.
    after: Option<i64>,
}

/// The run's log as server-sent events, from its start or from where the reader left off.
///
/// Each event is unnamed, has a `RunEvent` as its data, and has an id that counts up from 1. The stream ends after
/// `run_finished`.
#[utoipa::path(
    get, path = "/api/runs/{run}/events", params(Resume),
    responses((status = OK, body = RunEvent, content_type = "text/event-stream"))
)]
pub async fn follow_run(
    State(studio): State<Studio>,
    Path(run): Path<i64>,
    Query(resume): Query<Resume>,
    headers: HeaderMap,
) -> Result<impl IntoResponse, Failure> {
    let reconnected = headers.get("last-event-id").and_then(|id| id.to_str().ok()?.parse().ok());
    let log = studio.app.follow_run(run, reconnected.or(resume.after).unwrap_or(0)).await?;
    let events = log.map(|entry| {
        let (id, event) = entry.map_err(axum::Error::new)?;
        Event::default().id(id.to_string()).json_data(event)
    });
    Ok(Sse::new(events).keep_alive(KeepAlive::default()))
}

/// A page of the run's cases with their verdicts.
#[utoipa::path(
    get, path = "/api/runs/{run}/cases", params(RunCaseFilter, Paging), responses((status = OK, body = RunCasePage))
)]
pub async fn list_run_cases(
    State(studio): State<Studio>,
    Path(run): Path<i64>,
    Query(filter): Query<RunCaseFilter>,
    Query(paging): Query<Paging>,
) -> Reply<RunCasePage> {
    Ok(Json(studio.app.run_cases(run, filter, paging).await?))
}

/// A finished case's verdict with its evidence.
#[utoipa::path(get, path = "/api/runs/{run}/cases/{position}", responses((status = OK, body = CaseResult)))]
pub async fn get_result(State(studio): State<Studio>, Path((run, position)): Path<(i64, u32)>) -> Reply<CaseResult> {
    Ok(Json(studio.app.result(run, position).await?))
}

/// A screenshot, by the path that a result gives.
#[utoipa::path(
    get, path = "/api/sheets/{sheet}/screenshots/{hash}", responses((status = OK, content_type = "image/jpeg"))
)]
pub async fn get_screenshot(
    State(studio): State<Studio>,
    Path((sheet, hash)): Path<(i64, String)>,
) -> Result<impl IntoResponse, Failure> {
    let jpeg = studio.app.screenshot(sheet, &hash).await?;
    Ok(([(CONTENT_TYPE, "image/jpeg"), (CACHE_CONTROL, "private, max-age=31536000, immutable")], jpeg))
}
