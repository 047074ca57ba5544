"""Trains a linear policy with REINFORCE to beat the random bot at Classic. It needs the extra `rl`.

python examples/train_agent.py [EPISODES]
"""

import sys

import numpy as np

import flashdown
from flashdown import rl

BATCH = 100
RATE = 0.02

env = rl.env("classic", players=2)
env.reset(seed=1)
rival = flashdown.make_bot("random", seed=1)
generator = np.random.default_rng(1)


def kind(move):
    if not isinstance(move, flashdown.Play):
        return type(move).__name__
    return "number" if move.card.is_number else move.card.symbol


def color(move):
    """The colour that a move puts in force, if any."""
    return getattr(move, "color", None) or (move.card.color if isinstance(move, flashdown.Play) else None)


MOVES = [env.move_of(action) for action in range(env.action_space("player_0").n)]
KINDS = sorted({kind(move) for move in MOVES})
IS_KIND = np.array([[kind(move) == each for each in KINDS] for move in MOVES])


def features(legal):
    """A row for each action: its kind, and the cards in hand of its colour. Few weights learn fast."""
    hand = env.match.view(0).hand
    held = [sum(card.color == (color(MOVES[action]) or "none") for card in hand) for action in legal]
    return np.column_stack([IS_KIND[legal], np.array(held) / 2])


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
            legal = np.flatnonzero(seen["action_mask"])
            rows = features(legal)
            worths = rows @ weights
            chosen = np.argmax(worths + generator.gumbel(size=len(legal)) * learning)
            odds = np.exp(worths - worths.max())
            slope += rows[chosen] - odds / odds.sum() @ rows
            env.step(legal[chosen])
    return result, slope


def main(episodes):
    weights = np.zeros(len(KINDS) + 1)
    for batch in range(1, episodes // BATCH + 1):
        rewards, slopes = zip(*(episode(weights, learning=True) for _ in range(BATCH)), strict=True)
        weights += RATE * (np.array(rewards) - np.mean(rewards)) @ np.array(slopes)
        if batch % 20 == 0:
            print(f"{batch * BATCH:>6} episodes: {sum(r > 0 for r in rewards)} of the last {BATCH} won")
    trials = episodes // 4
    won = np.mean([episode(weights, learning=False)[0] > 0 for _ in range(trials)])
    margin = 1.96 * (won * (1 - won) / trials) ** 0.5
    print(f"It wins {won:.1%}, give or take {margin:.1%}, of {trials} rounds against random.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 20_000)
