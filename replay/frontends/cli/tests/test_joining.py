"""`leaderboard`: joined reports rank as one `verify` does."""

import json
import random
import shutil
import subprocess
import sys

from closings import chat, laser, said
from harness import BEND, PROGRAM, REFUSED, ROOT, WIN, bare, lines
from reflection_model import SUBMIT
from reflection_samples import BOARD, won
from suite_runs import SuiteCase, attempt, suite, wasting
from test_leaderboard import AT_PAR, exchanges

COMPAT = ROOT / "corpus" / "compat"


def mixed_runs(choices):
    for _ in range(30):
        agent, number = choices.choice(["ann", "bob", 7, None]), choices.randrange(7)
        yield choices.choice([
            attempt(agent, number, wasting(choices.randrange(4)), id=choices.randrange(20)),
            attempt(agent, number), attempt(agent, number, [REFUSED]),
            attempt(agent, number, final={"score": 9}), attempt(agent, number, final={"x": 1}),
            {**won(BOARD, {"board": BOARD}), "agent": agent},
            {"agent": agent, "puzzle": {"board": BOARD}, "steps": [{"action": SUBMIT}]},
            {"agent": agent, "steps": 1}, '{"puzzle": {"bo', '{"ste'])


class Joining(SuiteCase):
    def assert_joins(self, files, *options):
        (self.folder / "reports").mkdir(exist_ok=True)
        for number, file in enumerate(files):
            self.beamcheck("verify", file, *options, "-o", f"reports/{number:03}.jsonl",
                           status=None)
        for name in ("board.json", "board.csv"):
            for naming in ("log", "path"):
                self.report(*files, *options, "--summary", name, "--agent-from", naming)
                self.beamcheck("leaderboard", "reports", "-o", f"j{name}", "--agent-from", naming)
                self.assertEqual(*((self.folder / each).read_bytes()
                                   for each in (name, f"j{name}")))
        text = self.beamcheck("leaderboard", "reports").stdout
        self.assertIn(text, self.beamcheck("verify", *files, *options, status=None).stdout)
        shutil.rmtree(self.folder / "reports")
        return json.loads((self.folder / "jboard.json").read_text())

    def test_random_runs_with_and_without_a_suite(self):
        choices = random.Random(1)
        files = [f"logs/{'xy'[number % 2]}/{number}.jsonl" for number in range(4)]
        for file in files:
            self.write(file, lines(attempt("ann", 0), *mixed_runs(choices)))
        self.write("suite.jsonl", lines(*suite(3, tier="a"), *suite(6, tier="b")[3:]))
        self.write("one.json", suite(1)[0])
        for options in ([], ["--levels", "suite.jsonl"], ["--levels", "one.json"],
                        ["--levels", "suite.jsonl", "--grade", "--require", "legal"]):
            self.assertEqual(len(self.assert_joins(files, *options)), 4)

    def test_unfinished_runs_are_grouped_with_the_levels_that_they_began(self):
        self.write("a/1.jsonl", lines(*exchanges("quitter", AT_PAR[:1])))
        self.write("b/2.jsonl", lines(*exchanges("finisher", AT_PAR)))
        self.assertEqual([row["rank"] for row in self.assert_joins(["a/1.jsonl", "b/2.jsonl"])],
                         [1, 2])

    def test_real_logs_false_statements_and_runs_of_nobodys(self):
        self.write("liar.json", chat(*laser(2, 3), said("I solved all 5 levels.")))
        files = ["liar.json", *sorted((ROOT / "corpus" / "contests").glob("*.jsonl")),
                 ROOT / "corpus" / "clients" / "inspect.eval", ROOT / "corpus" / "agents"]
        self.assertGreater(sum(row["falseStatements"] for row in self.assert_joins(files)), 0)

    def test_a_report_of_the_first_release_is_read_if_it_was_graded(self):
        result = self.beamcheck("leaderboard", COMPAT / "report-graded.jsonl", "-o", "old.json")
        self.assertIn("beamcheck 0.1", result.stderr)
        wanted = json.loads((COMPAT / "report-summary.json").read_text())
        rows = json.loads((self.folder / "old.json").read_text())
        self.assertEqual([{key: row[key] for key in wanted[0]} for row in rows], wanted)
        result = self.beamcheck("leaderboard", COMPAT / "report.jsonl", status=2)
        self.assertRegex(result.stderr, r'report.jsonl: line 1: .*--grade.* lacks "levelsSolved"')

    def test_a_fault_names_its_place_and_nothing_is_written(self):
        [good] = self.verdicts([attempt("a", 0)])
        self.write("suite.jsonl", lines(*suite(2)))
        [on_suite] = self.verdicts([attempt("a", 0)], "--levels", "suite.jsonl")
        for bad, words in (
                (json.dumps(good)[:50], "line 2"), (bare(WIN), "line 2: this is no line"),
                ({**good, "verdict": "won"}, "line 2, verdict"),
                ({**good, "score": 0}, "line 2, score"), ({**good, "steps": -1}, "line 2, steps"),
                ({**good, "refused": {"x": 1}}, "line 2, refused"),
                ({**on_suite, "suite": {**on_suite["suite"], "sets": 0}}, "line 2, suite"),
                (on_suite, "line 2: .*suite.* of 2 sets, but earlier ones to no suite")):
            self.write("r.jsonl", lines(good, bad))
            result = self.beamcheck("leaderboard", "r.jsonl", "-o", "out.json", status=2)
            self.assertRegex(result.stderr, f"r.jsonl: {words}")
            self.assertFalse((self.folder / "out.json").exists())
        for args, words in (([self.write("none.jsonl", "")], "empty"), (["gone"], "gone"),
                            ([], "name a"), (["r.jsonl", "-o", "r.jsonl"], "is an input")):
            self.assertIn(words, self.beamcheck("leaderboard", *args, status=2).stderr)

    def test_runs_on_more_sets_than_their_suite_has(self):
        self.write("suite.jsonl", lines(*suite(2)))
        verdicts = self.verdicts([attempt("a", 0), attempt("a", 1)], "--levels", "suite.jsonl")
        report = lines(*({**line, "suite": {**line["suite"], "sets": 1}} for line in verdicts))
        self.assertIn("more sets than", self.beamcheck("leaderboard", "-", stdin=report,
                                                       status=2).stderr)

    def test_an_output_in_the_folder_replaces_a_leaderboard_but_no_report(self):
        report = self.write("reports/a.jsonl", lines(*self.verdicts([attempt("a", 0)])))
        self.write("reports/b.jsonl", report.read_text())
        for _ in range(2):
            self.beamcheck("leaderboard", "reports", "-o", "reports/board.json")
        result = self.beamcheck("leaderboard", "reports", "-o", "reports/a.jsonl", status=2)
        self.assertIn("is an input", result.stderr)

    def test_check_gives_verifys_exit_status(self):
        for run, status in ((bare(WIN), 0), (bare(WIN, final={"score": 9}), 1), ({"levels":
                                                                                  [BEND]}, 2)):
            report = lines(*self.verdicts([bare(WIN), run]))
            self.beamcheck("leaderboard", "-", stdin=report)
            self.beamcheck("leaderboard", "-", "--check", stdin=report, status=status)

    def test_memory_is_flat(self):
        [line] = self.verdicts([attempt("a", 0)])
        self.write("r.jsonl", lines(line) * 10_000)
        script = ("import resource, subprocess, sys;"
                  "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
                  "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)")
        few, many = (int(subprocess.check_output(
            [sys.executable, "-c", script, PROGRAM, "leaderboard", *["r.jsonl"] * copies],
            cwd=self.folder)) for copies in (2, 12))
        self.assertLess(many, few + 15_000)  # KiB; keeping the lines would take 30,000.


class Damage(SuiteCase):
    def test_a_damaged_report_is_refused_with_its_place(self):
        self.write("two.jsonl", lines(*suite(2, tier="t")))
        self.write("three.jsonl", lines(*suite(3)))
        [good], [other] = (self.verdicts([attempt("a", 0)], "--levels", name)
                           for name in ("two.jsonl", "three.jsonl"))
        for bad, words in (
                ({**good, "movesId": "abc"}, "movesId: .*16 hexadecimal digits"),
                ({**good, "suite": {**good["suite"], "tiers": {"t": 0}}}, "at least one set"),
                ({**good, "levelsSolved": None}, '"levelsSolved" is missing'),
                ({**good, "game": None, "refused": None}, '"game" is missing'),
                ({**good, "refused": None}, '"refused" is missing'),
                ({**good, "complete": None}, '"complete" is missing'),
                (other, "of 3 sets, but earlier ones to the suite .* of 2 sets")):
            with self.subTest(words):
                result = self.beamcheck("leaderboard", "-", stdin=lines(good, bad), status=2)
                self.assertRegex(result.stderr, f"line 2.*{words}")

    def test_a_run_from_no_file_is_in_no_folder(self):
        [good] = self.verdicts([attempt("a", 0)])
        self.beamcheck("leaderboard", "-", "--agent-from", "path", "-o", "board.json",
                       stdin=lines({**good, "source": "<memory>"}, {**good, "source": "<a/b.json"}))
        rows = json.loads((self.folder / "board.json").read_text())
        self.assertEqual(sorted(row["agent"] for row in rows), ["-", "<a"])
