"""Bugs that only an extreme game, or a game after another, can show."""

import json

from conform_support import LASER, PRINT, REFLECTION, ConformCase

EDGE = 'if glyph is None:\n                return "edge"'
BOUNDS = 'if glyph is None:\n            return "out_of_bounds"'
FIRE = "        length += 1\n        if cells[here] == \"O\""
STRIKE = "self.strikes += not self.over"
SCORE_LEAK = (("self.score = 0", "self.score = getattr(Game, 'kept', 0)"),
              ('self.phase = "finished"', 'self.phase = "finished"; Game.kept = self.score'))


def capped_at(steps):
    return EDGE, EDGE.replace("None", f"None or len(path) > {steps}")


def cached(key):
    """Keeps the first beam of each level for any later one that has the same key."""
    return ("self.end, self.path = self.trace()", f"""self.end, self.path = self.trace()
        if self.edits == 0 and len(self.levels) < 4:
            self.end, path = CACHE.setdefault(repr({key}), (self.end, self.path))
            self.path = [cell for cell in path if cell in self.cells]"""), (
                "\nMIRRORS =", "\nCACHE = {}\nMIRRORS =")


class Extremes(ConformCase):
    def find(self, game, *patches):
        """The case, which must have been shrunk to the end."""
        report = self.conform(*self.patched(game, *patches), status=1)
        self.assertEqual(report["notes"], [])
        [failure] = report["failures"]
        self.assert_has(failure, verdict="mismatch")
        return failure["transcript"]

    def assert_moves(self, transcript, count):
        self.assertEqual(len(transcript["steps"]), count, transcript)

    def test_step_caps(self):
        for cap, most_cells in (100, 144), (1000, 1296), ("len(self.cells)", 25):
            with self.subTest(cap):
                [level] = self.find(LASER, capped_at(cap))["levels"]
                self.assertLessEqual(len("".join(level["grid"])), most_cells)

    def test_a_length_in_a_byte(self):
        self.assert_moves(self.find(LASER, ("len(self.path)", "len(self.path) % 256")), 0)

    def test_a_fifth_level_skipped(self):
        skip = "self.load(self.index + 1)", """self.load(self.index + 1)
            if self.index == 4 < len(self.levels) - 1:
                self.load(5)"""
        self.assertEqual(len(self.find(LASER, skip)["levels"]), 6)

    def test_the_last_row_or_column_refused(self):
        for key in "row", "col":
            with self.subTest(key):
                case = self.find(
                    LASER, (BOUNDS, BOUNDS.replace("None", f'None or action["{key}"] == 63')))
                self.assert_moves(case, 1)
                self.assertEqual(len("".join(case["levels"][0]["grid"])), 64)

    def test_a_row_in_a_byte(self):
        wrap = 'int(spot["row"]),', 'int(spot["row"]) - 256 * (spot["row"] == 256),'
        self.assert_moves(self.find(LASER, wrap), 1)

    def test_edits_in_two_digits(self):
        self.assert_moves(self.find(LASER, ('"edits": self.edits', '"edits": self.edits % 100')),
                          100)

    def test_a_step_cap_in_reflection(self):
        case = self.find(REFLECTION, (FIRE, FIRE.replace("+= 1", "+= length < 100")))
        self.assertLessEqual(len(case["puzzle"]["board"]), 8)

    def test_l10_read_as_l1(self):
        case = self.find(REFLECTION, ('*self.edges[action["edge"]]',
                                      '*self.edges[action["edge"][:2]]'))
        self.assert_moves(case, 1 + (len(case["steps"]) > 1))
        self.assertRegex(case["steps"][-1]["action"]["edge"], "^[LR]1[012]$")

    def test_strikes_that_stop(self):
        for most in 3, 99:
            stop = STRIKE, f"{STRIKE} and self.strikes < {most}"
            self.assert_moves(self.find(REFLECTION, stop), most + 1)

    def test_a_submit_that_compares_boards(self):
        case = self.find(
            REFLECTION,
            ('self.over = not outcome["wrongEdges"]', "self.over = self.cells == self.answer"),
            ('puzzle = exam(puzzle["board"])',
             'self.answer = cells_of(puzzle["board"]); puzzle = exam(puzzle["board"])'))
        self.assert_has(case["steps"][-1]["action"], type="submit")

    def test_a_submit_that_overlooks_the_last_edge(self):
        self.find(REFLECTION, ("!= self.clues[name])", '!= self.clues[name] and name != "R12")'))

    def test_a_pass_says_how_far_it_went(self):
        self.assert_has(self.conform(*self.patched(LASER))["extremes"], rows=64, columns=64,
                        editedRow=63, editedColumn=63, levels=1000)
        text = self.beamcheck("conform", *self.patched(REFLECTION)).stdout
        self.assertRegex(text, r"extremes: laserLength 4\d\d, .*probedEdge 12, .*strikes 1100")

    def test_only_what_was_compared_counts(self):
        board_alone = PRINT, f'reply = {{"board": reply["board"]}}; {PRINT}'
        report = self.conform(*self.patched(REFLECTION, board_alone), "--runs", 15)
        self.assert_has(report["covered"], refusals=[], phases=[], beamEnds=[], pieces=[])
        self.assertEqual(list(report["extremes"]), ["moves"])


class Leaks(ConformCase):
    def assert_saved_with_its_cause(self, game, *patches):
        args = self.patched(game, *patches)
        report = self.conform(*args, "-o", "failure.json", status=1)
        [failure] = report["failures"]
        self.assertEqual(report["notes"], [])
        saved = json.loads((self.folder / "failure.json").read_text())
        self.assertEqual(saved, [*failure["earlierGames"], failure["transcript"]])
        *earlier, last = self.report("failure.json")
        self.assertEqual([verdict["verdict"] for verdict in earlier], ["pass"] * len(earlier))
        self.assertEqual(last["mismatch"], failure["mismatch"])
        self.conform(*args, "--replay", "failure.json", status=1)
        self.conform(*self.patched(game), "--replay", "failure.json")
        return failure["earlierGames"]

    def test_a_score(self):
        [earlier] = self.assert_saved_with_its_cause(LASER, *SCORE_LEAK)
        self.assertEqual(len(earlier["steps"]), 2)
        text = self.beamcheck("conform", *self.patched(LASER, *SCORE_LEAK), status=1).stdout
        self.assertRegex(text, "(?s)only after 1 earlier game:.*move 2: .*and then:")

    def test_a_cache_whose_key_lacks_something(self):
        for key in ('(self.level["grid"], self.level["target"])',
                    '(self.level["grid"], self.level["source"])',
                    '(self.level["source"], self.level["target"])'):
            with self.subTest(key):
                self.assert_saved_with_its_cause(LASER, *cached(key))

    def test_locks(self):
        self.assert_saved_with_its_cause(
            REFLECTION, ("dict(self.blank), set(), 0,", "dict(self.blank), LOCKS, 0,"),
            ("\nNUMBERED =", "\nLOCKS = set()\nNUMBERED ="))

    def test_a_cause_that_is_many_games_long(self):
        count = "self.score = 0", """Game.played = getattr(Game, 'played', 0) + 1
        self.score = int(Game.played == 7)"""
        self.assertEqual(len(self.assert_saved_with_its_cause(LASER, count)), 6)

    def test_chance_is_pointed_out(self):
        once = "self.score = 0", """import os
        self.score = int(not os.path.exists("seen")); open("seen", "w").close()"""
        report = self.conform(*self.patched(LASER, once), status=1)
        self.assertIn("did not fail again", " ".join(report["notes"]))
