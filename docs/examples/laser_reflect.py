#!/usr/bin/env python3
"""Laser Reflect over the line protocol, written from docs/rules.md alone.

    beamcheck conform laser-reflect --exec 'python3 docs/examples/laser_reflect.py'
"""

import json
import sys
from typing import Any

Json = dict[str, Any]
Cell = tuple[int, int]

STEPS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
SLASH = {"up": "right", "right": "up", "down": "left", "left": "down"}
BACKSLASH = {"up": "left", "right": "down", "down": "right", "left": "up"}
TURNS = {"/": SLASH, "{": SLASH, "\\": BACKSLASH, "}": BACKSLASH}
MIRRORS = ("/", "\\")
TAKEN = {"#": "wall", "T": "target", "S": "source", "/": "occupied", "\\": "occupied"}


def cell_of(spot: Json) -> Cell:
    return int(spot["row"]), int(spot["col"])


def is_integer(value: Any) -> bool:
    return type(value) in (int, float) and bool(value % 1 == 0)


def is_well_formed(action: Any) -> bool:
    if not isinstance(action, dict):
        return False
    kind = action.get("type")
    if kind == "place" and action.get("orientation") not in MIRRORS:
        return False
    if kind in ("place", "rotate", "remove"):
        return is_integer(action.get("row")) and is_integer(action.get("col"))
    return bool(kind == "next_level")


class Game:
    def __init__(self, levels: list[Json]) -> None:
        self.levels = levels
        self.score = 0
        self.load(0)

    def load(self, index: int) -> None:
        self.index = index
        self.level = self.levels[index]
        self.cells = {(row, col): glyph for row, line in enumerate(self.level["grid"])
                      for col, glyph in enumerate(line)}
        self.edits = 0
        self.settle()

    def settle(self) -> None:
        self.end, self.path = self.trace()
        self.phase = "solved" if self.end == "target" else "playing"
        if self.phase == "solved":
            self.score += self.edits

    def trace(self) -> tuple[str, list[Cell]]:
        """How the beam ends, and the cells that it enters."""
        start = here, heading = cell_of(self.level["source"]), self.level["source"]["dir"]
        path: list[Cell] = []
        while True:
            here = here[0] + STEPS[heading][0], here[1] + STEPS[heading][1]
            glyph = self.cells.get(here)
            if glyph == "#":
                return "wall", path
            if glyph is not None:
                path.append(here)
            if here == cell_of(self.level["target"]):
                return "target", path
            if glyph is None:
                return "edge", path
            if (here, heading) == start:
                return "loop", path
            if glyph in TURNS:
                heading = TURNS[glyph][heading]

    def refusal(self, action: Any) -> str | None:
        if not is_well_formed(action):
            return "malformed_action"
        if self.phase == "finished":
            return "game_over"
        if action["type"] == "next_level":
            return "not_solved" if self.phase == "playing" else None
        if self.phase == "solved":
            return "level_solved"
        glyph = self.cells.get(cell_of(action))
        if glyph is None:
            return "out_of_bounds"
        if glyph in "{}":
            return "fixed_mirror"
        if action["type"] == "place":
            return TAKEN.get(glyph)
        return None if glyph in MIRRORS else "no_mirror"

    def edit(self, action: Json) -> None:
        cell = cell_of(action)
        if action["type"] == "place":
            self.cells[cell] = action["orientation"]
        elif action["type"] == "rotate":
            self.cells[cell] = "/" if self.cells[cell] == "\\" else "\\"
        else:
            self.cells[cell] = "."
        self.edits += 1
        self.settle()

    def step(self, action: Any) -> Json:
        if error := self.refusal(action):
            return {"ok": False, "error": error, **self.snapshot()}
        if action["type"] != "next_level":
            self.edit(action)
        elif self.index + 1 < len(self.levels):
            self.load(self.index + 1)
        else:
            self.phase = "finished"
        return {"ok": True, **self.snapshot()}

    def snapshot(self) -> Json:
        drawn = self.cells | {cell: "*" for cell in self.path if self.cells[cell] == "."}
        board = ["".join(drawn[row, col] for col in range(len(line)))
                 for row, line in enumerate(self.level["grid"])]
        return {"level": self.index, "phase": self.phase, "edits": self.edits,
                "score": self.score, "gameOver": self.phase == "finished",
                "beamEnd": self.end, "beamLength": len(self.path), "board": board}


def main() -> None:
    game = None
    for line in sys.stdin:
        try:
            request = json.loads(line)
            if request["op"] == "init" and request["game"] == "laser-reflect":
                game = Game(request["levels"])
                reply = game.snapshot()
            elif request["op"] == "step" and game:
                reply = game.step(request.get("action"))
            else:
                reply = {"invalid": "expected an init of laser-reflect, then steps"}
        except (ValueError, LookupError, TypeError) as error:
            reply = {"invalid": repr(error)}
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
