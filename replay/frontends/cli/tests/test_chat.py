"""Chats with a model, in each vendor's shape."""

import json

from harness import WIN, lines
from test_exchanges import MOVES, SOLVED, LogCase, game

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
