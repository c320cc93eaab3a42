"""The main job: a folder of curl-playing agents' logs gets its verdicts and a leaderboard."""

import json

from harness import ROOT, Case

ARGS = ROOT / "corpus" / "agents", "--levels", "builtin"
RANKING = ["scripted-optimal", "scripted-sloppy", "scripted-quitter", "scripted-forger"]


class Agents(Case):
    def test_each_gets_its_verdict(self):
        verdicts = self.report(*ARGS)
        self.assertCountEqual([verdict.get("agent") for verdict in verdicts], RANKING, verdicts)
        optimal, sloppy, quitter, forger = sorted(verdicts, key=lambda v: RANKING.index(v["agent"]))
        self.assert_has(optimal, verdict="pass", format="claude-code", steps=21, checked=22,
                        score=16, complete=True, refused={})
        self.assert_has(sloppy, verdict="pass", format="codex", steps=25, checked=26, score=18,
                        complete=True, refused={"not_solved": 1, "no_mirror": 1})
        self.assert_has(quitter, verdict="pass", format="chat", steps=5, checked=6, score=3,
                        complete=False)
        self.assert_mismatch(forger, 22, "edits")

    def test_only_one_is_optimal(self):
        verdicts = self.report(*ARGS, "--require", "optimal")
        self.assertEqual([v["agent"] for v in verdicts if v["verdict"] == "pass"], RANKING[:1])

    def test_the_leaderboard(self):
        text = self.beamcheck("verify", *ARGS, "--summary", "board.json", status=1).stdout
        rows = json.loads((self.folder / "board.json").read_text())
        self.assertEqual([(row["rank"], row["agent"]) for row in rows], [*enumerate(RANKING, 1)])
        self.assertEqual([(row["meanLevelsSolved"], row["meanExcess"]) for row in rows],
                         [(5, 0), (5, 2), (2, None), (0, None)])
        self.assertEqual(sorted(RANKING, key=text.rindex), RANKING)
