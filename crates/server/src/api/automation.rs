use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use rowcall_app::view::{Automation, Schedule, Webhook, WebhookInput};

use crate::Studio;
use crate::failure::{Failure, Reply};

/// The sheet's schedule, and where its outcome is told.
#[utoipa::path(get, path = "/api/sheets/{sheet}/automation", responses((status = OK, body = Automation)))]
pub async fn get_automation(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Reply<Automation> {
    Ok(Json(studio.app.automation(sheet).await?))
}

#[utoipa::path(put, path = "/api/sheets/{sheet}/schedule", request_body = Schedule, responses((status = OK, body = Automation)))]
pub async fn set_schedule(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(schedule): Json<Schedule>,
) -> Reply<Automation> {
    Ok(Json(studio.app.set_schedule(sheet, schedule).await?))
}

#[utoipa::path(put, path = "/api/projects/{project}/webhook", request_body = WebhookInput, responses((status = OK, body = Option<Webhook>)))]
pub async fn set_webhook(
    State(studio): State<Studio>,
    Path(project): Path<i64>,
    Json(input): Json<WebhookInput>,
) -> Reply<Option<Webhook>> {
    Ok(Json(studio.app.set_webhook(project, Some(input)).await?))
}

#[utoipa::path(delete, path = "/api/projects/{project}/webhook", responses((status = NO_CONTENT)))]
pub async fn delete_webhook(State(studio): State<Studio>, Path(project): Path<i64>) -> Result<StatusCode, Failure> {
    Ok(studio.app.set_webhook(project, None).await.map(|_| StatusCode::NO_CONTENT)?)
}

/// Posts a test message.
#[utoipa::path(post, path = "/api/projects/{project}/webhook/test", responses((status = NO_CONTENT)))]
pub async fn test_webhook(State(studio): State<Studio>, Path(project): Path<i64>) -> Result<StatusCode, Failure> {
    Ok(studio.app.test_webhook(project).await.map(|()| StatusCode::NO_CONTENT)?)
}
