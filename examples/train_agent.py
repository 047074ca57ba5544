"""Trains a linear policy with REINFORCE to beat the random bot at Classic. It needs the extra `rl`.

python examples/train_agent.py [EPISODES]
flashdown simulate --edition classic --players examples/train_agent.py,random
flashdown serve --bot examples/train_agent.py

The first saves the agent in the current folder, and the others load it from there.
"""

import sys

import numpy as np

from flashdown import NameColor, Play, Rules, rl

RULES = Rules("classic", target=0)
FILE = "trained_agent.npy"
BATCH = 100
RATE = 0.03
COLORS = ("red", "yellow", "green", "blue")  # As an observation has them.


def kind(move):
    if not isinstance(move, Play):
        return type(move).__name__
    return "number" if move.card.is_number else move.card.symbol


def color(move):
    """The colour that a move puts in force, if any."""
    if isinstance(move, Play):
        return move.color or move.card.color
    return move.color if isinstance(move, NameColor) else None


# What each action and each entry of a hand stands for. None of this depends on a deal.
ENCODER = rl.Encoder(RULES, players=2)
MOVES = [ENCODER.move_of(action, seat=0) for action in range(ENCODER.action_count)]
FACES = list(dict.fromkeys(RULES.deck))
KINDS = sorted({kind(move) for move in MOVES})
IS_KIND = np.array([[kind(move) == each for each in KINDS] for move in MOVES], float)
SETS_COLOR = np.array([[color(move) == each for each in COLORS] for move in MOVES], float)
SAME_COLOR = SETS_COLOR @ [[face.color == each for face in FACES] for each in COLORS]
SAME_SYMBOL = np.array(
    [[isinstance(move, Play) and move.card.symbol == face.symbol for face in FACES] for move in MOVES], float
)


def features(seen):
    """The legal actions, and a row for each, from an observation alone. Few weights learn fast."""
    legal = np.flatnonzero(seen["action_mask"])
    hand, drew_on = (seen["observation"][ENCODER.layout[name]] for name in ("hand", "drew_on"))
    rival_lacks = drew_on[len(COLORS) :]
    clues = [SAME_COLOR[legal] @ hand / 2, SAME_SYMBOL[legal] @ hand / 2, SETS_COLOR[legal] @ rival_lacks]
    return legal, np.column_stack([IS_KIND[legal], *clues])


class Trained:
    """The saved agent, as a bot."""

    def __init__(self):
        self.weights = np.load(FILE)
        self.encoder = rl.Encoder(RULES, players=2)

    def choose(self, view):
        legal, rows = features(self.encoder.observe(view))
        return self.encoder.move_of(legal[np.argmax(rows @ self.weights)], view.seat)


def episode(env, weights, generator):
    """Returns the reward, and the slope of the log-probability of all that the agent did."""
    (seen, _), slope = env.reset(), np.zeros_like(weights)
    while True:
        legal, rows = features(seen)
        chosen = 0
        if len(legal) > 1:
            worths = rows @ weights
            chosen = np.argmax(worths + generator.gumbel(size=len(legal)))
            odds = np.exp(worths - worths.max())
            slope += rows[chosen] - odds / odds.sum() @ rows
        seen, reward, terminated, truncated, _ = env.step(legal[chosen])
        if terminated or truncated:
            return reward, slope


def main(episodes):
    env, generator = rl.gym_env(RULES, opponents="random"), np.random.default_rng(1)
    seen, _ = env.reset(seed=1)
    weights = np.zeros(features(seen)[1].shape[1])
    weights[[KINDS.index("Draw"), KINDS.index("Pass")]] = -5  # Drawing at random makes for very long rounds.
    for batch in range(1, episodes // BATCH + 1):
        rewards, slopes = zip(*(episode(env, weights, generator) for _ in range(BATCH)), strict=True)
        weights += RATE * (np.array(rewards) - np.mean(rewards)) @ np.array(slopes)
        if batch % 20 == 0:
            print(f"{batch * BATCH:>6} episodes: {sum(r > 0 for r in rewards)} of the last {BATCH} won")
    np.save(FILE, weights)
    print(f"Saved as {FILE}.")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 30_000)
