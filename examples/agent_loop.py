"""An agent loop that survives a restart while a write waits for approval.

    pip install openai httpx
    export OPENAI_API_KEY=... OPENAI_MODEL=... COUNTERSIGN_KEY=...   # an orchestrator's key
    python agent_loop.py chat.json alice "Refund 40 EUR of order A-17"

Stop it at any moment and run the same command again: it carries on from chat.json.
"""

import json
import os
import sys
import uuid
from pathlib import Path
from typing import Any

import httpx
from openai import OpenAI

gate = httpx.Client(
    base_url=os.environ.get("COUNTERSIGN_URL", "http://127.0.0.1:8080"),
    headers={"Authorization": f"Bearer {os.environ['COUNTERSIGN_KEY']}"},
    timeout=120,
)


def run_tools(run: str, user: str, tool_calls: list[Any]) -> list[Any]:
    """Posts the turn until every call has ended. Posting it again repeats no write."""
    turn = {"format": "openai", "toolCalls": tool_calls, "run": run, "user": user}
    answer = gate.post("/dispatch/batch", json=turn).raise_for_status()
    for call in answer.json()["calls"]:
        if call["status"] == "pending":
            confirmation = call["confirmation"]
            print(f"Awaiting approval: {confirmation['title']} {confirmation['url']}", flush=True)
    while answer.status_code == httpx.codes.ACCEPTED:
        answer = gate.post("/dispatch/batch", json=turn | {"wait": 60}).raise_for_status()
    return list(answer.json()["toolResults"])


def main(path: Path, user: str, request: str) -> None:
    model = OpenAI()
    tools = gate.get("/tools", params={"format": "openai"}).raise_for_status().json()["tools"]
    new_chat = {"run": str(uuid.uuid4()), "messages": [{"role": "user", "content": request}]}
    chat: Any = json.loads(path.read_bytes()) if path.exists() else new_chat
    messages: list[Any] = chat["messages"]
    while messages[-1]["role"] != "assistant" or messages[-1].get("tool_calls"):
        if messages[-1]["role"] == "assistant":
            messages += run_tools(chat["run"], user, messages[-1]["tool_calls"])
        else:
            reply = model.chat.completions.create(
                model=os.environ["OPENAI_MODEL"], messages=messages, tools=tools
            )
            messages.append(reply.choices[0].message.model_dump(exclude_none=True))
        # The model's turn is saved before it is posted, so its ids are the same after a restart.
        draft = path.with_name(path.name + ".new")
        draft.write_text(json.dumps(chat))
        draft.replace(path)
    print(messages[-1].get("content", ""))


if __name__ == "__main__":
    match sys.argv[1:]:
        case [path, user, request]:
            main(Path(path), user, request)
        case _:
            sys.exit(__doc__)
