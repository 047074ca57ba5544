"""Plays a simulation's batches of matches, and counts what happened. A single round is a match to 0."""

import random
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from time import perf_counter
from typing import Final, NamedTuple

from msgspec import Struct, field

from flashdown.bots.levels import BOTS
from flashdown.lab.pace import event_seconds, move_seconds
from flashdown.rules.events import BY_CHOICE, Took
from flashdown.rules.moves import SeatMove
from flashdown.rules.options import Rules, partner_of
from flashdown.rules.play.match import Match
from flashdown.rules.play.reflexes import Reflexes
from flashdown.rules.view import View
from flashdown.table.play.minutes import BETWEEN_ROUNDS
from flashdown.user_bots.faults import BotFault, BotInterrupted
from flashdown.user_bots.finding import BotSource
from flashdown.user_bots.process import BotLimits, BotProcess

LONGEST_ROUND: Final = 10_000  # Moves. Two bots that would rather draw than play never finish.
TO_LOAD: Final = 30.0  # Seconds that a bot has at least to be loaded, if its moves have a limit.
_ROUNDS_IN_A_BATCH: Final = 200
_MATCHES_IN_A_BATCH: Final = 20

_Choose = Callable[[View], SeatMove]


class Simulation(Struct, frozen=True):
    rules: Rules
    players: tuple[str | BotSource, ...]
    reflexes: tuple[Reflexes, ...]
    count: int  # Of rounds, or of whole matches.
    seed: int
    whole_matches: bool = False
    seconds: float | None = None  # For a move.
    saved_as: tuple[str, ...] = ()  # The players' names, if the rounds are to be saved.

    @property
    def batches(self) -> range:
        """The first match of each. A batch has its own seed and new bots, so any process may play it."""
        return range(0, self.count, _MATCHES_IN_A_BATCH if self.whole_matches else _ROUNDS_IN_A_BATCH)


class Fault(Exception):  # noqa: N818
    """A bot has failed, which ends the simulation. Matches and their rounds are numbered from 0."""

    def __init__(
        self, player: int, cause: str, match: int | None = None, round_: int = 0, record: str | None = None
    ) -> None:
        super().__init__(player, cause, match, round_, record)
        self.player, self.cause, self.match, self.round = player, cause, match, round_
        self.record = record  # The match, just before the bot was asked.


class Totals(Struct):
    """Players are numbered as in `Simulation.players`, wherever they sat."""

    wins: Counter[int] = field(default_factory=Counter)
    seat_wins: Counter[int] = field(default_factory=Counter)  # To the left from whoever began.
    points: Counter[int] = field(default_factory=Counter)  # Left in their rivals' hands, when they won.
    lengths: Counter[int] = field(default_factory=Counter)  # How many rounds took each number of moves.
    penalties: Counter[tuple[int, str]] = field(default_factory=Counter)  # Cards, by player and cause.
    match_winners: Counter[frozenset[int]] = field(default_factory=Counter)  # Nobody, if it was stopped.
    match_rounds: Counter[int] = field(default_factory=Counter)
    match_seconds: Counter[int] = field(default_factory=Counter)  # At a table.

    def add(self, other: "Totals") -> None:
        for name in self.__struct_fields__:
            getattr(self, name).update(getattr(other, name))


class Batch(Struct):
    totals: Totals = field(default_factory=Totals)
    saved: list[tuple[int, int, str]] = []  # Each round's match, its number in that, and its file.
    fault: Fault | None = None


class _Bot(NamedTuple):
    choose: _Choose
    manual: bool


def play_batches(
    simulation: Simulation, firsts: Iterable[int], keyboard: bool = False
) -> Generator[Batch, None, None]:
    """It ends with a batch that has a fault. Users' bots are loaded once, and end with the generator."""
    batch = Batch()
    with ExitStack() as stack:
        try:
            processes = _load(simulation, stack, keyboard)
            for first in firsts:
                _play_batch(simulation, processes, first, batch)
                yield batch
                batch = Batch()
        except Fault as fault:
            batch.fault = fault
            yield batch


def _load(simulation: Simulation, stack: ExitStack, keyboard: bool) -> dict[BotSource, BotProcess]:
    seconds, luck = simulation.seconds, random.Random(str(simulation.seed)).getrandbits(32)
    limits = BotLimits(to_move=seconds, to_load=seconds and max(seconds, TO_LOAD))
    processes = {
        source: stack.enter_context(BotProcess(source, limits, luck, prints=True, keyboard=keyboard))
        for source in dict.fromkeys(simulation.players)
        if isinstance(source, BotSource)
    }
    for source, process in processes.items():
        with _blaming(simulation.players.index(source)):
            process.wait_until_loaded()
    return processes


@contextmanager
def _blaming(player: int) -> Iterator[None]:
    try:
        yield
    except (BotFault, BotInterrupted) as fault:
        raise Fault(player, fault.cause) from None


def _play_batch(
    simulation: Simulation, processes: Mapping[BotSource, BotProcess], first: int, batch: Batch
) -> None:
    # No bot draws on the deals' luck, so a seed deals the same cards whoever plays.
    luck = random.Random(f"{simulation.seed} {first}")
    own_luck = [random.Random(luck.getrandbits(64)) for _ in simulation.players]
    users_luck = luck.getrandbits(32)
    for place, (source, process) in enumerate(processes.items()):
        with _blaming(simulation.players.index(source)):
            process.renew(users_luck ^ place)  # Two bots must not draw the same numbers.
    bots = [
        _Bot(partial(processes[each].choose, instance=player), processes[each].manual)
        if isinstance(each, BotSource)
        else _Bot(_limited(BOTS[each](own_luck[player]).choose, simulation.seconds), False)
        for player, each in enumerate(simulation.players)
    ]
    for number in range(first, min(first + simulation.batches.step, simulation.count)):
        _play_match(simulation, bots, number, luck.getrandbits(64), batch)


def _limited(choose: _Choose, seconds: float | None) -> _Choose:
    """Our own bots always answer, so it is enough to time them."""
    if seconds is None:
        return choose

    def choose_in_time(view: View) -> SeatMove:
        began, move = perf_counter(), choose(view)
        if perf_counter() - began > seconds:
            raise BotFault(f"took more than {seconds:g} s")
        return move

    return choose_in_time


def _seating(simulation: Simulation, number: int) -> list[int]:
    count = len(simulation.players)
    # Partners are listed one after the other, and sit opposite each other.
    order = [*range(0, count, 2), *range(1, count, 2)] if simulation.rules.partners else range(count)
    # Each player takes each seat in turn, then the deal moves on, and then the order is mirrored.
    lap, shift = divmod(number, count)
    way = -1 if lap // count % 2 else 1
    return [order[(way * seat + shift) % count] for seat in range(count)]


def _play_match(simulation: Simulation, bots: Sequence[_Bot], number: int, seed: int, batch: Batch) -> None:
    count, seated, totals = len(bots), _seating(simulation, number), batch.totals
    manual = [seat for seat, player in enumerate(seated) if bots[player].manual]
    reflexes = [simulation.reflexes[player] for player in seated]
    match = Match(
        simulation.rules, count, seed, manual=manual, reflexes=reflexes, dealer=number // count % count
    )
    choosers = [bots[player].choose for player in seated]
    rounds, seconds, finished = 0, 0.0, True
    while finished and not match.over:
        try:
            seconds += _play_round(match, choosers, seated, totals, simulation.whole_matches)
        except (BotFault, BotInterrupted) as fault:
            raise Fault(seated[match.asking], fault.cause, number, rounds, match.save()) from None
        finished = len(match.results) > rounds
        if simulation.saved_as:
            names = [simulation.saved_as[player] for player in seated]
            batch.saved.append(
                (number, rounds, match.save_finished(names) if finished else match.save(names))
            )
        rounds += 1
    if simulation.whole_matches:
        totals.match_winners[frozenset(seated[seat] for seat in match.winners)] += 1
        totals.match_rounds[rounds] += 1
        totals.match_seconds[round(seconds) + (rounds - 1) * BETWEEN_ROUNDS] += 1


def _play_round(
    match: Match, choosers: Sequence[_Choose], seated: Sequence[int], totals: Totals, timed: bool
) -> float:
    """Adds the round to `totals`. If it is `timed`, returns the seconds that it would take at a table."""
    moves, seconds, results, before = 0, 0.0, match.results, len(match.results)
    starter = match.view(match.asking).turn  # Another seat may be offered a jump-in before it.
    starter = match.asking if starter is None else starter
    while len(results) == before and moves < LONGEST_ROUND:
        view = match.view(seat := match.asking)
        match.apply(move := choosers[seat](view))
        moves += 1
        if timed:
            seconds += move_seconds(view, move)
    totals.lengths[moves] += 1
    for score in results[before:]:
        partner = partner_of(match.rules, score.out, match.players)
        side = [score.out] if partner is None else [score.out, partner]
        for seat in side:
            totals.wins[seated[seat]] += 1
            totals.seat_wins[(seat - starter) % match.players] += 1
            totals.points[seated[seat]] += sum(score.left) - sum(score.left[own] for own in side)
    history = match.finished_history if results[before:] else match.history
    for event in history:
        if type(event) is Took and event.cause not in BY_CHOICE:
            totals.penalties[seated[event.seat], event.cause] += event.count
    return seconds + event_seconds(match.rules, history) if timed else 0
