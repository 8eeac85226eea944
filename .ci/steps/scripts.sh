#!/usr/bin/env bash
# Lints every shell script, and lints and type-checks the benchmark's peers.
. .ci/lib.sh
. benches/peers/install.sh

apt_install shellcheck
shellcheck -x .ci/run .ci/*.sh .ci/steps/*.sh benches/run benches/peers/*.sh

ruff check --no-cache benches/peers
ruff format --no-cache --check --line-length 100 benches/peers
mypy --strict --cache-dir "$CACHE/mypy-peers" benches/peers

eslint --config benches/peers/eslint.config.cjs benches/peers/restate.cjs
cp benches/peers/restate.cjs "$NODE_DIR"
cd "$NODE_DIR" || exit
tsc --noEmit --strict --allowJs --checkJs --skipLibCheck --module nodenext --types node restate.cjs
