#!/usr/bin/env bash
# The official conformance suite judges /mcp, with an MCP server behind it for the tools it calls.
# shellcheck source=.ci/lib.sh
. .ci/lib.sh

here=$ROOT/tests/outside/mcp-conformance
node22
node_env mcp-conformance @modelcontextprotocol/conformance@0.2.0-alpha.12
python_env mcp-conformance mcp==2.4.1

port=$(free_port)
export FIXTURES=http://127.0.0.1:$port/mcp
background python "$here/server.py" "$port"
wait_for curl --noproxy '*' "http://127.0.0.1:$port/"

config=$SCRATCH/countersign.yaml
cp "$here/countersign.yaml" "$config"
mkdir "$SCRATCH/tools"
"$COUNTERSIGN" import mcp --config "$config" --upstream fixtures --trust-annotations >"$SCRATCH/tools/fixtures.yaml"

start_service "$config"
AGENT_KEY=$(new_key orchestrator --user alice)
OPERATOR_KEY=$(new_key operator)
export AGENT_KEY OPERATOR_KEY
port=$(free_port)
background node "$here/proxy.mjs" "$port"
wait_for curl --fail --noproxy '*' "http://127.0.0.1:$port/healthz"

judge() {
    local log=$SCRATCH/conformance.log
    conformance server --url "http://127.0.0.1:$port/mcp" --suite all --expected-failures "$here/left-out.yaml" "$@" \
        >"$log" 2>&1 || { sed -n '/SUMMARY/,$p' "$log"; fail "the conformance suite failed: $*"; }
    grep '^Total' "$log"
}

for revision in 2025-06-18 2025-11-25 2026-07-28; do
    judge --spec-version "$revision"
done
# The extensions, tasks among them, run only when no revision is named.
judge
