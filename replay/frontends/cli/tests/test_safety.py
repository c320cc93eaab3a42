"""Nothing of the user's is lost, and nothing passes unseen, where a slip would allow it."""

import json
import signal
import subprocess
import time

from harness import BEND, PROGRAM, REFUSED, SHUT_IN, WIN, Case, bare, claiming, full, lines

WIDE = {"grid": ["." * 64] * 64, "source": {"row": 0, "col": -1, "dir": "right"},
        "target": {"row": 64, "col": 0}}


class Outputs(Case):
    def test_no_input_is_overwritten(self):
        run, levels = self.write("run.json", full()), self.write("levels.json", [BEND])
        before = run.read_bytes(), levels.read_bytes()
        for args in (["record", run, "-o", run], ["record", "--update", run, "-o", run],
                     ["verify", run, "--levels", levels, "-o", levels]):
            self.assertIn("is an input", self.beamcheck(*args, status=2).stderr)
        self.assertEqual((run.read_bytes(), levels.read_bytes()), before)

    def test_standard_input_is_an_input_too(self):
        run = self.write("run.json", full())
        with open(run) as stream:
            result = subprocess.run([PROGRAM, "verify", "-", "-o", run], stdin=stream,
                                    capture_output=True)
        self.assertEqual((result.returncode, json.loads(run.read_text())), (2, full()))

    def test_no_log_in_a_searched_folder_is_overwritten(self):
        self.write("runs/other.json", full())
        chat = {"messages": [{"role": "assistant", "content": json.dumps(WIN)}]}
        for content in (lines(full()), '{"steps": [', "a remark\n" + lines(full()), lines([WIN]),
                        lines(chat), lines([BEND]), lines({"board": ["...."] * 4})):
            log = self.write("runs/log.json", content)
            for args in (["verify", "-o"], ["verify", "--summary"], ["record", "-o"],
                         ["conform", "laser-reflect", "--exec", "true", "--replay", "-o"]):
                with self.subTest(content=content[:40], args=args):
                    self.assertIn("is an input",
                                  self.beamcheck(*args, log, "runs", status=2).stderr)
                    self.assertEqual(log.read_text(), content)
        self.beamcheck("record", "runs", "-o", log, "--exclude", log.name)

    def test_nor_is_a_log_that_the_search_skips_for_its_name(self):
        self.write("runs/a.json", full())
        log = self.write("runs/b.txt", full())
        for command in "verify", "record":
            self.assertIn("is an input",
                          self.beamcheck(command, "runs", "-o", log, status=2).stderr)
        self.assertEqual(json.loads(log.read_text()), full())

    def test_a_report_that_is_read_as_a_log_is_named_as_one(self):
        self.write("runs/a.json", full())
        self.beamcheck("verify", "runs", "-o", "runs/r.json")
        self.assertIn("one of beamcheck's reports", self.report("runs")[1]["message"])

    def test_an_earlier_report_in_a_searched_folder_is_replaced(self):
        self.write("runs/a.jsonl", lines(full(), claiming({"score": 7})))
        report = self.write("runs/report.log", "")
        for form in ("text", "json", "junit", "csv", "html", "text"):
            self.beamcheck("verify", "runs", "--report", form, "-o", report, "--summary",
                           "runs/board.json", status=1)
        self.assertIn("2 transcripts", report.read_text())

    def test_conform_saves_no_failure_over_its_inputs(self):
        run, levels = self.write("run.json", full()), self.write("levels.json", [BEND])
        for option, path in ("--replay", run), ("--levels", levels):
            result = self.beamcheck("conform", "laser-reflect", "--exec", "true", option, path,
                                    "-o", path, status=2)
            self.assertIn("is an input", result.stderr)

    def test_two_outputs_cannot_share_a_file(self):
        result = self.beamcheck("verify", "-", "-o", "a.csv", "--summary", "./a.csv",
                                stdin=lines(full()), status=2)
        self.assertIn("two outputs", result.stderr)

    def test_a_file_with_a_gap_is_not_written(self):
        kept = self.write("kept.txt", "mine")
        self.beamcheck("solve", "-", "-o", kept, stdin=lines(SHUT_IN), status=1)
        self.beamcheck("show", "-", "--id", "nobody", "-o", kept, stdin=lines(full()), status=2)
        self.assertEqual(kept.read_text(), "mine")
        self.beamcheck("record", "-", "-o", "new.jsonl", stdin=lines(full(), "{"), status=2)
        self.assertFalse((self.folder / "new.jsonl").exists())

    def test_nothing_is_written_that_could_not_be_read_back(self):
        huge = bare(*[REFUSED] * 16000, levels=[WIDE])
        result = self.beamcheck("record", "-", stdin=lines(huge), status=2)
        self.assertEqual(result.stdout, "")
        self.assertIn("64 MiB", result.stderr)

    def test_an_update_that_is_stopped_leaves_the_file_alone(self):
        text = lines(*[bare(*[REFUSED] * 500, levels=[WIDE])] * 40)
        for stop in (signal.SIGTERM, signal.SIGKILL):
            path = self.write("runs.jsonl", text)
            with subprocess.Popen([PROGRAM, "record", "--update", path]) as process:
                while len(list(self.folder.iterdir())) == 1 and process.poll() is None:
                    time.sleep(0.001)
                time.sleep(0.01)
                process.send_signal(stop)
            self.assertEqual((process.returncode, path.read_text()), (-stop, text))
            if stop == signal.SIGTERM:
                self.assertEqual(list(self.folder.iterdir()), [path])


class UsersValues(Case):
    def test_true_legal_actions_keep_their_own_keys(self):
        legal = [{"type": "next_level", "why": "mine"}]
        [recorded] = self.output("record", "-", stdin=lines(claiming({"legalActions": legal})))
        self.assertEqual(recorded["steps"][0]["expect"]["legalActions"], legal)

    def test_a_levels_name_is_the_users(self):
        self.write("levels.json", [BEND])
        mine = bare(WIN, levels=[{**BEND, "name": "a\ud83d"}])
        result = self.beamcheck("record", "-", "--levels", "levels.json", stdin=lines(mine))
        self.assertEqual(json.loads(result.stdout)["levels"][0]["name"], "a\ud83d")


class ActionLists(Case):
    def test_claims_cannot_hide_among_actions(self):
        step = {"action": WIN, "expect": {"ok": False}}
        for item in ({"step": [step]}, [step], BEND, {**WIN, "expect": {"ok": False}},
                     {**WIN, "expected": {"ok": False}}):
            with self.subTest(item=item):
                self.assert_kinds(self.report("-", stdin=json.dumps([REFUSED, item])), "unreadable")

    def test_a_transcript_among_actions_keeps_its_place(self):
        verdicts = self.report("-", stdin=lines(REFUSED, full()))
        self.assertEqual([verdict["line"] for verdict in verdicts], [1, 2])

    def test_a_bare_action_in_place_of_a_step_earns_a_note(self):
        verdict = self.verdict({"levels": [BEND], "steps": [WIN], "final": {"score": 0}})
        self.assertIn('no "action"', verdict["notes"][0])


class CommandLine(Case):
    def test_slips_are_named(self):
        self.assertIn("did you mean verify", self.beamcheck("verfy", "x", status=2).stderr)
        typo = self.beamcheck("icons", "[Paralel] // AB3DE7", status=2)
        self.assertIn("did you mean Parallel", typo.stderr)
        twice = self.beamcheck("verify", "-", "--levels", "a", "--levels", "b", status=2)
        self.assertIn("twice", twice.stderr)
        self.assertIn("FILE missing", self.beamcheck("verify", "-", "--levels", status=2).stderr)

    def test_brackets_are_part_of_a_files_name(self):
        self.write("a", full())
        names = ["[a]", "[]", "[a,a]", "[[a]]"]
        for name in names:
            self.write(name, claiming({"score": 7}))
        self.assertEqual([verdict["source"] for verdict in self.report(*names)], names)

    def test_a_file_that_is_not_one_exam_binds_nothing(self):
        puzzle = {"board": ["@...", "....", "....", "...@"]}
        for option, content, words in (("--levels", lines(puzzle), "holds no levels"),
                                       ("--levels", lines(full(),
                                                          puzzle), "line 2: this set holds"),
                                       ("--puzzle", lines({**puzzle, "warps": []}), "warps")):
            result = self.beamcheck("verify", "-", option, self.write("exam.json", content),
                                    stdin=lines(full()), status=2)
            self.assertIn(words, result.stderr)


class Slips(Case):
    def test_a_slip_in_an_option_is_refused_with_the_reason(self):
        self.write("a.json", full())
        verify, conform = ("verify", "a.json"), ("conform", "reflection")
        for args, words in (
                ((*verify, "--field", "ok=/a", "--field", "ok=/b"), '"ok" is given twice'),
                ((*verify, "--agent-from", "name"), 'one of log, path, found "name"'),
                ((*conform, "--report", "html"), 'one of text, json, junit, found "html"'),
                ((*conform, "--warps", "1"), 'one of 0, 2, found "1"'),
                ((*conform, "--profile", "mine"), 'published, module, bga, found "mine"'),
                ((*conform, "--exec", ""), "the value is empty"),
                (("show", "a.json", "--id", ""), "the value is empty"),
                (("show", "a.json", "--id", "a", "--id", "b"), "given twice"),
                (("icons", '{"serial": '), "line 1"),
                (("record", "--update", "gone.json"), "gone.json"),
                (("record", "--update", "/dev/null"), "only a regular file")):
            with self.subTest(args):
                self.assertIn(words, self.beamcheck(*args, status=2).stderr)

    def test_a_level_without_its_grid_is_told_what_it_lacks(self):
        level = {key: BEND[key] for key in ("source", "target")}
        result = self.beamcheck("solve", "-", stdin=lines(level), status=2)
        self.assertIn('"grid" is missing', result.stderr)
