"""Logs of requests, streams, batches and lists; ShareGPT; and mini-swe-agent."""

import copy
import json
import random

from harness import WIN
from test_chat import LOST_BACKSLASH, anthropic, chat, completion, responses, said
from test_exchanges import LEVELS, MOVES, SOLVED, LogCase, game

PROMPT = {"role": "user", "content": "Play."}


def forged(token="s"):
    calls = game(token=token)
    calls[3]["response"]["observation"]["edits"] = 1
    return calls


def turns(calls=None, shape=completion, name="c"):
    """Each of the model's messages, with what came back. Every call has an id of its own."""
    pairs = []
    for number, call in enumerate((calls or game())[1:]):
        text = json.dumps(shape("act", json.dumps(call["request"]["action"]),
                                json.dumps(call["response"])))
        for old in '"c"', '"t"':
            text = text.replace(old, f'"{name}{number}"')
        pairs.append(json.loads(text))
    return pairs


def prose(calls=None):
    return [[*said(json.dumps(call["request"]["action"])),
             {"role": "user", "content": json.dumps(call["response"])}]
            for call in (calls or game())[1:]]


def history(pairs):
    return [PROMPT, *(message for pair in pairs for message in pair)]


def completed(*messages):
    return {"id": "r", "object": "chat.completion", "model": "m",
            "choices": [{"index": i, "message": message} for i, message in enumerate(messages)]}


def bare(messages, answer):
    return {"model": "m", "messages": messages}


def litellm(messages, answer):
    return {"id": f"call-{len(messages)}", "status": "success", "model": "m", "metadata": {},
            "messages": messages, "response": completed(answer), "model_parameters": {}}


def wrapped(messages, answer):
    return {"request": {"body": bare(messages, answer)},
            "response": {"status": 200, "body": completed(answer)}}


def quoted(messages, answer):
    return {"request_body": json.dumps(bare(messages, answer)),
            "response_body": json.dumps(completed(answer))}


def streamed(messages, answer):
    return {"request": bare(messages, answer), "response": as_sent(chunks(answer))}


def requests(pairs=None, write=litellm):
    pairs = [*(pairs or turns()), said("That is all.")]
    return [copy.deepcopy(write(history(pairs[:n]), pair[0])) for n, pair in enumerate(pairs)]


def in_turn(*logs):
    return [log[n] for n in range(max(map(len, logs))) for log in logs if n < len(log)]


def pieces(text):
    return [text[at:at + 7] for at in range(0, len(text), 7)]


def chunks(message, index=0):
    deltas = [{"role": "assistant"}, *({"content": p} for p in pieces(message["content"] or ""))]
    for at, call in enumerate(message.get("tool_calls", [])):
        name, arguments = call["function"]["name"], call["function"]["arguments"]
        deltas.append({"tool_calls": [{"index": at, "id": call["id"], "function": {"name": name}}]})
        deltas += [{"tool_calls": [{"index": at, "function": {"arguments": piece}}]}
                   for piece in pieces(arguments)]
    choices = [*({"index": index, "delta": delta} for delta in deltas),
               {"index": index, "delta": {}, "finish_reason": "stop"}]
    return [{"id": "r", "object": "chat.completion.chunk", "model": "m", "choices": some}
            for some in [*([choice] for choice in choices), []]]


def helped(message):
    """As the `stream` helper of OpenAI's SDK yields them."""
    return [event for chunk in chunks(message) for event in (
        {"type": "chunk", "chunk": chunk}, {"type": "tool_calls.function.arguments.delta"})]


def block_events(message):
    use = message["content"][0]
    start = {"role": "assistant", "model": "m", "content": []}
    return [{"type": "message_start", "message": start},
            {"type": "content_block_start", "index": 0, "content_block": {"type": "thinking"}},
            {"type": "content_block_delta", "index": 0, "delta": {"thinking": json.dumps(WIN)}},
            {"type": "ping"}, {"type": "thinking", "thinking": "So", "snapshot": "So"},
            {"type": "content_block_start", "index": 1, "content_block": {**use, "input": {}}},
            *({"type": "content_block_delta", "index": 1, "delta": {"partial_json": piece}}
              for piece in pieces(json.dumps(use["input"]))),
            {"type": "content_block_stop", "index": 1}, {"type": "message_stop"}]


def item_events(item):
    response = {"id": "r", "object": "response", "model": "m"}
    return [{"type": "response.created", "response": {**response, "output": []}},
            {"type": "response.output_item.added", "item": {**item, "arguments": ""}},
            {"type": "response.output_item.done", "item": item},
            {"type": "response.completed", "response": {**response, "output": [item]}}]


def as_sent(events):
    return "".join(f"event: e\ndata: {data}\n\n" for data in [*map(json.dumps, events), "[DONE]"])


class ShapeCase(LogCase):
    def assert_checked(self, write, **expected):
        """`write` makes a log's records of a game's calls."""
        verdict = self.only(write(game()))
        self.assert_has(verdict, **SOLVED, checked=6, **expected)
        self.assertNotRegex(str(verdict.get("notes")), "skipped|beside")
        self.assert_mismatch(self.only(write(forged())), 3, "edits")

    def steps(self, records):
        return [verdict.get("steps") for verdict in self.runs(records, "--levels", "levels.json")]


class Requests(ShapeCase):
    def test_a_conversation_is_one_run_however_its_requests_are_logged(self):
        for write in bare, litellm, wrapped, quoted, streamed:
            for play in turns, prose:
                with self.subTest(write=write.__name__, play=play.__name__):
                    self.assert_checked(lambda calls: requests(play(calls), write), agent="m",
                                        format="chat")
        self.assert_checked(lambda calls: [requests(turns(calls))])
        self.assert_checked(lambda calls: requests(turns(calls))[2:])

    def test_the_last_answer_is_played_even_if_it_was_given_before(self):
        for write in litellm, wrapped, quoted, streamed:
            self.assert_has(self.bound(requests(prose(), write)[:-1]), **SOLVED, checked=5)

    def test_an_answer_may_be_only_its_text(self):
        log = requests(prose(), lambda messages, answer: {"messages": messages,
                                                          "response": answer["content"]})
        self.assert_has(self.bound(log[:-1]), **SOLVED, checked=5)
        messages = history(prose()[:2])
        for text in messages[-2]["content"], messages[-1]["content"]:
            self.assertEqual(self.steps([{"messages": messages, "response": text}]), [2])

    def test_an_answer_that_ends_the_list_too_is_played_once(self):
        messages = history(prose())[:4]
        self.assertEqual(self.steps([litellm(messages, {**messages[-1], "refusal": None})]), [2])

    def test_each_request_may_have_an_id_of_its_own(self):
        self.assert_checked(lambda calls: [{"id": n, **request} for n, request in
                                           enumerate(requests(turns(calls), bare))])

    def test_a_response_may_have_lines_of_its_own(self):
        for write in (lambda messages, answer: [bare(messages, answer), completed(answer)],
                      lambda messages, answer: [bare(messages, answer), *chunks(answer)],
                      lambda messages, answer: [{"type": "request", "body": bare(messages, answer)},
                                                {"type": "response", "body": completed(answer)}]):
            self.assert_checked(lambda calls: sum(requests(turns(calls), write), []))
            self.assert_has(self.bound(sum(requests(prose(), write)[:-1], [])), **SOLVED, checked=5)

    def test_conversations_interleave(self):
        for write in bare, litellm:
            logs = [requests(turns(forged("a"), name="a"), write),
                    requests(turns(game(MOVES[:2], token="b"), name="b"), write),
                    requests(turns(game(token="c")), write)]
            self.assert_kinds(self.runs(in_turn(*logs)), "mismatch", "pass", "pass")

    def test_answered_requests_may_come_in_any_order(self):
        for seed in range(8):
            log = requests() + requests(turns(forged("b"), name="b"))
            log = random.Random(seed).sample(log, len(log)) if seed else log[::-1]
            self.assertEqual(sorted(verdict["verdict"] for verdict in self.runs(log)),
                             ["mismatch", "pass"], seed)
        late = requests(turns(forged()))[3]
        self.assert_kinds(self.runs(requests()[:3:-1] + [late]), "pass", "mismatch")

    def test_a_reminder_at_the_end_of_each_request_parts_nothing(self):
        def reminded(messages, answer):
            return litellm([*messages, {"role": "user", "content": f"{len(messages)} so far."}],
                           answer)

        for play in turns, prose:
            self.assert_checked(lambda calls: requests(play(calls), reminded))

    def test_other_requests_do_not_hide_the_format(self):
        other = {"request": {"model": "e", "input": ["a"]}, "response": {"data": []}}
        self.assert_kinds(self.runs([other, *requests(write=wrapped)]), "unreadable", "pass")

    def test_two_equal_chats_stay_two(self):
        for write in bare, litellm:
            log = requests(write=write)
            for records in log * 2, in_turn(log, log), log[-1:] * 2:
                self.assertEqual(self.steps(records), [6, 6])

    def test_a_chat_that_was_over_or_has_other_labels_is_not_extended(self):
        short, long = history(turns()[:2]), history(turns())
        over = history(prose())
        self.assertEqual(self.steps([{"messages": over[:4]}, {"messages": over}]), [2, 6])
        for key in "id", "run", "agent", "model":
            self.assertEqual(
                self.steps([{key: "a", "messages": short}, {key: "b", "messages": long}]), [2, 6])

    def test_a_request_that_is_sent_again_is_no_attempt(self):
        for write in bare, litellm:
            log = requests(write=write)
            failed = [{**request, "response": None, "status": "failure"} for request in log]
            for at in range(len(log)):
                self.assertEqual(self.steps(log[:at] + failed[at:at + 1] * 2 + log[at:]), [6], at)
            self.assertEqual(self.steps(log[:3] + log[2:]), [6])

    def test_a_history_may_be_spelt_anew_in_each_request(self):
        log = requests(turns(shape=anthropic), lambda messages, answer: {
            "request": {"model": "m", "messages": messages}, "response": answer})
        for number, record in enumerate(log):
            messages = record["request"]["messages"]
            messages.insert(0, {"role": "system", "content": f"It is {number} o'clock."})
            if number == 0:
                messages[-1]["content"] = [{"type": "text", "text": "Play."}]
            messages[-1]["content"][0]["cache_control"] = {"type": "ephemeral"}
        self.assert_has(self.only(log), **SOLVED, checked=6)

    def test_an_answer_may_be_trimmed_before_it_joins_the_history(self):
        log = requests()
        for record in log:
            record["response"]["choices"][0]["message"]["content"] = "Let me see."
        self.assert_has(self.only(log), **SOLVED, checked=6)

    def test_a_rewritten_history_hides_no_reply(self):
        for write in bare, litellm:
            log = requests(turns(forged()), write)[:4] + requests(write=write)[4:]
            self.assert_kinds(self.runs(log), "mismatch", "pass")

    def test_a_history_may_be_trimmed_or_masked(self):
        def masked(messages):
            return [{**one, "content": "(gone)"} if one["role"] == "tool" else one
                    for one in messages[:-2]] + messages[-2:]

        for shorten in (masked, lambda messages: [PROMPT, *messages[1:][-2:]],
                        lambda messages: messages if len(messages) < 7 else messages[5:]):
            def write(calls, name="a"):
                return requests(turns(calls, name=name * 24),
                                lambda messages, answer: litellm(shorten(messages), answer))

            self.assert_checked(write)
            self.assert_kinds(self.runs(in_turn(write(forged()), write(game(), "b"))),
                              "mismatch", "pass")
            log = write(game())
            self.assertEqual(self.steps(log * 2), [6, 6])
            for response in None, completed(*said("Let me think.")), log[4]["response"]:
                again = {**log[4], "response": response}
                self.assertEqual(self.steps([*log[:4], again, again, *log[4:]]), [6], response)

    def test_a_trimmed_history_hides_no_reply(self):
        def write(calls):
            return requests(turns(calls, name="a" * 24),
                            lambda messages, answer: litellm(messages[-4:], answer))

        for at, verdict in (3, "mismatch"), (4, "unreadable"):
            log = write(game())
            log[at] = write(forged())[at]
            self.assert_has(self.only(log), verdict=verdict)

    def test_the_keys_of_tracers(self):
        for write in (lambda sent, answer: {"type": "GENERATION", "input": sent, "output": answer},
                      lambda sent, answer: {"inputs": bare(sent, answer),
                                            "outputs": completed(answer)},
                      lambda sent, answer: {"kwargs": bare(sent, answer),
                                            "response_obj": completed(answer)}):
            self.assert_checked(lambda calls: requests(turns(calls), write))

    def test_an_export_has_pages_of_requests(self):
        def pages(calls):
            log = requests(turns(calls), wrapped)[::-1]
            return [json.dumps({"data": some, "meta": {"total": 7}}, indent=1)
                    for some in (log[:3], log[3:])]

        self.assert_checked(pages, format="chat", agent="m", line=3)
        self.assert_checked(lambda calls: [{"object": "list", "data": requests(turns(calls))}])
        whole, rest = self.runs([{"data": requests(), "older": requests(turns(forged()))}])
        self.assert_has(whole, **SOLVED)
        self.assert_refused(rest, '"older" beside the list of "data" was not read')

    def test_requests_that_name_their_conversation(self):
        def write(calls, name="a"):
            pairs = [*turns(calls, responses, name), said("Done.")]
            inputs = [PROMPT, *(pair[1] for pair in pairs[:-1])]
            return [{"request": {"model": "m", "input": [sent], "conversation": name},
                     "response": {"id": f"{name}{n}", "object": "response", "output": pair[:1]}}
                    for n, (sent, pair) in enumerate(zip(inputs, pairs))]

        self.assert_checked(write)
        self.assert_kinds(self.runs(in_turn(write(game()), write(forged(), "b"))),
                          "pass", "mismatch")

    def test_a_reply_beside_an_earlier_request_is_not_lost(self):
        log = requests()
        log[2]["seen"] = game()[3]["response"]
        self.assert_has(self.only(log), **SOLVED)
        log[2]["seen"] = forged()[3]["response"]
        self.assertIn("mismatch", [verdict["verdict"] for verdict in self.runs(log)])

    def test_a_torn_request_is_reported_and_its_conversation_goes_on(self):
        log = requests()
        log[3] = json.dumps(log[3])[:200]
        self.assert_kinds(self.runs(log), "pass", "unreadable")

    def test_requests_that_name_the_last_response(self):
        def chained(calls, name="r"):
            pairs = [*turns(calls, responses, name), said("Done.")]
            inputs = ["Play.", *([pair[1]] for pair in pairs[:-1])]
            return [{"request": {"model": "m", "input": sent,
                                 "previous_response_id": f"{name}{n - 1}" if n else None},
                     "response": {"id": f"{name}{n}", "object": "response", "output": pair[:1]}}
                    for n, (sent, pair) in enumerate(zip(inputs, pairs))]

        self.assert_checked(chained)
        self.assert_kinds(self.runs(in_turn(chained(game()), chained(forged(), "q"))),
                          "pass", "mismatch")
        log = chained(game())
        log.insert(3, {**log[3], "response": {"error": {"message": "Busy."}}})
        self.assert_has(self.only(log), **SOLVED, checked=6)
        self.assert_refused(self.only(log[1:]), "answers no call")

    def test_many_whole_chats_keep_their_order(self):
        records = [{"id": n, "messages": chat(), "note": "x" * 20000} for n in range(600)]
        self.assertEqual([verdict["id"] for verdict in self.runs(records)], list(range(600)))


class Streams(ShapeCase):
    def test_each_apis_events(self):
        for shape, events in [(completion, chunks), (completion, helped), (anthropic, block_events),
                              (responses, item_events)]:
            def write(calls):
                return [row for asked, result in turns(calls, shape)
                        for row in [*events(asked), result]]

            with self.subTest(shape.__name__):
                self.assert_checked(write, agent="m", format="chat")
                self.assert_checked(lambda calls: [write(calls)])

    def test_responses_may_be_streamed_with_only_deltas(self):
        def deltas(kind, text):
            return [{"type": f"response.{kind}.delta", "item_id": "f", "delta": piece}
                    for piece in pieces(text)]

        def started(call):
            return item_events(call)[:2] + deltas("function_call_arguments", call["arguments"])

        def said_in_pieces(calls):
            return [row for asked, heard in prose(calls)
                    for row in [*deltas("output_text", asked["content"]), heard]]

        self.assert_checked(said_in_pieces)
        for events in (started, lambda call: started(call) + item_events(call)[2:],
                       lambda call: started(call) + item_events(call)[3:],
                       lambda call: started(call)[:-1] + started(call)):
            self.assert_checked(lambda calls: [row for call, result in turns(calls, responses)
                                               for row in [*events(call), result]])

    def test_one_streamed_message_ends_where_the_next_starts(self):
        events = [chunk for asked, _ in prose() for chunk in chunks(asked)]
        self.assert_has(self.bound(events), **SOLVED)
        self.assert_has(self.bound([as_sent(events)]), **SOLVED, format="chat", line=2)

    def test_several_calls_in_a_streamed_message(self):
        pairs = turns()
        events = chunks({"content": "", "tool_calls": [p[0]["tool_calls"][0] for p in pairs]})
        for text in json.dumps(events), json.dumps(events).replace('"index"', '"at"'):
            records = json.loads(text) + [pair[1] for pair in pairs]
            self.assert_has(self.only(records), **SOLVED, checked=6)

    def test_a_loggers_row_cuts_no_message(self):
        self.assert_has(self.only([row for asked, result in turns() for event in chunks(asked)
                                   for row in [event, {"at": 1}] + [result] * (not event["choices"])
                                   ]), **SOLVED, checked=6)

    def test_a_message_that_is_then_logged_whole_is_played_once(self):
        for play, events in [(prose, chunks), (turns, chunks),
                             (lambda calls: turns(calls, anthropic), block_events)]:
            self.assert_checked(lambda calls: [row for pair in play(calls)
                                               for row in events(pair[0]) + pair])

    def test_both_copies_of_a_result_are_checked(self):
        def item(call):
            return {"type": "mcp_call", "id": "m", "name": "act",
                    "output": json.dumps(call["response"]),
                    "arguments": json.dumps(call["request"]["action"])}

        honest = game(MOVES[1:])[1]
        false = {**honest, "response": {**honest["response"], "score": 7}}
        self.assert_has(self.bound(item_events(item(honest))), verdict="pass", steps=1)
        for first, last in (honest, false), (false, honest):
            events = item_events(item(first))[:3] + item_events(item(last))[3:]
            self.assert_has(self.bound(events), verdict="mismatch")

    def test_a_damaged_stream_is_unreadable(self):
        events = block_events(turns(shape=anthropic)[0][0])
        self.assert_refused(self.bound(events[:5] + events[6:]), "line 6: .*never started")
        self.assert_refused(self.bound([as_sent(events).replace('"ping"}', '"ping"')]), "line 11")
        twice = as_sent(events).replace('"content_block":', '"content_block": 1, "content_block":')
        self.assert_refused(self.bound([twice]), '"content_block" .*twice')


class Spellings(ShapeCase):
    def test_calls_as_other_libraries_spell_them(self):
        for shape, changes in [
                (completion, {"tool_calls": "toolCalls", "tool_call_id": "toolCallId"}),
                (completion, {'"id"': '"number"', '"tool_call_id"': '"name": "act", "number"'}),
                (responses, {"call_id": "callId", "call_output": "call_result"})]:
            def write(calls):
                text = json.dumps(history(turns(calls, shape)))
                for old, new in changes.items():
                    text = text.replace(old, new)
                return [text]

            with self.subTest(changes):
                self.assert_checked(write)

    def test_words_after_the_tools_that_the_api_ran_are_the_closing_statement(self):
        blocks = [block for pair in turns(shape=lambda *use: anthropic(*use, kind="mcp_"))
                  for block in pair[0]["content"]]
        before, *after = ({"type": "text", "text": text}
                          for text in ("Final score: 3.", "Final score", ": 12."))
        verdict = self.only([{"role": "assistant", "content": [before, *blocks, *after]}])
        self.assert_has(verdict, **SOLVED, checked=6)
        self.assert_has(verdict["statement"], holds=False)


class Choices(ShapeCase):
    def test_each_is_a_run_with_the_history_before_it(self):
        answers = said(json.dumps(MOVES[2:]), json.dumps(MOVES[2]))
        messages = history(prose()[:2])
        events = in_turn(*(chunks(answer, n) for n, answer in enumerate(answers)))
        for records in ([{"messages": messages, **completed(*answers)}], messages + events,
                        [{"messages": messages, "response": completed(*answers)}],
                        [*messages, completed(*answers)]):
            self.assertEqual(self.steps(records), [6, 3])

    def test_a_chat_goes_on_with_the_choice_that_was_answered(self):
        other = completion("act", json.dumps(WIN), "", "other")[0]
        verdict = self.only([row for asked, result in turns()
                             for row in (completed(other, asked), result)])
        self.assert_has(verdict, **SOLVED, checked=6)
        self.assert_noted(verdict, "several choices")

    def test_there_is_a_limit(self):
        self.assert_refused(self.bound([completed(*said(json.dumps(WIN)) * 129)]), "128 choices")


class BatchesAndLists(ShapeCase):
    def test_each_row_of_a_batch_is_a_chat(self):
        answer = said(json.dumps(MOVES))[0]
        block = {"type": "message", "role": "assistant", "model": "m",
                 "content": [{"type": "text", "text": answer["content"]}]}
        for row in [{"response": {"status_code": 200, "body": completed(answer)}, "error": None},
                    {"response": {"body": {"object": "response", "model": "m",
                                           "output": [answer]}}},
                    {"result": {"type": "succeeded", "message": block}},
                    {"method": "POST", "body": {"model": "m", "messages": chat()}},
                    {"params": {"model": "m", "messages": chat(anthropic)}}]:
            failed = {"custom_id": "f", "response": None, "error": {"message": "Expired."}}
            rows = [failed, *({"id": "x", "custom_id": name, **row} for name in "ab")]
            verdicts = self.runs(rows, "--levels", "levels.json")
            self.assert_has(verdicts[0], verdict="unreadable", id="f")
            self.assertEqual([(v["id"], v["agent"], v["score"]) for v in verdicts[1:]],
                             [("a", "m", 3), ("b", "m", 3)])

    def test_pages_in_either_order(self):
        def pages(items):
            return [{"object": "list", "data": items[:4], "has_more": True},
                    {"object": "list", "data": items[4:], "has_more": False}]

        for play in turns, lambda calls: turns(calls, responses), prose:
            for order in 1, -1:
                self.assert_checked(lambda calls: pages(history(play(calls))[::order]))
        self.assertEqual(self.steps(pages(history(prose())) * 2), [6, 6])
        unclear = history(prose()) + [{"role": "user", "content": "Thanks."}]
        self.assert_refused(self.bound(pages(unclear)), "which end is the newest")
        timed = [{**message, "created_at": 1 + n} for n, message in enumerate(unclear)]
        self.assert_has(self.only(pages(timed[::-1])), **SOLVED)

    def test_shell_and_mcp_items(self):
        def shell(tool, arguments, result):
            return [{"type": "shell_call", "call_id": "c",
                     "action": {"commands": [curl(arguments)]}},
                    {"type": "shell_call_output", "call_id": "c", "output": [
                        {"stdout": result, "stderr": "", "outcome": {"exit_code": 0}}]}]

        def local(tool, arguments, result):
            return [{"type": "local_shell_call", "id": "x", "call_id": "c",
                     "action": {"type": "exec", "command": ["bash", "-lc", curl(arguments)]}},
                    {"type": "local_shell_call_output", "id": "c", "output": result}]

        def approved(tool, arguments, result):
            asked = {"name": tool, "arguments": arguments}
            return [{"type": "mcp_list_tools", "tools": []},
                    {"type": "mcp_approval_request", **asked},
                    {"type": "mcp_approval_response", "approve": True},
                    {"type": "mcp_call", "id": "c", **asked, "output": result, "error": None}]

        for shape in shell, local, approved:
            with self.subTest(shape.__name__):
                self.assert_checked(lambda calls: history(turns(calls, shape))[1:], inferred=0)


def curl(action):
    url = "https://games.example/api/games/laser-reflect/action"
    return f"curl {url} -d '{{\"action\": {action}}}'"


def tag(name, text):
    return f"<{name}>\n{text}\n</{name}>"


def call_of(arguments):
    return '{"name": "act", "arguments": %s}' % arguments


def hermes(tool, arguments, result):
    thought = tag("think", tag("tool_call", call_of(json.dumps(WIN))))
    answer = '{"tool_call_id": "c", "name": "act", "content": %s}' % result
    return [{"from": "gpt", "value": thought + tag("tool_call", call_of(arguments))},
            {"from": "tool", "value": tag("tool_response", answer)}]


def qwen(tool, arguments, result):
    return [{"role": "assistant", "content": tag("tool_call", call_of(arguments))},
            {"role": "user", "content": tag("tool_response", result)}]


def qwen_coder(tool, arguments, result):
    parameters = "".join(f"<parameter={key}>\n{value}\n</parameter>\n"
                         for key, value in json.loads(arguments).items())
    call = f"<function=act>\n{parameters}</function>"
    return [{"role": "assistant", "content": tag("tool_call", call)},
            {"role": "tool", "content": result}]


def glm(tool, arguments, result):
    pairs = "".join(f"<arg_key>{key}</arg_key>\n<arg_value>{value}</arg_value>\n"
                    for key, value in json.loads(arguments).items())
    return [{"role": "assistant", "content": f"<tool_call>{tool}\n{pairs}</tool_call>"},
            {"role": "observation", "content": tag("tool_response", result)}]


def told_by_the_user(tool, arguments, result):
    return [hermes(tool, arguments, result)[0], {"from": "human", "value": result}]


def factory(tool, arguments, result):
    return [{"from": "function_call", "value": call_of(arguments)},
            {"from": "observation", "value": result}]


def pythonic(tool, arguments, result):
    call = {"name": tool, "arguments": json.loads(arguments)}
    return [{"from": "gpt", "value": tag("tool_call", repr(call))},
            {"from": "tool", "value": tag("tool_response", repr(json.loads(result)))}]


def in_words(tool, arguments, result):
    return [{"from": "GPT", "value": arguments}, {"from": "Human", "value": result}]


def flat(pairs):
    return history(pairs)[1:]


class ShareGpt(ShapeCase):
    def test_every_spelling_and_layout(self):
        for shape in hermes, qwen, qwen_coder, glm, told_by_the_user, factory, pythonic, in_words:
            with self.subTest(shape.__name__):
                for key in "conversations", "messages":
                    self.assert_checked(
                        lambda calls: [{"id": 4, "model": "m", key: flat(turns(calls, shape))}],
                        format="sharegpt", id=4, agent="m", inferred=0)
                self.assert_checked(lambda calls: history(turns(calls, shape)), format="sharegpt")

    def test_a_batch_has_its_labels_elsewhere(self):
        record = {"prompt_index": 2, "conversations": flat(turns(shape=hermes)),
                  "metadata": {"model": "m"}}
        self.assert_has(self.only([record]), **SOLVED, id=2, agent="m")

    def test_several_calls_in_a_message_are_answered_in_order(self):
        def joined(calls):
            asked, answered = zip(*turns(calls, hermes))
            return [{"from": side[0]["from"], "value": "\n".join(m["value"] for m in side)}
                    for side in (asked, answered)]

        def listed(calls):
            asked, answered = zip(*turns(calls, factory))
            return [{"from": side[0]["from"], "value": f"[{','.join(m['value'] for m in side)}]"}
                    for side in (asked, answered)]

        self.assert_checked(joined)
        self.assert_checked(listed)

    def test_a_damaged_call_is_a_malformed_move(self):
        messages = qwen("act", LOST_BACKSLASH, "Error") + flat(turns(shape=qwen))
        self.assert_has(self.only(messages), verdict="pass", steps=7,
                        refused={"malformed_action": 1, "no_mirror": 1})

    def test_an_example_in_the_instructions_is_not_read(self):
        example = "".join(message["value"] for message in turns(forged(), hermes)[2])
        messages = [{"from": "system", "value": example}, *flat(turns(shape=hermes))]
        self.assert_has(self.only(messages), **SOLVED)

    def test_a_chat_with_real_calls_may_speak_of_tags(self):
        verdict = self.only([{"messages": chat() + said("I wrote no <tool_call> tags.")}])
        self.assert_has(verdict, **SOLVED, format="chat")


def fenced(opening, closing="\n```"):
    def shape(tool, arguments, result):
        return [*said(f"THOUGHT: go on.\n\n{opening}\n{curl(arguments)}{closing}"),
                {"role": "user", "content": "<returncode>0</returncode>\n" + tag("output", result)}]
    return shape


def bash_tool(tool, arguments, result):
    asked, answer = completion("bash", json.dumps({"command": curl(arguments)}), result[:40])
    return [{**asked, "extra": {"actions": [{"command": curl(arguments)}]}},
            {**answer, "extra": {"raw_output": result}}]


def trajectory(messages):
    return {"info": {"config": {"model": {"model_name": "m"}}}, "instance_id": "i",
            "messages": messages, "trajectory_format": "mini-swe-agent-1.1"}


class MiniSweAgent(ShapeCase):
    def test_each_way_to_give_a_command(self):
        shapes = [fenced("```bash"), fenced("```mswea_bash_command"),
                  fenced("<mswea_bash_command>", "</mswea_bash_command>")]
        for shape in shapes:
            self.assert_checked(lambda calls: [history(turns(calls, shape))],
                                format="mini-swe-agent", inferred=0)
        for shape in *shapes, bash_tool:
            self.assert_checked(lambda calls: [trajectory(history(turns(calls, shape)))],
                                format="mini-swe-agent", inferred=0, agent="m", id="i")

    def test_a_message_with_two_commands_runs_neither(self):
        messages = history(turns(shape=fenced("```bash")))
        refused = [*said(messages[3]["content"] * 2), {"role": "user", "content": "One, please."}]
        self.assert_has(self.only([trajectory(messages + refused)]), **SOLVED, checked=6)

    def test_what_the_model_only_imagines_is_no_reply(self):
        messages = history(turns(shape=bash_tool))
        imagined = completed(*said(json.dumps(forged()[3]["response"])))
        messages[3]["extra"]["response"] = imagined
        self.assert_has(self.only([trajectory(messages)]), **SOLVED, checked=6)


def gemini(tool, arguments, result):
    call = {"name": tool, "args": json.loads(arguments)}
    answer = {"name": tool, "response": json.loads(result)}
    return [{"role": "model", "parts": [{"functionCall": call}]},
            {"role": "user", "parts": [{"functionResponse": answer}]}]


def bedrock(tool, arguments, result):
    use = {"toolUseId": "c", "name": tool, "input": json.loads(arguments)}
    answer = {"toolUseId": "c", "content": [{"text": result}]}
    return [{"role": "assistant", "content": [{"toolUse": use}]},
            {"role": "user", "content": [{"toolResult": answer}]}]


def langchain(tool, arguments, result):
    call = {"id": "c", "name": tool, "args": json.loads(arguments)}
    return [{"type": "ai", "content": "", "tool_calls": [call]},
            {"type": "tool", "tool_call_id": "c", "content": result}]


def vercel(tool, arguments, result):
    part = {"toolCallId": "c", "toolName": tool}
    output = {"type": "text", "value": result}
    call = {"type": "tool-call", **part, "input": json.loads(arguments)}
    return [{"role": "assistant", "content": [call]},
            {"role": "tool", "content": [{"type": "tool-result", **part, "output": output}]}]


class EveryFormatOfChats(ShapeCase):
    FORMATS = [("chat", "messages", completion), ("chat", "input", responses),
               ("sharegpt", "conversations", hermes), ("sharegpt", "messages", qwen),
               ("mini-swe-agent", "messages", fenced("```bash")), ("gemini", "contents", gemini),
               ("bedrock", "messages", bedrock), ("langchain", "messages", langchain),
               ("vercel", "messages", vercel)]

    def test_a_key_given_twice_costs_only_its_chat(self):
        chat = {"messages": flat(turns(shape=completion))}
        said = {"role": "assistant", "content": [{"type": "text", "text": "Done.", "@": "Or not."}]}
        for odd, key in (({"messages": [*chat["messages"], said]}, "text"),
                         ({**chat, "game": "laser-reflect", "@": "reflection"}, "game")):
            with self.subTest(key):
                refused, sound = self.runs([json.dumps(odd).replace('"@"', f'"{key}"'), chat])
                self.assert_refused(refused, f'line 1.*"{key}" is given twice')
                self.assert_has(sound, **SOLVED)

    def test_a_chat_may_carry_its_levels_and_the_option_still_binds(self):
        self.write("other.json", LEVELS + LEVELS[:1])
        calls = game()
        for call in calls:
            call["response"].pop("observation", None)
        for name, key, shape in self.FORMATS:
            with self.subTest(name, key=key):
                record = {"levels": LEVELS, key: flat(turns(calls, shape))}
                self.assert_has(self.only([record]), **SOLVED, format=name, levelsFrom="transcript")
                self.assert_has(self.bound([record]), **SOLVED, levelsFrom="option")
                self.assert_mismatch(self.only([record], "--levels", "other.json"), 0, "levels")
                record = {"levels": LEVELS[:1] * 2, key: flat(turns(shape=shape))}
                self.assert_has(self.only([record]), verdict="mismatch")

    def test_a_request_a_line(self):
        for name, key, shape in self.FORMATS:
            def write(calls):
                pairs = turns(calls, shape)
                return [{"request": {key: flat(pairs[:n + 1])}} for n in range(len(pairs))]

            with self.subTest(name, key=key):
                self.assert_checked(write, format=name)

    def test_the_first_requests_may_have_no_marks_of_their_format(self):
        def invocation(messages, answer):
            return {"modelId": "m", "input": {"inputBodyJson": {"messages": messages}},
                    "output": {"outputBodyJson": {"output": {"message": answer}}}}

        for name, shape, write in [("bedrock", bedrock, invocation), ("vercel", vercel, bare),
                                   ("sharegpt", qwen, bare), ("sharegpt", qwen, litellm)]:
            with self.subTest(name):
                self.assert_checked(lambda calls: requests(turns(calls, shape), write), format=name)
