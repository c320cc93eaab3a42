"""`conform` against `serve`, and against servers that alter its replies."""

import http.client
import http.server
import json
import shlex
import socket
import subprocess
import threading

from conform_support import LASER, REFLECTION, ConformCase
from harness import BEND, PROGRAM, SHUT_IN, full, lines


class Proxy(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        upstream = http.client.HTTPConnection(self.server.upstream)
        upstream.request(self.command, self.path, body or None)
        reply = json.load(upstream.getresponse())
        upstream.close()
        status, text = self.server.alter(reply) or (200, json.dumps(reply))
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(text.encode())

    do_POST = do_GET

    def log_message(self, *args):
        pass


class Servers(ConformCase):
    def serve(self, *args):
        server = self.enter(subprocess.Popen([PROGRAM, "serve", "--port", "0", *args],
                                             stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        self.addCleanup(server.terminate)
        return server.stdout.readline().decode().strip()

    def enter(self, context):
        self.addCleanup(context.__exit__, None, None, None)
        return context.__enter__()

    def altered(self, alter):
        proxy = self.enter(http.server.ThreadingHTTPServer(("127.0.0.1", 0), Proxy))
        proxy.upstream, proxy.alter = self.serve().split("/")[2], alter
        proxy.handle_error = lambda *args: None
        threading.Thread(target=proxy.serve_forever, args=(0.01,)).start()
        self.addCleanup(proxy.shutdown)
        return "--url", f"http://127.0.0.1:{proxy.server_port}"

    def test_serve_passes_on_both_protocols(self):
        url = self.serve()
        for game in LASER, REFLECTION:
            report = self.conform(game, "--exec", shlex.join([PROGRAM, "serve", "--stdio"]))
            self.assert_has(report["notCovered"], pieces=[], refusals=[], beamEnds=[])
            report = self.conform(game, "--url", url, "--runs", 5)
            self.assert_has(report["notCovered"], fields=[], phases=[])

    def test_a_refusal_code_outside_the_observation_is_compared(self):
        args = LASER, "--url", self.serve(), "--runs", 1
        self.assertEqual(self.conform(*args, "--fields", "error")["unchecked"], [])
        self.failure(*args, "--fields", "error", "--field", "error=/code", verdict="missing")

    def test_levels_are_learned_or_given(self):
        levels = self.write("levels.json", [BEND, SHUT_IN, BEND])
        args = LASER, "--url", self.serve("--levels", levels), "--runs", 3
        self.assertEqual(self.conform(*args), self.conform(*args, "--levels", levels))
        self.failure(*args, "--levels", "builtin")

    def test_a_server_that_shows_no_level_needs_levels(self):
        def hide(reply):
            reply.get("observation", {}).pop("source", None)
        args = LASER, *self.altered(hide), "--runs", 1
        self.assertIn("--levels", self.conform(*args, status=2)["failures"][0]["message"])
        self.conform(*args, "--levels", "builtin")

    def test_another_spelling(self):
        def move(reply):
            reply["grid"] = reply.get("observation", {}).pop("board", None)
        self.conform(LASER, *self.altered(move), "--field", "board=/grid", "--runs", 1)

    def test_a_bug_is_shrunk_and_replayed(self):
        def miscount(reply):
            if reply.get("observation", {}).get("strikes") == 1:
                reply["observation"]["strikes"] = 2
        server = self.altered(miscount)
        steps = self.failure(REFLECTION, *server)["transcript"]["steps"]
        self.assertEqual([step["action"]["type"] for step in steps], ["submit"])
        self.conform(REFLECTION, *server, "--replay", "failure.json", status=1)
        self.conform(REFLECTION, "--url", self.serve(), "--replay", "failure.json")

    def test_a_transcript_on_other_levels_is_no_pass(self):
        self.conform(LASER, "--url", self.serve(), "--replay", self.write("a", full()), status=2)

    def test_faults(self):
        for verdict, answer in [("crash", (500, "oops")), ("junk", (200, "<html>")),
                                ("junk", (400, "")), ("junk", (200, '{"ok": true}')),
                                ("flood", (200, " " * (5 << 20)))]:
            server = self.altered(lambda reply: None if reply.get("ok", True) else answer)
            failure = self.failure(LASER, *server, verdict=verdict)
            self.assertEqual(len(failure["transcript"]["steps"]), 1)

    def test_a_server_that_refuses_everything_does_not_pass_on_its_start_alone(self):
        refusal = 200, '{"ok": false}'
        server = self.altered(lambda reply: refusal if "ok" in reply else None)
        self.failure(LASER, *server, "--ignore", "ok", verdict="missing")

    def test_a_field_that_is_given_twice_is_compared_twice(self):
        def outside(reply):
            if "score" in reply:
                reply["score"] += 1

        def inside(reply):
            if "observation" in reply:
                reply["observation"]["score"] += 1
        for alter in outside, inside:
            failure = self.failure(LASER, *self.altered(alter), "--runs", 1)
            self.assert_has(failure["mismatch"], step=0, field="score", claimed=1)

    def test_the_url_may_stop_anywhere_up_to_the_game(self):
        url = self.serve()
        for path in "/api", "/api/games/", f"/api/games/{REFLECTION}":
            self.conform(REFLECTION, "--url", url + path, "--runs", 1, "--pause", 1)

    def test_a_server_that_cannot_be_tested_is_no_pass(self):
        for words, alter in [("cannot learn the levels", lambda _: (200, "{}")),
                             ("429", lambda reply: (429, "") if "ok" in reply else None)]:
            report = self.conform(LASER, *self.altered(alter), status=2)
            self.assertIn(words, report["failures"][0]["message"])
        puzzle = self.write("puzzle.json", {"board": ["...."] * 4})
        report = self.conform(REFLECTION, "--url", self.serve(), "--puzzle", puzzle, status=2)
        self.assertIn("another puzzle", report["failures"][0]["message"])

    def test_a_connection_that_is_dropped_is_a_crash(self):
        def drop(reply):
            if not reply.get("ok", True):
                raise ConnectionAbortedError
        failure = self.failure(LASER, *self.altered(drop), verdict="crash")
        self.assertIn("without a whole reply", failure["message"])

    def test_a_redirect_is_not_followed(self):
        [failure] = self.conform(LASER, *self.altered(lambda _: (302, "")), status=2)["failures"]
        self.assertIn("redirects are not followed", failure["message"])

    def test_a_server_that_is_absent_or_silent(self):
        port = self.enter(socket.socket())
        port.bind(("127.0.0.1", 0))
        args = LASER, "--url", f"http://127.0.0.1:{port.getsockname()[1]}", "--levels", "builtin"
        self.assertIn("cannot reach", self.conform(*args, status=2)["failures"][0]["message"])
        port.listen(64)
        self.failure(*args, "--timeout", 0.1, verdict="hang")

    def test_a_server_that_turns_the_client_away_in_mid_game_has_not_failed(self):
        server = self.altered(lambda reply: (status, "{}") if "ok" in reply else None)
        for status in 401, 403, 302:
            [failure] = self.conform(LASER, *server, status=2)["failures"]
            self.assert_has(failure, verdict="error")
            self.assertIn(f"HTTP status {status}", failure["message"])

    def test_a_tracer_is_not_tested_over_http(self):
        result = self.beamcheck("conform", REFLECTION, "--tracer", "--url", self.serve(), status=2)
        self.assertIn("a tracer is tested with --exec", result.stderr)

    def test_a_refusal_owes_its_legal_actions(self):
        def drop(reply):
            if reply.get("ok") is False:
                del reply["legalActions"]
        self.write("run.json", [{"type": "next_level"}])
        failure = self.failure(LASER, *self.altered(drop), "--fields", "legalActions", "--levels",
                               "builtin", "--replay", "run.json", verdict="missing")
        self.assertIn('no "legalActions"', failure["message"])

    def test_a_saved_game_is_replayed_on_the_seed_or_the_set_that_it_was_dealt(self):
        made = self.output("generate", REFLECTION, "--seed", 5, "--count", 2, "--play", 2)
        self.write("seeded.json", {**made[0], "seed": 5})
        report = self.conform(REFLECTION, "--url", self.serve(), "--replay", "seeded.json")
        self.assert_has(report, verdict="pass", runs=1, states=3)
        suite = "--puzzle", self.write("suite.jsonl", lines(*made))
        report = self.conform(REFLECTION, "--url", self.serve(*suite), *suite, "--replay", suite[1])
        self.assert_has(report, verdict="pass", runs=2, states=6)
