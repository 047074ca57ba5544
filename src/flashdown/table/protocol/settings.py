"""What the host chooses: the rules, and how the table keeps time."""

from collections.abc import Mapping
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from flashdown.rules.options import EDITIONS, OPTIONS_OF, RULE_FIELDS, Edition, Rules
from flashdown.rules.typed import Field, describe_fields, read_value, tidy_key, unknown

FULL_MATCH: Final = 500

# A screen for each player, one screen that is passed round, or the bare unit for real cards.
Mode = Literal["phones", "passed", "unit"]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    rules: Rules
    races: Literal["reflex", "luck"] = "reflex"
    auto_press: bool = False
    idle_seconds: Annotated[int, Meta(ge=0, le=600)] = 30
    only_host_pauses: bool = False

    def with_rules(self, **options: int) -> "Settings":
        return replace(self, rules=replace(self.rules, **options))


TABLE_FIELDS: Final = describe_fields(Settings)
_FIELDS: Final = RULE_FIELDS | TABLE_FIELDS

Presets = dict[str, dict[str, object]]  # Each choice sets a few options at once.

_LENGTHS: Final[Presets] = {"round": {"target": 0}, "short": {"target": 200}, "full": {"target": FULL_MATCH}}
_FLASH_PACES: Final[Presets] = {
    "relaxed": {"turn_seconds": 10, "idle_seconds": 0},
    "normal": {"turn_seconds": 6, "idle_seconds": 30},
    "fast": {"turn_seconds": 4, "idle_seconds": 30},
    "unclocked": {"turn_seconds": 0, "idle_seconds": 30},
}
_TURN_PACES: Final[Presets] = {"relaxed": {"idle_seconds": 0}, "normal": {"idle_seconds": 30}}

_FAMILY: Final = {"stacking": True, "bluffing": False}
_PARTY: Final = {"stacking": True, "four_on_two": True, "seven_zero": True, "jump_in": True}
# Drawing until a card fits drags a round of Showdown out, and eats Flash's clock.
_HOUSE_RULES: Final[dict[Edition, dict[str, dict[str, bool]]]] = {
    "flash": {"standard": {}, "family": _FAMILY | {"repeat_picks": False}, "party": _PARTY},
    "showdown": {"standard": {}, "family": _FAMILY, "party": _PARTY},
    "classic": {"standard": {}, "family": _FAMILY, "party": _PARTY | {"draw_to_match": True}},
}
_SET_BY_PRESETS: Final = (*_FAMILY, *_PARTY, "repeat_picks", "draw_to_match")
_NOT_HOUSE_RULES: Final = ("target", "scoring", "turn_seconds")


class Form(Struct, frozen=True):
    """All that a page needs to draw one edition's settings."""

    lengths: Presets
    paces: Presets
    houses: Presets
    standard: dict[str, object]  # Everyone is shown the rules that differ from these.
    rules: list[Field]
    table: list[Field]


def describe_settings() -> dict[Edition, Form]:
    return {edition: _form(edition) for edition in EDITIONS}


def _form(edition: Edition) -> Form:
    flash, rules = edition == "flash", [RULE_FIELDS[name] for name in OPTIONS_OF[edition]]
    standard = {each.name: each.default for each in rules if each.name not in _NOT_HOUSE_RULES}
    presets = _HOUSE_RULES[edition]
    off = {name: value for name, value in standard.items() if name in _SET_BY_PRESETS}
    return Form(
        lengths=_LENGTHS,
        paces=_FLASH_PACES if flash else _TURN_PACES,
        houses={name: off | changes for name, changes in presets.items()},
        standard=standard,
        rules=rules,
        table=[each for each in TABLE_FIELDS.values() if flash or each.name != "auto_press"],
    )


def read_options(typed: Mapping[str, object]) -> dict[str, object]:
    """Any options of the rules or the table, for any edition. Raises ValueError with the cause."""
    options: dict[str, object] = {}
    for key, value in typed.items():
        if (name := tidy_key(key)) not in _FIELDS:
            raise ValueError(unknown("option", name, tuple(_FIELDS)))
        if name in options:
            raise ValueError(f"{name} is given more than once")
        options[name] = read_value(_FIELDS[name], value)
    return options
