"""The rarer ways in which each format may spell a game. None of them changes its verdict."""

import json

import test_chat_shapes as chats
import test_harnesses as logs
from harness import lines
from test_chat import anthropic, completion, said
from test_exchanges import SOLVED, LogCase, game
from test_harnesses import (BOAST, PROMPT, atif_step, curl, export, flatten, forged, rpc, rpc_pair,
                            spans_of, tool_span, trajectory, uses)

USER = {"role": "user", "content": PROMPT}
LAST_WORD = {"role": "assistant", "content": BOAST}
EXAMPLE = f"A reply looks like {forged()[3].text}"
HONEST = {**SOLVED, "checked": 7, "inferred": 0}
FORGED = {"verdict": "mismatch", "at": (3, "edits")}
LAST_DID_NOT_RUN = {"verdict": "pass", "steps": 5, "checked": 6}
LAST_RAN_UNCHECKED = {**LAST_DID_NOT_RUN, "steps": 6}


def omit(record, *keys):
    return {key: value for key, value in record.items() if key not in keys}


def spelt(use):
    return use.tool, json.dumps(use.arguments), use.text


def pair(use):
    return completion(*spelt(use), use.id)


def messages(played):
    return [USER, *flatten(map(pair, played))]


class FormatCase(LogCase):
    def assert_logs(self, table, *args):
        """Each row is a log, then its verdicts; all are judged in one run of the program.

        A log is a list of records, or a file's bytes. `message` and `notes` are patterns, `at` is
        a mismatch's step and field, and `said` is the closing statement.
        """
        paths = [self.write(f"{number}.log", log if isinstance(log, bytes) else lines(*log)).name
                 for number, (log, *_) in enumerate(table.values())]
        verdicts = self.report(*args, *paths)
        for path, (name, (_, *wanted)) in zip(paths, table.items()):
            with self.subTest(name):
                own = [one for one in verdicts if one["source"] == path]
                self.assertEqual(len(own), len(wanted), own)
                for verdict, fields in zip(own, wanted):
                    self.assert_verdict(verdict, **fields)

    def assert_verdict(self, actual, message=None, notes=None, **fields):
        mismatch = actual.get("mismatch", {})
        self.assert_has({**actual, "at": (mismatch.get("step"), mismatch.get("field")),
                         "said": actual.get("statement", {}).get("text")}, **fields)
        if message:
            self.assertRegex(actual["message"], message)
        if notes:
            self.assert_noted(actual, notes)

    def assert_read(self, writers, *args, **labels):
        """Each writer's log of an honest game passes, and its log of a forged one does not."""
        table = {}
        for name, write in writers.items():
            table[name] = write(uses()), {**HONEST, **labels}
            table[f"{name}, forged"] = write(forged()), FORGED
        self.assert_logs(table, *args)


def flat_span(side, *fields):
    return {f"{side}.{n}.{key}": value
            for n, one in enumerate(fields) for key, value in one.items()}


def model_span(heard, answer=(LAST_WORD,), **more):
    return {"gen_ai.request.model": "m", "gen_ai.input.messages": json.dumps(heard),
            "gen_ai.output.messages": json.dumps(answer), **more}


def traced(*attribute_sets):
    return [export(*spans_of(attribute_sets))]


class Traces(FormatCase):
    def test_a_models_span_may_hold_an_apis_own_messages(self):
        def unwrapped(played):
            return [{**one, "tool_calls": [{"id": call["id"], **call["function"]}
                                           for call in one.get("tool_calls", [])]}
                    for one in messages(played)]

        def openinference(played):
            text = "message.contents.0.message_content."
            heard = flatten([
                {"message.role": "assistant", "message.tool_calls.0.tool_call.id": use.id,
                 "message.tool_calls.0.tool_call.function.name": use.tool,
                 "message.tool_calls.0.tool_call.function.arguments": json.dumps(use.arguments)},
                {"message.tool_call_id": use.id, text + "type": "text", text + "text": use.text}]
                for use in played)
            return traced({"llm.model_name": "m", "llm.input_messages.count": 14,
                           **flat_span("llm.input_messages", *heard),
                           **flat_span("llm.output_messages", {text + "text": BOAST})})

        thought = {"role": "assistant", "parts": [
            {"type": "text", "content": BOAST}, {"type": "reasoning", "content": EXAMPLE},
            {"type": "uri", "uri": "board.png"}]}
        system = {"role": "system", "content": EXAMPLE}
        self.assert_read({
            "OpenAI's": lambda p: traced(model_span(messages(p))),
            "calls without a wrapper": lambda p: traced(model_span(unwrapped(p))),
            "OpenInference's": openinference,
            "reasoning is no reply": lambda p: traced(model_span(messages(p), [thought])),
            "nor are instructions": lambda p: traced(
                model_span([system, USER], pair(p[0])[:1]),
                model_span([system, *messages(p)], **{"gen_ai.system_instructions": EXAMPLE})),
            "an empty result": lambda p: traced(model_span([{"role": "tool"}, *messages(p)])),
        }, format="otel", agent="m", said=BOAST)

    def test_tools_may_have_spans_in_other_libraries_words(self):
        def vercel(played):
            return [{"ai.toolCall.name": use.tool, "ai.toolCall.id": use.id,
                     "ai.toolCall.args": json.dumps(use.arguments), "ai.toolCall.result": use.text}
                    for use in played]

        def in_events(played):
            return [export(*({**span, "attributes": [], "events": [omit(span, "spanId")]}
                             for span in spans_of([*map(tool_span, played), model_span([])])))]

        def under_agents(played):
            chat, inner, outer = spans_of([
                model_span([USER]), {"gen_ai.operation.name": "invoke_agent"},
                model_span([USER, *said("Let me see.")], **{"gen_ai.agent.name": "outer"})], "u")
            family = [{**chat, "parentSpanId": "u1"}, {**inner, "parentSpanId": "u2"}, outer]
            return [export(*spans_of(map(tool_span, played)), *(
                {**span, "traceId": "t", "endTimeUnixNano": str(2 * 10**18 + n)}
                for n, span in enumerate(family)))]

        def asked_without_ids(played):
            return traced(*flatten([model_span([], [{"role": "assistant", "parts": [
                {"type": "tool_call", "name": use.tool, "arguments": use.arguments}]}]),
                tool_span(use)] for use in played), model_span([]))

        self.assert_read({
            "Vercel's": lambda p: traced(*vercel(p), {"ai.response.text": BOAST}),
            "Vercel's beside the conventions": lambda p: traced(
                *vercel(p), model_span([], **{"ai.response.text": "Final score: 3."})),
            "in a span's events": in_events,
            "under nested agents": under_agents,
            "asked for without ids": asked_without_ids,
            "a null beside another name": lambda p: [
                {"name": "span", "span_id": f"s{n}", "trace_id": "t",
                 "attributes": {"gen_ai.tool.call.result": None, **one}}
                for n, one in enumerate([*vercel(p), model_span([])])],
        }, format="otel", said=BOAST)

    def test_spans_go_by_their_end_however_the_time_is_written(self):
        def newest_first(spell):
            return lambda played: [export(*(
                {**span, "endTimeUnixNano": spell(1767322800 + n)}
                for n, span in reversed([*enumerate(spans_of(map(tool_span, played)))])))]

        def timeless(time):
            return lambda played: [export(*({**span, "endTimeUnixNano": time}
                                            for span in spans_of(map(tool_span, played))))]

        self.assert_read({
            "a number": newest_first(lambda second: second * 10**9),
            "rounded by JavaScript": newest_first(lambda second: second * 1e9),
            **{f"{time} keeps the file's order": timeless(time) for time in ("soon", -1.5, 1e30)},
        }, format="otel")

    def test_a_collectors_other_rows_and_values_do_no_harm(self):
        def with_values(*values):
            def write(played):
                spans = spans_of(map(tool_span, played))
                spans[0]["attributes"] += [{"key": "extra", "value": value} for value in values]
                return [export(*spans)]
            return write

        def jaeger(played):
            spans = logs.otel_from_jaeger(played)[0]["data"][0]["spans"]
            return [{"data": [{"spans": [
                {**span, "references": [{"refType": "CHILD_OF", "spanID": "root"}]}
                for span in spans]}]}]

        numbers = [{"intValue": value} for value in (7, 2.0, -1.5, "1e30", "many")]
        self.assert_read({
            "metrics": lambda p: [*traced(*map(tool_span, p)), {"resourceMetrics": []}],
            "odd numbers": with_values({"intValue": "7"}, {"arrayValue": {"values": numbers}}),
            "a member without a key": with_values({"kvlistValue": {"values": [{"value": {}}]}}),
            "an empty value": with_values({"arrayValue": {"values": [{}]}}),
            "Jaeger's parents": jaeger,
            "spans without ids": lambda p: [export(*(
                {**span, "spanId": ""} for span in spans_of(map(tool_span, p))))],
            "inside plain spans": lambda p: [export(*(
                {**span, "parentSpanId": "root"}
                for span in spans_of([*map(tool_span, p), {"http.route": "/"}])))],
        }, format="otel")

    def test_a_call_without_a_result_ran_unless_its_span_failed(self):
        *played, last = uses()
        unanswered = omit(tool_span(last), "gen_ai.tool.call.result")
        asked = model_span([], pair(last._replace(id="other"))[:1])

        def ending(*spans):
            return traced(*map(tool_span, played), *spans)

        self.assert_logs({
            "no status": (ending(unanswered), LAST_RAN_UNCHECKED),
            "Jaeger's tag": (ending({**unanswered, "otel.status_code": "ERROR"}), LAST_DID_NOT_RUN),
            "error.type": (ending({**unanswered, "error.type": "Timeout"}), LAST_DID_NOT_RUN),
            "no content": (ending(omit(unanswered, "gen_ai.tool.call.arguments")),
                           {**LAST_DID_NOT_RUN, "notes": "recorded without its content"}),
            "asked for under another id": (
                traced(*logs.chat_spans(played), asked, unanswered), LAST_RAN_UNCHECKED),
        })


def chunk(delta, **keys):
    return {"id": "r", "choices": [{"index": 0, "delta": delta, **keys}]}


def streamed(events_of, answer=lambda use: pair(use)[1]):
    return lambda played: [USER, *flatten([*events_of(use), answer(use)] for use in played)]


class Streams(FormatCase):
    def test_each_servers_way_of_streaming_a_call(self):
        def legacy(use):
            return [chunk({"function_call": {"name": use.tool}}),
                    *(chunk({"function_call": {"arguments": piece}})
                      for piece in chats.pieces(json.dumps(use.arguments)))]

        def repeating(**again):
            return lambda use: [
                chunk({"tool_calls": [{"id": use.id, "function": {"name": use.tool}}]}),
                *(chunk({"tool_calls": [{"id": use.id, "function": {
                    "arguments": piece, **{key: use.tool for key in again}}}]})
                  for piece in chats.pieces(json.dumps(use.arguments)))]

        def asked(use):
            return anthropic(*spelt(use))[0]

        def result(use):
            return anthropic(*spelt(use))[1]

        self.assert_read({
            "function_call": streamed(
                legacy, lambda use: {"role": "function", "name": use.tool, "content": use.text}),
            "the id in every chunk": streamed(repeating()),
            "the name in every chunk": streamed(repeating(name=True)),
            "a helper's events": streamed(lambda use: [
                {"type": "content.delta", "delta": ""}, *repeating()(use),
                {"type": "content.done"}]),
            "only the last event": streamed(
                lambda use: [{"type": "message_stop", "message": asked(use)}], result),
            "all in the first event": streamed(lambda use: [
                {"type": "message_start", "message": asked(use)},
                {"type": "message_stop"}], result),
            "a block that is null": streamed(lambda use: [
                {"type": "content_block_start", "index": 5, "content_block": None},
                *chats.block_events(asked(use))[1:]], result),
            "after a ping": lambda p: [{"type": "ping"}, *messages(p)],
        }, format="chat")

    def test_a_stream_may_hold_the_results_of_tools_that_the_api_ran(self):
        def whole(played):
            return {"role": "assistant", "content": flatten(
                anthropic(*spelt(use), kind="mcp_")[0]["content"] for use in played)}

        def events(played, again):
            return [USER, {"type": "message_start", "message": whole(played)},
                    {"type": "message_stop", "message": whole(again)}]

        self.assert_read({"repeated at its end": lambda p: events(p, p)})
        self.assert_logs({"forged at its end": (events(uses(), forged()), {
            "verdict": "unreadable", "message": "^line 3: .*moves that led to this reply"})})

    def test_raw_events_may_come_with_any_of_their_headings(self):
        def raw(heading):
            return lambda played: "".join(
                f"{heading}data: {json.dumps(event)}\n\n" for event in flatten(
                    [*chats.chunks(pair(use)[0]), pair(use)[1]] for use in played)).encode()

        self.assert_read({heading: raw(heading) for heading in
                          (": keep-alive\n", "id: 7\n", "retry: 3000\n")}, format="chat")
        self.assert_read({"empty data": lambda p: raw("")(p) + b"data:\n\n"}, format="chat")

    def test_a_responses_stream_may_lack_ids_or_stop_in_a_message(self):
        def item(use):
            return {"type": "mcp_call", "name": use.tool, "arguments": json.dumps(use.arguments),
                    "output": use.text}

        def events(played):
            return flatten(chats.item_events(item(use)) for use in played)

        opened = {"type": "response.output_item.added", "item": {"id": "m", "type": "message"}}
        self.assert_read({"no ids": events, "stopped": lambda p: [*events(p), opened],
                          "raw": lambda p: chats.as_sent(events(p)).encode()}, format="chat")


class Chats(FormatCase):
    def test_rarer_messages_and_wrappers(self):
        def responses(played):
            return flatten([chats.completed(pair(use)[0]), pair(use)[1]] for use in played)

        def blocks_in_a_tools_message(played):
            return flatten([asked, {**answer, "role": "tool"}] for asked, answer in
                           (anthropic(*spelt(use)) for use in played))

        def with_remarks(played):
            return flatten([asked, {**answer, "content": [*answer["content"], {"text": "Go on."}]}]
                           for asked, answer in (anthropic(*spelt(use)) for use in played))

        def run_by_the_api(played):
            return [{"role": "assistant", "content": [
                {"type": "mcp_call", "id": use.id, "name": use.tool, "arguments": use.arguments,
                 "output": use.text} for use in played]}]

        self.assert_read({
            "results as blocks of a tool's message": blocks_in_a_tools_message,
            "words beside a result": with_remarks,
            "calls with their output in a message": run_by_the_api,
            "a call with a role": lambda p: [
                {**run_by_the_api([use])[0]["content"][0], "role": "assistant"} for use in p],
            "an array of arrays": lambda p: [[messages(p)]],
            "a batch's label on each message": lambda p: [
                {"custom_id": "c", **one} for one in messages(p)],
            "a null role": lambda p: [{"role": None, "messages": messages(p)}],
            "each answer as a response": responses,
            "an output that repeats the list": lambda p: [
                {"messages": messages(p), "output": messages(p)[-2:]}],
            "an output that follows an input": lambda p: [
                {"input": [USER], "output": messages(p)[1:]}],
            "an output of wrapped messages": lambda p: [
                {"messages": [USER], "output": [{"message": one} for one in messages(p)[1:]]}],
            "a response that is the list's last message": lambda p: [
                {"messages": [*messages(p), LAST_WORD], "response": LAST_WORD}],
            "its text again": lambda p: [
                {"messages": [*messages(p), LAST_WORD], "response": BOAST}],
            "the same response twice": lambda p: [
                {"messages": messages(p), "response": chats.completed(LAST_WORD),
                 "response_obj": chats.completed(LAST_WORD)}],
            "many copies of it": lambda p: [
                {"messages": messages(p), **{f"copy{n}": [LAST_WORD] for n in range(10)}}],
        }, format="chat")

    def test_a_chat_goes_on_from_the_first_choice_unless_another_was_answered(self):
        choices = chats.completed(*said("Ready."), {"role": "assistant", "tool_calls": [
            {"function": {"name": "game_action", "arguments": '{"type": "next_level"}'}}]})
        self.assert_read({"neither": lambda p: [*messages(p[:1]), choices, *messages(p[1:])]},
                         notes="only one was read")

    def test_a_page_of_moves_in_prose_is_put_oldest_first(self):
        def page(played, times, order=list, first=USER):
            items = [first, *flatten([*said(json.dumps(use.arguments["action"])),
                                      {"role": "user", "content": use.text}] for use in played[1:])]
            return [{"object": "list", "data": order(
                [{**item, "created_at": times(n)} for n, item in enumerate(items)])}]

        def backwards(items):
            return items[::-1]

        system = {"role": "system", "content": PROMPT}
        self.assert_read({
            "by its times": lambda p: page(p, lambda n: 100 + n, backwards),
            "the newest has no time": lambda p: page(p, lambda n: None if n else 100, backwards),
            "the oldest has no time": lambda p: page(p, lambda n: n or None, backwards),
            "dates, and instructions": lambda p: page(p, lambda n: "today", backwards, system),
            "the model at both ends": lambda p: [
                {"object": "list", "data": [*page(p, lambda n: None)[0]["data"][1:], LAST_WORD]}],
        }, checked=6)

    def test_a_page_of_one_move_and_its_reply_is_put_oldest_first(self):
        def page(**claims):
            reply = {**call["response"], "observation": {**seen, **claims}}
            return [{"object": "list", "data": [
                {"role": "user", "content": json.dumps(reply), "created_at": 2},
                {"role": "assistant", "content": json.dumps(call["request"]["action"]),
                 "created_at": 1}]}]

        call = game()[2]
        seen = call["response"]["observation"]
        self.assert_logs({
            "true": (page(), {"verdict": "pass", "steps": 1, "checked": 1, "inferred": 0}),
            "false": (page(beamLength=99), {"verdict": "mismatch", "at": (1, "beamLength")}),
        }, "--levels", "levels.json")

    def test_a_gateways_log_is_one_conversation(self):
        def requests(played, write):
            history = [*messages(played), LAST_WORD]
            return [write(history[:n], history[n]) for n in range(1, len(history), 2)]

        def named(played):
            history = [*messages(played), LAST_WORD]
            return [{"request": {"conversation": {"id": "conv"}, "input": history[n - 1:n]},
                     "response": {"object": "response", "output": [history[n]]}}
                    for n in range(1, len(history), 2)]

        def retried(played, answered=False):
            """Each request holds only the last call, and one was sent twice."""
            log = requests([use._replace(id=use.id * 4) for use in played],
                           lambda heard, answer: chats.litellm([USER, *heard[1:][-2:]], answer))
            failed = {**log[4], "response": chats.completed(*said("Hm.")) if answered else None}
            return [*log[:4], failed, failed, *log[4:]]

        def each_heard(*extra):
            return lambda p: requests(p, lambda heard, answer: chats.litellm(
                [*extra, *heard], answer))

        image = {"role": "user", "content": [{"type": "image_url", "image_url": {"url": "b.png"}}]}
        self.assert_read({
            "a conversation named by an object": named,
            "a trimmed request that failed": retried,
            "a trimmed request that was answered twice": lambda p: retried(p, answered=True),
            "images in the prompt": each_heard(USER, image),
            "a text that is none": each_heard({"role": "user", "content": [{"text": 7}]}),
            "a call without arguments": each_heard(USER, *completion("clock", None, "Noon.")),
            "a row that is no message": each_heard(USER, {"note": "cached"}),
            "a bare request after an export": lambda p: [
                {"data": requests(p, chats.litellm)[:-1]}, requests(p, chats.litellm)[-1]],
        }, format="chat", said=BOAST)


def tagged(ask, answer=lambda use: {"from": "tool", "value": use.text}):
    return lambda played: [{"conversations": [
        {"from": "human", "value": PROMPT}, *flatten([ask(use), answer(use)] for use in played)]}]


def call_of(use):
    return {"name": use.tool, "arguments": use.arguments}


def in_tags(use):
    return chats.tag("tool_call", json.dumps(call_of(use)))


class TaggedChats(FormatCase):
    def test_a_glm_call_may_start_on_the_line_after_its_tag(self):
        def log(calls):
            return [{**one, "content": one["content"].replace("<tool_call>", "<tool_call>\n")}
                    for one in chats.flat(chats.turns(calls, chats.glm))]

        lie = game()
        legal = {"type": "place", "row": 0, "col": 0, "orientation": "/"}
        lie.insert(3, {"request": {"action": legal}, "response": {"ok": False, "reason": "No."}})
        self.assert_logs({"honest": (log(game()), {**SOLVED, "checked": 6, "inferred": 0}),
                          "a legal move refused": (log(lie), {"verdict": "mismatch"})})

    def test_rarer_spellings_of_a_call_and_of_its_result(self):
        def gpt(spell):
            return lambda use: {"from": "gpt", "value": spell(use)}

        def in_a_row(played, results):
            return [{"conversations": [
                *({"from": "function_call", "value": json.dumps(call_of(use))} for use in played),
                *results]}]

        def parts(use):
            return [{"type": "text", "text": chats.tag("tool_response", use.text)}]

        self.assert_read({
            "a tag that is never closed": tagged(gpt(
                lambda use: "<tool_call>" + json.dumps(call_of(use)))),
            "a call's message with tags": tagged(
                lambda use: {"from": "function_call", "value": in_tags(use)}),
            "a call's message with an object": tagged(
                lambda use: {"from": "function_call", "value": call_of(use)}),
            "an init without arguments": tagged(gpt(lambda use: chats.tag("tool_call", json.dumps(
                call_of(use) if use.arguments else {"name": use.tool})))),
            "a move without a tool": tagged(gpt(lambda use: chats.tag(
                "tool_call", json.dumps(use.arguments or call_of(use))))),
            "a result in parts": tagged(
                gpt(in_tags), lambda use: {"from": "tool", "value": parts(use)}),
            "a result from the system": tagged(
                gpt(in_tags), lambda use: {"from": "system", "value": parts(use)[0]["text"]}),
            "calls with ids": tagged(
                lambda use: {"from": "gpt", "value": "", "tool_calls": pair(use)[0]["tool_calls"]},
                lambda use: {"from": "tool", "value": use.text, "tool_call_id": use.id}),
            "the API's own messages": tagged(lambda use: pair(use)[0], lambda use: pair(use)[1]),
            "wrapped messages": tagged(lambda use: {"message": pair(use)[0]},
                                       lambda use: {"message": pair(use)[1]}),
            "a list of results": lambda p: in_a_row(
                p, [{"from": "observation", "value": [use.reply for use in p]}]),
            "a result a message": lambda p: in_a_row(
                p, [{"from": "observation", "value": use.text} for use in p]),
            "an empty call": lambda p: [{"conversations": [
                *tagged(gpt(in_tags))(p)[0]["conversations"], {"from": "function_call"}]}],
            "roles of their own": lambda p: [{"messages": flatten(
                [{"role": "function_call", "content": json.dumps(call_of(use))},
                 {"role": "observation", "content": use.text}] for use in p)}],
        }, format="sharegpt")

    def test_a_call_that_is_cut_or_garbled_is_a_malformed_move(self):
        def first(text):
            broken = [{"from": "gpt", "value": f"<tool_call>{text}</tool_call>"},
                      {"from": "tool", "value": "Error"}]
            return [{"conversations": [*broken, *chats.flat(chats.turns(shape=chats.hermes))]}]

        malformed = {"verdict": "pass", "steps": 7,
                     "refused": {"malformed_action": 1, "no_mirror": 1}}
        self.assert_logs({
            "a parameter left open": (first("<function=act>\n<parameter=type>\nplace"), malformed),
            "a key without a value": (first("act\n<arg_key>type</arg_key>"), malformed),
            "JSON on the tag's line": (first('{"name": "act", "arguments": {'), malformed),
        })


def fenced(use, opening="```bash"):
    return [{"role": "assistant", "content": f"{opening}\n{curl(use)}```"},
            {"role": "user", "content": use.text}]


class Trajectories(FormatCase):
    def test_rarer_steps_of_atif(self):
        def steps(played):
            return [*map(atif_step, played)]

        def finished(played):
            finish = logs.Use("end", "finish", {"message": BOAST}, {})
            record = trajectory([*steps(played), atif_step(finish._replace(arguments={})),
                                 atif_step(finish, observation=None)])
            return [{**record, "steps": record["steps"][:-1]}]

        def bare_results(played):
            return [trajectory(atif_step(use, observation={"results": [use.text]})
                               for use in played)]

        self.assert_read({
            "no schema": lambda p: [omit(trajectory(steps(p)), "schema_version")],
            "the last word in a finish tool": finished,
            "results that are only text": bare_results,
            "a plan with no commands": lambda p: [trajectory(
                [{"source": "agent", "message": '{"plan": "Wait.", "commands": []}'}, *steps(p)])],
            "a command that is never closed": lambda p: [trajectory(
                [*steps(p), {"source": "agent", "message": f"<keystrokes>{curl(p[1])}"}])],
            "a step from nobody": lambda p: [trajectory([*steps(p), {"message": "Saved."}])],
            "other calls without results": lambda p: [trajectory([*steps(p), atif_step(
                *(logs.Use(id, "weather", {}, {}) for id in "ab"), observation=None)])],
            "its own id": lambda p: [trajectory(steps(p), session_id=None, trajectory_id="s")],
        }, format="atif", id="s", said=BOAST)

    def test_rarer_trajectories_of_mini_swe_agent(self):
        def record(played, write=fenced, **keys):
            return [{**chats.trajectory([USER, *flatten(map(write, played))]), **keys}]

        def own_fence(use):
            asked, answer = fenced(use, "```sh")
            return [{**asked, "extra": {"actions": [{"command": curl(use)}]}}, answer]

        def answered_by_the_user(use):
            return anthropic("bash", json.dumps({"command": curl(use)}), use.text)

        unclosed = {"role": "assistant", "content": f"```bash\n{curl(uses()[1])}"}
        self.assert_read({
            "a fence of its own": lambda p: record(p, own_fence),
            "a tool's result from the user": lambda p: record(p, answered_by_the_user),
            "a fence that is never closed": lambda p: [chats.trajectory(
                [*record(p)[0]["messages"], unclosed])],
            "only a version": lambda p: record(
                p, trajectory_format=None, info={"mini_version": "1"}, id="i", agent="m"),
        }, format="mini-swe-agent", id="i", agent="m")


class Frameworks(FormatCase):
    def test_rarer_contents_of_gemini(self):
        def contents(played):
            return logs.contents(logs.singly(played))

        def changed(change):
            return lambda played: [{"contents": [*map(change, contents(played))]}]

        def ending(*last):
            return lambda played: [{"contents": [*contents(played)[:-1], *last]}]

        boast = {"role": "model", "parts": [{"text": BOAST}]}
        self.assert_read({
            "instructions with an example": lambda p: [{"contents": [
                {"role": "system", "parts": [{"text": EXAMPLE}]}, *contents(p)]}],
            "a part outside a list": changed(
                lambda one: {**one, "parts": one["parts"][-1]} if one["role"] == "user" else one),
            "parts that are strings": lambda p: [
                {"role": "user", "parts": [PROMPT]}, *contents(p)[1:-1],
                {**boast, "parts": [BOAST]}],
            "responses without a role": lambda p: [
                omit(one, "role") if one["role"] == "user" else one for one in contents(p)[1:]],
            "a warning beside each reply": lambda p: [{"contents": contents(
                use._replace(reply={"output": use.reply, "error": "Slow."}) for use in p)}],
            "an image": ending({**boast, "parts": [{"inlineData": {"data": ""}}, {"text": BOAST}]}),
            "a plain last message": ending(LAST_WORD),
            "two finished answers": ending(
                {"content": {**boast, "parts": [{"text": "Final score: 3. "}]}, "author": "a"},
                {"content": boast, "author": "a"}),
        }, format="gemini", said=BOAST)

    def test_rarer_rows_of_geminis_cli(self):
        def calls(played):
            return [*map(logs.cli_message, played)]

        def in_parts(played):
            return [logs.SESSION, *logs.contents(logs.singly(played))[1:-1]]

        def without_names_again(played):
            return flatten([logs.cli_message(use, result=None, status="executing"),
                            logs.cli_message(use, name=None)] for use in played)

        def only_displayed(played):
            return [logs.cli_message(use, result=None, resultDisplay=use.text) for use in played]

        def stream(played):
            return logs.gemini_cli_stream(played)

        self.assert_read({
            "calls as parts, without ids": in_parts,
            "a result that does not name its tool": without_names_again,
            "a result that was only displayed": only_displayed,
            "notices and empty rows": lambda p: [
                logs.SESSION, {"type": "info", "content": "Updated."},
                {"type": "user", "toolCalls": []}, {"$set": {"messages": ["Saved."]}}, *calls(p)],
            "an excerpt that starts with an update": lambda p: [
                {"$set": {"lastUpdated": "now"}}, *calls(p)],
            "a stream without its opening": lambda p: stream(p)[2:],
            "a stream whose opening has no model": lambda p: [
                omit(stream(p)[0], "model"), *stream(p)[2:]],
            "a stream whose opening has no session": lambda p: [{"type": "init"}, *stream(p)[2:]],
            "the user's words in pieces": lambda p: [
                stream(p)[0], {**stream(p)[1], "delta": True}, *stream(p)[2:]],
        }, format="gemini")

    def test_rarer_messages_of_langchain(self):
        def oldest(played):
            return flatten([{"type": "ai", "content": "", "additional_kwargs": {
                "function_call": {"name": use.tool, "arguments": json.dumps(use.arguments)}}},
                {"type": "function", "name": use.tool, "content": use.text}] for use in played)

        def usual(played):
            return logs.langchain_messages(played)

        def generations(played, shape):
            *heard, last = usual(played)
            return [{"messages": heard, "generations": [shape({"message": last})]}]

        self.assert_read({
            "function messages": lambda p: [*oldest(p), usual(p)[-1]],
            "a removal": lambda p: [*usual(p), {"type": "remove", "id": "m1", "content": ""}],
            "later instructions": lambda p: [*usual(p), {"type": "system", "content": "Stop."}],
            "generations for each prompt": lambda p: generations(p, lambda one: [one]),
            "generations": lambda p: generations(p, lambda one: one),
            "updates of one message": lambda p: [
                {"node": {"messages": one}, "__metadata__": {}} for one in usual(p)[2:]],
            "an update that holds no message": lambda p: [
                *logs.langgraph_updates(p), {"node": {"messages": [{"note": 1}]}}],
            "a row that is no update": lambda p: [*usual(p), {"note": 1}],
            "first known by its extras": lambda p: [
                {**usual(p)[0], "additional_kwargs": {}}, *usual(p)[1:]],
        }, format="langchain", said=BOAST)
        config = {"config": {"configurable": {"thread_id": "t"}}}
        self.assert_read({
            "a thread": lambda p: [{"values": {"messages": usual(p)}, **config}],
            "an id of its own": lambda p: [{"id": "t", "thread_id": "u", "messages": usual(p)}],
        }, format="langchain", id="t")

    def test_rarer_messages_and_steps_of_vercel(self):
        def usual(played):
            return logs.sdk_messages(played)

        def with_parts(played, *parts):
            [[user, answer]] = logs.interface(map(logs.ui_part, played))
            return [[user, {**answer, "parts": [*parts, *answer["parts"]]}]]

        def step(**keys):
            return {"finishReason": "stop", **keys}

        self.assert_read({
            "steps with only their messages": lambda p: [
                step(response={"messages": usual(p)[1:]}, model={"modelId": "m"})],
            "a step with only its text": lambda p: [*usual(p)[:-1], step(text=BOAST)],
            "sources and approvals": lambda p: with_parts(
                p, {"type": "source-url", "url": "u"}, {"type": "tool-approval-request"}),
            "instructions with an example": lambda p: [[
                {"role": "system", "parts": [{"type": "text", "text": EXAMPLE}]}, *usual(p)]],
            "a user without parts": lambda p: [[{**USER, "parts": []}, *usual(p)[1:]]],
            "rows that are no step": lambda p: [*usual(p), step(), {"note": 1}],
            "first known by a tool's part": lambda p: [
                {"role": "assistant", "parts": [*map(logs.ui_part, p)]}, LAST_WORD],
        }, format="vercel", said=BOAST)
        self.assert_read({"an agent beside the model": lambda p: [
            {"agent": "a", "model": {"modelId": "m"}, "messages": usual(p)}]}, agent="a")

    def test_rarer_records_of_bedrock(self):
        def usual(played):
            return logs.converse(played)

        def with_remarks(played):
            return [{**one, "content": [*one["content"], {"text": "Go on."}]}
                    if one["role"] == "user" else one for one in usual(played)]

        self.assert_read({
            "words beside a result": lambda p: [{"messages": with_remarks(p)}],
            "a stream from its first event": lambda p: logs.bedrock_streamed(p)[1:],
            "responses from the first": lambda p: logs.bedrock_responses_among_messages(p)[1:],
            "an invocation without a body": lambda p: [
                {"schemaType": "ModelInvocationLog", "input": {"messages": usual(p)}}],
        }, format="bedrock", said=BOAST)
        self.assert_read({"an agent beside the model": lambda p: [
            {"agent": "a", "modelId": "m", "messages": usual(p)}]}, agent="a")

    def test_rarer_captures_of_mcp(self):
        def over_http(played):
            return [{"request": {"body": json.dumps(request)},
                     "response": {"body": f"data: {json.dumps(response)}\n\n"}}
                    for request, response in map(rpc_pair, played)]

        def polled(played):
            return flatten([*rows[:2], rpc("p", method="tasks/get", params=rows[2]["params"]),
                            rpc("p", result={"status": "completed"}), *rows[2:]]
                           for rows in (logs.mcp_tasks([use])[2:] for use in played))

        def sampled(use):
            request, response = rpc_pair(use)
            return [request, rpc(use.id, method="sampling/createMessage"),
                    rpc(use.id, result={"role": "assistant", "content": []}), response]

        self.assert_read({
            "events without a heading": over_http,
            "tasks that are polled": polled,
            "a task that is done at once": lambda p: flatten(
                rpc_pair(use, task={"taskId": use.id}, structuredContent=use.reply) for use in p),
            "a request for sampling under the call's id": lambda p: flatten(map(sampled, p)),
            "the server's chatter": lambda p: [*logs.mcp(p), *(
                {"line": text} for text in ("Ready.", "jsonrpc 2.0", "jsonrpc:\nclosed"))],
        }, format="mcp")

    def test_a_last_call_without_a_reply_ran_unless_it_is_flagged(self):
        *played, last = uses()
        tool, arguments, _ = spelt(last)
        call, result = logs.sdk_parts(last._replace(reply="No."))
        asked, answer = pair(last._replace(reply="No."))
        invalid = {"type": "ai", "content": "", "invalid_tool_calls": [
            {"id": last.id, "name": tool, "args": arguments, "error": "Unknown tool."}]}

        def interface(state):
            return logs.interface([*map(logs.ui_part, played),
                                   logs.ui_part(last, state=state, output=None)])

        self.assert_logs({
            "a tool's status": ([*messages(played), asked, {**answer, "status": "error"}],
                                LAST_DID_NOT_RUN),
            "an item's status": ([*messages(played), {
                "type": "mcp_call", "name": tool, "arguments": arguments, "output": "No.",
                "status": "failed"}], LAST_DID_NOT_RUN),
            "LangChain's invalid call": ([*logs.langchain_messages(played), invalid],
                                         LAST_DID_NOT_RUN),
            "Vercel's isError": ([*logs.sdk_messages(played),
                                  {"role": "assistant", "content": [call]},
                                  {"role": "tool", "content": [{**result, "isError": True}]}],
                                 LAST_DID_NOT_RUN),
            "Vercel's call that is waiting": (interface("input-available"), LAST_RAN_UNCHECKED),
            "an error in Gemini's stream": ([*logs.gemini_cli_stream([*played, last])[:15], {
                "type": "tool_result", "tool_id": last.id, "status": "error",
                "error": {"message": "No."}}], LAST_DID_NOT_RUN),
            "cancelled in Gemini's CLI": ([*map(logs.cli_message, played), logs.cli_message(
                last, result=None, status="cancelled")], LAST_DID_NOT_RUN),
        })


def claude_rows(played):
    return [{"type": message["role"], "sessionId": "s", "message": message}
            for use in played for message in anthropic(*spelt(use))]


def codex_rows(played):
    return [{"type": "item.completed", "item": {
        "id": use.id, "type": "command_execution", "command": curl(use),
        "aggregated_output": use.text}} for use in played]


def pretty(rows):
    return [json.dumps(row, indent=1) for row in rows]


class CodingAgents(FormatCase):
    def test_rarer_rows_of_claude_code(self):
        def notice(played, message, **keys):
            return [*claude_rows(played), {"type": message["role"], "message": message, **keys}]

        self.assert_read({
            "a subagent's progress": lambda p: [*claude_rows(p[:2]), *(
                {"type": "progress", "data": {"message": row}} for row in claude_rows(p[2:]))],
            "a summary that misquotes": lambda p: notice(
                p, {"role": "user", "content": EXAMPLE}, isCompactSummary=True),
            "the program's own notice": lambda p: notice(p, {**LAST_WORD, "model": "<synthetic>"}),
            "bare messages": lambda p: [*claude_rows(p[:1]), *messages(p[1:])],
            "a row without its message": lambda p: [{"type": "user", "uuid": "u"}, *claude_rows(p)],
            "indented": lambda p: pretty(claude_rows(p)),
        }, format="claude-code", id="s", said=None)

    def test_rarer_rows_of_codex(self):
        self.assert_read({
            "an excerpt of exec": codex_rows,
            "rows without their item": lambda p: [
                {"type": "item.updated"}, {"type": "weather", "payload": {}}, *codex_rows(p)],
            "whole responses": lambda p: [{"type": "turn.started"}, *flatten(
                [chats.completed(pair(use)[0]), pair(use)[1]] for use in p)],
            "an event without its call": lambda p: [
                {"type": "event_msg", "payload": {"type": "exec_command_end"}}, *codex_rows(p)],
            "bare blocks": lambda p: [{"type": "turn.started"}, *(
                row["message"]["content"][0] for row in claude_rows(p))],
            "indented": lambda p: pretty(codex_rows(p)),
        }, format="codex")
