"""Trains a linear policy with REINFORCE to beat the random bot at Classic. It needs the extra `rl`.

python examples/train_agent.py [EPISODES]
"""

import sys

import numpy as np

import flashdown
from flashdown import rl

BATCH = 100
RATE = 0.01

env = rl.env("classic", players=2)
rival = flashdown.make_bot("random", seed=1)
generator = np.random.default_rng(1)


def inputs(observation):
    """The hand and the colour in force, and a constant."""
    return np.concatenate([observation[env.layout["hand"]], observation[env.layout["color"]], [4]]) / 2


def episode(weights, learning):
    """Returns the reward, and the slope of the log-probability of all that the agent did."""
    env.reset()
    slope, result = np.zeros_like(weights), 0
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            result = reward if agent == "player_0" else result
            env.step(None)
        elif agent != "player_0":
            env.step(env.action_of(rival.choose(env.match.view(1))))
        else:
            legal, x = np.flatnonzero(seen["action_mask"]), inputs(seen["observation"])
            worths = weights[legal] @ x
            chosen = np.argmax(worths + generator.gumbel(size=len(legal)) * learning)
            odds = np.exp(worths - worths.max())
            slope[legal] -= np.outer(odds / odds.sum(), x)
            slope[legal[chosen]] += x
            env.step(legal[chosen])
    return result, slope


def main(episodes):
    env.reset(seed=1)
    size = len(inputs(env.observe("player_0")["observation"]))
    weights = np.zeros((env.action_space("player_0").n, size))
    for batch in range(1, episodes // BATCH + 1):
        rewards, slopes = zip(*(episode(weights, learning=True) for _ in range(BATCH)), strict=True)
        weights += RATE * np.tensordot(np.array(rewards) - np.mean(rewards), np.array(slopes), 1)
        if batch % 50 == 0:
            print(
                f"{batch * BATCH:>7} episodes: {np.mean(np.array(rewards) > 0):.0%} of the last {BATCH} won"
            )
    trials = max(episodes // 10, 100)
    won = np.mean([episode(weights, learning=False)[0] > 0 for _ in range(trials)])
    margin = 1.96 * (won * (1 - won) / trials) ** 0.5
    print(f"It wins {won:.1%}, give or take {margin:.1%}, of {trials} rounds against random.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 100_000)
