"""record: printing, --check, and an --update that loses nothing."""

import gzip
import json
import os
import resource
import signal

from harness import (BEND, REFUSED, SHUT_IN, WIN, Case, bare, claiming, full, lines, parse_lines,
                     splice)
from model import NEXT_LEVEL, Game

STALE = claiming({"score": 7, "edits": 7, "ok": True})
LAST = full()["steps"][-1]["expect"]


class Printing(Case):
    def record(self, transcript, *args):
        [recorded] = self.output("record", *args, "-", stdin=lines(transcript))
        return recorded

    def test_snapshots_are_true_full_and_in_written_order(self):
        recorded = self.record(bare(REFUSED, WIN, NEXT_LEVEL))
        for key in ("start", "steps"):
            self.assertEqual(json.dumps(recorded[key]), json.dumps(full()[key]))
        self.assert_has(recorded, format="beamcheck/1", game="laser-reflect", final=None)

    def test_it_says_how_many_claims_it_corrected(self):
        result = self.beamcheck("record", "-", stdin=lines(STALE))
        self.assertRegex(result.stderr, r"\b2\b.*claims")
        self.assert_all("pass", parse_lines(result.stdout))

    def test_keep_claims_only_converts(self):
        recorded = self.record(STALE["steps"], "--keep-claims")
        self.assert_has(recorded, steps=STALE["steps"], start=None)
        self.assertEqual(len(recorded["levels"]), 5)

    def test_levels_are_embedded(self):
        recorded = self.record([WIN], "--levels", self.write("levels.json", [BEND]))
        self.assertEqual(recorded["levels"], [BEND])

    def test_bound_levels_replace_others_unless_claims_are_kept(self):
        self.write("levels.json", [SHUT_IN])
        for args, level in ((), SHUT_IN), (("--keep-claims",), BEND):
            recorded = self.record(bare(WIN), "--levels", "levels.json", *args)
            self.assertEqual(recorded["levels"], [level])

    def test_final_is_refreshed_to_a_full_snapshot(self):
        self.assertEqual(self.record(full(final={"score": 9}))["final"], LAST)

    def test_legal_actions_are_refreshed_where_claimed(self):
        recorded = self.record(bare(WIN, start={"legalActions": []}))
        self.assertEqual(recorded["start"]["legalActions"], Game([BEND]).legal_actions())
        self.assertNotIn("legalActions", recorded["steps"][0]["expect"])

    def test_users_keys_malformed_actions_and_findings_are_kept(self):
        own = {"id": 17, "agent": "me", "mine": {"a": [None, "\n\"é"]},
               "levels": [{**BEND, "author": "me"}],
               "findings": [{"step": 1, "field": "state", "message": "rewound"}]}
        steps = [{"action": {**WIN, "why": "up"}, "ms": 1.5}, {"action": "jump"}]
        recorded = self.record({**own, "steps": steps})
        self.assert_has(recorded, **own)
        for step, original in zip(recorded["steps"], steps, strict=True):
            self.assert_has(step, **original)

    def test_an_unreadable_record_hides_no_other(self):
        result = self.beamcheck("record", "-", stdin=lines(full(), "{", full()), status=2)
        self.assertEqual(len(parse_lines(result.stdout)), 2)
        self.assertNotEqual(result.stderr, "")


class Check(Case):
    def test_a_missing_or_stale_snapshot_is_1_and_nothing_changes(self):
        partial, no_start = full(), full()
        del partial["steps"][1]["expect"]["edits"], no_start["start"]
        for transcript in (STALE, bare(WIN), partial, no_start, full(final={**LAST, "score": 0})):
            path = self.write("a.json", transcript)
            result = self.beamcheck("record", "--check", "a.json", status=1)
            self.assertIn("a.json", result.stdout + result.stderr)
            self.assertEqual(path.read_text(), json.dumps(transcript))

    def test_layout_does_not_matter(self):
        self.beamcheck("record", "--check", self.write("a.json", json.dumps(full(), indent=7)))


class Update(Case):
    def update(self, name, content):
        path = self.write(name, content)
        self.beamcheck("record", "--update", name)
        self.beamcheck("record", "--check", name)
        return path

    def test_a_document_gets_one_board_row_a_line(self):
        text = self.update("a.json", json.dumps(STALE, indent=2)).read_text()
        self.assertRegex(text, r'\n *"\.\.\*\.",\n *"\*\*/#"\n')

    def test_lines_stay_lines_an_array_an_array_and_gzip_gzipped(self):
        self.assertEqual(len(parse_lines(self.update("a.jsonl", lines(STALE, STALE)).read_text())),
                         2)
        self.assertIsInstance(json.loads(self.update("b.json", [STALE]).read_text()), list)
        packed = self.update("c.jsonl.gz", gzip.compress(lines(STALE, STALE).encode()))
        self.assertEqual(len(parse_lines(gzip.decompress(packed.read_bytes()).decode())), 2)

    def test_users_values_are_kept_to_the_letter(self):
        values = ["NaN", "-Infinity", "123456789012345678901234567890", "1e999", "1.10",
                  "0.12345678901234567890123", r'"\ud83d"']
        text = self.update("a.json", splice({**STALE, "mine": "@"}, f"[{','.join(values)}]"))
        for value in values:
            self.assertIn(value, text.read_text())

    def test_it_touches_and_names_only_the_files_that_change(self):
        fresh = self.write("runs/fresh.json", full())
        self.write("runs/stale.json", STALE)
        os.utime(fresh, (1, 1))
        result = self.beamcheck("record", "--update", "runs")
        self.assertIn("stale.json", result.stdout + result.stderr)
        self.assertNotIn("fresh.json", result.stdout + result.stderr)
        self.assertEqual(fresh.stat().st_mtime, 1)

    def test_permissions_and_symbolic_links_survive(self):
        real, link = self.write("real.json", STALE), self.folder / "link.json"
        real.chmod(0o640)
        link.symlink_to(real)
        self.beamcheck("record", "--update", link)
        self.beamcheck("verify", real)
        self.assertTrue(link.is_symlink())
        self.assertEqual(real.stat().st_mode & 0o777, 0o640)

    def test_it_refuses_a_file_of_which_it_would_lose_anything(self):
        self.write("levels.json", [BEND])
        files = {"comment": "// mine\n" + lines(STALE), "fence": f"```\n{lines(STALE)}```\n",
                 "inner-comment": splice({**STALE, "id": "@"}, "1 /* mine */"),
                 "torn": lines(STALE, '{"steps": ['), "misspelt": lines(claiming({"scroe": 1})),
                 "actions": lines([WIN]), "other-levels": lines({**STALE, "levels": [SHUT_IN]})}
        for name, content in files.items():
            with self.subTest(name):
                path, other = self.write(name, content), self.write("good.json", STALE)
                result = self.beamcheck("record", "--update", "--levels", "levels.json", name,
                                        other, status=2)
                self.assertIn(name, result.stderr)
                self.assertEqual(path.read_text(), content)
                self.beamcheck("verify", other)

    def test_it_refuses_a_file_that_it_could_not_read_back(self):
        wide = {**BEND, "grid": ["." * 64] * 64}
        content = lines(bare(*[REFUSED] * 16_000, levels=[wide]))
        path = self.write("a.jsonl", content)
        self.beamcheck("record", "--update", path, status=2)
        self.assertTrue(path.read_text() == content)

    def test_standard_input_cannot_be_updated(self):
        self.beamcheck("record", "--update", "-", stdin=lines(STALE), status=2)

    def test_a_full_disk_loses_nothing_and_leaves_nothing(self):
        def fill_disk():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        path, out = self.write("a.json", STALE), self.write("out.json", "older")
        for args in (["--update"], ["-o", out]):
            self.beamcheck("record", *args, path, status=2, preexec_fn=fill_disk)
            self.assertEqual((path.read_text(), out.read_text()), (json.dumps(STALE), "older"))
            self.assertCountEqual(self.folder.iterdir(), [path, out])


class Layouts(Case):
    def test_update_keeps_an_array_of_several_and_a_lone_line_of_ndjson(self):
        self.write("runs.json", [STALE, STALE])
        self.write("run.ndjson", lines(STALE))
        self.beamcheck("record", "--update", "runs.json", "run.ndjson")
        [line] = parse_lines((self.folder / "run.ndjson").read_text())
        self.assertEqual(line["steps"], [full()["steps"][1]])
        self.assertEqual(json.loads((self.folder / "runs.json").read_text()), [line, line])

    def test_a_users_own_board_is_kept_whatever_it_holds(self):
        mine = [{"board": 7}, {"board": [1, 2]}]
        path = self.write("run.json", {**STALE, "mine": mine, "final": None})
        self.beamcheck("record", "--update", path)
        self.assert_has(json.loads(path.read_text()), mine=mine, final=None)
