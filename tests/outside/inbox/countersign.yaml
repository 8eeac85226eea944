upstreams:
  shop: { url: "${SHOP}" }

tools:
  get_order:
    description: Look up one order, with its customer and total.
    effect: read
    upstream: shop
    request: GET /orders/{id}
    input_schema: { type: object, properties: { id: { type: string } }, required: [id] }

  refund_order:
    description: Refund part or all of an order to the card that paid for it.
    effect: write
    upstream: shop
    request: POST /orders/{id}/refunds
    input_schema:
      type: object
      properties: { id: { type: string }, amount: { type: number }, note: { type: string } }
      required: [id, amount]
    confirm:
      lookups:
        order: { tool: get_order, input: { id: input.id } }
      title: "Refund {{ input.amount }} EUR to {{ order.customer }}"
      summary: "Order {{ input.id }} was {{ order.total }} EUR."

  close_account:
    description: Close a customer's account.
    effect: write
    upstream: shop
    request: POST /accounts/{account}/close
    input_schema:
      type: object
      properties: { account: { type: integer }, note: { type: string } }
      required: [account]
    confirm: { title: "Close account {{ input.account }}", ttl: 2d }

rules:
  - { tools: [refund_*], when: "input.amount > 500", approvers: operator, quorum: 2 }

oidc:
  issuer: "${ISSUER}"
  audience: countersign
  claims: { user: sub, org: org_id, roles: roles }
  client_id: inbox
  client_secret: "a secret, with punctuation: +/%"
