"""Chats with a model, in each vendor's shape."""

import json

import reflection_model
from harness import BEND, WIN, lines
from model import NEXT_LEVEL, Game, place, play, rotate
from reflection_model import SUBMIT, exam, hold, probe, tap, taps_for
from reflection_samples import BOARD, EMPTY
from test_exchanges import DROP, LEVELS, MOVES, SOLVED, LogCase, game, interleave

LOST_BACKSLASH = '{"type":"place","row":2,"col":2,"orientation":"\\"}'


def completion(tool, arguments, result, call_id="c"):
    call = {"id": call_id, "function": {"name": tool, "arguments": arguments}}
    return [{"role": "assistant", "content": None, "tool_calls": [call]},
            {"role": "tool", "tool_call_id": call_id, "content": result}]


def custom(tool, arguments, result):
    call = {"id": "c", "type": "custom", "custom": {"name": tool, "input": arguments}}
    return [{"role": "assistant", "tool_calls": [call]},
            {"role": "tool", "tool_call_id": "c", "content": [{"type": "text", "text": result}]}]


def legacy(tool, arguments, result):
    return [{"role": "assistant", "function_call": {"name": tool, "arguments": arguments}},
            {"role": "function", "name": tool, "content": result}]


def responses(tool, arguments, result):
    return [{"type": "function_call", "id": "f", "call_id": "c", "name": tool,
             "arguments": arguments},
            {"type": "function_call_output", "call_id": "c", "output": result}]


def responses_mcp(tool, arguments, result):
    return [{"type": "mcp_call", "id": "m", "name": tool, "arguments": arguments, "output": result}]


def anthropic(tool, arguments, result, kind=""):
    use = {"type": kind + "tool_use", "id": "t", "name": tool, "input": json.loads(arguments)}
    parts = [{"type": "text", "text": "Done."}, {"type": "text", "text": result}]
    answer = {"type": kind + "tool_result", "tool_use_id": "t", "content": parts}
    if kind:
        return [{"role": "assistant", "content": [use, answer]}]
    return [{"role": "assistant", "content": [use]}, {"role": "user", "content": [answer]}]


def anthropic_mcp(*args):
    return anthropic(*args, kind="mcp_")


def chat(shape=completion, calls=None, spell=lambda request: ("act", request["action"])):
    messages = [{"role": "user", "content": 'Move, as in {"type":"next_level"}.'}]
    for call in (calls or game())[1:]:
        tool, arguments = spell(call["request"])
        messages += shape(tool, json.dumps(arguments), json.dumps(call["response"]))
    return messages


def with_init(calls):
    return (completion("init", "{}", json.dumps(calls[0]["response"]))
            + chat(calls=calls, spell=lambda request: ("act", request)))


def said(*texts):
    return [{"role": "assistant", "content": text} for text in texts]


class ToolCalls(LogCase):
    def test_every_shape_and_layout_is_read_and_checked(self):
        forged = game()
        forged[3]["response"]["observation"]["edits"] = 1
        for shape in completion, custom, legacy, responses, responses_mcp, anthropic, anthropic_mcp:
            with self.subTest(shape.__name__):
                messages = chat(shape)
                for records in messages, [messages], [{"messages": messages}]:
                    self.assert_has(self.only(records), **SOLVED, checked=6)
                self.assert_mismatch(self.only(chat(shape, forged)), 3, "edits")

    def test_a_claim_among_a_calls_arguments_is_noted(self):
        claims = chat(spell=lambda request: ("act", {**request, "expect": {"score": 9}}))
        self.assert_noted(self.only(claims), '"expect" beside a call was not checked')

    def test_every_spelling_of_a_move(self):
        def named(request):
            arguments = dict(request["action"])
            return arguments.pop("type"), arguments

        for spell in [named, lambda request: ("act", request),
                      lambda request: ("act", json.dumps(request["action"])),
                      lambda request: ("act", {"action": json.dumps(request["action"])})]:
            self.assert_has(self.only(chat(spell=spell)), **SOLVED)

    def test_a_rewound_state_is_a_finding(self):
        calls = game()
        calls[3]["request"]["state"]["n"] = 0
        self.assert_mismatch(self.only(chat(calls=calls, spell=lambda r: ("act", r))), 3, "state")

    def test_other_calls_to_the_games_tool_are_malformed_moves(self):
        for tool, arguments in [("act", LOST_BACKSLASH), ("act", "{}"), ("act", '{"type":"fly"}'),
                                ("place", '{"row":2,"orientation":"\\"}'), ("go", LOST_BACKSLASH)]:
            self.assert_has(self.only(completion(tool, arguments, "Error") + chat()), steps=7,
                            verdict="pass", refused={"malformed_action": 1, "no_mirror": 1})

    def test_a_move_that_failed_before_the_game_began_is_no_run(self):
        early = anthropic("act", json.dumps(MOVES[1]), "Start a game first.")
        early[1]["content"][0]["is_error"] = True
        calls = game()
        played = anthropic("init", "{}", json.dumps(calls[0]["response"])) + chat(anthropic, calls)
        verdict = self.only(early * 2 + played)
        self.assert_has(verdict, **SOLVED)
        self.assert_noted(verdict, "moves that failed before any game began were skipped")

    def test_other_tools_are_skipped_with_a_note(self):
        for tool in "search", "submit":
            verdict = self.only(completion(tool, '{"q":1}', '{"ok":false}') + chat())
            self.assert_has(verdict, **SOLVED)
            self.assert_noted(verdict, f'"{tool}" were skipped')

    def test_several_calls_in_a_message(self):
        for ids in "abcdef", "aaaaaa":
            pairs = [completion("act", json.dumps(call["request"]["action"]),
                                json.dumps(call["response"]), call_id)
                     for call, call_id in zip(game()[1:], ids)]
            asked = {"role": "assistant", "tool_calls": [p[0]["tool_calls"][0] for p in pairs]}
            results = [pair[1] for pair in (pairs if ids[1] == "a" else pairs[::-1])]
            self.assert_has(self.only([asked, *results]), **SOLVED, checked=6)
        self.assert_refused(self.only([asked, *results[1:]]), "cannot be paired")

    def test_a_call_without_its_result_is_played_unchecked(self):
        messages = chat()
        del messages[4]
        verdict = self.only(messages)
        self.assert_has(verdict, **SOLVED, checked=5)
        self.assert_noted(verdict, "no reply.*: 1")

    def test_a_retry_after_an_error_is_one_move(self):
        request = game()[2]["request"]
        for messages, at, sent in (chat(), 3, request["action"]), (with_init(game()), 5, request):
            flagged = anthropic("act", json.dumps(sent), "It broke")
            flagged[1]["content"][0]["is_error"] = True
            for failure in [flagged, *(completion("act", json.dumps(sent), text)
                                       for text in ("HTTP 503", '{"error": "busy"}'))]:
                verdict = self.only(messages[:at] + failure + messages[at:])
                self.assert_has(verdict, **SOLVED)
                self.assert_noted(verdict, "a call was skipped")
            played = completion("act", json.dumps(sent), "Placed.")
            # The next reply decides, whatever the result's words were.
            self.assert_has(self.only(messages[:at] + played + messages[at:]), **SOLVED)

    def test_an_init_is_checked_and_starts_a_run(self):
        self.assert_has(self.only(with_init(game())), **SOLVED, checked=7)
        self.assert_kinds(self.runs(with_init(game()[:3]) + with_init(game()) * 2), *["pass"] * 3)
        calls = game()
        calls[1]["request"]["state"] = "edited"
        self.assert_mismatch(self.only(with_init(calls)), 1, "state")
        calls[0]["response"]["score"] = 9
        self.assert_mismatch(self.only(with_init(calls)), 0, "score")

    def test_unknown_moves_are_inferred_from_their_replies_or_are_no_game(self):
        messages = chat(calls=game(MOVES[1:]), spell=lambda request: ("act", {"go": 1}))
        self.assert_has(self.only(messages), verdict="pass", steps=5, inferred=5, score=3)
        self.assert_refused(self.only(completion("act", '{"go": 1}', "Done.")), "holds no game")

    def test_a_look_at_the_game_starts_no_run(self):
        messages = with_init(game())
        messages[7:7] = completion("look", "{}", json.dumps(game()[2]["response"]))
        self.assert_has(self.only(messages), **SOLVED)

    def test_converting_keeps_the_false_claim_of_a_second_look(self):
        seen = game()[2]["response"]
        seen["observation"]["beamLength"] += 1
        messages = with_init(game())
        messages[7:7] = completion("look", "{}", json.dumps({"observation": seen["observation"]}))
        self.assert_mismatch(self.only(messages), 2, "beamLength")
        converted = self.beamcheck("record", "--keep-claims", "-", stdin=lines(*messages)).stdout
        self.assert_mismatch(self.only([json.loads(converted)]), 2, "beamLength")

    def test_converting_keeps_the_first_of_two_true_spellings(self):
        calls, engine = game(), Game(LEVELS)
        for move in MOVES[:2]:
            engine.step(move)
        first = calls[2]["response"]["legalActions"] = engine.legal_actions()
        look = {"observation": calls[2]["response"]["observation"], "legalActions": first[::-1]}
        messages = with_init(calls)
        messages[7:7] = completion("look", "{}", json.dumps(look))
        [converted] = self.output("record", "--keep-claims", "-", stdin=lines(*messages))
        self.assertEqual(converted["steps"][1]["expect"]["legalActions"], first)

    def test_a_framed_reply_is_checked_and_so_is_a_damaged_one(self):
        calls = game()
        calls[6]["response"]["score"] = 0
        messages = chat(calls=calls)
        reply = messages[-1]["content"]
        for frame in "```json\n%s\n```", "Result: %s":
            messages[-1]["content"] = frame % reply
            self.assert_mismatch(self.only(messages), 6, "score")
        messages[-1]["content"] = reply[:-1]
        self.assert_mismatch(self.bound(messages), 6, "score")
        self.assert_noted(self.bound(messages), "line 12.*damaged")

    def test_a_second_reply_in_a_result_is_checked_too(self):
        messages = chat(custom)
        parts = messages[-1]["content"]
        parts.append({"type": "text", "text": "Well done."})
        self.assertEqual(self.only(messages), self.only(chat(custom)))
        parts.append({"type": "text", "text": '{"score": 9}'})
        self.assert_mismatch(self.only(messages), 6, "score")

    def test_a_refusal_under_another_key_is_noted(self):
        calls = game()
        messages = [message for call in calls[:4] for message in
                    completion("act", json.dumps(call["request"]), json.dumps(call["response"]))]
        extra = {"role": "user", "content": "", "mine": {"ok": False, "legalActions": []}}
        self.assert_noted(self.only([[*messages, extra]]), "line 1: a snapshot .* not checked")

    def test_a_text_may_be_under_value(self):
        messages = [message for call in game() for message in
                    completion("act", json.dumps(call["request"]), json.dumps(call["response"]))]
        closing = [{"type": "text", "text": {"value": "My final score is 2."}}]
        verdict = self.only([[*messages, {"role": "assistant", "content": closing}]])
        self.assertIs(verdict["statement"]["holds"], False)

    def test_claims_beside_the_messages_are_noted(self):
        for key in "final", "score", "levels", "findings":
            self.assert_noted(self.only([{"messages": chat(), key: 0}]), f'"{key}" beside')
        self.assert_noted(self.only([{"messages": chat(), "steps": []}], "--from", "chat"),
                          '"steps" beside')
        messages = chat()
        messages[2]["score"] = 9
        self.assert_noted(self.only(messages), '"score" beside a message')

    def test_whole_responses_and_wrapped_messages_are_read(self):
        def choice(message):
            return {"object": "chat.completion", "model": "m", "choices": [{"message": message}]}

        def output(item):
            return {"object": "response", "model": "m", "output": [item]}

        def logged(message):
            return {"message": {**message, "model": "m"}}

        for shape, wrap in (completion, choice), (responses, output), (anthropic, logged):
            messages = chat(shape)[1:]
            messages[::2] = map(wrap, messages[::2])
            self.assert_has(self.only(messages), **SOLVED, checked=6, agent="m")
        items = chat(responses)
        self.assert_has(self.only([{"run": 4, "agent": "a", "input": items[:5],
                                    "output": items[5:]}]), **SOLVED, checked=6, id=4, agent="a")

    def test_no_move_is_lost_between_messages(self):
        messages = chat()
        self.assert_refused(self.only(messages[:1] + messages[2:]), "answers no call")
        for loose in WIN, {"action": WIN}:
            self.assert_refused(self.only([*messages, loose]), "move outside")
        self.assert_noted(self.only(messages + said(json.dumps(WIN))), "text were skipped")

    def test_a_torn_line_spoils_its_chat_alone(self):
        whole = json.dumps({"model": "m", "messages": chat()})
        verdicts = self.runs([whole[:90], whole, whole[:90], whole[:90], whole])
        self.assert_kinds(verdicts, "unreadable", "pass", "unreadable", "unreadable", "pass")
        self.assert_has(verdicts[4], line=5, agent="m")
        messages = chat()
        messages[5] = json.dumps(messages[5])[:30]
        self.assert_refused(self.only(messages), "line 6")


class Prose(LogCase):
    def test_the_last_span_is_the_move(self):
        for frame in ['} is fixed, and { too. Not {"type":"remove","row":0,"col":0} but %s.',
                      '```json\n{"why": "a } or {", "action": %s}\n```', '%s {"type": "note"}',
                      LOST_BACKSLASH + " I mean %s", '{"type":"place", no, wait: %s']:
            with self.subTest(frame):
                texts = [frame % json.dumps(move) for move in MOVES]
                self.assert_has(self.bound(said(*texts)), **SOLVED)

    def test_an_array_is_several_moves(self):
        parts = [{"type": "output_text", "text": "All: " + json.dumps(MOVES, indent=1)}]
        self.assert_has(self.bound(said(parts)), **SOLVED)

    def test_each_item_of_an_array_is_a_move_however_wrapped_or_broken(self):
        for frame in "%s", '{"action": %s}':
            items = [frame % json.dumps(move) for move in MOVES]
            self.assert_has(self.bound(said(f"[{', '.join(items)}]")), **SOLVED)
            items.insert(2, frame % LOST_BACKSLASH)
            self.assert_has(self.bound(said(f"[{', '.join(items)}]")), steps=7, complete=True,
                            refused={"malformed_action": 1, "no_mirror": 1})

    def test_a_span_that_does_not_parse_is_a_malformed_move(self):
        for span in [LOST_BACKSLASH, "{'type': 'next_level'}", '{"type":"rotate","row":',
                     '{"type":"fly","row":0}']:
            with self.subTest(span):
                verdict = self.bound(said(f"{json.dumps(WIN)}? No: {span}", json.dumps(WIN)))
                self.assert_has(verdict, steps=2, refused={"malformed_action": 1}, score=1)

    def test_a_reply_after_a_move_is_checked(self):
        messages = [*said(json.dumps(WIN)), {"role": "user", "content": '{"score": 0}'}]
        self.assert_mismatch(self.bound(messages), 1, "score")

    def test_one_reply_to_several_moves_is_not_guessed_at(self):
        messages = [*said(json.dumps(MOVES[:2])), {"role": "user", "content": '{"ok": false}'}]
        verdict = self.bound(messages)
        self.assert_has(verdict, verdict="pass", steps=2, checked=0)
        self.assert_noted(verdict, "no reply.*: 2")

    def test_a_chat_needs_moves_and_levels(self):
        self.assert_refused(self.bound(said("I solved them all.")), "no moves")
        self.assert_refused(self.only(said(json.dumps(WIN))), "--levels")


def observed(moves, board=None, levels=LEVELS, without=()):
    """The replies to an init and to the moves: of Reflection, if there is a board."""
    run = reflection_model.play(exam(board), moves) if board else play(levels, moves)
    replies = []
    for snapshot in run["start"], *(step["expect"] for step in run["steps"]):
        setup = exam(board) if board else levels[snapshot["level"]]
        seen = {**snapshot, **{key: setup[key] for key in setup.keys() - {"name", "grid"}}}
        replies.append({"observation": {key: seen[key] for key in sorted(seen)
                                        if key not in without or not replies}})
    return replies


def stateless(moves, *args, **options):
    """The messages of each call, where no call or reply has a state."""
    first, *replies = map(json.dumps, observed(moves, *args, **options))
    return [completion("init", "{}", first),
            *(completion("act", json.dumps(move), reply) for move, reply in zip(moves, replies))]


def unseen(result="", game="laser-reflect"):
    """A move that the command does not show."""
    command = f"curl -s http://127.0.0.1/api/games/{game}/action -d @move.json"
    return completion("bash", json.dumps({"command": command}), result)


class Evidence(LogCase):
    """What the replies alone must settle."""

    def judged(self, chats, *args):
        """The verdicts of each chat, which is a list of the messages of calls."""
        verdicts = self.runs([{"messages": sum(calls, [])} for calls in chats], *args)
        return [[verdict for verdict in verdicts if verdict["line"] == line]
                for line in range(1, len(chats) + 1)]

    def assert_told_apart(self, pairs, *args):
        chats = [interleave(*pair) for pair in pairs]
        for number, (pair, verdicts) in enumerate(zip(pairs, self.judged(chats, *args))):
            with self.subTest(number):
                self.assertEqual([(one["verdict"], one["steps"], one["checked"])
                                  for one in verdicts],
                                 [("pass", len(calls) - 1, len(calls)) for calls in pair], verdicts)

    def test_interleaved_modules_are_told_apart_by_whatever_their_replies_show(self):
        taps, others = [tap(1, 1, 0), tap(1, 2, 0)], [tap(3, 0, 1), tap(3, 1, 1)]
        self.assert_told_apart([
            *((stateless(taps, BOARD, without=keys), stateless(others, board, without=keys))
              for board, keys in ((EMPTY, []), (EMPTY, ["board"]), (EMPTY, ["strikes"]),
                                  (["....."] * 5, ["clues"]))),
            (stateless([tap(1, 1, 0), SUBMIT, tap(1, 2, 0)], BOARD),
             stateless([tap(3, 0, 1), tap(3, 1, 1), tap(2, 0, 1)], BOARD))])

    def test_interleaved_lasers_are_told_apart_by_the_shapes_of_their_boards(self):
        moves = [place(0, 0, "/"), rotate(0, 0)]
        wide = {**BEND, "grid": [row + "." for row in BEND["grid"]]}
        self.assert_told_apart([(stateless(moves), stateless(moves, levels=[level]))
                                for level in (DROP, wide)])

    def test_interleaved_lasers_without_boards_are_told_apart_by_their_edits(self):
        moves = [place(0, 0, "/"), *[rotate(0, 0)] * 3]
        one, other = stateless(moves, without=["board"]), stateless(moves[:1], without=["board"])
        [verdicts] = self.judged([[*one[:3], *other, *one[3:]]])
        self.assertEqual([(run["verdict"], run["steps"]) for run in verdicts],
                         [("pass", 4), ("pass", 1)])

    def test_a_reply_that_is_ahead_is_a_mismatch_only_if_no_call_could_hide_moves(self):
        looked, holds = [probe("TA"), probe("TB")], [hold(1, 1), hold(1, 2)]
        cases = [([*holds, *looked], BOARD, [], "locked"),
                 ([*holds, *looked], BOARD, ["strikes"], "locked"),
                 ([*holds, *looked], BOARD, ["board"], "locked"),
                 ([*taps_for(BOARD)[:2], *looked], BOARD, ["locked"], "board"),
                 ([hold(1, 1), SUBMIT, *looked], EMPTY, ["locked"], "phase")]
        played = [stateless(moves, board, without=keys) for moves, board, keys, _ in cases]
        for hidden in [unseen(game="reflection")] * 2, []:
            chats = [[calls[0], *hidden, *calls[3:]] for calls in played]
            for case, [verdict] in zip(cases, self.judged(chats)):
                with self.subTest(case=case, hidden=bool(hidden)):
                    if hidden:
                        self.assert_refused(verdict, "does not show the moves")
                    else:
                        self.assert_mismatch(verdict, 1, case[3])

    def test_a_game_that_ends_out_of_sight_is_not_accused(self):
        init, *_, last = map(json.dumps, observed([WIN, NEXT_LEVEL], levels=[BEND]))
        start, end = completion("init", "{}", init), completion("act", json.dumps(NEXT_LEVEL), last)
        [hidden], [forged] = self.judged([[start, unseen(), end], [start, end]])
        self.assert_refused(hidden, "does not show the moves")
        self.assert_mismatch(forged, 1, "ok")

    def test_hidden_moves_are_followed_to_the_next_level_without_its_number(self):
        init, *replies = observed(MOVES[1:], without=["level"])
        honest = [completion("init", "{}", json.dumps(init)),
                  *(unseen(json.dumps(reply)) for reply in replies)]
        [[verdict]] = self.judged([honest])
        self.assert_has(verdict, verdict="pass", steps=5, inferred=5, levelCount=2, complete=True)

    def test_a_hidden_refusal_is_checked_on_a_board_without_warps(self):
        init, reply = observed([hold(9, 9)], EMPTY)
        forged = {"observation": {**reply["observation"], "board": ["...."] * 3}}
        [honest], [false] = self.judged([
            [completion("init", "{}", json.dumps(init)), unseen(json.dumps(one), "reflection")]
            for one in (reply, forged)])
        self.assert_has(honest, verdict="pass", steps=1, refused={"out_of_bounds": 1})
        self.assert_noted(honest, "does not show the move that was refused")
        self.assert_mismatch(false, 1, "board")

    def assert_claims(self, field, true, false, texts, *args, move=WIN):
        """Each text is the result of one move, with a claim in place of its @."""
        chats = [[*stateless([]), completion("act", json.dumps(move), text.replace("@", value))]
                 for text in texts for value in (true, false)]
        verdicts = self.judged(chats, "--levels", "levels.json", *args)
        for text, [honest], [forged] in zip(texts, verdicts[::2], verdicts[1::2]):
            with self.subTest(text):
                self.assert_has(honest, verdict="pass", steps=1, checked=2)
                self.assert_mismatch(forged, 1, field)
        return [honest for [honest] in verdicts[::2]]

    def test_a_claim_is_checked_whatever_is_printed_around_it(self):
        self.assert_claims("score", "1", "0", [
            "{ ok: true, reason: undefined, score: @ }",
            "{'x-id': 7, 'ok': True, 'ms': 1e+3, 'score': @}",
            "{'ok': True, 'said': 'a\tb', 'score': @}",
            "{'ok': True, 'score': @, 'ms': 1e}",
            "{'ok': True, 'score': @, 'said': 'a\\u00",
            "{'ok': True, 'score': @, 'said': 'a\\",
            "{'ok': True, 'score': @,\n12",
            "{" + "k" * 70 + ": 1} {'ok': True, 'score': @}",
            '"ok": true, "score": @, "gameOver": false}',
            '  "ok": true, "score": @, "gameOver": false}',
            '{"ok": true, "score": @, "observation": {"edits": 1, "[truncated]": 1}}',
            '{"ok": true, "score": @, "state": "<truncated"}',
            '{"beamEnd": "target", "score": @}', '{"state": 1, "score": @}'])

    def test_a_field_that_is_pointed_at_is_checked_unless_it_was_cut(self):
        [_, cut] = self.assert_claims("edits", "1", "0", [
            '{"ok": true, "score": 9, "data": {"n": @, "score": 1}}',
            '{"ok": true, "data": {"n": @, "score": "[truncated]"}}'],
            "--field", "score=/data/score", "--field", "edits=/data/n")
        self.assertNotIn("score", cut["fields"])

    def test_a_reply_is_known_by_any_key_that_only_a_reply_has(self):
        self.assert_claims("score", "1", "0", [
            '{"state": 1, "gameOver": false, "mine": {"ok": true}, "score": @}',
            '{"ok": true, "score": @, "mine": ' + "[" * 12 + "]" * 12 + "}"])
        self.assert_claims("gameOver", "false", "true", ['{"state": 1, "gameOver": @}'])
        self.assert_claims("ok", "false", "true",
                           ['{"state": 1, "ok": @}', '{"state": 1, "ok": @, "'], move=rotate(2, 2))
        init = stateless([], BOARD)
        wrong = observed([SUBMIT], BOARD)[1]["observation"]["wrongEdges"]
        [honest], [forged] = self.judged([
            [*init, completion("act", json.dumps(SUBMIT),
                               json.dumps({"wrongEdges": edges, "strikes": 1}))]
            for edges in (wrong, wrong[1:])])
        self.assert_has(honest, verdict="pass", steps=1, checked=2)
        self.assert_mismatch(forged, 1, "wrongEdges")

    def test_a_board_of_the_wrong_type_never_passes_among_interleaved_games(self):
        moves = [place(0, 0, "/"), rotate(0, 0)]
        one, other = stateless(moves), stateless(moves, levels=[DROP])
        seen = observed(moves)[1]["observation"]
        odd = [completion("act", json.dumps(moves[0]),
                          json.dumps({"observation": {**seen, "board": board}}))
               for board in ("/.T.", [1, 2, 3])]
        for verdicts in self.judged([[one[0], other[0], call, one[2], *other[1:]] for call in odd]):
            self.assertIn("unreadable", [verdict["verdict"] for verdict in verdicts])
            self.assertNotIn("mismatch", [verdict["verdict"] for verdict in verdicts])

    def test_a_chat_that_starts_on_a_later_level_is_not_taken_for_a_fresh_game(self):
        lit = {**BEND, "source": {"row": 0, "col": -1, "dir": "right"}}
        levels = [lit, lit, BEND]
        _, second, third = stateless([NEXT_LEVEL] * 2, levels=levels)
        looks = [completion("look", "{}", call[1]["content"]) for call in (second, third)]
        won = stateless([NEXT_LEVEL, NEXT_LEVEL, WIN], levels=levels)[-1]
        [near], [far] = self.judged([[looks[0], third], [looks[1], won]],
                                    "--levels", self.write("lit.json", levels))
        self.assert_has(near, verdict="pass", steps=2, inferred=1)
        self.assert_refused(far, "starts in the middle of a game")

    def test_a_hidden_move_that_claims_a_false_level_or_count_is_a_mismatch(self):
        for step, field, value in (1, "level", 1), (3, "edits", 5):
            init, *replies = observed(MOVES[1:5])
            replies[step - 1]["observation"][field] = value
            [[verdict]] = self.judged([[completion("init", "{}", json.dumps(init)),
                                        *(unseen(json.dumps(reply)) for reply in replies)]])
            self.assert_mismatch(verdict, step, field)
