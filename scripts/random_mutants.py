"""Mutants, and how to draw them blind: nobody's guess at where the tests are weak picks these."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDERS = ("engine", "replay/check", "replay/formats", "replay/games", "replay/reconstruct",
           "replay/text", "replay/transcript", "replay/verify")
FLIPS = {"==": "!=", "!=": "==", "<": "<=", "<=": "<", ">": ">=", ">=": ">", "&&": "||", "||": "&&"}

NOT_CODE = re.compile(r"""//.*|^\s*\#.*|R"(\w*)\((?s:.*?)\)\1"|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'"""
                      r"|static_assert\((?s:.*?);|\bassert\(.*", re.MULTILINE)
# clang-format puts spaces round an operator, and none round a template's brackets.
COMPARISON = re.compile(r"(?<= )(?:[=!<>]=|[<>]|&&|\|\|)(?=\s)")
CONSTANT = re.compile(r"(?<![\w.'])\d+(?![\w.'])")
STATEMENT = re.compile(
    r"(?<=[;{}]\n) +(?:if \(.*\) .*|\+\+.*|(?!return|throw)[\w.:>\[\]-]+(?:\(| [-+|&]?= ).*);$",
    re.MULTILINE)


@dataclass(frozen=True)
class Mutant:
    file: str
    name: str
    old: str
    new: str
    start: int | None = None  # Where `old` is, if it may occur more than once.

    def applies(self) -> bool:
        path = ROOT / self.file
        return path.is_file() and path.read_text().count(self.old) == 1

    def planted_in(self, text: str) -> str:
        start = text.index(self.old) if self.start is None else self.start
        return text[:start] + self.new + text[start + len(self.old):]


def mutants_of(path: Path) -> Iterator[tuple[str, Mutant]]:
    """Every one that a file has, with its kind."""
    file, text = str(path.relative_to(ROOT)), path.read_text()
    code = NOT_CODE.sub(lambda found: re.sub(".", "_", found[0]), text)
    for kind, pattern in ("flip", COMPARISON), ("constant", CONSTANT), ("drop", STATEMENT):
        for found in pattern.finditer(code):
            old = text[found.start():found.end()]
            new = "" if kind == "drop" else FLIPS[old] if kind == "flip" else str(int(old) + 1)
            before = text[:found.start()].split("\n")
            change = f"{old} becomes {new}" if new else f"{old.strip()} is dropped"
            name = f"{file}:{len(before)}:{len(before[-1]) + 1}: {change}"
            yield kind, Mutant(file, name, old, new, found.start())


def drawn(seed: int) -> list[Mutant]:
    """In a random order, in which the three kinds take turns until one runs out."""
    kinds: dict[str, list[Mutant]] = {}
    for path in sorted(path for folder in FOLDERS for path in (ROOT / folder).rglob("*.[ch]pp")):
        if "test" not in path.stem.split("_"):
            for kind, mutant in mutants_of(path):
                kinds.setdefault(kind, []).append(mutant)
    generator = random.Random(seed)
    for mutants in kinds.values():
        generator.shuffle(mutants)
    return [mutant for turn in zip(*kinds.values()) for mutant in turn]
