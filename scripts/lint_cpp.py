#!/usr/bin/env python3
"""Usage: lint_cpp.py BUILD_FOLDER FILE...

Runs g++ and clang-tidy, which also reports clang's warnings, on C++ files. A header is checked
through a source file that includes it. A source file that passed is not checked again until it,
a header that it includes, its flags, the checks or the tools change.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          encoding="utf-8", errors="replace", check=False)


def read_flags(build: Path) -> dict[Path, list[str]]:
    """Each source file's compiler flags, less those that only matter to an object file."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags[Path(entry["file"]).resolve()] = [
            word for word in words[1:words.index("-o")] if not word.startswith("-fsanitize")]
    return flags


class Linter:
    def __init__(self, build: Path) -> None:
        self.flags = read_flags(build)
        self.passed = build / "passed"
        self.passed.mkdir(exist_ok=True)
        settings = [Path(__file__), ROOT / ".clang-tidy"]
        self.setup = [path.read_text() for path in settings]
        self.setup += [run(tool, "--version").stdout for tool in ("g++", "clang-tidy")]

    def source_for(self, file: Path) -> Path | None:
        """The source file through which to check `file`, if the build has one."""
        if file.suffix == ".cpp":
            return file if file in self.flags else None
        own = file.with_suffix(".cpp")
        for source in sorted(self.flags, key=lambda source: source != own):
            if file.name in source.read_text() and self.includes(source, file):
                return source
        return next((source for source in self.flags if self.includes(source, file)), None)

    def includes(self, source: Path, header: Path) -> bool:
        rule = run("clang++", *self.flags[source], "-MM", str(source)).stdout
        return str(header) in rule.replace("\\ ", " ")

    def check(self, source: Path) -> str:
        """What the tools object to; empty if nothing."""
        flags = self.flags[source]
        text = run("clang++", *flags, "-E", "-frewrite-includes", str(source)).stdout
        digest = hashlib.sha256(json.dumps([self.setup, flags, text]).encode()).hexdigest()
        if (self.passed / digest).exists():
            return ""
        results = [run("g++", *flags, "-fsyntax-only", str(source)),
                   run("clang-tidy", "--quiet", str(source), "--", *flags)]
        faults = "".join(f"{result.stdout}{source}: {result.args[0]} failed\n"
                         for result in results if result.returncode != 0)
        if not faults:
            (self.passed / digest).touch()
        return faults


def main(build: str, *names: str) -> int:
    linter = Linter(Path(build))
    sources = {name: linter.source_for(Path(name).resolve()) for name in names}
    strays = [name for name, source in sources.items() if source is None]
    for name in strays:
        print(f"{name}: no target compiles this file")
    failed = bool(strays)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for faults in pool.map(linter.check, sorted(set(filter(None, sources.values())))):
            print(faults, end="", flush=True)
            failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
