"""Fits the model of a match's length, or measures its error at tables that it was not fitted on.

    .venv/bin/python -m bench.minutes fit [--tables N]
    .venv/bin/python -m bench.minutes check [--tables N]

Normal bots play at a person's pace, at real tables on a simulated clock, with rules drawn at random.
`fit` writes `table/play/minutes.json`. Run it again after adding an edition or a rule.
"""

import argparse
from math import log
from pathlib import Path
from random import Random
from statistics import mean, median, pvariance
from unittest.mock import patch

import numpy as np
from msgspec import json
from msgspec.structs import replace

from flashdown.bots.levels import PROFILES
from flashdown.rules.editions import EDITIONS, edition_named
from flashdown.rules.options import MAX_PLAYERS, MIN_PLAYERS, RULE_FIELDS, Rules
from flashdown.rules.scoring import score_round
from flashdown.table.commands import Received, Wake
from flashdown.table.opening import open_table
from flashdown.table.play import minutes
from flashdown.table.protocol.messages import WIRE_VERSION, Hello, NewTable, Start
from flashdown.table.protocol.settings import Settings
from flashdown.table.simulated import SimulatedTable

ROUNDS_AT_A_TABLE = 5
TARGETS = (50, 100, 200, 500, 1000)
GIVE_UP_AFTER = 2 * 3_600_000  # On one round. With some rules, hands grow as fast as they shrink.
MOST_ROUNDS = 200
RIDGE = 0.3  # Keeps a weight small where few tables speak for it.


def draw_table(random):
    """Rules, a number of players, and how long they think."""
    edition, players = random.choice(EDITIONS), random.randint(MIN_PLAYERS, MAX_PLAYERS)
    changes = {}
    for name in edition_named(edition).options:
        option = RULE_FIELDS[name]
        if isinstance(option.default, bool) and random.random() < (0.35 if name == "draw_to_match" else 0.2):
            changes[name] = not option.default
        elif name in ("hand_size", "max_stake") and random.random() < 0.3:
            changes[name] = random.randint(option.least, option.most)
    if changes.get("partners"):
        players = max(players + players % 2, 4)
    # With no clock, since a clock only shortens a bot's thinking.
    return Rules(edition, target=0, turn_seconds=0, **changes), players, random.choice((1.2, 2, 3, 3, 4.5, 6))


def play_match(rules, players, thinks, random):
    """Its seconds of play, and the score of each round that was finished."""
    table, _ = open_table("BCDF", NewTable(Settings(rules), None, ("normal",) * players), random, 0)
    simulated, match = SimulatedTable(table, random), table.parts.match
    simulated.handle(Received(0, Hello(WIRE_VERSION, screen=True)))  # Bots play only while someone watches.
    with patch.dict(PROFILES, normal=replace(PROFILES["normal"], thinking=round(thinks * 1000))):
        dealt = 0
        while not match.game.won and simulated.now - dealt < GIVE_UP_AFTER:
            if match.game.stage != "round":
                dealt = simulated.now
                match.order(Start(), simulated.now)
                simulated.handle(Wake())
            assert simulated.skip_to_wake()
            simulated.inbox.clear()
    return simulated.now / 1000, [result.score for result in match.chronicle.results]


def rounds_to_win(rules, scores, random):
    """In a match that is put together from these rounds, each dealt to seats at random."""
    players = len(scores[0].left)
    totals = (0,) * players
    for rounds in range(1, MOST_ROUNDS):
        played, shift = random.choice(scores), random.randrange(players)
        left = played.left[shift:] + played.left[:shift]
        score = score_round(rules, totals, (played.out - shift) % players, left)
        if score.winners:
            return rounds
        totals = score.totals
    return MOST_ROUNDS


def regress(rows, values):
    """The weights by name, and what they leave unexplained."""
    names = sorted({name for row in rows for name in row})
    x = np.array([[row.get(name, 0) for name in names] for row in rows], float)
    weights = np.linalg.solve(x.T @ x + RIDGE * np.eye(len(names)), x.T @ values)
    return dict(zip(names, weights, strict=True)), values - x @ weights


def regress_variance(rows, errors):
    """Weights for the logarithm of the errors' variance, by Fisher scoring."""
    fitted = np.full(len(rows), log(np.mean(errors**2)))
    for _ in range(10):
        aim = fitted + errors**2 / np.exp(fitted) - 1
        weights, rest = regress(rows, aim)
        fitted = aim - rest
    return weights


def worth_keeping(weights):
    return {name: round(float(each), 2) for name, each in weights.items() if abs(each) > 0.02}


def fit(tables):
    random = Random("fit")
    round_rows, seconds, match_rows, further_rounds, variances = [], [], [], [], []
    for _ in range(tables):
        rules, players, thinks = draw_table(random)
        played = [play_match(rules, players, thinks, random) for _ in range(ROUNDS_AT_A_TABLE)]
        round_rows += [minutes.round_features(rules, players, thinks)] * len(played)
        seconds += [time for time, _ in played]
        scores = [score for _, finished in played for score in finished]
        for scoring in ("winner", "lowest") if scores else ():
            longer = replace(rules, scoring=scoring, target=random.choice(TARGETS))
            counts = [rounds_to_win(longer, scores, random) for _ in range(30)]
            if (rounds := mean(counts)) > 1.2:
                match_rows.append(minutes.match_features(longer, players))
                further_rounds.append(rounds - 1)
                variances.append(pvariance(counts) / rounds**2 / (1 - 1 / rounds))
    middle, errors = regress(round_rows, np.log(seconds))
    fitted = minutes.Fit(
        round_seconds=worth_keeping(middle),
        round_variance=worth_keeping(regress_variance(round_rows, errors)),
        rounds=worth_keeping(regress(match_rows, np.log(further_rounds))[0]),
        rounds_variance=round(mean(variances), 3),
    )
    Path(minutes.__file__).with_suffix(".json").write_bytes(json.format(json.encode(fitted)) + b"\n")


def check(tables):
    random = Random("check")

    def with_target(target):
        rules, players, thinks = draw_table(random)
        return replace(rules, target=target, scoring=random.choice(("winner", "lowest"))), players, thinks

    slowest = Rules("showdown", target=0, draw_to_match=True), 8, minutes.PERSON_THINKS
    groups = {
        "one round": [with_target(0) for _ in range(4 * tables)],
        "200 points": [with_target(200) for _ in range(tables)],
        "500 points": [with_target(500) for _ in range(tables // 2)],
        "Showdown, 8, draw_to_match": [slowest] * tables,
    }
    print(f"{'':<28}{'matches':>8}{'shorter':>9}{'longer':>8}{'real / usual':>14}{'median miss':>13}")
    for title, group in groups.items():
        said, took = [minutes.match_minutes(*each) for each in group], []
        for each in group:
            seconds, scores = play_match(*each, random)
            took.append((seconds + max(len(scores) - 1, 0) * minutes.BETWEEN_ROUNDS) / 60)
        real, (short, usual, long) = np.array(took), np.array(said).T
        print(
            f"{title:<28}{len(group):>8}{np.mean(real < short):>9.0%}{np.mean(real > long):>8.0%}"
            f"{median(real / usual):>14.2f}{median(abs(real / usual - 1)):>13.0%}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("job", choices=("fit", "check"))
    parser.add_argument("--tables", type=int, help="400 to fit, and 100 to check")
    given = parser.parse_args()
    if given.job == "fit":
        fit(given.tables or 400)
    else:
        check(given.tables or 100)
