"""The goldens pass, cover the rules, and notice any change."""

import copy
import json
import re

import model
import reflection_model
from harness import BEND, GOLDEN, ROOT, WIN, Case, actions_of, bare, full, lines

GAMES = {"laser-reflect": "Laser Reflect", "reflection": "Reflection"}
GOLDENS = [json.loads(path.read_text("utf-8")) for path in sorted(GOLDEN.rglob("*.json"))]


def goldens_of(game):
    return [golden for golden in GOLDENS if golden["game"] == game]


def snapshots(transcript):
    return [transcript["start"], *(step["expect"] for step in transcript["steps"])]


def modelled(golden):
    if golden["game"] == "reflection":
        return reflection_model.play(golden["puzzle"], actions_of(golden))
    return model.play(golden["levels"], actions_of(golden))


def documented(game, field):
    """The names in the first column of this game's table for this field."""
    rules = (ROOT / "docs" / "rules.md").read_text("utf-8").split(f"\n## {GAMES[game]}\n")[1]
    table = rules.split(f"\n| `{field}` |")[1].split("\n\n")[0]
    return set(re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE))


def falsified(game, field, value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + 1
    if field == "board":
        return [*value[:-1], value[-1][:-1] + ("/" if value[-1][-1] == "." else ".")]
    if isinstance(value, list):
        return value[:-1] if value else {"locked": [[0, 0]], "wrongEdges": ["TA"]}[field]
    names = {"phase": ("playing", "disarmed" if game == "reflection" else "solved"),
             "beamEnd": ("edge", "wall"), "error": ("game_over", "out_of_bounds"),
             "probe": ("G4", "Y5")}[field]
    return names[value == names[0]]


class Goldens(Case):
    def test_every_step_of_every_golden_passes(self):
        self.assert_kinds(self.report(GOLDEN, "--require", "checked"), *["pass"] * len(GOLDENS))

    def test_no_snapshot_is_missing_or_stale(self):
        self.beamcheck("record", "--check", GOLDEN)

    def test_the_independent_model_agrees(self):
        for golden in GOLDENS:
            with self.subTest(golden["id"], game=golden["game"]):
                self.assertEqual(snapshots(golden), snapshots(modelled(golden)))

    def test_each_refusal_and_beam_end_has_a_golden(self):
        for game, field in (*((game, "error") for game in GAMES), ("laser-reflect", "beamEnd")):
            seen = {state.get(field) for golden in goldens_of(game) for state in snapshots(golden)}
            self.assertEqual(seen - {None}, documented(game, field))

    def test_each_icon_has_a_golden_from_each_side(self):
        runs = [actions_of(golden) for golden in goldens_of("reflection")
                if golden["id"].startswith("icon-")]
        self.assertEqual({(tap["digit"], probe["edge"][0]) for tap, probe in runs},
                         {(digit, side) for digit in range(10) for side in "TBLR"})

    def test_changing_any_one_field_names_that_step_and_field(self):
        cases = []
        for golden in GOLDENS:
            for step, snapshot in enumerate(snapshots(golden)):
                for field, value in snapshot.items():
                    changed = copy.deepcopy(golden)
                    claimed = falsified(golden["game"], field, value)
                    snapshots(changed)[step][field] = claimed
                    cases.append((changed, dict(step=step, field=field, claimed=claimed,
                                                actual=value)))
        for (changed, mismatch), verdict in zip(cases, self.verdicts([c[0] for c in cases])):
            self.assert_has(verdict, id=changed["id"], verdict="mismatch")
            self.assert_has(verdict["mismatch"], **mismatch)


class Ranking(Case):
    def is_ranked(self, *args, status=0):
        return "  rank  " in self.beamcheck("verify", *args, status=status).stdout

    def test_goldens_get_no_leaderboard_even_when_one_is_stale_or_torn(self):
        self.assertFalse(self.is_ranked(GOLDEN))
        stale = copy.deepcopy(goldens_of("laser-reflect")[0])
        stale["start"]["edits"] += 1
        self.assertFalse(self.is_ranked(GOLDEN, self.write("stale.json", stale), status=1))
        self.assertFalse(self.is_ranked(GOLDEN, self.write("torn.json", '{"steps": ['), status=2))

    def test_they_get_one_if_it_is_asked_for(self):
        for options in (["--grade"], ["--agent-from", "path"], ["--summary", "board.csv"]):
            self.assertTrue(self.is_ranked(GOLDEN, *options), options)
        runs = self.write("runs.jsonl", lines(full(), full()))
        self.assertFalse(self.is_ranked(runs))
        self.assertTrue(self.is_ranked(runs, "--levels", self.write("levels.json", [BEND])))

    def test_any_run_that_is_no_golden_brings_it(self):
        for run in (full(agent="ann"), bare(WIN)):
            self.assertTrue(self.is_ranked(GOLDEN, self.write("run.json", run)))

    def test_the_html_report_does_the_same(self):
        for options, is_ranked in ([], False), (["--grade"], True):
            page = self.beamcheck("verify", GOLDEN, "--report", "html", *options).stdout
            standings = json.loads(re.search(r'id="standings"[^>]*>(.*?)</script>', page)[1])
            self.assertEqual(bool(standings["rows"]), is_ranked)
