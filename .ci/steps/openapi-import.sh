#!/usr/bin/env bash
# Imports public OpenAPI documents, serves them, and has openapi-core judge the requests that come out.
# shellcheck source=.ci/lib.sh
. .ci/lib.sh

documents=${OPENAPI_DOCUMENTS:-../shared/data/openapi}
[[ -d $documents ]] || fail "set OPENAPI_DOCUMENTS to a directory with museum.yaml, petstore.yaml and discord.json"
judge=tests/outside/openapi_import/judge.py

apt_install shellcheck
python_env openapi-import openapi-core==0.23.1 ruff==0.17.8
shellcheck -x "$0"
ruff check --no-cache "$judge"

port=$(free_port)
cat >"$SCRATCH/countersign.yaml" <<YAML
include: [tools/*.yaml]
upstreams:
  museum: { url: "http://127.0.0.1:$port/museum", headers: { Authorization: Basic bXVzZXVtOmd1ZXN0 } }
  petstore: { url: "http://127.0.0.1:$port/petstore", headers: { Authorization: Bearer pet-token, api_key: pet-key } }
  discord: { url: "http://127.0.0.1:$port/discord" }
YAML
mkdir "$SCRATCH/tools"
for document in museum.yaml petstore.yaml discord.json; do
    name=${document%.*}
    TIMEFORMAT="$document: imported in %1R s"
    time "$COUNTERSIGN" import openapi "$documents/$document" --upstream "$name" >"$SCRATCH/tools/$name.yaml"
done
TIMEFORMAT="all three: checked in %1R s"
time "$COUNTERSIGN" check --config "$SCRATCH/countersign.yaml"

start_service "$SCRATCH/countersign.yaml"
COUNTERSIGN_KEY=$(new_key orchestrator,approver --user alice) \
    python -W "ignore:Unsupported scheme type" "$judge" "$port" "$documents/museum.yaml" "$documents/petstore.yaml"
