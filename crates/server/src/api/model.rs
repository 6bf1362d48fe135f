use axum::Json;
use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use rowcall_app::view::{Case, CorrectionInput, DiscardOptions, Ledger, ModelInput, ModelStatus, ModelTest, RunCase};

use crate::Studio;
use crate::failure::{Failure, Reply};

/// The model that runs use. Its key is never given out.
#[utoipa::path(get, path = "/api/model", responses((status = OK, body = ModelStatus)))]
pub async fn get_model(State(studio): State<Studio>) -> Reply<ModelStatus> {
    Ok(Json(studio.app.model_status().await?))
}

/// Connects a model for every project of the data folder.
#[utoipa::path(put, path = "/api/model", request_body = ModelInput, responses((status = OK, body = ModelStatus)))]
pub async fn connect_model(State(studio): State<Studio>, Json(input): Json<ModelInput>) -> Reply<ModelStatus> {
    Ok(Json(studio.app.connect_model(input).await?))
}

/// Forgets the model and its key. Accepted readings go on working.
#[utoipa::path(delete, path = "/api/model", responses((status = NO_CONTENT)))]
pub async fn disconnect_model(State(studio): State<Studio>) -> Result<StatusCode, Failure> {
    studio.app.disconnect_model().await?;
    Ok(StatusCode::NO_CONTENT)
}

/// Asks a model one small question, and stores nothing.
#[utoipa::path(post, path = "/api/model/test", request_body = ModelInput, responses((status = OK, body = ModelTest)))]
pub async fn test_model(State(studio): State<Studio>, Json(input): Json<ModelInput>) -> Reply<ModelTest> {
    Ok(Json(studio.app.test_model(input).await?))
}

/// The run's calls to a model.
#[utoipa::path(get, path = "/api/runs/{run}/usage", responses((status = OK, body = Ledger)))]
pub async fn get_run_usage(State(studio): State<Studio>, Path(run): Path<i64>) -> Reply<Ledger> {
    Ok(Json(studio.app.run_ledger(run).await?))
}

/// The project's calls outside runs: corrections and drafts.
#[utoipa::path(get, path = "/api/projects/{project}/usage", responses((status = OK, body = Ledger)))]
pub async fn get_project_usage(State(studio): State<Studio>, Path(project): Path<i64>) -> Reply<Ledger> {
    Ok(Json(studio.app.project_ledger(project).await?))
}

/// Pins what a model wrote of one held result's plan, and concludes the result. Refused if the case has run again since.
#[utoipa::path(post, path = "/api/runs/{run}/cases/{position}/acceptance", responses((status = OK, body = RunCase)))]
pub async fn accept_reading(State(studio): State<Studio>, Path((run, position)): Path<(i64, u32)>) -> Reply<RunCase> {
    Ok(Json(studio.app.accept_reading(run, position).await?))
}

/// Has the model change one case's plan as the tester says.
#[utoipa::path(post, path = "/api/sheets/{sheet}/cases/{key}/interpretation", request_body = CorrectionInput, responses((status = OK, body = Case)))]
pub async fn correct_case(
    State(studio): State<Studio>,
    Path((sheet, key)): Path<(i64, String)>,
    Json(input): Json<CorrectionInput>,
) -> Reply<Case> {
    Ok(Json(studio.app.correct_case(sheet, &key, input).await?))
}

/// Throws away all that a model made of one case, accepted or not.
#[utoipa::path(delete, path = "/api/sheets/{sheet}/cases/{key}/interpretation", params(DiscardOptions), responses((status = OK, body = Case)))]
pub async fn discard_reading(
    State(studio): State<Studio>,
    Path((sheet, key)): Path<(i64, String)>,
    Query(options): Query<DiscardOptions>,
) -> Reply<Case> {
    Ok(Json(studio.app.discard_reading(sheet, &key, options).await?))
}
