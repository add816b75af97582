"""The official Python client, in each version and binding that the card offers. `run` starts the agents."""

import asyncio
import os
import re
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import httpx
import pytest
from a2a import types
from a2a.client import A2ACardResolver, Client, ClientConfig, ClientFactory
from a2a.compat.v0_3 import types as old_types
from a2a.utils.errors import TaskNotCancelableError
from google.protobuf.json_format import MessageToDict, Parse, ParseDict

OVERNIGHT = "Which interfaces failed overnight and why?"

Interface = tuple[str, str]
pytestmark = pytest.mark.anyio


@pytest.fixture
def anyio_backend() -> str:
    return "asyncio"


@pytest.fixture(params=[("JSONRPC", "0.3"), ("JSONRPC", "1.0"), ("HTTP+JSON", "1.0")], ids=" ".join)
def interface(request: pytest.FixtureRequest) -> Interface:
    binding, version = request.param
    return binding, version


@asynccontextmanager
async def connect(agent: str, interface: Interface, streaming: bool = False) -> AsyncIterator[Client]:
    """Logs on at the token endpoint that the card names, and takes one of the card's interfaces."""
    async with asyncio.timeout(30), httpx.AsyncClient(trust_env=False) as http:
        card = await A2ACardResolver(http, os.environ[agent]).get_agent_card()
        token_url = card.security_schemes["oauth2"].oauth2_security_scheme.flows.client_credentials.token_url
        form = {"grant_type": "client_credentials", "scope": "Ask"}
        grant = await http.post(token_url, data=form, auth=("reader", "reader-secret"))
        http.headers["Authorization"] = f"Bearer {grant.json()['access_token']}"

        (chosen,) = [it for it in card.supported_interfaces if (it.protocol_binding, it.protocol_version) == interface]
        card.ClearField("supported_interfaces")
        card.supported_interfaces.append(chosen)
        config = ClientConfig(httpx_client=http, streaming=streaming, supported_protocol_bindings=[interface[0]])
        yield ClientFactory(config).create(card)


def request(part: dict[str, Any], context_id: str = "", wait: bool = True) -> types.SendMessageRequest:
    message = {"messageId": str(uuid.uuid4()), "role": "ROLE_USER", "contextId": context_id, "parts": [part]}
    return ParseDict({"message": message, "configuration": {"returnImmediately": not wait}}, types.SendMessageRequest())


async def send(client: Client, question: types.SendMessageRequest) -> types.Task:
    (response,) = [response async for response in client.send_message(question)]
    return response.task


def answer_of(task: types.Task) -> dict[str, Any]:
    return MessageToDict(task.artifacts[0].parts[1].data)


@asynccontextmanager
async def webhook() -> AsyncIterator[tuple[str, asyncio.Queue[bytes]]]:
    """Its URL, and the bodies that it gets."""
    bodies: asyncio.Queue[bytes] = asyncio.Queue()

    async def receive(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        (length,) = re.findall(rb"content-length: (\d+)", await reader.readuntil(b"\r\n\r\n"))
        bodies.put_nowait(await reader.readexactly(int(length)))
        writer.write(b"HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n")
        writer.close()

    async with await asyncio.start_server(receive, "127.0.0.1") as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/", bodies


@pytest.mark.parametrize("path", ["agent.json", "agent-card.json"])
def test_the_card_is_also_one_of_0_3(path: str) -> None:
    response = httpx.get(f"{os.environ['SAMPLE_AGENT']}/.well-known/{path}", trust_env=False)
    card = old_types.AgentCard.model_validate_json(response.content, strict=True)
    assert card.security_schemes and card.security_schemes["oauth2"].root.type == "oauth2"


async def test_a_conversation_of_two_turns(interface: Interface) -> None:
    async with connect("SAMPLE_AGENT", interface) as client:
        first = await send(client, request({"text": OVERNIGHT}))
        second = await send(client, request({"text": "And which of those are payment interfaces?"}, first.context_id))
        assert second.status.state == types.TaskState.TASK_STATE_COMPLETED
        everything, payments = answer_of(first), answer_of(second)
        assert payments["scope"]["from"] == everything["scope"]["from"]
        assert 0 < payments["data"]["failed"] < everything["data"]["failed"]
        assert (await client.get_task(types.GetTaskRequest(id=first.id))).artifacts == first.artifacts
        if interface[1] == "1.0":
            listed = await client.list_tasks(types.ListTasksRequest(context_id=first.context_id))
            assert [task.id for task in listed.tasks] == [second.id, first.id]


async def test_a_typed_query_with_a_file(interface: Interface) -> None:
    async with connect("SAMPLE_AGENT", interface) as client:
        task = await send(client, request({"data": {"intent": "worklist", "limit": 2, "format": "csv"}}))
        first, _ = answer_of(task)["data"]["messages"]
        assert first["messageGuid"].encode() in task.artifacts[0].parts[2].raw


async def test_a_stream(interface: Interface) -> None:
    async with connect("SAMPLE_AGENT", interface, streaming=True) as client:
        kinds = [str(event.WhichOneof("payload")) async for event in client.send_message(request({"text": OVERNIGHT}))]
        assert re.fullmatch("task (status_update )+artifact_update status_update", " ".join(kinds))


async def test_a_cancel_reaches_a_subscriber_and_a_webhook(interface: Interface) -> None:
    async with (
        connect("SLOW_AGENT", interface) as client,
        connect("SLOW_AGENT", interface, streaming=True) as subscriber,
        webhook() as (url, bodies),
    ):
        task = await send(client, request({"text": OVERNIGHT}, wait=False))
        config = types.TaskPushNotificationConfig(task_id=task.id, id="hook", url=url)
        await client.create_task_push_notification_config(config)
        listing = types.ListTaskPushNotificationConfigsRequest(task_id=task.id)
        assert list((await client.list_task_push_notification_configs(listing)).configs) == [config]

        async for event in subscriber.subscribe(types.SubscribeToTaskRequest(id=task.id)):
            if event.HasField("task"):
                await client.cancel_task(types.CancelTaskRequest(id=task.id))
        assert event.status_update.status.state == types.TaskState.TASK_STATE_CANCELED
        with pytest.raises(TaskNotCancelableError):
            await client.cancel_task(types.CancelTaskRequest(id=task.id))

        body = await bodies.get()
        if interface[1] == "0.3":
            assert old_types.Task.model_validate_json(body).id == task.id
        else:
            assert Parse(body, types.StreamResponse()).task.id == task.id
        deletion = types.DeleteTaskPushNotificationConfigRequest(task_id=task.id, id="hook")
        await client.delete_task_push_notification_config(deletion)
