"""What a model is told, in the server's own words for the rules."""

import json
from typing import cast

from . import _core
from ._game import Game, chosen_setup
from ._values import Json, Source

_HOW_TO_ANSWER = ("End your answer with one JSON array of all your actions, in order. Write "
                  "no action after that array, or it will be played instead. An action that is "
                  "refused lowers your result.")


def instructions(game: str) -> Json:
    return cast(Json, json.loads(_core.instructions(game)))


def rules_text(game: str) -> str:
    told = instructions(game)
    actions = [f"{_example(schema)}  {schema['description']}"
               for schema in told["actionSchema"]["oneOf"]]
    return "\n\n".join([f"{told['goal']} {told['scoring']}", *told["rules"],
                        "\n".join(["The actions:", *actions])])


def _example(schema: Json) -> str:
    """An action with a placeholder for each value, so that it cannot be read as a move."""
    def values(key: str, kind: Json) -> str:
        choices = [kind["const"]] if "const" in kind else kind.get("enum")
        return " or ".join(map(json.dumps, choices)) if choices else key.upper()

    return "{" + ", ".join(f'"{key}": {values(key, kind)}'
                           for key, kind in schema["properties"].items()) + "}"


def board_text(observation: Json) -> str:
    """The board as rows, which need no escapes, and the rest of what the player must know."""
    rest = [f"observation.{key}: {json.dumps(observation[key])}"
            for key in ("source", "target", "clues", "warps", "icons") if key in observation]
    return "\n".join(["observation.board:", *observation["board"], *rest])


def prompt(setup: Source = None, *, levels: Source = None, puzzle: Source = None) -> str:
    """Writes a prompt that asks for a whole solution at once, in the form that `reward` reads.

    It has the rules, and each level or the puzzle's clues, but never an answer. The arguments are
    those of `Game`.
    """
    chosen = chosen_setup(setup, levels, puzzle)
    boards = [board_text(Game(episode).observation()) for episode in chosen.episodes()]
    if len(boards) > 1:
        boards = [f"Level {number}\n{board}" for number, board in enumerate(boards)]
    return "\n\n".join([rules_text(chosen.game), *boards, _HOW_TO_ANSWER])
