"""Plays many single rounds between bots, and counts what happened."""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import redirect_stdout
from functools import partial
from multiprocessing import active_children, get_context
from typing import Final

from msgspec import Struct, field

from flashdown.bots.levels import BOTS
from flashdown.bots.players import Bot
from flashdown.programs import load_bot_class, own_traceback, serve_parent
from flashdown.rules.events import BY_CHOICE, Took
from flashdown.rules.match import Match
from flashdown.rules.options import Rules, partner_of
from flashdown.rules.reflexes import Reflexes
from flashdown.rules.refusal import IllegalMoveError

# Each batch has its own seed and its own bots, so it comes out the same in whichever process it runs.
BATCH: Final = 200
LONGEST_ROUND: Final = 10_000  # Moves. Two bots that would rather draw than play never finish.


class Plan(Struct, frozen=True):
    rules: Rules
    players: tuple[str, ...]
    reflexes: tuple[Reflexes, ...]
    rounds: int
    seed: int


class Fault(Struct, frozen=True):
    player: int
    round: int
    cause: str
    record: str | None  # The match, just before the bot was asked.


class Tally(Struct):
    """Players are numbered in the order of the plan, wherever they sat."""

    wins: Counter[int] = field(default_factory=Counter)
    points: Counter[int] = field(default_factory=Counter)  # Left in their rivals' hands, when they won.
    lengths: Counter[int] = field(default_factory=Counter)  # How many rounds took each number of moves.
    penalties: Counter[tuple[int, str]] = field(default_factory=Counter)  # Cards, by player and cause.
    fault: Fault | None = None

    def add(self, other: "Tally") -> None:
        self.wins.update(other.wins)
        self.points.update(other.points)
        self.lengths.update(other.lengths)
        self.penalties.update(other.penalties)
        self.fault = self.fault or other.fault


def simulate(plan: Plan, jobs: int, on_progress: Callable[[int], object]) -> Tally:
    """Stops at the first fault. Raises ChildProcessError if a bot ends its worker."""
    total = Tally()
    for tally in _batches(plan, jobs):
        total.add(tally)
        on_progress(tally.lengths.total())
        if total.fault:
            break
    return total


def _batches(plan: Plan, jobs: int) -> Iterator[Tally]:
    firsts, play = range(0, plan.rounds, BATCH), partial(_play_batch, plan)
    if min(jobs, len(firsts)) == 1:
        yield from map(play, firsts)
        return
    others = set(active_children())
    pool = ProcessPoolExecutor(min(jobs, len(firsts)), get_context("spawn"), serve_parent)
    try:
        yield from pool.map(play, firsts)
    except BrokenProcessPool:
        raise ChildProcessError("a worker process ended without a result. Try --jobs 1") from None
    finally:
        for worker in set(active_children()) - others:  # After a fault or Ctrl-C, some are still playing.
            worker.kill()
        pool.shutdown(cancel_futures=True)


def _play_batch(plan: Plan, first: int) -> Tally:
    luck, tally = random.Random(f"{plan.seed} {first}"), Tally()
    # No bot draws on the deals' luck, so a seed deals the same cards whoever plays.
    own_luck = [random.Random(luck.getrandbits(64)) for _ in plan.players]
    makers = [
        partial(BOTS[name], own) if name in BOTS else load_bot_class(name)
        for name, own in zip(plan.players, own_luck, strict=True)
    ]
    _seed_for_bots(luck.getrandbits(32))
    bots: list[Bot] = []
    with redirect_stdout(sys.stderr):  # What a bot prints must not spoil the JSON.
        for player, make in enumerate(makers):
            try:
                bots.append(make())
            except (Exception, SystemExit) as error:
                return Tally(fault=Fault(player, first, f"cannot be made:\n{own_traceback(error)}", None))
        for number in range(first, min(first + BATCH, plan.rounds)):
            _play_round(plan, bots, number, luck.getrandbits(64), tally)
            if tally.fault:
                break
    return tally


def _seed_for_bots(seed: int) -> None:
    """A user's bot is likely to draw on the global generators."""
    random.seed(seed)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(seed)


def _play_round(plan: Plan, bots: list[Bot], number: int, seed: int, tally: Tally) -> None:
    count = len(bots)
    # Partners are neighbours in the plan, and sit opposite each other.
    order = [*range(0, count, 2), *range(1, count, 2)] if plan.rules.partners else range(count)
    # Each player takes each seat in turn, then the deal moves on, and then the order is mirrored.
    lap, shift = divmod(number, count)
    way = -1 if lap // count % 2 else 1
    seated = [order[(way * seat + shift) % count] for seat in range(count)]
    choosers = [bots[player].choose for player in seated]
    match = Match(
        plan.rules,
        count,
        seed,
        manual=[seat for seat, player in enumerate(seated) if getattr(bots[player], "manual", False)],
        reflexes=[plan.reflexes[player] for player in seated],
        dealer=lap % count,
    )
    moves, view, apply = 0, match.view, match.apply
    while not match.over and moves < LONGEST_ROUND:
        seat = match.asking
        try:
            move = choosers[seat](view(seat))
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
            tally.points[seated[seat]] += sum(score.left) - sum(score.left[own] for own in side)
    for event in match.history:
        if type(event) is Took and event.cause not in BY_CHOICE:
            tally.penalties[seated[event.seat], event.cause] += event.count
