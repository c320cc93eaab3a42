"""The JSON report, --require, exit statuses and --jobs."""

from harness import BEND, REFUSED, SHUT_IN, WIN, Case, bare, claiming, full, lines
from model import NEXT_LEVEL, place, play


class Report(Case):
    def test_a_pass(self):
        self.write("runs.jsonl", "\n\n" + lines(full(id="run-17", agent="my-model")))
        [verdict] = self.report("runs.jsonl")
        for key in ("levelsId", "movesId"):
            self.assertRegex(verdict.pop(key), "^[0-9a-f]{16}$")
        self.assertCountEqual(verdict.pop("fields"), full()["steps"][0]["expect"])
        self.assertEqual(verdict, {
            "source": "runs.jsonl", "line": 3, "id": "run-17", "agent": "my-model",
            "game": "laser-reflect", "verdict": "pass", "levelsFrom": "transcript",
            "levelCount": 1, "steps": 3, "checked": 4, "refused": {"no_mirror": 1},
            "complete": True, "score": 1, "format": "native", "inferred": 0, "levelsSolved": 1,
            "par": 1})

    def test_only_the_counts_and_refused_stay_when_empty(self):
        self.assert_has(self.verdict(bare(WIN)), checked=0, refused={}, complete=False, id=None,
                        agent=None, fields=None, mismatch=None, message=None, notes=None)

    def test_id_and_agent_may_be_numbers(self):
        verdict = self.verdict(full(id=17, agent=2.5))
        self.assertEqual((str(verdict["id"]), str(verdict["agent"])), ("17", "2.5"))

    def test_checked_counts_states_so_final_shares_the_last_steps(self):
        shared, alone = self.verdicts([claiming({"ok": True}, final={"score": 1}),
                                       bare(WIN, start={"edits": 0}, final={"score": 1})])
        self.assert_has(shared, checked=1, fields=["ok", "score"])
        self.assert_has(alone, checked=2, fields=["edits", "score"])

    def test_replay_goes_on_past_the_first_mismatch(self):
        transcript = full()
        transcript["steps"][0]["expect"]["score"] = 3
        transcript["steps"][1]["expect"]["ok"] = False
        verdict = self.verdict(transcript)
        self.assert_has(verdict, steps=3, refused={"no_mirror": 1}, complete=True, score=1,
                        mismatch={"step": 1, "field": "score", "claimed": 3, "actual": 0})
        self.assertIn("score", verdict["message"])


class Require(Case):
    PERFECT = play([BEND], [WIN, NEXT_LEVEL])

    def test_each_requirement(self):
        wasteful = bare(place(1, 0, "/"), WIN, NEXT_LEVEL)
        runs = [self.PERFECT, full(), claiming({"ok": True}), wasteful,
                bare(REFUSED, levels=[SHUT_IN], start={"score": 0})]
        met = {"legal": "YNYYN", "checked": "YYYNN", "complete": "YYNYN", "optimal": "YYNNN",
               "legal,complete": "YNNYN"}
        for requirement, answers in met.items():
            with self.subTest(requirement):
                self.assert_kinds(self.verdicts(runs, "--require", requirement),
                                  *["pass" if answer == "Y" else "unmet" for answer in answers])

    def test_a_null_claim_does_not_check_a_step(self):
        self.assert_all("unmet", [claiming({}), claiming({"ok": None})], "--require", "checked")

    def test_a_mismatch_wins_over_unmet(self):
        self.assert_all("mismatch", [full(final={"score": 0})], "--require", "legal")


class Status(Case):
    def test_2_wins_over_1_wins_over_0_in_the_text_report(self):
        good, false, torn = full(), full(final={"score": 0}), '{"steps": ['
        for status, records in ((0, [good]), (1, [false, good]), (2, [false, torn, good, false])):
            self.beamcheck("verify", "-", stdin=lines(*records), status=status)

    def test_bad_usage_is_2_and_says_why(self):
        self.write("a.json", full())
        for usage in ("frobnicate", "verify", "verify a.json --nope", "verify a.json --jobs -1",
                      "verify a.json --report yaml", "verify a.json --require legal,pretty"):
            with self.subTest(usage):
                result = self.beamcheck(*usage.split(), status=2)
                self.assertEqual(result.stdout, "")
                self.assertNotEqual(result.stderr, "")

    def test_help_names_each_command(self):
        text = self.beamcheck("--help").stdout
        for command in ("verify", "record", "show", "solve", "generate", "trace"):
            self.assertIn(command, text)
            self.assertIn(command, self.beamcheck(command, "--help").stdout)


class Jobs(Case):
    def test_output_is_in_input_order_whatever_jobs_is(self):
        kinds = [full(), full(final={"score": 0}), full(game="chess"), bare(*[REFUSED] * 40)]
        for part in range(3):
            self.write(f"runs/{part}.jsonl",
                       lines(*({**kinds[n % 4], "id": f"{part}-{n}"} for n in range(1000))))
        verdicts = self.report("runs", "--jobs", 4)
        self.assertEqual([(verdict["source"], verdict["line"]) for verdict in verdicts],
                         [(f"runs/{part}.jsonl", n + 1) for part in range(3) for n in range(1000)])
        self.assertTrue(verdicts == self.report("runs", "--jobs", 1))
        one, many = (self.beamcheck("verify", "runs", "--jobs", n, status=2).stdout for n in (1, 7))
        self.assertTrue(one == many)
