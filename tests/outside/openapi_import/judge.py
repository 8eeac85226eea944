"""Calls every operation of some OpenAPI documents through the gate, and validates what arrives.

Usage: judge.py PORT DOCUMENT...; the upstream of NAME.yaml is http://127.0.0.1:PORT/NAME.
"""

import json
import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import yaml
from openapi_core import OpenAPI
from openapi_core.testing import MockRequest
from werkzeug.datastructures import MultiDict

METHODS = ("get", "put", "post", "delete", "patch")
FORMATTED = {
    "date": "2027-03-04",
    "date-time": "2027-03-04T05:06:07Z",
    "email": "ana@example.com",
    "uuid": "3be6453c-03eb-4357-ae5a-984a0e574a54",
}


@dataclass
class Received:
    method: str
    target: str
    headers: dict[str, str]
    body: bytes


received: list[Received] = []


class Mock(BaseHTTPRequestHandler):
    def record(self) -> None:
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        received.append(Received(self.command, self.path, dict(self.headers), body))
        self.send_response_only(204)
        self.send_header("connection", "close")
        self.end_headers()

    do_GET = do_PUT = do_POST = do_DELETE = do_PATCH = record


def gate(path: str, body: object = None) -> Any:
    request = Request(
        os.environ["COUNTERSIGN_URL"] + path,
        data=None if body is None else json.dumps(body).encode(),
        headers={"authorization": f"Bearer {os.environ['COUNTERSIGN_KEY']}", "content-type": "application/json"},
    )
    with build_opener(ProxyHandler({})).open(request, timeout=60) as response:
        return json.load(response)


def sample(schema: Any, root: Any, everything: bool) -> Any:
    """A value that fits a tool's schema, with every optional field or with none."""
    if "$ref" in schema:
        return sample(root["$defs"][schema["$ref"].rsplit("/")[-1]], root, everything)
    if "enum" in schema:
        return schema["enum"][-1]
    match schema["type"]:
        case "object":
            wanted = schema["properties"] if everything else schema.get("required", [])
            return {name: sample(schema["properties"][name], root, everything) for name in wanted}
        case "array":
            return [sample(schema["items"], root, everything)] * 2
        case "string":
            return FORMATTED.get(schema.get("format"), "a&b=c d")
        case kind:
            return {"integer": 3, "number": 2.5, "boolean": True}[kind]


def leaves(value: Any) -> Iterator[str]:
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from leaves(inner)
    elif value is not None:
        yield value.decode() if isinstance(value, bytes) else str(value)


def judge(api: OpenAPI, origin: str, request: Received) -> tuple[list[Exception], int]:
    """The validator's objections to a request, and how many values it found there."""
    url = urlsplit(request.target)
    result = api.unmarshal_request(
        MockRequest(
            origin,
            request.method,
            unquote(url.path),
            args=MultiDict(parse_qsl(url.query, keep_blank_values=True)),
            headers=request.headers,
            data=request.body,
            content_type=request.headers.get("content-type", ""),
        )
    )
    found = [dict(result.parameters.path), dict(result.parameters.query), result.body]
    return list(result.errors), len(list(leaves(found)))


def call(tool: Any, arguments: object) -> Received:
    received.clear()
    answer = gate("/dispatch", {"tool": tool["name"], "input": arguments})
    if tool["effect"] == "write":
        assert answer["status"] == "pending" and not received, answer
        answer = gate(f"/approvals/{answer['id']}/approve", {})
    assert answer["status"] == "succeeded" and len(received) == 1, answer
    return received[0]


def check(path: Path, origin: str) -> None:
    document = yaml.load(path.read_text(), yaml.SafeLoader)
    document["servers"] = [{"url": f"{origin}/{path.stem}"}]
    api = OpenAPI.from_dict(json.loads(json.dumps(document, default=str)))
    operations = [(m, item[m]) for item in document["paths"].values() for m in METHODS if m in item]
    spoiled = 0
    for method, operation in operations:
        tool = gate(f"/tools/{operation['operationId']}")
        assert tool["effect"] == ("read" if method == "get" else "write"), tool
        for everything in (False, True):
            arguments = sample(tool["inputSchema"], tool["inputSchema"], everything)
            request = call(tool, arguments)
            errors, values = judge(api, origin, request)
            assert request.method == method.upper() and not errors, (request, errors)
            assert not everything or values == len(list(leaves(arguments))), (request, arguments)
        if request.headers.get("content-type") == "application/json":
            assert judge(api, origin, replace(request, body=b"7"))[0], f"a wrong body passed: {request}"
            spoiled += 1
    assert spoiled, "the validator was never seen to object"
    print(f"{path.name}: the requests of all {len(operations)} operations are valid")


def main() -> None:
    port, *documents = sys.argv[1:]
    server = ThreadingHTTPServer(("127.0.0.1", int(port)), Mock)
    Thread(target=server.serve_forever, daemon=True).start()
    for document in documents:
        check(Path(document), f"http://127.0.0.1:{port}")


if __name__ == "__main__":
    main()
