"""The official Python client, through the gate to the reference filesystem and git servers."""

import asyncio
import os
import subprocess
from pathlib import Path
from typing import Any

import httpx2
from mcp import Client, types
from mcp.client.streamable_http import streamable_http_client

URL = os.environ["COUNTERSIGN_URL"]
FILES = Path(os.environ["FILES"])
REPOSITORY = os.environ["REPOSITORY"]


def authorised(key: str) -> httpx2.AsyncClient:
    return httpx2.AsyncClient(
        headers={"Authorization": f"Bearer {os.environ[key]}"}, trust_env=False, timeout=60
    )


def connect(**options: Any) -> Client:
    return Client(
        streamable_http_client(f"{URL}/mcp", http_client=authorised("AGENT_KEY")), **options
    )


async def approve(link: str) -> None:
    async with authorised("OPERATOR_KEY") as http:
        call = (await http.post(f"{URL}/approvals/{link.rsplit('/', 1)[1]}/approve")).json()
    assert call["status"] == "succeeded", call


def text(result: types.CallToolResult) -> str:
    return "".join(block.text for block in result.content if isinstance(block, types.TextContent))


def link_of_pending(result: types.CallToolResult) -> str:
    call = (result.meta or {})["countersign/call"]
    assert result.is_error and call["status"] == "pending" and call["url"] in text(result), result
    return str(call["url"])


async def a_file_appears_only_after_approval(mode: str, revision: str) -> None:
    async with connect(mode=mode) as client:
        assert client.protocol_version == revision
        hints = {
            tool.name: tool.annotations
            for tool in (await client.list_tools()).tools
            if tool.annotations
        }
        assert hints["read_text_file"].read_only_hint and not hints["write_file"].read_only_hint

        read = await client.call_tool("read_text_file", {"path": str(FILES / "hello.txt")})
        assert text(read) == "hello\n" and read.structured_content == {"content": "hello\n"}, read
        image = (
            await client.call_tool("read_media_file", {"path": str(FILES / "dot.png")})
        ).content[0]
        assert isinstance(image, types.ImageContent) and image.data == "iVBORw0KGgo=", image

        file = FILES / f"python-{mode}.txt"
        arguments = {"path": str(file), "content": "approved"}
        link = link_of_pending(await client.call_tool("write_file", arguments))
        assert link_of_pending(await client.call_tool("write_file", arguments)) == link
        assert not file.exists()
        await approve(link)
        assert file.read_text() == "approved"
        outcome = await client.call_tool("write_file", arguments)
        assert not outcome.is_error and file.name in text(outcome), outcome


async def one_call_spans_an_approval_at_an_elicited_link() -> None:
    file = FILES / "python-elicited.txt"

    async def open_link(_: object, request: types.ElicitRequestParams) -> types.ElicitResult:
        assert isinstance(request, types.ElicitRequestURLParams) and not file.exists()
        await approve(request.url)
        return types.ElicitResult(action="accept")

    async with connect(elicitation_callback=open_link) as client:
        outcome = await client.call_tool("write_file", {"path": str(file), "content": "approved"})
    assert not outcome.is_error and file.read_text() == "approved", outcome


async def a_branch_appears_only_after_approval() -> None:
    def branches() -> str:
        return subprocess.check_output(["git", "-C", REPOSITORY, "branch"], text=True)

    async with connect() as client:
        assert "The first commit" in text(
            await client.call_tool("git_log", {"repo_path": REPOSITORY})
        )
        pending = await client.call_tool(
            "git_create_branch", {"repo_path": REPOSITORY, "branch_name": "approved"}
        )
        assert "approved" not in branches()
        await approve(link_of_pending(pending))
        assert "approved" in branches()


async def main() -> None:
    await a_file_appears_only_after_approval("auto", "2026-07-28")
    await a_file_appears_only_after_approval("legacy", "2025-11-25")
    await one_call_spans_an_approval_at_an_elicited_link()
    await a_branch_appears_only_after_approval()
    print("The Python client passed.")


asyncio.run(main())
