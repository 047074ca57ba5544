"""One round: the rules that every edition shares. A subclass says who is next and what a card does."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import ClassVar, Final

from msgspec.structs import replace

from flashdown.rules import events
from flashdown.rules.cards import (
    COLORS,
    DRAW_TWO,
    ORDER,
    ROTATE,
    SKIP,
    SWAP,
    WILD_DRAW_FOUR,
    Card,
    Color,
    cards,
)
from flashdown.rules.chance import Chance
from flashdown.rules.events import Cause, Event, as_seen_by
from flashdown.rules.moves import (
    Accept,
    CallUno,
    Catch,
    Challenge,
    Draw,
    Move,
    NameColor,
    Pass,
    Play,
    Press,
    Race,
    SeatMove,
    Slap,
    Timeout,
)
from flashdown.rules.phases import Answering, Drawn, Naming, Over, Phase, Pressing, Racing, Threat, Turn
from flashdown.rules.piles import Piles
from flashdown.rules.position import Position
from flashdown.rules.race import Verdict, judge
from flashdown.rules.reasons import explain
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.rules.scoring import Score, score_round
from flashdown.rules.view import Attack, View

PENALTY: Final = 2  # For being caught, out of time, slowest in a slap, or wrong in a challenge.
_COLOR: Final = attrgetter("color")
_THREATS: Final = {SKIP: 0, DRAW_TWO: 2, WILD_DRAW_FOUR: 4}

Aims = tuple[tuple[int | None, int | None], ...]  # Each victim and stake that a card may name.
UNAIMED: Final[Aims] = ((None, None),)


@lru_cache(maxsize=2048)
def _plays(seat: int, card: Card, aims: Aims) -> tuple[Play, ...]:
    colors = COLORS if card.color is None else (None,)
    return tuple(Play(seat, card, color, target, stake) for color in colors for target, stake in aims)


def _attack(threat: Threat) -> Attack:
    return Attack(threat.by, threat.on_color, threat.count, threat.count + PENALTY)


class Round(ABC):
    deck: ClassVar[tuple[Card, ...]]
    direction: int
    phase: Phase

    def __init__(self, position: Position, chance: Chance) -> None:
        """Starts at the position. Its `picks`, `shuffles` and `moves` are left to the caller."""
        self.rules = position.rules
        self.hands = [sorted(cards(hand), key=ORDER) for hand in position.hands]  # Each is kept sorted.
        self.seats = range(len(self.hands))
        self.scores = position.scores or (0,) * len(self.hands)
        self.head_starts = position.head_starts or (0,) * len(self.hands)
        self.history: list[Event] = []
        self.piles = Piles(cards(position.draw), cards(position.discard), chance, self.history)
        self.turn_number = 0  # Rises with each new turn or race, never within a turn.
        self.clock_number = 0  # Rises whenever a clock starts afresh, which may be within a turn.
        self.open_seat: int | None = None  # Is down to one card and has not called.
        self.called: int | None = None  # Has called early in this turn.
        self.score: Score | None = None
        self._chance = chance
        self._seen: dict[int | None, list[Event]] = {}
        self._offered: tuple[SeatMove, ...] | None = None  # The turn's moves, once they are worked out.

        fresh = not self.piles.discard
        if fresh:
            self.piles.turn_first(self.may_start)
        self.top = self.piles.discard[-1]
        self.color: Color | None = position.color or self.top.color
        self.history.append(events.Turned(self.top))
        self._start(position.turn, self._threat(self.top, None) if fresh else None)

    # What can be asked.

    @property
    def turn(self) -> int | None:
        """The seat that must act: none during a race or after the round."""
        return self.phase.seat

    @property
    def can_draw(self) -> bool:
        return self.piles.can_draw

    @property
    def clocked(self) -> bool:
        """Whether a clock runs on the seat that must act."""
        return False

    def matches(self, card: Card) -> bool:
        return card.color is None or card.color == self.color or card.symbol == self.top.symbol

    def is_playable(self, seat: int, card: Card) -> bool:
        if card.symbol == WILD_DRAW_FOUR:
            return self.rules.bluffing or not self._holds_color(seat)
        return self.matches(card)

    def stacks(self, card: Card, on: Threat) -> bool:
        if not self.rules.stacking:
            return False
        return card.symbol == on.card.symbol or (card.symbol == WILD_DRAW_FOUR and self.rules.four_on_two)

    def jumps_in(self, card: Card) -> bool:
        top = self.top
        return self.rules.jump_in and top.is_number and (card.color, card.symbol) == (top.color, top.symbol)

    def ways_to_play(self, seat: int, card: Card) -> tuple[Play, ...]:
        """A card with each choice of colour, victim and stake that it asks for."""
        if card.symbol == SWAP and self._moves_hands(len(self.hands[seat]) - 1):
            return _plays(seat, card, self._at_opponents(seat))
        return _plays(seat, card, self._aims(seat, card))

    def legal_moves(self, seat: int) -> tuple[SeatMove, ...]:
        """All that the seat may do now. Races and timeouts are no seat's moves."""
        moves: tuple[SeatMove, ...] = ()
        if seat == self.phase.seat:
            moves = self._offered = self._offered or tuple(self._turn_moves())
            if self._may_call_early(seat):
                moves += (CallUno(seat),)
        elif self.rules.jump_in and type(self.phase) is Turn and seat in self.seats:
            moves = tuple(self._plays_of(seat, filter(self.jumps_in, self.hands[seat])))
        if self.open_seat is not None and seat in self.seats and not self.score:
            moves += (CallUno(seat) if seat == self.open_seat else Catch(seat, self.open_seat),)
        return moves

    def judge(self, times: dict[int, int]) -> Verdict:
        """Who would come last in the open race with these times."""
        assert isinstance(self.phase, Racing)
        return judge(self.phase.kind, self.phase.racers, times, self.head_starts)

    def view(self, seat: int | None) -> View:
        """What the seat may know, field by field. A watcher is None."""
        seen, phase = self._seen.setdefault(seat, []), self.phase
        for event in self.history[len(seen) :]:
            seen.append(as_seen_by(seat, event))
        return View(
            seat=seat,
            rules=self.rules,
            hand=() if seat is None else tuple(self.hands[seat]),
            counts=tuple(map(len, self.hands)),
            scores=self.score.totals if self.score else self.scores,
            head_starts=self.head_starts,
            top=self.top,
            color=self.color,
            direction=self.direction,
            draw_count=len(self.piles.draw),
            phase=phase.name,
            turn=phase.seat,
            open_seat=self.open_seat,
            attack=_attack(phase.threat) if type(phase) is Answering else None,
            stack=threat.count if (threat := getattr(phase, "threat", None)) else 0,
            would_bluff=seat is not None and self._holds_color(seat),
            legal=() if seat is None else self.legal_moves(seat),
            history=seen,
        )

    def _turn_moves(self) -> list[SeatMove]:
        match self.phase:
            case Turn(seat):
                moves = self._plays_of(seat, self.hands[seat])
                if not moves or (self.can_draw and self._may_draw_by_choice()):
                    moves.append(Draw(seat))
                return moves
            case Drawn(seat, card):
                return [*self.ways_to_play(seat, card), self._keeping(seat)]
            case Naming(seat):
                return [NameColor(seat, color) for color in COLORS]
            case Answering(seat, threat):
                moves = self._plays_of(seat, [card for card in self.hands[seat] if self.stacks(card, threat)])
                moves.append(Accept(seat))
                return [*moves, Challenge(seat)] if self._is_doubtful(threat) and threat.by != seat else moves
            case Pressing(seat, may_slap=may_slap):
                return [Slap(seat), Press(seat)] if may_slap else [Press(seat)]
            case Racing() | Over():
                return []

    def _plays_of(self, seat: int, held: Iterable[Card]) -> list[SeatMove]:
        moves: list[SeatMove] = []
        for card in dict.fromkeys(held):
            if self.is_playable(seat, card):
                moves += self.ways_to_play(seat, card)
        return moves

    def _is_doubtful(self, threat: Threat) -> bool:
        return threat.card.symbol == WILD_DRAW_FOUR and self.rules.bluffing

    def _awaits_answer(self, threat: Threat) -> bool:
        """A victim who might stack is always asked, so that the pause tells nothing about their hand."""
        return self._is_doubtful(threat) or (threat.count > 0 and self.rules.stacking)

    def _moves_hands(self, cards_left: int) -> bool:
        return self.rules.seven_zero and cards_left > 0

    def _may_call_early(self, seat: int) -> bool:
        if len(self.hands[seat]) != 2 or self.called == seat:
            return False
        phase = self.phase
        return isinstance(phase, (Turn, Drawn)) or (isinstance(phase, Answering) and self.rules.stacking)

    def _holds_color(self, seat: int) -> bool:
        return self.color is not None and self.color in map(_COLOR, self.hands[seat])

    # What can be done.

    def apply(self, move: Move) -> None:
        """Makes the move, or raises IllegalMoveError and changes nothing."""
        if refusal := self._refusal(move):
            raise IllegalMoveError(refusal)
        self._offered = None
        match move:
            case Play():
                self._play(move)
            case Draw(seat):
                self._draw(seat)
            case NameColor(seat, color):
                self.color, self.phase = color, Turn(seat)
                self.history.append(events.Named(seat, color))
            case Accept() | Challenge():
                self._answer(challenged=isinstance(move, Challenge))
            case CallUno(seat):
                self._call(seat)
            case Catch(seat, target):
                self.history.append(events.Caught(target, by=seat))
                self.open_seat = None
                self._penalise(target, PENALTY, "caught")
            case Race():
                self._settle(move)
            case Pass() | Press() | Slap() | Timeout():
                if isinstance(self.phase, Drawn) and not isinstance(move, Timeout):
                    self.history.append(events.Kept(self.phase.seat))
                self._end_turn(move)

    def _refusal(self, move: Move) -> Refusal | None:
        if self.score:
            return Refusal("round_over")
        if isinstance(move, Timeout):
            return None if self.clocked else Refusal("no_clock")
        if isinstance(move, Race):
            return self._race_refusal(move)
        return None if move in self.legal_moves(move.seat) else explain(self, move)

    def _race_refusal(self, race: Race) -> Refusal | None:
        if not isinstance(self.phase, Racing):
            return Refusal("no_race")
        times = dict(race.times)
        if len(times) < len(race.times) or not times.keys() <= set(self.phase.racers):
            return Refusal("wrong_racers")
        last = self.judge(times).last
        if len(last) == 1:
            return None if race.loser is None else Refusal("no_tie")
        return None if race.loser in last else Refusal("needs_lot")

    def _play(self, move: Play) -> None:
        seat, card, phase = move.seat, move.card, self.phase
        if seat != phase.seat:
            self.history.append(events.Jumped(seat))
        self.hands[seat].remove(card)
        threat = self._threat(card, seat)  # Before the colour changes, since that decides a bluff.
        self.piles.discard.append(card)
        self.top = card
        self.color = move.color or card.color
        self.open_seat = seat if len(self.hands[seat]) == 1 and self.called != seat else None
        self.called = None
        self.history.append(events.Played(seat, card, move.color, move.target))
        if threat and isinstance(phase, Answering):
            threat = replace(threat, count=threat.count + phase.threat.count)
            self.history.append(events.Stacked(seat, threat.count))
        if card.symbol in (SWAP, ROTATE) and self._moves_hands(len(self.hands[seat])):
            self._move_hands(move)
        self._after_play(move, threat)

    def _move_hands(self, move: Play) -> None:
        hands, self.open_seat = self.hands, None
        if move.target is not None:
            hands[move.seat], hands[move.target] = hands[move.target], hands[move.seat]
            self.history.append(events.Swapped(move.seat, move.target))
        else:
            step = self.direction or 1
            hands[:] = hands[-step:] + hands[:-step]
            self.history.append(events.Rotated(step))

    def _threat(self, card: Card, by: int | None) -> Threat | None:
        if card.symbol not in _THREATS:
            return None
        if card.symbol == WILD_DRAW_FOUR and by is not None:
            rest = tuple(self.hands[by])
            return Threat(card, by, _THREATS[card.symbol], rest, self._holds_color(by), self.color)
        return Threat(card, by, _THREATS[card.symbol])

    def _draw(self, seat: int) -> None:
        self.open_seat = self.called = None
        drawn = self.piles.take(1)
        while self.rules.draw_to_match and self.can_draw and not self.is_playable(seat, drawn[-1]):
            drawn += self.piles.take(1)
        self._give(seat, drawn, "choice")
        self._after_draw(seat, drawn[-1] if drawn and self.is_playable(seat, drawn[-1]) else None)

    def _answer(self, challenged: bool) -> None:
        assert isinstance(self.phase, Answering)
        seat, threat, called = self.phase.seat, self.phase.threat, self.called
        if not challenged:
            self._suffer(seat, threat)
        else:
            assert threat.by is not None
            self.history.append(events.Challenged(seat, threat.by, threat.bluff, threat.rest))
            if threat.bluff:
                self._penalise(threat.by, threat.count, "bluff")
            else:
                self._penalise(seat, threat.count + PENALTY, "challenge")
        self._after_answer(seat, exposed=challenged and threat.bluff)
        if challenged and threat.bluff and self.turn == seat:
            self.called = called  # They have taken no card, and it is still their turn.

    def _call(self, seat: int) -> None:
        if self.open_seat == seat:
            self.open_seat = None
        else:
            self.called = seat
        self.history.append(events.Called(seat))

    def _settle(self, move: Race) -> None:
        assert isinstance(self.phase, Racing)
        race, times = self.phase, dict(move.times)
        verdict = self.judge(times)
        loser = verdict.last[0] if move.loser is None else move.loser
        lost = race.stake or self.piles.take(race.count)
        shown = tuple((seat, times.get(seat)) for seat in race.racers)
        self.history.append(events.Raced(race.kind, loser, verdict.cause, verdict.margin, len(lost), shown))
        self._give(loser, lost, race.kind)
        self._after_race(race, loser)

    # Steps that the editions put together.

    def _begin(self, phase: Phase) -> None:
        """Starts a new turn or race."""
        self.turn_number += 1
        self._restart_clock(phase)

    def _restart_clock(self, phase: Phase) -> None:
        self.phase = phase
        self.clock_number += 1
        self.called = None

    def _give(self, seat: int, taken: Sequence[Card], cause: Cause) -> None:
        self.hands[seat].extend(taken)
        self.hands[seat].sort(key=ORDER)
        if taken and self.open_seat == seat:
            self.open_seat = None
        self.history.append(events.Took(seat, len(taken), cause, tuple(taken)))

    def _penalise(self, seat: int, count: int, cause: Cause) -> None:
        self._give(seat, self.piles.take(count), cause)

    def _suffer(self, victim: int, threat: Threat) -> None:
        if threat.count:
            self._penalise(victim, threat.count, "draw2" if threat.card.symbol == DRAW_TWO else "draw4")
        else:
            self.history.append(events.Skipped(victim))

    def _go_out(self, seat: int) -> None:
        self._begin(Over(seat))
        self.history.append(events.Out(seat))
        left = [sum(card.points for card in hand) for hand in self.hands]
        self.score = score_round(self.rules, self.scores, seat, left)

    def _opponents(self, seat: int) -> list[int]:
        return [other for other in self.seats if other != seat]

    def _at_opponents(self, seat: int) -> Aims:
        return tuple((other, None) for other in self._opponents(seat))

    # What an edition decides.

    @staticmethod
    @abstractmethod
    def starter(dealer: int, players: int, chance: Chance) -> int:
        """The seat that starts a round."""

    @staticmethod
    @abstractmethod
    def may_start(card: Card) -> bool:
        """Whether the card may start the discard pile."""

    @abstractmethod
    def _start(self, seat: int, threat: Threat | None) -> None:
        """Begins the first turn, under the threat of the first card."""

    @abstractmethod
    def _aims(self, seat: int, card: Card) -> Aims: ...

    @abstractmethod
    def _may_draw_by_choice(self) -> bool: ...

    @abstractmethod
    def _keeping(self, seat: int) -> Pass | Press:
        """The move that keeps a playable drawn card."""

    @abstractmethod
    def _after_play(self, move: Play, threat: Threat | None) -> None: ...

    @abstractmethod
    def _after_draw(self, seat: int, playable: Card | None) -> None: ...

    @abstractmethod
    def _after_answer(self, seat: int, exposed: bool) -> None: ...

    @abstractmethod
    def _after_race(self, race: Racing, loser: int) -> None: ...

    @abstractmethod
    def _end_turn(self, move: Pass | Press | Slap | Timeout) -> None: ...
