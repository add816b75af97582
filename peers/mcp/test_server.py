"""The official MCP client against the agent, over both transports and both generations of the protocol."""

from collections.abc import AsyncIterator

import pytest
from jsonschema import Draft202012Validator
from mcp import Client

from agent import Json, answer, over_http, over_stdio


@pytest.fixture(params=["http auto", "http legacy", "stdio auto", "stdio legacy"])
async def client(request: pytest.FixtureRequest) -> AsyncIterator[Client]:
    transport, mode = request.param.split()
    async with over_http(mode) if transport == "http" else over_stdio(mode) as connected:
        yield connected


async def test_each_reading_tool_takes_what_its_schema_says(client: Client) -> None:
    tools = {tool.name: tool for tool in (await client.list_tools()).tools}
    message = (await answer(client, "list_messages"))["data"]["messages"][0]
    field, value = next(iter(message["keys"].items()))
    night = {"from": "2027-01-13T18:00:00+01:00", "to": "2027-01-14T08:00:00+01:00"}
    calls: dict[str, tuple[str, Json]] = {
        "ask": ("diagnosis", {"question": "Which interfaces failed overnight and why?"}),
        "diagnose_failures": ("diagnosis", {"period": night, "byHour": True, "language": "de"}),
        "investigate": ("investigation", {"period": night}),
        "list_messages": ("worklist", {"statuses": "I", "limit": 3}),
        "find_by_business_key": ("business_key", {"keys": [{"field": field, "value": value}]}),
        "get_message": ("message_detail", {"messageGuids": [message["messageGuid"]]}),
        "get_payload": ("payload", {"messageGuids": [message["messageGuid"]]}),
        "explain_fix": ("resolution", {"causes": ["F5/201"]}),
        "get_statistics": ("statistics", {"interfaces": [message["interfaceName"]]}),
        "compare_periods": ("comparison", {"period": night}),
        "write_report": ("analysis", {"format": "xlsx"}),
        "list_interfaces": ("interface_list", {}),
    }
    read_only = {name for name, tool in tools.items() if tool.annotations and tool.annotations.read_only_hint}
    assert read_only == {*calls, "propose_action"} - {"ask"}
    for tool in tools.values():
        Draft202012Validator.check_schema(tool.input_schema)
    for name, (intent, arguments) in calls.items():
        Draft202012Validator(tools[name].input_schema).validate(arguments)
        assert (await answer(client, name, **arguments))["intent"] == intent


async def test_an_investigation_reports_progress(client: Client) -> None:
    updates: list[str] = []
    assert (await answer(client, "investigate", updates))["data"]["findings"]
    assert updates


async def test_a_restart_takes_two_steps(client: Client) -> None:
    async def failed() -> int:
        return int((await answer(client, "list_messages"))["data"]["count"])

    before = await failed()
    proposal = await answer(client, "propose_action", action="restart")
    assert proposal["data"]["state"] == "proposed"
    await client.call_tool("ask", {"question": "yes", "contextId": proposal["contextId"]})
    assert await failed() == before

    approval = {"contextId": proposal["contextId"], "proposalId": proposal["data"]["proposalId"], "approved": True}
    assert (await answer(client, "decide_action", **approval))["data"]["state"] == "done"
    assert await failed() == before - len(proposal["data"]["messages"]) < before
    assert (await client.call_tool("decide_action", approval)).is_error


async def test_stdio_only_reads_by_default() -> None:
    async with over_stdio(may_act=False) as client:
        assert "decide_action" not in {tool.name for tool in (await client.list_tools()).tools}
        assert (await client.call_tool("propose_action", {"action": "restart"})).is_error
