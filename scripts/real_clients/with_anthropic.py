"""Plays with Anthropic's client, and prints a chat a line, or one chat's messages and events."""

import sys
from typing import Any

from anthropic import Anthropic

from .model_apis import MODEL
from .players import Json
from .tools import BASH, BASH_SCHEMA, bash, converse, log

client = Anthropic()


def message(messages: list[Any], streamed: bool) -> Any:
    request: Json = {"model": MODEL, "max_tokens": 1000, "messages": messages,
                     "tools": [{**BASH, "input_schema": BASH_SCHEMA}]}
    if not streamed:
        return client.messages.create(**request)
    # Beside the API's events, this helper gives some of its own.
    with client.messages.stream(**request) as stream:
        for event in stream:
            log(event.to_dict())
        return stream.get_final_message()


def turn(messages: list[Any], streamed: bool) -> list[Any]:
    content = message(messages, streamed).content
    messages.append({"role": "assistant", "content": [block.to_dict() for block in content]})
    results = [{"type": "tool_result", "tool_use_id": block.id, "content": bash(**block.input)}
               for block in content if block.type == "tool_use"]
    return [{"role": "user", "content": results}] if results else []


if __name__ == "__main__":
    converse(turn, "messages", streamed=sys.argv[1] == "stream")
