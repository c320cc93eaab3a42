"""Finding the replies in a chat, and which of the calls without one ran."""

import json
from shlex import quote

from harness import REFUSED, WIN, lines
from log_writers import Call, anthropic, compact
from model import NEXT_LEVEL, Game, place, rotate
from reflection_model import SUBMIT, hold, probe, tap
from shell_play import curl
from test_chat import said
from test_exchanges import game
from test_finding_moves import (BOUND, TIMED_OUT, URL, WHOLE, FindingCase, acts, curls,
                                each, fails, forged, passes, played, reflection, sh, start,
                                unreadable, use, user)
from test_shortcuts import EMPTY

GAP = unreadable("does not show the moves that led to this reply")
SKIPPED = "a call was skipped: it had no reply"
HIDDEN = f"curl {URL} -d @body.json"


def third(result, pipe="", calls=None):
    """The usual game, whose third move has this result."""
    calls = calls or game()
    command = curl(URL, calls[3]["request"]) + pipe
    return start(calls) + curls(calls[1:3]) + sh(command, result) + curls(calls[4:])


def without(reply, *keys):
    return {key: value for key, value in reply.items() if key not in keys}


class Results(FindingCase):
    def test_an_envelopes_score_is_not_that_of_a_refusal_within(self):
        self.check_each_move({"envelope": lambda body, reply: use(
            "act", body, {"ok": True, "score": 93, "data": reply})})

    def test_a_reply_is_found_in_awkward_results(self):
        def in_parts(request, reply):
            call, result = use("act", request, "")
            return [call, {**result, "content": [{"text": 7}, {"text": compact(reply)}]}]

        def wrapped(wrap):
            return lambda request, reply: use("act", request, wrap(reply))

        self.check_each_move({
            "beside a part that is no text": in_parts,
            "under an envelope's own score": wrapped(
                lambda reply: {"ok": True, "score": 93, "data": reply} if reply["ok"] else reply),
            "under a score alone": wrapped(lambda reply: {"score": 77, "data": reply}),
            "under ok alone": wrapped(lambda reply: {"ok": True, "data": reply}),
            "after a torn line": wrapped(lambda reply: '"took": 3\n' + compact(reply)),
            "with the spec": wrapped(lambda reply: {**reply, "spec": "Turn the beam."}),
        })

    def test_a_few_fields_of_a_reply_are_checked(self):
        seen, table = game()[3]["response"], {}
        for field, (true, false) in {
            "legalActions": ({"legalActions": [NEXT_LEVEL]}, {"legalActions": [WIN]}),
            "edits": ({"level": 0, "edits": 2}, {"level": 0, "edits": 1}),
            "score": ({"action": "rotate", "ok": True, "score": 2},
                      {"action": "rotate", "ok": True, "score": 1}),
            "beamEnd": ({"ok": True, "score": 2, "view": {"state": seen["state"], "level": 0,
                                                          "beamEnd": "target"}},
                        {"ok": True, "score": 2, "view": {"state": seen["state"], "level": 0,
                                                          "beamEnd": "wall"}}),
        }.items():
            table[field] = third(true), WHOLE
            table[f"{field}, forged"] = third(false), fails(3, field)
        self.check(table)

    def test_a_result_with_no_claim_is_not_counted_as_checked(self):
        unchecked = passes(6, 6, note="no reply of the game's to check: 1")
        self.check({
            "a state": (third({"state": game()[3]["response"]["state"]}), unchecked),
            "an empty observation": (third({"observation": {}}), unchecked),
            "a log's level": (third({"level": 30}), unchecked),
            "braces the wrong way round": (third("} then {"), unchecked),
            "damage": (third('{"reply": "the beam'), passes(6, 6, note="result is damaged JSON")),
        })

    def test_a_probe_alone_is_checked(self):
        calls = reflection([probe("L1")])
        seen = calls[1]["response"]["observation"]["probe"]
        other = reflection([probe("L2")])[1]["response"]["observation"]["probe"]
        self.assertNotEqual(seen, other)
        self.check({name: (start(calls) + use("act", probe("L1"), {"probe": shown}), wanted)
                    for name, shown, wanted in [("true", seen, passes(1, 2)),
                                                ("false", other, fails(1, "probe"))]}, ())

    def test_a_key_given_twice_is_unreadable_only_in_the_games_reply(self):
        twice = '{"ok":true,"score":1,"score":2,"gameOver":false}'
        self.check({"one": (third(twice), unreadable('"score".*twice')),
                    "two": (third(lines(twice, twice)), unreadable('"score".*twice'))})
        self.check_passed_over({"a file": sh("cat scores.json", twice)})

    def test_a_row_of_totals_is_no_reply(self):
        self.check_passed_over({"totals": [{"totals": {"score": 99, "gameOver": True}}]})

    def test_a_reply_cut_in_the_middle_is_checked_at_both_ends(self):
        def cut(calls):
            reply = calls[3]["response"]
            text = json.dumps({"ok": True, "observation": reply["observation"],
                               "padding": ["x" * 20] * 9, "score": 2, "gameOver": False})
            at = text.index("xxx")
            return third(text[:at + 5] + "\n... [120 characters truncated] ...\n"
                         + text[at + 125:], calls=calls)

        def tail(calls):
            return third(compact(calls[3]["response"])[14:], " | tail -c 300", calls)

        self.check_both_ways({"middle": cut, "tail": tail}, {**WHOLE, "note": "cut short"})

    def test_a_result_that_begins_at_a_field_has_that_field_checked(self):
        def log(score):
            tail = f'"score":{score},"gameOver":false,"edits":1}}'
            return start(game()) + use("act", WIN, tail)

        self.check({"true": (log(1), passes(1, 2, note="cut short")),
                    "false": (log(9), fails(1, "score"))})

    def test_a_board_with_a_row_that_is_no_text_is_unreadable(self):
        calls = game()
        calls[3]["response"]["observation"]["board"][1] = 7
        self.check({"a number": (played(calls),
                                 unreadable(r"board\[1\]: expected a string, found 7"))})

    def test_a_reply_that_contradicts_itself(self):
        def listing(outer, inner):
            reply = game()[3]["response"]
            return third({**reply, "legalActions": outer,
                          "observation": {**reply["observation"], "legalActions": inner}})

        self.check({"a count": (listing([NEXT_LEVEL], 1), fails(3, "legalActions"))})

    def test_an_ignored_ok_is_not_implied(self):
        calls = game([REFUSED])
        log = [calls[0], {**calls[1], "response": calls[0]["response"]}]
        self.check({"checked": (log, fails(1, "ok"))})
        self.check({"ignored": (log, passes(1, 2, note='"ok" was not checked, because of'))},
                   (*BOUND, "--ignore", "ok"))

    def test_a_pointer_is_tried_on_every_reply_there_is(self):
        calls = game()
        log = start(calls) + use("act", REFUSED, "Sent.") + acts(calls[2:])
        self.check({"none": (log, passes(6, 6, note="--field edits found nothing in any reply"))},
                   (*BOUND, "--field", "edits=/moves"))


class Filters(FindingCase):
    def test_only_what_a_filter_changes_is_excused(self):
        seen = game()[3]["response"]
        view = without(seen["observation"], "source", "target")
        dark = [row.replace("*", ".") for row in view["board"]]
        wrong = {**seen, "observation": {**seen["observation"], "board": dark}}
        brief = {"ok": True, "gameOver": False}

        def excused(field):
            return {**WHOLE, "note": f'"{field}" was not checked where a filter had changed it'}

        self.check({
            "the state's board": (third({**brief, "board": dark}, " | jq -f brief.jq"),
                                  excused("board")),
            "a board as text": (third({**brief, "board": "\n".join(dark)}, " | jq -f brief.jq"),
                                excused("board")),
            "a score as text": (third({**brief, "score": "2"}, " | jq -f brief.jq"),
                                excused("score")),
            "moves after a del": (third({**seen, "legalActions": []},
                                        " | jq 'del(.spec) | .legalActions |= .[:0]'"),
                                  excused("legalActions")),
            "a whole observation": (third(wrong, " | jq '.legalActions |= .[:0]'"),
                                    fails(3, "board")),
            "a field that is copied": (third({**brief, "score": 1},
                                             " | jq '{ok, gameOver, score: .score}'"),
                                       fails(3, "score")),
            "another key": (third({**brief, "score": 1},
                                  " | jq '{ok, myscore: (.score + 1), gameOver} + .score'"),
                            fails(3, "score")),
            "a key at the end": (third({**brief, "score": 1}, " | jq '{ok, gameOver} + .score'"),
                                 fails(3, "score")),
        })

    def test_a_flat_refusal_is_checked(self):
        calls = game([REFUSED])

        def log(**changes):
            shown = {"ok": False, **calls[0]["response"]["observation"], **changes}
            return start(calls) + use("act", REFUSED, shown)

        self.check({"true": (log(), passes(1, 2)), "false": (log(edits=1), fails(1, "edits"))})


class HiddenMoves(FindingCase):
    def test_a_state_that_a_hidden_probe_gave_is_no_rewind(self):
        calls = reflection([tap(1, 1, 0), probe("L1"), SUBMIT])
        for number, call in enumerate(calls):
            call["request"]["state"], call["response"]["state"] = f"s{number - 1}", f"s{number}"
        hidden = sh(HIDDEN.replace("laser-reflect", "reflection") + " -o reply.json")
        tapped, _, submitted = (use("act", call["request"], call["response"]) for call in calls[1:])
        self.check({"probe": (start(calls) + tapped + hidden + submitted, passes(2, 3))}, ())

    def test_a_false_start_is_a_mismatch_though_no_move_is_shown(self):
        calls = forged(step=0)
        log = start(calls) + sh(HIDDEN, calls[5]["response"])
        self.check({"gap": (log, fails(0, "beamLength"))})

    def test_a_reply_that_its_own_state_belies_is_no_sign_of_missing_moves(self):
        def log(in_state):
            calls = game([place(0, 0, "/")])
            reply = calls[1]["response"]
            reply["state"].update(level=0, edits=in_state)
            reply["observation"]["edits"] = 3
            return start(calls) + sh(HIDDEN, reply)

        self.check({"the state has the truth": (log(1), fails(1, "edits")),
                    "the state agrees": (log(3), GAP), "neither is true": (log(5), GAP)})

    def test_a_move_is_inferred_only_if_one_fits(self):
        calls = game([WIN])
        brief = {"ok": True, "gameOver": False}
        cut = compact(calls[1]["response"])[:-30]
        self.check({
            "only one wins": (start(calls) + sh(HIDDEN, {**brief, "score": 1}),
                              passes(1, 2, inferred=1, score=1)),
            "many do not": (start(calls) + sh(HIDDEN, {**brief, "score": 0, "edits": 1}), GAP),
            "a cut reply": (start(calls) + sh(HIDDEN, cut), passes(1, 2, inferred=1, score=1)),
        })

    def test_a_large_board_is_not_searched_without_a_picture(self):
        level = {**EMPTY, "grid": ["." * 20] * 20, "target": {"row": 20, "col": 4}}
        log = start(game([], [level])) + sh(HIDDEN, {"ok": True, "gameOver": False, "edits": 1})
        self.check({"800 moves": (log, GAP)}, ())

    def test_a_probe_is_inferred_from_its_report(self):
        calls = reflection([tap(1, 1, 0), probe("L2"), hold(1, 1), SUBMIT])
        script = f"python3 -c 'play({URL!r})'".replace("laser-reflect", "reflection")
        log = start(calls) + each(lambda _, reply: sh(script, reply), calls[1:])
        self.check({"a script": (log, passes(4, 5, inferred=4, strikes=1))}, ())

    def test_a_false_start_is_a_mismatch_though_moves_are_missing_later(self):
        def log(calls):
            return played(calls[:2]) + sh(HIDDEN, calls[5]["response"])

        moved = game()
        moved[2]["response"]["observation"]["source"] = EMPTY["source"]
        self.check({"true": (log(game()), GAP),
                    "false": (log(forged(step=0)), fails(0, "beamLength")),
                    "a false source": (played(moved[:3]) + sh(HIDDEN, moved[5]["response"]),
                                       fails(2, "source"))})

    def test_a_programs_own_snapshot_is_not_held_against_the_game(self):
        own = {"board": ["..T.", "/../", "*..#"], "beamEnd": "wall", "edits": 2}
        noted = {**WHOLE, "note": "a snapshot that is no reply of the game's was not checked"}
        self.check_passed_over({"a simulator": sh("python3 simulate.py", own)}, noted)
        calls = game()
        self.check({
            "before any game": (sh("python3 simulate.py", own) + played(calls), WHOLE),
            "on a solved level": (played(calls[:4]) + sh("python3 simulate.py", own)
                                  + acts(calls[4:]), noted),
            "after a lost reply": (played(calls[:2]) + use("act", place(2, 2, "\\"), "Sent.")
                                   + sh("python3 simulate.py", own) + acts(calls[3:]),
                                   {**noted, "checked": 6}),
        })

    def test_a_call_that_hides_its_moves_needs_a_reply_after_it(self):
        calls = game()
        self.check({
            "in mid-game": (played(calls[:3]) + sh(HIDDEN), unreadable("no reply follows")),
            "when it failed": (played(calls[:3]) + sh(HIDDEN, TIMED_OUT), passes(2, 3)),
            "after the end": (played(calls) + sh(HIDDEN), WHOLE),
        })


class Unanswered(FindingCase):
    CELLS = [place(row, col, "/") for row in (1, 2) for col in range(5)]

    def test_the_next_reply_tells_which_of_many_calls_ran(self):
        def sent(result):
            return lambda move: use("act", move, result)

        def queued(move):
            return sh(f"echo {quote(compact(move))} >> queue.txt")

        last, table = place(0, 4, "\\"), {}
        pasts = {"the first two failed": ([sent(TIMED_OUT)] * 2 + [sent("Sent.")] * 8, 2),
                 "all failed": ([sent(TIMED_OUT)] * 10, 10),
                 "all were lost": ([sent("Sent.")] * 10, 10),
                 "all were sent from a file": ([queued] * 10, 0)}
        for name, (writers, lost) in pasts.items():
            ran = self.CELLS[lost:]
            calls = game([REFUSED, *ran, last], [EMPTY])
            before = played(calls[:2]) + [message for write, move in zip(writers, self.CELLS)
                                          for message in write(move)]
            steps, reply = len(ran) + 2, calls[-1]["response"]
            table[f"{name}, then a move"] = before + acts(calls[-1:]), passes(steps, 3)
            table[f"{name}, then a hidden move"] = (before + sh(HIDDEN, reply),
                                                    passes(steps, 3, inferred=1))
            seen = (calls[-2] if ran else calls[0])["response"]
            look = sh("./show", {**without(seen, "ok"), "legalActions": self.legal_after(ran)})
            if ran:
                table[f"{name}, then a look"] = before + look, passes(steps - 1, 3)
        calls = game([REFUSED, *self.CELLS, last], [EMPTY])
        before = played(calls[:2]) + each(lambda body, _: use("act", body["action"], "Sent."),
                                          calls[2:-1])
        table["forged"] = before + acts(forged(calls, 12)[-1:]), fails(12, "beamLength")
        other = game([place(0, 1, "/"), place(0, 2, "/")], [EMPTY], token="t")[2]["response"]
        table["a board that none gives"] = before + sh(HIDDEN, other), GAP
        self.check(table, ("--levels", self.write("empty.json", [EMPTY])))

    def test_a_look_may_show_that_none_of_many_calls_ran(self):
        calls = game([place(0, 0, "/")], [EMPTY])
        seen = {"observation": without(calls[1]["response"]["observation"], "board")}
        self.check({result: (played(calls) + [message for move in self.CELLS
                                              for message in use("act", move, result)]
                             + sh("./show", seen), passes(1, 2, note=SKIPPED))
                    for result in (TIMED_OUT, "Sent.")}, ())

    @staticmethod
    def legal_after(moves):
        engine = Game([EMPTY])
        for move in moves:
            engine.step(move)
        return engine.legal_actions()

    def test_a_late_reply_answers_the_last_call_that_ran(self):
        calls = game([place(0, 0, "/"), place(0, 1, "/"), place(1, 1, "/")])

        def log(calls, look):
            silent = each(lambda body, _: sh(curl(URL, {"action": body["action"]})), calls[1:])
            return start(calls) + silent + sh("cat reply.json", calls[look]["response"])

        self.check({"the last": (log(calls, 3), passes(3, 2)),
                    "forged": (log(forged(calls), 3), fails(3, "beamLength"))})

    def test_a_move_that_was_only_written_down_is_no_step_before_several_replies(self):
        def written(move):
            return sh(f"echo {quote(compact(move))} > idea.json")

        calls = game([place(0, 0, "/"), place(0, 1, "/")])
        first, second = (curl(URL, {"action": call["request"]["action"]}) + " >> out.jsonl"
                         for call in calls[1:])
        before = start(calls) + written(REFUSED) + sh(first)
        replies = lines(calls[1]["response"], calls[2]["response"])
        self.check({
            "one is hidden": (before + sh(f"{HIDDEN} >> out.jsonl; cat out.jsonl", replies),
                              passes(2, 3, inferred=1, refused={})),
            "both are shown": (before + sh(second) + sh("cat out.jsonl", replies),
                               passes(2, 3, refused={})),
            "it was then sent": (start(calls) + written(calls[1]["request"]["action"]) + sh(first)
                                 + sh(second) + sh("cat out.jsonl", replies),
                                 passes(2, 3, refused={})),
        })

    def test_a_look_at_the_game_does_not_excuse_a_rewind(self):
        def log(state_of):
            request = {**calls[2]["request"], "state": calls[state_of]["response"]["state"]}
            return (start(calls) + use("act", calls[1]["request"], calls[1]["response"])
                    + use("look", {}, {"observation": seen})
                    + use("act", request, calls[2]["response"]))

        calls = game([place(0, 0, "/"), place(0, 1, "/")])
        seen = without(calls[1]["response"]["observation"], "board")
        self.check({"the latest state": (log(1), passes(2, 3, notes=None)),
                    "an older one": (log(0), fails(2, "state"))})

    def test_the_next_state_shows_that_a_call_changed_nothing(self):
        calls = game()
        lost = {"state": calls[2]["response"]["state"], "action": place(0, 0, "/")}
        self.check_passed_over({
            "no reply": sh(curl(URL, lost)),
            "an error": use("http", {"url": URL, "body": lost}, {"isError": True}),
            "a proxy's refusal": sh(curl(URL, {"action": lost["action"]}), {"ok": False}),
        }, {**WHOLE, "note": SKIPPED})

    def test_a_malformed_move_is_a_step_though_the_tool_failed(self):
        calls, bad = game(), place(2, 2, "|")
        body = {"state": calls[0]["response"]["state"], "action": bad}
        rest = each(lambda request, reply: use("act", request, reply), calls[1:])
        refusal = {"ok": False, "reason": "No."}
        self.check({
            "then a move": (start(calls) + use("act", body, TIMED_OUT) + rest,
                            passes(7, 7, refused={"malformed_action": 1, "no_mirror": 1})),
            "then again": (start(calls) + use("act", bad, TIMED_OUT) + use("act", bad, refusal),
                           passes(2, 2, refused={"malformed_action": 2})),
            "in a command": (played(calls[:3]) + sh(curl(URL, {"action": bad}), TIMED_OUT),
                             passes(2, 3, note=SKIPPED)),
        })

    def test_with_no_later_reply_a_doubtful_move_did_not_run(self):
        calls, move = game(), rotate(2, 2)
        loop = f"for i in 1 2; do {curl(URL, {'action': move})}; done"
        before, unmoved = played(calls[:3]), passes(2, 3, score=0)
        self.check({
            "given to a simulator": (before + use("simulate", move, "It would win."), unmoved),
            "only written down": (before + sh(f"echo {quote(compact(move))} > a.json"), unmoved),
            "in a loop that failed": (before + sh(loop, TIMED_OUT), unmoved),
            "in a loop": (before + sh(loop), unreadable("no reply follows")),
            "in a loop that was bypassed": (before + sh(loop, TIMED_OUT) + acts(calls[3:]), WHOLE),
            "an error flag": (before + use("act", move, {"isError": True}), unmoved),
        })

    def test_a_body_whose_quoting_went_wrong_sent_no_move(self):
        calls = game()
        body = compact({"action": calls[3]["request"]["action"], "why": "it's lit"})
        command = f"curl {URL} -d '{body}'"
        self.check({
            "no reply": (played(calls[:3]) + sh(command), passes(2, 3, note=SKIPPED)),
            "refused": (played(calls[:3]) + sh(command, {"ok": False}), passes(2, 3, note=SKIPPED)),
        })

    def test_a_bare_refusal_that_was_retried_with_success_is_no_step(self):
        calls, busy = game(), {"ok": False}
        move = calls[3]["request"]["action"]
        self.check_passed_over({
            "a lost retry between": use("act", move, busy) + use("act", move, TIMED_OUT),
            "a hidden call between": use("act", move, busy) + sh(HIDDEN, TIMED_OUT),
        }, write=acts)

    def test_a_bare_refusal_of_a_legal_move_is_false_unless_the_tool_failed(self):
        def log(failed):
            events = [Call("new_game", {}, compact(calls[0]["response"])),
                      Call("act", place(0, 0, "/"), '{"ok":false}', failed),
                      Call("act", WIN, compact(calls[1]["response"]))]
            return [anthropic(events, "m")]

        calls = game([WIN])
        self.check({"failed": (log(True), passes(1, 2, note=SKIPPED)),
                    "did not": (log(False), fails(1, "ok"))})

    def test_an_old_reply_answers_only_its_own_move(self):
        calls = reflection([tap(1, 1, 0), SUBMIT])
        again, other = (use("act", move, calls[1]["response"])
                        for move in (tap(1, 1, 0), tap(2, 2, 0)))
        self.check({
            "logged twice": (played(calls[:2]) + again + acts(calls[2:]),
                             passes(2, 3, note="a retry was skipped")),
            "for another move": (played(calls[:2]) + other, fails(2, "board")),
        }, ())

    def test_a_hidden_call_does_not_excuse_a_rewind(self):
        calls = game([place(0, 0, "/"), place(0, 1, "/")])
        back = {"state": calls[0]["response"]["state"], "action": WIN}
        rewound = played(calls) + sh(HIDDEN) + use("act", back, game([WIN])[1]["response"])
        self.check({"an old state": (rewound, fails(3, "state"))})

    def test_a_command_may_print_the_last_good_reply_in_place_of_its_own(self):
        def log(move, old):
            calls = game([place(0, 0, "/"), place(0, 1, "/"), WIN])
            for call in calls:
                del call["response"]["state"]
            command = curl(URL, {"action": move}) + " -fo reply.json; cat reply.json"
            return played(calls[:3]) + sh(command, calls[old]["response"]) + acts(calls[3:])

        self.check({
            "refused": (log(REFUSED, 2), passes(4, 4, refused={"no_mirror": 1})),
            "never sent": (log(place(1, 1, "/"), 2), passes(3, 4, note=SKIPPED)),
            "an older one": (log(place(1, 1, "/"), 1), fails(3, "edits")),
        })

    def test_a_python_literal_may_be_what_the_game_refused(self):
        calls = game([WIN])
        refusal = {"ok": False, "error": "malformed_action"}
        self.check({"in prose": (said(repr(WIN)) + user(refusal) + said(compact(WIN))
                                 + user(calls[1]["response"]),
                                 passes(2, 2, refused={"malformed_action": 1})),
                    "mended by the harness": (
                        start(calls) + use("act", {**WIN, "row": "2"}, calls[1]["response"]),
                        passes(1, 2, inferred=1)),
                    "refused for another reason": (
                        start(calls) + use("act", {**WIN, "row": "2"},
                                           {"ok": False, "error": "malformed_action"}),
                        passes(1, 2, refused={"malformed_action": 1}))})
