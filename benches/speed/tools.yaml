upstreams:
  shop: { url: "${UPSTREAM}" }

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
      properties: { id: { type: string }, amount: { type: number, exclusiveMinimum: 0 }, note: { type: string } }
      required: [id, amount]
    confirm:
      title: "Refund {{ input.amount }} EUR on order {{ input.id }}"
      ttl: 2h

