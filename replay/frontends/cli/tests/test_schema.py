"""docs/transcript.schema.json takes what beamcheck writes, and agrees with its reader."""

import copy
import functools
import gzip
import json
import subprocess
import sys

from conform_support import LASER, REFLECTION, ConformCase
from harness import BEND, GOLDEN, ROOT, WIN, bare, claiming, full, lines, parse_lines

SCHEMA = ROOT / "docs" / "transcript.schema.json"
COMPAT = ROOT / "corpus" / "compat"
LOGS = ROOT / "corpus" / "logs"
NOT_TRANSCRIPTS = ("README", "actions", "bench-", "levels", "puzzle", "report", "server-log",
                   "state-", "traced-", ".",
                   "chat-", "headers", "offered-", "suite-players", "suite-report", "suite-s")

VALIDATE = """
import json, sys
from jsonschema import Draft202012Validator as Validator
with open(sys.argv[1], encoding="utf-8") as file:
    schema = json.load(file)
Validator.check_schema(schema)
validator = Validator(schema)
for line in sys.stdin:
    error = next(validator.iter_errors(json.loads(line)), None)
    print(json.dumps(error and f"{list(error.absolute_path)}: {error.message[:200]}"))
"""

BOARD = ["@..L", "./..", "...@", "..O."]
CLUES = {side: ["G4"] * 4 for side in ("top", "bottom", "left", "right")}
EDGEWORK = {"serial": "AB3DE7", "dHolders": 1, "aaHolders": 2, "lit": ["BOB"], "unlit": ["CAR"],
            "portPlates": [["Parallel"]]}
# Every key that the format knows. Readable, though not true.
EVERY_KEY = [
    {"format": "beamcheck/1", "game": LASER, "id": "a", "agent": 1,
     "levels": [{"name": "Open", "grid": ["..", ".."], "target": {"row": 0, "col": 2},
                 "source": {"row": 0, "col": -1, "dir": "right"}}],
     "start": {"ok": True}, "final": {"ok": True},
     "steps": [{"action": WIN, "expect": {
         "ok": True, "error": "wall", "level": 0, "phase": "solved", "edits": 1, "score": 1,
         "gameOver": False, "beamEnd": "wall", "beamLength": 1, "board": ["."],
         "legalActions": [{}]}}],
     "findings": [{"step": 1, "field": "state", "message": "rewound"}]},
    {"game": REFLECTION, "start": {"strikes": 0}, "final": {"strikes": 0},
     "puzzle": {"board": BOARD, "clues": CLUES, "warps": [[0, 0], [2, 3]], "seedCode": "NNOQUHTA",
                "icons": "/LO", "edgework": EDGEWORK},
     "steps": [{"action": {"type": "submit"}, "expect": {
         "ok": True, "error": "warp", "phase": "playing", "strikes": 1, "gameOver": False,
         "locked": [[0, 0]], "board": ["."], "probe": "G1", "wrongEdges": ["TA"],
         "legalActions": [{}]}}]},
]


def on_level(**keys):
    return bare(WIN, levels=[{**BEND, **keys}])


def on_puzzle(expect=None, **keys):
    return {"puzzle": keys, "steps": [{"action": {"type": "submit"}, "expect": expect}]}


BROKEN = [
    {"levels": [BEND], "steps": [{"action": WIN, "expected": {"score": 1}}]},
    claiming({"scroe": 1}),
    claiming({"strikes": 0}),
    on_puzzle({"score": 0}, board=BOARD),
    {"steps": [{"action": WIN, "expect": {"score": 0, "strikes": 0}}]},
    full(format="beamcheck/2"),
    full(game=REFLECTION),
    full(puzzle={"board": BOARD}),
    {**on_puzzle(board=BOARD), "game": LASER},
    full(findings=[{"step": -1, "field": "state"}]),
    bare(WIN, levels=[BEND] * 1001),
    on_level(grid=["..T.", "./..", "...#"]),
    on_level(grid=["..T" + "." * 62] + ["." * 65] * 2),
    on_level(grid=["..T."] + ["...."] * 64),
    on_level(grid=["...."] * 3, target=None),
    on_level(source={"row": 2, "col": -2, "dir": "right"}),
    on_level(source={"row": 2, "col": -1, "dir": "east"}),
    on_puzzle(icons="/"),
    on_puzzle(board=["..."] * 3),
    on_puzzle(board=["." * 13] * 13),
    on_puzzle(board=["...X", *BOARD[1:]]),
    on_puzzle(board=BOARD, icons="@"),
    on_puzzle(clues={**CLUES, "top": ["G0"] * 4}),
    on_puzzle(clues={**CLUES, "top": ["R1"] * 4}),
    on_puzzle(clues=CLUES, warps=[[0, 0], [0, 0]]),
    on_puzzle(clues=CLUES, warps=[[0, 0], [0, 12]]),
    on_puzzle(board=BOARD, edgework={**EDGEWORK, "dHolders": -1}),
]
UNUSUAL = [
    full(**{"$schema": SCHEMA.name}),
    claiming({"score": 1.0, "board": None}),
    {"steps": [{"action": WIN}, {"action": "place it"}, {}]},
    {"levels": [BEND], "steps": [{"action": WIN, "expect": {}, "expected": "a win"}]},
    on_level(source={"row": 2, "col": -1, "dir": "RIGHT"}, grid=["..T.", "....", "***#"]),
    on_puzzle(board=BOARD, icons="/ L O", edgework="AB3DE7"),
    on_puzzle(board=BOARD, edgework={"serial": " ab3de7\u200b", "portPlates": [["rj-45"], []]}),
    on_puzzle(clues={**CLUES, "top": ["g04"] * 4}, warps=[]),
]
# The rules that docs/transcripts.md leaves to the program.
BEYOND_THE_SCHEMA = [
    full(levles=[BEND], levels=None),
    on_level(grid=["..T.", "...", "...#"]),
    on_level(target={"row": 2, "col": 3}),
    on_puzzle(board=["@...", "....", "....", "...."]),
    on_puzzle(seedCode="NNOQUHTAA"),
    on_puzzle(board=BOARD, edgework="1B 3H // AB3DE7"),
    {"steps": []},
]


@functools.cache
def interpreter():
    """Debian's package is for Debian's Python, which need not be the one that runs the tests."""
    probe = "from jsonschema import Draft202012Validator"
    for python in (sys.executable, "python3", "/usr/bin/python3"):
        try:
            subprocess.run([python, "-c", probe], capture_output=True, check=True)
        except (OSError, subprocess.CalledProcessError):
            continue
        return python
    raise AssertionError("install jsonschema 4 or later (on Debian, python3-jsonschema)")


def schema_errors(documents):
    """For each document, its first error or None."""
    result = subprocess.run([interpreter(), "-c", VALIDATE, SCHEMA], input=lines(*documents),
                            stdout=subprocess.PIPE, text=True, check=True)
    return parse_lines(result.stdout)


def documents_in(path):
    data = path.read_bytes()
    text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode()
    if path.name == "conform-leak.json":  # A list of transcripts.
        return json.loads(text)
    return [json.loads(text)] if path.suffix == ".json" else parse_lines(text)


def slips(value):
    """Copies with one part left out, added, or replaced by a value of each type."""
    if isinstance(value, dict):
        yield {**value, "mine": 1}
    if not isinstance(value, (dict, list)):
        return
    for key in value if isinstance(value, dict) else range(len(value))[:1]:
        for part in (None, True, 1.5, "?", [], {}, *slips(value[key])):
            changed = copy.copy(value)
            changed[key] = part
            yield changed
        changed = copy.copy(value)
        del changed[key]
        yield changed


class Schema(ConformCase):
    def assert_valid(self, documents):
        self.assertTrue(documents)
        self.assertEqual(schema_errors(documents), [None] * len(documents))

    def assert_judged(self, documents, *, valid, readable):
        judged = zip(documents, schema_errors(documents), self.verdicts(documents), strict=True)
        for document, error, verdict in judged:
            with self.subTest(str(document)[-200:], error=error, message=verdict.get("message")):
                self.assertEqual((error is None, verdict["verdict"] != "unreadable"),
                                 (valid, readable))

    def test_the_corpus_is_valid(self):
        frozen = [path for path in COMPAT.iterdir() if not path.name.startswith(NOT_TRANSCRIPTS)]
        self.assert_valid([document for path in (*GOLDEN.rglob("*.json"), *frozen)
                           for document in documents_in(path)])

    def test_what_record_solve_and_generate_write_is_valid(self):
        logs = ("actions.json", "anthropic.jsonl", "exchanges-rewound.jsonl", "session.har")
        converted = [*(LOGS / name for name in logs), "--levels", LOGS / "levels.json"]
        commands = [
            ["record", *converted], ["record", "--keep-claims", *converted],
            ["record", LOGS / "ktane.log"], ["record", "--keep-claims", LOGS / "ktane-forged.log"],
            ["solve"], ["solve", COMPAT / "puzzle.json"],
            ["generate", LASER, "--size", 64], ["generate", REFLECTION, "--size", 12],
            *(["generate", game, "--count", 5, "--play", 30] for game in (LASER, REFLECTION))]
        written = [self.output(*command) for command in commands]
        self.assertNotIn([], written)
        self.assert_valid(sum(written, []))

    def test_what_conform_writes_is_valid(self):
        faults = {"mismatch": """while read -r _; do echo '{"board":["?"],"phase":"?"}'; done""",
                  "junk": """while read -r _; do echo '{"board":7}'; done"""}
        self.assert_valid([self.failure(game, "--exec", command, verdict=verdict)["transcript"]
                           for game in (LASER, REFLECTION) for verdict, command in faults.items()])

    def test_both_refuse_what_is_broken(self):
        self.assert_judged(BROKEN, valid=False, readable=False)

    def test_both_take_what_is_only_unusual(self):
        self.assert_judged(EVERY_KEY + UNUSUAL, valid=True, readable=True)

    def test_some_faults_are_for_the_program_alone(self):
        self.assert_judged(BEYOND_THE_SCHEMA, valid=True, readable=False)

    def test_both_judge_every_slip_alike(self):
        documents = [slip for document in EVERY_KEY for slip in slips(document)]
        # With --puzzle, as the schema assumes, a game of Reflection needs no puzzle of its own.
        verdicts = self.verdicts(documents, "--from", "native", "--puzzle", COMPAT / "puzzle.json")
        for document, error, verdict in zip(documents, schema_errors(documents), verdicts,
                                            strict=True):
            self.assertEqual(error is not None, verdict["verdict"] == "unreadable",
                             (document, error, verdict))
