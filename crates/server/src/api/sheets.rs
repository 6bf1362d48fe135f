use axum::Json;
use axum::extract::{DefaultBodyLimit, Multipart, Path, State};
use axum::http::StatusCode;
use rowcall_app::view::{Mapping, Preview, SheetChange, SheetDetail, SheetUpdate};
use rowcall_app::{Error, SHEET_LIMIT, SheetInput, SheetSource};
use utoipa::ToSchema;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::Studio;
use crate::failure::{Failure, Reply};

/// Room for the form's other parts beside a sheet of the largest size.
const FORM_ALLOWANCE: usize = 1 << 20;

/// The routes that take a whole sheet, and so a larger body than the rest.
pub fn uploads() -> OpenApiRouter<Studio> {
    OpenApiRouter::new()
        .routes(routes!(preview_sheet))
        .routes(routes!(add_sheet))
        .routes(routes!(import_sheet))
        .layer(DefaultBodyLimit::max(SHEET_LIMIT + FORM_ALLOWANCE))
}

/// A sheet, given as one of `file`, `text` and `link`.
#[derive(Default, ToSchema)]
pub struct SheetForm {
    /// A workbook or a CSV file.
    #[schema(value_type = Option<String>, format = Binary)]
    file: Option<(String, Vec<u8>)>,
    /// Cells pasted from a spreadsheet.
    text: Option<String>,
    /// The address of a Google Sheet.
    link: Option<String>,
    /// `true` reads only the tab that the link names.
    linked_tab_only: Option<bool>,
    /// What to call it; the file's name when absent.
    name: Option<String>,
    /// A `Mapping` as JSON. When absent, the stored one is kept.
    mapping: Option<String>,
}

impl SheetForm {
    async fn read(mut parts: Multipart) -> Result<SheetInput, Failure> {
        let mut form = Self::default();
        while let Some(part) = parts.next_field().await? {
            match part.name().unwrap_or_default() {
                "file" => form.file = Some((part.file_name().unwrap_or_default().into(), part.bytes().await?.into())),
                "text" => form.text = Some(part.text().await?),
                "link" => form.link = Some(part.text().await?),
                "linked_tab_only" => form.linked_tab_only = Some(part.text().await? == "true"),
                "name" => form.name = Some(part.text().await?),
                "mapping" => form.mapping = Some(part.text().await?),
                _ => return Err(Failure::Malformed),
            }
        }
        let linked_tab_only = form.linked_tab_only.unwrap_or_default();
        let source = match (form.file, form.text, form.link) {
            (None, None, None) => None,
            (Some((name, bytes)), None, None) => Some(SheetSource::File { name, bytes }),
            (None, Some(text), None) => Some(SheetSource::Pasted(text)),
            (None, None, Some(link)) => Some(SheetSource::Google { link, linked_tab_only }),
            _ => return Err(Error::SourceMissing.into()),
        };
        let mapping = form.mapping.map(|json| serde_json::from_str(&json)).transpose();
        Ok(SheetInput { name: form.name, source, mapping: mapping.map_err(|_| Failure::Malformed)? })
    }
}

/// Reads a sheet without storing it. One in which no case is found still has a preview, so that it can be mapped.
#[utoipa::path(
    post, path = "/api/projects/{project}/sheets/preview",
    request_body(content = SheetForm, content_type = "multipart/form-data"), responses((status = OK, body = Preview))
)]
async fn preview_sheet(State(studio): State<Studio>, Path(project): Path<i64>, form: Multipart) -> Reply<Preview> {
    Ok(Json(studio.app.preview_sheet(project, SheetForm::read(form).await?).await?))
}

/// Adds a sheet to a project.
#[utoipa::path(
    post, path = "/api/projects/{project}/sheets",
    request_body(content = SheetForm, content_type = "multipart/form-data"),
    responses((status = OK, body = SheetDetail))
)]
async fn add_sheet(State(studio): State<Studio>, Path(project): Path<i64>, form: Multipart) -> Reply<SheetDetail> {
    Ok(Json(studio.app.add_sheet(project, SheetForm::read(form).await?).await?))
}

/// Imports a newer version of a sheet. A form without a source fetches the sheet's Google link again.
///
/// Cases that are unchanged keep their history, wherever their rows moved. If the import fails, the sheet stays as it was.
#[utoipa::path(
    post, path = "/api/sheets/{sheet}/import",
    request_body(content = SheetForm, content_type = "multipart/form-data"),
    responses((status = OK, body = SheetChange))
)]
async fn import_sheet(State(studio): State<Studio>, Path(sheet): Path<i64>, form: Multipart) -> Reply<SheetChange> {
    Ok(Json(studio.app.import_sheet(sheet, SheetForm::read(form).await?).await?))
}

/// A sheet with its tables, its mapping and what was skipped.
#[utoipa::path(get, path = "/api/sheets/{sheet}", responses((status = OK, body = SheetDetail)))]
pub async fn get_sheet(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Reply<SheetDetail> {
    Ok(Json(studio.app.sheet(sheet).await?))
}

/// Renames a sheet or corrects its mapping.
#[utoipa::path(
    patch, path = "/api/sheets/{sheet}", request_body = SheetUpdate, responses((status = OK, body = SheetChange))
)]
pub async fn update_sheet(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(update): Json<SheetUpdate>,
) -> Reply<SheetChange> {
    Ok(Json(studio.app.update_sheet(sheet, update).await?))
}

/// Reads a stored sheet with another mapping, and changes nothing.
#[utoipa::path(
    post, path = "/api/sheets/{sheet}/preview", request_body = Mapping, responses((status = OK, body = Preview))
)]
pub async fn preview_mapping(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(mapping): Json<Mapping>,
) -> Reply<Preview> {
    Ok(Json(studio.app.preview_mapping(sheet, mapping).await?))
}

/// Deletes a sheet with its runs and evidence. Refused while one of its runs is under way.
#[utoipa::path(delete, path = "/api/sheets/{sheet}", responses((status = NO_CONTENT)))]
pub async fn delete_sheet(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Result<StatusCode, Failure> {
    studio.app.delete_sheet(sheet).await?;
    Ok(StatusCode::NO_CONTENT)
}
