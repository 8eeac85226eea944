#!/usr/bin/env bash
# Takes a payment through examples/wallet.rs, a program that serves Rust tools.
# shellcheck source=.ci/lib.sh
. .ci/lib.sh

apt_install curl jq
cargo build --locked --quiet --example wallet
COUNTERSIGN=$ROOT/target/debug/examples/wallet
touch "$SCRATCH/empty.yaml"
start_service "$SCRATCH/empty.yaml"
key=$(new_key orchestrator,approver --user alice)

# answers PATH BODY CONDITION: posts BODY, and keeps the answer if it meets the jq CONDITION.
answers() {
    answer=$(curl -sS -H "Authorization: Bearer $key" -d "$2" "$COUNTERSIGN_URL$1")
    jq -e "$3" <<<"$answer" >/dev/null || fail "$1 answered $answer"
}

answers /dispatch '{"tool": "pay", "input": {"to": "Ana", "cents": 10001}}' '.error.message == "The wallet holds only 100.00 EUR."'
answers /dispatch '{"tool": "pay", "input": {"to": "Ana", "cents": 1250}}' '.confirmation.title == "Pay 12.50 EUR to Ana"'
payment=$(jq -r .id <<<"$answer")
answers /dispatch '{"tool": "balance"}' '.data == 10000'
answers "/approvals/$payment/approve" '{}' '.status == "succeeded"'
answers /dispatch '{"tool": "balance"}' '.data == 8750'
