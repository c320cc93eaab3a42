"""Plays with OpenAI's client, and prints a chat a line, or one chat's messages and events."""

import json
import sys
from typing import Any

from openai import OpenAI

from .model_apis import MODEL
from .players import Json
from .tools import BASH, BASH_SCHEMA, bash, converse, log

FUNCTION: Json = {**BASH, "parameters": BASH_SCHEMA}
client = OpenAI()


def completion(messages: list[Any], streamed: bool) -> Any:
    request: Json = {"model": MODEL, "messages": messages,
                     "tools": [{"type": "function", "function": FUNCTION}]}
    if not streamed:
        return client.chat.completions.create(**request)
    with client.chat.completions.stream(**request) as stream:
        for event in stream:
            if event.type == "chunk":
                log(event.chunk.model_dump())
        return stream.get_final_completion()


def response(items: list[Any], streamed: bool) -> Any:
    request: Json = {"model": MODEL, "input": items, "tools": [{"type": "function", **FUNCTION}]}
    if not streamed:
        return client.responses.create(**request)
    for event in client.responses.create(**request, stream=True):
        log(event.model_dump())
    assert event.type == "response.completed"
    return event.response


def chat_turn(messages: list[Any], streamed: bool) -> list[Any]:
    """Adds the model's turn, and gives the results of its calls."""
    message = completion(messages, streamed).choices[0].message
    messages.append(message.model_dump())
    return [{"role": "tool", "tool_call_id": call.id,
             "content": bash(**json.loads(call.function.arguments))}
            for call in message.tool_calls or []]


def responses_turn(items: list[Any], streamed: bool) -> list[Any]:
    output = response(items, streamed).output
    items += [item.model_dump() for item in output]
    return [{"type": "function_call_output", "call_id": item.call_id,
             "output": bash(**json.loads(item.arguments))}
            for item in output if item.type == "function_call"]


if __name__ == "__main__":
    api, _, stream = sys.argv[1].partition("-")
    key, turn = ("messages", chat_turn) if api == "chat" else ("input", responses_turn)
    converse(turn, key, streamed=bool(stream))
