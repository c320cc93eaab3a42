"""What a transcript may say, and how each claim is judged."""

import json

from harness import BEND, REFUSED, WIN, Case, bare, claiming, full, splice
from model import NEXT_LEVEL, Game, place
from reflection_model import exam, tap
from reflection_samples import BOARD


class Structure(Case):
    def test_a_stray_field_is_noted_in_any_case_and_with_any_separators(self):
        for key, value in ("game_over", True), ("Score", 9), ("mine", {"beam-length": 1}):
            [note] = self.verdict(full(**{key: value}))["notes"]
            self.assertIn(f'"{key}" was not checked', note)
        self.assert_has(self.verdict(full(**{"scores": 1, "": 2})), notes=None)

    def test_only_steps_is_required(self):
        verdict = self.verdict({"steps": [{"action": place(0, 0, "/")}]})
        self.assert_has(verdict, verdict="pass", game="laser-reflect", levelsFrom="builtin",
                        levelCount=5)

    def test_format_and_game_may_be_stated(self):
        self.assert_all("pass", [full(format="beamcheck/1", game="laser-reflect")])

    def test_a_wrong_shape_is_unreadable(self):
        self.assert_unreadable(
            (full(format="beamcheck/2"), "beamcheck/2"), (full(game="chess"), "chess"),
            (full(id=["a"]), "id"), (full(agent={}), "agent"), (full(steps="none"), "steps"),
            (full(start=3), "start"), (full(final=[]), "final"), (claiming("yes"), "expect"),
            ({"levels": [BEND], "start": {"score": 0}}, "steps"), (full(findings=1), "findings"))

    def test_nothing_to_judge_is_unreadable(self):
        self.assert_all("unreadable", [bare(), bare("jump"), claiming({"ok": None}, action=7)])

    def test_one_claim_or_one_well_formed_action_is_enough(self):
        self.assert_all("pass", [bare(start={"score": 0}), bare(REFUSED),
                                 claiming({"ok": False}, action=7)])

    def test_a_malformed_or_missing_action_is_a_refused_move(self):
        actions = [None, 3, "place", [], {}, {"type": "Place"}, {**WIN, "row": "2"},
                   {**WIN, "row": 2.5}, {**WIN, "row": True}, {**WIN, "col": None},
                   {**WIN, "orientation": "slash"}, {"type": "place", "row": 2, "col": 2}]
        transcript = bare(*actions, WIN)
        transcript["steps"].insert(0, {"expect": {"error": "malformed_action"}})
        self.assert_has(self.verdict(transcript), verdict="pass", score=1,
                        refused={"malformed_action": len(actions) + 1})

    def test_a_cell_is_out_of_bounds_by_however_much(self):
        step = claiming({"error": "out_of_bounds"}, action={**WIN, "row": "@"})
        rows = [2**8 + 2, 2**32 + 2, 2**63, 2**64 + 2, -10**30, "1e30"]
        self.assert_all("pass", [splice(step, str(row)) for row in rows])


class Claims(Case):
    def test_start_is_step_0_and_has_no_ok(self):
        score, ok = self.verdicts([full(start={"score": 1}), full(start={"ok": True})])
        self.assert_mismatch(score, 0, "score")
        self.assert_mismatch(ok, 0, "ok")

    def test_final_is_compared_with_the_last_step(self):
        true, false, no_steps = self.verdicts([
            full(final={"ok": True, "score": 1, "gameOver": True}), full(final={"score": 0}),
            bare(final={"edits": 1})])
        self.assert_has(true, verdict="pass")
        self.assert_mismatch(false, 3, "score")
        self.assert_mismatch(no_steps, 0, "edits")

    def test_a_null_claim_is_no_claim(self):
        for verdict in self.verdicts([claiming({"score": None, "board": None}), claiming(None)]):
            self.assert_has(verdict, verdict="pass", checked=0, fields=None)

    def test_a_claim_of_the_wrong_type_is_unreadable(self):
        claims = [("ok", 1), ("ok", "true"), ("error", 3), ("level", "0"), ("phase", 1),
                  ("edits", True), ("score", "1"), ("gameOver", 0), ("beamEnd", []),
                  ("beamLength", {}), ("board", "..T."), ("board", [1]), ("legalActions", 1)]
        self.assert_unreadable(*[(claiming({key: value}), key) for key, value in claims])

    def test_a_claim_on_a_field_that_the_step_lacks_is_a_mismatch(self):
        self.assert_mismatch(self.verdict(claiming({"error": "wall"})), 1, "error")

    def test_a_nearly_true_claim_is_false(self):
        board = ["..T.", "..*.", "**/#"]
        claims = [{"phase": "Solved"}, {"score": 2**32 + 1}, {"score": -1}, {"board": []},
                  {"board": board[:2]}, {"board": [*board, ""]}, {"board": ["".join(board)]},
                  {"board": ["..T", "...*.", "**/#"]}, {"board": ["..T.", "....", "../#"]}]
        self.assert_all("mismatch", [claiming(claim) for claim in claims])

    def test_the_first_false_field_is_in_written_order_whatever_the_files_order(self):
        false = {"ok": True, "error": "wall", "level": 1, "phase": "solved", "edits": 1, "score": 1,
                 "gameOver": True, "beamEnd": "edge", "beamLength": 9, "board": ["."],
                 "legalActions": []}
        fields = list(false)
        records = [claiming({key: false[key] for key in reversed(fields[first:])}, REFUSED)
                   for first in range(len(fields))]
        for field, verdict in zip(fields, self.verdicts(records)):
            self.assert_mismatch(verdict, 1, field)

    def test_legal_actions_are_a_set(self):
        legal = Game([BEND]).legal_actions()
        self.assert_all("pass", [claiming({"legalActions": actions}, REFUSED)
                                 for actions in (legal, legal[::-1], legal + legal[:1])])
        wrong = [legal[1:], legal[1:] + legal[-1:], legal + [NEXT_LEVEL],
                 legal + [{"type": "fly"}]]
        for verdict in self.verdicts([claiming({"legalActions": w}, REFUSED) for w in wrong]):
            self.assert_mismatch(verdict, 1, "legalActions")

    def test_a_finding_is_a_mismatch_ahead_of_its_steps_claims(self):
        def finding(step):
            return [{"step": step, "field": "state", "message": "it was rewound"}]

        alone, same_step, later = self.verdicts([
            full(findings=finding(2)), claiming({"ok": False}, findings=finding(1)),
            full(start={"score": 9}, findings=finding(2))])
        self.assert_mismatch(alone, 2, "state")
        self.assertIn("it was rewound", alone["message"])
        self.assert_mismatch(same_step, 1, "state")
        self.assert_mismatch(later, 0, "score")

    def test_a_finding_past_the_last_step_does_not_pass(self):
        verdict = self.verdict(full(findings=[{"step": 9, "field": "state", "message": "lost"}]))
        self.assertNotEqual(verdict["verdict"], "pass")


class Keys(Case):
    def test_an_unknown_claim_is_unreadable_with_the_nearest_key(self):
        self.assert_unreadable(
            (claiming({"scroe": 1}), "scroe", "score"),
            (full(start={"beam_end": "wall"}), "beam_end", "beamEnd"),
            (full(final={"gameover": True}), "gameover", "gameOver"),
            (claiming({"temperature": 1}), "temperature"))

    def test_a_near_miss_of_a_missing_key_is_unreadable(self):
        self.assert_unreadable(
            (bare(steps=[{"action": WIN, "expected": {"score": 9}}]), "expected", r"expect\b"),
            (bare(steps=[{"action": WIN}, {"acton": WIN}]), "acton", "action"),
            (bare(WIN, Final={"score": 9}), "Final", "final"),
            (bare(WIN, strat={"score": 9}), "strat", "start"),
            (bare(WIN, final_state={"score": 9}), "final_state", "final"),
            (bare(steps=[{"action": WIN, "expected": 9}]), "expected", r"expect\b"),
            (bare(WIN, gmae="reflection"), "gmae", "game"),
            (bare(WIN, fromat="beamcheck/2"), "fromat", "format"),
            ({"levles": [BEND], "steps": [{"action": WIN}]}, "levles", "levels"))

    def test_a_known_key_given_twice_is_unreadable(self):
        self.assert_unreadable(
            (splice(claiming({"score": "@"}), '9, "score": 1'), "score"),
            (splice(claiming({"score": "@"}), 'null, "score": 1'), "score"),
            (splice(claiming("@"), '{"score": 9}, "expect": {}'), "expect"),
            (splice(bare(WIN, id="@"), '1, "steps": []'), "steps"),
            (splice(bare(WIN, levels=[{**BEND, "name": "@"}]), '"a", "grid": ["."]'), "grid"))

    def test_other_keys_are_the_users_own(self):
        step = {"action": {**WIN, "why": "up"}, "expect": {"ok": True}, "expected": {"ok": False}}
        self.assert_all("pass", [
            bare(steps=[step], levels=[{**BEND, "author": "me"}]),
            bare(WIN, name="a run", started="2025-01-02", labels=["easy"]),
            splice(full(note="@"), '1, "note": 2'),
            json.dumps(full()).replace('"score"', r'"\u0073core"')])

    def test_a_snapshot_field_out_of_place_earns_a_note(self):
        top, step, clean = self.verdicts([
            full(score=9), bare(steps=[{"action": WIN, "beamEnd": "wall"}]), full()])
        self.assert_kinds([top, step], "pass", "pass")
        self.assertIn("score", " ".join(top["notes"]))
        self.assertIn("beamEnd", " ".join(step["notes"]))
        self.assert_has(clean, notes=None)
        deep = self.verdict(full(history=[{"seen": {"score": 9}}]))
        self.assertIn("history", " ".join(deep["notes"]))


class OddKeys(Case):
    def test_a_known_key_given_twice_is_unreadable_wherever_it_is(self):
        laser = full(findings=[{"step": 1, "field": "state", "message": "edited"}])
        module = {"puzzle": exam(BOARD), "steps": [{"action": tap(1, 1, 0),
                                                    "expect": {"strikes": 0}}]}
        self.assert_unreadable(*(
            (json.dumps(run).replace(f'"{key}": ', f'"{key}": {value}, "{key}": ', 1),
             f'"{key}".* twice')
            for run, key, value in (
                (laser, "dir", '"right"'), (laser, "grid", "[]"), (laser, "field", '"x"'),
                (module, "top", "[]"), (module, "warps", "[]"), (module, "strikes", 0))),
            (splice(full(levels=[{**BEND, "target": "@"}]), '{"row": 0, "col": 2, "row": 0}'),
             '"row".* twice'))

    def test_keys_come_in_any_order_and_a_null_is_no_key(self):
        def backwards(value, **nulls):
            return {**dict(reversed(value.items())), **nulls}

        def module(strikes):
            puzzle = {"clues": backwards(exam(BOARD)["clues"], mine=1), "warps": None,
                      "board": BOARD, "icons": None}
            return {"puzzle": puzzle, "steps": [
                {"action": {"type": "submit", "row": None, "mine": 1, "col": None},
                 "expect": {"error": None, "strikes": strikes, "ok": None}}]}

        def laser(score):
            level = backwards({**BEND, "target": backwards(BEND["target"], mine=1),
                               "source": backwards(BEND["source"], mine=1)}, name=None)
            return claiming({"score": score, "ok": None}, levels=[level])

        verdicts = self.verdicts([module(1), laser(1), module(0), laser(0)])
        self.assert_has(verdicts[0], verdict="pass", fields=["strikes"], notes=None)
        self.assert_has(verdicts[1], verdict="pass", fields=["score"], notes=None)
        self.assert_mismatch(verdicts[2], 1, "strikes")
        self.assert_mismatch(verdicts[3], 1, "score")

    def test_a_required_key_that_is_null_is_missing(self):
        clues = exam(BOARD)["clues"]
        self.assert_unreadable(*((run, f'"{key}" is missing') for key, run in (
            ("row", full(levels=[{**BEND, "target": {"row": None, "col": 2}}])),
            ("row", full(levels=[{**BEND, "target": {"col": 2, "row": None}}])),
            ("dir", full(levels=[{**BEND, "source": {"row": 2, "col": -1, "dir": None}}])),
            ("col", full(levels=[{**BEND, "source": {"dir": "up", "row": 2, "col": None}}])),
            ("grid", full(levels=[{**BEND, "grid": None}])),
            ("top", {"puzzle": {"clues": {**clues, "top": None}}, "steps": []}),
            ("top", {"puzzle": {"clues": {"left": clues["left"], "top": None}}, "steps": []}),
            ("step", full(findings=[{"field": "state", "message": "edited", "step": None}])),
            ("field", full(findings=[{"step": 1, "field": None, "message": "edited"}])))))

    def test_a_far_miss_is_the_users_own_key_but_a_near_one_is_not(self):
        self.assert_all("pass", [full(name="reflection"), full(theme="reflection"),
                                 full(producer="beamcheck/1")])
        self.assert_unreadable((bare(WIN, finl=[1]), 'mean "final"'))

    def test_messages_in_a_transcript_are_noted(self):
        messages = [{"role": "assistant", "content": "I won."}]
        for verdict in self.verdicts([full(mine=messages), full(mine={"messages": messages})],
                                     "--from", "native"):
            self.assert_has(verdict, verdict="pass", notes=[
                '"mine" was not checked: it holds messages, which a transcript does not have'])

    def test_a_claim_on_a_field_that_the_step_lacks_is_false_even_if_it_is_empty(self):
        run = {"puzzle": exam(BOARD), "steps": [{"action": tap(1, 1, 0),
                                                 "expect": {"wrongEdges": []}}]}
        self.assert_mismatch(self.verdict(run), 1, "wrongEdges")
