"""Overloads a release build on loopback, and checks that it refuses, survives and recovers.

    python3 tests/outside/overload/overload.py target/release/countersign

The limits are the defaults. The service is stopped if its resident memory ever passes 1 GiB.
"""

import asyncio
import json
import re
import resource
import sys
import tempfile
import time
from collections import Counter
from itertools import cycle, islice
from pathlib import Path

from wire import Client, Upstream, launch

MEMORY_CAP_MIB = 1024
IN_FLIGHT_CALLS = 4096
BODY_BYTES = 4 << 20
ORGS = ["a", "b", "c", "d"]
SLOW = ["slow0", "slow1", "slow2"]
UPSTREAMS = ["quick", "large", *SLOW]
# Text is the cheapest body to hold, and a list of tiny values the dearest.
FILLERS = {
    "text": json.dumps("x" * (BODY_BYTES - 100)),
    "zeros": f"[{'0,' * (BODY_BYTES // 2 - 50)}0]",
}
SERVED_OR_REFUSED = {"200 succeeded", "503 overloaded"}
FAILURES: list[str] = []


def check(holds: bool, claim: str) -> None:
    print("ok    " if holds else "FAILED", claim, flush=True)
    if not holds:
        FAILURES.append(claim)


def dispatch(tool: str, filler: str = '""') -> bytes:
    return f'{{"tool":"{tool}","user":"u","input":{{"filler":{filler}}}}}'.encode()


def spread(clients: list[Client], count: int, filler: str = '""') -> list[tuple[Client, bytes]]:
    """Calls that take turns among these orgs and the slow upstreams."""
    bodies = [dispatch(tool, filler) for tool in SLOW]
    return list(islice(zip(cycle(clients), cycle(bodies)), count))


async def speed(client: Client) -> float:
    """Reads that succeed each second, on 16 connections: the best of three seconds."""
    rates = []
    for _ in range(3):
        answers = await client.repeat(dispatch("quick"), connections=16, seconds=1)
        rates.append(answers["200 succeeded"])
    return max(rates)


async def stays_quick(client: Client, claim: str) -> None:
    times, answers = [], Counter[str]()
    for _ in range(50):
        start = time.monotonic()
        answers[await client.once(dispatch("quick"))] += 1
        times.append(time.monotonic() - start)
    median = sorted(times)[25] * 1000
    check(answers["200 succeeded"] == 50 and median < 100, f"{claim}: median {median:.1f} ms")


async def busy_org(clients: list[Client], upstream: Upstream) -> None:
    """One org holds all that it may on slow upstreams, and asks for more."""
    with upstream.stalled():
        flood = await launch(spread(clients[:1], IN_FLIGHT_CALLS), upstream)
        check(upstream.held == IN_FLIGHT_CALLS // 2, f"one org holds {upstream.held} calls")
        await stays_quick(clients[1], "another org is served meanwhile")
    answers = Counter(await asyncio.gather(*flood))
    check(answers.keys() == SERVED_OR_REFUSED, f"busy org: {dict(answers)}")


async def slow_upstream(clients: list[Client], upstream: Upstream) -> None:
    with upstream.stalled():
        asked = [(client, dispatch("slow0")) for client in clients] * (IN_FLIGHT_CALLS // 4)
        flood = await launch(asked, upstream)
        check(upstream.held == IN_FLIGHT_CALLS // 2, f"one upstream holds {upstream.held} calls")
        await stays_quick(clients[0], "another upstream is served meanwhile")
    answers = Counter(await asyncio.gather(*flood))
    check(answers["200 succeeded"] == IN_FLIGHT_CALLS // 2, f"slow upstream: {dict(answers)}")


async def ten_times_the_limit(clients: list[Client], upstream: Upstream) -> None:
    """While the limit's worth of calls is held, nine times as many arrive, and large bodies too."""
    with upstream.stalled():
        flood = await launch(spread(clients, IN_FLIGHT_CALLS), upstream)
        held, excess = upstream.held, Counter[str]()
        for _ in range(12):
            wave = spread(clients, IN_FLIGHT_CALLS * 3 // 4)
            excess.update(await asyncio.gather(*await launch(wave, upstream)))
        for filler in FILLERS.values():
            wave = spread(clients, 256, filler)
            excess.update(await asyncio.gather(*await launch(wave, upstream)))
    check(excess.keys() == {"503 overloaded"}, f"past the limit: {dict(excess)}")
    answers = Counter(await asyncio.gather(*flood))
    check(answers["200 succeeded"] == held == IN_FLIGHT_CALLS, f"accepted: {dict(answers)}")


async def large_bodies(clients: list[Client], upstream: Upstream) -> None:
    for shape, filler in FILLERS.items():
        with upstream.stalled():
            # A flood can crowd itself out, so small waves follow it and fill the room that is left.
            flood = []
            for count in [512, 4, 4, 4, 4]:
                flood += await launch(spread(clients, count, filler), upstream)
        answers = Counter(await asyncio.gather(*flood))
        check(answers.keys() == SERVED_OR_REFUSED, f"4 MiB bodies of {shape}: {dict(answers)}")


async def slow_clients(clients: list[Client], _: Upstream) -> None:
    """Half never finish their headers, and half never finish a large body."""
    request = clients[0].head(BODY_BYTES) + b"{"
    stalled = [await clients[0].begin(request[: 40 if n % 2 else None]) for n in range(4000)]
    await stays_quick(clients[1], f"{len(stalled)} slow clients starve nobody")
    ended = [asyncio.create_task(reader.read()) for reader, _ in stalled]
    _done, still_open = await asyncio.wait(ended, timeout=90)
    check(not still_open, f"slow clients still connected after 90 s: {len(still_open)}")
    for _reader, writer in stalled:
        writer.close()


async def unread_answers(clients: list[Client], _: Upstream) -> None:
    """One org asks again and again for the largest things stored, and reads none of them."""
    client = clients[0]
    call = await client.call_id(dispatch("large", FILLERS["text"]))
    paths = [f"/calls/{call}", f"/calls/{call}/result"] * 200
    asked = await asyncio.gather(*map(client.leave_unread, paths))
    statuses = Counter(status for status, _ in asked)
    check(statuses.keys() == {"200", "503"}, f"answers that nobody reads: {dict(statuses)}")
    await stays_quick(clients[1], "another org is served meanwhile")
    await asyncio.sleep(65)
    answer = await client.once(dispatch("quick", FILLERS["text"]))
    check(answer == "200 succeeded", f"a minute later their room is free: {answer}")
    for _status, (_reader, writer) in asked:
        writer.transport.abort()


def peak_mib(pid: int) -> int:
    found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) // 1024 if found else 0


async def enforce_cap(service: asyncio.subprocess.Process) -> None:
    while (peak := peak_mib(service.pid)) <= MEMORY_CAP_MIB:
        await asyncio.sleep(0.05)
    service.terminate()
    raise MemoryError(f"the service passed the cap: {peak} MiB")


def configuration(port: int) -> str:
    tool = {
        "description": "Answers when the upstream does.",
        "effect": "read",
        "timeout": "120s",
        "input_schema": {"type": "object", "properties": {"filler": {}}},
    }
    return json.dumps(
        {
            "upstreams": {name: {"url": f"http://127.0.0.1:{port}"} for name in UPSTREAMS},
            "tools": {n: tool | {"upstream": n, "request": f"POST /{n}"} for n in UPSTREAMS},
        }
    )


async def main(binary: str, directory: Path) -> None:
    upstream = Upstream()
    config = directory / "countersign.yaml"
    config.write_text(configuration(await upstream.listen()))

    async def run(*words: str) -> tuple[asyncio.subprocess.Process, str]:
        places = ["--config", str(config), "--data-dir", str(directory / "data")]
        process = await asyncio.create_subprocess_exec(
            binary, *words, *places, stdout=asyncio.subprocess.PIPE
        )
        assert process.stdout
        return process, (await process.stdout.readline()).decode().strip()

    service, banner = await run("serve", "--listen", "127.0.0.1:0")
    try:
        clients = []
        for org in ORGS:
            done, key = await run("keys", "create", "--org", org, "--name=n", "--role=orchestrator")
            await done.wait()
            clients.append(Client(int(banner.rsplit(":", 1)[1]), key))
        async with asyncio.timeout(600), asyncio.TaskGroup() as tasks:
            cap = tasks.create_task(enforce_cap(service))
            before = await speed(clients[0])
            floods = [busy_org, slow_upstream, ten_times_the_limit, large_bodies]
            for load in *floods, slow_clients, unread_answers:
                await load(clients, upstream)
                print(f"       peak memory so far: {peak_mib(service.pid)} MiB")
            after = await speed(clients[0])
            check(after > before * 0.7, f"reads a second: {before} before, {after} after")
            check(peak_mib(service.pid) <= MEMORY_CAP_MIB, "memory stayed under the cap")
            cap.cancel()
    finally:
        if service.returncode is None:
            service.terminate()
        await service.wait()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch).chmod(0o755)
        asyncio.run(main(sys.argv[1], Path(scratch)))
    sys.exit(1 if FAILURES else 0)
