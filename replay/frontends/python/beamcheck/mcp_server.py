"""`beamcheck-mcp`: lets any MCP client play both games, over standard input and output."""

import argparse
import itertools
import os
import secrets
import sys
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Any, Literal

from . import _core
from ._game import GAMES, new_setup
from ._player import ACT, LOOK, START, NotPlayed, Player, action_schema
from ._values import setups_of

if TYPE_CHECKING:
    from mcp.server import MCPServer


def _arguments() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="beamcheck-mcp", description="Lets an MCP client play Laser Reflect and Reflection.",
        epilog="Example: beamcheck-mcp --levels exam.json --log calls.jsonl")
    parser.add_argument("--levels", metavar="FILE", help="these levels, not the built-in five")
    parser.add_argument("--puzzle", metavar="FILE", help="this puzzle, not a new one at each start")
    parser.add_argument("--seed", metavar="N", type=int, default=0,
                        help="of a suite, deal set N first, and the next at each start")
    parser.add_argument("--log", metavar="FILE", help="append every call here, for `verify`")
    parser.add_argument("--agent", metavar="NAME", help="who plays (default: the client's name)")
    parser.add_argument("--version", action="version", version=f"%(prog)s {_core.version}")
    return parser


def _open_log(path: str, inputs: list[str]) -> _core.Log:
    if path == "-":
        raise ValueError("--log needs a file: standard output is for the client")
    if os.path.exists(path) and any(os.path.exists(name) and os.path.samefile(path, name)
                                    for name in inputs):
        raise ValueError(f"--log would write into {path}, which is also read")
    return _core.Log(os.fsencode(path))


def _dealt_from(suite: list[_core.Setup], seed: int) -> Iterator[_core.Setup]:
    return (suite[number % len(suite)] for number in itertools.count(seed))


def _make_server(setups: dict[str, Iterator[_core.Setup]], player: Player,
                 agent: str | None) -> "MCPServer[Any]":
    from mcp.server import MCPServer
    from mcp.server.mcpserver import Context
    from mcp.server.mcpserver.exceptions import ToolError
    from pydantic import WithJsonSchema

    server: MCPServer[Any] = MCPServer(
        "beamcheck", version=_core.version, log_level="WARNING",
        instructions="Two laser puzzles. Call start for the rules, and then act for each move.")

    def answer(call: Callable[..., str], *arguments: Any) -> str:
        try:
            return call(*arguments)
        except NotPlayed as error:
            raise ToolError(str(error)) from None

    # They are coroutines so that calls run one at a time, in the order in which they came.
    async def start(context: Context[Any, Any],
                    game: Literal["laser-reflect", "reflection"] = "laser-reflect") -> str:
        client = context.session.client_params
        # A player who knew the seed could have the answer generated.
        setup = next(setups[game]) if game in setups else new_setup(game, secrets.randbits(64))
        return answer(player.start, setup, agent or (client.client_info.name if client else ""))

    async def look() -> str:
        return answer(player.look)

    async def act(action: Annotated[Any, WithJsonSchema(action_schema(*GAMES))]) -> str:
        return answer(player.act, action)

    server.add_tool(start, description=f"{START} A game in play is given up.",
                    structured_output=False)
    server.add_tool(look, description=LOOK, structured_output=False)
    server.add_tool(act, description=ACT, structured_output=False)
    return server


def main() -> None:
    options = _arguments().parse_args()
    files = {game: path for game, path in zip(GAMES, (options.levels, options.puzzle)) if path}
    try:
        setups = {game: _dealt_from(setups_of(path, game), options.seed)
                  for game, path in files.items()}
        log = _open_log(options.log, list(files.values())) if options.log else None
        server = _make_server(setups, Player(log), options.agent)
    except ModuleNotFoundError as error:
        print(f'beamcheck-mcp: {error}; install the extra, as in pip install ".[mcp]"',
              file=sys.stderr)
        sys.exit(2)
    except (OSError, ValueError) as error:
        print(f"beamcheck-mcp: {error}", file=sys.stderr)
        sys.exit(2)
    server.run()


if __name__ == "__main__":
    main()
