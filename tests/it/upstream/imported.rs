//! Imported tools, served and called.

use serde_json::json;

use super::{
    Gate,
    documents::{LIBRARY, import, taking},
};
use crate::support::TestApp;

async fn serve(document: &str) -> Gate {
    let config = "include: [tools.yaml]\nupstreams: { api: { url: '${UPSTREAM}/v1' } }";
    let tools = import(document, &[]).await.success();
    Gate::of(TestApp::builder(config).file("tools.yaml", tools)).await
}

#[tokio::test]
async fn every_value_arrives_where_it_belongs() {
    let gate = serve(LIBRARY).await;
    let book =
        gate.sent("replaceBook", json!({ "id": "B-1", "body_id": 7, "title": "Emma" })).await;
    assert_eq!(
        (&*book.line(), book.json()),
        ("PUT /v1/books/B-1", json!({ "id": 7, "title": "Emma" }))
    );

    let shelf = gate.sent("shelveBooks", json!({ "body": [3, 1] })).await;
    assert_eq!((&*shelf.line(), shelf.text()), ("PUT /v1/books", "[3,1]"));

    let input = json!({
        "filter_author": "Austen", "tags": ["a", "b"], "sort": { "by": "year" },
        "page": { "size": 5 }, "lent": "no", "X-Branch": "north",
    });
    let search = gate.sent("listBooks", input).await;
    let query = "filter%5Bauthor%5D=Austen&tags=a,b&sort%5Bby%5D=year&size=5&lent=no";
    assert_eq!(search.target, format!("/v1/books?{query}"));
    assert_eq!(search.header("x-branch"), Some("north"));

    let loan =
        gate.sent("lend", json!({ "reader": "A & B", "days": 7, "notes": { "a": ["x"] } })).await;
    assert_eq!(loan.header("content-type"), Some("application/x-www-form-urlencoded"));
    assert_eq!(loan.text(), "reader=A%20%26%20B&days=7&notes%5Ba%5D%5B0%5D=x");
    gate.refused("lend", json!({ "days": 0 })).await;
}

#[tokio::test]
async fn null_is_sent_for_a_nullable_field_and_an_omitted_one_stays_omitted() {
    let gate = serve(LIBRARY).await;
    let input = json!({ "id": "B-1", "title": "Emma", "due": null, "state": null });
    assert_eq!(
        gate.sent("replaceBook", input).await.text(),
        r#"{"title":"Emma","due":null,"state":null}"#
    );
    gate.refused("replaceBook", json!({ "id": "B-1", "title": null })).await;
    gate.refused("replaceBook", json!({ "id": "B-1", "title": "Emma", "added": "today" })).await;
}

#[tokio::test]
async fn a_schema_that_refers_to_itself_validates_at_every_depth() {
    let gate = serve(LIBRARY).await;
    let thread = |root| json!({ "text": "c", "parent": { "text": "b", "parent": { "text": root, "parent": null } } });
    assert_eq!(gate.sent("addComment", thread("a")).await.json(), thread("a"));
    gate.refused("addComment", thread(" ")).await;
}

#[tokio::test]
async fn a_body_of_alternatives_fits_every_model_api_and_is_enforced() {
    let gate = serve(LIBRARY).await;
    let listed = gate.alice.get("/tools?format=openai").await.expect(200);
    let mut tools = listed["tools"].as_array().unwrap().iter().map(|tool| &tool["function"]);
    let schema = &tools.find(|tool| tool["name"] == "payFine").unwrap()["parameters"];
    assert_eq!((&schema["type"], schema.get("oneOf")), (&json!("object"), None));
    assert!(schema["properties"]["body"]["anyOf"][1]["properties"]["cash"]["items"].is_object());

    assert_eq!(
        gate.sent("payFine", json!({ "body": { "cash": [5] } })).await.text(),
        r#"{"cash":[5]}"#
    );
    gate.refused("payFine", json!({ "body": { "card": "1", "cash": [] } })).await;
}

#[tokio::test]
async fn a_documents_words_are_shown_in_a_preview_and_never_run() {
    let gate = serve(LIBRARY).await;
    let call = gate.alice.dispatch("delete_books_by_id", json!({ "id": "B-1" })).await.expect(202);
    assert_eq!(call["confirmation"]["title"], "Withdraw {{ 7 * 7 }} {% a book: id B-1");
    assert_eq!(call["confirmation"]["summary"], "Sends DELETE /books/B-1 to api.");
}

#[tokio::test]
async fn subtypes_that_extend_the_union_of_them_validate_without_looping() {
    let to = |name: &str| json!({ "$ref": format!("#/components/schemas/{name}") });
    let needing = |field: &str| json!({ "allOf": [to("Pet"), { "required": [field] }] });
    let pet = json!({
        "required": ["kind"],
        "oneOf": [to("Cat"), to("Dog")],
        "discriminator": { "propertyName": "kind" },
    });
    let schemas = json!({ "Pet": pet, "Cat": needing("lives"), "Dog": needing("breed") });
    let gate = serve(&taking(to("Pet"), schemas)).await;
    gate.sent("a", json!({ "body": { "kind": "Dog", "breed": "pug" } })).await;
    gate.refused("a", json!({ "body": { "kind": "Dog" } })).await;
    gate.refused("a", json!({ "body": { "breed": "pug" } })).await;
}
