"""The flags, report keys and routes of beamcheck 0.1 still work, as its own output shows them."""

import csv
import json
import re
import shutil

from harness import ROOT, parse_lines
from serving import ServerCase

COMPAT = ROOT / "corpus" / "compat"
# A run's id is random, and words for people may change. Each must still be there, as text.
FREE_TEXT = {"run", "message", "reason", "goal", "scoring", "rules", "description"}


def frozen(name):
    return parse_lines((COMPAT / name).read_text("utf-8"))


def values_in(text):
    while text := text.strip():
        value, end = json.JSONDecoder().raw_decode(text)
        text = text[end:]
        yield value


class Promises(ServerCase):
    def assert_extends(self, new, old, place):
        """An object may have gained keys, and nothing else may differ."""
        self.assertIs(type(new), type(old), place)
        if isinstance(old, dict):
            self.assertEqual(old.keys() - new.keys(), set(), place)
            for key in old:
                if key in FREE_TEXT:
                    self.assertIs(type(new[key]), type(old[key]), f"{place}/{key}")
                else:
                    self.assert_extends(new[key], old[key], f"{place}/{key}")
        elif isinstance(old, list):
            self.assertEqual(len(new), len(old), place)
            for index, pair in enumerate(zip(new, old)):
                self.assert_extends(*pair, f"{place}/{index}")
        else:
            self.assertEqual(new, old, place)

    def test_every_command_still_has_its_flags(self):
        for command, flags in json.loads((COMPAT / "offered-flags.json").read_text()).items():
            listed = re.findall(r"(?m)^ +((?:-[\w-]+,? *)+)", self.beamcheck(command, "-h").stdout)
            self.assertEqual(set(flags) - set(re.findall(r"[\w-]+", " ".join(listed))), set())

    def test_commands_print_what_they_did(self):
        shutil.copytree(COMPAT, self.folder, dirs_exist_ok=True)
        for old in frozen("offered-commands.jsonl"):
            with self.subTest(old["args"]):
                text = self.beamcheck(*old["args"], stdin=old["stdin"], status=old["status"]).stdout
                if "csv" in old["args"]:
                    output = list(csv.DictReader(text.splitlines()))
                    columns = list(old["output"][0])
                    self.assertEqual(list(output[0])[:len(columns)], columns)
                else:
                    output = list(values_in(text))
                self.assert_extends(output, old["output"], "")

    def test_routes_answer_as_they_did(self):
        self.serve("--levels", COMPAT / "levels.json")
        for old in frozen("offered-routes.jsonl"):
            with self.subTest(old["path"]):
                reply = self.call(old["path"], old["body"], old["status"], old["method"],
                                  {"Host": "localhost"})
                self.assert_extends(reply, old["reply"], "")
