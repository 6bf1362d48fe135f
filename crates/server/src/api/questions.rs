use axum::Json;
use axum::extract::{Path, State};
use rowcall_app::view::{AnswerInput, Answered, QuestionDetail, Questions};

use crate::Studio;
use crate::failure::Reply;

/// What the sheet's held cases need to be told, and what they have been.
#[utoipa::path(get, path = "/api/sheets/{sheet}/questions", responses((status = OK, body = Questions)))]
pub async fn list_questions(State(studio): State<Studio>, Path(sheet): Path<i64>) -> Reply<Questions> {
    Ok(Json(studio.app.questions(sheet).await?))
}

/// An open question with its recorded screen.
#[utoipa::path(get, path = "/api/sheets/{sheet}/questions/{question}", responses((status = OK, body = QuestionDetail)))]
pub async fn get_question(
    State(studio): State<Studio>,
    Path((sheet, question)): Path<(i64, String)>,
) -> Reply<QuestionDetail> {
    Ok(Json(studio.app.question(sheet, &question).await?))
}

/// Puts the answer into the playbook, and runs the cases that waited for it.
#[utoipa::path(post, path = "/api/sheets/{sheet}/questions/{question}", request_body = AnswerInput, responses((status = OK, body = Answered)))]
pub async fn answer_question(
    State(studio): State<Studio>,
    Path((sheet, question)): Path<(i64, String)>,
    Json(input): Json<AnswerInput>,
) -> Reply<Answered> {
    Ok(Json(studio.app.answer(sheet, &question, input).await?))
}

/// Takes an answer out of the playbook. The next run asks again.
#[utoipa::path(delete, path = "/api/sheets/{sheet}/answers/{answer}", responses((status = OK, body = Questions)))]
pub async fn withdraw_answer(
    State(studio): State<Studio>,
    Path((sheet, answer)): Path<(i64, String)>,
) -> Reply<Questions> {
    Ok(Json(studio.app.withdraw_answer(sheet, &answer).await?))
}
