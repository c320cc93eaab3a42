"""The goldens pass, cover the rules, and notice any change."""

import copy
import json
import re

from harness import GOLDEN, ROOT, Case
from model import play

FILES = sorted((GOLDEN / "laser-reflect").rglob("*.json"))
GOLDENS = [json.loads(path.read_text()) for path in FILES]


def snapshots(transcript):
    return [transcript["start"], *(step["expect"] for step in transcript["steps"])]


def documented(field):
    """The names in the first column of the rules' table for this field."""
    table = (ROOT / "docs" / "rules.md").read_text().split(f"\n| `{field}` |")[1].split("\n\n")[0]
    return set(re.findall(r"^\| `(\w+)` \|", table, re.MULTILINE))


def falsified(field, value):
    if isinstance(value, bool):
        return not value
    if isinstance(value, int):
        return value + 1
    if field == "board":
        return [*value[:-1], value[-1][:-1] + ("*" if value[-1][-1] == "." else ".")]
    names = {"phase": ("playing", "solved"), "beamEnd": ("edge", "wall"),
             "error": ("wall", "target")}[field]
    return names[value == names[0]]


class Goldens(Case):
    def test_every_step_of_every_golden_passes(self):
        verdicts = self.report(GOLDEN / "laser-reflect", "--require", "checked")
        self.assert_kinds(verdicts, *["pass"] * len(FILES))

    def test_no_snapshot_is_missing_or_stale(self):
        self.beamcheck("record", "--check", GOLDEN)

    def test_the_independent_model_agrees(self):
        for golden in GOLDENS:
            with self.subTest(golden["id"]):
                actions = [step["action"] for step in golden["steps"]]
                self.assertEqual(snapshots(golden), snapshots(play(golden["levels"], actions)))

    def test_each_refusal_and_beam_end_has_a_golden(self):
        for field in ("error", "beamEnd"):
            seen = {state.get(field) for golden in GOLDENS for state in snapshots(golden)}
            self.assertEqual(seen - {None}, documented(field))

    def test_changing_any_one_field_names_that_step_and_field(self):
        cases = []
        for golden in GOLDENS:
            for step, snapshot in enumerate(snapshots(golden)):
                for field, value in snapshot.items():
                    changed = copy.deepcopy(golden)
                    claimed = snapshots(changed)[step][field] = falsified(field, value)
                    cases.append((changed, dict(step=step, field=field, claimed=claimed,
                                                actual=value)))
        for (changed, mismatch), verdict in zip(cases, self.verdicts([c[0] for c in cases])):
            self.assert_has(verdict, id=changed["id"], verdict="mismatch")
            self.assert_has(verdict["mismatch"], **mismatch)
