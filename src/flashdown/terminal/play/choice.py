"""What the digits and arrows choose from: the answers to a question, and the cards that can be played."""

from typing import Final, Literal, NamedTuple

from flashdown.rules.cards import Card
from flashdown.rules.formats.notation import spell_action
from flashdown.rules.moves import Accept, Challenge, NameColor, Play, SeatMove
from flashdown.terminal.play.session import Session

Topic = Literal["card", "color", "target", "stake", "reply"]
DIGITS: Final = "1234567890"
_DETAILS: Final[tuple[Topic, ...]] = ("color", "target", "stake")


class Option(NamedTuple):
    topic: Topic
    value: object
    moves: tuple[SeatMove, ...]  # With more than one, another question follows.


class Choice:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._begun: tuple[int, tuple[SeatMove, ...]] = (-1, ())  # A turn, and the ways to play one card.
        self._pointed: tuple[int, Option] | None = None

    @property
    def card(self) -> Card | None:
        """The card that still needs a colour, a victim or a stake. It stays in hand meanwhile."""
        return plays[0].card if (plays := self._open_plays) else None

    @property
    def options(self) -> list[Option]:
        """In the order of their digits."""
        session = self._session
        if plays := self._open_plays:
            questions = (_split(plays, topic) for topic in _DETAILS)
            return next(options for options in questions if len(options) > 1)
        options = [Option("color", move.color, (move,)) for move in session.moves if type(move) is NameColor]
        for kind in (Challenge, Accept):
            options += [
                Option("reply", spell_action(move), (move,)) for move in session.moves if type(move) is kind
            ]
        return options + _split(sorted(session.plays, key=lambda play: play.card.order), "card")

    @property
    def pointed(self) -> Option | None:
        """What Enter takes."""
        options = self.options
        if self._pointed and self._pointed[0] == self._session.play.turn and self._pointed[1] in options:
            return self._pointed[1]
        return options[0] if options else None

    def digit(self, option: Option) -> str:
        place = self.options.index(option)
        return DIGITS[place : place + 1]

    def step(self, by: int) -> None:
        if pointed := self.pointed:
            options = self.options
            self._pointed = (self._session.play.turn, options[(options.index(pointed) + by) % len(options)])

    def take(self, option: Option) -> None:
        self.cancel()
        if len(option.moves) == 1:
            self._session.act(spell_action(option.moves[0]))
        else:
            self._begun = (self._session.play.turn, option.moves)

    def cancel(self) -> None:
        self._begun = (-1, ())

    @property
    def _open_plays(self) -> list[Play]:
        """They end with the turn, or once the card can no longer be played."""
        turn, moves = self._begun
        plays = [play for play in self._session.plays if play in moves]
        return plays if turn == self._session.play.turn and len(plays) > 1 else []


def _split(plays: list[Play], topic: Topic) -> list[Option]:
    values = dict.fromkeys(getattr(play, topic) for play in plays)
    return [
        Option(topic, value, tuple(play for play in plays if getattr(play, topic) == value))
        for value in values
    ]
