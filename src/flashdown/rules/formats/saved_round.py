"""A round as a file: a position, with the file's format, who played, and the stored result."""

from collections.abc import Mapping
from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict

from flashdown.rules.cards import cards
from flashdown.rules.formats.json_input import LARGEST, only_value
from flashdown.rules.formats.position import Position, check_seat, read_position
from flashdown.rules.formats.text_input import BY_KIND_FIELD, WrongKindError, check_kind, decode
from flashdown.rules.formats.user_values import check_thousands, plainly, tidy, tidy_keys
from flashdown.rules.scoring import Score

FORMAT: Final = 2  # 2 added `looks`.
LONGEST_NAME: Final = 100
_OWN_KEYS: Final = ("format", "names", "looks", "result", "match")
_EXAMPLE: Final = '; a position is an object, such as {"rules": {"edition": "flash"}, "hands": [...]}'


class NewerFormatError(ValueError):
    pass


class Result(Score, frozen=True, forbid_unknown_fields=True):
    hands: tuple[str, ...]

    @property
    def score(self) -> Score:
        return Score(self.out, self.left, self.gained, self.totals, self.winners)


class SavedLook(Struct, frozen=True, forbid_unknown_fields=True):
    """How a player is drawn. The names are not checked here, but by the code that draws them."""

    picture: str | None  # A bot has none.
    tint: str


class SavedRound(Struct, frozen=True, omit_defaults=True):
    position: Position
    names: tuple[Annotated[str, Meta(max_length=LONGEST_NAME)], ...] = ()
    result: Result | None = None
    match: dict[str, object] | None = None  # What a program's `Match` needs beyond the round.
    looks: tuple[SavedLook | None, ...] = ()


class _Heading(Struct, frozen=True):
    format: Annotated[int, Meta(ge=1)] = FORMAT


def write_saved_round(saved: SavedRound) -> str:
    fields: dict[str, object] = {"format": FORMAT, "names": saved.names}
    if any(saved.looks):
        fields["looks"] = saved.looks
    fields |= {**asdict(saved.position), "result": saved.result}
    if saved.match:
        fields["match"] = saved.match
    return msgspec.json.format(msgspec.json.encode(fields)).decode() + "\n"


def read_round_file(data: bytes, largest: int | None = LARGEST) -> SavedRound:
    """Raises ValueError with the cause."""
    check_kind(data, "round")
    return read_saved_round(only_value(decode(data, largest)))


def read_saved_round(typed: object) -> SavedRound:
    """From decoded JSON, which may be a plain position. Raises ValueError with the cause."""
    fields = tidy_keys(typed) if isinstance(typed, Mapping) else {}
    if found := BY_KIND_FIELD.get(str(fields.get("kind"))):
        raise WrongKindError(found, "round")
    own = {key: value for key, value in fields.items() if key in _OWN_KEYS}
    if isinstance(result := own.get("result"), Mapping):
        own["result"] = result = tidy_keys(result)
        for key, value in result.items():
            check_thousands(value, f"result.{key}")
    try:
        # The format comes first, since a newer file may hold anything.
        if (given := msgspec.convert(own, _Heading, strict=False).format) > FORMAT:
            raise NewerFormatError(
                f"it has format {given}, and this Flashdown reads up to {FORMAT}. Upgrade Flashdown"
            )
        if not _is_meant_as_position(fields):
            raise WrongKindError(None, "round", _EXAMPLE)
        if isinstance(match := own.get("match"), Mapping) and "guess" in match:
            # A guess may begin on a Wild that has no colour yet, which no position can. It has its own cards.
            fields.setdefault("color", "red")
        position = read_position(fields, other_keys=_OWN_KEYS)
        saved = msgspec.convert(own | {"position": position}, SavedRound, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(plainly(error)) from None
    players = len(position.hands)
    for key, given in (("names", len(saved.names)), ("looks", len(saved.looks))):
        if given not in (0, players):
            raise ValueError(f"{key}: {players} seats need {players} {key}, not {given}")
    if saved.result:
        check_result(saved.result, players)
    return saved


def _is_meant_as_position(fields: Mapping[str, object]) -> bool:
    """Anything that has hands or names an edition counts, even if it has mistakes."""
    rules = fields.get("rules")
    return "hands" in fields or (isinstance(rules, Mapping) and "edition" in map(tidy, rules))


def check_result(result: Result, players: int) -> None:
    """Checks only the shape: a stored result stands, even if the rules have changed since."""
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
