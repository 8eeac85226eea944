#!/usr/bin/env bash
# The official MCP clients reach the reference filesystem and git servers through the gate.
# shellcheck source=.ci/lib.sh
. .ci/lib.sh

here=$ROOT/tests/outside/mcp-clients
node22
node_env mcp-clients @modelcontextprotocol/{client@2.6.0,sdk@1.32.3,server-filesystem@2026.8.31} eslint@9.39.1 @eslint/js@9.39.1
python_env mcp-clients mcp==2.4.1 mcp-server-git==2026.10.19 ruff==0.17.8
apt_install shellcheck

shellcheck -x .ci/steps/mcp-*.sh tests/it/mcp/server.sh
# With the default, ruff would take the package `mcp` for src/mcp.
ruff check --no-cache --config 'src = []' tests/outside/mcp-*
ruff format --no-cache --check --line-length 100 tests/outside/mcp-*
eslint --config "$here/eslint.config.cjs" tests/outside/mcp-*/*.mjs

export FILES=$SCRATCH/files REPOSITORY=$SCRATCH/repository
mkdir "$FILES" "$SCRATCH/tools"
echo hello >"$FILES/hello.txt"
printf '\211PNG\r\n\032\n' >"$FILES/dot.png"
git init --quiet "$REPOSITORY"
git -C "$REPOSITORY" -c user.name=Test -c user.email=test@example.com commit --quiet --allow-empty -m "The first commit"

config=$SCRATCH/countersign.yaml
cp "$here/countersign.yaml" "$config"
for upstream in files git; do
    "$COUNTERSIGN" import mcp --config "$config" --upstream "$upstream" --trust-annotations >"$SCRATCH/tools/$upstream.yaml"
done
"$COUNTERSIGN" check --config "$config"

start_service "$config"
AGENT_KEY=$(new_key orchestrator --user alice)
OPERATOR_KEY=$(new_key operator)
export AGENT_KEY OPERATOR_KEY

python "$here/client.py"
cp "$here/client.mjs" "$NODE_DIR"
node "$NODE_DIR/client.mjs"
