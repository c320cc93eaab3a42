"""The README's examples do what it says, and the manual's links lead somewhere."""

import json
import re
import shlex
import shutil
import unittest

from harness import ROOT
from manual import FENCE, ShellCase, blocks, prose
from model import NEXT_LEVEL
from serving import ServerCase

README = ROOT / "README.md"
PAGES = [README, *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("corpus/*/README.md"))]

NOT_RUN = {
    "scripts/test": "it runs this test",
    "scripts/fuzz": "it makes a build of its own, and .ci/run runs it",
}
PRINTS = {"show": r"(?i)step 1", "trace": r'"clues"', "icons": r"\n[-/\\|#OL7JF]+\n$",
          "play": r"place \d \d", "conform": r"fields compared", "verify": r"\d+ pass"}


def commands():
    """Each command, with the exit status that its comment promises: 0 unless it says."""
    for block in blocks(README, "sh"):
        for line in block.replace("\\\n", " ").splitlines():
            promise = re.search(r"#.*exits with (\d)", line)
            yield line, shlex.split(line, comments=True), int(promise[1]) if promise else 0


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    without_code = re.sub(r"`[^`]*`", "", prose(page))
    return [link for link in re.findall(r"\]\(([^)]+)\)", without_code) if "://" not in link]


class Examples(ShellCase, ServerCase):
    def setUp(self):
        super().setUp()
        self.install("scripts/run")
        for folder in ("corpus/agents", "docs/examples"):
            shutil.copytree(ROOT / folder, self.folder / folder)
        [self.sample] = blocks(README, "json")
        self.write("run.json", self.sample)

    def check_usage(self, script, *args):
        usage = re.search(r"# Usage: (.*)", (ROOT / script).read_text("utf-8"))[1]
        for word in (arg for arg in args if not arg.isdigit()):
            self.assertIn(word, re.findall(r"[\w-]+", usage))

    def check_server(self, args):
        at = args.index("--port")
        self.serve(*args[:at], *args[at + 2:])
        self.act(self.init()["state"], NEXT_LEVEL)
        self.stop()
        self.assert_kinds(self.report(args[args.index("--log") + 1]), "pass")

    def check_command(self, line, args, status):
        output = self.shell(line, stdin="hint\nquit\n", status=status).stdout
        if "-o" in args:
            self.check_file(self.folder / args[args.index("-o") + 1])
        elif "--update" in args:
            self.beamcheck("record", "--check", args[-1])
        else:
            self.assertRegex(output, PRINTS[args[0]])

    def check_file(self, path):
        if path.suffix == ".html":
            self.assertRegex(path.read_text("utf-8"), r"(?is)^<!doctype html>.*</html>\s*$")
        else:
            self.assert_kinds(self.report(path), "pass")

    def test_every_command_does_what_it_says(self):
        self.assertEqual({tag for tag, _ in FENCE.findall(README.read_text("utf-8"))},
                         {"sh", "text", "json", "python"})  # The package's tests run the last.
        for line, (program, *args), status in commands():
            with self.subTest(line):
                if program in NOT_RUN:
                    self.check_usage(program, *args)
                elif program != "scripts/run":
                    self.fail("teach this test to run the command")
                elif args[0] == "serve":
                    self.check_server(args[1:])
                else:
                    self.check_command(line, args, status)

    def test_the_output_that_is_shown_is_the_first_commands(self):
        line, _, status = next(commands())
        self.assertEqual([self.shell(line, status=status).stdout], blocks(README, "text"))

    def test_the_sample_passes_until_a_claim_is_changed(self):
        sample = json.loads(self.sample)
        self.assert_has(self.verdict(sample), verdict="pass", checked=2, complete=True)
        sample["steps"][0]["expect"]["score"] += 1
        self.assert_mismatch(self.verdict(sample), 1, "score")

    def test_the_transcripts_in_the_page_on_transcripts_pass(self):
        samples = [json.loads(text) for text in blocks(ROOT / "docs" / "transcripts.md", "json")]
        transcripts = [sample for sample in samples if "serial" not in sample]
        self.assertTrue(transcripts)
        for transcript in transcripts:
            self.assert_has(self.verdict(transcript), verdict="pass")


class Links(unittest.TestCase):
    def test_each_resolves(self):
        for page in PAGES:
            for link in links(page):
                with self.subTest(page=page.name, link=link):
                    name, _, anchor = link.partition("#")
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_the_readme_lists_every_page(self):
        pages = {f"docs/{page.name}" for page in ROOT.glob("docs/*.md")}
        self.assertEqual(pages - set(links(README)), set())
