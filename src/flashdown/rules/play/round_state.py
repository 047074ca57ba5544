"""A round as it stands: what each seat may do, and what it may know. Nothing here changes it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Final, Self

from flashdown.rules.cards import COLOR_OF, COLORS, ORDER, Card, Color, cards
from flashdown.rules.chance import Chance
from flashdown.rules.compiling import mypyc_attr, twin_of
from flashdown.rules.editions.common_cards import WILD_DRAW_FOUR
from flashdown.rules.events import PRIVATE, Event, as_seen_by
from flashdown.rules.formats.position import RoundStart
from flashdown.rules.moves import (
    Accept,
    CallUno,
    Catch,
    Challenge,
    Draw,
    NameColor,
    Pass,
    Play,
    Press,
    SeatMove,
    Slap,
)
from flashdown.rules.options import MAX_PLAYERS, Rules, in_force, partner_of
from flashdown.rules.phases import (
    Answering,
    Drawn,
    Naming,
    Over,
    Owing,
    Phase,
    Pressing,
    Racing,
    Run,
    Threat,
    Turn,
)
from flashdown.rules.play.piles import Piles
from flashdown.rules.play.play_options import Targets, matching, play_options_by_seat
from flashdown.rules.race import Verdict, judge
from flashdown.rules.scoring import Score
from flashdown.rules.view import Attack, HandsBefore, View

PENALTY: Final = 2  # For being caught, out of time, slowest in a slap, or wrong in a challenge.
_DRAWS: Final = [(Draw(seat),) for seat in range(MAX_PLAYERS)]
_DRAW_FOUR: Final = frozenset(cards(WILD_DRAW_FOUR))


def _attack(threat: Threat) -> Attack:
    return Attack(threat.by, threat.on_color, threat.count, threat.count + PENALTY)


@mypyc_attr(allow_interpreted_subclasses=True)
class RoundState(ABC):
    phase: Phase

    def __init__(self, start: RoundStart, chance: Chance) -> None:
        self.rules = in_force(start.rules)
        self.hands = [sorted(hand, key=ORDER) for hand in start.hands]  # Each is kept sorted.
        self.seats = range(len(self.hands))
        self.scores = start.scores or (0,) * len(self.hands)
        self.head_starts = start.head_starts or (0,) * len(self.hands)
        self.history: list[Event] = []
        self.piles = Piles(start.draw, start.discard[:], chance, self.history)
        self.direction = 0  # 1 to the left and -1 to the right, where there is a turn order.
        self.turn_number = 0  # Rises with each new turn or race, never within a turn.
        self.fresh_clocks = 0  # Rises when a clock starts afresh within a turn.
        self.open_seat: int | None = None  # Is down to one card and has not called.
        self.called: int | None = None  # Has called early in this turn.
        self.score: Score | None = None
        self._chance = chance
        self._play_options = play_options_by_seat(self.targets, self.rules, len(self.hands))
        self._may_bluff = self.rules.bluffing
        self._draws_by_choice = self._may_draw_by_choice()
        self._seen: dict[int | None, list[Event]] = {}
        self._hands_before: dict[int | None, HandsBefore] = {}
        self._first_discards = tuple(start.discard[:-1])
        self._offered: tuple[SeatMove, ...] | None = None  # The turn's moves, once they are worked out.

        if not self.piles.discard:
            self.piles.turn_first(self.may_start)
        self.top = self.piles.discard[-1]
        self.color: Color | None = start.color or self.top.color
        self._fitting = matching(self.color, self.top.symbol)  # Kept in step with those two.

    def copy(self, chance: Chance) -> Self:
        twin = twin_of(self)
        twin.hands, twin.history = [hand[:] for hand in self.hands], self.history[:]
        twin.piles, twin._chance = self.piles.copy(chance, twin.history), chance
        twin._seen = {seat: seen[:] for seat, seen in self._seen.items()}
        return twin

    @property
    def turn(self) -> int | None:
        """The seat that must act: none during a race or after the round."""
        return self.phase.seat

    @property
    def clocked(self) -> bool:
        """Whether a clock runs on the seat that must act."""
        return False

    def partner_of(self, seat: int | None) -> int | None:
        return partner_of(self.rules, seat, len(self.hands))

    def playable(self, seat: int) -> frozenset[Card]:
        return self._fitting if self._may_bluff or not self._holds_color(seat) else self._fitting - _DRAW_FOUR

    def stacks(self, card: Card, on: Threat) -> bool:
        if not self.rules.stacking:
            return False
        return card.symbol == on.card.symbol or (card.symbol == WILD_DRAW_FOUR and self.rules.four_on_two)

    def jumps_in(self, card: Card) -> bool:
        top = self.top
        return self.rules.jump_in and top.is_number and (card.color, card.symbol) == (top.color, top.symbol)

    def play_options(self, seat: int, card: Card) -> tuple[Play, ...]:
        return self._play_options[seat][len(self.hands[seat]) == 1][card]

    def legal_moves(self, seat: int) -> tuple[SeatMove, ...]:
        """All that the seat may do now. Races and timeouts are no seat's moves."""
        if seat != self.phase.seat:
            return self.interjections(seat) if seat in self.seats else ()
        self._offered = self._offered or self.turn_moves()
        return self._offered + self.early_call() + self.interjections(seat)

    def turn_moves(self) -> tuple[SeatMove, ...]:
        """The moves of the seat that must act, without its calls and catches."""
        phase = self.phase
        if type(phase) is not Turn:
            return self._other_turn_moves(phase)
        seat = phase.seat
        plays = self._plays_of(seat, self.hands[seat])
        if plays and not (self._draws_by_choice and (self.piles.draw or self.piles.can_draw)):
            return plays
        return plays + _DRAWS[seat]

    def early_call(self) -> tuple[SeatMove, ...]:
        phase = self.phase
        if phase.seat is None or len(self.hands[phase.seat]) != 2 or self.called == phase.seat:
            return ()
        may_play = isinstance(phase, (Turn, Drawn, Run)) or (
            isinstance(phase, Answering) and self.rules.stacking
        )
        return (CallUno(phase.seat),) if may_play else ()

    def interjections(self, seat: int) -> tuple[SeatMove, ...]:
        """What needs no turn: a jump-in, a late call or a catch."""
        moves: tuple[SeatMove, ...] = ()
        if self.rules.jump_in and type(self.phase) is Turn and seat != self.phase.seat:
            moves = self._plays_of(seat, [card for card in self.hands[seat] if self.jumps_in(card)])
        if self.open_seat is None or self.score:
            return moves
        if seat == self.open_seat:
            return (*moves, CallUno(seat))
        return moves if self.partner_of(seat) == self.open_seat else (*moves, Catch(seat, self.open_seat))

    def judge(self, times: dict[int, int]) -> Verdict:
        """Who would come last in the open race with these times."""
        assert isinstance(self.phase, Racing)
        return judge(self.phase.kind, self.phase.racers, times, self.head_starts)

    def view(self, seat: int | None, legal: tuple[SeatMove, ...] | None = None) -> View:
        """What the seat may know, field by field. A watcher is None. `legal` narrows what it is offered."""
        if (seen := self._seen.get(seat)) is None:
            seen = self._seen[seat] = []
        for event in self.history[len(seen) :]:
            seen.append(as_seen_by(seat, event) if type(event) in PRIVATE else event)
        phase = self.phase
        threat = phase.threat
        if legal is None:
            legal = () if seat is None else self.legal_moves(seat)
        partner = self.partner_of(seat) if self.rules.partners else None
        return View(  # In the order of its fields, since keywords are slower.
            seat,
            self.rules,
            () if seat is None else tuple(self.hands[seat]),
            tuple(map(len, self.hands)),
            self.score.totals if self.score else self.scores,
            self.head_starts,
            self.top,
            self.color,
            self.direction,
            len(self.piles.draw),
            phase.name,
            phase.seat,
            self.open_seat,
            _attack(phase.threat) if type(phase) is Answering else None,
            threat.count if threat else 0,
            legal,
            seen,
            () if partner is None else tuple(self.hands[partner]),
            self._hands_before.get(seat, ()),
            len(seen),
            self._first_discards,
        )

    def _other_turn_moves(self, phase: Phase) -> tuple[SeatMove, ...]:
        match phase:
            case Drawn():
                seat, card = phase.seat, phase.card
                forced = self.rules.force_play and not (card in _DRAW_FOUR and self._holds_color(seat))
                return self.play_options(seat, card) + (() if forced else (self._keeping(seat),))
            case Run(seat):
                return (*self._plays_of(seat, self._next_in_run(seat)), self._keeping(seat))
            case Pressing(seat, may_slap=may_slap):
                return (Slap(seat), Press(seat)) if may_slap else (Press(seat),)
            case Answering(seat, threat):
                plays = self._plays_of(seat, [card for card in self.hands[seat] if self.stacks(card, threat)])
                by_rival = threat.by not in (seat, self.partner_of(seat))
                doubts = (Challenge(seat),) if self._is_doubtful(threat) and by_rival else ()
                return (*plays, Accept(seat), *doubts)
            case Owing(seat):
                return (Draw(seat),)
            case Naming(seat):
                return tuple(NameColor(seat, color) for color in COLORS)
            case Turn() | Racing() | Over():
                return ()

    def _plays_of(self, seat: int, held: list[Card]) -> tuple[SeatMove, ...]:
        playable = self._fitting if self._may_bluff else self.playable(seat)
        options = self._play_options[seat][len(self.hands[seat]) == 1]
        plays: tuple[SeatMove, ...] = ()
        before = None
        for card in held:
            if card in playable and card is not before:  # A hand is sorted, so twins lie together.
                plays += options[card]
                before = card
        return plays

    def _next_in_run(self, seat: int) -> list[Card]:
        return [card for card in self.hands[seat] if card.symbol == self.top.symbol]

    def _is_doubtful(self, threat: Threat) -> bool:
        return threat.card.symbol == WILD_DRAW_FOUR and self.rules.bluffing

    def _awaits_answer(self, threat: Threat) -> bool:
        """A victim who might stack is always asked, so that the pause tells nothing about their hand."""
        return self._is_doubtful(threat) or (threat.count > 0 and self.rules.stacking)

    def _holds_color(self, seat: int) -> bool:
        return self.color is not None and self.color in map(COLOR_OF, self.hands[seat])

    # What an edition decides.

    @staticmethod
    @abstractmethod
    def may_start(card: Card) -> bool:
        """Whether the card may start the discard pile."""

    @staticmethod
    @abstractmethod
    def targets(rules: Rules, opponents: Sequence[int], card: Card, last: bool) -> Targets: ...

    @abstractmethod
    def _may_draw_by_choice(self) -> bool: ...

    @abstractmethod
    def _keeping(self, seat: int) -> Pass | Press:
        """The move that keeps a playable drawn card, or stops a run."""
