use axum::Json;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use rowcall_app::view::{Project, SignInInput, SignInTest};

use crate::Studio;
use crate::failure::{Failure, Reply};

/// Signs in once as an account, and says how that went.
#[utoipa::path(post, path = "/api/projects/{project}/sign-in/test", request_body = SignInInput, responses((status = OK, body = SignInTest)))]
pub async fn test_sign_in(
    State(studio): State<Studio>,
    Path(project): Path<i64>,
    Json(input): Json<SignInInput>,
) -> Reply<SignInTest> {
    Ok(Json(studio.app.test_sign_in(project, input).await?))
}

/// Opens a visible browser on the studio's machine, for a person to sign in to a `by_hand` account.
#[utoipa::path(post, path = "/api/projects/{project}/sign-in/window", request_body = SignInInput, responses((status = NO_CONTENT)))]
pub async fn open_window(
    State(studio): State<Studio>,
    Path(project): Path<i64>,
    Json(input): Json<SignInInput>,
) -> Result<StatusCode, Failure> {
    studio.app.open_sign_in_window(project, input).await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Closes that browser, keeping nothing.
#[utoipa::path(delete, path = "/api/projects/{project}/sign-in/window", responses((status = NO_CONTENT)))]
pub async fn close_window(State(studio): State<Studio>, Path(project): Path<i64>) -> Result<StatusCode, Failure> {
    studio.app.project(project).await?;
    studio.app.close_sign_in_window().await;
    Ok(StatusCode::NO_CONTENT)
}

/// Keeps that browser's session for later runs, and closes it. Refused while it is not signed in.
#[utoipa::path(post, path = "/api/projects/{project}/sign-in/session", responses((status = OK, body = Project)))]
pub async fn keep_session(State(studio): State<Studio>, Path(project): Path<i64>) -> Reply<Project> {
    Ok(Json(studio.app.keep_session(project).await?))
}
