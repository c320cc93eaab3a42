"""The HTML report's leaderboard and list: what leads where, and what the address holds."""

import unittest

from browser import Firefox
from closings import LEVELS, chat, laser, said
from harness import REFUSED, ROOT, WIN, bare, full, lines
from manual import ShellCase
from reflection_samples import BOARD, won
from report_page import PageCase, liar
from suite_runs import attempt, suite, wasting

TORN = {"agent": "a", "steps": 1}
VIEW = """[location.hash,
    ...['search', 'verdict', 'agent'].map(id => document.getElementById(id).value)]"""


class MainPaths(PageCase):
    def check_counts(self, selector):
        """Clicks each number in a column of counts of runs. Gives how many there were."""
        counts = self.browser.each(selector, """[node.textContent, node.closest('.warning') ? '' :
            node.closest('table').rows[0].cells[node.closest('td').cellIndex].textContent]""")
        for index, (text, column) in enumerate(counts):
            self.browser.value(f"document.querySelectorAll('{selector}')[{index}].click()")
            if column not in ("Sets", "Claimed states", "Refused moves"):
                self.assertEqual(len(self.listed()), int(text.split()[0]), (text, column))
            self.assertTrue(self.listed(), (text, column))
        return len(counts)

    def test_every_count_in_the_leaderboard_opens_exactly_its_runs(self):
        self.write("chat.json", chat(*laser(2, 3), said("I solved all 5 levels."), agent="a"))
        self.load([
            full(agent="a", id=1),
            full(agent="a", id=1),
            liar(agent="a"), TORN,
            bare(REFUSED, agent="a"), {**won(BOARD, {"board": BOARD}), "agent": "a"},
            full(agent="a", final={"x": 1}),
            full(agent="b"), {**TORN, "agent": "c"}], "chat.json", status=2)
        self.assertGreater(self.check_counts("#agents td .link, #agents .warning"), 20)
        self.browser.click("#agents .agent", "a")
        self.assertEqual(len(self.listed()), 7)
        self.browser.click("#summary .failed")
        self.assertEqual(self.browser.texts("#run-rows .verdict"),
                         ["≠ mismatch", *["? unreadable"] * 3])

    def test_tiers_and_intervals_are_shown_and_lead_to_their_runs(self):
        self.write("suite.jsonl", lines(*suite(6, tier="<b>"), *suite(8, tier="hard")[6:]))
        self.load([*(attempt("a", n, wasting(n % 2)) for n in range(8)), attempt("b", 7), TORN],
                  "--levels", "suite.jsonl", status=2)
        rows = self.browser.each("#agents tbody tr", "[...node.cells].map(c => c.textContent)")
        self.assertEqual(rows[0][1:6], ["aclear lead", "94%61%–99%", "0.94",
                                        "0.500.05–0.95", "8/8"])
        self.assertEqual([(row[0], row[1], row[5]) for row in rows[2:]], [("<b>", "a", "6/6"),
                                                                          ("<b>", "b", "0/6"),
                                                                          ("hard", "a", "2/2"),
                                                                          ("hard", "b", "1/2")])
        self.assertGreater(self.check_counts("#agents td .link"), 15)

    def test_closed_runs_leave_no_history_and_back_closes_an_open_one(self):
        self.load([full(id=f"run-{n}") for n in range(4)], status=0)
        for n in range(4):
            self.open_run(f"run-{n}")
            self.browser.press("ArrowRight")
            self.close_run()
        self.open_run("run-1")
        self.browser.go_back()
        self.browser.wait_for("!document.querySelector('dialog').open")
        self.browser.go_back()
        self.browser.wait_for("document.URL === 'about:blank'")
        self.browser.load(self.page.as_uri())

    def test_filters_live_in_the_address(self):
        self.load([liar(id="x1", agent="a&b"), liar(id="x2", agent="c"), liar(id="y", agent="a&b"),
                   full(id="x3", agent="a&b")])
        self.browser.choose("#agent", "a&b")
        self.browser.choose("#verdict", "failed")
        self.browser.click("#search")
        self.browser.press("x", "1")
        view = self.browser.value(VIEW)
        self.assertEqual(view, ["#search=x1&verdict=failed&agent=a%26b", "x1", "failed", "a&b"])
        self.open_run("x1")
        self.close_run()
        self.browser.navigate("about:blank")
        self.browser.wait_for("document.URL === 'about:blank'")
        self.browser.go_back()
        self.browser.wait_for("document.querySelector('#run-rows a')")
        self.assertEqual((self.browser.value(VIEW), self.listed()), (view, ["x1"]))
        self.browser.load(self.page.as_uri() + view[0])
        self.assertEqual((self.browser.value(VIEW), self.listed()), (view, ["x1"]))

    def test_a_mismatch_opens_at_its_false_claim(self):
        self.load([liar(id="liar")])
        self.open_run("liar")
        self.assert_step(3, 6)
        self.assertIn('row 1, column 1 has "\\", not "."', self.text(".account .mismatch"))
        self.assertEqual(self.browser.texts(".boards figcaption"), ["Claimed", "True"])


@unittest.skipUnless(Firefox.PROGRAM, "Firefox is not installed")
class MainPathsInFirefox(MainPaths):
    BROWSER = Firefox


class List(PageCase, ShellCase):
    def test_long_names_and_paths_can_be_told_apart(self):
        names = ["org/" + "model-" * size + end for size in (10, 100)
                 for end in "AB"] + ["a\n", "a\\n"]
        self.load([full(agent=name) for name in names], name="deep/" * 30 + "runs.jsonl", status=0)
        self.assertEqual(len(set(self.browser.texts("#agents .agent"))), 6)
        self.assertEqual(set(self.browser.each(".name", "node.scrollWidth - node.clientWidth")),
                         {0})
        self.assertEqual([name[-12:] for name in self.listed()[:2]],
                         ["runs.jsonl:1", "runs.jsonl:2"])
        self.browser.click("#agents .agent", "a\\n")
        self.assertEqual(len(self.listed()), 1)

    def test_a_run_that_solved_nothing_has_no_excess(self):
        self.load([attempt("a", 0, [], id="none"), attempt("a", 0, wasting(2), id="two"),
                   attempt("a", 0, id="par")], status=0)
        self.browser.click("#run-heads button", "Excess")
        self.assertEqual(self.listed(), ["par", "two", "none"])
        self.assertEqual(self.browser.texts("#run-rows [data-title=Excess]"), ["0", "2", "–"])
        self.assertEqual(self.text("#summary h2"),
                         "All 3 runs passed with no claim checked; 2 were completed")

    def test_a_page_turns_to_its_top_and_is_in_the_address(self):
        self.load([bare(WIN)] * 120, status=0)
        self.browser.click("#later")
        self.assertAlmostEqual(
            self.browser.each("#runs", "node.getBoundingClientRect().top")[0], 0, delta=2)
        self.browser.load(self.browser.value("location.href"))
        self.assertEqual(self.text("#shown"), "51–100 of 120 runs")

    def test_an_address_of_no_run_or_no_agent_says_so(self):
        for asked in ("999", "0", "x"):
            self.load([full(agent="a")], address=f"#run={asked}", status=0)
            self.assertEqual(self.text("#notice"),
                             f"There is no run {asked}: this report has 1 run.")
        self.load([full(agent="a")], address="#agent=b&only=constructor&sort=x&page=-1", status=0)
        self.assertEqual((self.listed(), self.browser.value(VIEW)[3]), ([], "b"))

    def test_an_agent_with_no_listed_run_is_not_given_anothers(self):
        self.load(
            [*[bare(WIN, agent="many", final={"score": 9})] * 20_000, *[full(agent="few")] * 2],
            address="#run=20001")
        self.assertIn("Run 20001 was left out", self.text("#notice"))
        self.browser.click("#agents .agent", "few")
        self.assertEqual(self.listed(), [])
        self.assertIn("2 runs of this agent’s were left out", self.text("#left-out"))

    def test_the_command_for_a_run_without_a_replay_draws_that_run(self):
        self.install("bin/beamcheck")
        self.write("my levels.json", LEVELS)
        runs = [
            *[bare(WIN, levels=None)] * 501,
            bare(WIN, REFUSED, levels=None),
            bare(WIN, levels=None)]
        self.write("-it's.json", runs)
        self.write("first.json", runs[0])
        self.beamcheck("verify", "--levels", "my levels.json", "-o", self.page, "--", "first.json",
                       "-it's.json")
        self.browser.load(self.page.as_uri() + "#run=503")
        drawn = self.shell(self.text("dialog .command")).stdout
        self.assertEqual((drawn.count("it's.json:1"), drawn.count("Step 2")), (1, 1), drawn)

    def test_runs_that_count_for_nobody_are_listed(self):
        log = (ROOT / "corpus" / "contests" / "explored-under-another-run.jsonl").read_text()
        self.load(log.splitlines(), status=0)
        self.browser.click("#summary .link", "counted for nobody")
        self.assertEqual(self.listed(), ["scratch"])
