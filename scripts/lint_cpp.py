#!/usr/bin/env python3
"""Usage: lint_cpp.py BUILD_FOLDER FILE...

Runs g++ on each source file by itself, which shows that it includes what it needs, and clang-tidy,
which also reports clang's warnings, on each unity file that holds one of the files. What passed is
not checked again until it, something that it includes, its flags, the checks or the tools change.
"""

import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          encoding="utf-8", errors="replace", check=False)


@cache
def resolved(name: str) -> Path:
    return Path(name).resolve()


def digest_of(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest() if file.is_file() else ""


@dataclass(frozen=True)
class Unit:
    """A file that the build compiles."""

    source: Path
    flags: tuple[str, ...]

    @cache
    def files(self) -> set[Path]:
        """The files that go into it, the system's headers too."""
        rule = run("clang++", *self.flags, "-M", str(self.source)).stdout.replace("\\\n", " ")
        return {resolved(word) for word in shlex.split(rule)[1:]} | {self.source}

    def tidy(self) -> list[str]:
        return ["clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(self.source),
                "--", *self.flags]

    def compile(self) -> list[str]:
        return ["g++", *self.flags, "-Wno-subobject-linkage", "-fsyntax-only", str(self.source)]


def read_units(build: Path) -> list[Unit]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        flags = (word for word in words[1:words.index("-o")] if "sanitize=" not in word)
        units.append(Unit(Path(entry["file"]).resolve(), tuple(flags)))
    return units


class Checker:
    def __init__(self, build: Path) -> None:
        self.passed = build / "passed"
        self.passed.mkdir(exist_ok=True)
        self.setup = [(ROOT / ".clang-tidy").read_text()]
        self.setup += [run(tool, "--version").stdout for tool in ("g++", "clang-tidy")]

    def stamp(self, unit: Unit, command: list[str]) -> Path:
        """The file that records a pass of the command on the unit as it now stands."""
        files = sorted((str(file), digest_of(file)) for file in unit.files())
        key = json.dumps([self.setup, command, files])
        return self.passed / hashlib.sha256(key.encode()).hexdigest()

    def check(self, unit: Unit, command: list[str]) -> str:
        """What the command objects to; empty if nothing."""
        stamp = self.stamp(unit, command)
        if stamp.exists():
            return ""
        result = run(*command)
        if result.returncode != 0:
            return f"{result.stdout}{unit.source}: {command[0]} failed\n"
        if self.stamp(unit, command) == stamp:  # A file may have been edited meanwhile.
            stamp.touch()
        return ""


def main(build: str, *names: str) -> int:
    # The one example in C is compiled, with warnings as errors, by the test that runs it.
    wanted = {Path(name).resolve() for name in names if not name.endswith(".c")}
    checker = Checker(Path(build))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        units = read_units(Path(build))
        held = {unit: files & wanted for unit, files in zip(units, pool.map(Unit.files, units))}
        alone = {file: Unit(file, unit.flags) for unit, files in held.items() for file in files}
        jobs = [(unit, unit.tidy()) for unit, files in held.items() if files]
        jobs += [(unit, unit.compile()) for file, unit in alone.items() if file.suffix == ".cpp"]
        strays = sorted(wanted - alone.keys())
        for file in strays:
            print(f"{file}: no target compiles this file")
        failed = bool(strays)
        for faults in pool.map(checker.check, *zip(*jobs)):
            print(faults, end="", flush=True)
            failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
