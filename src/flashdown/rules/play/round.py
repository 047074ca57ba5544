"""What a move does to a round, in every edition. A subclass says who is next and what a card does."""

from abc import abstractmethod
from bisect import insort
from collections.abc import Sequence

from msgspec.structs import replace

from flashdown.rules import events
from flashdown.rules.cards import ORDER, Card
from flashdown.rules.chance import Chance
from flashdown.rules.compiling import mypyc_attr
from flashdown.rules.editions.common_cards import ROTATE, SWAP, WILD_DRAW_FOUR
from flashdown.rules.events import Cause
from flashdown.rules.formats.position import RoundStart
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
    Slap,
    Timeout,
)
from flashdown.rules.phases import Answering, Drawn, Naming, Over, Phase, Racing, Run, Threat, Turn
from flashdown.rules.play.play_options import matching, starts_run
from flashdown.rules.play.reasons import explain
from flashdown.rules.play.round_state import PENALTY, RoundState
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.rules.scoring import score_round, winners
from flashdown.rules.search.history_queries import Layout, has_called_early, last_play, threat_in
from flashdown.rules.view import HandsBefore, View


@mypyc_attr(allow_interpreted_subclasses=True)
class Round(RoundState):
    def __init__(self, start: RoundStart, chance: Chance) -> None:
        super().__init__(start, chance)
        self.history.append(events.Turned(self.top))
        self._start(start.turn, None if start.discard else self._threat(self.top, None))

    def apply(self, move: Move) -> None:
        """Makes the move, or raises IllegalMoveError and changes nothing."""
        if refusal := self._refusal(move):
            raise IllegalMoveError(refusal)
        self.make(move)

    def make(self, move: Move) -> None:
        """Makes a move that is known to be legal."""
        self._offered = None
        # The commonest moves come first. On structs, `type` is several times faster than `isinstance`.
        if type(move) is Play:
            self._play(move)
        elif type(move) is Draw:
            self._draw(move.seat)
        elif type(move) is CallUno:
            self._call(move.seat)
        else:
            self._make_other(move)

    def _make_other(self, move: Move) -> None:
        match move:
            case Accept() | Challenge():
                self._answer(challenged=type(move) is Challenge)
            case NameColor(seat, color):
                self.color, self.phase, self._fitting = color, Turn(seat), matching(color, self.top.symbol)
                self.history.append(events.Named(seat, color))
            case Catch(seat, target):
                self.history.append(events.Caught(target, by=seat))
                self.open_seat = None
                self._penalise(target, PENALTY, "caught")
            case Race():
                self._settle(move)
            case Pass() | Press() | Slap() | Timeout():
                if type(self.phase) is Drawn and type(move) is not Timeout:
                    self.history.append(events.Kept(self.phase.seat))
                elif type(self.phase) is Run and type(move) is not Timeout:
                    self.history.append(events.Stopped(self.phase.seat))
                self._end_turn(move)
            case Decline() | Play() | Draw() | CallUno():
                pass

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
        seat, card = move.seat, move.card
        phase, rules = self.phase, self.rules
        if seat != phase.seat:
            self.history.append(events.Jumped(seat))
        hand = self.hands[seat]
        hand.remove(card)
        # Before the colour changes, since that decides a bluff.
        threat = self._threat(card, seat) if card.draws is not None else None
        self.piles.discard.append(card)
        self.top = card
        self.color = color = move.color or card.color
        self._fitting = matching(color, card.symbol)
        self.open_seat = seat if len(hand) == 1 and self.called != seat else None
        self.called = None
        self.history.append(events.Played(seat, card, move.color, move.target))
        if threat and type(phase) is Answering:
            threat = replace(threat, count=threat.count + phase.threat.count)
            self.history.append(events.Stacked(seat, threat.count))
        if card.effect and hand:
            card.effect(self, move)
        elif rules.seven_zero and hand:
            if card.symbol == SWAP:
                self.swap_hands(move)
            elif card.symbol == ROTATE:
                self._move_hands(events.Rotated(self.direction or 1))
        if rules.multiples and self._goes_on(move):
            if seat == phase.seat:
                self.phase = Run(seat)
            else:
                self._restart_clock(Run(seat))  # After a jump-in.
        else:
            self._after_play(move, threat)

    def _goes_on(self, move: Play) -> bool:
        """Whether the player has another of this number, and may play it."""
        may_follow = starts_run(self.rules, move.card) and type(self.phase) is not Drawn
        return may_follow and bool(self._next_in_run(move.seat))

    def _move_hands(self, event: events.Swapped | events.Rotated | events.Redealt) -> None:
        """Afterwards nobody can be caught, and each seat's view still shows the hand that it had."""
        self.open_seat, earlier, self._hands_before = None, self._hands_before, {}
        for seat in self.seats:
            partner = self.partner_of(seat)
            seen = tuple(self.hands[seat]), () if partner is None else tuple(self.hands[partner])
            self._hands_before[seat] = (*earlier.get(seat, ()), seen)
        self.hands[:] = [
            sorted(hand, key=ORDER) for hand in event.rearrange(self.hands, self._chance.shuffle)
        ]
        self.history.append(event)

    def _threat(self, card: Card, by: int | None) -> Threat | None:
        if card.draws is None:
            return None
        if card.symbol == WILD_DRAW_FOUR and by is not None:
            rest = tuple(self.hands[by])
            return Threat(card, by, card.draws, rest, self._holds_color(by), self.color)
        return Threat(card, by, card.draws)

    def _draw(self, seat: int) -> None:
        self.open_seat = self.called = None
        drawn, playable = self.piles.take(1), self.playable(seat)
        while self.rules.draw_to_match and self.piles.can_draw and drawn[-1] not in playable:
            drawn += self.piles.take(1)
        self._give(seat, drawn, "choice")
        self._after_draw(seat, drawn[-1] if drawn and drawn[-1] in playable else None)

    def _answer(self, challenged: bool) -> None:
        assert type(self.phase) is Answering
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

    # Resuming a round from a view

    def resume(self, view: View, layout: Layout) -> None:
        """Makes a round that was started with the layout's cards into one that gives this view."""
        self.history[:], self._first_discards = view.history, view.first_discards
        self.direction, self.open_seat = view.direction, view.open_seat
        unknown: HandsBefore = (((), ()),) * len(view.hands_before)
        self._hands_before = dict.fromkeys(self.seats, unknown)
        self._hands_before[view.seat] = view.hands_before
        self.phase = self._phase_in(view, layout)
        self.called = view.turn if has_called_early(view) else None
        if isinstance(self.phase, Over):
            out = self.phase.out
            score = score_round(self.rules, view.scores, out, self._points_left())
            self.score = replace(score, totals=view.scores, winners=winners(self.rules, view.scores, out))

    def _phase_in(self, view: View, layout: Layout) -> Phase:
        """An edition adds the phases that are its own."""
        if view.turn is None:
            return Over(last_play(view).seat)
        if view.phase == "drawn":
            return Drawn(view.turn, layout.drawn[0])
        if view.phase == "answering" and (threat := threat_in(view, layout)):
            return Answering(view.turn, threat)
        if view.phase == "run":
            return Run(view.turn)
        return Naming(view.turn) if view.phase == "naming" else Turn(view.turn)

    # What a card's effect can do.

    def swap_hands(self, move: Play) -> None:
        assert move.target is not None
        self._move_hands(events.Swapped(move.seat, move.target))

    def redeal_hands(self, move: Play) -> None:
        self._move_hands(events.Redealt(move.seat))

    def shed(self, seat: int, shed: Sequence[Card]) -> None:
        """Lays more cards from the hand under the top one, where they do nothing."""
        if shed:
            hand = self.hands[seat]
            for card in shed:
                hand.remove(card)
            self.piles.discard[-1:-1] = shed
            self.open_seat = seat if len(hand) == 1 else None
            self.history.append(events.Shed(seat, tuple(shed)))

    # Steps that the editions put together.

    def _begin(self, phase: Phase) -> None:
        """Starts a new turn or race."""
        self.phase, self.called = phase, None
        self.turn_number += 1

    def _restart_clock(self, phase: Phase) -> None:
        self.phase, self.called = phase, None
        self.fresh_clocks += 1

    def _give(self, seat: int, taken: Sequence[Card], cause: Cause) -> None:
        hand = self.hands[seat]
        for card in taken:
            insort(hand, card, key=ORDER)
        if self.open_seat == seat and taken:
            self.open_seat = None
        self.history.append(events.Took(seat, len(taken), cause, tuple(taken)))

    def _penalise(self, seat: int, count: int, cause: Cause) -> None:
        self._give(seat, self.piles.take(count), cause)

    def _suffer(self, victim: int, threat: Threat) -> None:
        if cause := threat.card.kind.cause:
            self._penalise(victim, threat.count, cause)
        else:
            self.history.append(events.Skipped(victim))

    def _go_out(self, seat: int) -> None:
        self._begin(Over(seat))
        self.history.append(events.Out(seat))
        self.score = score_round(self.rules, self.scores, seat, self._points_left())

    def _points_left(self) -> list[int]:
        return [sum([card.points for card in hand]) for hand in self.hands]

    # What an edition decides.

    @staticmethod
    @abstractmethod
    def starter(dealer: int, players: int, chance: Chance) -> int:
        """The seat that starts a round."""

    @abstractmethod
    def _start(self, seat: int, threat: Threat | None) -> None:
        """Begins the first turn, under the threat of the first card."""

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
