"""A round in which play goes round the table. A card with a stake is duelled over first."""

from collections.abc import Sequence
from typing import Final

from flashdown.rules import events
from flashdown.rules.cards import Card
from flashdown.rules.chance import Chance
from flashdown.rules.compiling import mypyc_attr
from flashdown.rules.editions.common_cards import REVERSE
from flashdown.rules.moves import Pass, Play, Press, Slap, Timeout
from flashdown.rules.options import MAX_PLAYERS, Rules
from flashdown.rules.phases import Answering, Drawn, Phase, Racing, Threat, Turn
from flashdown.rules.play.play_options import NO_TARGET, Targets
from flashdown.rules.play.round import Round
from flashdown.rules.search.history_queries import Layout, last_play, threat_in
from flashdown.rules.view import View

_LAST_CARD_STAKE: Final = 1
_TURNS: Final = [Turn(seat) for seat in range(MAX_PLAYERS)]


@mypyc_attr(allow_interpreted_subclasses=True)
class TurnRound(Round):
    @staticmethod
    def starter(dealer: int, players: int, chance: Chance) -> int:
        return (dealer + 1) % players

    @staticmethod
    def may_start(card: Card) -> bool:
        return card.is_number

    def _start(self, seat: int, threat: Threat | None) -> None:
        self.direction = 1
        self._begin(Turn(seat))

    def _after(self, seat: int) -> int:
        return (seat + self.direction) % len(self.hands)

    def _pass_turn(self, seat: int) -> None:
        self.phase, self.called = _TURNS[(seat + self.direction) % len(self.hands)], None
        self.turn_number += 1

    @staticmethod
    def targets(rules: Rules, opponents: Sequence[int], card: Card, last: bool) -> Targets:
        if card.kind.asks != "duel" or (rules.last_card_duel and last):
            return NO_TARGET
        return [(opponent, stake) for opponent in opponents for stake in range(1, rules.max_stake + 1)]

    def _phase_in(self, view: View, layout: Layout) -> Phase:
        if view.phase != "racing":
            return super()._phase_in(view, layout)
        play = last_play(view)
        opponent = (
            play.target
            if play.card.kind.asks == "duel" and play.target is not None
            else self._after(play.seat)
        )
        return Racing(
            "duel", (play.seat, opponent), len(layout.stake), tuple(layout.stake), threat_in(view, layout)
        )

    def _may_draw_by_choice(self) -> bool:
        return self.rules.draw_by_choice

    def _keeping(self, seat: int) -> Pass:
        return Pass(seat)

    def _after_play(self, move: Play, threat: Threat | None) -> None:
        seat, card = move.seat, move.card
        last = not self.hands[seat]
        if card.is_number and not card.stake and not last:  # Most cards do nothing more.
            self._pass_turn(seat)
            return
        if card.symbol == REVERSE:
            self.direction = -self.direction
            self.history.append(events.Reversed(self.direction))
        stake = _LAST_CARD_STAKE if last and self.rules.last_card_duel else move.stake or card.stake
        if stake:
            opponent = self._after(seat) if move.stake is None or move.target is None else move.target
            staked = tuple(self.piles.take(stake))
            self._begin(Racing("duel", (seat, opponent), len(staked), staked, threat))
        elif threat and not last and self._awaits_answer(threat):
            self._begin(Answering(self._after(seat), threat))
        else:
            self._move_on(seat, threat)

    def _move_on(self, seat: int, threat: Threat | None) -> None:
        """Lets the card that `seat` played take effect, and ends the turn or the round."""
        following = self._after(seat)
        if self.top.symbol == REVERSE and len(self.hands) == 2:
            threat = Threat(self.top, seat, 0)
        if threat:
            if threat.count or self.hands[seat]:  # A last Skip has no turn left to take away.
                self._suffer(following, threat)
            following = self._after(following)
        if self.hands[seat]:
            self._begin(_TURNS[following])
        else:
            self._go_out(seat)

    def _after_draw(self, seat: int, playable: Card | None) -> None:
        if playable and self.rules.play_drawn:
            self.phase = Drawn(seat, playable)
        else:
            self._pass_turn(seat)

    def _after_answer(self, seat: int, exposed: bool) -> None:
        self._begin(Turn(seat if exposed else self._after(seat)))

    def _after_race(self, race: Racing, loser: int) -> None:
        self._move_on(race.racers[0], race.threat)

    def _end_turn(self, move: Pass | Press | Slap | Timeout) -> None:
        assert type(move) is Pass
        self._pass_turn(move.seat)
