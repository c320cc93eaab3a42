"""What people read: the text report, show, colour, and users' text on a terminal."""

import contextlib
import json
import os
import pty
import subprocess

from harness import BEND, PROGRAM, WIN, Case, bare, claiming, full, lines
from suite_runs import attempt, suite

WRONG_BOARD = claiming({"board": ["..T.", "....", "**/#"]}, id="run-17")


class Mismatch(Case):
    def test_it_explains_itself(self):
        self.write("runs.jsonl", lines(full(), WRONG_BOARD))
        text = self.beamcheck("verify", "runs.jsonl", status=1).stdout
        for part in ("runs.jsonl:2", "run-17", "step 1", "place", "board"):
            self.assertIn(part, text)
        self.assertRegex(text.replace(" ", ""), r"\*\*/#.*\*\*/#", "the boards stand side by side")

    def test_it_gives_the_line_of_the_first_false_claim(self):
        text = json.dumps(claiming({"ok": True, "edits": 7, "score": 7}), indent=1)
        line = text[:text.index('"edits"')].count("\n") + 1
        report = self.beamcheck("verify", self.write("run.json", text), status=1).stdout
        self.assertIn(f"step 1, line {line}: ", report)

    def test_the_command_that_it_ends_with_accepts_the_change(self):
        self.write("it's a $run.json", WRONG_BOARD)
        text = self.beamcheck("verify", "it's a $run.json", status=1).stdout
        arguments = text[text.index("beamcheck record --update"):].split("\n")[0].split(" ", 1)[1]
        subprocess.run(["sh", "-c", f'"$0" {arguments}', PROGRAM], cwd=self.folder, check=True,
                       capture_output=True)
        self.beamcheck("verify", "it's a $run.json")

    def test_an_unreadable_record_names_its_file_and_line(self):
        self.write("runs.jsonl", lines(full(), claiming({"scroe": 1})))
        text = self.beamcheck("verify", "runs.jsonl", status=2).stdout
        self.assertIn("runs.jsonl:2", text)
        self.assertIn("scroe", text)


class Show(Case):
    def show(self, *args, records=(full(),), status=0):
        """The output without spaces, so that the spacing of cells is free to change."""
        result = self.beamcheck("show", "-", *args, stdin=lines(*records), status=status)
        return result.stdout.replace(" ", "")

    def test_it_draws_each_state_with_its_move_and_refusal(self):
        text = self.show()
        self.assertEqual((text.count("***#"), text.count("**/#")), (2, 2))
        for part in ("rotate", "no_mirror", "place", "next_level"):
            self.assertIn(part, text)

    def test_step_picks_one_state(self):
        for step, counts in ((0, (1, 0)), (2, (0, 1))):
            text = self.show("--step", step)
            self.assertEqual((text.count("***#"), text.count("**/#")), counts)

    def test_id_picks_one_transcript(self):
        text = self.show("--id", 17, records=[full(id="other"), {**WRONG_BOARD, "id": 17}])
        self.assertIn("place", text)
        self.assertNotIn("rotate", text)

    def test_a_false_claim_is_0_and_the_true_board_is_drawn(self):
        self.assertIn("..*.", self.show(records=[WRONG_BOARD]))

    def test_unreadable_or_not_found_is_2(self):
        self.show("--step", 4, status=2)
        self.show("--id", "nobody", status=2)
        self.assertIn("**/#", self.show(records=["{", full()], status=2))


class Terminal(Case):
    def on_terminal(self, *args, **variables):
        environment = {**os.environ, "TERM": "xterm"}
        environment.pop("NO_COLOR", None)
        ours, theirs = pty.openpty()
        output = b""
        with subprocess.Popen([PROGRAM, *args], cwd=self.folder, env={**environment, **variables},
                              stdout=theirs, stderr=subprocess.DEVNULL):
            os.close(theirs)
            with contextlib.suppress(OSError):  # Linux ends a terminal's output with EIO.
                while chunk := os.read(ours, 65536):
                    output += chunk
        os.close(ours)
        return output.decode()

    def test_colour_is_only_for_a_terminal_without_no_color(self):
        self.write("a.json", WRONG_BOARD)
        for command in ("verify", "show"):
            with self.subTest(command):
                piped = self.beamcheck(command, "a.json", status=None).stdout
                self.assertNotIn("\x1b", piped)
                self.assertIn("\x1b[", self.on_terminal(command, "a.json"))
                plain = self.on_terminal(command, "a.json", NO_COLOR="1")
                self.assertEqual(plain.replace("\r\n", "\n"), piped)

    def test_files_and_json_get_no_colour(self):
        self.write("a.json", WRONG_BOARD)
        self.assertNotIn("\x1b", self.on_terminal("verify", "--report", "json", "a.json"))
        self.on_terminal("verify", "a.json", "-o", "out.txt")
        self.assertNotIn("\x1b", (self.folder / "out.txt").read_text())

    def test_control_characters_in_users_text_are_shown_not_sent(self):
        text = "a\x1b[2J\x07\r\x9b\u202e\nforged"
        named = {"id": text, "agent": text, "levels": [{**BEND, "name": text}]}
        self.write(f"runs/{text}.jsonl", lines(
            claiming({"board": [text]}, **named), claiming({"phase": text}, {"type": text}),
            claiming({text: 1}), full(game=text), bare(levels=[{**BEND, "grid": [text]}]),
            full(findings=[{"step": 1, "field": text, "message": text}]), '{"a": \x1b[2J}'))
        for command in ("verify", "show", "record --check", "record --update", "solve", "trace"):
            with self.subTest(command):
                result = self.beamcheck(*command.split(), "runs", status=2)
                shown = result.stderr + (result.stdout if command not in ("solve", "trace") else "")
                self.assertIn("forged", shown)
                self.assertNotRegex(shown, "[\x1b\x07\r\x9b\u202e]|\nforged")

    def test_the_json_report_keeps_users_text_exactly(self):
        text = 'a\x1b\0"\\\n\u2028é🙂'
        self.assert_has(self.verdict(full(id=text, agent=text)), id=text, agent=text)


class Details(Case):
    def test_the_accepting_command_of_an_action_list_keeps_the_list(self):
        self.write("moves.json", [{"action": WIN, "expect": {"score": 7}}])
        self.write("levels.json", [BEND])
        text = self.beamcheck("verify", "moves.json", "--levels", "levels.json", status=1).stdout
        self.assertIn("beamcheck record moves.json --levels levels.json -o recorded.jsonl\n", text)

    def test_a_device_is_not_to_be_updated_in_place(self):
        text = self.beamcheck("verify", "/dev/stdin", stdin=lines(WRONG_BOARD), status=1).stdout
        self.assertIn("beamcheck record /dev/stdin -o recorded.jsonl\n", text)

    def test_show_numbers_the_columns_of_a_wide_board_in_two_rows(self):
        wide = {**BEND, "grid": [row + "." * 8 for row in BEND["grid"]]}
        text = self.beamcheck("show", "-", "--step", 0, stdin=lines(bare(WIN, levels=[wide])))
        self.assertIn(" " * 21 + "1 1\n       0 1 2 3 4 5 6 7 8 9 0 1\n", text.stdout)

    def test_show_marks_a_later_false_claim_and_misses_a_run_that_is_not_there(self):
        run = full()
        run["steps"][0]["expect"]["edits"] = run["steps"][1]["expect"]["score"] = 7
        text = self.beamcheck("show", "-", "--step", 2, stdin=lines(run)).stdout
        self.assertIn("score is claimed to be 7, but is 1", text)
        result = self.beamcheck("show", "-", "--run", 2, stdin=lines(run), status=2)
        self.assertIn("there is no run 2", result.stderr)

    def test_a_run_on_a_suite_is_reported_with_its_set(self):
        self.write("suite.jsonl", lines(*suite(2)))
        self.write("run.json", attempt("a", 1))
        text = self.beamcheck("verify", "run.json", "--levels", "suite.jsonl").stdout
        self.assertRegex(text, r", on set 1(?! \()")
