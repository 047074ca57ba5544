"""How the bots rank in every edition, and how long the hard one thinks.

    .venv/bin/python -m bench.bots [--rounds N] [--jobs N] [--pairs]

Everyone has the same reflexes. At four seats, two of one level play two of the other, and the share is
that of the better pair. So 50% is a draw in every row.

With --pairs the game is played in pairs, and hard bots that play for their pair meet hard bots that ignore
each other. Each deal is played once with the aware pair in each pair's seats, all in one process.
"""

import argparse
import time
from statistics import fmean, median, quantiles, stdev

from msgspec.structs import replace

from flashdown import Match, Play, Reflexes, Rules, make_bot
from flashdown.lab.batch import Simulation
from flashdown.lab.report import wilson
from flashdown.lab.simulator import simulate
from flashdown.rules.editions import EDITIONS

PAIRS = (("hard", "normal"), ("normal", "easy"))


def share(edition, players, rounds, jobs):
    plan = Simulation(Rules(edition, target=0), players, (Reflexes(),) * len(players), rounds, 1)
    wins = simulate(plan, jobs, lambda _: None).wins
    won = sum(wins[place] for place, name in enumerate(players) if name == players[0])
    low, high = wilson(won, rounds)
    return f"{won / rounds:.1%} ({low:.1%} to {high:.1%})"


class Loner:
    """A hard bot that takes its partner for one more rival, whose hand it cannot see."""

    def __init__(self, seed):
        self._bot = make_bot("hard", seed)

    def choose(self, view):
        # It may want to aim at its partner. Where the rules forbid that, it gets the next best victim.
        aimed = [move for move in view.legal if isinstance(move, Play) and move.target is not None]
        aimed.sort(key=lambda move: -view.counts[move.target])
        instead = {replace(move, target=view.partner): move for move in aimed}
        instead = {wish: move for wish, move in instead.items() if wish not in view.legal}
        rules = replace(view.rules, partners=False)
        move = self._bot.choose(replace(view, rules=rules, partner_hand=(), legal=(*instead, *view.legal)))
        return instead.get(move, move)


def pair_share(edition, players, rounds):
    """Of one aware pair among loners. Rounds on one deal are alike, so the interval is over the deals."""
    rules, sides, shares = Rules(edition, target=0, partners=True), players // 2, []
    tables = [
        [make_bot("hard", seat) if seat % sides == side else Loner(seat) for seat in range(players)]
        for side in range(sides)
    ]
    for seed in range(rounds // sides):
        won = 0
        for side, bots in enumerate(tables):
            match = Match(rules, players, seed)
            while not match.over:
                match.apply(bots[match.asking].choose(match.view(match.asking)))
            won += side in match.winners
        shares.append(won / sides)
    mean, margin = fmean(shares), 1.96 * stdev(shares) / len(shares) ** 0.5
    return f"{mean:.1%} ({mean - margin:.1%} to {mean + margin:.1%}), where a draw is {1 / sides:.1%}"


def rank_pairs(rounds):
    for edition, players in (*((edition, 4) for edition in EDITIONS), ("classic", 6)):
        result = pair_share(edition, players, rounds if players == 4 else rounds // 2)
        print(f"{f'{edition}, {players}':<14}{result}", flush=True)


def thinking_times():
    times = []
    for seed in range(60):
        rules = Rules(EDITIONS[seed % len(EDITIONS)], target=0, hand_size=10, draw_to_match=seed % 2 == 0)
        match = Match(rules, 2 + seed % 9, seed)
        bots = [make_bot("hard", seed) for _ in range(match.players)]
        while not match.over:
            view, began = match.view(match.asking), time.process_time()
            move = bots[match.asking].choose(view)
            times.append((time.process_time() - began) * 1000)
            match.apply(move)
    return times


def main(rounds, jobs):
    times = thinking_times()
    slow = quantiles(times, n=1000)[-1]
    print(f"hard, ms a move: median {median(times):.2f}, 99.9% {slow:.2f}, most {max(times):.2f}")
    print(f"{'':<14}" + "".join(f"{f'{better} against {worse}':<28}" for better, worse in PAIRS))
    for edition in EDITIONS:
        for copies in (1, 2):
            shares = (share(edition, pair * copies, rounds, jobs) for pair in PAIRS)
            print(f"{f'{edition}, {2 * copies}':<14}" + "".join(f"{each:<28}" for each in shares), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=10_000)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--pairs", action="store_true")
    given = parser.parse_args()
    if given.pairs:
        rank_pairs(given.rounds)
    else:
        main(given.rounds, given.jobs)
