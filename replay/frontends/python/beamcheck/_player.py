"""A game as three tools for a model, which Inspect and MCP share: start, look and act."""

import json
from typing import Any

from . import _core
from ._prompts import board_text, instructions, rules_text
from ._values import Json, to_json

START = "Starts the game. Gives its rules and the first observation."
LOOK = "Draws the board as it stands. It is free, and is not a move."
ACT = ("Plays one action, and gives the new observation. One that is refused changes and costs "
       "nothing, and its reason says what would work.")


class NotPlayed(Exception):
    """A call that never reached a game. The message is for the model."""


def action_schema(*games: str) -> Json:
    """One object with the keys of every action. The game judges their values, and explains."""
    actions = [action for game in games for action in instructions(game)["actionSchema"]["oneOf"]]
    keys = {key: {"type": kind.get("type", "string"), "description": f"The action's {key}."}
            for action in actions for key, kind in action["properties"].items()}
    types = ", ".join(action["properties"]["type"]["const"] for action in actions)
    keys["type"]["description"] = f"One of: {types}."
    return {"type": "object", "description": "The action, with the keys that the rules give it.",
            "properties": keys, "required": ["type"], "additionalProperties": True}


class Player:
    """Plays through the server's API, and keeps the state so that the model need not."""

    def __init__(self, log: _core.Log | None = None) -> None:
        self._log = log
        self._server: _core.Server | None = None
        self._reply: Json = {}

    @property
    def has_started(self) -> bool:
        return self._server is not None

    def start(self, setup: _core.Setup, agent: str = "") -> str:
        server = _core.Server(setup, self._log)
        reply = self._receive(*server.init(agent))
        self._server = server
        return json.dumps({**reply, "spec": rules_text(setup.game)})

    def look(self) -> str:
        self._started_server()
        seen = self._reply["observation"]
        counts = [f"{key} {seen[key]}" for key in ("level", "phase", "edits", "score", "strikes",
                                                   "locked", "beamEnd") if key in seen]
        return f"{', '.join(counts)}\n{board_text(seen)}"

    def act(self, action: Any) -> str:
        server = self._started_server()
        body = to_json({"state": self._reply["state"], "action": action})
        return json.dumps(self._receive(*server.act(body)))

    def _started_server(self) -> _core.Server:
        if self._server is None:
            raise NotPlayed("No game has been started. Call start first.")
        return self._server

    def _receive(self, status: int, text: str) -> Json:
        reply = json.loads(text)
        if status != 200:
            raise NotPlayed(reply["reason"])
        if "state" in reply:
            self._reply = reply
        # The list of legal actions would be nine tenths of what the model reads.
        return {key: value for key, value in reply.items() if key not in ("state", "legalActions")}
