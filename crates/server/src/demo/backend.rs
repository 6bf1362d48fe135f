//! The demo app's server: its orders, and the switches that restyle or break it. Both last until Rowcall ends.

use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;
use axum::routing::{get, put};
use axum::{Json, Router};
use parking_lot::{Mutex, MutexGuard};
use serde::Deserialize;
use serde_json::{Map, Value};

/// The third order has one digit more.
const FIRST_NUMBER: usize = 9998;

type Order = Map<String, Value>;

#[derive(Default)]
struct Shop {
    /// Newest first.
    orders: Vec<Order>,
    placed: usize,
    switches: Vec<String>,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Shop>>);

#[derive(Deserialize)]
struct Search {
    #[serde(default)]
    q: String,
}

impl Shared {
    fn shop(&self) -> MutexGuard<'_, Shop> {
        self.0.lock()
    }
}

pub fn router() -> Router {
    Router::new()
        .route(
            "/api/orders",
            get(list).post(place).delete(async |State(shared): State<Shared>| shared.shop().orders.clear()),
        )
        .route("/api/orders/{number}", get(find).patch(change).delete(remove))
        .route(
            "/api/switches",
            put(async |State(shared): State<Shared>, Json(switches)| shared.shop().switches = switches),
        )
        .route("/switches.js", get(switches))
        .with_state(Shared::default())
}

async fn list(State(shared): State<Shared>, Query(Search { q }): Query<Search>) -> Json<Vec<Order>> {
    let has_it = |order: &&Order| order.values().filter_map(Value::as_str).any(|text| text.contains(&q));
    Json(shared.shop().orders.iter().filter(has_it).cloned().collect())
}

async fn place(State(shared): State<Shared>, Json(mut order): Json<Order>) -> (StatusCode, Json<Order>) {
    let mut shop = shared.shop();
    order.extend([
        ("number".into(), format!("PB-{}", FIRST_NUMBER + shop.placed).into()),
        ("status".into(), "paid".into()),
    ]);
    shop.placed += 1;
    shop.orders.insert(0, order.clone());
    (StatusCode::CREATED, Json(order))
}

async fn find(state: State<Shared>, number: Path<String>) -> Result<Json<Order>, StatusCode> {
    change(state, number, Json(Order::new())).await
}

async fn change(
    State(shared): State<Shared>,
    Path(number): Path<String>,
    Json(fields): Json<Order>,
) -> Result<Json<Order>, StatusCode> {
    let mut shop = shared.shop();
    let order = shop.orders.iter_mut().find(|order| order["number"] == number).ok_or(StatusCode::NOT_FOUND)?;
    order.extend(fields);
    Ok(Json(order.clone()))
}

async fn remove(State(shared): State<Shared>, Path(number): Path<String>) -> StatusCode {
    shared.shop().orders.retain(|order| order["number"] != number);
    StatusCode::NO_CONTENT
}

async fn switches(State(shared): State<Shared>) -> impl IntoResponse {
    let script = format!("export const switches = {};", Value::from(shared.shop().switches.clone()));
    ([(CONTENT_TYPE, "text/javascript"), (CACHE_CONTROL, "no-store")], script)
}
