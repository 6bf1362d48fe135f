//! The HTTP API. One list of handlers yields both the router and the OpenAPI document.

mod automation;
mod cases;
mod data;
mod demonstration;
mod evidence;
mod exports;
mod files;
mod fleet;
mod golden;
mod history;
mod model;
mod playbook;
mod projects;
mod questions;
mod release;
mod review;
mod routines;
mod runs;
mod sheets;
mod sign_in;
mod versions;

use axum::routing::get;
use axum::{Json, Router};
use utoipa::OpenApi;
use utoipa::openapi::{Content, Ref, ResponseBuilder};
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use crate::Studio;
use crate::failure::{self, ErrorReply};

#[derive(OpenApi)]
#[openapi(
    info(title = "Rowcall", description = "The API behind the studio."),
    components(schemas(
        ErrorReply,
        rowcall_app::view::Format,
        rowcall_app::view::RunEvent,
        rowcall_app::view::LanePicture
    ))
)]
struct Document;

pub fn router() -> Router<Studio> {
    let (router, mut document) = OpenApiRouter::with_openapi(Document::openapi())
        .routes(routes!(projects::list_projects, projects::create_project))
        .routes(routes!(projects::get_project, projects::update_project, projects::delete_project))
        .routes(routes!(projects::set_google_key, projects::delete_google_key))
        .routes(routes!(projects::open_demo))
        .merge(sheets::uploads())
        .routes(routes!(sheets::get_sheet, sheets::update_sheet, sheets::delete_sheet))
        .routes(routes!(sheets::preview_mapping))
        .routes(routes!(cases::list_cases))
        .routes(routes!(cases::get_case))
        .routes(routes!(cases::get_case_history))
        .routes(routes!(runs::list_runs, runs::start_run))
        .routes(routes!(runs::get_run))
        .routes(routes!(runs::stop_run))
        .routes(routes!(runs::follow_run))
        .routes(routes!(runs::list_run_cases))
        .routes(routes!(runs::start_runs))
        .routes(routes!(runs::resume_run))
        .routes(routes!(runs::watch_run))
        .routes(routes!(runs::list_causes))
        .routes(routes!(evidence::get_result))
        .routes(routes!(evidence::get_screenshot))
        .routes(routes!(evidence::get_drawing))
        .routes(routes!(review::get_queue))
        .routes(routes!(review::approve))
        .routes(routes!(review::get_drift))
        .routes(routes!(review::set_manual_result, review::remove_manual_result))
        .routes(routes!(review::list_baselines))
        .routes(routes!(review::revoke))
        .routes(routes!(history::get_dashboard))
        .routes(routes!(history::compare_runs))
        .routes(routes!(history::clear_runs))
        .routes(routes!(sign_in::test_sign_in))
        .routes(routes!(sign_in::open_window, sign_in::close_window))
        .routes(routes!(sign_in::keep_session))
        .routes(routes!(model::get_model, model::connect_model, model::disconnect_model))
        .routes(routes!(model::test_model))
        .routes(routes!(model::get_run_usage))
        .routes(routes!(model::get_project_usage))
        .routes(routes!(model::accept_reading))
        .routes(routes!(model::correct_case, model::discard_reading))
        .routes(routes!(playbook::get_playbook, playbook::save_playbook))
        .routes(routes!(playbook::preview_vocabulary))
        .routes(routes!(playbook::refine_vocabulary))
        .routes(routes!(playbook::draft_notes))
        .routes(routes!(playbook::propose_mapping))
        .routes(routes!(questions::list_questions))
        .routes(routes!(questions::get_question, questions::answer_question))
        .routes(routes!(questions::withdraw_answer))
        .routes(routes!(routines::list_routines, routines::save_routine))
        .routes(routes!(routines::preview_routine))
        .routes(routes!(routines::delete_routine))
        .routes(routes!(demonstration::start_demonstration, demonstration::drop_demonstration))
        .routes(routes!(demonstration::watch_demonstration))
        .routes(routes!(demonstration::demonstrate))
        .routes(routes!(demonstration::finish_demonstration))
        .routes(routes!(demonstration::align_takes))
        .routes(routes!(data::get_data, data::set_data_options))
        .routes(routes!(data::put_data_file))
        .routes(routes!(data::delete_data_file))
        .routes(routes!(data::suggest_rows))
        .routes(routes!(data::add_rows, data::remove_added_rows))
        .routes(routes!(versions::list_versions))
        .routes(routes!(versions::compare_versions))
        .routes(routes!(versions::use_version))
        .routes(routes!(versions::export_playbook, versions::import_playbook))
        .routes(routes!(versions::start_trial, versions::drop_trial))
        .routes(routes!(versions::promote_trial))
        .routes(routes!(golden::list_golden))
        .routes(routes!(golden::confirm))
        .routes(routes!(golden::retire))
        .routes(routes!(golden::list_heals, golden::search_heals))
        .routes(routes!(golden::accept_heal, golden::dismiss_heal))
        .routes(routes!(release::get_release))
        .routes(routes!(release::sign_off))
        .routes(routes!(release::set_stages))
        .routes(routes!(exports::export))
        .routes(routes!(exports::list_columns))
        .routes(routes!(exports::get_bug_report))
        .routes(routes!(exports::get_scorecard))
        .routes(routes!(automation::get_automation))
        .routes(routes!(automation::set_schedule))
        .routes(routes!(automation::set_webhook, automation::delete_webhook))
        .routes(routes!(automation::test_webhook))
        .routes(routes!(fleet::get_fleet, fleet::set_fleet))
        .routes(routes!(fleet::start_matrix))
        .merge(files::router())
        .split_for_parts();
    document.info.license = None;
    describe_errors(&mut document);
    router
        .route("/api/openapi.json", get(|| async { Json(document) }))
        .route("/api/{*unknown}", axum::routing::any(axum::http::StatusCode::NOT_FOUND))
        .layer(axum::middleware::map_response(failure::wrap_rejection))
}

/// Every operation fails in the same envelope.
fn describe_errors(document: &mut utoipa::openapi::OpenApi) {
    let reply = ResponseBuilder::new()
        .description("What went wrong, and what to do next.")
        .content("application/json", Content::new(Some(Ref::from_schema_name("ErrorReply"))))
        .build();
    for path in document.paths.paths.values_mut() {
        let operations = [&mut path.get, &mut path.post, &mut path.put, &mut path.patch, &mut path.delete];
        for operation in operations.into_iter().flatten() {
            operation.responses.responses.insert("default".into(), reply.clone().into());
        }
    }
}
