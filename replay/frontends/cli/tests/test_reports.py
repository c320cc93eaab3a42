"""The JUnit and CSV reports, read back by other parsers."""

import csv
import io
import json
import re
from xml.etree import ElementTree

import reflection_model
from harness import BEND, REFUSED, ROOT, WIN, Case, bare, claiming, full, lines
from model import place, remove

MIXED = [full(id="good", agent="a"), claiming({"score": 7}, id="false"), bare(REFUSED, id="short"),
         '{"steps": [']
MARKUP = "<a b=\"c\">&amp;'é]]></testcase>"
CONTROLS = "\x1b[2J\x00\x07\r\n\t\x9b\ufffe\uffff\ud800"
FORMULAS = ["=1+1", "+1", "-1+1", "@SUM(A1)", "  =1"]


class Junit(Case):
    def suite(self, records, *args, status):
        text = self.beamcheck("verify", "-", "--report", "junit", *args, stdin=lines(*records),
                              status=status).stdout
        return ElementTree.fromstring(text).find("testsuite")

    def test_each_verdict_is_a_case(self):
        suite = self.suite(MIXED, "--require", "complete", status=2)
        self.assert_has(suite.attrib, tests="4", failures="2", errors="1")
        self.assertEqual([(case[0].tag, case[0].get("type")) for case in suite],
                         [("system-out", None), ("failure", "mismatch"), ("failure", "unmet"),
                          ("error", "unreadable")])
        self.assertIn("4 states checked", suite[0][0].text)
        self.assertRegex(suite[1][0].get("message"), "step 1.*score")
        self.assertIn("false", suite[1].get("name"))

    def test_runs_on_one_line_have_distinct_names_and_the_class_has_no_dot(self):
        self.write("v1.2/runs.json", [bare(WIN), claiming({"score": 0}), bare(WIN)])
        text = self.beamcheck("verify", *["v1.2/runs.json"] * 2, "--report=junit", status=1).stdout
        cases = ElementTree.fromstring(text).find("testsuite")
        self.assertEqual(len({case.get("name") for case in cases}), 6)
        self.assertEqual({(case.get("classname"), case.get("file")) for case in cases},
                         {("v1_2/runs_json", "v1.2/runs.json")})

    def test_notes_are_kept(self):
        [case] = self.suite([full(score=1)], status=0)
        self.assertRegex(case[0].text, "note: .*score")

    def test_many_cases_keep_their_order_and_distinct_names(self):
        suite = self.suite([bare(WIN)] * 2000, "--jobs", 3, status=0)
        self.assertEqual([case.get("name") for case in suite],
                         [case.get("name") for case in
                          self.suite([bare(WIN)] * 2000, "--jobs", 1, status=0)])
        self.assertEqual(len({case.get("name") for case in suite}), 2000)

    def test_hostile_text_stays_text(self):
        finding = {"step": 0, "field": "state", "message": MARKUP}
        marked, controlled = self.suite([bare(WIN, id=MARKUP, findings=[finding]),
                                         claiming({"phase": CONTROLS}, id=CONTROLS)], status=1)
        for text in (marked.get("name"), marked[0].get("message"), marked[0].text):
            self.assertIn(MARKUP, text)
        self.assertTrue(controlled.get("name").isprintable(), controlled.attrib)


class Csv(Case):
    def table(self, records, *args, status):
        text = self.beamcheck("verify", "-", "--report", "csv", *args, stdin=lines(*records),
                              status=status).stdout
        rows = list(csv.DictReader(io.StringIO(text, newline=""), strict=True))
        self.assertEqual(len(rows), len(records))
        self.assertFalse(any(None in row or None in row.values() for row in rows))
        return rows

    def test_each_verdict_is_a_row(self):
        good, false, short, torn = self.table(MIXED, "--grade", "--require", "complete", status=2)
        self.assert_has(good, line="1", id="good", agent="a", verdict="pass", steps="3",
                        checked="4", refused="no_mirror: 1", complete="true", score="1", par="1",
                        excess="0", best="1", strikes="", message="")
        self.assert_has(false, mismatchStep="1", mismatchField="score", claimed="7", actual="1")
        self.assert_has(short, verdict="unmet", complete="false")
        self.assert_has(torn, verdict="unreadable", steps="0", score="")
        self.assertIn("line 4", torn["message"])

    def test_the_grades_have_their_own_columns(self):
        moves = [place(0, 0, "/"), place(0, 1, "/"), place(1, 0, "/"), place(2, 0, "\\"),
                 remove(2, 0), WIN]
        [row] = self.table([bare(*moves)], "--grade", status=0)
        self.assert_has(row, levelsSolved="1", par="1", excess="5", best="2", wasted="3",
                        blunders="1")

    def test_formulas_are_defused_but_numbers_stay_numbers(self):
        rows = self.table([claiming({"phase": text}, id=text, agent=text) for text in FORMULAS]
                          + [claiming({"board": FORMULAS}), claiming({"score": -1})],
                          "--summary", "board.csv", status=1)
        for row, text in zip(rows, FORMULAS):
            self.assert_has(row, id="'" + text, agent="'" + text, claimed="'" + text)
        self.assertEqual([row["claimed"] for row in rows[-2:]], ["'" + "; ".join(FORMULAS), "-1"])
        with open(self.folder / "board.csv", newline="") as file:
            agents = {row["agent"] for row in csv.DictReader(file)}
        self.assertEqual(agents, {"'" + text for text in [*FORMULAS, "-"]})

    def test_hostile_text_stays_in_its_cell(self):
        quoted, controlled = self.table([full(id='a,"b";é'), full(id="\t=1\r\n\x1b")], status=0)
        self.assertEqual(quoted["id"], 'a,"b";é')
        self.assertTrue(controlled["id"].isprintable(), controlled)


class Epochs(Case):
    def test_each_report_names_the_epoch_and_a_new_one_repeats_no_id(self):
        log = ROOT / "corpus" / "clients" / "inspect.eval"
        self.assertEqual({verdict["epoch"] for verdict in self.report(log)}, {1, 2})
        for report, words in (("text", ", epoch 2, "), ("junit", ", epoch 2, "), ("csv", ",epoch,"),
                              ("html", '"epoch":2')):
            text = self.beamcheck("verify", log, "--report", report, status=None).stdout
            self.assertIn(words, text)
        self.assertNotIn("repeated id", self.beamcheck("verify", log, status=None).stdout)


class Differences(Case):
    def text_of(self, record, *args):
        return self.beamcheck("verify", "-", *args, stdin=lines(record), status=1).stdout

    def test_a_late_item_of_a_list_is_named_and_so_are_later_false_claims(self):
        run = reflection_model.play({"board": ["#" * 12] * 12}, [reflection_model.SUBMIT] * 6)
        for step in run["steps"]:
            step["expect"]["wrongEdges"].remove("R11")
        text = self.text_of(run)
        self.assertRegex(text, r'(?s)  wrongEdges leaves out "R11"\n.*also at step 4: wrongEdges '
                               r'leaves out "R11"\n  and 2 more false claims')
        self.assertEqual(self.verdict(run)["message"], 'step 1: wrongEdges leaves out "R11"')

    def test_a_cell_is_named_with_both_glyphs(self):
        rows = ["." * 10] * 10
        level = {"grid": rows, "source": {"row": 0, "col": -1, "dir": "right"},
                 "target": {"row": 9, "col": 10}}
        run = {"levels": [level], "steps": [],
               "start": {"board": ["*" * 10, *rows[2:], "........é."]}}
        self.assertIn('row 9, column 8 has "é", not "."', self.verdict(run)["message"])

    def test_setups_that_differ_are_compared(self):
        self.write("levels.json", [BEND, BEND])
        for levels, words in (([BEND], "it has 1 level, not 2"),
                              ([BEND, {**BEND, "grid":
                                       ["..T.", "....",
                                        "...."]}], 'in level 1, row 2, column 3 has ".", not "#"'),
                              ([{**BEND, "source": {"row": 1, "col": -1, "dir":
                                                    "right"}}], 'source is {"row":1')):
            self.assertIn(words, self.text_of(bare(WIN, levels=levels), "--levels", "levels.json"))
        self.write("puzzle.json", {"board": ["...."] * 4})
        for board, words in ((["....", "....", "....", "...O"], "the clue at TD is A4, not G4"),
                             (["....."] * 5, "its side is 5, not 4")):
            run = reflection_model.play({"board": board}, [])
            self.assertIn(words, self.text_of(run, "--puzzle", "puzzle.json"))

    def test_json_escapes_what_a_terminal_would_obey_and_keeps_its_value(self):
        for name in ("a\u009b2J\u202eb\x7f\u2028", "\u202e\ud800"):
            run = json.dumps(full(id=name, levels=[{**BEND, "name": name}]))
            run = run.replace("\\u202e", "\u202e").replace("\\u009b", "\u009b")
            for command in (["solve"], ["record"], ["verify", "--report=json"]):
                text = self.beamcheck(*command, "-", stdin=run).stdout
                self.assertNotRegex(text, "[\x7f\u009b\u202e\u2028]")
            self.assertEqual(self.output("record", "-", stdin=run)[0]["id"], name)


class Files(Case):
    def test_the_name_picks_the_report_unless_an_option_does(self):
        self.write("run.json", full())
        for name, start in (("r.HTML", "<!"), ("r.xml", "<?xml"), ("r.csv", "source,"),
                            ("r.jsonl", '{"source"'), ("r.ndjson", '{"source"'),
                            ("r.txt", "pass ")):
            self.assertEqual(self.beamcheck("verify", "run.json", "-o", name).stderr, "")
            self.assertEqual((self.folder / name).read_text("utf-8-sig")[:len(start)], start)
        self.beamcheck("verify", "run.json", "--report", "text", "-o", "r.xml")
        self.assertEqual((self.folder / "r.xml").read_text()[:5], "pass ")

    def test_a_failure_is_told_when_the_report_goes_to_a_file(self):
        self.write("runs.jsonl", lines(full(), claiming({"score": 0})))
        self.assertIn("1 of 2 transcripts did not pass; see r.html",
                      self.beamcheck("verify", "runs.jsonl", "-o", "r.html", status=1).stderr)
        self.assertEqual(self.beamcheck("verify", "runs.jsonl", status=1).stderr, "")

    def test_files_that_a_search_skips_are_counted(self):
        for name in ("a.json", "README.md", ".DS_Store", ".git/HEAD"):
            self.write(f"logs/{name}", full())
        self.assertEqual(self.beamcheck("verify", "logs").stderr, "")
        for name in ("b.txt", "more/c"):
            self.write(f"logs/{name}", full())
        self.assertIn("skipped 2 files without a log's extension, such as logs/b.txt",
                      self.beamcheck("verify", "logs").stderr)
        excluded = self.beamcheck("verify", "logs", "--exclude", "*.txt", "--exclude", "more")
        self.assertEqual(excluded.stderr, "")


class Text(Case):
    def text(self, records, *args, status=0):
        return self.beamcheck("verify", "-", *args, stdin=lines(*records), status=status).stdout

    def test_quiet_leaves_out_only_plain_passes(self):
        text = self.text([full(id="plain"), full(id="noted", score=1)], "--quiet")
        self.assertNotIn("plain", text)
        self.assertRegex(text, r"noted.*\n  note: .*score")

    def test_grades(self):
        empty = {"puzzle": {"board": ["...."] * 4}, "steps": [{"action": {"type": "submit"}}]}
        text = self.text([bare(place(0, 0, "/"), WIN), empty], "--grade")
        self.assertIn("1 level solved, par 1, excess 1; edits: 1 best, 1 wasted, 0 blunders", text)
        self.assertIn("grade: 16 of 16 edges right", text)

    def test_agents_on_other_levels_have_other_tables(self):
        def playing(top_row, *agents):
            return [bare(WIN, agent=agent, levels=[{**BEND, "grid": [top_row, "....", "...#"]}])
                    for agent in agents]
        text = self.text([*playing("..T.", "a", "b"), *playing("#.T.", "c", "d"),
                          *playing(".#T.", "e"), *playing("##T.", "g"),
                          {"agent": "f", "steps": 0}], status=2)
        tables = {table.split("\n")[0]: re.findall(r"(?m)^  [\d-] +(\w) ", table)
                  for table in text.split("\n\n")[1:-1]}
        self.assertEqual(tables, {
            "laser-reflect": ["a", "b"],
            "laser-reflect, on other levels: not ranked against those above": ["c", "d"],
            "laser-reflect, not ranked: each played levels that nobody else did": ["e", "g"],
            "Agents of which nothing could be read": ["f"]})

    def test_a_finding_past_the_last_step_is_shown_there(self):
        finding = {"step": 99, "field": "state", "message": "it was rewound"}
        shown = self.beamcheck("show", "-", "--step", 3, stdin=lines(full(findings=[finding])))
        self.assertIn("it was rewound", shown.stdout)

    def test_an_agents_name_cannot_drive_the_terminal_or_forge_a_row(self):
        def report(agent):
            return self.beamcheck("verify", "-", stdin=lines(*[full(agent=agent, id=1)] * 2)).stdout
        hostile = report("\x1b[2J\r\n\x9b")
        self.assertTrue(hostile.replace("\n", "").isprintable(), hostile)
        self.assertEqual(hostile.count("\n"), report("plain").count("\n"))


class Messages(Case):
    def test_a_target_that_differs_is_named(self):
        level = {"grid": ["..."], "source": {"row": 0, "col": -1, "dir": "right"}}
        self.write("levels.json", [{**level, "target": {"row": 1, "col": 2}}])
        verdict = self.verdict(bare(WIN, levels=[{**level, "target": {"row": 1, "col": 0}}]),
                               "--levels", "levels.json")
        self.assert_mismatch(verdict, 0, "levels")
        self.assertIn('the target is {"row":1,"col":0}, not {"row":1,"col":2}', verdict["message"])

    def test_clues_for_another_size_of_board_are_named(self):
        puzzle = {"board": ["...."] * 4, "clues": reflection_model.clues_of(["....."] * 5)}
        verdict = self.verdict({"puzzle": puzzle, "steps": [{"action": reflection_model.SUBMIT}]})
        self.assert_mismatch(verdict, 0, "clues")
        self.assertIn("for a side of 5, but the board's is 4", verdict["message"])
