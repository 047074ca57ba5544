"""A round among bots at a real table, on a simulated clock, told line by line."""

import time
from collections.abc import Iterator
from functools import reduce
from itertools import cycle, islice
from random import Random
from typing import Final

from rich.console import Console
from rich.text import Text

from flashdown.bots.levels import LEVELS
from flashdown.rules.editions import EditionName
from flashdown.rules.options import Rules
from flashdown.table.commands import Received
from flashdown.table.opening import open_table
from flashdown.table.protocol.messages import WIRE_VERSION, Hello, NewTable
from flashdown.table.protocol.patches import room_after
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import State
from flashdown.table.simulated import SimulatedTable
from flashdown.terminal.narrator import Narrator
from flashdown.terminal.words import say

_SCREEN: Final = 1  # The connection that watches.
_SECONDS_ON_A_TERMINAL: Final = 4


def tell_round(edition: EditionName, players: int, seed: int) -> Iterator[Text]:
    states = _play(edition, players, Random(seed))
    room = reduce(room_after, states[1:], room_after(None, states[0]))
    seats, sheet = room.seats, room.sheet
    assert sheet is not None
    narrator = Narrator([seat.name for seat in seats])

    cast = ", ".join(
        say("demo.player", name=seat.name, level=say(f"level.{seat.level}").lower()) for seat in seats
    )
    yield Text(say("demo.title", edition=say(f"edition.{edition}"), seed=seed), "bold")
    yield Text(cast + "\n")
    for state in states:
        minutes, seconds = divmod(state.now // 1000, 60)
        for event in state.events:
            for line in narrator.tell(event):
                yield Text.assemble((f"{minutes:>2}:{seconds:02}  ", "dim"), line)
    yield Text("\n" + say("demo.left"))
    hands = [[card for card, _ in hand] for hand in sheet.hands]
    yield from narrator.tell_score(sheet.score, hands, room.settings.rules)


def _play(edition: EditionName, players: int, random: Random) -> list[State]:
    bots = tuple(islice(cycle(LEVELS), players))
    request = NewTable(Settings(Rules(edition, target=0)), bots=bots, start=True)
    table = SimulatedTable(open_table("DEMO", request, random, 0)[0], random)
    table.handle(Received(_SCREEN, Hello(WIRE_VERSION, screen=True)))
    while table.skip_to_wake():
        pass
    return [update for update in table.inbox[_SCREEN] if isinstance(update, State)]


def show_round(edition: EditionName, players: int, seed: int) -> None:
    console = Console(highlight=False, soft_wrap=True)
    lines = list(tell_round(edition, players, seed))
    pause = min(_SECONDS_ON_A_TERMINAL / len(lines), 0.1) if console.file.isatty() else 0
    for line in lines:
        console.print(line)
        time.sleep(pause)
