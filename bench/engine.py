"""Random two-player play: our engine beside RLCard's UNO and OpenSpiel's crazy_eights, on one core.

    .venv/bin/python -m pip install rlcard open_spiel setuptools
    .venv/bin/python -m bench.engine [--runs N] [--seconds N] [--mypyc]

Only players' moves are counted, but dealing, chance and picking each move at random are all timed.
The contenders take turns in short runs, so that a busy moment on the machine hits them alike.
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import pyspiel
import rlcard
from rlcard.games.uno import Game

import flashdown
from flashdown import Draw, Match, Reflexes, Rules, rl
from flashdown.lab.simulator import Plan, simulate

CLASSIC = Rules("classic", target=0)
HOT_MODULES = [
    f"rules/{name}"
    for name in ("round", "round_state", "play_options", "turn_order", "piles", "match", "dealing", "chance")
]
HOT_MODULES += ["bots/players"]
ROUNDS = 200  # At a time.


def rlcard_game(seed):
    game, moves = Game(), 0
    game.np_random.seed(seed)
    for _ in range(ROUNDS):
        state, _ = game.init_game()
        while not game.is_over():
            state, _ = game.step(random.choice(state["legal_actions"]))
            moves += 1
    return moves


def rlcard_environment(seed):
    env, moves = rlcard.make("uno", {"seed": seed}), 0
    for _ in range(ROUNDS):
        state, _ = env.reset()
        while not env.is_over():
            state, _ = env.step(random.choice(list(state["legal_actions"])))
            moves += 1
    return moves


def open_spiel(seed):
    game = pyspiel.load_game("crazy_eights", {"players": 2, "use_special_cards": True, "reshuffle": True})
    moves = 0
    for _ in range(ROUNDS):
        state = game.new_initial_state()
        while not state.is_terminal():
            moves += not state.is_chance_node()
            state.apply_action(random.choice(state.legal_actions()))
    return moves


def our_game(seed):
    """Like RLCard's players, ours draw only when they cannot play."""
    moves = 0
    for number in range(ROUNDS):
        match = Match(CLASSIC, 2, seed * ROUNDS + number, dealer=number % 2)
        while not match.over:
            legal = match.legal_moves
            match.apply(random.choice(legal[:-1] or legal if type(legal[-1]) is Draw else legal))
            moves += 1
    return moves


def our_simulator(seed):
    tally = simulate(Plan(CLASSIC, ("random",) * 2, (Reflexes(),) * 2, ROUNDS, seed), 1, lambda _: None)
    return sum(length * count for length, count in tally.lengths.items())


def our_environment(seed):
    env, moves = rl.env(CLASSIC), 0
    for number in range(ROUNDS):
        env.reset(seed * ROUNDS + number)
        for _ in env.agent_iter():
            seen, _, over, _, _ = env.last()
            if over:
                break
            legal = seen["action_mask"].nonzero()[0].tolist()
            env.step(random.choice(legal[1:] or legal if legal[0] == 0 else legal))  # Action 0 draws.
            moves += 1
    return moves


CONTENDERS = {
    "RLCard, raw game": rlcard_game,
    "RLCard, environment": rlcard_environment,
    "OpenSpiel, crazy_eights": open_spiel,
    "Flashdown, Match": our_game,
    "Flashdown, simulator": our_simulator,
    "Flashdown, environment": our_environment,
}


def moves_a_second(play, seconds):
    moves, began = 0, time.process_time()
    while (spent := time.process_time() - began) < seconds:
        moves += play(random.getrandbits(20))
    return moves / spent


def main(runs, seconds):
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    random.seed(1)
    rates = {name: [] for name in CONTENDERS}
    for _ in range(runs):
        for name, play in CONTENDERS.items():
            rates[name].append(moves_a_second(play, seconds))
    raw = median(rates["RLCard, raw game"])
    print(f"{'':<26}{'moves/s':>9}{'least':>9}{'most':>9}  times RLCard's raw game")
    for name, own in rates.items():
        print(f"{name:<26}{median(own):>9,.0f}{min(own):>9,.0f}{max(own):>9,.0f}  {median(own) / raw:.2f}")


def compiled(runs, seconds):
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(Path(flashdown.__file__).parent, Path(folder, "flashdown"))
        sources = [f"flashdown/{name}.py" for name in HOT_MODULES]
        build = [sys.executable, "-m", "mypyc", "--ignore-missing-imports", *sources]
        subprocess.run(build, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        again = [sys.executable, "-m", "bench.engine", f"--runs={runs}", f"--seconds={seconds}"]
        subprocess.run(again, env=os.environ | {"PYTHONPATH": folder}, check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each contender in each run")
    parser.add_argument("--mypyc", action="store_true", help="time a compiled copy, which needs a C compiler")
    given = parser.parse_args()
    (compiled if given.mypyc else main)(given.runs, given.seconds)
