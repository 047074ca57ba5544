"""Plays the rounds of one seating, or of one entrant's trial, with a fresh process in each seat."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from itertools import count
from pathlib import Path
from random import Random
from time import monotonic
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from flashdown.bots.seated import SeatedBots
from flashdown.lab.tournament.plan import ContestPlan, Seating
from flashdown.rules.play.match import Match
from flashdown.user_bots.faults import BotFault
from flashdown.user_bots.process import BotProcess

LONGEST_ROUND: Final = 2000  # Moves. Two bots that would rather draw than play never finish.
# Of the deck. Whoever holds more in such a round is why it did not end, and must not be spared the loss.
_HOARD: Final = 1 / 4
TRIAL_ROUNDS: Final = 20
# Rounds in a row that cost a bot its process, as a hang does. More of them could waste hours.
MOST_RESTARTS: Final = 3
_GIVEN_UP: Final = f"lost a round unplayed, after {MOST_RESTARTS} hangs or crashes in a row"
_MOST_RESTARTS_IN_TRIAL: Final = 6
_STAND_IN: Final = "normal"
_LONGEST_IN_FILE_NAME: Final = 16  # Bytes. A file may be named after ten entrants.


class Forfeit(Struct, frozen=True):
    """The first of an entrant's forfeits that have this summary, and their number."""

    entrant: str
    summary: str
    cause: str
    record: str | None = None  # The round, just before the bot was asked. None if it was not.
    file: str | None = None  # The name for that record.
    count: int = 1


class Outcome(Struct, frozen=True, omit_defaults=True):
    winner: str | None
    forfeited: tuple[str, ...]
    played: bool = True  # If not, it is a loss for those that forfeited, and no round of the others'.


class SeatingResult(Struct, frozen=True, tag="seating"):
    number: int
    seating: Seating
    outcomes: list[Outcome]  # By deal. They are fewer than the plan's rounds if it was cut short.
    forfeits: list[Forfeit]


class Trial(Struct, frozen=True, tag="trial"):
    entrant: str
    works: bool  # It played a round through.
    rounds: int
    forfeits: list[Forfeit]


class StoppedError(Exception):
    """The whole contest is being stopped."""


class Stop:
    """Stops every table of a contest. A signal's handler may set `requested`."""

    def __init__(self) -> None:
        self.requested = False
        self.bots: set[BotProcess] = set()  # Those that are running.

    def raise_if_requested(self) -> None:
        if self.requested:
            raise StoppedError

    def close_bots(self) -> None:
        for bot in self.bots.copy():
            bot.close()


def play_seating(
    plan: ContestPlan,
    number: int,
    seating: Seating,
    stop: Stop,
    save_in: Path | None,
    on_rounds: Callable[[int], object],
) -> SeatingResult:
    """If the contest is stopped, it returns the rounds that were over by then."""
    outcomes = []
    referee = _Referee(plan, seating, f"{number + 1:03}", stop, save_in)
    with closing(referee), suppress(StoppedError):
        for deal in range(plan.rounds):
            outcomes.append(referee.forfeit_unplayed() or referee.play_round(deal))
            on_rounds(1)
    return SeatingResult(number, seating, outcomes, distinct(referee.forfeits))


def play_trial(plan: ContestPlan, name: str, stop: Stop, seconds: float) -> Trial:
    """It meets our normal bot until it has played a round through, and has played for `seconds`.

    The deals do not depend on the seed, so a check and any contest find the same entrants broken.
    """
    label = f"trial{list(plan.bots).index(name) + 1}"
    plan = replace(plan, bots={name: plan.bots[name]}, seed=0, rounds=TRIAL_ROUNDS)
    rivals = ["easy" if name == _STAND_IN else _STAND_IN] * (plan.sides - 1)
    works = False
    with ExitStack() as stack:
        referees = [
            stack.enter_context(closing(_Referee(plan, seating, label, stop, None)))
            for seating in ((name, *rivals), (*rivals, name))
        ]
        forfeits: list[Forfeit] = []
        for rounds in count(1):
            referee = referees[(rounds - 1) // 2 % 2]  # Two deals at a time, since the dealer alternates.
            before = len(referee.forfeits)
            forfeited = referee.play_round(rounds - 1, until_first_forfeit=True).forfeited
            forfeits += referee.forfeits[before:]
            works = works or (not forfeited and name in referee.answered)
            if (
                rounds == TRIAL_ROUNDS
                or (works and sum(each.seconds for each in referees) >= seconds)
                or (forfeited and not forfeits[-1].record)
                or sum(each.restarts[name] for each in referees) >= _MOST_RESTARTS_IN_TRIAL
            ):
                break
    return Trial(name, works or not forfeits, rounds, distinct(forfeits))


def distinct(forfeits: Sequence[Forfeit]) -> list[Forfeit]:
    firsts: dict[tuple[str, str], Forfeit] = {}
    for each in forfeits:
        first = firsts.get(key := (each.entrant, each.summary))
        firsts[key] = replace(first, count=first.count + each.count) if first else each
    return list(firsts.values())


class _Referee:
    def __init__(
        self, plan: ContestPlan, seating: Seating, label: str, stop: Stop, save_in: Path | None
    ) -> None:
        self._plan, self._seating, self._label = plan, seating, label
        self._stop, self._save_in = stop, save_in
        self._names = [seating[seat % len(seating)] for seat in range(plan.seats)]
        self._bots: dict[int, BotProcess] = {}
        self._deal = 0
        self._forfeited: dict[str, Forfeit] = {}  # In this round.
        self.answered: set[str] = set()  # The users' bots that moved in this round.
        self.forfeits: list[Forfeit] = []
        self.restarts: Counter[str] = Counter()  # Each entrant's last rounds that cost it a process.
        self.seconds = 0.0  # Of play, without the time for loading.

    def play_round(self, deal: int, until_first_forfeit: bool = False) -> Outcome:
        self._stop.raise_if_requested()
        self._deal, self._forfeited, self.answered = deal, {}, set()
        most_forfeits = 0 if until_first_forfeit else len(self._seating) - 2
        self._start_bots()
        played, began = len(self._forfeited) <= most_forfeits, monotonic()
        winner = self._play(most_forfeits) if played else None
        self.seconds += monotonic() - began
        self._stop.raise_if_requested()  # Stopping ends the bots, which is no fault of theirs.
        self.forfeits += self._forfeited.values()
        ended = {self._names[seat] for seat, bot in self._bots.items() if bot.ended}
        self.restarts = Counter({name: self.restarts[name] + 1 for name in ended & set(self._forfeited)})
        return Outcome(winner, tuple(sorted(self._forfeited)), played)

    def forfeit_unplayed(self) -> Outcome | None:
        """A round's outcome, if a bot has been given up. Were it spared the rest, crashing would pay."""
        given_up = tuple(sorted(name for name, times in self.restarts.items() if times >= MOST_RESTARTS))
        self.forfeits += [Forfeit(name, _GIVEN_UP, _GIVEN_UP) for name in given_up]
        return Outcome(None, given_up, played=False) if given_up else None

    def close(self) -> None:
        for bot in self._bots.values():
            bot.close()
            self._stop.bots.discard(bot)

    def _start_bots(self) -> None:
        started = []
        for seat, name in enumerate(self._names):
            if name in self._plan.bots and (seat not in self._bots or self._bots[seat].ended):
                if old := self._bots.get(seat):
                    old.close()
                    self._stop.bots.discard(old)
                # It must not give the seed away, and equal bots get equal luck in any seating.
                luck = Random(f"bot {self._deal} {seat}").getrandbits(32)
                self._bots[seat] = BotProcess(self._plan.bots[name], self._plan.limits, luck)
                self._stop.bots.add(self._bots[seat])
                started.append(seat)
        for seat in started:
            try:
                self._bots[seat].wait_until_loaded()
            except BotFault as fault:
                self._forfeit(seat, fault, None)

    def _play(self, most_forfeits: int) -> str | None:
        """Returns the winner. Our normal bot takes the seat of whoever forfeits, and wins for nobody."""
        plan, deal = self._plan, self._deal
        match = Match(
            plan.rules,
            plan.seats,
            Random(f"deal {plan.seed} {deal}").getrandbits(128),
            manual=[seat for seat, bot in self._bots.items() if not bot.ended and bot.manual],
            dealer=deal % plan.seats,
        )
        ours, hoard = SeatedBots(Random(deal)), _HOARD * len(plan.rules.deck)
        first_hoarding: dict[int, Match] = {}  # By seat, the round when it was first asked with a hoard.
        for _ in range(LONGEST_ROUND):
            if match.over:
                break
            seat = match.asking
            name, view = self._names[seat], match.view(seat)
            if name in self._forfeited or seat not in self._bots:
                match.apply(ours.choose(_STAND_IN if name in self._forfeited else name, view))
                continue
            if len(view.hand) > hoard and seat not in first_hoarding:
                first_hoarding[seat] = match.copy()
            try:
                match.apply(self._bots[seat].choose(view))
                self.answered.add(name)
            except BotFault as fault:
                self._forfeit(seat, fault, match)
                if len(self._forfeited) > most_forfeits:
                    return next(each for each in self._seating if each not in self._forfeited)
        if self._save_in:
            sides = "-".join(map(_for_file_name, self._seating))
            save = match.save_finished if match.over else match.save
            self._save(f"{self._file_stem}-{sides}.json", save(self._names))
        if match.over:
            out = self._names[match.results[0].out]
            return None if out in self._forfeited else out
        for seat, position in first_hoarding.items():
            held = len(match.view(seat).hand)
            if held > hoard and self._names[seat] not in self._forfeited:
                self._forfeit(seat, _stalled(held), position)
        left = [each for each in self._seating if each not in self._forfeited]
        return left[0] if len(left) == 1 else None

    def _forfeit(self, seat: int, fault: BotFault, match: Match | None) -> None:
        self._stop.raise_if_requested()
        name, record, file = self._names[seat], None, None
        if match:
            record = match.save(self._names)
            file = f"{self._file_stem}.forfeit-{seat}-{_for_file_name(name)}.json"
            self._save(file, record)
        self._forfeited.setdefault(name, Forfeit(name, fault.summary, fault.cause, record, file))

    @property
    def _file_stem(self) -> str:
        return f"{self._label}-{self._deal + 1:0{len(str(self._plan.rounds))}}"

    def _save(self, name: str, text: str) -> None:
        if self._save_in:
            (self._save_in / name).write_text(text, "utf-8")


def _stalled(held: int) -> BotFault:
    summary = "stalled the round by hoarding cards"
    return BotFault(
        f"{summary}: it held {held} when the round was stopped, after {LONGEST_ROUND:,} moves.\n"
        "Play more and draw less. If a card can be played, view.legal[0] plays one.",
        summary,
    )


def _for_file_name(name: str) -> str:
    return re.sub(r"\W+", "_", name).encode()[:_LONGEST_IN_FILE_NAME].decode(errors="ignore")
