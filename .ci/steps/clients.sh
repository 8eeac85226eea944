#!/usr/bin/env bash
# Other people's libraries judge what we send: the model SDKs, Standard Webhooks and Prometheus.
# shellcheck source=.ci/lib.sh
source .ci/lib.sh

python_env clients anthropic==2.25.0 google-genai==3.12.0 httpx==0.29.0 jsonschema==4.26.0 mypy==2.5.0 \
    openai==3.77.0 prometheus-client==0.27.0 pytest==9.2.0 ruff==0.17.8 standardwebhooks==1.4.2

sources=(examples/agent_loop.py tests/outside/clients tests/outside/overload)
ruff check --no-cache "${sources[@]}"
ruff format --no-cache --check --line-length 100 "${sources[@]}"
mypy --strict --cache-dir "$CACHE/mypy-clients" examples/agent_loop.py tests/outside/overload

SHOP_PORT=$(free_port) RECEIVER_PORT=$(free_port) HOOK_SECRET=whsec_$(head -c 32 /dev/urandom | base64)
export SHOP_PORT RECEIVER_PORT HOOK_SECRET
start_service tests/outside/clients/countersign.yaml
COUNTERSIGN_KEY=$(new_key orchestrator) OPERATOR_KEY=$(new_key operator)
export COUNTERSIGN_KEY OPERATOR_KEY
PYTHONDONTWRITEBYTECODE=1 pytest -q -p no:cacheprovider tests/outside/clients
