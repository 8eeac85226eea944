#!/usr/bin/env bash
# The OpenAPI document is true: a generated TypeScript client works, and fuzzing finds no answer outside it.
# shellcheck source=.ci/lib.sh
source .ci/lib.sh

python_env schemathesis schemathesis==4.32.5
node_env openapi openapi-typescript@7.13.0 openapi-fetch@0.17.0 typescript@5.9.3 @types/node@20.19.43

# Nothing listens on the upstream's port, so no fuzzed call leaves the service.
cp tests/outside/openapi/* "$SCRATCH"
cd "$SCRATCH"
SHOP_PORT=$(free_port)
export SHOP_PORT
start_service countersign.yaml

ln -s "$NODE_PATH" node_modules
openapi-typescript "$COUNTERSIGN_URL/openapi.json" --output countersign.d.ts
tsc --strict --noUnusedLocals --target es2022 --module nodenext picker.mts
EDITOR_KEY=$(new_key editor) node picker.mjs

FUZZ_KEY=$(new_key editor,orchestrator,approver,operator,auditor,admin --user alice)
CALL_ID=$(curl -sf "$COUNTERSIGN_URL/dispatch" -H "Authorization: Bearer $FUZZ_KEY" -d '{"tool": "refund_order"}' |
    node -p 'JSON.parse(fs.readFileSync(0)).id')
export FUZZ_KEY CALL_ID
schemathesis run "$COUNTERSIGN_URL/openapi.json"
curl -sf -o /dev/null "$COUNTERSIGN_URL/me" -H "Authorization: Bearer $FUZZ_KEY" ||
    fail "the fuzzer lost its key, so it tested little but 401"
