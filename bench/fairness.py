"""How often slow and quick people win: with and without a child's help, and with and without "Even it up"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, permutations
from math import sqrt
from random import Random
from statistics import mean, stdev
from typing import Final, Literal, NamedTuple

import click

from flashdown.bots.levels import make_bot, reaction_time
from flashdown.rules.editions import EditionName
from flashdown.rules.formats.notation import parse_action, spell_action
from flashdown.rules.moves import Play, Press, SeatMove, Slap
from flashdown.rules.options import Rules
from flashdown.rules.view import View
from flashdown.table.commands import Received
from flashdown.table.opening import open_table
from flashdown.table.protocol.messages import (
    WIRE_VERSION,
    Act,
    ChooseHelp,
    EvenUp,
    Hello,
    Hit,
    Join,
    Message,
    NewTable,
    Start,
    Tap,
    ToLobby,
)
from flashdown.table.protocol.patches import room_after
from flashdown.table.protocol.settings import Settings, form_of
from flashdown.table.protocol.updates import Cue, PlayInfo, Refused, Room, State
from flashdown.table.simulated import SimulatedTable

ROUNDS_AT_A_TABLE: Final = 10
_TURN_SPREAD: Final = 0.3  # The sigma of a turn's lognormal time.
_CHOOSING: Final = 0.8  # The part of that time which choosing a card takes. A later step takes the rest.
_REMINDED_AFTER: Final = 10_000  # Of a forgotten press that no clock ends.
_GIVEN_UP_AFTER: Final = 3_600_000  # A child who keeps running out of time can end up with the whole deck.


class Habits(NamedTuple):
    """Times are medians, in milliseconds."""

    reflex: int
    turn: int = 0
    forgets: float = 0  # The share of the presses that end a turn.


RACERS: Final = (Habits(300), Habits(450), Habits(600))
CHILD: Final = Habits(800, 7000, 0.2)
FAMILY: Final = (CHILD, Habits(350, 2500), Habits(450, 2500))

Remedy = Literal["none", "child", "even_up"]
Wins = Counter[int]  # The rounds won at one table, by reflex.


class Person:
    """Knows only what a page is sent. Plays a normal bot's cards, and always calls UNO."""

    room: Room
    play: PlayInfo

    def __init__(self, table: SimulatedTable, seat: int, habits: Habits, random: Random) -> None:
        self.habits = habits
        self.cue: Cue | None = None
        self._table = table
        self._seat = seat  # Also the number of the connection.
        self._random = random
        self._mind = make_bot("normal", random)
        self._planned_for: tuple[int, str, int] | None = None
        self._plan: tuple[SeatMove, int]  # The next move, and when it is made.
        self._turn_time = 0.0
        self.send(Hello(WIRE_VERSION))
        self.send(Join(f"Reflex {habits.reflex}"))
        table.measure(seat, 0)

    def send(self, message: Message) -> None:
        self._table.handle(Received(self._seat, message))

    def look(self) -> None:
        for update in self._table.inbox.pop(self._seat, []):
            if isinstance(update, State):
                self.room = update.room or room_after(self.room, update)
                if update.scene and update.scene.play:
                    self.play = update.scene.play
                    if update.scene.missed_turn:  # They are still there, so no bot takes their seat.
                        self.send(Tap())
            elif isinstance(update, Cue):
                self.cue = update
            elif isinstance(update, Refused):
                raise RuntimeError(f"the table refused a simulated person: {update.refusal}")

    @property
    def has_turn(self) -> bool:
        calls = ("uno", "catch")
        return self.play.actor == self._seat and any(not each.startswith(calls) for each in self.play.legal)

    def take_step(self) -> None:
        """Makes their next move, or lets time pass until it is due or the table does something first."""
        table, play = self._table, self.play
        if (situation := (play.turn, play.phase, len(play.hand))) != self._planned_for:
            if self._planned_for is None or play.turn != self._planned_for[0]:
                self._turn_time = self.habits.turn * self._random.lognormvariate(0, _TURN_SPREAD)
            move = self._mind.choose(self._view())
            self._planned_for, self._plan = situation, (move, table.now + self._time_for(move))
        move, due = self._plan
        if table.wake is not None and table.wake <= due:
            table.skip_to_wake()
            return
        table.wait(max(due - table.now, 0))
        if isinstance(move, Play) and "uno" in play.legal:
            self.send(Act("uno"))
        self.send(Act(spell_action(move), play.turn))
        self._planned_for = (play.turn, "", 0)

    def _time_for(self, move: SeatMove) -> int:
        if isinstance(move, Press | Slap) and self._random.random() < self.habits.forgets:
            return _GIVEN_UP_AFTER if self.play.timers.clock else _REMINDED_AFTER
        return round(self._turn_time * (_CHOOSING if self.play.phase == "turn" else 1 - _CHOOSING))

    def _view(self) -> View:
        play = self.play
        return View(
            seat=self._seat,
            rules=self.room.settings.rules,
            turn=play.actor,
            legal=tuple(parse_action(self._seat, action) for action in play.legal),
            history=(),  # A normal bot remembers nothing.
            **{name: getattr(play, name) for name in _SHOWN_AS_IN_A_VIEW},
        )


_SHOWN_AS_IN_A_VIEW: Final = set(View.__struct_fields__) & set(PlayInfo.__struct_fields__) - {"turn", "legal"}


def _race(table: SimulatedTable, racers: Sequence[Person], cue: Cue, random: Random) -> None:
    cued = table.now
    times = {racer: reaction_time(racer.habits.reflex, random) for racer in racers}
    for racer in sorted(racers, key=times.__getitem__):
        table.wait(cued + times[racer] - table.now)
        racer.send(Hit(cue.turn, cue.token, times[racer]))


def _play_round(
    table: SimulatedTable, people: Sequence[Person], remedy: Remedy, random: Random
) -> int | None:
    """Returns the reflex of whoever went out, or None if the round was given up."""
    host, dealt = people[0], table.now
    host.send(Start())
    while table.now < dealt + _GIVEN_UP_AFTER:
        for person in people:
            person.look()
        play = host.play
        if remedy == "even_up" and host.room.struggling is not None:
            host.send(EvenUp(accept=True))
        elif host.room.sheet:
            return people[host.room.sheet.score.out].habits.reflex
        elif play.timers.race and host.cue and host.cue.turn == play.turn:
            _race(table, [people[seat] for seat in play.timers.race.racers], host.cue, random)
        elif play.actor is not None and people[play.actor].has_turn:
            people[play.actor].take_step()
        elif not table.skip_to_wake():
            raise RuntimeError("the table is stuck")
    host.send(ToLobby())
    return None


def single_rounds(edition: EditionName, pace: str = "normal") -> Settings:
    return Settings(Rules(edition, target=0)).with_options(form_of(edition).paces[pace])


def simulate(settings: Settings, group: Sequence[Habits], remedy: Remedy, seed: int) -> Iterator[Wins]:
    """Each table is new and has the next seating, so the rounds before an offer count too."""
    random = Random(seed)
    for seating in cycle(permutations(group)):
        opened, _ = open_table("CDFHJ", NewTable(settings), random, 0)
        table = SimulatedTable(opened, random)
        people = [Person(table, seat, habits, random) for seat, habits in enumerate(seating)]
        if remedy == "child":
            host = people[0]
            host.look()
            host.send(ChooseHelp(host.room.seats[seating.index(CHILD)].id, "child"))
        winners = [_play_round(table, people, remedy, random) for _ in range(ROUNDS_AT_A_TABLE)]
        yield Counter(winner for winner in winners if winner)


def share(results: Sequence[Wins], reflex: int) -> tuple[float, float]:
    """The share of rounds won, and half its 95% interval. A table is one sample, as its rounds are linked."""
    shares = [wins[reflex] / ROUNDS_AT_A_TABLE for wins in results]
    return mean(shares), 1.96 * stdev(shares) / sqrt(len(shares))


def _print_rows(
    group: Sequence[Habits], rows: dict[str, tuple[Settings, Remedy]], tables: int, seed: int
) -> None:
    click.echo(" " * 32 + "".join(f"{each.reflex:>12} ms" for each in group))
    for label, (settings, remedy) in rows.items():
        results = list(islice(simulate(settings, group, remedy, seed), tables))
        shares = (share(results, each.reflex) for each in group)
        click.echo(f"{label:32}" + "".join(f"{won:8.1%} ± {margin:.1%}" for won, margin in shares))


@click.command(help=__doc__)
@click.option("--tables", type=click.IntRange(2), default=60, show_default=True, help="Tables in each row.")
@click.option("--seed", default=1, show_default=True)
def main(tables: int, seed: int) -> None:
    click.echo(
        f"Share of rounds won, with 95% intervals: {tables} tables of {ROUNDS_AT_A_TABLE} rounds a row"
    )
    family: dict[str, tuple[Settings, Remedy]] = {
        f"{edition}, {pace}, help: {remedy}": (single_rounds(edition, pace), remedy)
        for edition in ("flash", "showdown")
        for pace in ("normal", "relaxed")
        for remedy in ("none", "child")
    }
    _print_rows(FAMILY, family, tables, seed)
    showdown = single_rounds("showdown")
    _print_rows(RACERS, {"Left alone": (showdown, "none"), "Even it up": (showdown, "even_up")}, tables, seed)


if __name__ == "__main__":
    main()
