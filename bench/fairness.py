"""How often slow and quick people win at Showdown, left alone and with "Even it up"."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from math import sqrt
from random import Random
from statistics import mean, stdev
from typing import Final

import click
from msgspec.structs import replace

from flashdown.bots.levels import PROFILES, make_bot
from flashdown.rules.formats.notation import parse_action, spell_action
from flashdown.rules.moves import CallUno, Play
from flashdown.rules.options import Rules
from flashdown.rules.view import View
from flashdown.table.commands import Received
from flashdown.table.opening import open_table
from flashdown.table.protocol.messages import (
    WIRE_VERSION,
    Act,
    EvenUp,
    Hello,
    Hit,
    Join,
    Message,
    NewTable,
    Start,
)
from flashdown.table.protocol.patches import room_after
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import Cue, PlayInfo, Refused, Room, State
from flashdown.table.simulated import SimulatedTable

REFLEXES: Final = (300, 450, 600)
ROUNDS_AT_A_TABLE: Final = 10
_RULES: Final = Rules("showdown", target=0)
_SEATINGS: Final = list(permutations(REFLEXES))

Wins = Counter[int]  # The rounds won at one table, by reflex.


class Person:
    """Knows only what a page is sent. Plays a normal bot's cards, and always calls UNO."""

    room: Room
    play: PlayInfo

    def __init__(self, table: SimulatedTable, seat: int, reflex: int, random: Random) -> None:
        self.profile = replace(PROFILES["normal"], reflex=reflex)
        self.cue: Cue | None = None
        self._table = table
        self._seat = seat  # Also the number of the connection.
        self._mind = make_bot("normal", random)
        self.send(Hello(WIRE_VERSION))
        self.send(Join(f"Reflex {reflex}"))
        table.measure(seat, 0)

    def send(self, message: Message) -> None:
        self._table.handle(Received(self._seat, message))

    def look(self) -> None:
        for update in self._table.inbox.pop(self._seat, []):
            if isinstance(update, State):
                self.room = update.room or room_after(self.room, update)
                if update.scene and update.scene.play:
                    self.play = update.scene.play
            elif isinstance(update, Cue):
                self.cue = update
            elif isinstance(update, Refused):
                raise RuntimeError(f"the table refused a simulated person: {update.refusal}")

    def move(self) -> None:
        view = self._view()
        move = self._mind.choose(view)
        if isinstance(move, Play) and CallUno(self._seat) in view.legal:
            self.send(Act("uno"))
        self.send(Act(spell_action(move), self.play.turn))

    def _view(self) -> View:
        play = self.play
        return View(
            seat=self._seat,
            rules=_RULES,
            turn=play.actor,
            legal=tuple(parse_action(self._seat, action) for action in play.legal),
            history=(),  # A normal bot remembers nothing.
            **{name: getattr(play, name) for name in _SHOWN_AS_IN_A_VIEW},
        )


_SHOWN_AS_IN_A_VIEW: Final = set(View.__struct_fields__) & set(PlayInfo.__struct_fields__) - {"turn", "legal"}


def _race(table: SimulatedTable, racers: Sequence[Person], cue: Cue, random: Random) -> None:
    cued = table.now
    times = {racer: racer.profile.reaction_time(random) for racer in racers}
    for racer in sorted(racers, key=times.__getitem__):
        table.wait(cued + times[racer] - table.now)
        racer.send(Hit(cue.turn, cue.token, times[racer]))


def _play_round(table: SimulatedTable, people: Sequence[Person], accepts: bool, random: Random) -> Person:
    """Returns who went out."""
    host = people[0]
    host.send(Start())
    while True:
        for person in people:
            person.look()
        play = host.play
        if accepts and host.room.struggling is not None:
            host.send(EvenUp(accept=True))
        elif host.room.sheet:
            return people[host.room.sheet.score.out]
        elif play.timers.race and host.cue and host.cue.turn == play.turn:
            _race(table, [people[seat] for seat in play.timers.race.racers], host.cue, random)
        elif play.actor is not None and people[play.actor].play.legal:
            people[play.actor].move()
        elif not table.skip_to_wake():
            raise RuntimeError("the table is stuck")


def simulate(tables: int, accepts: bool, seed: int) -> list[Wins]:
    """Each table is new and has the next seating, so the rounds before the offer count too."""
    random, results = Random(seed), []
    for number in range(tables):
        opened, _ = open_table("CDFHJ", NewTable(Settings(_RULES)), random, 0)
        table = SimulatedTable(opened, random)
        seating = _SEATINGS[number % len(_SEATINGS)]
        people = [Person(table, seat, reflex, random) for seat, reflex in enumerate(seating)]
        winners = [_play_round(table, people, accepts, random) for _ in range(ROUNDS_AT_A_TABLE)]
        results.append(Counter(winner.profile.reflex for winner in winners))
    return results


def share(results: Sequence[Wins], reflex: int) -> tuple[float, float]:
    """The share of rounds won, and half its 95% interval. A table is one sample, as its rounds are linked."""
    shares = [wins[reflex] / ROUNDS_AT_A_TABLE for wins in results]
    return mean(shares), 1.96 * stdev(shares) / sqrt(len(shares))


@click.command(help=__doc__)
@click.option("--tables", type=click.IntRange(2), default=300, show_default=True, help="Tables in each row.")
@click.option("--seed", default=1, show_default=True)
def main(tables: int, seed: int) -> None:
    click.echo(
        f"Share of rounds won, with 95% intervals: {tables} tables of {ROUNDS_AT_A_TABLE} rounds a row"
    )
    click.echo(" " * 12 + "".join(f"{reflex:>12} ms" for reflex in REFLEXES))
    for label, accepts in (("Left alone", False), ("Even it up", True)):
        results = simulate(tables, accepts, seed)
        shares = (share(results, reflex) for reflex in REFLEXES)
        click.echo(f"{label:12}" + "".join(f"{won:8.1%} ± {margin:.1%}" for won, margin in shares))


if __name__ == "__main__":
    main()
