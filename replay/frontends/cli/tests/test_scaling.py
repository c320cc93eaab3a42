"""The recipe of docs/scaling.md, run on this machine alone."""

import re

from harness import BEND, ROOT, WIN, bare, claiming, full, lines
from manual import ShellCase, blocks

PAGE = ROOT / "docs" / "scaling.md"
# Two files a shard, so that a few files make shards numbered past 9.
LIST, VERIFY, JOIN = (block.replace("--max-args 100", "--max-args 2")
                      for block in blocks(PAGE, "sh"))
JOIN_REPORTS = re.search("`(find shards.*?)`", PAGE.read_text("utf-8"))[1].replace("\\|", "|")


class Scaling(ShellCase):
    def setUp(self):
        super().setUp()
        self.install("bin/beamcheck")
        self.write("machines.txt", ":\n")
        self.write("exam.json", [BEND])
        self.write("logs/ann/it's $a {} run.jsonl", lines(full(), bare(WIN)))
        self.write("logs/bob/last.json", full())

    def spread(self):
        self.shell(LIST)
        self.shell(VERIFY, status=None)

    def assert_is_of_one_verify(self, status):
        self.beamcheck("verify", "logs", "--levels=exam.json", "--summary=one.csv", status=status)
        self.assertEqual(*((self.folder / name).read_bytes() for name in ("agents.csv", "one.csv")))

    def test_the_leaderboard_and_the_joined_report_are_those_of_one_verify(self):
        for number in range(19):
            self.write(f"logs/bob/{number}.json", full(id=number))
        self.spread()
        self.shell(JOIN)
        self.assertTrue((self.folder / "shards/11.jsonl").exists())
        self.assert_is_of_one_verify(0)
        whole = self.beamcheck("verify", "logs", "--levels=exam.json", "--report=json")
        self.assertEqual(self.shell(JOIN_REPORTS).stdout, whole.stdout)

    def test_failures_fail_it_and_count_on_the_leaderboard(self):
        self.write("logs/ann/false.json", claiming({"score": 7}))
        self.write("logs/bob/empty.json", "")
        self.spread()
        self.shell(JOIN, status=2)
        self.assert_is_of_one_verify(2)

    def test_a_shard_that_dies_is_named_and_alone_is_done_again(self):
        self.write("logs/cat/long.jsonl", lines(*[full()] * 50))
        # A limit on file size stops the second shard in mid-report, and would cut a profile.
        self.install("bin/beamcheck", 'ulimit -c 0; ulimit -f 4\n'
                     'LLVM_PROFILE_FILE=/dev/null exec "$BEAMCHECK" "$@"')
        self.spread()
        self.assertEqual(self.shell(JOIN, status=1).stdout, "not verified: logs/cat/long.jsonl\n")
        self.install("bin/beamcheck", 'echo >> started; exec "$BEAMCHECK" "$@"')
        self.shell(VERIFY)
        self.assertEqual((self.folder / "started").read_text(), "\n")
        self.shell(JOIN)
        self.assert_is_of_one_verify(0)

    def test_old_shards_are_not_reused(self):
        self.shell(LIST)
        self.shell(LIST, status=1)

    def test_no_logs_is_no_pass(self):
        self.shell("rm -r logs/*")
        self.spread()
        self.shell(JOIN, status=2)
