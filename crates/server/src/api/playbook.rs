use axum::Json;
use axum::extract::{Path, State};
use rowcall_app::view::{
    ColumnChoice, Conversation, MappingQuestion, NotesDraft, NotesInput, Playbook, Term, VocabularyPreview,
};

use crate::Studio;
use crate::failure::Reply;

#[utoipa::path(get, path = "/api/sheets/{sheet}/playbook", responses((status = OK, body = Playbook)))]
pub async fn get_playbook(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Reply<Playbook> {
    Ok(Json(studio.app.playbook(sheet).await?))
}

/// Saves the vocabulary and the notes, and reads the sheet anew.
#[utoipa::path(put, path = "/api/sheets/{sheet}/playbook", request_body = Playbook, responses((status = OK, body = Playbook)))]
pub async fn save_playbook(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(playbook): Json<Playbook>,
) -> Reply<Playbook> {
    Ok(Json(studio.app.save_playbook(sheet, playbook).await?))
}

/// What saving this vocabulary would change. It needs no model.
#[utoipa::path(post, path = "/api/sheets/{sheet}/playbook/vocabulary-preview", request_body = Vec<Term>, responses((status = OK, body = VocabularyPreview)))]
pub async fn preview_vocabulary(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(vocabulary): Json<Vec<Term>>,
) -> Reply<VocabularyPreview> {
    Ok(Json(studio.app.preview_vocabulary(sheet, vocabulary).await?))
}

/// The vocabulary after the conversation's last request, as the model has it. Nothing is saved.
#[utoipa::path(post, path = "/api/sheets/{sheet}/playbook/vocabulary-draft", request_body = Conversation, responses((status = OK, body = Vec<Term>)))]
pub async fn refine_vocabulary(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(conversation): Json<Conversation>,
) -> Reply<Vec<Term>> {
    Ok(Json(studio.app.refine_vocabulary(sheet, conversation).await?))
}

/// The model's notes on the app. Nothing is saved.
#[utoipa::path(post, path = "/api/sheets/{sheet}/playbook/notes-draft", request_body = NotesInput, responses((status = OK, body = NotesDraft)))]
pub async fn draft_notes(
    State(studio): State<Studio>,
    Path(sheet): Path<i64>,
    Json(input): Json<NotesInput>,
) -> Reply<NotesDraft> {
    Ok(Json(studio.app.draft_notes(sheet, input).await?))
}

/// The model's roles for one table's columns. Nothing is saved.
#[utoipa::path(post, path = "/api/projects/{project}/mapping-draft", request_body = MappingQuestion, responses((status = OK, body = Vec<ColumnChoice>)))]
pub async fn propose_mapping(
    State(studio): State<Studio>,
    Path(project): Path<i64>,
    Json(question): Json<MappingQuestion>,
) -> Reply<Vec<ColumnChoice>> {
    Ok(Json(studio.app.propose_mapping(project, question).await?))
}
