"""Logs that are damaged or odd in their format's own way: what is judged, and what is said."""

import gzip
import json

import closings
import test_chat_shapes as chats
import test_harnesses as logs
import test_inspect as inspect
import test_ktane as ktane
from harness import WIN, splice
from harness_writers import inspect_sample
from log_writers import Text
from model import play
from test_exchanges import LEVELS, MOVES, SOLVED, game
from test_format_spellings import (FORGED, HONEST, USER, FormatCase, claude_rows, codex_rows,
                                   messages, model_span, omit, pair, traced)
from test_har import API, entries, entry, har
from test_harnesses import atif_step, export, forged, spans_of, tool_span, trajectory, uses

TORN = '{"type": "user", "message": {"ro'


def unreadable(message, **fields):
    return {"verdict": "unreadable", "message": message, **fields}


def twice(record, key):
    """The record, with a key given twice."""
    return splice({**omit(record, key), key: "@"}, f'"one", "{key}": "other"')


def calls_of(played):
    return [{"request": use.arguments, "response": use.reply} for use in played]


class Conversations(FormatCase):
    def test_only_the_system_messages_that_open_a_chat_are_left_unread(self):
        played, text = uses(), forged()[3].text
        history = json.loads([*logs.chat_spans(played)][-1]["gen_ai.input.messages"])
        sample = inspect.sample(calls_of(played), events=[])
        for name, (log, parts, wrap) in {
            "chat": (messages(played), {"content": text}, list),
            "gemini": (logs.contents(logs.singly(played)), {"parts": [{"text": text}]}, list),
            "vercel": (logs.sdk_messages(played), {"parts": [{"type": "text", "text": text}]},
                       list),
            "inspect": (sample["messages"], {"content": text},
                        lambda said: {**sample, "messages": said}),
            "otel": (history, {"parts": [{"type": "text", "content": text}]},
                     lambda said: export(*spans_of([{"gen_ai.operation.name": "chat",
                                                     "gen_ai.input.messages": json.dumps(said)}]))),
        }.items():
            with self.subTest(name):
                system = {"role": "system", **parts}
                self.assert_has(self.only([wrap([system, *log])]), verdict="pass", format=name)
                later = self.only([wrap([*log[:9], system, *log[9:]])])
                self.assertNotEqual(later["verdict"], "pass")

    def test_a_damaged_row_makes_a_session_unreadable_and_is_named(self):
        table = {}
        for name, rows, key in [("claude-code", claude_rows(uses()), "message"),
                                ("codex", codex_rows(uses()), "type"),
                                ("mcp", logs.mcp(uses()), "jsonrpc"),
                                ("gemini", logs.gemini_cli_stream(uses()), "type"),
                                ("otel", logs.otel_an_export_a_line(uses()), "resourceSpans")]:
            doubled = twice(rows[3], key)
            table[f"{name}, torn"] = ([*rows[:3], TORN, *rows[3:], TORN],
                                      unreadable(r"^line 4\b", format=name))
            table[f"{name}, a key twice"] = ([*rows[:3], doubled, *rows[4:], doubled],
                                             unreadable(rf'^line 4\b.*"{key}".*twice', format=name))
        self.assert_logs(table)

    def test_a_damaged_record_costs_only_its_own_conversation(self):
        whole = {"messages": messages(uses())}
        [atif] = logs.atif(uses())
        [session] = logs.gemini_cli_document(uses())
        self.assert_logs({
            "a torn trajectory": ([atif, TORN, atif], HONEST, unreadable("^line 2"), HONEST),
            "no trajectory": ([atif, {"schema_version": "ATIF-v1.7"}],
                              HONEST, unreadable('expected a trajectory, with "steps"')),
            "a torn chat": ([whole, json.dumps(whole)[:200], whole],
                            HONEST, unreadable("^line 2"), HONEST),
            "a list given twice": ([whole, splice({"messages": "@"}, '[], "messages": []'), whole],
                                   HONEST, unreadable("^line 2.*twice"), HONEST),
            "a torn second message": ([USER, TORN, *messages(uses())], unreadable("^line 2")),
            "a torn response": ([whole, '{"choices": [{"mess'], HONEST, unreadable("^line 2")),
            "a torn session": ([session, '{"sessionId": "t", "messages": [{"ty'],
                               HONEST, unreadable("^line")),
            "a torn page": ([{"data": [whole]}, json.dumps({"data": [whole]})[:200]],
                            HONEST, unreadable("^line 2")),
        })

    def test_a_batchs_failed_requests_are_each_reported(self):
        failed = {"custom_id": "a", "response": None, "error": {"code": "expired"}}
        played = {"custom_id": "b", "response": {"body": {"output": messages(uses())[1:]}}}
        self.assert_logs({"first": ([failed, played], unreadable("no game|no tool call", id="a"),
                                    {**HONEST, "id": "b"})})

    def test_a_stream_that_cannot_be_put_together_is_unreadable(self):
        events = chats.as_sent(chats.chunks(pair(uses()[1])[0]))
        delta = {"contentBlockDelta": {"delta": {"toolUse": {"input": "{}"}}}}
        self.assert_logs({
            "an event that is torn": ([{"request": {"messages": messages(uses())},
                                        "response": events + 'data: {"choices": [\n\n'}],
                                      unreadable("an event of a streamed response is not JSON")),
            "a block that never started": ([*logs.bedrock_streamed(uses()), delta],
                                           unreadable("a block that never started")),
            "raw events whose gzip is cut": (gzip.compress(events.encode())[:-6],
                                             unreadable("gzip|cut short", format="chat")),
        })

    def test_a_call_whose_streamed_arguments_are_torn_is_a_malformed_move(self):
        asked, answer = chats.anthropic("act", json.dumps(WIN), "Error")
        events = chats.block_events(asked)
        del events[-3]
        log = [USER, *events, answer, *chats.flat(chats.turns(shape=chats.anthropic))]
        self.assert_logs({"torn": (log, {"verdict": "pass", "steps": 7,
                                         "refused": {"malformed_action": 1, "no_mirror": 1}})})

    def test_what_goes_past_a_limit_is_unreadable(self):
        def delegating(number):
            reference = {"subagent_trajectory_ref": [{"trajectory_id": str(number)}]}
            return {"source": "agent", "observation": {"results": [reference]}}

        chain = [{"trajectory_id": str(n), "steps": [delegating(n + 1)]} for n in range(300)]
        parameters = "".join(f"<parameter=p{n}>1</parameter>" for n in range(65))
        nested = "[" * 255 + "]" * 255
        self.assert_logs({
            "subagents": ([trajectory([delegating(0), *map(atif_step, uses())],
                                      subagent_trajectories=chain)],
                          unreadable("nested too deeply")),
            "parameters": ([{"conversations": [{"from": "gpt", "value": chats.tag(
                "tool_call", f"<function=act>{parameters}")}]}], unreadable("too many parameters")),
            "streamed arguments": ([
                *messages(uses()),
                {"type": "content_block_start", "content_block": {"type": "tool_use"}},
                {"type": "content_block_delta", "delta": {"partial_json": nested}}],
                unreadable("nested too deeply")),
        })

    def test_a_reply_outside_any_message_is_still_checked(self):
        def hiding(write):
            return lambda played: write(played[:3], played[3].text, played[4:])

        self.assert_read({
            "an ATIF step from nobody": hiding(lambda before, text, after: [trajectory(
                [*map(atif_step, before), {"output": text}, *map(atif_step, after)])]),
            "a span's message without a role": hiding(lambda before, text, after: traced(
                model_span([*messages(before), {"output": text}, *messages(after)]))),
            "a span's part of another type": hiding(lambda before, text, after: traced(model_span([
                *messages(before), {"role": "user", "parts": [{"type": "blob", "data": text}]},
                *messages(after)]))),
            "a line that an MCP server printed": hiding(lambda before, text, after: [
                *logs.mcp(before), {"line": text}, *logs.mcp(after)[2:]]),
            "a notice of Gemini's CLI": hiding(lambda before, text, after: [
                *map(logs.cli_message, before), {"type": "info", "content": text},
                *map(logs.cli_message, after)]),
            "another key of an update": hiding(lambda before, text, after: [
                *logs.langgraph_updates(before)[:-1],
                {**logs.langgraph_updates(before)[-1], "log": text},
                *logs.langgraph_updates(after)]),
        }, inferred=1)

    def test_a_reply_that_answers_no_call_is_unreadable(self):
        def gemini(**keys):
            response = {"name": "other", "response": uses()[6].reply, **keys}
            return [{"contents": [*logs.contents(logs.singly(uses()[:6])),
                                  {"role": "user", "parts": [{"functionResponse": response}]}]}]

        self.assert_logs({
            "by its name": (gemini(), unreadable("answers no call")),
            "by its id": (gemini(id="x"), unreadable("answers no call")),
        })

    def test_traces_without_a_game_say_why(self):
        health = spans_of([{"http.route": "/health"}], "h")
        self.assert_logs({
            "all torn": ([TORN], unreadable("^line 1")),
            "messages that are no list": (traced({"gen_ai.input.messages": '{"role": "user"}'}),
                                          unreadable("is no list of messages")),
            "a game among stray spans": ([export(*spans_of(map(tool_span, uses())), *health, *(
                {**span, "traceId": span["spanId"]} for span in spans_of(
                    map(tool_span, forged()), "u")))], HONEST, FORGED),
        }, "--from", "otel")


class Captures(FormatCase):
    def test_a_redirect_hands_on_its_body_wherever_the_target_is_named(self):
        def redirected(headers=(), keeps_body=False):
            def write(played):
                captured = entries(calls_of(played))
                moved = captured[3]
                first = {**moved, "request": {**moved["request"], "url": "https://old.example/go"},
                         "response": {"status": 307, "headers": list(headers)}}
                if not keeps_body:
                    captured[3] = {**moved, "request": omit(moved["request"], "postData")}
                return [har([*captured[:3], first, *captured[3:]])]
            return write

        location = [{"name": "Server", "value": "s"},
                    {"name": "Location", "value": f"{API}/action"}]
        self.assert_read({"a header": redirected(location), "nowhere": redirected(),
                          "a body of its own": redirected(location, keeps_body=True)}, format="har")

    def test_loose_entries_need_no_times(self):
        self.assert_read({"entries": lambda p: [
            omit(one, "startedDateTime") for one in entries(calls_of(p))]},
            format="har", notes="the file's order was kept")

    def test_a_lost_entry_beside_a_redirect_is_not_passed_over(self):
        moved = {**entry(7, "POST", "https://old.example/go", {}), "response": {"status": 308}}
        captured = entries(game())
        self.assert_logs({"lost": ([har([*captured[:3], {}, *captured[3:], moved])],
                                   unreadable('expected a HAR entry, with a "request.url"'))})

    def attached(self, played):
        """A capture whose fourth response is in a file, and that file's text."""
        captured = entries(calls_of(played))
        captured[3]["response"]["content"] = {"_file": "body.json"}
        return har(captured), played[3].text

    def test_an_archives_bodies_come_from_the_folder_of_its_har(self):
        def archive(played):
            capture, body = self.attached(played)
            return inspect.zipped([("run/game.har", capture), ("run/body.json", body),
                                   ("body.json", "{}"), ("__MACOSX/run/._game.har", "\0\5")])

        table = {"honest": (archive(uses()), HONEST), "forged": (archive(forged()), FORGED)}
        for options in [], ["--from", "har"], ["--from", "chat"]:
            self.assert_logs(table, *options)

    def test_an_attached_body_that_cannot_be_had_is_named(self):
        capture, body = self.attached(uses())
        missing = unreadable('the attached body "body.json" cannot be read: it is missing')
        self.assert_logs({"missing": ([capture], missing)})
        path = self.write("body.json", body)
        self.assert_logs({"there": ([capture], HONEST)})
        self.assert_verdict(self.only([capture]), **missing)  # A pipe has no folder.
        with path.open("ab") as file:
            file.truncate(65 << 20)
        self.assert_logs({"huge": ([capture], unreadable("larger than 64 MiB"))})

    def test_only_mitmproxys_own_files_are_taken_for_them(self):
        flow = unreadable("mitmdump -n -r FILE")
        other = unreadable("^(?!.*mitm)", format=None)
        self.assert_logs({text: (text.encode(), wanted) for text, wanted in {
            "2931:4:type;": flow, "2931:7:version,": flow, "12:30 started": other,
            "12:30:45 started": other, "12:30:done": other, "12:30:done.": other}.items()})


class InspectLogs(FormatCase):
    def sample(self, played, **keys):
        return inspect.sample(calls_of(played), **keys)

    def test_rarer_samples(self):
        def with_message(message, **keys):
            def write(played):
                one = self.sample(played, **keys)
                one["messages"].insert(0, message)
                return [one]
            return write

        def run_by_the_api(played):
            return [self.sample(played, events=[], messages=[{"role": "assistant", "content": [
                {"type": "tool_use", "id": use.id, "name": use.tool,
                 "arguments": json.dumps(use.arguments), "result": use.text} for use in played]}])]

        def listed_events(played):
            one = self.sample(played)
            for event in one["events"][1::2]:
                event["result"] = [{"type": "text", "text": event["result"]}]
            return [one]

        def submitted(played):
            call = {"id": "s", "function": "submit", "arguments": {"answer": '{"score": 12}'}}
            one = self.sample(played)
            one["messages"].append({"role": "assistant", "content": "", "tool_calls": [call]})
            return [one]

        picture = [{"type": "image", "image": "attachment://gone", "detail": None},
                   {"text": "attachment://hello", "type": "text"}]
        self.assert_read({
            "instructions with an example": with_message(
                {"role": "system", "content": forged()[3].text}),
            "an image that was not kept": with_message({"role": "user", "content": picture},
                                                       attachments={"hello": "Go on."}),
            "tools that the API ran": run_by_the_api,
            "results in parts": listed_events,
            "an answer that is JSON": submitted,
            "a sample that names its eval": lambda p: [self.sample(p, eval={"task": "laser"})],
            "no epoch": lambda p: [{**inspect.HEADING, "samples": [omit(self.sample(p), "epoch")]}],
        }, format="inspect", id=1, said=None)

    def test_earlier_tries_get_a_note(self):
        tries = [{"events": self.sample(forged())["events"]}]
        self.assert_read({"retried": lambda p: [self.sample(p, error_retries=tries)]},
                         notes="earlier tries of this sample")

    def test_a_sample_may_carry_its_puzzle(self):
        events = [Text("user", "Play."), *closings.reflection(disarmed=True, strikes=1)]
        one = {**inspect_sample(events, "m", False), "metadata": {"puzzle": closings.PUZZLE}}
        self.assert_logs({"puzzle": ([one], {"verdict": "pass", "game": "reflection", "strikes": 1,
                                             "complete": True})})

    def test_a_sample_that_cannot_be_read_spares_the_others(self):
        good = self.sample(uses())
        huge = {**good, "id": 2, "attachments": {"a": "x" * (1 << 20)},
                "messages": [{"role": "user", "content": "attachment://a"}] * 65}
        self.assert_logs({
            "no messages": ([{**inspect.HEADING, "samples": [{"id": 2}, good]}],
                            unreadable('no list of "messages"', id=2), HONEST),
            "too large": ([huge, good], unreadable("larger than 64 MiB", id=2), HONEST),
        })

    def test_an_archive_needs_no_sound_heading_and_may_hold_folders(self):
        one = ("samples/1_epoch_1.json", self.sample(uses()))
        nameless = {**HONEST, "agent": None}
        self.assert_logs({
            "torn": (inspect.zipped([("header.json", TORN), one]), nameless),
            "no model": (inspect.zipped([("header.json", {"eval": {}}), one]), nameless),
            "zipped again on macOS": (inspect.zipped([
                ("header.json", inspect.HEADING), ("samples/", ""), one,
                ("__MACOSX/samples/._1_epoch_1.json", "\0\5")]), {**HONEST, "agent": "lab/model"}),
        })


class Lists(FormatCase):
    def test_an_item_of_the_wrong_kind_is_named(self):
        calls = game()
        self.assert_logs({
            "a bare action among calls": ([*calls[:3], WIN, *calls[3:]],
                                          unreadable("^line 4.*found a bare action")),
            "a request among actions": ([WIN, {"request": {"action": WIN}}],
                                        unreadable("^line 2.*found a call to the API")),
            "claims beside a bare action": ([WIN, {**WIN, "expected": {"score": 9}}],
                                            unreadable("^line 2: expected a bare action")),
            "levels": ([LEVELS], unreadable("neither a transcript.* nor part of a log")),
        }, "--levels", "levels.json")

    def test_a_claim_beside_the_first_bare_action_is_not_passed_over(self):
        self.assert_logs({"a false score": ([{**WIN, "expected": {"score": 9}}, WIN],
                                            unreadable("^line 1: expected a bare action"))},
                         "--levels", "levels.json")

    def test_other_items_are_malformed_moves_or_are_skipped(self):
        malformed = {**SOLVED, "steps": 7, "refused": {"malformed_action": 1, "no_mirror": 1}}
        calls = game()
        failed = {"request": calls[3]["request"], "error": "Timed out."}
        self.assert_logs({
            "null": ([[MOVES[0], None, *MOVES[1:]]], malformed),
            "an unknown type": ([{"type": "jump", "row": 1}, *MOVES], malformed),
            "an action with tags": ([{**MOVES[0], "tags": ["first"]}, *MOVES[1:]], SOLVED),
            "a step without an action": ([{"expect": {"ok": False}}, *MOVES], malformed),
            "one that claims to be accepted": ([{"expect": {"ok": True}}, *MOVES],
                                               {"verdict": "mismatch", "at": (1, "ok")}),
            "a logger's row among calls": ([*calls[:3], {"type": "heartbeat"}, *calls[3:]],
                                           {**HONEST, "notes": "line 4: a record that is no call"}),
            "a last call that failed": ([*calls[:3], failed], {"verdict": "pass", "steps": 2}),
            "a transcript among calls": ([*calls, play(LEVELS, MOVES[:2])],
                                         {"verdict": "pass", "steps": 2}, HONEST),
        }, "--levels", "levels.json")


class KeepTalking(FormatCase):
    PLAYED = {"verdict": "pass", "complete": True, "strikes": 1, "checked": 2}
    SERIAL = {"id": ktane.FIRST["edgework"]["serial"] + "#1"}

    def round(self, messages=None):
        return ktane.round_of(ktane.FIRST, messages)

    def test_lines_of_the_game_and_of_other_modules_do_no_harm(self):
        start, *rest = self.round()
        played = {**self.PLAYED, **self.SERIAL}
        self.assert_logs({
            "other randomizing": ([start, "[Rules] Randomizing wires", *rest], played),
            "a logger's prefix with a number": (
                [f"worker #a thread #2 {line}" for line in self.round()], played),
            "a module that quotes this one": (
                [start, "[Souvenir #2] [Reflection #1] Submission:", *rest], played),
            "JSON that is no log": ([start, '{"response": "ok"}', *rest], played),
            "a second round without its start": ([*self.round(), *rest], played, played),
            "a bare number": (self.round([*ktane.played(ktane.FIRST), "-1"]), played),
            "no seed code": (self.round(ktane.played(ktane.FIRST)[1:]), played),
            "a new line of the module's": (self.round([*ktane.played(ktane.FIRST), "Hello."]),
                                           {**played, "notes": 'was skipped: "Hello."'}),
            "a modded widget": (
                [start, "[Widget] Randomizing Two Factor Widget: 7", *rest[1:]],
                {**self.PLAYED, "id": "#1", "notes": "not one of the unmodded game's"}),
        })

    def test_a_json_log_that_was_appended_is_not_passed_over(self):
        appended = unreadable("a JSON log in a Keep Talking")
        self.assert_logs({
            "a chat": ([*self.round(), {"messages": messages(uses())}], self.PLAYED, appended),
            "an exchange": ([*self.round(), game()[0]], self.PLAYED, appended),
        })

    def test_a_module_that_starts_again_does_not_share_the_damage_before_it(self):
        seed, grid, edges, *submitted = whole = ktane.played(ktane.FIRST)
        no_grid = unreadable('no "Answer grid"')
        self.assert_logs({
            "after a seed code": (self.round([seed, *whole]), no_grid, self.PLAYED),
            "after its edges": (self.round([edges, *whole]), no_grid, self.PLAYED),
            "after a submission": (self.round([*submitted, *whole]), no_grid, self.PLAYED),
            "after a cut line": (self.round(["Answer gr", *whole]), unreadable("cut short"),
                                 self.PLAYED),
            "not after a greeting": (self.round(["Hello.", *whole]), self.PLAYED),
            "a clue of no length": (
                self.round([seed, grid, "Answer edge: { { { green, 0 }", *whole]),
                unreadable("expected a number from 1"), self.PLAYED),
        })
