"""Finding files, every way of saving one, and files that are broken."""

import gzip
import json
import subprocess

from harness import BEND, PROGRAM, REFUSED, WIN, Case, full, lines, splice
from model import NEXT_LEVEL

RUNS = [full(id="é ✓ 🙂"), full(id="// not /* a comment ```", final={"score": 0})]
CLEAN = lines(*(json.dumps(run, ensure_ascii=False) for run in RUNS))
PRETTY = "".join(json.dumps(run, indent=2) + "\n" for run in RUNS)


def with_value(text):
    return lines(*(splice({**run, "mine": "@"}, text) for run in RUNS))


SAVED = {
    "bom": "\ufeff" + CLEAN,
    "utf-16-le": ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode("utf-16-le"),
    "utf-16-be": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "crlf": PRETTY.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no-last-line-end": CLEAN.rstrip(),
    "blank-lines": "\n \t\n" + CLEAN.replace("\n", "\n\n"),
    "pretty": PRETTY,
    "unindented": "".join(json.dumps(run, indent=0) + "\n" for run in RUNS),
    "back-to-back": CLEAN.replace("\n", ""),
    "array": json.dumps(RUNS),
    "pretty-array": json.dumps(RUNS, indent="\t"),
    "fence": f"```json\n{PRETTY}```\n",
    "comments": "// it's {\n" + PRETTY.replace('"steps": [', '"steps": /* ] " */ [ // }'),
    "comments-with-cr": ("// runs\n" + PRETTY.replace('"steps": [', '"steps": [ // }'))
    .replace("\n", "\r"),
    "trailing-commas": json.dumps(RUNS).replace("}", ",}").replace("]", ",]"),
    "sorted-keys": lines(*(json.dumps(run, sort_keys=True) for run in RUNS)),
    "steps-first": lines(*(dict(reversed(run.items())) for run in RUNS)),
    "floats": lines(*(json.loads(json.dumps(run), parse_int=float) for run in RUNS)),
    "dir-case": CLEAN.replace('"right"', '"Right"'),
    "escaped-slash": CLEAN.replace("/", r"\/"),
    "nan": with_value("[NaN, Infinity, -Infinity]"),
    "huge-numbers": with_value("[123456789012345678901234567890, 1e999]"),
    "lone-surrogate": with_value(r'"\ud83d"'),
    "gzip": gzip.compress(CLEAN.encode()),
    "gzip-members": b"".join(gzip.compress(lines(run).encode()) for run in RUNS),
    "all-at-once": gzip.compress(f"```\r\n// a\r\n[{with_value('NaN').splitlines()[0]},\r\n"
                                 f"{json.dumps(RUNS[1])},]\r\n```".encode("utf-16")),
}


def placeless(verdicts):
    return [{key: value for key, value in verdict.items() if key not in ("source", "line")}
            for verdict in verdicts]


class Saving(Case):
    def test_each_way_gives_the_clean_files_result(self):
        clean = placeless(self.report(self.write("clean.jsonl", CLEAN)))
        self.assert_kinds(clean, "pass", "mismatch")
        for way, content in SAVED.items():
            with self.subTest(way):
                self.assertEqual(placeless(self.report(self.write("saved.json", content))), clean)

    def test_line_is_where_the_transcript_starts(self):
        second = json.dumps(RUNS[0], indent=2).count("\n") + 2
        for end in ("\n", "\r\n", "\r"):
            verdicts = self.report(self.write("runs.json", PRETTY.replace("\n", end)))
            self.assertEqual([verdict["line"] for verdict in verdicts], [1, second], repr(end))


class ActionLists(Case):
    ACTIONS = [REFUSED, WIN, NEXT_LEVEL]

    def check(self, content, *args):
        return self.report("--levels", self.write("levels.json", [BEND]), *args,
                           self.write("moves.json", content))

    def test_an_array_or_lines_of_actions_or_steps_is_one_transcript(self):
        for items, checked in ((self.ACTIONS, 0), (full()["steps"], 3)):
            for content in (items, lines(*items)):
                [verdict] = self.check(content)
                self.assert_has(verdict, verdict="pass", steps=3, checked=checked, complete=True)

    def test_each_top_level_array_is_a_transcript(self):
        verdicts = self.check(lines(self.ACTIONS, [WIN]))
        self.assertEqual([(v["line"], v["steps"]) for v in verdicts], [(1, 3), (2, 1)])

    def test_a_steps_claims_are_judged(self):
        [verdict] = self.check([{"action": REFUSED}, {"action": WIN, "expect": {"score": 0}}])
        self.assert_mismatch(verdict, 2, "score")

    def test_a_malformed_action_is_a_refused_move(self):
        [verdict] = self.check([WIN, {"type": "jump"}, NEXT_LEVEL])
        self.assert_has(verdict, verdict="pass", refused={"malformed_action": 1})

    def test_a_torn_line_is_not_dropped(self):
        verdicts = self.check(lines(WIN, '{"type": "next_', NEXT_LEVEL))
        self.assertIn("unreadable", [verdict["verdict"] for verdict in verdicts])

    def test_the_default_levels_are_the_built_in_ones(self):
        self.assert_has(self.verdict([WIN]), verdict="pass", levelsFrom="builtin")


class Broken(Case):
    def test_reading_resumes_after_a_line_torn_anywhere(self):
        whole = json.dumps({"id": "a\\b", "steps": [{"action": WIN, "expect": {"ok": True}}]})
        records = [line for cut in range(1, len(whole)) for line in (full(), whole[:cut])]
        verdicts = self.verdicts([*records, full()])
        self.assert_kinds(verdicts, *["pass", "unreadable"] * (len(whole) - 1), "pass")
        self.assertEqual([v["line"] for v in verdicts], list(range(1, len(verdicts) + 1)))

    def test_what_is_not_a_transcript_is_unreadable(self):
        for junk in ("Traceback (most recent call last):", "42", "null", "{}", '{"hello": 1}',
                     "{'steps': []}", '{"steps": [}', "\0\0\0"):
            with self.subTest(junk):
                self.assert_unreadable((junk, r"\w"))

    def test_a_file_with_no_whole_record_is_unreadable(self):
        packed = gzip.compress(lines(full()).encode())
        for content in ("", " \n", "[]", "// soon", "/* open", bytes(range(256)), packed[:60]):
            with self.subTest(content):
                verdicts = self.report(self.write("a.json", content))
                self.assertEqual({verdict["verdict"] for verdict in verdicts}, {"unreadable"})

    def test_a_file_cut_short_after_a_whole_record_does_not_pass(self):
        packed = gzip.compress(lines(full()).encode())
        for content in ("[" + lines(full()), packed[:-4], packed[:-8] + bytes(8)):
            self.beamcheck("verify", self.write("a.json", content), status=2)

    def test_nan_is_no_true_claim(self):
        verdict = self.verdict(splice(full(start={"score": "@"}), "NaN"))
        self.assertNotEqual(verdict["verdict"], "pass")


class Paths(Case):
    def sources(self, *args):
        return [verdict["source"] for verdict in self.report(*args)]

    def test_a_folder_is_searched_recursively_in_name_order(self):
        names = ["a.JSON", "b/c.jsonl", "b/d/e.ndjson", "f.har", "g.Log", "h.jsonl.gz"]
        for name in [*reversed(names), "notes.txt", "other.gz"]:
            text = lines(full()).encode()
            self.write(f"runs/{name}", gzip.compress(text) if name.endswith("gz") else text)
        self.assertEqual(self.sources("runs"), [f"runs/{name}" for name in names])

    def test_named_files_are_read_in_order_whatever_they_are_called(self):
        self.write("z.txt", full())
        self.write("a b", full())
        self.assertEqual(self.sources("z.txt", "a b"), ["z.txt", "a b"])

    def test_a_search_skips_excluded_files_and_those_that_options_name(self):
        self.write("runs/a.json", full())
        self.write("runs/levels.json", [BEND])
        self.write("runs/deep/a.meta.json", {})
        for _ in range(2):
            result = self.beamcheck("verify", "--exclude", "*.meta.json", "runs", "--levels",
                                    "./runs/levels.json", "--report", "json", "-o", "runs/out.json")
            self.assertEqual(result.stdout, "")
            self.assert_has(json.loads((self.folder / "runs/out.json").read_text()),
                            source="runs/a.json", verdict="pass")

    def test_nothing_to_check_is_2_and_hides_nothing(self):
        self.write("a.json", full())
        (self.folder / "hollow").mkdir()
        for path in ("missing.json", "hollow"):
            result = self.beamcheck("verify", "--report", "json", path, "a.json", status=2)
            self.assertIn(path, result.stdout + result.stderr)
            self.assertIn('"pass"', result.stdout)

    def test_output_that_cannot_be_written_is_2(self):
        result = self.beamcheck("verify", "-", "-o", "no/such", stdin=lines(full()), status=2)
        self.assertIn("no/such", result.stderr)


class Corners(Case):
    def of_files(self, *contents):
        """The verdicts of each file, from one run."""
        names = [self.write(f"{number}.json", content).name
                 for number, content in enumerate(contents)]
        verdicts = self.report(*names)
        return [[verdict for verdict in verdicts if verdict["source"] == name] for name in names]

    def test_a_fence_may_share_its_line_with_an_array(self):
        [verdicts] = self.of_files(f"```json{json.dumps(RUNS)}```")
        self.assert_kinds(verdicts, "pass", "mismatch")

    def test_a_syntax_error_is_named_and_the_next_record_is_judged(self):
        cases = {'{"steps": [] [': "unexpected '[' where no value can start",
                 '{"steps": {]}': "unexpected ']'; expected '}'",
                 '{"steps": [\n {"action": 1}\n {"action": 2}]}': "unexpected '{' where no value"}
        for words, verdicts in zip(cases.values(), self.of_files(
                *(lines(text, full()) for text in cases))):
            self.assert_kinds(verdicts, "unreadable", "pass")
            self.assertIn(words, verdicts[0]["message"])

    def test_reading_resumes_in_an_array_that_is_indented_with_tabs(self):
        text = json.dumps([full(id="torn"), *RUNS], indent="\t").replace('"torn"', '"torn')
        self.assert_kinds(self.of_files(text)[0], "unreadable", "pass", "mismatch")

    def test_damaged_packing_is_named(self):
        utf16 = lines(full()).encode("utf-16")
        cases = {gzip.compress(utf16)[:-8] + bytes(8): "gzip", utf16 + b"{": "half a character"}
        for words, verdicts in zip(cases.values(), self.of_files(*cases)):
            self.assert_has(verdicts[-1], verdict="unreadable")
            self.assertIn(words, verdicts[-1]["message"])

    def test_an_id_keeps_every_digit_and_a_byte_that_is_no_text_is_named(self):
        [huge], [broken] = self.of_files(
            full(id=2**63), json.dumps(full(id="a@b")).encode().replace(b"@", b"\xe2\x28"))
        self.assertEqual(str(huge["id"]), str(2**63))
        self.assert_has(broken, verdict="unreadable")
        self.assertIn(r"invalid UTF-8: \xe2", broken["message"])

    def test_an_excluded_folder_may_be_named_with_a_slash(self):
        self.write("runs/a.json", full())
        self.write("runs/old/b.json", "{")
        [verdict] = self.report("runs", "--exclude", "runs/old/")
        self.assert_has(verdict, source="runs/a.json", verdict="pass")

    def test_links_that_lead_nowhere_are_skipped_aloud_unless_named_like_logs(self):
        self.write("runs/a.json", full())
        (self.folder / "runs/loop").symlink_to("loop")
        (self.folder / "runs/through").symlink_to("a.json/b")
        self.assertRegex(self.beamcheck("verify", "runs").stderr, "(?s)runs/loop.*runs/through")
        (self.folder / "runs/far").symlink_to("x" * 300)
        self.assertEqual([(one["source"], one["verdict"]) for one in self.report("runs")],
                         [("runs/a.json", "pass"), ("runs/far", "unreadable")])

    def test_a_report_may_go_to_an_open_stream(self):
        self.write("a.json", full(final={"score": 0}))
        for path in "-", "/dev/stdout":
            [verdict] = self.output("verify", "a.json", "--report=json", "-o", path, status=1)
            self.assert_mismatch(verdict, 3, "score")
        for path in "/dev/stderr", "/dev/fd/2":
            with self.write("errors", "before\n").open("a") as errors:
                subprocess.run([PROGRAM, "verify", "a.json", "--report=json", "-o", path],
                               cwd=self.folder, stderr=errors, timeout=120)
            self.assertRegex((self.folder / "errors").read_text(), '^before\n.*"mismatch"')

    def test_an_output_under_a_file_or_through_a_loop_of_links_is_refused(self):
        self.write("a.json", full())
        (self.folder / "loop").symlink_to("loop")
        for path in "a.json/out", "loop":
            self.assertIn(path, self.beamcheck("verify", "a.json", "-o", path, status=2).stderr)
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()), ["a.json", "loop"])
