"""The HTML report's viewer: false claims in words, the agent's words, and large boards."""

import reflection_model
from closings import chat, laser, said
from harness import WIN, bare
from model import place, play
from report_page import HOSTILE, PageCase

# Whether a node is whole on the screen, and not hidden behind anything.
IN_VIEW = """(({left, top, right, bottom}) => left >= 0 && top >= 0 && right <= innerWidth &&
    bottom <= innerHeight && node.parentNode.contains(
        document.elementFromPoint((left + right) / 2, (top + bottom) / 2)
    ))(node.getBoundingClientRect())"""


def falsified(run, step, row, col):
    board = run["steps"][step - 1]["expect"]["board"]
    board[row] = board[row][:col] + "#" + board[row][col + 1:]
    return run


def large_level():
    level = {"grid": ["." * 40] * 40, "source": {"row": 0, "col": -1, "dir": "right"},
             "target": {"row": 39, "col": 40}}
    return falsified(play([level], [place(0, 30, "\\"), place(9, 9, "/")]), 1, 37, 33)


def large_puzzle():
    board = ["/" + "." * 11, *["." * 12] * 10, "." * 11 + "O"]
    return falsified(reflection_model.play({"board": board}, [reflection_model.SUBMIT]), 1, 10, 9)


class Boards(PageCase):
    def boxes(self, selector):
        return self.browser.each(selector, "node.getBoundingClientRect().toJSON()")

    def test_lists_and_later_claims_are_compared_in_words(self):
        run = reflection_model.play({"board": ["#" * 12] * 12}, [reflection_model.SUBMIT] * 9)
        run["steps"][0]["expect"]["wrongEdges"].remove("R11")
        for step in range(2, 10):
            falsified(run, step, 11, step)
        self.load([run], address="#run=1")
        self.assertIn('wrongEdges leaves out "R11"', self.text(".account .mismatch"))
        self.browser.press("End")
        self.assertIn('row 11, column 9 has "#", not "."', self.text(".account .mismatch"))

    def test_the_agents_words_stand_beside_its_step(self):
        start, first, second = laser(1, 1)
        log = chat(said("Let me begin."), start, said(f"<think>hm</think>{HOSTILE[0]}\n\nGo."),
                   first, second)
        native = bare(WIN)
        native["steps"][0]["thought"] = "x" * 1000
        self.load([log, native], address="#run=1&step=1", status=0)
        self.assertEqual(self.text("blockquote"), f"The agent said{HOSTILE[0]}\nGo.")
        self.browser.press("ArrowRight")
        self.assertEqual(self.text("blockquote"), "")
        self.browser.load(self.page.as_uri() + "#run=2&step=1")
        self.assertEqual(self.text("blockquote"), f"The agent said{'x' * 600}…")

    def test_on_a_desktop_large_boards_use_the_space_and_are_numbered(self):
        for run, last in ((large_level(), "30"), (large_puzzle(), "11")):
            self.load([run], address="#run=1&step=0")
            [board] = self.boxes(".board")
            self.assertGreater(board["height"], 600)
            self.assertLessEqual(board["bottom"], 900)
            self.assertEqual(self.browser.texts(".index").count(last), 2)
            self.assertGreater(min(box["height"] for box in self.boxes(".board text")), 10)

    def test_on_a_phone_boards_are_stacked_and_enlarge_around_the_false_cell(self):
        self.browser.resize(390, 800)
        self.addCleanup(self.browser.resize, 1280, 900)
        for run in (large_level(), large_puzzle()):
            self.load([{**run, "id": "run", "agent": "model-" * 10}])
            self.browser.value("document.querySelector('#run-rows').scrollIntoView()")
            self.assertEqual(self.browser.each("#run-rows :is(.badge, .remark div)", IN_VIEW),
                             [True] * 2)
            self.open_run("run")
            self.assertEqual(
                self.browser.each("dialog :is(header .badge, .callout.mismatch p)", IN_VIEW),
                [True] * 2)
            claimed, true = self.boxes(".board")
            self.assertGreater(true["top"], claimed["bottom"])
            self.assertGreater(claimed["width"], 340)
            self.browser.click(".enlarge")
            for cell, pane in zip(self.boxes(".differs"), self.boxes(".pane"), strict=True):
                self.assertGreater(cell["width"], 30)
                self.assertTrue(pane["left"] < cell["left"] < cell["right"] < pane["right"])
                self.assertTrue(pane["top"] < cell["top"] < cell["bottom"] < pane["bottom"])
            self.assertEqual(
                self.browser.each("html, dialog", "node.scrollWidth - node.clientWidth"), [0, 0])
