"""`beamcheck-mcp`, played by the official client over standard input and output."""

import asyncio
import json
import subprocess

import pytest
from mcp import Client, StdioServerParameters

import beamcheck
from support import BEND, BIN, NEXT_LEVEL, best_moves, place


def session(play, *arguments, **options):
    """Gives `play` a function that calls a tool, and returns the chat that a host would log."""
    chat = []

    async def connect():
        server = StdioServerParameters(command=str(BIN / "beamcheck-mcp"),
                                       args=list(map(str, arguments)))
        async with Client(server, **options) as client:
            async def call(tool, is_error=False, **given):
                result = await client.call_tool(tool, given)
                [text] = [part.text for part in result.content]
                assert result.is_error == is_error, text
                number = f"call{len(chat)}"
                chat.append({"role": "assistant", "content": [
                    {"type": "tool_use", "id": number, "name": f"mcp__beamcheck__{tool}",
                     "input": given}]})
                chat.append({"role": "user", "content": [
                    {"type": "tool_result", "tool_use_id": number, "content": text,
                     "is_error": is_error}]})
                return json.loads(text) if text.startswith("{") else text

            tools = (await client.list_tools()).tools
            assert [tool.name for tool in tools] == ["start", "look", "act"]
            await play(call)

    asyncio.run(connect())
    return chat


def results(verdicts):
    return [(found.verdict, found.game, found.steps, found.checked, found.complete)
            for found in verdicts]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_both_games_are_played_and_both_logs_verify(mode, tmp_path):
    (tmp_path / "levels.json").write_text(json.dumps([BEND]))
    taps = []

    async def play(call):
        assert "Call start first" in await call("act", True, action=NEXT_LEVEL)
        assert "Call start first" in await call("look", True)
        assert "mirror" in (await call("start"))["spec"]
        assert "***#" in await call("look")
        refused = await call("act", action=place(2, 3))
        assert refused["error"] == "wall" and "row 2, col 3" in refused["reason"]
        assert (await call("act", action={"type": "fly"}))["error"] == "malformed_action"
        await call("act", action=json.dumps(place(2, 2)))  # As some hosts send an object.
        assert "**/#" in await call("look")
        assert (await call("act", action=NEXT_LEVEL))["gameOver"]

        seen = (await call("start", game="reflection"))["observation"]
        taps.extend(best_moves({key: seen[key] for key in ("clues", "warps", "icons")}))
        for move in taps:
            reply = await call("act", action=move)
        assert reply["gameOver"]

    log = tmp_path / "calls.jsonl"
    chat = session(play, "--levels", tmp_path / "levels.json", "--log", log, mode=mode)
    expected = [("pass", "laser-reflect", 4, 5, True),
                ("pass", "reflection", len(taps), len(taps) + 1, True)]
    assert results(beamcheck.verify(log, levels=tmp_path / "levels.json")) == expected
    assert results(beamcheck.verify(log)) == results(beamcheck.verify(chat)) == expected
    assert {found.agent for found in beamcheck.verify(log)} == {"mcp"}


def test_it_gives_away_no_answer_and_no_seed(tmp_path):
    clues = []

    async def play(call):
        for _ in range(3):
            seen = (await call("start", game="reflection", seed=0))["observation"]
            assert set("".join(seen["board"])) == {".", "@"}
            clues.append(json.dumps(seen["clues"]))
            await call("act", action={"type": "submit"})

    chat = session(play, "--log", tmp_path / "calls.jsonl", "--agent", "tester")
    assert len(set(clues)) == 3
    for text in (json.dumps(chat), (tmp_path / "calls.jsonl").read_text()):
        assert "seedCode" not in text and "edgework" not in text
    assert [found.agent for found in beamcheck.verify(tmp_path / "calls.jsonl")] == ["tester"] * 3


def test_a_game_that_is_started_again_is_another_run(tmp_path):
    async def play(call):
        for moves in ([place(0, 0)], [place(0, 0), place(3, 3)], [place(0, 0)]):
            await call("start")
            await call("look")
            for move in moves:
                await call("act", action=move)

    chat = session(play, "--log", tmp_path / "calls.jsonl")
    for log in (chat, tmp_path / "calls.jsonl"):
        verdicts = beamcheck.verify(log, levels="builtin")
        assert [(found.verdict, found.steps) for found in verdicts] == [
            ("pass", 1), ("pass", 2), ("pass", 1)]


def test_a_call_that_cannot_be_logged_does_not_count():
    async def play(call):
        assert "could not be logged" in await call("start", True)

    session(play, "--log", "/dev/full")


@pytest.mark.parametrize("arguments, words", [
    (["--levels", "absent.json"], "absent.json"), (["--puzzle", "levels.json"], "laser-reflect"),
    (["--log", "no/folder/calls.jsonl"], "cannot write the log"), (["--log", "-"], "needs a file"),
    (["--levels", "levels.json", "--log", "./levels.json"], "also read"),
])
def test_bad_options(arguments, words, tmp_path):
    (tmp_path / "levels.json").write_text(json.dumps([BEND]))
    result = subprocess.run([BIN / "beamcheck-mcp", *arguments], cwd=tmp_path, text=True, input="",
                            capture_output=True)
    assert (result.returncode, result.stdout) == (2, "") and words in result.stderr
    assert json.loads((tmp_path / "levels.json").read_text()) == [BEND]
