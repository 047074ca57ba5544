"""Plays one batch of a simulation's rounds, and counts what happened."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from ctypes import Structure, c_double, c_int, c_int64
from enum import IntEnum
from functools import partial
from itertools import islice
from time import perf_counter
from typing import Final

from msgspec import Struct, field

from flashdown.bots.levels import BOTS
from flashdown.bots.players import Bot
from flashdown.lab.round_file import round_file
from flashdown.lab.seeding import seed_generators
from flashdown.programs import imports_of, load_bot_class, own_traceback
from flashdown.rules.events import BY_CHOICE, Took
from flashdown.rules.formats.notation import parse_move
from flashdown.rules.moves import SeatMove
from flashdown.rules.options import Rules, partner_of
from flashdown.rules.play.match import Match
from flashdown.rules.play.reflexes import Reflexes
from flashdown.rules.refusal import IllegalMoveError
from flashdown.rules.view import View

LONGEST_ROUND: Final = 10_000  # Moves. Two bots that would rather draw than play never finish.
# Each batch has its own seed and its own bots, so it comes out the same in whichever process it runs.
BATCH: Final = 200

_Choose = Callable[[View], SeatMove | str]


class Task(IntEnum):
    LOADING = 0
    MAKING = 1
    CHOOSING = 2


class Logbook(Structure):
    """What a worker is doing, in shared memory that its parent can read even if it hangs or dies."""

    _fields_ = (
        ("began", c_double),  # When the bot was called, or 0 while no bot runs.
        ("task", c_int),
        ("player", c_int),
        ("round", c_int64),
        ("manual", c_int),  # A bit for each seat.
        ("moves", c_int),
        ("choices", c_int * LONGEST_ROUND),  # Each move's place among the legal ones.
    )

    def begin(self, task: Task, player: int) -> None:
        self.task, self.player, self.began = task, player, perf_counter()

    def end(self) -> float:
        """Returns the seconds taken, which are never fewer than `waited` has returned."""
        began: float = self.began
        self.began = 0
        return perf_counter() - began

    def waited(self) -> float:
        """How long the bot that is running has been at it."""
        now = perf_counter()
        began: float = self.began
        return max(now - began, 0) if began else 0


class Simulation(Struct, frozen=True):
    rules: Rules
    players: tuple[str, ...]
    reflexes: tuple[Reflexes, ...]
    rounds: int
    seed: int
    seconds: float | None = None  # For a move.
    saved_as: tuple[str, ...] = ()  # The players' names, if the rounds are to be saved.


class Fault(Struct, frozen=True):
    player: int
    round: int
    cause: str
    record: str | None  # The match, just before the bot was asked.


class Totals(Struct):
    """Players are numbered as in `Simulation.players`, wherever they sat."""

    wins: Counter[int] = field(default_factory=Counter)
    seat_wins: Counter[int] = field(default_factory=Counter)  # To the left from whoever began.
    points: Counter[int] = field(default_factory=Counter)  # Left in their rivals' hands, when they won.
    lengths: Counter[int] = field(default_factory=Counter)  # How many rounds took each number of moves.
    penalties: Counter[tuple[int, str]] = field(default_factory=Counter)  # Cards, by player and cause.
    saved: list[str] = []  # A batch's rounds as files. They are not added up.
    fault: Fault | None = None

    def add(self, other: "Totals") -> None:
        self.wins.update(other.wins)
        self.seat_wins.update(other.seat_wins)
        self.points.update(other.points)
        self.lengths.update(other.lengths)
        self.penalties.update(other.penalties)
        self.fault = self.fault or other.fault


class _TooSlowError(Exception):
    pass


def too_slow(seconds: float) -> str:
    return f"took more than {seconds:g} s"


def play_batch(simulation: Simulation, first: int, log: Logbook | None = None) -> Totals:
    """Users' bots and a time limit need a `log`. Raises ProgramError if a bot cannot be loaded."""
    own_luck, shared_seed, deals = _seeds(simulation, first)
    switches = [_import_switch(name) for name in simulation.players]  # Before any bot can change the folder.
    totals, makers, bots = Totals(), list[Callable[[], Bot]](), list[Bot]()
    for player, name in enumerate(simulation.players):
        if log:
            log.round = first
            log.begin(Task.LOADING, player)
        makers.append(partial(BOTS[name], own_luck[player]) if name in BOTS else load_bot_class(name))
    if log:  # Our own bots have their own generators.
        seed_generators(shared_seed)
    choosers: list[_Choose] = []
    for player, make in enumerate(makers):
        if log:
            log.begin(Task.MAKING, player)
        try:
            switches[player]()
            bots.append(make())
        except (Exception, SystemExit) as error:
            return Totals(fault=Fault(player, first, f"cannot be made:\n{own_traceback(error)}", None))
        choosers.append(_logged(simulation, player, bots[-1], log) if log else bots[-1].choose)
    if log:
        log.end()
    for number, seed in zip(range(first, simulation.rounds), deals, strict=False):
        _play_round(simulation, bots, choosers, number, seed, totals, log)
        if totals.fault:
            break
    return totals


def logged_match(simulation: Simulation, log: Logbook) -> Match:
    """Rebuilds the match of a worker that has hung or died, from its log."""
    done = log.round % BATCH
    seed = next(islice(_seeds(simulation, log.round - done)[2], done, None))
    manual = [seat for seat in range(len(simulation.players)) if log.manual >> seat & 1]
    match = _deal(simulation, log.round, seed, _seating(simulation, log.round), manual)
    for place in log.choices[: log.moves]:
        match.apply(match.legal_moves[place])
    return match


def _seeds(simulation: Simulation, first: int) -> tuple[list[random.Random], int, Iterator[int]]:
    """Each player's generator, a seed for the global ones, and one for each deal.

    No bot draws on the deals' luck, so a seed deals the same cards whoever plays.
    """
    luck = random.Random(f"{simulation.seed} {first}")
    own = [random.Random(luck.getrandbits(64)) for _ in simulation.players]
    return own, luck.getrandbits(32), (luck.getrandbits(64) for _ in range(BATCH))


def _import_switch(name: str) -> Callable[[], None]:
    """What to call before a bot runs, so that it finds its own modules and folder."""
    return (lambda: None) if name in BOTS else imports_of(name).enter


def _logged(simulation: Simulation, player: int, bot: Bot, log: Logbook) -> _Choose:
    enter, seconds = _import_switch(simulation.players[player]), simulation.seconds

    def choose(view: View) -> SeatMove | str:
        enter()
        log.begin(Task.CHOOSING, player)
        move = bot.choose(view)
        taken = log.end()
        if seconds and taken > seconds:
            raise _TooSlowError(too_slow(seconds))
        return move

    return choose


def _apply_and_log(match: Match, log: Logbook, move: SeatMove | str) -> None:
    legal = match.legal_moves
    match.apply(move)
    log.choices[log.moves] = legal.index(parse_move(move) if isinstance(move, str) else move)
    log.moves += 1


def _seating(simulation: Simulation, number: int) -> list[int]:
    count = len(simulation.players)
    # Partners are listed one after the other, and sit opposite each other.
    order = [*range(0, count, 2), *range(1, count, 2)] if simulation.rules.partners else range(count)
    # Each player takes each seat in turn, then the deal moves on, and then the order is mirrored.
    lap, shift = divmod(number, count)
    way = -1 if lap // count % 2 else 1
    return [order[(way * seat + shift) % count] for seat in range(count)]


def _deal(simulation: Simulation, number: int, seed: int, seated: Sequence[int], manual: list[int]) -> Match:
    count, reflexes = len(seated), [simulation.reflexes[player] for player in seated]
    return Match(
        simulation.rules, count, seed, manual=manual, reflexes=reflexes, dealer=number // count % count
    )


def _play_round(
    simulation: Simulation,
    bots: list[Bot],
    by_player: list[_Choose],
    number: int,
    seed: int,
    totals: Totals,
    log: Logbook | None,
) -> None:
    count, seated = len(bots), _seating(simulation, number)
    choosers = [by_player[player] for player in seated]
    manual = [seat for seat, player in enumerate(seated) if getattr(bots[player], "manual", False)]
    match = _deal(simulation, number, seed, seated, manual)
    moves, view = 0, match.view
    apply: Callable[[SeatMove | str], None] = match.apply
    if log:
        log.round, log.moves, log.manual = number, 0, sum(1 << seat for seat in manual)
        apply = partial(_apply_and_log, match, log)
    starter = view(match.asking).turn  # Another seat may be offered a jump-in before it.
    starter = match.asking if starter is None else starter
    while not match.over and moves < LONGEST_ROUND:
        seat = match.asking
        try:
            move = choosers[seat](view(seat))
        except _TooSlowError as error:
            totals.fault = Fault(seated[seat], number, str(error), match.save())
            return
        except (Exception, SystemExit) as error:
            totals.fault = Fault(
                seated[seat], number, f"raised an error:\n{own_traceback(error)}", match.save()
            )
            return
        try:
            apply(move)
        except IllegalMoveError as error:
            totals.fault = Fault(seated[seat], number, f"made a bad choice: {error}", match.save())
            return
        moves += 1
    totals.lengths[moves] += 1
    for score in match.results:
        side = [
            seat for seat in (score.out, partner_of(simulation.rules, score.out, count)) if seat is not None
        ]
        for seat in side:
            totals.wins[seated[seat]] += 1
            totals.seat_wins[(seat - starter) % count] += 1
            totals.points[seated[seat]] += sum(score.left) - sum(score.left[own] for own in side)
    for event in match.history:
        if type(event) is Took and event.cause not in BY_CHOICE:
            totals.penalties[seated[event.seat], event.cause] += event.count
    if simulation.saved_as:
        totals.saved.append(round_file(match, [simulation.saved_as[player] for player in seated]))
