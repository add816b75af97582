"""An investigation of the demo consults specialists that are built on the official SDKs."""

from collections.abc import Callable
from pathlib import Path

import pytest
from starlette.applications import Starlette

from agent import Json, answer, over_http
from specialists import PROGRESS, WORDS, Expert, a2a_agent, mcp_server, serving

PEERS: dict[str, Callable[[Expert, str], Starlette]] = {
    "A2A 1.0 streaming": lambda expert, url: a2a_agent(expert, url, "1.0", streams=True),
    "A2A 0.3 streaming": lambda expert, url: a2a_agent(expert, url, "0.3", streams=True),
    "A2A 1.0 waiting": lambda expert, url: a2a_agent(expert, url, "1.0", streams=False),
    "A2A 0.3 waiting": lambda expert, url: a2a_agent(expert, url, "0.3", streams=False),
    "MCP streaming": lambda expert, _: mcp_server(expert),
}


@pytest.fixture(scope="module")
async def alone() -> Json:
    """The investigation with no specialist."""
    async with over_http() as client:
        return await answer(client, "investigate")


async def investigate(peer: str, expert: Expert, alone: Json, folder: Path, updates: list[str]) -> Json:
    codes = [finding["evidence"]["cause"] for finding in alone["data"]["findings"] if finding["evidence"]["cause"]]
    async with serving(lambda url: PEERS[peer](expert, url)) as url:
        entry = ["[[specialist]]", "name = 'Expert'", f"url = '{url}'", f"codes = {codes}"]
        entry += ["timeout_seconds = 2"] if expert.hangs else []
        entry += ["tool = 'search'"] if peer.startswith("MCP") else []
        (file := folder / "specialists.toml").write_text("\n".join(entry))
        async with over_http(AIF_SPECIALISTS=str(file)) as client:
            result = await answer(client, "investigate", updates)
    assert expert.questions
    assert all(any(code in question for code in codes) for question in expert.questions)
    return result


@pytest.mark.parametrize("peer", PEERS)
async def test_its_words_are_quoted_and_credited(peer: str, alone: Json, tmp_path: Path) -> None:
    updates: list[str] = []
    result = await investigate(peer, Expert(), alone, tmp_path, updates)
    opinions = [opinion for finding in result["data"]["findings"] for opinion in finding.pop("opinions", [])]
    assert opinions
    assert all(opinion == {"specialist": "Expert", "text": WORDS} for opinion in opinions)
    assert "Expert" in result["message"] and WORDS in result["message"]
    assert result["data"]["findings"] == alone["data"]["findings"]
    assert (f"Expert: {PROGRESS}" in updates) == peer.endswith("streaming")


@pytest.mark.parametrize("peer", PEERS)
async def test_the_findings_stand_when_it_hangs(peer: str, alone: Json, tmp_path: Path) -> None:
    result = await investigate(peer, Expert(hangs=True), alone, tmp_path, [])
    assert result["data"]["findings"] == alone["data"]["findings"]
    assert any("Expert" in str(step) and not step["complete"] for step in result["data"]["steps"])
