"""The few moments that mattered in a finished round, for "Watch again" to mark and explain.

A moment mattered if it helped whoever went out, or set back a rival who was close, and the round did not
go on for long after it. A choice is called a slip only for what its player could see: their side's hands,
the top card and everyone's count.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Final, Literal

from msgspec import Struct
from msgspec.structs import replace

from flashdown.rules import events
from flashdown.rules.cards import COLOR_OF, Card, Color
from flashdown.rules.editions.common_cards import ROTATE, SWAP, WILD
from flashdown.rules.moves import Accept, Catch, Challenge, Draw, Move, Play, SeatMove, Timeout
from flashdown.rules.options import Rules, partner_of
from flashdown.rules.phases import Phase, Racing, Turn
from flashdown.rules.play.play_options import matching
from flashdown.rules.race import RACES

Kind = Literal[
    "swap",
    "windfall",
    "shed",
    "wild_kept",
    "bluff",
    "bluff_called",
    "stopped",
    "duel",
    "lead",
    "close",
    "missed_win",
    "wild_spent",
    "wrong_color",
    "needless_draw",
    "caught",
    "timeout",
    "slap",
    "flood",
]

MOST_MOMENTS: Final = 3
# How much each kind tells about why the round ended as it did.
_GOOD: Final[dict[Kind, int]] = {
    "swap": 9,
    "windfall": 8,
    "bluff_called": 7,
    "shed": 6,
    "duel": 5,
    "stopped": 5,
    "wild_kept": 5,
    "bluff": 4,
    "lead": 1,
    "close": 1,
}
_BAD: Final[dict[Kind, int]] = {
    "missed_win": 10,
    "caught": 8,
    "wild_spent": 6,
    "wrong_color": 6,
    "timeout": 5,
    "flood": 5,
    "needless_draw": 4,
    "slap": 4,
}
_WEIGHTS: Final = _GOOD | _BAD
_ABOUT_A_PERSON: Final = 3  # Is added, since people would sooner hear of themselves than of bots.
# In cards.
_LAST_STRETCH: Final = 10  # What the winner may play after a moment. Anything earlier has been washed out.
_CLOSE: Final = 2  # A hand that is close to winning.
_SMALL: Final = 3  # A hand in which each choice counts.
_GAIN: Final = 3  # What one move must take off the winner's hand.
_FLOOD: Final = 5
_WORTH_TELLING: Final = 5  # What the winner must have played, for a lead to be a story.


class Moment(Struct, frozen=True, omit_defaults=True):
    frame: int  # Just before a slip, so that the choice is in view. Otherwise just after what happened.
    kind: Kind
    seat: int  # Whose moment it is.
    target: int | None = None
    card: Card | None = None
    color: Color | None = None
    count: int | None = None
    held: int | None = None  # The size of their hand, before it changed to `count`.
    good: bool = False  # For `seat`.


class Step(Struct, frozen=True):
    """A move, with how the round stood before it and what came of it."""

    move: Move
    phase: Phase
    options: tuple[SeatMove, ...]  # Of the seat in turn.
    color: Color | None
    top: Card
    before: Sequence[tuple[Card, ...]]  # The hands.
    after: Sequence[tuple[Card, ...]]
    events: Sequence[events.Event]

    @property
    def fitting(self) -> list[Card]:
        return [move.card for move in self.options if isinstance(move, Play)]


def moments_of(steps: Sequence[Step], rules: Rules, out: int, people: Collection[int]) -> list[Moment]:
    """In the order of play. No two are of one kind, and nobody has more than one bad one."""

    def weight(moment: Moment) -> tuple[int, int]:
        personal = moment.seat in people or moment.target in people
        return _WEIGHTS[moment.kind] + _ABOUT_A_PERSON * personal, moment.frame

    def crowds(one: Moment, other: Moment) -> bool:
        piles_on = one.seat == other.seat and one.kind in _BAD and other.kind in _BAD
        return piles_on or one.kind == other.kind or one.frame == other.frame

    chosen: list[Moment] = []
    for moment in sorted(_Story(steps, rules, out).moments(), key=weight, reverse=True):
        if len(chosen) < MOST_MOMENTS and not any(crowds(moment, other) for other in chosen):
            chosen.append(replace(moment, good=moment.kind in _GOOD))
    return sorted(chosen, key=lambda moment: moment.frame)


class _Story:
    """Step `at` leads from frame `at` to the next."""

    def __init__(self, steps: Sequence[Step], rules: Rules, out: int) -> None:
        self._steps, self._rules, self._out = steps, rules, out
        self._seats = range(len(steps[0].before))
        # The step that gave each seat the hand that it ended with. What befell an earlier hand was undone.
        self._dealt = dict.fromkeys(self._seats, -1)
        self._winners_plays = [
            (at, step.move.card)
            for at, step in enumerate(steps)
            if isinstance(step.move, Play) and step.move.seat == out
        ]
        for at, step in enumerate(steps):
            for event in step.events:
                if isinstance(event, events.HandsMoved):
                    moved = (event.seat, event.target) if isinstance(event, events.Swapped) else self._seats
                    self._dealt |= dict.fromkeys(moved, at)

    def moments(self) -> list[Moment]:
        early = self._winners_plays[:-_LAST_STRETCH]
        found = [moment for moment in self._all() if not early or moment.frame > early[-1][0]]
        return found or self._lead()

    def _lead(self) -> list[Moment]:
        """If nothing else stood out: the move from which the winner had the fewest cards, to the end."""
        out, rivals = self._out, self._rivals(self._out)
        behind = [
            at
            for at, step in enumerate(self._steps)
            if any(len(step.before[rival]) <= len(step.before[out]) for rival in rivals)
        ]
        if len(self._winners_plays) < _WORTH_TELLING or not behind:
            return []
        at = behind[-1]
        return [Moment(at + 1, "lead" if at + 1 < len(self._steps) else "close", out)]

    def _all(self) -> Iterator[Moment]:
        yield from self._winning_hand()
        yield from self._saved_wild()
        play = None
        for at, step in enumerate(self._steps[:-1]):  # Whatever the last move does comes too late to matter.
            play = step.move if isinstance(step.move, Play) else play
            yield from self._slips(at, step)
            yield from self._bluffs(at, step)
            for event in step.events:
                if isinstance(event, events.Shed):
                    yield from self._shedding(at, event)
                elif isinstance(event, events.Took) and event.count and self._lost(event.seat, at):
                    yield from self._setbacks(at, step, event, play)

    def _rivals(self, seat: int) -> list[int]:
        side = (seat, partner_of(self._rules, seat, len(self._seats)))
        return [other for other in self._seats if other not in side]

    def _lost(self, seat: int, at: int) -> bool:
        """Whether the seat lost the round, with the hand that it had at that step."""
        return at > self._dealt[seat] and seat in self._rivals(self._out)

    def _won(self, seat: int, at: int) -> bool:
        return at > self._dealt[seat] and seat == self._out

    def _winning_hand(self) -> Iterator[Moment]:
        """The winner came by a much smaller hand, and never again had as many cards as before."""
        out, at = self._out, self._dealt[self._out]
        if at < 0:
            return
        step = self._steps[at]
        own = isinstance(step.move, Play) and step.move.seat == out
        held, count = len(step.before[out]) - own, len(step.after[out])
        if held - count < _GAIN or any(len(later.after[out]) >= held for later in self._steps[at:]):
            return
        swap = next((event for event in step.events if isinstance(event, events.Swapped)), None)
        if swap and partner_of(self._rules, swap.seat, len(self._seats)) == swap.target:
            return
        if swap and own:
            yield Moment(at + 1, "swap", out, swap.target, count=count, held=held)
        else:
            yield Moment(at + 1, "windfall", out, count=count, held=held)

    def _saved_wild(self) -> Iterator[Moment]:
        """The winner kept a wild for last, and the card before it would not have fitted at the end."""
        if len(self._winners_plays) < 2:
            return
        (before, other), (at, wild) = self._winners_plays[-2:]
        earlier, last = self._steps[before], self._steps[at]
        chose = self._won(self._out, before) and earlier.phase.seat == self._out and wild in earlier.fitting
        needed = other not in matching(last.color, last.top.symbol)
        if wild.kind.wild and chose and needed:
            yield Moment(at, "wild_kept", self._out, card=wild)

    def _shedding(self, at: int, shed: events.Shed) -> Iterator[Moment]:
        count = len(shed.cards) + 1
        if count >= _GAIN and self._won(shed.seat, at) and len(self._steps[at].after[shed.seat]) <= _SMALL:
            yield Moment(at + 1, "shed", shed.seat, count=count)

    def _bluffs(self, at: int, step: Step) -> Iterator[Moment]:
        seat, threat = step.phase.seat, step.phase.threat
        if seat is None or not threat or threat.by is None or not threat.bluff:
            return
        small = len(step.before[threat.by]) <= _SMALL
        if isinstance(step.move, Challenge) and self._lost(threat.by, at) and (small or self._won(seat, at)):
            yield Moment(at + 1, "bluff_called", seat, threat.by)
        believed = isinstance(step.move, Accept) and Challenge(seat) in step.options
        if believed and small and self._won(threat.by, at):
            yield Moment(at + 1, "bluff", threat.by, seat)

    def _setbacks(self, at: int, step: Step, took: events.Took, play: Play | None) -> Iterator[Moment]:
        seat, held = took.seat, len(step.before[took.seat])
        if isinstance(step.move, Catch):
            yield Moment(at + 1, "caught", seat, step.move.seat)
        elif took.cause in ("draw2", "draw4", "hit") and held <= _CLOSE:
            if play and play.seat in self._rivals(seat):
                yield Moment(at + 1, "stopped", play.seat, seat, play.card)
        elif isinstance(race := step.phase, Racing) and took.cause == race.kind and held <= _CLOSE:
            if RACES[race.kind].everyone_runs:
                yield Moment(at + 1, race.kind, seat, count=took.count)
            else:
                (winner,) = set(race.racers) - {seat}
                yield Moment(at + 1, race.kind, winner, seat)
        elif took.cause == "timeout" and held <= _CLOSE:
            yield Moment(at + 1, "timeout", seat, count=took.count)
        elif took.count >= _FLOOD and all(
            held < len(step.before[other]) for other in self._seats if other != seat
        ):
            yield Moment(at + 1, "flood", seat, count=took.count)

    def _slips(self, at: int, step: Step) -> Iterator[Moment]:
        seat, move = step.phase.seat, step.move
        if seat is None or len(step.before[seat]) > _SMALL or not self._lost(seat, at):
            return
        if move not in step.options and not isinstance(move, Timeout):
            return  # A call, a catch or a jump-in leaves the choice unmade.
        if len(step.before[seat]) == 1 and step.fitting and not isinstance(move, Play):
            yield Moment(at, "missed_win", seat, card=step.fitting[0])
        # To stop a rival, or to lose fewer points, is a fair reason for any of the choices below.
        if any(len(step.before[rival]) <= _CLOSE for rival in self._rivals(seat)):
            return
        plain = next((card for card in step.fitting if self._is_plain(card)), None)
        if isinstance(move, Draw) and plain:
            yield Moment(at, "needless_draw", seat, card=plain)
        if isinstance(move, Play) and move.card.symbol == WILD and (stuck := self._stuck_next(seat, at)):
            partner = partner_of(self._rules, seat, len(self._seats))
            if partner is not None and move.color in map(COLOR_OF, step.after[partner]):
                return  # It was for the partner's sake.
            if plain:
                yield Moment(at, "wild_spent", seat, card=plain)
            elif move.color not in map(COLOR_OF, step.after[seat]) and stuck.color == move.color:
                yield Moment(at + 1, "wrong_color", seat, color=move.color)

    def _is_plain(self, card: Card) -> bool:
        """Whether playing it risks nothing."""
        moves_hands = self._rules.seven_zero and card.symbol in (SWAP, ROTATE)
        return card.is_number and not card.stake and not moves_hands

    def _stuck_next(self, seat: int, at: int) -> Step | None:
        """The seat's next turn, if it had nothing to play then."""
        for later in range(at + 1, len(self._steps)):
            if (step := self._steps[later]).phase == Turn(seat):
                return None if step.fitting else step
        return None
