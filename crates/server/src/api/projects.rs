use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use rowcall_app::view::{GoogleKeyInput, Project, ProjectInput};

use crate::Studio;
use crate::failure::{Failure, Reply};

/// Every project with its sheets, newest first.
#[utoipa::path(get, path = "/api/projects", responses((status = OK, body = Vec<Project>)))]
pub async fn list_projects(State(studio): State<Studio>) -> Reply<Vec<Project>> {
    Ok(Json(studio.app.projects().await?))
}

/// Creates a project.
#[utoipa::path(post, path = "/api/projects", request_body = ProjectInput, responses((status = OK, body = Project)))]
pub async fn create_project(State(studio): State<Studio>, Json(input): Json<ProjectInput>) -> Reply<Project> {
    Ok(Json(studio.app.create_project(input).await?))
}

/// One project with its sheets.
#[utoipa::path(get, path = "/api/projects/{project}", responses((status = OK, body = Project)))]
pub async fn get_project(State(studio): State<Studio>, Path(project): Path<i64>) -> Reply<Project> {
    Ok(Json(studio.app.project(project).await?))
}

/// Replaces a project's settings.
#[utoipa::path(
    put, path = "/api/projects/{project}", request_body = ProjectInput, responses((status = OK, body = Project))
)]
pub async fn update_project(
    State(studio): State<Studio>,
    Path(project): Path<i64>,
    Json(input): Json<ProjectInput>,
) -> Reply<Project> {
    Ok(Json(studio.app.update_project(project, input).await?))
}

/// Deletes a project with its sheets, runs and evidence. Refused while one of its runs is under way.
#[utoipa::path(delete, path = "/api/projects/{project}", responses((status = NO_CONTENT)))]
pub async fn delete_project(State(studio): State<Studio>, Path(project): Path<i64>) -> Result<StatusCode, Failure> {
    studio.app.delete_project(project).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Stores the service-account key with which the project reads private Google Sheets.
#[utoipa::path(
    put, path = "/api/projects/{project}/google-key", request_body = GoogleKeyInput,
    responses((status = OK, body = Project))
)]
pub async fn set_google_key(
    State(studio): State<Studio>,
    Path(project): Path<i64>,
    Json(input): Json<GoogleKeyInput>,
) -> Reply<Project> {
    Ok(Json(studio.app.set_google_key(project, Some(input.key)).await?))
}

/// Forgets the service-account key.
#[utoipa::path(delete, path = "/api/projects/{project}/google-key", responses((status = OK, body = Project)))]
pub async fn delete_google_key(State(studio): State<Studio>, Path(project): Path<i64>) -> Reply<Project> {
    Ok(Json(studio.app.set_google_key(project, None).await?))
}

/// Starts the bundled demo app and returns its project, which is created on first use.
#[utoipa::path(post, path = "/api/demo", responses((status = OK, body = Project)))]
pub async fn open_demo(State(studio): State<Studio>) -> Reply<Project> {
    Ok(Json(studio.demo.open(&studio.app).await.map_err(Failure::DemoNotStarted)?))
}
