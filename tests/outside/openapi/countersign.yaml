upstreams:
  shop: { url: "http://127.0.0.1:${SHOP_PORT}" }

tools:
  get_order:
    description: A read.
    effect: read
    upstream: shop
    request: GET /
    input_schema: { type: object, additionalProperties: true }

  refund_order:
    description: A write.
    effect: write
    upstream: shop
    request: POST /
    input_schema: { type: object, additionalProperties: true }
    confirm: { title: Refund }
