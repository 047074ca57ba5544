"""Tunes the hard bot's weights by play, and writes them to its `weights.json`.

    .venv/bin/python -m scripts.tune_hard SET [--steps N] [--rounds N] [--seed N]

Each step plays rounds against a mix of itself and the other bots, so that it meets bluffs and challenges,
and then takes a natural policy gradient step. It starts from nothing but a dislike of drawing.
A set for pairs starts from the set for playing alone, and a guess at what helps a partner.

The shipped weights came from these arguments, in this order:

    two
    many --steps 45 --rounds 800
    picked --steps 40 --rounds 700
    pairs --steps 18 --rounds 800
    picked_pairs --steps 10 --rounds 700

The weight `free_slap`, for a SLAP whose player sits the race out, was then set to 4 without tuning.
"""

import argparse
import json
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Final

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from flashdown.bots.features import MOMENTS, PAIR_MOMENTS, Features, Outlook
from flashdown.bots.hard import HardBot, Weights, odds_of, tuned_weights
from flashdown.bots.levels import BOTS
from flashdown.bots.players import Bot
from flashdown.rules.editions import EditionName
from flashdown.rules.moves import SeatMove
from flashdown.rules.options import Rules
from flashdown.rules.play.match import Match
from flashdown.rules.view import View

Array = NDArray[np.float64]

FILE: Final = Path(__file__).parents[1] / "src/flashdown/bots/weights.json"
TABLES: Final[dict[str, tuple[tuple[EditionName, ...], tuple[int, ...]]]] = {
    "two": (("classic", "classic", "showdown"), (2,)),
    "many": (("classic", "showdown"), (3, 4, 4)),
    "picked": (("flash",), (2, 2, 4)),
    "pairs": (("classic", "showdown", "attack"), (4, 4, 4, 6)),
    "picked_pairs": (("flash",), (4,)),
}
ALONE: Final = {"pairs": "many", "picked_pairs": "picked"}
RIVALS: Final = {"random": 35, "easy": 15, "normal": 25, "self": 25}
PARTY_SHARE: Final = 0.08  # Of rounds with stacking and with sevens and zeros.
SITTING_OUT_SHARE: Final = 0.2  # Of rounds of Flash in which a slap costs its player nothing.
START: Final = {"draw": -4.0, "keep": -2.0, "goes_out": 10.0}
PAIR_RIVALS: Final = {"easy": 10, "normal": 15, "self": 75}
PAIR_START: Final = {  # Always, and as the partner nears the end.
    "goes_out": (100.0, 0.0),
    "hurts_partner": (-8.0, -8.0),
    "partner_fits": (0.0, 4.0),
    "partner_share_in_color": (2.0, 6.0),
    "partner_follows_up": (0.0, 6.0),
    "partner_stranded": (-2.0, -4.0),
    "partner_goes_out": (50.0, 0.0),
    "stays_for_partner": (0.0, 4.0),
}
ROOM: Final = 48  # For features.
MOST_CARDS: Final = 9  # Hands any bigger are alike to the estimate of a position's worth.
FORESIGHT: Final = 0.85  # The lambda of generalised advantage estimation.


@dataclass(slots=True)
class Decision:
    moment: tuple[float, ...]
    surprise: Features  # What the chosen move had more of than the policy expected.
    counts: tuple[int, int]  # Its own hand, and the smallest other one.
    wilds: int
    partner: int  # The size of that hand, or 0.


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
        partner = min(len(view.partner_hand), MOST_CARDS)
        self.decisions.append(Decision(outlook.moment, surprise, counts, wilds, partner))
        return chosen


def play_round(profile: str, weights: Weights, random: Random) -> list[tuple[list[Decision], float]]:
    """Each learner's decisions, and how far its result was above a fair share."""
    editions, sizes = TABLES[profile]
    party, players = random.random() < PARTY_SHARE, random.choice(sizes)
    pairs = profile in ALONE
    rules = Rules(random.choice(editions), target=0, partners=pairs)
    if party and rules.edition != "attack":
        rules = replace(rules, stacking=True, seven_zero=True)
    if rules.edition == "flash" and random.random() < SITTING_OUT_SHARE:
        rules = replace(rules, slapper_races=False)
    rivals, sides = (PAIR_RIVALS, players // 2) if pairs else (RIVALS, players)
    names = ["self", *random.choices(list(rivals), list(rivals.values()), k=sides - 1)] * (players // sides)
    bots: list[Bot] = [Learner(random, weights) if name == "self" else BOTS[name](random) for name in names]
    match = Match(rules, players, random.getrandbits(32), dealer=random.randrange(players))
    while not match.over:
        match.apply(bots[match.asking].choose(match.view(match.asking)))
    return [
        (bot.decisions, (seat in match.winners) - 1 / sides)
        for seat, bot in enumerate(bots)
        if isinstance(bot, Learner) and bot.decisions
    ]


class Critic:
    """Estimates a position's worth from the sizes of the hands, which takes some luck out of results."""

    def __init__(self) -> None:
        size = (MOST_CARDS + 1) * (2 * MOST_CARDS + 3)
        self._products, self._targets = np.eye(size), np.zeros(size)

    def advantages(self, episodes: list[tuple[list[Decision], float]]) -> Array:
        decisions = [each for own, _ in episodes for each in own]
        inputs = np.zeros((len(decisions), len(self._targets)))
        for row, decision in zip(inputs, decisions, strict=True):
            own, rival = decision.counts
            row[own * (MOST_CARDS + 1) + rival] = 1
            if decision.partner:
                row[(MOST_CARDS + 1 + decision.partner) * (MOST_CARDS + 1) + rival] = 1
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


def first_weights(profile: str) -> dict[str, list[float]]:
    if profile not in ALONE:
        return {name: [always] + [0.0] * (len(MOMENTS) - 1) for name, always in START.items()}
    alone = {name: [*row, 0.0] for name, row in tuned_weights()[ALONE[profile]].items()}
    between = [0.0] * (len(PAIR_MOMENTS) - 2)
    return alone | {name: [always, *between, late] for name, (always, late) in PAIR_START.items()}


def tune(profile: str, steps: int, rounds: int, random: Random) -> dict[str, list[float]]:
    first = first_weights(profile)
    places = {name: place for place, name in enumerate(first)}
    table, critic = np.zeros((ROOM, len(first["draw"]))), Critic()
    table[: len(first)] = list(first.values())
    stride = 0.008 if profile in ALONE else 0.02  # Long steps would undo a good start.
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
        divergence = stride * (1 - step / steps) ** 2 + 0.0003  # Between one step's policy and the next.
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
