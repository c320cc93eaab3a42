#!/usr/bin/env python3
"""Reflection over the line protocol. Its lasers are those of tracer.py, which must be beside it.

    beamcheck conform reflection --exec 'python3 docs/examples/reflection.py'
"""

import json
import sys
from typing import Any

from tracer import clues_of

Json = dict[str, Any]

ICONS = "/\\|-#OL7JF"
NUMBERS = {"tap": ("row", "col", "digit"), "hold": ("row", "col"), "submit": (), "reset": ()}


def by_edge(clues: dict[str, list[str]]) -> dict[str, str]:
    """Each clue under its edge's name, in listed order."""
    labels = {"top": "ABCDEFGHIJKL", "bottom": "ABCDEFGHIJKL", "left": range(1, 13),
              "right": range(1, 13)}
    return {f"{side[0].upper()}{labels[side][index]}": clue
            for side in labels for index, clue in enumerate(clues[side])}


def is_well_formed(action: Any) -> bool:
    kind = action.get("type") if isinstance(action, dict) else None
    if kind == "probe":
        return isinstance(action.get("edge"), str)
    if not isinstance(kind, str) or kind not in NUMBERS:
        return False
    values = [action.get(key) for key in NUMBERS[kind]]
    are_whole = all(type(value) in (int, float) and value % 1 == 0 for value in values)
    return are_whole and (kind != "tap" or 0 <= action["digit"] <= 9)


class Game:
    def __init__(self, puzzle: Json) -> None:
        self.size = len(puzzle["clues"]["top"])
        self.clues = by_edge(puzzle["clues"])
        self.warps = {(row, col) for row, col in puzzle["warps"]}
        self.strikes = 0
        self.disarmed = False
        self.reset()

    def reset(self) -> None:
        self.cells = {(row, col): "@" if (row, col) in self.warps else "."
                      for row in range(self.size) for col in range(self.size)}
        self.locked: set[tuple[int, int]] = set()

    def board(self) -> list[str]:
        return ["".join(self.cells[row, col] for col in range(self.size))
                for row in range(self.size)]

    def refusal(self, action: Any) -> str | None:
        if not is_well_formed(action):
            return "malformed_action"
        if action["type"] == "probe":
            return None if action["edge"] in self.clues else "out_of_bounds"
        if self.disarmed:
            return "game_over"
        if action["type"] in ("submit", "reset"):
            return None
        cell = action["row"], action["col"]
        if cell not in self.cells:
            return "out_of_bounds"
        if cell in self.warps:
            return "warp"
        return "locked" if action["type"] == "tap" and cell in self.locked else None

    def act(self, action: Json) -> Json:
        """What the action reports, beyond the state."""
        if action["type"] == "probe":
            return {"probe": by_edge(clues_of(self.board()))[action["edge"]]}
        if action["type"] == "submit":
            found = by_edge(clues_of(self.board()))
            wrong = [edge for edge, clue in self.clues.items() if found[edge] != clue]
            self.disarmed = not wrong
            self.strikes += bool(wrong)
            return {"wrongEdges": wrong}
        if action["type"] == "reset":
            self.reset()
            return {}
        cell = int(action["row"]), int(action["col"])
        if action["type"] == "hold":
            self.locked ^= {cell}
        else:
            self.cells[cell] = ICONS[int(action["digit"])] if self.cells[cell] == "." else "."
        return {}

    def step(self, action: Any) -> Json:
        if error := self.refusal(action):
            return {"ok": False, "error": error, **self.snapshot()}
        return {"ok": True, **self.act(action), **self.snapshot()}

    def snapshot(self) -> Json:
        return {"phase": "disarmed" if self.disarmed else "playing", "strikes": self.strikes,
                "gameOver": self.disarmed, "locked": sorted(self.locked), "board": self.board()}


def main() -> None:
    for line in sys.stdin:
        request = json.loads(line)
        if request["op"] == "init":
            game = Game(request["puzzle"])
            reply = game.snapshot()
        else:
            reply = game.step(request.get("action"))
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
