"""Suites: making them, finding a run's set, and ranking over the sets."""

import json
import statistics

import model
from closings import calls, chat, reflection
from harness import BEND, WIN, bare, lines
from model import NEXT_LEVEL, place
from reflection_model import SUBMIT, taps_for
from reflection_samples import BOARD, EMPTY
from serving import LASER, REFLECTION, ServerCase
from suite_runs import SuiteCase, attempt, level, suite, wasting
from test_leaderboard import wilson

T_9 = 2.262157163  # Student's critical value for ten sets, from SciPy.


class Generating(SuiteCase):
    def test_ranges_are_drawn_from_for_each_level(self):
        sets = self.output("generate", "laser-reflect", "--count", 40, "--level-count", 2,
                           "--size", "6-8", "--par", "1-3", "--tier", "é=1")
        levels = [one for made in sets for one in made["levels"]]
        self.assertEqual({(len(one["grid"]), len(one["grid"][0])) for one in levels},
                         {(6, 6), (7, 7), (8, 8)})
        solved = self.output("solve", "-", stdin=lines(*([one] for one in levels)))
        self.assertEqual({len(run["steps"]) - 1 for run in solved}, {1, 2, 3})
        self.assertEqual({made["tier"] for made in sets}, {"é=1"})

    def test_each_side_and_a_puzzles_may_be_a_range(self):
        sets = self.output("generate", "laser-reflect", "--count", 30, "--size", "3x4-5")
        grids = [made["levels"][0]["grid"] for made in sets]
        self.assertEqual({(len(grid), len(grid[0])) for grid in grids}, {(3, 4), (3, 5)})
        puzzles = self.output("generate", "reflection", "--count", 30, "--size", "4-6")
        self.assertEqual({len(made["puzzle"]["board"]) for made in puzzles}, {4, 5, 6})

    def test_a_size_that_cannot_have_a_par_is_drawn_again(self):
        self.assertEqual(len(self.output("generate", "laser-reflect", "--count", 20, "--size",
                                         "1-5", "--par", "2")), 20)

    def test_a_bad_range_is_named(self):
        for word in ("5-3", "3-", "-3", "1-2-3", "a-b", "1-5000", "1–5"):
            result = self.beamcheck("generate", "laser-reflect", f"--par={word}", status=2)
            self.assertRegex(result.stderr, "--par: .*range")


class Finding(SuiteCase):
    def on(self, sets, *records):
        return self.verdicts(records, "--levels", self.write("suite.jsonl", lines(*sets)))

    def test_a_run_is_on_the_set_that_it_embeds_or_names(self):
        verdicts = self.on(suite(3, tier="t"), attempt("a", 2), bare(WIN, levels=None, set=1))
        self.assertEqual([(one["verdict"], one["set"], one["tier"]) for one in verdicts],
                         [("pass", 2, "t"), ("pass", 1, "t")])

    def test_a_run_on_other_levels_is_a_mismatch_and_one_on_none_is_unreadable(self):
        other, silent, past = self.on(suite(3), attempt("a", 3), bare(WIN, levels=None),
                                      bare(WIN, levels=None, set=3))
        self.assert_mismatch(other, 0, "levels")
        self.assert_has(other, set=None)
        for verdict in (silent, past):
            self.assert_has(verdict, verdict="unreadable", seenGame="laser-reflect")
            self.assertIn("which of the 3 sets", verdict["message"])

    def test_a_run_that_changes_a_later_level_fails_on_its_set(self):
        [verdict] = self.on([[level(0), level(1)], [level(2), level(3)]],
                            bare(WIN, levels=[level(2), level(1)]))
        self.assert_has(verdict, verdict="mismatch", set=1)
        self.assertIn('set 1 of --levels differ: in level 1, row 3, column 1 has ".", not "#"',
                      verdict["message"])

    def test_every_form_of_a_set_joins_with_every_other(self):
        forms = [{"levels": [level(0), level(1)], "steps": []}, [level(2), level(3)],
                 {"levels": [level(4), level(5)]}]
        for turn in range(3):
            sets = forms[turn:] + forms[:turn]
            runs = [bare(WIN, levels=one["levels"] if "levels" in one else one) for one in sets]
            self.assertEqual([(one["verdict"], one["set"]) for one in self.on(sets, *runs)],
                             [("pass", number) for number in range(3)])

    def test_a_fault_in_a_suite_names_its_line(self):
        self.write("run.json", attempt("a", 0))
        for bad, words in (('{"levels": [', "line 3"), ({"board":
                                                         ["...."] * 4}, "line 3: .*levels"),
                           ({**suite(1)[0], "levels": [level(7)], "tier":
                             "x" * 1001}, "line 3: .*tier")):
            self.write("suite.jsonl", lines(*suite(2), bad))
            result = self.beamcheck("verify", "run.json", "--levels", "suite.jsonl", status=2)
            self.assertRegex(result.stderr, f"--levels suite.jsonl: {words}")

    def test_replies_show_the_set_by_as_many_levels_as_were_reached(self):
        sets = [[level(0)], [level(0), level(1)], [level(0), level(2)], [level(3), level(4)]]

        def played(number, moves, shown=9):
            game, events = model.Game(sets[number]), []
            for move in [None, *moves]:
                reply = game.snapshot() if move is None else game.step(move)
                if game.index < shown:
                    reply.update({end: BEND[end] for end in ("source", "target")})
                events.append({
                    "request": {"action": move} if move else {}, "response": {"observation":
                                                                              reply}})
            self.write("suite.jsonl", lines(*sets))
            [verdict] = self.report(self.write("log.jsonl", lines(*events)), "--levels",
                                    "suite.jsonl")
            return verdict["verdict"], verdict.get("set"), verdict.get("complete")

        win = [WIN, NEXT_LEVEL]
        self.assertEqual(played(0, win), ("pass", 0, True))
        self.assertEqual(played(2, win * 2), ("pass", 2, True))
        self.assertEqual(played(3, [WIN]), ("pass", 3, False))
        self.assertEqual(played(3, win * 2, shown=1), ("pass", 3, True))
        self.assertIn(played(2, [WIN]), [("pass", 1, False), ("pass", 2, False)])
        self.assertEqual(played(2, win * 2, shown=1), ("unreadable", None, None))

    def test_a_chat_may_name_its_set(self):
        log = chat(*calls(model.Game([level(1)]), [WIN, NEXT_LEVEL]), set=1)
        self.assert_has(self.on(suite(2), log)[0], verdict="pass", set=1, complete=True)

    def test_chats_on_two_sets_are_two_even_if_one_begins_as_the_other(self):
        logs = [chat(*calls(model.Game([level(0)]), moves), set=number)
                for number, moves in enumerate(([WIN], [WIN, NEXT_LEVEL]))]
        self.assertEqual([verdict["line"] for verdict in self.on(suite(2), *logs)], [1, 2])

    def test_ten_thousand_sets(self):
        self.beamcheck("generate", "laser-reflect", "--count", 10_000, "--size", 5, "--par", 1,
                       "-o", "suite.jsonl")
        self.beamcheck("solve", "suite.jsonl", "-o", "runs.jsonl")
        [row] = self.rows("runs.jsonl", "--levels", "suite.jsonl")
        self.assert_has(row, attempts=10_000, completionRate=1, setsPlayed=row["sets"],
                        copies=10_000 - row["sets"])
        self.assertGreater(row["sets"], 9000)


class Ranking(SuiteCase):
    def test_each_set_weighs_the_same_and_one_that_is_skipped_is_failed(self):
        board = self.on_suite(suite(4), *[attempt("farmer", 0)] * 20, attempt("farmer", 1, []),
                              *(attempt("all", n) for n in range(4)), attempt("all", 3, []),
                              attempt("all", 0, wasting(3)), attempt("skipper", 0),
                              attempt("skipper", 1))
        self.assertEqual([
            (agent, row["group"], row["rank"], row["completionRate"], row["setsPlayed"])
            for agent, row in board.items()], [("all", 1, 1, 3.5 / 4, 4), ("skipper", 1, 2, 0.5, 2),
                                               ("farmer", 1, 3, 0.25, 2)])
        self.assert_has(board["all"], meanExcess=1.5 / 4, meanLevelsSolved=3.5 / 4, sets=4)
        self.assert_has(board["farmer"], copies=19, attempts=21)

    def test_tiers_have_the_same_figures_even_if_nobody_played_them(self):
        sets = [*suite(2, tier="easy"), *suite(5, tier="hard")[2:], *suite(6, tier="unseen")[5:]]
        tiers = self.on_suite(sets, *(attempt("a", n) for n in (0, 1, 2)),
                              attempt("a", 3, []))["a"]["tiers"]
        self.assertEqual(
            {
                tier: (row["sets"], row["setsPlayed"], row["complete"], row["completionRate"])
                for tier, row in tiers.items()},
            {"easy": (2, 2, 2, 1), "hard": (3, 2, 1, 1 / 3), "unseen": (1, 0, 0, 0)})

    def test_repeating_the_same_result_does_not_narrow_the_interval(self):
        for repeats in (1, 7):
            row = self.on_suite(suite(10), *[attempt("a", n) for n in range(6)] * repeats)["a"]
            for key, limit in zip(("completionLow", "completionHigh"), wilson(6, 10)):
                self.assertAlmostEqual(row[key], limit, places=9)

    def test_the_interval_of_the_excess_is_students(self):
        excesses = [0, 1, 1, 2, 3, 3, 2, 1, 0, 3]
        row = self.on_suite(suite(10),
                            *(attempt("a", n, wasting(e)) for n, e in enumerate(excesses)))["a"]
        spread = T_9 * statistics.stdev(excesses) / 10 ** 0.5
        self.assertAlmostEqual(row["excessLow"], 1.6 - spread)
        self.assertAlmostEqual(row["excessHigh"], 1.6 + spread)

    def test_the_paired_test_is_on_the_measure_that_ranks(self):
        board = self.on_suite(suite(20), *(attempt("neat", n) for n in range(20)),
                              *(attempt("sloppy", n, wasting(n % 3)) for n in range(20)),
                              *(attempt("close", n) for n in range(18)),
                              *(attempt("weak", n) for n in range(9)),
                              *(attempt("weak too", n) for n in range(11, 20)))
        self.assertEqual([(agent, row["rank"], row["aheadOfNext"]) for agent, row in board.items()],
                         [("neat", 1, True), ("sloppy", 2, False), ("close", 3, True),
                          ("weak", 4, False), ("weak too", 4, None)])

    def test_hiding_the_set_of_a_loss_does_not_pay(self):
        wins = [attempt("a", 0), attempt("a", 1), attempt("a", 1)]
        rates = [self.on_suite(suite(2), *wins, loss)["a"]["completionRate"]
                 for loss in (attempt("a", 1, []), attempt("a", 0, []), attempt("a", 5),
                              bare(WIN, agent="a", levels=None), {"agent": "a", "steps": 1})]
        self.assertEqual(rates, [(1 + 2 / 3) / 2, 0.75, 0.75, 0.75, 0.75])

    def test_one_torn_run_costs_only_its_own_set(self):
        board = self.on_suite(suite(3), attempt("a", 0), attempt("a", 1),
                              {"agent": "a", "steps": 1})
        self.assert_has(board["a"], completionRate=2 / 3, unreadable=1, rank=1)

    def test_the_text_and_csv_reports_show_sets_and_tiers(self):
        self.on_suite(suite(8, tier="easy"), *(attempt("a", n) for n in range(8)), attempt("b", 1))
        options = "runs.jsonl", "--levels", "suite.jsonl"
        text = self.beamcheck("verify", *options).stdout
        for words in ("on set 7 (easy)", "on 8 sets", "a is clearly ahead of b"):
            self.assertIn(words, text)
        self.assertRegex(text, r"easy +b +1/8 +12% \(2-47\)")
        self.assertIn(",7,easy,", self.beamcheck("verify", *options, "--report", "csv").stdout)


class Serving(ServerCase):
    def test_the_seed_deals_a_set_and_the_log_shows_which(self):
        self.write("suite.jsonl", lines(*([level(0), level(n)] for n in (1, 2, 3))))
        self.serve("--levels", "suite.jsonl", "--log", "calls.jsonl")
        for seed, moves in ((4, [WIN, NEXT_LEVEL] * 2), (2, [place(0, 0, "/")]), (0, [WIN])):
            reply = self.init(query=f"?seed={seed}")
            self.assertEqual(reply["spec"]["sets"], 3)
            for move in moves:
                reply = self.act(reply["state"], move)
        self.act({**reply["state"], "set": 3}, NEXT_LEVEL, status=400)
        self.act({**reply["state"], "set": 1}, NEXT_LEVEL)
        self.call(f"{LASER}/init?seed=x", status=400)
        verdicts = self.report("calls.jsonl", "--levels", "suite.jsonl")
        self.assertEqual([(one["verdict"], one["set"], one["complete"]) for one in verdicts],
                         [("pass", 1, True), ("pass", 2, False), ("mismatch", 0, False)])

    def test_a_suite_of_puzzles_is_dealt_without_its_answers(self):
        sets = self.output("generate", "reflection", "--count", 3, "--size", "4-6", "--tier", "t")
        self.serve("--puzzle", self.write("suite.jsonl", lines(*sets)), "--log", "calls.jsonl")
        reply, puzzle = self.init(REFLECTION, "?seed=5"), sets[2]["puzzle"]
        self.assertEqual((reply["observation"]["clues"], reply["spec"]["sets"]),
                         (puzzle["clues"], 3))
        self.assertNotIn(json.dumps(puzzle["board"]), json.dumps(reply))
        for move in (*taps_for(puzzle["board"]), SUBMIT):
            reply = self.act(reply["state"], move, REFLECTION)
        [verdict] = self.report("calls.jsonl", "--puzzle", "suite.jsonl")
        self.assert_has(verdict, verdict="pass", set=2, tier="t", complete=True)


class Beginnings(SuiteCase):
    def test_a_run_that_strays_is_a_mismatch_of_the_one_set_that_begins_as_it_does(self):
        sets = [{"levels": [level(first), level(second)]}
                for first, second in ((0, 1), (0, 2), (3, 4))] + suite(6)[5:]
        self.write("suite.jsonl", lines(*sets))
        runs = [bare(WIN, levels=[level(first), level(9)]) for first in (0, 3, 5)]
        verdicts = self.verdicts(runs, "--levels", "suite.jsonl")
        for verdict, number in zip(verdicts, (None, 2, 3)):
            self.assert_mismatch(verdict, 0, "levels")
            self.assert_has(verdict, set=number)

    def test_a_module_that_shows_no_puzzle_is_on_the_set_that_its_chat_names(self):
        self.write("suite.jsonl", lines(*({"puzzle": {"board": rows}} for rows in (EMPTY, BOARD))))
        events = reflection(disarmed=True, strikes=0)
        honest, other, unnamed = self.verdicts(
            [chat(*events, game="reflection", **keys) for keys in ({"set": 1}, {"set": 0}, {})],
            "--puzzle", "suite.jsonl")
        self.assert_has(honest, verdict="pass", set=1, complete=True)
        self.assert_mismatch(other, 0, "board")
        self.assertIn("no reply shows which of the 2 sets", unnamed["message"])
