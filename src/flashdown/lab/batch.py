"""Plays one batch of a simulation's rounds, and counts what happened."""

import random
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Final

from msgspec import Struct, field

from flashdown.bots.levels import BOTS
from flashdown.bots.players import Bot
from flashdown.lab.logbook import LONGEST_ROUND, Logbook, Task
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

# Each batch has its own seed and its own bots, so it comes out the same in whichever process it runs.
BATCH: Final = 200

_Choose = Callable[[View], SeatMove | str]


class Plan(Struct, frozen=True):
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


class Tally(Struct):
    """Players are numbered in the order of the plan, wherever they sat."""

    wins: Counter[int] = field(default_factory=Counter)
    seat_wins: Counter[int] = field(default_factory=Counter)  # To the left from whoever began.
    points: Counter[int] = field(default_factory=Counter)  # Left in their rivals' hands, when they won.
    lengths: Counter[int] = field(default_factory=Counter)  # How many rounds took each number of moves.
    penalties: Counter[tuple[int, str]] = field(default_factory=Counter)  # Cards, by player and cause.
    saved: list[str] = []  # A batch's rounds as files. They are not added up.
    fault: Fault | None = None

    def add(self, other: "Tally") -> None:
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


def play_batch(plan: Plan, first: int, log: Logbook | None = None) -> Tally:
    """Users' bots and a time limit need a `log`. Raises ProgramError if a bot cannot be loaded."""
    own_luck, shared_seed, deals = _luck(plan, first)
    entrances = [_entrance(name) for name in plan.players]  # Before any bot can change the folder.
    tally, makers, bots = Tally(), list[Callable[[], Bot]](), list[Bot]()
    for player, name in enumerate(plan.players):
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
            entrances[player]()
            bots.append(make())
        except (Exception, SystemExit) as error:
            return Tally(fault=Fault(player, first, f"cannot be made:\n{own_traceback(error)}", None))
        choosers.append(_logged(plan, player, bots[-1], log) if log else bots[-1].choose)
    if log:
        log.end()
    for number, seed in zip(range(first, plan.rounds), deals, strict=False):
        _play_round(plan, bots, choosers, number, seed, tally, log)
        if tally.fault:
            break
    return tally


def logged_match(plan: Plan, log: Logbook) -> Match:
    """The match as it stood in a worker that can no longer be asked for it."""
    done = log.round % BATCH
    seed = next(islice(_luck(plan, log.round - done)[2], done, None))
    manual = [seat for seat in range(len(plan.players)) if log.manual >> seat & 1]
    match = _deal(plan, log.round, seed, _seating(plan, log.round), manual)
    for place in log.choices[: log.moves]:
        match.apply(match.legal_moves[place])
    return match


def _luck(plan: Plan, first: int) -> tuple[list[random.Random], int, Iterator[int]]:
    """Each player's generator, a seed for the global ones, and one for each deal.

    No bot draws on the deals' luck, so a seed deals the same cards whoever plays.
    """
    luck = random.Random(f"{plan.seed} {first}")
    own = [random.Random(luck.getrandbits(64)) for _ in plan.players]
    return own, luck.getrandbits(32), (luck.getrandbits(64) for _ in range(BATCH))


def _entrance(name: str) -> Callable[[], None]:
    return (lambda: None) if name in BOTS else imports_of(name).enter


def _logged(plan: Plan, player: int, bot: Bot, log: Logbook) -> _Choose:
    enter, seconds = _entrance(plan.players[player]), plan.seconds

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


def _seating(plan: Plan, number: int) -> list[int]:
    count = len(plan.players)
    # Partners are neighbours in the plan, and sit opposite each other.
    order = [*range(0, count, 2), *range(1, count, 2)] if plan.rules.partners else range(count)
    # Each player takes each seat in turn, then the deal moves on, and then the order is mirrored.
    lap, shift = divmod(number, count)
    way = -1 if lap // count % 2 else 1
    return [order[(way * seat + shift) % count] for seat in range(count)]


def _deal(plan: Plan, number: int, seed: int, seated: Sequence[int], manual: list[int]) -> Match:
    count, reflexes = len(seated), [plan.reflexes[player] for player in seated]
    return Match(plan.rules, count, seed, manual=manual, reflexes=reflexes, dealer=number // count % count)


def _play_round(
    plan: Plan,
    bots: list[Bot],
    by_player: list[_Choose],
    number: int,
    seed: int,
    tally: Tally,
    log: Logbook | None,
) -> None:
    count, seated = len(bots), _seating(plan, number)
    choosers = [by_player[player] for player in seated]
    manual = [seat for seat, player in enumerate(seated) if getattr(bots[player], "manual", False)]
    match = _deal(plan, number, seed, seated, manual)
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
            tally.fault = Fault(seated[seat], number, str(error), match.save())
            return
        except (Exception, SystemExit) as error:
            tally.fault = Fault(
                seated[seat], number, f"raised an error:\n{own_traceback(error)}", match.save()
            )
            return
        try:
            apply(move)
        except IllegalMoveError as error:
            tally.fault = Fault(seated[seat], number, f"made a bad choice: {error}", match.save())
            return
        moves += 1
    tally.lengths[moves] += 1
    for score in match.results:
        side = [seat for seat in (score.out, partner_of(plan.rules, score.out, count)) if seat is not None]
        for seat in side:
            tally.wins[seated[seat]] += 1
            tally.seat_wins[(seat - starter) % count] += 1
            tally.points[seated[seat]] += sum(score.left) - sum(score.left[own] for own in side)
    for event in match.history:
        if type(event) is Took and event.cause not in BY_CHOICE:
            tally.penalties[seated[event.seat], event.cause] += event.count
    if plan.saved_as:
        tally.saved.append(round_file(match, [plan.saved_as[player] for player in seated]))
