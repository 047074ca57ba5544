"""A match with dealt cards, written to the record move by move."""

from collections.abc import Sequence
from random import Random

from flashdown.rules.cards import cards, spell
from flashdown.rules.chance import Chance, RandomChance, RecordedChance, ScriptedChance
from flashdown.rules.editions import edition_named
from flashdown.rules.formats.notation import parse_move, spell_move
from flashdown.rules.formats.position import Position
from flashdown.rules.moves import Move, Race, SeatMove, Timeout
from flashdown.rules.options import Rules
from flashdown.rules.phases import Owing, Racing, Run
from flashdown.rules.play.dealing import deal, next_dealer, scripted, start_round
from flashdown.rules.play.round import Round
from flashdown.rules.race import Verdict
from flashdown.rules.refusal import Refusal
from flashdown.rules.scoring import worst_total
from flashdown.rules.view import View
from flashdown.table.outbox import Outbox
from flashdown.table.play.game import OpenRace, Waiting
from flashdown.table.play.player_stats import RoundStats
from flashdown.table.protocol.updates import LessonInfo, Stage
from flashdown.table.record.entries import (
    Cleared,
    Dealt,
    Entry,
    Moved,
    Scored,
)
from flashdown.table.record.validation import check_rounds


class CardGame:
    def __init__(self, random: Random, outbox: Outbox) -> None:
        self.round: Round | None = None  # Kept once it is over, so that its end can be shown.
        self.today: str | None = None  # By the calendar of the last player to connect.
        self._chronicle = outbox.chronicle
        self._changes_seen = 0  # How many of the lineup's changes the statistics have been told of.
        self._draw_delay = 0
        self._stats = RoundStats(0, ())
        self._source = RandomChance(random)
        self._chance = RecordedChance(self._source)
        self._outbox = outbox

    # The match

    @property
    def stage(self) -> Stage:
        if self.round and not self.round.score:
            return "round"
        return "sheet" if self._chronicle.results else "lobby"

    @property
    def won(self) -> bool:
        return self.stage == "sheet" and bool(self._chronicle.results[-1].score.winners)

    @property
    def lesson(self) -> LessonInfo | None:
        return None

    @property
    def daily(self) -> str | None:
        """The date, while its deal is in play or on the sheet."""
        return None

    def clear(self) -> None:
        self.round = None
        self._outbox.store_and_fold(Cleared())
        self._chronicle.unarchived.clear()  # The fold puts them in the archive.

    def deal(self, rules: Rules, head_starts: list[int]) -> None:
        """Deals to as many seats as there are head starts."""
        chance = self._chance_for_deal(rules)
        self._deal(
            rules, head_starts, next_dealer(rules, len(head_starts), self._chronicle.dealer, chance), chance
        )

    def _chance_for_deal(self, rules: Rules) -> Chance:
        return self._source

    def _position(
        self, rules: Rules, totals: list[int], dealer: int, head_starts: list[int], chance: Chance
    ) -> Position:
        return deal(rules, totals, dealer, chance, head_starts)

    def _deal(self, rules: Rules, head_starts: list[int], dealer: int, chance: Chance) -> None:
        totals = list(self._chronicle.results[-1].score.totals) if self._chronicle.results else [0]
        totals += [worst_total(rules, totals)] * (len(head_starts) - len(totals))
        position = self._position(rules, totals, dealer, head_starts, chance)
        self._chance = RecordedChance(scripted(position, then=self._source))
        self._start(position)
        self._outbox.store(Dealt(dealer, position, self.today))

    def _start(self, position: Position) -> None:
        self.round = start_round(position, self._chance)
        self._draw_delay = edition_named(position.rules.edition).draw_delay
        self._stats = RoundStats(len(position.hands), self.round.history)
        self._chronicle.events, self._changes_seen = len(self.round.history), 0

    def restore(self, entries: Sequence[Entry]) -> bool:
        """Takes finished rounds from their results and replays the open one.

        Returns False if today's rules refuse that round, which is then dealt again.
        """
        check_rounds(entries)
        bounds = [place for place, each in enumerate(entries) if isinstance(each, (Cleared, Dealt, Scored))]
        opening = entries[bounds[-1]] if bounds else None
        if not isinstance(opening, Dealt):
            self._chronicle.note_all(entries)
            return True
        self._chronicle.note_all(entries[: bounds[-1] + 1])
        rest = entries[bounds[-1] + 1 :]
        replays = self._start_again(opening, [each for each in rest if isinstance(each, Moved)])
        for entry in rest:
            self._chronicle.note(entry)
            replays = replays and (not isinstance(entry, Moved) or self._make_again(entry))
        if not replays:
            position = opening.position
            head_starts = list(position.head_starts) or [0] * len(position.hands)
            self._deal(position.rules, head_starts, opening.dealer, self._source)
        return replays

    def _start_again(self, opening: Dealt, moves: list[Moved]) -> bool:
        try:
            picks = [pick for entry in moves for pick in entry.picks]
            picks += opening.position.picks[len(picks) :]
            shuffles = [cards(shuffle) for entry in moves for shuffle in entry.shuffles]
            shots = [shot for entry in moves for shot in entry.shots]
            shots += opening.position.shots[len(shots) :]
            self._chance = RecordedChance(ScriptedChance(picks, shuffles, self._source, shots))
            self._start(opening.position)
        except ValueError:
            return False
        return self._round.score is None

    def _make_again(self, entry: Moved) -> bool:
        try:
            self._make(parse_move(entry.move), entry.stand_ins)
        except ValueError:
            return False
        return self._chance.take() == (entry.picks, entry.shuffles, entry.shots) and self._round.score is None

    # The round in play

    @property
    def moves_made(self) -> int:
        return self._chronicle.steps - self._chronicle.steps_before_deal - 1

    @property
    def waiting(self) -> Waiting:
        round_ = self._round
        phase = round_.phase
        return Waiting(
            turn=self._chronicle.steps_before_deal + round_.turn_number,
            seat=phase.seat,
            clocked=round_.clocked,
            race=OpenRace(phase.kind, phase.racers, phase.count) if isinstance(phase, Racing) else None,
            open_seat=round_.open_seat,
            clock=round_.fresh_clocks,
            draw_delay=self._draw_delay,
            owed=type(phase) is Owing,
            in_run=type(phase) is Run,
        )

    def legal_moves(self, seat: int) -> Sequence[SeatMove]:
        return self._round.legal_moves(seat)

    def holds_back(self, move: Race | Timeout, stand_ins: Sequence[int] = ()) -> Refusal | None:
        return None

    def judge(self, times: dict[int, int]) -> Verdict:
        return self._round.judge(times)

    def view(self, seat: int | None) -> View:
        assert self.round is not None
        return self.round.view(seat)

    def apply(self, move: Move, stand_ins: Sequence[int] = ()) -> None:
        round_ = self._round
        self._make(move, stand_ins)
        picks, shuffles, shots = self._chance.take()
        self._outbox.store(Moved(spell_move(move), picks, shuffles, list(stand_ins), shots))
        if round_.score:
            hands = [spell(hand) for hand in round_.hands]
            self._stats.catch_up()
            self._outbox.store(Scored(round_.score, hands, self._stats.by_seat, self._stats.stints))

    def _make(self, move: Move, stand_ins: Sequence[int]) -> None:
        if len(changes := self._chronicle.lineup.changes) > self._changes_seen:
            for change in changes[self._changes_seen :]:
                if change.before and change.seat is not None:
                    self._stats.hand_over(change.seat, change.before.id)
            self._changes_seen = len(changes)
        before = self._round.phase
        self._round.apply(move)
        self._stats.note_move(move, before, stand_ins)
        self._chronicle.events = len(self._round.history)

    @property
    def _round(self) -> Round:
        assert self.round is not None
        return self.round
