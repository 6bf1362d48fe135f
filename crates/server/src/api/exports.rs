use axum::Json;
use axum::body::Body;
use axum::extract::{Path, Query, State};
use axum::response::Response;
use rowcall_app::Exported;
use rowcall_app::view::{BugReport, ExportOptions, Format, Scorecard, VerdictColumn};
use tokio_util::io::ReaderStream;

use crate::failure::{Failure, Reply};
use crate::{Studio, files};

/// The run as a file to save.
#[utoipa::path(
    get, path = "/api/runs/{run}/exports/{format}", params(ExportOptions),
    responses((status = OK, content_type = "*/*"))
)]
pub async fn export(
    State(studio): State<Studio>,
    Path((run, format)): Path<(i64, Format)>,
    Query(options): Query<ExportOptions>,
) -> Result<Response, Failure> {
    let Exported { name, media_type, file } = studio.app.export(run, format, options.language()).await?;
    Ok(files::download(
        &name,
        media_type,
        Body::from_stream(ReaderStream::with_capacity(tokio::fs::File::from_std(file), 1 << 16)),
    ))
}

/// Each tab's verdicts, for a sheet that cannot be replaced by a copy.
#[utoipa::path(get, path = "/api/runs/{run}/columns", params(ExportOptions), responses((status = OK, body = Vec<VerdictColumn>)))]
pub async fn list_columns(
    State(studio): State<Studio>,
    Path(run): Path<i64>,
    Query(options): Query<ExportOptions>,
) -> Reply<Vec<VerdictColumn>> {
    Ok(Json(studio.app.verdict_columns(run, options.language()).await?))
}

#[utoipa::path(get, path = "/api/runs/{run}/cases/{position}/bug-report", params(ExportOptions), responses((status = OK, body = BugReport)))]
pub async fn get_bug_report(
    State(studio): State<Studio>,
    Path((run, position)): Path<(i64, u32)>,
    Query(options): Query<ExportOptions>,
) -> Reply<BugReport> {
    Ok(Json(studio.app.bug_report(run, position, options.language()).await?))
}

#[utoipa::path(get, path = "/api/runs/{run}/scorecard", responses((status = OK, body = Scorecard)))]
pub async fn get_scorecard(State(studio): State<Studio>, Path(run): Path<i64>) -> Reply<Scorecard> {
    Ok(Json(studio.app.scorecard(run).await?))
}
