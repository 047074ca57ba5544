"""The options of the rules. Their types are the one description that forms and readers work from."""

from collections.abc import Mapping
from typing import Annotated, Final, Literal, get_args

from msgspec import Meta, Struct

from flashdown.rules.cards import MAX_STAKE
from flashdown.rules.typed import describe_fields, read_value, tidy_key, unknown

Edition = Literal["flash", "showdown", "classic"]
EDITIONS: Final[tuple[Edition, ...]] = get_args(Edition)
Scoring = Literal["winner", "lowest"]

MIN_PLAYERS: Final = 2
MAX_PLAYERS: Final = 10
SHORTEST_CLOCK: Final = 3
LONGEST_CLOCK: Final = 60


class Rules(Struct, frozen=True, forbid_unknown_fields=True):
    edition: Edition
    target: Annotated[int, Meta(ge=0)] = 500
    scoring: Scoring = "winner"
    turn_seconds: Annotated[int, Meta(ge=0, le=LONGEST_CLOCK, extra={"least_above_zero": SHORTEST_CLOCK})] = 6
    targeted: bool = False
    draw_by_choice: bool = True
    play_drawn: bool = True
    max_stake: Annotated[int, Meta(ge=1, le=MAX_STAKE)] = 3
    last_card_duel: bool = False
    # House rules
    hand_size: Annotated[int, Meta(ge=3, le=10)] = 7
    stacking: bool = False
    four_on_two: bool = False
    seven_zero: bool = False
    jump_in: bool = False
    draw_to_match: bool = False
    repeat_picks: bool = True
    bluffing: bool = True

    def __post_init__(self) -> None:
        if 0 < self.turn_seconds < SHORTEST_CLOCK:
            raise ValueError(f"turn_seconds must be 0 (no clock) or from {SHORTEST_CLOCK} to {LONGEST_CLOCK}")


RULE_FIELDS: Final = describe_fields(Rules)

_COMMON: Final = ("target", "scoring")
_HOUSE: Final = ("hand_size", "stacking", "four_on_two", "seven_zero", "jump_in", "draw_to_match", "bluffing")
_IN_TURNS: Final = ("draw_by_choice", "play_drawn", "last_card_duel")
OPTIONS_OF: Final[Mapping[Edition, tuple[str, ...]]] = {
    "flash": (*_HOUSE, "repeat_picks", "targeted", "turn_seconds", *_COMMON),
    "showdown": (*_HOUSE, *_IN_TURNS, "max_stake", *_COMMON),
    "classic": (*_HOUSE, *_IN_TURNS, *_COMMON),
}


def read_rules(typed: Mapping[str, object]) -> Rules:
    """Rules from options as a person typed them. Those of another edition are ignored."""
    options = {tidy_key(key): value for key, value in typed.items() if value is not None}
    for key in options:
        if key not in RULE_FIELDS:
            raise ValueError(unknown("option", key, tuple(RULE_FIELDS)))
    if "edition" not in options:
        raise ValueError(f"rules need an edition: {', '.join(EDITIONS[:-1])} or {EDITIONS[-1]}")
    edition: Edition = read_value(RULE_FIELDS["edition"], options["edition"])
    kept = [key for key in options if key in OPTIONS_OF[edition]]
    return Rules(edition, **{key: read_value(RULE_FIELDS[key], options[key]) for key in kept})
