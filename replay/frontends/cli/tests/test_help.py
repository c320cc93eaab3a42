"""Every `--help` has examples, and each of them works."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from harness import GOLDEN, PROGRAM, ROOT, lines
from model import NEXT_LEVEL, place, play
from serving import ServerCase


class Help(ServerCase):
    def commands(self):
        listing = re.search(r"(?is)\nsubcommands:\n(.*)\nExamples:", self.help())[1]
        return re.findall(r"(?m)^  (\w+) ", listing)

    def help(self, *command):
        return self.beamcheck(*command, "--help").stdout

    def examples(self, *command):
        block = re.search(r"\nExamples:\n((?:  .*\n)+)", self.help(*command))[1]
        return [line.strip() for line in block.splitlines()]

    def furnish(self):
        """Lays out the files that the examples name, and returns their environment."""
        [solved] = self.output("solve")
        levels, moves = solved["levels"], [place(0, 0, "/"), NEXT_LEVEL]
        self.write("levels.json", levels)
        self.write("actions.json", moves)
        self.write("run.json", solved)
        self.write("runs.jsonl", lines({**solved, "id": "run-17"}))
        self.write("logs/my-agent/1.json", play(levels, moves))
        for report in ("monday.jsonl", "tuesday.jsonl", "shards/1.jsonl"):
            self.write(report, lines(self.verdict(solved)))
        self.write("suite.jsonl", lines(levels[:1], levels[1:]))
        self.write("players.json", {"ann": "token"})
        shutil.copytree(GOLDEN, self.folder / "goldens")
        shutil.copy(ROOT / "docs" / "examples" / "laser_reflect.py", self.folder / "my_game.py")
        shutil.copy(ROOT / "docs" / "examples" / "tracer.py", self.folder / "my_tracer.py")
        tools = self.folder / "bin"
        tools.mkdir()
        (tools / "beamcheck").symlink_to(PROGRAM)
        self.write("bin/python3", f'#!/bin/sh\nexec "{sys.executable}" "$@"\n').chmod(0o755)
        return {**os.environ, "PATH": f"{tools}{os.pathsep}{os.environ['PATH']}"}

    def run_example(self, example, environment):
        """Port 8080 may be anybody's, so a free one or our own server's stands in for it."""
        listens = "--port 8080" in example
        example = example.replace("--port 8080", "--port 0")
        example = example.replace("http://localhost:8080", self.url)
        self.assertNotRegex(example.replace(self.url, ""), "8080|://")
        with subprocess.Popen(["bash", "-o", "pipefail", "-c", "exec " * listens + example],
                              cwd=self.folder, env=environment, text=True, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
            if listens:
                url = process.stdout.readline()
                process.terminate()
                self.assertRegex(url, "^http://")
            output = process.stdout.read()
        self.assertEqual(process.returncode, 0, output[-2000:])

    def test_the_manual_lists_the_commands_that_the_program_does(self):
        manual = Path(ROOT, "docs", "commands.md").read_text()
        self.assertCountEqual(self.commands(), re.findall(r"(?m)^\| \[`(\w+)", manual))

    def test_every_example_works(self):
        environment = self.furnish()
        self.serve()
        for command in [(), *zip(self.commands())]:
            for example in self.examples(*command):
                with self.subTest(example):
                    self.assertIn(" ".join(["beamcheck", *command]), example)
                    self.run_example(example, environment)

    def test_with_no_command_the_help_goes_to_standard_error(self):
        result = self.beamcheck(status=2)
        self.assertEqual((result.stdout, result.stderr), ("", self.help()))
