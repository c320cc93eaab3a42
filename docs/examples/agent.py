#!/usr/bin/env python3
"""Plays Laser Reflect over HTTP, once on each set that the server has."""

import argparse
import heapq
import json
import sys
from typing import Any
from urllib.parse import urlencode
from urllib.request import Request, urlopen

Json = dict[str, Any]
Pair = tuple[int, int]
Mirrors = list[tuple[Pair, str]]

HEADINGS = {"up": (-1, 0), "right": (0, 1), "down": (1, 0), "left": (0, -1)}
CHOICES = {".": "./\\", "*": "./\\", "S": ".", "{": "/", "}": "\\"}


def call(url: str, token: str = "", body: Json | None = None) -> Any:
    data = json.dumps(body).encode() if body else None
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    with urlopen(Request(url, data, headers), timeout=60) as reply:
        return json.load(reply)


def plan(seen: Json) -> Mirrors:
    """The fewest mirrors that solve a fresh level: a shortest path over (cell, heading)."""
    cells = {(r, c): glyph for r, row in enumerate(seen["board"]) for c, glyph in enumerate(row)}
    source, target = ((seen[end]["row"], seen[end]["col"]) for end in ("source", "target"))
    first = HEADINGS[seen["source"]["dir"]]
    # A beam that came back against the source's heading would need two mirrors in one cell.
    done = {(source, (-first[0], -first[1]))}
    queue: list[tuple[int, int, Pair, Pair, Mirrors]] = [(0, 0, source, first, [])]
    while queue:
        _, length, left, (down, right), mirrors = heapq.heappop(queue)
        if (left, (down, right)) in done:
            continue
        done.add((left, (down, right)))
        cell = (left[0] + down, left[1] + right)
        if cell == target:
            return mirrors
        glyph = cells.get(cell, "#")
        for piece in CHOICES.get(glyph, ""):
            heading = {".": (down, right), "/": (-right, -down), "\\": (right, down)}[piece]
            needed = mirrors + [(cell, piece)] if glyph in ".*" and piece != "." else mirrors
            heapq.heappush(queue, (len(needed), length + 1, cell, heading, needed))
    sys.exit(f"level {seen['level']} has no solution")


def play(game: str, seed: int, options: argparse.Namespace) -> str:
    reply = call(f"{game}/init?{urlencode({'agent': options.name, 'seed': seed})}", options.token)
    while not reply["gameOver"]:
        actions: list[Json] = [{"type": "place", "row": row, "col": col, "orientation": mirror}
                               for (row, col), mirror in dict(plan(reply["observation"])).items()]
        for count, action in enumerate([*actions, {"type": "next_level"}], 1):
            if options.mirrors < count <= len(actions):
                return "gave up"
            body = {"state": reply["state"], "action": action}
            reply = call(f"{game}/action", options.token, body)
            if not reply["ok"]:
                sys.exit(reply["reason"])
    return f"finished with a score of {reply['score']}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="as `beamcheck serve` prints it")
    parser.add_argument("name", nargs="?", default="example")
    parser.add_argument("--token", default="", help="for a server with --players")
    parser.add_argument("--mirrors", type=int, default=4096, metavar="N",
                        help="give up on a level after placing so many")
    options = parser.parse_args()
    game = f"{options.url.rstrip('/')}/api/games/laser-reflect"
    for seed in range(call(f"{game}/docs")["sets"]):
        print(options.name, play(game, seed, options))


if __name__ == "__main__":
    main()
