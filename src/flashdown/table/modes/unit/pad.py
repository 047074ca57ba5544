"""The score pad. It keeps what was entered and works the totals out, so any entry can be corrected."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Final

from msgspec.structs import replace

from flashdown.rules.editions import EditionName, edition_named
from flashdown.rules.options import FEWEST_IN_PAIRS, Rules
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.rules.scoring import score_round, worst_total
from flashdown.table.names import distinct_name, tidy_name
from flashdown.table.outbox import Outbox
from flashdown.table.protocol.looks import PICTURES, TINTS, Look
from flashdown.table.protocol.messages import (
    ChooseHelp,
    EnterRound,
    PadMessage,
    Rematch,
    RemoveRound,
    Rename,
    Sit,
    Stand,
    TakePaddle,
)
from flashdown.table.protocol.updates import PadInfo, PadRow
from flashdown.table.record.entries import Entry, Listed, RecordError, Struck, Tallied

MOST_ROUNDS: Final = 200
_USUAL_LOOKS: Final = dict(enumerate(map(Look, PICTURES, TINTS), 1))


def deck_points(edition: EditionName) -> int:
    return sum(card.points for card in edition_named(edition).cards)


class ScorePad:
    def __init__(self, rules: Rules, fewest: int, most: int, outbox: Outbox) -> None:
        self._outbox = outbox
        self._fewest, self._most = fewest, most
        self._listed = self._blank = Listed(tuple(range(1, self._fewest + 1)))
        self._rounds: list[Tallied] = []
        self._strikes = 0
        self.score_by(rules)

    @property
    def players(self) -> tuple[int, ...]:
        return self._listed.players

    def score_by(self, rules: Rules) -> None:
        self._rules = rules
        self.info = _add_up(self._listed, self._rounds, rules, self._strikes)

    def restore(self, entries: Sequence[Entry]) -> None:
        for number, entry in enumerate(entries):
            try:
                if isinstance(entry, (Listed, Tallied, Struck)):
                    self._apply(entry)
            except IllegalMoveError as error:
                raise RecordError(f"entry {number} is damaged: {error.refusal.code}") from None
        self.score_by(self._rules)

    def clear(self) -> None:
        self.write(Rematch())
        self._enter(self._blank)

    def write(self, message: PadMessage | ChooseHelp) -> None:
        """Raises IllegalMoveError with the cause, if the change makes no sense."""
        players, names = self._listed.players, self._listed.names
        match message:
            case Sit(number):
                self._enter(replace(self._listed, players=tuple(sorted({*players, number}))))
            case Stand(number):
                self._enter(replace(self._listed, players=tuple(each for each in players if each != number)))
            case Rename(number, name):
                others = {each: own for each, own in names.items() if each != number}
                named = {number: distinct_name(tidy_name(name), others.values())} if name.strip() else {}
                self._enter(replace(self._listed, names=others | named))
            case ChooseHelp(number, kind):
                helps = {each: own for each, own in self._listed.helps.items() if each != number}
                self._enter(replace(self._listed, helps=helps | ({number: kind} if kind else {})))
            case TakePaddle(seat, taker):
                held = self.info.paddles[1 - seat]
                other = None if held == taker else held
                self._enter(replace(self._listed, paddles=(other, taker) if seat else (taker, other)))
            case EnterRound(place, out, left):
                # Not checked on loading, since a record may hold rounds that came after a win.
                if self.info.winners and place == len(self._rounds):
                    raise IllegalMoveError(Refusal("already_won"))
                self._enter(Tallied(place, out, left))
            case RemoveRound(place, rounds):
                if rounds != len(self._rounds):  # A message sent twice must not remove two rounds.
                    raise IllegalMoveError(Refusal("stale"))
                self._enter(Struck(place, 1))
            case Rematch():
                if self.info.winners:
                    wins = Counter(self._listed.wins) + Counter(self.info.winners)
                    self._enter(replace(self._listed, wins=dict(wins)))
                self._enter(Struck(0, len(self._rounds)))

    def restyle(self, number: int, look: Look) -> None:
        """Every number has a look, so whoever had this picture or colour gets the old one in exchange."""
        self._check_numbers([number])
        looks, old = dict(self.info.looks), self.info.looks[number]
        for each, other in looks.items():
            picture = old.picture if other.picture == look.picture else other.picture
            looks[each] = Look(picture, old.tint if other.tint == look.tint else other.tint)
        looks[number] = Look(look.picture or old.picture, look.tint)
        self._enter(replace(self._listed, looks=looks))

    def _enter(self, entry: Listed | Tallied | Struck) -> None:
        self._apply(entry)
        self._outbox.store(entry)
        self.score_by(self._rules)

    def _apply(self, entry: Listed | Tallied | Struck) -> None:
        match entry:
            case Listed(players, names):
                at_paddles = [each for each in entry.paddles if each is not None]
                self._check_numbers([*players, *names, *entry.helps, *at_paddles])
                if len(players) < self._fewest:
                    raise IllegalMoveError(Refusal("two_needed"))
                self._listed = entry
            case Tallied(place):
                self._check_round(entry)
                self._rounds[place : place + 1] = [entry]
            case Struck(place, count):
                del self._rounds[place : place + count]
                self._strikes += 1

    def _check_numbers(self, numbers: Iterable[int]) -> None:
        if not all(1 <= number <= self._most for number in numbers):
            raise IllegalMoveError(Refusal("no_such_player"))

    def _check_round(self, entry: Tallied) -> None:
        deck = deck_points(self._rules.edition)
        if entry.place > len(self._rounds):
            raise IllegalMoveError(Refusal("stale"))
        if entry.place >= MOST_ROUNDS:
            raise IllegalMoveError(Refusal("pad_full", count=MOST_ROUNDS))
        self._check_numbers([entry.out, *entry.left])
        if not entry.left or entry.out in entry.left:
            raise IllegalMoveError(Refusal("two_needed"))
        points = [each or 0 for each in entry.left.values()]
        if min(points) < 0 or sum(points) > deck:
            raise IllegalMoveError(Refusal("too_many_points", count=deck))


def _add_up(listed: Listed, rounds: list[Tallied], rules: Rules, strikes: int) -> PadInfo:
    """A latecomer starts with the worst total. The first round that has winners decides the match."""
    sides: dict[int, int] = {}  # Each player's side, named by its lowest player number.
    totals: dict[int, int] = {}  # By side.
    rows: list[PadRow] = []
    winners: list[int] = []
    worst = 0
    for entry in rounds:
        numbers = sorted({entry.out, *entry.left})
        _take_sides(sides, numbers, rules)
        playing = [sides[number] for number in numbers]
        before = [totals.get(side, worst) for side in playing]
        left = [entry.left.get(number) or 0 for number in numbers]
        score = score_round(rules, before, numbers.index(entry.out), left, playing)
        totals |= zip(playing, score.totals, strict=True)
        worst = worst_total(rules, score.totals)
        winners = winners or [numbers[seat] for seat in score.winners]
        rows.append(PadRow(entry.out, entry.left, dict(zip(numbers, score.gained, strict=True))))
    _take_sides(sides, listed.players, rules)
    own_totals = {number: totals.get(side, worst) for number, side in sides.items()}
    together = [
        tuple(each for each in sorted(sides) if sides[each] == side) for side in sorted({*sides.values()})
    ]
    looks = _USUAL_LOOKS | listed.looks
    return PadInfo(
        listed.players,
        listed.names,
        rows,
        own_totals,
        winners,
        strikes,
        looks,
        listed.wins,
        together,
        listed.helps,
        _at_paddles(listed),
    )


def _at_paddles(listed: Listed) -> list[int | None]:
    """Two players have one each, without being asked."""
    chosen = [each if each in listed.players else None for each in listed.paddles]
    if len(listed.players) != len(chosen):
        return chosen
    rest = (each for each in listed.players if each not in chosen)
    return [each or next(rest, None) for each in chosen]


def _take_sides(sides: dict[int, int], numbers: Sequence[int], rules: Rules) -> None:
    """Those who come together pair up as they sit opposite, and an odd one plays alone. No pair changes."""
    new = [number for number in numbers if number not in sides]
    half = len(new) // 2 if rules.partners and len(numbers) >= FEWEST_IN_PAIRS else 0
    sides |= {number: number for number in new} | dict(zip(new[half : 2 * half], new, strict=False))
