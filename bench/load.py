#!/usr/bin/env python3
"""Loads `beamcheck serve` on loopback, checks every answer, and samples the server's memory.

It first plays some games of each kind, and has `beamcheck verify` check those calls. Then it sends
the same requests over many connections at once: each answer must be the verified one, byte for
byte. It needs Linux, for the server's memory.
"""

import argparse
import json
import random
import re
import selectors
import socket
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator

GAMES = ("laser-reflect", "reflection")
SEEDS = 10
MOVES = 50
SAMPLES = 10
MOST_GROWTH_KIB = 2048
ILLEGAL = {"type": "next_level"}


@dataclass(frozen=True)
class Call:
    request: bytes
    answer: bytes


class Connection:
    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=60)
        self.received = b""

    def receive(self) -> bytes | None:
        """Reads once, and gives the answer's body if it is now whole."""
        more = self.socket.recv(1 << 16)
        if not more:
            sys.exit("the server hung up")
        self.received += more
        head, _, body = self.received.partition(b"\r\n\r\n")
        length = re.search(rb"(?i)content-length: (\d+)", head)
        if not body or not length or len(body) < int(length[1]):
            return None
        if not head.startswith(b"HTTP/1.1 200 "):
            sys.exit(f"the server answered {self.received[:500]!r}")
        self.received = b""
        return body

    def call(self, path: str, body: dict[str, Any]) -> Call:
        text = json.dumps(body) if body else ""
        request = (f"{'POST' if body else 'GET'} /api/games/{path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                   f"Content-Length: {len(text)}\r\n\r\n{text}").encode()
        self.socket.sendall(request)
        while (answer := self.receive()) is None:
            pass
        return Call(request, answer)


def play(connection: Connection, game: str, seed: int) -> Iterator[tuple[Call, str]]:
    """Random moves, a tenth of them refused; each call with its line for `verify`."""
    choices = random.Random(seed)
    path = f"{game}/init?seed={seed}"
    body: dict[str, Any] = {}
    for _ in range(MOVES):
        call = connection.call(path, body)
        reply = json.loads(call.answer)
        yield call, json.dumps({"run": f"{game}-{seed}", "game": game, "request": body,
                                "response": reply})
        legal = reply["legalActions"] if choices.random() < 0.9 else []
        path = f"{game}/action"
        body = {"state": reply.get("state", body.get("state")),
                "action": choices.choice(legal or [ILLEGAL])}


def verified_calls(program: str, port: int) -> list[Call]:
    connection = Connection(port)
    with connection.socket:
        played = [pair for seed in range(SEEDS) for game in GAMES
                  for pair in play(connection, game, seed)]
    subprocess.run([program, "verify", "--levels", "builtin", "--require", "checked",
                    "--field", "error=/error", "--quiet", "-"],
                   input="\n".join(line for _, line in played), text=True, check=True,
                   stdout=sys.stderr)
    return [call for call, _ in played]


def load(port: int, calls: list[Call], requests: int, connections: int) -> Iterator[int]:
    """Keeps a request under way on each connection, and counts the right answers as they come."""
    waiting = (calls[i % len(calls)] for i in range(requests))
    selector = selectors.DefaultSelector()
    asked: dict[Connection, Call] = {}

    def ask(connection: Connection) -> None:
        if call := next(waiting, None):
            asked[connection] = call
            connection.socket.sendall(call.request)

    for connection in [Connection(port) for _ in range(connections)]:
        selector.register(connection.socket, selectors.EVENT_READ, connection)
        ask(connection)
    right = 0
    while asked:
        for key, _ in selector.select(60) or sys.exit("the server fell silent"):
            if (answer := key.data.receive()) is None:
                continue
            if answer != (call := asked.pop(key.data)).answer:
                sys.exit(f"a wrong answer to {call.request!r}: {answer[:500]!r}")
            ask(key.data)
            yield (right := right + 1)


def resident_kib(pid: int) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the beamcheck program")
    parser.add_argument("--requests", type=int, default=100_000)
    parser.add_argument("--connections", type=int, default=32)
    args = parser.parse_args()
    if args.requests < SAMPLES or args.connections < 1:
        parser.error(f"it takes at least {SAMPLES} requests and one connection")
    with subprocess.Popen([args.program, "serve", "--port", "0"], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            port = int(server.stdout.readline().split(b":")[-1])
            calls = verified_calls(args.program, port)
            memory, right, start = [], 0, time.perf_counter()
            for right in load(port, calls, args.requests, args.connections):
                if right % (args.requests // SAMPLES) == 0:
                    memory.append(resident_kib(server.pid))
            seconds = time.perf_counter() - start
        finally:
            server.terminate()
    print(f"{right:,} right answers over {args.connections} connections in {seconds:.1f} s: "
          f"{right / seconds:,.0f} a second")
    print("The server's memory after each tenth, in KiB:", *memory)
    if memory[-1] - memory[1] > MOST_GROWTH_KIB:
        sys.exit("the server's memory grew")


if __name__ == "__main__":
    main()
