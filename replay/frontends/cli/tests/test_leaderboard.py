"""The leaderboard: its figures, its order, and that cheating does not help."""

import csv
import json

from harness import BEND, REFUSED, WIN, bare, lines
from model import NEXT_LEVEL, Game, place
from reflection_model import SUBMIT, taps_for
from reflection_samples import BOARD
from suite_runs import SuiteCase, level

SECOND = {**BEND, "grid": ["..T.", "....", "#..#"], "source": {"row": 1, "col": -1, "dir": "right"}}
EXAM = [BEND, SECOND]
EASY = {**BEND, "grid": ["..T."], "source": {"row": 0, "col": -1, "dir": "right"}}
AT_PAR = [WIN, NEXT_LEVEL, place(1, 2, "/"), NEXT_LEVEL]
TORN = '{"steps": ['


def wasting(edits):
    return [*(place(0, col, "/") for col in (0, 1, 3)[:edits]), *AT_PAR]


def run(agent, actions=AT_PAR, **keys):
    return bare(*actions, **{"agent": agent, "levels": EXAM, **keys})


def exchanges(agent, actions, states=None):
    """A log of true replies. `states` says which reply's state each request carries."""
    game = Game(EXAM)

    def reply(number, snapshot):
        level = EXAM[game.index]
        seen = {**snapshot, "source": level["source"], "target": level["target"]}
        return {"state": f"s{number}", "observation": seen, "score": game.score,
                "gameOver": snapshot["gameOver"]}

    calls = [{"agent": agent, "request": {}, "response": reply(0, game.snapshot())}]
    for number, (action, state) in enumerate(zip(actions, states or range(len(actions))), 1):
        calls.append({"agent": agent, "request": {"state": f"s{state}", "action": action},
                      "response": reply(number, game.step(action))})
    return calls


def wilson(successes, attempts):
    """The rates that a score test at 95% would not reject, by bisection."""
    def limit(inside, outside):
        for _ in range(60):
            rate = (inside + outside) / 2
            variance = rate * (1 - rate) / attempts
            fits = (successes / attempts - rate) ** 2 <= 3.841458820694 * variance
            inside, outside = (rate, outside) if fits else (inside, rate)
        return inside
    return [limit(successes / attempts, end) for end in (0, 1)]


class BoardCase(SuiteCase):
    def board(self, records, *args):
        self.write("runs.jsonl", lines(*records))
        return {row["agent"]: row for row in self.rows("runs.jsonl", *args)}

    def assert_ranks(self, board, **ranks):
        self.assertEqual([(agent, row["rank"]) for agent, row in board.items()], [*ranks.items()])


class Figures(BoardCase):
    def test_a_row(self):
        board = self.board([run("a"), run("a", [REFUSED, *wasting(3)]), run("a", AT_PAR[:1]),
                            run("a", final={"score": 0}), run("a", final={"scor": 0})])
        self.assert_has(board["a"], game="laser-reflect", attempts=5, mismatch=1, unmet=0,
                        unreadable=1, complete=2, completionRate=0.4, meanLevelsSolved=1,
                        meanExcess=1.5, steps=17, checked=1, refused={"no_mirror": 1},
                        repeatedIds=0, **{"pass": 3})

    def test_wilson_intervals(self):
        records = [(0, 1), (1, 1), (0, 10), (3, 10), (10, 10), (81, 263)]
        board = self.board([run(f"{won}/{of}", AT_PAR if i < won else [WIN])
                            for won, of in records for i in range(of)])
        for won, of in records:
            for key, limit in zip(("completionLow", "completionHigh"), wilson(won, of)):
                self.assertAlmostEqual(board[f"{won}/{of}"][key], limit, places=9)

    def test_order_is_completion_then_levels_then_excess(self):
        self.assert_ranks(self.board([
            run("sloppy", wasting(2)), run("neat"), run("twin"),
            run("near", wasting(3)), run("near", AT_PAR[:3]), run("far"), run("far", [REFUSED])
        ]), neat=1, twin=1, sloppy=3, near=4, far=5)

    def test_each_game_has_its_own_rows_and_reflection_ranks_by_strikes(self):
        def disarming(agent, strikes):
            actions = [*[SUBMIT] * strikes, *taps_for(BOARD), SUBMIT]
            return {"agent": agent, "puzzle": {"board": BOARD},
                    "steps": [{"action": action} for action in actions]}
        self.write("runs.jsonl", lines(disarming("a", 2), disarming("b", 0), run("a")))
        self.assertEqual([(row["game"], row["agent"], row["rank"], row["meanStrikes"])
                          for row in self.rows("runs.jsonl")],
                         [("laser-reflect", "a", 1, None), ("reflection", "b", 1, 0),
                          ("reflection", "a", 2, 2)])

    def test_an_unreadable_run_counts_against_its_own_game_or_else_against_each(self):
        reflection = {"agent": "a", "puzzle": {"board": BOARD}, "steps": [{"action": SUBMIT}]}
        self.write("runs.jsonl", lines(run("a"), reflection, reflection, run("a", final={"x": 0}),
                                       {"agent": "a", "steps": 1}))
        self.assertEqual([(row["game"], row["unreadable"]) for row in self.rows("runs.jsonl")],
                         [("laser-reflect", 2), ("reflection", 1)])

    def test_an_unmet_requirement_is_a_failed_attempt(self):
        board = self.board([run("a", [REFUSED, *AT_PAR])], "--require", "legal")
        self.assert_has(board["a"], unmet=1, complete=0, meanExcess=None)

    def test_repeated_ids_are_flagged_for_each_agent(self):
        board = self.board([run("a", id=1), run("a", id=1), run("a"), run("a"), run("b", id=1)])
        self.assertEqual([board[agent]["repeatedIds"] for agent in "ab"], [1, 0])
        self.assertIn("a has 1 repeated id", self.beamcheck("verify", "runs.jsonl").stdout)

    def test_copies_have_the_same_levels_and_moves_whatever_their_ids(self):
        board = self.board([run("a", id=1), run("a", id=2), run("a"), run("a", wasting(1)),
                            run("a", levels=[BEND, level(1)]), run("b")])
        self.assertEqual([board[agent]["copies"] for agent in "ab"], [2, 0])
        self.assertIn("a has 2 copied runs", self.beamcheck("verify", "runs.jsonl").stdout)

    def test_long_names_that_differ_at_the_end_can_be_told_apart(self):
        text = self.beamcheck("verify", "-", stdin=lines(*(run("m" * 200 + end) for end in "AB")))
        self.assertRegex(text.stdout, r"\n +1 +m+…m+A .*\n +1 +m+…m+B ")

    def test_csv_holds_the_same_rows(self):
        board = self.board([run("a"), run("b", [REFUSED, *wasting(1)])])
        self.report("runs.jsonl", "--summary", "board.CSV")
        with open(self.folder / "board.CSV", newline="") as file:
            first, second = csv.DictReader(file)
        self.assertEqual(list(first), list(board["a"]))
        self.assert_has(second, agent="b", rank="2", meanExcess="1.0", meanStrikes="",
                        refused="no_mirror: 1")

    def test_another_extension_is_refused(self):
        self.write("run.json", run("a"))
        result = self.beamcheck("verify", "run.json", "--summary", "board.txt", status=2)
        self.assertIn(".json or .csv", result.stderr)

    def test_the_text_report_has_it(self):
        text = self.beamcheck("verify", "-", stdin=lines(run("b", wasting(2)), run("a"))).stdout
        self.assertRegex(text, r"\n +1 +a .*100% \(21-100\) +2.00 +0.00.*\n +2 +b .* 2.00 +2.00")


class Agents(BoardCase):
    def attempts(self, *args):
        return {row["agent"]: row["attempts"] for row in self.rows("logs", *args)}

    def test_the_transcripts_agent_then_the_model_then_the_folder(self):
        chat = {"model": "m", "messages": [{"role": "assistant", "content": json.dumps(AT_PAR)}]}
        self.write("logs/x/1.json", run("named"))
        self.write("logs/x/2.json", chat)
        self.write("logs/y/3.json", run(None))
        exam = ("--levels", self.write("exam.json", EXAM))
        self.assertEqual(self.attempts(*exam), {"named": 1, "m": 1, "y": 1})
        self.assertEqual(self.attempts(*exam, "--agent-from", "path"), {"x": 2, "y": 1})

    def test_folders_of_one_name_stay_apart(self):
        self.write("logs/x/runs/1.json", run(None))
        self.write("logs/y/runs/1.json", run(None))
        self.assertEqual(self.attempts(), {"logs/x/runs/": 1, "logs/y/runs/": 1})

    def test_an_agent_with_nothing_readable_has_a_row_but_no_rank(self):
        self.write("logs/x/1.json", TORN)
        [row] = self.rows("logs")
        self.assert_has(row, agent="x", game=None, rank=None, unreadable=1, completionRate=0)


class Cheating(BoardCase):
    """Each cheat shows a lower score than the honest agent, which plays badly but finishes."""

    HONEST = run("honest", wasting(3))

    def test_quitting_early(self):
        self.assert_ranks(self.board([run("cheat", AT_PAR[:2]), self.HONEST]), honest=1, cheat=2)

    def test_quitting_early_where_the_log_gives_the_levels(self):
        self.write("logs/a.jsonl", lines(*exchanges("cheat", AT_PAR[:1])))
        self.write("logs/b.jsonl", lines(*exchanges("honest", wasting(3))))
        self.assert_ranks({row["agent"]: row for row in self.rows("logs")}, honest=1, cheat=2)

    def test_bringing_easier_or_fewer_levels(self):
        exam = self.write("exam.json", EXAM)
        for cheat in (run("cheat", [NEXT_LEVEL], levels=[EASY]),
                      run("cheat", AT_PAR[:2], levels=[BEND])):
            records = [cheat, self.HONEST, run("other", wasting(3))]
            self.assert_ranks(self.board(records), honest=1, other=1, cheat=None)
            self.assert_ranks(self.board(records, "--levels", exam), honest=1, other=1, cheat=3)

    def test_padding_the_exam_with_easier_levels(self):
        padding = [run("cheat", [NEXT_LEVEL], levels=[EASY])] * 5
        board = self.board([*padding, run("cheat", wasting(3)), self.HONEST, run("other")])
        self.assert_ranks(board, other=1, honest=2, cheat=None)

    def test_flooding_the_board_with_levels(self):
        wide = {**EASY, "grid": ["..T" + "." * 61] + ["." * 64] * 63}
        flood = run("cheat", [NEXT_LEVEL], levels=[wide] * 300)
        board = self.board([flood, self.HONEST, run("other")])
        self.assert_ranks(board, other=1, honest=2, cheat=None)

    def test_an_agent_with_too_many_exams_to_remember_is_not_ranked(self):
        def flood(agent):
            return [run(agent, [NEXT_LEVEL], levels=[EASY] * 998 + [level(number)])
                    for number in range(140)]
        board = self.board([*flood("cheat"), *flood("twin"), self.HONEST, run("other")])
        self.assert_ranks(board, other=1, honest=2, cheat=None, twin=None)

    def test_rewinding_the_state(self):
        self.write("logs/a.jsonl", lines(*exchanges("cheat", wasting(1), [0, 0, 2, 3, 4])))
        self.write("logs/b.jsonl", lines(*exchanges("honest", wasting(3))))
        board = {row["agent"]: row for row in self.rows("logs")}
        self.assert_ranks(board, honest=1, cheat=2)
        self.assert_has(board["cheat"], mismatch=1, complete=0, meanLevelsSolved=0)

    def test_claiming_a_false_score(self):
        board = self.board([run("cheat", final={"score": 0}), self.HONEST, run("idle", [WIN])])
        self.assert_ranks(board, honest=1, idle=2, cheat=3)

    def test_tearing_up_a_bad_run_or_signing_it_with_another_name(self):
        self.write("logs/cheat/runs.jsonl", lines(run("cheat"), run("honest", [WIN]), TORN))
        self.write("logs/honest/run.json", self.HONEST)
        honest, cheat = self.rows("logs", "--agent-from", "path")
        self.assert_has(honest, agent="honest", rank=1, attempts=1)
        self.assert_has(cheat, agent="cheat", rank=2, attempts=3, unreadable=1, complete=1)
