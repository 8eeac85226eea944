//! The shop's API: a few orders in memory, and refunds that honour `Idempotency-Key`.

use std::{collections::HashMap, sync::Arc};

use axum::{
    Json, Router,
    extract::{Path, Query, State},
    http::{HeaderMap, HeaderValue, StatusCode},
    routing::{get, post},
};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};

/// Id, customer, what was bought, and the total in cents.
const ORDERS: [(&str, &str, &str, u64); 4] = [
    ("A-17", "Ana Silva", "Walking boots", 12_000),
    ("A-18", "Ben Okafor", "Two-person tent", 34_990),
    ("A-19", "Chloé Martin", "Touring bicycle", 185_000),
    ("A-20", "Ana Silva", "Wool socks", 1_850),
];

type Shared = State<Arc<Mutex<Books>>>;
type Answer = Result<Json<Value>, (StatusCode, String)>;

struct Order {
    id: &'static str,
    customer: &'static str,
    item: &'static str,
    total: u64,
    refunded: u64,
}

struct Books {
    orders: Vec<Order>,
    refunds: u64,
    /// The answer to each refund that came with an idempotency key.
    receipts: HashMap<HeaderValue, Value>,
}

#[derive(Deserialize)]
struct Search {
    #[serde(default)]
    customer: String,
}

#[derive(Deserialize)]
struct Refund {
    amount: f64,
    requested_by: String,
}

pub(super) fn router() -> Router {
    let orders =
        ORDERS.map(|(id, customer, item, total)| Order { id, customer, item, total, refunded: 0 });
    let books = Books { orders: orders.into(), refunds: 0, receipts: HashMap::new() };
    Router::new()
        .route("/orders", get(list))
        .route("/orders/{id}", get(show))
        .route("/orders/{id}/refunds", post(refund))
        .with_state(Arc::new(Mutex::new(books)))
}

async fn list(State(books): Shared, Query(search): Query<Search>) -> Json<Value> {
    let wanted = search.customer.to_lowercase();
    let books = books.lock();
    let found = books.orders.iter().filter(|order| order.customer.to_lowercase().contains(&wanted));
    Json(json!({ "orders": found.map(Order::to_json).collect::<Value>() }))
}

async fn show(State(books): Shared, Path(id): Path<String>) -> Answer {
    Ok(Json(books.lock().order(&id)?.to_json()))
}

async fn refund(
    State(books): Shared,
    Path(id): Path<String>,
    headers: HeaderMap,
    Json(refund): Json<Refund>,
) -> Answer {
    let mut books = books.lock();
    let key = headers.get("idempotency-key");
    if let Some(receipt) = key.and_then(|key| books.receipts.get(key)) {
        return Ok(Json(receipt.clone()));
    }
    let order = books.order(&id)?;
    let (cents, left) = ((refund.amount * 100.0).round() as u64, order.total - order.refunded);
    if !(1..=left).contains(&cents) {
        let why = format!("Order {id} has {} EUR left to refund, in whole cents.", euros(left));
        return Err((StatusCode::UNPROCESSABLE_ENTITY, why));
    }
    order.refunded += cents;
    books.refunds += 1;
    let receipt = json!({
        "refund": format!("R-{}", books.refunds),
        "order": id,
        "amount": euros(cents),
        "requested_by": refund.requested_by,
    });
    books.receipts.extend(key.map(|key| (key.clone(), receipt.clone())));
    Ok(Json(receipt))
}

impl Books {
    fn order(&mut self, id: &str) -> Result<&mut Order, (StatusCode, String)> {
        let missing = (StatusCode::NOT_FOUND, "There is no such order. Try list_orders.".into());
        self.orders.iter_mut().find(|order| order.id == id).ok_or(missing)
    }
}

impl Order {
    fn to_json(&self) -> Value {
        let Self { id, customer, item, total, refunded } = *self;
        json!({
            "id": id,
            "customer": customer,
            "item": item,
            "total": euros(total),
            "refunded": euros(refunded),
        })
    }
}

fn euros(cents: u64) -> Value {
    if cents.is_multiple_of(100) { json!(cents / 100) } else { json!(cents as f64 / 100.0) }
}
