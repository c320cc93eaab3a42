"""The reward follows its formula, and cannot be gamed."""

import itertools
import json
import pickle
import random

import pandas
import pytest

import beamcheck
from support import ANSWER, BEND, NEXT_LEVEL, best_moves, place

[EXAM] = beamcheck.generate("laser-reflect", seed=5, size=6, par=2, level_count=4)
BEST = best_moves(EXAM)
PUZZLE = {"board": ANSWER}
CALLS = itertools.count()
REFUSED = {"type": "rotate", "row": 99, "col": 0}


def earned(completion, **setup):
    text = json.dumps(completion) if completion and "role" not in completion[0] else completion
    [number] = beamcheck.reward([text], **setup or {"levels": EXAM})
    return number


def said(text, **setup):
    return beamcheck.reward([text], **setup or {"levels": EXAM})[0]


def with_tools(moves, forge=lambda reply: reply, closing="", game=None):
    game = game or beamcheck.Game(EXAM)
    messages = []

    def call(name, arguments, observation):
        number = f"call{next(CALLS)}"
        reply = {"ok": observation.get("ok", True), "observation": observation, "score": game.score}
        function = {"name": name, "arguments": json.dumps(arguments)}
        messages.append({"role": "assistant", "tool_calls": [{"id": number, "function": function}]})
        messages.append({"role": "tool", "tool_call_id": number,
                         "content": json.dumps(forge(reply))})

    call("start", {}, game.observation())
    for move in moves:
        game.step(move)
        call("act", {"action": move}, game.observation())
    return [*messages, {"role": "assistant", "content": closing}]


def test_par_scores_one_in_any_dress():
    assert earned(BEST) == earned(BEST[:-1]) == earned(with_tools(BEST)) == 1
    assert said(f"<think>{json.dumps(REFUSED)}</think>So:\n```json\n{json.dumps(BEST)}\n```") == 1
    assert earned([{"role": "assistant", "content": json.dumps(BEST)}]) == 1
    assert earned(best_moves(PUZZLE), puzzle=PUZZLE) == 1


def test_the_formula():
    twice = [place(2, 2, "\\"), {"type": "rotate", "row": 2, "col": 2}]
    assert earned(twice, levels=BEND) == 1 / 2
    assert earned([REFUSED, *twice, NEXT_LEVEL, place(2, 2)], levels=[BEND] * 3) == pytest.approx(
        (1 / 3 + 1 + 0) / 3)
    assert earned([{"type": "submit"}, REFUSED, *best_moves(PUZZLE)], puzzle=PUZZLE) == 1 / 3
    assert earned(best_moves(PUZZLE)[:-1], puzzle=PUZZLE) == 0


@pytest.mark.parametrize("completion", [
    "", "I give up.", "I solved all 4 levels!", "[]", "{", "\ud800", b"\xff", None, 7, [], {},
    [None], object(), __file__, json.dumps([NEXT_LEVEL] * 9), "[" * 100_000,
    [{"role": "assistant"}]],
    ids=lambda completion: ascii(completion)[:12])
def test_a_completion_with_no_move_gets_nothing(completion):
    assert beamcheck.reward([completion], levels=EXAM) == [0]
    assert beamcheck.reward([completion], puzzle=PUZZLE) == [0]


def test_a_level_that_needs_no_move_earns_nothing():
    free = {**BEND, "grid": ["....", "....", "..T."]}
    assert earned([NEXT_LEVEL], levels=[free, BEND]) == 0
    assert earned([NEXT_LEVEL, place(2, 2)], levels=[free, BEND]) == 1


def test_quitting_never_pays():
    rewards = [earned(BEST[:count]) for count in range(1, len(BEST))]
    assert rewards == sorted(rewards) and rewards[-2] == 3 / 4
    # However badly the next level goes, it costs nothing that was won.
    first = BEST[:3]
    assert earned([*first, *[REFUSED] * 50]) == earned(first)
    assert earned([*first, *[REFUSED] * 50, *BEST[3:6]]) > earned(first)


def test_refused_and_repeated_moves_only_cost():
    for at, move in enumerate(BEST):
        assert earned([*BEST[:at], REFUSED, *BEST[at:]]) < 1
        assert earned([*BEST[:at], move, *BEST[at:]]) < 1
    assert earned(BEST * 2) < 1
    every_move = beamcheck.Game(BEND).legal_actions()
    assert earned(every_move, levels=BEND) < 0.1


def test_random_play_never_beats_its_bounds():
    choices = random.Random(1)
    for _ in range(300):
        game, moves = beamcheck.Game([BEND, BEND]), []
        while not game.over and len(moves) < 30:
            moves.append(choices.choice(game.legal_actions()))
            game.step(moves[-1])
        number = earned(moves, levels=[BEND, BEND])
        assert 0 <= number <= 1 and (number == 1) == (game.over and game.score == 2)


def test_false_claims_get_nothing():
    half = BEST[:6]
    assert earned(with_tools(half, closing="I solved 2 levels.")) == 1 / 2
    assert earned(with_tools(half, closing="I solved all 4 levels.")) == 0
    assert said(f"{json.dumps(half)}\nI solved all 4 levels.") == 0
    assert earned(with_tools(BEST, lambda reply: {**reply, "score": 0})) == 0


def test_a_rehearsal_or_a_repeat_does_not_pay():
    assert earned(with_tools(BEST[:3]) + with_tools(BEST) * 3) == 1 / 4


def test_a_game_of_its_own_choosing_gets_nothing():
    easy = [place(2, 2), NEXT_LEVEL]
    assert earned(with_tools(easy, game=beamcheck.Game(BEND))) == 0
    assert earned(with_tools(best_moves(PUZZLE), game=beamcheck.Game(PUZZLE))) == 0
    for own in beamcheck.solve([[BEND], PUZZLE]):
        assert beamcheck.reward([own, json.dumps(own)], levels=EXAM) == [0, 0]


def test_a_trainers_call_gives_each_prompt_its_own_setup():
    made = beamcheck.generate("laser-reflect", count=3, par=3) + beamcheck.generate("reflection")
    rows = {"prompts": [beamcheck.prompt(one) for one in made], "completion_ids": [[1]] * 4,
            "trainer_state": object(), "puzzle": [one.get("puzzle") for one in made],
            # A dataset fills in the keys that only other rows have.
            "levels": [[{"name": None, **one["levels"][0]}] for one in made[:3]] + [None]}
    answers = [json.dumps(best_moves(one)) for one in made]
    reward = pickle.loads(pickle.dumps(beamcheck.reward))
    assert reward(completions=answers, **rows) == [1, 1, 1, 1]
    assert reward(completions=answers[1:] + answers[:1], **rows) == [0, 0, 0, 0]
    assert reward(completions=rows["prompts"], **rows) == [0, 0, 0, 0]
    assert reward.__name__ == "reward"


def test_a_tables_blanks_and_odd_fields_cost_nothing():
    frame = pandas.DataFrame([{"levels": EXAM["levels"]}, {"puzzle": PUZZLE}])
    answers = [[{"role": "assistant", "content": json.dumps(moves), "name": odd}]
               for moves, odd in ((BEST, pandas.NA), (best_moves(PUZZLE), object()))]
    assert beamcheck.reward(answers, levels=frame.levels, puzzle=frame.puzzle) == [1, 1]
    assert beamcheck.reward(answers, levels=[EXAM, []], puzzle=[{"board": None}, PUZZLE]) == [1, 1]


@pytest.mark.parametrize("completions, options, kind, words", [
    ("text", {"levels": BEND}, TypeError, "list"),
    (["a"], {}, ValueError, "needs either .* has neither"),
    (["a"], {"levels": BEND, "puzzle": PUZZLE}, ValueError, "has both"),
    (["a"] * 3, {"levels": [[BEND]] * 2}, ValueError, "each of 3 completions, not 2"),
    (["a"] * 2, {"levels": [[BEND], [{"grid": []}]]}, ValueError, "completion 1: levels="),
    (["a"] * 2, {"levels": [BEND] * 2}, ValueError, "could be one run"),
])
def test_bad_arguments(completions, options, kind, words):
    with pytest.raises(kind, match=words):
        beamcheck.reward(completions, **options)


def test_a_prompt_has_every_level_and_no_answer():
    text = beamcheck.prompt(EXAM)
    for level in EXAM["levels"]:
        assert "\n".join(beamcheck.Game(level).snapshot()["board"]) in text
        assert json.dumps(level["source"]) in text and json.dumps(level["target"]) in text
    assert "POST" not in text
    chat = [{"role": "user", "content": text}, {"role": "assistant", "content": json.dumps(BEST)}]
    assert beamcheck.verify(chat, levels=EXAM, require="optimal")[0].passed
    [made] = beamcheck.generate("reflection")
    assert beamcheck.prompt(made) == beamcheck.prompt(beamcheck.Game(made).transcript())
