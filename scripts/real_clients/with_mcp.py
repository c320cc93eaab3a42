"""Plays through an MCP server, whose standard input and output `tee` copies to logs/."""

import asyncio
import json
import os
import sys
from typing import Any

from mcp import Client, StdioServerParameters
from mcp.server import MCPServer
from openai import OpenAI

from .model_apis import MODEL
from .tools import act, new_game, prompts

# `tee` writes to its standard output first, so a line is in the log before it can be answered.
TEE = "tee /dev/fd/3 3>&1 >>logs/stdio.jsonl"
RECORDED = f"mkdir logs; {TEE} | {sys.executable} -m real_clients.with_mcp serve | {TEE}"


def serve() -> None:
    server = MCPServer("laser-reflect", log_level="WARNING")
    server.add_tool(new_game)
    server.add_tool(act)
    server.run()


async def play(game: Any, prompt: str) -> None:
    tools: list[Any] = [
        {"type": "function", "function": {"name": tool.name, "parameters": tool.input_schema}}
        for tool in (await game.list_tools()).tools]
    messages: list[Any] = [{"role": "user", "content": prompt}]
    model = OpenAI().chat.completions
    while True:
        message = model.create(model=MODEL, messages=messages, tools=tools).choices[0].message
        if not message.tool_calls:
            return
        messages.append(message)
        for call in message.tool_calls:
            assert call.type == "function"
            result = await game.call_tool(call.function.name, json.loads(call.function.arguments))
            messages.append({"role": "tool", "tool_call_id": call.id,
                             "content": result.content[0].text})


async def play_all() -> None:
    server = StdioServerParameters(command="bash", args=["-c", RECORDED], env=dict(os.environ))
    async with Client(server) as game:
        for prompt in prompts().values():
            await play(game, prompt)


if __name__ == "__main__":
    if sys.argv[1] == "serve":
        serve()
    else:
        asyncio.run(play_all())
