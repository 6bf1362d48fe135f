use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::IntoResponse;
use axum::response::sse::{Event, KeepAlive, Sse};
use futures::StreamExt;
use rowcall_app::view::{Alignment, Demonstration, DemonstrationInput, Take, TwoTakes};
use rowcall_core::Gesture;

use crate::Studio;
use crate::failure::{Failure, Reply};

/// Opens a live browser, in the place of any that is open. It closes after 15 minutes without a gesture.
#[utoipa::path(post, path = "/api/sheets/{sheet}/demonstration", request_body = DemonstrationInput, responses((status = OK, body = Demonstration)))]
pub async fn start_demonstration(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(input): Json<DemonstrationInput>,
) -> Reply<Demonstration> {
    Ok(Json(studio.app.start_demonstration(sheet, input).await?))
}

/// Closes it, keeping nothing.
#[utoipa::path(delete, path = "/api/sheets/{sheet}/demonstration", responses((status = NO_CONTENT)))]
pub async fn drop_demonstration(State(studio): State<Studio>, Path(sheet): Path<i64>) -> StatusCode {
    studio.app.drop_demonstration(Some(sheet)).await;
    StatusCode::NO_CONTENT
}

/// What it shows, as server-sent events.
#[utoipa::path(
    get, path = "/api/sheets/{sheet}/demonstration/pictures",
    responses((status = OK, description = "Events whose data is a `LanePicture`", content_type = "text/event-stream"))
)]
pub async fn watch_demonstration(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
) -> Result<impl IntoResponse, Failure> {
    let pictures = studio.app.watch_demonstration(sheet).await?.map(|picture| Event::default().json_data(picture));
    Ok(Sse::new(pictures).keep_alive(KeepAlive::default()))
}

/// Carries out up to 200 gestures in order. Send the next ones only when this has answered.
#[utoipa::path(post, path = "/api/sheets/{sheet}/demonstration/gestures", request_body = Vec<Gesture>, responses((status = OK, body = Demonstration)))]
pub async fn demonstrate(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(gestures): Json<Vec<Gesture>>,
) -> Reply<Demonstration> {
    Ok(Json(studio.app.demonstrate(sheet, gestures).await?))
}

/// Closes it, and gives what was recorded. Nothing is saved.
#[utoipa::path(post, path = "/api/sheets/{sheet}/demonstration/take", responses((status = OK, body = Take)))]
pub async fn finish_demonstration(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Reply<Take> {
    Ok(Json(studio.app.finish_demonstration(sheet).await?))
}

/// Lines up two demonstrations of one flow. What differs becomes its parameters.
#[utoipa::path(post, path = "/api/alignment", request_body = TwoTakes, responses((status = OK, body = Alignment)))]
pub async fn align_takes(Json(takes): Json<TwoTakes>) -> Reply<Alignment> {
    Ok(Json(takes.aligned()?))
}
