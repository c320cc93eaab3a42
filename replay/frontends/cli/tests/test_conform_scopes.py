"""`conform` on implementations that do only a part: scopes, tracers, and the examples."""

import json
import shlex
import sys

from conform_support import LASER, PRINT, REFLECTION, ConformCase
from harness import GOLDEN, PROGRAM, ROOT, parse_lines

EXAMPLES = ROOT / "docs" / "examples"
TRACER = (EXAMPLES / "tracer.py").read_text()
REFERENCE = "--exec", shlex.join([str(PROGRAM), "serve", "--stdio"])
RECORD = PRINT, f'print(line, end="", file=open("asked.jsonl", "a")); {PRINT}'
WRONG_SQUARE = '"#": "down left up right"', '"#": "up right down left"'


class Scopes(ConformCase):
    def asked(self, game, *options):
        """The setups and the actions of a run that passes."""
        self.conform(*self.patched(game, RECORD), "--runs", 40, *options)
        requests = parse_lines((self.folder / "asked.jsonl").read_text())
        return ([request for request in requests if request["op"] == "init"],
                [request["action"] for request in requests if request["op"] == "step"])

    def test_nothing_else_is_dealt_or_tapped(self):
        inits, actions = self.asked(REFLECTION, "--size", "6-7", "--pieces", "/O", "--warps", 0)
        boards = [init["puzzle"]["board"] for init in inits]
        self.assertEqual({len(board) for board in boards}, {6, 7})
        self.assertEqual({glyph for board in boards for glyph in "".join(board)}, set("./O"))
        digits = [action.get("digit") for action in actions if isinstance(action, dict)]
        self.assertEqual({digit for digit in range(10) if digit in
                          [number for number in digits if number is not True]}, {0, 5})

    def test_laser_reflect_has_a_scope_too(self):
        inits, _ = self.asked(LASER, "--size", 8, "--pieces", "#")
        grids = [level["grid"] for init in inits for level in init["levels"]]
        self.assertEqual({len(lines) for grid in grids for lines in (grid, *grid)}, {8})
        self.assertEqual({glyph for grid in grids for glyph in "".join(grid)}, set(".#ST"))

    def test_the_module_is_only_asked_what_its_buttons_can_do(self):
        inits, actions = self.asked(REFLECTION, "--profile", "module")
        self.assertEqual({(len(init["puzzle"]["board"]), len(init["puzzle"]["warps"]))
                          for init in inits}, {(5, 2)})
        self.assertEqual({action.get(key, 0) for action in actions for key in ("row", "col")},
                         set(range(5)))
        self.assertEqual(len({action["edge"] for action in actions if "edge" in action}), 20)

    def test_shrinking_stays_in_scope(self):
        board = self.failure(*self.patched(REFLECTION, WRONG_SQUARE), "--size", 6, "--warps",
                             2)["transcript"]["puzzle"]["board"]
        self.assertEqual((len(board), "".join(board).count("@")), (6, 2))

    def test_a_given_puzzle_outside_the_scope_is_no_pass(self):
        report = self.conform(*self.patched(REFLECTION), "--size", 5, "--puzzle",
                              self.write("p.json", {"board": ["...."] * 4}), status=2)
        self.assertIn("a side of 4, which is outside the scope", report["failures"][0]["message"])

    def test_options_that_do_not_fit(self):
        for game, options, words in (
                (REFLECTION, ("--size", "3-5"), "--size: expected a number from 4 to 12"),
                (LASER, ("--size", "9-8"), "from 9 to 64"), (LASER, ("--size", "8x8"), "--size"),
                (LASER, ("--pieces", "O"), "--pieces: expected some of #{}"),
                (LASER, ("--warps", 2), "--warps is for reflection"),
                (LASER, ("--profile", "bga"), "is for reflection"),
                (REFLECTION, ("--warps", 1), "one of 0, 2"),
                (LASER, ("--tracer", "--fields", "score"), "--tracer leaves out")):
            result = self.beamcheck("conform", game, "--exec", "cat", *options, status=2)
            self.assertIn(words, result.stderr)

    def test_seconds_lifts_the_number_of_games_unless_that_is_given(self):
        args = LASER, *REFERENCE, "--tracer", "--size", 2
        self.assert_has(self.conform(*args, "--seconds", 0.001, "--runs", 10**9), verdict="pass")
        self.assert_has(self.conform(*args, "--seconds", 1000, "--runs", 3), runs=3)
        slow = self.patched(LASER, ("import json\n", "import json, time\ntime.sleep(0.1)\n"))
        self.assert_has(self.conform(*slow, "--seconds", 0.05), runs=1)


class Tracers(ConformCase):
    def tracer(self, old="", new=""):
        self.assertIn(old, TRACER)
        return REFLECTION, "--exec", self.python(TRACER.replace(old, new))

    def test_the_examples_pass(self):
        report = self.conform(*self.tracer(), "--tracer")
        self.assert_has(report["notCovered"], pieces=[], beamEnds=[])
        self.assertEqual(report["covered"]["fields"], ["probe"])
        game = shlex.join([sys.executable, "-B", str(EXAMPLES / "reflection.py")])
        self.assert_has(self.conform(REFLECTION, "--exec", game)["notCovered"],
                        fields=["legalActions"], pieces=[], refusals=[])

    def test_the_reference_answers_as_trace_does(self):
        for game in LASER, REFLECTION:
            self.assertEqual(self.conform(game, *REFERENCE, "--tracer")["notCovered"]["pieces"], [])
        self.conform(LASER, *REFERENCE, "--tracer", "--replay", GOLDEN / LASER)
        request = {"op": "trace", "game": REFLECTION, "board": ["/..."] * 4}
        self.assertEqual(self.output("serve", "--stdio", stdin=json.dumps(request)),
                         self.output("trace", "-", stdin=json.dumps({"board": request["board"]})))

    def test_the_sites_profile_leaves_out_two_triangles_and_no_more(self):
        lacking = self.tracer(', "J": (DOWN, UP, LEFT, RIGHT), "F": (RIGHT, LEFT, UP, DOWN)', "")
        self.conform(*lacking, "--profile", "bga")
        self.failure(*lacking, "--tracer")
        wrong = self.tracer('"7": (LEFT, DOWN, UP, RIGHT)', '"7": (LEFT, DOWN, RIGHT, UP)')
        case = self.failure(*wrong, "--profile", "bga")["transcript"]
        self.assertEqual([step["action"]["type"] for step in case["steps"]], ["tap", "probe"])
        self.conform(*wrong, "--profile", "bga", "--replay", "failure.json", status=1)

    def test_a_laser_tracers_false_length(self):
        command = f"""{REFERENCE[1]} | sed -uE 's/"beamLength":[0-9]{{4}}/"beamLength":999/'"""
        failure = self.failure(LASER, "--exec", command, "--tracer")
        self.assert_has(failure["mismatch"], field="beamLength", step=0)

    def test_a_reply_without_clues_is_no_pass(self):
        failure = self.failure(*self.tracer('"clues"', '"hints"'), "--tracer", verdict="junk")
        self.assertIn("no clue at /clues/", failure["message"])
