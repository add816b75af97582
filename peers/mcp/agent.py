"""Starts the agent under test, and connects the official MCP client to it."""

import asyncio
import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Literal

from mcp import Client, StdioServerParameters
from mcp.shared.dispatcher import ProgressFnT

BINARY = os.environ["AIF_AGENT"]
SETTINGS = {"PORT": "0", "AIF_NOW": "2027-01-14T08:30:00+01:00", "AIF_TIMEZONE": "Europe/Berlin"}

# "legacy" shakes hands as clients did before the protocol of 2026-07-28.
Mode = Literal["auto", "legacy"]
Json = dict[str, Any]


@asynccontextmanager
async def over_http(mode: Mode = "auto", **settings: str) -> AsyncIterator[Client]:
    demo = await asyncio.create_subprocess_exec(BINARY, "demo", env=SETTINGS | settings, stdout=asyncio.subprocess.PIPE)
    try:
        assert demo.stdout
        while not (url := re.search(r"http://[\w.]+:\d+", line := (await demo.stdout.readline()).decode())):
            assert line, "the demo ended before it named its URL"
        draining = asyncio.create_task(demo.stdout.read())
        async with Client(f"{url[0]}/mcp", mode=mode, read_timeout_seconds=30) as client:
            yield client
        draining.cancel()
    finally:
        demo.kill()
        await demo.wait()


def over_stdio(mode: Mode = "auto", *, may_act: bool = True) -> Client:
    arguments = ["mcp", "--demo", *(["--allow-actions"] if may_act else [])]
    server = StdioServerParameters(command=BINARY, args=arguments, env=SETTINGS)
    return Client(server, mode=mode, read_timeout_seconds=30)


async def answer(client: Client, tool: str, updates: list[str] | None = None, /, **arguments: object) -> Json:
    """The client checks the result against the tool's output schema."""
    result = await client.call_tool(tool, arguments, progress_callback=None if updates is None else noting(updates))
    assert not result.is_error, result.content
    assert isinstance(result.structured_content, dict)
    return result.structured_content


def noting(updates: list[str]) -> ProgressFnT:
    async def note(progress: float, total: float | None, message: str | None) -> None:
        updates.append(message or "")

    return note
