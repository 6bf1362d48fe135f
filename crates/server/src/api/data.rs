use std::collections::BTreeMap;

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Path, State};
use rowcall_app::view::{BoundaryRow, DataOptions, DataRows};

use crate::Studio;
use crate::failure::Reply;

/// The sheet's data tabs, and its file of rows.
#[utoipa::path(get, path = "/api/sheets/{sheet}/data", responses((status = OK, body = DataRows)))]
pub async fn get_data(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Reply<DataRows> {
    Ok(Json(studio.app.data_rows(sheet).await?))
}

#[utoipa::path(put, path = "/api/sheets/{sheet}/data", request_body = DataOptions, responses((status = OK, body = DataRows)))]
pub async fn set_data_options(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(options): Json<DataOptions>,
) -> Reply<DataRows> {
    Ok(Json(studio.app.set_data_options(sheet, options).await?))
}

/// Gives the sheet a CSV file or workbook of rows, up to 2 MB, in the place of any that it has.
#[utoipa::path(
    put, path = "/api/sheets/{sheet}/data/file/{name}",
    request_body(content = String, content_type = "application/octet-stream"), responses((status = OK, body = DataRows))
)]
pub async fn put_data_file(
    State(studio): State<Studio>,
    Path((sheet, name)): Path<(i64, String)>,
    bytes: Bytes,
) -> Reply<DataRows> {
    Ok(Json(studio.app.set_data_file(sheet, Some((name, bytes.into()))).await?))
}

#[utoipa::path(delete, path = "/api/sheets/{sheet}/data/file", responses((status = OK, body = DataRows)))]
pub async fn delete_data_file(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Reply<DataRows> {
    Ok(Json(studio.app.set_data_file(sheet, None).await?))
}

/// Rows at the limits of the fields into which the columns were typed in the last run.
#[utoipa::path(get, path = "/api/sheets/{sheet}/data/boundaries", responses((status = OK, body = Vec<BoundaryRow>)))]
pub async fn suggest_rows(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Reply<Vec<BoundaryRow>> {
    Ok(Json(studio.app.boundary_rows(sheet).await?))
}

/// Adds each row to the table that has exactly its columns.
#[utoipa::path(post, path = "/api/sheets/{sheet}/data/added", request_body = Vec<BTreeMap<String, String>>, responses((status = OK, body = DataRows)))]
pub async fn add_rows(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(rows): Json<Vec<BTreeMap<String, String>>>,
) -> Reply<DataRows> {
    Ok(Json(studio.app.add_data_rows(sheet, rows).await?))
}

/// Removes all the rows that were added.
#[utoipa::path(delete, path = "/api/sheets/{sheet}/data/added", responses((status = OK, body = DataRows)))]
pub async fn remove_added_rows(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Reply<DataRows> {
    Ok(Json(studio.app.remove_added_rows(sheet).await?))
}
