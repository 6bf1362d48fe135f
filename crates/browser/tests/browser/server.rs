//! Serves the fixture pages, and the few endpoints that they call, on loopback.

use std::collections::HashMap;
use std::convert::Infallible;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::{Path, Query, Request};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{Next, from_fn};
use axum::response::{Html, IntoResponse, Redirect, Response};
use axum::routing::any;
use futures::{StreamExt, stream};
use tokio::net::TcpListener;
use tokio::time::sleep;

/// Returns the server's origin. Every answer takes `latency`.
pub async fn serve(latency: Duration) -> String {
    let csv = [(header::CONTENT_DISPOSITION, "attachment; filename=list.csv"), (header::CONTENT_TYPE, "text/csv")];
    let app = Router::new()
        .route("/{page}", any(page))
        .route("/echo", any(async |Query(query): Query<HashMap<String, String>>| query["text"].clone()))
        .route("/module", any(([(header::CONTENT_TYPE, "text/javascript")], "export default 'module'")))
        .route("/redirect", any(Redirect::to("/inner.html")))
        .route("/empty", any(StatusCode::NO_CONTENT))
        .route("/export", any((csv, "이름\n홍길동\n")))
        .route("/cookie", any([(header::SET_COOKIE, "token=1")]))
        .route("/never", any(std::future::pending::<()>))
        .route("/trickle", any(trickle))
        .route("/events", any(events))
        .route("/guarded", any(guarded))
        .layer(from_fn(move |request: Request, next: Next| async move {
            sleep(latency).await;
            next.run(request).await
        }));
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let origin = format!("http://{}", listener.local_addr().unwrap());
    tokio::spawn(async { axum::serve(listener, app).await });
    origin
}

async fn page(Path(name): Path<String>) -> Response {
    match std::fs::read(format!("{}/../../fixtures/pages/{name}", env!("CARGO_MANIFEST_DIR"))) {
        Ok(page) => Html(page).into_response(),
        Err(_) => (StatusCode::NOT_FOUND, "No such page").into_response(),
    }
}

async fn trickle() -> Body {
    Body::from_stream(stream::iter(["bo", "dy"]).then(async |part| {
        sleep(Duration::from_millis(200)).await;
        Ok::<_, Infallible>(part)
    }))
}

async fn events() -> impl IntoResponse {
    let endless = stream::iter([Ok::<_, Infallible>("data: 1\n\n")]).chain(stream::pending());
    ([(header::CONTENT_TYPE, "text/event-stream")], Body::from_stream(endless))
}

/// Lets in `tester` with the password `open`.
async fn guarded(headers: HeaderMap) -> Response {
    if headers.get(header::AUTHORIZATION).is_some_and(|given| given == "Basic dGVzdGVyOm9wZW4=") {
        return "Welcome".into_response();
    }
    (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Basic")], "Who are you?").into_response()
}
