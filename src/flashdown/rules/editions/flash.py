"""Flash: the unit picks each player at random, against a clock, and a SLAP starts a race."""

from collections.abc import Sequence
from math import ceil
from typing import Final

from flashdown.rules import events
from flashdown.rules.cards import Advice, Card, CardKind, cards, define, in_every_color
from flashdown.rules.chance import Chance
from flashdown.rules.compiling import mypyc_attr
from flashdown.rules.edition import Edition
from flashdown.rules.editions.common_cards import WILD_DRAW_FOUR
from flashdown.rules.moves import Pass, Play, Press, Slap, Timeout
from flashdown.rules.options import FAMILY, HOUSE_RULES, MAX_PLAYERS, PARTY, SCORING, Rules, slapper_sits_out
from flashdown.rules.phases import Answering, Drawn, Naming, Phase, Pressing, Racing, Run, Threat, Turn
from flashdown.rules.play.play_options import NO_TARGET, Targets
from flashdown.rules.play.round import Round
from flashdown.rules.play.round_state import PENALTY
from flashdown.rules.search.history_queries import Layout, last_play, since_last_play, threat_in
from flashdown.rules.view import View

SLAP: Final = define(
    CardKind(symbol="slap", points=20, mark="SL", may_start=False, advice=Advice("slap"), starts_race=True)
)
_OVERDUE: Final = 1.5  # Under `even_picks`: the picks that a seat waits, for each player.
_PICKS_REMEMBERED: Final = ceil(MAX_PLAYERS * _OVERDUE)


def pick_seat(seats: Sequence[int], players: int, picks: Sequence[int], rules: Rules, chance: Chance) -> int:
    """The unit's pick among these seats, after its earlier picks in this round. It needs no cards."""
    if not rules.repeat_picks:
        seats = [seat for seat in seats if seat not in picks[-1:]] or seats
    if rules.even_picks and len(picks) >= (overdue_after := ceil(players * _OVERDUE)):
        seats = [seat for seat in seats if seat not in picks[-overdue_after:]] or seats
    return chance.pick(seats)


def with_pick(picks: Sequence[int], seat: int) -> tuple[int, ...]:
    """As many of the latest as `pick_seat` can need."""
    return (*picks[1 - _PICKS_REMEMBERED :], seat)


def slap_racers(rules: Rules, players: int, slapper: int) -> tuple[int, ...]:
    sits_out = slapper_sits_out(rules, players)
    return tuple([seat for seat in range(players) if not (sits_out and seat == slapper)])


@mypyc_attr(allow_interpreted_subclasses=True)
class FlashRound(Round):
    _picks: tuple[int, ...] = ()  # By the unit, so not by a jump-in or a targeted card.

    @staticmethod
    def starter(dealer: int, players: int, chance: Chance) -> int:
        return chance.pick(range(players))

    @property
    def clocked(self) -> bool:
        if isinstance(self.phase, (Pressing, Answering)):
            return self.rules.turn_seconds > 0 and self.phase.clocked
        return self.rules.turn_seconds > 0 and isinstance(self.phase, (Turn, Drawn, Run, Naming))

    @staticmethod
    def may_start(card: Card) -> bool:
        return card.kind.may_start

    def _start(self, seat: int, threat: Threat | None) -> None:
        """Lights a seat's button: at the start, and after every pick."""
        self._picks = with_pick(self._picks, seat)
        self.history.append(events.Picked(seat))
        if threat is None:
            self._begin(Naming(seat) if self.color is None else Turn(seat))
        else:
            self._hit(seat, threat, presses=threat.card.symbol != WILD_DRAW_FOUR)

    def _hit(self, victim: int, threat: Threat, presses: bool) -> None:
        """A victim who has to press is on the clock, also while they answer."""
        if self._awaits_answer(threat):
            self._begin(Answering(victim, threat, clocked=presses))
            return
        self._suffer(victim, threat)
        if presses:
            self._begin(Pressing(victim))
        else:
            self._pick()

    def _pick(self, threat: Threat | None = None) -> None:
        self._start(self._pick_among(self.seats), threat)

    def _pick_among(self, seats: Sequence[int]) -> int:
        return pick_seat(seats, len(self.seats), self._picks, self.rules, self._chance)

    @staticmethod
    def targets(rules: Rules, opponents: Sequence[int], card: Card, last: bool) -> Targets:
        return [(opponent, None) for opponent in opponents] if rules.targeted and card.draws else NO_TARGET

    def _phase_in(self, view: View, layout: Layout) -> Phase:
        picks = [event.seat for event in view.history if isinstance(event, events.Picked)]
        self._picks, news = tuple(picks[-_PICKS_REMEMBERED:]), since_last_play(view)
        if view.phase == "racing":
            return self._slap_race(last_play(view).seat)
        if view.phase == "pressing" and view.turn is not None:
            if not news:
                return Pressing(view.turn, threat_in(view, layout), may_slap=view.top.symbol == SLAP)
            return Pressing(
                view.turn, clocked=not (isinstance(news[-1], events.Took) and news[-1].cause == "slap")
            )
        phase = super()._phase_in(view, layout)
        if isinstance(phase, Answering):
            return Answering(
                phase.seat, phase.threat, clocked=bool(news) and view.top.symbol != WILD_DRAW_FOUR
            )
        return phase

    def _may_draw_by_choice(self) -> bool:
        return True

    def _keeping(self, seat: int) -> Press:
        return Press(seat)

    def _after_play(self, move: Play, threat: Threat | None) -> None:
        if not self.hands[move.seat]:
            if threat and threat.count:
                self._suffer(self._last_victim(move), threat)
            self._go_out(move.seat)
        elif threat and move.target is not None:
            self._hit(move.target, threat, presses=False)
        elif isinstance(self.phase, Answering) or self.phase.seat != move.seat:  # A stack, or a jump-in.
            self._restart_clock(Pressing(move.seat, threat))
        else:
            self.phase = Pressing(move.seat, threat, may_slap=move.card.symbol == SLAP)

    def _last_victim(self, move: Play) -> int:
        if move.target is not None:
            return move.target
        return self._pick_among([seat for seat in self.seats if seat != move.seat])

    def _after_draw(self, seat: int, playable: Card | None) -> None:
        self.phase = Drawn(seat, playable) if playable else Pressing(seat)

    def _after_answer(self, seat: int, exposed: bool) -> None:
        assert isinstance(self.phase, Answering)
        if self.phase.clocked:
            self._restart_clock(Pressing(seat))
        elif exposed and not self.rules.targeted:
            self._begin(Turn(seat))
        else:
            self._pick()

    def _slap_race(self, slapper: int) -> Racing:
        return Racing("slap", slap_racers(self.rules, len(self.seats), slapper), PENALTY)

    def _after_race(self, race: Racing, loser: int) -> None:
        self._begin(Pressing(loser, clocked=False))

    def _end_turn(self, move: Pass | Press | Slap | Timeout) -> None:
        if isinstance(move, Slap):
            self._begin(self._slap_race(move.seat))
            return
        phase = self.phase
        assert isinstance(phase, (Pressing, Turn, Drawn, Run, Naming, Answering))
        if isinstance(phase, Answering):
            self._suffer(phase.seat, phase.threat)
        if isinstance(phase, Pressing) and phase.may_slap:
            self.history.append(events.Unslapped(phase.seat))
        if isinstance(move, Timeout):
            self._penalise(phase.seat, PENALTY, "timeout")
        self._pick(phase.threat if isinstance(phase, Pressing) else None)


EDITION: Final = Edition(
    round=FlashRound,
    cards=(
        *in_every_color("0"),
        *in_every_color("1 2 3 4 5 6 7 8 9 -draw2 -skip -slap") * 2,
        *cards("wild wild-draw4") * 4,
    ),
    options=(
        *HOUSE_RULES,
        "repeat_picks",
        "even_picks",
        "slapper_races",
        "targeted",
        "turn_seconds",
        *SCORING,
    ),
    presets={"family": FAMILY | {"repeat_picks": False, "even_picks": True}, "party": PARTY},
    examples=tuple(cards("g-slap r-draw2 b-skip wild wild-draw4")),
    headline=True,
    clocked=True,
    race="slap",
)
