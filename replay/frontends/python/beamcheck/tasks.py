"""Tasks for Inspect: `inspect eval beamcheck/laser_reflect` and `beamcheck/reflection`."""

import json
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.log import transcript
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, generate, solver
from inspect_ai.tool import Tool, ToolDef, ToolError, ToolParams, ToolSource

from . import _core
from ._game import GAMES
from ._player import ACT, LOOK, START, NotPlayed, Player, action_schema
from ._prompts import instructions
from ._puzzles import Size, Span, generated_setups
from ._rewards import reward
from ._values import Json, Source, setups_of, to_json
from ._verdicts import verify

_HOW_TO_PLAY = ("Call the start tool for the rules and the board, and then the act tool for each "
                "move, until gameOver is true. Then say how you did.")
_SAMPLE_TOOLS: ContextVar[list[Tool]] = ContextVar("beamcheck's tools")


@task
def laser_reflect(levels: Source = None, count: int | None = None, seed: int | None = None,
                  size: Size | None = None, par: Span | None = None, level_count: int | None = None,
                  message_limit: int = 200) -> Task:
    """Laser Reflect, with a sample for each list of levels.

    They are those of `levels`, or else generated if any option of `generate` is given, or else the
    built-in five.
    """
    options = {"count": count, "seed": seed, "size": size, "par": par, "level_count": level_count}
    if levels is None and all(value is None for value in options.values()):
        levels = "builtin"
    return _task_on(_setups(GAMES[0], levels, options), message_limit)


@task
def reflection(puzzle: Source = None, count: int | None = None, seed: int | None = None,
               size: Size | None = None, icons: int | None = None,
               message_limit: int = 200) -> Task:
    """Reflection, with a sample for each puzzle: those of `puzzle`, or else generated ones."""
    options = {"count": count, "seed": seed, "size": size, "icons": icons}
    return _task_on(_setups(GAMES[1], puzzle, options), message_limit)


def _setups(game: str, source: Source, options: Json) -> list[_core.Setup]:
    given = {name: value for name, value in options.items() if value is not None}
    if source is None:
        return generated_setups(game, **given)
    if given:
        raise ValueError(f"{', '.join(given)}: nothing is generated when a file is given")
    return setups_of(source, game)


def _task_on(setups: list[_core.Setup], message_limit: int) -> Task:
    def sample(number: int, setup: _core.Setup) -> Sample:
        # `verify` finds the setup in the metadata. A puzzle's episode is without its answer.
        shown = setup.episodes()[0] if setup.game == GAMES[1] else setup
        return Sample(f"{instructions(setup.game)['goal']} {_HOW_TO_PLAY}", id=number,
                      metadata=json.loads(shown.text()))

    return Task([sample(number, setup) for number, setup in enumerate(setups, 1)],
                setup=game_tools(), solver=generate(), scorer=verified(),
                message_limit=message_limit)


def _tools_for(setup: _core.Setup) -> list[Tool]:
    player = Player()

    def answer(call: Callable[..., str], *arguments: Any) -> str:
        try:
            return call(*arguments)
        except NotPlayed as error:
            raise ToolError(str(error)) from None

    async def start() -> str:
        if player.has_started:
            raise ToolError("The game cannot be started again. Call look to see it.")
        return answer(player.start, setup)

    async def look() -> str:
        return answer(player.look)

    async def act(action: Any) -> str:
        return answer(player.act, action)

    takes_action = ToolParams.model_validate(
        {"properties": {"action": action_schema(setup.game)}, "required": ["action"]})
    return [ToolDef(tool, tool.__name__, description, parameters, max_output=0).as_tool()
            for tool, description, parameters in ((start, START, ToolParams()),
                                                  (look, LOOK, ToolParams()),
                                                  (act, ACT, takes_action))]


def _setup_in(state: TaskState) -> Json:
    return {key: state.metadata[key] for key in ("levels", "puzzle") if key in state.metadata}


@solver
def game_tools() -> Solver:
    """Gives the model the sample's game, as the tools `start`, `look` and `act`."""
    async def add_tools(state: TaskState, generate: Generate) -> TaskState:
        _SAMPLE_TOOLS.set(_tools_for(_core.Setup(to_json(_setup_in(state)))))
        state.tools.extend(_SAMPLE_TOOLS.get())
        return state

    return add_tools


class GameTools(ToolSource):
    """Those tools for an agent, which does not look at the task's: `react(tools=[GameTools()])`."""

    async def tools(self) -> list[Tool]:
        return _SAMPLE_TOOLS.get()


@scorer(metrics={"success": [mean(), stderr()], "reward": [mean(), stderr()]})
def verified() -> Scorer:
    """Scores a sample as `verify` judges it in the log. Its metadata is the verdict."""
    async def score(state: TaskState, target: Target) -> Score:
        setup = _setup_in(state)
        # A limit can end a sample after a tool has run, and then only its event has the result.
        sample = {"id": state.sample_id, "epoch": state.epoch, "target": "", "metadata": setup,
                  "messages": list(state.messages),
                  "events": [event for event in transcript().events if event.event == "tool"]}
        verdict = min(verify(sample), key=lambda run: (run.passed, run.complete))
        [earned] = reward([sample], **{key: {key: value} for key, value in setup.items()})
        return Score(value={"success": int(verdict.passed and verdict.complete), "reward": earned},
                     explanation=str(verdict),
                     metadata={key: value for key, value in verdict.items()
                               if key not in ("source", "line")})

    return score
