"""`verify` reads steps and legal actions straight from the text, if they are spelt as usual. A
space before the list's colon rules that out, and must make no difference to any report."""

import json
import re

from harness import BEND, REFUSED, WIN, Case, claiming, lines
from log_writers import Call, compact, completions
from model import NEXT_LEVEL, Game, place, play, rotate

EMPTY = {"grid": ["....."] * 3, "source": {"row": 0, "col": -1, "dir": "right"},
         "target": {"row": 3, "col": 4}}
LEGAL = [place(row, col, mirror) for row in range(3) for col in range(5) for mirror in "/\\"]
START = compact({"observation": play([EMPTY], [])["start"]})
URL = "http://127.0.0.1/api/games/laser-reflect"


def one_byte_off(text, offsets):
    for at in offsets:
        for new in ("", chr(ord(text[at]) ^ 1), "0" + text[at], text[at] * 2):
            yield text[:at] + new + text[at + 1:]


def transcript(write=compact):
    moves = [REFUSED, place(-1, 10, "/"), place(1, 1, "\\"), WIN, NEXT_LEVEL]
    played = play([BEND], moves)
    return write({"levels": [BEND], "start": played["start"], "steps": played["steps"]})


def refusal(write=compact):
    return write({"ok": False, "error": "no_mirror", "legalActions": LEGAL})


def as_exchanges(reply):
    return lines('{"request":{},"response":%s}' % START,
                 '{"request":{"action":%s},"response":%s}' % (compact(rotate(0, 0)), reply))


def as_har(reply):
    init = {"method": "GET", "url": f"{URL}/init"}
    move = {"method": "POST", "url": f"{URL}/action",
            "postData": {"text": compact({"action": rotate(0, 0)})}}
    return compact({"log": {"entries": [
        {"request": request, "response": {"content": {"text": text}}}
        for request, text in ((init, START), (move, reply))]}})


def as_chat(reply):
    return completions([Call("new_game", {}, START), Call("act", rotate(0, 0), reply)], "model")


LOGS = (as_exchanges, as_har, as_chat)


def both_ways(texts, key):
    """The texts as they take the shortcut, and as they do not. No byte moves."""
    return [[re.sub(f'"{key}": ?', f'"{key}"{colon}', text, count=1) for text in texts]
            for colon in (": ", " :")]


class Shortcuts(Case):
    def same_kinds(self, with_shortcut, without):
        for one, other in zip(with_shortcut, without, strict=True):
            self.assertEqual(one, other)
        return [verdict["verdict"] for verdict in without]

    def transcripts(self, *texts):
        return self.same_kinds(*(self.report("--from", "native", "-", stdin=lines(*way))
                                 for way in both_ways(texts, "steps")))

    def replies(self, as_log, *texts, args=()):
        def report(way):
            paths = [self.write(f"{number}.json", as_log(text)) for number, text in enumerate(way)]
            return self.report("--levels", self.write("levels.json", [EMPTY]), *args, *paths)

        return self.same_kinds(*map(report, both_ways(texts, "legalActions")))

    def test_steps_that_are_one_byte_off(self):
        for text in (transcript(), transcript(json.dumps)):
            offsets = range(text.index('[{"action"'), len(text))
            kinds = self.transcripts(text, *one_byte_off(text, offsets))
            self.assertEqual(kinds[0], "pass")
            self.assertEqual(set(kinds), {"pass", "mismatch", "unreadable"})

    def test_a_backslash_that_escapes_a_slash_is_no_mirror(self):
        text = compact(play([EMPTY], [place(1, 1, "\\"), place(1, 2, "/")]))
        self.assertEqual(self.transcripts(text, text.replace(r".\\/", r".\/")),
                         ["pass", "mismatch"])

    def test_a_fault_in_the_start_does_not_hide_broken_steps(self):
        text = transcript().replace('"start":{', '"start":{"levle":0,').replace("true", "ture")
        self.assertEqual(self.transcripts(text), ["unreadable"])

    def test_true_steps_elsewhere_do_not_vouch_for_a_transcript(self):
        true, false = transcript(), transcript().replace('"edits":1', '"edits":2')
        nested = '{"draft":%s,%s' % (true, false[1:])
        stand_in = '{"draft":%s,%s' % (true, compact({"levels": [BEND], "steps": ["\0"]})[1:])
        self.assertEqual(self.transcripts(nested, stand_in), ["mismatch", "unreadable"])

    def test_legal_actions_that_are_one_byte_off(self):
        for as_log in LOGS:
            for text in (refusal(), refusal(json.dumps)):
                start = text.index("[")
                offsets = [*range(start, start + 65), *range(len(text) - 20, len(text))]
                with self.subTest(as_log.__name__):
                    kinds = self.replies(as_log, text, *one_byte_off(text, offsets))
                    self.assertEqual(kinds[0], "pass")
                    self.assertIn("mismatch", kinds)

    def test_legal_actions_are_still_a_set(self):
        lists = [LEGAL[::-1], LEGAL + LEGAL[:1], LEGAL[1:], LEGAL[:-1], LEGAL + [NEXT_LEVEL]]
        texts = [refusal().replace(compact(LEGAL), compact(actions)) for actions in lists]
        for as_log in LOGS:
            self.assertEqual(self.replies(as_log, *texts), ["pass"] * 2 + ["mismatch"] * 3)

    def test_true_legal_actions_elsewhere_do_not_vouch_for_a_reply(self):
        texts = [compact({"draft": {"legalActions": LEGAL}, "ok": False, "error": "no_mirror",
                          "legalActions": own}) for own in ([], ["\0"])]
        for as_log in LOGS:
            self.assertEqual(self.replies(as_log, *texts), ["mismatch", "unreadable"])

    def test_a_pointer_may_lead_into_the_legal_actions(self):
        args = ("--field", "edits=/legalActions/2/col")
        for as_log in LOGS:
            self.assertEqual(self.replies(as_log, refusal(), args=args), ["mismatch"])

    def test_a_reply_may_hold_a_null_character_or_other_legal_actions(self):
        texts = [compact({"mine": "\0", **json.loads(refusal())}),
                 compact({"draft": {"legalActions": LEGAL}, "ok": False, "error": "no_mirror",
                          "legalActions": ["x"]})]
        for as_log in LOGS:
            self.assertEqual(self.replies(as_log, *texts), ["pass", "unreadable"])

    def test_a_laser_move_in_reflection_is_refused_and_its_claims_are_checked(self):
        runs = [{"puzzle": {"board": ["...."] * 4},
                 "steps": [{"action": WIN, "expect": {"ok": ok, "board": ["...."] * 4}}]}
                for ok in (False, True)]
        self.assertEqual(self.transcripts(*map(compact, runs)), ["pass", "mismatch"])

    def test_every_field_is_checked_whichever_others_are_left_out(self):
        true = Game([BEND]).step(WIN)
        board = {"board": true.pop("board")}
        false = {"ok": False, "error": "wall", "level": 1, "phase": "playing", "edits": 2,
                 "score": 2, "gameOver": True, "beamEnd": "wall", "beamLength": 2}
        honest = [board, {"legalActions": [NEXT_LEVEL]},
                  *({key: true[key], **board} for key in true)]
        forged = [{"legalActions": []}, {**true, "legalActions": []},
                  {"score": 2, "legalActions": [NEXT_LEVEL]},
                  *({key: false[key], **board} for key in false)]
        kinds = self.transcripts(*(compact(claiming(expect)) for expect in honest + forged))
        self.assertEqual(kinds, ["pass"] * len(honest) + ["mismatch"] * len(forged))
