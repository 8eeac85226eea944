upstreams:
  shop: { url: "${SHOP_URL}" }

tools:
  get_order:
    description: Look up one order, with its customer, total and refunds.
    effect: read
    upstream: shop
    request: GET /orders/{id}
    input_schema:
      type: object
      properties:
        id: { type: string, description: "The order's id, such as A-17." }
      required: [id]

  list_orders:
    description: List the shop's orders, or one customer's.
    effect: read
    upstream: shop
    request: GET /orders
    input_schema:
      type: object
      properties:
        customer: { type: string, description: Any part of the customer's name. }

  refund_order:
    description: Refund part or all of an order.
    effect: write
    upstream: shop
    request: POST /orders/{id}/refunds
    input_schema:
      type: object
      properties:
        id: { type: string, description: "The order's id, such as A-17." }
        amount: { type: number, exclusiveMinimum: 0, description: In euros. }
        reason: { type: string, maxLength: 500 }
      required: [id, amount]
    bind: { requested_by: user }
    idempotent: true
    confirm:
      lookups:
        order: { tool: get_order, input: { id: input.id } }
      title: "Refund {{ input.amount }} EUR to {{ order.customer }}"
      summary: "Order {{ input.id }} was {{ order.total }} EUR, of which {{ order.refunded }} EUR has been refunded."

rules:
  - { tools: [refund_*], when: "input.amount > 10000", deny: "Refunds over 10,000 go through finance." }
  - { tools: [refund_*], when: "input.amount > 500", approvers: operator }
