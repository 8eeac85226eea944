"""Times DBOS or LangGraph on PostgreSQL, and prints {"rate", "p50", "p99"}.

usage: in_process.py WORK DATABASE_URL UPSTREAM CALLERS SECONDS
"""

import json
import os
import secrets
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypedDict

import urllib3

WORK, DATABASE_URL, UPSTREAM = sys.argv[1:4]
CALLERS, SECONDS = int(sys.argv[4]), float(sys.argv[5])
POOL = min(CALLERS + 2, 24)
HTTP = urllib3.PoolManager(maxsize=CALLERS)


def call_tool(method: str, order: str) -> str:
    return HTTP.request(method, f"{UPSTREAM}/orders/{order}").data.decode()


def dbos(approved: bool) -> Callable[[str], str]:
    from dbos import DBOS

    DBOS(
        config={
            "name": "bench",
            "system_database_url": DATABASE_URL,
            "sys_db_pool_size": POOL,
            "log_level": "ERROR",
        }
    )
    step = DBOS.step()(call_tool)

    @DBOS.workflow()
    def read(order: str) -> str:
        return step("GET", order)

    @DBOS.workflow()
    def write(order: str) -> str:
        return step("POST", order) if DBOS.recv("approval", timeout_seconds=60) else ""

    def cycle(order: str) -> str:
        handle = DBOS.start_workflow(write, order)
        DBOS.send(handle.workflow_id, True, "approval")
        return handle.get_result()

    DBOS.launch()
    return cycle if approved else read


class Refund(TypedDict):
    order: str
    result: str


def langgraph() -> Callable[[str], str]:
    from langchain_core.runnables import RunnableConfig
    from langgraph.checkpoint.postgres import PostgresSaver
    from langgraph.graph import START, StateGraph
    from langgraph.types import Command, interrupt
    from psycopg import Connection
    from psycopg.rows import DictRow, dict_row
    from psycopg_pool import ConnectionPool

    def refund(state: Refund) -> dict[str, str]:
        return {"result": call_tool("POST", state["order"]) if interrupt(state["order"]) else ""}

    pool: ConnectionPool[Connection[DictRow]] = ConnectionPool(
        DATABASE_URL,
        min_size=POOL,
        open=True,
        kwargs={"autocommit": True, "prepare_threshold": 0, "row_factory": dict_row},
    )
    saver = PostgresSaver(pool)
    saver.setup()
    graph = StateGraph(Refund).add_node(refund).add_edge(START, "refund").compile(saver)

    def cycle(order: str) -> str:
        thread: RunnableConfig = {"configurable": {"thread_id": order}}
        graph.invoke({"order": order, "result": ""}, thread, durability="sync")
        return str(graph.invoke(Command(resume=True), thread, durability="sync")["result"])

    return cycle


def repeat(work: Callable[[str], str], until: float) -> list[float]:
    latencies = []
    while (began := time.monotonic()) < until:
        if "Ana Silva" not in work(secrets.token_hex(8)):
            raise RuntimeError("a call did not succeed")
        latencies.append((time.monotonic() - began) * 1e3)
    return latencies


def main() -> None:
    work = langgraph() if WORK == "langgraph-write" else dbos(WORK == "dbos-write")
    with ThreadPoolExecutor(CALLERS) as callers:

        def load(seconds: float) -> list[float]:
            until = time.monotonic() + seconds
            each = callers.map(lambda _: repeat(work, until), range(CALLERS))
            return sorted(latency for one in each for latency in one)

        load(1)
        began = time.monotonic()
        done = load(SECONDS)
    rate = len(done) / (time.monotonic() - began)
    figures = {"rate": rate, "p50": done[len(done) // 2], "p99": done[len(done) * 99 // 100]}
    print(json.dumps(figures), flush=True)
    # Their background threads take seconds to stop.
    os._exit(0)


main()
