"""A match of one guided round. It is the real engine, with every move but the lesson's next held back."""

from collections.abc import Sequence
from random import Random
from typing import Final

from msgspec import Struct
from msgspec.structs import replace

from flashdown.rules.chance import Chance
from flashdown.rules.formats.notation import parse_move, spell_move
from flashdown.rules.formats.position import Position
from flashdown.rules.moves import Move, Race, SeatMove, Timeout
from flashdown.rules.options import Rules
from flashdown.rules.refusal import IllegalMoveError, Refusal
from flashdown.rules.view import View
from flashdown.table.outbox import Outbox
from flashdown.table.people.player import Player
from flashdown.table.play.card_game import CardGame
from flashdown.table.play.mode import Mode
from flashdown.table.protocol.messages import Arrangement, Message, SeasonOrder, ToLobby
from flashdown.table.protocol.settings import Settings
from flashdown.table.protocol.updates import LessonInfo
from flashdown.table.record.entries import Dealt, Moved

LEARNER: Final = 0
SPARE_CARDS: Final = "y9 r1 b2 y6 r8 g1 y4 b6 r9 g8 y2 b7"


class Lesson(Struct, frozen=True):
    """A set position, and the one move that comes next at each step.

    The learner has seat 0. The coach's moves are in the script too, and so are the unit's picks.
    """

    position: Position
    steps: tuple[tuple[str, str], ...]  # A move, and the catalogue's name for what is said before it.

    @property
    def settings(self) -> Settings:
        return Settings(self.position.rules, idle_seconds=0)

    def expects(self, step: int, move: Move) -> bool:
        if not isinstance(move, Race):
            return spell_move(move) == self.steps[step][0]
        return self.steps[step][0] == "race"


class GuidedMode(Mode):
    competitive = False

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson

    def new_game(self, random: Random, outbox: Outbox) -> CardGame:
        return GuidedGame(self._lesson, random, outbox)

    def check(self, message: Message) -> None:
        if isinstance(message, Arrangement | SeasonOrder | ToLobby):
            raise IllegalMoveError(Refusal("off_lesson"))

    def begin_round(self, game: CardGame, seats: list[Player]) -> None:
        seats[-1].coaching = True


class GuidedGame(CardGame):
    def __init__(self, lesson: Lesson, random: Random, outbox: Outbox) -> None:
        super().__init__(random, outbox)
        self._lesson = lesson

    @property
    def lesson(self) -> LessonInfo:
        steps, step = self._lesson.steps, self.moves_made
        return LessonInfo(step, len(steps), steps[step][1] if self.stage == "round" else "done")

    def legal_moves(self, seat: int) -> list[SeatMove]:
        return [move for move in super().legal_moves(seat) if self._lesson.expects(self.moves_made, move)]

    def view(self, seat: int | None) -> View:
        return replace(super().view(seat), legal=() if seat is None else tuple(self.legal_moves(seat)))

    def holds_back(self, move: Race | Timeout, stand_ins: Sequence[int] = ()) -> Refusal | None:
        if isinstance(move, Timeout):
            return Refusal("clock_again")
        verdict = self.judge(dict(move.times))
        if LEARNER in verdict.last and verdict.cause == "false_start":
            return Refusal("race_early")
        return Refusal("race_slow") if LEARNER in (*verdict.last, *stand_ins) else None

    def apply(self, move: Move, stand_ins: Sequence[int] = ()) -> None:
        if not self._lesson.expects(self.moves_made, move):
            raise IllegalMoveError(Refusal("off_lesson"))
        super().apply(move)

    def _start_again(self, opening: Dealt, moves: list[Moved]) -> bool:
        """A lesson that has been rewritten since it was stored starts again."""
        lesson = self._lesson
        return (
            opening.position == lesson.position
            and len(moves) < len(lesson.steps)
            and all(_fits(lesson, step, entry) for step, entry in enumerate(moves))
            and super()._start_again(opening, moves)
        )

    def _position(
        self, rules: Rules, totals: list[int], dealer: int, head_starts: list[int], chance: Chance
    ) -> Position:
        return self._lesson.position


def _fits(lesson: Lesson, step: int, entry: Moved) -> bool:
    try:
        return lesson.expects(step, parse_move(entry.move))
    except ValueError:
        return False
