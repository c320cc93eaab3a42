"""`serve` as a web server: odd clients, limits, starting and stopping."""

import gzip
import http.client
import json
import signal
import subprocess
import sys
import unittest

from harness import PROGRAM, ROOT
from serving import LASER, ServerCase

ACTION = f"{LASER}/action"
POST = f"POST {ACTION} HTTP/1.1\r\n".encode()
LIMIT = 1 << 20


class Http(ServerCase):
    def setUp(self):
        super().setUp()
        self.serve()
        start = self.init()
        self.body = json.dumps({"state": start["state"], "action": start["legalActions"][0]})

    def padded(self, size):
        return self.body.ljust(size).encode()

    def crowd(self):
        """Far more clients than any pool has threads: silent, or stalled in mid-request."""
        starts = (b"", b"GET /api/ga", POST + b"Content-Length: 9\r\n\r\n{")
        return [self.connect(start) for start in starts * 70]

    def test_the_content_type_does_not_matter(self):
        for kind in ("application/x-www-form-urlencoded", "multipart/form-data; boundary=x",
                     "multipart/form-data", "text/plain"):
            reply = self.call(ACTION, self.padded(LIMIT), headers={"Content-Type": kind})
            self.assertTrue(reply["ok"])

    def test_the_limit_holds_however_the_body_is_sent(self):
        for size, status in ((LIMIT, 200), (LIMIT + 1, 413), (8 * LIMIT, 413)):
            body = self.padded(size)
            self.call(ACTION, body, status)
            self.call(ACTION, iter([body[:5000], body[5000:]]), status)
            self.call(ACTION, gzip.compress(body), status, headers={"Content-Encoding": "gzip"})

    def test_a_rejected_body_spoils_no_later_request_and_a_connection_lasts(self):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        self.addCleanup(connection.close)

        def post(path, size, status):
            connection.request("POST", path, self.padded(size))
            self.read(connection.getresponse(), status)
            return connection.sock
        # After these, later versions of cpp-httplib tell the client to connect again.
        post(ACTION, 2 * LIMIT, 413)
        post("/x", 9999, 404)
        [kept] = {post(ACTION, 0, 200) for _ in range(120)}
        self.assertIsNotNone(kept)

    def test_a_body_that_cannot_be_read_ends_its_connection(self):
        for rest, status in ((b"\r\n", 411), (b"Transfer-Encoding: chunked\r\n\r\nzz\r\n", 400),
                             (b"Content-Encoding: gzip\r\nContent-Length: 4\r\n\r\nnope", 400)):
            client = self.connect(POST + rest)
            with http.client.HTTPResponse(client) as response:
                response.begin()
                self.read(response, status)
            self.assertEqual(client.recv(1), b"")

    def test_every_rejection_has_a_reason(self):
        for path in ("/", "/api/games/chess/init", "/%0A%FF", "/" + "a" * 8000):
            self.call(path, status=404)
            self.call(path, "", 404)
        for method, path, allowed in (("GET", ACTION, "POST"), ("PUT", ACTION, "POST"),
                                      ("POST", f"{LASER}/init", "GET"), ("DELETE", ACTION, "POST")):
            self.call(path, status=405, method=method)
            self.assertEqual(self.headers["Allow"], allowed)
        self.call("/" + "a" * 9000, status=414)
        self.raw(b"hello\r\n\r\n", 400)

    def test_an_agents_name_is_kept_whole(self):
        for query, name in (("a=b", "a=b"), ("=a==&seed=0", "=a=="), ("a%3Db+c", "a=b c")):
            self.assertEqual(self.init(query=f"?agent={query}")["state"]["agent"], name)

    def test_headers_and_lines_without_end_are_cut_off(self):
        get = f"GET {LASER}/init HTTP/1.1\r\n".encode()
        self.raw(get + b"X: y\r\n" * 90 + b"\r\n", 200)
        for start, more in ((get, b"X: y\r\n"), (get + b"X: ", b"y"), (b"GET /", b"a"),
                            (POST + b"Transfer-Encoding: chunked\r\n\r\n", b"1")):
            client = self.connect(start)
            with self.assertRaises(ConnectionError):
                for _ in range(200):
                    client.sendall(more * (LIMIT // len(more)))
        with http.client.HTTPResponse(self.connect(get + b"X: y\r\n" * 12_000)) as response:
            response.begin()
            self.assertIn(response.status, (400, 431))  # The first is cpp-httplib's own.
        self.init()

    def test_a_reply_is_whole_and_plain(self):
        headers = {"Range": "bytes=0-3", "Accept-Encoding": "br, gzip"}
        self.assertEqual(self.call(f"{LASER}/init", headers=headers), self.init())

    def test_slow_clients_do_not_stop_the_others(self):
        silent = self.crowd()[0]
        self.assertTrue(self.call(ACTION, self.body)["ok"])
        silent.setblocking(False)
        with self.assertRaises(BlockingIOError):  # It is still waited for, not timed out.
            silent.recv(1)

    def test_it_stops_on_a_signal_with_clients_connected_and_frees_its_port(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            self.crowd()
            self.init()
            self.server.send_signal(number)
            self.assertEqual((self.server.wait(60), self.server.stderr.read()), (0, ""))
            self.serve(port=self.port)
        self.stop()

    def test_a_port_that_is_taken_is_reported(self):
        result = self.beamcheck("serve", "--port", self.port, status=2)
        self.assertRegex(result.stderr, f"{self.port}.*already in use")
        self.assertEqual(result.stdout, "")


class Load(unittest.TestCase):
    @unittest.skipUnless(sys.platform == "linux", "it reads the server's memory from /proc")
    def test_a_short_load_run_gets_right_answers(self):
        result = subprocess.run([sys.executable, ROOT / "bench" / "load.py", PROGRAM,
                                 "--requests", "1000"], capture_output=True, text=True, timeout=500)
        # So short a run is all warming up, and says nothing of memory.
        self.assertIn("1,000 right answers over 32 connections", result.stdout, result.stderr)
