"""Just enough HTTP to hold thousands of loopback connections from one Python process."""

import asyncio
import json
import re
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]

PIECE = 1 << 16
LARGEST_RESULT = json.dumps("x" * ((16 << 20) - 2)).encode()


async def read_head(reader: asyncio.StreamReader) -> tuple[bytes, int]:
    head = await reader.readuntil(b"\r\n\r\n")
    length = re.search(rb"(?i)content-length: *(\d+)", head)
    return head, int(length[1]) if length else 0


class Upstream:
    """Answers at once, except on paths under /slow while it is stalled. /large gives 16 MiB."""

    def __init__(self) -> None:
        self.held = 0
        self.flowing = asyncio.Event()
        self.flowing.set()

    async def listen(self) -> int:
        server = await asyncio.start_server(self.serve, "127.0.0.1", 0, backlog=4096)
        return int(server.sockets[0].getsockname()[1])

    @contextmanager
    def stalled(self) -> Iterator[None]:
        self.flowing.clear()
        yield
        self.flowing.set()

    async def serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.IncompleteReadError, asyncio.CancelledError):
            while True:
                head, length = await read_head(reader)
                await reader.readexactly(length)
                if b" /slow" in head:
                    self.held += 1
                    await self.flowing.wait()
                    self.held -= 1
                body = LARGEST_RESULT if b" /large" in head else b"{}"
                writer.write(b"HTTP/1.1 200 OK\r\ncontent-length: %d\r\n\r\n%b" % (len(body), body))
        writer.close()


class Client:
    """One org's orchestrator. An answer is summed up as `200 succeeded` or `503 overloaded`."""

    def __init__(self, port: int, key: str) -> None:
        self.port, self.key = port, key

    def head(self, length: int, request: str = "POST /dispatch") -> bytes:
        return (
            f"{request} HTTP/1.1\r\nhost: localhost\r\nauthorization: Bearer {self.key}\r\n"
            f"content-type: application/json\r\ncontent-length: {length}\r\n\r\n"
        ).encode()

    async def begin(self, sent: bytes = b"") -> Connection:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(sent)
        return reader, writer

    async def exchange(self, connection: Connection, body: bytes) -> str:
        reader, writer = connection
        writer.write(self.head(len(body)) + body[:PIECE])
        for start in range(PIECE, len(body), PIECE):
            await writer.drain()
            writer.write(body[start : start + PIECE])
        head, length = await read_head(reader)
        answer = json.loads(await reader.readexactly(length))
        status = head.split()[1].decode()
        if status == "503" and b"retry-after" not in head.lower():
            return "503 without Retry-After"
        return f"{status} {answer.get('error', answer).get('code', answer['status'])}"

    async def call_id(self, body: bytes) -> str:
        reader, writer = await self.begin(self.head(len(body)) + body)
        _, length = await read_head(reader)
        answer = json.loads(await reader.readexactly(length))
        writer.close()
        return str(answer["id"])

    async def leave_unread(self, path: str) -> tuple[str, Connection]:
        """Gives the answer's status, and the connection with the body still to be read."""
        connection = await self.begin(self.head(0, f"GET {path}"))
        head, _ = await read_head(connection[0])
        return head.split()[1].decode(), connection

    async def once(self, body: bytes) -> str:
        connection = await self.begin()
        try:
            return await self.exchange(connection, body)
        except (OSError, asyncio.IncompleteReadError):
            return "connection closed"
        finally:
            connection[1].transport.abort()

    async def repeat(self, body: bytes, connections: int, seconds: float) -> Counter[str]:
        answers, end = Counter[str](), time.monotonic() + seconds

        async def caller() -> None:
            connection = await self.begin()
            while time.monotonic() < end:
                answers.update([await self.exchange(connection, body)])
            connection[1].close()

        await asyncio.gather(*(caller() for _ in range(connections)))
        return answers


async def launch(asked: list[tuple[Client, bytes]], upstream: Upstream) -> list[asyncio.Task[str]]:
    """Sends them side by side, and returns once each is answered or held by the upstream."""
    before = upstream.held
    tasks = [asyncio.create_task(client.once(body)) for client, body in asked]
    while sum(task.done() for task in tasks) + upstream.held - before < len(tasks):
        await asyncio.sleep(0.05)
    return tasks
