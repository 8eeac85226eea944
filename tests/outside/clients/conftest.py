"""The running service, and the loopback servers around it."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from threading import Thread
from typing import Any

import httpx
import pytest


@dataclass
class Received:
    path: str
    headers: dict[str, str]
    body: bytes


@contextmanager
def serve(port: int, answer: Callable[[Received], Any]) -> Iterator[int]:
    """Answers every request with JSON, and yields the port."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = self.rfile.read(int(self.headers.get("content-length", 0)))
            reply = json.dumps(answer(Received(self.path, dict(self.headers), body))).encode()
            self.send_response(200)
            self.send_header("content-type", "application/json")
            self.send_header("content-length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

        do_GET = do_POST

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server.server_port
        finally:
            server.shutdown()


def client(key: str) -> httpx.Client:
    headers = {"Authorization": f"Bearer {os.environ[key]}"}
    return httpx.Client(base_url=os.environ["COUNTERSIGN_URL"], headers=headers, timeout=30)


@pytest.fixture
def agent() -> Iterator[httpx.Client]:
    with client("COUNTERSIGN_KEY") as connected:
        yield connected


@pytest.fixture
def operator() -> Iterator[httpx.Client]:
    with client("OPERATOR_KEY") as connected:
        yield connected


@pytest.fixture(scope="session", autouse=True)
def shop() -> Iterator[list[str]]:
    """The paths that have reached the upstream."""
    paths: list[str] = []

    def answer(request: Received) -> Any:
        paths.append(request.path)
        return {"refund": "R-1"} if request.path.endswith("/refunds") else {"total": 90}

    with serve(int(os.environ["SHOP_PORT"]), answer):
        yield paths


@pytest.fixture(scope="session", autouse=True)
def deliveries() -> Iterator[Queue[Received]]:
    received: Queue[Received] = Queue()
    with serve(int(os.environ["RECEIVER_PORT"]), received.put):
        yield received
