"""What the host chooses: the rules, and how the table keeps time."""

from collections.abc import Mapping
from functools import cache
from typing import Annotated, Final, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from flashdown.rules.editions import EDITIONS, EditionName, edition_named
from flashdown.rules.formats.user_values import Field, describe_fields, read_value, tidy_key, unknown
from flashdown.rules.options import RULE_FIELDS, Rules

FULL_MATCH: Final = 500

# A screen for each player, one screen that is passed round, or the bare unit for real cards.
Mode = Literal["phones", "passed", "unit"]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    rules: Rules
    races: Literal["reflex", "luck"] = "reflex"
    auto_press: bool = False
    idle_seconds: Annotated[int, Meta(ge=0, le=600)] = 30
    only_host_pauses: bool = False
    forgive_press: bool = False  # A first turn has no penalty, nor has one forgotten press in a match.

    def with_rules(self, **options: int) -> "Settings":
        return replace(self, rules=replace(self.rules, **options))

    def with_options(self, options: Mapping[str, object]) -> "Settings":
        """Of the rules and of the table alike, as a preset has them."""
        rules = replace(self.rules, **{name: options[name] for name in options if name in RULE_FIELDS})
        return replace(
            self, rules=rules, **{name: options[name] for name in options if name not in RULE_FIELDS}
        )


TABLE_FIELDS: Final = describe_fields(Settings)
_FIELDS: Final = RULE_FIELDS | TABLE_FIELDS

Presets = dict[str, dict[str, object]]  # Each choice sets a few options at once.

TARGETS: Final = {"round": 0, "short": 200, "full": FULL_MATCH}
_LENGTHS: Final[Presets] = {name: {"target": target} for name, target in TARGETS.items()}
_CLOCKED_PACES: Final[Presets] = {
    "relaxed": {"turn_seconds": 10, "idle_seconds": 0, "forgive_press": True},
    "normal": {"turn_seconds": 6, "idle_seconds": 30, "forgive_press": False},
    "fast": {"turn_seconds": 4, "idle_seconds": 30, "forgive_press": False},
    "unclocked": {"turn_seconds": 0, "idle_seconds": 30, "forgive_press": False},
}
_UNCLOCKED_PACES: Final[Presets] = {"relaxed": {"idle_seconds": 0}, "normal": {"idle_seconds": 30}}

_NOT_HOUSE_RULES: Final = ("target", "scoring", "turn_seconds")

# Every option is in one group, and they are shown in this order.
_GROUPS: Final = {
    "score": ("target", "scoring", "partners"),
    "time": ("turn_seconds", "auto_press", "forgive_press", "idle_seconds", "only_host_pauses"),
    "races": ("last_card_duel", "races", "slapper_races", "max_stake"),
    "turns": ("repeat_picks", "even_picks", "jump_in"),
    "drawing": ("draw_by_choice", "draw_to_match", "play_drawn", "force_play"),
    "penalties": ("stacking", "four_on_two", "bluffing", "targeted"),
    "cards": ("hand_size", "multiples", "seven_zero", "shuffle_hands"),
}


class Needs(Struct, frozen=True):
    """An option is shown only with these, since it is of no use without them."""

    switches: dict[str, bool] = {}  # Options, and whether each must be on. A number is on unless 0.
    players: int = 0
    people: int = 0  # Players who are not bots.


class Form(Struct, frozen=True):
    """All that a page needs to draw one edition's settings."""

    lengths: Presets
    paces: Presets
    houses: Presets
    standard: dict[str, object]  # Everyone is shown the rules that differ from these.
    rules: list[Field]
    table: list[Field]
    groups: dict[str, tuple[str, ...]]
    needs: dict[str, Needs]


@cache
def form_of(name: EditionName) -> Form:
    edition = edition_named(name)
    rules = [RULE_FIELDS[option] for option in edition.options]
    standard = {each.name: each.default for each in rules if each.name not in _NOT_HOUSE_RULES}
    # A preset turns off what any edition's presets turn on, since a host may have changed the game.
    preset = {option for each in EDITIONS for own in edition_named(each).presets.values() for option in own}
    off = {option: value for option, value in standard.items() if option in preset}
    applies = {
        "auto_press": edition.clocked,
        "forgive_press": edition.clocked,
        "races": edition.race or "last_card_duel" in edition.options,
    }
    needs = {
        "scoring": Needs({"target": True}),
        "four_on_two": Needs({"stacking": True}),
        "force_play": Needs({"play_drawn": True} if "play_drawn" in edition.options else {}),
        "auto_press": Needs({"auto_press": True}),  # A player's help does this, for them alone.
        "forgive_press": Needs({"turn_seconds": True, "auto_press": False}),
        "races": Needs({} if edition.race else {"last_card_duel": True}),
        "slapper_races": Needs(players=3),
        "only_host_pauses": Needs(people=2),
    }
    return Form(
        lengths=_LENGTHS,
        paces=_CLOCKED_PACES if edition.clocked else _UNCLOCKED_PACES,
        houses={"standard": off} | {title: {**off, **changes} for title, changes in edition.presets.items()},
        standard=standard,
        rules=rules,
        table=[each for each in TABLE_FIELDS.values() if applies.get(each.name, True)],
        groups=_GROUPS,
        needs=needs,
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
