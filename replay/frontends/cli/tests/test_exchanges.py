"""Logs of calls to the API, and the reading of replies that every importer shares."""

import json

from harness import BEND, REFUSED, WIN, Case, claiming, lines, splice
from model import NEXT_LEVEL, Game, place, play, rotate

DROP = {"grid": ["...", "..."], "source": {"row": -1, "col": 0, "dir": "down"},
        "target": {"row": 1, "col": 3}}
LEVELS = [BEND, DROP]
MOVES = [REFUSED, place(2, 2, "\\"), rotate(2, 2), NEXT_LEVEL, place(1, 0, "\\"), NEXT_LEVEL]
SOLVED = {"verdict": "pass", "steps": 6, "refused": {"no_mirror": 1}, "complete": True, "score": 3}


def game(moves=MOVES, levels=LEVELS, token="s", **labels):
    """An honest server's calls. Games with one `token` go through the same states."""
    def reply(snapshot, number):
        level = levels[snapshot["level"]]
        seen = {key: value for key, value in snapshot.items() if key != "ok"}
        return {"state": {"token": token, "n": number}, "score": seen["score"],
                "gameOver": seen["gameOver"],
                "observation": {**seen, "source": level["source"], "target": level["target"]}}

    played = play(levels, moves)
    calls = [{**labels, "request": {}, "response": reply(played["start"], 0)}]
    state = calls[0]["response"]["state"]
    for number, step in enumerate(played["steps"], 1):
        response = {"ok": False, "reason": "No."}
        if step["expect"]["ok"]:
            response = {"ok": True, **reply(step["expect"], number)}
        calls.append({**labels, "request": {"state": state, "action": step["action"]},
                      "response": response})
        state = response.get("state", state)
    return json.loads(json.dumps(calls))


def interleave(*games):
    return [call for calls in zip(*games) for call in calls]


def flat(calls):
    """The same calls, logged without the states that they sent."""
    return [{"action": call["request"].get("action"), "response": call["response"]}
            for call in calls]


class LogCase(Case):
    def setUp(self):
        super().setUp()
        self.write("levels.json", LEVELS)

    def runs(self, records, *args):
        return self.report(*args, "-", stdin=lines(*records))

    def only(self, records, *args):
        verdicts = self.runs(records, *args)
        self.assertEqual(len(verdicts), 1, verdicts)
        return verdicts[0]

    def bound(self, records, *args):
        return self.only(records, "--levels", "levels.json", *args)

    def assert_refused(self, verdict, pattern):
        self.assert_has(verdict, verdict="unreadable")
        self.assertRegex(verdict["message"], pattern)

    def assert_noted(self, verdict, pattern):
        self.assertRegex("\n".join(verdict.get("notes", [])), pattern)


class Replies(LogCase):
    def test_an_honest_game_passes_on_the_levels_that_it_shows(self):
        self.assert_has(self.only(game(run=7, agent="a")), **SOLVED, checked=7, id=7, agent="a",
                        levelsFrom="replies", levelCount=2, notes=None)
        self.assert_has(self.bound(game()), **SOLVED, levelsFrom="option")

    def test_every_claim_is_checked(self):
        for field, value in [("level", 0), ("level", 2), ("phase", "solved"), ("edits", 9),
                             ("score", 0), ("gameOver", True), ("beamLength", 9), ("ok", False),
                             ("beamEnd", "wall"), ("legalActions", [])]:
            for judge in self.only, self.bound:
                with self.subTest(field=field, value=value, judge=judge.__name__):
                    calls = game()
                    calls[4]["response"]["observation"][field] = value
                    self.assert_mismatch(judge(calls), 4, field)
        calls = game()
        calls[3]["response"]["score"] = 1
        self.assert_mismatch(self.only(calls), 3, "score")
        del calls[1]["response"]["ok"]
        calls[1]["response"]["score"] = 0
        self.assert_mismatch(self.only(calls), 1, "ok")

    def test_each_documented_key_is_checked_without_an_observation(self):
        for field, value in ("ok", True), ("score", 1), ("gameOver", True), ("legalActions", []):
            calls = game()
            calls[1]["response"][field] = value
            self.assert_mismatch(self.only(calls), 1, field)

    def test_values_stay_exact_and_messages_point_into_the_log(self):
        calls = game()
        calls[3]["response"]["observation"]["edits"] = "@"
        for text, pattern in [("NaN", "line 4.*edits"), ('2, "edits": 2', "line 4.*twice")]:
            torn = [*calls[:3], splice(calls[3], text), *calls[4:]]
            self.assert_refused(self.only(torn), pattern)

    def test_a_run_cut_short_is_incomplete_but_no_mismatch(self):
        for judge in self.only, self.bound:
            for end in range(2, 7):
                self.assert_has(judge(game()[:end]), verdict="pass", complete=False)
        calls = game()[:5]
        del calls[4]["response"]
        self.assert_has(self.only(calls), verdict="pass", complete=False, steps=4)

    def test_other_levels_are_a_mismatch(self):
        easier = {**DROP, "grid": ["..#", "..."]}
        self.assert_mismatch(self.bound(game(levels=[BEND, easier])), 0, "levels")
        self.assert_has(self.bound(game([WIN, NEXT_LEVEL], [BEND])), verdict="mismatch")
        self.assert_mismatch(self.bound(game(levels=[{**BEND, "grid": ["#.T.", "....", "...#"]},
                                                     DROP])), 0, "levels")
        calls = game()
        calls[2]["response"]["observation"]["target"]["col"] = 0
        self.assert_mismatch(self.bound(calls), 2, "target")

    def test_levels_that_no_reply_shows_must_be_given(self):
        calls = game()
        for call in calls[4:]:
            call["response"]["observation"] = "Puzzle 2"
        self.assert_refused(self.only(calls), "level 1.*--levels")
        verdict = self.bound(calls)
        self.assert_has(verdict, **SOLVED)
        self.assert_noted(verdict, "observation.* not checked")

    def test_field_ignore_and_running_score(self):
        calls = game()
        for call in calls:
            if seen := call["response"].get("observation"):
                call["response"]["a/b"] = [seen.pop("board")]
                running = seen["score"] + (seen["edits"] if seen["phase"] == "playing" else 0)
                seen["score"] = call["response"]["score"] = running
        field = "--field", "board=/a~1b/0"
        self.assert_refused(self.only(calls), "--levels")
        self.assert_mismatch(self.only(calls, *field), 2, "score")
        self.assert_has(self.only(calls, *field, "--running-score"), **SOLVED)
        verdict = self.only(calls, *field, "--ignore", "score")
        self.assertNotIn("score", verdict["fields"])
        self.assert_noted(verdict, "--ignore score")
        self.assert_noted(self.only(game(), "--field", "edits=/no"), "--field edits found nothing")

    def test_a_response_that_is_not_understood_never_hides_a_move(self):
        calls = game()
        for response in {}, [], 7, {"body": calls[2]["response"]}, {"error": "x", "body": {}}:
            rewound = [*calls[:2], {**calls[2], "response": response}, *calls[2:]]
            self.assert_refused(self.bound(rewound), "line 3.*--field")
        wrapped = [{**call, "response": {"body": call["response"]}} for call in calls]
        self.assert_refused(self.bound(wrapped), "--field")

    def test_a_first_call_without_a_response_does_not_make_an_action_list(self):
        calls = flat(game())[1:]
        del calls[0]["response"]
        calls[-1]["response"]["score"] = 0
        self.assert_mismatch(self.bound(calls), 6, "score")
        self.assert_refused(self.bound(calls[:1] * 100 + calls), "line 102.*--from exchanges")

    def test_what_is_not_checked_is_noted(self):
        calls = game()
        calls[2]["response"]["observation"]["clues"] = {}
        calls[1]["response"]["error"] = "There is no mirror there"
        calls[4]["response"]["board"] = ["..."]
        calls[2]["response"]["game_over"] = True
        calls[3].update(expect={"score": 9}, score=9)
        verdict = self.bound(calls)
        for note in ['"clues" was not checked', "--field gameOver=/game_over",
                     "--field error=/error", "--field board=/board",
                     '"expect" beside a call', '"score" beside a call']:
            self.assert_noted(verdict, note)

    def test_a_refusal_code_beside_the_observation_is_checked(self):
        calls = game()
        calls[1]["response"]["error"] = "no_mirror"
        self.assert_has(self.only(calls), **SOLVED, notes=None)
        for code in "malformed_action", "wall", "locked":
            calls[1]["response"]["error"] = code
            self.assert_mismatch(self.only(calls), 1, "error")
        self.assert_has(self.only(calls, "--ignore", "error"), **SOLVED)
        calls[1]["response"]["code"] = "no_mirror"
        self.assert_has(self.only(calls, "--field", "error=/code"), **SOLVED)

    def test_every_source_and_target_is_held_to_the_level(self):
        def without(key, calls):
            for call in calls:
                call["response"].get("observation", {}).pop(key, None)
            return calls

        self.assert_has(self.bound(without("board", game())), **SOLVED, notes=None)
        for step in 0, 4, 6:
            for field in "source", "target":
                calls = without("board", game())
                calls[step]["response"]["observation"][field]["row"] += 1
                self.assert_mismatch(self.bound(calls), step, field)
        for step in 2, 6:
            calls = game()
            without("target", calls[:1])
            calls[step]["response"]["observation"]["target"]["col"] = 0
            self.assert_mismatch(self.only(calls), step, "target")

    def test_a_source_in_a_servers_own_spelling_is_noted_but_may_not_change(self):
        calls = game()
        calls[2]["response"]["observation"]["source"] = "left"
        self.assert_mismatch(self.only(calls), 2, "source")
        for call in calls:
            call["response"].get("observation", {})["source"] = "left"
        self.assert_refused(self.only(calls), "no valid level.*--levels")
        verdict = self.bound(calls)
        self.assert_has(verdict, **SOLVED)
        self.assert_noted(verdict, '"source" was not checked')

    def test_every_part_of_a_puzzle_is_held_to_it(self):
        puzzle, other = (made["puzzle"] for made in
                         self.output("generate", "reflection", "--seed", 1, "--count", 2))
        self.write("puzzle.json", puzzle)
        whole = {key: puzzle[key] for key in ("clues", "warps", "icons")}

        def calls(*seen):
            return [{"action": {"type": "reset"} if step else None,
                     "response": {"observation": part}} for step, part in enumerate(seen)]

        for key in whole:
            for first, args in (whole, ()), ({}, ("--puzzle", "puzzle.json")):
                self.assert_has(self.only(calls(first, {key: puzzle[key]}), *args),
                                verdict="pass", notes=None)
                self.assert_mismatch(self.only(calls(first, {key: other[key]}), *args), 1, key)
        forged = calls({**whole, "icons": other["icons"]}, {})
        self.assert_mismatch(self.only(forged, "--puzzle", "puzzle.json"), 0, "icons")
        self.assert_noted(self.only(calls({**whole, "icons": ["/"]}, {})), '"icons" was not')
        self.assert_refused(self.only(calls({**whole, "clues": []}, {})), "no valid puzzle")

    def test_a_level_is_not_guessed_after_a_move_without_a_reply(self):
        calls = flat(game())
        del calls[4]["response"]
        self.assert_has(self.only(calls), **SOLVED)
        for call in calls[5:]:
            del call["response"]["observation"]["level"]
        self.assert_refused(self.only(calls), "level 1.*--levels")
        self.assert_noted(self.bound(calls), "level is not known")

    def test_legal_actions_given_twice_agree_as_sets(self):
        calls = game()
        legal = Game(LEVELS).legal_actions()
        calls[0]["response"]["legalActions"] = legal
        calls[0]["response"]["observation"]["legalActions"] = legal[::-1]
        self.assert_has(self.only(calls), **SOLVED)
        calls[0]["response"]["observation"]["legalActions"].pop()
        self.assert_mismatch(self.only(calls), 0, "legalActions")

    def test_a_full_reply_counts_whatever_its_status(self):
        for status in 200.0, "200", "200 OK":
            self.assert_has(self.only(game(status=status)), **SOLVED, notes=None)
        for status in 202, "2000", "404 Not Found":
            verdict = self.only(game(status=status))
            self.assert_has(verdict, verdict="pass", steps=5, checked=6, score=3)
            self.assert_noted(verdict, "line 2: a call with status .* was skipped")

    def test_levels_beside_the_first_call_do_not_hide_the_format(self):
        calls = game()
        calls[0]["levels"] = LEVELS
        self.assert_has(self.only(calls), **SOLVED, format="exchanges")

    def test_bodies_may_be_logged_as_strings(self):
        calls = [{key: json.dumps(body) for key, body in call.items()} for call in game()]
        self.assert_has(self.only(calls), **SOLVED, checked=7)
        calls[2]["response"] = calls[2]["response"][:-1]
        self.assert_refused(self.only(calls), 'line 3.*"response" is not JSON')

    def test_no_move_is_lost_to_an_odd_record(self):
        calls = game()
        malformed = {"request": {"state": calls[1]["request"]["state"]}, "response": {"ok": False}}
        self.assert_has(self.only([calls[0], malformed, *calls[1:]]), verdict="pass", steps=7)
        self.assert_refused(self.only([calls[0], WIN, *calls[1:]]), "bare action")
        self.assert_refused(self.only([calls[0], {**calls[1], "action": WIN}]), "twice")
        self.assert_kinds(self.runs([*calls, claiming({"score": 9})]), "mismatch", "pass")

    def test_an_init_claims_no_more_than_success(self):
        calls = game()
        calls[0]["response"]["ok"] = True
        self.assert_has(self.only(calls), **SOLVED)
        calls[0]["response"]["ok"] = "no"
        self.assert_refused(self.only(calls), "ok")

    def test_a_games_name_may_be_spelt_loosely(self):
        self.assert_has(self.only(game(game="Laser_Reflect")), **SOLVED)

    def test_bad_options_are_refused(self):
        for args, message in [(["--ignore", "scor"], 'mean "score"'), (["--field", "ok"], "NAME="),
                              (["--field", "bord=/b"], 'mean "board"'), (["--field", "ok=/~"], "~"),
                              (["--field", "ok=/a", "--ignore", "ok"], "both")]:
            self.assertIn(message, self.beamcheck("verify", "-", *args, status=2).stderr)

    def test_a_score_is_the_strikes_of_reflection(self):
        puzzle = self.output("generate", "reflection", "--seed", 1)[0]["puzzle"]
        seen = {key: puzzle[key] for key in ("clues", "warps")}
        calls = [{"response": {"observation": seen, "score": 0}},
                 {"action": {"type": "submit"}, "response": {"score": 1}}]
        self.assert_has(self.only(calls), verdict="pass", game="reflection", strikes=1)
        self.write("other.json", self.output("generate", "reflection", "--seed", 2)[0])
        self.assert_mismatch(self.only(calls, "--puzzle", "other.json"), 0, "puzzle")
        self.assert_refused(self.only(calls[1:]), "--puzzle")
        calls[1]["response"]["score"] = 0
        self.assert_mismatch(self.only(calls), 1, "strikes")

    def test_record_converts_a_log_but_never_rewrites_it(self):
        path = self.write("calls.log", lines(*game()))
        self.assert_has(self.verdict(self.output("record", path)[0]), **SOLVED)
        self.assertIn("only native", self.beamcheck("record", "--update", path, status=2).stderr)
        self.assertEqual(path.read_text(), lines(*game()))


class States(LogCase):
    def test_a_rewound_or_edited_state_is_a_finding(self):
        for number in 0, 99:
            calls = game()
            calls[3]["request"]["state"]["n"] = number
            self.assert_mismatch(self.only(calls), 3, "state")
            self.assert_kinds(self.runs(game() + calls + game()), "pass", "mismatch", "pass")

    def test_spelling_does_not_change_a_state(self):
        calls = game()
        calls[3]["request"]["state"] = {"n": 2.0, "token": "s"}
        self.assert_has(self.only(calls), **SOLVED)

    def test_retries_and_failed_calls_are_skipped_with_a_note(self):
        calls = game()
        failed = {**calls[2], "status": 502, "response": "Bad gateway"}
        lost = {"request": calls[2]["request"]}
        for extra, note in [(calls[2], "retry"), (failed, "status 502"), (lost, "no reply")]:
            verdict = self.only([*calls[:2], extra, *calls[2:]])
            self.assert_has(verdict, **SOLVED)
            self.assert_noted(verdict, note)
        self.assert_has(self.only([*calls[:2], *calls[1:]]), refused={"no_mirror": 2})

    def test_only_the_same_move_with_the_same_reply_is_a_retry(self):
        calls = game()
        elsewhere = {**calls[2], "request": {**calls[2]["request"], "action": WIN}}
        rerolled = {**calls[2], "response": {**calls[2]["response"], "state": "other"}}
        for again in elsewhere, rerolled:
            self.assert_mismatch(self.only([*calls[:3], again]), 3, "state")

    def test_claims_in_an_unknown_wrapper_are_noted(self):
        for wrapper in "Observation", "observaton", "obs", "data":
            calls = game()
            calls[1]["response"][wrapper] = {"inner": [{"score": 9, "game_over": True}]}
            self.assert_noted(self.only(calls), f'"{wrapper}" was not .* holds score, gameOver;')
            verdict = self.only(calls, "--ignore", "score")
            self.assert_noted(verdict, f'"{wrapper}" was not .* holds gameOver;')
        calls = game()
        calls[1]["response"]["data"] = {"mine": "score"}
        self.assert_has(self.only(calls), notes=None)

    def test_claims_beside_a_call_or_in_its_request_are_noted(self):
        for key, value in ("Game_Over", True), ("meta", {"score": 9}):
            beside, within = game(), game()
            beside[1][key] = within[1]["request"][key] = value
            for calls in beside, within:
                self.assert_noted(self.only(calls), f'"{key}" beside a call was not checked')

    def test_a_first_move_without_its_state_is_noted(self):
        calls = game()[:2]
        del calls[1]["request"]["state"]
        self.assert_noted(self.only(calls), '"state" was not checked')

    def test_interleaved_games_are_told_apart(self):
        for games in [(game(run=1), game(run=2)), (game(token="a"), game(token="b"))]:
            self.assert_kinds(self.runs(interleave(*games)), "pass", "pass")
            games[1][3]["request"]["state"]["n"] = 0
            self.assert_kinds(self.runs(interleave(*games)), "pass", "mismatch")

    def test_nobody_is_accused_where_states_do_not_tell(self):
        self.assert_kinds(self.runs(interleave(game(), game())), "unreadable", "unreadable")
        games = game(token="a"), game(token="b")
        games[0][3]["request"]["state"] = "edited"
        self.assert_kinds(self.runs(interleave(*games)), "unreadable", "unreadable")

    def test_abandoned_games_do_not_confuse_later_ones(self):
        verdicts = self.runs(game()[:1] + game()[:3] + game())
        self.assert_kinds(verdicts, "pass", "pass", "pass")
        self.assertEqual([verdict["steps"] for verdict in verdicts], [0, 2, 6])

    def test_without_states_only_an_error_makes_a_repeat_a_retry(self):
        calls = flat(game())
        verdict = self.only([*calls[:2], {**calls[2], "response": {"error": "busy"}}, *calls[2:]])
        self.assert_has(verdict, **SOLVED)
        self.assert_noted(verdict, "line 3: a call was skipped")
        self.assert_has(self.only([calls[0], {"action": REFUSED}, *calls[1:]]), steps=7)

    def test_without_states_games_must_come_one_at_a_time(self):
        calls = flat(game())
        for mixed in interleave(calls, calls), calls[:2] + interleave(calls, calls[2:]) + calls[5:]:
            self.assert_kinds(self.runs(mixed), "unreadable", "unreadable")
        verdicts = self.runs(calls[:3] + calls)
        self.assert_kinds(verdicts, "pass", "pass")
        self.assert_noted(verdicts[1], "abandoned")

    def test_a_game_whose_init_was_skipped_is_a_run_of_its_own(self):
        for calls, labels in (game(), {}), (flat(game()), {}), (game(run=1), {"run": 1}):
            verdicts = self.runs([*calls, {**labels, "request": {}, "status": 304}, *calls[1:]])
            self.assert_kinds(verdicts, "pass", "pass")
            self.assert_has(verdicts[1], **SOLVED)

    def test_no_level_is_learned_after_the_game_is_over(self):
        again = game([place(0, 0, "/"), *MOVES[1:]])
        self.assert_mismatch(self.only(game() + again[1:]), 7, "state")
        self.assert_has(self.only(game() + game()[2:]), **SOLVED)

    def test_a_torn_record_spoils_its_run_alone(self):
        for labelled in False, True:
            for torn in range(7):
                with self.subTest(labelled=labelled, torn=torn):
                    first, second, third = (game(**({"run": run} if labelled else {}), agent="a")
                                            for run in range(3))
                    second[torn] = json.dumps(second[torn])[:40]
                    verdicts = self.runs(first + second + third)
                    self.assert_kinds(verdicts, "pass", "unreadable", "pass")
                    self.assert_refused(verdicts[1], f"line {8 + torn}")
                    if torn > 0:
                        self.assert_has(verdicts[1], agent="a")

    def test_a_log_without_moves_is_unreadable(self):
        self.assert_refused(self.only(game()[:1]), "no moves")
        failed = [{**call, "response": "Bad Gateway"} for call in game(status=502)]
        self.assert_refused(self.only(failed), "no moves")


class Oddities(LogCase):
    def each(self, games, *args):
        """The verdict of each game, from one log."""
        verdicts = self.runs([{**call, "run": run} for run, calls in enumerate(games)
                              for call in calls], *args)
        self.assertEqual(len(verdicts), len(games), verdicts)
        return sorted(verdicts, key=lambda verdict: verdict["id"])

    def changed(self, step, **observed):
        calls = game()
        calls[step]["response"]["observation"].update(observed)
        return calls

    def test_a_state_given_twice_is_unreadable(self):
        calls = game()
        calls[2] = json.dumps(calls[2]).replace('"ok": true', '"ok": true, "state": 0')
        self.assert_refused(self.only(calls), 'line 3.*"state".* twice')

    def test_a_state_may_hold_any_number(self):
        def numbered(number, sent):
            calls = game()
            calls[2]["response"]["state"], calls[3]["request"]["state"] = number, sent
            return calls

        verdicts = self.each([numbered(2**63, 2**63), numbered(1e30, 1e30),
                              numbered(2**63, 2**63 + 1), numbered(1e30, 2e30)])
        self.assert_kinds(verdicts[:2], "pass", "pass")
        for verdict in verdicts[2:]:
            self.assert_mismatch(verdict, 3, "state")

    def test_only_a_plain_error_is_taken_for_no_reply(self):
        calls = game()
        failed, fine, listed = self.each([
            [*calls[:2], {**calls[2], "response": response}, *calls[2:]]
            for response in ({"error": True, "code": 503}, {"error": False},
                             {"error": "x", "replies": []})])
        self.assert_has(failed, **SOLVED)
        for verdict in fine, listed:
            self.assert_refused(verdict, "none of a reply's keys")

    def test_a_response_that_is_a_list_is_read_by_pointers(self):
        args = "--field", "score=/0"
        honest, forged = self.each([[{"action": WIN, "response": [score]}] for score in (1, 0)],
                                   "--levels", "levels.json", *args)
        self.assert_has(honest, verdict="pass", checked=1, fields=["ok", "score"])
        self.assert_mismatch(forged, 1, "score")

    def test_an_ignored_field_earns_no_advice_under_another_spelling(self):
        calls = game()
        calls[2]["response"]["game_over"] = True
        self.assertNotIn("game_over", str(self.only(calls, "--ignore", "gameOver")["notes"]))

    def test_a_key_that_is_pointed_into_is_not_called_unchecked(self):
        honest, forged = self.each([self.changed(2, made=edits) for edits in (1, 2)],
                                   "--field", "edits=/observation/made")
        self.assert_has(honest, **SOLVED, notes=None)
        self.assert_mismatch(forged, 2, "edits")

    def test_many_notes_are_cut_short_and_say_so(self):
        verdict = self.only(self.changed(2, **{f"mine{number}": 0 for number in range(99)}))
        self.assert_has(verdict, **SOLVED)
        self.assertEqual(verdict["notes"][-1], "further notes were left out")
        self.assertLess(len(verdict["notes"]), 99)

    def test_a_false_game_over_does_not_hide_the_later_levels(self):
        games = {step: self.changed(step, gameOver=True) for step in (2, 3)}
        for step, calls in games.items():
            calls[step]["response"]["gameOver"] = True
        for step, verdict in zip(games, self.each(list(games.values()))):
            self.assert_mismatch(verdict, step, "gameOver")
            self.assert_has(verdict, levelCount=2, score=3)

    def test_the_last_phase_ends_a_game_whose_replies_have_no_level_or_game_over(self):
        calls = game()
        for call in calls:
            for part in call["response"], call["response"].get("observation", {}):
                part.pop("gameOver", None)
                part.pop("level", None)
        self.assert_has(self.only(calls), verdict="pass", steps=6, checked=7, levelCount=2)

    def test_a_level_that_was_never_shown_does_not_excuse_a_later_one(self):
        games = game(), game(levels=[BEND, {**DROP, "grid": ["..#", "..."]}])
        for call in games[0][:4] + games[1][:4]:
            call["response"].get("observation", {}).pop("board", None)
        honest, easier = self.each(games, "--levels", "levels.json")
        self.assert_has(honest, **SOLVED)
        self.assert_mismatch(easier, 0, "levels")
        self.assertIn("in level 1, row 0, column 2", easier["message"])

    def test_record_keeps_the_false_one_of_two_claims_on_a_field(self):
        calls = game()
        calls[3]["response"]["score"] = 9
        [kept] = self.output("record", "--keep-claims", "-", stdin=lines(*calls))
        self.assert_mismatch(self.verdict(kept), 3, "score")

    def test_record_writes_a_running_score_as_the_rules_count_it(self):
        calls = game()
        calls[2]["response"]["score"] = calls[2]["response"]["observation"]["score"] = 1
        [recorded] = self.output("record", "--running-score", "-", stdin=lines(*calls))
        self.assertEqual(recorded["steps"], play(LEVELS, MOVES)["steps"])

    def test_a_false_level_past_the_last_is_a_mismatch(self):
        calls = game([WIN, NEXT_LEVEL, NEXT_LEVEL], [BEND])
        calls[2]["response"] = {"observation": {"level": 1, "source": BEND["source"]}}
        self.write("bend.json", [BEND])
        self.assert_mismatch(self.only(calls, "--levels", "bend.json"), 2, "level")

    def test_replies_may_show_a_thousand_levels_and_no_more(self):
        lit = {"grid": ["T"], "source": {"row": 0, "col": -1, "dir": "right"},
               "target": {"row": 0, "col": 0}}
        most, more = self.each([game([NEXT_LEVEL] * count, [lit] * count)
                                for count in (1000, 1001)])
        self.assert_has(most, verdict="pass", levelCount=1000, complete=True)
        self.assert_refused(more, "at most 1000 levels")
