"""How the bots rank in every edition, and how long the hard one thinks.

    .venv/bin/python -m bench.bots [--rounds N] [--jobs N]

Everyone has the same reflexes. At four seats, two of one level play two of the other, and the share is
that of the better pair. So 50% is a draw in every row.
"""

import argparse
import time
from statistics import median, quantiles

from flashdown import Match, Reflexes, Rules, make_bot
from flashdown.lab.report import wilson
from flashdown.lab.simulator import Plan, simulate
from flashdown.rules.editions import EDITIONS

PAIRS = (("hard", "normal"), ("normal", "easy"))


def share(edition, players, rounds, jobs):
    plan = Plan(Rules(edition, target=0), players, (Reflexes(),) * len(players), rounds, 1)
    wins = simulate(plan, jobs, lambda _: None).wins
    won = sum(wins[place] for place, name in enumerate(players) if name == players[0])
    low, high = wilson(won, rounds)
    return f"{won / rounds:.1%} ({low:.1%} to {high:.1%})"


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
    given = parser.parse_args()
    main(given.rounds, given.jobs)
