"""Flash: the unit picks each player at random, against a clock, and a SLAP starts a race."""

from flashdown.rules import events
from flashdown.rules.cards import DRAW_TWO, SLAP, WILD_DRAW_FOUR, Card, cards, in_every_color
from flashdown.rules.chance import Chance
from flashdown.rules.moves import Pass, Play, Press, Slap, Timeout
from flashdown.rules.phases import Answering, Drawn, Naming, Pressing, Racing, Threat, Turn
from flashdown.rules.round import PENALTY, UNAIMED, Aims, Round


class FlashRound(Round):
    deck = (
        *in_every_color("0"),
        *in_every_color("1 2 3 4 5 6 7 8 9 -draw2 -skip -slap") * 2,
        *cards("wild wild-draw4") * 4,
    )
    direction = 0

    @staticmethod
    def starter(dealer: int, players: int, chance: Chance) -> int:
        return chance.pick(range(players))

    @property
    def clocked(self) -> bool:
        if isinstance(self.phase, Pressing) and not self.phase.clocked:
            return False
        return self.rules.turn_seconds > 0 and isinstance(self.phase, (Turn, Pressing, Drawn, Naming))

    def _may_start(self, card: Card) -> bool:
        return card.symbol not in (WILD_DRAW_FOUR, SLAP)

    def _start(self, seat: int, threat: Threat | None) -> None:
        """Lights a seat's button: at the start, and after every pick."""
        self.history.append(events.Picked(seat))
        if threat is None:
            self._begin(Naming(seat) if self.color is None else Turn(seat))
        elif threat.card.symbol == WILD_DRAW_FOUR:
            self._begin(Answering(seat, threat))
        else:
            self._suffer(seat, threat)
            self._begin(Pressing(seat))

    def _pick(self, threat: Threat | None = None) -> None:
        self._start(self._chance.pick(self.seats), threat)

    def _aims(self, seat: int, card: Card) -> Aims:
        if self.rules.targeted and card.symbol in (DRAW_TWO, WILD_DRAW_FOUR):
            return tuple((victim, None) for victim in self._opponents(seat))
        return UNAIMED

    def _may_draw_by_choice(self) -> bool:
        return True

    def _keeping(self, seat: int) -> Press:
        return Press(seat)

    def _after_play(self, move: Play, threat: Threat | None) -> None:
        if not self.hands[move.seat]:
            if threat and threat.count:
                self._suffer(self._last_victim(move), threat)
            self._go_out(move.seat)
        elif threat is None or move.target is None:
            self.phase = Pressing(move.seat, threat, may_slap=move.card.symbol == SLAP)
        elif move.card.symbol == WILD_DRAW_FOUR:
            self._begin(Answering(move.target, threat))
        else:
            self._suffer(move.target, threat)
            self._pick()

    def _last_victim(self, move: Play) -> int:
        return self._chance.pick(self._opponents(move.seat)) if move.target is None else move.target

    def _after_draw(self, seat: int, playable: Card | None) -> None:
        self.phase = Drawn(seat, playable) if playable else Pressing(seat)

    def _after_answer(self, seat: int, exposed: bool) -> None:
        if exposed and not self.rules.targeted:
            self._begin(Turn(seat))
        else:
            self._pick()

    def _after_race(self, race: Racing, loser: int) -> None:
        self._begin(Pressing(loser, clocked=False))

    def _end_turn(self, move: Pass | Press | Slap | Timeout) -> None:
        if isinstance(move, Slap):
            self._begin(Racing("slap", tuple(self.seats), PENALTY))
            return
        phase = self.phase
        assert isinstance(phase, (Pressing, Turn, Drawn, Naming))
        if isinstance(phase, Pressing) and phase.may_slap:
            self.history.append(events.Unslapped(phase.seat))
        if isinstance(move, Timeout):
            self._penalise(phase.seat, PENALTY, "timeout")
        self._pick(phase.threat if isinstance(phase, Pressing) else None)
