"""examples/agent_loop.py, against a scripted model."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import httpx
from conftest import Received, serve

EXAMPLE = Path(__file__).parents[3] / "examples" / "agent_loop.py"


def calling(name: str, **input: Any) -> dict[str, Any]:
    function = {"name": name, "arguments": json.dumps(input)}
    return {"tool_calls": [{"id": f"call_{name}", "type": "function", "function": function}]}


SCRIPT = [
    calling("get_order", id="A-17"),
    calling("refund_order", id="A-17", amount=40),
    {"content": "The refund is on its way."},
]


def test_the_loop_survives_a_kill_while_a_refund_waits(
    tmp_path: Path, operator: httpx.Client, shop: list[str]
) -> None:
    prompts: list[Any] = []

    def model(request: Received) -> Any:
        prompts.append(json.loads(request.body))
        return {"choices": [{"message": {"role": "assistant"} | SCRIPT[len(prompts) - 1]}]}

    with serve(0, model) as port:
        env = os.environ | {
            "OPENAI_BASE_URL": f"http://127.0.0.1:{port}",
            "OPENAI_API_KEY": "unused",
            "OPENAI_MODEL": "scripted",
        }
        command = [sys.executable, EXAMPLE, tmp_path / "chat.json", "alice", "Refund 40 of A-17"]

        def until_it_waits() -> tuple[subprocess.Popen[str], str]:
            loop = subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True)
            assert loop.stdout
            return loop, loop.stdout.readline()

        loop, before = until_it_waits()
        loop.kill()
        loop.communicate()
        loop, after = until_it_waits()
        try:
            assert before.startswith("Awaiting approval: Refund 40 EUR")
            assert after == before
            assert "/orders/A-17/refunds" not in shop
            (pending,) = operator.get("/approvals", params={"user": "alice"}).json()["approvals"]
            operator.post(f"/approvals/{pending['id']}/approve").raise_for_status()
            assert loop.communicate(timeout=30)[0] == "The refund is on its way.\n"
        finally:
            loop.kill()

    assert shop.count("/orders/A-17/refunds") == 1
    assert len(prompts) == len(SCRIPT)
    assert json.loads(prompts[-1]["messages"][-1]["content"]) == {"refund": "R-1"}
