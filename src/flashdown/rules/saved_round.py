"""A round as a file: a position, with the file's format, the players' names and the stored result."""

from collections.abc import Mapping
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from flashdown.rules.cards import cards
from flashdown.rules.position import Position, check_seat, read_position
from flashdown.rules.scoring import Score
from flashdown.rules.typed import plainly, tidy

FORMAT: Final = 1
LONGEST_NAME: Final = 100
_OWN_KEYS: Final = ("format", "names", "result", "match")


class NewerFormatError(ValueError):
    pass


class Result(Score, frozen=True, forbid_unknown_fields=True):
    hands: tuple[str, ...]

    @property
    def score(self) -> Score:
        return Score(self.out, self.left, self.gained, self.totals, self.winners)


class SavedRound(Struct, frozen=True):
    position: Position
    names: tuple[Annotated[str, Meta(max_length=LONGEST_NAME)], ...] = ()
    result: Result | None = None
    match: dict[str, object] | None = None  # What a program's `Match` needs beyond the round.


class _Heading(Struct, frozen=True):
    format: Annotated[int, Meta(ge=1)] = FORMAT


def write_saved_round(saved: SavedRound) -> str:
    fields = {"format": FORMAT, "names": saved.names, **asdict(saved.position), "result": saved.result}
    if saved.match:
        fields["match"] = saved.match
    return msgspec.json.format(msgspec.json.encode(fields)).decode() + "\n"


def read_saved_round(typed: object) -> SavedRound:
    """From decoded JSON, which may be a plain position. Raises ValueError with the cause."""
    fields = typed if isinstance(typed, Mapping) else {}
    own = {tidy(key): value for key, value in fields.items() if tidy(key) in _OWN_KEYS and value is not None}
    if isinstance(own.get("result"), Mapping):
        own["result"] = {tidy(key): value for key, value in own["result"].items()}
    try:
        # The format comes first, since a newer file may hold anything.
        if (given := msgspec.convert(own, _Heading, strict=False).format) > FORMAT:
            raise NewerFormatError(
                f"it has format {given}, and this Flashdown reads up to {FORMAT}. Upgrade Flashdown"
            )
        position = read_position(typed, other_keys=_OWN_KEYS)
        saved = msgspec.convert(own | {"position": position}, SavedRound, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(plainly(error)) from None
    players = len(position.hands)
    if saved.names and len(saved.names) != players:
        raise ValueError(f"names: {players} seats need {players} names, not {len(saved.names)}")
    if saved.result:
        check_result(saved.result, players)
    return saved


def check_result(result: Result, players: int) -> None:
    """Only its shape. It is what the rules of its day decided, whatever today's make of the moves."""
    for key in ("left", "gained", "totals", "hands"):
        if (count := len(getattr(result, key))) != players:
            raise ValueError(f"result.{key}: {players} seats need {players} values, not {count}")
    check_seat("result.out", result.out, players)
    for winner in result.winners:
        check_seat("result.winners", winner, players)
    try:
        cards(" ".join(result.hands))
    except ValueError as error:
        raise ValueError(f"result.hands: {error}") from None
