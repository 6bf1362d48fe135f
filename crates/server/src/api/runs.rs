use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::HeaderMap;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures::StreamExt;
use rowcall_app::view::{
    Cause, EnvironmentChoice, Paging, Run, RunCaseFilter, RunCasePage, RunInput, RunPage, SheetStart,
};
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
    responses((status = OK, description = "Events whose data is a `RunEvent`", content_type = "text/event-stream"))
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

/// Queues a run of each of the project's sheets.
#[utoipa::path(post, path = "/api/projects/{project}/runs", request_body = EnvironmentChoice, responses((status = OK, body = Vec<SheetStart>)))]
pub async fn start_runs(
    State(studio): State<Studio>,
    Path(project): Path<i64>,
    Json(choice): Json<EnvironmentChoice>,
) -> Reply<Vec<SheetStart>> {
    Ok(Json(studio.app.start_runs(project, choice).await?))
}

/// Queues a run that ended early again, for the cases that it did not reach.
#[utoipa::path(post, path = "/api/runs/{run}/resume", responses((status = OK, body = Run)))]
pub async fn resume_run(State(studio): State<Studio>, Path(run): Path<i64>) -> Reply<Run> {
    Ok(Json(studio.app.resume_run(run).await?))
}

/// What each lane's browser shows, as server-sent events. Pictures are made only while this is open.
#[utoipa::path(
    get, path = "/api/runs/{run}/pictures",
    responses((status = OK, description = "Events whose data is a `LanePicture`", content_type = "text/event-stream"))
)]
pub async fn watch_run(State(studio): State<Studio>, Path(run): Path<i64>) -> Result<impl IntoResponse, Failure> {
    let pictures = studio.app.watch_run(run).await?.map(|picture| Event::default().json_data(picture));
    Ok(Sse::new(pictures).keep_alive(KeepAlive::default()))
}

/// What two or more of the run's cases went wrong by, the worst first.
#[utoipa::path(get, path = "/api/runs/{run}/causes", responses((status = OK, body = Vec<Cause>)))]
pub async fn list_causes(State(studio): State<Studio>, Path(run): Path<i64>) -> Reply<Vec<Cause>> {
    Ok(Json(studio.app.causes(run).await?))
}
