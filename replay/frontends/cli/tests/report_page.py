"""What the tests of the HTML report share."""

from browser import Chromium
from harness import BEND, REFUSED, WIN, Case, lines
from model import NEXT_LEVEL, place, play, remove

WANDER = [place(1, 3, "/"), REFUSED, place(2, 0, "\\"), remove(2, 0), WIN, NEXT_LEVEL]
WARPED = ["@L\\O.", ".O./\\", "\\/-\\/", "#7@-|", "\\/.#."]
HOSTILE = ["</script><script>document.title='hit'</script>", "<!--<script>",
           "<img src=x onerror=document.title='hit'>", "\"'&amp;]]>", "__proto__"]


def liar(**keys):
    """At step 3 it shows a mirror that it never placed, and hides two edits."""
    transcript = play([BEND], WANDER)
    transcript["steps"][2]["expect"].update(edits=0, board=["..T.", ".\\./", "\\..#"])
    return {**transcript, **keys}


class PageCase(Case):
    BROWSER = Chromium

    @classmethod
    def setUpClass(cls):
        cls.browser = cls.BROWSER()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        super().setUp()
        self.browser.complaints.clear()
        self.browser.requests.clear()
        self.page = self.folder / "report.html"

    def tearDown(self):
        self.assertEqual(self.browser.value("document.title"), "beamcheck report")
        self.assertEqual(self.browser.complaints, [])
        self.assertLessEqual(set(self.browser.requests), {self.page.as_uri()})

    def load(self, records, *args, address="", name="runs.jsonl", status=1):
        self.write(name, lines(*records))
        self.beamcheck("verify", name, "--report", "html", "-o", self.page, *args, status=status)
        self.browser.load(self.page.as_uri() + address)

    def open_run(self, name):
        self.browser.click("#run-rows a", name)
        self.browser.wait_for("document.querySelector('dialog').open")

    def close_run(self):
        self.browser.press("Escape")
        self.browser.wait_for(
            "!document.querySelector('dialog').open && !/run=/.test(location.hash)")

    def text(self, selector):
        return "".join(self.browser.texts(selector))

    def drawn(self, selector):
        return self.browser.each(f".board {selector}", "node.getAttribute('d')")

    def listed(self):
        return self.browser.texts("#run-rows a")

    def assert_step(self, step, steps):
        self.assertEqual(self.text(".account h3 small"), f"Step {step:,} of {steps:,}")
