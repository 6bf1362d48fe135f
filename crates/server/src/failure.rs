//! The one envelope in which every request fails.

use axum::Json;
use axum::extract::multipart::MultipartError;
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use rowcall_app::view::{Flip, Text};
use rowcall_app::{Error, ErrorKind, PlaybookError};
use rowcall_core::{Language, Say, say};
use serde::Serialize;
use utoipa::ToSchema;

use crate::StartError;

pub type Reply<T> = Result<Json<T>, Failure>;

#[derive(Serialize, ToSchema)]
pub struct ErrorReply {
    error: ErrorBody,
}

#[derive(Serialize, ToSchema)]
struct ErrorBody {
    /// Stable, for programs to match on.
    code: &'static str,
    /// The cause, and what to do next.
    message: Text,
    /// The part of the input that is at fault, such as `url` or `accounts`.
    field: Option<&'static str>,
    /// The golden cases for which a change was `rejected`.
    #[serde(skip_serializing_if = "Option::is_none")]
    flips: Option<Vec<Flip>>,
}

pub enum Failure {
    App(Error),
    DemoNotStarted(StartError),
    Foreign,
    NoToken,
    Malformed,
    BodyTooLarge,
    NoSuchOperation(StatusCode),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::App(error)
    }
}

impl From<MultipartError> for Failure {
    fn from(error: MultipartError) -> Self {
        match error.status() {
            StatusCode::PAYLOAD_TOO_LARGE => Error::sheet_too_large().into(),
            _ => Self::Malformed,
        }
    }
}

impl Say for Failure {
    fn say(&self, language: Language) -> String {
        match self {
            Self::App(error) => error.say(language),
            Self::DemoNotStarted(error) => error.say(language),
            Self::Foreign => say!(
                language,
                "다른 사이트나 주소에서 온 요청은 받지 않습니다. Rowcall이 시작할 때 표시한 주소로 여세요.",
                "Requests from another site or address are refused. Open the address that Rowcall printed as it started."
            ),
            Self::NoToken => say!(
                language,
                "토큰이 없거나 다릅니다. 주소 끝에 /?token=토큰 을 붙여 여세요.",
                "The token is missing or wrong. Open the address with /?token=TOKEN at its end."
            ),
            Self::Malformed => say!(
                language,
                "요청의 형식이 맞지 않습니다. 페이지를 새로 고치거나 /api/openapi.json과 비교하세요.",
                "The request is not in the right form. Reload the page, or compare it with /api/openapi.json."
            ),
            Self::BodyTooLarge => say!(
                language,
                "요청이 한도인 2 MB를 넘습니다. 내용을 줄여서 다시 보내세요.",
                "The request is over the limit of 2 MB. Send less at once."
            ),
            Self::NoSuchOperation(_) => say!(
                language,
                "API에 없는 요청입니다. /api/openapi.json에서 경로와 메서드를 확인하세요.",
                "The API has no such operation. Look up its path and method in /api/openapi.json."
            ),
        }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let (status, code, field) = match &self {
            Self::App(error) => (status_of(error.kind()), error.code(), error.field()),
            Self::DemoNotStarted(_) => (StatusCode::INTERNAL_SERVER_ERROR, "demo_not_started", None),
            Self::Foreign => (StatusCode::FORBIDDEN, "foreign_request", None),
            Self::NoToken => (StatusCode::UNAUTHORIZED, "no_token", None),
            Self::Malformed => (StatusCode::BAD_REQUEST, "malformed_request", None),
            Self::BodyTooLarge => (StatusCode::PAYLOAD_TOO_LARGE, "too_large", None),
            Self::NoSuchOperation(status) => (*status, "no_such_operation", None),
        };
        let message = Text::of(&self);
        if status == StatusCode::INTERNAL_SERVER_ERROR {
            tracing::error!("{}", message.en);
        }
        let flips =
            if let Self::App(Error::Playbook(PlaybookError::Rejected(flips))) = self { Some(flips) } else { None };
        (status, Json(ErrorReply { error: ErrorBody { code, message, field, flips } })).into_response()
    }
}

fn status_of(kind: ErrorKind) -> StatusCode {
    match kind {
        ErrorKind::NotFound => StatusCode::NOT_FOUND,
        ErrorKind::Invalid => StatusCode::UNPROCESSABLE_ENTITY,
        ErrorKind::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
        ErrorKind::Conflict => StatusCode::CONFLICT,
        ErrorKind::Upstream => StatusCode::BAD_GATEWAY,
        ErrorKind::Internal => StatusCode::INTERNAL_SERVER_ERROR,
    }
}

/// Puts axum's own refusals in the envelope. Their text is dropped, because it may quote a password from the body.
pub async fn wrap_rejection(response: Response) -> Response {
    let enveloped = response.headers().get(CONTENT_TYPE).is_some_and(|kind| kind == "application/json");
    match response.status() {
        status if enveloped || !status.is_client_error() => response,
        status @ (StatusCode::NOT_FOUND | StatusCode::METHOD_NOT_ALLOWED) => {
            Failure::NoSuchOperation(status).into_response()
        }
        StatusCode::PAYLOAD_TOO_LARGE => Failure::BodyTooLarge.into_response(),
        _ => Failure::Malformed.into_response(),
    }
}
