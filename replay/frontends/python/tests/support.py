"""What the package's tests share."""

import json
import os
import subprocess
import sys
from pathlib import Path

import beamcheck

ROOT = Path(__file__).resolve().parents[4]
CORPUS = ROOT / "corpus"
BIN = Path(sys.executable).parent

NEXT_LEVEL = {"type": "next_level"}
BEND = {"grid": ["..T.", "....", "...#"], "source": {"row": 2, "col": -1, "dir": "right"}}
ANSWER = ["@..L", "./..", "...@", "..O."]
# With no icon list, counting its solutions takes ages.
ENDLESS = {key: beamcheck.generate("reflection", size=12, icons=6)[0]["puzzle"][key]
           for key in ("clues", "warps")}


def place(row, col, orientation="/"):
    return {"type": "place", "row": row, "col": col, "orientation": orientation}


def program(*arguments, stdin=None):
    """The lines of JSON that the wheel's own program prints."""
    result = subprocess.run([BIN / "beamcheck", *map(str, arguments)], input=stdin,
                            capture_output=True, text=True)
    assert result.stdout, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def best_moves(setup):
    [solved] = beamcheck.solve(setup)
    return [step["action"] for step in solved["steps"]]


def offline_inspect(folder):
    """Variables for `inspect`, whose mock model would otherwise download a tokeniser."""
    (folder / "tiktoken.py").write_text(
        "import types\n"
        "get_encoding = lambda name: types.SimpleNamespace(encode=lambda text, **_: text)\n")
    return {**os.environ, "PYTHONPATH": str(folder), "INSPECT_DISPLAY": "none",
            "XDG_DATA_HOME": str(folder / "home"), "XDG_CACHE_HOME": str(folder / "home")}


def python(script, *arguments, **options):
    result = subprocess.run([sys.executable, "-c", script, *map(str, arguments)], text=True,
                            capture_output=True, timeout=300, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout
