"""Mutation testing: coverage says that a line ran, a caught mutant that a test cares."""

import argparse
import itertools
import json
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from random_mutants import ROOT, Mutant, drawn

DOES_NOT_COMPILE, SURVIVED = "DOES NOT COMPILE", "SURVIVED"
SCRATCH = ROOT / "build" / "mutants"
SOURCE, BUILD = SCRATCH / "source", SCRATCH / "build"
SECONDS_FOR_A_TEST = 120  # Of processor time; it may take ten times as long on the clock.
SECONDS_FOR_A_QUICK_TEST = 1.5
SECONDS_FOR_A_ROUND = 15
BYTES_FOR_A_TEST = 8 << 30


@dataclass(frozen=True, eq=False)
class Test:
    name: str
    command: list[str]
    folder: str
    environment: dict[str, str]

    @property
    def program(self) -> str:
        """The build target that it tests."""
        return Path(self.environment.get("BEAMCHECK", self.command[0])).name

    def fault(self) -> str | None:
        """How it fails, if it does."""
        with subprocess.Popen(self.command, cwd=self.folder, env=os.environ | self.environment,
                              stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                              stderr=subprocess.DEVNULL, start_new_session=True,
                              preexec_fn=limit_resources) as process:
            try:
                return self.name if process.wait(10 * SECONDS_FOR_A_TEST) != 0 else None
            except subprocess.TimeoutExpired:
                os.killpg(process.pid, signal.SIGKILL)
                return f"{self.name} (it never ends)"


def limit_resources() -> None:
    # Not RLIMIT_AS: a browser reserves far more addresses than it uses.
    resource.setrlimit(resource.RLIMIT_DATA, (BYTES_FOR_A_TEST, BYTES_FOR_A_TEST))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS_FOR_A_TEST, SECONDS_FOR_A_TEST))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def read_mutants() -> list[Mutant]:
    mutants, file = [], ""
    for block in (ROOT / "fuzz" / "mutants.txt").read_text().strip().split("\n\n")[1:]:
        if heading := re.fullmatch(r"\[(.+)\]", block):
            file = heading[1]
        elif parts := re.fullmatch(r"(.+)\n- (.+)\n\+ ?(.*)", block):
            mutants.append(Mutant(file, parts[1], parts[2], parts[3]))
        else:
            sys.exit(f"mutants: cannot read this entry:\n{block}")
    return mutants


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def copy_project() -> None:
    """Touches only the files that differ, so that a second run builds little."""
    listing = output_of("git", "-C", ROOT, "ls-files", "-z", "-c", "-o", "--exclude-standard")
    names = {Path(name) for name in listing.split("\0") if (ROOT / name).is_file()}
    for stale in list(SOURCE.rglob("*")):
        if stale.is_file() and stale.relative_to(SOURCE) not in names:
            stale.unlink()
    for name in names:
        copy = SOURCE / name
        if not copy.exists() or copy.read_bytes() != (ROOT / name).read_bytes():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy)


def builds(*targets: str) -> bool:
    result = subprocess.run(["cmake", "--build", BUILD, "--target", *targets], check=False,
                            stdout=subprocess.PIPE, text=True)
    if result.returncode != 0:
        print(result.stdout[-2000:], file=sys.stderr)
    return result.returncode == 0


def read_tests() -> list[Test]:
    """ctest's tests of the programs that the build makes."""
    tests = []
    listing = json.loads(output_of("ctest", "--test-dir", BUILD, "--show-only=json-v1"))
    for test in (test for test in listing["tests"] if "command" in test):
        settings = {item["name"]: item["value"] for item in test["properties"]}
        environment = dict(pair.split("=", 1) for pair in settings.get("ENVIRONMENT", []))
        tests.append(Test(test["name"], test["command"], settings["WORKING_DIRECTORY"],
                          environment))
    return [test for test in tests if (BUILD / "bin" / test.program).exists()]


def seconds_to_pass(test: Test) -> float:
    """A test must pass on the copy as it is, or its failure would prove nothing."""
    start = time.monotonic()
    if fault := test.fault():
        sys.exit(f"mutants: {fault} fails with no mutant")
    return time.monotonic() - start


def prepare() -> dict[Test, float]:
    """Builds the copy, and gives its tests with their seconds, the quickest first."""
    copy_project()
    output_of("cmake", "-S", SOURCE, "-B", BUILD, "--preset", "test", "-DBEAMCHECK_SPLIT=ON",
              "-DCMAKE_CXX_FLAGS=-O0 -w -D_GLIBCXX_ASSERTIONS")
    if not builds("all"):
        sys.exit("mutants: the project does not build")
    seconds = {test: seconds_to_pass(test) for test in read_tests()}
    # A fingerprint catches nearly anything, and so says the least.
    order = sorted(seconds, key=lambda test: (test.name.startswith("Fingerprint"), seconds[test]))
    return {test: seconds[test] for test in order}


def likeliest(mutant: Mutant, tests: dict[Test, float]) -> list[Test]:
    """The tests that are named like its file, and the quick ones that are near it."""
    words = re.split(r"[/_.]", mutant.file)
    named = tuple(f"cli.{word}" for word in words)
    near = tuple(words if words[0] == "engine" else [*words, "beamcheck"])
    quick = [test for test, seconds in tests.items()
             if seconds < SECONDS_FOR_A_QUICK_TEST and test.program.startswith(near)]
    namesakes = [test for test in tests if test.name.startswith(named) and test not in quick]
    return quick + namesakes


@contextmanager
def planted(*mutants: Mutant) -> Iterator[None]:
    originals = {mutant.file: (SOURCE / mutant.file).read_text() for mutant in mutants}
    try:
        # From the end of each file, so that one does not move the next.
        for mutant in sorted(mutants, key=lambda mutant: -(mutant.start or 0)):
            path = SOURCE / mutant.file
            path.write_text(mutant.planted_in(path.read_text()))
        yield
    finally:
        for file, text in originals.items():
            (SOURCE / file).write_text(text)


def hunt(mutant: Mutant, tests: list[Test]) -> str:
    """What comes of the mutant under these tests."""
    with planted(mutant):
        for program in dict.fromkeys(test.program for test in tests):
            if not builds(program):
                return DOES_NOT_COMPILE
            faults = (test.fault() for test in tests if test.program == program)
            if fault := next(filter(None, faults), None):
                return f"caught by {fault}"
    return SURVIVED


def tests_that_notice(mutants: list[Mutant], tests: list[Test]) -> list[Test]:
    """Those that fail with all the mutants at once: one run of each test, not one for each pair."""
    try:
        with planted(*mutants):
            return [test for test in tests if test.fault()] if builds("all") else tests
    except ValueError:  # Two of them change the same text.
        return tests


def hunt_further(left: list[Mutant], tests: dict[Test, float]) -> Iterator[tuple[Mutant, str]]:
    """Each round tries the quickest tests that still notice any of the mutants that are left."""
    suspects = list(tests)
    while left and (suspects := tests_that_notice(left, suspects)):
        totals = itertools.accumulate(tests[test] for test in suspects)
        count = max(1, sum(total < SECONDS_FOR_A_ROUND for total in totals))
        reports = [(mutant, hunt(mutant, suspects[:count])) for mutant in left]
        yield from (tried for tried in reports if tried[1] != SURVIVED)
        left = [mutant for mutant, report in reports if report == SURVIVED]
        suspects = suspects[count:]
    yield from ((mutant, SURVIVED) for mutant in left)


def hunt_all(mutants: list[Mutant], wanted: int | None) -> Iterator[tuple[Mutant, str]]:
    """Stops once `wanted` have compiled, if that is given."""
    tests = prepare()
    first_tries = ((mutant, hunt(mutant, likeliest(mutant, tests))) for mutant in mutants)
    counted = (tried for tried in first_tries if tried[1] != DOES_NOT_COMPILE or not wanted)
    left = []
    for mutant, report in itertools.islice(counted, wanted):
        if report == SURVIVED:
            print(f"{mutant.name}: passes the likeliest tests", file=sys.stderr)
            left.append(mutant)
        else:
            yield mutant, report
    yield from hunt_further(left, tests)


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/mutants", description=__doc__)
    parser.add_argument("--list", action="store_true", help="only check that each one applies")
    parser.add_argument("--random", type=int, metavar="N", help="draw so many, and not the list")
    parser.add_argument("--seed", type=int, default=1, help="picks those that are drawn")
    parser.add_argument("texts", nargs="*", metavar="TEXT", help="part of a name or a file")
    options = parser.parse_args()
    mutants = [mutant for mutant in (drawn(options.seed) if options.random else read_mutants())
               if any(text in f"{mutant.file} {mutant.name}" for text in options.texts or [""])]
    if not mutants:
        sys.exit("mutants: none matches")
    if stale := [mutant.name for mutant in mutants if not options.random and not mutant.applies()]:
        sys.exit("\n  ".join(["mutants: these no longer apply:", *stale]))
    if options.list:
        for mutant in mutants[:options.random]:
            print(mutant.name if options.random else f"{mutant.file}: {mutant.name}")
        return 0
    caught = []
    for mutant, report in hunt_all(mutants, options.random):
        print(f"{mutant.name}: {report}", flush=True)
        caught.append(report not in (DOES_NOT_COMPILE, SURVIVED))
    print(f"{sum(caught)} of {len(caught)} mutants caught")
    return int(not all(caught))


if __name__ == "__main__":
    sys.exit(main())
