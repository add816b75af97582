"""An A2A agent and an MCP server, both on the official SDKs, that answer or hang."""

import asyncio
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import uvicorn
from a2a.helpers import new_task_from_user_message, new_text_part
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill
from mcp.server.mcpserver import Context, MCPServer
from starlette.applications import Starlette

PROGRESS = "Looking it up"
WORDS = "Known since Monday. Yes, restart all."


@dataclass
class Expert:
    hangs: bool = False
    questions: list[str] = field(default_factory=list)

    async def think(self, question: str) -> str:
        self.questions.append(question)
        await asyncio.sleep(3600 if self.hangs else 0.1)
        return WORDS


@dataclass
class Executor(AgentExecutor):
    expert: Expert

    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        assert context.message
        task = new_task_from_user_message(context.message)
        await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        await updater.start_work(updater.new_agent_message([new_text_part(PROGRESS)]))
        words = await self.expert.think(context.get_user_input())
        await updater.add_artifact([new_text_part(words[:8])], artifact_id="opinion")
        await updater.add_artifact([new_text_part(words[8:])], artifact_id="opinion", append=True, last_chunk=True)
        await updater.complete()

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        raise NotImplementedError


def a2a_agent(expert: Expert, url: str, version: str, *, streams: bool) -> Starlette:
    interface = AgentInterface(url=f"{url}/rpc", protocol_binding="JSONRPC", protocol_version=version)
    card = AgentCard(
        name="Expert",
        description="Knows about causes.",
        version="1",
        supported_interfaces=[interface],
        capabilities=AgentCapabilities(streaming=streams),
        default_input_modes=["text/plain"],
        default_output_modes=["text/plain"],
        skills=[AgentSkill(id="explain", name="Explain", description="Explains a cause.", tags=["sap"])],
    )
    handler = DefaultRequestHandler(Executor(expert), InMemoryTaskStore(), card)
    rpc = create_jsonrpc_routes(handler, "/rpc", enable_v0_3_compat=version == "0.3")
    return Starlette(routes=[*create_agent_card_routes(card), *rpc])


def mcp_server(expert: Expert) -> Starlette:
    server = MCPServer("wiki", log_level="ERROR")

    @server.tool()
    async def search(query: str, context: Context) -> str:
        await context.report_progress(1, message=PROGRESS)
        return await expert.think(query)

    return server.streamable_http_app(streamable_http_path="/")


@asynccontextmanager
async def serving(app_at: Callable[[str], Starlette]) -> AsyncIterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        server = uvicorn.Server(uvicorn.Config(app_at(url), log_level="critical", timeout_graceful_shutdown=1))
        running = asyncio.create_task(server.serve([listener]))
        try:
            yield url
        finally:
            server.should_exit = True
            await running
