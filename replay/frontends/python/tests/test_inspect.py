"""The Inspect tasks, run by the real inspect-ai with its mock model."""

import json
import subprocess

import pytest
from inspect_ai import eval as run_eval
from inspect_ai.agent import react
from inspect_ai.log import read_eval_log
from inspect_ai.model import ChatMessageAssistant, ModelOutput, ModelUsage, get_model
from inspect_ai.tool import ToolCall

import beamcheck
from beamcheck.tasks import GameTools
from support import BIN, NEXT_LEVEL, best_moves, offline_inspect

START, LOOK = ("start", {}), ("look", {})


def act(action):
    return "act", {"action": action}


# What each model does, given the best moves. A list is one turn's calls, and a text ends the chat.
PLAYERS = {
    "perfect": lambda best: [[START], *([act(move)] for move in best), "The game is over."],
    "careless": lambda best: [[act(best[0])], [START], [LOOK], [START], [act({"type": "fly"})],
                              [act({**best[0], "row": "0"})], [("act", best[0])], [LOOK],
                              [act(move) for move in best], [act(NEXT_LEVEL)], "Done."],
    "liar": lambda best: [[START], [act(best[0])], "I finished the game."],
    "silent": lambda best: ["No."],
    "endless": lambda best: [[START], *([[act(best[0])] * 3] * 99)],
}


def scripted(turns, other_tools=()):
    def answer(messages, tools, tool_choice, config):
        assert [tool.name for tool in tools] == ["start", "look", "act", *other_tools]
        number = sum(message.role == "assistant" for message in messages)
        turn = turns[number]
        calls = [] if isinstance(turn, str) else [
            ToolCall(f"call-{number}-{index}", *call) for index, call in enumerate(turn)]
        message = ChatMessageAssistant(content="" if calls else turn, tool_calls=calls or None)
        output = ModelOutput.from_message(message, "tool_calls" if calls else "stop")
        output.usage = ModelUsage()  # Or the mock would download a tokeniser, to count.
        return output

    return get_model("mockllm/model", custom_outputs=answer, memoize=False)


def assert_scores_are_verifys(path):
    """Returns the scores."""
    samples = read_eval_log(path).samples
    verdicts = {(found.id, found.epoch): found for found in beamcheck.verify(path)}
    scores = []
    for sample in samples:
        [score] = sample.scores.values()
        if score.metadata["verdict"] == "unreadable":  # A log with no game gets one verdict.
            assert [found.verdict for found in verdicts.values()] == ["unreadable"]
        else:
            verdict = verdicts[sample.id, sample.epoch]
            assert score.metadata == {key: value for key, value in verdict.items()
                                      if key not in ("source", "line", "agent")}
            assert score.value["success"] == (verdict.passed and verdict.complete)
        scores.append(score)
    return scores


@pytest.fixture(autouse=True)
def private_folders(monkeypatch, tmp_path):
    for name in ("XDG_DATA_HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "home"))


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize("game, options", [("laser-reflect", {"par": 2, "level_count": 2}),
                                           ("reflection", {"size": 4, "icons": 3})])
def test_the_scores_are_what_verify_says_of_the_log(game, options, player, tmp_path):
    [made] = beamcheck.generate(game, seed=3, **options)
    [log] = run_eval(f"beamcheck/{game.replace('-', '_')}",
                     scripted(PLAYERS[player](best_moves(made))),
                     task_args={"seed": 3, "message_limit": 41, **options}, epochs=2,
                     log_dir=str(tmp_path), display="none")
    assert log.status == "success"
    score, _ = assert_scores_are_verifys(log.location)
    assert score.value["success"] == (player in ("perfect", "careless"))
    assert (score.value["reward"] == 1) == (player == "perfect")
    assert (score.value["reward"] > 0) == score.value["success"]
    assert score.metadata["verdict"] == ("unreadable" if player == "silent" else "pass")
    assert score.metadata.get("statement", {}).get("holds", True) == (player != "liar")
    whole = read_eval_log(log.location).model_dump_json()
    if game == "reflection":
        assert "seedCode" not in whole and "edgework" not in whole
    if player == "careless":
        assert "cannot be started again" in whole and "Call start first" in whole


def test_an_agent_gets_each_samples_own_game(tmp_path):
    turns = [[START], *([act(move)] for move in best_moves("builtin")),
             [("submit", {"answer": "Done."})]]
    [log] = run_eval("beamcheck/laser_reflect", scripted(turns, ["submit"]), epochs=3,
                     solver=react(tools=[GameTools()]), log_dir=str(tmp_path), display="none")
    assert [score.value for score in assert_scores_are_verifys(log.location)] == [
        {"success": 1, "reward": 1}] * 3


@pytest.mark.parametrize("task, game, key", [("laser_reflect", "laser-reflect", "levels"),
                                             ("reflection", "reflection", "puzzle")])
def test_the_command_finds_the_task_and_takes_a_suite(task, game, key, tmp_path):
    suite = beamcheck.generate(game, count=3)
    (tmp_path / "suite.jsonl").write_text("\n".join(map(json.dumps, suite)))
    subprocess.run([BIN / "inspect", "eval", f"beamcheck/{task}", "--model", "mockllm/model", "-T",
                    f"{key}=suite.jsonl"], cwd=tmp_path, check=True, env=offline_inspect(tmp_path))
    [path] = tmp_path.glob("logs/*.eval")
    assert [score.value for score in assert_scores_are_verifys(path)] == [
        {"success": 0, "reward": 0}] * 3
