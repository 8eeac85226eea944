#!/usr/bin/env bash
# Go's sumdb/note and sumdb/tlog verify our checkpoints and both kinds of proof.
# shellcheck source=.ci/lib.sh
source .ci/lib.sh

apt_install golang-go golang-golang-x-mod-dev shellcheck
shellcheck -x .ci/steps/tlog.sh

export GO111MODULE=off GOPATH=/usr/share/gocode GOCACHE=$CACHE/go CGO_ENABLED=0
[[ -z $(gofmt -l tests/outside/tlog) ]] || fail "run gofmt -w tests/outside/tlog"
go vet ./tests/outside/tlog
go build -o "$SCRATCH/tlog" ./tests/outside/tlog

echo '{}' >"$SCRATCH/countersign.yaml"
start_service "$SCRATCH/countersign.yaml"
COUNTERSIGN_KEY=$(new_key orchestrator,auditor) "$SCRATCH/tlog"
