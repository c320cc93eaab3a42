"""`generate`, `solve`, `trace` and `Game`."""

import copy
import json
import pickle

import gymnasium
import numpy as np
import pytest

import beamcheck
from beamcheck import Game
from support import ANSWER, BEND, ENDLESS, NEXT_LEVEL, best_moves, place, program

GAMES = ["laser-reflect", "reflection"]


@pytest.mark.parametrize("game, options, flags", [
    ("laser-reflect", {}, []),
    ("laser-reflect", {"seed": 2**64 - 1, "count": 3, "size": (6, 9), "par": 3, "level_count": 2,
                       "play": 9},
     f"--seed {2**64 - 1} --count 3 --size 6x9 --par 3 --level-count 2 --play 9".split()),
    ("reflection", {"size": 6, "icons": 8, "unique": True, "count": 2},
     "--size 6 --icons 8 --unique --count 2".split()),
    ("reflection", {"edgework": "2B 1H // *FRK // AB3DE7"},
     ["--edgework", "2B 1H // *FRK // AB3DE7"]),
])
def test_they_give_what_the_commands_print(game, options, flags):
    made = beamcheck.generate(game, **options)
    assert made == program("generate", game, *flags)
    text = "\n".join(map(json.dumps, made))
    assert beamcheck.solve(made) == program("solve", "-", stdin=text)
    assert beamcheck.trace(made) == program("trace", "-", stdin=text)
    if game == "reflection":
        assert beamcheck.solve(made, count=True) == program("solve", "-", "--count", stdin=text)


def test_no_solution_is_none():
    walled = {**BEND, "grid": ["..T.", "####", "...."]}
    assert [bool(found) for found in beamcheck.solve([[walled], [BEND]])] == [False, True]


@pytest.mark.parametrize("call, kind, words", [
    (lambda: beamcheck.generate("chess"), ValueError, "chess"),
    (lambda: beamcheck.generate("reflection", par=2), ValueError,
     "`par` and `level_count` are for"),
    (lambda: beamcheck.generate("reflection", size=99), ValueError, "99"),
    (lambda: beamcheck.generate("reflection", icons=999), ValueError, "999"),
    (lambda: beamcheck.generate("reflection", edgework={"serial": 1}), ValueError,
     "edgework.serial"),
    (lambda: beamcheck.generate("laser-reflect", size=2**31 - 1), ValueError, "from 1 to 64"),
    (lambda: beamcheck.generate("laser-reflect", size=8.5), TypeError, "size"),
    (lambda: beamcheck.generate("laser-reflect", level_count=0), ValueError, "level_count"),
    (lambda: beamcheck.generate("laser-reflect", seed=-1), ValueError, "seed"),
    (lambda: beamcheck.generate(None), TypeError, "game: expected a str"),
    (lambda: Game("laser_reflect", seed=3), ValueError, "seed: it picks a set of a suite"),
    (lambda: beamcheck.solve(BEND, count=True), ValueError, "`count` is for Reflection"),
    (lambda: beamcheck.solve(ENDLESS, count=True, timeout=0), TimeoutError, "`timeout`"),
    (lambda: beamcheck.solve({"board": ANSWER, "icons": "/"}), ValueError, "icons"),
    (lambda: beamcheck.trace(Game("reflection").transcript()), ValueError, "only a board"),
    (lambda: Game(puzzle=BEND), ValueError, "laser-reflect"),
    (lambda: Game("reflection", levels=BEND), ValueError, "reflection"),
    (lambda: Game(BEND, levels=BEND), TypeError, "once"),
    (lambda: Game(beamcheck.generate("reflection", count=2)), ValueError, "found 2"),
    (lambda: beamcheck.trace(np.zeros((5, 5), int)), ValueError, "shape"),
    (lambda: beamcheck.trace(np.zeros((1, 5, 5))), TypeError, "float64"),
    (lambda: beamcheck.trace(np.zeros((1, 5, 4), int)), ValueError, "board 0"),
    (lambda: beamcheck.trace(np.full((1, 5, 5), 256)), ValueError, r"256 at \(0, 0, 0\)"),
    (lambda: beamcheck.trace(np.full((1, 5, 5), "x")), ValueError, "'x'"),
    (lambda: beamcheck.trace(np.full((1, 5, 5), 13)), ValueError, "the code 13"),
    (lambda: beamcheck.trace(np.full((1, 1, 1), 12)), ValueError, "1 by 1"),
    (lambda: beamcheck.trace(np.pad(np.zeros((1, 2, 2), int), ((0, 0), (1, 1), (1, 1)),
                                    constant_values=12)), ValueError, "one source"),
])
def test_bad_arguments(call, kind, words):
    with pytest.raises(kind, match=words):
        call()


def test_arrays_of_levels_trace_as_their_games_do():
    envs = gymnasium.make_vec("beamcheck/LaserReflect-v0", num_envs=5000, size=(5, 7))
    envs.reset(seed=1)
    envs.action_space.seed(1)
    for _ in range(30):
        boards, _, terminated, *_ = envs.step(envs.action_space.sample())
    traced = beamcheck.trace(boards)
    assert np.array_equal(traced["lit"], boards[:, 1:-1, 1:-1] == beamcheck.TILES.index("*"))
    assert np.array_equal(traced["beamEnd"] == "target", terminated)
    for index in range(0, 5000, 25):
        played = envs.transcript(index)
        last = played["steps"][-1]["expect"] if played["steps"] else played["start"]
        assert (traced["beamEnd"][index], traced["beamLength"][index]) == (last["beamEnd"],
                                                                           last["beamLength"])
    glyphs = np.array(list(beamcheck.TILES))[boards[::-2]]
    assert np.array_equal(beamcheck.trace(glyphs)["beamLength"], traced["beamLength"][::-2])


def test_arrays_of_reflection_boards_give_their_clues():
    puzzles = [made["puzzle"] for made in beamcheck.generate("reflection", count=100, size=7)]
    glyphs = np.array([[list(row) for row in puzzle["board"]] for puzzle in puzzles])
    expected = [list(puzzle["clues"].values()) for puzzle in puzzles]
    for boards in (glyphs, glyphs.astype("S1"), np.vectorize(beamcheck.PIECES.index)(glyphs)):
        traced = beamcheck.trace(boards)
        assert np.char.add(traced["colour"], traced["length"].astype(str)).tolist() == expected
    assert beamcheck.trace(glyphs[:0])["length"].shape == (0, 4, 7)


def test_random_arrays_are_traced_or_refused():
    choices, traced = np.random.default_rng(1), 0
    for _ in range(3000):
        board = np.pad(np.zeros(choices.integers(1, 4, 2), int), 1, constant_values=12)
        board.flat[choices.integers(1, board.size, 3)] = (7, choices.integers(8, 12),
                                                          choices.integers(14))
        try:
            traced += len(beamcheck.trace(board[None])["beamEnd"])
        except ValueError as error:
            assert str(error).startswith("board 0: ")
    assert 0 < traced < 3000


@pytest.mark.parametrize("game", GAMES)
def test_a_game_gives_the_engines_snapshots(game):
    [made] = beamcheck.generate(game, seed=4, play=80)
    played = Game(made)
    assert played.snapshot() == made["start"]
    for step in made["steps"]:
        assert (step["action"] in played.legal_actions()) == step["expect"]["ok"]
        assert played.step(step["action"]) == step["expect"]
        assert (played.reason is None) == step["expect"]["ok"]
    assert played.transcript()["steps"] == made["steps"]


def test_any_json_is_a_move_and_stays_in_the_transcript():
    game = Game(levels=BEND)
    moves = [None, "place", [1], {"type": "plaçe\ud800"}, place(10**30, 0), place(float("nan"), 0)]
    assert not any(game.step(move)["ok"] for move in moves)
    assert [step["action"] for step in game.transcript()["steps"]][:-1] == moves[:-1]
    [verdict] = beamcheck.verify(game.transcript(), require="checked")
    assert verdict.passed and sum(verdict.refused.values()) == len(moves)


@pytest.mark.parametrize("duplicate", [Game.copy, copy.copy, copy.deepcopy,
                                       lambda game: pickle.loads(pickle.dumps(game))])
def test_a_copy_goes_on_by_itself(duplicate):
    game = Game(levels=[BEND])
    game.step(place(2, 2))
    twin = duplicate(game)
    twin.step(NEXT_LEVEL)
    assert (twin.over, twin.score, len(twin.transcript()["steps"])) == (True, 1, 2)
    assert (game.over, len(game.transcript()["steps"])) == (False, 1)
    assert "* * / #" in str(game)


def test_reflection_shows_no_answer():
    [made] = beamcheck.generate("reflection", seed=7)
    game = Game("reflection", seed=7)
    assert game.observation()["clues"] == made["puzzle"]["clues"]
    assert set(game.transcript()["puzzle"]) == {"clues", "warps", "icons"}
    for move in best_moves(game.transcript()):
        game.step(move)
    assert game.over and beamcheck.verify(game.transcript(), puzzle=made, require="optimal")[0]
