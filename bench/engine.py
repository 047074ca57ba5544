"""Random two-player play: our engine beside RLCard's UNO and OpenSpiel's crazy_eights, on one core.

    .venv/bin/python -m pip install rlcard open_spiel
    .venv/bin/python -m bench.engine [--runs N] [--seconds N] [--mypyc]

Only players' moves are counted, but dealing, chance and picking each move at random are all timed.
The contenders take turns in short runs, so that a busy moment on the machine hits them alike.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import pyspiel
import rlcard
from rlcard.games.uno import Game

from flashdown import Draw, Match, Rules, make_bot, rl
from scripts.compiled import install_compiled

CLASSIC = Rules("classic", target=0)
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


def crazy_eights():
    return pyspiel.load_game("crazy_eights", {"players": 2, "use_special_cards": True, "reshuffle": True})


def open_spiel(seed):
    game, moves = crazy_eights(), 0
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


def our_game_with_views(seed):
    moves, bot = 0, make_bot("random", seed)
    for number in range(ROUNDS):
        match = Match(CLASSIC, 2, seed * ROUNDS + number, dealer=number % 2)
        while not match.over:
            match.apply(bot.choose(match.view(match.asking)))
            moves += 1
    return moves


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
    "Flashdown, with views": our_game_with_views,
    "Flashdown, environment": our_environment,
}


def searching():
    """What a search does over and over, each on the same 50 games, 20 moves in."""
    matches, states = [], []
    while len(matches) < 50:
        match, state = Match(CLASSIC, 2, random.getrandbits(20)), crazy_eights().new_initial_state()
        moves = 0
        while moves < 20 and not match.over and not state.is_terminal():
            if not state.is_chance_node():
                match.apply(random.choice(match.legal_moves[:-1] or match.legal_moves))
                moves += 1
            state.apply_action(random.choice(state.legal_actions()))
        if moves == 20 and not match.over:
            matches.append(match)
            states.append(state)
    views = [match.view(match.asking) for match in matches]
    return {
        "OpenSpiel, clone": lambda _: len([state.clone() for state in states]),
        "copy()": lambda _: len([match.copy() for match in matches]),
        "copy(seed)": lambda seed: len([match.copy(seed) for match in matches]),
        "from_view, a new view": lambda seed: len([Match.from_view(view, seed) for view in views]),
        "from_view, again": lambda seed: len(
            [Match.from_view(view, seed) for view in views for _ in range(50)]
        ),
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
    steps = searching()
    rates = [[moves_a_second(step, seconds / 5) for step in steps.values()] for _ in range(runs)]
    for name, own in zip(steps, zip(*rates, strict=True), strict=True):
        print(f"{name:<26}{1e6 / median(own):>9.1f} microseconds")


def compiled(runs, seconds):
    with tempfile.TemporaryDirectory() as folder:
        install_compiled(Path(folder))
        again = [sys.executable, "-m", "bench.engine", f"--runs={runs}", f"--seconds={seconds}"]
        path = os.pathsep.join(filter(None, [folder, os.environ.get("PYTHONPATH")]))
        subprocess.run(again, env=os.environ | {"PYTHONPATH": path}, check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--runs", type=int, default=9)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each contender in each run")
    parser.add_argument(
        "--mypyc", action="store_true", help="time the compiled wheel, which needs a C compiler"
    )
    given = parser.parse_args()
    (compiled if given.mypyc else main)(given.runs, given.seconds)
