"""`conform` over the line protocol: what it passes, what it catches, and how it says so."""

import json
from xml.etree import ElementTree

from conform_support import LASER, PRINT, REFLECTION, ConformCase
from harness import BEND, GOLDEN, bare, full
from model import place, rotate
from reflection_samples import BOARD, won

NO_SCORE = ("self.score += self.edits", "self.score = self.edits")
NO_EDITS = ("self.edits += 1", "pass")
WRONG_SLASH = ('\nSLASH = {"up": "right"', '\nSLASH = {"up": "left"')
LASER_BUGS = {
    "the score forgets earlier levels": NO_SCORE,
    "edits carry over": ("self.edits = 0", 'self.edits = getattr(self, "edits", 0)'),
    "removing is free": ("self.edits += 1", 'self.edits += action["type"] != "remove"'),
    "a wall counts": ('return "wall", path', 'return "wall", path + [here]'),
    "a crossing counts once": ("len(self.path)", "len(set(self.path))"),
    "the source stops the beam": ("(here, heading) == start", "here == start[0]"),
    "a loop is an edge": ('return "loop", path', 'return "edge", path'),
    "a fixed mirror can be edited": ('glyph in "{}"', 'glyph in "{"'),
    "the source takes a mirror": ('"S": "source", ', ""),
    "a mirror can be replaced": (', "\\\\": "occupied"', ""),
    "rotate turns one way": ('"/" if self.cells[cell] == "\\\\" else "\\\\"', '"/"'),
    "a level can be skipped": ('"not_solved" if self.phase == "playing" else None', "None"),
    "the wrong refusal after the end": ('return "game_over"', 'return "level_solved"'),
    "true is a number": ("(int, float)", "(int, float, bool)"),
    "2.0 is no integer": ("(int, float)", "(int,)"),
    "numbers wrap": ('int(spot["row"]),', '(int(spot["row"]) + 2**31) % 2**32 - 2**31,'),
    "the beam is capped": ("if glyph is None:\n                return \"edge\"",
                           "if glyph is None or len(path) > 16:\n                return \"edge\""),
}
# A laser that a wrong entry traps must still come to an end.
UNTRAPPED = 'cells[here] == "O"', 'cells[here] == "O" or length > 9999'
REFLECTION_BUGS = {
    "a triangle's entry": ('"F": "right left up down"', '"F": "right left up up"'),
    "a jump counts one warp": ("            length += 1\n        heading", "        heading"),
    "reset keeps locks": ("dict(self.blank), set()\n", "dict(self.blank), self.locked\n"),
    "a lock cannot be undone": ("self.locked ^=", "self.locked |="),
    "disarming strikes": ("+= not self.over", "+= 1"),
    "digit 9 is refused": ('action["digit"] <= 9', 'action["digit"] < 9'),
}


def before_printing(code):
    return PRINT, f"{code}; {PRINT}"


class Passing(ConformCase):
    def test_the_example_passes_with_everything_covered(self):
        report = self.conform(*self.patched(LASER), "-o", "failure.json")
        self.assert_has(report, verdict="pass", runs=100, failures=[], notCovered={
            "fields": ["legalActions"], "pieces": [], "refusals": [], "beamEnds": [], "phases": []})
        self.assertGreater(report["loops"], 0)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["theirs.py"])

    def test_the_reflection_model_passes_with_everything_covered(self):
        self.assert_has(self.conform(*self.patched(REFLECTION)), verdict="pass", notCovered={
            "fields": ["legalActions"], "pieces": [], "refusals": [], "beamEnds": [], "phases": []})

    def test_it_says_what_it_left_unchecked(self):
        sparse = before_printing('reply = {"board": reply["board"], "scroe": 1}')
        text = self.beamcheck("conform", *self.patched(LASER, sparse), "--runs", 1).stdout
        self.assertIn("fields compared: 1 of 11 (board)\n    not covered: ok, error,", text)
        self.assertIn('"scroe" was not checked', text)

    def test_the_seed_decides_the_games(self):
        args = *self.patched(LASER), "--runs", 4, "--seed"
        self.assertEqual(self.conform(*args, 5), self.conform(*args, 5))
        self.assertNotEqual(self.conform(*args, 5), self.conform(*args, 6))


class Catching(ConformCase):
    def test_planted_bugs(self):
        for game, bugs in (LASER, LASER_BUGS), (REFLECTION, REFLECTION_BUGS):
            for name, patch in bugs.items():
                with self.subTest(name):
                    self.failure(*self.patched(game, patch, *[UNTRAPPED] * (game == REFLECTION)))

    def test_every_wrong_mirror_entry_shrinks_to_almost_nothing(self):
        for table in "SLASH", "BACKSLASH":
            for heading in "up", "right", "down", "left":
                with self.subTest(table=table, heading=heading):
                    flip = f'{table}["{heading}"] = {"BACK" * (table == "SLASH")}SLASH["{heading}"]'
                    patch = "\nMIRRORS =", f"\n{flip}\nMIRRORS ="
                    # A beam that a wrong mirror traps must still come to an end.
                    cap = "(here, heading) == start", "(here, heading) == start or len(path) > 9999"
                    case = self.failure(*self.patched(LASER, patch, cap))["transcript"]
                    cells = sum(len(row) for level in case["levels"] for row in level["grid"])
                    self.assertLessEqual(len(case["steps"]), 2, case)
                    self.assertLessEqual(cells, 4, case)

    def test_text_and_junit_show_the_case(self):
        args = "conform", *self.patched(LASER, ('cell: "*"', 'cell: "."'))
        self.assertRegex(self.beamcheck(*args, status=1).stdout, r"claimed +actual.*\n +0 +\. +\*")
        suite = ElementTree.fromstring(self.beamcheck(*args, "--report=junit", status=1).stdout)
        self.assertIn("board is false: row 0", suite.find(".//failure").get("message"))


class Fields(ConformCase):
    def test_a_required_field_must_be_there(self):
        args = self.patched(LASER, before_printing('reply.pop("error", 0)'))
        self.conform(*args, "--runs", 3, "--fields", "ok,score")
        failure = self.failure(*args, "--fields", "board,error", verdict="missing")
        self.assertEqual(len(failure["transcript"]["steps"]), 1)
        self.failure(*self.patched(LASER, before_printing('reply["board"] = None')),
                     verdict="missing")

    def test_comparing_nothing_is_no_pass(self):
        args = *self.patched(LASER, before_printing("reply = {}")), "--ignore", "board"
        [failure] = self.conform(*args, "--runs", 2, status=2)["failures"]
        self.assertIn("nothing was compared", failure["message"])

    def test_ignore_and_field(self):
        report = self.conform(*self.patched(LASER, NO_SCORE), "--ignore", "score", "--runs", 20)
        self.assertIn("score", report["notCovered"]["fields"])
        moved = self.patched(LASER, before_printing('reply["x"] = [reply.pop("board")]'))
        self.conform(*moved, "--field", "board=/x/0", "--runs", 3)

    def test_published_leaves_out_our_rules_and_no_others(self):
        theirs = [
            ('cell: "*" for cell in self.path if self.cells[cell] == "."',
             'cell: "*" for cell in self.path'),
            ('return {"ok": False, "error": error,', 'self.edits += 1; return {"ok": False, '
             '"error": "no",'),
            ("len(self.path)", "0"), ('"beamEnd": self.end', '"beamEnd": "?"'),
            ("(here, heading) == start", "here == start[0]"),
            ('"score": self.score', '"score": self.score - self.edits * (self.phase == "solved")')]
        self.conform(*self.patched(LASER, *theirs), "--profile", "published")
        self.failure(*self.patched(LASER, *theirs, WRONG_SLASH), "--profile", "published")
        silent = '{"ok": False, "error": error,', '{"ok": True,'
        self.conform(*self.patched(REFLECTION, silent), "--profile", "published", "--runs", 10)
        self.failure(*self.patched(REFLECTION, silent))

    def test_published_forgives_no_beam_that_is_not_there(self):
        stray = before_printing('reply["board"] = [row.replace(".", "*") if "*" not in row else row'
                                ' for row in reply["board"]]')
        self.failure(*self.patched(LASER, stray), "--profile", "published")
        for board in "[]", '[row + "." for row in reply["board"]]':
            self.failure(*self.patched(LASER, before_printing(f'reply["board"] = {board}')),
                         "--profile", "published")

    def test_published_cannot_judge_a_beam_that_crosses_its_source(self):
        ring = {"grid": ["{.}", "...", "}.{"], "source": {"row": 0, "col": 1, "dir": "right"},
                "target": {"row": 1, "col": 1}}
        report = self.conform(*self.patched(LASER), "--profile", "published", "--levels",
                              self.write("ring.json", [ring]), status=2)
        self.assertIn("crosses its source", report["failures"][0]["message"])

    def test_a_running_score(self):
        running = ('"score": self.score',
                   '"score": self.score + self.edits * (self.phase == "playing")')
        self.conform(*self.patched(LASER, running), "--running-score", "--runs", 5)
        failure = self.failure(*self.patched(LASER, running))
        self.assert_has(failure["mismatch"], field="score")

    def test_arguments_that_make_no_sense(self):
        puzzle = self.write("puzzle.json", {"board": ["...."] * 4})
        for args, words in [((), "--exec"), (("--url", "localhost"), "http://"),
                            (("--exec", "cat", "--fields", "bord"), '"board"'),
                            (("--exec", "cat", "--fields=score", "--ignore=score"), "leaves out"),
                            (("--exec", "cat", "--puzzle", puzzle), "--puzzle is for reflection"),
                            (("--exec", "python3", "game.py"), "quotes")]:
            self.assertIn(words, self.beamcheck("conform", LASER, *args, status=2).stderr)


class Replaying(ConformCase):
    def test_a_saved_failure_fails_until_the_bug_is_fixed(self):
        self.failure(*self.patched(LASER, NO_SCORE))
        self.conform(*self.patched(LASER, NO_SCORE), "--replay", "failure.json", status=1)
        self.assert_has(self.conform(*self.patched(LASER), "--replay", "failure.json"), runs=1)

    def test_the_goldens(self):
        for game in LASER, REFLECTION:
            played = sum(verdict["game"] == game for verdict in self.report(GOLDEN))
            self.assert_has(self.conform(*self.patched(game), "--replay", GOLDEN), runs=played)
        report = self.conform(*self.patched(LASER, NO_SCORE), "--replay", GOLDEN, status=1)
        self.assertIn("score", report["failures"][0]["message"])

    def test_what_cannot_be_played_is_no_pass(self):
        self.write("runs.jsonl", json.dumps(full()) + '\n{"steps": 7}\n')
        self.assert_has(self.conform(*self.patched(LASER), "--replay", "runs.jsonl", status=2),
                        runs=1, verdict="error")
        args = "conform", *self.patched(LASER, NO_EDITS), "--replay", "runs.jsonl"
        self.assertRegex(self.beamcheck(*args, status=2).stdout,
                         r"(?s)mismatch: .*move 1: .*error: runs.jsonl:2.*2 of 2 transcripts")
        suite = ElementTree.fromstring(self.beamcheck(*args, "--report=junit", status=2).stdout)
        self.assert_has(suite.attrib, tests="2", failures="1", errors="1")
        self.conform(*self.patched(REFLECTION), "--replay", self.write("a.json", full()), status=2)


class Replies(ConformCase):
    def replaying(self, *patches, run=None):
        return *self.patched(LASER, *patches), "--replay", self.write("run.json", run or full())

    def test_a_field_given_twice_is_junk(self):
        twice = PRINT, """print('{"score": 0, ' + json.dumps(reply)[1:], flush=True)"""
        failure = self.failure(*self.replaying(twice), verdict="junk")
        self.assertIn('gives "score" twice', failure["message"])

    def test_a_null_is_no_complaint_and_a_pointer_to_nothing_is_a_missing_field(self):
        args = self.replaying(before_printing('reply["invalid"] = None'))
        self.assert_has(self.conform(*args), verdict="pass", states=4)
        self.failure(*args, "--field", "board=/grid", verdict="missing")

    def test_a_refusal_is_covered_by_its_code_alone(self):
        report = self.conform(*self.replaying(), "--ignore", "ok")
        self.assertEqual(report["covered"]["refusals"], ["no_mirror"])

    def test_the_published_profile_forgives_no_board_of_another_shape(self):
        for board, verdict in ("7", "junk"), ("[7, 7, 7]", "junk"), ('["."] * 3', "mismatch"):
            with self.subTest(board):
                self.failure(*self.replaying(before_printing(f'reply["board"] = {board}')),
                             "--profile", "published", verdict=verdict)

    def test_a_published_pass_says_so_and_leaves_out_a_mirror_on_the_source(self):
        inside = {**BEND, "source": {"row": 2, "col": 0, "dir": "right"}}
        args = self.replaying(run=bare(place(2, 0, "/"), levels=[inside]))
        text = self.beamcheck("conform", *args, "--profile", "published").stdout
        self.assertIn("agrees on 1 state in 1 run, by the published rules", text)

    def test_a_step_without_an_action_is_replayed_as_a_malformed_move(self):
        args = self.replaying(run={"levels": [BEND], "steps": [{"expect": {"ok": False}}]})
        self.assertEqual(self.conform(*args)["covered"]["refusals"], ["malformed_action"])
        text = self.beamcheck("conform", *args, "--report", "junit").stdout
        self.assert_has(ElementTree.fromstring(text).find("testsuite").attrib,
                        tests="1", failures="0", errors="0")

    def test_a_piece_outside_the_scope_is_an_error_and_no_failure(self):
        [failure] = self.conform(*self.replaying(), "--pieces", "{", status=2)["failures"]
        self.assertIn("outside the scope", failure["message"])

    def test_only_the_ends_of_a_long_failure_are_shown(self):
        capped = '"edits": self.edits', '"edits": min(self.edits, 41)'
        args = self.replaying(capped, run=bare(place(0, 0, "/"), *[rotate(0, 0)] * 41))
        text = self.beamcheck("conform", *args, status=1).stdout
        self.assertRegex(text, r"  move 20: .*\n  \.\.\.\n  move 23: ")

    def test_a_disarmed_module_covers_its_pieces_only_if_a_field_shows_it(self):
        self.write("run.json", won(BOARD, {"board": BOARD}))
        args = *self.patched(REFLECTION), "--replay", "run.json"
        for field in "wrongEdges", "phase", "strikes", "gameOver":
            args = *args, "--ignore", field
            pieces = self.conform(*args)["covered"]["pieces"]
            self.assertEqual("O up" in pieces, field != "gameOver")

    def test_a_program_that_cannot_be_run_is_an_error_and_a_high_status_is_a_crash(self):
        [failure] = self.conform(LASER, "--exec", self.write("plain", ""), status=2)["failures"]
        self.assertIn("cannot start the program", failure["message"])
        failure = self.failure(LASER, "--exec", "read line; exit 255", verdict="crash")
        self.assertIn("exited with status 255", failure["message"])
