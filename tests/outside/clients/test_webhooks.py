"""The Standard Webhooks library judges our deliveries."""

import os
from queue import Queue

import httpx
import pytest
from conftest import Received
from standardwebhooks import Webhook, WebhookVerificationError


def test_every_delivery_verifies_and_none_that_was_changed(
    agent: httpx.Client, operator: httpx.Client, deliveries: Queue[Received]
) -> None:
    run = "reembolso-ação"
    write = {"tool": "refund_order", "input": {"id": "W", "amount": 1}, "user": "bo", "run": run}
    call = agent.post("/dispatch", json=write).raise_for_status().json()
    operator.post(f"/approvals/{call['id']}/approve").raise_for_status()

    webhook = Webhook(os.environ["HOOK_SECRET"])
    types, checkpoints = [], 0
    while "call.succeeded" not in types or not checkpoints:
        delivery = deliveries.get(timeout=30)
        event = webhook.verify(delivery.body, delivery.headers)
        with pytest.raises(WebhookVerificationError):
            webhook.verify(delivery.body + b" ", delivery.headers)
        checkpoints += event["type"] == "journal.checkpoint"
        if event["data"].get("run") == run:
            types.append(event["type"])
    assert types == ["call.pending", "call.running", "call.succeeded"]
