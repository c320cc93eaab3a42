"""Runs the benchmarks, and prints their rates and the ratios that have targets.

Every benchmark runs once in each round, in shuffled order, so that a busy moment on the machine
does not fall on one side of a ratio. A figure is the median of its rounds.
"""

import argparse
import json
import os
import re
import statistics
import subprocess
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "build" / "bench" / "bin" / "beamcheck_bench"
HEADLINE = "trace/reflection_5x5_module/batch"
# Of the plain walk. Every kind of board also has the target for one at a time.
SINGLE_TARGET = 1.2
TRACE_TARGETS = {"reflection_5x5_module/batch": 25, "laser_8x8_25_percent/packed": 12,
                 "laser_8x8_50_percent/packed": 12, "laser_8x8_25_percent/batch": 3,
                 "laser_8x8_50_percent/batch": 3, "laser_16x16_25_percent/packed": 5,
                 "reflection_8x8_20_icons/batch": 3, "reflection_12x12_30_icons/batch": 3,
                 "laser_64x64_5_percent/batch": 3}
# Of Game::apply.
STEP_TARGETS = {"laser_8x8": {"batch": 5.0, "observed_batch": 2.0},
                "reflection_5x5": {"batch": 3.0, "observed_batch": 1.5}}

Run = dict[str, Any]


@dataclass(frozen=True)
class Row:
    work: str
    value: float
    unit: str
    base: tuple[float, str] | None = None  # What the value is divided by, and its name.
    least: float | None = None  # Targets are for the ratio if there is one, else for the value.
    most: float | None = None

    @property
    def judged(self) -> float:
        return self.value / self.base[0] if self.base else self.value

    @property
    def missed(self) -> bool:
        return ((self.least is not None and self.judged < self.least)
                or (self.most is not None and self.judged > self.most))

    def cells(self, saved: dict[str, float]) -> list[str]:
        ratio = f"{self.judged:.2f} x {self.base[1]}" if self.base else ""
        bounds = [f"{sign} {bound:.3g}" for sign, bound in ((">=", self.least), ("<=", self.most))
                  if bound is not None]
        target = f"{bounds[0]} {'MISSED' if self.missed else 'met'}" if bounds else ""
        change = f"{self.value / saved[self.work] - 1:+.0%}" if saved.get(self.work) else ""
        return [self.work, f"{self.value:.4g} {self.unit}", ratio, target, change]


def start(pattern: str, *options: str) -> subprocess.Popen[str]:
    command = [str(PROGRAM), f"--benchmark_filter={pattern}", "--benchmark_format=json", *options]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def min_time(seconds: float) -> str:
    """Google Benchmark 1.7 refuses a unit, and later releases want one."""
    usage = subprocess.run([PROGRAM, "--help"], stdout=subprocess.PIPE, text=True, check=False)
    return f"--benchmark_min_time={seconds}{'s' if '<float>s' in usage.stdout else ''}"


def runs_of(process: subprocess.Popen[str]) -> list[Run]:
    output = process.communicate()[0]
    if process.returncode != 0:
        raise RuntimeError(f"{PROGRAM.name} exited with {process.returncode}")
    runs = [run for run in json.loads(output)["benchmarks"] if run["run_type"] == "iteration"]
    for run in runs:
        if run.get("error_occurred"):
            raise RuntimeError(f"{run['name']}: {run['error_message']}")
    return runs


class Figures:
    def __init__(self, parts: list["Part"], rounds: int) -> None:
        self.rounds = rounds
        self.runs: dict[str, list[Run]] = defaultdict(list)
        if quick := "|".join(part.quick for part in parts if part.quick):
            self.add(start(quick, min_time(0.1), f"--benchmark_repetitions={rounds}",
                           "--benchmark_enable_random_interleaving=true"))
        if slow := "|".join(part.slow for part in parts if part.slow):
            self.add(start(slow, min_time(0)))

    def add(self, process: subprocess.Popen[str]) -> None:
        for run in runs_of(process):
            self.runs[re.sub(r"/real_time|/threads:1$|/iterations:1", "", run["name"])].append(run)

    def __call__(self, name: str, counter: str, scale: float = 1) -> float:
        return statistics.median(float(run[counter]) for run in self.runs[name]) / scale

    def names(self, pattern: str) -> list[re.Match[str]]:
        return [match for name in sorted(self.runs) if (match := re.fullmatch(pattern, name))]


def race() -> tuple[float, float]:
    """Traces a second on two threads, and then in two processes at once."""
    def together(threads: int, processes: int) -> float:
        running = [start(f"{HEADLINE}/.*threads:{threads}$") for _ in range(processes)]
        return sum(float(runs_of(process)[0]["traces"]) for process in running) / 1e6
    return together(2, 1), together(1, 2)


def trace_rows(figure: Figures) -> Iterator[Row]:
    for name in TRACE_TARGETS:
        if not figure.names(f"trace/{name}"):
            raise RuntimeError(f"{name} has a target but no figure")
    for match in figure.names(r"trace/(\w+)/plain"):
        work, plain = match[1], figure(match[0], "traces", 1e6)
        yield Row(f"{work} plain", plain, "M traces/s")
        for other in figure.names(rf"trace/{work}/(?!plain)(.*)"):
            target = TRACE_TARGETS.get(f"{work}/{other[1]}")
            yield Row(f"{work} {other[1]}", figure(other[0], "traces", 1e6), "M traces/s",
                      (plain, "plain"), SINGLE_TARGET if other[1] == "single" else target)
    threads, processes = (statistics.median(rates)
                          for rates in zip(*(race() for _ in range(figure.rounds))))
    yield Row("reflection_5x5_module on two threads", threads, "M traces/s",
              (processes, "two processes"), 0.9)
    for match in figure.names("make_laser_boards.*"):
        yield Row(match[0], figure(match[0], "boards", 1e6), "M boards/s")


def step_rows(figure: Figures) -> Iterator[Row]:
    for work, targets in STEP_TARGETS.items():
        single = figure(f"steps/{work}", "steps", 1e6)
        yield Row(f"steps/{work}", single, "M steps/s")
        for how, target in targets.items():
            yield Row(f"steps/{work} {how}", figure(f"steps/{work}/{how}", "steps", 1e6),
                      "M steps/s", (single, "Game::apply"), target)


def solver_rows(figure: Figures) -> Iterator[Row]:
    for match in figure.names("solve_.*"):
        yield Row(match[0], figure(match[0], "solves_a_second", 1e3), "k solves/s")
    for size, targets in (("5x5", (0.05, 1, 100)), ("8x8", (None, None, 95)),
                          ("10x10", (None, None, None)), ("12x12", (None, None, None))):
        name = f"solve_reflection/{size}"
        yield Row(f"{name} median", figure(name, "median_ms"), "ms", most=targets[0])
        yield Row(f"{name} 99th percentile", figure(name, "p99_ms"), "ms", most=targets[1])
        yield Row(f"{name} within 1 s", 100 * figure(name, "share_within_1s"), "%",
                  least=targets[2])


def verify_rows(figure: Figures) -> Iterator[Row]:
    def rate(name: str) -> float:
        return figure(name, "bytes_per_second", 1e6)

    one_core, simdjson = "verify/jobs:1/processes:1", rate("parse_simdjson")
    yield Row("parse with simdjson", simdjson, "MB/s")
    yield Row("parse with nlohmann/json", rate("parse_nlohmann"), "MB/s", (simdjson, "simdjson"))
    yield Row("verify on one core", rate(one_core), "MB/s", (simdjson, "simdjson"), 0.5)
    yield Row("verify on one core, in steps", figure(one_core, "steps", 1e6), "M steps/s")
    yield Row("verify --jobs 2", rate("verify/jobs:2/processes:1"), "MB/s",
              (rate("verify/jobs:1/processes:2"), "two processes"), 0.9)
    few, many = (figure(f"verify_on_suite/sets:{sets}", "runs", 1e3) for sets in (10, 10_000))
    yield Row("verify on a suite of 10,000 sets", many, "k runs/s", (few, "10 sets"), 0.8)
    peak = figure("verify_memory/copies:1", "peak_MB")
    yield Row("verify's peak memory", peak, "MB", most=100)
    # The allocator alone moves a peak of a few megabytes by some percent.
    yield Row("verify's peak memory on ten times the file",
              figure("verify_memory/copies:10", "peak_MB"), "MB", (peak, "the peak"), most=1.1)


def grade_rows(figure: Figures) -> Iterator[Row]:
    for claims in ("snapshots", "edits"):
        replayed, graded = (figure(f"grade/{claims}/graded:{flag}", "real_time") for flag in (0, 1))
        yield Row(f"verify --grade on 64x64, claiming {claims}", graded, "ms",
                  (replayed, "verify"), most=20)


def log_rows(figure: Figures) -> Iterator[Row]:
    def rate(name: str, jobs: int = 1, processes: int = 1) -> float:
        return figure(f"{name}/jobs:{jobs}/processes:{processes}", "bytes_per_second", 1e6)

    for match in figure.names(r"(read_log/(\w+))/jobs:1/processes:1"):
        # An archive's time goes to expanding it.
        yield Row(f"{match[2]} on one core", rate(match[1]), "MB/s", (rate("verify"), "native"),
                  None if match[2] == "eval" else 0.5)
    for match in figure.names(r"(read_log/(\w+))/jobs:2/processes:1"):
        yield Row(f"{match[2]} on two threads", rate(match[1], jobs=2), "MB/s",
                  (rate(match[1], processes=2), "two processes"), 0.9)
    peak = figure("exchanges_memory/copies:1", "peak_MB")
    yield Row("peak memory on exchanges", peak, "MB", most=64)
    yield Row("peak memory on ten times the exchanges",
              figure("exchanges_memory/copies:10", "peak_MB"), "MB", (peak, "the peak"), most=1.1)
    yield Row("peak memory on a HAR", figure("har_memory", "peak_MB"), "MB")


def python_round() -> Run:
    """The package's figures, and the C++ batch's from the same moment."""
    [batch] = runs_of(start("^random_batch_steps"))
    command = [ROOT / "build" / "python" / "bin" / "python", ROOT / "bench" / "python_bench.py"]
    timed = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if timed.returncode != 0:
        raise RuntimeError(f"python_bench.py exited with {timed.returncode}")
    return {**json.loads(timed.stdout), "batch": batch["steps"] / 1e6}


def python_rows(figure: Figures) -> Iterator[Row]:
    figure.runs["python"] = [python_round() for _ in range(figure.rounds)]
    for name in ("snapshots", "moves"):
        yield Row(f"Python's verify of 20 steps, with {name}", figure("python", f"verify/{name}"),
                  "us", (figure("python", f"loads/{name}"), "json.loads"), most=3)
    vector = figure("python", "vector")
    yield Row("Python's vector environment", vector, "M steps/s",
              (figure("python", "batch"), "the C++ batch"), 0.7)
    yield Row("Python's vector environment, again", vector, "M steps/s",
              (figure("python", "sync"), "SyncVectorEnv"), 50)


@dataclass(frozen=True)
class Part:
    rows: Callable[[Figures], Iterator[Row]]
    quick: str  # Matches the benchmarks that run in every round.
    slow: str = ""  # Matches those that run once.


PARTS = {"traces": Part(trace_rows, "^trace/|^make_laser_boards"),
         "steps": Part(step_rows, "^steps/"),
         "solvers": Part(solver_rows, "^solve_laser", "^solve_reflection"),
         "verify": Part(verify_rows, "^parse_simdjson|^verify/|^verify_on_suite",
                        "^parse_nlohmann|^verify_memory"),
         "grading": Part(grade_rows, "^grade/"),
         "logs": Part(log_rows, "^verify/jobs:1/processes:1|^read_log/",
                      "^exchanges_memory|^har_memory"),
         "python": Part(python_rows, "")}


def print_table(rows: list[Row], saved: dict[str, float]) -> None:
    table = [["Work", "Figure", "Ratio", "Target", "Against saved" if saved else ""]]
    table += [row.cells(saved) for row in rows]
    widths = [max(map(len, column)) for column in zip(*table)]
    for cells in table:
        print("  ".join(cell.ljust(width) for cell, width in zip(cells, widths)).rstrip())


def main() -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__,
                                     epilog="Example: scripts/bench traces")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"only: {', '.join(PARTS)}")
    parser.add_argument("--check", action="store_true", help="exit 1 if a target is missed")
    parser.add_argument("--save", type=Path, metavar="FILE", help="keep the figures, as JSON")
    parser.add_argument("--compare", type=Path, metavar="FILE", help="show changes from a save")
    parser.add_argument("--rounds", type=int, choices=range(1, 100), default=7, metavar="N")
    options = parser.parse_args()
    if unknown := [name for name in options.parts if name not in PARTS]:
        parser.error(f"no part {unknown[0]}; there are: {', '.join(PARTS)}")
    if options.check and "BEAMCHECK_BENCH_QUICK" in os.environ:
        parser.error("--check needs full samples: unset BEAMCHECK_BENCH_QUICK")
    parts = [part for name, part in PARTS.items() if name in (options.parts or PARTS)]
    saved = json.loads(options.compare.read_text()) if options.compare else {}
    figures = Figures(parts, options.rounds)
    rows = [row for part in parts for row in part.rows(figures)]
    print_table(rows, saved)
    if options.save:
        options.save.write_text(json.dumps({row.work: row.value for row in rows}, indent=1) + "\n")
    if options.compare and not any(row.work in saved for row in rows):
        raise RuntimeError(f"{options.compare} has none of these figures")
    return int(options.check and any(row.missed for row in rows))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, RuntimeError, json.JSONDecodeError) as error:
        print(f"bench: {error}", file=sys.stderr)
        sys.exit(2)
