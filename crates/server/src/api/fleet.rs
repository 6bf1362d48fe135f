use axum::Json;
use axum::extract::{Path, State};
use rowcall_app::view::{FleetInput, FleetStatus, Matrix, Run};

use crate::Studio;
use crate::failure::Reply;

/// Where runs go, and the workers with their health.
#[utoipa::path(get, path = "/api/fleet", responses((status = OK, body = FleetStatus)))]
pub async fn get_fleet(State(studio): State<Studio>) -> Reply<FleetStatus> {
    Ok(Json(studio.app.fleet_status().await?))
}

#[utoipa::path(put, path = "/api/fleet", request_body = FleetInput, responses((status = OK, body = FleetStatus)))]
pub async fn set_fleet(State(studio): State<Studio>, Json(input): Json<FleetInput>) -> Reply<FleetStatus> {
    Ok(Json(studio.app.set_fleet(input).await?))
}

/// Runs the sheet in each of these environments. On a fleet, those of different apps run at the same time.
#[utoipa::path(post, path = "/api/sheets/{sheet}/matrix", request_body = Matrix, responses((status = OK, body = Vec<Run>)))]
pub async fn start_matrix(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(matrix): Json<Matrix>,
) -> Reply<Vec<Run>> {
    Ok(Json(studio.app.start_matrix(sheet, matrix).await?))
}
