#!/usr/bin/env python3
"""Usage: llvm-cov export … | missed_branches.py

Lists each condition of the engine that never came out true, or never false, and exits with 1 if
there is any. A template counts once, for all its instantiations together. Left out are the branches
that the compiler writes, and those under a comment that begins "Unreachable" and gives the reason.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

# A switch that names every value still has a branch for any other.
WRITTEN_BY_THE_COMPILER = re.compile(r"= default;$|^switch \(")


def is_reached(file: dict[str, Any], line: int, column: int) -> bool:
    counts = [count for *start, count, _, _, _ in file["segments"] if start <= [line, column]]
    return bool(counts[-1] > 0)


def missed_in(file: dict[str, Any]) -> Iterator[tuple[int, int, str]]:
    """The line, the column and the outcome of each branch that was never taken."""
    taken: Counter[tuple[int, int, str]] = Counter()
    for line, column, _, _, if_true, if_false, *_ in file["branches"]:
        # A condition that was reached, yet came out neither way, is a constant.
        if if_true or if_false or not is_reached(file, line, column):
            taken.update({(line, column, "true"): if_true, (line, column, "false"): if_false})
    return (branch for branch in sorted(taken) if taken[branch] == 0)


def main() -> int:
    missed = unreachable = 0
    for file in json.load(sys.stdin)["data"][0]["files"]:
        path = Path(file["filename"])
        lines = [line.strip() for line in path.read_text(encoding="utf-8").splitlines()]
        for line, column, outcome in missed_in(file):
            if WRITTEN_BY_THE_COMPILER.search(lines[line - 1]):
                continue
            if lines[line - 2].startswith("// Unreachable"):
                unreachable += 1
                continue
            missed += 1
            print(f"{path}:{line}:{column}: never {outcome}: {lines[line - 1]}")
    print(f"engine: {missed} branches missed, besides {unreachable} marked as unreachable")
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
