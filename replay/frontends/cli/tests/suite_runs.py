"""Suites of different levels that one move solves, and runs on them."""

import json

from harness import BEND, WIN, Case, bare, lines
from model import NEXT_LEVEL, place


def level(number):
    """The first bend, above rows of walls that spell the number."""
    walls = f"{number:08b}"[::-1].replace("0", ".").replace("1", "#")
    return {**BEND, "grid": [*BEND["grid"], walls[:4], walls[4:]]}


def suite(size, **keys):
    return [{"levels": [level(number)], **keys} for number in range(size)]


def wasting(edits):
    return [*(place(0, col, "/") for col in (0, 1, 3)[:edits]), WIN, NEXT_LEVEL]


def attempt(agent, number, actions=(WIN, NEXT_LEVEL), **keys):
    """With no actions, it makes one that leads nowhere."""
    return bare(*actions or [place(0, 0, "/")], agent=agent, levels=[level(number)], **keys)


class SuiteCase(Case):
    def rows(self, *args):
        self.report(*args, "--summary", "board.json")
        return json.loads((self.folder / "board.json").read_text())

    def on_suite(self, sets, *runs):
        self.write("suite.jsonl", lines(*sets))
        self.write("runs.jsonl", lines(*runs))
        return {row["agent"]: row for row in self.rows("runs.jsonl", "--levels", "suite.jsonl")}
