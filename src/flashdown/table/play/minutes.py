"""How long a match takes, by a model that `bench.minutes` fits to simulated tables.

A round's length is log-normal. Its middle, its spread and the number of rounds are each a weighted sum of
the table's features.
"""

from collections.abc import Mapping
from functools import cache
from math import exp, expm1, log, log1p, sqrt
from pkgutil import get_data
from statistics import NormalDist
from typing import Final, NamedTuple

from msgspec import Struct, json

from flashdown.rules.editions import edition_named
from flashdown.rules.options import RULE_FIELDS, Rules, in_force

# These are assumptions about people, in seconds. They are not measured.
PERSON_THINKS: Final = 3.0
BETWEEN_ROUNDS: Final = 20

_ONE_IN_TEN: Final = NormalDist().inv_cdf(0.9)
_LONGEST_TARGET: Final = 10**6  # The option has no limit, but a float has.


class Fit(Struct, frozen=True):
    """Weights by feature. Each sum of them is a logarithm."""

    round_seconds: dict[str, float]
    round_variance: dict[str, float]
    rounds: dict[str, float]  # After the first.
    rounds_variance: float


@cache
def fitted() -> Fit:
    return json.decode(get_data("flashdown.table.play", "minutes.json") or b"", type=Fit)


class Minutes(NamedTuple):
    """One match in ten is shorter than `short`, and one in ten is longer than `long`."""

    short: float
    usual: float
    long: float


def match_minutes(rules: Rules, players: int, thinks: float = PERSON_THINKS) -> Minutes:
    """`thinks` is the players' mean time over a move, in seconds."""
    fit, features = fitted(), round_features(rules, players, thinks)
    variance = exp(_weigh(fit.round_variance, features))
    mean = exp(_weigh(fit.round_seconds, features) + variance / 2)
    if rules.target:
        rounds = 1 + exp(_weigh(fit.rounds, match_features(rules, players)))
        mean = rounds * mean + (rounds - 1) * BETWEEN_ROUNDS
        # Long and short rounds even out, but how many there will be is uncertain too.
        variance = log1p(expm1(variance) / rounds + fit.rounds_variance * (1 - 1 / rounds))
    usual, spread = mean / exp(variance / 2) / 60, exp(_ONE_IN_TEN * sqrt(variance))
    return Minutes(usual / spread, usual, usual * spread)


def thinking_time(rules: Rules, unhurried: float) -> float:
    """A short clock hurries a person as it does a bot."""
    clock = edition_named(rules.edition).clocked and rules.turn_seconds
    return min(unhurried, clock * 2 / 5) if clock else unhurried


def round_features(rules: Rules, players: int, thinks: float) -> dict[str, float]:
    rules, crowd = in_force(rules), log(players / 4)
    changed = [
        name
        for name, option in RULE_FIELDS.items()
        if isinstance(option.default, bool) and getattr(rules, name) != option.default
    ]
    features = dict.fromkeys(changed, 1.0) | {
        rules.edition: 1,
        f"{rules.edition} players": crowd,
        "players squared": crowd**2,
        "thinks": log(thinks / PERSON_THINKS),
        "hand_size": log(rules.hand_size / 7),
        "max_stake": log(rules.max_stake / 3),
    }
    if rules.draw_to_match:  # It matters most, and more with some games and rules than with others.
        others = [rules.edition, f"{rules.edition} players", "max_stake", "multiples", "seven_zero"]
        features |= {f"draw_to_match {name}": features.get(name, 0) for name in others}
    return features


def match_features(rules: Rules, players: int) -> dict[str, float]:
    rules = in_force(rules)
    way = f"{rules.scoring} in pairs" if rules.partners else rules.scoring
    target = log(min(rules.target, _LONGEST_TARGET) / 300)
    return {
        rules.edition: 1,
        way: 1,
        f"{way} players": log(players / 4),
        "target": target,
        "low target": min(target, 0),
        "hand_size": log(rules.hand_size / 7),
        "draw_to_match": rules.draw_to_match,
        "multiples": rules.multiples,
    }


def _weigh(weights: Mapping[str, float], features: Mapping[str, float]) -> float:
    """An option that is newer than the fit counts for nothing."""
    return sum(weights.get(name, 0) * value for name, value in features.items())
