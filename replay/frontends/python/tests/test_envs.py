"""The Gymnasium environments."""

import copy
import pickle
import warnings
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import beamcheck
from support import ANSWER, BEND, best_moves

LASER, REFLECTION = IDS = ["beamcheck/LaserReflect-v0", "beamcheck/Reflection-v0"]
both = pytest.mark.parametrize("name", IDS)


def number_of(env, action):
    return [env.unwrapped.action(number) for number in range(env.action_space.n)].index(action)


def mixed_suite(name):
    game, sizes = {LASER: ("laser-reflect", [(3, 9), 4, (7, 2)]),
                   REFLECTION: ("reflection", [4, 6])}[name]
    return [beamcheck.generate(game, size=size)[0] for size in sizes]


@both
@pytest.mark.parametrize("mode", [None, "ansi", "rgb_array"])
def test_gymnasiums_checker_has_nothing_to_say(name, mode):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(gymnasium.make(name, render_mode=mode).unwrapped)
        envs = gymnasium.make_vec(name, num_envs=2, render_mode=mode)
    assert envs.metadata["autoreset_mode"] == gymnasium.vector.AutoresetMode.NEXT_STEP
    assert not isinstance(envs, gymnasium.vector.SyncVectorEnv)


@both
def test_an_episode_is_the_game_and_its_transcript_passes(name):
    env = gymnasium.make(name, suite=mixed_suite(name), max_episode_steps=25)
    env.action_space.seed(1)
    actions = [env.unwrapped.action(number) for number in range(env.action_space.n)]
    for seed in range(20):
        observation, info = env.reset(seed=seed)
        game, ended = beamcheck.Game(env.unwrapped.transcript()), False
        while not ended:
            assert observation in env.observation_space
            allowed = [actions[at] for at in np.flatnonzero(info["action_mask"])]
            assert allowed == game.legal_actions()
            number = env.action_space.sample(info["action_mask"] if seed % 2 else None)
            observation, reward, terminated, truncated, info = env.step(number)
            state, ended = game.step(actions[number]), terminated or truncated
            assert terminated == (state["phase"] != "playing")
            assert reward == pytest.approx(1 if terminated else -0.02 if not state["ok"] else
                                           -0.1 if "wrongEdges" in state else -0.01)
        [verdict] = beamcheck.verify(env.unwrapped.transcript(), require="checked")
        assert verdict.passed and verdict.complete == terminated
        assert terminated or verdict.steps == 25


@both
def test_the_best_moves_end_an_episode(name):
    env = gymnasium.make(name)
    env.reset(seed=3)
    moves = [move for move in best_moves(env.unwrapped.transcript())
             if move["type"] != "next_level"]
    results = [env.step(number_of(env, move))[1:4] for move in moves]
    assert results[-1] == (1, True, False) and not any(ended for _, ended, _ in results[:-1])
    assert env.step(0)[1:3] == (0, True)
    assert beamcheck.verify(env.unwrapped.transcript(), require="optimal,legal")[0].passed


@both
def test_each_game_of_a_vector_is_a_single_environment(name):
    options = {"suite": mixed_suite(name), "max_episode_steps": 7, "render_mode": "ansi"}
    envs = gymnasium.make_vec(name, num_envs=5, **options)
    singles = [type(gymnasium.make(name).unwrapped)(**options) for _ in range(5)]
    starts = [singles[0].reset(options={"index": index})[0].tobytes()
              for index in range(len(options["suite"]))]
    observations, info = envs.reset(seed=1)
    envs.action_space.seed(1)
    ended, ends = np.zeros(5, bool), 0
    for env, observation in zip(singles, observations):
        env.reset(options={"index": starts.index(observation.tobytes())})
    for _ in range(60):
        actions = envs.action_space.sample()
        observations, rewards, terminated, truncated, info = envs.step(actions)
        assert observations in envs.observation_space
        for index, env in enumerate(singles):
            if ended[index]:
                dealt = starts.index(observations[index].tobytes())
                start, own = env.reset(options={"index": dealt})
                expected = start, 0, False, False, own
            else:
                expected = env.step(actions[index])
            assert np.array_equal(expected[0], observations[index])
            assert expected[1:4] == (rewards[index], terminated[index], truncated[index])
            assert np.array_equal(expected[4]["action_mask"], info["action_mask"][index])
            assert env.transcript() == envs.transcript(index)
            assert env.render() == envs.render()[index]
        ended = terminated | truncated
        ends += ended.sum()
    assert ends > 30


@both
def test_a_seed_fixes_a_vector_and_its_arrays_are_the_callers(name):
    def history(seed, **options):
        envs = gymnasium.make_vec(name, num_envs=64, max_episode_steps=2, **options)
        return [envs.reset(seed=seed)[0]] + [envs.step([5] * 64)[0] for _ in range(6)]

    assert np.array_equal(history(1), history(1)) and not np.array_equal(history(1), history(2))
    assert not np.array_equal(history(1)[0], history(1)[-1])
    assert np.array_equal(history(1, copy=False), [history(1)[-1]] * 7)


@both
@pytest.mark.parametrize("mode", ["sync", "async", "vector_entry_point"])
def test_gymnasiums_vectors_and_wrappers(name, mode):
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(
        gymnasium.make_vec(name, num_envs=2, vectorization_mode=mode, max_episode_steps=3))
    envs.reset(seed=1)
    for _ in range(3):
        info = envs.step(np.array([3, 3]))[-1]
    envs.close()
    assert info["episode"]["l"].tolist() == [3, 3] and info["_action_mask"].all()


def test_options_choose_the_levels():
    env = gymnasium.make(LASER, size=(4, 6), par=3, pool_size=5, pool_seed=9)
    made = [one["levels"] for one in beamcheck.generate("laser-reflect", size=(4, 6), par=3,
                                                        count=5, seed=9)]
    dealt = []
    for seed in range(40):
        assert env.reset(seed=seed)[0].shape == (6, 8)
        dealt.append(made.index(env.unwrapped.transcript()["levels"]))
    assert set(dealt) == set(range(5))
    observation, _ = gymnasium.make(LASER, levels=[BEND]).reset()
    assert ["".join(beamcheck.TILES[code] for code in row) for row in observation] == [
        "      ", " ..T. ", " .... ", ">***# ", "      "]


def test_reflection_never_shows_its_answer():
    def all_that_shows(puzzle):
        env = gymnasium.make(REFLECTION, suite=puzzle, render_mode="rgb_array").unwrapped
        observation, info = env.reset()
        return (observation.tolist(), env.render().tolist(), env.transcript(),
                pickle.dumps(env._pool))

    [traced] = beamcheck.trace({"board": ANSWER})
    assert all_that_shows({"board": ANSWER}) == all_that_shows({"clues": traced["clues"],
                                                                "warps": [[0, 0], [2, 3]]})


def test_the_parts_of_an_observation():
    envs = gymnasium.make_vec(REFLECTION, num_envs=3, suite={"board": ANSWER})
    parts = envs.parts(envs.reset()[0])
    assert list(parts) == ["cells", "beam", "probe", "wrong", "clues", "icons"]
    assert parts["cells"].shape == (3, 4, 4) and beamcheck.PIECES[parts["cells"][2, 2, 3]] == "@"


@both
def test_an_image_shows_each_edit_at_one_size(name):
    env = gymnasium.make(name, suite=mixed_suite(name), render_mode="rgb_array")
    shapes = set()
    for index in range(2):
        mask = env.reset(options={"index": index})[1]["action_mask"]
        before = env.render()
        env.step(np.flatnonzero(mask)[0])
        assert before.dtype == np.uint8 and not np.array_equal(before, env.render())
        shapes.add(before.shape)
    assert len(shapes) == 1


@both
def test_a_copy_carries_on(name):
    env = gymnasium.make(name)
    env.reset(seed=1)
    env.step(11)
    for twin in (pickle.loads(pickle.dumps(env)), copy.deepcopy(env)):
        assert np.array_equal(twin.step(22)[0], copy.deepcopy(env).step(22)[0])
        assert len(twin.unwrapped.transcript()["steps"]) == 2
    assert len(env.unwrapped.transcript()["steps"]) == 1
    envs = gymnasium.make_vec(name, num_envs=3)
    first = envs.reset(seed=1)[0]
    assert np.array_equal(pickle.loads(pickle.dumps(envs)).reset(seed=1)[0], first)


@both
def test_a_bad_action_is_an_error_that_changes_nothing(name):
    envs = gymnasium.make_vec(name, num_envs=2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    envs.reset(seed=1)
    for actions, kind, words in (([0, -1], ValueError, "game 1 has the action -1"),
                                 ([0, 2**32], ValueError, f"game 1 has the action {2**32}"),
                                 ([0], ValueError, "shape"), ([0.5, 0], TypeError, "float")):
        with pytest.raises(kind, match=words):
            envs.step(actions)
    assert envs.transcript(0)["steps"] == []
    env = gymnasium.make(name).unwrapped
    env.reset()
    with pytest.raises(ValueError, match="action: expected 0 to"):
        env.step(env.action_space.n)
    with pytest.raises(ValueError, match="only index is taken, so not idx"):
        env.reset(options={"idx": 3})


@pytest.mark.parametrize("name, options, words", [
    (LASER, {"par": 0}, "par 0"), (LASER, {"suite": {"board": ANSWER}}, "reflection"),
    (LASER, {"suite": [BEND], "size": 4}, "size"), (REFLECTION, {"par": 1}, "`par`"),
    (LASER, {"suite": [{**BEND, "grid": ["....", "....", "..T."]}]}, "solved already"),
])
def test_bad_options(name, options, words):
    for make in (gymnasium.make, gymnasium.make_vec):
        with pytest.raises(ValueError, match=words):
            make(name, **options)


def test_threads_may_share_a_vector():
    envs = gymnasium.make_vec(LASER, num_envs=2000, max_episode_steps=1000, suite=[BEND])
    envs.reset(seed=1)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: envs.step([2] * 2000), range(400)))
    assert len(envs.transcript(1999)["steps"]) == 400
