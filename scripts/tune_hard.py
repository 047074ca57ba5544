"""Tunes the hard bot's weights by play, and writes them to its `weights.json`.

    .venv/bin/python -m scripts.tune_hard two|many|picked [--steps N] [--rounds N] [--seed N]

Each step plays rounds against a mix of itself and the other bots, so that it meets bluffs and challenges,
and then takes a natural policy gradient step. It starts from nothing but a dislike of drawing.
"""

import argparse
import json
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Final

import numpy as np
from numpy.typing import NDArray

from flashdown.bots.features import MOMENTS, Features, Outlook
from flashdown.bots.hard import HardBot, Weights, odds_of
from flashdown.bots.levels import BOTS
from flashdown.bots.players import Bot
from flashdown.rules.editions import EditionName
from flashdown.rules.match import Match
from flashdown.rules.moves import SeatMove
from flashdown.rules.options import Rules
from flashdown.rules.view import View

Array = NDArray[np.float64]

FILE: Final = Path(__file__).parents[1] / "src/flashdown/bots/weights.json"
TABLES: Final[dict[str, tuple[tuple[EditionName, ...], tuple[int, ...]]]] = {
    "two": (("classic", "classic", "showdown"), (2,)),
    "many": (("classic", "showdown"), (3, 4, 4)),
    "picked": (("flash",), (2, 2, 4)),
}
RIVALS: Final = {"random": 35, "easy": 15, "normal": 25, "self": 25}
PARTY_SHARE: Final = 0.08  # Of rounds with stacking and with sevens and zeros.
START: Final = {"draw": -4.0, "keep": -2.0, "goes_out": 10.0}
ROOM: Final = 48  # For features.
MOST_CARDS: Final = 9  # Hands any bigger are alike to the estimate of a position's worth.
FORESIGHT: Final = 0.85  # The lambda of generalised advantage estimation.


@dataclass(slots=True)
class Decision:
    moment: tuple[float, ...]
    surprise: Features  # What the chosen move had more of than the policy expected.
    counts: tuple[int, int]  # Its own hand, and the smallest other one.
    wilds: int


class Learner(HardBot):
    """Tries every move in proportion to its worth, and notes what it did."""

    def __init__(self, random: Random, weights: Weights) -> None:
        super().__init__(random, weights)
        self.decisions: list[Decision] = []

    def _pick(
        self,
        view: View,
        outlook: Outlook,
        moves: list[SeatMove],
        noticed: list[Features],
        worths: list[float],
    ) -> int:
        chosen, odds = self._sample(worths), odds_of(worths)
        surprise, total = dict(noticed[chosen]), sum(odds)
        for features, share in zip(noticed, odds, strict=True):
            for name, value in features.items():
                surprise[name] = surprise.get(name, 0) - value * share / total
        counts = min(len(view.hand), MOST_CARDS), min(view.counts[outlook.leader], MOST_CARDS)
        wilds = sum([card.color is None for card in view.hand])
        self.decisions.append(Decision(outlook.moment, surprise, counts, wilds))
        return chosen


def play_round(profile: str, weights: Weights, random: Random) -> list[tuple[list[Decision], float]]:
    """Each learner's decisions, and how far its result was above a fair share."""
    editions, sizes = TABLES[profile]
    party, players = random.random() < PARTY_SHARE, random.choice(sizes)
    rules = Rules(random.choice(editions), target=0, stacking=party, seven_zero=party)
    names = ["self", *random.choices(list(RIVALS), list(RIVALS.values()), k=players - 1)]
    bots: list[Bot] = [Learner(random, weights) if name == "self" else BOTS[name](random) for name in names]
    match = Match(rules, players, random.getrandbits(32), dealer=random.randrange(players))
    while not match.over:
        match.apply(bots[match.asking].choose(match.view(match.asking)))
    return [
        (bot.decisions, (seat in match.winners) - 1 / players)
        for seat, bot in enumerate(bots)
        if isinstance(bot, Learner) and bot.decisions
    ]


class Critic:
    """Estimates a position's worth from the sizes of two hands, which takes some luck out of results."""

    def __init__(self) -> None:
        size = (MOST_CARDS + 1) * (MOST_CARDS + 2)
        self._products, self._targets = np.eye(size), np.zeros(size)

    def advantages(self, episodes: list[tuple[list[Decision], float]]) -> Array:
        decisions = [each for own, _ in episodes for each in own]
        inputs = np.zeros((len(decisions), len(self._targets)))
        for row, decision in zip(inputs, decisions, strict=True):
            own, rival = decision.counts
            row[own * (MOST_CARDS + 1) + rival] = 1
            row[-own] = decision.wilds
        results = np.array([result for own, result in episodes for _ in own])
        self._products = 0.9 * self._products + inputs.T @ inputs + np.eye(len(self._targets))
        self._targets = 0.9 * self._targets + inputs.T @ results
        worths = (inputs @ np.linalg.solve(self._products, self._targets)).tolist()
        advantages: list[float] = []
        for own_decisions, later in reversed(episodes):
            advantage = 0.0
            for _ in own_decisions:
                advantage = later - (later := worths.pop()) + FORESIGHT * advantage
                advantages.append(advantage)
        return np.array(advantages[::-1])


def tune(profile: str, steps: int, rounds: int, random: Random) -> dict[str, list[float]]:
    places = {name: place for place, name in enumerate(START)}
    table, critic = np.zeros((ROOM, len(MOMENTS))), Critic()
    table[: len(START), 0] = list(START.values())
    for step in range(steps):
        weights = {profile: {name: table[place].tolist() for name, place in places.items()}}
        episodes = [each for _ in range(rounds) for each in play_round(profile, weights, random)]
        decisions = [each for own, _ in episodes for each in own]
        surprises = np.zeros((len(decisions), ROOM))
        for row, decision in zip(surprises, decisions, strict=True):
            for name, value in decision.surprise.items():
                row[places.setdefault(name, len(places))] = value
        moments = np.array([each.moment for each in decisions])
        slopes = (surprises[:, :, None] * moments[:, None, :]).reshape(len(decisions), -1)
        gradient = slopes.T @ critic.advantages(episodes) / len(decisions)
        fisher = slopes.T @ slopes / len(decisions) + 3e-4 * np.eye(table.size)
        direction = np.linalg.solve(fisher, gradient)
        divergence = 0.02 * (1 - step / steps) ** 2 + 0.0003  # Between one step's policy and the next.
        table += (direction * np.sqrt(2 * divergence / (gradient @ direction))).reshape(table.shape)
        print(
            f"step {step + 1}: {np.mean([result for _, result in episodes]):+.3f} above a fair share",
            flush=True,
        )
    return {name: table[place].round(2).tolist() for name, place in sorted(places.items())}


def save(profile: str, tuned: dict[str, list[float]]) -> None:
    weights = json.loads(FILE.read_bytes()) | {profile: tuned}
    blocks = (
        f'  "{name}": {{\n' + ",\n".join(f'    "{key}": {row}' for key, row in rows.items()) + "\n  }"
        for name, rows in weights.items()
    )
    FILE.write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Tunes the hard bot's weights by play.")
    parser.add_argument("profile", choices=TABLES)
    parser.add_argument("--steps", type=int, default=60)
    parser.add_argument("--rounds", type=int, default=1200, help="in each step")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    save(given.profile, tune(given.profile, given.steps, given.rounds, Random(given.seed)))
