upstreams:
  shop: { url: "http://127.0.0.1:${SHOP_PORT}" }

webhooks:
  - org: acme
    url: "http://127.0.0.1:${RECEIVER_PORT}/events"
    secret: "${HOOK_SECRET}"
    events: [call.*, journal.checkpoint]

tools:
  get_order:
    description: Look up one order.
    effect: read
    upstream: shop
    request: GET /orders/{id}
    input_schema: { type: object, properties: { id: { type: string } }, required: [id] }

  refund_order:
    description: Refund part or all of an order.
    effect: write
    upstream: shop
    request: POST /orders/{id}/refunds
    input_schema:
      type: object
      properties: { id: { type: string }, amount: { type: number } }
      required: [id, amount]
    confirm: { title: "Refund {{ input.amount }} EUR" }

  find_orders:
    description: Search, with a schema that no model API takes as it is.
    effect: read
    upstream: shop
    request: POST /search
    input_schema:
      $schema: http://json-schema.org/draft-07/schema#
      type: object
      properties: { "filter[x]": { type: string }, tags: { type: array }, query: { $ref: "#/definitions/Query" } }
      oneOf: [{ required: [tags] }, { required: [query] }]
      definitions:
        Query: { type: object, properties: { text: { type: string }, without: { $ref: "#/definitions/Query" } } }
