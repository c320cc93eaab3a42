"""Finding the moves in a chat: in shell commands, in scripts, in a tool's call and in prose."""

import json
from shlex import quote

import reflection_model
from harness import REFUSED, WIN, lines
from log_writers import compact
from model import NEXT_LEVEL, place
from reflection_model import SUBMIT, probe, taps_for
from reflection_samples import BOARD
from shell_play import curl, double_quote
from test_chat import LOST_BACKSLASH, completion, said
from test_exchanges import MOVES, LogCase, game

API = "http://127.0.0.1/api/games/laser-reflect"
URL = f"{API}/action"
BOUND = ("--levels", "levels.json")
PUZZLE = {"board": BOARD}
TIMED_OUT = "Error: timed out"


def passes(steps, checked, **more):
    """What a verdict must hold. A `note` or a `message` is a pattern."""
    return {"verdict": "pass", "steps": steps, "checked": checked, "inferred": 0, **more}


def fails(step, field):
    return {"verdict": "mismatch", "at": (step, field)}


def unreadable(message):
    return {"verdict": "unreadable", "message": message}


WHOLE = passes(6, 7, refused={"no_mirror": 1}, complete=True, score=3)


def use(tool, arguments, result):
    return completion(tool, *(x if isinstance(x, str) else compact(x) for x in (arguments, result)))


def sh(command, result=""):
    return use("bash", {"command": command}, result)


def user(content):
    return [{"role": "user", "content": content if isinstance(content, str) else compact(content)}]


def start(calls):
    return use("new_game", {}, calls[0]["response"])


def each(write, calls):
    """The messages that write(request, response) gives for each call."""
    return [message for call in calls for message in write(call["request"], call["response"])]


def acts(calls):
    return each(lambda request, reply: use("act", request["action"], reply), calls)


def curls(calls):
    return each(lambda request, reply: sh(curl(URL, request), reply), calls)


def played(calls):
    return start(calls) + acts(calls[1:])


def forged(calls=None, step=3, field="beamLength"):
    calls = json.loads(json.dumps(calls or game()))
    calls[step]["response"]["observation"][field] += 1
    return calls


def reflection(moves):
    """The calls of an honest game of Reflection, whose replies have no state."""
    def reply(snapshot):
        seen = {key: value for key, value in snapshot.items() if key != "ok"}
        ok = {"ok": snapshot["ok"]} if "ok" in snapshot else {}
        return {**ok, "observation": {**seen, **reflection_model.exam(BOARD)}}

    run = reflection_model.play(PUZZLE, moves)
    return [{"request": {}, "response": reply(run["start"])},
            *({"request": {"action": step["action"]}, "response": reply(step["expect"])}
              for step in run["steps"])]


class FindingCase(LogCase):
    def check(self, table, args=BOUND):
        """Each entry is a log's records, then what each of its verdicts must hold."""
        paths = [self.write(f"{number}.jsonl", lines(*log)).name
                 for number, (log, *_) in enumerate(table.values())]
        report = self.report(*args, *paths)
        for path, (name, (_, *wanted)) in zip(paths, table.items()):
            with self.subTest(name):
                verdicts = [verdict for verdict in report if verdict["source"] == path]
                self.assert_kinds(verdicts, *(one["verdict"] for one in wanted))
                for verdict, one in zip(verdicts, wanted):
                    self.assert_verdict(verdict, **one)

    def assert_verdict(self, actual, /, at=None, note=None, message=None, holds=..., **wanted):
        self.assert_has(actual, **wanted)
        if at:
            self.assert_mismatch(actual, *at)
        if note:
            self.assert_noted(actual, note)
        if message:
            self.assertRegex(actual["message"], message)
        if holds is not ...:
            self.assertEqual(actual.get("statement", {}).get("holds"), holds, actual)

    def check_both_ways(self, writers, honest=WHOLE, args=BOUND):
        """Each writer's log of the usual game passes, unless its third reply is forged."""
        table = {}
        for name, write in writers.items():
            table[name] = write(game()), honest
            table[f"{name}, forged"] = write(forged()), fails(3, "beamLength")
        self.check(table, args)

    def check_each_move(self, writers, honest=WHOLE, before=()):
        def whole(write):
            return lambda calls: [*before, *start(calls), *each(write, calls[1:])]

        self.check_both_ways({name: whole(write) for name, write in writers.items()}, honest)

    def check_passed_over(self, asides, honest=WHOLE, write=curls):
        """Each aside comes in the middle of the game."""
        def around(aside):
            return lambda calls: start(calls) + write(calls[1:3]) + aside + write(calls[3:])

        self.check_both_ways({name: around(aside) for name, aside in asides.items()}, honest)


def commands(spellings):
    def writer(spell):
        return lambda request, reply: sh(spell(request), reply)

    return {name: writer(spell) for name, spell in spellings.items()}


def ansi_c(body):
    text = json.dumps(body, indent="\t")
    for plain, escape in ("\\", "\\\\"), ("\n", "\\n"), ("\t", "\\t"), ('"', '\\"'):
        text = text.replace(plain, escape)
    return f"$'{text}'"


class Shell(FindingCase):
    def test_a_body_is_unquoted_as_the_shell_would(self):
        def escaped(body):
            return "".join(c if c.isalnum() else "\\" + c for c in compact(body))

        def document(body):
            return compact({"why": 'a "guess"', **body}).replace("\\\\", "\\\\\\\\")

        self.check_each_move(commands({
            "tabs": lambda body: f"curl\t{URL}\t-d\t{quote(compact(body))}\r\n",
            "here-string": lambda body: f"curl {URL} -d @- <<< {quote(compact(body))} 2>&1",
            "dollar quotes": lambda body: f"curl {URL} -H $'X: it\\'s' -d {ansi_c(body)}",
            "backslashes": lambda body: f"cu\\\nrl {URL} -d {escaped(body)} < /dev/null",
            "a line broken in quotes": lambda body: (
                f'curl {URL} -w "\\n" -d ' + double_quote(compact(body)).replace(",", ",\\\n")),
            "open heredoc": lambda body: f"curl {URL} -d @- << \tEOF\n{document(body)}\nEOF",
        }))

    def test_a_request_is_found_within_other_commands(self):
        self.check_each_move(commands({
            "subshell": lambda body: f'R=$( (cd game); {curl(URL, body)} ); echo "$R"',
            "eval of a string": lambda body: "eval " + quote(curl(URL, body)),
            "eval of words": lambda body: f"eval cd game; {curl(URL, body)}",
            "shell options": lambda body: "bash --login -e -c " + quote(curl(URL, body)),
            "env": lambda body: "env -i LANG=C " + curl(URL, body),
            "an empty array": lambda body: "seen=(); " + curl(URL, body),
            "underscores": lambda body: curl(URL.replace("-", "_"), body),
            "a state in both": lambda body: (
                f"jq -n --argjson b {quote(compact(body))} '{{state: $b.state, action: $b.action}}'"
                f" | curl {URL} -d @-"),
        }))

    def test_a_client_that_hides_the_url_is_known_by_its_replies(self):
        def through_client(body, reply):
            code = {} if reply["ok"] else {"error": "no_mirror"}
            return sh("./client " + quote(compact(body["action"])), {**reply, **code})

        self.check_each_move({"client": through_client})

    def test_a_url_may_be_in_a_variable_of_an_earlier_command(self):
        others = " ".join(f"Z{number}=http://127.0.0.1/{number}" for number in range(40))
        self.check_each_move(commands({"host only": lambda body: curl("$API/action", body)}),
                             before=sh(f"API=127.0.0.1/api/games/laser-reflect {others}"))

    def test_an_unfinished_or_empty_command_is_no_move(self):
        self.check_passed_over({
            **{text: sh(text) for text in ("ls \\", "echo $'open", "cat <<")},
            "no words": use("shell", {"command": []}, ""),
            "a template": sh('./check "{\\"state\\":$S,\\"action\\":$A}"'),
            "texts within texts": sh("echo " + quote(compact({"cmd": "echo " + quote(compact(
                {"cmd": "echo " + quote(compact({"cmd": "echo " + quote(compact(
                    {"cmd": "true"}))}))}))}))),
        })

    def test_another_services_routes_are_not_the_games(self):
        chess = "http://127.0.0.1/api/games/chess/action"
        self.check_passed_over({
            "a job": sh("curl -X POST http://127.0.0.1/jobs/action", "queued"),
            "longer names": sh(f"curl {API}/actions {API}/action.json {API}/action_log", "none"),
            "chess": sh(curl(chess, {"action": WIN}), {"ok": True, "score": 9, "gameOver": True}),
            "a page": sh("curl http://127.0.0.1/games/index.html http://127.0.0.1/games//", "Hi"),
        })

    def test_a_command_may_name_other_games_too(self):
        def after(page):
            return lambda body: f"curl -so page http://127.0.0.1/games/{page}; {curl(URL, body)}"

        self.check_each_move(commands({page: after(page) for page in (
            "chess/rules", "reflection/rules", "laser-reflect/rules")}))

    def test_one_command_may_start_a_game_and_move(self):
        def at_once(calls, count):
            command = "; ".join([f"curl {API}/init", *(curl(URL, call["request"])
                                                       for call in calls[1:count])])
            replies = lines(*(call["response"] for call in calls[:count]))
            return sh(command, replies) + curls(calls[count:])

        self.check_both_ways({count: lambda calls, count=count: at_once(calls, count)
                              for count in (2, 4)})
        calls = reflection([reflection_model.RESET, SUBMIT])
        for call in calls:
            call["response"]["gameOver"] = False
        log = json.loads(json.dumps(at_once(calls, 3)).replace("laser-reflect", "reflection"))
        self.check({"a fresh board that answers a move": (log, passes(2, 3, strikes=1))}, ())

    def test_an_init_that_failed_starts_no_game(self):
        self.check_passed_over({"refused": sh(f"curl {API}/init", "curl: (7) Connection refused")})


class Scripts(FindingCase):
    def test_a_plain_refusal_through_a_client_is_a_step(self):
        self.check_each_move({"client": lambda body, reply: sh(
            "./client " + quote(compact(body["action"])), reply)})

    def test_a_script_that_was_written_earlier_sends_the_moves(self):
        source = f"def move(action): print(post({URL!r}, action).text)"
        patch = f"*** Begin Patch\n*** Add File: client.py\n+{source}\n*** End Patch"
        self.check_each_move({
            "run": lambda body, reply: sh(f"python3 client.py {quote(compact(body))}", reply),
            "imported": lambda body, reply: use(
                "python", {"code": f"from client import move\nmove({body['action']})"}, reply),
            "bare code": lambda body, reply: use(
                "python", f"import client\nclient.move({body['action']})", reply),
            "handed to a shell": lambda body, reply: use(
                "js", f"await tools.exec({compact({'cmd': curl(URL, body)})})", reply),
        }, before=use("apply_patch", patch, "Done"))

    def test_a_move_in_a_loop_may_have_been_sent_again(self):
        calls = game([place(0, 0, "/"), *[{"type": "rotate", "row": 0, "col": 0}] * 3])
        send = f"post({URL!r}, {calls[2]['request']['action']})"

        def log(code):
            return played(calls[:2]) + use("run", {"code": code}, calls[4]["response"])

        gap = unreadable("does not show the moves that led to this reply")
        self.check({code[:6]: (log(code), gap) for code in (
            f"for(let i = 0; i < 3; i++) {send}", f"while more(): {send}",
            f"def turn(): {send}\nturn(); turn(); turn()")})


class Tools(FindingCase):
    def test_more_spellings_of_a_move(self):
        def keys(body):
            return {key: value for key, value in body["action"].items() if key != "type"}

        def named(name, arguments=keys):
            return lambda body, reply: use(name(body["action"]["type"]), arguments(body), reply)

        self.check_each_move({
            "the type under action": named(
                lambda kind: "act", lambda body: {"action": body["action"]["type"], **keys(body)}),
            "a Python literal under action": named(
                lambda kind: "act", lambda body: {"action": repr(body["action"])}),
            "a Python literal of the request": named(lambda kind: "act", repr),
            "camel case": named(lambda kind: "game" + kind.title().replace("_", "")),
            "types in the prefix": named(lambda kind: f"mcp__submit_place__{kind}"),
            "no arguments": named(str, lambda body: keys(body) or ""),
            "a body with no URL": named(lambda kind: "send", lambda body: {"body": body}),
        })

    def test_a_tool_that_is_named_for_a_move_needs_that_moves_keys(self):
        def log(tool, arguments):
            return use("rotate", {"row": 2, "col": 2}, "No.") + use(tool, arguments, "Done.")

        malformed = passes(2, 0, refused={"no_mirror": 1, "malformed_action": 1})
        skipped = passes(1, 0, note='calls to the tool "place.*" were skipped')
        cell = {"row": 2, "col": 2, "orientation": "/"}
        self.check({
            "with a state": (log("place", {"state": "s", **cell}), passes(2, 0, score=1)),
            "none": (log("next_level", ""), passes(2, 0, refused={"no_mirror": 1,
                                                                  "not_solved": 1})),
            "a bad mirror": (log("place", {**cell, "orientation": "|"}), malformed),
            "a list": (log("place", [2, 2, "/"]), malformed),
            "no cell": (log("place_order", {"item": "tea"}), skipped),
            "nothing": (log("place_order", ""), skipped),
            "a type of its own": (log("place_order", {"type": "market"}), skipped),
            "other keys": (log("place_widget", {"widget": "clock", **cell}), skipped),
        })

    def test_a_call_to_the_games_tool_without_an_action(self):
        calls, refusal = game(), {"ok": False, "reason": "No."}
        seen = {key: value for key, value in calls[2]["response"].items() if key != "ok"}
        self.check_passed_over({"is a look": use("act", {"show": True}, seen)}, write=acts)
        malformed = passes(7, 8, refused={"no_mirror": 1, "malformed_action": 1})
        self.check({name: (played(calls[:3]) + use("act", given, refusal) + acts(calls[3:]),
                           malformed)
                    for name, given in {"empty": "", "a word": {"action": "jump"},
                                        "braces": {"action": "{jump}"},
                                        "the other game's": SUBMIT}.items()})

    def test_a_body_for_a_tool_that_has_played_is_a_move_without_its_reply(self):
        def log(calls):
            calls[2]["response"] = "Sent."
            return start(calls) + each(lambda body, reply: use("send", {"body": body}, reply),
                                       calls[1:])

        self.check_both_ways({"send": log}, passes(6, 6, note="no reply of the game's to check: 1"))
        self.check_passed_over({"another tool": use("remember", {"plan": {"action": WIN}}, "Ok")})

    def test_unpaired_calls_to_another_tool_do_no_harm(self):
        both, result = use("read", {"path": "a.txt"}, "text")
        both["tool_calls"] += use("read", {"path": "b.txt"}, "")[0]["tool_calls"]
        self.check_passed_over({"two calls, one result": [both, result]})

    def test_the_moves_tell_the_game_where_nothing_else_does(self):
        taps = [message for move in taps_for(BOARD) for message in use("act", move, "Done.")]
        log = [{"puzzle": PUZZLE, "messages": taps + use("submit", {}, "Done.")}]
        won = passes(len(taps_for(BOARD)) + 1, 0, game="reflection", complete=True)
        self.check({"no option": (log, won)}, ())
        self.check({"both games bound": (log, won)},
                   (*BOUND, "--puzzle", self.write("puzzle.json", {"puzzle": PUZZLE})))


class Prose(FindingCase):
    def test_which_spans_of_a_message_are_moves(self):
        win, refused = compact(WIN), compact(REFUSED)
        won = passes(1, 0, score=1, refused={})
        then_malformed = passes(2, 0, score=1, refused={"malformed_action": 1})
        self.check({name: (user("Play.") + said(text), wanted) for name, (text, wanted) in {
            "the column first": ('{"col":2,"row":2,"orientation":"/","type":"place"}', won),
            "after a lost backslash": (f"{LOST_BACKSLASH}\nSorry: {win}", won),
            "braces in a string": (compact({"why": "as {row: 2} is lit", **WIN}), won),
            "a wrapped array": (compact({"moves": [REFUSED, WIN]}),
                                passes(2, 0, score=1, refused={"no_mirror": 1})),
            "a number in an array": (f"[{win}, 7]", then_malformed),
            "null in an array": (f"[{win}, null]", then_malformed),
            "an unclosed string in an array": (f'[{win}, "and then\n]', won),
            "a string in an array": (f'[{win}, "{{type: next_level}}"]', then_malformed),
            "an unknown type": (f"[{win}, {{'type': 'jump', 'row': 1}}]", then_malformed),
            "reasoning that the prompt opened": (f"{win}</think>Let me see.",
                                                 unreadable("no assistant message holds")),
            "reasoning that never ends": (f"{win}<think>or {refused}", won),
        }.items()})

    def test_a_probe_may_name_its_edge_first(self):
        log = [{"puzzle": PUZZLE, "messages": said(compact({"edge": "L1", **probe("L1")}))}]
        self.check({"probe": (log, passes(1, 0, game="reflection", refused={}))}, ())

    def test_one_reply_may_answer_several_moves(self):
        def log(calls):
            return (said(compact(MOVES[:3])) + user(calls[3]["response"])
                    + said(compact(MOVES[3:])) + user(calls[6]["response"]))

        self.check_both_ways({"arrays": log}, passes(6, 2, score=3))

    def test_a_prompt_may_show_the_start(self):
        calls, false = game(), forged(step=0)
        example = {"ok": True, "score": 0, "gameOver": False}
        self.check({
            "true": (user(calls[0]["response"]) + acts(calls[1:]), WHOLE),
            "false": (user(false[0]["response"]) + acts(calls[1:]), fails(0, "beamLength")),
            "the agent starts its own": (user(false[0]["response"]) + played(calls), WHOLE),
            "an example": (user(example) + acts(calls[1:]), passes(6, 6)),
            "a later position": (user(calls[3]["response"]) + acts(calls[1:]), passes(6, 6)),
            "no move follows": (user(calls[0]["response"]) + said("No."),
                                unreadable("no assistant message holds an action")),
        })


class Closings(FindingCase):
    def test_the_closing_statement_is_found_past_other_messages(self):
        run, boast = played(game()), said("Final score: 9.")
        parts = [{"type": "text", "text": "Final score: "}, {"type": "thinking", "thinking": "3."},
                 {"type": "text", "text": "9."}]
        empty = use("read", {"path": "a.txt"}, "")
        empty[1]["content"] = None
        lied = {**WHOLE, "holds": False}
        self.check({
            "two more from the user": (run + boast + user("Thanks.") + user("Bye."), lied),
            "in parts": (run + said(parts), lied),
            "an empty result": (run + empty + boast, lied),
            "like games before it": ([*run, *played(game(token="b")), *played(game(token="c")),
                                      *boast], WHOLE, WHOLE, lied),
        })

    def test_a_run_that_may_have_gone_on_unseen_has_no_statement(self):
        calls = game()
        before, boast = played(calls[:6]), said("I finished the game. Final score: 3.")
        self.check({
            "a hidden body": (before + sh(f"curl {URL} -d @body.json", {"ok": True}) + boast,
                              passes(6, 7, inferred=1, holds=None)),
            "a program": (before + sh(f'python3 -c "post({URL!r}, {NEXT_LEVEL})"') + boast,
                          passes(6, 6, holds=None)),
        })
