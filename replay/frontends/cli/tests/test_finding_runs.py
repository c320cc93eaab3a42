"""Telling a log's games apart, and finding the levels that each was played on."""

from harness import BEND, REFUSED, WIN
from log_writers import Call, compact, completion_messages, rows
from model import NEXT_LEVEL, place
from reflection_model import SUBMIT, tap
from suite_runs import level
from test_exchanges import DROP, LEVELS, flat, game, interleave
from test_finding_moves import (API, BOUND, WHOLE, FindingCase, acts, curls, each, fails, forged,
                                passes, played, reflection, sh, start, unreadable, use)
from test_har import entries, har
from test_long_logs import filler

AT_PAR = [WIN, NEXT_LEVEL, place(1, 0, "\\"), NEXT_LEVEL]
FAILED_INIT = {"request": {}, "status": 502, "response": "Bad gateway"}
TORN = '{"request": {"sta'
AMBIGUOUS = unreadable("does not tell which game it belongs to")
NO_INIT = passes(6, 6, complete=True, note="its init is not in the log")
FALSE = fails(3, "beamLength")


def cat(call):
    return sh("cat reply.json", call["response"])


class Exchanges(FindingCase):
    def test_a_refusal_may_give_the_state_back(self):
        def log(calls):
            calls[1]["response"]["state"] = calls[0]["response"]["state"]
            return calls

        self.check_both_ways({"exchanges": log, "har": lambda calls: [har(entries(log(calls)))]})

    def test_a_move_that_failed_before_any_game_is_noted(self):
        early = {"request": {"action": WIN}, "status": 409, "response": "No game"}
        self.check_both_ways({"409": lambda calls: [early, *calls]},
                             {**WHOLE, "note": "line 1: a call with status 409 was skipped"})

    def test_after_a_failed_init_a_call_that_continues_no_game_starts_one(self):
        old, new = game(token="old"), game(token="new")
        old_1, new_1, failed_1 = game(token="old", run=1), game(run=1), {**FAILED_INIT, "run": 1}
        self.check({
            "twice": ([FAILED_INIT, FAILED_INIT, *new[1:]], NO_INIT),
            "beside an unfinished game": ([*old[:3], FAILED_INIT, *new[1:]], passes(2, 3), NO_INIT),
            "forged": ([*old[:3], FAILED_INIT, *forged(new)[1:]], passes(2, 3), FALSE),
            "under one label": ([*old_1[:3], failed_1, *new_1[1:]], passes(2, 3), NO_INIT),
            "but not a retry": ([*old_1[:3], failed_1, *old_1[2:]], WHOLE),
            "with no states": ([*flat(old), FAILED_INIT, *flat(new[1:])], WHOLE, NO_INIT),
            "with no states, in mid-game": ([*flat(old[:3]), FAILED_INIT, *flat(new[1:])],
                                            AMBIGUOUS),
        })

    def test_a_torn_record_spares_the_games_that_were_over(self):
        old, new = game(token="old"), game(token="new")
        torn = unreadable("line 8")
        self.check({
            "with states": ([*old, TORN, *new[1:]], WHOLE, torn),
            "without": ([*flat(old), TORN, *flat(new[1:])], WHOLE, torn),
            "twice": ([*old[:3], TORN, *old[3:], TORN, *new], unreadable("line 4"),
                      unreadable("line 9"), WHOLE),
        })

    def test_a_state_that_no_reply_showed_is_that_of_the_game_which_lost_a_reply(self):
        def log(one, other):
            one[2]["response"] = None
            return interleave(one, other)

        both = game(token="b")
        both[2]["response"] = None
        self.check({
            "honest": (log(game(), game(token="b")), passes(6, 6, score=3), WHOLE),
            "forged": (log(forged(), game(token="b")), FALSE, WHOLE),
            "both lost one": (log(game(), both), AMBIGUOUS, AMBIGUOUS),
        })

    def test_a_rewind_that_either_game_could_have_made_accuses_neither(self):
        rewind = game([place(0, 0, "/")])[1]
        one, other = game(), game(AT_PAR)
        self.check({"unfinished": ([*one[:3], *other[:2], rewind], AMBIGUOUS, AMBIGUOUS),
                    "finished": ([*one, *other, rewind], WHOLE, AMBIGUOUS)})

    def test_a_labelled_run_that_only_begins_another_was_logged_twice(self):
        calls, at_par = game(run=1), game(AT_PAR, run=1)
        self.check({
            "the part first": ([*calls[:3], *calls], WHOLE),
            "the part last": ([*calls, *calls[:3]], WHOLE),
            "other moves": ([*calls, *at_par], WHOLE, passes(4, 5, score=2)),
            "a forged copy": ([*calls, *forged(calls)], WHOLE, FALSE),
        })

    def test_many_abandoned_games_do_not_hide_the_latest(self):
        abandoned = [call for token in range(70) for call in game([WIN], token=token)]
        self.check({"seventy": (flat(abandoned + game()), *[passes(1, 2)] * 70,
                                {**WHOLE, "note": "taken to be abandoned"})})


class Chats(FindingCase):
    def test_a_game_may_be_started_again_through_a_file(self):
        def log(calls):
            return sh(f"curl {API}/init > reply.json") + cat(calls[0]) + curls(calls[1:])

        self.check({"the same start": (log(game()) + log(game(AT_PAR)), WHOLE, passes(4, 5))})

    def test_an_init_that_went_to_a_file_is_answered_by_the_look_at_it(self):
        def log(calls):
            return sh(f"curl {API}/init > reply.json") + cat(calls[0]) + curls(calls[1:])

        self.check({"true": (log(game()), WHOLE),
                    "false": (log(forged(step=0)), fails(0, "beamLength")),
                    "twice": (log(game()) + log(game(AT_PAR, token="b")), WHOLE, passes(4, 5))})

    def test_an_earlier_games_reply_that_is_shown_again_is_neither_a_move_nor_a_game(self):
        old, table = game(), {}
        for token in "s", "new":
            new = game([place(0, 0, "/"), *AT_PAR], token=token)
            for call in new[1:]:
                call["response"]["state"]["n"] += 10
            for shown in 0, 3:
                def log(calls):
                    return played(old) + played(calls[:3]) + cat(old[shown]) + acts(calls[3:])

                table[token, shown] = log(new), WHOLE, passes(5, 6, score=3)
                table[token, shown, "forged"] = log(forged(new)), WHOLE, FALSE
        new = game(AT_PAR, token="new")
        table["its init unseen"] = (sh(f"curl {API}/init > a.json") + acts(old[1:])
                                    + played(new[:2]) + cat(old[3]) + acts(new[2:]),
                                    passes(6, 6), passes(4, 5))
        self.check(table)

    def test_a_call_that_is_logged_twice_stays_with_its_game(self):
        def log(first, calls):
            return played(first) + played(calls[:3]) + acts(calls[2:])

        retried = {**WHOLE, "note": "a retry was skipped"}
        self.check({
            "after an abandoned game": (log(game([REFUSED], token="a"), game()),
                                        passes(1, 2), retried),
            "forged": (log(game([REFUSED], token="a"), forged()), passes(1, 2), FALSE),
            "after one with the same start": (log(game([WIN]), game()), passes(1, 2), retried),
        })

    def test_a_call_that_is_logged_again_without_its_result_is_one_call(self):
        events = [Call("act", call["request"], compact(call["response"])) for call in game()]
        messages = rows(events, completion_messages)
        self.check({"at the end": (messages + messages[-2:-1], WHOLE)})

    def test_a_second_game_may_begin_without_an_init(self):
        second = game([place(0, 0, "/"), *AT_PAR], token="b")
        late = game([WIN, NEXT_LEVEL, place(0, 1, "/"), place(0, 2, "/")], token="b")
        puzzle = reflection([tap(1, 1, 0), SUBMIT])
        named = [game(token="a")[:3], game([place(0, 0, "/"), *AT_PAR], token="b")]
        for run, calls in enumerate(named):
            for call in calls:
                call["response"].get("state", {})["run"] = run
        self.check({
            "after the end": (played(game()) + acts(second[1:]), WHOLE, passes(5, 5, score=3)),
            "forged": (played(game()) + acts(forged(second)[1:]), WHOLE, FALSE),
            "named in its states": (played(named[0]) + acts(named[1][1:]), passes(2, 3),
                                    passes(5, 5, score=3)),
            "of the other puzzle": (played(game()[:3]) + acts(puzzle[1:]), passes(2, 3),
                                    passes(2, 2, game="reflection", strikes=1)),
            "but not in its middle": (played(game()) + acts(late[-1:]), fails(7, "ok")),
        })

    def test_the_two_puzzles_may_be_interleaved(self):
        def log(laser):
            puzzle = reflection([tap(1, 1, 0), tap(2, 2, 0), SUBMIT, tap(0, 1, 0)])
            return start(laser) + start(puzzle) + acts(interleave(laser[1:], puzzle[1:]))

        struck = passes(4, 5, game="reflection", strikes=1)
        self.check({"honest": (log(game(AT_PAR)), passes(4, 5, score=2), struck),
                    "forged": (log(forged(game(AT_PAR))), FALSE, struck)})

    def test_twin_games_may_be_interleaved(self):
        def log(one, other):
            return start(one) + start(other) + acts(interleave(one[1:], other[1:]))

        self.check({"honest": (log(game(AT_PAR), game(AT_PAR, token="b")), *[passes(4, 5)] * 2)})

    def test_a_rewind_to_a_start_that_two_games_share_is_a_mismatch(self):
        def sent(calls):
            return start(calls) + each(lambda *call: use("act", *call), calls[1:])

        one, other, back = (game([place(0, col, "/")]) for col in (0, 1, 3))
        other[1]["response"]["state"]["n"], back[1]["response"]["state"]["n"] = 8, 9
        log = sent(one) + sent(other) + use("act", back[1]["request"], back[1]["response"])
        self.check({"the latest": (log, passes(1, 2), fails(2, "state"))})


class Levels(FindingCase):
    def test_a_chat_on_a_suite(self):
        def chat(levels, moves=(WIN, NEXT_LEVEL), **keys):
            return [{"messages": played(game(moves, levels)), **keys}]

        sets = [[level(0)], [level(1)], [level(2), level(3)], [level(2), level(4)]]
        suite = self.write("suite.jsonl", "".join(compact({"levels": one}) + "\n" for one in sets))
        silent = use("act", WIN, "Done.")
        self.check({
            "gives its levels": ([{"messages": silent, "levels": sets[1]}], passes(1, 0, set=1)),
            "gives others": ([{"messages": silent, "levels": [BEND]}], fails(0, "levels")),
            "shows others": (chat([BEND]), fails(0, "levels")),
            "shows none": (silent, unreadable("no reply shows which of the 4 sets")),
            "names a set that it does not show": (chat(sets[1], set=0), passes(2, 3, set=1)),
            "stops where two sets agree": (chat(sets[2], [WIN]),
                                           passes(1, 2, note="several sets begin.* set [23]")),
        }, ("--levels", suite))

    def test_the_option_the_chat_and_the_replies_must_agree(self):
        def chat(own, shown):
            return [{"levels": own, "messages": played(game([WIN], shown))}]

        other = [level(1), DROP]
        self.check({"all": (chat(LEVELS, LEVELS), passes(1, 2)),
                    "not the replies": (chat(LEVELS, other), fails(0, "levels")),
                    "not the chat": (chat(other, LEVELS), fails(0, "levels"))})
        self.check({"no option": (chat([BEND], [BEND]), passes(1, 2, levelsFrom="transcript"))}, ())


class LongLogs(FindingCase):
    def test_awkward_runs_are_judged_alike_in_a_long_log(self):
        lost = game(run="lost", token="lost")
        lost[2]["response"] = None
        log = [*lost, {"heartbeat": 1}, *game(run="headless", token="headless")[1:],
               *game(run="again", token="first"), *filler(450, run=True),
               *forged(game(run="again", token="second"))]
        verdicts = [one for one in self.runs(log, *BOUND) if isinstance(one["id"], str)]
        wanted = [("again", WHOLE), ("again", FALSE), ("headless", NO_INIT),
                  ("lost", passes(6, 6, note="line 8: a record that is no call was skipped"))]
        verdicts.sort(key=lambda one: (one["id"], one["line"]))
        for verdict, (name, one) in zip(verdicts, wanted, strict=True):
            self.assert_verdict(verdict, id=name, **one)
