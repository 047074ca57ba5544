"""What the host chooses: the rules, and how the table keeps time."""

from typing import Annotated, Final, Literal

from msgspec import Meta, Struct, inspect
from msgspec.structs import replace

from flashdown.rules.options import EDITIONS, OPTIONS_OF, SHORTEST_CLOCK, Edition, Rules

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


_TABLE_OPTIONS: Final[dict[Edition, tuple[str, ...]]] = {
    "flash": ("races", "auto_press", "idle_seconds", "only_host_pauses"),
    "showdown": ("races", "idle_seconds", "only_host_pauses"),
}

# Each choice of length or pace sets a few options at once.
_LENGTHS: Final = {"round": {"target": 0}, "short": {"target": 200}, "full": {"target": FULL_MATCH}}
_PACES: Final[dict[Edition, dict[str, dict[str, int]]]] = {
    "flash": {
        "relaxed": {"turn_seconds": 10, "idle_seconds": 0},
        "normal": {"turn_seconds": 6, "idle_seconds": 30},
        "fast": {"turn_seconds": 4, "idle_seconds": 30},
        "unclocked": {"turn_seconds": 0, "idle_seconds": 30},
    },
    "showdown": {"relaxed": {"idle_seconds": 0}, "normal": {"idle_seconds": 30}},
}
_LEAST_ABOVE_ZERO: Final = {"turn_seconds": SHORTEST_CLOCK}


class Option(Struct, frozen=True, omit_defaults=True):
    name: str
    rule: bool  # Whether it belongs to the rules or to the table.
    default: object
    choices: tuple[object, ...] = ()
    least: int | None = None
    most: int | None = None
    least_above_zero: int | None = None


class Form(Struct, frozen=True):
    """All that a page needs to draw one edition's settings."""

    lengths: dict[str, dict[str, int]]
    paces: dict[str, dict[str, int]]
    options: list[Option]


def describe_settings() -> dict[Edition, Form]:
    return {
        edition: Form(
            _LENGTHS,
            _PACES[edition],
            _describe(Rules, OPTIONS_OF[edition]) + _describe(Settings, _TABLE_OPTIONS[edition]),
        )
        for edition in EDITIONS
    }


def _describe(owner: type[Struct], names: tuple[str, ...]) -> list[Option]:
    info = inspect.type_info(owner)
    assert isinstance(info, inspect.StructType)
    options = []
    for field in info.fields:
        if field.name not in names:
            continue
        option = Option(field.name, owner is Rules, field.default)
        if isinstance(field.type, inspect.LiteralType):
            option = replace(option, choices=field.type.values)
        elif isinstance(field.type, inspect.IntType):
            gap = _LEAST_ABOVE_ZERO.get(field.name)
            option = replace(option, least=field.type.ge, most=field.type.le, least_above_zero=gap)
        options.append(option)
    return options
