#!/usr/bin/env bash
# Checks the compose file, which needs no Docker engine, and runs its key generation for real.
# shellcheck source=.ci/lib.sh
. .ci/lib.sh

apt_install jq shellcheck
conda_env compose docker-compose=5.5.1
shellcheck -x .ci/lib.sh "$0"

docker-compose config --format json >"$SCRATCH/compose.json"
holds() {
    jq --exit-status "$2" "$SCRATCH/compose.json" >/dev/null || fail "docker-compose.yml: $1"
}
holds "ports must be published on loopback only" '[.services[].ports[]?.host_ip] == ["127.0.0.1"]'
holds "the key store needs a server of its own" \
    '.services.countersign.environment | .DATABASE_URL != .COUNTERSIGN_KEYRING_URL'
holds "the service must see the generated key" '.services | .countersign.volumes == .["master-key"].volumes'

generate=$(jq --raw-output '.services["master-key"].command[0]' "$SCRATCH/compose.json")
PATH=$(dirname "$COUNTERSIGN"):$PATH
cd "$SCRATCH"
sh -euc "$generate"
first=$(<master.key)
sh -euc "$generate"
[[ $first && $(<master.key) == "$first" ]] || fail "the master key does not persist"
[[ $(stat -c %a master.key) == 600 ]] || fail "others can read the master key"
