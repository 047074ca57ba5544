"""Entrants' files, and contests between them."""

import json
from textwrap import dedent, indent

from click.testing import CliRunner

from flashdown import Rules
from flashdown.cli import main
from flashdown.lab.tournament.bot_process import BotLimits
from flashdown.lab.tournament.contest import play_contest
from flashdown.lab.tournament.entrants import find_entrants
from flashdown.lab.tournament.plan import Plan
from flashdown.lab.tournament.standings import standings

PATIENT = 100  # Seconds, so that a slow machine costs no healthy bot a round.


def bot(choose="", top="", members=""):
    """It plays its first legal move, unless `choose` does something else first."""
    body = indent(dedent(choose), " " * 8)
    return (
        f"import os, random, sys\n{dedent(top)}\nclass Mine:\n{indent(dedent(members), '    ')}\n"
        f"    def choose(self, view):\n{body}\n        return view.legal[0]\n"
    )


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def run(folder, *flags):
    usual = ["--seed", "1", "--rounds", "2", "--jobs", "2", "--seconds", PATIENT]
    return CliRunner().invoke(main, ["tournament", *map(str, [folder, *usual, *flags])])


def results(folder, *flags):
    done = run(folder, "--json", *flags)
    assert done.exit_code == 0, done.output
    return json.loads(done.stdout)


def by_name(found):
    return {each["name"]: each for each in found["ranking"]}


def contest(folder, *levels, rounds=1, seats=2, **limits):
    """For the limits that no flag sets. Returns the standings by name."""
    entrants, _ = find_entrants(folder, levels)
    within = BotLimits(**{"to_move": PATIENT, "to_load": PATIENT} | limits)
    plan = Plan(Rules("classic", target=0), tuple(entrants), seats, rounds, 1, within)
    tally = play_contest(plan, 2, None, lambda stage, steps: lambda: None)
    return {each.name: each for each in standings(plan, tally).ranking}
