"""A refusal is a code with parameters. The catalogue words it, under `refused.CODE`."""

from msgspec import Struct

from flashdown.rules.cards import Card, Color


class Refusal(Struct, frozen=True, omit_defaults=True):
    code: str
    seat: int | None = None
    card: Card | None = None
    color: Color | None = None
    symbol: str | None = None
    count: int | None = None
    detail: str | None = None  # What no code can say, in English or quoted from a file.


class IllegalMoveError(ValueError):
    """The move was refused, and nothing has changed."""

    def __init__(self, refusal: Refusal, message: str | None = None, summary: str | None = None) -> None:
        super().__init__(message or refusal)
        self.refusal = refusal
        # A few words that are the same for this mistake in any position, such as "a card in place of a move".
        self.summary = summary or refusal.code.replace("_", " ")

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.refusal, self.args[0], self.summary), self.__dict__
