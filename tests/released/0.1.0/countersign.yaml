upstreams:
  shop: { url: "http://127.0.0.1:28417" }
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
      properties: { id: { type: string }, amount: { type: number, exclusiveMinimum: 0 } }
      required: [id, amount]
    confirm:
      title: "Refund {{ input.amount }} EUR on order {{ input.id }}"
      ttl: 30d
  list_orders:
    { description: List the orders., effect: read, upstream: shop, request: GET /all,
      input_schema: { type: object }, max_result_bytes: 100 }
  close_shop:
    { description: Close the shop., effect: write, upstream: shop, request: POST /close,
      input_schema: { type: object }, confirm: { title: Close the shop } }
public_url: https://gate.example.com
