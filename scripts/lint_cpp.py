#!/usr/bin/env python3
"""Usage: lint_cpp.py BUILD_FOLDER FILE...

Runs g++ and clang-tidy, which also reports clang's warnings, on each unit that holds one of the
files. Then clang compiles each of the files by itself, which shows that it includes what it needs.
What passed is not checked again until it, something that it includes, its flags, the checks or the
tools change.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Reading these is most of the work of compiling one file, so they are precompiled. A file gets only
# those that it includes anyway, so none of them can hide an include that it lacks.
LARGE_HEADERS = frozenset(
    {"fmt/format.h", "gtest/gtest.h", "nlohmann/json.hpp", "simdjson.h", "tl/expected.hpp"})


def run(*command: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          encoding="utf-8", errors="replace", check=False)


@cache
def resolved(name: str) -> Path:
    return Path(name).resolve()


@cache
def digest_at(file: Path, modified: int) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def digest_of(file: Path) -> str:
    return digest_at(file, file.stat().st_mtime_ns) if file.is_file() else ""


@cache
def includes_of(file: Path) -> list[str]:
    return re.findall(r'^#include [<"](.*)[>"]', file.read_text(encoding="utf-8"), re.MULTILINE)


@dataclass(frozen=True)
class Unit:
    """A file that the build compiles."""

    source: Path
    flags: tuple[str, ...]

    @cache
    def files(self) -> frozenset[Path]:
        """The files that go into it, the system's headers too."""
        rule = run("clang++", *self.flags, "-M", str(self.source)).stdout.replace("\\\n", " ")
        return frozenset(resolved(word) for word in shlex.split(rule)[1:]) | {self.source}

    @cache
    def foreign_files(self) -> frozenset[Path]:
        """The libraries' headers. Those from pip are inside the project's folder."""
        return frozenset(file for file in self.files()
                         if not file.is_relative_to(ROOT) or "site-packages" in file.parts)

    def own_files(self, start: Path) -> set[Path]:
        """One of its files, and those of the project that it includes, at any depth."""
        folders = [Path(flag[2:]) for flag in self.flags if flag.startswith("-I")]
        found, waiting = set(), [start]
        while waiting:
            file = waiting.pop()
            if file in self.files() and file not in found:
                found.add(file)
                waiting += (resolved(str(folder / name)) for name in includes_of(file)
                            for folder in (file.parent, *folders))
        return found


def read_units(build: Path) -> list[Unit]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        # No code is made, and a precompiled header would not suit another -fPIC or -fvisibility.
        flags = (word for word in words[1:words.index("-o")] if not word.startswith("-f"))
        units.append(Unit(Path(entry["file"]).resolve(), tuple(flags)))
    return units


@dataclass(frozen=True)
class Job:
    source: Path
    command: tuple[str, ...]
    files: frozenset[Path]  # All that its result depends on.
    precompiled: frozenset[str] = frozenset()
    precompiled_flags: tuple[str, ...] = ()


def tidy(unit: Unit) -> Job:
    command = ("clang-tidy", "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(unit.source))
    return Job(unit.source, (*command, "--", *unit.flags), unit.files())


def compile_with_gcc(unit: Unit) -> Job:
    command = ("g++", *unit.flags, "-Wno-subobject-linkage", "-fsyntax-only", str(unit.source))
    return Job(unit.source, command, unit.files())


def compile_alone(file: Path, unit: Unit) -> Job:
    own = unit.own_files(file)
    large = LARGE_HEADERS.intersection(name for each in own for name in includes_of(each))
    language = "c++" if file.suffix == ".cpp" else "c++-header"
    command = ("clang++", *unit.flags, "-fsyntax-only", "-x", language, str(file))
    # All units share a precompiled header, so it is made without the project's own macros.
    flags = tuple(flag for flag in unit.flags if not flag.startswith("-DBEAMCHECK"))
    return Job(file, command, unit.foreign_files() | own, large, flags)


class Checker:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.passed = build / "passed"
        self.passed.mkdir(exist_ok=True)
        self.scratch = scratch
        self.precompiling = threading.Lock()
        self.setup = [(ROOT / ".clang-tidy").read_text()]
        self.setup += [run(tool, "--version").stdout for tool in ("g++", "clang-tidy")]

    def stamp(self, job: Job) -> Path:
        """The file that records a pass of the job on its files as they now stand."""
        files = sorted((str(file), digest_of(file)) for file in job.files)
        key = json.dumps([self.setup, job.command, files])
        return self.passed / hashlib.sha256(key.encode()).hexdigest()

    def precompile(self, job: Job) -> list[str]:
        """The options that give the job its large headers."""
        if not job.precompiled:
            return []
        names = sorted(job.precompiled)
        header = self.scratch / re.sub(r"\W", "_", " ".join(names))
        output = header.with_suffix(".pch")
        with self.precompiling:
            if not header.exists():
                header.write_text("".join(f"#include <{name}>\n" for name in names))
                run("clang++", *job.precompiled_flags, "-fpch-instantiate-templates",
                    "-x", "c++-header", str(header), "-o", str(output))
        return ["-include-pch", str(output)] if output.exists() else []

    def check(self, job: Job) -> str:
        """What the job objects to; empty if nothing."""
        stamp = self.stamp(job)
        if stamp.exists():
            return ""
        result = run(*job.command, *self.precompile(job))
        if result.returncode != 0:
            return f"{result.stdout}{job.source}: {job.command[0]} failed\n"
        if self.stamp(job) == stamp:  # A file may have been edited meanwhile.
            stamp.touch()
        return ""


def main(build: str, *names: str) -> int:
    # The one example in C is compiled, with warnings as errors, by the test that runs it.
    wanted = {Path(name).resolve() for name in names if not name.endswith(".c")}
    with ThreadPoolExecutor(os.cpu_count()) as pool, tempfile.TemporaryDirectory() as scratch:
        units = read_units(Path(build))
        held = {unit: files & wanted for unit, files in zip(units, pool.map(Unit.files, units))}
        unit_of = {file: unit for unit, files in held.items() for file in files}
        jobs = [job(unit) for job in (tidy, compile_with_gcc) for unit in units if held[unit]]
        # Highway's "inl" headers are parts of a source file, which it reads many times over.
        jobs += [compile_alone(file, unit) for file, unit in sorted(unit_of.items())
                 if not file.stem.endswith("_inl")]
        strays = sorted(wanted - unit_of.keys())
        for file in strays:
            print(f"{file}: no target compiles this file")
        failed = bool(strays)
        for faults in pool.map(Checker(Path(build), Path(scratch)).check, jobs):
            print(faults, end="", flush=True)
            failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
