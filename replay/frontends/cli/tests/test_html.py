"""The HTML report, in a real browser."""

import reflection_model
from closings import chat, laser, said
from harness import BEND, REFUSED, WIN, bare, claiming, full
from model import NEXT_LEVEL, place, play, rotate
from report_page import HOSTILE, WANDER, WARPED, PageCase, liar


class Page(PageCase):
    def test_steps_through_a_run_to_its_mismatch(self):
        self.load([full(id="honest"), liar(id="liar")])
        self.assertEqual(self.text("#summary h2"), "1 of 2 runs did not pass; 1 was completed")
        self.assertIn("11 of 11 states had claims", self.text("#summary p"))
        self.open_run("liar")
        self.assert_step(3, 6)
        self.browser.press("Home")
        self.assertEqual(self.drawn(".beam"), ["M-40 80L120 80"])
        self.assertEqual(self.browser.each(".timeline button", "node.className"),
                         ["other", "wasted", "refused", "blunder false", "best", "best", "other"])
        self.browser.press("ArrowLeft", "ArrowRight", "ArrowRight")
        self.assert_step(2, 6)
        self.assertIn("no_mirror: ", self.text(".account"))
        self.assertEqual(self.browser.texts(".account .mismatch"), [])

        self.browser.press("ArrowRight")
        self.assertEqual(self.browser.texts(".boards figcaption"), ["Claimed", "True"])
        self.assertEqual(self.browser.texts(".account td"), ["edits", "0", "2"])
        self.assertEqual(self.browser.each(".differs", "node.parentNode.getAttribute('transform')"),
                         ["translate(40 40)"] * 2)
        self.assertEqual([len(self.browser.texts(f".boards figure:nth-child({n}) .mirror"))
                          for n in (1, 2)], [3, 2])
        self.assertIn("Better (ringed): place 2 2 /", self.text(".account"))

        for key, step in ("End", 6), ("ArrowRight", 6), ("m", 3), ("Home", 0), ("End", 6):
            self.browser.press(key)
            self.assert_step(step, 6)
        self.assertEqual(self.drawn(".beam"), ["M-40 80L80 80L80 0"])
        self.browser.click(".controls button", "mismatch")
        self.browser.wait_for("location.hash === '#run=2&step=3'")
        self.close_run()
        self.open_run("honest")
        self.assert_step(0, 3)

    def test_an_address_opens_a_probe_that_jumps(self):
        moves = [*reflection_model.taps_for(WARPED)[:-1], {"type": "submit"},
                 reflection_model.probe("TA")]
        transcript = reflection_model.play({"board": WARPED}, moves)
        self.load([transcript], address=f"#run=1&step={len(moves)}", status=0)
        self.assertEqual(self.drawn(".beam"), ["M0 -40L0 0M80 120L80 200"])
        self.assertEqual(self.drawn(".jump"), ["M0 0L80 120"])
        self.assertEqual(self.text(".edge.probed"), "TAG3")
        self.assertEqual(self.browser.texts(".edge.wrong .edge-name"),
                         transcript["steps"][-2]["expect"]["wrongEdges"])
        self.assertEqual(self.browser.texts(".legend .badge"), ["◎ probe", "! strike"])

    def test_sorts_and_filters(self):
        self.load([full(id="run-10", agent="a"), bare(WIN, id="run-9", agent="b"),
                   liar(id="run-11", agent="b"), {"id": "run-8", "steps": []}], status=2)
        self.assertEqual(self.listed(), ["run-11", "run-8", "run-10", "run-9"])
        self.assertIn("1 run passed with no claim at all", self.text("#summary p"))
        self.assertEqual(self.browser.texts(".badge.bare"), ["pass, no claim checked"])
        for column, order in (("Run", [8, 9, 10, 11]), ("Run", [11, 10, 9, 8]),
                              ("Steps", [9, 10, 11, 8]), ("Steps", [11, 10, 9, 8])):
            self.browser.click("#run-heads button", column)
            self.assertEqual(self.listed(), [f"run-{n}" for n in order])
        self.browser.click(".tile.pass")
        self.assertEqual(self.listed(), ["run-10", "run-9"])
        self.browser.click("#agents .agent", "b")
        self.assertEqual(self.listed(), ["run-11", "run-9"])
        self.browser.click("#search")
        self.browser.press(*"EDITS")
        self.assertEqual(self.listed(), ["run-11"])
        self.browser.press("z")
        self.assertEqual(self.text("#shown"), "No run matches")

    def test_ranks_agents_and_charts_their_excess(self):
        other = {**BEND, "grid": ["#.T.", "....", "...#"]}
        self.load([full(agent="a"), full(agent="a"), {**play([BEND], WANDER), "agent": "a"},
                   liar(agent="b"), full(agent="b"), bare(WIN, levels=[other], agent="c")])
        rows = self.browser.each("#agents tbody tr", "[...node.cells].map(c => c.textContent)")
        self.assertEqual([row[:3] for row in rows],
                         [["1", "a1 copied run", "100%44%–100%"], ["2", "b", "50%9%–91%"],
                          ["–", "c", "0%0%–79%"]])
        self.assertIn("nobody else played the same levels", self.text("#agents .card:last-child"))
        self.assertEqual(self.browser.each(".chart [role=img]", "node.ariaLabel"),
                         ["2 runs at 0, 1 run at 3", "1 run at 0"])

    def test_an_agent_may_be_its_folder(self):
        self.load([full(agent="a"), full(agent="b")], "--agent-from", "path", name="team/x.jsonl",
                  status=0)
        self.assertEqual(self.browser.texts("#run-rows td:nth-child(3)"), ["team"] * 2)
        self.assertEqual(self.browser.texts(".chart rect title"), ["2 runs at 0"])

    def test_users_text_stays_text(self):
        self.load([claiming({"phase": text, "board": [text]}, id=text, agent=text,
                            levels=[{**BEND, "name": text}]) for text in HOSTILE], name="<i>.json")
        self.assertEqual(self.listed(), HOSTILE)
        self.assertCountEqual(self.browser.texts("#agents .agent"), HOSTILE)
        for text in HOSTILE:
            self.open_run(text)
            self.assertEqual(self.text("#run-title"), text)
            self.browser.press("Home")
            self.assertEqual(self.text(".boards figcaption"), f"Level 0: {text}")
            self.assertIn("<i>.json", self.text("dialog header"))
            self.browser.press("m")
            self.assertIn(text, self.browser.each(".board", "node.ariaLabel")[0])
            self.assertEqual(self.browser.texts("img, i, dialog script"), [])
            self.close_run()

    def test_shows_notes_findings_and_why_a_run_is_unreadable(self):
        finding = {"step": 99, "field": "state", "message": "it was rewound"}
        self.load([full(id="noted", score=1), full(id="rewound", findings=[finding]),
                   {"id": "empty", "steps": []}], status=2)
        self.assertIn("Notes on 1 run", self.text("#summary p"))
        for run, place_on_page, words in (("noted", ".notes", "score"),
                                          ("rewound", ".account", "it was rewound"),
                                          ("empty", "dialog", "nothing to check")):
            self.open_run(run)
            self.browser.press("m")
            self.assertIn(words, self.text(place_on_page))
            self.close_run()

    def test_a_long_run_on_a_large_board_keeps_its_mismatch(self):
        level = {"grid": ["." * 64] * 64, "source": {"row": 0, "col": -1, "dir": "right"},
                 "target": {"row": 63, "col": 64}}
        transcript = bare(place(9, 9, "/"), *[rotate(5, 5)] * 4999, levels=[level], id="long")
        transcript["steps"][2999]["expect"] = {"edits": 7}
        self.load([transcript])
        self.assertLess(self.page.stat().st_size, 400_000)
        self.open_run("long")
        self.assertRegex(self.text("dialog"), r"keeps only steps 2,9\d\d to 3,0\d\d")
        self.browser.press("m")
        self.assert_step(3000, 5000)
        self.assertEqual(self.browser.texts(".account td"), ["edits", "7", "1"])
        self.browser.press("ArrowLeft")
        self.assert_step(2999, 5000)

    def test_of_many_runs_it_keeps_the_failures_and_says_so(self):
        self.load([*[bare(WIN, agent="many")] * 20_000, liar(id="last")])
        self.assertEqual(self.text("#summary h2"),
                         "1 of 20,001 runs did not pass; 0 were completed")
        self.assertRegex(self.text("#bounds"), "lists 20,000 of 20,001 runs.*replays of 500 runs")
        self.assertEqual(len(self.listed()), 50)
        self.open_run("last")
        self.browser.press("m")
        self.assert_step(3, 6)
        self.close_run()
        self.browser.click("#later")
        self.assertEqual(self.text("#shown"), "51–100 of 20,000 runs")
        self.browser.click("#run-heads button", "#")
        self.browser.click("#run-heads button", "#")
        self.open_run("runs.jsonl:19999")
        self.assertIn("keeps no replay of this run", self.text("dialog"))

    def test_an_empty_folder_is_not_called_a_run(self):
        (self.folder / "logs").mkdir()
        self.beamcheck("verify", "logs", "--report", "html", "-o", self.page, status=2)
        self.browser.load(self.page.as_uri())
        self.assertEqual(self.text("#summary h2"), "Nothing could be checked")

    def test_a_disarmed_module_is_charted_by_its_strikes(self):
        submit = reflection_model.SUBMIT
        moves = [submit, *reflection_model.taps_for(WARPED), submit]
        self.load([reflection_model.play({"board": WARPED}, moves)], "--grade", address="#run=1",
                  status=0)
        self.assertEqual(self.browser.texts(".chart rect title"), ["1 run at 1"])
        self.assertIn("disarm", self.text(".legend"))

    def test_a_false_statement_shows_on_a_pass_beside_the_truth(self):
        words = f"{HOSTILE[0]}. I solved all 5 levels."
        truth = "2 of 5 levels solved, score 3, not finished"
        boaster = {**chat(*laser(2, 3), said(words)), "id": "boaster"}
        self.load([chat(*laser(5, 5)), boaster], status=0)
        self.assertIn("1 false statement", self.text("#agents"))
        self.browser.click("#summary .link", "1 run ended with a false statement")
        self.assertEqual(self.listed(), ["boaster"])
        self.assertEqual(self.browser.texts(".remark div"), [words, f"The truth: {truth}"])
        self.open_run("boaster")
        self.assertEqual(self.browser.texts(".statement.untrue dd"), [words, truth])

    def test_false_legal_actions_are_spelt_out(self):
        self.load([claiming({"legalActions": [REFUSED, NEXT_LEVEL]})], address="#run=1&step=1")
        self.assertRegex(self.text(".account"), r'legalActions wrongly has {"type":"rotate"[^{]*$')

    def test_fits_a_narrow_screen(self):
        self.browser.resize(360, 700)
        self.addCleanup(self.browser.resize, 1280, 900)
        self.load([liar(id="x" * 150, agent="y" * 150), full()], address="#run=1&step=3")
        self.assertEqual(self.browser.each("html, dialog", "node.scrollWidth - node.clientWidth"),
                         [0, 0])
