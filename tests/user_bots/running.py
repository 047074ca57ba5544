"""Bots' files, and their processes."""

from textwrap import dedent, indent

import pytest

from flashdown import Match, Rules
from flashdown.user_bots.faults import BotFault
from flashdown.user_bots.finding import find_bot
from flashdown.user_bots.process import BotLimits, BotProcess

PATIENT = 100  # Seconds, so that a slow machine costs no healthy bot a move.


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


def start(folder, files, typed=None, luck=0, prints=False, **limits):
    """The bot is the first of the files, unless another is `typed`."""
    source = find_bot(str(write(folder, files) / (typed or next(iter(files)))))
    within = BotLimits(**{"to_move": PATIENT, "to_load": PATIENT} | limits)
    return BotProcess(source, within, luck, prints=prints)


def first_view(seed=1):
    match = Match(Rules("classic", target=0), 2, seed)
    return match.view(match.asking)


def fault_of(process, view=None, **keys):
    with pytest.raises(BotFault) as caught:
        process.choose(view or first_view(), **keys)
    return caught.value
