"""One round: the rules that every edition shares. A subclass says who is next and what a card does."""

from abc import ABC, abstractmethod
from bisect import insort
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from typing import Final, Self

from msgspec.structs import replace

from flashdown.rules import events
from flashdown.rules.cards import (
    COLOR_OF,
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
from flashdown.rules.events import PRIVATE, Cause, Event, as_seen_by
from flashdown.rules.moves import (
    Accept,
    CallUno,
    Catch,
    Challenge,
    Decline,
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
from flashdown.rules.options import Rules
from flashdown.rules.phases import Answering, Drawn, Naming, Over, Phase, Pressing, Racing, Threat, Turn
from flashdown.rules.piles import Piles
from flashdown.rules.position import Position
from flashdown.rules.race import Verdict, judge
from flashdown.rules.reasons import explain
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.rules.scoring import Score, score_round
from flashdown.rules.view import Attack, View
from flashdown.rules.ways import Aims, matching, ways_by_seat

PENALTY: Final = 2  # For being caught, out of time, slowest in a slap, or wrong in a challenge.
_DRAW_FOUR: Final = frozenset(cards(WILD_DRAW_FOUR))
_THREATS: Final = {SKIP: 0, DRAW_TWO: 2, WILD_DRAW_FOUR: 4}


def _attack(threat: Threat) -> Attack:
    return Attack(threat.by, threat.on_color, threat.count, threat.count + PENALTY)


class Round(ABC):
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
        self.fresh_clocks = 0  # Rises when a clock starts afresh within a turn.
        self.open_seat: int | None = None  # Is down to one card and has not called.
        self.called: int | None = None  # Has called early in this turn.
        self.score: Score | None = None
        self._chance = chance
        self._ways = ways_by_seat(self.aims, self.rules, len(self.hands))
        self._draws_by_choice = self._may_draw_by_choice()
        self._seen: defaultdict[int | None, list[Event]] = defaultdict(list)
        self._offered: tuple[SeatMove, ...] | None = None  # The turn's moves, once they are worked out.

        fresh = not self.piles.discard
        if fresh:
            self.piles.turn_first(self.may_start)
        self.top = self.piles.discard[-1]
        self.color: Color | None = position.color or self.top.color
        self.history.append(events.Turned(self.top))
        self._start(position.turn, self._threat(self.top, None) if fresh else None)

    def copy(self, chance: Chance) -> Self:
        twin = copy(self)
        twin.hands, twin.history = [hand[:] for hand in self.hands], self.history[:]
        twin.piles, twin._chance, twin._seen = (
            self.piles.copy(chance, twin.history),
            chance,
            defaultdict(list),
        )
        return twin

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
        return card in matching(self.color, self.top.symbol)

    def is_playable(self, seat: int, card: Card) -> bool:
        return card in self._playable(seat)

    def _playable(self, seat: int) -> frozenset[Card]:
        faces = matching(self.color, self.top.symbol)
        return faces if self.rules.bluffing or not self._holds_color(seat) else faces - _DRAW_FOUR

    def stacks(self, card: Card, on: Threat) -> bool:
        if not self.rules.stacking:
            return False
        return card.symbol == on.card.symbol or (card.symbol == WILD_DRAW_FOUR and self.rules.four_on_two)

    def jumps_in(self, card: Card) -> bool:
        top = self.top
        return self.rules.jump_in and top.is_number and (card.color, card.symbol) == (top.color, top.symbol)

    def ways_to_play(self, seat: int, card: Card) -> tuple[Play, ...]:
        return self._ways[seat][len(self.hands[seat]) == 1][card]

    def legal_moves(self, seat: int) -> tuple[SeatMove, ...]:
        """All that the seat may do now. Races and timeouts are no seat's moves."""
        if seat != self.phase.seat:
            return self.interjections(seat) if seat in self.seats else ()
        self._offered = self._offered or self.turn_moves()
        return self._offered + self.early_call() + self.interjections(seat)

    def turn_moves(self) -> tuple[SeatMove, ...]:
        """Those of the seat that must act, without its calls and catches."""
        phase = self.phase
        if type(phase) is not Turn:
            return self._other_turn_moves(phase)
        plays = self._plays_of(phase.seat, self.hands[phase.seat])
        may_draw = not plays or (self._draws_by_choice and self.piles.can_draw)
        return (*plays, Draw(phase.seat)) if may_draw else plays

    def early_call(self) -> tuple[SeatMove, ...]:
        phase = self.phase
        if phase.seat is None or len(self.hands[phase.seat]) != 2 or self.called == phase.seat:
            return ()
        may_play = isinstance(phase, (Turn, Drawn)) or (isinstance(phase, Answering) and self.rules.stacking)
        return (CallUno(phase.seat),) if may_play else ()

    def interjections(self, seat: int) -> tuple[SeatMove, ...]:
        """What needs no turn: a jump-in, a late call or a catch."""
        moves: tuple[SeatMove, ...] = ()
        if self.rules.jump_in and type(self.phase) is Turn and seat != self.phase.seat:
            moves = self._plays_of(seat, filter(self.jumps_in, self.hands[seat]))
        if self.open_seat is None or self.score:
            return moves
        return (*moves, CallUno(seat) if seat == self.open_seat else Catch(seat, self.open_seat))

    def judge(self, times: dict[int, int]) -> Verdict:
        """Who would come last in the open race with these times."""
        assert isinstance(self.phase, Racing)
        return judge(self.phase.kind, self.phase.racers, times, self.head_starts)

    def view(self, seat: int | None, legal: tuple[SeatMove, ...] | None = None) -> View:
        """What the seat may know, field by field. A watcher is None. `legal` narrows what it is offered."""
        seen, phase = self._seen[seat], self.phase
        for event in self.history[len(seen) :]:
            seen.append(as_seen_by(seat, event) if type(event) in PRIVATE else event)
        threat = phase.threat
        if legal is None:
            legal = () if seat is None else self.legal_moves(seat)
        hand, counts = () if seat is None else tuple(self.hands[seat]), tuple(map(len, self.hands))
        return View(  # With more keywords than these, Python would build a dict at every call.
            seat,
            self.rules,
            hand,
            counts,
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
            stack=threat.count if threat else 0,
            legal=legal,
            history=seen,
        )

    def _other_turn_moves(self, phase: Phase) -> tuple[SeatMove, ...]:
        match phase:
            case Drawn():
                return (*self.ways_to_play(phase.seat, phase.card), self._keeping(phase.seat))
            case Pressing(seat, may_slap=may_slap):
                return (Slap(seat), Press(seat)) if may_slap else (Press(seat),)
            case Answering(seat, threat):
                plays = self._plays_of(seat, [card for card in self.hands[seat] if self.stacks(card, threat)])
                doubts = (Challenge(seat),) if self._is_doubtful(threat) and threat.by != seat else ()
                return (*plays, Accept(seat), *doubts)
            case Naming(seat):
                return tuple(NameColor(seat, color) for color in COLORS)
            case Turn() | Racing() | Over():
                return ()

    def _plays_of(self, seat: int, held: Iterable[Card]) -> tuple[SeatMove, ...]:
        playable, ways = self._playable(seat), self._ways[seat][len(self.hands[seat]) == 1]
        plays: tuple[SeatMove, ...] = ()
        before = None
        for card in held:
            if card in playable and card is not before:  # A hand is sorted, so twins lie together.
                plays += ways[card]
                before = card
        return plays

    def _is_doubtful(self, threat: Threat) -> bool:
        return threat.card.symbol == WILD_DRAW_FOUR and self.rules.bluffing

    def _awaits_answer(self, threat: Threat) -> bool:
        """A victim who might stack is always asked, so that the pause tells nothing about their hand."""
        return self._is_doubtful(threat) or (threat.count > 0 and self.rules.stacking)

    def _holds_color(self, seat: int) -> bool:
        return self.color is not None and self.color in map(COLOR_OF, self.hands[seat])

    # What can be done.

    def apply(self, move: Move) -> None:
        """Makes the move, or raises IllegalMoveError and changes nothing."""
        if refusal := self._refusal(move):
            raise IllegalMoveError(refusal)
        self.make(move)

    def make(self, move: Move) -> None:
        """Makes a move that is known to be legal."""
        self._offered = None
        if isinstance(move, Play):  # The commonest, and a `match` is slower.
            self._play(move)
            return
        match move:
            case Draw():
                self._draw(move.seat)
            case CallUno():
                self._call(move.seat)
            case NameColor(seat, color):
                self.color, self.phase = color, Turn(seat)
                self.history.append(events.Named(seat, color))
            case Accept() | Challenge():
                self._answer(challenged=isinstance(move, Challenge))
            case Catch(seat, target):
                self.history.append(events.Caught(target, by=seat))
                self.open_seat = None
                self._penalise(target, PENALTY, "caught")
            case Race():
                self._settle(move)
            case Decline():
                pass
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
        hand = self.hands[seat]
        hand.remove(card)
        # Before the colour changes, since that decides a bluff.
        threat = self._threat(card, seat) if card.symbol in _THREATS else None
        self.piles.discard.append(card)
        self.top = card
        self.color = move.color or card.color
        self.open_seat = seat if len(hand) == 1 and self.called != seat else None
        self.called = None
        self.history.append(events.Played(seat, card, move.color, move.target))
        if threat and isinstance(phase, Answering):
            threat = replace(threat, count=threat.count + phase.threat.count)
            self.history.append(events.Stacked(seat, threat.count))
        if self.rules.seven_zero and card.symbol in (SWAP, ROTATE) and hand:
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
        self.phase, self.called = phase, None
        self.turn_number += 1

    def _restart_clock(self, phase: Phase) -> None:
        self.phase, self.called = phase, None
        self.fresh_clocks += 1

    def _give(self, seat: int, taken: Sequence[Card], cause: Cause) -> None:
        for card in taken:
            insort(self.hands[seat], card, key=ORDER)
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
        left = [sum([card.points for card in hand]) for hand in self.hands]
        self.score = score_round(self.rules, self.scores, seat, left)

    def _opponents(self, seat: int) -> list[int]:
        return [other for other in self.seats if other != seat]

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

    @staticmethod
    @abstractmethod
    def aims(rules: Rules, opponents: Sequence[int], card: Card, last: bool) -> Aims: ...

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
