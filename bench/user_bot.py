"""What it costs that a user's bot runs in a process of its own.

    .venv/bin/python -m bench.user_bot [--rounds N] [--runs N]

It times `flashdown simulate classic` with examples/starter_bot.py, and by turns with that, the same players
in a plain loop over a `Match`. The command's figure includes starting its processes.
"""

import argparse
import json
import runpy
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

from flashdown import Match, Rules, make_bot

STARTER = str(Path(__file__).parents[1] / "examples/starter_bot.py")


def in_a_loop(players, rounds):
    starter = runpy.run_path(STARTER)["Starter"]
    bots = [starter() if name == STARTER else make_bot(name, 1) for name in players]
    moves, began = 0, time.perf_counter()
    for seed in range(rounds):
        match = Match(Rules("classic", target=0), len(bots), seed)
        while not match.over:
            match.apply(bots[match.asking].choose(match.view(match.asking)))
            moves += 1
    return moves / (time.perf_counter() - began)


def in_the_simulator(players, rounds):
    flags = ["--players", ",".join(players), "--rounds", str(rounds), "--seed", "1", "--json"]
    found = json.loads(
        subprocess.check_output([sys.executable, "-m", "flashdown", "simulate", "classic", *flags])
    )
    return found["moves"] / found["seconds"]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3000)
    parser.add_argument("--runs", type=int, default=3)
    flags = parser.parse_args()
    print(f"{'Against':<8} {'Loop, moves/s':>14} {'simulate':>9} {'Ratio':>6}  Range")
    for label, rival in (("random", "random"), ("normal", "normal"), ("itself", STARTER)):
        runs = [
            [play((STARTER, rival), flags.rounds) for play in (in_a_loop, in_the_simulator)]
            for _ in range(flags.runs)
        ]
        loop, simulator = map(median, zip(*runs, strict=True))
        ratios = [ours / plain for plain, ours in runs]
        spread = f"{min(ratios):.2f} to {max(ratios):.2f}"
        print(f"{label:<8} {loop:>14,.0f} {simulator:>9,.0f} {median(ratios):>6.2f}  {spread}")


if __name__ == "__main__":
    main()
