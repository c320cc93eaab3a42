"""The Python examples of the manual and the README do what they say."""

import json
import os
import re
import subprocess
import sys

import pytest

from support import BIN, CORPUS, ROOT, offline_inspect, python

MANUAL = ROOT / "docs" / "python.md"


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page, prints", [(MANUAL, "score: claimed 16, actual 17"),
                                          (ROOT / "README.md", "scripted-forger mismatch 17")],
                         ids=["manual", "README"])
def test_the_python_runs(page, prints, tmp_path):
    (tmp_path / "corpus").symlink_to(CORPUS)
    assert prints in python("\n".join(blocks(page, "python")), cwd=tmp_path)


def test_the_commands_run(tmp_path):
    install, *evals = "".join(blocks(MANUAL, "sh")).splitlines()
    extras = re.match(r'pip install "\.\[(.*)\]"', install)[1].split(",")
    assert all(f"\n{extra} = [" in (ROOT / "pyproject.toml").read_text() for extra in extras)
    environment = {**offline_inspect(tmp_path), "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    for line in evals:
        subprocess.run(line, shell=True, cwd=tmp_path, env=environment, check=True)
    assert len(list(tmp_path.glob("logs/*.eval"))) == 2

    server = json.loads(*blocks(MANUAL, "json"))["mcpServers"]["beamcheck"]
    subprocess.run([server["command"], *server["args"]], input="", cwd=tmp_path, env=environment,
                   check=True)
    assert (tmp_path / "calls.jsonl").exists()


def test_the_example_learns():
    said = subprocess.run([sys.executable, "-W", "error", ROOT / "docs/examples/learn.py", "150"],
                          env={**os.environ, "OPENBLAS_NUM_THREADS": "1"}, text=True,
                          stdout=subprocess.PIPE, check=True).stdout
    chance, learned = map(float, re.findall(r"([\d.]+)%", said))
    assert learned > 10 * chance > 0
