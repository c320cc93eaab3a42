"""Learns to solve small levels of Laser Reflect, by REINFORCE, with NumPy alone.

Usage: python learn.py [UPDATES]
"""

import json
import sys
from collections.abc import Callable, Iterator
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import beamcheck

Array = NDArray[Any]

GAMES, MOVES, HIDDEN = 1024, 3, 256
ONE_HOT = np.eye(len(beamcheck.TILES), dtype=np.float32)
random = np.random.default_rng(0)


class Policy:
    """One hidden layer, trained with Adam."""

    def __init__(self, inputs: int, actions: int) -> None:
        self.weights = [random.normal(0, scale, shape).astype(np.float32) for scale, shape
                        in ((0.1, (inputs, HIDDEN)), (0.01, (HIDDEN, actions)))]
        self.moments = [np.zeros((2, *weight.shape), np.float32) for weight in self.weights]

    def layers(self, boards: Array, masks: Array) -> tuple[Array, Array, Array]:
        inputs = ONE_HOT[boards].reshape(len(boards), -1)
        hidden = np.maximum(inputs @ self.weights[0], 0)
        logits = np.where(masks, hidden @ self.weights[1], -1e9)
        odds = masks * np.exp(np.maximum(logits - logits.max(1, keepdims=True), -20))
        return inputs, hidden, odds / odds.sum(1, keepdims=True)

    def chances(self, boards: Array, masks: Array) -> Array:
        return self.layers(boards, masks)[2]

    def learn(self, boards: Array, masks: Array, actions: Array, gains: Array) -> None:
        inputs, hidden, chances = self.layers(boards, masks)
        slope = -chances * gains[:, None]
        slope[np.arange(len(actions)), actions] += gains
        # A bonus for entropy keeps it trying other moves.
        surprise = -np.log(chances + 1e-9)
        slope += 0.01 * chances * (surprise - (chances * surprise).sum(1, keepdims=True))
        slopes = inputs.T @ (slope @ self.weights[1].T * (hidden > 0)), hidden.T @ slope
        for weight, (mean, square), own in zip(self.weights, self.moments, slopes):
            mean += 0.1 * (own - mean)
            square += 0.01 * (own * own - square)
            weight += 0.003 * mean / (np.sqrt(square) + 1e-8)


def play(envs: Any, chances_of: Callable[[Array, Array], Array]) -> Iterator[tuple[Array, ...]]:
    """One episode of every game. Yields each step, and which games were still in play for it."""
    boards, info = envs.reset(seed=int(random.integers(2**31)))
    playing = np.ones(envs.num_envs, bool)
    for _ in range(MOVES):
        masks = info["action_mask"]
        sums = chances_of(boards, masks).cumsum(1)
        actions = (sums > random.random((len(sums), 1)) * sums[:, -1:]).argmax(1)
        after, _, solved, _, info = envs.step(actions)
        yield boards, masks, actions, playing, solved & playing
        boards, playing = after, playing & ~solved


def share_solved(envs: Any, chances_of: Callable[[Array, Array], Array]) -> float:
    return float(sum(solved.mean() for *_, solved in play(envs, chances_of)))


def games_of(levels: list[str], count: int) -> Any:
    return gymnasium.make_vec("beamcheck/LaserReflect-v0", count, suite="\n".join(levels),
                              max_episode_steps=MOVES)


def main(updates: int) -> None:
    # Small levels recur by chance, and the exam must hold none that was trained on.
    made = beamcheck.generate("laser-reflect", count=60_000, size=4, par=2)
    levels = sorted({json.dumps({"levels": one["levels"]}) for one in made})
    random.shuffle(levels)
    exam, training = games_of(levels[:3000], 10_000), games_of(levels[3000:], GAMES)
    policy = Policy(ONE_HOT[training.single_observation_space.low].size,
                    training.single_action_space.n)
    print(f"Random legal moves solve {share_solved(exam, lambda _, masks: masks):.1%}")
    for update in range(1, updates + 1):
        steps = play(training, policy.chances)
        boards, masks, actions, playing, solved = map(np.stack, zip(*steps))
        returns = np.stack([0.9 ** np.arange(MOVES - at) @ solved[at:] for at in range(MOVES)])
        gains = (returns - returns.mean(1, keepdims=True)).astype(np.float32)
        policy.learn(boards[playing], masks[playing], actions[playing], gains[playing])
        if update % 250 == 0 or update == updates:
            print(f"After {update} updates it solves {share_solved(exam, policy.chances):.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1000)
