upstreams:
  shop: { url: "${UPSTREAM}" }
  child: { mcp: { command: ["${BENCH}", --mcp-server] } }
  remote: { mcp: { url: "${MOCKS}/mcp" } }

webhooks:
  - { org: hooked, url: "${MOCKS}/hook", secret: whsec_YmVuY2htYXJrLW9ubHktbm90LWEtc2VjcmV0, events: [call.pending] }

oidc: { issuer: "${ISSUER}", audience: countersign, org: bench }

rules:
  - { tools: [refund_with_rules], when: "input.amount > 10000", deny: Too much. }
  - { tools: [refund_with_rules], when: "input.amount > 5000 && user.startsWith('guest')", approvers: operator, quorum: 2 }

tools:
  get_order:
    description: Look up one order.
    effect: read
    upstream: shop
    request: GET /orders/{id}
    input_schema: &id { type: object, properties: { id: { type: string } }, required: [id] }
  search:
    description: Search by a long text.
    effect: read
    upstream: shop
    request: POST /search
    input_schema: { type: object, properties: { note: { type: string } } }
  get_file: { description: Read a file., effect: read, upstream: shop, request: "GET /files/{id}", input_schema: *id, max_result_bytes: 16000000 }
  get_file_withheld: { description: Read a file., effect: read, upstream: shop, request: "GET /files/{id}", input_schema: *id }
  refund_order: &refund
    description: Refund an order.
    effect: write
    upstream: shop
    request: POST /orders/{id}/refunds
    input_schema: { type: object, properties: { id: { type: string }, amount: { type: number }, note: { type: string } } }
    confirm: { title: "Refund {{ input.amount }} EUR" }
  refund_with_rules: *refund
  refund_with_lookup:
    description: Refund an order.
    effect: write
    upstream: shop
    request: POST /orders/{id}/refunds
    input_schema: { type: object, properties: { id: { type: string }, amount: { type: number } } }
    confirm:
      lookups: { order: { tool: get_order, input: { id: input.id } } }
      title: "Refund {{ input.amount }} EUR to {{ order.customer }}"
  stdio: { description: Fill., effect: read, upstream: child, remote: fill, max_result_bytes: 16000000, input_schema: &bytes { type: object, properties: { bytes: { type: integer } } } }
  http: { description: Fill., effect: read, upstream: remote, remote: fill, max_result_bytes: 16000000, input_schema: *bytes }
