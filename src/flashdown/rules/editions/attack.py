"""Attack: nobody draws. A press of the launcher shoots any number of cards, and most often none."""

from typing import Final

from flashdown.rules.cards import Advice, Card, CardKind, cards, define, in_every_color
from flashdown.rules.compiling import mypyc_attr
from flashdown.rules.edition import Edition
from flashdown.rules.events import Cause
from flashdown.rules.moves import Play
from flashdown.rules.options import SCORING
from flashdown.rules.phases import Owing, Phase, Threat, Turn
from flashdown.rules.play.round import Round
from flashdown.rules.play.turn_order import TurnRound
from flashdown.rules.search.history_queries import Layout, last_play, since_last_play
from flashdown.rules.view import View

ODDS: Final = (65, 5, 8, 8, 6, 4, 2, 1, 1)  # Of 100 presses, how many shoot no card, one, two and so on.
SUSPENSE: Final = 900  # Milliseconds from a press until it shoots.


def _discard_all(round_: Round, play: Play) -> None:
    round_.shed(play.seat, [card for card in round_.hands[play.seat] if card.color == play.card.color])


def _in_other_colors(view: View, played: Card) -> int:
    return sum([card.color != played.color for card in view.hand])


HIT_TWO: Final = define(CardKind(symbol="hit2", points=20, mark="H2", advice=Advice("draw2", stops=True)))
define(
    CardKind(
        symbol="discard-all",
        points=30,
        mark="≡↓",
        effect=_discard_all,
        advice=Advice("number", cards_left=_in_other_colors),
    )
)
define(
    CardKind(
        symbol="trade",
        points=30,
        mark="⇆T",
        asks="swap",
        may_be_last=False,
        effect=Round.swap_hands,
        advice=Advice("number"),
    )
)
ALL_HIT: Final = define(
    CardKind(symbol="wild-all-hit", points=50, mark="W✶", wild=True, advice=Advice("wild", hits_all=True))
)
HIT_FIRE: Final = define(
    CardKind(symbol="wild-hit-fire", points=50, mark="W!", wild=True, advice=Advice("wild-draw4", stops=True))
)


@mypyc_attr(allow_interpreted_subclasses=True)
class AttackRound(TurnRound):
    def _press(self, seat: int, cause: Cause) -> bool:
        """Returns whether the launcher fired, which it can with no card left in it."""
        shot = self._chance.roll(ODDS)
        self._give(seat, self.piles.take(shot), cause)
        return shot > 0

    def _draw(self, seat: int) -> None:
        if isinstance(self.phase, Owing):
            self._begin(self._press_owed(self.phase))
        else:
            self.open_seat = None
            self._press(seat, "launch")
            self._begin(Turn(self._after(seat)))

    def _press_owed(self, owing: Owing) -> Owing | Turn:
        """Returns what is waited for next."""
        fired = self._press(owing.seat, "hit")
        if owing.until_fired and not fired:
            return owing
        return Owing(owing.later[0], owing.later[1:], False, owing.then) if owing.later else Turn(owing.then)

    def _phase_in(self, view: View, layout: Layout) -> Phase:
        play = last_play(view)
        if view.phase != "owing" or not (owing := self._owed_for(Play(play.seat, play.card))):
            return super()._phase_in(view, layout)
        seats = (owing.seat, *owing.later)[0 if owing.until_fired else len(since_last_play(view)) :]
        return Owing(seats[0], seats[1:], owing.until_fired, owing.then)

    def _penalise(self, seat: int, count: int, cause: Cause) -> None:
        for _ in range(count):
            self._press(seat, "hit")

    def _after_play(self, move: Play, threat: Threat | None) -> None:
        waiting: Owing | Turn | None = self._owed_for(move)
        if waiting is None:
            super()._after_play(move, threat)
        elif self.hands[move.seat]:
            self._begin(waiting)
        else:
            while isinstance(waiting, Owing):
                waiting = self._press_owed(waiting)
            self._go_out(move.seat)

    def _owed_for(self, move: Play) -> Owing | None:
        symbol, victim = move.card.symbol, self._after(move.seat)
        if symbol == HIT_TWO:
            return Owing(victim, (victim,), False, then=self._after(victim))
        if symbol == HIT_FIRE:
            return Owing(victim, (), True, then=self._after(victim))
        if symbol == ALL_HIT:
            players = len(self.hands)
            others = tuple((victim + step * self.direction) % players for step in range(1, players - 1))
            return Owing(victim, others, False, then=victim)
        return None


EDITION: Final = Edition(
    round=AttackRound,
    cards=(
        *in_every_color("1 2 3 4 5 6 7 8 9 -skip -reverse -hit2") * 2,
        *in_every_color("-discard-all -trade"),
        *cards("wild wild wild-all-hit wild-hit-fire") * 2,
    ),
    options=("partners", "hand_size", "jump_in", "multiples", "shuffle_hands", "draw_by_choice", *SCORING),
    presets={"party": {"jump_in": True, "multiples": True, "shuffle_hands": True}},
    examples=tuple(cards("r-hit2 g-discard-all y-trade b-skip g-reverse wild wild-all-hit wild-hit-fire")),
    draw_delay=SUSPENSE,
    owes_draws=True,
)
