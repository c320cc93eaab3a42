"""A reward function for training."""

from collections.abc import Iterable, Mapping, Sized
from typing import Any

from . import _core
from ._values import Source, binding_input, is_missing, to_json_or_nulls


def reward(completions: Iterable[Any], *, levels: Source = None, puzzle: Source = None,
           **columns: Any) -> list[float]:
    """Gives each completion a number from 0 to 1, in the calling convention of TRL.

    In Laser Reflect it is the mean over the levels of par divided by the moves made on the level,
    refused ones included, or 0 for a level that is not solved. In Reflection it is 1 / (1 + strikes
    + refused moves) if the module is disarmed. A forged tool result, or a false statement after
    the last move, makes it 0.

    Args:
        completions: Texts, or lists of messages.
        levels: One run's levels for them all, or a list with each completion's own.
        puzzle: Likewise. Each completion needs levels or a puzzle, and None for the other.
        columns: The trainer's other arguments, such as `prompts`, which are not needed.
    """
    if isinstance(completions, (str, bytes, Mapping)):
        raise TypeError("completions: expected a list of them")
    completions = list(completions)
    count = len(completions)
    if count > 1 and _is_one_run(levels) and len(levels) == count:
        raise ValueError("levels: this could be one run, or a level for each completion; give "
                         'each completion a list of levels, or give them all {"levels": [...]}')
    setups = zip([levels] * count if _is_one_run(levels) else _each_of("levels", levels, count),
                 _each_of("puzzle", puzzle, count))
    verifiers: dict[tuple[int, int], _core.Verifier] = {}
    rewards = []
    for index, (completion, (own_levels, own_puzzle)) in enumerate(zip(completions, setups)):
        key = id(own_levels), id(own_puzzle)
        if key not in verifiers:
            verifiers[key] = _verifier_for(index, own_levels, own_puzzle)
        rewards.append(verifiers[key].reward((b"<completion>", _log_of(completion))))
    return rewards


def _is_one_run(levels: Source) -> bool:
    return (isinstance(levels, (list, tuple)) and len(levels) > 0
            and all(isinstance(level, Mapping) and "grid" in level for level in levels))


def _each_of(name: str, given: Source, count: int) -> list[Any]:
    if isinstance(given, (str, bytes, Mapping)) or not isinstance(given, Iterable):
        return [given] * count
    each = list(given)
    if len(each) not in (1, count):
        raise ValueError(f"{name}: expected one for each of {count} completions, not {len(each)}")
    return each * count if len(each) == 1 else each


def _is_empty(cell: Source) -> bool:
    """A table of both games has a blank of some kind in each row."""
    if isinstance(cell, Mapping):
        return all(map(is_missing, cell.values()))
    return is_missing(cell) or (isinstance(cell, Sized) and len(cell) == 0)


def _verifier_for(index: int, levels: Source, puzzle: Source) -> _core.Verifier:
    levels, puzzle = (None if _is_empty(given) else given for given in (levels, puzzle))
    if (levels is None) == (puzzle is None):
        raise ValueError(f"completion {index} needs either levels or a puzzle, and has "
                         f"{'neither' if levels is None else 'both'}")
    try:
        return _core.Verifier(binding_input(levels), binding_input(puzzle), [], False, "", [], [],
                              [], False, 1, True)
    except ValueError as error:
        raise ValueError(f"completion {index}: {error}") from None


def _log_of(completion: Any) -> bytes:
    # Text is what the model said, and never a path or a log of its own making.
    if isinstance(completion, (str, bytes)):
        completion = [{"role": "assistant", "content": completion}]
    try:
        return to_json_or_nulls(completion).encode()
    except (TypeError, ValueError, RecursionError):
        return b""
