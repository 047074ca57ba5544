"""Plays the rounds of one seating, with a fresh process in each seat."""

from collections import Counter
from collections.abc import Callable, Collection
from random import Random
from typing import Final

from flashdown.bots.seated import SeatedBots
from flashdown.lab.round_file import round_file
from flashdown.lab.tournament.archive import Archive
from flashdown.lab.tournament.bot_process import BotProcess, ForfeitError, StoppedError
from flashdown.lab.tournament.launcher import Launcher
from flashdown.lab.tournament.plan import Plan
from flashdown.lab.tournament.schedule import Seating
from flashdown.lab.tournament.tally import Forfeit, Tally
from flashdown.lab.tournament.untrusted import plain_cause
from flashdown.rules.play.match import Match
from flashdown.rules.refusal import IllegalMoveError

MOST_FORFEITS: Final = 3  # Then it forfeits the rest of the seating, so that it cannot waste hours.
LONGEST_ROUND: Final = 2000  # Moves. Two bots that would rather draw than play never finish.
_STAND_IN: Final = "normal"


class Referee:
    def __init__(
        self, plan: Plan, number: int, seating: Seating, launcher: Launcher, archive: Archive | None
    ) -> None:
        self._plan, self._number, self._seating = plan, number, seating
        self._launcher, self._archive = launcher, archive
        self._seated = [seating[seat % len(seating)] for seat in range(plan.seats)]
        self._names = [plan.entrants[entrant].name for entrant in self._seated]
        self._bots: dict[int, BotProcess] = {}
        self._tally = Tally()
        self._round = 0
        self._absent: set[int] = set()  # The entrants that forfeit every round that is left.
        self._forfeited: set[int] = set()  # Those, and the ones that have forfeited this round.
        self._strikes: Counter[int] = Counter()

    def play(self, absent: Collection[int], on_round: Callable[[], object]) -> Tally:
        self._absent = set(self._seating).intersection(absent)
        try:
            for number in range(self._plan.rounds):
                if self._launcher.stopping.is_set():
                    raise StoppedError
                self._round, self._forfeited = number, set(self._absent)
                if self._contested:
                    self._start_bots()
                out = self._play_round() if self._contested else None
                self._tally.count_round(self._seating, self._forfeited, out)
                on_round()
        finally:
            for bot in self._bots.values():
                bot.end()
        return self._tally

    @property
    def _contested(self) -> bool:
        return len(self._seating) - len(self._forfeited) > 1

    def _start_bots(self) -> None:
        for seat, entrant in enumerate(self._seated):
            if entrant not in self._absent and (seat not in self._bots or self._bots[seat].ended):
                luck = Random(f"bot {self._number} {self._round} {seat}").getrandbits(32)
                self._bots[seat] = BotProcess(
                    self._launcher, self._plan.entrants[entrant], luck, self._plan.limits
                )
        for seat, bot in self._bots.items():
            if not bot.loaded and not bot.ended:
                try:
                    bot.wait_until_loaded()
                except ForfeitError as error:
                    self._forfeit(seat, str(error), None)

    def _play_round(self) -> int | None:
        """Returns the entrant in the seat that went out."""
        plan, number = self._plan, self._round
        match = Match(
            plan.rules,
            plan.seats,
            Random(f"deal {plan.seed} {number}").getrandbits(128),
            manual=[seat for seat, bot in self._bots.items() if bot.manual and not bot.ended],
            dealer=number % plan.seats,
        )
        stand_ins, moves = SeatedBots(Random(number)), 0
        for bot in self._bots.values():
            bot.start_round()
        while not match.over and self._contested and moves < LONGEST_ROUND:
            seat, moves = match.asking, moves + 1
            if self._seated[seat] in self._forfeited:
                match.apply(stand_ins.choose(_STAND_IN, match.view(seat)))
                continue
            try:
                match.apply(self._bots[seat].choose(match.view(seat)))
            except ForfeitError as error:
                self._forfeit(seat, str(error), match)
            except IllegalMoveError as error:
                self._forfeit(seat, plain_cause(f"made an illegal move: {error}"), match)
        if self._archive and self._contested:  # Otherwise the forfeit's record is the whole round.
            self._archive.save_round(self._number, number, match, self._names)
        return self._seated[match.results[0].out] if match.over else None

    def _forfeit(self, seat: int, cause: str, match: Match | None) -> None:
        entrant = self._seated[seat]
        record = round_file(match, self._names) if match else None
        self._tally.forfeits.append(Forfeit(entrant, cause, self._number, self._round, seat, record))
        self._forfeited.add(entrant)
        self._strikes[entrant] += 1
        if match is None or self._strikes[entrant] >= MOST_FORFEITS:
            self._absent.add(entrant)
            for place, bot in self._bots.items():
                if self._seated[place] == entrant:
                    bot.end()
