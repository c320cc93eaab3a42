"""The commands of docs/benchmarking.md, which print what it shows."""

import csv
import shutil

from harness import ROOT
from manual import ShellCase, blocks

PAGE = ROOT / "docs" / "benchmarking.md"


class Benchmarking(ShellCase):
    def test_from_nothing_to_a_ranking(self):
        self.install("bin/beamcheck")
        shutil.copytree(ROOT / "docs" / "examples", self.folder / "docs" / "examples")
        careful = "set -e; export no_proxy='*'; trap 'kill $! 2>/dev/null || true; wait' EXIT\n"
        [shown] = blocks(PAGE, "")
        self.assertIn(shown, self.shell(careful + "".join(blocks(PAGE, "sh"))).stdout)
        with open(self.folder / "ranking.csv", newline="") as file:
            self.assertEqual([
                (row["rank"], row["agent"], row["setsPlayed"]) for row in csv.DictReader(file)],
                             [("1", "ann", "30"), ("2", "bob", "30"), ("3", "cat", "30")])
        self.assertIn('"tier":"hard"', (self.folder / "ranking.html").read_text("utf-8"))
